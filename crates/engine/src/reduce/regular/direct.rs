//! What is asked of a way to solve a grid's system whose matrix is never written out.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::algebra::modulus::Residue;
use crate::error::Result;

/// Each vector has an entry for every place, of the cells or of the buttons. It is 0 where there is no button, or
/// no cell that matters.
pub(crate) trait Direct: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The presses of some solution of A x = `need`; or else weights w with w A = 0 and w `need` != 0.
    fn solve(&self, need: &[Residue]) -> Result<Vec<Residue>, Vec<Residue>>;

    /// For each of the kernel's generators, how many of its multiples count. Their product is its size.
    fn orders(&self) -> Vec<u16>;

    /// The fewest generators that the kernel can have.
    fn nullity(&self) -> Result<usize>;

    /// The presses of each of those that have an order, made one at a time.
    fn generators(&self) -> Box<dyn ExactSizeIterator<Item = Vec<Residue>> + Send + '_>;
}
