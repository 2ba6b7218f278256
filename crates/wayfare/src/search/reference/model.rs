//! The model, written out a second time from its definition.

use crate::context::Context;
use crate::formula::{Fact, Part, Source};
use crate::grid::{BadStep, Grid, LinkKind};
use crate::node::{Node, Terminal};
use crate::rule::{Around, Facts, Passage, Place, Step};
use crate::search::Task;
use crate::{Charge, Corners, Formula, Offset, Position, Result, Value};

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
            let Some((facts, terrain)) = self.step(from.at, it.offset) else { continue };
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
        for (to, price, name) in self.links(from.at) {
            let kind = LinkKind { name, here: grid.value(from.at), there: grid.value(to) };
            let outcomes =
                asker.link(&[(from.state, Passage::new(grid, kind))], watch)?.remove(0)?;
            let ways = outcomes.iter().map(|&(state, it)| (state, it.toll + it.rate * price));
            steps.extend(ways.map(|(state, price)| (Node { at: to, state }, price)));
        }
        Ok(steps)
    }

    /// The open links from a cell: the cell entered, the price and the name.
    fn links(&self, at: Position) -> Vec<(Position, f64, Option<Value>)> {
        let Context { grid, options, .. } = self.0;
        let value = grid.value(at);
        let is_linked = options.link.iter().any(|it| grid.board.as_stored(it.clone()) == value);
        let alike = is_linked.then(|| grid.board.cells_holding(std::slice::from_ref(&value)));
        let alike = alike.into_iter().flatten().flatten().flatten().filter(|&to| to != at);
        let listed = options.links.iter().filter(|link| link.from == at);
        alike
            .map(|to| (to, options.link_price, Some(value.clone())))
            .chain(
                listed.map(|it| (it.to, it.price.unwrap_or(options.link_price), it.name.clone())),
            )
            .filter(|link| self.is_open(at) && self.is_open(link.0))
            .collect()
    }

    /// The length of a step, and how far it goes east and north.
    fn measures(&self, at: Position, to: Position, offset: Offset) -> [f64; 3] {
        let Context { grid, options, .. } = self.0;
        let ([floors, rows, cols], (height, width)) =
            (offset.parts().map(f64::from), options.cell_size);
        let (up, south, east) = (floors * options.floor_height, rows * height, cols * width);
        match &options.row_lengths {
            _ if offset == Offset::ZERO => [1.0, 0.0, 0.0],
            Some(lengths) => [
                lengths.between(at.0, to.0, offset.cols.unsigned_abs()).max(1e-90),
                cols * (lengths.between(at.0, at.0, 1) + lengths.between(to.0, to.0, 1)) / 2.0,
                f64::from(-offset.rows.signum()) * lengths.between(at.0, to.0, 0),
            ],
            None if grid.shape.is_hex => {
                [width, (cols + rows / 2.0) * width, 0.0 - rows * width * 0.75_f64.sqrt()]
            }
            None => [(up * up + south * south + east * east).sqrt(), east, 0.0 - south],
        }
    }

    /// A formula on one step, where `terrain` is the fact of that name.
    fn evaluate(&self, formula: &Formula, facts: &Facts, terrain: f64) -> f64 {
        let &Facts { at, to, over, measures: [length, east, north], rise, .. } = facts;
        let cells: Vec<_> =
            [at].into_iter().chain(over.into_iter().flatten()).chain([to]).collect();
        let mean = |source: &Source| {
            cells.iter().map(|&at| self.number(source, at)).sum::<f64>() / cells.len() as f64
        };
        let result = formula.literally(&|fact| match fact {
            Fact::Terrain => terrain,
            Fact::Length => length,
            Fact::East => east,
            Fact::North => north,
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
            Source::ByRow(_) => None,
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
    fn step(&self, at: Position, offset: Offset) -> Option<(Facts, f64)> {
        let Context { grid, options, .. } = self.0;
        let to = moved(grid, at, offset)?;
        if !self.is_open(to) && !grid.through_walls {
            return None;
        }
        let over = self.passed_over(at, offset)?;
        let measures @ [length, ..] = self.measures(at, to, offset);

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

        let ahead = open_near(grid, to, offset);
        let facts = Facts {
            offset,
            measures,
            here: grid.board.value(at)?,
            there: grid.board.value(to)?,
            wall: !self.is_open(to),
            ahead: ahead.and_then(|ahead| grid.board.value(ahead)),
            around: Around::Board(open_near),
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
    fn passed_over(&self, at: Position, offset: Offset) -> Option<Vec<Position>> {
        let (grid, Offset { rows, cols, .. }) = (self.0.grid, offset);
        let open = |mv: (i32, i32)| open_near(grid, at, mv.into());
        let over = match (rows.abs(), cols.abs()) {
            (1, 1) => {
                let [a, b] = [(0, cols), (rows, 0)].map(|side| open(side).is_some());
                let allowed = match grid.corners {
                    Corners::NoCut => a && b,
                    Corners::NoSqueeze => a || b,
                    Corners::Cut => true,
                };
                return allowed.then(Vec::new);
            }
            (2, 1) if grid.long_moves_pass_over => vec![(rows / 2, 0), (rows / 2, cols)],
            (1, 2) if grid.long_moves_pass_over => vec![(0, cols / 2), (rows, cols / 2)],
            _ => Vec::new(),
        };
        over.into_iter().map(open).collect()
    }

    fn place(&self, at: Position) -> Place<'_> {
        Place::new(self.0.grid, at, self.0.grid.value(at))
    }

    pub(super) fn is_open(&self, at: Position) -> bool {
        open_near(self.0.grid, at, Offset::ZERO).is_some()
    }

    /// A blocked cell that is entered weighs 1.
    fn weight(&self, at: Position) -> f64 {
        self.0.grid.board.weight(at).filter(|_| self.is_open(at)).unwrap_or(1.0)
    }

    fn height(&self, at: Position) -> Option<f64> {
        self.0.options.elevation.as_ref().map_or(Some(0.0), |heights| heights.weight(at))
    }
}

fn moved(grid: &Grid, at: Position, by: Offset) -> Option<Position> {
    let (floor, row, col) = grid.board.triple(at);
    let along = |axis: usize, from: usize| {
        let (to, side) = (from as i64 + i64::from(by.parts()[axis]), grid.shape.sides[axis] as i64);
        usize::try_from(if grid.shape.wraps[axis] { to.rem_euclid(side) } else { to }).ok()
    };
    grid.board.locate((along(0, floor)?, along(1, row)?, along(2, col)?))
}

fn open_near(grid: &Grid, at: Position, by: Offset) -> Option<Position> {
    let boards = || [&grid.board].into_iter().chain(&grid.elevation);
    moved(grid, at, by).filter(|&near| boards().all(|board| board.weight(near).is_some()))
}
