//! Pairs of cells in columns. Which is which comes from their names, or else from their order.

use super::{index, is_comment};
use crate::text::{Separator, folded, is_number};
use crate::{Address, Error, Message, Result, message};

/// Every column, in the order of a file without a header.
const COLUMNS: [&str; 8] =
    ["from_floor", "from_row", "from_col", "to_floor", "to_row", "to_col", "price", "name"];
pub(super) const PRICE: usize = 6;
pub(super) const NAME: usize = 7;

/// Other names for the two ends, which may come before or after the axis, and for the axes.
/// `x` and `y` are not among them, since people differ on which is the row.
pub(super) const ENDS: [&[&str]; 2] = [
    &["from", "start", "source", "src", "origin", "1"],
    &["to", "goal", "end", "target", "destination", "dest", "dst", "2"],
];
const AXES: [&[&str]; 3] = [&["floor", "level", "f"], &["row", "r"], &["col", "column", "c"]];
/// The names of a link's price, and of its name.
const EXTRAS: [&[&str]; 2] = [&["price", "cost", "weight"], &["name", "label"]];

/// Which of [`COLUMNS`] a file has.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) has_floors: bool,
    pub(super) is_for_links: bool,
}

impl Columns {
    fn all(self) -> impl Iterator<Item = usize> {
        self.needed().chain([PRICE, NAME].into_iter().filter(move |_| self.is_for_links))
    }

    fn needed(self) -> impl Iterator<Item = usize> {
        (0..PRICE).filter(move |column| self.has_floors || column % AXES.len() > 0)
    }

    pub(super) fn header(self) -> String {
        self.needed().map(|column| COLUMNS[column]).collect::<Vec<_>>().join(",")
    }
}

#[derive(Clone, Copy)]
pub(super) struct Csv {
    /// `None` for any punctuation, as in `(0, 0) -> (3, 4)`.
    pub(super) separator: Option<Separator>,
    pub(super) has_header: bool,
    columns: Columns,
    /// The field that holds each of [`COLUMNS`].
    places: [Option<usize>; COLUMNS.len()],
    /// The most fields in a row. With more, the columns may have slipped.
    width: usize,
}

impl Csv {
    /// The columns in their usual order, after `margin` other fields.
    fn in_order(separator: Option<Separator>, columns: Columns, margin: usize) -> Self {
        let mut places = [None; COLUMNS.len()];
        columns.all().zip(margin..).for_each(|(column, place)| places[column] = Some(place));
        let width = margin + columns.all().count();
        Self { separator, has_header: false, columns, places, width }
    }

    /// The layout that a line declares, if it names the columns. `below` is the next line.
    pub(super) fn of_header(line: &str, below: &str, columns: Columns) -> Result<Option<Self>> {
        let line = line.strip_prefix("# ").unwrap_or(line);
        for separator in Separator::ALL {
            let names = separator.split(line);
            let width = names.clone().count();
            // pandas numbers the columns that have no names.
            let numbers = ["", "0", "1", "2", "3", "4", "5", "6", "7"].into_iter().take(width);
            if (columns.needed().count() + 1..=columns.all().count() + 1).contains(&width)
                && names.clone().eq(numbers)
            {
                return Ok(Some(Self { width, ..Self::in_order(Some(separator), columns, 1) }));
            }
            let mut found = [const { Vec::new() }; COLUMNS.len()];
            for (place, name) in names.enumerate() {
                column_of(name).inspect(|&column| found[column].push(place));
            }
            if found[..PRICE].iter().filter(|places| !places.is_empty()).count() < 2 {
                continue;
            }
            // R and pandas print an index with no name above it.
            let has_index = separator == Separator::Spaces
                && line.starts_with(['"', ' '])
                && separator.split(below).count() == width + 1;
            let shift = usize::from(has_index);
            let mut places = [None; COLUMNS.len()];
            for column in 0..if columns.is_for_links { COLUMNS.len() } else { PRICE } {
                check_count(column, found[column].len(), columns)?;
                places[column] = found[column].first().map(|place| place + shift);
            }
            let (separator, width) = (Some(separator), width + shift);
            return Ok(Some(Self { separator, has_header: true, columns, places, width }));
        }
        Ok(None)
    }

    /// The layout without a header, if the line has at least four numbers.
    pub(super) fn of_row(line: &str, columns: Columns) -> Option<Self> {
        let layout = |separator| Self::in_order(separator, columns, 0);
        let fits =
            |csv: &Self| csv.fields(line).into_iter().filter(|it| is_number(it)).count() >= 4;
        let is_framed = line.contains('|');
        let separators = Separator::ALL.into_iter().filter(|_| !is_framed).map(Some);
        separators.chain([None]).map(layout).find(fits).filter(|_| !is_comment(line))
    }

