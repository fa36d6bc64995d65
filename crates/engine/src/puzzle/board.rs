//! Boards, presses and obstructions: three meanings of a number at each place.

use std::fmt;

use super::place_values::{self, PlaceValues};
use super::shape::{Shape, ShapeExt};
use crate::algebra::bits::{BitMatrix, words_for};
use crate::error::{Error, ErrorExt, Result};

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
pub struct Board(pub(crate) PlaceValues);

/// How many times each button is pressed. Their order does not matter, unless the rules [say so](crate::Rules::is_ordered).
///
/// Two-way buttons may be pressed backward, and where cells differ in their numbers of states a button may
/// need more than 255 presses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Presses(pub(crate) PlaceValues);

/// Why a board is impossible: a weight for each cell, such that no press changes the weighted sum
/// of the cells ([modulo](crate::Rules::modulus) the number of states), while the board's sum differs from the goal's.
///
/// With two states the weights mark a set of cells of which every press flips an even number.
/// [`Rules::refutes`](crate::Rules::refutes) checks one.
///
/// Where cells differ in their numbers of states a weight may be above 255. Where
/// [order matters](crate::Rules::is_ordered), a board may be impossible for a [reason](Self::reason) that no weights show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Obstruction(pub(crate) PlaceValues, pub(crate) Option<&'static str>);

/// How the inner crates reach what a [`Board`], [`Presses`] or an [`Obstruction`] is made of.
pub trait BoardExt {
    /// Gives these values its meaning.
    fn of(values: PlaceValues) -> Self;

    /// Its values, as they are stored.
    fn place_values(&self) -> &PlaceValues;

    /// The same, without a copy.
    fn into_place_values(self) -> PlaceValues;
}

macro_rules! field_methods {
    ($($name:ident $(+ $more:expr)?),*) => {$(
        impl $name {
            /// Takes a value for each place in reading order: a `u8`, or an `Option<u8>` with
            /// `None` for a hole.
            ///
            /// # Errors
            /// If the shape is empty or too large, or has another number of places.
            pub fn new(shape: Shape, values: impl IntoIterator<Item = impl Into<Option<u8>>>) -> Result<Self> {
                PlaceValues::from_values(shape, values.into_iter().map(Into::into)).map(Self::of)
            }

            /// Takes a byte for each place in reading order, with no holes.
            ///
            /// # Errors
            /// As for [`new`](Self::new).
            pub fn from_bytes(shape: Shape, bytes: Vec<u8>) -> Result<Self> {
                shape.validate()?;
                place_values::admit_length(shape, bytes.len())?;
                Ok(Self::of(PlaceValues::from_bytes(shape, bytes, None)))
            }

            /// A byte for each place in reading order, with 0 in a hole. Of presses or weights, that is the size
            /// without its sign, and at most 255.
            pub fn to_bytes(&self) -> Vec<u8> {
                self.0.to_bytes()
            }

            /// The words that [`Board::from_packed_rows`] takes, if every value is 0 or 1. A shape that is
            /// no grid is one row.
            pub fn packed_rows(&self) -> Option<&[u64]> {
                self.0.bits().map(BitMatrix::words)
            }

            /// How the places are arranged.
            #[inline]
            pub fn shape(&self) -> Shape {
                self.0.shape()
            }
        }

        impl BoardExt for $name {
            #[inline]
            fn of(values: PlaceValues) -> Self {
                Self(values $(, $more)?)
            }

            #[inline]
            fn place_values(&self) -> &PlaceValues {
                &self.0
            }

            #[inline]
            fn into_place_values(self) -> PlaceValues {
                self.0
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
field_methods!(Board, Presses, Obstruction + None);

impl Board {
    /// The state at a place, numbered from 0 in reading order; `None` in a hole or outside.
    #[inline]
    pub fn get(&self, place: usize) -> Option<u8> {
        self.0.get(place)
    }

    /// The state at each place in reading order; `None` in a hole.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u8>> {
        self.0.values()
    }

    /// The places that have no cell, in reading order.
    pub fn holes(&self) -> impl Iterator<Item = usize> {
        super::holes::places(self.0.holes())
    }

    /// A board with every cell in one state.
    ///
    /// # Errors
    /// If the shape is empty or too large.
    pub fn filled(shape: Shape, state: u8) -> Result<Self> {
        PlaceValues::filled(shape, state, None).map(Self)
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
        Ok(Self(PlaceValues::from_bits(shape, BitMatrix::from_words(rows, columns, words), None)))
    }
}

impl Presses {
    /// Takes the presses of each place in reading order, negative if backward: an `i32`, or an
    /// `Option<i32>` with `None` where there is no button.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_signed(
        shape: Shape,
        values: impl IntoIterator<Item = impl Into<Option<i32>>>,
    ) -> Result<Self> {
        PlaceValues::from_wide_values(shape, values.into_iter().map(Into::into)).map(Self)
    }

    /// The presses at a place, negative if backward; `None` where there is no button.
    #[inline]
    pub fn signed(&self, place: usize) -> Option<i32> {
        self.0.get_wide(place)
    }

    /// As [`signed`](Self::signed), for each place in reading order.
    pub fn signed_values(&self) -> impl ExactSizeIterator<Item = Option<i32>> {
        self.0.wide_values()
    }

    /// Each button that is pressed, with how many times, negative if backward, in reading order.
    pub fn signed_buttons(&self) -> impl Iterator<Item = (usize, i32)> {
        self.0.wide_nonzero()
    }

    /// The number of presses in all. A button pressed twice counts twice, whichever way.
    pub fn count(&self) -> u64 {
        self.0.sum()
    }
}

impl Obstruction {
    /// Why the board is impossible, if only the order of the presses makes it so. Then no cell has a weight.
    pub fn reason(&self) -> Option<&'static str> {
        self.1
    }

    /// The weight of a cell; `None` in a hole or outside.
    pub fn weight(&self, cell: usize) -> Option<u16> {
        self.0.get_wide(cell).map(|weight| weight as u16)
    }

    /// Each cell that counts, with its weight, in reading order.
    pub fn weights(&self) -> impl Iterator<Item = (usize, u16)> {
        self.0.wide_nonzero().map(|(cell, weight)| (cell, weight as u16))
    }
}
