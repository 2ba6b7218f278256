//! Traced rules against the same rules called step by step.

mod generated;
mod refused;

use wayfare::{Board, Field, Moves, Options, Result, Solver, Speedup};

use crate::file;

/// A board with heights and two layers, of which `holes` has nodata.
struct Land {
    board: Board,
    options: Options,
}

impl Land {
    /// Numbers are multiples of `1 / fineness`, so a coarse land has flats, zeros and exact ties.
    fn new(seed: u64, side: usize, fineness: i32) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut board = |low: i32, high: i32, hole: Option<usize>| {
            let mut number = || f64::from(rng.i32(low * fineness..=high * fineness));
            let cells = (0..side * side).map(|index| match hole == Some(index) {
                true => f64::NAN,
                false => number() / f64::from(fineness),
            });
            Board::from_numbers(side, side, cells.collect()).unwrap()
        };
        let mut options = Options::default();
        (options.moves, options.cell_size) = (Some(Moves::Eight), (4.0, 5.0));
        options.elevation = Some(board(0, 3, None));
        let (wind, holes) = (board(-2, 2, None), board(1, 3, Some(2 * side + 2)));
        options.layers = vec![("wind".into(), wind), ("holes".into(), holes)];
        Self { board: board(1, 4, None), options }
    }

    fn solver(&self, text: &str, without: &[Speedup]) -> Result<Solver> {
        let (mut file, mut options) = (file(text), self.options.clone());
        file.layers = options.layers.iter().map(|it| it.0.clone()).collect();
        options.without = without.to_vec();
        Solver::new(self.board.clone(), file.load()?, options)
    }

    fn field(&self, text: &str, without: &[Speedup]) -> Result<Field> {
        self.solver(text, without)?.field(&[(0, 0)], None)
    }

    /// Whether the rule was traced. Either way, its costs or its error must be the untraced ones.
    #[track_caller]
    fn compare(&self, text: &str) -> bool {
        match (self.field(text, &[]), self.field(text, &[Speedup::Trace])) {
            (Ok(traced), Ok(called)) => {
                for (&a, &b) in traced.costs.iter().zip(&called.costs) {
                    assert!(a == b || (a - b).abs() <= 1e-12 * a.min(b), "{a} is not {b}:\n{text}");
                }
                traced.stats.reason != called.stats.reason
            }
            (traced, called) => {
                let error = |it: Result<Field>| it.err().map(|error| error.to_string());
                assert_eq!(error(traced), error(called), "{text}");
                false
            }
        }
    }
}

/// A rule whose `step` has this body, and names the facts that occur in it.
fn rule(prelude: &str, body: &str) -> String {
    let is_gap = |it: char| !it.is_alphanumeric() && it != '.';
    let is_named = |fact: &&str| body.split(is_gap).any(|it| it.split('.').next() == Some(fact));
    let facts = "state move length east north terrain grade rise here there wind holes".split(' ');
    let facts = facts.filter(is_named).collect::<Vec<_>>().join(", ");
    format!("import math\n{prelude}\ndef step({facts}):\n    {}\n", body.replace('\n', "\n    "))
}

#[test]
fn ordinary_prices_are_traced() {
    let prices = [
        "terrain * 0.6 * math.exp(3.5 * abs(grade + 0.05))",
        "terrain + 9 + rise * (6 if grade >= 0 else 2 if grade >= -0.2 else -2) + 9",
        "length * (1 + abs(there - here) ** 1.5 + there / 10)",
        "length / (3 + (wind * east + wind.there * north) / length / 2)",
        "terrain * holes + 5 * (wind.here != wind.there)",
        "terrain if math.isinf(holes.there) else terrain / holes.there",
        "terrain * math.sqrt(holes) + math.exp(holes) + max(0, holes) * 2",
        "(terrain + rise**2) * 2 / (1 + grade * grade) - 0",
        "math.inf if grade > 0.4 else terrain + (grade in (0, 0.25)) + bool(rise) + float(here)",
        "sum(max(0, min(1, grade * k, wind)) for k in range(20))",
        "sum(grade > k / 50 for k in range(-20, 20))",
        "[1, 2][grade > 0] + min([rise, wind], key=abs) ** 2 + pow(2, grade)",
        "9 + math.atan2(wind, rise) + math.asin(grade) + math.acos(grade) + math.tanh(rise)",
        "math.log1p(abs(grade)) + math.expm1(abs(rise)) + math.sinh(abs(rise)) + math.cosh(rise)",
        "math.log(here, 2) + math.log10(there) + math.log2(there) + math.hypot(rise, wind, 1)",
        "99 + math.degrees(math.atan(grade)) + math.copysign(2, rise) + math.fabs(wind)",
    ];
    let land = Land::new(1, 20, 1000);
    for price in prices {
        assert!(land.compare(&rule("", &format!("return None, {price}"))), "not traced: {price}");
    }
}

