//! NumPy's arrays, in and out. A board is copied once, and never to a wider type.

use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use wayfare::{Board, Limit, Number, Position};

use crate::error::raise;

/// The board of an aligned array of a primitive type, in this machine's byte order.
pub(crate) fn board(array: &Bound<PyAny>, max_memory: u64) -> PyResult<Board> {
    macro_rules! read {
        ($build:ident: $($number:ty),+) => {$(
            if let Ok(array) = array.cast::<PyArray2<$number>>() {
                return $build(array.py(), array.try_readonly()?.as_array(), max_memory);
            }
        )+};
    }
    read!(as_it_is: u8, f64, f32);
    read!(as_bytes_if_possible: i64, i32, i16, u16, i8, u32, u64);
    Err(PyTypeError::new_err("expected a 2-D array of integers or floats"))
}

/// Refuses a copy of a board that would pass the budget by itself.
#[pyfunction]
pub(crate) fn check_copy(bytes: usize, max_memory: u64) -> PyResult<()> {
    let advice = "the board is copied, so crop it, or give it a narrower dtype";
    Limit::check_memory(bytes as u64, max_memory, advice).map_err(raise)
}

/// The shape of an array with an item for each cell.
pub(crate) fn shape(board: &Board) -> Vec<usize> {
    match board.floors() {
        Some(floors) => vec![floors, board.rows() / floors, board.cols()],
        None => vec![board.rows(), board.cols()],
    }
}

pub(crate) fn of_cells<'py>(
    py: Python<'py>,
    cells: &[Position],
) -> PyResult<Bound<'py, PyArray2<isize>>> {
    let indices = cells.iter().flat_map(|&(row, col)| [row as isize, col as isize]);
    PyArray1::from_iter(py, indices).reshape([cells.len(), 2])
}

fn as_it_is<T: Number + Send>(py: Python, view: ArrayView2<T>, max_memory: u64) -> PyResult<Board> {
    check_copy(view.len().saturating_mul(size_of::<T>()), max_memory)?;
    // The system may have less to give than the budget allows.
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(view.len()).map_err(|_| {
        PyMemoryError::new_err(format!("a board of shape {:?} does not fit in memory", view.dim()))
    })?;
    for row in view.outer_iter() {
        match row.as_slice() {
            Some(row) => numbers.extend_from_slice(row),
            None => numbers.extend((0..row.len()).map(|col| row[col])),
        }
    }
    build(py, view.dim(), numbers)
}

/// NumPy's default integer has 8 bytes, though a board's numbers mostly fit in 1. A wide copy
/// would take longer than many a search.
fn as_bytes_if_possible<T>(py: Python, view: ArrayView2<T>, max_memory: u64) -> PyResult<Board>
where
    T: Number + Send + TryInto<u8>,
{
    const CHUNK: usize = 4096;
    let Some(numbers) = view.as_slice() else { return as_it_is(py, view, max_memory) };
    check_copy(numbers.len(), max_memory)?;
    let mut bytes = Vec::with_capacity(numbers.len());
    for chunk in numbers.chunks(CHUNK) {
        if !chunk.iter().all(|&number| number.try_into().is_ok()) {
            return as_it_is(py, view, max_memory);
        }
        bytes.extend(chunk.iter().map(|&number| number.try_into().unwrap_or(0)));
    }
    build(py, view.dim(), bytes)
}

fn build<T: Number + Send>(py: Python, shape: (usize, usize), numbers: Vec<T>) -> PyResult<Board> {
    py.detach(|| Board::from_numbers(shape.0, shape.1, numbers)).map_err(raise)
}
