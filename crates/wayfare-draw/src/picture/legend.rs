//! The caption and the key under the board, which flow and wrap like words.

use super::frame::{END_FILLS, MARGIN, end_mark};
use super::leaps::Leap;
use super::shape::{Image, Shape, text_width};
use crate::colour::{INK, Rgb, UNREACHED, WALL, WAYPOINT};
use crate::shading::{Shading, catchment};
use crate::states::StateColours;
use crate::{Scene, text};

const SWATCH: usize = 16;
/// More ends than this are not listed.
const MOST_ENDS: usize = 14;
const RAMP_STEPS: usize = 32;
const RAMP_STEP_WIDTH: usize = 4;

/// What the picture shows, in a line.
pub(super) fn caption(scene: &Scene) -> String {
    match scene.route {
        Some(route) => {
            let steps = route.step_costs.len();
            let plural = if steps == 1 { "" } else { "s" };
            match text::rounded(route.cost, 7) {
                cost if scene.is_corridor() => format!("cost through each cell; best {cost}"),
                cost if route.reached => format!("cost {cost} in {steps} step{plural}"),
                cost => format!("no route; closest costs {cost}"),
            }
        }
        None if scene.nearest.is_some() => {
            format!(
                "nearest {}; paler is dearer",
                if scene.goals.is_empty() { "start" } else { "goal" }
            )
        }
        None if scene.field.is_some() && !scene.is_corridor() => {
            format!("least cost {} each cell", if scene.goals.is_empty() { "to" } else { "from" })
        }
        None if !scene.goals.is_empty() => "no route".to_owned(),
        None => scene.size(),
    }
}

/// The legend of a page `width` wide, below `top`, and the height of the whole page.
pub(super) fn shapes(
    scene: &Scene,
    shading: &Shading,
    states: &StateColours,
    width: usize,
    top: usize,
) -> (Vec<Shape>, usize) {
    let size = if width > 800 { 18.0 } else { 15.0 };
    let right = (width - MARGIN) as f64;
    let mut flow = Flow { shapes: Vec::new(), x: 0.0, y: top as f64, right, size };
    flow.new_line();
    flow.word(&caption(scene), 1.15 * size);

    flow.new_line();
    for ((cells, fill), name) in scene.ends().into_iter().zip(END_FILLS).zip(["start", "goal"]) {
        if !cells.is_empty() {
            flow.entry(name, |x, y| end_mark((x + 8.0, y), 6.0, fill).into());
        }
    }
    if !scene.via.is_empty() {
        flow.entry("waypoint", |x, y| end_mark((x + 8.0, y), 6.0, WAYPOINT).into());
    }
    for (leap, name) in [(Leap::Link, "link"), (Leap::Floor, "change of floor")] {
        if scene.legs().any(|leg| Leap::of(&leg) == Some(leap)) {
            flow.entry(name, |x, y| leap.swatch(x, y));
        }
    }
    let beyond = if scene.is_corridor() { "outside" } else { "unreached" };
    let swatches =
        [(shading.has_walls, "blocked", WALL), (shading.has_unreached, beyond, UNREACHED)];
    for (_, name, colour) in swatches.into_iter().filter(|&(occurs, ..)| occurs) {
        flow.entry(name, |x, y| vec![strip((x, y), SWATCH, vec![colour])]);
    }
    if let Some(nearest) = scene.nearest {
        let ends = nearest.iter().max().map_or(0, |&last| (last + 1) as usize);
        for end in (0..ends).take_while(|_| ends <= MOST_ENDS) {
            flow.entry(&end.to_string(), |x, y| vec![strip((x, y), SWATCH, vec![catchment(end)])]);
        }
    } else if shading.range.0 < shading.range.1 {
        flow.scale(if scene.field.is_some() { "cost" } else { "weight" }, shading);
    }

    if states.legend.len() > 1 {
        flow.new_line();
        match (states.legend.len(), states.count) {
            (listed, all) if listed < all => flow.word(&format!("{listed} of {all} states"), size),
            _ => flow.word("state", size),
        }
        flow.x += size / 2.0;
        for &(name, colour) in &states.legend {
            let line = |x, y| vec![(x + 3.0, y), (x + SWATCH as f64 - 3.0, y)];
            let swatch = |x, y| vec![Shape::Line { points: line(x, y), width: 7.0, colour }];
            flow.entry(&text::shortened(name, 24), swatch);
        }
    }
    (flow.shapes, flow.y as usize + MARGIN + 4)
}

/// A row of tiles, whose left edge has its middle at a point.
fn strip((x, y): (f64, f64), tile_width: usize, pixels: Vec<Rgb>) -> Shape {
    let corner = (x as usize, y as usize - SWATCH / 2);
    let image = Image { width: pixels.len(), pixels };
    Shape::Tiles { corner, tile: (tile_width, SWATCH), gap: 0, image }
}

struct Flow {
    shapes: Vec<Shape>,
    x: f64,
    /// The middle of the current line.
    y: f64,
    right: f64,
    size: f64,
}

impl Flow {
    fn new_line(&mut self) {
        (self.x, self.y) = (MARGIN as f64, self.y + (1.8 * self.size).round());
    }

    fn make_room(&mut self, width: f64) {
        if self.x + width > self.right && self.x > MARGIN as f64 {
            self.new_line();
        }
    }

    fn word(&mut self, text: &str, size: f64) {
        let width = text_width(text, size);
        let centre = (self.x + width / 2.0, self.y);
        self.shapes.push(Shape::Text { centre, size, colour: INK, text: text.to_owned() });
        self.x += width + size / 2.0;
    }

    /// A swatch, drawn from a given left edge and middle, and its name.
    fn entry(&mut self, name: &str, swatch: impl FnOnce(f64, f64) -> Vec<Shape>) {
        let indent = SWATCH as f64 + self.size / 2.0;
        self.make_room(indent + text_width(name, self.size));
        self.shapes.extend(swatch(self.x, self.y));
        self.x += indent;
        self.word(name, self.size);
        self.x += self.size * 0.75;
    }

    fn scale(&mut self, name: &str, shading: &Shading) {
        let [least, most] = shading.ends();
        let least = format!("{name} {least}");
        let bar = (RAMP_STEPS * RAMP_STEP_WIDTH) as f64 + self.size / 2.0;
        self.make_room(text_width(&least, self.size) + bar + text_width(&most, self.size) + 8.0);
        self.word(&least, self.size);
        let colour = |step| Rgb::along(shading.ramp, step as f64 / (RAMP_STEPS - 1) as f64);
        let colours = (0..RAMP_STEPS).map(colour).collect();
        self.shapes.push(strip((self.x, self.y), RAMP_STEP_WIDTH, colours));
        self.x += bar;
        self.word(&most, self.size);
    }
}