#[test]
fn a_rule_is_traced_however_it_is_laid_out() {
    let text = "
import bisect, dataclasses, enum, functools
import math as m
from math import exp as grow

class Mode(enum.Enum):
    FOOT = 1
    BIKE = 2

@dataclasses.dataclass(frozen=True)
class Walker:
    mode: Mode
    was_climbing: bool = False

    def effort(self, grade, power=m.cosh):
        return power(grade) + self.was_climbing

def curve(steepness, function=grow):
    return lambda grade: function(steepness * abs(grade))

@functools.lru_cache(maxsize=None)
def bend(move):
    return m.hypot(*move)

PACE = {Mode.FOOT: curve(2), Mode.BIKE: functools.partial(max, 0.5)}
BANDS, DEBUG = [-0.1, 0.1], False
START = Walker(Mode.FOOT)

def step(state, move, grade, terrain, *, change=3, tolls=[2, 0, 1]):
    from math import sqrt
    if DEBUG:
        print(grade)
    if grade > 2:
        raise ValueError('no such step is on the board')
    for mode, pace in PACE.items():
        if mode is Mode.BIKE and grade > 0.2:
            continue
        toll = change * (mode != state.mode) + tolls[bisect.bisect(BANDS, grade)] + bend(move)
        rate = pace(grade) * sqrt(state.effort(grade))
        yield dataclasses.replace(state, mode=mode, was_climbing=grade > 0), terrain * rate + toll
";
    assert!(Land::new(2, 8, 1000).compare(text));
}

#[test]
fn slopes_are_traced_where_values_cannot_be() {
    let text = rule("", "return None, terrain * {1: 5}.get(there, 1) * (1 + abs(grade))");
    assert!(Land::new(3, 8, 1).compare(&text));
}

#[test]
fn values_are_traced_where_there_are_too_many_pairs_of_them() {
    let text = rule("", "return None, abs(there - here) + abs(grade)");
    assert!(Land::new(3, 20, 32).compare(&text));
}

#[test]
fn what_python_does_otherwise_than_floats_is_kept() {
    let prices = [
        "1 / abs(grade)",
        "min(5, abs(1 / rise))",
        "min(5, math.exp(2000 * grade))",
        "min(5, (1e200 * rise) ** 2)",
        "min(5, abs(math.log(abs(rise))))",
        "min(5, math.sqrt(grade))",
        "abs(grade**0.5)",
        "min(5, abs(rise) ** -1)",
        "min(5, abs(math.sin(holes)))",
        "terrain * grade + 100",
        "terrain * 100 + rise",
        "terrain * (1e308 * rise * rise)",
        "terrain * 0 * holes + (holes - holes)",
        "terrain * (1e91 * abs(rise)) / 1e3",
        "min(terrain, grade)",
        "terrain * terrain * grade",
        "grade / terrain",
        "(here * 2**52 + 1) * 3 - here * 2**52 * 3",
        "4 + math.atan2(-(here - there), -1)",
        "2 + math.copysign(1, -(here - there))",
        "math.acos(min(1, (rise * 3 + wind * 4) / (5 * math.hypot(rise, wind) + 1e-300)) ** 2)",
        "1 + (math.log10(1000 * abs(rise) + 1000) >= 3)",
    ];
    for price in prices {
        let text = rule("", &format!("return None, {price}"));
        Land::new(4, 8, 1).compare(&text);
        Land::new(5, 20, 256).compare(&text);
    }
}

#[test]
fn a_new_fact_gives_way_to_a_setting() {
    let text = "def step(rise=4, wind=3, north=2): return None, rise + wind + north";
    assert_eq!(Land::new(6, 4, 1).field(text, &[]).unwrap().costs[1], 9.0);
}
