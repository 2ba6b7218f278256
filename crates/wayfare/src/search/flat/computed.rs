//! The kernel that works out each step's price. It serves every automaton on every dense board.
//!
//! Steps are sorted by the code that prices them, and each code then runs on its whole column.

use std::mem;
use std::sync::Arc;

use super::flagged::{FlaggedBuffer, Writer};
use super::kernel::Kernel;
use super::layout::Layout;
use crate::Position;
use crate::compile::{Automaton, Edge, Outcome};
use crate::grid::{Grid, WEIGHT, role};
use crate::rule::Probe;
use crate::search::pages::Pages;

/// The kind of the padding, and of every cell that cannot be entered.
const CLOSED: u16 = u16::MAX;
/// A shorter column is quicker to price a step at a time.
const MIN_COLUMN: usize = 4;

/// An edge out of a state, with offsets from the cell left.
struct Hop {
    edge: Edge,
    to: usize,
    /// The rule's `here` and `there`, unless all steps are of one class.
    ends: Option<[usize; 2]>,
    /// The two cells that it passes between, and how many of them must be open.
    between: ([usize; 2], u8),
}

/// A step that waits for its price.
#[derive(Clone, Copy, Default)]
struct Unpriced {
    cell: u32,
    stride: u32,
    cost: f64,
    /// With a node in place of the next state.
    outcome: Outcome,
}

impl Unpriced {
    /// The cell in a role.
    #[inline(always)]
    fn cell(&self, offsets: &[[usize; 4]], role: usize) -> usize {
        (self.cell as usize).wrapping_add(offsets[self.stride as usize][role])
    }
}

