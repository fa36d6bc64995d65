//! The buttons of each cell: the transpose of a system's matrix, with only what finding an order needs.

use crate::algebra::counting_sort::Counts;
use crate::algebra::modulus::{Modulus, gcd};
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::Result;

/// In compressed rows, of four bytes a wire. A transposed `Sparse` takes six, which slows a large board.
pub(super) struct Wires {
    /// Cell i has the wires from `starts[i]` up to `starts[i + 1]`.
    starts: Vec<u32>,
    wires: Vec<Wire>,
}

/// A button's number, doubled, plus 1 if its step on the cell is invertible.
#[derive(Clone, Copy)]
pub(super) struct Wire(u32);

impl Wire {
    #[inline(always)]
    pub fn button(self) -> usize {
        (self.0 / 2) as usize
    }

    #[inline(always)]
    pub fn is_invertible(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Wires {
    /// `matrix` has a row for each button.
    pub fn new(matrix: &Sparse, modulus: Modulus, preparation: &Preparation) -> Result<Self> {
        let (buttons, cells) = (matrix.rows(), matrix.columns());
        let mut counts = Counts::new(cells);
        for button in 0..buttons {
            preparation.tick(button, 2 * buttons)?;
            matrix.support(button).for_each(|cell| counts.add(cell));
        }
        let (mut places, mut wires) = (counts.into_places(), vec![0; matrix.entries()]);
        for button in (0..buttons).rev() {
            preparation.tick(2 * buttons - 1 - button, 2 * buttons)?;
            for (cell, step) in matrix.row(button) {
                let is_invertible = step == 1 || gcd(step.into(), modulus.get().into()) == 1;
                wires[places.take(cell)] = 2 * button as u32 + u32::from(is_invertible);
            }
        }
        Ok(Self { starts: places.into_starts(), wires: wires.into_iter().map(Wire).collect() })
    }

    /// The wires of a cell, by ascending button.
    #[inline(always)]
    pub fn of(&self, cell: usize) -> &[Wire] {
        &self.wires[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}
