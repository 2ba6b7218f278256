//! Requests that are most likely not what was meant. Each gets a remark that names the cure, and
//! nothing is guessed: the outcome stays that of the request as it was made.

use wayfare::rule::Defaults;
use wayfare::{
    Answer, Board, COST_TOLERANCE, End, Formula, Position, Query, Revisits, Route, Solver, Value,
};
use wayfare_io::text::{parse_number, quote};
use wayfare_io::{Address, Format, Map, Message, Selector, message, parse_value};

use crate::spec::Spec;

/// No road or path is this steep, so on real ground such a grade is a percentage.
const CLIFF: f64 = 2.0;

/// The names in a rule file that may be left out, and so are not missed if they are misspelt.
const OPTIONAL_NAMES: [&str; 8] =
    ["START", "MOVES", "CORNERS", "CHARGE", "THROUGH_WALLS", "accept", "link", "rank"];

/// A named value need not occur, but one that nearly does is in the wrong case, or is several.
pub(crate) fn missed_value(board: &Board, named: &[&Value], value: &Value) -> Option<Message> {
    let Value::Symbol(text) = value else { return None };
    if board.holds(value.clone()) {
        return None;
    }
    let parts = match text.contains(',') {
        true => text.split(',').map(String::from).collect(),
        false => text.chars().filter(|it| !it.is_ascii_digit()).map(String::from).collect(),
    };
    let near = [vec![text.to_uppercase(), text.to_lowercase()], parts].concat();
    let is_meant = |it: &&String| {
        let other = parse_value(it);
        !named.contains(&&other) && board.holds(other)
    };
    let meant = near.iter().find(is_meant)?;
    Some(
        message!("each `blocked` or `weight` names one value, in its own letter case")
            .after(format!("no cell holds {text:?}, though some hold {meant:?}; ")),
    )
}

/// A range in another notation is taken for a symbol.
pub(crate) fn miswritten_range(board: &Board, value: &Value) -> Option<Message> {
    let Value::Symbol(text) = value else { return None };
    let number = |text: &str| parse_number(text).map(Value::from);
    let around = |(at, joint): (usize, &str)| {
        Some(format!("{}..{}", number(&text[..at])?, number(&text[at + joint.len()..])?))
    };
    let joints = ["...", "…", "-", "–", "—", ":", "~", "to", "thru"];
    let closed = joints.iter().flat_map(|joint| text.match_indices(joint)).find_map(around);
    let least = text.strip_prefix("=>").or(text.strip_suffix('+')).or(text.strip_suffix(".."));
    let most = text.strip_prefix("=<").or(text.strip_prefix(".."));
    let open = |sign, bound: Option<&str>| Some(format!("{sign}{}", number(bound?)?));
    // `>=5` without its weight reads as the symbol `>`, which weighs 5.
    let unweighed = matches!(&**text, ">" | "<").then(|| format!("{text}=BOUND=WEIGHT"));
    let meant = closed.or(open(">=", least)).or(open("<=", most)).or(unweighed)?;
    let warning = format!("no cell holds {}; for a range, write {meant}", quote(text));
    (!board.holds(value.clone())).then(|| warning.into())
}

/// A word can match no cell of a map of numbers. One character may be meant for other maps of text.
pub(crate) fn symbol_among_numbers(map: &Map, value: &Value) -> Option<Message> {
    let Value::Symbol(text) = value else { return None };
    let is_word = value.character().is_none() && !map.board.holds(value.clone());
    // A raster's numbers may run to millions, and a board with symbols shows one sooner.
    let mut values = map.board.other_values().take(1000);
    let is_plain =
        |it: Value| it.number().is_ok() || matches!(it.character(), Some('S' | 'G' | 'E'));
    (is_word && values.all(is_plain)).then(|| {
        let cure = "name one number, or a range such as 21..24 or >=50";
        format!("the map holds numbers, so no cell matches {}; {cure}", quote(text)).into()
    })
}

