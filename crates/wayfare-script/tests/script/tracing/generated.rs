//! Random rules, many of which fail or cannot be traced.

use fastrand::Rng;

use super::{Land, rule};

const FACTS: &[&str] = &["grade", "rise", "here", "there", "wind", "wind.there", "holes", "length"];
const CONSTANTS: &[&str] = &["0", "1", "2", "3", "0.25", "-0.5", "1.5", "-2", "state"];
/// Each `@` is a smaller expression, and each `?` a condition.
const FORMS: &[&str] = &[
    "(@ + @)",
    "(@ - @)",
    "(@ * @)",
    "(@ / @)",
    "(@ / (1 + abs(@)))",
    "(-@)",
    "(@)**2",
    "abs(@)**0.5",
    "min(@, @)",
    "max(@, @, @)",
    "(@ if ? else @)",
    "(@ * (?))",
    "(@ or @)",
    "math.exp(min(@, 3))",
    "math.sqrt(@)",
    "math.log(1 + abs(@))",
    "math.hypot(@, @)",
    "math.atan2(@, @)",
];
const ODD_FORMS: &[&str] = &[
    "int(@)",
    "(@)**(@)",
    "math.log(@)",
    "math.exp(400 * @)",
    "(@ * 2**51 + 1 - @ * 2**51)",
    "inverse(@)",
    "quiet_root(@)",
    "isinstance(@, int)",
    "(type(@) is float)",
    "(@ in (0, 1))",
    "(@ in {0, 1})",
    "terrain",
];
const CONDITIONS: &[&str] =
    &["@ < @", "@ >= 0", "@ == @", "-1 < @ <= 1", "@ != 1", "@ > 1 and @ < 2", "not @"];
const STATEMENTS: &[&str] = &[
    "return state, 1 + abs(@)",
    "return 1 - state, terrain * (1 + abs(@)) + 2",
    "return int(?), terrain / (1 + abs(@)) + abs(@)",
    "return [(0, terrain + abs(@)), (1, 1 + max(0, @)), (0, 7)]",
    "return 0, terrain * (3 + @) + (3 + @)",
    "return None",
    "return min(1, max(0, here)), 2",
];
const PRELUDE: &str = "
import contextlib
START = 0
def inverse(x):
    try:
        return 1 / x
    except ZeroDivisionError:
        return 0
def quiet_root(x):
    with contextlib.suppress(ValueError):
        return math.sqrt(x)
    return 1";

fn fill(rng: &mut Rng, form: &str, depth: u32) -> String {
    let part = |letter| {
        let forms = match (letter, rng.u32(..40)) {
            ('?', _) => CONDITIONS,
            ('@', 0) if depth > 0 => ODD_FORMS,
            ('@', ..24) if depth > 0 => FORMS,
            ('@', odds) if odds % 3 == 0 => CONSTANTS,
            ('@', _) => FACTS,
            _ => return String::from(letter),
        };
        let form = rng.choice(forms).unwrap();
        fill(rng, form, depth.saturating_sub(1))
    };
    form.chars().map(part).collect()
}

/// `WAYFARE_TRACED_RULES` asks for more of them.
#[test]
fn tracing_changes_no_cost_and_no_error() {
    let count = std::env::var("WAYFARE_TRACED_RULES").map_or(60, |it| it.parse().unwrap());
    let mut traced = 0;
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let (first, last) =
            (rng.choice(STATEMENTS).unwrap(), rng.choice(&STATEMENTS[..5]).unwrap());
        let body = fill(&mut rng, &format!("if ?:\n    {first}\n{last}"), 3);
        // Only a board of many values has them traced.
        let (side, fineness) = rng.choice([(6, 1), (6, 4), (20, 256)]).unwrap();
        traced += u64::from(Land::new(seed, side, fineness).compare(&rule(PRELUDE, &body)));
    }
    assert!((count / 4..count).contains(&traced), "{traced} of {count} were traced");
}
