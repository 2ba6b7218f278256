//! The rule's answers, each stored once for all the steps that the rule cannot tell apart.
//!
//! The table learns what the rule reads as it goes. When an answer depends on a fact that the keys
//! leave out, the keys grow and the table starts again, which can happen once for each fact and
//! each cell nearby.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::places::{MAX_ANSWERS, PlaceTable};
use super::ranks::Ranks;
use crate::context::Context;
use crate::grid::Grid;
use crate::node::Node;
use crate::rule::oracle::{Rank, Reply, StateId, Successors};
use crate::rule::{Facts, Price, Probe, Reads, Step};
use crate::scratch::{Scratch, Tag};
use crate::{Position, Result};

pub(super) const MAX_BATCH: usize = 1 << 14;

/// A step, reduced to what the rule reads. Values are held as the board's keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) state: StateId,
    pub(super) stride: u16,
    pub(super) wall: bool,
    pub(super) here: u64,
    pub(super) there: u64,
    /// For each probe: the key, 0 if the value is not read, or [`CLOSED`].
    pub(super) near: SmallVec<[u64; 2]>,
}

/// No value has this key.
pub(super) const CLOSED: u64 = u64::MAX;

/// Steps to put to the rule, each with the key for its answer.
#[derive(Default)]
pub(super) struct Batch<'a> {
    keys: Vec<Key>,
    questions: Vec<(StateId, Step<'a>)>,
}

impl<'a> Batch<'a> {
    pub(super) fn with_capacity(steps: usize) -> Self {
        Self { keys: Vec::with_capacity(steps), questions: Vec::with_capacity(steps) }
    }

    #[inline]
    pub(super) fn push(&mut self, key: Key, step: Step<'a>) {
        self.questions.push((key.state, step));
        self.keys.push(key);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    pub(super) reads: Reads,
    /// The cells around that are read with each move, or with all if the move is not read.
    pub(super) probes: Vec<Vec<Probe>>,
    pub(super) steps: FxHashMap<Key, Reply<Successors>>,
    /// By state and kind of link, which is 0 unless the rule reads anything of a link.
    pub(super) links: FxHashMap<(StateId, u32), Reply<Successors>>,
    pub(super) reads_links: bool,
    pub(super) starts: PlaceTable<Vec<StateId>>,
    pub(super) accepts: PlaceTable<bool>,
    ranks: Ranks,
    states: usize,
    /// Whether each state stands for the first of its group.
    pub(super) is_optimistic: bool,
    /// That of the copies which go on learning.
    pub(crate) tag: Tag,
}

impl Scratch for Table {
    fn bytes(&self) -> u64 {
        let answer = size_of::<(Key, Reply<Successors>)>() + size_of::<(StateId, Price)>();
        let places = self.starts.answers.capacity() + self.accepts.answers.capacity();
        ((self.steps.capacity() + self.links.capacity()) * answer
            + places * 64
            + self.ranks.bytes()) as u64
    }

    /// An answer that is keyed by a position may have read any cell near it.
    fn refresh(&mut self, _: &Grid, _: Position) {
        if self.reads.any(Reads::POSITION) {
            self.steps = FxHashMap::default();
        }
        self.starts.forget_positions();
        self.accepts.forget_positions();
    }
}

impl Table {
    /// A table of the rule as if a walker's rank never changed: see [`optimism`](super::optimism).
    pub(crate) fn optimistic() -> Self {
        Self { is_optimistic: true, ..Self::default() }
    }

    /// The number of states met so far.
    pub(crate) fn states(&self) -> usize {
        self.states
    }

    /// Whether two steps with one state and one move may have different outcomes.
    pub(crate) fn reads_cells(&self) -> bool {
        self.reads.any(Reads::HERE | Reads::THERE | Reads::WALL | Reads::NEAR | Reads::POSITION)
    }

    /// The outcomes of a step that the board allows, if the rule has been asked about its like.
    #[inline]
    pub(crate) fn known_step(
        &self,
        grid: &Grid,
        from: Node,
        stride: usize,
        to: Position,
    ) -> Option<&Reply<Successors>> {
        self.steps.get(&self.key(grid, from, stride, to))
    }

    /// Lists the moves from a node, and then the links.
    pub(crate) fn expand<I: Iterator<Item = Node>>(
        &mut self,
        cx: &Context,
        from: Node,
        upcoming: impl FnOnce() -> I,
        steps: &mut Vec<(Node, f64)>,
    ) -> Result<()> {
        self.expand_moves(cx, from, upcoming, steps)?;
        self.expand_links(cx, from, steps, |joint, _, _| joint.exits(from.at, false))
    }

    /// Lists the moves from a node. If the rule must be asked, it is asked about `upcoming` nodes
    /// in the same batch, because a call to another process costs as much as dozens of answers.
    pub(crate) fn expand_moves<I: Iterator<Item = Node>>(
        &mut self,
        cx: &Context,
        from: Node,
        upcoming: impl FnOnce() -> I,
        steps: &mut Vec<(Node, f64)>,
    ) -> Result<()> {
        if !self.expand_known(cx.grid, from, steps)? {
            self.learn(cx, upcoming().chain([from]))?;
            while !self.expand_known(cx.grid, from, steps)? {
                self.learn(cx, [from].into_iter())?;
            }
        }
        Ok(())
    }

    /// Drops the answers for a node that will not be expanded again, if they serve no other.
    #[inline]
    pub(crate) fn forget(&mut self, grid: &Grid, node: Node) {
        if self.reads.any(Reads::POSITION) {
            for stride in 0..grid.strides.len() {
                self.steps.remove(&self.key(grid, node, stride, node.at));
            }
        }
    }

