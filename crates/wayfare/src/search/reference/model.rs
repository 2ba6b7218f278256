//! The model, written out a second time from its definition.

use crate::context::Context;
use crate::formula::{Fact, Part, Source};
use crate::grid::BadStep;
use crate::node::{Node, Terminal};
use crate::rule::{Facts, Place, Step};
use crate::search::Task;
use crate::{Charge, Corners, Formula, Move, Position, Result, Value};

pub(in crate::search) struct Model<'a>(pub(in crate::search) &'a Context<'a>);

impl Model<'_> {
    /// The start nodes, each with what it has paid.
    pub(in crate::search) fn starts(&self, task: &Task) -> Result<Vec<(Node, f64)>> {
        let Context { asker, options, watch, .. } = self.0;
        let places: Vec<_> = task.starts.iter().map(|start| self.place(start.at)).collect();
        let mut starts = Vec::new();
        for (&Terminal { at, cost }, states) in task.starts.iter().zip(asker.start(&places, watch)?)
        {
            let cost = cost + if options.charge_start { self.weight(at) } else { 0.0 };
            let states = task.start_state.map_or(states, |state| Ok(vec![state]))?;
            starts.extend(states.into_iter().map(|state| (Node { at, state }, cost)));
        }
        Ok(starts)
    }

    pub(in crate::search) fn accepts(&self, node: Node) -> Result<bool> {
        Ok(self.0.asker.accept(&[(node.state, self.place(node.at))], &self.0.watch)?.remove(0)?)
    }

    /// The nodes one step away, each with the step's price.
    pub(in crate::search) fn steps(&self, from: Node) -> Result<Vec<(Node, f64)>> {
        let Context { grid, asker, watch, .. } = self.0;
        let mut allowed = Vec::new();
        let mut questions = Vec::new();
        for (stride, it) in grid.strides.iter().enumerate() {
            let Some((facts, terrain)) = self.step(from.at, it.mv) else { continue };
            allowed.push((stride, facts.clone(), terrain));
            questions.push((from.state, Step::new(grid, facts)));
        }
        let mut steps = Vec::new();
        for ((stride, facts, terrain), outcomes) in
            allowed.into_iter().zip(asker.step(&questions, watch)?)
        {
            for &(state, price) in outcomes?.iter() {
                grid.pricing(price.basis)?;
                let formula = grid.formula(price.basis);
                let basis =
                    formula.as_ref().map_or(terrain, |it| self.evaluate(it, &facts, terrain));
                if basis == f64::INFINITY {
                    continue;
                } else if price.rate != 0.0 && !(0.0..=1e90).contains(&basis) {
                    let what = if formula.is_some() { "the rule's price" } else { "the terrain" };
                    return Err(grid.blame(&BadStep { at: from.at, stride, price: basis }, what));
                }
                let scaled = if price.rate == 0.0 { 0.0 } else { price.rate * basis };
                steps.push((Node { at: facts.to, state }, price.toll + scaled));
            }
        }
        Ok(steps)
    }

    /// A formula on one step, where `terrain` is the fact of that name.
    fn evaluate(&self, formula: &Formula, facts: &Facts, terrain: f64) -> f64 {
        let &Facts { at, to, over, mv, length, rise, .. } = facts;
        let cells: Vec<_> =
            [at].into_iter().chain(over.into_iter().flatten()).chain([to]).collect();
        let mean = |source: &Source| {
            cells.iter().map(|&at| self.number(source, at)).sum::<f64>() / cells.len() as f64
        };
        let (height, width) = self.0.options.cell_size;
        let result = formula.literally(&|fact| match fact {
            Fact::Terrain => terrain,
            Fact::Length => length,
            Fact::East => f64::from(mv.1) * width,
            Fact::North => f64::from(-mv.0) * height,
            Fact::Rise => rise,
            Fact::Grade => rise / length,
            Fact::Over(source, Part::Mean) => mean(source),
            Fact::Over(source, Part::Here) => self.number(source, at),
            Fact::Over(source, Part::There) => self.number(source, to),
            Fact::Cell(..) => f64::NAN,
        });
        let has_nodata = |fact: &Fact| matches!(fact, Fact::Over(it @ Source::Layer(_), _) if mean(it).is_infinite());
        if !result.is_finite() && formula.facts().iter().any(has_nodata) {
            f64::INFINITY
        } else {
            result
        }
    }

    fn number(&self, source: &Source, at: Position) -> f64 {
        let number = match source {
            Source::Weight => Some(self.weight(at)),
            Source::Height => self.height(at),
            Source::Value => match self.0.grid.board.value(at) {
                Some(Value::Number(number)) => Some(number),
                _ => Some(f64::NAN),
            },
            Source::Layer(name) => self
                .0
                .options
                .layers
                .iter()
                .rfind(|it| *it.0 == **name)
                .and_then(|it| it.1.weight(at)),
        };
        number.unwrap_or(f64::INFINITY)
    }

    /// What the rule may read of a step, and its terrain, unless the board forbids the step.
    fn step(&self, at: Position, mv: Move) -> Option<(Facts, f64)> {
        let Context { grid, options, .. } = self.0;
        let to = self.moved(at, mv)?;
        if !self.is_open(to) && !grid.through_walls {
            return None;
        }
        let over = self.passed_over(at, to, mv)?;
        let (height, width) = options.cell_size;
        let (dy, dx) = (f64::from(mv.0) * height, f64::from(mv.1) * width);
        let length = if at == to { 1.0 } else { (dy * dy + dx * dx).sqrt() };

        let used_weight =
            |cell| Some(self.weight(cell)).filter(|&it| it >= 0.0).unwrap_or(f64::NAN);
        let mean_weight = |cells: &[Position]| {
            cells.iter().map(|&cell| used_weight(cell)).sum::<f64>() / cells.len() as f64
        };
        let terrain = match grid.terms.charge {
            Charge::Enter => mean_weight(&[&over[..], &[to]].concat()) * length,
            Charge::Mean => mean_weight(&[&[at], &over[..], &[to]].concat()) * length,
            Charge::Cells => used_weight(to),
            Charge::Steps => 1.0,
        };

        let rise = self.height(to).zip(self.height(at)).map_or(0.0, |(to, at)| to - at);
        let mut profile = vec![self.height(at), self.height(to)];
        if let [a, b] = over[..] {
            profile.insert(1, self.height(a).zip(self.height(b)).map(|(a, b)| (a + b) / 2.0));
        }
        let run = length / (profile.len() - 1) as f64;
        let mut grades = profile.windows(2).filter_map(|ends| Some((ends[1]? - ends[0]?) / run));
        if grades.any(|grade| options.max_grade.is_some_and(|most| grade.abs() > most)) {
            return None;
        }

        let ahead = self.moved(to, mv).filter(|&ahead| self.is_open(ahead));
        let facts = Facts {
            mv,
            length,
            here: grid.board.value(at)?,
            there: grid.board.value(to)?,
            wall: !self.is_open(to),
            ahead: ahead.and_then(|ahead| grid.board.value(ahead)),
            at,
            to,
            over: over.try_into().ok(),
            rise,
        };
        let terrain = terrain + options.climb * rise.max(0.0);
        let terrain =
            options.terrain.as_ref().map_or(terrain, |it| self.evaluate(it, &facts, terrain));
        (terrain != f64::INFINITY).then_some((facts, terrain))
    }

    /// The cells that a move passes over, unless those or a corner block it.
    fn passed_over(&self, at: Position, to: Position, mv: Move) -> Option<Vec<Position>> {
        let grid = self.0.grid;
        let middle = (at.0.midpoint(to.0), at.1.midpoint(to.1));
        let over = match (mv.0.abs(), mv.1.abs()) {
            (1, 1) => {
                let [a, b] = [(at.0, to.1), (to.0, at.1)].map(|side| self.is_open(side));
                let allowed = match grid.corners {
                    Corners::NoCut => a && b,
                    Corners::NoSqueeze => a || b,
                    Corners::Cut => true,
                };
                return allowed.then(Vec::new);
            }
            (2, 1) if grid.long_moves_pass_over => vec![(middle.0, at.1), (middle.0, to.1)],
            (1, 2) if grid.long_moves_pass_over => vec![(at.0, middle.1), (to.0, middle.1)],
            _ => Vec::new(),
        };
        over.iter().all(|&cell| self.is_open(cell)).then_some(over)
    }

    fn place(&self, at: Position) -> Place<'_> {
        Place::new(self.0.grid, at, self.0.grid.value(at))
    }

    fn moved(&self, (row, col): Position, (drow, dcol): Move) -> Option<Position> {
        let to = (row.checked_add_signed(drow as isize)?, col.checked_add_signed(dcol as isize)?);
        self.0.grid.board.contains(to).then_some(to)
    }

    pub(super) fn is_open(&self, at: Position) -> bool {
        self.0.grid.board.weight(at).is_some() && self.height(at).is_some()
    }

    /// A blocked cell that is entered weighs 1.
    fn weight(&self, at: Position) -> f64 {
        self.0.grid.board.weight(at).filter(|_| self.is_open(at)).unwrap_or(1.0)
    }

    fn height(&self, at: Position) -> Option<f64> {
        self.0.options.elevation.as_ref().map_or(Some(0.0), |heights| heights.weight(at))
    }
}
