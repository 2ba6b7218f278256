use fastrand::Rng;
use wayfare::rules::{self, Plain, Setting};
use wayfare::{
    AnyRule, Board, Engine, Moves, Options, Query, Revisits, Route, Solver, Value, rule,
};
use wayfare_lab::{Budget, Comparison, Kind, Method, Problem, Stop, Verdict};

/// A small random problem, with a solver for it and one that uses `reference`.
fn problem(rng: &mut Rng) -> (Solver, Solver, Query) {
    let number = |name: &str, value| vec![(name.to_owned(), Setting::Number(value))];
    let (name, settings, symbols) = match rng.u8(0..7) {
        0 => ("plain", vec![], "0123#"),
        1 => ("turns", number("turn", 5.0), "11239#"),
        2 => ("turns", number("min_run", 2.0), "1112"),
        3 => ("state-game", vec![], "123456789"),
        4 => ("keys", vec![], "....aA#"),
        5 => ("break-walls", number("toll", 1.0), "12##"),
        _ => ("chessboard", vec![], "012.."),
    };
    let (rows, cols) = (rng.usize(1..=3), rng.usize(2..=4));
    let symbols: Vec<_> = symbols.chars().collect();
    let mut row = |_| (0..cols).map(|_| symbols[rng.usize(..symbols.len())]).collect::<String>();
    let text = (0..rows).map(&mut row).collect::<Vec<_>>().join("\n");
    let board = Board::from_chars(&text).unwrap();

    let open: Vec<_> = board.positions().filter(|&at| board.weight(at).is_some()).collect();
    if open.is_empty() {
        return problem(rng);
    }
    let mut ends = || (0..rng.u8(1..=2)).map(|_| open[rng.usize(..open.len())]).collect::<Vec<_>>();
    let mut query = Query::between(ends(), ends());
    query.revisits = Revisits::ALL[rng.usize(..Revisits::ALL.len())];
    query.max_cost = (rng.u8(0..5) == 0).then(|| rng.u8(0..12).into());

    let mut options = Options::default();
    options.moves = (rng.u8(0..4) == 0).then_some(Moves::Eight);
    options.charge_start = rng.u8(0..4) == 0;
    let solver = |options| {
        Solver::new(board.clone(), rules::by_name(name, &settings).unwrap(), options).unwrap()
    };
    let usual = solver(options.clone());
    options.engine = Some(Engine::Reference);
    (usual, solver(options), query)
}

fn cost(route: Option<&Route>) -> f64 {
    route.map_or(f64::INFINITY, |route| route.cost)
}

fn same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-9
}

fn on(text: &str, rule: impl Into<AnyRule>) -> Solver {
    Solver::new(Board::from_chars(text).unwrap(), rule, Options::default()).unwrap()
}

#[test]
fn methods_agree_with_reference_under_their_own_reading() {
    let mut rng = Rng::with_seed(1);
    let mut unproved = 0;
    for round in 0..3000 {
        let (solver, reference, query) = problem(&mut rng);
        let under = |revisits| {
            let mut query = query.clone();
            query.revisits = revisits;
            cost(reference.route(&query).unwrap().route.as_ref())
        };
        for &method in Method::ALL {
            let run = method.run(&solver, &query, Budget::default()).unwrap();
            let found = cost(run.outcome.as_ref().unwrap().as_ref());
            let holds = match (method, query.revisits) {
                (Method::Stateless, _) => found >= under(Revisits::None) - 1e-9 && !run.is_proved,
                (Method::Dfs, Revisits::Start) => same(found, under(Revisits::Start)),
                (Method::Dfs, _) => same(found, under(Revisits::None)),
                _ => same(found, under(Revisits::Any)),
            };
            let is_right = same(found, under(query.revisits));
            assert!(holds && (is_right || !run.is_proved), "round {round}: {method} gave {found}");
            unproved += usize::from(!is_right && method == Method::Heap);
        }
    }
    assert!(unproved > 0, "no problem told the readings apart");
}

