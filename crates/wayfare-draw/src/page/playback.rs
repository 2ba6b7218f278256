//! What the page plays for one entry: its search, or for wayfare, which keeps no trace, its route.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use wayfare::{Position, Route};
use wayfare_lab::Entry;

use super::thinned;
use crate::text::{rounded, shortened};

struct Frame<'a> {
    turn: u64,
    parent: u64,
    at: Position,
    state: &'a str,
    cost: f64,
}

pub(super) struct Playback<'a> {
    frames: Vec<Frame<'a>>,
    /// How many frames there would be, had none been left out.
    turns: u64,
    path: &'a [Position],
}

impl<'a> Playback<'a> {
    pub(super) fn new(entry: &'a Entry) -> Self {
        let route = entry.run.route();
        let path = route.map_or(&[][..], |route| &route.path);
        let Some(trace) = &entry.run.trace else {
            return Self {
                frames: route.map(walk).unwrap_or_default(),
                turns: path.len() as u64,
                path,
            };
        };
        let frames = trace.visits.iter().map(|it| Frame {
            turn: it.turn,
            parent: it.parent,
            at: it.at,
            state: &it.state,
            cost: it.cost,
        });
        Self { frames: frames.collect(), turns: entry.run.expanded, path }
    }

    /// Every cell that it shows.
    pub(super) fn cells(&self) -> impl Iterator<Item = Position> {
        self.frames.iter().map(|frame| frame.at).chain(self.path.iter().copied())
    }

    /// Up to `most` frames, each `[turn, parent, row, col, state, cost]`, and as much of the route.
    pub(super) fn to_json(&self, most: usize) -> Json {
        let (mut states, mut numbers) = (Vec::new(), HashMap::new());
        let frame = |frame: &Frame<'a>| {
            let state = *numbers.entry(frame.state).or_insert_with(|| {
                states.push(shortened(frame.state, 60));
                states.len() - 1
            });
            let cost: Json = rounded(frame.cost, 7).parse().unwrap_or_default();
            json!([frame.turn, frame.parent, frame.at.0, frame.at.1, state, cost])
        };
        let frames: Vec<_> = thinned(&self.frames, most).map(frame).collect();
        let route: Vec<_> = thinned(self.path, most).collect();
        json!({
            "turns": self.turns,
            "frames": frames,
            "states": states,
            "route": route,
            "routeLength": self.path.len(),
        })
    }
}

fn walk(route: &Route) -> Vec<Frame<'_>> {
    let steps = (0..).zip(&route.path).zip(route.states.iter()).zip(wayfare_io::totals(route));
    steps
        .map(|(((parent, &at), state), cost)| Frame { turn: parent + 1, parent, at, state, cost })
        .collect()
}
