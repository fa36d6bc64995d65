//! What is asked of equations that stand in for those of the cells.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::algebra::modulus::Residue;
use crate::algebra::sparse::Sparse;

/// Combinations T A x = T b of the cells' equations, which imply them all if the board has a solution. A vector
/// over the cells has an entry for every place.
pub(crate) trait Narrow: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How many equations there are, and about how many wires.
    fn size(&self) -> (usize, usize);

    /// The transpose of T A, with a row for each button that can be pressed.
    fn matrix(&self) -> Sparse;

    /// T b. If b breaks an equation that was left out, weights on the cells that show it.
    fn right_hand_side(&self, need: Vec<Residue>) -> Result<Vec<Residue>, Vec<Residue>>;

    /// w T: weights on the cells, from weights on these equations.
    fn weights(&self, weights: Vec<Residue>) -> Vec<Residue>;
}
