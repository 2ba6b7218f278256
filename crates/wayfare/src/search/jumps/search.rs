//! A* over jump points.

use rustc_hash::FxHashMap;

use super::lines::{Lines, Sight, moved};
use crate::context::Context;
use crate::grid::Grid;
use crate::heap::Heap;
use crate::node::Seed;
use crate::scratch::Scratch;
use crate::search::rounding::{self, slack};
use crate::{Board, Move, Position, Result};

/// A diagonal run pauses after this many steps, so that a short query stays cheap in open country.
const DIAGONAL_REACH: usize = 16;
const ADVICE: &str = "a smaller board, or a max_cost, would shrink it";

#[derive(Clone, Copy)]
struct Label {
    at: Position,
    /// The last move, or `(0, 0)` on a start.
    heading: Move,
    cost: f64,
    parent: Option<usize>,
}

/// One word is quicker to hash and compare than two.
fn packed((row, col): Position) -> u64 {
    (row as u64) << 32 | col as u64
}

#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub(super) straight: f64,
    pub(super) diagonal: f64,
}

impl Prices {
    /// The cost between two cells with nothing in the way.
    #[inline]
    pub(super) fn between(self, a: Position, b: Position) -> f64 {
        let (rows, cols) = (a.0.abs_diff(b.0) as u32, a.1.abs_diff(b.1) as u32);
        f64::from(rows.min(cols)) * self.diagonal + f64::from(rows.abs_diff(cols)) * self.straight
    }
}

pub(super) struct Frontier {
    pub(super) lines: Lines,
    pub(super) search: JumpSearch,
}

pub(super) struct JumpSearch {
    prices: Prices,
    goal: Position,
    labels: Vec<Label>,
    /// The least cost on each cell, and a bit for each heading that has arrived at that cost.
    least: FxHashMap<u64, (f64, u16)>,
    /// Of equal keys the newest label comes first, as it is the nearest to the goal.
    open: Heap,
}

impl Scratch for Frontier {
    fn bytes(&self) -> u64 {
        self.search.bytes(&self.lines)
    }

    fn refresh(&mut self, grid: &Grid, at: Position) {
        self.lines.set(at, grid.weight(at).is_some());
    }
}

impl Frontier {
    pub(super) fn new(board: &Board, prices: Prices) -> Self {
        let (goal, labels, least, open) = Default::default();
        Self { lines: Lines::new(board), search: JumpSearch { prices, goal, labels, least, open } }
    }
}

impl JumpSearch {
    fn bytes(&self, lines: &Lines) -> u64 {
        (self.labels.capacity() * 2 * size_of::<Label>() + lines.bytes()) as u64
    }

    pub(super) fn route(
        &mut self,
        cx: &Context,
        lines: &Lines,
        seeds: &[Seed],
        goal: Position,
        max_cost: f64,
    ) -> Result<Option<Vec<Position>>> {
        // Clearing a table takes time by its size, which one long search may have made huge.
        if self.least.capacity() > 64 * self.least.len().max(64) {
            self.least = FxHashMap::default();
        }
        self.labels.clear();
        self.least.clear();
        self.open.clear();
        self.goal = goal;
        for &Seed { node, cost } in seeds {
            self.offer(Label { at: node.at, heading: (0, 0), cost, parent: None });
        }
        while let Some((key, age, ())) = self.open.pop() {
            let label = self.labels[!age as usize];
            if key > max_cost {
                break;
            } else if label.at == goal {
                return Ok(Some(self.path_to(label)));
            } else if label.cost <= self.least[&packed(label.at)].0 {
                let within_budget = cx.watch.count(1).and(cx.afford(self.bytes(lines), ADVICE));
                within_budget.map_err(|error| error.with_lower_bound(key))?;
                self.expand(lines, !age as usize);
            }
        }
        Ok(None)
    }

