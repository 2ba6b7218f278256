//! A road for the `pathfinding` crate in its best form: packed integer nodes and costs, every
//! step priced beforehand, and a bend with the straight that must follow it as one move. It runs
//! Dijkstra, since A* with a straight-line bound takes 1.4 to 1.5 times as long here.

use std::array;

use anyhow::{Context, Result};
use pathfinding::prelude::dijkstra;
use wayfare::Position;

use crate::Contestant;
use crate::job::Job;

const MOVES: [(isize, isize); 16] = {
    let mut moves = [(0, 1); 16];
    (moves[1], moves[2], moves[3]) = ((1, 2), (1, 1), (2, 1));
    let mut index = 4;
    while index < 16 {
        moves[index] = (moves[index - 4].1, -moves[index - 4].0);
        index += 1;
    }
    moves
};
/// A node is `cell << STATE_BITS | state`.
const STATE_BITS: u32 = 8;
/// A price of 1 in fixed point.
const UNIT: f64 = (1u64 << 32) as f64;
const FORBIDDEN: u64 = u64::MAX;
/// Lengths and angles this close count as equal.
const TOLERANCE: f64 = 1e-6;

/// So many steps of one move, and the state that they end in.
struct Straight {
    mv: usize,
    steps: u32,
    toll: u64,
    state: u32,
}

pub fn contestant(job: &Job) -> Result<Contestant<'_>> {
    let cell_size: f64 = job.get("cell-size")?.context("a road needs cell-size")?;
    let lengths = MOVES.map(|(drow, dcol)| (drow as f64).hypot(dcol as f64) * cell_size);
    let (prices, table) = (prices(job, lengths)?, straights(job, lengths)?);
    let offsets = MOVES.map(|(drow, dcol)| drow * job.cols as isize + dcol);

    let cost = move |&(start, goal): &(Position, Position)| {
        let (prices, table) = (&prices, &table);
        let successors = |&node: &u32| {
            table[node as usize % (1 << STATE_BITS)].iter().filter_map(move |straight| {
                let (mut cell, mut cost) = ((node >> STATE_BITS) as usize, straight.toll);
                for _ in 0..straight.steps {
                    cost += Some(prices[cell][straight.mv]).filter(|&price| price != FORBIDDEN)?;
                    cell = cell.wrapping_add_signed(offsets[straight.mv]);
                }
                Some(((cell as u32) << STATE_BITS | straight.state, cost))
            })
        };
        let [start, end] = [start, goal].map(|(row, col)| (row * job.cols + col) as u32);
        let is_goal = |&node: &u32| node >> STATE_BITS == end;
        let route = dijkstra(&(start << STATE_BITS), successors, is_goal);
        route.map_or(f64::INFINITY, |(_, cost)| cost as f64 / UNIT)
    };
    Ok(Box::new(move || Ok(job.queries.iter().map(&cost).collect())))
}

/// The price of each move from each cell: the mean weight times the length, and the climb.
fn prices(job: &Job, lengths: [f64; 16]) -> Result<Vec<[u64; 16]>> {
    let max_grade = job.get("max-grade")?.unwrap_or(f64::INFINITY);
    let climb = job.get("climb")?.unwrap_or(0.0);
    let price = |cell: usize, mv: usize| {
        let shifted = |(drow, dcol)| {
            let row = (cell / job.cols).checked_add_signed(drow).filter(|&row| row < job.rows)?;
            let col = (cell % job.cols).checked_add_signed(dcol).filter(|&col| col < job.cols)?;
            Some(row * job.cols + col)
        };
        let (drow, dcol) = MOVES[mv];
        // A short move passes over its own ends, which gives the same means as passing over none.
        let [a, b] = match (drow.abs(), dcol.abs()) {
            (2, _) => [(drow / 2, 0), (drow / 2, dcol)],
            (_, 2) => [(0, dcol / 2), (drow, dcol / 2)],
            _ => [(0, 0), (drow, dcol)],
        };
        let cells = [cell, shifted(a)?, shifted(b)?, shifted((drow, dcol))?];
        let [here, a, b, there] = cells.map(|cell| f64::from(job.heights[cell]));
        let middle = (a + b) / 2.0;
        let grade = (middle - here).abs().max((there - middle).abs()) / (lengths[mv] / 2.0);
        let weight = cells.map(|cell| f64::from(job.floats[cell])).iter().sum::<f64>() / 4.0;
        let price = weight * lengths[mv] + climb * (there - here).max(0.0);
        (grade <= max_grade).then(|| (price * UNIT).round() as u64)
    };
    let from = |cell| array::from_fn(|mv| price(cell, mv).unwrap_or(FORBIDDEN));
    Ok((0..job.floats.len()).map(from).collect())
}

/// The ways on from each state, under `turns` or `curves`. A state is a heading and the straight
/// to spare for the next bend's arc. State 0 is the start, and a route may end in any.
fn straights(job: &Job, lengths: [f64; 16]) -> Result<Vec<Vec<Straight>>> {
    let (radius, turn) = (job.get("radius")?.unwrap_or(0.0), job.get("turn")?.unwrap_or(0.0));
    let (max_angle, min_run) = (job.get("max_angle")?.unwrap_or(45.0), job.get("min_run")?);
    let angle = |a: usize, b: usize| {
        let ((y, x), (v, u)) = (MOVES[a], MOVES[b]);
        ((y * u - x * v).abs() as f64).atan2((y * v + x * u) as f64).to_degrees()
    };
    let tangent = |degrees: f64| radius * (degrees.to_radians() / 2.0).tan();
    let bends = |from| (0..16).filter(move |&to| angle(from, to) <= max_angle + TOLERANCE);

    let (mut states, mut table) = (vec![(None, 0.0)], Vec::new());
    while let Some(&(heading, spare)) = states.get(table.len()) {
        let mut ways = Vec::new();
        for (mv, length) in lengths.into_iter().enumerate() {
            let bend = heading.map_or(0.0, |heading| angle(heading, mv));
            if bend > max_angle + TOLERANCE || spare < tangent(bend) - TOLERANCE {
                continue;
            }
            let (mut steps, mut spare) = (1, spare);
            if heading != Some(mv) {
                spare = -tangent(bend);
                steps = min_run.unwrap_or(1).max(((-spare - TOLERANCE) / length).ceil() as u32);
            }
            spare += f64::from(steps) * length;
            // If one more step leaves room for any bend, all that matters is which bends fit now.
            if spare + length >= tangent(max_angle) {
                let fits = bends(mv).map(|to| tangent(angle(mv, to)));
                let fits = fits.filter(|&needed| needed <= spare + TOLERANCE);
                spare = fits.fold((tangent(max_angle) - length).max(0.0), f64::max);
            }
            let known = states.iter().position(|&state| state == (Some(mv), spare));
            let state = known.unwrap_or(states.len()) as u32;
            states.extend(known.is_none().then_some((Some(mv), spare)));
            ways.push(Straight { mv, steps, toll: (turn * bend / 90.0 * UNIT) as u64, state });
        }
        table.push(ways);
    }
    anyhow::ensure!(table.len() <= 1 << STATE_BITS, "the road has too many states");
    Ok(table)
}
