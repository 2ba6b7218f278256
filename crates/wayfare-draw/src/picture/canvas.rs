//! Paints shapes into pixels. A pixel takes colour by how far it lies inside an edge.

use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, RasterizedChar, get_raster};
use unicode_width::UnicodeWidthChar;

use super::shape::{ADVANCE, Figure, Image, Point, Shape, text_width};
use crate::colour::{PAPER, Rgb};

pub(super) fn paint(figure: &Figure) -> Image {
    let pixels = vec![PAPER; figure.width * figure.height];
    let mut canvas = Image { width: figure.width, pixels };
    for shape in &figure.shapes {
        match *shape {
            Shape::Tiles { corner, tile, gap, ref image } => {
                for ((x, y), colour) in image.placed() {
                    let (left, top) = (corner.0 + x * tile.0, corner.1 + y * tile.1);
                    for y in top..top + tile.1 - gap {
                        canvas.row(y, left..left + tile.0 - gap, colour, |_| 1.0);
                    }
                }
            }
            Shape::Line { ref points, width, colour } => {
                for &[from, to] in points.array_windows() {
                    canvas.capsule(from, to, width / 2.0, colour);
                }
            }
            Shape::Strokes { ref ends, width, colour } => {
                ends.iter().for_each(|&[from, to]| canvas.capsule(from, to, width / 2.0, colour));
            }
            Shape::Disc { centre, radius, colour } => {
                canvas.capsule(centre, centre, radius, colour)
            }
            Shape::Text { centre, size, colour, ref text } => {
                canvas.text(centre, size, colour, text)
            }
        }
    }
    canvas
}

impl Image {
    /// Blends part of a row, by how much the shape covers the pixel with a given centre.
    fn row(&mut self, y: usize, xs: Range<usize>, colour: Rgb, cover: impl Fn(Point) -> f64) {
        let Some(row) = self.pixels.chunks_mut(self.width).nth(y) else { return };
        for (x, pixel) in row.iter_mut().enumerate().take(xs.end).skip(xs.start) {
            *pixel = pixel.mix(colour, cover((x as f64 + 0.5, y as f64 + 0.5)).clamp(0.0, 1.0));
        }
    }

    /// Everything within `radius` of a segment.
    fn capsule(&mut self, from: Point, to: Point, radius: f64, colour: Rgb) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let square = (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
        let cover = |(x, y): Point| {
            let along = (((x - from.0) * dx + (y - from.1) * dy) / square).clamp(0.0, 1.0);
            radius + 0.5 - (x - from.0 - along * dx).hypot(y - from.1 - along * dy)
        };
        let reach = radius + 1.0;
        for y in span(from.1, to.1, reach) {
            // Only this part of a slanting segment comes near the row.
            let x_at = |y: f64| from.0 + dx * ((y - from.1) / dy).clamp(0.0, 1.0);
            let (left, right) = match dy == 0.0 {
                true => (from.0, to.0),
                false => (x_at(y as f64 - reach), x_at(y as f64 + reach)),
            };
            self.row(y, span(left, right, reach), colour, cover);
        }
    }

    fn text(&mut self, centre: Point, size: f64, colour: Rgb, text: &str) {
        let glyph = |character| get_raster(character, FontWeight::Regular, RasterHeight::Size32);
        let advance = ADVANCE * size;
        let mut left = centre.0 - text_width(text, size) / 2.0;
        for character in text.chars() {
            let Some(glyph) = glyph(character).or(glyph('?')) else { continue };
            let scale = advance / glyph.width() as f64;
            let height = scale * glyph.height() as f64;
            let top = centre.1 - height / 2.0;
            let cover = |(x, y): Point| ink(&glyph, ((x - left) / scale, (y - top) / scale), scale);
            for y in span(top, top + height, 1.0) {
                self.row(y, span(left, left + advance, 1.0), colour, cover);
            }
            left += advance * character.width().unwrap_or(1) as f64;
        }
    }
}

/// The pixels between two coordinates, and `reach` beyond each.
fn span(a: f64, b: f64, reach: f64) -> Range<usize> {
    (a.min(b) - reach) as usize..(a.max(b) + reach).ceil() as usize
}

/// The mean ink of a glyph under the page's pixel at `centre`, in the glyph's own pixels.
fn ink(glyph: &RasterizedChar, centre: Point, scale: f64) -> f64 {
    let half = 0.5 / scale.min(1.0);
    let overlap = |pixel: usize, centre: f64| {
        ((pixel as f64 + 1.0).min(centre + half) - (pixel as f64).max(centre - half)).max(0.0)
    };
    let mut sum = 0.0;
    for y in span(centre.1, centre.1, half) {
        for x in span(centre.0, centre.0, half) {
            let ink = f64::from(glyph.pixel(x, y).unwrap_or(0)) / 255.0;
            sum += ink * overlap(x, centre.0) * overlap(y, centre.1);
        }
    }
    sum / (4.0 * half * half)
}
