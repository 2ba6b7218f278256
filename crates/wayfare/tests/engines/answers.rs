//! Every answer but a plain route, on every engine, against its definition over `reference`.
//! The fuzzer uses this too.

use wayfare::rule::oracle::StateId;
use wayfare::{Board, End, Engine, Flood, Moves, Position, Query, Result, Route, Solver, Value};

use crate::generate::Dice;
use crate::witness::{Case, close};

const NONE: f64 = f64::INFINITY;

/// What is asked of one case, and a solver that works from the definitions.
struct Questions<'a> {
    case: &'a Case,
    reference: Solver,
    /// The first query, with costs at its starts.
    query: Query,
    goal_costs: Vec<f64>,
    via: Vec<Vec<Position>>,
    /// The cells on which answers are checked.
    sample: Vec<Position>,
}

pub fn check(case: &Case, dice: &mut Dice) {
    let open: Vec<_> = case.board.positions().filter(|&at| is_open(case, at)).collect();
    if open.is_empty() {
        return;
    }
    let mut cells = |count| (0..count).map(|_| open[dice.below(open.len())]).collect::<Vec<_>>();
    let (mut query, sample) = (Query::between(cells(2), cells(2)), cells(5));
    let via = vec![cells(1), cells(2)][..1 + dice.below(2)].to_vec();
    let scale = [0.0, 0.0, 3.0, 1.25][dice.below(4)];
    query.start_costs = vec![scale, 0.0];
    query.max_cost = case.queries[0].max_cost.or([None, Some(8.0)][dice.below(4) / 3]);
    let reference = case.solver(Some(Engine::Reference), &[]);
    let questions = Questions { case, reference, query, goal_costs: vec![0.0, scale], via, sample };

    let change = |dice: &mut Dice| {
        let [to, from] =
            [0, 1].map(|_| (dice.below(case.board.rows()), dice.below(case.board.cols())));
        let new = Value::from([0.0, 2.5, f64::NAN][dice.below(3)]);
        (to, case.board.value(from).filter(|_| dice.below(6) > 0).unwrap_or(new))
    };
    let changes: Vec<_> = (0..1 + dice.below(4)).map(|_| change(dice)).collect();
    let expected = questions.expected().expect("the reference answers");
    for (name, mut solver) in case.solvers() {
        let about = format!(
            "{name}\n{}\n{:?}\n{:?}\n{:?}",
            case.about, questions.query, case.options, case.board
        );
        let found = questions.found(&solver).unwrap_or_else(|error| panic!("{error}\n{about}"));
        for ((what, found), expected) in found.iter().zip(&expected) {
            assert!(
                found.len() == expected.len()
                    && found.iter().zip(expected).all(|(&a, &b)| close(a, b)),
                "{what}: {found:?}, not {expected:?}\nvia {:?} on {:?}\n{about}",
                questions.via,
                questions.sample
            );
        }
        let (updated, fresh) = questions.updated(&mut solver, &changes).expect("a valid change");
        assert!(
            updated.iter().zip(&fresh).all(|(&a, &b)| close(a, b)),
            "after {changes:?}\n{about}"
        );
    }
}

pub fn is_open(case: &Case, at: Position) -> bool {
    case.board.weight(at).is_some()
        && case.options.elevation.iter().all(|it| it.weight(at).is_some())
}

/// As the crow flies, over an edge that wraps if that is shorter.
fn distance(case: &Case, at: Position, to: Position) -> f64 {
    let (Case { board, options, .. }, floors) = (case, case.board.floors().unwrap_or(1));
    let (at, to, (height, width)) = (board.triple(at), board.triple(to), options.cell_size);
    let widths =
        options.row_lengths.as_ref().map(|it| [at.1, to.1].map(|row| it.between(row, row, 1)));
    let width = widths.map_or(width, |[here, there]| (here * there).sqrt());
    let gaps = |at: usize, to: usize, side: usize, wraps: bool| {
        let turns = if wraps { -1..=1 } else { 0..=0 };
        turns.map(move |turn| to as f64 - at as f64 + f64::from(turn) * side as f64)
    };
    let mut least = NONE;
    for up in gaps(at.0, to.0, floors, options.wrap.floors) {
        for down in gaps(at.1, to.1, board.rows() / floors, options.wrap.rows) {
            for right in gaps(at.2, to.2, board.cols(), options.wrap.cols) {
                least = least.min(match options.moves {
                    Some(Moves::Hex) => width * (down * down + down * right + right * right).sqrt(),
                    _ => (up * options.floor_height).hypot(down * height).hypot(right * width),
                });
            }
        }
    }
    least
}

fn cost(route: Option<Route>) -> f64 {
    route.map_or(NONE, |route| route.cost)
}

