//! The colour of each part of the board. Cells are sampled, so the area does not matter.

use wayfare::{Board, Position, Value};

use crate::Scene;
use crate::colour::{COSTS, DISTINCT, FLOOR, INK, PAPER, Rgb, UNREACHED, WALL, WEIGHTS};
use crate::sheet::Sheet;

/// Cells sampled along each side of the board, to fit the scales.
const SURVEY_SIDE: usize = 200;
/// Cells sampled along each side of a block.
const BLOCK_SIDE: usize = 3;
/// A field is drawn in bands, whose edges read as contours.
const BANDS: f64 = 24.0;

pub(crate) struct Shading<'a> {
    scene: Scene<'a>,
    pub(crate) ramp: &'static [Rgb],
    /// The levels at the two ends of the ramp. Outlying weights would flatten the rest, so 1% may
    /// lie beyond each end.
    pub(crate) range: (f64, f64),
    /// Whether any sampled level lies below the range, and above it.
    pub(crate) beyond: (bool, bool),
    pub(crate) has_walls: bool,
    pub(crate) has_unreached: bool,
    /// The rise that counts as steep on this board.
    steep: f64,
}

impl<'a> Shading<'a> {
    pub(crate) fn new(scene: &Scene<'a>) -> Self {
        let size = (scene.board.rows(), scene.board.cols());
        let survey = || lattice((0, 0), size, SURVEY_SIDE);
        let (range, whole) = match scene.field {
            Some(costs) => [extremes(costs); 2].into(),
            None => {
                let weights = sorted(survey().filter_map(|at| scene.level(at)));
                let outliers = weights.len() / 100;
                let inner = extremes(&weights[outliers..weights.len() - outliers]);
                (if inner.0 < inner.1 { inner } else { extremes(&weights) }, extremes(&weights))
            }
        };
        let rises = scene.elevation.iter().flat_map(|it| survey().filter_map(|at| rise(it, at)));
        let rises = sorted(rises.map(f64::abs));
        Self {
            scene: *scene,
            ramp: if scene.field.is_some() { COSTS } else { WEIGHTS },
            range,
            beyond: (whole.0 < range.0, whole.1 > range.1),
            has_walls: survey().any(|at| scene.level(at).is_none()),
            has_unreached: survey().any(|at| scene.level(at) == Some(f64::INFINITY)),
            steep: rises.get(rises.len() * 49 / 50).copied().unwrap_or(0.0),
        }
    }

    /// The colour of a square block of `stride` x `stride` spots, addressed in blocks.
    pub(crate) fn block(&self, sheet: &Sheet, (row, col): Position, stride: usize) -> Rgb {
        let (first, (rows, cols)) = ((row * stride, col * stride), sheet.size());
        let size = (stride.min(rows - first.0), stride.min(cols - first.1));
        let mut cells = lattice(first, size, BLOCK_SIDE).filter_map(|it| sheet.cell(it)).peekable();
        match cells.peek() {
            Some(_) => Rgb::mean(cells.map(|at| self.cell(at))),
            None => sheet.cell(first).map_or(PAPER, |at| self.cell(at)),
        }
    }

    pub(crate) fn cell(&self, at: Position) -> Rgb {
        let Some(level) = self.scene.level(at) else { return WALL };
        let (least, most) = self.range;
        // The cells of all best routes differ only by rounding, and get one colour.
        let varies = most - least > wayfare::COST_TOLERANCE * most.abs();
        let share = if varies { (level - least) / (most - least) } else { 0.0 };
        match (self.scene.field, self.scene.board.value(at)) {
            (Some(_), _) if !level.is_finite() => UNREACHED,
            (Some(_), _) => {
                let band = (share * BANDS).round() / BANDS;
                match self.scene.served_by(at) {
                    Some(end) => catchment(end).mix(PAPER, 0.1 + 0.6 * band),
                    None => Rgb::along(self.ramp, band),
                }
            }
            (None, Some(Value::Symbol(symbol))) if level == 1.0 => self.lit(tint(&symbol), at),
            (None, _) => self.lit(Rgb::along(self.ramp, share), at),
        }
    }

    /// The colour under a low sun in the top left.
    fn lit(&self, flat: Rgb, at: Position) -> Rgb {
        let rise = self.scene.elevation.and_then(|heights| rise(heights, at));
        match rise.filter(|_| self.steep > 0.0).map(|rise| (rise / self.steep).clamp(-1.0, 1.0)) {
            Some(facing) if facing > 0.0 => flat.mix(PAPER, 0.4 * facing),
            Some(facing) => flat.mix(INK, -0.4 * facing),
            None => flat,
        }
    }
}

/// The colour of the cells that an end serves. Past the distinct colours, it is a blend of two.
pub(crate) fn catchment(end: usize) -> Rgb {
    // The dark one would pass for a wall.
    const PLACES: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];
    let colour = |index: usize| DISTINCT[PLACES[index % PLACES.len()]];
    colour(end).mix(colour(end + end / PLACES.len()), 0.4)
}

/// Whether a symbol is one that maps use for plain ground.
pub(crate) fn is_floor(symbol: &str) -> bool {
    matches!(symbol.trim(), "" | ".")
}

/// A letter has the tint of its capital, so a key matches its door.
fn tint(symbol: &str) -> Rgb {
    if is_floor(symbol) {
        return FLOOR;
    }
    let code: usize = symbol.chars().map(|it| it.to_ascii_lowercase() as usize).sum();
    DISTINCT[code % DISTINCT.len()].mix(PAPER, 0.6)
}

/// The height gained in a step down and to the right.
fn rise(heights: &Board, (row, col): Position) -> Option<f64> {
    let next = ((row + 1).min(heights.rows() - 1), (col + 1).min(heights.cols() - 1));
    Some(heights.weight(next)? - heights.weight((row, col))?)
}

/// At most `side` x `side` cells, spread evenly over a rectangle.
fn lattice(first: Position, size: Position, side: usize) -> impl Iterator<Item = Position> {
    let spread = move |first: usize, length: usize| {
        let (count, length) = (length.min(side) as u64, length as u64);
        (0..count).map(move |index| first + ((2 * index + 1) * length / (2 * count)) as usize)
    };
    spread(first.0, size.0).flat_map(move |row| spread(first.1, size.1).map(move |col| (row, col)))
}

/// The least and the greatest finite number, or zeros if there is none.
fn extremes(numbers: &[f64]) -> (f64, f64) {
    let finite = numbers.iter().filter(|number| number.is_finite()).map(|&it| (it, it));
    finite.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

fn sorted(numbers: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut finite: Vec<_> = numbers.filter(|number| number.is_finite()).collect();
    finite.sort_unstable_by(f64::total_cmp);
    finite
}
