//! Drawings, through the public API.
#![allow(clippy::unwrap_used)]

mod picture;
mod shapes;
mod terminal;

use wayfare::{AnyRule, Board, Route};
use wayfare_draw::Scene;

/// A board, and its route from the first cell to the last.
struct Solved(Board, Option<Route>);

impl Solved {
    fn new(board: Board, rule: impl Into<AnyRule>) -> Self {
        let goal = (board.rows() - 1, board.cols() - 1);
        let route = wayfare::route(board.clone(), rule, (0, 0), goal).unwrap();
        Self(board, route)
    }

    fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(&self.0);
        scene.route = self.1.as_ref();
        scene
    }
}

fn ones(rows: usize, cols: usize) -> Board {
    Board::from_numbers(rows, cols, vec![1_u8; rows * cols]).unwrap()
}
