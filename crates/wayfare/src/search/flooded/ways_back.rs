//! The end that serves each cell, and the direction towards it.

use rustc_hash::FxHashMap;

use super::catchments::Catchments;
use super::descents::BLOCK;
use super::forest::Forest;
use super::{Flooded, Kind};
use crate::compile::Table;
use crate::context::Context;
use crate::node::Node;
use crate::{End, Flood, Move, Position, Result};

impl Flooded {
    /// Whether the way back from a cell is the same in every state.
    pub(crate) fn has_one_state(&self) -> bool {
        match &self.kind {
            Kind::Arrays(stored) => stored.automaton.states.len() <= 1,
            Kind::Tree(tree) => {
                (1..tree.len()).all(|it| tree.label(it).0.state == tree.label(0).0.state)
            }
        }
    }

    /// As [`costs`](Self::costs), with the nearest ends and the directions if `flood` asks for them.
    pub(crate) fn ways_back(
        &self,
        cx: &Context,
        table: &Table,
        flood: &Flood,
        costs: &mut [f64],
    ) -> Result<(Vec<i32>, Vec<Option<Move>>)> {
        let (board, area) = (&cx.grid.board, costs.len());
        let towards = |at, to| {
            // Where edges wrap, the least offset between two cells need not be a move.
            let moves = cx.grid.strides.iter().filter(|_| cx.grid.shape.has_wrap());
            let moves = moves.map(|it| if flood.side == End::Goal { *it } else { it.reversed() });
            let leading = moves.filter(|it| cx.grid.target(at, it) == Some(to));
            let shortest = leading.min_by(|a, b| a.length.total_cmp(&b.length));
            shortest.map_or_else(|| cx.grid.shape.between(at, to), |it| it.offset).flat()
        };
        let mut states = vec![0; if self.has_one_state() { 0 } else { area }];
        self.ends(cx, table, costs, &mut states)?;
        let reached = || board.positions().enumerate().filter(|it| costs[it.0].is_finite());
        let mut nearest = vec![0; if flood.nearest { area } else { 0 }];
        let mut moves = vec![None; if flood.direction { area } else { 0 }];
        let has_no_cost = |at| costs[board.index(at) as usize] == f64::INFINITY;
        // A way may pass cells on which no route ends. Says whether it goes on over one that is new.
        let mut point = |at, to| {
            moves[board.index(at) as usize] = Some(towards(at, to));
            has_no_cost(to) && moves[board.index(to) as usize].is_none()
        };
        match &self.kind {
            Kind::Tree(tree) => {
                let (indices, cells): (Vec<_>, Vec<_>) = reached().unzip();
                nearest.fill(-1);
                for (index, number) in indices.into_iter().zip(self.listed_nearest(flood, &cells)) {
                    nearest.get_mut(index).into_iter().for_each(|it| *it = number as i32);
                }
                let cell = |label| tree.label(label).0.at;
                let ends = cells.into_iter().filter(|_| flood.direction);
                for mut label in ends.filter_map(|at| tree.end_on(at)) {
                    while let Some(before) = tree.parent(label)
                        && point(cell(label), cell(before))
                    {
                        label = before;
                    }
                }
            }
            Kind::Arrays(stored) => {
                let numbers = numbers(flood);
                let labels = (stored.arrays(cx), self.task.max_cost);
                let mut forest = Forest::new(cx, labels, |at| numbers[&at])?;
                for top in (0..board.rows()).step_by(BLOCK).filter(|_| flood.direction) {
                    cx.watch.check()?;
                    (0..board.cols())
                        .step_by(BLOCK)
                        .for_each(|left| forest.link_block((top, left)));
                }
                for (_, mut at) in reached().take(if flood.direction { area } else { 0 }) {
                    while let Some(before) = forest.cell_before(Node { at, state: 0 })?
                        && point(at, before)
                    {
                        at = before;
                    }
                }
                if flood.nearest {
                    Catchments::new(cx, forest, (costs, &states))?.write(cx, &mut nearest)?;
                }
            }
        }
        Ok((nearest, moves))
    }

    /// The number of the end that serves each of these cells, if the search has a list of its labels.
    pub(crate) fn listed_nearest(&self, flood: &Flood, cells: &[Position]) -> Vec<u32> {
        let Kind::Tree(tree) = &self.kind else { return Vec::new() };
        let (roots, numbers) = (tree.roots(), numbers(flood));
        let labels = cells.iter().filter_map(|&at| tree.end_on(at));
        labels.map(|label| numbers[&tree.label(roots[label as usize]).0.at]).collect()
    }
}

/// The number of the end on each cell that has one: the cheapest there, and then the lowest.
fn numbers(flood: &Flood) -> FxHashMap<Position, u32> {
    let mut ends = Vec::from_iter(flood.numbered());
    // Of two entries for a cell, the later counts.
    ends.sort_by(|a, b| (b.1 + 0.0).total_cmp(&(a.1 + 0.0)).then(b.2.cmp(&a.2)));
    ends.into_iter().map(|(at, _, number)| (at, number)).collect()
}
