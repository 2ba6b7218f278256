//! Gathers the cells of a text map, in a byte each for as long as they fit.

use rustc_hash::FxHashMap;
use wayfare::{Board, Value};

use super::context::{Context, built};
use super::decimal::is_numeral;
use crate::text::{is_among, is_garbled, quote};
use crate::{Error, Message, Result, message};

/// What a cell takes on a board with symbols, besides its number: its code here, and the board's.
const CODED_BYTES: u64 = 10;

/// What each distinct symbol takes, here and in the board.
const SYMBOL_BYTES: u64 = 160;

/// The cells read so far, row by row.
pub(super) struct Cells<'a> {
    context: &'a Context<'a>,
    shape: (usize, usize),
    /// The numbers, until one is not a byte. A symbol counts as 0.
    bytes: Vec<u8>,
    /// The numbers from then on, with those before.
    doubles: Vec<f64>,
    /// For each cell up to the last symbol, its code in `symbols`, or 0 for a number.
    codes: Vec<u32>,
    symbols: FxHashMap<Box<str>, u32>,
    has_numbers: bool,
    /// The complaint about the first symbol that may not stand among numbers.
    stranger: Option<Error>,
}

impl<'a> Cells<'a> {
    /// Makes ready for a board of this shape, but allocates only as cells arrive.
    pub(super) fn new(shape: (usize, usize), context: &'a Context<'a>) -> Result<Self> {
        context.afford_board(shape, 1)?;
        Ok(Self {
            context,
            shape,
            bytes: Vec::new(),
            doubles: Vec::new(),
            codes: Vec::new(),
            symbols: FxHashMap::default(),
            has_numbers: false,
            stranger: None,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len() + self.doubles.len()
    }

    #[inline]
    pub(super) fn push_number(&mut self, number: f64) -> Result<()> {
        self.has_numbers = true;
        self.store(number)
    }

    #[inline]
    fn store(&mut self, number: f64) -> Result<()> {
        if self.doubles.is_empty() {
            if f64::from(number as u8) == number {
                self.bytes.push(number as u8);
                return Ok(());
            }
            self.context.afford(self.shape, size_of::<f64>() as u64 + 1)?;
            self.doubles = std::mem::take(&mut self.bytes).into_iter().map(f64::from).collect();
        }
        self.doubles.push(number);
        Ok(())
    }

    pub(super) fn push_symbol(&mut self, symbol: &str, line: usize) -> Result<()> {
        let code = match self.symbols.get(symbol) {
            Some(&code) => code,
            None => self.learn(symbol, line)?,
        };
        self.codes.resize(self.len(), 0);
        self.codes.push(code);
        self.store(0.0)
    }

    fn learn(&mut self, symbol: &str, line: usize) -> Result<u32> {
        self.context.afford(self.shape, CODED_BYTES)?;
        self.context.afford((self.symbols.len() + 1, 1), SYMBOL_BYTES)?;
        let at = (self.len() / self.shape.1, self.len() % self.shape.1);
        let complaint = |expected: Message| {
            let cell = self.context.cell_name(at, self.shape.0);
            Error::invalid(cell, quote(symbol), expected).on_line(line)
        };
        if symbol.contains(is_garbled) {
            return Err(complaint("a number, or a symbol of visible characters".into()));
        }
        if self.stranger.is_none() && !self.context.allows(symbol) {
            self.stranger = Some(complaint(match is_missing(symbol) {
                true => {
                    message!("a number (`blocked='{}'` blocks the cells that have none)", symbol)
                }
                false => {
                    message!("a number, #, S, G, E, or a symbol that `blocked` or `weight` names")
                }
            }));
        }
        let code = self.symbols.len() as u32 + 1;
        self.symbols.insert(symbol.into(), code);
        Ok(code)
    }

    /// The board, unless an unknown word stands among numbers, where it is most likely a typo.
    pub(super) fn finish_without_typos(mut self) -> Result<Board> {
        match self.stranger.take() {
            Some(error) if self.has_numbers => Err(error),
            _ => self.finish(),
        }
    }

    pub(super) fn finish(self) -> Result<Board> {
        let (rows, cols) = self.shape;
        if !self.symbols.is_empty() && !self.doubles.is_empty() {
            self.context.afford(self.shape, CODED_BYTES + size_of::<f64>() as u64)?;
        }
        built(match (self.symbols.is_empty(), self.doubles.is_empty()) {
            (true, true) => Board::from_numbers(rows, cols, self.bytes),
            (true, false) => Board::from_numbers(rows, cols, self.doubles),
            (false, _) => Board::from_values(rows, cols, self.values()),
        })
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        let mut symbols = vec![None; self.symbols.len() + 1];
        for (symbol, &code) in &self.symbols {
            symbols[code as usize] = Some(Value::from(&**symbol));
        }
        let numbers =
            self.bytes.iter().map(|&byte| byte.into()).chain(self.doubles.iter().copied());
        let codes = self.codes.iter().copied().chain(std::iter::repeat(0));
        let value =
            move |(number, code)| symbols[code as usize].clone().unwrap_or(Value::Number(number));
        numbers.zip(codes).map(value)
    }
}

impl Context<'_> {
    /// Whether a field could stand in a table of numbers.
    pub(super) fn is_cell(&self, field: &str) -> bool {
        is_numeral(field) || self.allows(field)
    }

    /// Whether a symbol may stand among numbers.
    pub(super) fn allows(&self, symbol: &str) -> bool {
        matches!(symbol, "#" | "S" | "G" | "E") || self.names(symbol)
    }

    pub(super) fn allows_char(&self, symbol: char) -> bool {
        self.allows(symbol.encode_utf8(&mut [0; 4]))
    }

    /// Whether an option names a symbol.
    fn names(&self, symbol: &str) -> bool {
        let is_it = |named: &Value| matches!(named, Value::Symbol(it) if **it == *symbol);
        self.options.symbols.iter().any(is_it)
    }

    pub(super) fn names_char(&self, symbol: char) -> bool {
        self.names(symbol.encode_utf8(&mut [0; 4]))
    }
}

/// Whether a field is what some program writes for a missing value.
pub(super) fn is_missing(field: &str) -> bool {
    is_among(field, &["na", "n/a", "#n/a", "null", "none", "nodata"])
}
