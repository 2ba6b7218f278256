//! Boards in and out, with what their files say about them.

use std::collections::HashMap;
use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyReadonlyArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use wayfare::{Board, End, Moves, Position, RowLengths, Value};
use wayfare_io::{FieldFormat, Format, Georeference, Scale, Selector};
use wayfare_job::{Source, Spec};

use crate::arrays;
use crate::error::{bad_input, raise, warn};
use crate::interrupt::run;
use crate::values::value;

#[pyclass(frozen, module = "wayfare._native")]
pub(crate) struct Map(pub(crate) wayfare_io::Map);

/// All but the board: format, cell size, whether 8 moves are implied, georeferencing, whether
/// lengths are geodesics, and the scale.
type Header = (String, Option<(f64, f64)>, bool, Option<Vec<u8>>, bool, ScaleFields);
/// A factor, an offset and a unit.
type ScaleFields = (f64, f64, Option<String>);

#[pymethods]
impl Map {
    /// From an aligned array of a primitive type, in this machine's byte order.
    #[staticmethod]
    fn of_numbers(array: &Bound<PyAny>, max_memory: u64) -> PyResult<Self> {
        Ok(Self(wayfare_io::Map::new(arrays::board(array, max_memory)?, Format::Npy)))
    }

    /// From numbers and symbols, row by row.
    #[staticmethod]
    fn of_values(shape: Vec<usize>, cells: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let (floors, rows, cols) = match shape[..] {
            [rows, cols] => (None, rows, cols),
            [floors, rows, cols] => (Some(floors), rows, cols),
            _ => return Err(bad_input("expected 2 or 3 dimensions")),
        };
        let name = |row: usize, col: usize| match floors {
            Some(_) => format!("cell {:?}", (row / rows, row % rows, col)),
            None => format!("cell {:?}", (row, col)),
        };
        let read = |(index, cell)| value(cell, || name(index / cols, index % cols));
        let values = cells.iter().enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
        let board = Board::from_values(floors.unwrap_or(1) * rows, cols, values);
        let map = Self::new(board, Format::Json)?;
        floors.into_iter().try_fold(map, |map, floors| map.with_floors(floors))
    }

    /// From a line for each row and a character for each cell.
    #[staticmethod]
    fn of_chars(text: &str) -> PyResult<Self> {
        Self::new(Board::from_chars(text), Format::Chars)
    }

