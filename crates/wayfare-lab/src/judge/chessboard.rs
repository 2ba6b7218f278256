//! `chessboard`: the side `m` and a count `n`, then `n` triples `row col colour`, counted from 1.

use std::collections::BTreeMap;
use std::fmt;

use wayfare::rules::Chessboard;
use wayfare::{Board, Position, Value};

use super::{InputError, Numbers};

const MAX_SIDE: u64 = i32::MAX as u64;

/// A square board on which a few cells, the first among them, have colour 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colouring {
    pub(crate) side: usize,
    /// Each cell once, in the order of the input, on which a faulty program may depend.
    pub(crate) colours: Vec<(Position, u8)>,
}

/// A cell is in a list that grows by doubling, and in a tree whose nodes may be half empty.
pub(super) fn bytes_to_read(numbers: u64) -> u64 {
    numbers / 3 * 4 * size_of::<(Position, u8)>() as u64
}

/// A cell that is given twice keeps its last colour, as it does in the accepted solutions.
pub(super) fn read(
    numbers: &mut Numbers,
    notes: &mut Vec<String>,
) -> Result<Colouring, InputError> {
    let side = numbers.take("the side of the board", 1..=MAX_SIDE)?;
    let count = numbers.take("the number of coloured cells", 0..=u64::MAX)?;
    let header = numbers.clone();

    let (mut colours, mut known, mut repainted) = (Vec::new(), BTreeMap::new(), None);
    for cell in 1..=count {
        let mut take = |part, allowed| {
            numbers.take(format_args!("the {part} of cell {cell} of {count}"), allowed)
        };
        let (row, col) = (take("row", 1..=side)?, take("column", 1..=side)?);
        let colour = take("colour", 0..=1)? as u8;
        let at = (row as usize - 1, col as usize - 1);
        let index = *known.entry(at).or_insert(colours.len());
        match colours.get_mut(index) {
            None => colours.push((at, colour)),
            Some((_, earlier)) if *earlier == colour => {}
            Some((_, earlier)) => {
                *earlier = colour;
                repainted.get_or_insert((row, col));
            }
        }
    }
    notes.extend(repainted.map(|at| format!("{at:?} is given two colours; the last one counts")));
    numbers.end(format_args!("the coloured cells, whose count is {count}"))?;

    if !known.contains_key(&(0, 0)) {
        let found = "a list of cells without (1, 1)".to_owned();
        return Err(header.error(found, "a colour for it, as the walk starts there".to_owned()));
    }
    Ok(Colouring { side: side as usize, colours })
}

impl Colouring {
    pub(super) fn board(&self) -> wayfare::Result<Board> {
        let cells = self.colours.iter().map(|&(at, colour)| (at, Value::Number(colour.into())));
        Board::sparse(self.side, self.side, Chessboard::default().blank, cells)
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.side, self.colours.len())?;
        for ((row, col), colour) in &self.colours {
            writeln!(f, "{} {} {colour}", row + 1, col + 1)?;
        }
        Ok(())
    }
}
