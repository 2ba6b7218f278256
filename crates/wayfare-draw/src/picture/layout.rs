//! Places the board, its labels and its ends on the page.

use std::collections::{HashMap, HashSet};

use wayfare::Position;

use super::frame::{END_FILLS, Frame, MARGIN, end_mark};
use super::shape::{Figure, Image, Shape, text_width};
use super::{leaps, legend, trail};
use crate::Scene;
use crate::colour::{INK, PAPER, WAYPOINT};
use crate::shading::{Shading, is_floor};
use crate::sheet::Sheet;
use crate::states::StateColours;

const LONGEST_SIDE: usize = 1400;
/// A board is enlarged until its longer side is about this, or its cells are `LARGEST_CELL`.
const USUAL_SIDE: usize = 1000;
const LARGEST_CELL: usize = 80;
const NARROWEST_PAGE: usize = 400;
const SMALLEST_TEXT: f64 = 9.0;
const LARGEST_CAPTION: f64 = 18.0;
/// Floors are laid out for a page this many times as wide as it is high.
const ASPECT: f64 = 2.0;

pub(super) fn figure(scene: &Scene) -> Figure {
    let sheet = Sheet::new(scene.board, ASPECT);
    let (rows, cols) = sheet.size();
    let side = rows.max(cols);
    let stride = side.div_ceil(LONGEST_SIDE);
    let (rows, cols) = (rows.div_ceil(stride), cols.div_ceil(stride));
    let tile = ((USUAL_SIDE + side / 3) / side).clamp(1, LARGEST_CELL);
    let width = (cols * tile + 2 * MARGIN).max(NARROWEST_PAGE);
    let gap = if side <= 50 { 1 + tile / 48 } else { 0 };
    let frame = Frame { sheet, left: (width - cols * tile) / 2, tile, stride, gap };

    let shading = Shading::new(scene);
    let states = StateColours::new(scene);
    let blocks =
        (0..rows * cols).map(|index| shading.block(&sheet, (index / cols, index % cols), stride));
    let image = Image { width: cols, pixels: blocks.collect() };
    let mut shapes =
        vec![Shape::Tiles { corner: (frame.left, MARGIN), tile: (tile, tile), gap, image }];
    shapes.extend(floor_captions(scene, &frame));
    let legs: Vec<_> = scene.legs().collect();
    shapes.extend(trail::shapes(scene.path(), &legs, &states.along_path, &frame));
    shapes.extend(leaps::shapes(&legs, &frame, 1.3 * frame.bead()));
    shapes.extend(marks(scene, &shading, &states, &frame));

    let (key, height) = legend::shapes(scene, &shading, &states, width, MARGIN + rows * tile);
    shapes.extend(key);
    Figure { width, height, title: legend::caption(scene), shapes }
}

/// The name of each floor, in the gutter above it. Nothing, if that would be tiny.
fn floor_captions(scene: &Scene, frame: &Frame) -> Vec<Shape> {
    let (sheet, cell) = (frame.sheet, frame.cell());
    let longest = text_width(&scene.floor_name(sheet.floors - 1), 1.0);
    let size = (0.75 * sheet.gutter as f64 * cell).min(sheet.floor.1 as f64 * cell / longest);
    let size = size.min(LARGEST_CAPTION);
    let caption = |floor: usize| {
        let (text, (x, y)) = (scene.floor_name(floor), frame.centre((floor * sheet.floor.0, 0)));
        let centre = (x + (text_width(&text, size) - cell) / 2.0, y - cell / 2.0 - 0.65 * size);
        Shape::Text { centre, size, colour: INK, text }
    };
    (0..sheet.floors).take_while(|_| size >= SMALLEST_TEXT).map(caption).collect()
}

/// The ends and the labels. A label on the route sits on a bead, so that the line does not hide it.
fn marks(scene: &Scene, shading: &Shading, states: &StateColours, frame: &Frame) -> Vec<Shape> {
    let bead = frame.bead();
    let (labels, size) = labels(scene, frame);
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
fn labels(scene: &Scene, frame: &Frame) -> (Vec<(Position, String)>, f64) {
    if frame.cell() < 12.0 {
        return (Vec::new(), 0.0);
    }
    let open = scene.board.positions().filter(|&at| scene.level(at).is_some());
    let mut labels: Vec<_> =
        open.map(|at| (at, scene.label(at))).filter(|(_, label)| !is_floor(label)).collect();
    let widest = labels.iter().map(|(_, label)| text_width(label, 1.0)).fold(0.0, f64::max);
    let room = if scene.route.is_some() { 1.75 * frame.bead() } else { 0.8 * frame.cell() };
    let size = (room / widest).min((0.32 * frame.cell()).max(12.0));
    // A wall of small numbers is noise; a few small letters are landmarks.
    if size < SMALLEST_TEXT || labels.len() > 900 {
        labels.clear();
    }
    (labels, size)
}
