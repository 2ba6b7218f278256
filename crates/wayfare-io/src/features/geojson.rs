//! GeoJSON: RFC 7946, and the `crs` member of the 2008 format, which GDAL still writes.

use geojson::{Feature, GeoJson, GeometryValue, Position, feature::Id};
use serde_json::Value as Json;

use super::{Drawn, Frame, Point, Shape, could_be_degrees, no_field};
use crate::{Error, Message, Result};

pub(super) fn read(
    text: &str,
    id: Option<&str>,
    notes: &mut Vec<Message>,
) -> Result<(Frame, Vec<Drawn>)> {
    let unreadable = |cause| Error::invalid("the file", format!("unreadable ({cause})"), "GeoJSON");
    let (features, others) = match text.parse().map_err(unreadable)? {
        GeoJson::FeatureCollection(all) => (all.features, all.foreign_members),
        GeoJson::Feature(one) => (vec![one.clone()], one.foreign_members),
        GeoJson::Geometry(bare) => (vec![bare.clone().into()], bare.foreign_members),
    };
    let drawn = features.iter().enumerate().map(|(number, feature)| {
        let (place, mut shapes) = (format!("feature {number}"), Vec::new());
        let mut geometries = feature.geometry.iter();
        geometries.try_for_each(|geometry| gather(&geometry.value, &mut shapes)).ok_or_else(
            || Error::invalid(format!("a position of {place}"), "too short", "two numbers or more"),
        )?;
        Ok(Drawn { place, id: id.and_then(|id| field(feature, id)), shapes })
    });
    let drawn = drawn.collect::<Result<Vec<_>>>()?;
    let Some(first) = features.first() else {
        return Ok((Frame::Raster, drawn));
    };
    if let Some(id) = id.filter(|_| drawn.iter().all(|it| it.id.is_none())) {
        return Err(no_field(id, first.properties.iter().flatten().map(|it| it.0.as_str())));
    }
    let frame = match others.as_ref().and_then(|members| members.get("crs")) {
        Some(crs) => named_frame(crs)?,
        None if drawn.iter().flat_map(Drawn::points).all(could_be_degrees) => Frame::Degrees,
        None => {
            notes
                .push("took its coordinates as the raster's own, as they cannot be degrees".into());
            Frame::Raster
        }
    };
    Ok((frame, drawn))
}

fn named_frame(crs: &Json) -> Result<Frame> {
    match (crs, &crs["properties"]["name"], &crs["properties"]["code"]) {
        (Json::Null, ..) => Ok(Frame::Raster),
        (Json::String(name), ..) | (_, Json::String(name), _) => Ok(Frame::Named(name.clone())),
        (.., Json::Number(code)) => Ok(Frame::Named(format!("EPSG:{code}"))),
        _ => Err(Error::invalid("the crs", "without a name", "one such as EPSG:32633")),
    }
}

fn field(feature: &Feature, name: &str) -> Option<String> {
    match (feature.property(name), &feature.id) {
        (Some(Json::String(text)), _) => Some(text.clone()),
        (Some(other), _) => (!other.is_null()).then(|| other.to_string()),
        (None, Some(Id::String(text))) if name == "id" => Some(text.clone()),
        (None, Some(Id::Number(number))) if name == "id" => Some(number.to_string()),
        (None, _) => None,
    }
}

/// `None` if a position lacks a coordinate.
fn gather(geometry: &GeometryValue, shapes: &mut Vec<Shape>) -> Option<()> {
    let line = |line: &[Position]| points(line).map(Shape::Line);
    let polygon = |rings: &[Vec<Position>]| {
        rings.iter().map(|ring| points(ring)).collect::<Option<_>>().map(Shape::Polygon)
    };
    let parts = match geometry {
        GeometryValue::Point { coordinates } => vec![line(std::slice::from_ref(coordinates))],
        GeometryValue::MultiPoint { coordinates } => coordinates.chunks(1).map(line).collect(),
        GeometryValue::LineString { coordinates } => vec![line(coordinates)],
        GeometryValue::MultiLineString { coordinates } => {
            coordinates.iter().map(|part| line(part)).collect()
        }
        GeometryValue::Polygon { coordinates } => vec![polygon(coordinates)],
        GeometryValue::MultiPolygon { coordinates } => {
            coordinates.iter().map(|part| polygon(part)).collect()
        }
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.iter().try_for_each(|part| gather(&part.value, shapes));
        }
    };
    parts.into_iter().try_for_each(|part| part.map(|shape| shapes.push(shape)))
}

fn points(positions: &[Position]) -> Option<Vec<Point>> {
    positions.iter().map(|it| it.as_slice().first_chunk().map(|&[x, y]| (x, y))).collect()
}