    fn expand(&mut self, lines: &Lines, index: usize) {
        let Label { at, heading: heading @ (drow, dcol), .. } = self.labels[index];
        if heading == (0, 0) {
            for (drow, dcol) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
                self.run_straight(lines, index, at, (drow, dcol));
                // In the open, three of these lead away from the goal and are never resumed.
                self.run_diagonally(lines, index, (drow + dcol, dcol - drow), 1);
            }
        } else if drow != 0 && dcol != 0 {
            self.run_diagonally(lines, index, heading, DIAGONAL_REACH);
        } else {
            self.run_straight(lines, index, at, heading);
            let behind = moved(at, (-drow, -dcol), 1);
            for side in [(dcol, drow), (-dcol, -drow)] {
                if lines.cursor(at, side).faces_open() && !lines.cursor(behind, side).faces_open() {
                    self.run_straight(lines, index, at, side);
                    self.run_diagonally(
                        lines,
                        index,
                        (drow + side.0, dcol + side.1),
                        DIAGONAL_REACH,
                    );
                }
            }
        }
    }

    fn run_straight(&mut self, lines: &Lines, parent: usize, from: Position, heading: Move) {
        self.follow(parent, from, heading, lines.cursor(from, heading).look());
    }

    /// Runs on from `from`, which the parent's cell reaches by diagonal steps alone.
    #[inline(always)]
    fn follow(&mut self, parent: usize, from: Position, heading: Move, sight: Sight) {
        if from.0 == self.goal.0 || from.1 == self.goal.1 {
            let to_goal = from.0.abs_diff(self.goal.0) + from.1.abs_diff(self.goal.1);
            let steps = sight.to_turn.min(sight.to_wall - 1) as usize;
            if to_goal <= steps && moved(from, heading, to_goal) == self.goal {
                return self.arrive(parent, self.goal, heading);
            }
        }
        if sight.to_turn < sight.to_wall {
            self.arrive(parent, moved(from, heading, sight.to_turn as usize), heading);
        }
    }

    /// Runs on from the parent's cell, and straight off to both sides after each step.
    fn run_diagonally(
        &mut self,
        lines: &Lines,
        parent: usize,
        heading @ (drow, dcol): Move,
        reach: usize,
    ) {
        let (mut at, sides) = (self.labels[parent].at, [(drow, 0), (0, dcol)]);
        let mut cursors = sides.map(|side| lines.cursor(at, side));
        let mut has_room = cursors.iter().all(|cursor| cursor.faces_open());
        for _ in 0..reach {
            if !has_room {
                return;
            }
            cursors.iter_mut().for_each(|cursor| cursor.advance(heading));
            let (vertical, horizontal) = (cursors[0].look(), cursors[1].look());
            if vertical.to_wall == 0 {
                return;
            }
            at = moved(at, heading, 1);
            self.follow(parent, at, sides[0], vertical);
            self.follow(parent, at, sides[1], horizontal);
            has_room = vertical.to_wall > 1 && horizontal.to_wall > 1;
        }
        self.arrive(parent, at, heading);
    }

    fn arrive(&mut self, parent: usize, at: Position, heading: Move) {
        let from = self.labels[parent];
        self.offer(Label {
            at,
            heading,
            cost: from.cost + self.prices.between(from.at, at),
            parent: Some(parent),
        });
    }

    /// Equal costs from two headings lead on to different cells, so both are kept. Sums in
    /// different orders round differently, so "equal" has some slack, though less than any price.
    fn offer(&mut self, mut label: Label) {
        let (least, headings) = self.least.entry(packed(label.at)).or_insert((f64::INFINITY, 0));
        let slack = slack(label.cost, rounding::OF_ROUTE);
        if label.cost < *least - slack {
            (*least, *headings) = (label.cost, 0);
        }
        let heading = 1 << (3 * label.heading.0 + label.heading.1 + 4);
        if label.cost <= *least + slack && *headings & heading == 0 {
            *headings |= heading;
            label.cost = *least;
            let key = label.cost + self.prices.between(label.at, self.goal);
            self.open.push(key, !self.labels.len() as u64, ());
            self.labels.push(label);
        }
    }

    /// Backwards, each jump is straight steps and then diagonal ones.
    fn path_to(&self, mut label: Label) -> Vec<Position> {
        let mut path =
            Vec::with_capacity((label.cost / self.prices.straight).min(1e6) as usize + 1);
        path.push(label.at);
        while let Some(parent) = label.parent.map(|parent| self.labels[parent]) {
            let mut at = label.at;
            while at != parent.at {
                let (rows, cols) = (at.0.abs_diff(parent.at.0), at.1.abs_diff(parent.at.1));
                let back = (parent.at.0.cmp(&at.0) as i32, parent.at.1.cmp(&at.1) as i32);
                at = moved(
                    at,
                    (back.0 * i32::from(rows >= cols), back.1 * i32::from(cols >= rows)),
                    1,
                );
                path.push(at);
            }
            label = parent;
        }
        path.reverse();
        path
    }
}
