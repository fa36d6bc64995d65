//! The public face.

use std::fmt;

use super::classes::{self, Classes};
use super::find;
use super::lattice::{self, Lattice};
use super::pixels::Pixels;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::Board;
use crate::wording::Setting;

/// The pixels of a picture that shows a board among other things.
///
/// ```
/// use fliptile::format::Screenshot;
///
/// // Tiles of 16 pixels, 20 apart, on black. Those on the diagonal are bright.
/// let shade = |x: usize, y: usize| match (x % 20 < 4 || y % 20 < 4, x / 20 == y / 20) {
///     (true, _) => 0,
///     (false, false) => 70,
///     (false, true) => 240,
/// };
/// let rgba: Vec<u8> = (0..64 * 44).map(|at| shade(at % 64, at / 64)).flat_map(|s| [s, s, s, 255]).collect();
///
/// let screenshot = Screenshot::new(64, 44, &rgba)?;
/// let lattice = screenshot.find(2, 3)?;
/// assert_eq!(lattice.bounds().map(f64::round), [2.0, 2.0, 62.0, 42.0]);
/// assert_eq!(screenshot.read(&lattice, 2, false)?.to_string(), "1 0 0\n0 1 0");
/// assert!(screenshot.find(2, 2).is_err());
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Screenshot<'a> {
    pixels: Pixels<'a>,
    is_cropped: bool,
}

impl<'a> Screenshot<'a> {
    /// Takes four bytes a pixel, red, green, blue and alpha, row by row from the top.
    ///
    /// # Errors
    /// If there are no pixels, or too many, or the bytes are not four for each.
    pub fn new(width: usize, height: usize, rgba: &'a [u8]) -> Result<Self> {
        let count = Self::admit(width, height)?;
        if count == 0 || rgba.len() != 4 * count {
            let bytes = rgba.len();
            return Err(Error::invalid(format!(
                "{bytes} bytes are no RGBA picture of {width} x {height} pixels"
            )));
        }
        let (rgba, size) = (rgba.as_chunks().0, [width, height]);
        Ok(Self { pixels: Pixels { rgba, size, start: [0, 0], end: size }, is_cropped: false })
    }

    /// The number of pixels, if it is within the limit.
    pub(in crate::read) fn admit(width: usize, height: usize) -> Result<usize> {
        let count = (width as u64).saturating_mul(height as u64);
        limits::at_most(count, limits::SCREENSHOT_PIXELS, "pixels in a screenshot").map(|()| count as usize)
    }

    /// Has [`find`](Self::find) look only in this rectangle. Places are still counted from the picture's corner.
    ///
    /// # Errors
    /// If the rectangle is empty, or does not lie in the picture.
    pub fn crop(self, x: usize, y: usize, width: usize, height: usize) -> Result<Self> {
        let (end, [right, bottom]) = ([x.saturating_add(width), y.saturating_add(height)], self.pixels.size);
        if width == 0 || height == 0 || end[0] > right || end[1] > bottom {
            let message = format!(
                "the crop {x},{y},{width},{height} is no part of the picture, which is {right} pixels wide and {bottom} high"
            );
            return Err(Error::invalid(message).with_help(find::crop_help()).about(Setting::Crop, &[]));
        }
        Ok(Self { pixels: Pixels { start: [x, y], end, ..self.pixels }, is_cropped: true })
    }

    /// Finds where a board of this size lies.
    ///
    /// # Errors
    /// If the picture shows no clear board, or two, or one of another size.
    pub fn find(&self, rows: usize, columns: usize) -> Result<Lattice> {
        find::lattice(&self.pixels, lattice::admit(rows, columns)?, false, self.is_cropped)
    }

    /// As [`find`](Self::find), but takes a clear grid of another size too.
    ///
    /// # Errors
    /// If the picture shows no clear board, or two.
    pub fn find_any_size(&self, likely_rows: usize, likely_columns: usize) -> Result<Lattice> {
        find::lattice(&self.pixels, lattice::admit(likely_rows, likely_columns)?, true, self.is_cropped)
    }

    /// Reads the cells of a lattice. The darkest are in state 0, or with `dark_is_lit` the brightest.
    ///
    /// # Errors
    /// If a cell lies outside the picture, or the colours do not form one clear class for each state.
    /// So a board that is all in one state is refused, and so is what may be one: cells that differ
    /// only by a near shade or by an icon.
    pub fn read(&self, lattice: &Lattice, states: u8, dark_is_lit: bool) -> Result<Board> {
        let classes = self.classes(lattice, states)?;
        classes.check_ranked(states)?;
        let state = |&rank: &u8| if dark_is_lit { states - 1 - rank } else { rank };
        Board::from_bytes(lattice.shape(), classes.cells.iter().map(state).collect())
    }

    /// The fewest colours that the cells clearly have, from dark to bright, and a board of each cell's index
    /// among them. Near shades and icons count as colours, so which is which state is for a user to say.
    ///
    /// # Errors
    /// If a cell lies outside the picture, or the cells do not have 2 to 12 clear colours.
    pub fn colours(&self, lattice: &Lattice) -> Result<(Board, Vec<[u8; 3]>)> {
        const MOST: u8 = 12;
        // With too few classes allowed, the cells of two colours might pass for one icon.
        let tiles =
            (2..MOST).find_map(|most| self.classes(lattice, most).ok().filter(|found| found.tile.is_none()));
        let any = || (2..MOST).find_map(|most| self.classes(lattice, most).ok());
        let classes = tiles.or_else(any).map_or_else(|| self.classes(lattice, MOST), Ok)?;
        Ok((Board::from_bytes(lattice.shape(), classes.cells)?, classes.colours))
    }

    /// Whether the cells have two colours, of which the brighter is plainly the lit one. If not, ask the user.
    pub fn is_brighter_lit(&self, lattice: &Lattice) -> bool {
        self.classes(lattice, 2).is_ok_and(|classes| classes.check_ranked(2).is_ok() && classes.is_evident())
    }

    pub(in crate::read) fn classes(&self, lattice: &Lattice, states: u8) -> Result<Classes> {
        if states < 2 {
            return Err(Error::invalid(format!("a cell has 2 to 255 states, not {states}")));
        }
        let whole = Pixels { start: [0, 0], end: self.pixels.size, ..self.pixels };
        if !whole.shows(lattice.centre(0)) || !whole.shows(lattice.centre(lattice.cells() - 1)) {
            return Err(Error::invalid("some of the cells lie outside the picture"));
        }
        classes::find(&whole, lattice, states)
    }
}

impl fmt::Debug for Screenshot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pixels { size, start, end, .. } = self.pixels;
        f.debug_struct("Screenshot").field("size", &size).field("window", &(start..end)).finish()
    }
}
