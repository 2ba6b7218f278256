//! Random boards, rules, options and queries. The fuzzer uses this too, with its own dice.

use wayfare::rule::Rule;
use wayfare::rules::{BreakWalls, Chessboard, Curves, Ice, Plain, StateGame, Turns};
use wayfare::{
    AnyRule, Board, Charge, Corners, Formula, Link, Moves, Offset, Options, Query, Revisits,
    RowLengths, Value, Wrap,
};

use crate::scrambled::Scrambled;
use crate::witness::Case;

/// A source of choices: given `n`, it returns a number below `n`.
pub struct Dice<'a>(pub &'a mut dyn FnMut(usize) -> usize);

impl Dice<'_> {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0(bound)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// Sets of weights and tolls: uniform, small, free, fractional, and too wide for any ring.
pub const SCALES: [&[f64]; 8] = [
    &[1.0],
    &[1.0, 2.0, 3.0, 4.0, 9.0],
    &[0.0, 1.0, 2.0],
    &[0.0, 0.0, 0.0, 5.0],
    &[0.1, 0.25, 1.7, 3.3],
    &[200.0, 255.0, 3000.0, 40_000.0],
    &[1.0, 7.0, 1e5, 3e9],
    &[1e-9, 3e-7, 0.5, 1e6],
];

/// A case on a board of up to `side` by `side` cells, with any rule.
pub fn case(dice: &mut Dice, side: usize, revisits: Revisits) -> Case {
    let (about, rule) = rule(dice);
    with_rule(dice, side, revisits, about, rule)
}

/// Eight moves among walls on even ground, as the jumps engine needs.
pub fn even_ground(dice: &mut Dice, side: usize) -> Case {
    let shape @ (rows, cols) = (2 + dice.below(side), 2 + dice.below(side));
    let mut weights = vec![1.0; rows * cols];
    let longest = dice.pick(&[1, 3, 20]);
    for _ in 0..dice.below(1 + rows * cols / (2 * longest)) >> dice.below(6) {
        let (first, gap) = (dice.below(rows * cols), dice.pick(&[1, cols]));
        weights[first..]
            .iter_mut()
            .step_by(gap)
            .take(1 + dice.below(longest))
            .for_each(|it| *it = f64::NAN);
    }
    let mut options = Options::default();
    (options.moves, options.charge_start) = (Some(Moves::Eight), dice.one_in(4));
    let board = Board::from_numbers(rows, cols, weights).expect("the shape is right");
    let queries = (0..4).map(|_| query(dice, shape, Revisits::Any)).collect();
    let (about, rule) = boxed(Plain);
    Case { board, rule, options, queries, about }
}

/// Any rule and moves among walls on even ground, where a beeline often succeeds.
pub fn open_ground(dice: &mut Dice, side: usize) -> Case {
    let mut case = even_ground(dice, side);
    if dice.one_in(2) {
        (case.about, case.rule) = rule(dice);
    }
    case.options = options(dice, (case.board.rows(), case.board.cols()), Revisits::Any);
    case
}

/// Runs with a least and a greatest length, as contracted chains need.
pub fn runs(dice: &mut Dice, side: usize) -> Case {
    let mut rule = Turns::default();
    (rule.turn, rule.max_angle) = (dice.pick(&[0.0, 0.0, 0.5, 2.0]), dice.pick(&[90.0, 180.0]));
    rule.min_run = 1 + dice.below(3) as u32;
    rule.max_run = Some(rule.min_run + 1 + dice.below(4) as u32);
    let (about, rule) = boxed(rule);
    let mut case = with_rule(dice, side, Revisits::Any, about, rule);
    // Otherwise prices read more than the cell entered, and do not fold.
    if dice.one_in(2) {
        case.options = Options::default();
    }
    case
}

/// A case with unit moves and a rule of few states, as the tiles engine needs.
pub fn tiled_case(dice: &mut Dice, side: usize) -> Case {
    let mut case = if dice.one_in(3) {
        with_rule(dice, side, Revisits::Any, "Plain".to_owned(), Box::new(|| Plain.into()))
    } else {
        let rule = Scrambled {
            states: 1 + dice.below(3) as u64,
            reads: dice.below(16),
            tolls: dice.pick(&SCALES[..6]),
            ..Scrambled::new(dice)
        };
        let (about, rule) = boxed(rule);
        with_rule(dice, side, Revisits::Any, about, rule)
    };
    case.options.moves = Some(dice.pick(&[Moves::Four, Moves::Eight]));
    (case.options.elevation, case.options.max_grade, case.options.climb) = (None, None, 0.0);
    case
}

