//! The nearest of several ends, on every cell of a board with many blocks.

use wayfare::rules::Plain;
use wayfare::{Board, End, Engine, Flood, Options, Solver, Speedup};

use crate::answers::is_open;
use crate::generate::Dice;
use crate::witness::{Case, close};

pub fn check(case: &Case, side: End, dice: &mut Dice) {
    // Towards goals the reference takes a route for each cell, which only tiny boards can afford.
    let engine = if side == End::Start { Engine::Reference } else { Engine::Buckets };
    let witness = case.solver(Some(engine), &[]);
    let open: Vec<_> = case.board.positions().filter(|&at| is_open(case, at)).collect();
    if open.is_empty() {
        return;
    }
    let mut all = Flood::from_starts((0..2 + dice.below(3)).map(|_| dice.pick(&open)));
    all.end_costs = all.ends.iter().map(|_| dice.pick(&[0.0, 0.0, 0.0, 7.0])).collect();
    (all.side, all.max_cost) = (side, case.queries[0].max_cost);

    let alone = |(&at, &cost)| {
        let mut one = all.clone();
        (one.ends, one.end_costs) = (vec![at], vec![cost]);
        witness.flood(&one).expect("the witness answers").costs
    };
    let fields: Vec<_> = all.ends.iter().zip(&all.end_costs).map(alone).collect();
    all.nearest = true;
    let shares_numbers = dice.one_in(2);
    let numbers: Vec<_> =
        (0..fields.len()).map(|end| if shares_numbers { dice.below(3) } else { end }).collect();
    all.end_numbers = numbers.iter().filter(|_| shares_numbers).map(|&it| it as u32).collect();
    let (buckets, tiles) = (Some(Engine::Buckets), Some(Engine::Tiles));
    let ways: [(_, &[_]); _] =
        [(None, &[]), (buckets, &[]), (tiles, &[]), (tiles, &[Speedup::Catchments])];
    for way @ (engine, without) in ways {
        let found = case.solver(engine, without).flood(&all).expect("it answers");
        for (cell, (&number, &cost)) in found.nearest.iter().zip(&found.costs).enumerate() {
            let least = fields.iter().map(|it| it[cell]).fold(f64::INFINITY, f64::min);
            let own = fields.iter().zip(&numbers).filter(|it| *it.1 as i32 == number);
            let served = own.map(|it| it.0[cell]).fold(f64::INFINITY, f64::min);
            assert!(close(served, least) && close(cost, least), "{way:?} on cell {cell}");
            assert_eq!(number < 0, least == f64::INFINITY, "{way:?} on cell {cell}");
        }
    }
}

/// The tunnel's blocks are first taken for the other end's, even those past that end's own block.
#[test]
fn a_tunnel_through_another_catchment_keeps_its_own_end() {
    const COLS: usize = 160;
    let weight = |cell| if matches!(cell / COLS, 19 | 21) { f64::NAN } else { 1.5 };
    let board = Board::from_numbers(48, COLS, (0..48 * COLS).map(weight).collect()).unwrap();
    let mut flood = Flood::from_starts([(24, 40), (20, COLS - 1)]);
    flood.nearest = true;
    let field = Solver::new(board, Plain, Options::default()).unwrap().flood(&flood).unwrap();
    assert_eq!(field.nearest[20 * COLS..][..COLS], [1; COLS]);
    assert_eq!(field.nearest[22 * COLS..], [0; 26 * COLS]);
}

#[test]
fn numbers_must_fit_the_ends() {
    let solver = Solver::new(Board::from_chars("111").unwrap(), Plain, Options::default()).unwrap();
    let nearest = |numbers: &[u32]| {
        let mut flood = Flood::from_starts([(0, 0), (0, 2)]);
        (flood.nearest, flood.end_numbers) = (true, numbers.to_vec());
        solver.flood(&flood).map(|it| it.nearest).map_err(|it| it.to_string())
    };
    assert_eq!(nearest(&[1 << 30, 7]).unwrap()[0], 1 << 30);
    assert!(nearest(&[7]).unwrap_err().contains("each of the 2 starts"));
    assert!(nearest(&[7, u32::MAX]).unwrap_err().contains("4294967295"));
}
