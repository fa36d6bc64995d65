//! The generalised chase: substitution through the triangular part of the system.
//!
//! Each cell has a *residual*, its entry of A x - b for the buttons so far. A step presses its button so that
//! the forcing cell's residual becomes 0, and no later button turns that cell. The transposed substitution
//! runs backwards, and gives an obstruction's weights.

use std::ops::Range;

use super::order::Step;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::sparse::Sparse;

#[derive(Clone, Copy)]
pub(super) struct Chase<'a> {
    /// A row for each button.
    pub matrix: &'a Sparse,
    pub modulus: Modulus,
    pub steps: &'a [Step],
}

impl Chase<'_> {
    /// Takes these steps, and writes down each button's presses. Those of a seed are read there instead.
    ///
    /// A residual is reduced only when it is read: 2^24 products of two residues fit in 64 bits.
    pub fn forward(self, steps: Range<usize>, residuals: &mut [u64], presses: &mut [Residue]) {
        for step in &self.steps[steps] {
            let button = step.button as usize;
            if let Some(cell) = step.cell() {
                presses[button] = self.modulus.times(self.modulus.reduce(residuals[cell]), step.undo);
            }
            let times = u64::from(presses[button]);
            self.matrix.row(button).for_each(|(cell, entry)| residuals[cell] += times * u64::from(entry));
        }
    }

    /// Weighs the forcing cells of these steps, whose weights are 0 so far, so that no button that they force
    /// changes the weighted sum of the cells.
    pub fn backward(self, steps: Range<usize>, weights: &mut [Residue]) {
        for step in self.steps[steps].iter().rev() {
            let Some(forcing) = step.cell() else { continue };
            let turned = self.matrix.row(step.button as usize);
            let change = turned.map(|(cell, entry)| u64::from(entry) * u64::from(weights[cell])).sum();
            weights[forcing] = self.modulus.times(self.modulus.reduce(change), step.undo);
        }
    }
}
