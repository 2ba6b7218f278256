//! The `pathfinding` crate in its best form: packed integer nodes and integer costs, on a padded
//! board, with successors that do not allocate.

use std::f64::consts::SQRT_2;
use std::hint::black_box;
use std::iter::successors;
use std::mem;

use anyhow::{Context, Result, bail};
use pathfinding::num_traits::Zero;
use pathfinding::prelude::{astar, dijkstra, dijkstra_reach};
use rustc_hash::FxHashMap;
use wayfare::Position;

use crate::Contestant;
use crate::job::{Job, WALL};

/// A node is `cell << STATE_BITS | state`.
const STATE_BITS: u32 = 2;
/// The fixed-point price of a straight step, where diagonals cost the square root of 2.
const UNIT: u64 = 1 << 40;

pub fn contestant(job: &Job, use_astar: bool) -> Result<Contestant<'_>> {
    let solve = match job.kind.as_str() {
        "plain" => Peer::plain,
        "chessboard" => Peer::chessboard,
        "state-game" => Peer::state_game,
        "run-3" | "run-10" => Peer::runs,
        "octile" => Peer::octile,
        other => bail!("pathfinding has no solver for {other}"),
    };
    // Padding is left out of the peer's time.
    let mut peer = Peer::new(job, use_astar)?;
    if job.question == "reach" {
        let max_cost = job.get("max-cost")?.context("a reach needs max-cost")?;
        let mut reach = move |&(unit, door): &_| peer.reach(unit, door, max_cost);
        return Ok(Box::new(move || Ok(job.queries.iter().flat_map(&mut reach).collect())));
    }
    let cost = move |&(start, goal): &_| {
        solve(&peer, peer.cell(start), peer.cell(goal)).unwrap_or(f64::INFINITY)
    };
    Ok(Box::new(move || Ok(job.queries.iter().map(&cost).collect())))
}

struct Peer {
    cells: Vec<u8>,
    pitch: u32,
    runs: (u32, u32),
    use_astar: bool,
}

impl Peer {
    fn new(job: &Job, use_astar: bool) -> Result<Self> {
        let runs = (job.get("min_run")?.unwrap_or(1), job.get("max_run")?.unwrap_or(1));
        Ok(Self { cells: job.padded(1), pitch: job.cols as u32 + 2, runs, use_astar })
    }

    fn cell(&self, (row, col): Position) -> u32 {
        (row as u32 + 1) * self.pitch + col as u32 + 1
    }

    fn value(&self, cell: u32) -> Option<u32> {
        Some(self.cells[cell as usize]).filter(|&value| value != WALL).map(u32::from)
    }

    fn neighbours(&self, cell: u32) -> impl Iterator<Item = (u32, u32)> {
        let around = [cell - self.pitch, cell + 1, cell + self.pitch, cell - 1];
        around.into_iter().filter_map(|to| Some((to, self.value(to)?)))
    }

    fn gaps(&self, a: u32, b: u32) -> (u32, u32) {
        ((a / self.pitch).abs_diff(b / self.pitch), (a % self.pitch).abs_diff(b % self.pitch))
    }

    fn manhattan(&self, a: u32, b: u32) -> u32 {
        let (rows, cols) = self.gaps(a, b);
        rows + cols
    }

    /// `steps` takes a cell and a state, and gives `(cell, state, price)` for each step.
    fn search<C: Zero + Ord + Copy, I: Iterator<Item = (u32, u32, C)>>(
        &self,
        (start, state): (u32, u32),
        goal: u32,
        steps: impl Fn(u32, u32) -> I,
        bound: impl Fn(u32) -> C,
    ) -> Option<C> {
        let successors = |&node: &u32| {
            let steps = steps(node >> STATE_BITS, node % (1 << STATE_BITS));
            steps.map(|(cell, state, price)| (cell << STATE_BITS | state, price))
        };
        let (start, is_goal) =
            (start << STATE_BITS | state, |&node: &u32| node >> STATE_BITS == goal);
        let route = if self.use_astar {
            astar(&start, successors, |&node| bound(node >> STATE_BITS), is_goal)
        } else {
            dijkstra(&start, successors, is_goal)
        };
        route.map(|(_, cost)| cost)
    }

