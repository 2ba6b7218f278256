//! Rule files, run in a real Python.
#![allow(clippy::unwrap_used)]

mod cookbook;
mod embedding;
mod faults;
mod near;
mod parameters;
mod process;
mod shapes;
mod states;
mod tracing;
mod twins;

use wayfare::{Board, Options, Query, Result, Route, Solver};
use wayfare_script::RuleFile;

fn file(text: &str) -> RuleFile {
    RuleFile::new("rule.py", text)
}

/// The route from the first cell to the last.
fn solve(file: &RuleFile, board: Board, options: Options) -> Result<Option<Route>> {
    let query = Query::new((0, 0), (board.rows() - 1, board.cols() - 1));
    Ok(Solver::new(board, file.load()?, options)?.route(&query)?.route)
}

fn attempt(text: &str, board: &str) -> Result<Option<Route>> {
    solve(&file(text), Board::from_chars(board).unwrap(), Options::default())
}

fn route(text: &str, board: &str) -> Route {
    attempt(text, board).unwrap().unwrap()
}

fn states(route: &Route) -> Vec<&str> {
    route.states.iter().collect()
}

#[track_caller]
fn assert_says(error: &wayfare::Error, parts: &[&str]) {
    let message = error.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in:\n{message}");
    }
    assert!(!message.contains("wayfare_driver"), "the driver shows in:\n{message}");
}

/// Rows of cells drawn from `alphabet`, with the first and last cells set to its first.
fn random_rows(rng: &mut fastrand::Rng, alphabet: &str) -> Vec<Vec<u8>> {
    let (rows, cols, alphabet) = (rng.usize(2..8), rng.usize(2..8), alphabet.as_bytes());
    let mut cell = || *rng.choice(alphabet).unwrap();
    let mut cells: Vec<Vec<_>> = (0..rows).map(|_| (0..cols).map(|_| cell()).collect()).collect();
    (cells[0][0], cells[rows - 1][cols - 1]) = (alphabet[0], alphabet[0]);
    cells
}

fn board_of(rows: &[Vec<u8>]) -> Board {
    Board::from_chars(str::from_utf8(&rows.join(&b'\n')).unwrap()).unwrap()
}
