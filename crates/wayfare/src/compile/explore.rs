//! Asks the rule everything that a search could need, breadth first from its start states.

use std::sync::OnceLock;

use super::automaton::{Accepts, Automaton, Edge, Outcome, Row, State};
use super::classes::{Classes, MAX_KINDS};
use super::contract::contract;
use super::lazy::{Lazy, Reason};
use super::planes::planes;
use super::table::{Batch, Key, Table};
use crate::context::Context;
use crate::grid::Basis;
use crate::interner::Interner;
use crate::rule::oracle::StateId;
use crate::rule::{Place, Reads, Step, Tracing};
use crate::{Error, Position, Speedup};

const MAX_STATES: usize = 4096;
/// A rank prunes most states, so a ranked rule does well lazily, and is often endless.
const MAX_RANKED_STATES: usize = 512;
/// On a board this large, it pays to find out whether more states than that would contract.
const LARGE_BOARD: u64 = 1 << 17;
/// If a sample of cells has more start states than this, every cell may have its own.
const MAX_SAMPLED_STARTS: usize = 16;

/// Fills `table` and lays it out. If it gives up, what it has learnt without tracing stays there.
pub(crate) fn explore(cx: &Context, table: &mut Table) -> Result<Automaton, Lazy> {
    let Context { grid, options, .. } = cx;
    if !options.allows(Speedup::Eager) {
        return Err(Reason::Asked.into());
    } else if grid.board.is_sparse() {
        return Err(Reason::Sparse.into());
    } else if grid.through_walls && grid.has_holes {
        return Err(Reason::Holes.into());
    }
    // A table over few values is faster than a formula of them.
    let has_numbers = !grid.through_walls && grid.board.open_symbol().is_none();
    let slopes = (grid.board.byte_codes().is_some() || !has_numbers).then_some(Tracing::Slopes);
    let ways = slopes.into_iter().chain(has_numbers.then_some(Tracing::Values));
    for tracing in ways.filter(|_| options.allows(Speedup::Trace)) {
        match explore_with(cx, table, tracing) {
            Err(Lazy::Because(reason)) if table.reads.any(Reads::TRACING) => {
                table.forget_steps();
                // An oracle may decline to trace the slopes once for each pair of values.
                if !matches!(reason, Reason::ManyValues | Reason::Reals) {
                    reason
                        .against_tracing()
                        .map(|text| grid.untraced.get_or_init(|| text.to_owned()));
                    break;
                }
            }
            result => return result,
        }
    }
    explore_with(cx, table, Tracing::Off)
}

fn explore_with(cx: &Context, table: &mut Table, tracing: Tracing) -> Result<Automaton, Lazy> {
    let (starts, has_every_start) = start_states(cx, table)?;
    let ranked = cx.options.allows(Speedup::Rank) && table.is_ranked(cx)?;
    let max_states =
        if ranked && cx.grid.board.area() < LARGE_BOARD { MAX_RANKED_STATES } else { MAX_STATES };
    loop {
        if table.reads.any(Reads::POSITION) {
            let reads_reals = table.reads.any(Reads::REAL);
            return Err(if reads_reals { Reason::Reals } else { Reason::Positions }.into());
        }
        let classes = Classes::new(cx.grid, table).ok_or(Reason::ManyValues)?;
        let explorer = Explorer::new(cx, table, classes, tracing);
        if let Some(automaton) = explorer.run(&starts, max_states)? {
            let is_wasteful = ranked
                && automaton.states.len() > MAX_RANKED_STATES
                && contract(&automaton).is_none();
            return if is_wasteful {
                Err(Reason::ManyStates.into())
            } else {
                Ok(Automaton { has_every_start, ..automaton })
            };
        }
    }
}

