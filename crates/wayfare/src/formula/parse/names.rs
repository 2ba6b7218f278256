//! What the names in a formula's text stand for.

use std::f64::consts::PI;

use super::hints;
use super::tokens::{is_name, is_word};
use crate::formula::call::functions;
use crate::formula::{Formula, Part};
use crate::{Error, Result};

type Make = fn() -> Formula;

/// The names that have one value for a whole step.
const NAMES: [(&str, Make); 10] = [
    ("terrain", Formula::terrain),
    ("length", Formula::length),
    ("east", Formula::east),
    ("north", Formula::north),
    ("rise", Formula::rise),
    ("grade", Formula::grade),
    ("inf", || f64::INFINITY.into()),
    ("pi", || PI.into()),
    ("tobler", tobler),
    ("r.walk", r_walk),
];

/// Python's keywords, and what a rule's parameters mean already. A layer is a parameter too.
const RESERVED: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield \
    weight height state move here there wall ahead near at to board symbols cell_size";

/// Tobler's hiking function, in seconds for lengths in metres.
fn tobler() -> Formula {
    Formula::terrain() * 0.6 * (3.5 * (Formula::grade() + 0.05).abs()).exp()
}

/// The walking time of GRASS's `r.walk` with its default coefficients, plus the terrain.
fn r_walk() -> Formula {
    let downhill = Formula::grade().at_least(-0.2125).select(1.9998, -1.9998);
    let per_metre_risen = Formula::grade().at_least(0.0).select(6.0, downhill);
    Formula::terrain() + 0.72 * Formula::length() + Formula::rise() * per_metre_risen
}

/// Checks that formulas and rules could read a layer called `name`.
///
/// # Errors
///
/// If the name is not an identifier, or has a meaning already.
pub fn check_layer_name(name: &str) -> Result<()> {
    let mut taken = RESERVED.split(' ').chain(NAMES.map(|it| it.0)).chain(functions());
    let expected = if !is_name(name) || !name.chars().all(is_word) {
        "letters, digits and _, with no digit first"
    } else if taken.any(|taken| taken == name) {
        "another, because that has a meaning in formulas or rules"
    } else {
        return Ok(());
    };
    Err(Error::invalid("the name of a layer", format!("{name:?}"), expected))
}

/// What `name` stands for, or else the problem. `None` allows any layer.
pub(super) fn resolve(name: &str, layers: Option<&[&str]>) -> Result<Formula, String> {
    let whole_step = |name: &str| NAMES.iter().find(|it| it.0 == name).map(|it| it.1());
    let by_cell = |name: &str, part| match name {
        "weight" => Some(Formula::weight(part)),
        "height" => Some(Formula::height(part)),
        _ => layers
            .map_or_else(|| check_layer_name(name).is_ok(), |layers| layers.contains(&name))
            .then(|| Formula::layer(name, part)),
    };
    let (base, part) = match name.rsplit_once('.') {
        Some((base, "here")) => (base, Part::Here),
        Some((base, "there")) => (base, Part::There),
        _ => (name, Part::Mean),
    };
    if let Some(formula) = whole_step(name).or_else(|| by_cell(base, part)) {
        return Ok(formula);
    }

    let layers = layers.unwrap_or_default();
    Err(if whole_step(base).is_some() {
        let instead = if matches!(base, "rise" | "grade") { "height" } else { "weight" };
        let part = &name[base.len()..];
        format!("`{base}` is of a whole step, and has no `{part}`; did you mean `{instead}{part}`?")
    } else if functions().any(|function| function == name) {
        format!("`{name}` is a function; write `{name}(...)`")
    } else {
        let by_cell = ["weight", "height"].into_iter().chain(layers.iter().copied());
        let ends = by_cell.clone().flat_map(|it| [format!("{it}.here"), format!("{it}.there")]);
        let ends: Vec<_> = ends.collect();
        let known: Vec<_> = NAMES.iter().map(|it| it.0).chain(by_cell).collect();
        hints::unknown("name", name, &known, &ends)
    })
}

/// The problem, if `name` cannot be called.
pub(super) fn check_function(name: &str, layers: Option<&[&str]>) -> Result<(), String> {
    let known: Vec<_> = functions().collect();
    if known.contains(&name) {
        Ok(())
    } else if resolve(name, layers.or(Some(&[]))).is_ok() {
        Err(format!("`{name}` is not a function; to multiply, write `{name} * (...)`"))
    } else {
        Err(hints::unknown("function", name, &known, &[]))
    }
}
