//! The few shapes that a picture is made of. Lengths are in pixels.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use unicode_width::UnicodeWidthStr;

use crate::colour::Rgb;

/// `(x, y)` from the top left.
pub(super) type Point = (f64, f64);

/// The width of a character in a monospaced font, as a share of the font's size.
pub(super) const ADVANCE: f64 = 0.6;

/// Shapes on white paper, from back to front.
pub(super) struct Figure {
    pub(super) width: usize,
    pub(super) height: usize,
    /// What the picture shows, for those who cannot see it.
    pub(super) title: String,
    pub(super) shapes: Vec<Shape>,
}

pub(super) enum Shape {
    /// An image whose pixels are tiles of `(width, height)`, each less a gap on two sides.
    Tiles {
        corner: (usize, usize),
        tile: (usize, usize),
        gap: usize,
        image: Image,
    },
    /// A line through points, with round ends and joints.
    Line {
        points: Vec<Point>,
        width: f64,
        colour: Rgb,
    },
    /// Separate straight strokes, with round ends.
    Strokes {
        ends: Vec<[Point; 2]>,
        width: f64,
        colour: Rgb,
    },
    Disc {
        centre: Point,
        radius: f64,
        colour: Rgb,
    },
    Text {
        centre: Point,
        size: f64,
        colour: Rgb,
        text: String,
    },
}

/// Pixels, row by row.
pub(crate) struct Image {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<Rgb>,
}

impl Image {
    pub(super) fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Each pixel with its `(x, y)`.
    pub(super) fn placed(&self) -> impl Iterator<Item = ((usize, usize), Rgb)> {
        let place = |(index, &colour)| ((index % self.width, index / self.width), colour);
        self.pixels.iter().enumerate().map(place)
    }

    pub(crate) fn to_data_url(&self) -> String {
        format!("data:image/png;base64,{}", STANDARD.encode(self.to_png()))
    }

    pub(super) fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let samples: Vec<u8> = self.pixels.iter().flat_map(|pixel| pixel.0).collect();
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&samples))
            .expect("an image has pixels, in whole rows, and memory takes any write");
        file
    }
}

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * ADVANCE * size
}
