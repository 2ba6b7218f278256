//! The engines for an automaton, in the order in which they are tried.

use std::sync::Arc;

use crate::compile::Automaton;
use crate::context::Context;
use crate::search::beeline::Beeline;
use crate::search::bound::Slopes;
use crate::search::dijkstra::Confined;
use crate::search::engine::{BucketWork, Searcher};
use crate::search::flat::{Buckets, Nearby};
use crate::search::gates::Gates;
use crate::search::jumps::Jumps;
use crate::search::rows::Rows;
use crate::search::tiles;
use crate::{Engine, Speedup};

/// On a smaller board, a front is too short to fill the lanes of a vector.
const MIN_TILED_AREA: u64 = 1 << 14;
/// A smaller board is flooded in about the time that a failed try would take.
const MIN_BEELINE_AREA: u64 = 1 << 10;

pub(super) type Engines = Vec<Box<dyn Searcher>>;

fn boxed(engine: impl Searcher + 'static) -> Box<dyn Searcher> {
    Box::new(engine)
}

/// `unmerged` is the rule's own automaton, which runs forwards.
pub(super) fn engines(
    cx: &Context,
    automaton: &Arc<Automaton>,
    unmerged: &Arc<Automaton>,
) -> Engines {
    let Context { grid, options, .. } = cx;
    let (gates, is_flat) = (Gates::new(grid, automaton), grid.board.floors().is_none());
    let wants = |engine, min_area| {
        let allows = |gates: &Gates| {
            engine == Engine::Tiles && (gates.are_few(grid) || options.engine.is_some())
        };
        let is_asked =
            options.engine.map_or(grid.board.area() >= min_area, |asked| asked == engine);
        is_asked && is_flat && gates.as_ref().is_none_or(allows)
    };
    let slopes = (options.allows(Speedup::Bound) && is_flat).then(|| Slopes::new(grid, automaton));
    let buckets = Buckets::new(cx, automaton, slopes.clone(), gates.clone());
    let chains = buckets.contracted(cx);
    let best = chains.as_ref().unwrap_or(&buckets);

    let work = match options.engine {
        Some(_) => BucketWork { least: f64::INFINITY, most: f64::INFINITY },
        None => BucketWork { least: best.work(), most: buckets.work().max(best.work()) },
    };

    let confined = options.engine.is_none().then(|| Confined::new(Arc::clone(unmerged)));
    let jumps = wants(Engine::Jumps, 0).then(|| Jumps::new(grid, automaton)).flatten();
    let wants_beeline = jumps.is_none() && wants(Engine::Beeline, MIN_BEELINE_AREA);
    let beeline = slopes.clone().filter(|_| wants_beeline).and_then(Beeline::new);
    let tiles = match wants(Engine::Tiles, MIN_TILED_AREA) {
        true => tiles::engines(cx, automaton, slopes.as_ref(), gates.as_ref(), work),
        false => Vec::new(),
    };
    let rows = wants(Engine::Tiles, MIN_TILED_AREA)
        .then(|| Rows::new(cx, automaton, slopes.clone(), gates.as_ref(), work))
        .flatten();
    let nearby = (jumps.is_none() && (!tiles.is_empty() || rows.is_some()))
        .then(|| Nearby::new(cx, best))
        .flatten();

    let first = [confined.map(boxed), beeline.map(boxed), jumps.map(boxed), nearby.map(boxed)];
    let last = [rows.map(boxed), chains.map(boxed), Some(boxed(buckets))];
    first.into_iter().flatten().chain(tiles).chain(last.into_iter().flatten()).collect()
}
