//! A colour for each state on a route.

use std::collections::HashMap;

use crate::Scene;
use crate::colour::{DISTINCT, Rgb, SEQUENCE};

pub(crate) struct StateColours<'a> {
    /// The colour on each cell of the path.
    pub(crate) along_path: Vec<Rgb>,
    /// The states in the order met. If there are many, an even sample of them.
    pub(crate) legend: Vec<(&'a str, Rgb)>,
    /// How many different states there are.
    pub(crate) count: usize,
}

impl<'a> StateColours<'a> {
    pub(crate) fn new(scene: &Scene<'a>) -> Self {
        let (numbers, names) = numbered(scene.route.iter().flat_map(|route| route.states.iter()));

        let last = names.len().saturating_sub(1);
        let colour = |number: usize| match last < DISTINCT.len() {
            true => DISTINCT[number],
            false => Rgb::along(SEQUENCE, number as f64 / last as f64),
        };
        let listed = names.len().min(DISTINCT.len());
        let sample = (0..listed).map(|entry| entry * last / (listed - 1).max(1));
        Self {
            along_path: numbers.into_iter().map(colour).collect(),
            legend: sample.map(|number| (names[number], colour(number))).collect(),
            count: names.len(),
        }
    }
}

/// Numbers the states in the order met: the number of each, and the name of each number.
pub(crate) fn numbered<'a>(states: impl Iterator<Item = &'a str>) -> (Vec<usize>, Vec<&'a str>) {
    let (mut names, mut known) = (Vec::new(), HashMap::new());
    let number = |name| {
        *known.entry(name).or_insert_with(|| {
            names.push(name);
            names.len() - 1
        })
    };
    (states.map(number).collect(), names)
}
