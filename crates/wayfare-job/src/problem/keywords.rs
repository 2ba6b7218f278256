//! The keywords of `wayfare.route`, as a problem file gives them, made into a map and a spec.

use wayfare::rules::Setting;
use wayfare::{Board, End, Position, Value};
use wayfare_io::{Format, Map, Selector};
use wayfare_script::problem::{Item, Keywords};

use crate::ends::select;
use crate::error::{Error, Result};
use crate::front_end::FrontEnd;
use crate::read::{self, Given};
use crate::source::Source;
use crate::spec::{Group, OPTIONS, Spec};
use crate::values::Ends;
use crate::weights::check_characters;

/// The keywords that are not an option of the same name.
const OWN: [&str; 6] = ["board", "start", "goal", "rule", "settings", "layers"];
const BOARDS: &str = "a list of strings, or of rows of numbers and symbols, or a list of floors";

/// One case.
pub(super) struct Request {
    pub(super) map: Map,
    pub(super) spec: Spec,
    /// The name and the settings of its rule, if that is built in.
    pub(super) built_in: Option<(String, Vec<(String, Setting)>)>,
}

/// The case that some keywords describe. What the user asks for in `flags` comes first.
pub(super) fn request(keywords: Keywords, flags: &Spec, front: &impl FrontEnd) -> Result<Request> {
    let keywords = named(&keywords, "a keyword")?;
    let find = |name| keywords.iter().find(|it| it.0 == name).map(|it| it.1);
    let mut spec = flags.clone();
    spec.floors = find("floors").map(|it| matches!(it, Item::Flag(true) | Item::Number(1.0)));
    let board =
        |name: &str, item, spec: &Spec| map(item, spec, front).map_err(|it| it.within(name));
    let map = board("board", find("board").unwrap_or(&Item::None), &spec)?;
    for &(name, item) in &keywords {
        let within = |error: Error| error.within(name);
        match name {
            "board" | "rule" | "settings" => {}
            "start" => spec.from = ends(&map, End::Start, item).map_err(within)?,
            "goal" => spec.to = ends(&map, End::Goal, item).map_err(within)?,
            "via" => spec.via = ends(&map, End::Goal, item).map_err(within)?,
            "elevation" => {
                let heights = Given::Map(board(name, item, &spec)?.into());
                store(&mut spec, name, &heights)?;
            }
            "layers" => {
                for (layer, item) in entries(item, name)? {
                    let numbers = Source::Map(board(layer, item, &spec)?.into());
                    wayfare::formula::check_layer_name(layer)?;
                    spec.layer.push((layer.to_owned(), numbers));
                }
            }
            _ => store(&mut spec, name, &given(item))?,
        }
    }
    check_characters(map.format, &spec)?;
    spec.revisits = flags.revisits.or(spec.revisits);
    spec.max_cost = flags.max_cost.or(spec.max_cost);
    let built_in = match find("rule") {
        Some(Item::Text(rule)) => {
            let settings = find("settings").map(|it| entries(it, "settings")).transpose()?;
            Some((rule.clone(), settings.into_iter().flatten().map(setting).collect()))
        }
        _ => None,
    };
    Ok(Request { map, spec, built_in })
}

/// Gives an option its value. Those that write files or choose a method are the user's to give.
fn store(spec: &mut Spec, name: &str, given: &Given) -> Result<()> {
    use Group::{Course, Map, Model, Route, Search, State};
    let options = OPTIONS
        .iter()
        .filter(|it| [State, Course, Model, Map, Search, Route].contains(&it.group))
        .filter(|it| !["set", "layer"].contains(&it.name));
    let Some(option) = options.clone().find(|it| it.name == name) else {
        let known: Vec<_> = OWN.into_iter().chain(options.map(|it| it.name)).collect();
        return Err(wayfare::Error::unknown("keyword", name, &known).into());
    };
    option.store(spec, given).map_err(|refusal| Error::request(format!("{name}: {refusal}")))
}

fn entries<'a>(item: &'a Item, name: &str) -> Result<Vec<(&'a str, &'a Item)>> {
    match item {
        Item::Dict(entries) => named(entries, &format!("a key of {name}")),
        _ => Err(Error::request(format!("{name}: expected a dict"))),
    }
}

fn named<'a>(entries: &'a [(Item, Item)], what: &str) -> Result<Vec<(&'a str, &'a Item)>> {
    let entry = |(key, value): &'a (Item, Item)| match key {
        Item::Text(name) => Ok((name.as_str(), value)),
        _ => Err(Error::request(format!("{what} is not a string"))),
    };
    entries.iter().map(entry).collect()
}

fn given(item: &Item) -> Given {
    match item {
        Item::None => Given::Nothing,
        Item::Flag(on) => Given::Switch(*on),
        Item::Number(number) => Given::Number(*number),
        Item::Text(text) => Given::Text(text.clone()),
        Item::List(items) => Given::List(items.iter().map(given).collect()),
        Item::Dict(entries) => Given::List(
            entries
                .iter()
                .map(|(key, value)| Given::List(vec![given(key), given(value)]))
                .collect(),
        ),
        _ => Given::Other,
    }
}

