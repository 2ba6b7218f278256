//! A route as GeoJSON.

use serde_json::json;
use wayfare::{Route, Value};

use crate::{Error, Map, Profile, Result};

/// The code of longitude and latitude on WGS 84.
const WGS_84: u16 = 4326;

/// The route's [`Profile::geojson`], with the map's own cell size and no heights.
///
/// # Errors
///
/// If the map is not georeferenced.
pub fn geojson(map: &Map, route: &Route) -> Result<String> {
    Profile::new(route, map.cell_size.unwrap_or((1.0, 1.0)), None).geojson(map)
}

impl Profile<'_> {
    /// A GeoJSON feature collection that holds the route as one line. Its properties are `cost`,
    /// `steps`, the [`summary`](Self::summary), and any `heights`, one for each point.
    ///
    /// The line joins the centres of the cells, in the map's own coordinates. For WGS 84 that is
    /// RFC 7946, which allows nothing else. Any other system is named in the `crs` member of the 2008
    /// format, which GDAL reads. The member is `null` if the map has no code or text for its system.
    ///
    /// # Errors
    ///
    /// If the map is not georeferenced.
    pub fn geojson(self, map: &Map) -> Result<String> {
        let Some(georeference) = &map.georeference else {
            let expected = "a GeoTIFF or ASC raster, to give GeoJSON its coordinates";
            return Err(Error::invalid("the map", "not georeferenced", expected));
        };
        let name = match georeference.system.epsg() {
            Some(code) => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
            None => georeference.system.wkt(),
        };
        let crs = name.map(|name| json!({ "type": "name", "properties": { "name": name } }));
        let mut stations: Vec<_> = self.stations().collect();
        if let [only] = stations[..] {
            // A line needs two points.
            stations.push(only);
        }
        let counts = [("cost", self.route.cost), ("steps", self.route.step_costs.len() as f64)];
        let figures = counts.into_iter().chain(self.summary().figures());
        let mut properties: Vec<_> =
            figures.map(|(name, figure)| format!(r#""{name}":{}"#, Value::from(figure))).collect();
        if self.elevation.is_some() {
            let heights: Vec<_> = stations.iter().map(|it| it.height).collect();
            properties.push(format!(r#""heights":{}"#, json!(heights)));
        }
        let points: Vec<_> = stations.iter().map(|it| georeference.centre(it.at)).collect();
        let is_standard = georeference.system.epsg() == Some(WGS_84);
        let crs = if is_standard { String::new() } else { format!(r#""crs":{},"#, json!(crs)) };
        let (properties, points) = (properties.join(","), json!(points));
        // Spelt out, so that `type` comes first and a whole cost has no fraction.
        Ok(format!(
            r#"{{"type":"FeatureCollection",{crs}"features":[{{
"type":"Feature","properties":{{{properties}}},
"geometry":{{"type":"LineString","coordinates":{points}}}
}}]}}
"#
        ))
    }
}
