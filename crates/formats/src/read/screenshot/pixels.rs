//! The part of a picture that is looked at, and samples of it.

use super::colour::{Colour, over_white};

/// A place in the picture: x and y, in pixels from its top left corner.
pub(super) type Point = [f64; 2];

/// The samples from the centre of a shape to its edge.
const STEPS: i32 = 10;

/// RGBA pixels in reading order, with a window on them that is never empty.
#[derive(Clone, Copy)]
pub(super) struct Pixels<'a> {
    pub rgba: &'a [[u8; 4]],
    /// The width and height of the whole picture.
    pub size: [usize; 2],
    /// The window's first pixel.
    pub start: [usize; 2],
    /// The pixel past its last.
    pub end: [usize; 2],
}

impl Pixels<'_> {
    /// The picture's pixel that is nearest to a point, laid over white.
    pub fn at(&self, [x, y]: Point) -> Colour {
        let (x, y) = ((x as usize).min(self.size[0] - 1), (y as usize).min(self.size[1] - 1));
        over_white(self.rgba[y * self.size[0] + x])
    }

    /// The window's left, top, right and bottom.
    pub fn bounds(&self) -> [f64; 4] {
        [self.start[0], self.start[1], self.end[0], self.end[1]].map(|edge| edge as f64)
    }

    pub fn shows(&self, [x, y]: Point) -> bool {
        let [left, top, right, bottom] = self.bounds();
        (left..right).contains(&x) && (top..bottom).contains(&y)
    }

    /// Whether the picture has an opaque pixel here, and not, say, the shadow of a window.
    pub fn is_opaque(&self, [x, y]: Point) -> bool {
        let is_inside = (0.0..self.size[0] as f64).contains(&x) && (0.0..self.size[1] as f64).contains(&y);
        is_inside && self.rgba[y as usize * self.size[0] + x as usize][3] == u8::MAX
    }

    /// Evenly spread samples of the ellipse with this width and height, less a hole of this part of its area.
    pub fn annulus(&self, [x, y]: Point, [width, height]: [f64; 2], hole: f64) -> Vec<Colour> {
        let offsets = (-STEPS..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        let mut samples = Vec::new();
        for down in offsets.clone() {
            for across in offsets.clone().filter(|at| (hole..=1.0).contains(&(at * at + down * down))) {
                samples.push(self.at([x + across * width / 2.0, y + down * height / 2.0]));
            }
        }
        samples
    }
}

/// Points along the outline of the rectangle with this width and height.
pub(super) fn outline([x, y]: Point, [width, height]: [f64; 2]) -> impl Iterator<Item = Point> {
    (0..STEPS)
        .map(|step| f64::from(step) / f64::from(STEPS) - 0.5)
        .flat_map(|along| [[along, -0.5], [0.5, along], [-along, 0.5], [-0.5, -along]])
        .map(move |[across, down]| [x + across * width, y + down * height])
}