/// Whole prices so dear that narrow labels overflow part of the way across the board.
pub fn dear_ground(dice: &mut Dice, side: usize) -> Case {
    let shape @ (rows, cols) = (side / 2 + dice.below(side / 2), side / 2 + dice.below(side / 2));
    let (least, walls) = (dice.pick(&[200.0, 400.0, 1000.0]), dice.pick(&[0, 1, 3]));
    let scale = [least, least + 1.0, 1024.0];
    let mut weight = || if dice.below(10) < walls { f64::NAN } else { dice.pick(&scale) };
    let weights = (0..rows * cols).map(|_| weight()).collect();
    let board = Board::from_numbers(rows, cols, weights).expect("the shape is right");
    let rule = Scrambled {
        states: 1 + dice.below(3) as u64,
        reads: dice.below(8),
        forbids: dice.below(2) as u64,
        tolls: &[0.0, 3.0, 900.0],
        formulas: Vec::new(),
        sight: Vec::new(),
        ..Scrambled::new(dice)
    };
    let (about, rule) = if dice.one_in(3) { boxed(Plain) } else { boxed(rule) };
    let query = |_| {
        let mut query = query(dice, shape, Revisits::Any);
        query.max_cost = query.max_cost.map(|cost| cost * 300.0);
        query
    };
    Case { board, rule, options: Options::default(), queries: (0..2).map(query).collect(), about }
}

/// Long moves, slopes and formulas under rules that read no values, as rows of vectors need.
pub fn roads(dice: &mut Dice, side: usize) -> Case {
    let mut turns = Turns::default();
    (turns.turn, turns.max_angle) = (dice.pick(&[0.0, 0.5, 4.0]), dice.pick(&[45.0, 90.0]));
    turns.min_run = dice.pick(&[1, 1, 2]);
    let scrambled =
        Scrambled { reads: dice.below(2), through_walls: false, ..Scrambled::new(dice) };
    let (about, rule) = match dice.below(4) {
        0 => boxed(Plain),
        1 => boxed(turns),
        _ => boxed(scrambled),
    };
    with_rule(dice, side, Revisits::Any, about, rule)
}

/// Goals close to their starts, on a board large enough for the planner to choose tiles.
pub fn near_goals(dice: &mut Dice) -> Case {
    const SIDE: usize = 128;
    let (scale, walls) = (dice.pick(&SCALES[1..4]), dice.pick(&[0, 1, 3]));
    let mut weight = || if dice.below(10) < walls { f64::NAN } else { dice.pick(scale) };
    let weights = (0..SIDE * SIDE).map(|_| weight()).collect();
    let board = Board::from_numbers(SIDE, SIDE, weights).expect("the shape is right");
    let rule = Scrambled {
        states: 1 + dice.below(2) as u64,
        reads: dice.below(8),
        tolls: dice.pick(&SCALES[..4]),
        formulas: Vec::new(),
        ..Scrambled::new(dice)
    };
    let (about, rule) = if dice.one_in(2) { boxed(Plain) } else { boxed(rule) };
    let mut query = || {
        let (top, left) = (dice.below(SIDE - 15), dice.below(SIDE - 15));
        let mut cell = || (top + dice.below(16), left + dice.below(16));
        let mut query = Query::new(cell(), cell());
        query.max_cost = Some(dice.below(150) as f64);
        query
    };
    let queries = (0..4).map(|_| query()).collect();
    Case { board, rule, options: Options::default(), queries, about }
}

/// Floors on which a step's price depends only on the cell entered.
pub fn volume(dice: &mut Dice, side: usize) -> Case {
    let floors = 1 + dice.below(side);
    let shape = (floors * (1 + dice.below(side)), 1 + dice.below(2 * side));
    let board = board(dice, shape).with_floors(floors).expect("it divides");
    let mut options = Options::default();
    options.moves = Some(dice.pick(&[Moves::Six, Moves::Eighteen, Moves::TwentySix]));
    (options.charge, options.wrap.cols) = (Some(Charge::Cells), dice.one_in(4));
    let queries = (0..3).map(|_| query(dice, shape, Revisits::Any)).collect();
    let (about, rule) = boxed(Plain);
    Case { board, rule, options, queries, about }
}

