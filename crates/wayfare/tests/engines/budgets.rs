//! A search that cannot finish ends with a limit, and one that can is not mistaken for it.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::time::Duration;

use wayfare::rules::{Chessboard, Keys, Plain, StateGame};
use wayfare::{
    AnyRule, Board, Engine, Error, Flood, Limit, Monitor, Moves, Options, Query, Revisits, Solver,
    rule,
};

/// Counts its steps for ever, and never accepts.
fn endless() -> AnyRule {
    rule::from_fn(0_u64, |&steps, _| (steps + 1, 1)).accepting(|_| false).into()
}

fn limit_of(board: &str, rule: AnyRule, options: Options, query: &Query) -> (Limit, Option<f64>) {
    let board = Board::from_chars(board).expect("a board");
    match Solver::new(board, rule, options).and_then(|solver| solver.route(query)) {
        Err(Error::Limit { limit, lower_bound, .. }) => (limit, lower_bound),
        other => panic!("expected a limit, found {other:?}"),
    }
}

#[test]
fn endless_states_run_out_of_memory_with_a_lower_bound() {
    for engine in [None, Some(Engine::Reference)] {
        let mut options = Options::default();
        (options.max_memory, options.engine) = (4 << 20, engine);
        let (limit, lower_bound) =
            limit_of("11\n11", endless(), options, &Query::new((0, 0), (1, 1)));
        assert!(matches!(limit, Limit::Memory { .. }), "{limit}");
        assert!(lower_bound > Some(100.0));
    }
}

#[test]
fn a_timeout_or_a_monitor_ends_a_search() {
    let query = Query::new((0, 0), (1, 1));
    let mut options = Options::default();
    options.timeout = Some(Duration::from_millis(20));
    assert!(matches!(limit_of("11\n11", endless(), options, &query).0, Limit::Time(_)));

    let mut options = Options::default();
    options.monitor = Some(Monitor::new(|_| ControlFlow::Break(())));
    assert_eq!(limit_of("11\n11", endless(), options, &query).0, Limit::Cancelled);
}

#[test]
fn arrays_are_estimated_before_they_are_made() {
    let mut options = Options::default();
    options.max_memory = 1 << 20;
    let board = format!("{}\n", "12".repeat(250)).repeat(500);
    let (limit, _) =
        limit_of(&board, StateGame::default().into(), options, &Query::new((0, 0), (9, 9)));
    assert!(matches!(limit, Limit::Memory { needed, .. } if needed > 2_000_000), "{limit}");
}

fn random_solver(side: usize, values: Range<u8>, cell_size: f64, max_memory: u64) -> Solver {
    let mut rng = fastrand::Rng::with_seed(1);
    let weights = (0..side * side).map(|_| rng.u8(values.clone())).collect();
    let mut options = Options::default();
    (options.cell_size, options.max_memory) = ((cell_size, cell_size), max_memory);
    let board = Board::from_numbers(side, side, weights).expect("a square");
    Solver::new(board, Plain, options).expect("a solver")
}

#[test]
fn nearest_ends_count_beside_the_labels() {
    let solver = random_solver(400, 1..9, 1.0, 400 * 400 * 14);
    let mut flood = Flood::from_starts([(0, 0), (9, 9)]);
    assert!(solver.flood(&flood).is_ok());
    flood.nearest = true;
    assert!(matches!(solver.flood(&flood), Err(Error::Limit { .. })));
}

#[test]
fn an_engine_that_does_not_fit_is_passed_over_and_the_reason_says_so() {
    // These prices are too dear for whole labels in vectors, and only buckets fit beside the field itself.
    let field =
        |bytes: u64| random_solver(400, 150..200, 30.0, 400 * 400 * bytes).field(&[(0, 0)], None);
    let (roomy, tight) = (field(100).unwrap(), field(15).unwrap());
    assert_eq!(tight.costs, roomy.costs);
    assert_eq!(tight.stats.engine, Engine::Buckets);
    assert!(tight.stats.reason.contains("did not fit") && !roomy.stats.reason.contains("did not"));
    assert!(matches!(field(12), Err(Error::Limit { limit: Limit::Memory { .. }, .. })));
}

#[test]
fn a_path_does_not_follow_the_budget_where_every_engine_fits() {
    let [tight, roomy] =
        [7_u64, 1000].map(|bytes| random_solver(300, 1..4, 1.0, 300 * 300 * bytes));
    for start in (0..280).map(|row| (row, row * 7 % 280)) {
        let query = Query::new(start, (start.0 + 9, start.1 + 11));
        assert_eq!(tight.route(&query).unwrap().route, roomy.route(&query).unwrap().route);
    }
}

#[test]
fn the_corridor_of_a_rounded_route_is_counted_as_it_grows() {
    let route = |spread: f32| {
        let mut rng = fastrand::Rng::with_seed(1);
        let weights = (0..400 * 400).map(|_| 1.0 + spread * rng.f32()).collect();
        let mut options = Options::default();
        (options.max_memory, options.engine) = (400 * 400 * 10, Some(Engine::Tiles));
        let solver = Solver::new(Board::from_numbers(400, 400, weights)?, Plain, options)?;
        solver.route(&Query::new((0, 0), (399, 399)))
    };
    assert!(route(9.0).is_ok_and(|answer| answer.route.is_some()));
    assert!(matches!(route(1e-4), Err(Error::Limit { limit: Limit::Memory { .. }, .. })));
}

