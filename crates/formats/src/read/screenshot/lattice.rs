//! Where the cells lie in a picture.

use super::colour::{ALIKE, Colour, median, share_near};
use super::pixels::{Pixels, Point, outline};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::Shape;

/// The part of the pitch that is sampled where the cells' own size is not known.
const USUAL_FACE: f64 = 0.7;

/// Equal cells in upright rows and columns, each with its share of the gaps around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// Columns and rows. Like every pair here, x comes first.
    pub(super) counts: [usize; 2],
    /// The top left corner.
    pub(super) origin: Point,
    pub(super) pitch: [f64; 2],
    /// The width and height of the ellipse that is sampled in each cell.
    pub(super) face: [f64; 2],
}

impl Lattice {
    /// The lattice that fills a rectangle, given as its left, top, right and bottom, in pixels.
    ///
    /// # Errors
    /// If a cell would be less than a pixel across, or the rows or columns are not 2 to 100.
    pub fn new(rows: usize, columns: usize, bounds: [f64; 4]) -> Result<Self> {
        let lattice = Self::filling(admit(rows, columns)?, bounds);
        if !lattice.pitch.iter().all(|pitch| pitch.is_finite() && *pitch >= 1.0) {
            return Err(Error::invalid("the corners leave less than a pixel for each cell"));
        }
        Ok(lattice)
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.counts[1]
    }

    /// How many columns it has.
    pub fn columns(&self) -> usize {
        self.counts[0]
    }

    /// Its left, top, right and bottom, in pixels. Half a gap may jut out of the picture.
    pub fn bounds(&self) -> [f64; 4] {
        let ([left, top], [width, height]) = (self.origin, self.span());
        [left, top, left + width, top + height]
    }

    pub(super) fn filling(counts: [usize; 2], bounds: [f64; 4]) -> Self {
        let pitch = [0, 1].map(|axis| (bounds[axis + 2] - bounds[axis]) / counts[axis] as f64);
        Self { counts, origin: [bounds[0], bounds[1]], pitch, face: pitch.map(|pitch| USUAL_FACE * pitch) }
    }

    pub(super) fn cells(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    pub(in crate::read) fn shape(&self) -> Shape {
        Shape::grid(self.rows(), self.columns())
    }

    /// Its width and height.
    pub(super) fn span(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.pitch[axis] * self.counts[axis] as f64)
    }

    /// The centre of the cell in this column and row, which may lie outside the lattice.
    pub(super) fn centre_at(&self, place: [isize; 2]) -> Point {
        [0, 1].map(|axis| self.origin[axis] + (place[axis] as f64 + 0.5) * self.pitch[axis])
    }

    /// The centre of a cell, by its number in reading order.
    pub(super) fn centre(&self, cell: usize) -> Point {
        self.centre_at([(cell % self.columns()) as isize, (cell / self.columns()) as isize])
    }

    /// The median colour of a face, which a label or a small mark does not sway.
    pub(super) fn colour(&self, pixels: &Pixels, centre: Point) -> Colour {
        median(&pixels.annulus(centre, self.face, 0.0))
    }

    pub(super) fn colours(&self, pixels: &Pixels) -> Vec<Colour> {
        (0..self.cells()).map(|cell| self.colour(pixels, self.centre(cell))).collect()
    }

    /// The colour between the cells, if most of their edges have one. Bevels have two.
    pub(super) fn gap_colour(&self, pixels: &Pixels) -> Option<Colour> {
        const MOST: f64 = 0.6;
        let edges = |cell| outline(self.centre(cell), self.pitch.map(|pitch| pitch - 1.0));
        let colours = Vec::from_iter((0..self.cells()).flat_map(edges).map(|point| pixels.at(point)));
        Some(median(&colours)).filter(|&colour| share_near(&colours, colour, 2 * ALIKE) >= MOST)
    }

    /// The median colour round the lattice, if the picture has any there.
    pub(super) fn surround(&self, pixels: &Pixels) -> Option<Colour> {
        /// In pitches: enough to clear a frame.
        const MARGIN: f64 = 0.15;
        let centre = [0, 1].map(|axis| self.origin[axis] + self.span()[axis] / 2.0);
        let points = outline(centre, [0, 1].map(|axis| self.span()[axis] + 2.0 * MARGIN * self.pitch[axis]));
        let colours = Vec::from_iter(points.filter(|&at| pixels.is_opaque(at)).map(|at| pixels.at(at)));
        (!colours.is_empty()).then(|| median(&colours))
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.bounds(), other.bounds());
        let shared = |axis: usize| ours[axis + 2].min(theirs[axis + 2]) - ours[axis].max(theirs[axis]);
        (0..2).all(|axis| shared(axis) > self.pitch[axis].min(other.pitch[axis]) / 2.0)
    }
}

/// The columns and rows, if a screenshot may have so many.
pub(super) fn admit(rows: usize, columns: usize) -> Result<[usize; 2]> {
    if rows.min(columns) < 2 {
        return Err(Error::invalid("a board in a screenshot needs at least 2 rows and 2 columns"));
    }
    limits::at_most(rows.max(columns) as u64, limits::SCREENSHOT_SIDE, "rows or columns in a screenshot")?;
    Ok([columns, rows])
}
