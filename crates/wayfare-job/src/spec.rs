//! Every option: its name, its help, its type, its reader, and what it sets.
//!
//! The command builds its flags from this table, and Python looks its keywords up in it.

use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use wayfare::{
    Charge, Corners, Engine, Monitor, Moves, Options, Query, Revisits, Speedup, Value, Wrap,
};
use wayfare_io::{Format, ReadOptions};
use wayfare_lab::{Budget, Method};

use crate::declaration::{PLAIN, Slot, Syntax, options};
use crate::memory::default_max_memory;
use crate::picture::Picture;
use crate::read::{self, Choice, Given, Parsed};
use crate::source::Source;
use crate::values::{CellSize, Ends, Links, Margin, State, Weights};

options! {
    /// Where routes begin.
    Starts {
        /// A start: ROW,COL or FLOOR,ROW,COL from 0, with * for a whole row or column, or a value
        /// for all its cells. Repeatable [default: S, or else the first cell]
        from: Vec<Ends> = read::ends, value: "CELLS", aliases: &["start"], takes_hyphens: true;
        /// A start in a raster's own coordinates. Repeatable
        from_xy: Vec<Ends> = read::point, value: "X,Y", takes_hyphens: true;
        /// A start for each feature of a GeoJSON file, or each row of CSV with x,y or lon,lat.
        /// Repeatable
        from_file: Vec<Ends> = read::ends_file, value: "FILE";
    }
    /// Where they end.
    Goals {
        /// A goal, as for --from [default: G, or else E, or else the last cell]
        to: Vec<Ends> = read::ends, value: "CELLS", aliases: &["goal"], takes_hyphens: true;
        /// A goal in a raster's own coordinates. Repeatable
        to_xy: Vec<Ends> = read::point, value: "X,Y", takes_hyphens: true;
        /// A goal for each feature, as for --from-file. Repeatable
        to_file: Vec<Ends> = read::ends_file, value: "FILE";
    }
    /// What the answer calls them.
    Names {
        /// The field of --from-file and --to-file that names each feature in the answer
        id: Option<String> = read::field, value: "FIELD";
    }
    /// The state in which they begin.
    State {
        /// The state in which the walker sets out, as --show writes it [default: the rule's]
        start_state: Option<State> = read::state, value: "STATE", takes_hyphens: true;
    }
    /// Where one route must go on its way, and where it may stop short.
    Course {
        /// A waypoint, as for --from. Repeatable: the route stands on each in order
        via: Vec<Ends> = read::ends, value: "CELLS", takes_hyphens: true;
        /// A waypoint in a raster's own coordinates. Repeatable
        via_xy: Vec<Ends> = read::point, value: "X,Y", takes_hyphens: true;
        /// A waypoint for each feature, as for --from-file. Repeatable
        via_file: Vec<Ends> = read::ends_file, value: "FILE";
        /// If no goal can be reached, go to the cell nearest to one
        closest: Option<bool> = read::switch;
    }
    /// The rule, the moves, and what a step is charged.
    Model {
        /// A built-in rule (`wayfare rules` lists them), or a Python file, which is run as code
        /// [default: plain]
        rule: Option<PathBuf> = read::path, value: "NAME|FILE.py";
        /// A setting of the rule. The value is JSON, or else a string. Repeatable
        set: Vec<(String, serde_json::Value)> = read::setting, value: "NAME=VALUE";
        /// 4, 8, 16, knight, hex, or a list such as [[0,1],[1,0]]; on floors 6, 18, 26, or a list
        /// of triples [default: the rule's, the map's, or 4; on floors 6]
        moves: Option<Moves> = read::moves, value: "MOVES";
        /// Join opposite edges: cols, rows, floors, or several with commas
        wrap: Option<Wrap> = read::wrap, value: "AXES";
        /// Join every two open cells that hold this value, both ways; a..z or 1..9 does so for
        /// each. Repeatable
        link: Vec<Value> = read::value, value: "VALUE", takes_hyphens: true;
        /// One-way links, as CSV with from_row,from_col,to_row,to_col, and optionally price and
        /// name
        links: Option<Links> = read::links, value: "FILE";
        /// The price of each link that has none of its own [default: 1]
        link_price: Option<f64> = read::amount, value: "PRICE";
        /// When a diagonal may pass a blocked cell [default: no-cut, but cut for a list of moves]
        corners: Option<Corners> = read::choice, value: "WHEN", choices: Corners::names;
        /// The terrain of a step: the weight entered x length (the default), the mean of the
        /// weights left and entered x length, the weight entered, or 1
        charge: Option<Charge> = read::choice, value: "HOW", choices: Charge::names;
        /// Pay once for the start cell's weight
        charge_start: Option<bool> = read::switch;
        /// The height and width of a cell; on floors F,H,W [default: the raster's, or 1]
        cell_size: Option<CellSize> = read::cell_size, value: "H,W", takes_hyphens: true;
        /// Forbid steps steeper than this, up or down: a ratio such as 0.1, or 10%
        max_grade: Option<f64> = read::ratio, value: "RATIO", needs: &["elevation"];
        /// Add this to the terrain for each unit of height gained
        climb: Option<f64> = read::amount, value: "PRICE", needs: &["elevation"];
        /// What a step costs, in place of the board's own price: tobler, r.walk, or arithmetic on
        /// terrain, length, east, north, rise, grade, weight, height and layers
        terrain: Option<String> = read::formula, value: "FORMULA", takes_hyphens: true;
    }
    /// How to read the maps, and weigh their cells.
    Map {
        /// The map's format [default: found from its content and extension]
        format: Option<Format> = read::choice, value: "NAME", choices: Format::names;
        /// The map has floors: text with a blank line between them, or JSON or NPY of three
        /// dimensions
        floors: Option<bool> = read::switch;
        /// The band to read, from 1, if the raster has several
        band: Option<NonZeroUsize> = read::count, value: "N";
        /// Block the cells that hold this value, or one in a range such as 21..24 or '<0', besides
        /// #, NaN, inf and nodata. Repeatable
        blocked: Vec<Value> = read::value, value: "VALUE", takes_hyphens: true;
        /// Give a value or a range a weight; otherwise a number weighs itself and a symbol 1.
        /// Repeatable
        weight: Vec<(Value, f64)> = read::weight, value: "VALUE=N", takes_hyphens: true;
        /// A table with a value or a range, and its weight, in each row. It must cover the map,
        /// unless there is --other-weight
        weights: Option<Weights> = read::weights, value: "FILE";
        /// The weight of every value that nothing names; inf blocks
        other_weight: Option<f64> = read::limit, value: "N";
        /// Block the cells under the lines, polygons and points of a file, as for --from-file.
        /// Repeatable
        barrier: Vec<Source> = read::features, value: "FILE";
        /// Heights, in a map of the same shape or a raster to resample
        elevation: Option<Source> = read::source, value: "FILE";
        /// The band of the elevation to read
        elevation_band: Option<NonZeroUsize> = read::count, value: "N", needs: &["elevation"];
        /// Multiply heights by this to give them the unit of length [default: by the files' units]
        height_factor: Option<f64> = read::factor, value: "K", needs: &["elevation"];
        /// Numbers for --terrain or the rule to read by name, in a map like the elevation.
        /// Repeatable
        layer: Vec<(String, Source)> = read::layer, value: "NAME=FILE";
        /// The first row of a table, or of characters, is a header; --no-header says that it is not
        header: Option<bool> = read::switch, has_opposite: true;
        /// A table's first column names its rows; --no-index says that it does not
        index: Option<bool> = read::switch, has_opposite: true;
        /// A table writes one and a half as 1,5; --decimal-point says 1.5
        decimal_comma: Option<bool> = read::switch, has_opposite: true;
    }
    /// How to read a judge's input.
    Judge {
        /// Read state-game boards of N x N [default: 6]
        size: Option<NonZeroU16> = read::count, value: "N";
    }
    /// Limits, threads and engines.
    Search {
        /// Count anything dearer than this as no route
        max_cost: Option<f64> = read::limit, value: "COST";
        /// Stop rather than use more memory, such as 500M [default: 2/3 of what the system allows]
        max_memory: Option<u64> = read::size, value: "SIZE";
        /// Stop if compiling the rule, or one search, takes longer
        timeout: Option<Duration> = read::seconds, value: "SECONDS";
        /// The threads for one large search, or for many at once. Answers are the same for every
        /// count [default: one for each core]
        threads: Option<NonZeroUsize> = read::count, value: "N";
        /// Force an engine: buckets serves any search, tiles a rule with few states, jumps one goal
        /// with 8 moves on even ground, beeline a route straight to the goal on open, even ground,
        /// and reference is the plain, slow one [default: the planner's choice]
        engine: Option<Engine> = read::choice, value: "NAME", choices: Engine::names;
        /// Leave out a speed-up, for tests and measurements. Repeatable
        without: Vec<Speedup> = read::choice, value: "SPEEDUP", choices: Speedup::names,
            is_hidden: true;
    }
    /// What counts as a route.
    Route {
        /// Whether a route may enter a cell twice; start allows one return to the start [default:
        /// any, but start for state-game]
        revisits: Option<Revisits> = read::choice, value: "WHICH", choices: Revisits::names;
        /// Replay the route through the rule, and have the reference engine confirm its cost
        verify: Option<bool> = read::switch;
    }
    /// A textbook method in place of the engines.
    Method {
        /// Search by a textbook method instead; stateless is the well-known wrong one
        method: Option<Method> = read::choice, value: "NAME", choices: Method::names,
            excludes: &["engine", "verify"];
    }
    /// The work that textbook methods may do.
    Budget {
        /// The most nodes that a textbook method may expand [default: 1000000 or 5 s when methods
        /// are compared, 100000 for the page of a route, and 20000000 for --method]
        budget: Option<NonZeroU64> = read::count, value: "NODES";
    }
    /// The answer as a raster.
    Raster {
        /// Write the answer as a raster: .csv, .npy, .asc or .tif; .png or .svg for a picture; or -
        /// for CSV on standard output
        output: Option<PathBuf> = read::output, value: "FILE", short: Some('o');
    }
    /// Files of one route.
    Handover {
        /// Write the route as a GeoJSON line, in the raster's own coordinates
        geojson: Option<PathBuf> = read::output, value: "FILE";
        /// Write CSV with each step's coordinates, distance, height, grade, state and cost so far
        profile: Option<PathBuf> = read::output, value: "FILE";
    }
    /// Files beside a field.
    Field {
        /// Also write the number of the end that serves each cell: from 0 in the order given, and
        /// -1 where unreached
        nearest: Option<PathBuf> = read::output, value: "FILE";
        /// Also write the way from each cell back to its end, in degrees, as GRASS's r.cost does
        direction: Option<PathBuf> = read::output, value: "FILE";
    }
    /// The cells of a corridor.
    Corridor {
        /// Leave out the cells that are dearer than the best route by more: a cost, or 5%
        within: Option<Margin> = read::margin, value: "COST";
    }
    /// A picture beside the answer.
    Output {
        /// Draw the board in a .png or .svg file, or play the search in an .html page
        picture: Option<Picture> = read::picture, value: "FILE";
    }
}

