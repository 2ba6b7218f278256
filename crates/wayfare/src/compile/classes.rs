//! The steps that a rule can tell apart, for one state and move.

use super::table::{CLOSED, Key, Table};
use super::views::Views;
use crate::grid::Grid;
use crate::rule::{Around, Facts, Probe, Reads, Step};
use crate::{Board, Position, Value};

/// Up to this many classes, it is quicker to ask about every view than to find those that occur.
const FEW_CLASSES: usize = 1 << 10;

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

/// A class is a kind for each of `here` and `there` that the rule reads, and a view around.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    pub(super) reads: Reads,
    reads_values: bool,
    kinds: Vec<Kind>,
    /// For each move, or one for all.
    views: Vec<Views>,
    /// How many cases there are of `here`, `there` and the view: 1 if it is not read.
    cases: [usize; 3],
}

impl Classes {
    /// `None` if the rule reads values, and the board has too many.
    pub(super) fn new(grid: &Grid, &Table { reads, ref probes, .. }: &Table) -> Option<Self> {
        let reads_values = reads.any(Reads::HERE | Reads::THERE)
            || probes.iter().flatten().any(|it| it.reads_value);
        let board = &grid.board;
        let kind = |key, value, wall| Kind { key, value, wall };
        let mut kinds: Vec<_> = if !reads_values {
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
        let ends = [Reads::HERE, Reads::THERE | Reads::WALL].map(|facts| cases(facts, kinds.len()));
        let lists = if reads.any(Reads::MOVE) { probes.len().max(1) } else { 1 };
        let views = (0..lists)
            .map(|list| Views::new(probes.get(list).cloned().unwrap_or_default(), kinds.len()))
            .collect();
        let mut classes = Self { reads, reads_values, kinds, views, cases: [ends[0], ends[1], 1] };
        classes.kinds.first()?;
        for list in 0..probes.len().min(lists) {
            classes.views[list] = classes.find_views(grid, list)?;
        }
        classes.cases[2] = classes.views.iter().map(Views::count).max()?;
        Some(classes)
    }

    /// All the views with one list of probes, or where those are many, the ones on the board.
    fn find_views(&self, grid: &Grid, list: usize) -> Option<Views> {
        let mut views = self.views[list].clone();
        let is_few = views.combinations().saturating_mul(self.count()) <= FEW_CLASSES;
        if is_few || views.probes.len() <= 1 {
            return views.add_all().map(|()| views);
        }
        let probes = views.probes.clone();
        let varies = self.views.len() == 1 && probes.iter().any(|it| it.offset.is_none());
        for stride in if varies { 0..grid.strides.len() } else { list..list + 1 } {
            for to in grid.board.positions().filter(|&at| grid.can_enter(at)) {
                views.add(|probe| self.case(grid, to, stride, probes[probe]))?;
            }
        }
        Some(views).filter(|views| views.count() > 0)
    }

    #[inline]
    fn case(&self, grid: &Grid, to: Position, stride: usize, probe: Probe) -> usize {
        match grid.open_near(to, probe.from(&grid.strides[stride])) {
            Some(near) if probe.reads_value => self.kind_at(grid, near).map_or(0, |kind| kind + 1),
            near => near.is_some().into(),
        }
    }

    #[inline]
    pub(crate) fn views(&self, stride: usize) -> &Views {
        &self.views[stride.min(self.views.len() - 1)]
    }

    /// The number of the view on entering a cell, if it has one.
    #[inline]
    fn view(&self, grid: &Grid, to: Position, stride: usize) -> Option<usize> {
        let views = self.views(stride);
        views.find(|probe| self.case(grid, to, stride, views.probes[probe]))
    }

    /// Whether every view that has this cell in it, or is seen from it, has a number.
    pub(crate) fn has_views_of(&self, grid: &Grid, cell: Position) -> bool {
        grid.strides.iter().enumerate().all(|(index, stride)| {
            let probes = self.views(index).probes.iter();
            let onlookers = probes.filter_map(|it| grid.shift(cell, it.from(stride).opposite()));
            let mut cells = onlookers.chain([cell]).filter(|&to| grid.can_enter(to));
            cells.all(|to| self.view(grid, to, index).is_some())
        })
    }

    /// The most floors, rows and columns that the rule looks from the cell entered.
    pub(crate) fn sight(&self, grid: &Grid) -> [usize; 3] {
        let mut sight = [0; 3];
        for (index, stride) in grid.strides.iter().enumerate() {
            for parts in self.views(index).probes.iter().map(|probe| probe.from(stride).parts()) {
                sight = [0, 1, 2].map(|axis| sight[axis].max(parts[axis].unsigned_abs() as usize));
            }
        }
        sight
    }

    /// Whether a step read nothing that the classes leave out.
    pub(super) fn cover(&self, step: &Step, stride: usize) -> bool {
        let (reads, mut probes) =
            (self.reads | Reads::MOVE | Reads::TRACING, self.views(stride).probes.clone());
        step.reads() | reads == reads && !step.probes.borrow().iter().any(|it| it.join(&mut probes))
    }

    pub(crate) fn count(&self) -> usize {
        self.cases.iter().product()
    }

    /// The kind of a cell with this key, or `None` if it cannot be entered.
    pub(crate) fn kind(&self, key: u64, wall: bool) -> Option<usize> {
        let key = if self.reads_values { key } else { 0 };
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

    /// The class of a step on the board, which runs forwards.
    #[inline(always)]
    pub(crate) fn of_step(&self, grid: &Grid, at: Position, stride: usize) -> Option<usize> {
        if self.cases == [1; 3] { Some(0) } else { self.look_up(grid, at, stride) }
    }

    fn look_up(&self, grid: &Grid, at: Position, stride: usize) -> Option<usize> {
        let to = grid.moved(at, grid.strides[stride].offset);
        let read = |facts, at| if self.reads.any(facts) { self.kind_at(grid, at) } else { Some(0) };
        let (here, there) = (read(Reads::HERE, at)?, read(Reads::THERE | Reads::WALL, to)?);
        Some(self.class(here, there, self.view(grid, to, stride)?))
    }

    /// The class of a step, from the kinds of its cells and its view.
    #[inline]
    pub(crate) fn class(&self, here: usize, there: usize, view: usize) -> usize {
        let [heres, theres, views] = self.cases;
        (here.min(heres - 1) * theres + there.min(theres - 1)) * views + view
    }

    /// The table's key for a step of this class, less its state and move.
    pub(super) fn key(&self, class: usize, stride: usize) -> Key {
        let (here, there) = self.ends(class);
        let read = |fact, key| if self.reads.any(fact) { key } else { 0 };
        let near = self.around(class, stride).map(|(probe, kind)| {
            kind.map_or(CLOSED, |kind| if probe.reads_value { kind.key } else { 0 })
        });
        Key {
            here: read(Reads::HERE, here.key),
            there: read(Reads::THERE, there.key),
            wall: self.reads.any(Reads::WALL) && there.wall,
            near: near.collect(),
            ..Key::default()
        }
    }

    /// A step of this class to put to the rule. The facts that it does not read are arbitrary.
    pub(super) fn example(&self, grid: &Grid, class: usize, stride: usize) -> Facts {
        let ((here, there), offset) = (self.ends(class), grid.strides[stride].offset);
        let cells = || {
            let value = |kind: Option<&Kind>| kind.map(|kind| kind.value.clone());
            self.around(class, stride).map(move |(probe, kind)| (probe.offset, value(kind)))
        };
        let near = || cells().filter_map(|(offset, value)| Some((offset?, value))).collect();
        let at = grid.shape.first_origin(offset);
        Facts {
            offset,
            measures: grid.measures(at, &grid.strides[stride]),
            here: here.value.clone(),
            there: there.value.clone(),
            wall: there.wall,
            ahead: cells().find(|it| it.0.is_none()).and_then(|it| it.1),
            around: Around::Example(self.reads.any(Reads::NEAR).then(near)),
            at,
            to: grid.moved(at, offset),
            over: None,
            rise: 0.0,
        }
    }

    fn ends(&self, class: usize) -> (&Kind, &Kind) {
        let [_, theres, views] = self.cases;
        (&self.kinds[class / views / theres], &self.kinds[class / views % theres])
    }

    /// Each probe, with the kind of its cell if that is open.
    fn around(&self, class: usize, stride: usize) -> impl Iterator<Item = (Probe, Option<&Kind>)> {
        self.views(stride).of(class % self.cases[2]).map(|(probe, case)| {
            let kind = case.checked_sub(1).map(|kind| &self.kinds[kind]);
            (probe, kind.filter(|kind| !kind.wall || !probe.reads_value))
        })
    }
}
