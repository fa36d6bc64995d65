//! Sets of places that have no value: holes, places with no button, and ignored cells.

use std::sync::Arc;

use super::shape::{Shape, ShapeExt};
use crate::algebra::bits::{self, BitMatrix};

/// A bit for each place that is a hole; `None` if none is.
pub type Holes = Option<Arc<BitMatrix>>;

/// Whether this place is one of the holes.
#[inline]
pub fn is_hole(holes: &Holes, place: usize) -> bool {
    holes.as_ref().is_some_and(|holes| bit_at(holes, place))
}

/// These places of a shape, as holes.
pub(crate) fn mask(shape: Shape, places: impl Iterator<Item = usize>) -> Holes {
    let (rows, columns) = shape.extent();
    let mut mask = None;
    for place in places {
        let mask = mask.get_or_insert_with(|| BitMatrix::zeros(rows, columns));
        if !bit_at(mask, place) {
            mask.flip(place / columns, place % columns);
        }
    }
    mask.map(Arc::new)
}

/// The holes, in reading order.
pub fn places(holes: &Holes) -> impl Iterator<Item = usize> {
    holes.as_deref().into_iter().flat_map(ones)
}

/// How many holes there are.
pub fn count(holes: &Holes) -> u64 {
    holes.as_ref().map_or(0, |holes| holes.count_ones())
}

pub(super) fn ones(matrix: &BitMatrix) -> impl Iterator<Item = usize> {
    let of_row = |row: usize| bits::ones(matrix.row(row)).map(move |column| (row, column));
    (0..matrix.rows()).flat_map(of_row).map(|(row, column)| row * matrix.columns() + column)
}

#[inline]
pub(super) fn bit_at(bits: &BitMatrix, place: usize) -> bool {
    bits.get(place / bits.columns(), place % bits.columns())
}
