//! The weights of a board that keeps its numbers, as a step function of the number.
//!
//! ```text
//! block(-9999), then 20..=30 weighs 2       starts    -inf  -9999  -9999+  20  30+
//! (x+ is the next number after x)           weights     -    inf     -      2   -
//! ```

use super::value::weight_of_number;

/// The weight of a range that nothing has named.
const UNNAMED: f64 = f64::NAN;

/// The numbers weighed together, so that their searches overlap or share vectors.
const LANES: usize = 16;

/// Up to this many ranges, comparing a vector with each is quicker than a binary search.
const FEW: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Ranges {
    /// The least number of each range, in order from minus infinity, and its weight.
    steps: Vec<(f64, f64)>,
    /// The weight of NaN, which lies in no range.
    of_nan: f64,
    /// The weight of unnamed numbers, unless they weigh themselves.
    pub(super) other: Option<f64>,
}

impl Default for Ranges {
    fn default() -> Self {
        Self { steps: vec![(f64::NEG_INFINITY, UNNAMED)], of_nan: f64::INFINITY, other: None }
    }
}

impl Ranges {
    /// Weighs the numbers from `least` to `most` inclusive, or NaN if they are NaN.
    pub(super) fn set(&mut self, least: f64, most: f64, weight: f64) {
        if least.is_nan() {
            self.of_nan = weight;
            return;
        }
        let beyond = most.next_up();
        let rest = (beyond > most).then(|| (beyond, self.given(beyond)));
        let first = self.steps.partition_point(|step| step.0 < least);
        let end = self.steps.partition_point(|step| step.0 <= beyond);
        self.steps.splice(first..end, [(least, weight)].into_iter().chain(rest));
    }

    /// Whether a number is open, and has been given no weight of its own.
    pub(super) fn is_other(&self, number: f64) -> bool {
        number < f64::INFINITY && self.given(number).is_nan()
    }

    #[inline]
    pub(super) fn weigh(&self, number: f64) -> f64 {
        self.settle(number, self.given(number))
    }

    /// Fills `out` with the weights of the first `numbers`.
    #[inline(always)]
    pub(super) fn weigh_all<T: Copy + Into<f64>>(&self, numbers: &[T], out: &mut [f64]) {
        let ((chunks, rest), (out_chunks, out_rest)) =
            (numbers[..out.len()].as_chunks::<LANES>(), out.as_chunks_mut::<LANES>());
        for (out, chunk) in out_chunks.iter_mut().zip(chunks) {
            let mut numbers = [0.0; LANES];
            numbers.iter_mut().zip(chunk).for_each(|(wide, &number)| *wide = number.into());
            let mut weights =
                if self.steps.len() <= FEW { self.scan(&numbers) } else { self.search(&numbers) };
            for lane in 0..LANES {
                weights[lane] = self.settle(numbers[lane], weights[lane]);
            }
            *out = weights;
        }
        out_rest.iter_mut().zip(rest).for_each(|(out, &number)| *out = self.weigh(number.into()));
    }

    #[inline]
    fn given(&self, number: f64) -> f64 {
        self.steps[self.steps[1..].partition_point(|step| step.0 <= number)].1
    }

    /// [`given`](Self::given) for several numbers, by comparing them with every range.
    #[inline(always)]
    fn scan(&self, numbers: &[f64; LANES]) -> [f64; LANES] {
        let mut weights = [self.steps[0].1; LANES];
        for &(start, weight) in &self.steps[1..] {
            for lane in 0..LANES {
                weights[lane] = if start <= numbers[lane] { weight } else { weights[lane] };
            }
        }
        weights
    }

    /// [`given`](Self::given) for several numbers, by binary searches in step with each other.
    fn search(&self, numbers: &[f64; LANES]) -> [f64; LANES] {
        let (mut found, mut span) = ([0; LANES], self.steps.len());
        while span > 1 {
            let half = span / 2;
            for (index, &number) in found.iter_mut().zip(numbers) {
                let is_past = self.steps[*index + half].0 <= number;
                *index = std::hint::select_unpredictable(is_past, *index + half, *index);
            }
            span -= half;
        }
        found.map(|index| self.steps[index].1)
    }

    /// The weight of a number, from that of its range.
    #[inline(always)]
    fn settle(&self, number: f64, given: f64) -> f64 {
        let other = self.other.unwrap_or(number);
        let unnamed = weight_of_number(if number < f64::INFINITY { other } else { number });
        let weight = if given.is_nan() { unnamed } else { given };
        if number.is_nan() { self.of_nan } else { weight }
    }
}