/// Walls that were scanned, smoothed or saved as JPEG are not quite black, so a route may cross them.
pub(crate) fn nearly_black(map: &Map) -> Option<Message> {
    if !map.format.is_image() {
        return None;
    }
    let levels = map.board.other_values().filter_map(|value| value.number().ok());
    let extremes = |(low, high): (f64, f64), level: f64| (low.min(level), high.max(level));
    let (darkest, brightest) = levels.fold((f64::INFINITY, 0.0), extremes);
    let middle = if brightest > 255.0 { 32_768.0 } else { 128.0 };
    (darkest < middle / 2.0 && brightest >= middle).then(|| {
        let cure = message!("`blocked='<{}'` blocks all the dark ones", middle);
        cure.after(format!("black is blocked, but pixels as dark as {darkest} are open; "))
    })
}

/// A weight that was meant as a barrier may take a cost past what is exact.
pub(crate) fn huge_weight(board: &Board) -> Option<Message> {
    const HUGE: f64 = u32::MAX as f64;
    let weighed = board.positions().filter_map(|at| Some((at, board.weight(at)?)));
    let (at, weight) = weighed.reduce(|first, next| if next.1 > first.1 { next } else { first })?;
    let cure = message!("if that marks a barrier, `blocked={}` blocks it", board.value(at)?);
    let cause = format!("cell {} weighs {}; ", board.name_of(at), Value::from(weight));
    (weight >= HUGE).then(|| cure.after(cause))
}

/// A few of the values of open cells, as a list to read. It looks only at the first cells.
pub(crate) fn held_values(board: &Board) -> String {
    let open = board.positions().take(1 << 20).filter(|&at| board.weight(at).is_some());
    let values = first_distinct(open.filter_map(|at| board.value(at)), 6);
    values.iter().map(|value| quote(&value.to_string())).collect::<Vec<_>>().join(", ")
}

pub(crate) fn first_distinct(mut values: impl Iterator<Item = Value>, most: usize) -> Vec<Value> {
    let mut found = Vec::new();
    while found.len() < most
        && let Some(value) = values.find(|value| !found.contains(value))
    {
        found.push(value);
    }
    found
}

pub(crate) fn grade_in_percent(map: &Map, max_grade: Option<f64>) -> Option<Message> {
    let grade = max_grade.filter(|it| map.georeference.is_some() && it.is_finite() && *it >= CLIFF);
    let (ratio, grade) = (wayfare_draw::rounded(grade? / 100.0, 12), Value::from(grade?));
    let cure = format!("for percent, give {ratio} or write {grade}%");
    Some(message!("`max_grade={}` allows a rise of {} in 1; {}", grade, grade, cure))
}

/// Without an elevation, every slope is 0.
pub(crate) fn flat_ground(terrain: &Formula, spec: &Spec) -> Option<Message> {
    (spec.elevation.is_none() && ["rise", "grade", "height"].iter().any(|it| terrain.reads(it)))
        .then(|| message!("`terrain` reads slopes, but without `elevation` the ground is flat"))
}

/// The price of climbing is part of the board's own, which a formula may leave out.
pub(crate) fn unpaid_climb(terrain: &Formula, spec: &Spec) -> Option<Message> {
    let climb = Value::from(spec.climb.filter(|&it| it > 0.0 && !terrain.reads("terrain"))?);
    let cure = format!("read terrain in it, or add {climb} * max(rise, 0)");
    Some(message!("`climb` has no effect on the formula of `terrain`; {}", cure))
}

/// `east` and `north` go by the board, but a layer of wind or current goes by the compass.
pub(crate) fn turned_compass(terrain: &Formula, map: &Map) -> Option<Message> {
    let [x_col, x_row, _, y_col, y_row, _] = map.georeference.as_ref()?.affine();
    let is_upright = x_col > 0.0 && y_row < 0.0 && x_row == 0.0 && y_col == 0.0;
    (!is_upright && (terrain.reads("east") || terrain.reads("north"))).then(|| {
        let fault = "this raster is flipped or rotated";
        let cure = "put north at the top, with gdalwarp or by sorting y downwards";
        message!(
            "east and north in `terrain` are right and up on the board, but {}; {}",
            fault,
            cure
        )
    })
}

