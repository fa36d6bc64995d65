//! Pictures: a cell a pixel in PBM and PNG, or a screenshot in PNG and JPEG.

#[cfg(feature = "png")]
mod bitmap;
mod bits;
mod content;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(any(feature = "png", feature = "jpeg"))]
mod lit;
mod pbm;
#[cfg(feature = "png")]
mod png;
#[cfg(any(feature = "png", feature = "jpeg"))]
mod shot;

pub(super) use content::{Content, Shot};
#[cfg(feature = "jpeg")]
pub(super) use jpeg::read as read_jpeg;
pub(super) use pbm::Pbm;
#[cfg(feature = "png")]
pub(super) use png::read as read_png;
