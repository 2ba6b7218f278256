//! Readers of options' values. A front end puts the option and the value before each refusal.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use wayfare::{Charge, Corners, Engine, Moves, Revisits, Speedup, Value, Wrap};
use wayfare_io::text::{parse_number, parse_size};
use wayfare_io::{Address, Format, Map, Selector, parse_value};
use wayfare_lab::{Kind, Method, Problem};

use crate::picture::Picture;
use crate::source::Source;
use crate::values::{
    CellSize, Ends, LinkRow, Links, Margin, ProblemName, State, Weights, is_python,
};

/// A value as a front end has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Given {
    /// A word of a command line, which may spell anything.
    Word(OsString),
    /// A string, which is never taken for a plain number.
    Text(String),
    /// True or false.
    Switch(bool),
    /// A number.
    Number(f64),
    /// Several values. A mapping is a list of lists of two.
    List(Vec<Given>),
    /// Cells of the board.
    Ends(Ends),
    /// A map that is already read.
    Map(Box<Map>),
    /// Features, as the text of GeoJSON.
    GeoJson(String),
    /// A part of a list that is left out.
    Nothing,
    /// Something that no option takes.
    Other,
}

impl Given {
    fn text(&self) -> Option<&str> {
        match self {
            Self::Word(word) => word.to_str(),
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// Why a value is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{advice}")]
#[non_exhaustive]
pub struct Refusal {
    /// Whether it is of the wrong type altogether.
    pub is_mistyped: bool,
    advice: String,
}

/// A value, or why it is refused.
pub type Parsed<T> = Result<T, Refusal>;

fn refusal(advice: impl ToString) -> Refusal {
    Refusal { is_mistyped: false, advice: advice.to_string() }
}

fn expected(what: &str) -> Refusal {
    refusal(format!("expected {what}"))
}

fn mistyped(what: &str) -> Refusal {
    Refusal { is_mistyped: true, ..expected(what) }
}

/// A number that `is_fit`. As a word, it may end in `unit`.
fn number(given: &Given, unit: &str, is_fit: fn(f64) -> bool, what: &str) -> Parsed<f64> {
    let number = match given {
        Given::Word(_) => {
            given.text().and_then(|it| parse_number(it.strip_suffix(unit).unwrap_or(it)))
        }
        Given::Number(number) => Some(*number),
        Given::Switch(on) => Some(u8::from(*on).into()),
        _ => return Err(mistyped(what)),
    };
    number.filter(|&it| is_fit(it)).ok_or_else(|| expected(what))
}

/// The parts of a list of two, or of a word around its last `separator`.
fn halves(given: &Given, separator: char) -> Option<[Given; 2]> {
    match given {
        Given::List(items) => items.clone().try_into().ok(),
        Given::Word(word) => {
            let halves: [&str; 2] = word.to_str()?.rsplit_once(separator)?.into();
            Some(halves.map(|half| Given::Word(half.into())))
        }
        _ => None,
    }
}

pub(crate) fn switch(given: &Given) -> Parsed<bool> {
    number(given, "", |_| true, "true or false").map(|number| number != 0.0)
}

pub(crate) fn amount(given: &Given) -> Parsed<f64> {
    number(given, "", |it| it >= 0.0 && it.is_finite(), "a finite number, 0 or more")
}

/// A negative one turns depths into heights.
pub(crate) fn factor(given: &Given) -> Parsed<f64> {
    number(given, "", |it| it != 0.0 && it.is_finite(), "a finite number other than 0")
}

/// `inf` is no limit.
pub(crate) fn limit(given: &Given) -> Parsed<f64> {
    number(given, "", |it| it >= 0.0, "a number, 0 or more")
}

/// A limit that may be written as a percentage.
pub(crate) fn ratio(given: &Given) -> Parsed<f64> {
    let read = |it| number(it, "", |it| it >= 0.0, "a ratio of 0 or more, such as 0.1 or 10%");
    match given.text().and_then(|text| text.strip_suffix('%')) {
        Some(percent) => Ok(read(&Given::Word(percent.into()))? / 100.0),
        None => read(given),
    }
}

/// A cost, or a percentage of the best.
pub(crate) fn margin(given: &Given) -> Parsed<Margin> {
    let is_share = given.text().is_some_and(|text| text.ends_with('%'));
    let margin = match is_share {
        true => ratio(given).ok().filter(|share| share.is_finite()).map(Margin::Share),
        false => limit(given).ok().map(Margin::Cost),
    };
    margin.ok_or_else(|| expected("a cost of 0 or more, or a percentage such as 5%"))
}

pub(crate) fn state(given: &Given) -> Parsed<State> {
    match given {
        Given::Number(id) => Ok(State::Numbered(*id as u32)),
        _ => given.text().map(|text| State::Named(text.into())).ok_or(mistyped("a state")),
    }
}

pub(crate) fn count<T: TryFrom<NonZeroU64>>(given: &Given) -> Parsed<T> {
    let is_count = |it: f64| it >= 1.0 && it.fract() == 0.0;
    let count = NonZeroU64::new(number(given, "", is_count, "1 or more, a whole number")? as u64);
    count.and_then(|count| count.try_into().ok()).ok_or_else(|| expected("a smaller number"))
}

/// A time above 0.
pub fn seconds(given: &Given) -> Parsed<Duration> {
    let seconds = number(given, "s", |it| it > 0.0, "a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A number of bytes, with or without a unit.
pub fn size(given: &Given) -> Parsed<u64> {
    let bytes = match given {
        Given::Number(bytes) => (*bytes >= 1.0).then_some(*bytes as u64),
        _ => given.text().and_then(parse_size),
    };
    bytes.ok_or_else(|| expected("a size such as 500M or 2G"))
}

/// A height and a width, perhaps after the height of a floor, or one number for all.
pub(crate) fn cell_size(given: &Given) -> Parsed<CellSize> {
    let sides = match (given, given.text()) {
        (Given::List(sides), _) if sides.len() > 1 => sides.clone(),
        (Given::Word(_), Some(text)) => text.split(',').map(|it| Given::Word(it.into())).collect(),
        _ => vec![given.clone()],
    };
    let side = |given| amount(given).ok().filter(|&side| side > 0.0);
    match sides.iter().map(side).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[side]) => Ok(CellSize::Even(side)),
        Some(&[height, width]) => Ok(CellSize::Pair(height, width)),
        Some(&[floor, height, width]) => Ok(CellSize::Triple(floor, height, width)),
        _ => Err(expected("H,W or one number, above 0; on floors F,H,W")),
    }
}

/// A cell's value. Text that spells a number is that number.
pub fn value(given: &Given) -> Parsed<Value> {
    let number = || number(given, "", |_| true, "a number or a symbol").map(Value::Number);
    given.text().map_or_else(number, |text| Ok(parse_value(text)))
}

/// `V=N`, where the value may itself be `=`.
pub(crate) fn weight(given: &Given) -> Parsed<(Value, f64)> {
    let [named, weight] = halves(given, '=').ok_or(expected("VALUE=WEIGHT, such as ~=5"))?;
    // The solver refuses a number that is no weight only if some cell has it, and names that cell.
    let weight = match weight {
        Given::Number(weight) => weight,
        Given::Word(_) => limit(&weight).or(Err(expected("a weight of 0 or more after =")))?,
        _ => limit(&weight)?,
    };
    Ok((value(&named)?, weight))
}

pub(crate) fn weights(given: &Given) -> Parsed<Weights> {
    match given {
        Given::Word(word) => Ok(Weights::Table(word.clone().into())),
        Given::List(rows) => rows.iter().map(weight).collect::<Parsed<_>>().map(Weights::Rows),
        _ => Err(mistyped("a file, or values with their weights")),
    }
}

/// `K=V`, where the value is JSON, or else a string.
pub fn setting(given: &Given) -> Parsed<(String, serde_json::Value)> {
    let halves = given.text().and_then(|text| text.split_once('='));
    let (name, value) = halves.ok_or(expected("NAME=VALUE, such as turn=5"))?;
    Ok((name.trim().to_owned(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
}

/// A list of whole numbers.
fn integers<T: FromStr>(given: &Given) -> Option<Vec<T>> {
    let Given::List(items) = given else { return None };
    let integer = |item: &Given| match item {
        Given::Number(number) => number.to_string().parse().ok(),
        _ => None,
    };
    items.iter().map(integer).collect()
}

/// A cell, as a list of its two or three indices.
pub(crate) fn address(given: &Given) -> Option<Address> {
    Address::from_indices(&integers(given)?)
}

pub(crate) fn moves(given: &Given) -> Parsed<Moves> {
    let listed = |steps: Vec<Vec<i32>>| {
        let pair = |it: &Vec<i32>| <[i32; 2]>::try_from(&it[..]).ok().map(Into::into);
        let triple = |it: &Vec<i32>| <[i32; 3]>::try_from(&it[..]).ok().map(<(_, _, _)>::from);
        let triples = || steps.iter().map(|it| triple(it).map(Into::into)).collect::<Option<_>>();
        let pairs = steps.iter().map(pair).collect::<Option<_>>();
        pairs.map(Moves::List).or_else(|| triples().map(Moves::Floors))
    };
    let spelt = |text: &str| serde_json::from_str(&text.replace('(', "[").replace(')', "]")).ok();
    let moves = match given {
        Given::Number(count) => count.to_string().parse().ok(),
        Given::List(steps) => steps.iter().map(integers).collect::<Option<_>>().and_then(listed),
        _ => given.text().and_then(|it| it.parse().ok().or_else(|| spelt(it).and_then(listed))),
    };
    moves.ok_or_else(|| {
        expected(
            "4, 8, 16, knight, hex, or a list of [drow,dcol] in whole numbers, such as \
             [[0,1],[1,0]]; on floors 6, 18, 26, or a list of [dfloor,drow,dcol]",
        )
    })
}

pub(crate) fn wrap(given: &Given) -> Parsed<Wrap> {
    const AXES: &str = "cols, rows, floors, or several with commas, such as rows,cols";
    let axes = match given {
        Given::List(axes) if axes.is_empty() => return Ok(Wrap::default()),
        Given::List(axes) => axes.iter().map(Given::text).collect(),
        _ => given.text().map(|text| vec![text]),
    };
    axes.ok_or(mistyped(AXES))?.join(",").parse().or(Err(expected(AXES)))
}

pub(crate) fn links(given: &Given) -> Parsed<Links> {
    let numbered = |(number, row)| {
        link(row).map_err(|it| Refusal { advice: format!("link {number}: {it}"), ..it })
    };
    match given {
        Given::Word(word) => Ok(Links::Table(word.clone().into())),
        Given::List(rows) => {
            rows.iter().enumerate().map(numbered).collect::<Parsed<_>>().map(Links::Rows)
        }
        _ => Err(mistyped("a file, or a list of links")),
    }
}

fn link(given: &Given) -> Parsed<LinkRow> {
    let parts = if let Given::List(parts) = given { &parts[..] } else { &[] };
    let ([from, to] | [from, to, _] | [from, to, _, _]) = parts else {
        return Err(expected("two cells, and then optionally a price and a name"));
    };
    let cell = |given| {
        address(given)
            .ok_or_else(|| expected("each cell as a pair or a triple of whole numbers from 0"))
    };
    let extra = |index: usize| parts.get(index).filter(|it| !matches!(it, Given::Nothing));
    let (price, name) = (extra(2).map(amount).transpose()?, extra(3).map(value).transpose()?);
    Ok(LinkRow { from: cell(from)?, to: cell(to)?, price, name })
}

pub(crate) fn ends(given: &Given) -> Parsed<Ends> {
    if let Given::Ends(ends) = given {
        return Ok(ends.clone());
    }
    given.text().ok_or(mistyped("cells"))?.parse().map(Ends::Named).map_err(refusal)
}

pub(crate) fn point(given: &Given) -> Parsed<Ends> {
    if let Some([Given::Number(x), Given::Number(y)]) = halves(given, ',') {
        return Ok(Ends::Named(Selector::Point(x, y)));
    }
    Selector::parse_xy(given.text().ok_or(mistyped("X,Y"))?).map(Ends::Named).map_err(refusal)
}

pub(crate) fn features(given: &Given) -> Parsed<Source> {
    match given {
        Given::GeoJson(text) => Ok(Source::Text(text.as_str().into())),
        Given::Word(word) => Ok(word.clone().into()),
        _ => path(given).map(Source::File),
    }
}

pub(crate) fn ends_file(given: &Given) -> Parsed<Ends> {
    features(given).map(Ends::Features)
}

pub(crate) fn field(given: &Given) -> Parsed<String> {
    given.text().map(String::from).ok_or(mistyped("the name of a field"))
}

pub(crate) fn path(given: &Given) -> Parsed<PathBuf> {
    match given {
        Given::Word(word) => Ok(word.into()),
        _ => given.text().map(PathBuf::from).ok_or(mistyped("the name of a file")),
    }
}

/// A file to write, where `-` is standard output.
pub fn output(given: &Given) -> Parsed<PathBuf> {
    path(given).map(|path| if path.as_os_str() == "-" { "/dev/stdout".into() } else { path })
}

pub(crate) fn source(given: &Given) -> Parsed<Source> {
    match given {
        Given::Word(word) => Ok(word.clone().into()),
        Given::Map(map) => Ok(Source::Map(map.clone())),
        _ => Err(mistyped("a map")),
    }
}

pub(crate) fn formula(given: &Given) -> Parsed<String> {
    given.text().map(String::from).ok_or(mistyped("a formula as a string, such as 'tobler'"))
}

/// `NAME=FILE`, where the file's name may hold `=`.
pub(crate) fn layer(given: &Given) -> Parsed<(String, Source)> {
    let halves = match given.text().and_then(|text| text.split_once('=')) {
        Some((name, file)) => Some([name.trim(), file].map(|half| Given::Word(half.into()))),
        None => halves(given, '='),
    };
    let [name, map] = halves.ok_or(expected("NAME=FILE, such as wind=wind.tif"))?;
    let name = name.text().ok_or(mistyped("a string for each name"))?;
    wayfare::formula::check_layer_name(name).map_err(refusal)?;
    Ok((name.to_owned(), source(&map)?))
}

pub(crate) fn picture(given: &Given) -> Parsed<Picture> {
    Picture::new(path(given)?).ok_or_else(|| expected(".png, .svg or .html at the end"))
}

/// A built-in problem, or a problem file.
pub fn problem(given: &Given) -> Parsed<ProblemName> {
    match path(given) {
        Ok(path) if is_python(&path) => Ok(ProblemName::File(path)),
        _ => choice(given).map(ProblemName::BuiltIn).map_err(|refusal| {
            let is_guess = refusal.advice.ends_with('?');
            let rest = if is_guess { "" } else { ", or a problem file whose name ends in .py" };
            Refusal { advice: refusal.advice + rest, ..refusal }
        }),
    }
}

/// A type whose values have names.
pub trait Choice: FromStr {
    /// All of them.
    fn names() -> Vec<&'static str>;
}

macro_rules! choices {
    ($($choice:ty),+) => {$(
        impl Choice for $choice {
            fn names() -> Vec<&'static str> {
                Self::ALL.iter().map(|it| it.name()).collect()
            }
        }
    )+};
}

choices!(Charge, Corners, Engine, Format, Kind, Method, Problem, Revisits, Speedup);

/// A value by its name.
pub fn choice<T: Choice>(given: &Given) -> Parsed<T> {
    let text = given.text().unwrap_or_default();
    text.parse().map_err(|_| match wayfare::closest(text, T::names()) {
        Some(closest) => refusal(format!("did you mean {closest}?")),
        None => expected(&format!("one of {}", T::names().join(", "))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_may_be_given_to_any_value() {
        let weight = |word: &str| weight(&Given::Word(word.into()));
        assert_eq!(weight("==2"), Ok(('='.into(), 2.0)));
        assert_eq!(weight(" =0.5"), Ok((' '.into(), 0.5)));
        assert_eq!(weight("-1=inf"), Ok(((-1).into(), f64::INFINITY)));
        assert!(weight("a=-1").is_err() && weight("a=nan").is_err());
    }
}
