//! All that a method sees of its problem. The budget, the counting and the tracing hide in here.

use std::rc::Rc;
use std::time::Instant;

use rustc_hash::FxHashSet;
use wayfare::graph::{Graph, Node};
use wayfare::{Error, Limit, Position, Query, Result, Revisits, Solver, Value};

use super::trace::Recorder;
use super::{Budget, Label, Stop};

/// A label, with its share of a method's table and queue.
const LABEL_BYTES: u64 = 192;
/// Memory for each node of the budget, and for any budget however small.
const NODE_BYTES: u64 = 2 * LABEL_BYTES;
const LEAST_BYTES: u64 = 16 << 20;
const NODES_PER_CLOCK_CHECK: u64 = 64;

pub(super) struct Search<'a> {
    pub(super) graph: Graph<'a>,
    starts: Vec<(Node, f64)>,
    /// Sorted.
    goals: Vec<Position>,
    /// Cells that no step may enter.
    barred: FxHashSet<Position>,
    revisits: Revisits,
    max_cost: f64,
    budget: Budget,
    pub(super) began: Instant,
    pub(super) expanded: u64,
    census: Rc<()>,
    pub(super) recorder: Option<Recorder>,
}

/// What the methods call.
impl Search<'_> {
    /// A label for each node where a route may begin.
    pub(super) fn starts(&self) -> Result<Vec<Label>, Stop> {
        self.labels(self.starts.iter().copied(), None)
    }

    /// A label for each step from this one.
    pub(super) fn expand(&mut self, label: &Label) -> Result<Vec<Label>, Stop> {
        self.count(label)?;
        let steps = self.graph.steps(label.node())?.into_iter();
        let open = steps.filter(|(node, _)| !self.barred.contains(&node.at));
        self.labels(open.map(|(node, price)| (node, label.cost() + price)), Some(label))
    }

    /// Whether a route may end here: on a goal, in a state that the rule accepts.
    pub(super) fn is_goal(&mut self, label: &Label) -> Result<bool, Stop> {
        if self.goals.binary_search(&label.cell()).is_err() || !self.graph.accepts(label.node())? {
            return Ok(false);
        }
        self.count(label).map(|()| true)
    }

    /// Whether this is the start of a route that may enter its start once more.
    pub(super) fn may_return_to(&self, label: &Label) -> bool {
        self.revisits == Revisits::Start && label.parent().is_none()
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(solver: &'a Solver, query: &Query, budget: Budget) -> Result<Self> {
        let max_cost = query.max_cost.unwrap_or(f64::INFINITY);
        if max_cost.is_nan() || max_cost < 0.0 {
            return Err(Error::invalid("max_cost", Value::from(max_cost), "a number, 0 or more"));
        }
        let mut graph = solver.graph();
        Ok(Self {
            starts: graph.starts(query)?,
            goals: graph.goals(query)?,
            graph,
            barred: FxHashSet::default(),
            revisits: query.revisits,
            // As in the solver, rounding must not rule out a route that costs just the limit.
            max_cost: max_cost + (max_cost * 1e-12).min(0.5),
            budget,
            began: Instant::now(),
            expanded: 0,
            census: Rc::default(),
            recorder: budget.trace.then(|| Recorder::new(solver)),
        })
    }

    /// Makes this a fresh search for the ways on from a label that do not step back on its path.
    pub(super) fn restart_from(&mut self, label: &Label) {
        self.starts = vec![(label.node(), label.cost())];
        self.barred = label.path().iter().map(|node| node.at).collect();
        (self.began, self.expanded, self.census) = (Instant::now(), 0, Rc::default());
    }

    fn labels(
        &self,
        offers: impl Iterator<Item = (Node, f64)>,
        parent: Option<&Label>,
    ) -> Result<Vec<Label>, Stop> {
        let earned = self.budget.nodes.saturating_mul(NODE_BYTES).max(LEAST_BYTES);
        let allowed = earned.min(self.budget.max_memory);
        let label = |(node, cost)| {
            let needed = Rc::strong_count(&self.census) as u64 * LABEL_BYTES;
            if needed > allowed {
                return Err(Stop::Memory(allowed));
            }
            Ok(Label::new(node, cost, parent, &self.census))
        };
        offers.filter(|&(_, cost)| cost <= self.max_cost).map(label).collect()
    }

    /// Charges the budget for taking up a label, once.
    fn count(&mut self, label: &Label) -> Result<(), Stop> {
        if label.turn().get() > 0 {
            return Ok(());
        }
        if self.expanded >= self.budget.nodes {
            return Err(Stop::Nodes(self.budget.nodes));
        }
        let time = self.budget.time.filter(|_| self.expanded.is_multiple_of(NODES_PER_CLOCK_CHECK));
        if let Some(time) = time.filter(|&time| self.began.elapsed() >= time) {
            return Err(Error::from(Limit::Time(time)).into());
        }
        self.expanded += 1;
        label.turn().set(self.expanded);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(label, &mut self.graph)?;
        }
        Ok(())
    }
}
