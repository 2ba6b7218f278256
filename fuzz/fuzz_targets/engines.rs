//! The engines against the reference, on cases that the fuzzer's bytes choose.

#![no_main]

#[path = "../../crates/wayfare/tests/engines/answers.rs"]
mod answers;
#[path = "../../crates/wayfare/tests/engines/generate.rs"]
mod generate;
#[path = "../../crates/wayfare/tests/engines/scrambled.rs"]
mod scrambled;
#[path = "../../crates/wayfare/tests/engines/witness.rs"]
mod witness;

use generate::Dice;
use wayfare::Revisits;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Once the bytes run out, a generator that they seed fills in the rest of the board.
    let mut rest = fastrand::Rng::with_seed(bytes.iter().copied().map(u64::from).sum());
    let mut bytes = bytes.iter();
    let mut choose = |bound: usize| match bytes.next().filter(|_| bound <= 256) {
        Some(&byte) => usize::from(byte) % bound,
        None => rest.usize(..bound),
    };
    let dice = &mut Dice(&mut choose);
    let revisits = [Revisits::None, Revisits::Start][dice.below(2)];
    let kind = dice.below(11);
    let case = match kind {
        0 => generate::case(dice, 3, revisits),
        1 => generate::state_game(dice, revisits),
        2 => generate::even_ground(dice, 12),
        3 => generate::tiled_case(dice, 18),
        4 => generate::runs(dice, 10),
        5 => generate::open_ground(dice, 8),
        6 => generate::roads(dice, 36),
        7 => generate::volume(dice, 4),
        _ => generate::case(dice, 6, Revisits::Any),
    };
    let case = if dice.below(2) == 0 { generate::reshaped(case, dice) } else { case };
    case.check();
    // An update may bring in a fraction, which gives the game's multiplier endless values.
    if kind != 1 && dice.below(3) == 0 {
        answers::check(&case, dice);
    }
});
