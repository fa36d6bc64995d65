//! What is asked of a way to solve a grid's system whose matrix is never written out.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::algebra::Stop;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::coset::Kernel;
use crate::algebra::modulus::{Modulus, Residue};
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

    /// The kernel, written out over so many places. `None` if it is too large, or it was stopped.
    fn kernel(&self, modulus: Modulus, places: usize, stop: Stop) -> Option<Kernel> {
        let generators = Some(self.generators()).filter(|all| Kernel::fits(modulus, all.len(), places))?;
        if modulus.get() > 2 {
            return Kernel::of_residues(modulus, generators, stop);
        }
        let mut rows = BitMatrix::zeros(generators.len(), places);
        for (row, presses) in generators.enumerate() {
            if stop() {
                return None;
            }
            rows.row_mut(row).copy_from_slice(&bits::pack(presses.iter().map(|&times| times == 1)));
        }
        Kernel::of_bits(rows, stop)
    }
}
