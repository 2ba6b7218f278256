//! Jump point search, for eight moves on even ground with no cutting of corners.
//!
//! There, a route can always be rearranged to take its diagonal steps first, and to turn only just
//! past the end of a wall. So A* needs labels on those cells alone, and runs between them by
//! scanning bits. The method is Harabor and Grastien's.

mod direct;
mod lines;
mod search;

use search::{Frontier, Prices};

use super::Task;
use super::engine::{Attempt, Choice, Found, Search, Searcher};
use crate::compile::Automaton;
use crate::grid::{Grid, Summary};
use crate::node::Seed;
use crate::scratch::Tag;
use crate::{Corners, Engine, Result, Speedup};

const CHOICE: Choice = Choice {
    engine: Engine::Jumps,
    reason: "eight moves on even ground need labels only at corners",
    states: 1,
};

pub(super) struct Jumps {
    prices: Prices,
    bytes: u64,
    tag: Tag,
}

impl Jumps {
    /// `None` unless there is one state, and just two prices, which obey the triangle inequality.
    pub(super) fn new(grid: &Grid, automaton: &Automaton) -> Option<Self> {
        let [state] = &automaton.states[..] else { return None };
        let ignores_terrain =
            automaton.rows.iter().flatten().flatten().all(|it| it.price().rate == 0.0);
        let is_even = grid.elevation.is_none()
            && automaton.planes.len() == 1
            && (grid.is_even() || ignores_terrain && grid.terms.formula.is_none())
            && !grid.through_walls
            && grid.corners == Corners::NoCut;
        let has_one_edge_a_move =
            state.edges.iter().map(|edge| edge.stride).eq(0..8) && grid.strides.len() == 8;
        if !is_even
            || !has_one_edge_a_move
            || !automaton.accepts_everywhere()
            || automaton.classes.count() != 1
        {
            return None;
        }
        let mut prices = [None; 2];
        (automaton.prices().count() == 8).then_some(())?;
        for (stride, Summary { least: price, .. }) in automaton.prices() {
            let (drow, dcol) = grid.strides[stride].mv();
            let known =
                prices.get_mut((drow.pow(2) as usize + dcol.pow(2) as usize).wrapping_sub(1))?;
            (*known.get_or_insert(price) == price).then_some(())?;
        }
        let (straight, diagonal) = (prices[0]?, prices[1]?);
        let (prices, bytes) = (Prices { straight, diagonal }, grid.board.area() / 2);
        (straight < diagonal && diagonal < 2.0 * straight).then(|| Self {
            prices,
            bytes,
            tag: Tag::default(),
        })
    }
}

impl Searcher for Jumps {
    /// On even ground a cheapest walk has no revisits anyway.
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        (task.stops().len() == 1).then_some(self.bytes)
    }

    fn search(&self, search: &Search) -> Result<Attempt> {
        let (&Search { cx, task, .. }, seeds) = (search, &search.ends.seeds[..]);
        let fresh = || Ok(Frontier::new(&cx.grid.board, self.prices));
        let (mut frontier, goal) = (cx.scratch(self.tag, self.bytes, fresh)?, task.goals[0]);
        let path = if let &[Seed { node, cost }] = seeds
            && cx.options.allows(Speedup::Direct)
            && cost + self.prices.between(node.at, goal) <= task.max_cost
            && let Some(path) = direct::route(&frontier.lines, node.at, goal)
        {
            Some(path)
        } else {
            frontier.search.route(cx, &frontier.lines, seeds, goal, task.max_cost)?
        };
        cx.pool.put(self.tag, frontier);
        let walk = path.map(|path| search.replay(path)).transpose()?;
        Ok(Attempt::Done(Found::Walk(walk), CHOICE))
    }
}
