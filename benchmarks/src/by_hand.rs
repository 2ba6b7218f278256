//! What a contest programmer would write for weights from 1 to 9 and four moves: Dial's buckets
//! over one array of distances.

use std::hint::black_box;

use wayfare::Position;

use crate::Contestant;
use crate::job::{Job, WALL};

/// A power of two above the greatest weight.
const BUCKETS: usize = 16;

pub fn contestant(job: &Job) -> Contestant<'_> {
    let (cells, pitch) = (job.padded(1), job.cols + 2);
    let cell = move |(row, col): Position| (row + 1) * pitch + col + 1;
    let cost = move |&(start, goal): &_| {
        search(&cells, pitch, cell(start), cell(goal)).map_or(f64::INFINITY, f64::from)
    };
    Box::new(move || Ok(job.queries.iter().map(&cost).collect()))
}

fn search(cells: &[u8], pitch: usize, start: usize, goal: usize) -> Option<u32> {
    let around = |cell: usize| [cell - pitch, cell + 1, cell + pitch, cell - 1];
    let mut distances = vec![u32::MAX; cells.len()];
    let mut buckets: [Vec<u32>; BUCKETS] = Default::default();
    let (mut cost, mut waiting) = (0, 1);
    distances[start] = 0;
    buckets[0].push(start as u32);
    while waiting > 0 && cost < distances[goal] {
        while let Some(cell) = buckets[cost as usize % BUCKETS].pop() {
            waiting -= 1;
            // A step costs the cell entered, so a cell's first distance is its last.
            for to in around(cell as usize) {
                if cells[to] != WALL && distances[to] == u32::MAX {
                    distances[to] = cost + u32::from(cells[to]);
                    buckets[distances[to] as usize % BUCKETS].push(to as u32);
                    waiting += 1;
                }
            }
        }
        cost += 1;
    }

    let (mut path, mut cell) = (vec![goal], goal);
    while cell != start {
        let before = distances[cell] - u32::from(cells[cell]);
        cell = around(cell).into_iter().find(|&from| distances[from] == before)?;
        path.push(cell);
    }
    black_box(path);
    Some(distances[goal])
}
