//! What a contest programmer would write for two puzzles in which every step costs 1: a
//! breadth-first search over one array, which gives the distance alone.

use std::ops::RangeInclusive;

use crate::Contestant;
use crate::job::{Job, WALL};

/// The values of the linked cells.
pub const LETTERS: RangeInclusive<u8> = 100..=125;
/// A block rolls two cells at a time.
const MARGIN: usize = 2;

/// A 1 x 1 x 2 block, which starts and ends upright. Its node is its top left cell and its pose.
pub fn rolling(job: &Job) -> Contestant<'_> {
    let (cells, pitch) = (job.padded(MARGIN), job.cols + 2 * MARGIN);
    let (start, goal) = ends(job);
    let down = pitch as isize;
    // Upright, along a row, and along a column.
    let other_half = [0, 1, pitch];
    let rolls = [
        [(1, 1), (-2, 1), (down, 2), (-2 * down, 2)],
        [(2, 0), (-1, 0), (down, 1), (-down, 1)],
        [(1, 2), (-1, 2), (2 * down, 0), (-down, 0)],
    ];
    Box::new(move || {
        let mut search = Search::new(4 * cells.len(), 4 * start);
        while let Some(node) = search.next_before(4 * goal) {
            for (gap, pose) in rolls[node % 4] {
                let to = (node / 4).wrapping_add_signed(gap);
                if cells[to] != WALL && cells[to + other_half[pose]] != WALL {
                    search.reach(node, 4 * to + pose);
                }
            }
        }
        Ok(vec![search.cost(4 * goal)])
    })
}

/// Four moves, and a jump between any two cells with the same letter.
pub fn portals(job: &Job) -> Contestant<'_> {
    let (cells, pitch) = (job.padded(MARGIN), job.cols + 2 * MARGIN);
    let (start, goal) = ends(job);
    Box::new(move || {
        let mut groups = vec![Vec::new(); 256];
        for (cell, value) in cells.iter().enumerate().filter(|it| LETTERS.contains(it.1)) {
            groups[usize::from(*value)].push(cell);
        }
        let mut search = Search::new(cells.len(), start);
        while let Some(cell) = search.next_before(goal) {
            for to in [cell - pitch, cell + 1, cell + pitch, cell - 1] {
                if cells[to] != WALL {
                    search.reach(cell, to);
                }
            }
            if LETTERS.contains(&cells[cell]) {
                groups[usize::from(cells[cell])].drain(..).for_each(|to| search.reach(cell, to));
            }
        }
        Ok(vec![search.cost(goal)])
    })
}

fn ends(job: &Job) -> (usize, usize) {
    let (start, goal) = job.queries[0];
    let cell = |(row, col)| (row + MARGIN) * (job.cols + 2 * MARGIN) + col + MARGIN;
    (cell(start), cell(goal))
}

struct Search {
    distances: Vec<u32>,
    queue: Vec<u32>,
    done: usize,
}

impl Search {
    fn new(nodes: usize, start: usize) -> Self {
        let mut distances = vec![u32::MAX; nodes];
        distances[start] = 0;
        Self { distances, queue: vec![start as u32], done: 0 }
    }

    fn next_before(&mut self, goal: usize) -> Option<usize> {
        let node = *self.queue.get(self.done).filter(|_| self.distances[goal] == u32::MAX)?;
        self.done += 1;
        Some(node as usize)
    }

    fn reach(&mut self, from: usize, to: usize) {
        if self.distances[to] == u32::MAX {
            self.distances[to] = self.distances[from] + 1;
            self.queue.push(to as u32);
        }
    }

    fn cost(&self, node: usize) -> f64 {
        if self.distances[node] == u32::MAX { f64::INFINITY } else { self.distances[node].into() }
    }
}
