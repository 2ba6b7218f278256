//! Tables that give each value of a map a weight.

use rustc_hash::FxHashMap;
use wayfare::Value;

use crate::text::{
    Line, Separator, has_digit, is_among, is_digits, is_garbled, is_rule, parse_number, quote,
    records,
};
use crate::{Error, Listing, Message, Result, message, parse_value};

/// What headers call the two columns.
const VALUE_NAMES: [&str; 7] = ["value", "class", "code", "id", "category", "symbol", "range"];
const WEIGHT_NAMES: [&str; 4] = ["weight", "cost", "friction", "resistance"];

/// Reads a table with a value and its weight in each row. A header may say which columns those
/// are. Otherwise the value comes first, and the weight is the one number after it. A range such
/// as `21..24` is still a symbol here.
///
/// ```
/// let table = wayfare_io::read_weights("w.csv", b"class;cost\n11;inf\n21..24;1,5\n")?;
/// assert_eq!(table.rows, [(11.into(), f64::INFINITY), ("21..24".into(), 1.5)]);
/// # Ok::<(), wayfare_io::Error>(())
/// ```
///
/// # Errors
///
/// If there are no rows, a row has no weight or several, or a value has two weights.
pub fn read_weights(name: &str, bytes: &[u8]) -> Result<Listing<(Value, f64)>> {
    Listing::read(name, bytes, read)
}

fn read(text: &str, notes: &mut Vec<Message>) -> Result<Vec<(Value, f64)>> {
    let lines: Vec<_> = records(text).into_iter().filter(|line| has_content(line.text)).collect();
    let splits_most = |separator: &Separator| {
        let split = lines.iter().filter(|line| separator.split(line.text).nth(1).is_some());
        2 * split.count() >= lines.len()
    };
    let separator = Separator::ALL.into_iter().find(splits_most).unwrap_or(Separator::Comma);
    let grouping = grouping_marks(&lines, separator);

    let (mut rows, mut columns, mut seen) = (Vec::new(), None, FxHashMap::default());
    for Line { number, text } in lines {
        let fields: Vec<_> = separator.split(text).collect();
        if rows.is_empty() && is_heading(&fields) {
            match Columns::of_header(&fields) {
                None => notes.push(message!(
                    "skipped line {}, which names no weight; values come first",
                    number
                )),
                named => columns = named,
            }
            continue;
        }
        let (value, weight) = row(&fields, columns, &grouping).map_err(|it| it.on_line(number))?;
        let has_other_numbers = || fields.iter().filter(|field| is_numeric(field)).count() > 2;
        if rows.is_empty() && columns.is_some_and(|it| it.may_count_rows) && has_other_numbers() {
            notes.push("took the values from the column id; to use another, call it value".into());
        }
        if text.starts_with("# ") {
            notes.push(message!("line {} is no comment: it gives # the weight {}", number, weight));
        }
        let (first, given) = *seen.entry(value.clone()).or_insert((number, weight));
        if given != weight {
            let what = format!("the weight of {}", quote(&value.to_string()));
            let expected = format!("one weight for each value, but line {first} gives {given}");
            return Err(Error::invalid(what, weight, expected).on_line(number));
        }
        rows.push((value, weight));
    }
    if rows.is_empty() {
        return Err(Error::invalid("the number of weights", 0, "rows such as 21..24,1.5"));
    }
    Ok(rows)
}

/// Whether a line is more than a frame or a comment. `#,5` weighs the symbol `#`.
fn has_content(line: &str) -> bool {
    let is_gap = |it: char| it.is_whitespace() || ",;".contains(it);
    let is_comment = |rest: &str| !is_number(rest.trim_matches(is_gap));
    !(is_rule(line) || line.strip_prefix('#').is_some_and(is_comment))
}

/// Whether a line above the rows is a title or a header. pandas may name a column `0`.
fn is_heading(fields: &[&str]) -> bool {
    let Some((first, rest)) = fields.split_first() else { return true };
    first.is_empty() || !(is_numeric(first) || rest.iter().any(|field| is_number(field)))
}

fn is_number(field: &str) -> bool {
    parse_number(&field.replace(',', ".")).is_some()
}

/// Whether a field could be a number or a range.
fn is_numeric(field: &str) -> bool {
    has_digit(field) && field.chars().all(|it| it.is_ascii_digit() || ",.<>=-− ".contains(it))
}

