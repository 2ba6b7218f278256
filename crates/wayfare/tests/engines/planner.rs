//! Each speed-up really applies where it should, so that the other tests do cover it.

use wayfare::rules::{BreakWalls, Keys, Plain, StateGame, Turns};
use wayfare::{
    AnyRule, Board, Charge, Engine, Flood, Moves, Options, Query, Solver, Speedup, Stats, rule,
};

fn random_board(side: usize) -> Board {
    let mut rng = fastrand::Rng::with_seed(1);
    let weights = (0..side * side).map(|_| rng.u8(1..10)).collect();
    Board::from_numbers(side, side, weights).expect("a square")
}

fn stats(board: &Board, rule: impl Into<AnyRule>, without: &[Speedup]) -> Stats {
    let mut options = Options::default();
    options.without = without.to_vec();
    let solver = Solver::new(board.clone(), rule, options).expect("a solver");
    solver
        .route(&Query::new((0, 0), (board.rows() - 1, board.cols() - 1)))
        .expect("an answer")
        .stats
}

#[test]
fn states_that_change_nothing_merge() {
    let board = random_board(8);
    assert_eq!(stats(&board, Turns::default(), &[]).states, 1);
    assert_eq!(stats(&board, Turns::default(), &[Speedup::Merge, Speedup::Contract]).states, 5);
}

#[test]
fn runs_contract_to_two_states_in_a_rule_of_any_name() {
    let runs = || {
        let step = |&(heading, run): &((i32, i32), u32), step: &rule::Step| {
            let mv = step.mv();
            let turns = heading.0 * mv.0 + heading.1 * mv.1 == 0 && run >= 4;
            let next = if mv == heading && run < 10 { run + 1 } else { turns.then_some(1)? };
            Some(((mv, next), step.terrain()))
        };
        rule::from_fn(((0, 0), 4), step).accepting(|&(_, run)| run >= 4)
    };
    let board = random_board(30);
    assert_eq!(stats(&board, runs(), &[]).states, 2);
    assert!(stats(&board, runs(), &[Speedup::Contract]).states > 30);
}

#[test]
fn a_bound_narrows_the_search_on_even_ground() {
    let board = Board::from_numbers(60, 60, vec![1_u8; 3600]).unwrap();
    let expanded = |without: &[Speedup]| {
        let mut options = Options::default();
        (options.engine, options.without) = (Some(Engine::Buckets), without.to_vec());
        let solver = Solver::new(board.clone(), Plain, options).unwrap();
        solver.route(&Query::new((30, 10), (30, 50))).unwrap().stats.expanded
    };
    assert!(expanded(&[]) * 10 < expanded(&[Speedup::Bound]));
}

#[test]
fn dominance_prunes_a_compiled_rule() {
    let mut turns = Turns::default();
    turns.turn = 0.5;
    let board = random_board(40);
    let expanded = |without| stats(&board, turns.clone(), without).expanded;
    assert!(expanded(&[]) * 2 < expanded(&[Speedup::Dominance]));
}

#[test]
fn rounded_labels_give_way_to_exact_ones_where_routes_tie() {
    let reason = |weights: Vec<f32>| {
        let mut options = Options::default();
        options.engine = Some(Engine::Tiles);
        let board = Board::from_numbers(300, 300, weights).unwrap();
        let mut query = Query::new((0, 0), (299, 299));
        query.verify = true;
        Solver::new(board, Plain, options).unwrap().route(&query).unwrap().stats.reason
    };
    let mut rng = fastrand::Rng::with_seed(1);
    assert!(reason((0..90_000).map(|_| 1.0 + rng.f32()).collect()).contains("8 tiles"));
    assert!(reason(vec![0.7; 90_000]).contains("rows of steps"));
}

#[test]
fn a_long_route_of_steps_that_round_to_nothing_is_still_found() {
    let lane = |weight| std::iter::repeat_n(weight, 6000);
    let weights = [1.6e-5, 1.5, 1.5].into_iter().flat_map(lane).collect();
    let mut options = Options::default();
    options.engine = Some(Engine::Tiles);
    let solver = Solver::new(Board::from_numbers(3, 6000, weights).unwrap(), Plain, options);
    let answer = solver.unwrap().route(&Query::new((0, 0), (0, 5999))).unwrap();
    assert_eq!(answer.route.map(|route| route.path.len()), Some(6000));
    assert!(answer.stats.reason.contains("rows of steps"));
}

