//! Reads what the driver traced, as a formula for each outcome.

use wayfare::formula::Part;
use wayfare::rule::oracle::StateId;
use wayfare::rule::{Price, Step};
use wayfare::{Formula, Result};

use super::operations;
use crate::reply::{Reader, garbled};

/// The price of a step on which a real call might fail. The core then drops every formula.
const MAY_FAIL: f64 = -1.0;
/// The most that the core takes as a toll or a rate.
pub(super) const MAX_PRICE: f64 = 1e90;

#[derive(Clone)]
struct Node {
    formula: Formula,
    constant: Option<f64>,
}

pub(super) struct Outcome {
    pub(super) state: StateId,
    pub(super) formula: Formula,
    /// The same without a formula, where it can be had, since that is cheaper to search.
    plain: Option<Price>,
}

impl Outcome {
    pub(super) fn price(&self, step: &Step) -> Price {
        self.plain.unwrap_or_else(|| step.price(&self.formula))
    }
}

/// The outcomes of a call from each of `states`.
pub(super) fn read(
    reader: &mut Reader,
    states: impl Iterator<Item = StateId>,
) -> Result<Vec<Vec<Outcome>>> {
    let mut nodes = Vec::new();
    for _ in 0..reader.id()? {
        let node = read_node(reader, &nodes)?;
        nodes.push(node);
    }
    states.map(|state| read_outcomes(reader, &nodes, state)).collect()
}

fn read_node(reader: &mut Reader, earlier: &[Node]) -> Result<Node> {
    let name = reader.text()?;
    let operands = reader.list(|it| Ok(pick(it, earlier)?.formula))?;
    let constant = name.parse().ok();
    let formula = match (constant, name.strip_prefix('$')) {
        (Some(number), _) => Formula::from(number),
        (_, Some(name)) => fact(name),
        _ => operations::apply(&name, &operands)?,
    };
    Ok(Node { formula, constant })
}

fn pick(reader: &mut Reader, nodes: &[Node]) -> Result<Node> {
    nodes.get(reader.id()? as usize).cloned().ok_or_else(garbled)
}

fn fact(name: &str) -> Formula {
    match (name, name.split_once('.')) {
        ("grade", _) => Formula::grade(),
        ("rise", _) => Formula::rise(),
        ("here", _) => Formula::value(Part::Here),
        ("there", _) => Formula::value(Part::There),
        (_, Some((layer, "here"))) => Formula::layer(layer, Part::Here),
        (_, Some((layer, _))) => Formula::layer(layer, Part::There),
        (layer, None) => Formula::layer(layer, Part::Mean),
    }
}

fn read_outcomes(reader: &mut Reader, nodes: &[Node], from: StateId) -> Result<Vec<Outcome>> {
    let holds = pick(reader, nodes)?;
    let mut outcomes = reader.list(|it| {
        let (state, is_offered) = (it.id()?, pick(it, nodes)?);
        let (toll, rate) = (pick(it, nodes)?, pick(it, nodes)?);
        let plain = toll.constant.zip(rate.constant).filter(|_| is_offered.constant == Some(1.0));
        let formula = is_offered.formula.select(price(toll.formula, rate), f64::INFINITY);
        Ok(Outcome { state, formula, plain: plain.map(|(toll, rate)| Price::new(toll, rate)) })
    })?;
    if holds.constant != Some(1.0) {
        // One outcome is enough to say that a call may fail, even one that is never offered.
        if outcomes.is_empty() {
            outcomes.push(Outcome { state: from, formula: f64::INFINITY.into(), plain: None });
        }
        let first = &mut outcomes[0];
        (first.formula, first.plain) = (holds.formula.select(&first.formula, MAY_FAIL), None);
    }
    Ok(outcomes)
}

/// `toll + rate * terrain`, where each part must be a price by itself.
///
/// It has the form from which the core can split a constant toll.
fn price(toll: Formula, rate: Node) -> Formula {
    if rate.constant == Some(0.0) {
        return toll;
    }
    let (size, rate) = (rate.formula.clone().abs(), rate.formula);
    // A rate that is not finite makes this NaN, which is a fault except on a layer's nodata.
    let poison = size.clone() * 0.0;
    let is_bad_rate = (rate.min(MAX_PRICE - size.clone()) + &poison).less(0.0);
    let sum = size * Formula::terrain() + poison + &toll;
    toll.less(0.0).select(MAY_FAIL, is_bad_rate.select(MAY_FAIL, sum))
}
