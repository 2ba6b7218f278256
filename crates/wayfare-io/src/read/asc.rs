//! ASCII grids: ESRI's or GRASS's header, then numbers from the north-west corner, however they
//! are split over lines.

use wayfare::Board;

use super::cells::Cells;
use super::context::Context;
use super::decimal::Decimals;
use super::dialect::without_footer;
use super::grass;
use super::header::{self, Grid, Header};
use super::nodata::Nodata;
use crate::text::{Line, Separator, is_number, lines, parse_number, quote};
use crate::{Error, Result};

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

pub(super) fn is_asc(text: &str) -> bool {
    header::values(text, &["ncols", "nrows"]).any(is_number) || grass::is_grass(text)
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<Board> {
    let text = without_footer(text, context)?;
    let all = context.list(lines(text))?;
    let grid = if grass::is_grass(text) { grass::grid } else { esri_grid };
    cells(grid(&all, context)?, context)
}

fn esri_grid<'a>(lines: &'a [Line<'a>], context: &mut Context) -> Result<Grid<'a>> {
    let header = Header::read(lines, &KEYWORDS, "an ESRI ASCII grid", context)?;
    let shape = (header.count("nrows")?, header.count("ncols")?);
    let side = |name| {
        let name = header.text(name).map_or("cellsize", |_| name);
        header.number(name, "a number above 0", |it| parse_number(it).filter(|&side| side > 0.0))
    };
    let edge = |corner, centres: [&str; 2], side: f64| {
        let number = |name| header.number(name, "a number", parse_number);
        match centres.into_iter().find(|name| header.text(name).is_some()) {
            Some(centre) => Ok(number(centre)? - side / 2.0),
            None => number(corner),
        }
    };
    let (width, height) = (side("dx")?, side("dy")?);
    let west = edge("xllcorner", ["xllcenter", "xllcentre"], width)?;
    let north = edge("yllcorner", ["yllcenter", "yllcentre"], height)? + shape.0 as f64 * height;
    context.metadata.affine = Some([width, 0.0, west, 0.0, -height, north]);
    let nodata = header.text("nodata_value").or(header.text("nodata"));
    Ok(Grid { shape, nodata, multiplier: 1.0, body: header.body })
}

/// Spaces, unless the grid has been through a spreadsheet. A comma may also start a fraction.
fn separator(body: &[Line], cols: usize) -> Separator {
    let fills_row =
        |it: &Separator| body.first().is_some_and(|row| it.split(row.text).count() == cols);
    let mut candidates = [Separator::Spaces, Separator::Semicolon, Separator::Comma].into_iter();
    candidates.find(fills_row).unwrap_or(Separator::Spaces)
}

fn cells(grid: Grid, context: &mut Context) -> Result<Board> {
    let Grid { shape: (rows, cols), multiplier, body, .. } = grid;
    let nodata = grid.nodata.unwrap_or(DEFAULT_NODATA);
    let separator = separator(body, cols);
    let mut cells = Cells::new(grid.shape, context)?;
    let mut decimals = Decimals::new(context.options.decimal_comma);
    let blocking = Nodata::parse(nodata).unwrap_or(Nodata::new(f64::NAN));
    let mut has_holes = false;
    let mut odd_line = None;
    for line in body {
        let before = cells.len();
        for field in separator.split(line.text) {
            let number = match decimals.parse(field, line.number) {
                Some(number) => number,
                None if field == nodata => f64::NAN,
                None => {
                    overflowing_nodata(field, blocking).map_err(|it| it.on_line(line.number))?
                }
            };
            let is_hole = blocking.matches(number);
            has_holes |= is_hole;
            cells.push_number(if is_hole { f64::NAN } else { number * multiplier })?;
        }
        let count = cells.len() - before;
        odd_line = odd_line.or((count != cols && count > 0).then_some((line.number, count)));
    }
    decimals.check(true)?;
    if cells.len() != rows * cols {
        if let Some((line, count)) = odd_line.filter(|_| body.len() == rows) {
            let expected = format!("{cols}, as in the header");
            return Err(
                Error::invalid("the number of cells in the row", count, expected).on_line(line)
            );
        }
        let expected = format!("{rows} x {cols}, as in the header");
        return Err(Error::invalid("the number of cells", cells.len(), expected));
    }
    let board = cells.finish()?;
    if let Some((line, count)) = odd_line {
        context
            .note(format!("cut the numbers into rows of {cols}, though line {line} has {count}"));
    }
    if has_holes && grid.nodata.is_none() {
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
