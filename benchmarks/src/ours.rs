//! wayfare as a contestant. Its time covers copying the board, compiling, searching and the path.

use std::hint::black_box;
use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use wayfare::rules::{self, Setting};
use wayfare::{Answer, Board, Flood, Options, Query, Solver};

use crate::Contestant;
use crate::job::{Job, WALL};
use crate::puzzles::LETTERS;

/// The job's words are the command's flags, and `reused`, which leaves the building of the solver
/// out of the time.
pub fn contestant(job: &Job) -> Result<Contestant<'_>> {
    let (options, ask) = (options(job)?, question(job)?);
    let name = job.get("rule")?.unwrap_or_else(|| "plain".to_owned());
    let setting = |(name, value): (&str, &str)| Ok((name.into(), Setting::Number(value.parse()?)));
    let settings = job.settings().map(setting).collect::<Result<Vec<_>>>()?;
    let build = move || {
        let mut options = options.clone();
        if !job.heights.is_empty() {
            options.elevation = Some(Board::from_numbers(job.rows, job.cols, job.heights.clone())?);
        }
        anyhow::Ok(Solver::new(board(job)?, rules::by_name(&name, &settings)?, options)?)
    };
    if job.words.iter().any(|word| word.0 == "reused") {
        let mut solver = build()?;
        return Ok(Box::new(move || ask(&mut solver)));
    }
    Ok(Box::new(move || ask(&mut build()?)))
}

fn board(job: &Job) -> Result<Board> {
    if job.bytes.is_empty() {
        return Ok(Board::from_numbers(job.rows, job.cols, job.floats.clone())?);
    }
    let mut board = Board::from_numbers(job.rows, job.cols, job.bytes.clone())?;
    board.block(i32::from(WALL));
    Ok(match job.get("floors")? {
        Some(floors) => board.with_floors(floors)?,
        None => board,
    })
}

fn options(job: &Job) -> Result<Options> {
    let mut options = Options::default();
    for (name, value) in &job.words {
        match (name.as_str(), value.as_str()) {
            ("moves", _) => options.moves = Some(value.parse()?),
            ("link", "letters") => options.link = LETTERS.map(|it| i32::from(it).into()).collect(),
            ("corners", _) => options.corners = Some(value.parse()?),
            ("charge", _) => options.charge = Some(value.parse()?),
            ("cell-size", _) => options.cell_size = (value.parse()?, value.parse()?),
            ("max-grade", _) => options.max_grade = Some(value.parse()?),
            ("climb", _) => options.climb = value.parse()?,
            ("terrain", _) => options.terrain = Some(value.parse()?),
            ("engine", _) => options.engine = Some(value.parse()?),
            ("without", _) => options.without.push(value.parse()?),
            // Several queries share the threads among them.
            ("threads", _) if job.queries.len() == 1 => options.threads = value.parse()?,
            ("rule" | "set" | "revisits" | "max-cost" | "threads" | "reused" | "floors", _) => {}
            _ => bail!("unknown word {name}={value}"),
        }
    }
    Ok(options)
}

type Question<'a> = Box<dyn Fn(&mut Solver) -> Result<Vec<f64>> + 'a>;

/// What the job asks of a solver. `Job` in `jobs.py` says how each question reads the queries.
fn question(job: &Job) -> Result<Question<'_>> {
    let (starts, goals): (Vec<_>, Vec<_>) = job.queries.iter().copied().unzip();
    let mut whole = Query::new(starts[0], goals[goals.len() - 1]);
    Ok(match job.question.as_str() {
        "route" => {
            let threads = job.get("threads")?.unwrap_or(NonZeroUsize::MIN);
            let mut queries: Vec<_> = job.queries.iter().map(|it| Query::new(it.0, it.1)).collect();
            if let Some(revisits) = job.get("revisits")? {
                queries.iter_mut().for_each(|query| query.revisits = revisits);
            }
            Box::new(move |solver| {
                solver.map_routes(&queries, Some(threads), cost).into_iter().collect()
            })
        }
        "via" => {
            whole.via = starts[1..].iter().map(|&waypoint| vec![waypoint]).collect();
            Box::new(move |solver| Ok(vec![cost(solver.route(&whole))?]))
        }
        "corridor" => Box::new(move |solver| Ok(solver.corridor(&whole)?.costs)),
        name @ ("field" | "nearest" | "towards") => {
            let mut flood =
                if name == "towards" { Flood::to_goals(goals) } else { Flood::from_starts(starts) };
            flood.nearest = name == "nearest";
            Box::new(move |solver| Ok(solver.flood(&flood)?.costs))
        }
        "reach" => {
            let max_cost = job.get("max-cost")?;
            Box::new(move |solver| reaches(job, solver, max_cost))
        }
        other => bail!("unknown question {other:?}"),
    })
}

fn cost(answer: wayfare::Result<Answer>) -> Result<f64> {
    Ok(answer?.route.map_or(f64::INFINITY, |route| route.cost))
}

/// For each unit, the number of cells in its reach while its door is shut, and their total cost.
fn reaches(job: &Job, solver: &mut Solver, max_cost: Option<f64>) -> Result<Vec<f64>> {
    let mut figures = Vec::new();
    for &(unit, door) in &job.queries {
        solver.update(&[(door, i32::from(WALL).into())])?;
        let mut flood = Flood::from_starts([unit]);
        flood.max_cost = max_cost;
        let reach = solver.reach(&flood)?;
        for &cell in reach.cells() {
            black_box(reach.path(cell, None)?);
        }
        figures.extend([reach.cells().len() as f64, reach.costs().iter().sum()]);
        drop(reach);
        solver.update(&[(door, i32::from(job.bytes[door.0 * job.cols + door.1]).into())])?;
    }
    Ok(figures)
}
