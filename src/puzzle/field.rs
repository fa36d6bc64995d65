//! A small number at each place of a shape: what boards, presses and obstructions are made of.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::Shape;
use crate::algebra::bits::{self, BitMatrix};
use crate::error::{Error, Result};
use crate::limits;

/// A bit for each place that is a hole; `None` if none is.
pub(crate) type Holes = Option<Arc<BitMatrix>>;

/// A hole holds 0, and bytes are used only if some value is above 1, so equal fields compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    shape: Shape,
    values: Values,
    holes: Holes,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Values {
    /// Of the shape's extent.
    Bits(BitMatrix),
    Bytes(Vec<u8>),
}

impl Field {
    /// `bits` has the shape's extent, and is zero in the holes.
    #[inline]
    pub fn from_bits(shape: Shape, bits: BitMatrix, holes: Holes) -> Self {
        debug_assert_eq!(shape.extent(), (bits.rows(), bits.columns()));
        Self { shape, values: Values::Bits(bits), holes }
    }

    /// `bytes` has one for each place, and is zero in the holes.
    pub fn from_bytes(shape: Shape, bytes: Vec<u8>, holes: Holes) -> Self {
        debug_assert_eq!(shape.places(), bytes.len());
        if bytes.iter().any(|&value| value > 1) {
            return Self { shape, values: Values::Bytes(bytes), holes };
        }
        Self::from_bits(shape, pack(shape, &bytes), holes)
    }

    pub fn from_values(shape: Shape, values: impl IntoIterator<Item = Option<u8>>) -> Result<Self> {
        shape.validate()?;
        let values = values.into_iter().take(shape.places() + 1);
        let (bytes, holes): (Vec<u8>, Vec<u8>) =
            values.map(|value| (value.unwrap_or(0), u8::from(value.is_none()))).unzip();
        if bytes.len() != shape.places() {
            let given = if bytes.len() > shape.places() { "more".into() } else { bytes.len().to_string() };
            return Err(Error::invalid(format!("{shape} takes {} values, not {given}", shape.places())));
        }
        let holes = holes.contains(&1).then(|| Arc::new(pack(shape, &holes)));
        Ok(Self::from_bytes(shape, bytes, holes))
    }

    pub fn filled(shape: Shape, value: u8, holes: Holes) -> Result<Self> {
        shape.validate()?;
        limits::afford(shape.packed_bytes())?;
        if value > 1 {
            limits::at_most(shape.places() as u64, limits::WIRED_CELLS, "cells with more than two states")?;
            let bytes = (0..shape.places()).map(|place| if is_hole(&holes, place) { 0 } else { value });
            return Ok(Self::from_bytes(shape, bytes.collect(), holes));
        }
        let (rows, columns) = shape.extent();
        let mut bits = match &holes {
            Some(holes) if value == 1 => BitMatrix::clone(holes),
            _ => BitMatrix::zeros(rows, columns),
        };
        if value == 1 {
            bits.invert();
        }
        Ok(Self::from_bits(shape, bits, holes))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn holes(&self) -> &Holes {
        &self.holes
    }

    /// The values, if none is above 1.
    #[inline]
    pub fn bits(&self) -> Option<&BitMatrix> {
        match &self.values {
            Values::Bits(bits) => Some(bits),
            Values::Bytes(_) => None,
        }
    }

    /// A value for each place, 0 in a hole.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.values {
            Values::Bytes(bytes) => bytes.clone(),
            Values::Bits(_) => {
                let mut bytes = vec![0; self.shape.places()];
                self.nonzero().for_each(|(place, value)| bytes[place] = value);
                bytes
            }
        }
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<u8> {
        if place >= self.shape.places() || is_hole(&self.holes, place) {
            return None;
        }
        Some(match &self.values {
            Values::Bits(bits) => bit_at(bits, place).into(),
            Values::Bytes(bytes) => bytes[place],
        })
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u8>> {
        (0..self.shape.places()).map(|place| self.get(place))
    }

    /// Each place whose value is not 0, in reading order.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> {
        let bytes: &[u8] = if let Values::Bytes(bytes) = &self.values { bytes } else { &[] };
        let from_bits = self.bits().into_iter().flat_map(|matrix| {
            (0..matrix.rows()).flat_map(move |row| {
                bits::ones(matrix.row(row)).map(move |column| (row * matrix.columns() + column, 1))
            })
        });
        from_bits.chain(bytes.iter().copied().enumerate().filter(|&(_, value)| value != 0))
    }

    pub fn sum(&self) -> u64 {
        match &self.values {
            Values::Bits(bits) => bits.count_ones(),
            Values::Bytes(bytes) => bytes.iter().map(|&value| u64::from(value)).sum(),
        }
    }

    /// The first place with a value of `states` or more.
    #[inline]
    pub fn first_outside(&self, states: u8) -> Option<(usize, u8)> {
        let Values::Bytes(bytes) = &self.values else { return None };
        bytes.iter().copied().enumerate().find(|&(_, value)| value >= states)
    }

    /// Compares two fields of one shape: the first difference in reading order decides.
    pub fn reading_order(&self, other: &Self) -> Ordering {
        match (self.bits(), other.bits()) {
            (Some(a), Some(b)) => bits::reading_order(a.words(), b.words()),
            _ => self.values().cmp(other.values()),
        }
    }
}

#[inline]
pub(crate) fn is_hole(holes: &Holes, place: usize) -> bool {
    holes.as_ref().is_some_and(|holes| bit_at(holes, place))
}

#[inline]
fn bit_at(bits: &BitMatrix, place: usize) -> bool {
    bits.get(place / bits.columns(), place % bits.columns())
}

/// Packs a 0 or 1 for each place.
pub(crate) fn pack(shape: Shape, bytes: &[u8]) -> BitMatrix {
    let (rows, columns) = shape.extent();
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &bit| (word << 1) | u64::from(bit));
    let words = bytes.chunks(columns).flat_map(|row| row.chunks(64)).map(word);
    BitMatrix::from_clean_words(rows, columns, words.collect())
}

/// Rows of values with single spaces and `_` for a hole, and no final line break.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = self.values();
        for (row, length) in self.shape.row_lengths().enumerate() {
            f.write_str(if row == 0 { "" } else { "\n" })?;
            for (column, value) in values.by_ref().take(length).enumerate() {
                f.write_str(if column == 0 { "" } else { " " })?;
                match value {
                    Some(value) => write!(f, "{value}")?,
                    None => f.write_str("_")?,
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 4096;
        write!(f, "{}", self.shape)?;
        if self.shape.places() <= MOST_SHOWN {
            write!(f, ": {}", self.to_string().replace('\n', " / "))?;
        }
        Ok(())
    }
}
