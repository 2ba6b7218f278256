//! The steps that a rule can tell apart, for one state and move.

use super::table::Key;
use crate::grid::{Grid, Stride};
use crate::rule::{Facts, Reads};
use crate::{Board, Move, Position, Value};

/// With more values than this, few steps share a class.
pub(super) const MAX_KINDS: usize = 1 << 13;

/// Cells that the walker may enter, and that look the same to the rule.
#[derive(Clone, Debug)]
struct Kind {
    /// The board's key for the value.
    key: u64,
    value: Value,
    wall: bool,
}

/// A value of a board with byte codes that the walker may enter.
#[derive(Clone, Copy)]
pub(crate) struct Enterable {
    pub(crate) code: usize,
    pub(crate) kind: usize,
    pub(crate) weight: f64,
    /// NaN for a symbol.
    pub(crate) number: f64,
}

/// A class is a kind for each of the cells `here`, `there` and `ahead` that the rule reads.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    reads: Reads,
    kinds: Vec<Kind>,
    /// How many cases there are of `here`, `there` and `ahead`: 1 if it is not read.
    cases: [usize; 3],
}

impl Classes {
    /// `None` if the rule reads values, and the board has too many.
    pub(super) fn new(grid: &Grid, reads: Reads) -> Option<Self> {
        let board = &grid.board;
        let kind = |key, value, wall| Kind { key, value, wall };
        let mut kinds: Vec<_> = if !Self::reads_values(reads) {
            [false, true].map(|wall| kind(0, grid.value((0, 0)), wall)).into()
        } else if board.byte_codes().is_some() {
            board.palette().map(|it| kind(it.0 as u64, it.1.clone(), it.2.is_infinite())).collect()
        } else {
            let cells = board.cell_of_each_value(MAX_KINDS)?.into_iter();
            cells
                .map(|at| kind(board.key(at), grid.value(at), board.weight(at).is_none()))
                .collect()
        };
        kinds.sort_by_key(|kind| kind.key);
        kinds.retain(|kind| !kind.wall || grid.through_walls);

        let cases = |facts, count| if reads.any(facts) { count } else { 1 };
        let cases = [
            cases(Reads::HERE, kinds.len()),
            cases(Reads::THERE | Reads::WALL, kinds.len()),
            cases(Reads::AHEAD, kinds.len() + 1),
        ];
        (!kinds.is_empty()).then_some(Self { reads, kinds, cases })
    }

    fn reads_values(reads: Reads) -> bool {
        reads.any(Reads::HERE | Reads::THERE | Reads::AHEAD)
    }

    pub(crate) fn reads(&self) -> Reads {
        self.reads
    }

    pub(crate) fn count(&self) -> usize {
        self.cases.iter().product()
    }

    /// The kind of a cell with this key, or `None` if it cannot be entered.
    pub(crate) fn kind(&self, key: u64, wall: bool) -> Option<usize> {
        let key = if Self::reads_values(self.reads) { key } else { 0 };
        self.kinds.binary_search_by_key(&(key, wall), |kind| (kind.key, kind.wall)).ok()
    }

    #[inline]
    pub(crate) fn kind_at(&self, grid: &Grid, at: Position) -> Option<usize> {
        self.kind(grid.board.key(at), grid.weight(at).is_none())
    }

    pub(crate) fn enterable(&self, board: &Board) -> Vec<Enterable> {
        let enterable = |(code, value, weight): (usize, &Value, f64)| {
            let kind = self.kind(code as u64, weight.is_infinite())?;
            Some(Enterable {
                code,
                kind,
                weight,
                number: if let Value::Number(number) = *value { number } else { f64::NAN },
            })
        };
        board.palette().filter_map(enterable).collect()
    }

    /// The class of a step on the board.
    #[inline]
    pub(crate) fn of_step(
        &self,
        grid: &Grid,
        at: Position,
        to: Position,
        mv: Move,
    ) -> Option<usize> {
        if self.count() == 1 {
            return Some(0);
        }
        let kind = |at| self.kind_at(grid, at);
        let read = |facts, at| if self.reads.any(facts) { kind(at) } else { Some(0) };
        let ahead = self.reads.any(Reads::AHEAD).then(|| kind(grid.ahead(to, mv)?)).flatten();
        Some(self.class(read(Reads::HERE, at)?, read(Reads::THERE | Reads::WALL, to)?, ahead))
    }

    /// The class of a step, from the kinds of its cells.
    #[inline]
    pub(crate) fn class(&self, here: usize, there: usize, ahead: Option<usize>) -> usize {
        let [heres, theres, aheads] = self.cases;
        let ahead = ahead.map_or(0, |kind| kind + 1);
        (here.min(heres - 1) * theres + there.min(theres - 1)) * aheads + ahead.min(aheads - 1)
    }

    /// The table's key for a step of this class, less its state and move.
    pub(super) fn key(&self, class: usize) -> Key {
        let (here, there, ahead) = self.kinds_of(class);
        let read = |fact, key| if self.reads.any(fact) { key } else { 0 };
        Key {
            here: read(Reads::HERE, here.key),
            there: read(Reads::THERE, there.key),
            wall: self.reads.any(Reads::WALL) && there.wall,
            ahead: ahead.map(|kind| kind.key),
            ..Key::default()
        }
    }

    /// A step of this class to put to the rule. The facts that it does not read are arbitrary.
    pub(super) fn example(&self, class: usize, &Stride { mv, length, .. }: &Stride) -> Facts {
        let (here, there, ahead) = self.kinds_of(class);
        let [back, on] = [-1, 1].map(|sign| move |delta: i32| (sign * delta).max(0) as usize);
        Facts {
            mv,
            length,
            here: here.value.clone(),
            there: there.value.clone(),
            wall: there.wall,
            ahead: ahead.map(|kind| kind.value.clone()),
            at: (back(mv.0), back(mv.1)),
            to: (on(mv.0), on(mv.1)),
            over: None,
            rise: 0.0,
        }
    }

    fn kinds_of(&self, class: usize) -> (&Kind, &Kind, Option<&Kind>) {
        let [_, theres, aheads] = self.cases;
        let ahead = (class % aheads).checked_sub(1).map(|kind| &self.kinds[kind]);
        let (here, there) = (class / aheads / theres, class / aheads % theres);
        (&self.kinds[here], &self.kinds[there], ahead.filter(|kind| !kind.wall))
    }
}
