//! What the colours of the cells stand for.

use std::collections::HashMap;

use serde_json::{Value as Json, json};
use wayfare::{Position, Value};

use crate::Scene;
use crate::colour::Rgb;
use crate::shading::{Shading, is_floor};
use crate::text::{rounded, shortened};

/// More numbers than this are shown as a scale.
const MOST_NUMBERS: usize = 10;
const MOST_KINDS: usize = 40;
const DIGITS: usize = 7;

/// A cell's value as the page writes it.
pub(super) fn value_text(scene: &Scene, at: Position) -> String {
    match (scene.board.value(at), scene.level(at)) {
        (Some(Value::Number(number)), Some(_)) => rounded(number, DIGITS),
        (Some(Value::Symbol(symbol)), _) => shortened(&symbol, 24),
        _ => "#".to_owned(),
    }
}

/// The kinds of cell among `cells`, a scale if there are many numbers, and the usual open colour.
pub(super) fn legend(scene: &Scene, shading: &Shading, cells: &[Position]) -> Json {
    let is_open = |at| scene.level(at).is_some();
    let mut counts = HashMap::new();
    for &at in cells {
        counts.entry((value_text(scene, at), is_open(at))).or_insert((at, 0)).1 += 1;
    }
    let usual = counts.values().max_by_key(|&&(at, count)| (is_open(at), count, at));
    let usual = usual.map(|&(at, _)| shading.unlit(at));
    let kinds = counts.values().map(|&(at, _)| (number(scene, at), at));
    let (mut numbers, mut others): (Vec<_>, Vec<_>) = kinds.partition(|it| it.0.is_some());
    let has_scale = numbers.len() > MOST_NUMBERS;
    numbers.retain(|_| !has_scale);
    numbers.sort_by(|a, b| a.0.unwrap_or_default().total_cmp(&b.0.unwrap_or_default()));
    others.sort_by_cached_key(|&(_, at)| {
        let text = value_text(scene, at);
        (is_open(at), text.to_lowercase(), text)
    });

    let kinds: Vec<_> = numbers.iter().chain(&others).map(|&(_, at)| at).collect();
    let kind = |&at: &Position| {
        let colour = shading.unlit(at);
        json!({
            "value": value_text(scene, at),
            "colour": colour.to_string(),
            "ink": colour.contrast().to_string(),
            "note": note(scene, at),
        })
    };
    json!({
        "kinds": kinds.iter().take(MOST_KINDS).map(kind).collect::<Json>(),
        "more": kinds.len().saturating_sub(MOST_KINDS),
        "scale": has_scale.then(|| json!({
            "ends": shading.ends(),
            "colours": shading.ramp.iter().map(Rgb::to_string).collect::<Json>(),
        })),
        "usual": has_scale.then(|| Rgb::along(shading.ramp, 0.5)).or(usual).map(|it| it.to_string()),
    })
}

/// The number on a cell that is open.
fn number(scene: &Scene, at: Position) -> Option<f64> {
    scene.level(at).and(scene.board.value(at)?.number().ok())
}

/// What a cell's value does not say for itself.
fn note(scene: &Scene, at: Position) -> Option<String> {
    match scene.level(at) {
        None => Some("blocked".to_owned()),
        Some(weight) if weight != number(scene, at).unwrap_or(1.0) => {
            Some(format!("weight {}", rounded(weight, DIGITS)))
        }
        Some(_) => is_floor(&value_text(scene, at)).then(|| "blank".to_owned()),
    }
}
