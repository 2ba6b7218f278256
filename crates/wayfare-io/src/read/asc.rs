//! ESRI ASCII grids: a header of keywords, then numbers from the north-west corner, however they
//! are split over lines.

use rustc_hash::FxHashMap;
use wayfare::Board;

use super::cells::Cells;
use super::context::Context;
use super::decimal::Decimals;
use super::nodata::Nodata;
use super::title::{MAX_TITLE_LINES, keyword};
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
const DEFAULT_NODATA: f64 = -9999.0;

/// The value of each keyword, with the number of its line.
struct Header<'a>(FxHashMap<&'static str, Line<'a>>);

pub(super) fn is_asc(text: &str) -> bool {
    let mut entries =
        lines(text).take(MAX_TITLE_LINES).filter_map(|it| keyword(it.text, &KEYWORDS[..2]));
    entries.any(|(_, value)| parse_number(value).is_some())
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<(Board, Georeference)> {
    let all = context.list(lines(text))?;
    let titles = all.iter().take_while(|line| keyword(line.text, &KEYWORDS).is_none()).count();
    context.note_skipped(&all[..titles], "a title");
    let header = Header::new(&all[titles..])?;
    let shape = (header.count("nrows")?, header.count("ncols")?);
    let georeference = header.georeference(shape.0)?;

    let body = &all[titles + header.0.len()..];
    Ok((cells(body, shape, &header, context)?, georeference))
}

/// Spaces, unless the grid has been through a spreadsheet. A comma may also start a fraction.
fn separator(body: &[Line], cols: usize) -> Separator {
    let fills_row =
        |it: &Separator| body.first().is_some_and(|row| it.split(row.text).count() == cols);
    let mut candidates = [Separator::Spaces, Separator::Semicolon, Separator::Comma].into_iter();
    candidates.find(fills_row).unwrap_or(Separator::Spaces)
}

fn cells(
    body: &[Line],
    shape @ (rows, cols): (usize, usize),
    header: &Header,
    context: &mut Context,
) -> Result<Board> {
    let (separator, (nodata, nodata_word)) = (separator(body, cols), header.nodata());
    let mut cells = Cells::new(shape, context)?;
    let mut decimals = Decimals::new(context.options.decimal_comma);
    let blocking = nodata.unwrap_or(Nodata::new(DEFAULT_NODATA));
    let mut has_holes = false;
    let mut odd_line = None;
    for line in body {
        let before = cells.len();
        for field in separator.split(line.text) {
            let number = match decimals.parse(field, line.number) {
                Some(number) => number,
                None if Some(field) == nodata_word => f64::NAN,
                None => {
                    overflowing_nodata(field, blocking).map_err(|it| it.on_line(line.number))?
                }
            };
            let is_hole = blocking.matches(number);
            has_holes |= is_hole;
            cells.push_number(if is_hole { f64::NAN } else { number })?;
        }
        let count = cells.len() - before;
        odd_line = odd_line.or((count != cols && count > 0).then_some((line.number, count)));
    }
    decimals.check(true)?;
    if cells.len() != rows * cols {
        return Err(match odd_line.filter(|_| body.len() == rows) {
            Some((line, count)) => {
                Error::invalid("the number of cells in the row", count, format!("ncols, {cols}"))
                    .on_line(line)
            }
            None => Error::invalid(
                "the number of cells",
                cells.len(),
                format!("nrows x ncols, {rows} x {cols}"),
            ),
        });
    }
    let board = cells.finish()?;
    if let Some((line, count)) = odd_line {
        context
            .note(format!("cut the numbers into rows of {cols}, though line {line} has {count}"));
    }
    if has_holes && nodata.is_none() {
        context.note(format!("took {DEFAULT_NODATA} as nodata, which is the format's default"));
    }
    Ok(board)
}

/// The one field that is allowed without being a number: nodata rounded past the lowest `f64`.
fn overflowing_nodata(field: &str, nodata: Nodata) -> Result<f64> {
    match Nodata::parse(field) {
        Ok(parsed) if nodata.matches(parsed.number) => Ok(parsed.number),
        _ => Err(Error::invalid("a cell", quote(field), "a number")),
    }
}

impl<'a> Header<'a> {
    fn new(lines: &[Line<'a>]) -> Result<Self> {
        let mut entries = FxHashMap::default();
        let is_entry = |text| keyword(text, &KEYWORDS).is_some();
        for line in lines {
            let Some((name, text)) = keyword(line.text, &KEYWORDS) else {
                let name = line.text.split_whitespace().next().unwrap_or("");
                if is_entry(name)
                    || lines.get(entries.len() + 1).is_some_and(|it| is_entry(it.text))
                {
                    let expected = "a keyword of an ESRI ASCII grid, and one value";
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
        Ok(Self(entries))
    }

    fn number(&self, name: &str, expected: &str, is_good: fn(f64) -> bool) -> Result<f64> {
        let Some(line) = self.0.get(name) else {
            return Err(Error::invalid(name, "missing", "it in the header of an ESRI ASCII grid"));
        };
        let number =
            parse_number(&line.text.replace(',', ".")).filter(|&it| it.is_finite() && is_good(it));
        number.ok_or_else(|| Error::invalid(name, quote(line.text), expected).on_line(line.number))
    }

    fn count(&self, name: &str) -> Result<usize> {
        Ok(self.number(name, "a whole number from 1", |it| it >= 1.0 && it.fract() == 0.0)?
            as usize)
    }

    /// Nodata as a number, and as it is spelt: R writes `NA`, and GRASS `*`.
    fn nodata(&self) -> (Option<Nodata>, Option<&'a str>) {
        let text = self.0.get("nodata_value").or(self.0.get("nodata")).map(|line| line.text);
        (text.map(|text| Nodata::parse(text).unwrap_or(Nodata::new(f64::NAN))), text)
    }

    fn georeference(&self, rows: usize) -> Result<Georeference> {
        let side = |name| {
            let name = if self.0.contains_key(name) { name } else { "cellsize" };
            self.number(name, "a number above 0", |side| side > 0.0)
        };
        let edge = |corner, centres: [&str; 2], side: f64| {
            let number = |name| self.number(name, "a number", |_| true);
            match centres.into_iter().find(|name| self.0.contains_key(name)) {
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
