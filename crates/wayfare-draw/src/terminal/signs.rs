//! The characters that stand for steps.

use wayfare_io::Leg;

use crate::Scene;

const LINK: char = '»';
const UP: char = '▲';
const DOWN: char = '▼';

/// The arrow that points most nearly along a change of row and column.
pub(super) fn arrow(rows: i64, cols: i64) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];
    ARROWS[(rows.signum() + 1) as usize][(cols.signum() + 1) as usize]
}

pub(super) fn sign(leg: &Leg) -> char {
    match leg.offset {
        None => LINK,
        Some(offset) if offset.floors > 0 => UP,
        Some(offset) if offset.floors < 0 => DOWN,
        Some(offset) => arrow(offset.rows.into(), offset.cols.into()),
    }
}

/// The meaning of each sign on the route that is no arrow.
pub(super) fn key(scene: &Scene) -> Vec<String> {
    let meanings = [(LINK, "link"), (UP, "floor up"), (DOWN, "floor down")].into_iter();
    let used = meanings.filter(|&(wanted, _)| scene.legs().any(|leg| sign(&leg) == wanted));
    used.map(|(sign, meaning)| format!("{sign} {meaning}")).collect()
}
