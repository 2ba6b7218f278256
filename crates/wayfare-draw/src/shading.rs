//! The colour of each part of the board. Cells are sampled, so the area does not matter.

use std::collections::BTreeSet;

use wayfare::{Board, Position, Value};

use crate::Scene;
use crate::colour::{COSTS, DISTINCT, FLOOR, INK, PAPER, Rgb, UNREACHED, WALL, WEIGHTS};
use crate::sheet::Sheet;
use crate::text::rounded;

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
    beyond: (bool, bool),
    pub(crate) has_walls: bool,
    pub(crate) has_unreached: bool,
    /// The rise that counts as steep on this board.
    steep: f64,
    /// The tinted symbols that were sampled, in small letters and in order.
    symbols: Vec<String>,
}

impl<'a> Shading<'a> {
    pub(crate) fn new(scene: &Scene<'a>) -> Self {
        let size = (scene.board.rows(), scene.board.cols());
        Self::fitted(scene, &lattice((0, 0), size, SURVEY_SIDE).collect::<Vec<_>>())
    }

    /// The shading whose scales suit these cells.
    pub(crate) fn fitted(scene: &Scene<'a>, cells: &[Position]) -> Self {
        let survey = || cells.iter().copied();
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
        let symbols: BTreeSet<_> = survey().filter_map(|at| tinted(scene, at)).collect();
        let (floors, symbols): (Vec<_>, _) = symbols.into_iter().partition(|it| is_floor(it));
        // The palest weights would pass for plain ground.
        let weights = if floors.is_empty() { WEIGHTS } else { &WEIGHTS[2..] };
        Self {
            scene: *scene,
            ramp: if scene.field.is_some() { COSTS } else { weights },
            symbols,
            range,
            beyond: (whole.0 < range.0, whole.1 > range.1),
            has_walls: survey().any(|at| scene.level(at).is_none()),
            has_unreached: survey().any(|at| scene.level(at) == Some(f64::INFINITY)),
            steep: rises.get(rises.len() * 49 / 50).copied().unwrap_or(0.0),
        }
    }

    /// The levels at the two ends of the ramp, in words.
    pub(crate) fn ends(&self) -> [String; 2] {
        [(self.range.0, self.beyond.0, " or less"), (self.range.1, self.beyond.1, " or more")]
            .map(|(level, is_passed, words)| rounded(level, 3) + if is_passed { words } else { "" })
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
        let has_relief = self.scene.field.is_none() && self.scene.level(at).is_some();
        if has_relief { self.lit(self.unlit(at), at) } else { self.unlit(at) }
    }

    /// The colour of a cell, without relief.
    pub(crate) fn unlit(&self, at: Position) -> Rgb {
        let Some(level) = self.scene.level(at) else { return WALL };
        let (least, most) = self.range;
        // The cells of all best routes differ only by rounding, and get one colour.
        let varies = most - least > wayfare::COST_TOLERANCE * most.abs();
        let share = if varies { (level - least) / (most - least) } else { 0.0 };
        match (self.scene.field, tinted(&self.scene, at)) {
            (Some(_), _) if !level.is_finite() => UNREACHED,
            (Some(_), _) => {
                let band = (share * BANDS).round() / BANDS;
                match self.scene.served_by(at) {
                    Some(end) => catchment(end).mix(PAPER, 0.1 + 0.6 * band),
                    None => Rgb::along(self.ramp, band),
                }
            }
            (None, Some(symbol)) if is_floor(&symbol) => FLOOR,
            (None, Some(symbol)) => {
                // One that the survey missed takes the first tint that is free.
                let place = self.symbols.binary_search(&symbol).unwrap_or(self.symbols.len());
                DISTINCT[place % DISTINCT.len()].mix(PAPER, 0.6)
            }
            (None, None) => Rgb::along(self.ramp, share),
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

/// The symbol that gives a cell its colour, if its weight does not. It is in small letters, so that
/// a key matches its door.
fn tinted(scene: &Scene, at: Position) -> Option<String> {
    match scene.board.value(at)? {
        Value::Symbol(symbol) if scene.board.weight(at) == Some(1.0) => Some(symbol.to_lowercase()),
        _ => None,
    }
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