/// The states in which a walker may start, and whether they are those of every open cell. If not,
/// they are those of a sample, and a search that starts in another is lazy.
fn start_states(cx: &Context, table: &mut Table) -> Result<(Vec<StateId>, bool), Lazy> {
    let (board, is_open) = (&cx.grid.board, |&at: &Position| cx.grid.weight(at).is_some());
    let (mut cells, mut is_complete) = (vec![(0, 0)], true);
    table.learn_starts(cx, &cells)?;
    if table.starts.reads == Reads::HERE {
        let each = board.cell_of_each_value(MAX_KINDS);
        (is_complete, cells) = (each.is_some(), each.unwrap_or_default());
        cells.retain(|&at| board.weight(at).is_some());
        table.learn_starts(cx, &cells)?;
    }
    if !is_complete || table.starts.reads.any(Reads::POSITION) {
        (is_complete, cells) = (false, board.scattered_cells().filter(is_open).collect());
        table.learn_starts(cx, &cells)?;
    }
    let replies =
        cells.iter().map(|&at| table.known_start(cx.grid, at).and_then(|it| it.as_ref().ok()));
    let mut states = Interner::default();
    for reply in replies {
        reply.ok_or(Reason::Faulty)?.iter().for_each(|&state| _ = states.code(state));
    }
    if !is_complete && states.items.len() > MAX_SAMPLED_STARTS {
        return Err(Reason::ManyStates.into());
    }
    Ok((states.items, is_complete))
}

struct Explorer<'a> {
    cx: &'a Context<'a>,
    table: &'a mut Table,
    classes: Classes,
    tracing: Tracing,
    /// What the prices are multiples of, numbered as the automaton's planes.
    bases: Interner<Basis>,
    /// How many moves must be asked about: one, if the rule does not read the move.
    moves: usize,
    /// The states reached, numbered as in the automaton.
    met: Interner<StateId>,
    rows: Interner<Row>,
    /// The row being filled.
    row: Row,
}

impl<'a> Explorer<'a> {
    fn new(cx: &'a Context, table: &'a mut Table, classes: Classes, tracing: Tracing) -> Self {
        let mut bases = Interner::default();
        bases.code(Basis::TERRAIN);
        let moves = cx.grid.strides.len();
        Self {
            cx,
            moves: if table.reads.any(Reads::MOVE) { moves } else { moves.min(1) },
            table,
            row: vec![None; classes.count()],
            classes,
            tracing,
            bases,
            met: Interner::default(),
            rows: Interner::default(),
        }
    }

    /// `None` if the rule turned out to read more than the classes tell apart.
    fn run(mut self, starts: &[StateId], max_states: usize) -> Result<Option<Automaton>, Lazy> {
        let starts = starts.iter().map(|&state| self.met.code(state)).collect();
        // Asking should not take much longer than a lazy search of the whole board would.
        let max_calls = self.cx.grid.board.area().saturating_mul(32).clamp(1 << 12, 1 << 19);

        let mut edges = Vec::new();
        while edges.len() < self.met.items.len() {
            let (met, classes) = (self.met.items.len(), self.classes.count());
            let calls = met * (self.moves * classes + self.table.link_kinds(self.cx.grid));
            if met > max_states || calls as u64 > max_calls + self.cx.grid.links.kinds.len() as u64
            {
                return Err(
                    if classes > met { Reason::ManyValues } else { Reason::ManyStates }.into()
                );
            }
            if !self.ask(edges.len())? {
                return Ok(None);
            }
            for state in edges.len()..met {
                let state = self.met.items[state];
                edges.push((self.edges(state)?, self.links(state)?));
            }
        }
        let states = self.accepts()?.into_iter().zip(edges);
        let mut numbers = vec![None; self.table.states()];
        (0..).zip(&self.met.items).for_each(|(number, &id)| numbers[id as usize] = Some(number));
        let mut automaton = Automaton {
            classes: self.classes,
            states: states
                .map(|(accepts, (edges, links))| State { accepts, edges, links })
                .collect(),
            rows: self.rows.items,
            strides: self.cx.grid.strides.clone(),
            is_reversed: false,
            reads_links: self.table.reads_links,
            starts,
            starts_vary: self.table.starts.reads != Reads::default(),
            has_every_start: true,
            numbers,
            ids: self.met.items,
            planes: Vec::new(),
            sources: OnceLock::new(),
            link_sources: OnceLock::new(),
        };
        automaton.planes = planes(self.cx, &automaton, &self.bases.items)?;
        Ok(Some(automaton))
    }

