//! The options of reading.

use wayfare::Value;

use crate::Format;

/// What the user says about a map. Start from the default and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format. By default it is detected from the content, and then the extension.
    pub format: Option<Format>,
    /// The band to read, counted from 1. A raster with several needs one.
    pub band: Option<usize>,
    /// Values that the user has named, and that are thus cells wherever they stand: in a line that
    /// looks like a title, or among the numbers of a table, as `#`, `S`, `G` and `E` may.
    pub symbols: Vec<Value>,
    /// Whether the first row of a table, or of characters, is a header. By default it is detected.
    pub header: Option<bool>,
    /// Whether the first column of a table names its rows. By default it is detected.
    pub index: Option<bool>,
    /// Whether the decimal mark of a table is a comma or a point; the other then groups
    /// thousands. By default it is detected.
    pub decimal_comma: Option<bool>,
    /// The `(height, width)` of a cell, in place of what the file says.
    pub cell_size: Option<(f64, f64)>,
    /// Whether the map has floors: text with a blank line between them, or JSON or NPY of three
    /// dimensions.
    pub floors: bool,
    /// The most bytes that reading may use, by estimate. The default is that of a solver.
    pub max_memory: u64,
    /// The bytes for each cell that the caller is sure to need beside the board. A map that leaves
    /// no room for them in `max_memory` is refused as soon as its shape is known.
    pub reserve_per_cell: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            band: None,
            symbols: Vec::new(),
            header: None,
            index: None,
            decimal_comma: None,
            cell_size: None,
            floors: false,
            max_memory: wayfare::Options::default().max_memory,
            reserve_per_cell: 0,
        }
    }
}