/// The same case on a board with any of links, edges that wrap, hexagons, floors and lengths by row.
pub fn reshaped(mut case: Case, dice: &mut Dice) -> Case {
    let Case { board, options, queries, about, .. } = &mut case;
    let (rows, cols) = (board.rows(), board.cols());
    let is_small = queries[0].revisits != Revisits::Any;
    let is_flat_only = ["Turns", "Curves"].iter().any(|name| about.starts_with(name));
    match dice.below(6) {
        _ if board.floors().is_some() => {}
        0 => (options.moves, options.corners) = (Some(Moves::Hex), None),
        1 | 2 if !is_flat_only => {
            let divisors: Vec<_> = (1..=rows).filter(|floors| rows % floors == 0).collect();
            *board = board.clone().with_floors(dice.pick(&divisors)).expect("it divides");
            let list = (0..5).map(|_| offset(dice, 2)).chain([(0, 0, 1).into()]).collect();
            let moves = [Moves::Six, Moves::Floors(list), Moves::Eighteen, Moves::TwentySix];
            options.moves = Some(dice.pick(&moves[..if is_small { 2 } else { 4 }]));
            (options.corners, options.elevation) = (None, None);
            (options.max_grade, options.climb) = (None, 0.0);
            options.floor_height = dice.pick(&[1.0, 1.0, 2.5]);
        }
        3 => {
            let width = |row: usize| 1.0 + (row % 7) as f64 / 4.0;
            options.row_lengths = Some(RowLengths::new(move |a, b, cols| {
                (a.abs_diff(b) as f64).hypot(f64::from(cols) * (width(a) + width(b)) / 2.0)
            }));
        }
        _ => {}
    }
    if dice.one_in(2) {
        let floors = board.floors().is_some() && dice.one_in(2);
        options.wrap = Wrap { floors, rows: dice.one_in(2), cols: !dice.one_in(3) };
    }

    let cell = |dice: &mut Dice| (dice.below(rows), dice.below(cols));
    let prices = dice.pick(&SCALES[..6]);
    options.link_price = dice.pick(prices);
    for _ in 0..dice.pick(&[0, 1, 3, 8]) {
        let mut link = Link::new(cell(dice), cell(dice));
        link.price = dice.one_in(2).then(|| dice.pick(prices));
        link.name = dice.one_in(2).then(|| dice.pick(&[1, 2]).into());
        options.links.push(link);
    }
    // The reference takes a step for each pair in a group.
    for _ in 0..if rows * cols <= 150 { dice.pick(&[0, 0, 1, 2]) } else { 0 } {
        options.link.extend(board.value(cell(dice)));
    }
    case
}

pub fn offset(dice: &mut Dice, most: usize) -> Offset {
    let mut part = |most: usize| dice.below(2 * most + 1) as i32 - most as i32;
    (part(1) * part(1), part(most), part(most)).into()
}

type MakeRule = Box<dyn Fn() -> AnyRule>;

fn with_rule(
    dice: &mut Dice,
    side: usize,
    revisits: Revisits,
    about: String,
    rule: MakeRule,
) -> Case {
    let shape = (1 + dice.below(side), 1 + dice.below(side));
    let board = board(dice, shape);
    let options = options(dice, shape, revisits);
    let queries = (0..2).map(|_| query(dice, shape, revisits)).collect();
    Case { board, rule, options, queries, about }
}

fn board(dice: &mut Dice, (rows, cols): (usize, usize)) -> Board {
    let (scale, walls, noisy) = (dice.pick(&SCALES), dice.pick(&[0, 0, 1, 3]), dice.one_in(5));
    let mut number = || {
        let noise = if noisy { dice.below(1000) as f64 / 64.0 } else { 0.0 };
        if dice.below(10) < walls { f64::NAN } else { dice.pick(scale) + noise }
    };
    let numbers: Vec<_> = (0..rows * cols).map(|_| number()).collect();
    let board = match dice.below(3) {
        0 => Board::from_numbers(rows, cols, numbers),
        1 => Board::from_numbers(rows, cols, numbers.iter().map(|&number| number as f32).collect()),
        _ => Board::from_values(rows, cols, numbers.into_iter().map(Value::from)),
    };
    let mut board = board.expect("the shape is right");
    if dice.one_in(6) {
        board.set_weight(dice.pick(scale), dice.pick(&[0.0, 2.5, 6.0, f64::INFINITY]));
    }
    board
}

