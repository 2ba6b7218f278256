use std::ops::{Bound, RangeBounds};

use fastrand::Rng;

use super::{Board, Value};

const INF: f64 = f64::INFINITY;

/// Tenths, most of which an `f32` cannot hold exactly.
fn tenth(rng: &mut Rng, spread: i32) -> f64 {
    f64::from(rng.i32(-spread..spread)) / 10.0
}

fn number(rng: &mut Rng, spread: i32) -> f64 {
    let odd = rng.choice([f64::NAN, INF, -INF, -0.0]).unwrap();
    if rng.u8(..20) == 0 { odd } else { tenth(rng, spread) }
}

fn bound(rng: &mut Rng, number: f64) -> Bound<f64> {
    match rng.u8(..30) {
        0 => Bound::Unbounded,
        1..15 => Bound::Included(number),
        _ => Bound::Excluded(number),
    }
}

#[test]
fn every_storage_weighs_as_the_last_call_that_names_a_value_says() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let spread = rng.choice([20, 400]).unwrap();
        let numbers: Vec<_> = (0..603).map(|_| number(rng, spread)).collect();
        let (cols, values) = (numbers.len(), numbers.iter().map(|&it| Value::from(it)));
        let listed = values.clone().enumerate().map(|(col, value)| ((0, col), value));
        let mut board = match seed % 4 {
            0 => Board::from_numbers(1, cols, numbers.clone()),
            1 => Board::from_numbers(1, cols, numbers.iter().map(|&it| it as f32).collect()),
            2 => Board::from_values(1, cols, values),
            _ => Board::sparse(1 << 20, cols, "#".into(), listed),
        }
        .unwrap();

        let (mut given, mut other) = (vec![None; cols], None);
        for _ in 0..rng.choice([0, 1, 4, 100]).unwrap() {
            let weight = if rng.u8(..4) == 0 { INF } else { rng.f64() };
            let (value, low) = (number(rng, spread), rng.i32(-spread..spread));
            let range = [low, low + rng.i32(-2..30)].map(|it| bound(rng, f64::from(it) / 10.0));
            let (range, call) = ((range[0], range[1]), rng.u8(..9));
            match call {
                0 => board.set_other_weight(*other.insert(weight)),
                1..5 => board.set_weight(value, weight),
                _ => board.set_range_weight(range, weight),
            }
            for (given, &number) in given.iter_mut().zip(&numbers) {
                let is_named = match call {
                    0 => false,
                    1..5 => Value::from(number) == Value::from(value),
                    _ => number < INF && range.contains(&number),
                };
                *given = is_named.then_some(weight).or(*given);
            }
        }

        let unnamed = |number: f64| if number < INF { other.unwrap_or(number) } else { INF };
        let stored = |col| board.value((0, col)).unwrap().number().unwrap();
        let expected: Vec<_> = (0..cols).map(|c| given[c].unwrap_or(unnamed(stored(c)))).collect();
        let by_cell = (0..cols).map(|col| board.weight((0, col)).unwrap_or(INF));
        let by_value = numbers.iter().map(|&number| board.weight_of(number).unwrap_or(INF));
        assert!(by_cell.eq(expected.clone()) && by_value.eq(expected.clone()), "seed {seed}");

        let mut row = vec![0.0; cols - 2];
        board.copy_weights((0, 2), &mut row);
        assert_eq!(row, expected[2..], "seed {seed}");

        let others: Vec<_> = board.other_values().collect();
        for col in 0..cols {
            let is_other = given[col].is_none() && numbers[col] < INF;
            assert_eq!(others.contains(&stored(col).into()), is_other, "seed {seed}");
        }
    }
}

#[test]
fn the_other_weight_reaches_symbols_but_opens_no_wall() {
    let mut board = Board::from_chars("a#7b").unwrap();
    board.set_weight('b', 2.0);
    board.set_other_weight(5.0);
    let weights = [0, 1, 2, 3].map(|col| board.weight((0, col)));
    assert_eq!(weights, [Some(5.0), None, Some(5.0), Some(2.0)]);
}