    #[inline]
    pub(crate) fn rank(&mut self, cx: &Context, state: StateId) -> Result<Rank> {
        self.ranks.get(cx, state, self.states)
    }

    pub(super) fn first_of_group(&mut self, cx: &Context, state: StateId) -> Result<StateId> {
        self.meet(state);
        self.ranks.first_of_group(cx, state, self.states)
    }

    /// Starts again, for an oracle that will now answer in another way.
    pub(super) fn forget_steps(&mut self) {
        self.reads = Reads::default();
        self.probes.clear();
        self.steps.clear();
    }

    /// Whether the rule ranks any of the states met so far.
    pub(crate) fn is_ranked(&mut self, cx: &Context) -> Result<bool> {
        self.ranks.learn(cx, self.states).map(|()| self.ranks.any())
    }

    /// Asks the rule, and stores its answers. Returns false, having emptied the table instead, if
    /// the rule read a fact that the keys leave out.
    pub(super) fn learn_steps(&mut self, cx: &Context, batch: Batch) -> Result<bool> {
        let Batch { keys, questions } = batch;
        let mut replies = cx.asker.step(&questions, &cx.watch)?;
        let reads = questions.iter().fold(self.reads, |reads, (_, step)| reads | step.reads());
        if reads != self.reads {
            self.forget_steps();
            self.reads = reads;
            return Ok(false);
        } else if reads.any(Reads::NEAR) && !reads.any(Reads::POSITION) {
            self.probes.resize(cx.grid.strides.len(), Vec::new());
            let mut has_grown = false;
            for (key, (_, step)) in keys.iter().zip(&questions) {
                let known = &mut self.probes[usize::from(key.stride)];
                step.probes.borrow().iter().for_each(|probe| has_grown |= probe.join(known));
            }
            if has_grown {
                self.steps.clear();
                return Ok(false);
            }
        }
        replies.iter().flatten().flat_map(|it| it.iter()).for_each(|&(state, _)| self.meet(state));
        if self.is_optimistic {
            for (state, _) in replies.iter_mut().flatten().flat_map(|it| &mut it.0) {
                *state = self.first_of_group(cx, *state)?;
            }
        }
        self.steps.extend(keys.into_iter().zip(replies));
        Ok(true)
    }

    pub(super) fn meet(&mut self, state: StateId) {
        self.states = self.states.max(state as usize + 1);
    }

    #[inline]
    fn key(&self, grid: &Grid, Node { at, state }: Node, stride: usize, to: Position) -> Key {
        let (board, reads) = (&grid.board, self.reads);
        let mut key = Key { state, ..Key::default() };
        if reads.any(Reads::MOVE | Reads::POSITION) {
            key.stride = stride as u16;
        }
        if reads.any(Reads::POSITION) {
            return Key { here: board.index(at), ..key };
        }
        if reads.any(Reads::HERE) {
            key.here = board.key(at);
        }
        if reads.any(Reads::THERE) {
            key.there = board.key(to);
        }
        if reads.any(Reads::WALL) {
            key.wall = grid.weight(to).is_none();
        }
        for probe in self.probes.get(usize::from(key.stride)).into_iter().flatten() {
            key.near.push(match grid.open_near(to, probe.from(&grid.strides[stride])) {
                Some(near) if probe.reads_value => board.key(near),
                Some(_) => 0,
                None => CLOSED,
            });
        }
        key
    }

    /// Lists the steps from a node, or returns false if an answer is missing.
    #[inline]
    fn expand_known(&self, grid: &Grid, from: Node, steps: &mut Vec<(Node, f64)>) -> Result<bool> {
        steps.clear();
        for index in 0..grid.strides.len() {
            let Some((at, terrain)) = grid.step(from.at, index) else { continue };
            let Some(reply) = self.known_step(grid, from, index, at) else { return Ok(false) };
            for &(state, price) in reply.as_deref().map_err(Clone::clone)? {
                let price = price.on_step(grid, from.at, index, terrain)?;
                steps.extend((price < f64::INFINITY).then_some((Node { at, state }, price)));
            }
        }
        Ok(true)
    }

    /// Asks the rule about the steps from these nodes that the table cannot answer.
    fn learn(&mut self, cx: &Context, nodes: impl Iterator<Item = Node>) -> Result<()> {
        if self.steps.len() > MAX_ANSWERS {
            self.steps.clear();
        }
        let (mut batch, mut asked) = (Batch::default(), FxHashSet::default());
        for from in nodes {
            for (index, stride) in cx.grid.strides.iter().enumerate() {
                let Some((to, _)) = cx.grid.step(from.at, index) else { continue };
                let key = self.key(cx.grid, from, index, to);
                if !self.steps.contains_key(&key) && asked.insert(key.clone()) {
                    batch.push(key, Step::new(cx.grid, Facts::of(cx.grid, from.at, stride)));
                }
            }
            if batch.keys.len() >= MAX_BATCH {
                self.learn_steps(cx, std::mem::take(&mut batch))?;
                asked.clear();
            }
        }
        self.learn_steps(cx, batch).map(drop)
    }
}

impl Context<'_> {
    /// Works on a table that may go on learning: an idle one, or else a copy of `compiled`.
    pub(crate) fn with_table<T>(
        &self,
        compiled: &Table,
        work: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Result<T> {
        let mut table = self.scratch(compiled.tag, 0, || Ok(compiled.clone()))?;
        let result = work(&mut table)?;
        self.pool.put(compiled.tag, table);
        Ok(result)
    }
}
