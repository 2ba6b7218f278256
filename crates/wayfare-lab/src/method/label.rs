//! A label: one way to reach a node, with what it has paid.

use std::cell::Cell;
use std::cmp::Ordering;
use std::iter;
use std::rc::Rc;

use wayfare::Position;
use wayfare::graph::Node;

/// A label points to the one that it came from, so it holds its whole path. Clones are cheap.
/// Labels are ordered by cost, and then by node.
#[derive(Clone)]
pub(super) struct Label(Rc<Link>);

struct Link {
    node: Node,
    cost: f64,
    parent: Option<Label>,
    /// When the search took it up, counted from 1; until then 0.
    turn: Cell<u64>,
    /// Its owners are the labels alive, which is how memory is counted.
    _census: Rc<()>,
}

impl Label {
    pub(super) fn new(node: Node, cost: f64, parent: Option<&Self>, census: &Rc<()>) -> Self {
        let (parent, _census) = (parent.cloned(), Rc::clone(census));
        Self(Rc::new(Link { node, cost, parent, turn: Cell::new(0), _census }))
    }

    /// The cell and the state.
    pub(super) fn node(&self) -> Node {
        self.0.node
    }

    pub(super) fn cell(&self) -> Position {
        self.0.node.at
    }

    pub(super) fn cost(&self) -> f64 {
        self.0.cost
    }

    /// Whether it has paid less than the other label, or there is none.
    pub(super) fn beats(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| self.cost() < other.cost())
    }

    pub(super) fn parent(&self) -> Option<&Self> {
        self.0.parent.as_ref()
    }

    pub(super) fn turn(&self) -> &Cell<u64> {
        &self.0.turn
    }

    /// The nodes from the start to here.
    pub(super) fn path(&self) -> Vec<Node> {
        let labels = iter::successors(Some(self), |label| label.parent());
        let mut nodes: Vec<_> = labels.map(Self::node).collect();
        nodes.reverse();
        nodes
    }
}

/// Frees a path in a loop. The default would recurse once for each step.
impl Drop for Link {
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut link) = next.and_then(|label| Rc::into_inner(label.0)) {
            next = link.parent.take();
        }
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cost().total_cmp(&other.cost()).then_with(|| self.node().cmp(&other.node()))
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Label {}
