//! A route as lines in a raster's coordinates, cut wherever a flat map would show a jump.

use crate::{Georeference, Leg, Profile};

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) point: (f64, f64),
    pub(super) height: Option<f64>,
}

/// Each unbroken part, with two points or more.
pub(super) fn parts(profile: Profile, place: &Georeference) -> Vec<Vec<Vertex>> {
    let (board, shape) = (&profile.map.board, profile.map.shape());
    // A system with no code may be another planet's, whose maps need not begin at -180.
    let antimeridian = place.turn.filter(|_| place.system.epsg().is_some()).map(|turn| -turn / 2.0);
    let west = antimeridian.unwrap_or_else(|| place.bounds(shape).0[0]);
    let wound = |x: f64| place.turn.map_or(x, |turn| x - ((x - west) / turn).floor() * turn);
    let mut vertices = profile.stations().map(|station| {
        let (x, y) = place.centre(station.at);
        Vertex { point: (wound(x), y), height: station.height }
    });
    let (mut parts, mut part) = (Vec::new(), Vec::from_iter(vertices.next()));
    for (leg, to) in Leg::along(board, profile.route).zip(vertices) {
        let from = part[part.len() - 1];
        match run_east(leg, place, shape.1).zip(place.turn) {
            Some((east, turn)) if (to.point.0 - from.point.0 - east).abs() > turn / 2.0 => {
                let edges = if east > 0.0 { [west + turn, west] } else { [west, west + turn] };
                let share = (edges[0] - from.point.0) / east;
                let between = |from: f64, to: f64| from * (1.0 - share) + to * share;
                let height = from.height.zip(to.height).map(|(from, to)| between(from, to));
                let y = between(from.point.1, to.point.1);
                let [leaving, entering] = edges.map(|x| Vertex { point: (x, y), height });
                part.push(leaving);
                parts.push(std::mem::replace(&mut part, vec![entering]));
            }
            None if !leg.is_direct() => parts.push(std::mem::take(&mut part)),
            _ => {}
        }
        part.push(to);
    }
    parts.push(part);
    // A route that begins or ends on the cut leaves a line of no length beyond it.
    if parts.len() > 1 {
        parts.retain(|it| !matches!(it[..], [a, b] if a.point == b.point && a.point.0 == west));
    }
    parts.iter_mut().filter(|part| part.len() == 1).for_each(|part| part.push(part[0]));
    parts
}

/// What a step adds to x, if it keeps to the ground, as one round the back of a globe does.
fn run_east(leg: Leg, place: &Georeference, cols: usize) -> Option<f64> {
    let offset = leg.offset?;
    let wraps_rows = leg.from.0 as i64 + i64::from(offset.rows) != leg.to.0 as i64;
    let east = f64::from(offset.cols) * place.per_col.0 + f64::from(offset.rows) * place.per_row.0;
    (leg.is_direct() || (place.spans_globe(cols) && !wraps_rows)).then_some(east)
}
