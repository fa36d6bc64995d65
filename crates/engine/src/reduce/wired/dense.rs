//! What is asked of a stage's dense system, once it is in echelon form.
//!
//! Its columns and inputs are those of the [staging](super::staging). A vector of inputs has an *amount* for each
//! survivor of the stage before, and then the [value](crate::algebra::costs::Costs) of each seed. What an amount
//! means is up to the system, but amounts add as the presses that they stand for do.

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::algebra::modulus::Residue;
use crate::error::Result;

/// The shape of a system.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub inputs: usize,
    /// How many of the columns are spare cells.
    pub spare: usize,
    pub columns: usize,
}

/// Takes some inputs, and what they do to each column, an input in each lane.
pub(crate) type Take<'a, L> = &'a (dyn Fn(Range<usize>, Vec<L>) + Sync);
/// Chases all the inputs.
pub(super) type Fill<'a, L> = &'a dyn Fn(Take<L>) -> Result<()>;

pub(crate) trait Dense: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How many rows start in the front.
    fn survivors(&self) -> usize;

    /// How many generators of the kernel end in this stage.
    fn generators(&self) -> usize;

    /// How many multiples of one of them count.
    fn order(&self, generator: usize) -> u16;

    /// The inputs that make it.
    fn generator(&self, generator: usize) -> Vec<Residue>;

    /// Finds inputs that bring the spare cells' residuals to 0, and adds what they do to those of the front.
    /// If there are none, the error has weights on the columns, 0 on the front, whose inner product is 0 with
    /// every row but not with the residuals.
    fn satisfy(&self, residuals: &mut [Residue]) -> Result<Vec<Residue>, Vec<Residue>>;

    /// The inputs that make these amounts of its own survivors.
    fn inputs_for(&self, amounts: &[Residue]) -> Vec<Residue>;

    /// Takes weights that are 0 on the spare cells, and orthogonal to the survivors. Weighs the spare cells, so
    /// that they are orthogonal to every row.
    fn weigh_spare_cells(&self, weights: &mut [Residue]);
}
