//! wayfare as a contestant. Its time covers copying the board, compiling, searching and the path.

use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use wayfare::rules::{Chessboard, Plain, StateGame, Turns};
use wayfare::{Answer, AnyRule, Board, Charge, Corners, Moves, Options, Query, Revisits, Solver};

use crate::Contestant;
use crate::job::{Job, WALL};

/// `name` is `wayfare`, then any of `engine=NAME`, `without=SPEEDUP`, `threads=N` and `reused`,
/// which leaves the building of the solver out of the time.
pub fn contestant<'a>(job: &'a Job, name: &str) -> Result<Contestant<'a>> {
    let mut options = options(job)?;
    let (mut threads, mut is_reused) = (NonZeroUsize::MIN, false);
    for word in name.split(' ').skip(1) {
        match word.split_once('=') {
            Some(("engine", engine)) => options.engine = Some(engine.parse()?),
            Some(("without", speedup)) => options.without.push(speedup.parse()?),
            Some(("threads", count)) => threads = count.parse()?,
            None if word == "reused" => is_reused = true,
            _ => bail!("unknown word {word:?} in the contestant {name:?}"),
        }
    }

    let query = |&(start, goal): &_| {
        let mut query = Query::new(start, goal);
        query.revisits = if job.kind == "no-revisits" { Revisits::None } else { Revisits::Any };
        query
    };
    let queries: Vec<_> = job.queries.iter().map(query).collect();
    let build =
        move || Ok::<_, anyhow::Error>(Solver::new(board(job)?, rule(job), options.clone())?);
    let answer = move |solver: &Solver| {
        let cost = |answer: wayfare::Result<Answer>| Ok(answer?.route.map(|route| route.cost));
        solver.map_routes(&queries, Some(threads), cost).into_iter().collect()
    };
    if is_reused {
        let solver = build()?;
        return Ok(Box::new(move || answer(&solver)));
    }
    Ok(Box::new(move || answer(&build()?)))
}

fn board(job: &Job) -> Result<Board> {
    if job.bytes.is_empty() {
        return Ok(Board::from_numbers(job.rows, job.cols, job.floats.clone())?);
    }
    let mut board = Board::from_numbers(job.rows, job.cols, job.bytes.clone())?;
    board.block(i32::from(WALL));
    Ok(board)
}

fn options(job: &Job) -> Result<Options> {
    let mut options = Options::default();
    if job.kind == "raster" {
        (options.charge, options.corners) = (Some(Charge::Mean), Some(Corners::Cut));
    }
    if job.kind == "long-runs" {
        options.charge = Some(Charge::Mean);
    }
    options.moves = match job.kind.as_str() {
        "raster" | "octile" => Some(Moves::Eight),
        "knight" => Some(Moves::Knight),
        _ => None,
    };
    Ok(options)
}

fn rule(job: &Job) -> AnyRule {
    if let Some((min_run, max_run)) = job.runs() {
        let mut turns = Turns::default();
        (turns.max_angle, turns.min_run, turns.max_run) = (90.0, min_run, Some(max_run));
        return turns.into();
    }
    match job.kind.as_str() {
        "chessboard" => {
            let mut chessboard = Chessboard::default();
            chessboard.blank = 0.into();
            chessboard.into()
        }
        "long-runs" => {
            let mut turns = Turns::default();
            (turns.turn, turns.max_run) = (1.0, Some(30));
            turns.into()
        }
        "free-turns" => Turns::default().into(),
        "state-game" | "no-revisits" => StateGame::default().into(),
        _ => Plain.into(),
    }
}
