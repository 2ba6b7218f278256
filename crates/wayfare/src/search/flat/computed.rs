//! The kernel that works out each step's price. It serves every automaton on every dense board.
//!
//! Steps are sorted by the code that prices them, and each code then runs on its whole column.

use std::sync::Arc;

use super::kernel::Kernel;
use super::layout::Layout;
use crate::Position;
use crate::compile::{Automaton, Outcome};
use crate::grid::{Code, Grid, WEIGHT};
use crate::rule::Probe;
use crate::search::pages::Pages;

/// The kind of the padding, and of every cell that cannot be entered.
const CLOSED: u16 = u16::MAX;
/// A shorter column is quicker to price a step at a time.
const MIN_COLUMN: usize = 4;

/// A step that waits for its price.
#[derive(Clone, Copy)]
struct Unpriced {
    cell: u32,
    stride: u32,
    cost: f64,
    outcome: Outcome,
}

pub(super) struct Computed {
    automaton: Arc<Automaton>,
    layout: Layout,
    /// For each move, the offset of the cell entered, and of the cell in each role.
    offsets: Vec<(usize, [usize; 4])>,
    /// For each move, each cell that the rule looks at: its offset, and its last case.
    probes: Vec<Vec<(usize, usize)>>,
    kinds: Pages<u16>,
    /// Empty where a layer is not read.
    layers: Vec<Pages<f64>>,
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
        let offsets = automaton
            .strides
            .iter()
            .map(|it| (layout.offset(it.offset), it.cells.map(|cell| layout.offset(cell))));
        let probes = grid.strides.iter().enumerate().map(|(index, stride)| {
            let probes = automaton.classes.views(index).probes.iter();
            let last = |probe: &Probe| if probe.reads_value { usize::MAX } else { 1 };
            probes.map(|probe| (layout.offset(probe.from(stride)), last(probe))).collect()
        });
        let unpriced =
            automaton.planes.iter().map(|it| vec![Vec::new(); it.pricing.codes.len()]).collect();
        let (waiting, columns, registers) = Default::default();
        Self {
            offsets: offsets.collect(),
            probes: probes.collect(),
            automaton,
            layout,
            kinds,
            layers,
            unpriced,
            waiting,
            columns,
            registers,
        }
    }

    /// Lists the steps from these nodes that the rule and the walls allow, and that `may_improve`.
    /// One that pays a toll alone is visited at once.
    #[inline]
    fn list(
        &mut self,
        grid: &Grid,
        nodes: impl Iterator<Item = (usize, f64)>,
        may_improve: impl Fn(usize, f64) -> bool,
        visit: &mut impl FnMut(usize, f64),
    ) {
        let Automaton { classes, states, rows, planes, .. } = &*self.automaton;
        let (kinds, weights) = (&self.kinds[..], &self.layers[WEIGHT][..]);
        let is_open = |cell: usize| weights[cell] < f64::INFINITY;
        let kind = |cell: usize| usize::from(kinds[cell]);
        for (node, cost) in nodes {
            let (cell, state) = self.layout.split(node);
            for edge in &states[state].edges {
                let (open_between, (to, cells)) =
                    (grid.strides[edge.stride].open_between, self.offsets[edge.stride]);
                let [here, a, b, there] = cells.map(|offset| cell.wrapping_add(offset));
                let to = cell.wrapping_add(to);
                let is_squeezed = || u8::from(is_open(a)) + u8::from(is_open(b)) < open_between;
                if kinds[to] == CLOSED || (open_between > 0 && is_squeezed()) {
                    continue;
                }
                let view = classes.views(edge.stride).find(|probe| {
                    let (offset, last_case) = self.probes[edge.stride][probe];
                    let near = there.wrapping_add(offset);
                    if is_open(near) { last_case.min(kind(near) + 1) } else { 0 }
                });
                let class = view.map(|view| classes.class(kind(here), kind(there), view));
                let outcome = class.and_then(|class| rows[edge.row][class]);
                let Some(outcome) = outcome else { continue };
                let next = self.layout.node(to, outcome.next as usize);
                if outcome.is_toll() && !grid.terrain_may_forbid() {
                    visit(next, cost + outcome.price().toll);
                } else if may_improve(next, cost) {
                    let plane = outcome.plane as usize;
                    let code = planes[plane].pricing.code_index(edge.stride);
                    let steps = &mut self.unpriced[plane][code];
                    self.waiting.extend(steps.is_empty().then_some((plane, code)));
                    steps.push(Unpriced {
                        cell: cell as u32,
                        stride: edge.stride as u32,
                        cost,
                        outcome,
                    });
                }
            }
        }
    }

    /// Prices the steps listed, and visits where they lead.
    #[inline]
    fn visit_listed(&mut self, grid: &Grid, mut visit: impl FnMut(usize, f64)) {
        let Self { offsets, layers, columns, layout, .. } = self;
        for (plane, code) in self.waiting.drain(..) {
            let (steps, code): (_, &Code) = (
                &mut self.unpriced[plane][code],
                &self.automaton.planes[plane].pricing.codes[code],
            );
            let cell = |step: &Unpriced, role: usize| {
                (step.cell as usize).wrapping_add(offsets[step.stride as usize].1[role])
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
                let to = (step.cell as usize).wrapping_add(offsets[step.stride as usize].0);
                visit(
                    layout.node(to, step.outcome.next as usize),
                    step.cost + step.outcome.price().on(basis),
                );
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
        self.list(grid, nodes, |_, _| true, &mut visit);
        self.visit_listed(grid, visit);
    }

    fn expand_beside(
        &mut self,
        grid: &Grid,
        labels: &[f64],
        nodes: impl Iterator<Item = (usize, f64)>,
        mut visit: impl FnMut(usize, f64),
    ) {
        self.list(grid, nodes, |node, cost| cost < labels[node], &mut visit);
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
