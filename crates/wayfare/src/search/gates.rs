//! The steps that have no place in an array of the board: links, and moves past an edge that wraps.
//!
//! An engine runs as if the board had neither. Whenever it has labelled one of the few cells that
//! such steps leave, a *gate*, it takes them from here, one at a time.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Position;
use crate::compile::Automaton;
use crate::grid::Grid;
use crate::hubs::Hubs;
use crate::node::Node;

/// With a gate on more than one cell in this many, vectors would wait for them.
const CELLS_PER_GATE: u64 = 16;

#[derive(Clone)]
pub(super) struct Gates {
    automaton: Arc<Automaton>,
    /// In order, and each once.
    pub(super) cells: Arc<[Position]>,
    /// Whether every step from a gate is taken here, since the rule may look past an edge.
    pub(super) takes_all: bool,
}

impl Gates {
    /// `None` if the board has no gate.
    pub(super) fn new(grid: &Grid, automaton: &Arc<Automaton>) -> Option<Self> {
        if !grid.has_gates() {
            return None;
        }
        let (moves, sight) = (grid.longest_move(), automaton.classes.sight(grid));
        let depth = [0, 1, 2].map(|axis| moves[axis] + sight[axis]);
        let rim = grid.shape.rim(0..grid.board.rows(), Some(depth));
        let mut cells: Vec<_> = grid.links.cells(automaton.is_reversed).chain(rim).collect();
        cells.sort();
        cells.dedup();
        let takes_all = grid.shape.has_wrap() && sight != [0; 3];
        Some(Self { automaton: Arc::clone(automaton), cells: cells.into(), takes_all })
    }

    pub(super) fn are_few(&self, grid: &Grid) -> bool {
        self.cells.len() as u64 <= grid.board.area() / CELLS_PER_GATE
    }

    /// Calls `visit` with each node that these steps lead to from a gate, and the price. It may
    /// leave out those that `hubs` knows a way to for no more.
    pub(super) fn expand(
        &self,
        grid: &Grid,
        hubs: &mut Hubs,
        (from, cost): (Node, f64),
        mut visit: impl FnMut(Node, f64),
    ) {
        let automaton = &*self.automaton;
        automaton.expand_links(grid, hubs, (from, cost), &mut visit);
        let edges = automaton.states[from.state as usize].edges.iter();
        for &edge in edges.filter(|_| grid.shape.has_wrap()) {
            if self.takes_all || grid.shape.leaves(from.at, automaton.strides[edge.stride].offset) {
                automaton.step(grid, from.at, edge).into_iter().for_each(|it| visit(it.0, it.1));
            }
        }
    }
}

/// The gates of each tile of the board.
pub(super) struct TiledGates<Tile> {
    pub(super) gates: Gates,
    cells: FxHashMap<Tile, Vec<Position>>,
}

impl<Tile: Eq + Hash> TiledGates<Tile> {
    pub(super) fn new(gates: &Gates, tile_of: impl Fn(Position) -> Tile) -> Self {
        let mut cells = FxHashMap::<_, Vec<_>>::default();
        gates.cells.iter().for_each(|&at| cells.entry(tile_of(at)).or_default().push(at));
        Self { gates: gates.clone(), cells }
    }

    pub(super) fn nodes_in(&self, tile: &Tile) -> impl Iterator<Item = Node> + use<'_, Tile> {
        let states = self.gates.automaton.states.len() as u32;
        let cells = self.cells.get(tile).into_iter().flatten();
        cells.flat_map(move |&at| (0..states).map(move |state| Node { at, state }))
    }
}
