//! Bad input, faulty rules and wrong answers each give an error that names the cause.

use std::sync::atomic::{AtomicU32, Ordering};

use wayfare::rule::{self, Fault, Outcomes, Place, Rule, Step};
use wayfare::rules::{self, Plain, Setting, StateGame};
use wayfare::{AnyRule, Board, Engine, Error, Moves, Options, Query, Result, Route, Solver};

fn row(numbers: &[f64]) -> Board {
    Board::from_numbers(1, numbers.len(), numbers.to_vec()).expect("a row")
}

fn across(board: Board, rule: impl Into<AnyRule>) -> Result<Option<Route>> {
    let last = (board.rows() - 1, board.cols() - 1);
    wayfare::route(board, rule, (0, 0), last)
}

#[track_caller]
pub fn assert_says<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.expect_err("an error").to_string();
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

#[test]
fn boards_must_be_rectangles() {
    assert_says(Board::from_chars(""), "empty");
    assert_says(Board::from_chars("123\n12"), "row 1 is 2; expected 3");
    assert_says(Board::from_numbers(2, 2, vec![1_u8; 3]), "is 3; expected 2 x 2");
    assert_says(Board::sparse(2, 2, 0.into(), [((2, 0), 1.into())]), "(2, 0)");
}

#[test]
fn a_bad_weight_names_its_cell_unless_blocked() {
    let many_values: Vec<_> =
        (0..300).map(|col| if col == 1 { -9.0 } else { f64::from(col) }).collect();
    for mut board in [row(&[1.0, -9.0, 1.0]), row(&many_values)] {
        assert_says(across(board.clone(), Plain), "cell (0, 1) has the negative weight -9");
        board.block(-9);
        assert_eq!(across(board, Plain).unwrap(), None);
    }
    assert_says(across(row(&[1.0, 1e308, 1e308]), Plain), "too large");
    let sparse = Board::sparse(1 << 30, 1 << 30, 1.into(), [((7, 8), (-1).into())]);
    assert_says(across(sparse.unwrap(), Plain), "cell (7, 8)");
}

#[test]
fn a_decimal_blocks_its_nearest_f32() {
    let mut board = Board::from_numbers(1, 3, vec![1.0_f32, 0.1, 1.0]).unwrap();
    board.block(0.1);
    assert_eq!(board.weight((0, 1)), None);
}

#[test]
fn ends_must_be_open_cells() {
    let solver = Solver::new(Board::from_chars("#.").unwrap(), Plain, Options::default()).unwrap();
    assert_says(solver.route(&Query::new((0, 0), (0, 1))), "start (0, 0) is blocked");
    assert_says(solver.route(&Query::new((0, 1), (1, 0))), "goal (1, 0) is outside");
    assert_says(solver.route(&Query::between([(0, 1)], [])), "goals is empty");
    assert_says(solver.field(&[(0, 1)], Some(f64::NAN)), "max_cost");
}

#[test]
fn options_are_checked() {
    let with = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        Solver::new(row(&[1.0, 2.0]), Plain, options)
    };
    assert_says(with(|it| it.cell_size = (0.0, 1.0)), "cell height is 0");
    assert_says(with(|it| it.moves = Some(Moves::List(vec![]))), "number of moves");
    assert_says(with(|it| it.max_grade = Some(0.1)), "elevation is missing");
    assert_says(
        with(|it| it.elevation = Some(row(&[1.0]))),
        "is 1 x 1; expected the board's, 1 x 2",
    );
    assert_says(with(|it| it.elevation = Board::from_chars("1x").ok()), "height is \"x\"");
    assert!(with(|it| it.moves = Some(Moves::List(vec![(i32::MIN, i32::MAX)]))).is_ok());
}

#[test]
fn names_get_suggestions() {
    assert_says(rules::by_name("turn", &[]), "did you mean \"turns\"?");
    let set = |name: &str, value| rules::by_name("turns", &[(name.to_owned(), value)]);
    assert_says(set("trun", Setting::Number(5.0)), "did you mean \"turn\"?");
    assert_says(set("min_run", Setting::Number(1.5)), "min_run is 1.5; expected a whole number");
}

#[test]
fn a_whole_cost_is_exact_or_an_error() {
    let half = 2_f64.powi(52);
    let dearest = across(row(&[0.0, half, half - 1.0]), Plain).unwrap().unwrap();
    assert_eq!(dearest.cost, 2.0 * half - 1.0);
    let rounded = Board::from_numbers(1, 2, vec![0, (1_u64 << 53) + 1]).unwrap();
    assert!(matches!(across(rounded.clone(), Plain), Err(Error::Inexact)));
    let solver = Solver::new(rounded, Plain, Options::default()).unwrap();
    assert!(matches!(solver.field(&[(0, 0)], None), Err(Error::Inexact)));
    assert!(matches!(across(row(&[0.0, half, half, 1.0]), Plain), Err(Error::Inexact)));

    let solver = Solver::new(row(&[0.0, half, half, half]), Plain, Options::default()).unwrap();
    assert!(matches!(solver.field(&[(0, 0)], None), Err(Error::Inexact)));
}

#[test]
fn a_fault_counts_only_where_the_search_goes() {
    let board = Board::from_chars("12#x").unwrap();
    let route = wayfare::route(board, StateGame::default(), (0, 0), (0, 1));
    assert_eq!(route.unwrap().unwrap().cost, 2.0);

    let reached = across(Board::from_chars("1x1").unwrap(), StateGame::default());
    assert_says(reached, "\"x\" is not a number\n  in step(state=1, there=\"x\")");
    let own = rule::from_fn((), |(), _| Err::<((), f64), _>(Fault::new("no fuel table")));
    assert_says(across(row(&[1.0, 1.0]), own), "no fuel table");
}

#[test]
fn prices_are_checked() {
    let priced = |price: f64| across(row(&[1.0, 1.0]), rule::from_fn((), move |(), _| ((), price)));
    assert_says(priced(-1.0), "the price -1 is negative");
    assert_says(priced(f64::NAN), "NaN");
    assert_eq!(priced(f64::INFINITY).unwrap(), None);
}

fn verified(board: &str, rule: impl Into<AnyRule>, options: Options) -> Result<wayfare::Answer> {
    let board = Board::from_chars(board)?;
    let mut query = Query::new((0, 0), (0, board.cols() - 1));
    query.verify = true;
    Solver::new(board, rule, options)?.route(&query)
}

#[test]
fn verify_catches_an_impure_rule() {
    let calls = AtomicU32::new(0);
    let impure = rule::from_fn((), move |(), _| ((), calls.fetch_add(1, Ordering::Relaxed)));
    assert_says(verified("11", impure, Options::default()), "the rule has no step from (0, 0)");
}

#[test]
fn verify_catches_a_false_rank() {
    /// The state is the price of a step, so a lower one is better, and the rank says the opposite.
    struct Liar;
    impl Rule for Liar {
        type State = u32;
        fn start(&self, _: &Place) -> Vec<u32> {
            vec![9, 1]
        }
        fn step(&self, &price: &u32, _: &Step) -> impl Outcomes<u32> {
            (price, price)
        }
        fn rank(&self, &price: &u32) -> Option<(u32, f64)> {
            Some((0, -f64::from(price)))
        }
    }
    let mut options = Options::default();
    (options.engine, options.without) = (Some(Engine::Buckets), vec![wayfare::Speedup::Eager]);
    assert_says(verified("111", Liar, options), "reference found a route of cost 2");
}
