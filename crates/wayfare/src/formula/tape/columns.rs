//! Runs a tape on columns of steps. The loops are plain, and the compiler vectorises them once for
//! each level of SIMD.

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::{Instruction, Tape};
use crate::board::convert;
use crate::formula::elementary::Op;

/// The steps worked on at a time. A register is then 2 KiB, so a dozen fit in the first cache.
const CHUNK: usize = 256;

/// The numbers in a cache line. Registers start on one, so that no vector straddles two.
const LINE: usize = 8;

#[derive(Clone, Copy)]
enum Operand<'a> {
    Number(f64),
    Column(&'a [f64]),
}

impl Tape {
    /// Fills `out`. `inputs` gives an input's column by its index, at least as long as `out`.
    /// `registers` is scratch.
    pub(crate) fn run<'a>(
        &self,
        level: Level,
        inputs: impl Fn(usize) -> &'a [f64],
        out: &mut [f64],
        registers: &mut Vec<f64>,
    ) {
        let inputs: SmallVec<[_; 16]> = (0..self.inputs.len()).map(inputs).collect();
        self.run_on(level, &inputs, out, registers);
    }

    /// Not generic, so that the loops are compiled once for all callers.
    fn run_on(&self, level: Level, inputs: &[&[f64]], out: &mut [f64], registers: &mut Vec<f64>) {
        if self.code.is_empty() {
            return match inputs.first() {
                Some(column) => convert(column, out, |number| number),
                None => out.fill(self.numbers[0]),
            };
        }
        registers.resize(registers.len().max(self.registers * CHUNK + LINE), 0.0);
        let misalignment = registers.as_ptr().addr() / size_of::<f64>() % LINE;
        let (registers, _) = registers[LINE - misalignment..].as_chunks_mut();
        dispatch!(level, _ => self.run_chunks(inputs, out, registers));
    }

    #[inline(always)]
    fn run_chunks(&self, inputs: &[&[f64]], out: &mut [f64], registers: &mut [[f64; CHUNK]]) {
        let numbers = &self.numbers[..];
        let first_register = inputs.len() + numbers.len();
        for (chunk, out) in out.chunks_mut(CHUNK).enumerate() {
            for (index, Instruction { op, operands, target }) in self.code.iter().enumerate() {
                let target = *target as usize;
                let (below, rest) = registers.split_at_mut(target - first_register);
                let (register, above) = rest.split_at_mut(1);
                let operand = |which: usize| match operands[which] as usize {
                    slot if slot > target => Operand::Column(&above[slot - target - 1]),
                    slot if slot >= first_register => {
                        Operand::Column(&below[slot - first_register])
                    }
                    slot if slot >= inputs.len() => Operand::Number(numbers[slot - inputs.len()]),
                    slot => Operand::Column(&inputs[slot][chunk * CHUNK..]),
                };
                let is_last = index + 1 == self.code.len();
                let column = if is_last { &mut *out } else { &mut register[0][..out.len()] };
                apply(op, operand, column);
            }
        }
    }
}

/// Binds `$read` to a function from a step's index to the operand, and compiles `$body` once for a
/// number and once for a column.
macro_rules! reading {
    ($read:ident = $operand:expr, $steps:expr => $body:expr) => {
        match $operand {
            Operand::Number(number) => {
                let $read = |_: usize| number;
                $body
            }
            Operand::Column(column) => {
                let column = &column[..$steps];
                let $read = |step: usize| column[step];
                $body
            }
        }
    };
}

#[inline(always)]
fn apply<'a>(op: &Op, operand: impl Fn(usize) -> Operand<'a>, out: &mut [f64]) {
    let n = out.len();
    macro_rules! each {
        ($op:expr, $a:expr, $b:expr, $c:expr) => {
            for step in 0..n {
                out[step] = $op.apply($a(step), $b(step), $c(step));
            }
        };
    }
    macro_rules! unary {
        ($op:expr) => {
            reading!(a = operand(0), n => each!($op, a, a, a))
        };
    }
    macro_rules! binary {
        ($op:expr) => {
            reading!(a = operand(0), n => reading!(b = operand(1), n => each!($op, a, b, b)))
        };
    }
    macro_rules! ternary {
        ($op:expr) => {
            reading!(a = operand(0), n => reading!(b = operand(1), n => {
                reading!(c = operand(2), n => each!($op, a, b, c))
            }))
        };
    }
    match op {
        Op::Neg => unary!(Op::Neg),
        Op::Abs => unary!(Op::Abs),
        Op::Sqrt => unary!(Op::Sqrt),
        Op::Exp => unary!(Op::Exp),
        Op::Add => binary!(Op::Add),
        Op::Sub => binary!(Op::Sub),
        Op::Mul => binary!(Op::Mul),
        Op::Div => binary!(Op::Div),
        Op::Hypot => binary!(Op::Hypot),
        Op::Min => binary!(Op::Min),
        Op::Max => binary!(Op::Max),
        Op::Less => binary!(Op::Less),
        Op::AtMost => binary!(Op::AtMost),
        Op::Equals => binary!(Op::Equals),
        Op::Differs => binary!(Op::Differs),
        Op::Select => ternary!(Op::Select),
        Op::AddProduct => ternary!(Op::AddProduct),
        // With an arm each, the compiler knows which of them a loop applies.
        Op::SelectBelow(_) => ternary!(op),
        Op::SelectFrom(_) => ternary!(op),
        _ => apply_singly(op, operand(0), operand(1), out),
    }
}

/// For operations that do not vectorise. Inlined into AVX code, the SSE assembly in `libm` would
/// stall the CPU for about 100 ns a call.
#[inline(never)]
fn apply_singly(op: &Op, a: Operand, b: Operand, out: &mut [f64]) {
    reading!(a = a, out.len() => reading!(b = b, out.len() => {
        out.iter_mut().enumerate().for_each(|(step, out)| *out = op.apply(a(step), b(step), 0.0));
    }));
}
