//! A board, a model and queries, as `jobs.py` writes them.

use std::error::Error;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde_json::{Value as Json, from_value};
use wayfare::Position;

pub struct Job {
    /// The name of the model, by which a peer picks its solver.
    pub kind: String,
    /// The model's words and then the contestant's, each split at its first `=`.
    pub words: Vec<(String, String)>,
    pub rows: usize,
    pub cols: usize,
    /// The cells of a board of bytes, in which [`WALL`] is blocked.
    pub bytes: Vec<u8>,
    /// The cells of a board of floats.
    pub floats: Vec<f32>,
    /// Empty on level ground.
    pub heights: Vec<f32>,
    pub question: String,
    pub queries: Vec<(Position, Position)>,
    /// How long to go on repeating it.
    pub seconds: f64,
}

pub const WALL: u8 = 99;

impl Job {
    pub fn read(path: &Path, more_words: &str) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let mut json: Json = serde_json::from_str(&text)?;
        let (rows, cols) = from_value(json["shape"].take())?;
        let words: String = from_value(json["words"].take())?;
        let words = words.split_whitespace().chain(more_words.split_whitespace());
        let words = words.map(|word| word.split_once('=').unwrap_or((word, "")));
        let [cells, heights] = ["raw", "heights"].map(|extension| path.with_extension(extension));
        let is_bytes = json["dtype"] == "uint8";
        Ok(Self {
            kind: from_value(json["kind"].take())?,
            words: words.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            rows,
            cols,
            bytes: if is_bytes { fs::read(&cells)? } else { Vec::new() },
            floats: if is_bytes { Vec::new() } else { read_floats(&cells, rows, cols)? },
            heights: if heights.exists() { read_floats(&heights, rows, cols)? } else { Vec::new() },
            question: from_value(json["question"].take())?,
            queries: from_value(json["queries"].take())?,
            seconds: from_value(json["seconds"].take())?,
        })
    }

    /// The bytes inside a border of walls.
    pub fn padded(&self, margin: usize) -> Vec<u8> {
        let pitch = self.cols + 2 * margin;
        let mut cells = vec![WALL; pitch * (self.rows + 2 * margin)];
        for (row, values) in self.bytes.chunks(self.cols).enumerate() {
            cells[(row + margin) * pitch + margin..][..self.cols].copy_from_slice(values);
        }
        cells
    }

    /// The rule's settings: the words `set=NAME=VALUE`.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.words.iter().filter(|word| word.0 == "set").filter_map(|word| word.1.split_once('='))
    }

    /// The last value given to an option or a setting.
    pub fn get<T: FromStr<Err: Error + Send + Sync + 'static>>(
        &self,
        name: &str,
    ) -> Result<Option<T>> {
        let options = self.words.iter().map(|word| (word.0.as_str(), word.1.as_str()));
        let given = options.chain(self.settings()).filter(|word| word.0 == name).last();
        given.map(|word| word.1.parse().with_context(|| format!("{name}={}", word.1))).transpose()
    }
}

/// A row at a time, so that reading leaves no peak in memory for the search to hide under.
fn read_floats(path: &Path, rows: usize, cols: usize) -> Result<Vec<f32>> {
    let (mut file, mut row) = (File::open(path)?, vec![0; cols * size_of::<f32>()]);
    let mut floats = Vec::with_capacity(rows * cols);
    for _ in 0..rows {
        file.read_exact(&mut row)?;
        floats.extend(row.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)));
    }
    Ok(floats)
}
