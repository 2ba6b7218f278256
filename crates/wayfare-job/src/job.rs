//! A compiled board and rule, and the questions that it answers.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use wayfare::rule::oracle::StateId;
use wayfare::{Board, End, Engine, Monitor, Position, Query, Revisits, Route, Solver, Value};
use wayfare_draw::{Scene, Statement};
use wayfare_io::{Format, Map, Message, message};
use wayfare_lab::{Budget, Case, Comparison, Method, Stop};

use crate::answer::{Found, Stats};
use crate::barriers;
use crate::ends::Numbered;
use crate::error::{Cause, Error, Result};
use crate::front_end::FrontEnd;
use crate::maps::Maps;
use crate::picture::Picture;
use crate::rule::LoadedRule;
use crate::spec::Spec;
use crate::values::State;
use crate::warnings;
use crate::weights::Weighing;

/// A page shows only a sample of each search, and should not keep a route waiting.
const NODES_FOR_PAGE: u64 = 100_000;

/// A board and a rule, compiled. Each question takes the spec that the job was compiled with, to
/// which a front end may have added the options of that question.
pub struct Job {
    /// What it searches over.
    pub maps: Maps,
    pub(crate) solver: Solver,
    pub(crate) compile_time: Duration,
    /// If this is a case of a judge's problem: its name, and the number of its first row.
    problem: Option<(String, usize)>,
    statement: Statement,
}

impl Job {
    /// Compiles. An option comes first, then what the rule was written for, then what the map's
    /// file says.
    pub fn new(
        mut maps: Maps,
        LoadedRule(rule, rule_time, statement): LoadedRule,
        spec: &Spec,
        monitor: Option<Monitor>,
        front: &impl FrontEnd,
    ) -> Result<Self> {
        let (began, mut options) = (Instant::now(), spec.solver_options(monitor));
        maps.follow_starts(spec);
        options.moves = options.moves.or(rule.defaults().moves).or(maps.map.moves.clone());
        // A route is measured and drawn from the map, so that must say what is in force.
        maps.map.moves.clone_from(&options.moves);
        if let Some(size) = spec.cell_size {
            maps.map.floor_height = size.floor_height(&maps.map.board)?;
            maps.map.set_cell_size(size.on_floor());
        }
        options.floor_height = maps.map.floor_height.unwrap_or(options.floor_height);
        options.cell_size = maps.map.cell_size.unwrap_or(options.cell_size);
        maps.fill(&mut options, &rule.defaults(), spec, front);
        front.begin("compiling the rule");
        let solver = Solver::new(maps.map.board.clone(), rule, options);
        let mut solver = solver.map_err(|error| maps.blame(error))?;
        barriers::raise(&maps.barriers, &mut solver).map_err(|error| maps.blame(error))?;
        maps.map.board = solver.board().clone();
        solver.slowness().into_iter().for_each(|reason| front.note(reason.into()));
        Ok(Self {
            maps,
            solver,
            compile_time: rule_time + began.elapsed(),
            problem: None,
            statement,
        })
    }

    pub(crate) fn of_case(case: &Case, name: String, options: wayfare::Options) -> Result<Self> {
        let (began, problem) = (Instant::now(), case.problem());
        let solver = case.solver(options).map_err(|error| Error::from(error).within(&name))?;
        let maps = Maps::new(Map::new(solver.board().clone(), Format::Table), Some(name));
        let statement = Statement::built_in(wayfare::rules::entry(problem.name())?, &[]);
        let problem = Some((problem.name().to_owned(), problem.origin()));
        Ok(Self { maps, solver, compile_time: began.elapsed(), problem, statement })
    }

    /// This job as a case of a problem file, which messages call `name`.
    pub(crate) fn into_case(mut self, problem: &str, name: String) -> Self {
        (self.problem, self.maps.name) = (Some((problem.to_owned(), 0)), Some(name));
        self
    }

    /// Gives some cells new values, all or none. The weights are those of the job's spec.
    pub fn update(&mut self, changes: &[(Position, Value)], spec: &Spec) -> Result<()> {
        static STAND_IN: LazyLock<wayfare::Result<Board>> =
            LazyLock::new(|| Board::from_chars("."));
        Weighing::check_new(spec, changes.iter().map(|change| change.1.clone()))?;
        // While the map shares the solver's cells, a change would copy them all.
        self.maps.map.board = STAND_IN.clone()?;
        let outcome = self.solver.update(changes);
        self.maps.map.board = self.solver.board().clone();
        outcome.map_err(|error| self.blame(error))
    }

