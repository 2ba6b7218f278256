//! Pictures. A scene is laid out once as a list of shapes, which PNG paints and SVG writes down.

mod canvas;
mod frame;
mod layout;
mod leaps;
mod legend;
mod markup;
mod shape;
mod trail;

pub(crate) use shape::Image;

use crate::Scene;

/// The scene as a PNG file, about 1500 pixels a side at most. Its font has ASCII only, so other
/// characters are drawn as `?`.
pub fn png(scene: &Scene) -> Vec<u8> {
    canvas::paint(&layout::figure(scene)).to_png()
}

/// The scene as one `<svg>` element, which stands alone as a file or goes inline in a page.
pub fn svg(scene: &Scene) -> String {
    markup::Svg(&layout::figure(scene)).to_string()
}
