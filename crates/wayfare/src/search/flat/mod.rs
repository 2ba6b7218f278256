//! Buckets over an automaton, with a label for every cell and state in one padded array.
//!
//! One search ([`flood`]) runs on any of three kernels, from fastest to most general: [`chains`],
//! [`lookup`] and [`computed`].

mod chains;
mod computed;
mod cost;
mod dominators;
mod far;
mod flagged;
mod flood;
mod fold;
mod gated;
mod kernel;
mod layout;
mod link_prices;
mod lookup;
mod offered;
mod queue;

use std::cell::OnceCell;
use std::sync::Arc;

use chains::Chains;
use computed::Computed;
use cost::Cost;
use dominators::Dominators;
use flood::{Aim, Flood};
use fold::Fold;
use kernel::{Kernel, States};
use layout::Layout;
use link_prices::{ByCode, ByPlane, LinkPrices};
use lookup::Lookup;

use super::bound::Slopes;
use super::engine::{Attempt, Choice, Found, Search, Searcher};
use super::gates::Gates;
use super::trace::lost;
use super::{Need, Task};
use crate::compile::{Automaton, Contraction, Edge, contract};
use crate::context::Context;
use crate::node::Seed;
use crate::scratch::Tag;
use crate::{Engine, Result, Speedup};

/// About how many instructions a search spends on each label, on each step out of one, and on
/// each chain of steps.
const WORK_PER_LABEL: usize = 70;
const WORK_PER_STEP: usize = 25;
const WORK_PER_CHAIN: usize = 35;
/// Real costs take this many times as long, chains included, since they tie less and so improve
/// more often.
const WIDE_WORK: f64 = 2.0;

/// With more states than this on each cell, and more labels than [`MANY_LABELS`] in all, most
/// labels are never reached, and an array of them all is a waste.
const MANY_STATES: usize = 64;
const MANY_LABELS: u64 = 1 << 26;

/// On a smaller board, planes of prices cost more to make than contracting saves.
const MIN_PLANED_AREA: u64 = 1 << 12;

/// On a larger board, filling the arrays costs more than short searches save.
const MAX_NEARBY_BYTES: u64 = 1 << 27;
/// Beyond this many rows and columns, a search has enough tiles to fill the lanes of a vector.
const NEAR: usize = 24;
/// A short search gives up on a route that costs this many usual steps more than its distance.
const DETOUR: usize = 8;

#[derive(Clone)]
pub(super) struct Buckets {
    automaton: Arc<Automaton>,
    contraction: Option<Arc<Contraction>>,
    slopes: Option<Slopes>,
    gates: Option<Gates>,
    layout: Layout,
    kind: Kind,
    /// The most that a seed may cost for labels to stay narrow.
    headroom: f64,
    /// What the kernel copies of each cell.
    bytes_per_cell: u64,
    tag: Tag,
    /// For a search whose seeds do not fit narrow labels.
    wide_tag: Tag,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The terrain folds into the table, and labels are `u32`.
    Narrow,
    /// The terrain folds into the table, and labels are `f64`.
    Wide,
    Computed,
}

impl Buckets {
    pub(super) fn new(
        cx: &Context,
        automaton: &Arc<Automaton>,
        slopes: Option<Slopes>,
        gates: Option<Gates>,
    ) -> Self {
        let Context { grid, options, .. } = cx;
        let fold = Fold::new(grid, automaton).filter(|_| options.allows(Speedup::Fold));
        let (kind, headroom, bytes_per_cell) = match fold.map(|fold| fold.narrow_headroom()) {
            Some(Some(headroom)) => (Kind::Narrow, headroom, 1),
            Some(None) => (Kind::Wide, 0.0, 1),
            None => (Kind::Computed, 0.0, Computed::bytes_per_cell(grid, automaton)),
        };
        let (layout, tag) = (
            Layout::new(grid, automaton.states.len(), automaton.classes.sight(grid)),
            Tag::default(),
        );
        let automaton = Arc::clone(automaton);
        Self {
            automaton,
            contraction: None,
            slopes,
            gates,
            layout,
            kind,
            headroom,
            bytes_per_cell,
            tag,
            wide_tag: Tag::default(),
        }
    }