fn setting((name, item): (&str, &Item)) -> (String, Setting) {
    let setting = match item {
        Item::None => Setting::None,
        Item::Flag(on) => Setting::Bool(*on),
        Item::Number(number) => Setting::Number(*number),
        Item::Text(text) => Setting::Text(text.clone()),
        _ => Setting::Text("a collection".into()),
    };
    (name.to_owned(), setting)
}

/// A board, in any of the forms that need no NumPy to describe.
fn map(item: &Item, spec: &Spec, front: &impl FrontEnd) -> Result<Map> {
    let parts = match item {
        Item::List(parts) => parts,
        Item::Text(text) => {
            let map = wayfare_io::read_map("its text", text.as_bytes(), &spec.read_options())?;
            map.messages.iter().for_each(|note| front.note(note.clone()));
            return Ok(map);
        }
        _ => return Err(expected(BOARDS)),
    };
    let is_deep = |part: &Item| matches!(list(part), Some([Item::List(_), ..]));
    if spec.floors != Some(true) && !parts.iter().any(is_deep) {
        return of_rows(parts.iter());
    }
    let floors: Vec<&[Item]> = match parts.iter().map(list).collect() {
        Some(floors) => floors,
        None => {
            let is_gap = |part: &Item| matches!(part, Item::Text(line) if line.is_empty());
            parts.split(is_gap).filter(|floor| !floor.is_empty()).collect()
        }
    };
    check_lengths("floor", floors.iter().map(|floor| floor.len()))?;
    let map = of_rows(floors.iter().copied().flatten())?;
    Ok(Map::new(map.board.with_floors(floors.len())?, map.format))
}

fn of_rows<'a>(rows: impl Iterator<Item = &'a Item> + Clone) -> Result<Map> {
    let is_text = rows.clone().all(|row| matches!(row, Item::Text(_)));
    let cell = |item: &Item| match item {
        Item::None => Ok(f64::NAN.into()),
        _ => read::value(&given(item)).or(Err(expected("a number or a symbol in each cell"))),
    };
    let row = |row: &Item| match row {
        Item::Text(line) => {
            Ok(line.trim_end_matches(['\r', '\n']).chars().map(Value::from).collect())
        }
        Item::List(cells) => cells.iter().map(cell).collect(),
        _ => Err(expected(BOARDS)),
    };
    let rows: Vec<Vec<Value>> = rows.map(row).collect::<Result<_>>()?;
    check_lengths("row", rows.iter().map(Vec::len))?;
    let cols = rows.first().map_or(0, Vec::len);
    let board = Board::from_values(rows.len(), cols, rows.into_iter().flatten())?;
    Ok(Map::new(board, if is_text { Format::Chars } else { Format::Json }))
}

fn check_lengths(part: &str, lengths: impl Iterator<Item = usize> + Clone) -> Result<()> {
    let first = lengths.clone().next().unwrap_or_default();
    lengths.enumerate().find(|it| it.1 != first).map_or(Ok(()), |(index, length)| {
        let (what, expected) =
            (format!("the length of {part} {index}"), format!("{first}, as in {part} 0"));
        Err(wayfare::Error::invalid(what, length, expected).into())
    })
}

/// One end, a list of them, or a dict that gives each its cost.
fn ends(map: &Map, end: End, item: &Item) -> Result<Vec<Ends>> {
    let group = |item, cost| Ok(Ends::Group(cells(map, end, item)?, cost));
    match item {
        Item::List(items) if matches!(items[..], [Item::List(_) | Item::Text(_), ..]) => {
            items.iter().map(|item| group(item, 0.0)).collect()
        }
        Item::Dict(entries) if !entries.is_empty() => {
            let costed = entries.iter().map(|(item, cost)| match cost {
                Item::Number(cost) => group(item, *cost),
                _ => Err(expected("a number as the cost of each")),
            });
            costed.collect()
        }
        _ => Ok(vec![group(item, 0.0)?]),
    }
}

/// The cells of a value, a cell, or a list of those.
fn cells(map: &Map, end: End, item: &Item) -> Result<Vec<Position>> {
    const ENDS: &str = "a value, a cell in whole numbers from 0, or a list of those";
    match item {
        Item::Text(text) => select(map, end, &text.parse()?),
        Item::Number(number) => select(map, end, &Selector::Value((*number).into())),
        Item::List(items) if matches!(items[..], [Item::Number(_), ..]) => {
            let address = read::address(&given(item)).ok_or(expected(ENDS))?;
            Ok(vec![address.locate(&map.board, "the cell")?])
        }
        Item::List(items) => {
            let groups = items.iter().map(|item| cells(map, end, item));
            Ok(groups.collect::<Result<Vec<_>>>()?.concat())
        }
        _ => Err(expected(ENDS)),
    }
}

fn list(item: &Item) -> Option<&[Item]> {
    if let Item::List(items) = item { Some(items) } else { None }
}

fn expected(what: &str) -> Error {
    Error::request(format!("expected {what}"))
}
