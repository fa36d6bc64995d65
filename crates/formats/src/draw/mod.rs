//! Draws an answer for people: one figure, rendered as SVG or as PNG.
//!
//! `painter` lays a board out as a `figure` of plain shapes, with the `symbols` that its key explains. `answer` and `sheet`
//! add goals and captions. `svg` and `raster` know only those shapes.

mod answer;
mod effects;
mod figure;
pub(crate) mod marks;
mod painter;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "png")]
mod raster;
mod sheet;
mod svg;
mod symbols;
#[cfg(all(test, feature = "png"))]
mod tests;
mod wiring;

#[cfg(feature = "png")]
pub use png::write_png;
pub use sheet::Sheet;
pub use svg::{check_svg_size, write_svg};
