//! The steps that leave the ground, as arcs with an arrowhead: dashed for a link, and dotted for a
//! change of floor.

use wayfare_io::Leg;

use super::frame::Frame;
use super::shape::{Point, Shape};
use crate::colour::{INK, PAPER};

const WIDTH: f64 = 2.5;
/// How far an arc bows to its left, as a share of its length, and at most in pixels.
const BOW: f64 = 0.15;
const WIDEST_BOW: f64 = 40.0;
const BARB: f64 = 10.0;
/// Many arcs share this many dashes, so that the picture stays small.
const MOST_DASHES: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leap {
    Link,
    Floor,
}

impl Leap {
    pub(super) fn of(leg: &Leg) -> Option<Self> {
        leg.leaps().then_some(if leg.offset.is_none() { Self::Link } else { Self::Floor })
    }

    /// The pixels from one dash to the next, and the share of them that is inked.
    fn pattern(self) -> (f64, f64) {
        if self == Self::Link { (12.0, 0.5) } else { (6.0, 0.02) }
    }

    /// A short sample for the legend, from a given left edge and middle.
    pub(super) fn swatch(self, x: f64, y: f64) -> Vec<Shape> {
        let (period, ink) = self.pattern();
        let starts = (0..3).map(|dash| f64::from(dash) * period).filter(|&start| start < 16.0);
        let ends = starts.map(|start| [start, start + ink * period].map(|it| (x + it, y)));
        vec![Shape::Strokes { ends: ends.collect(), width: WIDTH, colour: INK }]
    }
}

/// The arcs, which keep `clearance` pixels from the centres of their cells.
pub(super) fn shapes(legs: &[Leg], frame: &Frame, clearance: f64) -> Vec<Shape> {
    let leaps: Vec<_> = legs.iter().filter_map(|leg| Some((leg, Leap::of(leg)?))).collect();
    let mut ends = Vec::new();
    for &(leg, leap) in leaps.iter().step_by(leaps.len() / MOST_DASHES + 1) {
        let (from, to) = (frame.centre(leg.from), frame.centre(leg.to));
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        if length < 1.0 {
            continue;
        }
        let (arc, first) = (arc(from, to, length), (clearance / length).min(0.3));
        let ((period, ink), span) = (leap.pattern(), 1.0 - 2.0 * first);
        let dashes = ((span * length / period) as usize).min(MOST_DASHES / leaps.len()).max(1);
        let along = |dash: f64| arc(first + span * dash / dashes as f64);
        ends.extend((0..dashes).map(|dash| [dash as f64, dash as f64 + ink].map(along)));

        let (tip, behind) = (arc(1.0 - first), arc(0.99 - first));
        let (back, barb) = ((behind.1 - tip.1).atan2(behind.0 - tip.0), BARB.min(length / 4.0));
        let barb = |angle: f64| [tip, (tip.0 + barb * angle.cos(), tip.1 + barb * angle.sin())];
        ends.extend([back - 0.5, back + 0.5].map(barb));
    }
    let strokes = |(width, colour)| Shape::Strokes { ends: ends.clone(), width, colour };
    let layers = [(WIDTH + 2.5, PAPER), (WIDTH, INK)].into_iter();
    layers.filter(|_| !ends.is_empty()).map(strokes).collect()
}

/// The point at each share of the way along a parabola. Its bow keeps it off a straight route.
fn arc(from: Point, to: Point, length: f64) -> impl Fn(f64) -> Point {
    let (dx, dy, bow) = (to.0 - from.0, to.1 - from.1, BOW.min(WIDEST_BOW / length));
    move |share| {
        let aside = 4.0 * bow * share * (1.0 - share);
        (from.0 + dx * share + dy * aside, from.1 + dy * share - dx * aside)
    }
}
