//! Routes as GeoJSON.

use std::io::{self, Write};

use serde_json::json;
use wayfare::{Route, Value};

use super::line::{self, Vertex};
use crate::system::WGS_84;
use crate::{Georeference, Map, Profile, Result};

const PURPOSE: &str = "to give GeoJSON its coordinates";

/// The route's [`Profile::geojson`], with the map's own cell size and no heights.
///
/// # Errors
///
/// If the map is not georeferenced.
pub fn geojson(map: &Map, route: &Route) -> Result<String> {
    Profile::over(map, route, None).geojson()
}

impl Profile<'_> {
    /// A [`FeatureCollection`] that holds the route's [`feature`](Self::feature) alone.
    ///
    /// # Errors
    ///
    /// If the map is not georeferenced.
    pub fn geojson(self) -> Result<String> {
        Ok(opening(self.map.located(PURPOSE)?) + &self.feature(&[])? + CLOSING)
    }

    /// The route as a GeoJSON feature: a line through the centres of its cells, in the map's own
    /// coordinates. It is a `MultiLineString` if it breaks off at a link, a joined edge or the
    /// antimeridian. Its properties are `more`, `cost`, `steps`, the [`summary`](Self::summary),
    /// `reached` if that is false, and any `heights`, one for each point.
    ///
    /// # Errors
    ///
    /// If the map is not georeferenced.
    pub fn feature(self, more: &[(&str, f64)]) -> Result<String> {
        let parts = line::parts(self, self.map.located(PURPOSE)?);
        let counts = [("cost", self.route.cost), ("steps", self.route.step_costs.len() as f64)];
        let property =
            |(name, figure): (&str, f64)| format!("{}:{}", json!(name), Value::from(figure));
        let mut properties: Vec<_> = more.iter().copied().chain(counts).map(property).collect();
        properties.extend(self.summary().figures().map(property));
        properties.extend((!self.route.reached).then(|| r#""reached":false"#.to_owned()));
        if self.elevation.is_some() {
            let heights: Vec<_> = parts.iter().flatten().map(|it| it.height).collect();
            properties.push(format!(r#""heights":{}"#, json!(heights)));
        }
        let line = |part: &Vec<Vertex>| json!(part.iter().map(|it| it.point).collect::<Vec<_>>());
        let (kind, points) = match &parts[..] {
            [only] => ("LineString", line(only)),
            _ => ("MultiLineString", parts.iter().map(line).collect()),
        };
        let properties = properties.join(",");
        // Spelt out, so that `type` comes first and a whole cost has no fraction.
        Ok(format!(
            r#"{{
"type":"Feature","properties":{{{properties}}},
"geometry":{{"type":"{kind}","coordinates":{points}}}
}}"#
        ))
    }
}

/// Writes a GeoJSON feature collection, a feature at a time.
///
/// For WGS 84 that is RFC 7946, which allows nothing else. Any other system is named in the `crs`
/// member of the 2008 format, which GDAL reads. The member is `null` if the map has no system.
pub struct FeatureCollection<'a> {
    out: &'a mut dyn Write,
    gap: &'static str,
}

impl<'a> FeatureCollection<'a> {
    /// Writes all that comes before the features.
    ///
    /// # Errors
    ///
    /// Here and below, if writing fails.
    pub fn open(out: &'a mut dyn Write, georeference: &Georeference) -> io::Result<Self> {
        out.write_all(opening(georeference).as_bytes()).map(|()| Self { out, gap: "" })
    }

    /// Writes what [`Profile::feature`] gave.
    pub fn push(&mut self, feature: &str) -> io::Result<()> {
        write!(self.out, "{}{feature}", std::mem::replace(&mut self.gap, ","))
    }

    /// Writes all that comes after the features.
    pub fn close(self) -> io::Result<()> {
        self.out.write_all(CLOSING.as_bytes())
    }
}

const CLOSING: &str = "]}\n";

fn opening(Georeference { system, .. }: &Georeference) -> String {
    let name = system.epsg().map(|code| format!("urn:ogc:def:crs:EPSG::{code}"));
    let named = |name| json!({ "type": "name", "properties": { "name": name } });
    let crs = match system.epsg() {
        Some(WGS_84) => String::new(),
        _ => format!(r#""crs":{},"#, json!(name.or_else(|| system.wkt()).map(named))),
    };
    format!(r#"{{"type":"FeatureCollection",{crs}"features":["#)
}