#[test]
fn buckets_take_a_near_goal_unless_it_needs_a_long_detour() {
    let mut rng = fastrand::Rng::with_seed(1);
    let weight = |cell| if cell / 150 == 75 && cell % 150 > 0 { 0 } else { rng.u8(1..10) };
    let mut board = Board::from_numbers(150, 150, (0..150 * 150).map(weight).collect()).unwrap();
    board.block(0);
    let engine = |goal, max_cost, without: &[Speedup]| {
        let mut options = Options::default();
        options.without = without.to_vec();
        let mut query = Query::new((70, 100), goal);
        (query.max_cost, query.verify) = (max_cost, true);
        Solver::new(board.clone(), Plain, options).unwrap().route(&query).unwrap().stats.engine
    };
    assert_eq!(engine((60, 110), None, &[]), Engine::Buckets);
    assert_eq!(engine((60, 110), None, &[Speedup::Nearby]), Engine::Tiles);
    assert_eq!(engine((80, 110), None, &[]), Engine::Tiles);
    assert_eq!(engine((80, 110), Some(100.0), &[]), Engine::Buckets);
}

#[test]
fn a_clear_route_with_one_bend_needs_no_labels() {
    let expanded = |without: &[Speedup]| {
        let mut options = Options::default();
        (options.moves, options.without) = (Some(Moves::Eight), without.to_vec());
        let solver = Solver::new(Board::from_chars(".....\n.....\n.#...").unwrap(), Plain, options);
        solver.unwrap().route(&Query::new((0, 0), (2, 4))).unwrap().stats.expanded
    };
    assert_eq!(expanded(&[]), 0);
    assert_ne!(expanded(&[Speedup::Direct]), 0);
}

#[test]
fn a_first_step_whose_two_halves_overflow_together_is_not_a_dead_end() {
    let mut options = Options::default();
    (options.engine, options.charge) = (Some(Engine::Tiles), Some(Charge::Mean));
    // Units follow the first cell, so labels reach to about 2.
    let board = Board::from_numbers(2, 3, vec![0.1, 3.0, 1.5, 0.5, 1.5, 3.0]).unwrap();
    let answer = Solver::new(board, Plain, options).unwrap().route(&Query::new((1, 2), (1, 0)));
    assert_eq!(answer.unwrap().route.map(|route| route.cost), Some(3.25));
}

#[test]
fn a_rank_prunes_a_lazy_search() {
    let mut turns = Turns::default();
    turns.max_run = Some(1_000_000);
    let board = random_board(30);
    let expanded = |without| stats(&board, turns.clone(), without).expanded;
    assert!(expanded(&[]) * 3 < expanded(&[Speedup::Rank]));
}

#[test]
fn each_engine_gets_the_boards_that_it_is_best_at() {
    let engine = |board: Board, moves| {
        let mut options = Options::default();
        options.moves = Some(moves);
        let mut query = Query::new((0, 0), (board.rows() - 1, board.cols() - 1));
        query.verify = true;
        Solver::new(board, Plain, options).unwrap().route(&query).unwrap().stats.engine
    };
    assert_eq!(engine(random_board(20), Moves::Four), Engine::Buckets);
    assert_eq!(engine(random_board(150), Moves::Four), Engine::Tiles);
    assert_eq!(engine(random_board(150), Moves::Knight), Engine::Tiles);
    assert_eq!(engine(Board::from_chars("...\n.#.\n...").unwrap(), Moves::Eight), Engine::Jumps);

    let mut hall = random_board(150);
    (2..9).for_each(|value| hall.set_weight(value, 1.0));
    hall.block(9);
    assert_eq!(engine(hall, Moves::Four), Engine::Beeline);

    let (open, wall) = ("12".repeat(100), "#".repeat(199));
    let serpentine = format!("{open}\n{wall}1\n{open}\n1{wall}\n").repeat(50) + &open;
    assert_eq!(engine(Board::from_chars(&serpentine).unwrap(), Moves::Four), Engine::Buckets);
}