    /// One that takes no memory for its cells, to stand for a board that is elsewhere.
    #[staticmethod]
    fn blank(shape: (usize, usize)) -> PyResult<Self> {
        Self::new(Board::sparse(shape.0, shape.1, 1.into(), []), Format::Npy)
    }

    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::shape(&self.0.board))
    }

    #[getter]
    fn format(&self) -> &str {
        self.0.format.name()
    }

    #[getter]
    fn cell_size(&self) -> Option<(f64, f64)> {
        self.0.cell_size
    }

    #[getter]
    fn epsg(&self) -> Option<u32> {
        self.0.georeference.as_ref()?.epsg()
    }

    #[getter]
    fn spans_globe(&self) -> bool {
        self.0.spans_globe()
    }

    /// With a place and a scale. Unless it `is_sized` otherwise, it takes its lengths from the place.
    fn placed(
        &self,
        py: Python,
        name: &str,
        transform: Option<[f64; 6]>,
        crs: Option<&str>,
        scale: ScaleFields,
        is_sized: bool,
    ) -> PyResult<Self> {
        let named = |error| raise(wayfare_job::Error::from(error).within(name));
        let mut map = self.0.clone();
        map.scale = Scale::new(scale.0, scale.1, scale.2.as_deref()).map_err(named)?;
        let place = transform.map(|transform| Georeference::from_affine(transform, crs));
        map.georeference = place.transpose().map_err(named)?;
        if let Some(place) = map.georeference.clone().filter(|_| !is_sized) {
            for note in map.place(place).map_err(named)? {
                warn(py, &note.after(format!("{name}: ")))?;
            }
        }
        Ok(Self(map))
    }

    /// With the cells of a part, which begins on row `top`, and with the lengths and units that hold
    /// there. Its coordinates are still those of the whole.
    fn with_part(&self, part: &Self, top: isize) -> Self {
        let (Self(mut map), rows) = (self.with_board_of(part), self.0.board.rows() as isize);
        let in_whole = move |row: usize| (top + row as isize).rem_euclid(rows) as usize;
        map.row_lengths = map.row_lengths.map(|whole| {
            RowLengths::new(move |a, b, cols| whole.between(in_whole(a), in_whole(b), cols))
        });
        Self(map)
    }

    fn header(&self) -> Header {
        let georeference = self.0.georeference.as_ref().map(Georeference::to_bytes);
        let has_eight_moves = self.0.moves == Some(Moves::Eight);
        let Scale { factor, offset, unit, .. } = self.0.scale.clone();
        let (is_geodesic, scale) = (self.0.row_lengths.is_some(), (factor, offset, unit));
        (self.format().into(), self.0.cell_size, has_eight_moves, georeference, is_geodesic, scale)
    }

    fn with_header(&self, header: Header) -> PyResult<Self> {
        let (format, cell_size, has_eight_moves, georeference, is_geodesic, scale) = header;
        let mut map = self.0.clone();
        map.format = format.parse::<Format>().map_err(raise)?;
        (map.scale.factor, map.scale.offset, map.scale.unit) = scale;
        let georeference = georeference.as_deref().map(Georeference::from_bytes);
        map.georeference = georeference.transpose().map_err(raise)?;
        if let Some(place) = map.georeference.clone().filter(|_| is_geodesic) {
            map.place(place).map_err(raise)?;
        }
        (map.cell_size, map.moves) = (cell_size, has_eight_moves.then_some(Moves::Eight));
        Ok(Self(map))
    }

    fn with_floors(&self, floors: usize) -> PyResult<Self> {
        let mut map = self.0.clone();
        map.board = map.board.with_floors(floors).map_err(raise)?;
        Ok(Self(map))
    }

    fn with_board_of(&self, other: &Self) -> Self {
        let mut map = self.0.clone();
        map.board = other.0.board.clone();
        Self(map)
    }

    fn with_weights(&self, weights: Vec<(Bound<PyAny>, f64)>) -> PyResult<Self> {
        let mut map = self.0.clone();
        for (given, weight) in weights {
            map.board.set_weight(value(&given, || "weight")?, weight);
        }
        Ok(Self(map))
    }

    /// The value of each cell, row by row: an array if all are numbers, or else a list.
    fn values(&self, py: Python) -> PyResult<Py<PyAny>> {
        let board = &self.0.board;
        let values = || board.positions().filter_map(|at| board.value(at));
        match values().map(|it| it.number().ok()).collect::<Option<Vec<_>>>() {
            Some(numbers) => PyArray1::from_vec(py, numbers).into_py_any(py),
            None => {
                values().map(|it| object(py, &it)).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
            }
        }
    }

    /// The weight of each cell, row by row. Infinity blocks.
    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_iter(py, self.0.board.positions().map(|at| self.weight(at)))
    }

    /// Each value that does not weigh what it would by default, with its weight.
    fn weights_by_value(&self, py: Python) -> PyResult<Vec<(Py<PyAny>, f64)>> {
        let board = &self.0.board;
        let cells = board.positions().filter_map(|at| Some((board.value(at)?, self.weight(at))));
        // Such a map also blocks terrains that only an update could bring in.
        let terrains = ('!'..='~').filter(|_| self.0.format == Format::MovingAi);
        let terrains = terrains.map(|it| (it.into(), board.weight_of(it).unwrap_or(f64::INFINITY)));
        let is_special = |(value, weight): &(Value, f64)| match value {
            Value::Number(number) => weight != number,
            Value::Symbol(symbol) => *weight != 1.0 || &**symbol == "#",
        };
        let special: HashMap<_, _> = cells.chain(terrains).filter(is_special).collect();
        special.iter().map(|(value, &weight)| Ok((object(py, value)?, weight))).collect()
    }

    /// The cells that a value, `"ROW,COL"` or an `(x, y)` tuple names, or else the default ends.
    fn ends<'py>(
        &self,
        py: Python<'py>,
        end: &str,
        given: Option<Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray2<isize>>> {
        let selector = given.map(|given| match given.extract() {
            Ok((x, y)) => Ok(Selector::Point(x, y)),
            Err(_) => given.str()?.to_str()?.parse::<Selector>().map_err(raise),
        });
        let side = if end == "start" { End::Start } else { End::Goal };
        let cells = match selector.transpose()? {
            Some(selector) => wayfare_job::select(&self.0, side, &selector),
            None => self.0.ends(side, &[]).map_err(Into::into),
        };
        let about =
            |error| if end == side.to_string() { error } else { wayfare_job::about(end, error) };
        arrays::of_cells(py, &cells.map_err(about).map_err(raise)?)
    }

    /// The cells of each feature. Some may have none, unless `all_are_needed`.
    fn features<'py>(
        &self,
        py: Python<'py>,
        geojson: &str,
        all_are_needed: bool,
    ) -> PyResult<Vec<Bound<'py, PyArray2<isize>>>> {
        let (source, spec) = (Source::Text(geojson.into()), Spec::default());
        let features = run(py, |notes| {
            wayfare_job::feature_ends(&source, all_are_needed, &self.0, &spec, notes)
        })?;
        features.iter().map(|it| arrays::of_cells(py, &it.cells().collect::<Vec<_>>())).collect()
    }

    fn write_field(&self, path: PathBuf, costs: PyReadonlyArrayDyn<f64>) -> PyResult<()> {
        let (py, costs) = (costs.py(), costs.as_array().iter().copied().collect::<Vec<_>>());
        let write = || wayfare_io::write_field(&path, FieldFormat::of(&path)?, &self.0, &costs);
        py.detach(write).map_err(raise)
    }
}

impl Map {
    fn new(board: wayfare::Result<Board>, format: Format) -> PyResult<Self> {
        Ok(Self(wayfare_io::Map::new(board.map_err(raise)?, format)))
    }

    fn weight(&self, at: Position) -> f64 {
        self.0.board.weight(at).unwrap_or(f64::INFINITY)
    }
}

pub(crate) fn object(py: Python, value: &Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Number(number) => number.into_py_any(py),
        Value::Symbol(symbol) => symbol.into_py_any(py),
    }
}
