//! A route's profile as CSV.

use std::path::Path;

use wayfare::Value;

use super::write_whole;
use crate::profile::Station;
use crate::text::csv_cell;
use crate::{Address, Profile, Result};

impl Profile<'_> {
    /// Writes a row for the start and for each step, [whole or not at all](write_whole). `x` and
    /// `y` are empty unless the map is georeferenced, and `height` and `grade` without heights.
    /// A board with floors has `floor` before `row`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn write_csv(self, path: &Path) -> Result<()> {
        let cell =
            |number: Option<f64>| number.map_or(String::new(), |it| Value::from(it).to_string());
        let (map, floor) = (self.map, self.map.board.floors().map_or("", |_| "floor,"));
        write_whole(path, |out| {
            writeln!(out, "step,{floor}row,col,x,y,distance,height,grade,state,cost")?;
            for (step, station) in self.stations().enumerate() {
                let Station { at, distance, height, slope, cost } = station;
                let (x, y) = map.georeference.as_ref().map(|it| it.centre(at)).unzip();
                let figures =
                    [x, y, Some(distance), height, slope.map(|it| it.1)].map(cell).join(",");
                let (state, cost) = (csv_cell(&self.route.states[step]), Value::from(cost));
                writeln!(out, "{step},{},{figures},{state},{cost}", Address::of(&map.board, at))?;
            }
            Ok(())
        })
    }
}