#[test]
fn narrow_labels_that_overflow_give_way_to_wide_ones() {
    let board =
        Board::from_numbers(2, 400, (0..800).map(|cell| 250 + (cell % 3) as u8).collect()).unwrap();
    let mut options = Options::default();
    options.engine = Some(Engine::Tiles);
    let solver = Solver::new(board, Plain, options).unwrap();
    for (col, lanes) in [(200, "16 tiles"), (399, "8 tiles")] {
        let mut query = Query::new((0, 0), (1, col));
        query.verify = true;
        assert!(solver.route(&query).unwrap().stats.reason.contains(lanes));
    }
    let field = solver.field(&[(0, 0)], None).unwrap();
    assert!(field.stats.reason.contains("whole prices fits 8 tiles"));
    let by_route = solver.route(&Query::new((0, 0), (1, 399))).unwrap().route.unwrap().cost;
    assert_eq!(field.costs[799], by_route);
}

#[test]
fn nearest_ends_ride_in_narrow_labels_and_go_on_in_wide_ones() {
    let solver = Solver::new(random_board(400), StateGame::default(), Options::default()).unwrap();
    let reason = |ends| {
        let mut flood = Flood::from_starts((0..ends).map(|end| (end, end)));
        let plain = solver.flood(&flood).unwrap();
        flood.nearest = true;
        let field = solver.flood(&flood).unwrap();
        assert_eq!(field.costs, plain.costs);
        // A search that began again would count its labels twice.
        assert_eq!(field.stats.expanded, plain.stats.expanded);
        field.stats.reason
    };
    assert!(reason(3).contains("16 tiles"));
    assert!(reason(32).contains("8 tiles"));
}

#[test]
fn a_rank_that_does_not_bind_needs_no_lazy_search() {
    let mut board = random_board(40);
    board.block(9);
    let stats = |walls| {
        let mut rule = BreakWalls::default();
        rule.walls = walls;
        let mut query = Query::new((1, 1), (38, 38));
        query.verify = walls < 1000;
        Solver::new(board.clone(), rule, Options::default()).unwrap().route(&query).unwrap().stats
    };
    assert_eq!(stats(1_000_000).states, 1);
    assert_eq!(stats(600).states, 1);
    assert_eq!(stats(3).states, 4);
}

#[test]
fn a_clock_is_not_taken_for_a_rank_that_does_not_bind() {
    /// The gate opens at time 40, and the state is the time.
    struct Gate;
    impl rule::Rule for Gate {
        type State = u32;
        fn start(&self, _: &rule::Place) -> Vec<u32> {
            vec![0]
        }
        fn step(&self, &time: &u32, step: &rule::Step) -> impl rule::Outcomes<u32> {
            let wait =
                if step.there().character() == Some('g') { 40_u32.saturating_sub(time) } else { 0 };
            (time + wait + 1, wait + 1)
        }
        fn rank(&self, &time: &u32) -> Option<(u32, f64)> {
            Some((0, time.into()))
        }
    }
    let (open, wall) = (".".repeat(60), "#".repeat(58));
    let rows = [format!("{open}\n"), format!(".{wall}g\n"), format!(".{wall}.\n").repeat(5), open];
    let solver = Solver::new(Board::from_chars(&rows.concat()).unwrap(), Gate, Options::default());
    let answer = solver.unwrap().route(&Query::new((0, 0), (2, 59))).unwrap();
    assert_eq!(answer.route.map(|route| route.cost), Some(61.0));
}

#[test]
fn a_rule_compiles_though_its_start_and_accept_read_the_cell() {
    struct Fussy;
    impl rule::Rule for Fussy {
        type State = bool;
        fn start(&self, place: &rule::Place) -> Vec<bool> {
            vec![place.at().0 > 5]
        }
        fn step(&self, &odd: &bool, step: &rule::Step) -> impl rule::Outcomes<bool> {
            (!odd, step.terrain())
        }
        fn accept(&self, &odd: &bool, place: &rule::Place) -> bool {
            odd == (place.at().1 == 0)
        }
    }
    assert_eq!(stats(&random_board(150), Fussy, &[]).engine, Engine::Tiles);

    let [field, lazy] = [vec![], vec![Speedup::Eager]].map(|without| {
        let mut options = Options::default();
        options.without = without;
        let solver = Solver::new(random_board(150), Fussy, options).unwrap();
        solver.flood(&Flood::to_goals([(70, 70)])).unwrap()
    });
    assert_eq!((field.stats.engine, field.costs), (Engine::Tiles, lazy.costs));
}

