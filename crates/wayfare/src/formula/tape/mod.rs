//! A formula as straight-line code over numbered slots.
//!
//! ```text
//! terrain * exp(abs(grade + 0.05))       inputs   0: terrain  1: grade
//!                                        numbers  2: 0.05
//!                                        code     3 = 1 + 2;  4 = abs 3;  3 = exp 4;  4 = 0 * 3
//! ```
//!
//! The same code runs on one step, or on a column of steps. There each instruction is a loop over
//! vectors, so the cost of interpreting it is spread over the column.

mod columns;
mod graph;

use smallvec::SmallVec;

use self::graph::Graph;
use super::elementary::Op;
use super::node::Kind;
use super::{Fact, Formula};

/// Gives exactly what [`Formula::literally`] gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    /// The first slots.
    inputs: Vec<Fact>,
    /// The slots after the inputs.
    numbers: SmallVec<[f64; 4]>,
    /// How many slots follow those.
    registers: usize,
    code: Vec<Instruction>,
    result: usize,
}

#[derive(Clone, Debug)]
struct Instruction {
    op: Op,
    /// The last is repeated where there are fewer than three.
    operands: [u32; 3],
    /// A register, and never one of the operands.
    target: u32,
}

impl Tape {
    pub(crate) fn new(formula: &Formula) -> Self {
        let (values, result) = Graph::of(formula);

        // The last reader of each value. One that has none was in a branch that is never taken.
        let mut last_reader = SmallVec::<[_; 32]>::from_elem(None, values.len());
        last_reader[result] = Some(usize::MAX);
        for (index, (kind, operands)) in values.iter().enumerate().rev() {
            if matches!(kind, Kind::Apply(_)) && last_reader[index].is_some() {
                for &operand in operands {
                    last_reader[operand as usize].get_or_insert(index);
                }
            }
        }
        let live = || values.iter().enumerate().filter(|(index, _)| last_reader[*index].is_some());

        let mut tape = Self::default();
        let mut slots = SmallVec::<[u32; 32]>::from_elem(0, values.len());
        for (index, (kind, _)) in live() {
            if let Kind::Fact(fact) = kind {
                slots[index] = tape.slots() as u32;
                tape.inputs.push(fact.clone());
            }
        }
        for (index, (kind, _)) in live() {
            if let Kind::Number(number) = kind {
                slots[index] = tape.slots() as u32;
                tape.numbers.push(number.0);
            }
        }

        let first_register = tape.slots() as u32;
        let mut free = SmallVec::<[u32; 8]>::new();
        tape.code.reserve(values.len().saturating_sub(tape.slots()));
        for (index, (kind, reads)) in live() {
            let Kind::Apply(op) = kind else { continue };
            let target = free.pop().unwrap_or_else(|| {
                tape.registers += 1;
                tape.slots() as u32 - 1
            });
            slots[index] = target;
            let operands = reads.map(|read| slots[read as usize]);
            for (&read, slot) in reads.iter().zip(operands) {
                let is_done = slot >= first_register && last_reader[read as usize] == Some(index);
                if is_done && !free.contains(&slot) {
                    free.push(slot);
                }
            }
            tape.code.push(Instruction { op: op.clone(), operands, target });
        }
        tape.result = slots[result] as usize;
        tape
    }

    /// The facts that the result depends on.
    pub(crate) fn inputs(&self) -> &[Fact] {
        &self.inputs
    }

    /// The number of operations.
    #[cfg(test)]
    pub(crate) fn len(&self) -> usize {
        self.code.len()
    }

    fn slots(&self) -> usize {
        self.inputs.len() + self.numbers.len() + self.registers
    }

    /// The result on one step. `read` gives an input by its index.
    #[inline(always)]
    pub(crate) fn value(&self, mut read: impl FnMut(usize) -> f64) -> f64 {
        match (&self.code[..], &self.inputs[..]) {
            ([], []) => self.numbers[0],
            ([], _) => read(0),
            _ => self.interpret(read),
        }
    }

    fn interpret(&self, mut read: impl FnMut(usize) -> f64) -> f64 {
        let (mut on_stack, mut on_heap) = ([0.0; 32], Vec::new());
        let slots = on_stack.get_mut(..self.slots()).unwrap_or_else(|| {
            on_heap.resize(self.slots(), 0.0);
            &mut on_heap
        });
        let (inputs, rest) = slots.split_at_mut(self.inputs.len());
        for (index, input) in inputs.iter_mut().enumerate() {
            *input = read(index);
        }
        rest[..self.numbers.len()].copy_from_slice(&self.numbers);
        for Instruction { op, operands: [a, b, c], target } in &self.code {
            slots[*target as usize] =
                op.apply(slots[*a as usize], slots[*b as usize], slots[*c as usize]);
        }
        slots[self.result]
    }
}
