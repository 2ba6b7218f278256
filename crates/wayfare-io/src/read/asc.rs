//! ESRI ASCII grids: a header of keywords, then numbers from the north-west corner, however they
//! are split over lines.

use rustc_hash::FxHashMap;
use wayfare::Board;

use super::cells::Cells;
use super::context::Context;
use super::decimal::Decimals;
use super::dialect::without_footer;
use super::grass;
use super::keyword::{MAX_TITLE_LINES, keyword};
use super::nodata::Nodata;
use crate::system::System;
use crate::text::{Line, Separator, lines, parse_number, quote};
use crate::{Error, Georeference, Result};

/// `dx` and `dy` are GDAL's, for cells that are not square. `byteorder` is left over from the
/// header of a binary grid, and means nothing here.
const KEYWORDS: [&str; 14] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "xllcentre",
    "yllcentre",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
    "byteorder",
];

/// Nodata where the header gives none.
const DEFAULT_NODATA: &str = "-9999";

/// The value of each keyword, with the number of its line.
pub(super) struct Header<'a> {
    entries: FxHashMap<&'static str, Line<'a>>,
    /// What messages call the format.
    format: &'static str,
}

/// What a header says of the numbers under it.
pub(super) struct Grid<'a> {
    pub(super) shape: (usize, usize),
    /// Nodata as it is spelt, which may be a word: R writes `NA`, and GRASS `*`.
    pub(super) nodata: &'a str,
    pub(super) multiplier: f64,
}

