//! The record of a search. A long one is thinned as it grows, so its size is bounded.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wayfare::graph::{Graph, Node};
use wayfare::rule::oracle::StateId;
use wayfare::{Board, Options, Position, Result, Solver, Wrap};
use wayfare_io::Leg;

use super::{Label, thinning};

/// A search of up to this many turns is kept whole.
const MOST_VISITS: usize = 1 << 17;
/// Of a longer one, the most labels in the even sample. Each keeps its whole path in memory.
const MOST_PATHS: usize = 1 << 12;
/// Naming a state may be a call to another process, so later states go by their numbers.
const MOST_NAMES: usize = 10_000;

/// What a method did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Trace {
    /// The labels that it expanded, in order. Of a long search, the best label of each node and
    /// the whole paths of an even sample, or a sample of those.
    pub visits: Vec<Visit>,
    /// The least cost at which it expanded each cell, in any state.
    pub costs: HashMap<Position, f64>,
    /// The turn at which it first expanded each cell.
    pub first_turns: HashMap<Position, u64>,
    /// For each visit, how many others are more worth keeping.
    ranks: Vec<usize>,
}

impl Trace {
    /// At most `most` of the visits, in order, chosen as those of a long search are.
    pub fn thinned(&self, most: usize) -> impl Iterator<Item = &Visit> {
        self.visits.iter().zip(&self.ranks).filter(move |&(_, &rank)| rank < most).map(|it| it.0)
    }
}

/// One label being expanded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Visit {
    /// Its place in the search, counted from 1.
    pub turn: u64,
    /// The turn of the label that it came from, or 0 for a start.
    pub parent: u64,
    /// The cell.
    pub at: Position,
    /// The step into it, if that is a link or passes a joined edge, and goes further than the next
    /// row and column.
    pub leg: Option<Leg>,
    /// The state, as the rule describes it.
    pub state: Arc<str>,
    /// What it has paid.
    pub cost: f64,
}

#[derive(Default)]
pub(super) struct Recorder {
    /// The cheapest label expanded on each node.
    pub(super) best: FxHashMap<Node, Label>,
    /// Every turn that is a multiple of 2 to the power of `halvings`.
    sample: Vec<Label>,
    halvings: u32,
    first_turns: HashMap<Position, u64>,
    names: FxHashMap<StateId, Arc<str>>,
    /// The board, if it has links or joined edges.
    joined: Option<Board>,
    /// On such a board, the way of each long step between two cells.
    legs: FxHashMap<(Position, Position), Option<Leg>>,
}

impl Recorder {
    pub(super) fn new(solver: &Solver) -> Self {
        let Options { link, links, wrap, .. } = solver.options();
        let is_joined = !link.is_empty() || !links.is_empty() || *wrap != Wrap::default();
        Self { joined: is_joined.then(|| solver.board().clone()), ..Self::default() }
    }

    pub(super) fn record(&mut self, label: &Label, graph: &mut Graph) -> Result<()> {
        self.learn_leg(label, graph)?;
        let node = label.node();
        if self.names.len() < MOST_NAMES && !self.names.contains_key(&node.state) {
            self.names.insert(node.state, graph.describe(node)?);
        }
        if label.beats(self.best.get(&node)) {
            self.best.insert(node, label.clone());
        }
        self.first_turns.entry(node.at).or_insert(label.turn().get());
        if label.turn().get().trailing_zeros() >= self.halvings {
            self.sample.push(label.clone());
        }
        while self.sample.len() > if self.halvings == 0 { MOST_VISITS } else { MOST_PATHS } {
            self.halvings += 1;
            self.sample.retain(|label| label.turn().get().trailing_zeros() >= self.halvings);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Trace {
        let mut costs = HashMap::new();
        for label in self.best.values() {
            let cost = costs.entry(label.cell()).or_insert(f64::INFINITY);
            *cost = label.cost().min(*cost);
        }
        let (best, sample) = (self.best.values().collect(), self.sample.iter().collect());
        let wanted = thinning::most_wanted(best, sample, MOST_VISITS);
        let mut ranks: Vec<_> = (0..wanted.len()).collect();
        ranks.sort_by_cached_key(|&rank| wanted[rank].turn().get());
        let visits = ranks.iter().map(|&rank| self.visit(wanted[rank])).collect();
        Trace { visits, costs, first_turns: self.first_turns, ranks }
    }

    fn learn_leg(&mut self, label: &Label, graph: &mut Graph) -> Result<()> {
        let (Some(board), Some(parent)) = (&self.joined, label.parent()) else { return Ok(()) };
        let (from, to) = (board.triple(parent.cell()), board.triple(label.cell()));
        if from.1.abs_diff(to.1).max(from.2.abs_diff(to.2)) > 1
            && let Entry::Vacant(place) = self.legs.entry((parent.cell(), label.cell()))
        {
            let step = graph.route(&[parent.node(), label.node()])?;
            place.insert(Leg::along(board, &step).find(|it| it.offset.is_none() || it.is_wrapped));
        }
        Ok(())
    }

    fn visit(&self, label: &Label) -> Visit {
        let Node { at, state } = label.node();
        Visit {
            turn: label.turn().get(),
            parent: label.parent().map_or(0, |parent| parent.turn().get()),
            at,
            leg: label.parent().and_then(|parent| *self.legs.get(&(parent.cell(), at))?),
            state: self.names.get(&state).cloned().unwrap_or_else(|| format!("#{state}").into()),
            cost: label.cost(),
        }
    }
}
