//! What the facts of a step mean, as arithmetic on the cells that it touches.
//!
//! The charges, `climb` and `max_grade` are spelt out here alone. Only `reference` has its own
//! account of them.

use super::Grid;
use super::stride::{Stride, role};
use crate::formula::{Fact, Part, Source};
use crate::{Charge, Formula};

const FORBIDDEN: f64 = f64::INFINITY;

/// One move on one grid.
pub(super) struct Lowering<'a>(pub(super) &'a Grid, pub(super) &'a Stride);

impl Lowering<'_> {
    /// The terrain of a step that no wall forbids.
    pub(super) fn terrain(&self) -> Formula {
        let own = self.own_terrain();
        let terrain = match &self.0.terms.formula {
            Some(formula) => self.over_terrain(formula, &own),
            None => own,
        };
        match self.is_too_steep() {
            Some(is_too_steep) => is_too_steep.select(FORBIDDEN, terrain),
            None => terrain,
        }
    }

    /// A rule's formula, on a step that no wall forbids. What the terrain forbids stays forbidden.
    pub(super) fn price(&self, formula: &Formula) -> Formula {
        let terrain = self.terrain();
        let price = self.over_terrain(formula, &terrain);
        let may_forbid = self.0.terrain_may_forbid();
        if may_forbid { terrain.equals(FORBIDDEN).select(FORBIDDEN, price) } else { price }
    }

    /// The same price, but infinite where a wall or the edge of the board forbids the step.
    pub(super) fn within_walls(&self, price: Formula) -> Formula {
        let Self(grid, stride) = self;
        let weight = |role| cell(Source::Weight, role);
        let [a, b] = role::BETWEEN.map(weight);
        let ends = match grid.through_walls {
            true => Formula::from(0.0),
            false => weight(role::HERE) + weight(role::THERE),
        };
        let total = match stride.open_between {
            _ if !grid.weights.has_walls && !grid.has_holes => ends,
            0 => ends,
            1 => ends + a.min(b),
            _ => ends + a + b,
        };
        total.less(FORBIDDEN).select(price, FORBIDDEN)
    }

    /// A user's formula, with `terrain` for the fact of that name.
    fn over_terrain(&self, formula: &Formula, terrain: &Formula) -> Formula {
        let [length, east, north] = self.measures();
        let mut layers = Vec::new();
        let result = formula.substitute(&mut |fact| match fact {
            Fact::Terrain => terrain.clone(),
            Fact::Length => length.clone(),
            Fact::East => east.clone(),
            Fact::North => north.clone(),
            Fact::Rise => self.rise(),
            Fact::Grade => self.rise() / length.clone(),
            Fact::Over(source, part) => {
                if matches!(source, Source::Layer(_)) && !layers.contains(source) {
                    layers.push(source.clone());
                }
                match part {
                    Part::Here => self.read(source, role::HERE),
                    Part::There => self.read(source, role::THERE),
                    Part::Mean => self.sum(source, self.1.touched()) * self.share(),
                }
            }
            Fact::Cell(..) => Formula::fact(fact.clone()),
        });
        let sums = layers.iter().map(|layer| self.sum(layer, self.1.touched()));
        let Some(total) = sums.reduce(|a, b| a + b) else { return result };
        let beside_nodata = result.clone().abs().less(FORBIDDEN).select(&result, FORBIDDEN);
        total.less(FORBIDDEN).select(result, beside_nodata)
    }

    /// The charge and the climb. NaN marks a step that would use a negative weight.
    fn own_terrain(&self) -> Formula {
        let Self(grid, stride) = self;
        let roles = match grid.terms.charge {
            Charge::Enter => &stride.touched()[1..],
            Charge::Mean => stride.touched(),
            Charge::Cells => &[role::THERE],
            Charge::Steps => &[],
        };
        let (sum, [length, ..]) = (self.sum(&Source::Weight, roles), self.measures());
        let mut terrain = match grid.terms.charge {
            Charge::Enter if stride.passes_over => sum / 3.0 * length,
            Charge::Enter => sum * length,
            Charge::Mean => sum * (self.share() * length),
            Charge::Cells => sum,
            Charge::Steps => 1.0.into(),
        };
        for &role in roles.iter().filter(|_| grid.weights.least < 0.0) {
            terrain = self.read(&Source::Weight, role).less(0.0).select(f64::NAN, terrain);
        }
        match grid.terms.climb {
            0.0 => terrain,
            climb => terrain + climb * self.rise().max(0.0),
        }
    }

    /// A long move must keep to the grade on both of its halves.
    fn is_too_steep(&self) -> Option<Formula> {
        let (max_grade, stride) = (self.0.terms.max_grade?, self.1);
        let [here, there] = [role::HERE, role::THERE].map(|role| self.read(&Source::Height, role));
        let [length, ..] = self.measures();
        let steepness = if stride.passes_over {
            let middle = self.sum(&Source::Height, &role::BETWEEN) * 0.5;
            let first = self.level_in_holes(middle.clone() - here).abs();
            first.max(self.level_in_holes(there - middle).abs()) / (length * 0.5)
        } else {
            self.rise().abs() / length
        };
        Some(steepness.greater(max_grade))
    }

    /// The length, east and north.
    fn measures(&self) -> [Formula; 3] {
        let Self(grid, stride) = self;
        match stride.by_row {
            Some(layers) => layers.map(|it| cell(Source::ByRow(it.into()), stride.upper())),
            None => grid.measures((0, 0), stride).map(Formula::from),
        }
    }

    fn rise(&self) -> Formula {
        let [here, there] = [role::HERE, role::THERE].map(|role| self.read(&Source::Height, role));
        self.level_in_holes(there - here)
    }

    /// A step into or out of a hole in the elevation counts as level.
    fn level_in_holes(&self, rise: Formula) -> Formula {
        match self.0.through_walls {
            true => rise.clone().abs().less(FORBIDDEN).select(rise, 0.0),
            false => rise,
        }
    }

    fn sum(&self, source: &Source, roles: &[usize]) -> Formula {
        let terms = roles.iter().map(|&role| self.read(source, role));
        terms.reduce(|a, b| a + b).unwrap_or_else(|| 0.0.into())
    }

    /// The share of each cell in a mean. It is a power of two, so multiplying by it is exact.
    fn share(&self) -> f64 {
        1.0 / self.1.touched().len() as f64
    }

    fn read(&self, source: &Source, role: usize) -> Formula {
        let number = cell(source.clone(), role);
        match source {
            Source::Height if self.0.elevation.is_none() => 0.0.into(),
            // A blocked cell that is entered weighs 1.
            Source::Weight if self.0.through_walls => {
                number.clone().less(FORBIDDEN).select(number, 1.0)
            }
            _ => number,
        }
    }
}

fn cell(source: Source, role: usize) -> Formula {
    Formula::fact(Fact::Cell(source, role))
}