    /// The same engine with its chains contracted, if that is possible and pays.
    pub(super) fn contracted(&self, cx: &Context) -> Option<Self> {
        let Context { grid, options, .. } = cx;
        let is_large =
            grid.board.area() >= MIN_PLANED_AREA || options.engine == Some(Engine::Buckets);
        let folds = self.kind != Kind::Computed
            && Fold::new(grid, &self.automaton)
                .is_some_and(|it| !it.reads_here && !it.minds_corners);
        let has_planes = is_large && self.automaton.classes.count() == 1 && !grid.through_walls;
        let is_plain = grid.shape.is_plain() && self.gates.is_none();
        let contraction = ((folds || has_planes) && is_plain && options.allows(Speedup::Contract))
            .then(|| contract(&self.automaton))??;
        let (kind, bytes_per_cell) = match folds {
            true => (self.kind, self.bytes_per_cell),
            // Planes take more memory than saving a few labels is worth.
            false if 4 * contraction.hubs.len() > 3 * self.layout.states() => return None,
            false => (Kind::Computed, ByPlane::bytes_per_cell(&self.automaton)),
        };
        let layout = Layout::new(cx.grid, contraction.hubs.len(), [0; 3]);
        let contraction = Some(Arc::new(contraction));
        Some(Self {
            contraction,
            layout,
            kind,
            bytes_per_cell,
            tag: Tag::default(),
            wide_tag: Tag::default(),
            ..self.clone()
        })
    }

    /// About how many instructions it takes to expand all the labels on a cell.
    pub(super) fn work(&self) -> f64 {
        let (steps, chains) = match &self.contraction {
            Some(contraction) => (contraction.own_links(), contraction.chains().count()),
            None => (self.automaton.edge_count(), 0),
        };
        let work = WORK_PER_LABEL * self.layout.states() + WORK_PER_STEP * steps;
        match self.kind {
            Kind::Narrow => (work + WORK_PER_CHAIN * chains) as f64,
            _ => work as f64 * WIDE_WORK,
        }
    }

    fn bytes(&self) -> u64 {
        let per_label = if self.kind == Kind::Narrow { 4 } else { 8 };
        let labels = self.layout.nodes().saturating_mul(per_label);
        labels.saturating_add(self.layout.cells() * self.bytes_per_cell)
    }

    /// Searches as far as `near_cost`, if there is one, and declines if that is not far enough.
    fn search_within(&self, search: &Search, near_cost: Option<f64>) -> Result<Attempt> {
        let seeds = &search.ends.seeds;
        // Only the start states are sure to have labels when chains are contracted.
        if self.contraction.is_some()
            && !seeds.iter().all(|it| self.automaton.starts.contains(&it.node.state))
        {
            return Ok(Attempt::Declined);
        }
        match self.kind {
            Kind::Narrow if self.has_whole_buckets(seeds) => self.folded::<u32>(search, near_cost),
            Kind::Narrow => {
                let wide = Self { kind: Kind::Wide, tag: self.wide_tag, ..self.clone() };
                search.cx.watch.afford(wide.bytes(), "whole costs at the starts would halve it")?;
                wide.search_within(search, near_cost)
            }
            Kind::Wide => self.folded::<f64>(search, near_cost),
            Kind::Computed if self.contraction.is_some() => self.chained(search, near_cost, || {
                Some(ByPlane::new(search.cx.grid, &self.automaton, self.layout))
            }),
            Kind::Computed => self.stepwise(search, near_cost, || {
                Some(Computed::new(search.cx.grid, Arc::clone(&self.automaton), self.layout))
            }),
        }
    }

    fn folded<C: Cost>(&self, search: &Search, near_cost: Option<f64>) -> Result<Attempt> {
        let fold = OnceCell::new();
        let fold = || fold.get_or_init(|| Fold::new(search.cx.grid, &self.automaton)).as_ref();
        match self.contraction {
            Some(_) => {
                self.chained(search, near_cost, || Some(ByCode::<C>::new(fold()?, self.layout)))
            }
            None => {
                self.stepwise(search, near_cost, || Some(Lookup::<C>::new(fold()?, self.layout)))
            }
        }
    }

    /// A search with a label for each hub of the contraction.
    fn chained<P: LinkPrices, Keys: FnMut(Edge) -> P::Key>(
        &self,
        search: &Search,
        near_cost: Option<f64>,
        prices: impl FnOnce() -> Option<(P, Keys)>,
    ) -> Result<Attempt> {
        let &Search { cx, task, .. } = search;
        let chains = || {
            Some((Chains::new(cx.grid, self.contraction.as_ref()?, prices()?, self.layout), None))
        };
        self.flood(search, near_cost, chains, |flood, goal| {
            if task.need != Need::Route {
                return Ok(Found::Labels(flood, self.tag));
            }
            let walk = goal.map(|goal| search.replay(flood.path_to(goal)?)).transpose()?;
            cx.pool.put(self.tag, flood);
            Ok(Found::Walk(walk))
        })
    }

