//! Writes shapes down as SVG. It has no ids, scripts or style sheets, so any number go in one page.

use std::fmt::{self, Display, Formatter};

use super::shape::{Figure, Image, Shape};

const FONTS: &str = "ui-monospace, 'DejaVu Sans Mono', Menlo, Consolas, monospace";
/// More tiles than this, or narrower ones, go in as a PNG, which is far smaller.
const MOST_RECTANGLES: usize = 2500;
const NARROWEST_RECTANGLE: usize = 4;

pub(super) struct Svg<'a>(pub(super) &'a Figure);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Figure { width, height, title, shapes } = self.0;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
        write!(f, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#)?;
        write!(f, r#"font-family="{FONTS}" text-anchor="middle" "#)?;
        writeln!(f, r#"stroke-linecap="round" stroke-linejoin="round">"#)?;
        writeln!(f, "<title>{}</title>", escaped(title))?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        shapes.iter().try_for_each(|shape| element(f, shape))?;
        writeln!(f, "</svg>")
    }
}

fn element(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Tiles { corner, tile, gap, image } => tiles(f, *corner, *tile, *gap, image),
        Shape::Line { points, width, colour } => {
            let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            write!(f, r#"<polyline fill="none" stroke="{colour}" stroke-width="{width:.1}" "#)?;
            writeln!(f, r#"points="{}"/>"#, points.join(" "))
        }
        Shape::Strokes { ends, width, colour } => {
            write!(f, r#"<path fill="none" stroke="{colour}" stroke-width="{width:.1}" d=""#)?;
            for [(x, y), (to_x, to_y)] in ends {
                write!(f, "M{x:.1},{y:.1} {to_x:.1},{to_y:.1}")?;
            }
            writeln!(f, r#""/>"#)
        }
        Shape::Disc { centre: (x, y), radius, colour } => {
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#)
        }
        Shape::Text { centre: (x, y), size, colour, text } => {
            let baseline = y + 0.35 * size;
            write!(f, r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size:.1}" "#)?;
            writeln!(f, r#"fill="{colour}">{}</text>"#, escaped(text))
        }
    }
}

fn tiles(
    f: &mut Formatter<'_>,
    (left, top): (usize, usize),
    tile: (usize, usize),
    gap: usize,
    image: &Image,
) -> fmt::Result {
    if image.pixels.len() > MOST_RECTANGLES || tile.0 < NARROWEST_RECTANGLE {
        let (width, height) = (image.width * tile.0, image.height() * tile.1);
        write!(f, r#"<image x="{left}" y="{top}" width="{width}" height="{height}" "#)?;
        if tile.0 > 2 {
            write!(f, r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated" "#)?;
        }
        return writeln!(f, r#"href="{}"/>"#, image.to_data_url());
    }
    let (width, height) = (tile.0 - gap, tile.1 - gap);
    writeln!(f, r#"<g shape-rendering="crispEdges">"#)?;
    for ((x, y), colour) in image.placed() {
        let (x, y) = (left + x * tile.0, top + y * tile.1);
        writeln!(
            f,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#
        )?;
    }
    writeln!(f, "</g>")
}

/// Labels have no control characters by now. XML forbids two more.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
