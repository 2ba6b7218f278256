//! Runs one contestant on one job, and prints its costs, best time and peak memory as JSON.
//!
//! Usage: `wayfare-bench JOB.json CONTESTANT`. `benchmarks/run` writes the jobs.

mod by_hand;
mod job;
mod ours;
mod peer;
mod peer_road;
mod puzzles;

use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use job::Job;

/// The most costs to print. Of a larger field, cells are taken at even steps.
const MAX_COSTS: usize = 100_000;

fn main() -> Result<()> {
    let [_, job, contestant] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: wayfare-bench JOB.json CONTESTANT")
    };
    let (program, words) = contestant.split_once(' ').unwrap_or((contestant, ""));
    let job = Job::read(Path::new(job), words)?;
    let mut run = match program {
        "wayfare" => ours::contestant(&job)?,
        "pathfinding" if job.heights.is_empty() => peer::contestant(&job, words == "astar")?,
        "pathfinding" => peer_road::contestant(&job)?,
        "by-hand" if job.kind == "rolling" => puzzles::rolling(&job),
        "by-hand" if job.kind == "portals" => puzzles::portals(&job),
        "by-hand" => by_hand::contestant(&job),
        _ => bail!("unknown contestant {contestant:?}"),
    };

    let before = memory("VmRSS");
    let (mut costs, mut best, mut peak) = (Vec::new(), f64::INFINITY, None);
    let first_began = Instant::now();
    while costs.is_empty() || first_began.elapsed().as_secs_f64() < job.seconds {
        drop(costs);
        let began = Instant::now();
        costs = run()?;
        best = best.min(began.elapsed().as_secs_f64() * 1e3);
        // Later runs would add what the allocator has kept from earlier ones.
        peak = peak.or_else(|| Some(memory("VmHWM").ok()? - *before.as_ref().ok()?));
    }
    let costs: Vec<_> = costs.iter().step_by(costs.len().div_ceil(MAX_COSTS)).collect();
    println!("{}", serde_json::json!({ "costs": costs, "ms": best, "bytes": peak }));
    Ok(())
}

/// Answers every query of a job, paths included. No route costs infinity.
type Contestant<'a> = Box<dyn FnMut() -> Result<Vec<f64>> + 'a>;

/// A figure of this process in bytes, as Linux reports it.
fn memory(figure: &str) -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find(|line| line.starts_with(figure)).context("no such figure")?;
    Ok(line.split_whitespace().nth(1).context("no value")?.parse::<u64>()? * 1024)
}
