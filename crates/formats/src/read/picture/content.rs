//! What is asked of a picture, and what a PNG holds.
#![cfg_attr(not(feature = "png"), allow(dead_code))]

use crate::puzzle::Shape;
use crate::puzzle::place_values::PlaceValues;
use crate::settings::Scale;

/// The settings that bear on a picture. A picture of presses has none, not even a scale.
#[derive(Default)]
pub(in crate::read) struct Shot<'a> {
    pub shape: Option<Shape>,
    pub scale: Option<Scale>,
    pub on: Option<&'a str>,
    pub crop: Option<[usize; 4]>,
}

pub(in crate::read) enum Content {
    Pixels(PlaceValues),
    /// The cells that a drawing of ours carries, as typed text.
    Text(String),
}
