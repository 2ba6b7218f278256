//! `near`, against the same rules written with `to` and `board`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use wayfare::{Board, Engine, Field, Moves, Options, Solver};

use crate::embedding::counted;
use crate::{assert_says, attempt, board_of, file, random_rows, route, states};

const ROLLING_BLOCK: &str = "
START = 1, 1
MOVES = [(k * a, k * b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)] for k in (1, 2)]
def step(state, move, near):
    height, width = state
    tall = 4 - height - width
    lying = (tall, width) if move[0] else (height, tall)
    if sum(move) in (-tall, height if move[0] else width) and near(lying[0] - 1, lying[1] - 1) is not None:
        return lying, 1
def accept(state):
    return state == (1, 1)
";

/// Defines `near` for a function that has `to` and `board`.
const BY_POSITION: &str = "
    def near(drow, dcol):
        row, col = to[0] + drow, to[1] + dcol
        if 0 <= row < len(board) and 0 <= col < len(board[0]) and board[row][col] != '#':
            return board[row][col]";

fn field(text: &str, board: &Board, engine: Option<Engine>) -> Field {
    let mut options = Options::default();
    options.engine = engine;
    let solver = Solver::new(board.clone(), file(text).load().unwrap(), options).unwrap();
    solver.field(&[(0, 0)], None).unwrap()
}

/// Numbers that are nearly all distinct, with 7% walls.
fn raster(side: usize) -> Board {
    let mut rng = fastrand::Rng::with_seed(3);
    let cell = |index| if index > 0 && rng.f64() < 0.07 { f64::NAN } else { 1.0 + rng.f64() };
    Board::from_numbers(side, side, (0..side * side).map(cell).collect()).unwrap()
}

#[test]
fn it_reads_what_the_board_holds() {
    let catching = |caught: &str| {
        format!(
            "def step(near):\n    try: toll = near(1, 1) or 0\n    except{caught}: toll = 50\n    return toll, toll"
        )
    };
    let rules = [
        ROLLING_BLOCK,
        "def step(near):\n    return None, sum(near(r, c) is None for r in (-1, 0, 1) for c in (-1, 0, 1))",
        "def step(move, near):\n    return None, near(*move) or 7",
        "def step(near):\n    return None, (near(dcol=1, drow=0) or 6) + (near(1, dcol=0) or 8)",
        "def step(near):\n    return None, near(0, near(0, 0) - 2) or 5",
        "def step(near):\n    yield 'a', near(0, 1) or 9\n    yield 'b', near(-8, 8.0) or 2",
        "START = 0\ndef step(state, near):\n    return (state + 1) % 3, near(state, -state) or 4",
        "import functools\n@functools.cache\ndef step(near):\n    return None, near(1, 0) or 4",
        &catching(""),
        &catching(" Exception"),
    ];
    let mut rng = fastrand::Rng::with_seed(15);
    for text in rules {
        let literal = text.replacen("near):", &format!("to, board):{BY_POSITION}"), 1);
        for _ in 0..2 {
            let board = board_of(&random_rows(&mut rng, "112233#"));
            let expected = field(&literal, &board, Some(Engine::Reference)).costs;
            for engine in [None, Some(Engine::Reference)] {
                assert_eq!(field(text, &board, engine).costs, expected, "{text}");
            }
        }
    }
}

#[test]
fn start_and_accept_look_from_the_cell_stood_on() {
    let text = "
def start(near): return near(0, 0), near(0, 1), near(0, -1)
def step(state): return state, 1
def accept(near): return near(0, -1) == 7
";
    assert_eq!(states(&route(text, "a2.7b"))[0], "('a', 2, None)");
    assert_eq!(attempt(text, "a27.b").unwrap(), None);
}

#[test]
fn with_a_default_it_is_a_setting() {
    assert_eq!(route("def step(near=4): return None, near", "...").cost, 8.0);
}