pub(super) struct Computed {
    automaton: Arc<Automaton>,
    layout: Layout,
    /// For each state.
    hops: Vec<Vec<Hop>>,
    fan_out: usize,
    looks_around: bool,
    /// For each move, the offset of the cell in each role.
    offsets: Vec<[usize; 4]>,
    /// For each move, each cell that the rule looks at: its offset, and its last case.
    probes: Vec<Vec<(usize, usize)>>,
    kinds: Pages<u16>,
    /// Empty where a layer is not read.
    layers: Vec<Pages<f64>>,
    listed: FlaggedBuffer<Unpriced>,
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
        let offsets = automaton.strides.iter().map(|it| it.cells.map(|cell| layout.offset(cell)));
        let offsets: Vec<_> = offsets.collect();
        let has_walls = grid.weights.has_walls || grid.has_holes;
        let hop = |&edge: &Edge| Hop {
            edge,
            to: layout.offset(automaton.strides[edge.stride].offset),
            ends: (automaton.classes.count() > 1)
                .then(|| [role::HERE, role::THERE].map(|role| offsets[edge.stride][role])),
            between: (
                role::BETWEEN.map(|role| offsets[edge.stride][role]),
                if has_walls { grid.strides[edge.stride].open_between } else { 0 },
            ),
        };
        let hops = automaton.states.iter().map(|it| it.edges.iter().map(hop).collect()).collect();
        let probes = grid.strides.iter().enumerate().map(|(index, stride)| {
            let probes = automaton.classes.views(index).probes.iter();
            let last = |probe: &Probe| if probe.reads_value { usize::MAX } else { 1 };
            probes.map(|probe| (layout.offset(probe.from(stride)), last(probe))).collect()
        });
        let probes: Vec<Vec<_>> = probes.collect();
        let unpriced =
            automaton.planes.iter().map(|it| vec![Vec::new(); it.pricing.codes.len()]).collect();
        let (listed, waiting, columns, registers) = Default::default();
        Self {
            offsets,
            layout,
            hops,
            fan_out: automaton.fan_out(),
            looks_around: probes.iter().any(|it| !it.is_empty()),
            probes,
            automaton,
            kinds,
            layers,
            listed,
            unpriced,
            waiting,
            columns,
            registers,
        }
    }

    #[inline]
    fn take_steps(
        &mut self,
        grid: &Grid,
        nodes: impl ExactSizeIterator<Item = (usize, f64)>,
        may_improve: impl Fn(usize, f64) -> bool,
        mut visit: impl FnMut(usize, f64),
    ) {
        let mut buffer = mem::take(&mut self.listed);
        let listed = self.list(&mut buffer, nodes, may_improve);
        self.sort(grid, listed, &mut visit);
        self.visit_sorted(grid, visit);
        self.listed = buffer;
    }

    /// Lists the steps from these nodes that the rule allows, each flagged if no wall is in its
    /// way and it `may_improve`. Nothing in the loop waits for a label, so its cache misses overlap.
    #[inline(never)]
    fn list<'a>(
        &self,
        listed: &'a mut FlaggedBuffer<Unpriced>,
        nodes: impl ExactSizeIterator<Item = (usize, f64)>,
        may_improve: impl Fn(usize, f64) -> bool,
    ) -> Writer<'a, Unpriced> {
        let Automaton { classes, rows, .. } = &*self.automaton;
        let (layout, kinds, weights) = (self.layout, &self.kinds[..], &self.layers[WEIGHT][..]);
        let kind = |cell: usize| usize::from(kinds[cell]);
        let view = |stride: usize, there: usize| {
            classes.views(stride).find(|probe| {
                let (offset, last_case) = self.probes[stride][probe];
                let near = there.wrapping_add(offset);
                if weights[near] < f64::INFINITY { last_case.min(kind(near) + 1) } else { 0 }
            })
        };
        let mut listed = listed.writer(nodes.len() * self.fan_out);
        for (node, cost) in nodes {
            let (cell, state) = layout.split(node);
            for hop in &self.hops[state] {
                let to = cell.wrapping_add(hop.to);
                let is_open = kinds[to] != CLOSED;
                let class = match hop.ends {
                    None => 0,
                    Some(_) if !is_open => continue,
                    Some(ends) => {
                        let [here, there] = ends.map(|offset| cell.wrapping_add(offset));
                        let view =
                            if self.looks_around { view(hop.edge.stride, there) } else { Some(0) };
                        let Some(view) = view else { continue };
                        classes.class(kind(here), kind(there), view)
                    }
                };
                let Some(outcome) = rows[hop.edge.row][class] else { continue };
                let ([a, b], needed) = hop.between;
                let open = |offset| u8::from(weights[cell.wrapping_add(offset)] < f64::INFINITY);
                let is_clear = needed == 0 || open(a) + open(b) >= needed;
                let next = layout.node(to, outcome.next as usize);
                let (cell, stride) = (cell as u32, hop.edge.stride as u32);
                let step = Unpriced { cell, stride, cost, outcome: outcome.entering(next as u32) };
                listed.push(step, is_open & is_clear & may_improve(next, cost));
            }
        }
        listed
    }

    /// Sorts the steps that are flagged by the code that prices them. One that pays a toll alone is
    /// visited at once.
    #[inline]
    fn sort(&mut self, grid: &Grid, listed: Writer<Unpriced>, visit: &mut impl FnMut(usize, f64)) {
        let (planes, may_forbid) = (&self.automaton.planes[..], grid.terrain_may_forbid());
        listed.for_each_flagged(|step @ Unpriced { cost, outcome, .. }| {
            if outcome.is_toll() && !may_forbid {
                return visit(outcome.next as usize, cost + outcome.price().toll);
            }
            let plane = outcome.plane as usize;
            let code = planes[plane].pricing.code_index(step.stride as usize);
            let steps = &mut self.unpriced[plane][code];
            self.waiting.extend(steps.is_empty().then_some((plane, code)));
            steps.push(step);
        });
    }

    /// Prices the steps that were sorted, and visits where they lead.
    #[inline]
    fn visit_sorted(&mut self, grid: &Grid, mut visit: impl FnMut(usize, f64)) {
        let Self { offsets, layers, columns, .. } = self;
        for (plane, code) in self.waiting.drain(..) {
            let steps = &mut self.unpriced[plane][code];
            let code = &self.automaton.planes[plane].pricing.codes[code];
            let (offsets, count) = (&offsets[..], steps.len());
            columns.resize(columns.len().max((code.reads.len() + 1) * count), 0.0);
            let (prices, inputs) = columns.split_at_mut(count);
            if count < MIN_COLUMN {
                for (price, step) in prices.iter_mut().zip(&*steps) {
                    *price = code.value(|layer, role| layers[layer][step.cell(offsets, role)]);
                }
            } else {
                for (&(layer, role), inputs) in code.reads.iter().zip(inputs.chunks_mut(count)) {
                    let numbers = &layers[layer][..];
                    for (input, step) in inputs.iter_mut().zip(&*steps) {
                        *input = numbers[step.cell(offsets, role)];
                    }
                }
                code.tape.run(grid.simd, |it| &inputs[it * count..], prices, &mut self.registers);
            }
            for (Unpriced { cost, outcome, .. }, &basis) in steps.drain(..).zip(&*prices) {
                visit(outcome.next as usize, cost + outcome.price().on(basis));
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
        nodes: impl ExactSizeIterator<Item = (usize, f64)>,
        visit: impl FnMut(usize, f64),
    ) {
        self.take_steps(grid, nodes, |_, _| true, visit);
    }

    fn expand_beside(
        &mut self,
        grid: &Grid,
        labels: &[f64],
        nodes: impl ExactSizeIterator<Item = (usize, f64)>,
        visit: impl FnMut(usize, f64),
    ) {
        self.take_steps(grid, nodes, |node, cost| cost < labels[node], visit);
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
