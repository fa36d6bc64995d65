//! Buttons that turn rectangles: a block of h x w cells, or a rook's row and column.
//!
//! Write a board as a polynomial in X, down, and Y, across. Its differences along both axes are its product with
//! (1 - X) (1 - Y), which can be undone, and which turns a rectangle into its corners: (1 - X^h) (1 - Y^w). For blocks
//! on a board whose edges are not joined, dividing by that gives the only solution there can be.
//!
//! That takes an equation at every place. No block covers a hole, so there a hole may be taken for a cell that
//! needs nothing.

use super::direct::Direct;
use super::narrow::Narrow;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::sparse::Sparse;
use crate::error::Result;
use crate::puzzle::{Rules, RulesExt, ShapeExt, Stencil, holes};

/// The corners of a block that crosses no seam, and those of a rook's row, column and cell that are on the board.
const BLOCK_CORNERS: u64 = 4;
const ROOK_CORNERS: u64 = 8;

/// The equations of the differences.
pub(super) struct Differences {
    rules: Rules,
    modulus: Modulus,
    /// Of most buttons.
    corners: u64,
}

/// Blocks on a board whose edges are not joined.
pub(super) struct Triangular {
    differences: Differences,
    block: (usize, usize),
}

impl Differences {
    /// `None` unless they are narrower than the stencil.
    pub fn new(rules: &Rules) -> Option<Self> {
        Self::of(rules)
            .filter(|differences| rules.wires() > differences.corners * rules.shape().places() as u64)
    }

    fn of(rules: &Rules) -> Option<Self> {
        let corners = match rules.stencil().filter(|_| rules.ignored().is_none())? {
            stencil if stencil.block_size().is_some() => BLOCK_CORNERS,
            stencil if *stencil == Stencil::ROOK && rules.holes().is_none() => ROOK_CORNERS,
            _ => return None,
        };
        Some(Self { rules: rules.clone(), modulus: Modulus::new(rules.modulus()), corners })
    }

    /// Multiplies by (1 - X) (1 - Y).
    fn take(&self, table: &mut [Residue]) {
        let columns = self.rules.shape().extent().1;
        let subtract_earlier = |entries: &mut [Residue], lag: usize| {
            for at in (lag..entries.len()).rev() {
                entries[at] = self.modulus.subtract(entries[at], entries[at - lag]);
            }
        };
        subtract_earlier(table, columns);
        table.chunks_exact_mut(columns).for_each(|row| subtract_earlier(row, 1));
    }
}

impl Narrow for Differences {
    fn size(&self) -> (usize, usize) {
        (self.rules.shape().places(), (self.corners * self.rules.buttons()) as usize)
    }

    fn matrix(&self) -> Sparse {
        let (shape, grid) = (self.rules.shape(), self.rules.grid_wiring().expect("there is a stencil"));
        let (mut matrix, mut corners) = (Sparse::new(shape.places(), self.size().1), Vec::new());
        for button in (0..shape.places()).filter(|&place| self.rules.has_button(place)) {
            corners.clear();
            grid.corners(shape, button, |cell, is_negative| {
                corners.push((cell, if is_negative { -1 } else { 1 }))
            });
            corners.sort_unstable();
            matrix.push_row(corners.chunk_by(|a, b| a.0 == b.0).map(|repeats| {
                (repeats[0].0, self.modulus.of_signed(repeats.iter().map(|corner| corner.1).sum()))
            }));
        }
        matrix
    }

    fn right_hand_side(&self, mut need: Vec<Residue>) -> Result<Vec<Residue>, Vec<Residue>> {
        self.take(&mut need);
        Ok(need)
    }

    fn weights(&self, mut weights: Vec<Residue>) -> Vec<Residue> {
        // The transpose is the same, on the board turned by half a turn.
        weights.reverse();
        self.take(&mut weights);
        weights.reverse();
        holes::places(self.rules.holes()).for_each(|hole| weights[hole] = 0);
        weights
    }
}

impl Triangular {
    pub fn new(rules: &Rules) -> Option<Self> {
        let block = rules.stencil()?.block_size().filter(|_| rules.surface().is_none())?;
        Some(Self { differences: Differences::of(rules)?, block })
    }
}

impl Direct for Triangular {
    fn solve(&self, need: &[Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        let (Differences { rules, modulus, .. }, (height, width)) = (&self.differences, self.block);
        let (columns, mut presses) = (rules.shape().extent().1, need.to_vec());
        self.differences.take(&mut presses);
        let add_earlier = |entries: &mut [Residue], lag: usize| {
            for at in lag..entries.len() {
                entries[at] = modulus.add(entries[at], entries[at - lag]);
            }
        };
        add_earlier(&mut presses, height * columns);
        presses.chunks_exact_mut(columns).for_each(|row| add_earlier(row, width));

        let Some(missing) = holes::places(rules.button_holes()).find(|&place| presses[place] != 0) else {
            return Ok(presses);
        };
        // What that place would be pressed is a sum of differences, which no button changes.
        presses.fill(0);
        for row in (0..=missing / columns).rev().step_by(height) {
            (0..=missing % columns)
                .rev()
                .step_by(width)
                .for_each(|column| presses[row * columns + column] = 1);
        }
        Err(self.differences.weights(presses))
    }

    fn orders(&self) -> Vec<u16> {
        Vec::new()
    }

    fn nullity(&self) -> Result<usize> {
        Ok(0)
    }

    fn generators(&self) -> Box<dyn ExactSizeIterator<Item = Vec<Residue>> + Send + '_> {
        Box::new(std::iter::empty())
    }
}
