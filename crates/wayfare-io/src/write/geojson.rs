//! A route as GeoJSON.

use serde_json::json;
use wayfare::{Route, Value};

use crate::{Error, Leg, Map, Profile, Result, Station};

/// The code of longitude and latitude on WGS 84.
const WGS_84: u16 = 4326;

/// The route's [`Profile::geojson`], with the map's own cell size and no heights.
///
/// # Errors
///
/// If the map is not georeferenced.
pub fn geojson(map: &Map, route: &Route) -> Result<String> {
    Profile::over(map, route, None).geojson()
}

impl Profile<'_> {
    /// A GeoJSON feature collection that holds the route as one line. Its properties are `cost`,
    /// `steps`, the [`summary`](Self::summary), and any `heights`, one for each point. The line is
    /// a `MultiLineString` if it breaks off at a link or a joined edge.
    ///
    /// The line joins the centres of the cells, in the map's own coordinates. For WGS 84 that is
    /// RFC 7946, which allows nothing else. Any other system is named in the `crs` member of the 2008
    /// format, which GDAL reads. The member is `null` if the map has no code or text for its system.
    ///
    /// # Errors
    ///
    /// If the map is not georeferenced.
    pub fn geojson(self) -> Result<String> {
        let Some(georeference) = &self.map.georeference else {
            let expected = "a GeoTIFF or ASC raster, to give GeoJSON its coordinates";
            return Err(Error::invalid("the map", "not georeferenced", expected));
        };
        let name = match georeference.system.epsg() {
            Some(code) => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
            None => georeference.system.wkt(),
        };
        let crs = name.map(|name| json!({ "type": "name", "properties": { "name": name } }));
        let mut parts = vec![Vec::new()];
        let breaks = Leg::along(&self.map.board, self.route).map(|leg| !leg.is_direct());
        for (station, breaks_off) in self.stations().zip(breaks.chain([false])) {
            parts.last_mut().into_iter().for_each(|part| part.push(station));
            parts.extend(breaks_off.then(Vec::new));
        }
        // A line needs two points.
        parts.iter_mut().filter(|part| part.len() == 1).for_each(|part| part.push(part[0]));
        let counts = [("cost", self.route.cost), ("steps", self.route.step_costs.len() as f64)];
        let figures = counts.into_iter().chain(self.summary().figures());
        let mut properties: Vec<_> =
            figures.map(|(name, figure)| format!(r#""{name}":{}"#, Value::from(figure))).collect();
        if self.elevation.is_some() {
            let heights: Vec<_> = parts.iter().flatten().map(|it| it.height).collect();
            properties.push(format!(r#""heights":{}"#, json!(heights)));
        }
        let line = |part: &Vec<Station>| -> Vec<_> {
            part.iter().map(|it| georeference.centre(it.at)).collect()
        };
        let (kind, points) = match &parts[..] {
            [only] => ("LineString", json!(line(only))),
            _ => ("MultiLineString", parts.iter().map(|part| json!(line(part))).collect()),
        };
        let is_standard = georeference.system.epsg() == Some(WGS_84);
        let crs = if is_standard { String::new() } else { format!(r#""crs":{},"#, json!(crs)) };
        let properties = properties.join(",");
        // Spelt out, so that `type` comes first and a whole cost has no fraction.
        Ok(format!(
            r#"{{"type":"FeatureCollection",{crs}"features":[{{
"type":"Feature","properties":{{{properties}}},
"geometry":{{"type":"{kind}","coordinates":{points}}}
}}]}}
"#
        ))
    }
}
