//! The kernel that works out each step's price. It serves every automaton on every dense board.
//!
//! Steps are sorted by the code that prices them, and each code then runs on its whole column.

use std::sync::Arc;

use super::kernel::Kernel;
use super::layout::Layout;
use crate::Position;
use crate::compile::{Automaton, Edge, Outcome};
use crate::grid::{Code, Grid, WEIGHT};
use crate::rule::{Price, Probe};
use crate::search::pages::Pages;

/// The kind of the padding, and of every cell that cannot be entered.
const CLOSED: u16 = u16::MAX;
/// A shorter column is quicker to price a step at a time.
const MIN_COLUMN: usize = 4;

/// An edge out of a state.
#[derive(Clone, Copy)]
struct Hop {
    edge: Edge,
    /// The offset of the cell entered.
    to: usize,
    open_between: u8,
    /// If it is the same on every cell.
    outcome: Option<Outcome>,
}

/// A hop from one cell, whose label is `cost`.
#[derive(Clone, Copy, Default)]
struct Try {
    cell: u32,
    hop: u32,
    cost: f64,
}

/// A step that waits for its price.
#[derive(Clone, Copy)]
struct Unpriced {
    cell: u32,
    stride: u32,
    next: u32,
    cost: f64,
    price: Price,
}

pub(super) struct Computed {
    automaton: Arc<Automaton>,
    layout: Layout,
    hops: Vec<Hop>,
    /// Where each state's hops begin, and where the last end.
    first_hops: Vec<usize>,
    /// For each move, the offset of the cell in each role.
    offsets: Vec<[usize; 4]>,
    /// For each move, each cell that the rule looks at: its offset, and its last case.
    probes: Vec<Vec<(usize, usize)>>,
    kinds: Pages<u16>,
    /// Empty where a layer is not read.
    layers: Vec<Pages<f64>>,
    tried: Vec<Try>,
    /// For each plane and code.
    unpriced: Vec<Vec<Vec<Unpriced>>>,
    /// Those that are not empty.
    waiting: Vec<(usize, usize)>,
    columns: Vec<f64>,
    registers: Vec<f64>,
}

/// Weights are always there, for the walls at corners.
fn is_read(automaton: &Automaton, layer: usize) -> bool {
    layer == WEIGHT || automaton.reads().any(|it| it.0 == layer)
}

impl Computed {
    pub(super) fn bytes_per_cell(grid: &Grid, automaton: &Automaton) -> u64 {
        2 + 8 * (0..grid.layer_count()).filter(|&layer| is_read(automaton, layer)).count() as u64
    }

    pub(super) fn new(grid: &Grid, automaton: Arc<Automaton>, layout: Layout) -> Self {
        let layer = |layer| match is_read(&automaton, layer) {
            true => layout.plane(f64::INFINITY, |row, out| grid.read_run(layer, (row, 0), out)),
            false => Pages::zeroed(0),
        };
        let layers: Vec<_> = (0..grid.layer_count()).map(layer).collect();
        let kinds = layout.plane(CLOSED, |row, kinds| {
            let weights = &layers[WEIGHT][layout.cell((row, 0))..];
            for (col, (kind, weight)) in kinds.iter_mut().zip(weights).enumerate() {
                let found =
                    automaton.classes.kind(grid.board.key((row, col)), weight.is_infinite());
                *kind = found.map_or(CLOSED, |kind| kind as u16);
            }
        });
        let (mut hops, mut first_hops) = (Vec::new(), vec![0]);
        for state in &automaton.states {
            hops.extend(state.edges.iter().map(|&edge| Hop {
                edge,
                to: layout.offset(automaton.strides[edge.stride].offset),
                open_between: grid.strides[edge.stride].open_between,
                outcome: automaton.rows[edge.row][0].filter(|_| automaton.classes.count() == 1),
            }));
            first_hops.push(hops.len());
        }
        let offsets = automaton.strides.iter().map(|it| it.cells.map(|cell| layout.offset(cell)));
        let probes = grid.strides.iter().enumerate().map(|(index, stride)| {
            let probes = automaton.classes.views(index).probes.iter();
            let last = |probe: &Probe| if probe.reads_value { usize::MAX } else { 1 };
            probes.map(|probe| (layout.offset(probe.from(stride)), last(probe))).collect()
        });
        let unpriced =
            automaton.planes.iter().map(|it| vec![Vec::new(); it.pricing.codes.len()]).collect();
        let (tried, waiting, columns, registers) = Default::default();
        Self {
            offsets: offsets.collect(),
            probes: probes.collect(),
            automaton,
            layout,
            hops,
            first_hops,
            kinds,
            layers,
            tried,
            unpriced,
            waiting,
            columns,
            registers,
        }
    }

    /// Lists the hops from these nodes that enter an open cell, and that `may_improve` as far as is
    /// known. The loop is short and takes no branch on the board, so its cache misses overlap.
    #[inline]
    fn list(
        &mut self,
        nodes: impl Iterator<Item = (usize, f64)>,
        may_improve: impl Fn(usize, f64) -> bool,
    ) -> usize {
        let (layout, kinds, mut count) = (self.layout, &self.kinds[..], 0);
        for (node, cost) in nodes {
            let (cell, state) = layout.split(node);
            let (first, end) = (self.first_hops[state], self.first_hops[state + 1]);
            if self.tried.len() < count + end - first {
                self.tried.resize(count + end - first, Try::default());
            }
            let tried = &mut self.tried[..];
            for (index, hop) in (first..).zip(&self.hops[first..end]) {
                let to = cell.wrapping_add(hop.to);
                let may_pay = |it: Outcome| may_improve(layout.node(to, it.next as usize), cost);
                tried[count] = Try { cell: cell as u32, hop: index as u32, cost };
                count += usize::from((kinds[to] != CLOSED) & hop.outcome.is_none_or(may_pay));
            }
        }
        count
    }

