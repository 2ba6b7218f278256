//! GeoJSON: RFC 7946, and the `crs` member of the 2008 format, which GDAL still writes.

use geojson::{Feature, GeoJson, Geometry, GeometryValue, Position, feature::Id};
use serde_json::Value as Json;

use super::{Drawn, Frame, Layer, Point, Shape, could_be_degrees};
use crate::{Error, Message, Result};

pub(super) fn read(text: &str, id: Option<&str>, notes: &mut Vec<Message>) -> Result<Layer> {
    let unreadable = |cause| Error::unreadable("the file", cause, "GeoJSON");
    let (features, others) = match text.parse().map_err(unreadable)? {
        GeoJson::FeatureCollection(all) => (all.features, all.foreign_members),
        GeoJson::Feature(one) => (vec![one.clone()], one.foreign_members),
        GeoJson::Geometry(bare) => (vec![bare.clone().into()], bare.foreign_members),
    };
    let drawn = features.iter().enumerate().map(|(number, feature)| {
        let place = format!("feature {number}");
        let short = || Error::invalid(format!("a position of {place}"), "too short", "two numbers");
        let shapes = shapes(feature.geometry.as_slice()).ok_or_else(short)?;
        Ok(Drawn { place, id: id.and_then(|id| field(feature, id)), shapes })
    });
    let drawn = drawn.collect::<Result<Vec<_>>>()?;
    let frame = match others.as_ref().and_then(|members| members.get("crs")) {
        Some(crs) => named_frame(crs)?,
        None if drawn.is_empty() => Frame::Raster,
        None if drawn.iter().flat_map(Drawn::points).all(could_be_degrees) => Frame::Degrees,
        None => {
            notes.push("took its coordinates as the raster's own: they cannot be degrees".into());
            Frame::Raster
        }
    };
    let fields = features.iter().take(1).flat_map(Feature::properties_iter);
    Ok(Layer { frame, drawn, fields: fields.map(|(name, _)| name.clone()).collect() })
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
        (Some(Json::String(text)), _) => (!text.is_empty()).then(|| text.clone()),
        (Some(other), _) => (!other.is_null()).then(|| other.to_string()),
        (None, Some(Id::String(text))) if name == "id" => Some(text.clone()),
        (None, Some(Id::Number(number))) if name == "id" => Some(number.to_string()),
        (None, _) => None,
    }
}

/// `None` if a position lacks a coordinate.
fn shapes(geometries: &[Geometry]) -> Option<Vec<Shape>> {
    use GeometryValue::*;
    let line = |line: &[Position]| points(line).map(Shape::Line);
    let polygon = |rings: &[Vec<Position>]| {
        rings.iter().map(|ring| points(ring)).collect::<Option<_>>().map(Shape::Polygon)
    };
    let parts = |geometry: &Geometry| match &geometry.value {
        Point { coordinates } => Some(vec![line(std::slice::from_ref(coordinates))?]),
        MultiPoint { coordinates } => coordinates.chunks(1).map(line).collect(),
        LineString { coordinates } => Some(vec![line(coordinates)?]),
        MultiLineString { coordinates } => coordinates.iter().map(|part| line(part)).collect(),
        Polygon { coordinates } => Some(vec![polygon(coordinates)?]),
        MultiPolygon { coordinates } => coordinates.iter().map(|part| polygon(part)).collect(),
        GeometryCollection { geometries } => shapes(geometries),
    };
    Some(geometries.iter().map(parts).collect::<Option<Vec<_>>>()?.concat())
}

fn points(positions: &[Position]) -> Option<Vec<Point>> {
    positions.iter().map(|it| it.as_slice().first_chunk().map(|&[x, y]| (x, y))).collect()
}
