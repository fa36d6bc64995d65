//! A small number at each place of a shape: what boards, presses and obstructions are made of.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::holes::{Holes, bit_at, is_hole, ones};
use super::shape::{Shape, ShapeExt};
use crate::algebra::bits::{self, BitMatrix};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

/// A hole holds 0, and the values take the narrowest form that holds them, so equal values compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PlaceValues {
    shape: Shape,
    values: Values,
    holes: Holes,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Values {
    /// Of the shape's extent.
    Bits(BitMatrix),
    Bytes(Vec<u8>),
    /// Only presses and weights can be negative or above 255.
    Wide(Vec<i32>),
}

impl PlaceValues {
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

    /// `values` has one for each place, and is zero in the holes.
    pub fn from_wide(shape: Shape, values: Vec<i32>, holes: Holes) -> Self {
        if values.iter().all(|&value| u8::try_from(value).is_ok()) {
            return Self::from_bytes(shape, values.into_iter().map(|value| value as u8).collect(), holes);
        }
        Self { shape, values: Values::Wide(values), holes }
    }

    /// From a value for each place in reading order, with `None` for a hole.
    pub fn from_values(shape: Shape, values: impl IntoIterator<Item = Option<u8>>) -> Result<Self> {
        let (bytes, holes) = separate_holes(shape, values)?;
        Ok(Self::from_bytes(shape, bytes, holes))
    }

    /// The same, for values that may be negative or above 255.
    pub fn from_wide_values(shape: Shape, values: impl IntoIterator<Item = Option<i32>>) -> Result<Self> {
        let (values, holes) = separate_holes(shape, values)?;
        Ok(Self::from_wide(shape, values, holes))
    }

    /// With one value at every place that is no hole.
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

    /// How the places are arranged.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The places that have no value.
    pub fn holes(&self) -> &Holes {
        &self.holes
    }

    /// The values, if none is above 1.
    #[inline]
    pub fn bits(&self) -> Option<&BitMatrix> {
        match &self.values {
            Values::Bits(bits) => Some(bits),
            Values::Bytes(_) | Values::Wide(_) => None,
        }
    }

    /// Whether some value is negative or above 255.
    #[inline]
    pub fn is_wide(&self) -> bool {
        matches!(self.values, Values::Wide(_))
    }

    /// As [`get`](Self::get) for each place, with 0 in a hole.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.values {
            Values::Bytes(bytes) => bytes.clone(),
            Values::Bits(_) | Values::Wide(_) => {
                let mut bytes = vec![0; self.shape.places()];
                self.nonzero().for_each(|(place, value)| bytes[place] = value);
                bytes
            }
        }
    }

    /// The size of the value, capped at 255.
    #[inline]
    pub fn get(&self, place: usize) -> Option<u8> {
        self.get_wide(place).map(capped_size)
    }

    /// The value itself; `None` in a hole or outside.
    #[inline]
    pub fn get_wide(&self, place: usize) -> Option<i32> {
        if place >= self.shape.places() || is_hole(&self.holes, place) {
            return None;
        }
        Some(match &self.values {
            Values::Bits(bits) => bit_at(bits, place).into(),
            Values::Bytes(bytes) => bytes[place].into(),
            Values::Wide(values) => values[place],
        })
    }

    /// As [`get`](Self::get), for each place in reading order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u8>> {
        (0..self.shape.places()).map(|place| self.get(place))
    }

    /// As [`get_wide`](Self::get_wide), for each place in reading order.
    pub fn wide_values(&self) -> impl ExactSizeIterator<Item = Option<i32>> {
        (0..self.shape.places()).map(|place| self.get_wide(place))
    }

    /// Each place whose value is not 0, in reading order, with what [`get`](Self::get) gives.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> {
        self.wide_nonzero().map(|(place, value)| (place, capped_size(value)))
    }

    /// The same, with what [`get_wide`](Self::get_wide) gives.
    pub fn wide_nonzero(&self) -> impl Iterator<Item = (usize, i32)> {
        let (bytes, wide): (&[u8], &[i32]) = match &self.values {
            Values::Bits(_) => (&[], &[]),
            Values::Bytes(bytes) => (bytes, &[]),
            Values::Wide(values) => (&[], values),
        };
        let unpacked = bytes.iter().map(|&byte| byte.into()).chain(wide.iter().copied());
        let packed = self.bits().into_iter().flat_map(ones).map(|place| (place, 1));
        packed.chain(unpacked.enumerate().filter(|&(_, value)| value != 0))
    }

    /// The sum of the values' sizes.
    pub fn sum(&self) -> u64 {
        match &self.values {
            Values::Bits(bits) => bits.count_ones(),
            Values::Bytes(bytes) => bytes.iter().map(|&value| u64::from(value)).sum(),
            Values::Wide(values) => values.iter().map(|value| u64::from(value.unsigned_abs())).sum(),
        }
    }

    /// The first place whose value is not in `0..end(place)`. Each end is at least 2.
    #[inline]
    pub fn first_outside(&self, end: impl Fn(usize) -> i32) -> Option<(usize, i32)> {
        if self.bits().is_some() {
            return None;
        }
        self.wide_nonzero().find(|&(place, value)| !(0..end(place)).contains(&value))
    }

    /// Compares two of one shape. The first difference in reading order decides, by the order
    /// 0, 1, -1, 2, -2.
    pub fn reading_order(&self, other: &Self) -> Ordering {
        let rank = |value: Option<i32>| value.map(|value| (value.unsigned_abs(), value < 0));
        match (self.bits(), other.bits()) {
            (Some(a), Some(b)) => bits::reading_order(a.words(), b.words()),
            _ => self.wide_values().map(rank).cmp(other.wide_values().map(rank)),
        }
    }
}

#[inline]
fn capped_size(value: i32) -> u8 {
    u8::try_from(value.unsigned_abs()).unwrap_or(u8::MAX)
}

/// A value for each place, with 0 for `None`; and those places as holes.
fn separate_holes<T: Default>(
    shape: Shape,
    values: impl IntoIterator<Item = Option<T>>,
) -> Result<(Vec<T>, Holes)> {
    shape.validate()?;
    let values = values.into_iter().take(shape.places() + 1);
    let (holes, values): (Vec<u8>, Vec<T>) =
        values.map(|value| (u8::from(value.is_none()), value.unwrap_or_default())).unzip();
    admit_length(shape, values.len())?;
    Ok((values, holes.contains(&1).then(|| Arc::new(pack(shape, &holes)))))
}

/// Refuses any other number of values than one for each place.
pub(super) fn admit_length(shape: Shape, length: usize) -> Result<()> {
    if length != shape.places() {
        let given = if length > shape.places() { "more".into() } else { length.to_string() };
        return Err(Error::invalid(format!("{shape} takes {} values, not {given}", shape.places())));
    }
    Ok(())
}

/// Packs a 0 or 1 for each place.
pub fn pack(shape: Shape, bytes: &[u8]) -> BitMatrix {
    let (rows, columns) = shape.extent();
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &bit| (word << 1) | u64::from(bit));
    let words = bytes.chunks(columns).flat_map(|row| row.chunks(64)).map(word);
    BitMatrix::from_clean_words(rows, columns, words.collect())
}

/// Rows of values with single spaces and `_` for a hole, and no final line break.
impl fmt::Display for PlaceValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = self.wide_values();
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

impl fmt::Debug for PlaceValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 4096;
        write!(f, "{}", self.shape)?;
        if self.shape.places() <= MOST_SHOWN {
            write!(f, ": {}", self.to_string().replace('\n', " / "))?;
        }
        Ok(())
    }
}
