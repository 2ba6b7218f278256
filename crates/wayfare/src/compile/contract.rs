//! Contracts forced chains, so that far fewer states need a label.
//!
//! A label exists to let the cheapest of several ways in beat the others, so whatever has only one
//! way in needs none. To find more such things, edges are first grouped into *hubs*: the edges that
//! the same set of states have. To enter a state is to enter all its hubs.
//!
//! With runs of 4 to 10 steps, all 14 states that may turn north or south share one hub, and those
//! that may turn east or west another. Every other hub goes on straight, and has one way in. So 2
//! labels a cell do the work of 40, and an expansion walks a whole run.

use std::collections::BTreeMap;

use super::automaton::{Accepts, Automaton, Edge};

/// An automaton whose states are hubs, and whose edges are chains of steps.
pub(crate) struct Contraction {
    pub(crate) hubs: Vec<Hub>,
    /// The hubs that each state of the original automaton enters.
    pub(crate) entered: Vec<Vec<u32>>,
}

pub(crate) struct Hub {
    pub(crate) accepting: bool,
    /// Each link is an edge, taken from where the last one ended, and the state that it enters.
    pub(crate) chains: Vec<Vec<(Edge, usize)>>,
}

/// `None` unless each edge leads to one state whatever the class, and the result is less work.
pub(crate) fn contract(automaton: &Automaton) -> Option<Contraction> {
    let is_plain = automaton.states.iter().all(|it| !matches!(it.accepts, Accepts::OnSomeCells(_)));
    let targets = (automaton.states.len() > 1 && is_plain && !automaton.is_reversed)
        .then(|| targets(automaton))??;
    let groups = group_edges(automaton);

    let mut ways_in = vec![0; automaton.states.len()];
    groups.values().flatten().for_each(|edge| ways_in[targets[edge.row]] += 1);
    automaton.starts.iter().for_each(|&state| ways_in[state as usize] += 2);

    // A state has at most one edge that follows on without a label, so that chains do not fork.
    let mut follows = vec![None; automaton.states.len()];
    let mut entered = vec![Vec::new(); automaton.states.len()];
    let mut hubs: Vec<(bool, &[Edge])> = Vec::new();
    for (owners, edges) in &groups {
        match (&owners[..], &edges[..]) {
            (&[state], &[edge]) if ways_in[state] == 1 => follows[state] = Some(edge),
            _ => {
                owners.iter().for_each(|&state| entered[state].push(hubs.len() as u32));
                hubs.push((
                    owners
                        .iter()
                        .all(|&state| automaton.states[state].accepts == Accepts::Everywhere),
                    edges,
                ));
            }
        }
    }
    add_accepting_hub(automaton, &mut hubs, &mut entered);

    let chain = |&first: &Edge| {
        let edges = std::iter::successors(Some(first), |edge| follows[targets[edge.row]]);
        edges.map(|edge| (edge, targets[edge.row])).collect()
    };
    let hub = |(accepting, edges): (_, &[Edge])| Hub {
        accepting,
        chains: edges.iter().map(chain).collect(),
    };
    let contraction = Contraction { hubs: hubs.into_iter().map(hub).collect(), entered };
    let pays = (1..automaton.states.len()).contains(&contraction.hubs.len())
        && work(contraction.hubs.len(), contraction.links())
            < work(automaton.states.len(), automaton.edge_count());
    pays.then_some(contraction)
}

impl Contraction {
    /// The steps that expanding every hub takes.
    pub(crate) fn links(&self) -> usize {
        self.chains().map(|chain| self.links_of(chain)).sum()
    }

    /// The same, where each chain is cut to its [`own_steps`](Self::own_steps).
    pub(crate) fn own_links(&self) -> usize {
        self.chains().map(|chain| self.links_of(&chain[..self.own_steps(chain)])).sum()
    }

    /// How many steps a chain takes before the same chain, begun one cell further on, enters every
    /// hub that it would. All of them, if it bends.
    pub(crate) fn own_steps(&self, chain: &[(Edge, usize)]) -> usize {
        if chain.iter().any(|step| step.0.stride != chain[0].0.stride) {
            return chain.len();
        }
        let adds_nothing = |[before, step]: &&[(Edge, usize); 2]| {
            self.entered[step.1].iter().all(|hub| self.entered[before.1].contains(hub))
        };
        chain.len() - chain.array_windows().rev().take_while(adds_nothing).count()
    }

    pub(crate) fn chains(&self) -> impl Iterator<Item = &[(Edge, usize)]> {
        self.hubs.iter().flat_map(|hub| &hub.chains).map(Vec::as_slice)
    }

    fn links_of(&self, steps: &[(Edge, usize)]) -> usize {
        steps.iter().map(|&(_, state)| self.entered[state].len().max(1)).sum()
    }
}

/// The work on one cell. A label's trip through the queue costs about as much as four edges.
fn work(labels: usize, edges: usize) -> usize {
    4 * labels + edges
}

/// The one state that each row leads to.
fn targets(automaton: &Automaton) -> Option<Vec<usize>> {
    let target = |row: &Vec<_>| {
        let mut nexts = row.iter().flatten().map(|outcome: &super::Outcome| outcome.next as usize);
        nexts.next().filter(|&first| nexts.all(|next| next == first))
    };
    automaton.rows.iter().map(target).collect()
}

/// Each set of states, with the edges that exactly those states have.
fn group_edges(automaton: &Automaton) -> BTreeMap<Vec<usize>, Vec<Edge>> {
    let mut owners = BTreeMap::<_, Vec<_>>::new();
    for (index, state) in automaton.states.iter().enumerate() {
        state.edges.iter().for_each(|&edge| owners.entry(edge).or_default().push(index));
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (edge, mut owners) in owners {
        owners.dedup();
        groups.entry(owners).or_default().push(edge);
    }
    groups
}

/// Gives a hub with no edges to the accepting states that enter no accepting hub.
fn add_accepting_hub(
    automaton: &Automaton,
    hubs: &mut Vec<(bool, &[Edge])>,
    entered: &mut [Vec<u32>],
) {
    let mut needed = false;
    for (state, entered) in automaton.states.iter().zip(entered) {
        if state.accepts == Accepts::Everywhere && !entered.iter().any(|&hub| hubs[hub as usize].0)
        {
            entered.push(hubs.len() as u32);
            needed = true;
        }
    }
    hubs.extend(needed.then_some((true, &[][..])));
}