    /// Asks about each step and link from the states met, from `first` on.
    fn ask(&mut self, first: usize) -> Result<bool, Error> {
        let (grid, states, classes) = (self.cx.grid, &self.met.items[first..], &self.classes);
        let mut batch = Batch::with_capacity(states.len() * self.moves * classes.count());
        for &state in states {
            for stride in 0..self.moves {
                for class in 0..classes.count() {
                    let key = Key { state, stride: stride as u16, ..classes.key(class, stride) };
                    let step = Step::new(grid, classes.example(grid, class, stride));
                    batch.push(key, step.traced(self.tracing));
                }
            }
        }
        let kinds = self.table.link_kinds(grid) as u32;
        let links = states.iter().flat_map(|&state| (0..kinds).map(move |kind| (state, kind)));
        Ok(self.table.learn_steps(self.cx, batch)? && self.table.learn_links(self.cx, links)?)
    }

    fn links(&mut self, state: StateId) -> Result<Vec<(u32, Outcome)>, Lazy> {
        let mut links = Vec::new();
        for kind in 0..self.table.link_kinds(self.cx.grid) as u32 {
            let outcomes = self.table.links[&(state, kind)].as_ref().map_err(|_| Reason::Faulty)?;
            let outcome = |&(next, price): &_| (kind, Outcome::new(self.met.code(next), price, 0));
            links.extend(outcomes.iter().map(outcome));
        }
        Ok(links)
    }

    fn edges(&mut self, state: StateId) -> Result<Vec<Edge>, Lazy> {
        let all_moves = self.cx.grid.strides.len();
        let mut edges = Vec::with_capacity(all_moves);
        for stride in 0..self.moves {
            // A row has the first outcome in each class, the next row the second, and so on.
            for depth in 0..self.fill_row(state, stride, 0)? {
                if depth > 0 {
                    self.fill_row(state, stride, depth)?;
                }
                edges.push(Edge { stride, row: self.rows.code_of(&self.row[..]) as usize });
            }
        }
        let like_the_first = edges.len();
        for stride in self.moves..all_moves {
            (0..like_the_first).for_each(|edge| edges.push(Edge { stride, ..edges[edge] }));
        }
        Ok(edges)
    }

    /// Fills the row with one outcome of each class. Returns the most that any class has.
    fn fill_row(&mut self, state: StateId, stride: usize, depth: usize) -> Result<usize, Lazy> {
        let mut most = 0;
        for (class, entry) in self.row.iter_mut().enumerate() {
            let key = Key { state, stride: stride as u16, ..self.classes.key(class, stride) };
            let reply = &self.table.steps[&key];
            let outcomes = reply.as_ref().map_err(|_| Reason::Faulty)?;
            *entry = outcomes.get(depth).map(|&(next, price)| {
                Outcome::new(self.met.code(next), price, self.bases.code(price.basis))
            });
            most = most.max(outcomes.len());
        }
        Ok(most)
    }

    fn accepts(&self) -> Result<Vec<Accepts>, Lazy> {
        let Context { grid, asker, watch, .. } = self.cx;
        let question = |&state| (state, Place::new(grid, (0, 0), grid.value((0, 0))));
        let questions: Vec<_> = self.met.items.iter().map(question).collect();
        let replies = (0..).zip(asker.accept(&questions, watch)?).zip(&questions);
        let accepts = replies.map(|((number, reply), (_, place))| match reply {
            _ if place.reads.get() != Reads::default() => Ok(Accepts::OnSomeCells(number)),
            Ok(true) => Ok(Accepts::Everywhere),
            Ok(false) => Ok(Accepts::Nowhere),
            Err(_) => Err(Reason::Faulty.into()),
        });
        accepts.collect()
    }
}