pub(crate) fn unread_layer(name: &String, rule: &Defaults) -> Option<Message> {
    let cure = message!("name it in `terrain`, or as a parameter of the rule's step");
    (!rule.layers.contains(name)).then(|| cure.after(format!("nothing reads the layer {name}; ")))
}

/// Nodata reads as infinity, so a formula that divides by a layer is cheapest where it has none.
pub(crate) fn cheap_nodata(
    terrain: &Formula,
    name: &str,
    layer: &Board,
    is_open: impl Fn(Position) -> bool,
) -> Option<Message> {
    let price = |value: f64| terrain.evaluate(|fact| if fact == name { value } else { 1.0 });
    // A formula that tests for nodata gives it another price than it gives a vast number.
    let [usual, vast, nodata] = [1.0, f64::MAX.sqrt(), f64::INFINITY].map(price);
    if !(nodata < usual && nodata as f32 == vast as f32) {
        return None;
    }
    let at = layer.positions().find(|&at| layer.weight(at).is_none() && is_open(at))?;
    let at = Address::of(layer, at);
    let cause = format!("the layer {name} has nodata, first at {at}, which reads as inf");
    let cure = format!("to forbid them, write (FORMULA) if {name} < inf else inf");
    Some(message!("{} and makes steps cheap in `terrain`; {}", cause, cure))
}

/// A `ROW,COL` that is off the board, but on it if read as map coordinates.
pub(crate) fn point_as_cell(map: &Map, end: End, (x, y): Position) -> Option<Message> {
    let is_point = map.ends(end, &[Selector::Point(x as f64, y as f64)]).is_ok();
    is_point.then(|| match end {
        End::Start => message!("`from_xy` takes the raster's own coordinates"),
        End::Goal => message!("`to_xy` takes the raster's own coordinates"),
    })
}

/// A map's numbers may be classes, which `weights` names as they are stored.
pub(crate) fn unscaled(map: &Map, title: &str) -> Option<Message> {
    let note = "read the stored samples as weights, without the file's scale and offset";
    (!map.scale.is_neutral()).then(|| message!("{}: {}", title, note))
}

pub(crate) fn misaligned(layer: &str, map: &str, difference: &str) -> Message {
    let cure = "Cells are paired by row and column, so resample one to the other's grid";
    message!("{} does not line up with {}: {}. {}", layer, map, difference, cure)
}

/// It takes a second search to tell.
pub(crate) fn cheaper_with_revisits(
    solver: &Solver,
    query: &Query,
    answer: &Answer,
) -> Option<Message> {
    let mut relaxed = query.clone();
    (relaxed.revisits, relaxed.verify) = (Revisits::Any, false);
    let cost = solver.route(&relaxed).ok()?.route?.cost;
    let is_cheaper = answer.route.as_ref().is_none_or(|it| cost < it.cost * (1.0 - COST_TOLERANCE));
    let cost = wayfare_draw::rounded(cost, 12);
    is_cheaper.then(|| message!("with `revisits=any`, a route costs {}", cost))
}

/// Python's constants are not JSON, so they reach a rule as text, and the text "False" is true.
pub(crate) fn python_constant((name, value): &(String, serde_json::Value)) -> Option<Message> {
    let text = value.as_str()?;
    let constants = [("True", "true"), ("False", "false"), ("None", "null")];
    let (_, json) = constants.into_iter().find(|it| it.0 == text)?;
    let cure = message!("for Python's {}, give `set={}={}`", text, name, json);
    Some(cure.after(format!("{name} is the string {text:?}; ")))
}