#[derive(Clone, Copy)]
struct Columns {
    value: usize,
    weight: usize,
    width: usize,
    /// Whether the values are called `id`, as a database calls its row numbers.
    may_count_rows: bool,
}

impl Columns {
    fn of_header(names: &[&str]) -> Option<Self> {
        let only = |is_wanted: &dyn Fn(usize) -> bool| {
            let mut wanted = (0..names.len()).filter(|&column| is_wanted(column));
            wanted.next().filter(|_| wanted.next().is_none())
        };
        let is_called = |column: usize, known: &[&str]| {
            names[column].split(|it: char| !it.is_alphabetic()).any(|word| is_among(word, known))
        };
        let weight = only(&|column| is_called(column, &WEIGHT_NAMES))?;
        let named = VALUE_NAMES.iter().find_map(|name| {
            only(&|column| column != weight && names[column].eq_ignore_ascii_case(name))
        });
        let value = named.or(only(&|column| column != weight && !names[column].is_empty()))?;
        let may_count_rows = names[value].eq_ignore_ascii_case("id");
        Some(Self { value, weight, width: names.len(), may_count_rows })
    }
}

fn row(fields: &[&str], columns: Option<Columns>, grouping: &[char]) -> Result<(Value, f64)> {
    let field = |column: usize| fields.get(column).copied().unwrap_or_default();
    let (value, weight) = match columns {
        Some(Columns { width, .. }) if fields.len() > width => {
            let expected = format!("{width}, as in the header");
            return Err(Error::invalid("the number of fields", fields.len(), expected));
        }
        Some(Columns { value, weight, .. }) => (field(value), field(weight)),
        None => (field(0), field(weight_column(fields)?)),
    };
    if value.is_empty() || value.contains(is_garbled) {
        return Err(Error::invalid("the value", quote(value), "a number, a range or a symbol"));
    }
    let value = if is_numeric(value) { with_point(value, grouping)? } else { value.to_owned() };
    let Some(number) = parse_number(&with_point(weight, grouping)?).filter(|&it| it >= 0.0) else {
        let what = format!("the weight of {}", quote(&value));
        return Err(Error::invalid(what, quote(weight), "a number, 0 or more, or inf to block"));
    };
    Ok((parse_value(&value), number))
}

/// Without a header, the one number after the value. With none, the last field takes the blame.
fn weight_column(fields: &[&str]) -> Result<usize> {
    let numbers: Vec<_> = (1..fields.len()).filter(|&column| is_number(fields[column])).collect();
    if numbers.len() > 1 {
        let expected = "1, or a header that names value and weight; a range is 21..24";
        let what = "the count of numbers after the value";
        return Err(Error::invalid(what, numbers.len(), expected));
    }
    Ok(numbers.first().copied().unwrap_or(fields.len().max(2) - 1))
}

/// The marks that may set off thousands: any but the table's one decimal mark. Between semicolons
/// that is a comma, unless some field shows otherwise.
pub(crate) fn grouping_marks(lines: &[Line], separator: Separator) -> Vec<char> {
    let fields = lines.iter().flat_map(|line| separator.split(line.text));
    let is_used = |mark| fields.clone().any(|field| field.contains(mark) && is_number(field));
    let is_fraction =
        |it: &str| it.contains('.') && is_number(it) && with_point(it, &['.']).is_ok();
    let expects_commas = separator == Separator::Semicolon;
    let marks = [
        (',', !expects_commas || is_used('.')),
        ('.', is_used(',') || (expects_commas && !fields.clone().any(is_fraction))),
    ];
    marks.into_iter().filter_map(|(mark, may_group)| may_group.then_some(mark)).collect()
}

/// Turns a decimal comma into a point, and refuses a number that may be in the thousands.
pub(crate) fn with_point(field: &str, grouping: &[char]) -> Result<String> {
    match field.split_once(grouping) {
        Some((whole, rest)) if whole != "0" && rest.len() == 3 && is_digits(rest) => {
            let expected = format!("{whole}{rest}, or {field}0 for the fraction");
            Err(Error::invalid("an ambiguous number", quote(field), expected))
        }
        _ => Ok(field.replace(',', ".")),
    }
}
