//! A rectangle's reflections and rotations, as maps on choices.
//!
//! A choice is a solution's presses at the pivots. If the board is symmetric, the image of a solution is
//! one too, and its choice is the first solution's presses at the images of the pivots.

use crate::algebra::affine::Affine;
use crate::algebra::bits::BitMatrix;

/// The nullities at which symmetries are offered. A smaller search ends in milliseconds without them, and
/// no method can use them on a larger one.
pub(super) const NULLITIES: std::ops::RangeInclusive<usize> = 44..=96;

/// One map for each symmetry of the shape but the identity, whether or not the board has it.
pub(super) fn maps(base: &BitMatrix, patterns: impl ExactSizeIterator<Item = BitMatrix>) -> Vec<Affine> {
    let (rows, columns, nullity) = (base.rows(), base.columns(), patterns.len());
    // The bits of a symmetry's number say whether it mirrors the columns, mirrors the rows, and transposes.
    let image = |symmetry: usize, presses: &BitMatrix| {
        (0..nullity).fold(0, |choice, pivot| {
            let (row, column) = if symmetry & 4 == 0 { (0, pivot) } else { (pivot, 0) };
            let row = if symmetry & 2 == 0 { row } else { rows - 1 - row };
            let column = if symmetry & 1 == 0 { column } else { columns - 1 - column };
            (choice << 1) | u128::from(presses.get(row, column))
        })
    };
    let symmetries = 1..if rows == columns { 8 } else { 4 };
    let mut maps = Vec::from_iter(
        symmetries.map(|symmetry| Affine { columns: Vec::new(), offset: image(symmetry, base) }),
    );
    for pattern in patterns {
        maps.iter_mut().zip(1..).for_each(|(map, symmetry)| map.columns.push(image(symmetry, &pattern)));
    }
    maps
}