    fn plain(&self, start: u32, goal: u32) -> Option<f64> {
        let steps = |cell, _| self.neighbours(cell).map(|(to, weight)| (to, 0, weight));
        self.search((start, 0), goal, steps, |cell| self.manhattan(cell, goal)).map(f64::from)
    }

    /// Shuts a door, finds the path to every cell in reach, and opens the door again. Gives the
    /// number of those cells and their total cost.
    fn reach(&mut self, unit: Position, door: Position, max_cost: u32) -> [f64; 2] {
        let door = self.cell(door) as usize;
        let open = mem::replace(&mut self.cells[door], WALL);
        let reached = dijkstra_reach(&self.cell(unit), |&cell| self.neighbours(cell));
        let (mut parents, mut total) = (FxHashMap::default(), 0);
        for item in reached.take_while(|item| item.total_cost <= max_cost) {
            parents.insert(item.node, item.parent);
            let mut path: Vec<_> = successors(Some(item.node), |cell| parents[cell]).collect();
            path.reverse();
            black_box(path);
            total += item.total_cost;
        }
        self.cells[door] = open;
        [parents.len() as f64, total.into()]
    }

    fn chessboard(&self, start: u32, goal: u32) -> Option<f64> {
        let steps = |cell, colour| {
            let on_colour = self.value(cell) != Some(0);
            self.neighbours(cell).filter_map(move |(to, there)| match there {
                0 => on_colour.then_some((to, colour, 2)),
                _ => Some((to, there, u32::from(there != colour))),
            })
        };
        self.search((start, self.value(start)?), goal, steps, |_| 0).map(f64::from)
    }

    fn state_game(&self, start: u32, goal: u32) -> Option<f64> {
        let steps = |cell, state: u32| {
            self.neighbours(cell)
                .map(move |(to, there)| (to, (state + 1) * there % 4, (state + 1) * there))
        };
        self.search((start, 0), goal, steps, |cell| self.manhattan(cell, goal)).map(f64::from)
    }

    /// A whole run is one move. The state has a bit for each axis that the next run may take.
    fn runs(&self, start: u32, goal: u32) -> Option<f64> {
        let (shortest, longest) = self.runs;
        let steps = |cell: u32, axes: u32| {
            let mut steps = [(0, 0, 0); 40];
            let mut count = 0;
            for (axis, offset) in
                [(1, 1), (2, self.pitch)].into_iter().filter(|it| axes & it.0 != 0)
            {
                for offset in [offset, offset.wrapping_neg()] {
                    let (mut to, mut price) = (cell, 0);
                    for run in 1..=longest {
                        to = to.wrapping_add(offset);
                        let Some(weight) = self.value(to) else { break };
                        price += weight;
                        steps[count] = (to, 3 - axis, price);
                        count += usize::from(run >= shortest);
                    }
                }
            }
            steps.into_iter().take(count)
        };
        self.search((start, 3), goal, steps, |cell| self.manhattan(cell, goal)).map(f64::from)
    }

    /// Eight moves on even ground, cutting no corners.
    fn octile(&self, start: u32, goal: u32) -> Option<f64> {
        let diagonal = (SQRT_2 * UNIT as f64) as u64;
        let steps = |cell: u32, _| {
            let (up, down) = (cell - self.pitch, cell + self.pitch);
            let corners = [(up, cell + 1), (down, cell + 1), (down, cell - 1), (up, cell - 1)];
            let diagonals = corners.into_iter().filter_map(move |(a, b)| {
                self.value(a).and(self.value(b)).and(self.value(a + b - cell))?;
                Some((a + b - cell, 0, diagonal))
            });
            self.neighbours(cell).map(|(to, _)| (to, 0, UNIT)).chain(diagonals)
        };
        let bound = |cell| {
            let (rows, cols) = self.gaps(cell, goal);
            u64::from(rows.min(cols)) * diagonal + u64::from(rows.abs_diff(cols)) * UNIT
        };
        self.search((start, 0), goal, steps, bound).map(|cost| cost as f64 / UNIT as f64)
    }
}
