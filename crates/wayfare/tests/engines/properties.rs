//! Seeded random cases. `WAYFARE_SOAK=N` runs N times as many.

use std::panic::{AssertUnwindSafe, catch_unwind};

use wayfare::{End, Revisits};

use crate::generate::{self, Dice, reshaped};
use crate::witness::Case;
use crate::{answers, catchments};

fn check(cases: u64, generate: impl Fn(&mut Dice) -> Case) {
    for_seeds(cases, |dice| generate(dice).check());
}

fn check_answers(cases: u64, generate: impl Fn(&mut Dice) -> Case) {
    for_seeds(cases, |dice| answers::check(&generate(dice), dice));
}

fn for_seeds(cases: u64, test: impl Fn(&mut Dice)) {
    let soak = std::env::var("WAYFARE_SOAK").map_or(1, |it| it.parse().expect("a whole number"));
    for seed in 0..cases * soak {
        let mut rng = fastrand::Rng::with_seed(seed);
        let run = || test(&mut Dice(&mut |bound| rng.u32(..bound as u32) as usize));
        assert!(catch_unwind(AssertUnwindSafe(run)).is_ok(), "seed {seed} failed");
    }
}

#[test]
fn any_rule_on_a_few_cells() {
    check(500, |dice| generate::case(dice, 3, Revisits::Any));
}

#[test]
fn any_rule_on_tiny_boards() {
    check(1000, |dice| generate::case(dice, 5, Revisits::Any));
}

#[test]
fn any_rule_on_small_boards() {
    check(60, |dice| generate::case(dice, 24, Revisits::Any));
}

#[test]
fn few_states_on_boards_of_several_tiles() {
    check(60, |dice| generate::tiled_case(dice, 45));
}

#[test]
fn dear_ground_of_several_tiles() {
    check(20, |dice| generate::dear_ground(dice, 90));
}

#[test]
fn roads_on_boards_of_several_tiles() {
    check(20, |dice| generate::roads(dice, 70));
    check_answers(4, |dice| generate::roads(dice, 45));
}

#[test]
fn near_goals_on_a_large_board() {
    check(10, generate::near_goals);
}

#[test]
fn runs_of_limited_length() {
    check(60, |dice| generate::runs(dice, 16));
}

#[test]
fn any_moves_on_open_ground() {
    check(100, |dice| generate::open_ground(dice, 10));
}

#[test]
fn eight_moves_on_even_ground() {
    check(100, |dice| generate::even_ground(dice, 12));
    check(10, |dice| generate::even_ground(dice, 90));
}

#[test]
fn no_revisits_against_exhaustive_search() {
    check(450, |dice| generate::case(dice, 3, Revisits::None));
    check(100, |dice| generate::state_game(dice, Revisits::None));
}

#[test]
fn one_return_to_the_start_against_exhaustive_search() {
    check(250, |dice| generate::case(dice, 3, Revisits::Start));
    check(100, |dice| generate::state_game(dice, Revisits::Start));
}

#[test]
fn every_answer_on_tiny_boards() {
    check_answers(300, |dice| generate::case(dice, 5, Revisits::Any));
}

#[test]
fn every_answer_on_larger_boards() {
    check_answers(12, |dice| generate::tiled_case(dice, 36));
    check_answers(15, |dice| generate::runs(dice, 10));
    check_answers(15, |dice| generate::even_ground(dice, 12));
}

#[test]
fn nearest_ends_on_boards_of_many_blocks() {
    let check = |cases, side, generate: fn(&mut Dice) -> Case| {
        for_seeds(cases, |dice| catchments::check(&generate(dice), side, dice));
    };
    check(12, End::Start, |dice| generate::tiled_case(dice, 140));
    check(12, End::Goal, |dice| generate::tiled_case(dice, 200));
    check(6, End::Start, |dice| generate::dear_ground(dice, 70));
    check(6, End::Goal, |dice| generate::dear_ground(dice, 70));
    check(12, End::Goal, |dice| generate::roads(dice, 160));
    check(4, End::Start, |dice| generate::even_ground(dice, 140));
    check(8, End::Start, |dice| reshaped(generate::case(dice, 50, Revisits::Any), dice));
}

#[test]
fn any_shape_of_small_board() {
    check(400, |dice| reshaped(generate::case(dice, 5, Revisits::Any), dice));
    check(25, |dice| reshaped(generate::case(dice, 16, Revisits::Any), dice));
    check(15, |dice| reshaped(generate::runs(dice, 12), dice));
    check(30, |dice| reshaped(generate::open_ground(dice, 10), dice));
    check(10, |dice| reshaped(generate::even_ground(dice, 12), dice));
}

#[test]
fn any_shape_of_several_tiles() {
    check(25, |dice| reshaped(generate::tiled_case(dice, 60), dice));
    check(6, |dice| reshaped(generate::roads(dice, 70), dice));
    check(3, |dice| reshaped(generate::near_goals(dice), dice));
}

#[test]
fn any_shape_without_revisits() {
    check(300, |dice| reshaped(generate::case(dice, 3, Revisits::None), dice));
    check(150, |dice| reshaped(generate::case(dice, 3, Revisits::Start), dice));
}

#[test]
fn every_answer_on_any_shape() {
    check_answers(150, |dice| reshaped(generate::case(dice, 5, Revisits::Any), dice));
    check_answers(4, |dice| reshaped(generate::tiled_case(dice, 36), dice));
    check_answers(2, |dice| reshaped(generate::roads(dice, 45), dice));
}

#[test]
fn volumes_priced_by_the_cell_entered() {
    check(40, |dice| generate::volume(dice, 6));
    check_answers(15, |dice| generate::volume(dice, 4));
}
