//! Places the board, its labels and its ends on the page.

use std::collections::{HashMap, HashSet};

use wayfare::Position;

use super::frame::{END_FILLS, Frame, MARGIN, end_mark};
use super::shape::{Figure, Image, Shape, text_width};
use super::{legend, trail};
use crate::Scene;
use crate::colour::{PAPER, WAYPOINT};
use crate::shading::{Shading, is_floor};
use crate::states::StateColours;

const LONGEST_SIDE: usize = 1400;
/// A board is enlarged until its longer side is about this, or its cells are `LARGEST_CELL`.
const USUAL_SIDE: usize = 1000;
const LARGEST_CELL: usize = 80;
const NARROWEST_PAGE: usize = 400;
const SMALLEST_TEXT: f64 = 9.0;

pub(super) fn figure(scene: &Scene) -> Figure {
    let side = scene.board.rows().max(scene.board.cols());
    let stride = side.div_ceil(LONGEST_SIDE);
    let (rows, cols) = (scene.board.rows().div_ceil(stride), scene.board.cols().div_ceil(stride));
    let tile = ((USUAL_SIDE + side / 3) / side).clamp(1, LARGEST_CELL);
    let width = (cols * tile + 2 * MARGIN).max(NARROWEST_PAGE);
    let gap = if side <= 50 { 1 + tile / 48 } else { 0 };
    let frame = Frame { left: (width - cols * tile) / 2, tile, stride, gap };

    let shading = Shading::new(scene);
    let states = StateColours::new(scene);
    let blocks = (0..rows * cols).map(|index| shading.block((index / cols, index % cols), stride));
    let image = Image { width: cols, pixels: blocks.collect() };
    let mut shapes =
        vec![Shape::Tiles { corner: (frame.left, MARGIN), tile: (tile, tile), gap, image }];
    shapes.extend(trail::shapes(scene.path(), &states.along_path, &frame));
    shapes.extend(marks(scene, &shading, &states, &frame));

    let (key, height) = legend::shapes(scene, &shading, &states, width, MARGIN + rows * tile);
    shapes.extend(key);
    Figure { width, height, title: legend::caption(scene), shapes }
}

/// The ends and the labels. A label on the route sits on a bead, so that the line does not hide it.
fn marks(scene: &Scene, shading: &Shading, states: &StateColours, frame: &Frame) -> Vec<Shape> {
    let bead = (0.27 * frame.cell()).max(7.0);
    let (labels, size) = labels(scene, frame, bead);
    let on_route = scene.path().iter().copied().zip(states.along_path.iter().copied());
    let mut grounds: HashMap<_, _> = on_route.filter(|_| !labels.is_empty()).collect();

    let mut shapes = Vec::new();
    for (at, _) in &labels {
        if let Some(&colour) = grounds.get(at) {
            let centre = frame.centre(*at);
            shapes.push(Shape::Disc { centre, radius: bead * 1.12, colour: PAPER });
            shapes.push(Shape::Disc { centre, radius: bead, colour });
        }
    }
    let waypoints = scene.via.iter().map(|cells| (&cells[..], WAYPOINT));
    for (cells, fill) in waypoints.chain(scene.ends().into_iter().zip(END_FILLS)) {
        // Many ends are an area, which full-sized marks would bury.
        let radius = if cells.len() > 16 { (0.27 * frame.cell()).max(2.0) } else { bead };
        let mut taken = HashSet::new();
        for &at in cells {
            let centre = frame.centre(at);
            if taken.insert([centre.0, centre.1].map(|pixels| (pixels / radius) as usize)) {
                shapes.extend(end_mark(centre, radius, fill));
                grounds.insert(at, fill);
            }
        }
    }
    shapes.extend(labels.into_iter().map(|(at, text)| {
        let colour = grounds.get(&at).copied().unwrap_or_else(|| shading.cell(at)).contrast();
        Shape::Text { centre: frame.centre(at), size, colour, text }
    }));
    shapes
}

/// What to write on the cells, and the size at which it fits on a bead. Nothing, if that is tiny.
fn labels(scene: &Scene, frame: &Frame, bead: f64) -> (Vec<(Position, String)>, f64) {
    if frame.cell() < 12.0 {
        return (Vec::new(), 0.0);
    }
    let open = scene.board.positions().filter(|&at| scene.level(at).is_some());
    let mut labels: Vec<_> =
        open.map(|at| (at, scene.label(at))).filter(|(_, label)| !is_floor(label)).collect();
    let widest = labels.iter().map(|(_, label)| text_width(label, 1.0)).fold(0.0, f64::max);
    let room = if scene.route.is_some() { 1.75 * bead } else { 0.8 * frame.cell() };
    let size = (room / widest).min((0.32 * frame.cell()).max(12.0));
    // A wall of small numbers is noise; a few small letters are landmarks.
    if size < SMALLEST_TEXT || labels.len() > 900 {
        labels.clear();
    }
    (labels, size)
}