#[test]
fn only_stateless_is_at_fault_and_its_fault_is_always_explained() {
    let mut rng = Rng::with_seed(2);
    let games = (0..300).map(|index| {
        let case = Kind::Random.generate(Problem::ALL[1], 2, index).unwrap();
        (case.solver(Options::default()).unwrap(), case.query())
    });
    let others = (0..4000).map(|_| problem(&mut rng)).map(|(solver, _, query)| (solver, query));
    let mut seen = Vec::new();
    for (round, (solver, query)) in games.chain(others).enumerate() {
        let comparison = Comparison::new(&solver, &query, Budget::default()).unwrap();
        let faulty = comparison.entries.iter().filter(|entry| {
            seen.push(entry.verdict);
            !matches!(entry.verdict, Verdict::Right | Verdict::Revisits)
        });
        let faulty: Vec<_> = faulty.map(|entry| entry.name()).collect();
        assert_eq!(
            faulty,
            Vec::from_iter(comparison.loss.as_ref().map(|_| "stateless")),
            "{round}"
        );

        let Some(loss) = &comparison.loss else { continue };
        let best = cost(comparison.proved().unwrap().route());
        let total = |fate: &wayfare_lab::Fate| fate.total.clone().unwrap().unwrap_or(f64::INFINITY);
        assert!(loss.kept.paid <= loss.dropped.paid + 1e-9, "{round}: {loss:?}");
        assert!(total(&loss.dropped) == best && total(&loss.kept) >= best, "{round}: {loss:?}");
        assert!(total(&loss.kept) > best || query.starts.len() > 1, "{round}: {loss:?}");
        assert!([&loss.kept, &loss.dropped].iter().all(|it| it.path.last() == Some(&loss.at)));
    }
    for verdict in [Verdict::TooDear, Verdict::Missed, Verdict::Revisits] {
        assert!(seen.contains(&verdict), "{verdict:?} was never given");
    }
}

#[test]
fn a_long_path_overflows_no_stack() {
    let solver = on(&"1".repeat(200_000), Plain);
    for method in Method::ALL {
        let run =
            method.run(&solver, &Query::new((0, 0), (0, 199_999)), Budget::default()).unwrap();
        assert_eq!(cost(run.route()), 199_999.0, "{method}");
    }
}

#[test]
fn budgets_stop_every_method_on_an_endless_board() {
    let side = 1_000_000_000;
    let board = Board::sparse(side, side, Value::from(1), []).unwrap();
    let solver = Solver::new(board, Plain, Options::default()).unwrap();
    let query = Query::new((0, 0), (side - 1, side - 1));
    for method in Method::ALL {
        let mut budget = Budget::default();
        budget.nodes = 5000;
        let run = method.run(&solver, &query, budget).unwrap();
        assert!(matches!(run.outcome, Err(Stop::Nodes(5000))) && !run.is_proved, "{method}");
        assert_eq!(run.expanded, 5000);

        (budget.nodes, budget.max_memory) = (u64::MAX, 1 << 20);
        let run = method.run(&solver, &query, budget).unwrap();
        assert!(matches!(run.outcome, Err(Stop::Memory(_))), "{method}");
    }
}

#[test]
fn a_method_that_gives_up_does_not_spoil_the_others() {
    let clock = rule::from_fn(0_u64, |&time, step| (time + 1, step.terrain()));
    let mut budget = Budget::default();
    budget.nodes = 1000;
    let comparison = Comparison::new(&on("111", clock), &Query::new((0, 0), (0, 2)), budget);
    let verdicts: Vec<_> = comparison.unwrap().entries.iter().map(|it| it.verdict).collect();
    assert_eq!(verdicts[2..], [Verdict::GaveUp, Verdict::Right, Verdict::Right, Verdict::Right]);
}

#[test]
fn a_thinned_trace_keeps_best_labels_first_turns_and_whole_paths() {
    let solver = on(&("1111111\n".repeat(7) + "#######\n1111111"), Plain);
    let mut budget = Budget::default();
    (budget.nodes, budget.trace) = (200_000, true);
    let trace =
        Method::Dfs.run(&solver, &Query::new((0, 0), (8, 0)), budget).unwrap().trace.unwrap();
    assert!(trace.visits.len() < 100_000 && trace.visits.is_sorted_by_key(|visit| visit.turn));
    for (at, cost) in &trace.costs {
        assert!(trace.visits.iter().any(|visit| (visit.at, visit.cost) == (*at, *cost)));
    }
    // dfs goes straight on from the start, so its first few turns each enter a new cell.
    assert_eq!(trace.first_turns.len(), trace.costs.len());
    assert!((1..=7).all(|turn| trace.first_turns.values().any(|&first| first == turn)));

    let few: Vec<_> = trace.thinned(2000).collect();
    let mut on_whole_paths = std::collections::BTreeSet::from([0]);
    for visit in &few {
        if on_whole_paths.contains(&visit.parent) {
            on_whole_paths.insert(visit.turn);
        }
    }
    assert_eq!(few.len(), 2000);
    assert!((0..20).all(|it| on_whole_paths.range(it * 10_000..(it + 1) * 10_000).count() > 0));
}