    /// The solver, for a search that is none of the job's questions.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The route that the spec asks for.
    pub fn query(&self, spec: &Spec, front: &impl FrontEnd) -> Result<Query> {
        Ok(self.named_query(spec, front)?.0)
    }

    /// The same, with its starts and its goals as they were given.
    pub fn named_query(
        &self,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<(Query, [Numbered; 2])> {
        let (mut query, ends) = self.maps.named_query(spec, front)?;
        query.start_state = self.start_state(spec)?;
        Ok((query, ends))
    }

    /// The cheapest route, by the engines or by the spec's method, with the files that the spec
    /// asks for.
    pub fn route(&self, query: &Query, spec: &Spec, front: &impl FrontEnd) -> Result<Found> {
        self.maps.check_handover(spec)?;
        if spec.runs_methods() {
            check_textbook(query)?;
        }
        front.begin("searching");
        let found = match spec.method {
            Some(method) => self.by_method(method, query, spec, front),
            None => self.by_engine(query, spec, front),
        };
        let found = match found {
            Err(error) if error.is_blocked() && self.problem.is_some() => {
                Found { route: None, stats: Stats::of_blocked_end(self.compile_time) }
            }
            other => other?,
        };
        let on_map = found.route.as_ref().filter(|_| self.problem.is_none());
        if let Some(route) = on_map {
            let board = self.solver.board();
            let note =
                warnings::free_route(board, route).or(warnings::open_walls(board, route, spec));
            note.into_iter().for_each(|note| front.note(note));
        }
        front.begin("writing");
        let scene = self.scene(query, found.route.as_ref());
        self.maps.hand_over(&scene, spec, front)?;
        if let Some(picture) = &spec.picture {
            picture.write(&scene, || {
                let comparison =
                    self.comparison(query, spec.shared_budget(NODES_FOR_PAGE, true))?;
                Ok(wayfare_draw::page(&scene, &comparison, &self.title(), spec.method))
            })?;
        }
        Ok(found)
    }

    /// What `keep` makes of the route between each pair of ends, in order. It runs on the thread
    /// that searched, so a caller that wants little of a route need not hold them all.
    pub fn routes<T: Send>(
        &self,
        ends: impl IntoIterator<Item = Query>,
        spec: &Spec,
        front: &impl FrontEnd,
        keep: impl Fn(Result<Found>) -> T + Sync,
    ) -> Vec<T> {
        let queries: Vec<_> = ends.into_iter().map(|query| spec.applied(query)).collect();
        let kept = self.solver.map_routes(&queries, spec.threads, |answer| match answer {
            Ok(answer) => (Some(answer.stats.engine), keep(Ok(self.found(answer)))),
            Err(error) => {
                // A hint about a bad query would name options that only a single route has.
                let mut error = Error::from(error);
                error.hint = error.hint.take().filter(|_| error.is_limit());
                (None, keep(Err(error)))
            }
        });
        let other = kept.iter().filter_map(|it| it.0).find(|&used| Some(used) != spec.engine);
        other.inspect(|&used| note_stand_in(spec, used, front));
        kept.into_iter().map(|it| it.1).collect()
    }

    /// Every method on one query, with the picture. `trace` keeps their searches, for tables.
    pub fn compare(
        &self,
        query: &Query,
        spec: &Spec,
        trace: bool,
        front: &impl FrontEnd,
    ) -> Result<Comparison> {
        check_textbook(query)?;
        front.begin("searching");
        let trace = trace || spec.picture.as_ref().is_some_and(Picture::is_page);
        let comparison =
            self.comparison(query, spec.shared_budget(Budget::default().nodes, trace))?;
        comparison.engine.inspect(|&used| note_stand_in(spec, used, front));
        if let Some(picture) = &spec.picture {
            let scene = self.scene(query, comparison.proved().and_then(|run| run.route()));
            let page =
                || wayfare_draw::page(&scene, &comparison, &self.title(), Some(Method::Heap));
            picture.write(&scene, || Ok(page()))?;
        }
        Ok(comparison)
    }

    /// The board with a query's ends and its route, to draw.
    pub fn scene<'a>(&'a self, query: &'a Query, route: Option<&'a Route>) -> Scene<'a> {
        let mut scene = self.maps.scene();
        (scene.starts, scene.goals, scene.route) = (&query.starts, &query.goals, route);
        (scene.via, scene.statement) = (&query.via, Some(&self.statement));
        scene.origin = self.problem.as_ref().map_or(0, |it| it.1);
        scene
    }

    pub(crate) fn start_state(&self, spec: &Spec) -> Result<Option<StateId>> {
        Ok(match &spec.start_state {
            Some(State::Named(name)) => Some(self.solver.state_named(name)?),
            Some(State::Numbered(id)) => Some(*id),
            None => None,
        })
    }

    fn by_engine(&self, query: &Query, spec: &Spec, front: &impl FrontEnd) -> Result<Found> {
        let answer = self.solver.route(query).map_err(|error| match error {
            wayfare::Error::Blocked { end: End::Goal, .. } if self.problem.is_none() => {
                let hint =
                    message!("`closest=true` goes as near as it can, and `to` names another goal");
                Error { hint: Some(hint), ..self.blame(error) }
            }
            _ => self.blame(error),
        })?;
        note_stand_in(spec, answer.stats.engine, front);
        if query.revisits != Revisits::Any {
            let find = || warnings::cheaper_with_revisits(&self.solver, query, &answer);
            front.offer(|| Some(self.about_case(find()?)));
        }
        Ok(self.found(answer))
    }

    fn by_method(
        &self,
        method: Method,
        query: &Query,
        spec: &Spec,
        front: &impl FrontEnd,
    ) -> Result<Found> {
        if query.verify {
            return Err(Error::request(message!("`verify` applies only without a method")));
        }
        let budget = Budget::alone(spec.budget, spec.max_memory());
        let run = method.run(&self.solver, query, budget).map_err(|error| self.blame(error))?;
        let stats = Stats::of_method(method, &run, self.compile_time);
        let route = run.outcome.map_err(|stop| match stop {
            Stop::Solver(error) => self.blame(error),
            _ => {
                let hint = message!("`budget NODES` and `max_memory SIZE` set the limits");
                let message = format!("{method} gave up: {stop}");
                Error::new(Cause::Method(stop), message, Some(hint))
            }
        })?;
        if !run.is_proved {
            front.warn(self.about_case(method.warning(query.revisits)));
        }
        Ok(Found { route, stats })
    }

    fn comparison(&self, query: &Query, budget: Budget) -> Result<Comparison> {
        Comparison::new(&self.solver, query, budget).map_err(|error| self.blame(error))
    }

    fn found(&self, answer: wayfare::Answer) -> Found {
        Found { stats: Stats::new(&answer.stats, self.compile_time), route: answer.route }
    }

    /// Any error may be about only one of a judge's cases, so there each names its own.
    pub(crate) fn blame(&self, error: wayfare::Error) -> Error {
        if self.problem.is_some() { self.maps.placed(error.into()) } else { self.maps.blame(error) }
    }

    fn about_case(&self, note: Message) -> Message {
        if self.problem.is_some() { note.after(format!("{}: ", self.maps.title())) } else { note }
    }

    fn title(&self) -> String {
        self.problem.as_ref().map_or(String::new(), |it| format!("{}: ", it.0)) + self.maps.title()
    }
}

/// The textbook methods, which a page plays, answer only the textbook's question.
pub(crate) fn check_textbook(query: &Query) -> Result<()> {
    let beyond = match query {
        _ if !query.via.is_empty() => message!("`via`"),
        _ if query.closest => message!("`closest`"),
        _ if query.start_state.is_some() => message!("`start_state`"),
        _ if !query.start_costs.is_empty() => "starts with costs".into(),
        _ => return Ok(()),
    };
    Err(Error::request(beyond.after("the textbook methods, and so an .html page, cannot take ")))
}

pub(crate) fn note_stand_in(spec: &Spec, used: Engine, front: &impl FrontEnd) {
    if let Some(asked) = spec.engine.filter(|&asked| asked != used) {
        front.note(format!("{asked} cannot serve this search, so {used} did").into());
    }
}