fn options(dice: &mut Dice, (rows, cols): (usize, usize), revisits: Revisits) -> Options {
    let mut options = Options::default();
    let mut any_move = || (dice.below(5) as i32 - 2, dice.below(5) as i32 - 2);
    let list = Moves::List((0..4).map(|_| any_move()).chain([(0, 1), (1, 0)]).collect());
    let moves = [Moves::Four, Moves::Four, Moves::Knight, list, Moves::Eight, Moves::Sixteen];
    // The exhaustive search cannot get through the walks of 16 moves.
    options.moves = Some(dice.pick(&moves[..if revisits == Revisits::Any { 6 } else { 5 }]));
    options.corners = dice.one_in(2).then(|| dice.pick(Corners::ALL));
    options.charge = dice.one_in(2).then(|| dice.pick(Charge::ALL));
    options.charge_start = dice.one_in(4);
    if dice.one_in(5) {
        options.cell_size = dice.pick(&[(2.0, 3.0), (30.0, 30.0), (0.5, 0.1)]);
    }
    if dice.one_in(6) {
        let heights =
            (0..rows * cols).map(|_| dice.pick(&[-1.0, 0.0, 0.0, 0.5, 1.0, 3.0, f64::NAN]));
        options.elevation = Board::from_numbers(rows, cols, heights.collect()).ok();
        options.max_grade = dice.pick(&[None, Some(1.0), Some(2.5)]);
        options.climb = dice.pick(&[0.0, 1.0, 2.5]);
    }
    let layer = (0..rows * cols).map(|_| dice.pick(&[0.0, 0.5, 1.0, 1.0, 2.0, 3.5, 7.0, f64::NAN]));
    options
        .layers
        .extend(Board::from_numbers(rows, cols, layer.collect()).map(|it| ("a".into(), it)));
    options.terrain = dice.one_in(5).then(|| formula(dice));
    options
}

/// Formulas that are never negative, so that every engine must answer.
const FORMULAS: [&str; 9] = [
    "terrain * exp(0.5 * min(abs(grade + 0.05), 3))",
    "r.walk + 2 * abs(rise)",
    "terrain if -0.6 <= grade <= 1.1 else inf",
    "length * (3 + east / length - 2 * north / length)",
    "weight.there + 5 * (weight.here != weight.there)",
    "terrain * a",
    "abs(a.there - a.here) + weight + 0.25",
    "interp(a, [0.5, 1, 4], [2, 0, 3])",
    "2 if weight.there > 1 else 1",
];

pub fn formula(dice: &mut Dice) -> Formula {
    dice.pick(&FORMULAS).parse().expect("a formula")
}

fn query(dice: &mut Dice, (rows, cols): (usize, usize), revisits: Revisits) -> Query {
    let mut cells = || -> Vec<_> {
        (0..dice.pick(&[1, 1, 1, 3])).map(|_| (dice.below(rows), dice.below(cols))).collect()
    };
    let mut query = Query::between(cells(), cells());
    query.revisits = revisits;
    query.max_cost = dice.one_in(6).then(|| dice.below(4 * (rows + cols)) as f64);
    query
}

fn rule(dice: &mut Dice) -> (String, MakeRule) {
    match dice.below(10) {
        0 => boxed(Plain),
        1 => boxed(Ice),
        2 => {
            let mut rule = Chessboard::default();
            (rule.blank, rule.change) = (1.into(), dice.below(4) as f64);
            boxed(rule)
        }
        3 => {
            let mut rule = BreakWalls::default();
            (rule.walls, rule.toll) = (dice.below(4) as u32, dice.pick(&[0.0, 0.5, 3.0]));
            boxed(rule)
        }
        6 if dice.one_in(2) => {
            let mut rule = Curves::default();
            (rule.radius, rule.max_angle) = (dice.pick(&[0.0, 1.5, 3.0]), dice.pick(&[45.0, 90.0]));
            boxed(rule)
        }
        4 | 5 => {
            let mut rule = Turns::default();
            (rule.turn, rule.max_angle) =
                (dice.pick(&[0.0, 0.0, 5.0]), dice.pick(&[45.0, 90.0, 90.0, 180.0]));
            (rule.min_run, rule.max_run) =
                (dice.pick(&[1, 1, 2, 3]), dice.pick(&[None, Some(2), Some(4)]));
            (rule.start_heading, rule.end_heading) =
                dice.pick(&[(None, None), (None, None), (Some((0, 1)), Some((1, 0)))]);
            boxed(rule)
        }
        _ => boxed(Scrambled::new(dice)),
    }
}

/// A small board of the contest's game, where revisits often pay.
pub fn state_game(dice: &mut Dice, revisits: Revisits) -> Case {
    let shape @ (rows, cols) = (2 + dice.below(4), 2 + dice.below(4));
    let values = (0..rows * cols).map(|_| 1 + dice.below(10) as u8).collect();
    let board = Board::from_numbers(rows, cols, values).expect("the shape is right");
    let (about, rule) = boxed(StateGame::default());
    let queries = (0..4).map(|_| query(dice, shape, revisits)).collect();
    Case { board, rule, options: Options::default(), queries, about }
}

fn boxed(rule: impl Rule + Clone + std::fmt::Debug) -> (String, MakeRule) {
    (format!("{rule:?}"), Box::new(move || rule.clone().into()))
}
