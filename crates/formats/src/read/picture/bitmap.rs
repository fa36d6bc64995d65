//! A picture of two colours, with a cell for each pixel: whether it is one, and which colour is lit.

use super::content::Shot;
use super::lit::Lit;
use crate::algebra::bits::{self, BitMatrix};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::Shape;
use crate::puzzle::place_values::PlaceValues;
use crate::read::reading::Remark;
use crate::read::screenshot::classes::Classes;
use crate::read::screenshot::colour::{brightness, hex, over_white};
use crate::wording::{Setting, SettingExt, phrase};

/// Red, green, blue and alpha, of 16 bits each.
pub(super) type Samples = [u16; 4];

pub(super) struct Bitmap {
    /// Each pixel's index among the colours.
    pub bits: BitMatrix,
    /// One or two.
    pub colours: Vec<Samples>,
}

impl Bitmap {
    /// Black is lit in a file that `is_ours`, and in a picture of presses.
    pub fn read(mut self, shot: &Shot, is_ours: bool, remarks: &mut Vec<Remark>) -> Result<PlaceValues> {
        let (rows, columns) = (self.bits.rows(), self.bits.columns());
        let is_foreign = !is_ours && shot.scale.is_some();
        if is_foreign && shot.shape.is_none() && self.may_be_drawing() {
            let (usual, own) = (Setting::Size.with("5x5"), Setting::Size.with(format!("{rows}x{columns}")));
            return Err(Error::invalid("cannot tell whether each pixel is a cell, or the cells are larger")
                .with_help(phrase!["give the board's size, as in ", usual, ", or ", own]));
        } else if is_foreign && shot.scale.is_some_and(|scale| scale.states > 2) {
            return Err(Error::invalid("a picture with a cell for each pixel holds 2 states, and no more"));
        }
        let (shape, (is_first_lit, lit)) = (Shape::grid(rows, columns), self.lit(shot.on, is_foreign)?);
        if is_first_lit {
            self.bits.invert();
        }
        remarks.push(Remark::new(format!("read a cell for each pixel, {shape}, with {lit} as lit")));
        Ok(PlaceValues::from_bits(shape, self.bits, None))
    }

    /// Whether it may be a drawing, whose cells are many pixels across. The edges of a drawing are
    /// smooth, and those of a board are rich in *tips*: pixels that differ from the left, the right and
    /// the upper neighbour, or from the upper, the lower and the left.
    fn may_be_drawing(&self) -> bool {
        /// A random board has 4 edges for each tip, and a lone press has 6.
        const EDGES_A_TIP: u64 = 16;
        /// No picture draws a board in fewer pixels.
        const LEAST_SIDE: usize = 10;
        let Self { bits, .. } = self;
        if self.colours.len() < 2 || bits.rows().min(bits.columns()) < LEAST_SIDE {
            return false;
        }
        let (mut edges, mut tips) = (0, 0);
        for row in 1..bits.rows() - 1 {
            let [above, here, below] = [row - 1, row, row + 1].map(|row| bits.row(row));
            for (at, &word) in here.iter().enumerate() {
                // Each word is a strip of its own, which misses one edge in 64.
                let inner = bits::last_word_mask((bits.columns() - 64 * at).min(64)) & !1;
                let (left, up, down) = ((word ^ (word << 1)) & inner, word ^ above[at], word ^ below[at]);
                edges += u64::from(left.count_ones() + up.count_ones());
                tips += u64::from((left & up & ((left >> 1) | down)).count_ones());
            }
        }
        edges > EDGES_A_TIP * tips
    }

    /// Whether the first colour is the lit one, and that one's name.
    fn lit(&self, on: Option<&str>, is_foreign: bool) -> Result<(bool, String)> {
        let (first, last) = (self.colours[0], self.colours[self.colours.len() - 1]);
        // An 8-bit sample is repeated in both bytes.
        let is_one = |samples: Samples| samples[..3] == [1; 3] || samples[..3] == [0x0101; 3];
        if on.is_none() && is_one(first.max(last)) && (first == last || first.min(last)[..3] == [0; 3]) {
            return Ok((is_one(first), "1".into()));
        } else if on.is_none() && (first[3] == 0) != (last[3] == 0) {
            return Ok((first[3] > 0, "opaque".into()));
        }
        let [first, last] =
            [first, last].map(|samples| over_white(samples.map(|sample| (sample >> 8) as u8)));
        // Only beside black or white is it plain which colour is missing.
        let is_lone = self.colours.len() == 1 && [[0; 3], [u8::MAX; 3]].contains(&first);
        let mut colours = vec![first, if is_lone { first.map(|sample| !sample) } else { last }];
        colours.sort_by_key(|&colour| brightness(colour));
        let classes = Classes { colours, ..Classes::default() };
        // An array's 1 is saved as white and a drawing's as black, so only the user knows.
        let said = match Lit::parse(on, 2)? {
            Lit::Unsaid if is_foreign => return Err(classes.unnamed(2, "cannot tell which colour is lit")),
            Lit::Unsaid => Lit::Dark,
            said => said,
        };
        let lit = classes.colours[usize::from(said.states(&classes, 2)?[1])];
        Ok((lit == first, hex(lit)))
    }
}