    /// A search with a label for each state of the automaton.
    fn stepwise<K: Kernel>(
        &self,
        search: &Search,
        near_cost: Option<f64>,
        kernel: impl FnOnce() -> Option<K>,
    ) -> Result<Attempt> {
        let Self { automaton, layout, .. } = self;
        let dominators = || Dominators::new(search.cx.options, automaton, layout);
        let build = || Some(((kernel()?, States::of(automaton)), dominators()));
        self.flood(search, near_cost, build, |flood, _| Ok(Found::Labels(flood, self.tag)))
    }

    fn flood<K: Kernel>(
        &self,
        &Search { cx, task, ends, .. }: &Search,
        near_cost: Option<f64>,
        build: impl FnOnce() -> Option<((K, States), Option<Dominators<K::Cost>>)>,
        finish: impl FnOnce(Box<Flood<K>>, Option<usize>) -> Result<Found>,
    ) -> Result<Attempt> {
        let mut flood = cx.scratch(self.tag, self.bytes(), || {
            let (kernel, dominators) = build().ok_or_else(lost)?;
            Flood::new(cx, kernel, self.layout, dominators, self.gates.as_ref(), self.bytes())
        })?;
        cx.watch.expect_labels(self.layout.nodes());
        if near_cost.is_some() {
            flood.warm(&cx.grid.board, task.starts[0].at, task.goals[0]);
        }

        // A loose bound saves little once a front has met the edges, and in a maze any is loose.
        let pays = |slopes: &&Slopes| (slopes.is_tight && !task.winds) || near_cost.is_some();
        let slopes = self.slopes.as_ref().filter(pays);
        let aim = Aim {
            ends,
            goals: task.stops().iter().map(|&at| self.layout.cell(at)).collect(),
            max_cost: near_cost.map_or(task.max_cost, |cost| cost.min(task.max_cost)),
            bound: slopes
                .filter(|_| task.is_plain_route())
                .map(|it| it.towards(cx.grid, &task.goals)),
            prunes: task.may_prune() && cx.options.allows(Speedup::Dominance),
        };
        let goal = flood.run(cx, &aim)?;
        if goal.is_none() && aim.max_cost < task.max_cost {
            cx.pool.put(self.tag, flood);
            return Ok(Attempt::Declined);
        }
        let choice =
            Choice { engine: Engine::Buckets, reason: K::REASON, states: self.layout.states() };
        Ok(Attempt::Done(finish(flood, goal)?, choice))
    }
}

impl Searcher for Buckets {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        let (states, labels) = (self.layout.states(), self.layout.nodes());
        let is_compact = states <= MANY_STATES || labels <= MANY_LABELS;
        let fits = is_compact && labels <= u32::MAX.into() && !self.automaton.states.is_empty();
        (fits && (self.contraction.is_none() || task.may_contract())).then(|| self.bytes())
    }

    fn search(&self, search: &Search) -> Result<Attempt> {
        self.search_within(search, None)
    }

    fn has_whole_buckets(&self, seeds: &[Seed]) -> bool {
        let fits = |seed: &Seed| seed.cost.fract() == 0.0 && seed.cost <= self.headroom;
        self.kind == Kind::Narrow && seeds.iter().all(fits)
    }
}

/// Buckets, for a goal so close that tiles would leave most of their lanes empty.
pub(super) struct Nearby(Buckets);

impl Nearby {
    pub(super) fn new(cx: &Context, buckets: &Buckets) -> Option<Self> {
        let is_wanted = cx.options.engine.is_none() && cx.options.allows(Speedup::Nearby);
        (is_wanted && buckets.bytes() <= MAX_NEARBY_BYTES).then(|| Self(buckets.clone()))
    }

    /// The most that a route may cost and still count as near.
    fn near_cost(&self, task: &Task) -> Option<f64> {
        let (&[start], &[goal]) = (&task.starts[..], &task.goals[..]) else { return None };
        let distance = start.at.0.abs_diff(goal.0) + start.at.1.abs_diff(goal.1);
        let cost = self.0.slopes.as_ref()?.usual_price * (distance + DETOUR) as f64;
        (distance <= NEAR && task.is_plain_route() && start.cost == 0.0).then_some(cost)
    }
}

impl Searcher for Nearby {
    fn bytes_for(&self, task: &Task) -> Option<u64> {
        self.near_cost(task).and(self.0.bytes_for(task))
    }

    fn search(&self, search: &Search) -> Result<Attempt> {
        self.0.search_within(search, self.near_cost(search.task))
    }
}
