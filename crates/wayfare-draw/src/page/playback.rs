//! What the page plays for one entry: its search, or for wayfare, which keeps no trace, its route.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use wayfare::{Board, Position, Route};
use wayfare_io::Leg;
use wayfare_lab::Entry;

use super::thinned;
use crate::sheet::Sheet;
use crate::text::{rounded, shortened};

#[derive(Clone, Copy)]
struct Frame<'a> {
    turn: u64,
    parent: u64,
    at: Position,
    /// The step into it, if that is known.
    leg: Option<Leg>,
    state: &'a str,
    cost: f64,
}

pub(super) struct Playback<'a> {
    sheet: Sheet,
    frames: Vec<Frame<'a>>,
    /// How many frames there would be, had none been left out.
    turns: u64,
    route: Vec<Frame<'a>>,
}

impl<'a> Playback<'a> {
    pub(super) fn new(entry: &'a Entry, board: &Board, sheet: Sheet) -> Self {
        let route = entry.run.route().map(|route| walk(board, route)).unwrap_or_default();
        let Some(trace) = &entry.run.trace else {
            return Self { sheet, frames: route.clone(), turns: route.len() as u64, route };
        };
        let frames = trace.visits.iter().map(|it| Frame {
            turn: it.turn,
            parent: it.parent,
            at: it.at,
            leg: it.leg,
            state: &it.state,
            cost: it.cost,
        });
        Self { sheet, frames: frames.collect(), turns: entry.run.expanded, route }
    }

    /// Every spot that it shows.
    pub(super) fn spots(&self) -> impl Iterator<Item = Position> {
        self.frames.iter().chain(&self.route).map(|frame| self.sheet.spot(frame.at))
    }

    /// Up to `most` frames, each `[turn, parent, state, cost, point]`, and as much of the route.
    pub(super) fn to_json(&self, most: usize) -> Json {
        let (mut states, mut numbers) = (Vec::new(), HashMap::new());
        let frame = |frame: &Frame<'a>| {
            let state = *numbers.entry(frame.state).or_insert_with(|| {
                states.push(shortened(frame.state, 60));
                states.len() - 1
            });
            let cost: Json = rounded(frame.cost, 7).parse().unwrap_or_default();
            json!([frame.turn, frame.parent, state, cost, self.point(frame.at, frame.leg)])
        };
        let frames: Vec<_> = thinned(&self.frames, most).map(frame).collect();
        let mut shown = 0;
        let point = |frame: &Frame| {
            // A line through the points that are kept must still break where the route does.
            let passed = &self.route[std::mem::replace(&mut shown, frame.turn as usize)..shown];
            self.point(frame.at, passed.iter().filter_map(|it| it.leg).find(|it| !it.is_direct()))
        };
        let route: Vec<_> = thinned(&self.route, most).map(point).collect();
        json!({
            "turns": self.turns,
            "frames": frames,
            "states": states,
            "route": route,
            "routeLength": self.route.len(),
        })
    }

    /// A spot's row and column, and then `"link"` or a move over a joined edge, if that led there.
    fn point(&self, at: Position, leg: Option<Leg>) -> Json {
        let (row, col) = self.sheet.spot(at);
        match leg.map(|leg| (leg.offset, leg.is_wrapped)) {
            Some((None, _)) => json!([row, col, "link"]),
            Some((Some(offset), true)) => json!([row, col, [offset.rows, offset.cols]]),
            _ => json!([row, col]),
        }
    }
}

fn walk<'a>(board: &Board, route: &'a Route) -> Vec<Frame<'a>> {
    let legs = [None].into_iter().chain(Leg::along(board, route).map(Some));
    let steps = (0..).zip(legs).zip(wayfare_io::totals(route));
    let frame = |((step, leg), cost): ((usize, _), _)| {
        let (parent, at, state) = (step as u64, route.path[step], &route.states[step]);
        Frame { turn: parent + 1, parent, at, leg, state, cost }
    };
    steps.map(frame).collect()
}