impl Questions<'_> {
    fn flood(&self, side: End) -> Flood {
        let (mut flood, costs) = match side {
            End::Start => (Flood::from_starts(self.query.starts.clone()), &self.query.start_costs),
            End::Goal => (Flood::to_goals(self.query.goals.clone()), &self.goal_costs),
        };
        (flood.end_costs, flood.max_cost) = (costs.clone(), self.query.max_cost);
        flood
    }

    /// By definition, the cost between a cell and one end of a flood.
    fn between(
        &self,
        flood: &Flood,
        end: usize,
        at: Position,
        state: Option<StateId>,
    ) -> Result<f64> {
        let mut query = match flood.side {
            End::Start => Query::new(flood.ends[end], at),
            End::Goal => Query::new(at, flood.ends[end]),
        };
        (query.start_costs, query.max_cost, query.start_state) =
            (vec![flood.end_costs[end]], flood.max_cost, state);
        Ok(cost(self.reference.route(&query)?.route))
    }

    fn with(&self, change: impl FnOnce(&mut Query)) -> Query {
        let mut query = self.query.clone();
        change(&mut query);
        query
    }

    /// In the order of [`found`](Self::found).
    fn expected(&self) -> Result<Vec<Vec<f64>>> {
        let route = |query: &Query| Ok(cost(self.reference.route(query)?.route));
        let on_sample = |each: &dyn Fn(Position) -> Result<f64>| {
            self.sample.iter().map(|&at| each(at)).collect::<Result<Vec<_>>>()
        };
        let mut expected = Vec::new();
        for flood in [End::Start, End::Goal].map(|side| self.flood(side)) {
            let least = on_sample(&|at| {
                Ok(self.between(&flood, 0, at, None)?.min(self.between(&flood, 1, at, None)?))
            })?;
            expected.extend(vec![least; 6]);
        }
        expected.push(on_sample(&|at| route(&self.with(|it| it.via = vec![vec![at]])))?);
        expected
            .push(vec![route(&self.query)?, route(&self.with(|it| it.via.clone_from(&self.via)))?]);
        let pairs = self
            .query
            .starts
            .iter()
            .flat_map(|&from| self.sample.iter().map(move |&to| Query::new(from, to)));
        expected.push(pairs.map(|query| route(&query)).collect::<Result<_>>()?);

        let distance = |at: Position, goal: &Position| distance(self.case, at, *goal);
        let cells =
            self.case.board.positions().zip(self.reference.flood(&self.flood(End::Start))?.costs);
        let reached = cells.filter(|it| it.1 < NONE);
        let reached: Vec<_> = reached
            .map(|(at, cost)| {
                (self.query.goals.iter().map(|it| distance(at, it)).fold(NONE, f64::min), cost)
            })
            .collect();
        let nearest = reached.iter().map(|it| it.0).fold(NONE, f64::min);
        expected.push(vec![
            reached.iter().filter(|it| close(it.0, nearest)).map(|it| it.1).fold(NONE, f64::min),
        ]);
        Ok(expected)
    }

    fn found(&self, solver: &Solver) -> Result<Vec<(&'static str, Vec<f64>)>> {
        let index = |(row, col): Position| row * self.case.board.cols() + col;
        let on_sample = |each: &dyn Fn(Position) -> Result<f64>| {
            self.sample.iter().map(|&at| each(at)).collect::<Result<Vec<_>>>()
        };
        let mut found = Vec::new();
        for mut flood in [End::Start, End::Goal].map(|side| self.flood(side)) {
            let (field, reach) = (solver.flood(&flood)?, solver.reach(&flood)?);
            flood.nearest = true;
            let (nearest, kept_nearest) = (solver.flood(&flood)?.nearest, reach.nearest()?);
            let served_by = |end: Option<u32>, at| {
                end.map_or(Ok(NONE), |end| self.between(&flood, end as usize, at, None))
            };
            let listed = |at| reach.cells().binary_search(&at).ok();
            found.push(("field", on_sample(&|at| Ok(field.costs[index(at)]))?));
            found.push((
                "nearest",
                on_sample(&|at| served_by(nearest[index(at)].try_into().ok(), at))?,
            ));
            found.push((
                "kept nearest",
                on_sample(&|at| served_by(listed(at).map(|it| kept_nearest[it]), at))?,
            ));
            found.push((
                "kept costs",
                on_sample(&|at| Ok(listed(at).map_or(NONE, |it| reach.costs()[it])))?,
            ));
            found.push(("kept cost", on_sample(&|at| Ok(reach.cost(at, None)?.unwrap_or(NONE)))?));
            found.push(("kept route", on_sample(&|at| Ok(cost(reach.route(at, None)?)))?));
            for &at in &self.sample {
                assert_eq!(reach.path(at, None)?, reach.route(at, None)?.map(|route| route.path));
            }
            if flood.side == End::Goal {
                self.follow(solver, &flood, &reach)?;
            }
            flood.direction = true;
            solver.flood(&flood).iter().for_each(|it| self.check_directions(&flood, it));
        }
        self.check_resuming(solver)?;
        let corridor = solver.corridor(&self.query)?;
        found.push(("corridor", on_sample(&|at| Ok(corridor.costs[index(at)]))?));
        let via = solver.route(&self.with(|it| (it.via, it.verify) = (self.via.clone(), true)))?;
        found.push(("best and via", vec![cost(corridor.route), cost(via.route)]));
        let single = |cells: &[Position]| cells.iter().map(|&at| vec![at]).collect::<Vec<_>>();
        found.push((
            "matrix",
            solver.matrix(
                &single(&self.query.starts),
                &single(&self.sample),
                None,
                Some(1.try_into().expect("not 0")),
            )?,
        ));
        found
            .push(("closest", vec![cost(solver.route(&self.with(|it| it.closest = true))?.route)]));
        Ok(found)
    }

    /// A search gives the same field from its starts, and from those with some of its own labels.
    fn check_resuming(&self, solver: &Solver) -> Result<()> {
        let starts = solver.graph().starts(&self.query)?;
        let (costs, labels) = match solver.resume(&starts, &self.sample, self.query.max_cost) {
            Err(error) if error.to_string().contains("not compiled") => return Ok(()),
            result => result?,
        };
        let again = solver.resume(&[starts, labels].concat(), &[], self.query.max_cost)?.0;
        let field = self.reference.flood(&self.flood(End::Start))?.costs;
        assert!([costs, again].iter().all(|it| it.iter().zip(&field).all(|(&a, &b)| close(a, b))));
        Ok(())
    }

    /// Walks a flow from a cell to its goal. On the way, its cost in each state is a route's, and
    /// so is its cost in that state on another cell.
    fn follow(&self, solver: &Solver, flood: &Flood, flow: &wayfare::Reach) -> Result<()> {
        let (mut at, mut state, mut left) = (self.sample[0], None, NONE);
        for step in 0.. {
            assert!(step < 100_000, "the flow leads in a circle");
            let Some(next) = flow.next(at, state)? else { break };
            (at, state) = (next.at, Some(next.state));
            // Only a charge for starting here can put the rest of the way out of reach.
            let Some(cost) = flow.cost(at, state)? else {
                assert!(self.case.options.charge_start, "stranded on {at:?}");
                continue;
            };
            assert!(cost <= left || self.case.options.charge_start || close(cost, left));
            left = cost;
            for at in
                [at, self.sample[1]].into_iter().filter(|&at| step < 2 && is_open(self.case, at))
            {
                let mut routes = flood.ends.iter().zip(&flood.end_costs).map(|(&goal, &extra)| {
                    let mut query = Query::new(at, goal);
                    (query.start_costs, query.max_cost, query.start_state, query.verify) =
                        (vec![extra], flood.max_cost, state, true);
                    solver.route(&query).map(|answer| self::cost(answer.route))
                });
                let expected =
                    routes.try_fold(NONE, |least, cost| cost.map(|cost| least.min(cost)))?;
                assert!(
                    close(self::cost(flow.route(at, state)?), expected),
                    "from {at:?} in {state:?}"
                );
            }
        }
        assert!(state.is_none() || flood.ends.contains(&at));
        Ok(())
    }

    fn check_directions(&self, flood: &Flood, field: &wayfare::Field) {
        let board = &self.case.board;
        let index = |(row, col): Position| row * board.cols() + col;
        for &start in self.sample.iter().filter(|&&at| field.costs[index(at)] < NONE) {
            let mut at = start;
            for step in 0.. {
                assert!(step <= field.costs.len(), "the directions lead in a circle");
                let Some((drow, dcol)) = field.direction[index(at)] else { break };
                let along = |at: usize, by: i32, side: usize| {
                    (at as i32 + by).rem_euclid(side as i32) as usize
                };
                at = (along(at.0, drow, board.rows()), along(at.1, dcol, board.cols()));
            }
            let end = flood.ends[usize::try_from(field.nearest[index(start)]).expect("an end")];
            assert_eq!(at, end);
        }
    }

    /// A field and some routes after an update, and the same from a new solver.
    fn updated(
        &self,
        solver: &mut Solver,
        changes: &[(Position, Value)],
    ) -> Result<(Vec<f64>, Vec<f64>)> {
        solver.update(changes)?;
        let values: Vec<_> =
            solver.board().positions().filter_map(|at| solver.board().value(at)).collect();
        let mut board =
            Board::from_values(self.case.board.rows(), self.case.board.cols(), values.clone())?;
        if let Some(floors) = self.case.board.floors() {
            board = board.with_floors(floors)?;
        }
        values.into_iter().for_each(|value| {
            board.set_weight(value.clone(), self.case.board.weight_of(value).unwrap_or(NONE))
        });
        let mut options = self.case.options.clone();
        options.engine = Some(Engine::Reference);
        let fresh = Solver::new(board, (self.case.rule)(), options)?;
        assert!(
            changes
                .last()
                .is_none_or(|(at, value)| solver.board().value(*at).as_ref() == Some(value))
        );
        let answers = |solver: &Solver| {
            let route = solver.route(&self.query).map_or(-1.0, |answer| cost(answer.route));
            let field =
                solver.flood(&self.flood(End::Start)).map_or(vec![-1.0], |field| field.costs);
            [vec![route], field].concat()
        };
        Ok((answers(solver), answers(&fresh)))
    }
}
