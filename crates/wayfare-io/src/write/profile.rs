//! A route's profile as CSV.

use std::path::Path;

use wayfare::Value;

use super::write_whole;
use crate::text::csv_cell;
use crate::{Map, Profile, Result, Station};

impl Profile<'_> {
    /// Writes a row for the start and for each step, [whole or not at all](write_whole). `x` and
    /// `y` are empty unless the map is georeferenced, and `height` and `grade` without heights.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn write_csv(self, path: &Path, map: &Map) -> Result<()> {
        let cell =
            |number: Option<f64>| number.map_or(String::new(), |it| Value::from(it).to_string());
        write_whole(path, |out| {
            writeln!(out, "step,row,col,x,y,distance,height,grade,state,cost")?;
            for (step, station) in self.stations().enumerate() {
                let Station { at: at @ (row, col), distance, height, grade, cost } = station;
                let (x, y) = map.georeference.as_ref().map(|it| it.centre(at)).unzip();
                let figures = [x, y, Some(distance), height, grade].map(cell).join(",");
                let (state, cost) = (csv_cell(&self.route.states[step]), Value::from(cost));
                writeln!(out, "{step},{row},{col},{figures},{state},{cost}")?;
            }
            Ok(())
        })
    }
}
