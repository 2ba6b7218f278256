//! Changing cells of a solver's board.
//!
//! The automaton holds for any board with the same values. So if the new values are known to it,
//! only the cells themselves change, in the board and in the engines' idle scratch.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use smallvec::SmallVec;

use super::Solver;
use super::core::Core;
use crate::compile::Automaton;
use crate::scratch::Scratch;
use crate::{Error, Position, Result, Value};

impl Solver {
    /// Changes cells, in order. Later answers cost what a new solver's would. On an error nothing
    /// has changed.
    ///
    /// Where each new value is already on the board, time follows the cells changed, but the first
    /// update copies a board that has clones. The rule is compiled anew for any other value, for a
    /// change to a link, if it reads the board itself, or while a [`Reach`](crate::Reach) that needs the old board is alive.
    ///
    /// ```
    /// use wayfare::{Board, Options, Query, Solver, rules::Plain};
    ///
    /// let mut solver = Solver::new(Board::from_chars(".#.\n...")?, Plain, Options::default())?;
    /// solver.update(&[((0, 1), '.'.into())])?;
    /// assert_eq!(solver.route(&Query::new((0, 0), (0, 2)))?.route.map(|it| it.cost), Some(2.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is off the board, or as for [`new`](Self::new).
    pub fn update(&mut self, changes: &[(Position, Value)]) -> Result<()> {
        let board = self.board();
        if let Some((at, _)) = changes.iter().find(|it| !board.contains(it.0)) {
            let expected = format!("a cell of the {} board", board.size());
            return Err(Error::invalid("a cell to change", board.name_of(*at), expected));
        }
        if Arc::get_mut(&mut self.core).is_some_and(|core| core.patch(changes, &mut self.counts)) {
            return Ok(());
        }
        let Core { grid, asker, defaults, options, is_outdated, .. } = &*self.core;
        asker.board_changed();
        let core = Core::new(
            grid.board.changed(changes),
            Arc::clone(asker),
            defaults.clone(),
            options.clone(),
        );
        let core = core.inspect_err(|_| asker.board_changed())?;
        let has_seen =
            grid.seen.board.load(Ordering::Relaxed) || grid.seen.values.load(Ordering::Relaxed);
        is_outdated.store(has_seen, Ordering::Relaxed);
        *self = Self { core: Arc::new(core), counts: Vec::new() };
        Ok(())
    }
}

impl Core {
    /// Makes the changes in place. Returns false, with none made, if they need a new plan.
    fn patch(&mut self, changes: &[(Position, Value)], counts: &mut Vec<u64>) -> bool {
        if changes.iter().any(|(at, value)| self.is_linked(*at, value)) {
            return false;
        }
        let counts_values = self.grid.seen.values.load(Ordering::Relaxed);
        if self.grid.seen.board.load(Ordering::Relaxed) || (counts_values && !self.count(counts)) {
            return false;
        }
        let (mut undo, mut tally) = (SmallVec::<[_; 4]>::new(), counts.clone());
        for (at, value) in changes {
            let old_key = self.grid.board.key(*at) as usize;
            let Some(old) = self.grid.board_mut().replace(*at, value) else { break };
            undo.push((*at, old));
            if counts_values {
                tally[old_key] -= 1;
                tally[self.grid.board.key(*at) as usize] += 1;
            }
        }
        let keeps_values = tally.iter().zip(&*counts).all(|(&new, &old)| (new == 0) == (old == 0));
        if undo.len() < changes.len()
            || !keeps_values
            || !changes.iter().all(|it| self.still_holds(it.0))
        {
            undo.iter().rev().for_each(|(at, old)| _ = self.grid.board_mut().replace(*at, old));
            return false;
        }
        *counts = tally;
        for &(at, _) in changes {
            self.plan.table.refresh(&self.grid, at);
            self.pool.refresh(&self.grid, at);
        }
        true
    }

    /// Whether a change could make a link, remove one, or alter what the rule reads of one.
    fn is_linked(&self, at: Position, value: &Value) -> bool {
        let (board, links) = (&self.grid.board, &self.grid.links);
        let values = [self.grid.value(at), board.as_stored(value.clone())];
        let is_linked = |linked: &Value| values.contains(&board.as_stored(linked.clone()));
        links.is_listed(at) || self.options.link.iter().any(is_linked)
    }

    /// Counts the cells that hold each value, once. Returns false for a raster of many numbers.
    fn count(&self, counts: &mut Vec<u64>) -> bool {
        if counts.is_empty() {
            counts.resize(self.grid.board.palette().last().map_or(0, |it| it.0 + 1), 0);
            self.grid.board.count_codes(|code, cells| counts[code] += cells);
        }
        !counts.is_empty()
    }

    /// Whether all that the plan takes for granted is true around a cell that has changed.
    fn still_holds(&self, at: Position) -> bool {
        let (grid, weights) = (&self.grid, self.grid.weights);
        let is_known = grid
            .board
            .weight(at)
            .map_or(weights.has_walls, |it| (weights.least..=weights.most).contains(&it));
        let fits = |automaton: &Automaton| {
            let has_start = !automaton.has_every_start
                || grid.weight(at).is_none()
                || self.plan.table.known_start(grid, at).is_some();
            let has_kind = !grid.can_enter(at) || automaton.classes.kind_at(grid, at).is_some();
            has_start
                && has_kind
                && automaton.classes.has_views_of(grid, at)
                && automaton.planes[1..]
                    .iter()
                    .all(|it| grid.keeps_to(&it.pricing, &it.summaries, at))
        };
        let needs_no_survey = grid.terms.formula.is_none() && weights.least >= 0.0;
        is_known
            && (needs_no_survey || grid.keeps_to(&grid.terrain, &grid.summaries, at))
            && self.plan.automata().all(fits)
    }
}