/// One option.
#[derive(Debug)]
pub struct Declaration {
    /// Its name, with underscores.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The options that it comes with.
    pub group: Group,
    /// How it is typed.
    pub syntax: Syntax,
    /// Whether each value adds to those before.
    pub is_repeatable: bool,
    store: fn(&mut Spec, &Given) -> Parsed<()>,
}

impl Declaration {
    /// Checks a value, and gives it to this option in `spec`.
    pub fn store(&self, spec: &mut Spec, given: &Given) -> Parsed<()> {
        (self.store)(spec, given)
    }
}

/// The declaration of the option of this name.
pub fn option(name: &str) -> Option<&'static Declaration> {
    OPTIONS.iter().find(|option| option.name == name)
}

impl Spec {
    /// The memory budget, in bytes.
    pub fn max_memory(&self) -> u64 {
        static DEFAULT: LazyLock<u64> = LazyLock::new(default_max_memory);
        self.max_memory.unwrap_or_else(|| *DEFAULT)
    }

    /// The files that it asks to write.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        let files = [&self.output, &self.geojson, &self.profile, &self.nearest, &self.direction];
        files.into_iter().flatten().chain(self.picture.iter().map(|picture| &picture.path))
    }

    /// How to read the map.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.band = self.band.map(NonZeroUsize::get);
        options.header = self.header;
        options.index = self.index;
        options.decimal_comma = self.decimal_comma;
        options.cell_size = self.cell_size.map(CellSize::on_floor);
        options.floors = self.floors == Some(true);
        options.max_memory = self.max_memory();
        options
    }

    /// The names of the layers.
    pub fn layer_names(&self) -> Vec<String> {
        self.layer.iter().map(|it| it.0.clone()).collect()
    }

    /// The solver's options, but for those that depend on the maps.
    pub(crate) fn solver_options(&self, monitor: Option<Monitor>) -> Options {
        let mut options = Options::default();
        options.moves.clone_from(&self.moves);
        options.corners = self.corners;
        options.charge = self.charge;
        options.charge_start = self.charge_start == Some(true);
        options.max_grade = self.max_grade;
        options.climb = self.climb.unwrap_or(options.climb);
        options.link_price = self.link_price.unwrap_or(options.link_price);
        options.max_memory = self.max_memory();
        options.timeout = self.timeout;
        options.threads = self.threads.unwrap_or(options.threads);
        options.engine = self.engine;
        options.without.clone_from(&self.without);
        options.monitor = monitor;
        options
    }

    /// The query, on these terms.
    pub(crate) fn applied(&self, mut query: Query) -> Query {
        query.revisits = self.revisits.unwrap_or(query.revisits);
        query.verify = self.verify == Some(true);
        query.max_cost = self.max_cost;
        query
    }

    /// The spec to compile a comparison with. It has a timeout, so that wayfare's own search ends.
    #[must_use]
    pub fn for_comparison(&self) -> Self {
        Self { timeout: self.timeout.or(Some(Duration::from_secs(20))), ..self.clone() }
    }

    /// Whether a route needs a textbook method, for its answer or for its page.
    pub(crate) fn runs_methods(&self) -> bool {
        self.method.is_some() || self.picture.as_ref().is_some_and(Picture::is_page)
    }

    /// Whether it has a budget that a route would not use.
    pub fn has_idle_budget(&self) -> bool {
        self.budget.is_some() && !self.runs_methods()
    }

    /// The budget of each method in a comparison, with so many nodes by default.
    pub(crate) fn shared_budget(&self, nodes: u64, trace: bool) -> Budget {
        let mut budget = Budget::default();
        budget.nodes = self.budget.map_or(nodes, NonZeroU64::get);
        // With a rule in Python, even a million nodes can take minutes.
        let is_open = self.budget.is_none() && self.timeout.is_none();
        budget.time = is_open.then_some(Duration::from_secs(5));
        (budget.max_memory, budget.trace) = (self.max_memory(), trace);
        budget
    }
}