#[test]
fn a_hopeless_search_without_revisits_reports_its_lower_bound() {
    // The key lies in a dead end, and the open room gives countless ways to try.
    let board = format!("{}{}.\n{}a", "............\n".repeat(10), "#".repeat(11), "#".repeat(11));
    let mut keys = Keys::default();
    keys.collect_all = true;
    let mut options = Options::default();
    options.max_memory = 2 << 20;
    let mut query = Query::new((0, 0), (0, 11));
    query.revisits = Revisits::None;
    let solver = Solver::new(Board::from_chars(&board).unwrap(), keys, options).unwrap();
    match solver.route(&query) {
        Ok(answer) => assert_eq!(answer.route, None),
        Err(Error::Limit { lower_bound, .. }) => assert!(lower_bound >= Some(33.0)),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn endless_states_do_not_hide_that_there_is_no_route() {
    let counter = || rule::from_fn(0_u64, |&steps, _| (steps + 1, 1));
    let solver =
        Solver::new(Board::from_chars("..#.").unwrap(), counter(), Options::default()).unwrap();
    assert_eq!(solver.route(&Query::new((0, 0), (0, 3))).unwrap().route, None);
    assert_eq!(
        solver.field(&[(0, 0)], None).unwrap().costs,
        [0.0, 1.0, f64::INFINITY, f64::INFINITY]
    );

    let solver =
        Solver::new(Board::from_chars("..\n..").unwrap(), endless(), Options::default()).unwrap();
    let mut query = Query::new((0, 0), (1, 1));
    query.revisits = Revisits::None;
    assert_eq!(solver.route(&query).unwrap().route, None);
}

#[test]
fn a_sparse_board_costs_by_its_cells() {
    let side = 1_000_000_000;
    let diagonal = (0..50).map(|index| ((index, index), (index as i32 % 2).into()));
    let board = Board::sparse(side, side, ".".into(), diagonal).unwrap();
    let mut options = Options::default();
    options.max_memory = 1 << 20;
    let solver = Solver::new(board, Chessboard::default(), options).unwrap();
    assert_eq!(
        solver.route(&Query::new((0, 0), (49, 49))).unwrap().route.unwrap().cost,
        49.0 * 3.0
    );
    assert_eq!(solver.route(&Query::new((0, 0), (side - 1, side - 1))).unwrap().route, None);
}

#[test]
fn threads_change_neither_routes_nor_their_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    let board = Board::from_numbers(40, 40, (0..1600).map(|_| rng.u8(1..4)).collect()).unwrap();
    let solver = Solver::new(board, Plain, Options::default()).unwrap();
    // Some of these are off the board.
    let mut cell = || (rng.usize(..42), rng.usize(..40));
    let queries: Vec<_> = (0..200).map(|_| Query::new(cell(), cell())).collect();

    let route = |answer: wayfare::Result<wayfare::Answer>| answer.ok().map(|answer| answer.route);
    let one_by_one: Vec<_> = queries.iter().map(|query| route(solver.route(query))).collect();
    let together: Vec<_> =
        solver.routes(&queries, NonZeroUsize::new(3)).into_iter().map(route).collect();
    assert_eq!(together, one_by_one);
    assert!(together.contains(&None));
}

#[test]
fn the_threads_of_one_search_change_no_cost_and_no_route() {
    let answers = |threads: usize| {
        let mut rng = fastrand::Rng::with_seed(1);
        let weights =
            (0..600 * 600).map(|_| [1.0, 1.0, 1.5, f64::NAN][rng.usize(..31) / 10]).collect();
        let mut options = Options::default();
        (options.moves, options.threads) = (Some(Moves::Sixteen), threads.try_into().unwrap());
        options.engine = Some(Engine::Tiles);
        let solver =
            Solver::new(Board::from_numbers(600, 600, weights).unwrap(), Plain, options).unwrap();
        let query = Query::between([(300, 300), (301, 300)], [(0, 0), (0, 1)]);
        (solver.field(&query.starts, None).unwrap().costs, solver.route(&query).unwrap().route)
    };
    let alone = answers(1);
    assert!(alone.1.is_some() && [2, 5].into_iter().all(|threads| answers(threads) == alone));
}

#[test]
fn cancelling_on_the_calling_thread_ends_a_whole_batch() {
    let caller = std::thread::current().id();
    let mut options = Options::default();
    options.monitor = Some(Monitor::new(move |_| {
        if std::thread::current().id() == caller {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }));
    // Without a table to fill beforehand, the monitor is first called in a search.
    options.without = vec![wayfare::Speedup::Eager];
    let solver = Solver::new(Board::from_chars("11\n11").unwrap(), endless(), options).unwrap();
    let answers = solver.routes(&vec![Query::new((0, 0), (1, 1)); 1000], NonZeroUsize::new(3));
    assert!(
        answers.iter().all(|it| matches!(it, Err(Error::Limit { limit: Limit::Cancelled, .. })))
    );
}

#[test]
fn a_need_just_past_the_limit_is_not_given_as_the_whole_need() {
    let words = |needed| Limit::check_memory(needed, 20 << 20, "advice").unwrap_err().to_string();
    assert_eq!(words((20 << 20) + 9), "this needs more memory than the limit of 20.0 MiB; advice");
    assert!(words(70 << 20).starts_with("this needs about 70.0 MiB of memory"));
}
