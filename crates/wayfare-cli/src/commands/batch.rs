//! `wayfare batch`: many routes on one map.
//!
//! Queries are answered a chunk at a time, so rows stream out in order and few are held.
//! A chunk is sized by time: long enough to keep every thread busy, and no longer.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use wayfare::{Board, Limit, Position, Query, Route, Value};
use wayfare_io::text::csv_cell;
use wayfare_io::{Address, FeatureCollection, Georeference, Queries};
use wayfare_job::{Found, FrontEnd, Group, Job, Maps, Source, json, read};

use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::flags::{Takes, word};
use crate::output;
use crate::setup::{Setup, check_distinct};

const CHUNK_TIME: Duration = Duration::from_millis(200);
/// The fewest and the most queries in a chunk, for each thread.
const CHUNK_SHARE: [usize; 2] = [8, 4096];
/// A row of JSON or a feature holds a whole route.
const JSON_CHUNK_SHARE: [usize; 2] = [8, 256];
/// What a query takes once it is read, by measurement.
const BYTES_PER_QUERY: u64 = 140;

const EXAMPLES: &str = "\
Examples:
  wayfare batch examples/terrain.asc examples/queries.csv --moves 8
  wayfare batch arena.map arena.map.scen --threads 4 > costs.csv";

type Ends = (Position, Position);

/// Find many routes on one map, on all cores
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Batch {
    /// Print each route as JSON, an object a line, in place of CSV
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Also write the routes as GeoJSON, each with the number of its query from 0
    #[arg(long, value_name = "FILE", help_heading = "Output", value_parser = word(read::output))]
    geojson: Option<PathBuf>,

    #[command(flatten)]
    setup: Setup<Self>,

    /// A Moving AI .scen file, or CSV with from_row,from_col,to_row,to_col; on a raster also with
    /// x and y, or lon and lat, for row and col. - is standard input
    #[arg(default_value = "-", hide_default_value = true, help_heading = None)]
    queries: Source,
}

impl Takes for Batch {
    const GROUPS: &[Group] = &[Group::Model, Group::Map, Group::Search, Group::Route];
}

impl Batch {
    pub(super) fn run(&self, console: &mut Console) -> Result<Status> {
        let (spec, name) = (&self.setup.flags.spec, self.queries.name());
        let inputs = [self.setup.inputs(), vec![&self.queries]].concat();
        self.geojson.iter().try_for_each(|path| output::check(path, &inputs))?;
        check_distinct(inputs)?;
        let (maps, rule) = self.setup.load(0, console)?;
        let place =
            self.geojson.as_ref().map(|_| maps.geojson_place(console)).transpose()?.cloned();
        let bytes = self.queries.bytes(spec.max_memory(), console)?;
        check_size(&bytes, spec.max_memory()).map_err(|it| it.within(&name))?;
        let queries = wayfare_io::read_queries_on(&name, &bytes, &maps.map)?;
        queries.notes.iter().for_each(|note| console.note(note.into()));
        // The bar counts queries here, not labels, so there is no monitor.
        let job = Job::new(maps, rule, spec, None, console)?;

        let tally = match self.geojson.as_ref().zip(place) {
            Some((path, place)) => with_routes(path, &place, |routes| {
                self.answer_all(&job, queries, Some(routes), console)
            }),
            None => self.answer_all(&job, queries, None, console),
        };
        tally?.outcome()
    }

    /// Prints every answer, and adds each route to `routes`.
    fn answer_all(
        &self,
        job: &Job,
        queries: Queries,
        mut routes: Option<&mut FeatureCollection>,
        console: &mut Console,
    ) -> Result<Tally> {
        let (spec, board) = (&self.setup.flags.spec, &job.maps.map.board);
        if !self.json {
            let ends = match board.floors() {
                Some(_) => "from_floor,from_row,from_col,to_floor,to_row,to_col",
                None => "from_row,from_col,to_row,to_col",
            };
            console.print(format_args!("{ends},cost,steps,error\n"))?;
        }
        let is_afloat = |ends: &Ends| job.maps.is_afloat(&[ends.0], spec);
        let has_water = queries.rows.iter().flatten().any(is_afloat);
        let water = has_water.then(|| job.over_water(spec, console)).transpose()?;
        let threads = spec.threads.unwrap_or(NonZeroUsize::MIN);
        let share =
            if self.json || self.geojson.is_some() { JSON_CHUNK_SHARE } else { CHUNK_SHARE };
        let [fewest, most] = share.map(|it| it.saturating_mul(threads.get()));
        let mut tally = Tally { total: queries.rows.len(), ..Tally::default() };
        let (mut rows, mut size) = (queries.rows.into_iter(), fewest);
        while rows.len() > 0 {
            console.bar.report("routing", tally.done as u64, Some(tally.total as u64));
            let began = Instant::now();
            let chunk = rows.by_ref().take(size).collect();
            for (ends, reply) in self.answer(job, water.as_ref(), chunk, console) {
                self.print(console, board, ends, &reply.text)?;
                if let Some((routes, route)) = routes.as_mut().zip(reply.route) {
                    let feature =
                        job.maps.profile(&route).feature(&[("query", tally.done as f64)])?;
                    let unwritten =
                        |it| Failure::bad_input(format!("cannot write the GeoJSON: {it}"));
                    routes.push(&feature).map_err(unwritten)?;
                }
                tally.count(reply.failure);
            }
            console.flush()?;
            size = if began.elapsed() < CHUNK_TIME { size.saturating_mul(2) } else { size / 2 };
            size = size.clamp(fewest, most);
        }
        Ok(tally)
    }