/// Mazes are often written with 0 for open ground, which here is free to cross.
pub(crate) fn free_route(board: &Board, route: &Route) -> Option<Message> {
    let is_zero = |at| board.value(at) == Some(0.into()) && board.weight(at) == Some(0.0);
    let is_free = route.cost == 0.0 && route.path.len() > 1;
    (is_free && route.path.iter().copied().all(is_zero)).then(|| {
        message!("a cell that holds 0 is free to enter; for a maze of 0 and 1, give `blocked=1` `charge=steps`")
    })
}

/// Only `#` is blocked unasked, so a route goes straight through walls that are drawn otherwise.
pub(crate) fn open_walls(board: &Board, route: &Route, spec: &Spec) -> Option<Message> {
    let wall = |&at: &Position| {
        let is_wall = |it: &char| matches!(it, '+' | '-' | '|' | 'X' | '\u{2500}'..='\u{259f}');
        board.value(at)?.character().filter(is_wall).filter(|_| board.weight(at) == Some(1.0))
    };
    let is_walled = |row| (0..board.cols()).all(|col| wall(&(row, col)).is_some());
    let is_framed = board.rows() > 2 && is_walled(0) && is_walled(board.rows() - 1);
    let path = (is_framed && spec.weight.is_empty()).then_some(&route.path)?;
    let crossed = path.iter().find_map(wall)?;
    Some(message!(
        "the route crosses {}, which weighs 1; `blocked='{}'` makes it a wall",
        crossed,
        crossed
    ))
}

/// A map that marks one end, or marks them in small letters, does not mean its corner by the other.
pub(crate) fn unmarked_end(map: &Map, query: &Query) -> Option<Message> {
    let (board, start, goal) = (&map.board, *query.starts.first()?, *query.goals.first()?);
    let is_marked = |at, marks: &str| marks.chars().any(|it| board.value(at) == Some(it.into()));
    let has_small_marks = || board.holds('s') && (board.holds('g') || board.holds('e'));
    Some(match (is_marked(start, "S"), is_marked(goal, "GE")) {
        _ if !matches!(map.format, Format::Chars | Format::Table | Format::Json) => return None,
        (true, false) => {
            message!("no cell holds G or E, so the goal is the last cell; `to` names another")
        }
        (false, true) => {
            message!("no cell holds S, so the start is the first cell; `from` names another")
        }
        (false, false) if has_small_marks() => {
            message!(
                "only capitals mark the ends, so these are the corners; `from` and `to` name others"
            )
        }
        _ => return None,
    })
}

/// A name that a rule file defines and never uses, and that differs from a rule's only in case.
pub fn miscased_name(source: &str) -> Option<Message> {
    let is_gap = |it: char| !it.is_alphanumeric() && it != '_';
    let uses = |name: &str| source.split(is_gap).filter(|word| *word == name).count();
    let defined = source.lines().filter_map(|line| match line.strip_prefix("def ") {
        Some(function) => function.split_once('(').filter(|it| it.0 != "start"),
        None => line.split_once('='),
    });
    defined.map(|(left, _)| left.trim_end()).find_map(|name| {
        let meant =
            OPTIONAL_NAMES.iter().find(|it| it.eq_ignore_ascii_case(name) && **it != name)?;
        (uses(name) == 1)
            .then(|| message!("the rule's {} is ignored; wayfare reads {}", name, meant))
    })
}

/// GeoJSON is taken to be in longitude and latitude by whatever does not read its `crs` member.
pub(crate) fn foreign_coordinates(map: &Map) -> Option<Message> {
    const WGS_84: u32 = 4326;
    let georeference = map.georeference.as_ref()?;
    Some(match georeference.epsg() {
        Some(WGS_84) => return None,
        Some(code) => {
            message!("the GeoJSON is in EPSG:{}; a web map needs it in EPSG:{}", code, WGS_84)
        }
        None if georeference.wkt().is_some() => {
            message!(
                "the GeoJSON is in the raster's own system; a web map needs it in EPSG:{}",
                WGS_84
            )
        }
        None => {
            "the raster has no EPSG code; in a GIS, give the GeoJSON the raster's coordinate system"
                .into()
        }
    })
}