pub(super) fn is_asc(text: &str) -> bool {
    let mut entries =
        lines(text).take(MAX_TITLE_LINES).filter_map(|it| keyword(it.text, &KEYWORDS[..2]));
    entries.any(|(_, value)| parse_number(value).is_some())
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<(Board, Georeference)> {
    let text = without_footer(text, context)?;
    let all = context.list(lines(text))?;
    if grass::is_grass(text) {
        return grass::read(&all, context);
    }
    let (header, body) = Header::split(&all, &KEYWORDS, "an ESRI ASCII grid", context)?;
    let shape = (header.count("nrows")?, header.count("ncols")?);
    let georeference = header.georeference(shape.0)?;

    let nodata = header.text("nodata_value").or(header.text("nodata"));
    let grid = Grid { shape, nodata: nodata.unwrap_or(DEFAULT_NODATA), multiplier: 1.0 };
    let (board, has_holes) = cells(body, grid, context)?;
    if has_holes && nodata.is_none() {
        context.note(format!("took {DEFAULT_NODATA} as nodata, which is the format's default"));
    }
    Ok((board, georeference))
}

/// Spaces, unless the grid has been through a spreadsheet. A comma may also start a fraction.
fn separator(body: &[Line], cols: usize) -> Separator {
    let fills_row =
        |it: &Separator| body.first().is_some_and(|row| it.split(row.text).count() == cols);
    let mut candidates = [Separator::Spaces, Separator::Semicolon, Separator::Comma].into_iter();
    candidates.find(fills_row).unwrap_or(Separator::Spaces)
}

/// The board, and whether any of its cells is nodata.
pub(super) fn cells(body: &[Line], grid: Grid, context: &mut Context) -> Result<(Board, bool)> {
    let (rows, cols) = grid.shape;
    let separator = separator(body, cols);
    let mut cells = Cells::new(grid.shape, context)?;
    let mut decimals = Decimals::new(context.options.decimal_comma);
    let blocking = Nodata::parse(grid.nodata).unwrap_or(Nodata::new(f64::NAN));
    let mut has_holes = false;
    let mut odd_line = None;
    for line in body {
        let before = cells.len();
        for field in separator.split(line.text) {
            let number = match decimals.parse(field, line.number) {
                Some(number) => number,
                None if field == grid.nodata => f64::NAN,
                None => {
                    overflowing_nodata(field, blocking).map_err(|it| it.on_line(line.number))?
                }
            };
            let is_hole = blocking.matches(number);
            has_holes |= is_hole;
            cells.push_number(if is_hole { f64::NAN } else { number * grid.multiplier })?;
        }
        let count = cells.len() - before;
        odd_line = odd_line.or((count != cols && count > 0).then_some((line.number, count)));
    }
    decimals.check(true)?;
    if cells.len() != rows * cols {
        return Err(match odd_line.filter(|_| body.len() == rows) {
            Some((line, count)) => Error::invalid(
                "the number of cells in the row",
                count,
                format!("{cols}, as in the header"),
            )
            .on_line(line),
            None => Error::invalid(
                "the number of cells",
                cells.len(),
                format!("{rows} x {cols}, as in the header"),
            ),
        });
    }
    let board = cells.finish()?;
    if let Some((line, count)) = odd_line {
        context
            .note(format!("cut the numbers into rows of {cols}, though line {line} has {count}"));
    }
    Ok((board, has_holes))
}

/// The one field that is allowed without being a number: nodata rounded past the lowest `f64`.
fn overflowing_nodata(field: &str, nodata: Nodata) -> Result<f64> {
    match Nodata::parse(field) {
        Ok(parsed) if nodata.matches(parsed.number) => Ok(parsed.number),
        _ => Err(Error::invalid("a cell", quote(field), "a number")),
    }
}

impl<'a> Header<'a> {
    /// The header that follows any title, and the lines below it.
    pub(super) fn split<'l>(
        lines: &'l [Line<'a>],
        keywords: &[&'static str],
        format: &'static str,
        context: &mut Context,
    ) -> Result<(Self, &'l [Line<'a>])> {
        let is_entry = |text| keyword(text, keywords).is_some();
        let (title, lines) =
            lines.split_at(lines.iter().take_while(|it| !is_entry(it.text)).count());
        context.note_skipped(title, "a title");
        let mut entries = FxHashMap::default();
        for line in lines {
            let Some((name, text)) = keyword(line.text, keywords) else {
                let name = line.text.split_whitespace().next().unwrap_or("");
                if is_entry(name)
                    || lines.get(entries.len() + 1).is_some_and(|it| is_entry(it.text))
                {
                    let expected = format!("a keyword of {format}, and one value");
                    return Err(
                        Error::invalid("the line", quote(line.text), expected).on_line(line.number)
                    );
                }
                break;
            };
            if entries.insert(name, Line { text, ..*line }).is_some() {
                return Err(Error::invalid(name, "given twice", "it once").on_line(line.number));
            }
        }
        let body = &lines[entries.len()..];
        Ok((Self { entries, format }, body))
    }

    pub(super) fn text(&self, name: &str) -> Option<&'a str> {
        self.entries.get(name).map(|line| line.text)
    }

    /// The value of a keyword, which must be there and be one that `parse` takes.
    pub(super) fn parsed(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<f64>,
    ) -> Result<f64> {
        let Some(line) = self.entries.get(name) else {
            return Err(Error::invalid(
                name,
                "missing",
                format!("it in the header of {}", self.format),
            ));
        };
        let number = parse(&line.text.replace(',', ".")).filter(|it| it.is_finite());
        number.ok_or_else(|| Error::invalid(name, quote(line.text), expected).on_line(line.number))
    }

    fn number(&self, name: &str, expected: &str, is_good: fn(f64) -> bool) -> Result<f64> {
        self.parsed(name, expected, |text| parse_number(text).filter(|&it| is_good(it)))
    }

    pub(super) fn count(&self, name: &str) -> Result<usize> {
        Ok(self.number(name, "a whole number from 1", |it| it >= 1.0 && it.fract() == 0.0)?
            as usize)
    }

    fn georeference(&self, rows: usize) -> Result<Georeference> {
        let side = |name| {
            let name = if self.entries.contains_key(name) { name } else { "cellsize" };
            self.number(name, "a number above 0", |side| side > 0.0)
        };
        let edge = |corner, centres: [&str; 2], side: f64| {
            let number = |name| self.number(name, "a number", |_| true);
            match centres.into_iter().find(|name| self.entries.contains_key(name)) {
                Some(centre) => Ok(number(centre)? - side / 2.0),
                None => number(corner),
            }
        };
        let (width, height) = (side("dx")?, side("dy")?);
        let west = edge("xllcorner", ["xllcenter", "xllcentre"], width)?;
        let north = edge("yllcorner", ["yllcenter", "yllcentre"], height)? + rows as f64 * height;
        Georeference::new((west, north), (width, 0.0), (0.0, -height), System::default())
    }
}