    /// The reply to each row, with its ends if they could be read. `water` serves the starts afloat.
    fn answer(
        &self,
        job: &Job,
        water: Option<&Job>,
        rows: Vec<wayfare_io::Result<Ends>>,
        console: &Console,
    ) -> impl Iterator<Item = (Option<Ends>, Reply)> + use<> {
        let spec = &self.setup.flags.spec;
        let queries = rows.iter().flatten().map(|&(from, to)| Query::new(from, to));
        let is_afloat = |query: &Query| job.maps.is_afloat(&query.starts, spec);
        let (as_json, keeps_route) = (self.json, self.geojson.is_some());
        let reply = |answer: wayfare_job::Result<Found>| match answer {
            Ok(found) => {
                let text = Reply::text(&found, &job.maps, as_json);
                Reply { text, route: found.route.filter(|_| keeps_route), failure: None }
            }
            Err(error) => Reply::failed(error.into(), as_json),
        };
        let mut replies = job.routes(queries.clone(), spec, console, reply);
        if let Some(water) = water {
            // On land these have failed at once, since their starts are blocked there.
            let (afloat, places): (Vec<_>, Vec<_>) =
                queries.zip(&mut replies).filter(|it| is_afloat(&it.0)).unzip();
            let answers = water.routes(afloat, spec, console, reply);
            places.into_iter().zip(answers).for_each(|(place, answer)| *place = answer);
        }
        let mut replies = replies.into_iter();
        rows.into_iter().map_while(move |row| match row {
            Ok(ends) => Some((Some(ends), replies.next()?)),
            Err(error) => Some((None, Reply::failed(error.into(), as_json))),
        })
    }

    fn print(
        &self,
        console: &mut Console,
        board: &Board,
        ends: Option<Ends>,
        reply: &str,
    ) -> Result<()> {
        match ends {
            _ if self.json => console.print(reply),
            Some((from, to)) => {
                let [from, to] = [from, to].map(|at| Address::of(board, at));
                console.print(format_args!("{from},{to},{reply}\n"))
            }
            None if board.floors().is_some() => console.print(format_args!(",,,,,,{reply}\n")),
            None => console.print(format_args!(",,,,{reply}\n")),
        }
    }
}

/// What is kept of an answer. The thread that searched writes it, and drops a route that no
/// file needs.
struct Reply {
    /// A line of JSON, or the last three cells of a row of CSV.
    text: String,
    route: Option<Route>,
    failure: Option<Failure>,
}

impl Reply {
    fn text(found: &Found, maps: &Maps, as_json: bool) -> String {
        match &found.route {
            _ if as_json => {
                let mut answer = json::Answer::new(found);
                answer.maps = Some(maps);
                json::line(&answer)
            }
            Some(route) => format!("{},{},", Value::from(route.cost), route.step_costs.len()),
            None => ",,".to_owned(),
        }
    }

    fn failed(failure: Failure, as_json: bool) -> Self {
        let text = if as_json {
            json::line(&BTreeMap::from([("error", &failure.message)]))
        } else {
            let words: Vec<_> = failure.message.split_whitespace().collect();
            format!(",,{}", csv_cell(&words.join(" ")))
        };
        Self { text, route: None, failure: Some(failure) }
    }
}

/// Writes the routes that `answer` finds. If that fails, there is no file.
fn with_routes(
    path: &Path,
    place: &Georeference,
    answer: impl FnOnce(&mut FeatureCollection) -> Result<Tally>,
) -> Result<Tally> {
    let mut tally = Ok(Tally::default());
    let written = wayfare_io::write_whole(path, |out| {
        let mut routes = FeatureCollection::open(out, place)?;
        tally = answer(&mut routes);
        if tally.is_ok() { routes.close() } else { Err(io::ErrorKind::Other.into()) }
    });
    tally.and_then(|tally| Ok(written.map(|()| tally)?))
}

/// The whole list is read before any query is answered, and takes far more room than its file.
fn check_size(file: &[u8], allowed: u64) -> Result<()> {
    let count = |end| file.iter().filter(|&&byte| byte == end).count() as u64;
    let needed = BYTES_PER_QUERY * count(b'\n').max(count(b'\r'));
    Ok(Limit::check_memory(needed, allowed, "splitting the list of queries would shrink it")?)
}

#[derive(Default)]
struct Tally {
    total: usize,
    done: usize,
    failed: usize,
    /// The first bad query or, if there is none, the first to reach a limit; and its number.
    worst: Option<(usize, Failure)>,
}

impl Tally {
    fn count(&mut self, failure: Option<Failure>) {
        self.done += 1;
        let Some(failure) = failure else { return };
        self.failed += 1;
        if self.worst.as_ref().is_none_or(|(_, worst)| failure.status < worst.status) {
            self.worst = Some((self.done, failure));
        }
    }

    fn outcome(self) -> Result<Status> {
        let Self { total, failed, worst, .. } = self;
        let Some((number, failure)) = worst else { return Ok(Status::Answered) };
        Err(failure.within(format!("{failed} of {total} queries failed; query {number}")))
    }
}
