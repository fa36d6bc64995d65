//! Boards, presses and obstructions: three meanings of a number at each place.

use std::fmt;

use super::Shape;
use super::field::Field;
use crate::algebra::bits::{BitMatrix, words_for};
use crate::error::{Error, Result};

/// The state of each cell: 0 is off. A board knows its holes, but not its rules.
///
/// ```
/// use fliptile::{Board, Shape};
///
/// let board = Board::new(Shape::grid(2, 2), [Some(1), Some(0), None, Some(1)])?;
/// assert_eq!(board.to_string(), "1 0\n_ 1");
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Field);

/// How many times each button is pressed. The order of presses never matters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Presses(pub(crate) Field);

/// Why a board is impossible: a weight for each cell, such that no press changes the weighted sum
/// of the cells (modulo the number of states), while the board's sum differs from the goal's.
///
/// With two states the weights mark a set of cells of which every press flips an even number.
/// [`Rules::refutes`](crate::Rules::refutes) checks one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Obstruction(pub(crate) Field);

macro_rules! field_methods {
    ($($name:ident)*) => {$(
        impl $name {
            /// Takes a value for each place in reading order: a `u8`, or an `Option<u8>` with
            /// `None` for a hole.
            ///
            /// # Errors
            /// If the shape is empty or too large, or has another number of places.
            pub fn new(shape: Shape, values: impl IntoIterator<Item = impl Into<Option<u8>>>) -> Result<Self> {
                Field::from_values(shape, values.into_iter().map(Into::into)).map(Self)
            }

            /// How the places are arranged.
            pub fn shape(&self) -> Shape {
                self.0.shape()
            }

            /// The value at a place, numbered from 0 in reading order; `None` in a hole or outside.
            pub fn get(&self, place: usize) -> Option<u8> {
                self.0.get(place)
            }

            /// The value at each place in reading order; `None` in a hole.
            pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u8>> {
                self.0.values()
            }
        }

        /// Rows of values with single spaces, `_` for a hole, and no final line break.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
field_methods!(Board Presses Obstruction);

impl Board {
    /// A board with every cell in one state.
    ///
    /// # Errors
    /// If the shape is empty or too large.
    pub fn filled(shape: Shape, state: u8) -> Result<Self> {
        Field::filled(shape, state, None).map(Self)
    }

    /// A two-state grid from packed rows, without copying them. Each row starts a new word, and its
    /// column `j` is bit `j % 64` of its word `j / 64`. Bits past the last column are ignored.
    ///
    /// # Errors
    /// If the grid is empty or too large, or takes another number of words.
    pub fn from_packed_rows(rows: usize, columns: usize, words: Vec<u64>) -> Result<Self> {
        let shape = Shape::grid(rows, columns);
        shape.validate()?;
        let needed = rows * words_for(columns);
        if words.len() != needed {
            return Err(Error::invalid(format!("{shape} takes {needed} words, not {}", words.len())));
        }
        Ok(Self(Field::from_bits(shape, BitMatrix::from_words(rows, columns, words), None)))
    }
}

impl Presses {
    /// The number of presses in all. A button pressed twice counts twice.
    pub fn count(&self) -> u64 {
        self.0.sum()
    }

    /// Each button that is pressed, with how many times, in reading order.
    pub fn buttons(&self) -> impl Iterator<Item = (usize, u8)> {
        self.0.nonzero()
    }
}

impl Obstruction {
    /// Each cell that counts, with its weight, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, u8)> {
        self.0.nonzero()
    }
}
