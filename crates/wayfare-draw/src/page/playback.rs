//! What the page plays for one entry: its search, or for wayfare, which keeps no trace, its route.

use std::mem;

use serde_json::{Value as Json, json};
use wayfare::{Board, Position, Route};
use wayfare_io::Leg;
use wayfare_lab::{Entry, Trace, Visit};

use super::packing::{differences, packed};
use super::thinned;
use super::window::Window;
use crate::sheet::Sheet;
use crate::states::numbered;
use crate::text::{rounded, shortened};

/// The script adds prices up, and shows fewer digits than this of their sum.
const PRICE_DIGITS: usize = 9;
/// In place of the index of a frame's parent.
const NO_PARENT: i64 = -1;
const PARENT_LEFT_OUT: i64 = -2;

#[derive(Clone, Copy)]
struct Frame<'a> {
    turn: u64,
    /// The turn that it came from, or 0.
    parent: u64,
    at: Position,
    /// The step into it, if that is known.
    leg: Option<Leg>,
    state: &'a str,
    cost: f64,
}

pub(super) struct Playback<'a> {
    sheet: Sheet,
    trace: Option<&'a Trace>,
    /// How many frames there would be, had none been left out.
    turns: u64,
    route: Vec<Frame<'a>>,
}

impl<'a> Playback<'a> {
    pub(super) fn new(entry: &'a Entry, board: &Board, sheet: Sheet) -> Self {
        let route = entry.run.route().map(|route| walk(board, route)).unwrap_or_default();
        let trace = entry.run.trace.as_ref();
        let turns = if trace.is_some() { entry.run.expanded } else { route.len() as u64 };
        Self { sheet, trace, turns, route }
    }

    /// Every spot that it reaches, with a turn at which it does. The first such turn is among them.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = (Position, u64)> {
        let searched = self.trace.iter().flat_map(|it| &it.first_turns).map(|(&at, &it)| (at, it));
        let walked = self.route.iter().filter(|_| self.trace.is_none()).map(|it| (it.at, it.turn));
        searched.chain(walked).map(|(at, turn)| (self.sheet.spot(at), turn))
    }

    /// Up to `most` frames of the search and of the route. The shading is never thinned.
    pub(super) fn pack(&self, window: &Window, most: usize) -> String {
        let frame = |it: &'a Visit| {
            let Visit { turn, parent, at, leg, cost, .. } = *it;
            Frame { turn, parent, at, leg, state: &it.state, cost }
        };
        let search = self.trace.map(|trace| trace.thinned(most).map(frame).collect::<Vec<_>>());
        packed(&json!({
            "turns": self.turns,
            "firstTurns": differences(window.first_turns(self.arrivals())),
            "search": search.map(|frames| self.columns(&frames)),
            "route": self.columns(&self.thinned_route(most)),
            "routeLength": self.route.len(),
        }))
    }

    /// A line through the frames that are kept still breaks where the route does.
    fn thinned_route(&self, most: usize) -> Vec<Frame<'a>> {
        let mut shown = 0;
        let joined = |frame: &Frame<'a>| {
            let parent = mem::replace(&mut shown, frame.turn);
            let passed = &self.route[parent as usize..frame.turn as usize];
            let leg = passed.iter().filter_map(|it| it.leg).find(|it| !it.is_direct());
            Frame { parent, leg, ..*frame }
        };
        thinned(&self.route, most).map(joined).collect()
    }

    fn columns(&self, frames: &[Frame<'a>]) -> Json {
        let parent = |frame: &Frame| frames.binary_search_by_key(&frame.parent, |it| it.turn).ok();
        let parents = frames.iter().map(|frame| match (frame.parent, parent(frame)) {
            (0, _) => NO_PARENT,
            (_, index) => index.map_or(PARENT_LEFT_OUT, |index| index as i64),
        });
        let prices = frames.iter().map(|frame| {
            let price = frame.cost - parent(frame).map_or(0.0, |index| frames[index].cost);
            rounded(price, PRICE_DIGITS).parse::<Json>().unwrap_or_default()
        });
        let (states, names) = numbered(frames.iter().map(|frame| frame.state));
        let spots = || frames.iter().map(|frame| self.sheet.spot(frame.at));
        json!({
            "turns": differences(frames.iter().map(|frame| frame.turn as i64)),
            "parents": differences(parents),
            "rows": differences(spots().map(|spot| spot.0 as i64)),
            "cols": differences(spots().map(|spot| spot.1 as i64)),
            "ways": frames.iter().map(|frame| way(frame.leg)).collect::<Json>(),
            "prices": prices.collect::<Json>(),
            "states": states,
            "names": names.iter().map(|name| shortened(name, 60)).collect::<Json>(),
        })
    }
}

/// `"link"`, a move over a joined edge, or else 0.
fn way(leg: Option<Leg>) -> Json {
    match leg.map(|leg| (leg.offset, leg.is_wrapped)) {
        Some((None, _)) => json!("link"),
        Some((Some(offset), true)) => json!([offset.rows, offset.cols]),
        _ => json!(0),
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