    /// Whether a line names columns. Unknown names may well be x and y, the other way round.
    pub(super) fn is_header(self, line: &str) -> bool {
        let names = self.fields(line.strip_prefix("# ").unwrap_or(line));
        let could_be_title = is_comment(line) || self.separator == Some(Separator::Spaces);
        let is_x = |name: &&str| {
            name.contains(['x', 'X']) && names.contains(&&*name.replace('x', "y").replace('X', "Y"))
        };
        names.len() >= self.columns.needed().count()
            && !self.is_row(line)
            && (!could_be_title || names.iter().take(2 * self.width).any(is_x))
    }

    /// Whether a line has a number in some field.
    pub(super) fn is_row(self, line: &str) -> bool {
        self.fields(line).into_iter().any(is_number)
    }

    /// The names in a header that stand for no column.
    pub(super) fn unread_columns(self, header: &str) -> impl Iterator<Item = &str> {
        let names = self.fields(header.strip_prefix("# ").unwrap_or(header)).into_iter();
        names.filter(|name| !name.is_empty() && column_of(name).is_none())
    }

    /// The two cells of a row.
    pub(super) fn ends(self, fields: &[&str]) -> Result<[Address; 2]> {
        let (count, has_floors) = (fields.len(), self.columns.has_floors);
        let miscounted =
            |expected: Message| Err(Error::invalid("the number of fields", count, expected));
        let numbers = fields.iter().take_while(|field| is_number(field)).count();
        if count > self.width {
            let has_triples = !has_floors && !self.has_header && numbers >= PRICE;
            let hint = has_triples.then(|| message!(" (triples need `floors`)"));
            let expected = format!("{}, or a header that names each", self.width);
            return miscounted(hint.unwrap_or_default().after(expected));
        } else if has_floors && !self.has_header && count < PRICE {
            return miscounted(format!("{PRICE} on floors: {}", self.columns.header()).into());
        }
        let get = |column: usize| index(COLUMNS[column], self.field(fields, column));
        let address = |first: usize| -> Result<Address> {
            let floor = has_floors.then(|| get(first)).transpose()?;
            Ok(Address { floor, row: get(first + 1)?, col: get(first + 2)? })
        };
        Ok([address(0)?, address(AXES.len())?])
    }

    /// What a row holds in one of [`COLUMNS`], which may be nothing.
    pub(super) fn field<'a>(self, fields: &[&'a str], column: usize) -> &'a str {
        self.places[column].and_then(|place| fields.get(place)).unwrap_or(&"")
    }

    pub(super) fn fields(self, line: &str) -> Vec<&str> {
        let is_gap = |it: char| it.is_whitespace() || ",;|\"()[]，".contains(it);
        match self.separator {
            Some(separator) => separator.split(line).collect(),
            None => line.split(is_gap).filter(|it| !matches!(*it, "" | "->" | "→")).collect(),
        }
    }
}

/// Checks how often a header names a column.
fn check_count(column: usize, count: usize, columns: Columns) -> Result<()> {
    let expected = match (columns.needed().any(|it| it == column), count) {
        (true, 1) | (false, 0) => return Ok(()),
        (false, 1) if column >= PRICE => return Ok(()),
        (false, _) if column < PRICE => message!("0, unless the map is read with `floors`"),
        _ => "1".into(),
    };
    let what = format!("the number of columns called {}", COLUMNS[column]);
    Err(Error::invalid(what, count, expected))
}

/// Whether a name stands for the floor, the row or the column of an end.
pub(super) fn names_index(name: &str) -> bool {
    column_of(name).is_some_and(|column| column < PRICE)
}

/// Which of [`COLUMNS`] a name stands for, in any letter case and with any punctuation.
fn column_of(name: &str) -> Option<usize> {
    let name = folded(name);
    let is_pair = |a: &str, b: &str| name.strip_prefix(a) == Some(b);
    let is_index = |column: &usize| {
        let has_axis = |end: &&str| {
            AXES[column % AXES.len()].iter().any(|axis| is_pair(end, axis) || is_pair(axis, end))
        };
        ENDS[column / AXES.len()].iter().any(has_axis)
    };
    let extra = || EXTRAS.iter().position(|names| names.contains(&&*name)).map(|it| PRICE + it);
    (0..PRICE).find(is_index).or_else(extra)
}
