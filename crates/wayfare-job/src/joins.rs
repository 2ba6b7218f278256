//! What joins cells that are not neighbours: linked values, listed links and wrapping edges.

use wayfare::{Board, Link, Options, Value, Wrap};
use wayfare_io::text::quote;
use wayfare_io::{message, parse_value};

use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::spec::Spec;
use crate::values::{LinkRow, Links};

/// The most values that one range may link.
const WIDEST_RANGE: i64 = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Joins {
    values: Vec<Value>,
    listed: Vec<Link>,
    /// Whether links were asked for, even if the board has none.
    pub(crate) has_links: bool,
    pub(crate) wrap: Wrap,
}

impl Joins {
    pub(crate) fn load(spec: &Spec, board: &Board, front: &impl FrontEnd) -> Result<Self> {
        let has_links = !spec.link.is_empty() || spec.links.is_some();
        if spec.link_price.is_some() && !has_links {
            front.warn(message!("`link_price` has no effect without `link` or `links`"));
        }
        let mut values = Vec::new();
        for named in &spec.link {
            let group = linked_values(named, board)?;
            if !group.iter().any(|value| is_on_two_cells(value, board)) {
                let named = quote(&named.to_string());
                let cure = "it takes one value, in its own letter case, or a range such as a..z";
                front.warn(message!(
                    "`link` joins nothing: no two open cells hold {}; {}",
                    named,
                    cure
                ));
            }
            values.extend(group);
        }
        let listed = spec.links.as_ref().map(|links| listed(links, spec, board, front));
        let (listed, wrap) = (listed.transpose()?.unwrap_or_default(), spec.wrap);
        Ok(Self { values, listed, has_links, wrap: wrap.unwrap_or_default() })
    }

    /// Moves them into a solver's options.
    pub(crate) fn fill(&mut self, options: &mut Options) {
        options.link = std::mem::take(&mut self.values);
        options.links = std::mem::take(&mut self.listed);
        options.wrap = self.wrap;
    }
}

/// Every value that `link` may stand for, which is all that can be known before the map is read.
pub(crate) fn symbols(spec: &Spec) -> impl Iterator<Item = Value> {
    spec.link.iter().flat_map(|named| range(named).into_iter().flatten().chain([named.clone()]))
}

/// A value, or each of a range. Text that a cell holds is that symbol.
fn linked_values(named: &Value, board: &Board) -> Result<Vec<Value>> {
    let text = named.to_string();
    if !text.contains("..") || board.holds(named.clone()) {
        return Ok(vec![named.clone()]);
    }
    range(named).filter(|values| !values.is_empty()).ok_or_else(|| {
        let expected = format!("letters of one case, or up to {WIDEST_RANGE} whole numbers");
        Error::request(message!(
            "`link` has the range {}; expected {}, from first to last, such as a..z or 1..9",
            quote(&text),
            expected
        ))
    })
}

/// The values of a range such as `a..z` or `1..9`.
fn range(named: &Value) -> Option<Vec<Value>> {
    let Value::Symbol(text) = named else { return None };
    let [first, last] = <[_; 2]>::from(text.split_once("..")?).map(|it| parse_value(it.trim()));
    if let [Ok(first), Ok(last)] = [&first, &last].map(Value::number) {
        let is_whole = first.fract() == 0.0 && last.fract() == 0.0;
        let numbers = (0..WIDEST_RANGE).map(|it| first + it as f64).take_while(|&it| it <= last);
        let is_fit = is_whole && last - first < WIDEST_RANGE as f64;
        return is_fit.then(|| numbers.map(Value::from).collect());
    }
    let (first, last) = (first.character()?, last.character()?);
    let is_alike = |it: &char| it.is_alphabetic() && it.is_uppercase() == first.is_uppercase();
    let letters = (first..=last).filter(is_alike).map(Value::from);
    [first, last].iter().all(is_alike).then(|| letters.collect())
}

fn is_on_two_cells(value: &Value, board: &Board) -> bool {
    board.weight_of(value.clone()).is_some() && board.find(value.clone()).nth(1).is_some()
}

fn listed(links: &Links, spec: &Spec, board: &Board, front: &impl FrontEnd) -> Result<Vec<Link>> {
    match links {
        Links::Table(source) => {
            let (name, bytes) = (source.name(), source.bytes(spec.max_memory(), front)?);
            let table = wayfare_io::read_links(&name, &bytes, board, spec.max_memory())?;
            table.messages.into_iter().for_each(|note| front.note(note));
            Ok(table.rows)
        }
        Links::Rows(rows) => {
            let link = |(number, row): (usize, &LinkRow)| {
                let from = row.from.locate(board, &format!("the start of link {number}"))?;
                let to = row.to.locate(board, &format!("the end of link {number}"))?;
                let mut link = Link::new(from, to);
                (link.price, link.name) = (row.price, row.name.clone());
                Ok(link)
            };
            rows.iter().enumerate().map(link).collect()
        }
    }
}