#[test]
fn a_bad_offset_is_a_fault_that_names_it() {
    let cases = [
        ("0, 9", "near(0, 9) is over 8 cells away"),
        ("-10**30, 0", "is over 8 cells away"),
        ("0.5, 0", "called near(0.5, 0); expected near(drow, dcol), in whole numbers"),
        ("(0, 1)", "called near((0, 1)); expected near(drow, dcol)"),
        ("[0], '1'", "called near([0], '1'); expected"),
        ("0, drow=1", "the keyword drow; expected near(drow, dcol)"),
        ("0, 0, 1", "called near(0, 0, 1); expected near(drow, dcol)"),
    ];
    for (offset, message) in cases {
        let error = attempt(&format!("def step(near):\n    return None, near({offset})"), "11");
        assert_says(&error.unwrap_err(), &[message, "line 2"]);
    }
    let kept = "K = []\ndef step(near):\n K.append(near)\n return None, K[0](0, 0)";
    assert_says(&attempt(kept, "11").unwrap_err(), &["kept `near`"]);
}

/// A fault shows what was sent: the cell's value, or only that it is open.
#[test]
fn values_are_left_out_only_where_the_rule_cannot_read_them() {
    let only_tested = [
        "x = near(0, 0) is None",
        "if near(0, 0) is not None and near(0, 0) is not None: pass",
        "x = all(near(r, c) is None for r in [0] for c in [0])",
        "x = [[near(r, c) is None for r in [0]] for c in [0]]",
        "x = (lambda: near(*(0, abs(0))) is None)()",
        "f = min; a = [0]; x = near(f(0, 1), max(a[0], -1) * 2) is not None",
        "for a in [0]:\n  while near(a, a) is None: pass",
    ];
    let read = [
        "x = near(0, 0)",
        "x = near(0, 0) == None",
        "x = near(0, 0) is True",
        "x = near(0, 0) is None, near(0, 0)",
        "x = near(0, 0) is None, [near(0, c) for c in [0]]",
        "x = (y := near(0, 0)) is None",
        "x = (f := near)(0, 0) is None",
        "x = near(max(0, 1) is None, 0)",
        "x = near(near(0, 0) - 5, 0) is None",
        "x = near.__call__(0, 0) is None",
        "x = (lambda f, a: f(a, a))(near, 0) is None",
        "a = 0; x = (lambda a, f, b, c: f(b, c))(a, near, a, a) is None",
        "x = (lambda f, g: f(0, 0))(near, abs(0)) is None",
        "x = locals()['near'](0, 0)",
        "f, a = near, 0; x = f(a, a) is None",
    ];
    for (lines, sent) in [(&only_tested[..], "'open'"), (&read[..], "5")] {
        for line in lines {
            let error = attempt(&format!("def step(near):\n {line}\n 1 / 0"), "55").unwrap_err();
            assert_says(&error, &[&format!("step(near={{(0, 0): {sent}}})"), "ZeroDivision"]);
        }
    }
}

#[test]
fn a_rolling_block_compiles_in_few_round_trips() {
    let (board, trips) = (raster(500), Arc::new(AtomicUsize::new(0)));
    let solver = Solver::new(board.clone(), counted(ROLLING_BLOCK, &trips), Options::default());
    let found = solver.unwrap().field(&[(250, 250)], None).unwrap();
    assert!(found.costs.iter().filter(|it| it.is_finite()).count() > 100_000);
    assert!(!found.stats.reason.contains("lazy"), "{}", found.stats.reason);
    assert!(trips.load(Ordering::Relaxed) < 40, "{trips:?}");
}

#[test]
fn a_rule_is_traced_beside_it() {
    let text = "
def step(near, grade, terrain):
    if grade < 0.5 and near(0, 1) is not None:
        return None, terrain * (1 + grade**2)
    if near(1, dcol=0) is not None:
        return None, terrain + 2
";
    let solver = |engine| {
        let mut options = Options::default();
        (options.moves, options.engine) = (Some(Moves::Eight), engine);
        options.elevation = Some(raster(40));
        Solver::new(raster(40), file(text).load().unwrap(), options).unwrap()
    };
    let [traced, called] = [None, Some(Engine::Reference)].map(solver);
    assert!(traced.slowness().is_none(), "{:?}", traced.slowness());
    let [traced, called] = [traced, called].map(|it| it.field(&[(0, 0)], None).unwrap().costs);
    assert!(traced.iter().zip(called).all(|(&a, b)| a == b || (a - b).abs() < 1e-9));
}