    /// Sorts the first `count` hops listed by the code that prices them, if the rule and the walls
    /// allow them. One that pays a toll alone is visited at once.
    #[inline]
    fn sort(
        &mut self,
        grid: &Grid,
        count: usize,
        may_improve: impl Fn(usize, f64) -> bool,
        visit: &mut impl FnMut(usize, f64),
    ) {
        let Automaton { classes, rows, planes, .. } = &*self.automaton;
        let (kinds, weights) = (&self.kinds[..], &self.layers[WEIGHT][..]);
        let is_open = |cell: usize| weights[cell] < f64::INFINITY;
        let kind = |cell: usize| usize::from(kinds[cell]);
        for &Try { cell, hop, cost } in &self.tried[..count] {
            let Hop { edge, to, open_between, outcome } = self.hops[hop as usize];
            let from_cell = |offset: usize| (cell as usize).wrapping_add(offset);
            let cells = || self.offsets[edge.stride].map(from_cell);
            let open = |[_, a, b, _]: [usize; 4]| u8::from(is_open(a)) + u8::from(is_open(b));
            if open_between > 0 && open(cells()) < open_between {
                continue;
            }
            let next = |outcome: Outcome| self.layout.node(from_cell(to), outcome.next as usize);
            let outcome = outcome.or_else(|| {
                let [here, _, _, there] = cells();
                let view = classes.views(edge.stride).find(|probe| {
                    let (offset, last_case) = self.probes[edge.stride][probe];
                    let near = there.wrapping_add(offset);
                    if is_open(near) { last_case.min(kind(near) + 1) } else { 0 }
                })?;
                let outcome = rows[edge.row][classes.class(kind(here), kind(there), view)];
                outcome.filter(|&it| it.is_toll() || may_improve(next(it), cost))
            });
            let Some(outcome) = outcome else { continue };
            if outcome.is_toll() && !grid.terrain_may_forbid() {
                visit(next(outcome), cost + outcome.price().toll);
                continue;
            }
            let plane = outcome.plane as usize;
            let code = planes[plane].pricing.code_index(edge.stride);
            let steps = &mut self.unpriced[plane][code];
            self.waiting.extend(steps.is_empty().then_some((plane, code)));
            let (stride, next) = (edge.stride as u32, next(outcome) as u32);
            steps.push(Unpriced { cell, stride, next, cost, price: outcome.price() });
        }
    }

    /// Prices the steps listed, and visits where they lead.
    #[inline]
    fn visit_listed(&mut self, grid: &Grid, mut visit: impl FnMut(usize, f64)) {
        let Self { offsets, layers, columns, .. } = self;
        for (plane, code) in self.waiting.drain(..) {
            let (steps, code): (_, &Code) = (
                &mut self.unpriced[plane][code],
                &self.automaton.planes[plane].pricing.codes[code],
            );
            let cell = |step: &Unpriced, role: usize| {
                (step.cell as usize).wrapping_add(offsets[step.stride as usize][role])
            };
            columns.clear();
            if steps.len() < MIN_COLUMN {
                columns.extend(
                    steps.iter().map(|it| code.value(|layer, role| layers[layer][cell(it, role)])),
                );
            } else {
                columns.resize(steps.len(), 0.0);
                for &(layer, role) in &code.reads {
                    let numbers = &layers[layer][..];
                    columns.extend(steps.iter().map(|step| numbers[cell(step, role)]));
                }
                let (prices, inputs) = columns.split_at_mut(steps.len());
                code.tape.run(
                    grid.simd,
                    |it| &inputs[it * steps.len()..],
                    prices,
                    &mut self.registers,
                );
            }
            for (step, &basis) in steps.drain(..).zip(&*columns) {
                visit(step.next as usize, step.cost + step.price.on(basis));
            }
        }
    }
}

impl Kernel for Computed {
    type Cost = f64;

    const REASON: &str =
        "the rule compiles to a table, and prices are worked out as steps are taken";

    fn expand(
        &mut self,
        grid: &Grid,
        nodes: impl Iterator<Item = (usize, f64)>,
        mut visit: impl FnMut(usize, f64),
    ) {
        let count = self.list(nodes, |_, _| true);
        self.sort(grid, count, |_, _| true, &mut visit);
        self.visit_listed(grid, visit);
    }

    fn expand_beside(
        &mut self,
        grid: &Grid,
        labels: &[f64],
        nodes: impl Iterator<Item = (usize, f64)>,
        mut visit: impl FnMut(usize, f64),
    ) {
        let may_improve = |node: usize, cost| cost < labels[node];
        let count = self.list(nodes, may_improve);
        self.sort(grid, count, may_improve, &mut visit);
        self.visit_listed(grid, visit);
    }

    fn refresh(&mut self, grid: &Grid, at: Position) {
        let cell = self.layout.cell(at);
        for (layer, numbers) in self.layers.iter_mut().enumerate().filter(|it| !it.1.is_empty()) {
            numbers[cell] = grid.read(layer, at);
        }
        self.kinds[cell] = self.automaton.classes.kind_at(grid, at).map_or(CLOSED, |it| it as u16);
    }

    fn can_enter(&self, cell: usize) -> bool {
        self.kinds[cell] != CLOSED
    }
}