#[test]
fn a_rule_that_enters_walls_compiles_over_an_elevation_with_no_holes() {
    let mut options = Options::default();
    (options.elevation, options.climb) = (Some(random_board(20)), 1.0);
    let solver = Solver::new(random_board(20), BreakWalls::default(), options).unwrap();
    let mut query = Query::new((0, 0), (19, 19));
    query.verify = true;
    assert!(!solver.route(&query).unwrap().stats.reason.contains("holes"));
}

#[test]
fn a_small_kept_search_expands_only_what_it_reaches() {
    let solver = Solver::new(random_board(300), Plain, Options::default()).unwrap();
    for mut flood in [Flood::from_starts([(150, 150)]), Flood::to_goals([(150, 150)])] {
        flood.max_cost = Some(20.0);
        let reach = solver.reach(&flood).unwrap();
        // No step is cheap enough to leave the rim.
        let inside = reach.costs().iter().filter(|&&cost| cost < 20.0);
        assert_eq!(reach.stats().expanded, inside.count() as u64);
    }
}

#[test]
fn a_direction_that_depends_on_the_state_is_refused() {
    let mut flood = Flood::from_starts([(0, 0)]);
    flood.direction = true;
    let mut turns = Turns::default();
    let field = |turns: &Turns| {
        Solver::new(random_board(4), turns.clone(), Options::default())?.flood(&flood)
    };
    assert_eq!(field(&turns).unwrap().direction[..2], [None, Some((0, -1))]);
    turns.turn = 1.0;
    assert!(field(&turns).unwrap_err().to_string().contains("depends on the walker's state"));
}

#[test]
fn an_endless_rule_has_a_field_towards_goals_and_a_corridor() {
    let counter = rule::from_fn(0_u32, |&steps, _| (steps + 1, steps + 1));
    let solver =
        Solver::new(Board::from_chars("...").unwrap(), counter, Options::default()).unwrap();
    assert_eq!(solver.flood(&Flood::to_goals([(0, 0)])).unwrap().costs, [0.0, 1.0, 3.0]);
    assert_eq!(solver.corridor(&Query::new((0, 0), (0, 1))).unwrap().costs, [1.0, 1.0, 6.0]);
}

#[test]
fn an_update_that_takes_the_last_key_opens_its_door() {
    let mut solver = Solver::new(
        Board::from_chars(".A.\n###\n.aa").unwrap(),
        Keys::default(),
        Options::default(),
    )
    .unwrap();
    let mut is_open_without = |key| {
        solver.update(&[(key, '.'.into())]).unwrap();
        solver.route(&Query::new((0, 0), (0, 2))).unwrap().route.is_some()
    };
    assert!(!is_open_without((2, 1)));
    assert!(is_open_without((2, 2)));
}

#[test]
fn an_update_that_fails_changes_nothing() {
    let mut solver =
        Solver::new(Board::from_chars("123").unwrap(), Plain, Options::default()).unwrap();
    assert!(solver.update(&[((0, 1), 3.into()), ((0, 2), (-4).into())]).is_err());
    assert_eq!(solver.field(&[(0, 0)], None).unwrap().costs, [0.0, 2.0, 5.0]);
}

#[test]
fn a_search_with_no_state_bounds_one_with_many() {
    let mut turns = Turns::default();
    turns.max_angle = 45.0;
    // The way round a wall, which a bound by straight lines knows nothing of.
    let weight = |cell| if cell % 400 == 200 && cell / 400 < 380 { f64::NAN } else { 1.0 };
    let board = Board::from_numbers(400, 400, (0..400 * 400).map(weight).collect()).unwrap();
    let stats = |without: &[Speedup]| {
        let mut options = Options::default();
        (options.moves, options.without) = (Some(Moves::Sixteen), without.to_vec());
        let solver = Solver::new(board.clone(), turns.clone(), options).unwrap();
        solver.route(&Query::new((0, 190), (0, 210))).unwrap().stats
    };
    assert_eq!(stats(&[]).engine, Engine::Tiles);
    assert!(stats(&[]).expanded * 2 < stats(&[Speedup::Bound]).expanded);
}
