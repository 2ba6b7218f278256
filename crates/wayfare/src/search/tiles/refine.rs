//! The exact route, from labels that are only lower bounds: A* from the goals back to the starts,
//! at the true prices, with each label as the estimate of what is left to pay.

use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::heap::Heap;
use crate::node::Node;
use crate::search::Task;
use crate::search::arrays::Arrays;
use crate::{Position, Result};

/// Where many routes tie, the corridor is wide. Past one node for this many labels, beyond the
/// free ones, a flood with exact labels is faster.
const LABELS_PER_NODE: usize = 32;
const FREE_NODES: usize = 1 << 14;
/// The most that a node takes in the list, the table and the heap together.
const NODE_BYTES: usize = 128;

const ADVICE: &str = "many routes nearly tie here, so only a smaller board would shrink it";

/// A way from one node to a goal.
#[derive(Clone, Copy)]
struct Way {
    node: Node,
    cost: f64,
    /// The index of the way from the next node.
    then: Option<usize>,
}

pub(super) struct Refiner<'a> {
    arrays: &'a Arrays<'a>,
    /// The labels are lower bounds along every route that costs no more than this.
    radius: f64,
    ways: Vec<Way>,
    least: FxHashMap<Node, f64>,
    open: Heap,
}

impl<'a> Refiner<'a> {
    pub(super) fn new(arrays: &'a Arrays<'a>, radius: f64) -> Self {
        let (ways, least, open) = Default::default();
        Self { arrays, radius, ways, least, open }
    }

    /// The path, if there is one. `None` if exact labels are needed to tell. The flood made so many
    /// `labels`, and holds so many `bytes`.
    pub(super) fn run(
        mut self,
        cx: &Context,
        task: &Task,
        labels: usize,
        bytes: u64,
    ) -> Result<Option<Option<Vec<Position>>>> {
        let arrays = self.arrays;
        arrays.goal_nodes(task).for_each(|node| self.offer(Way { node, cost: 0.0, then: None }));
        let budget = FREE_NODES + labels / LABELS_PER_NODE;
        let (mut best, mut least_cost) = (None, self.radius.next_up());
        while let Some((key, age, ())) = self.open.pop() {
            let index = !age as usize;
            let Way { node, cost, .. } = self.ways[index];
            if key >= least_cost {
                break;
            } else if self.ways.len() > budget {
                return Ok(None);
            } else if cost > self.least[&node] {
                continue;
            }
            if let Some(paid) = arrays.ends.seed_cost(node).filter(|it| it + cost < least_cost) {
                (best, least_cost) = (Some(index), paid + cost);
            }
            for (node, price) in arrays.all_steps_to(node) {
                self.offer(Way { node, cost: cost + price, then: Some(index) });
            }
            cx.watch.count(1)?;
            cx.afford(bytes + (self.ways.len() * NODE_BYTES) as u64, ADVICE)?;
        }
        if best.is_none() && self.radius < task.max_cost {
            return Ok(None);
        }
        let ways = std::iter::successors(best, |&way| self.ways[way].then);
        Ok(Some(best.map(|_| ways.map(|way| self.ways[way].node.at).collect())))
    }

    fn offer(&mut self, way: Way) {
        let key = way.cost + self.arrays.labels.label(way.node);
        if key <= self.radius {
            let least = self.least.entry(way.node).or_insert(f64::INFINITY);
            if way.cost < *least {
                *least = way.cost;
                self.open.push(key, !self.ways.len() as u64, ());
                self.ways.push(way);
            }
        }
    }
}
