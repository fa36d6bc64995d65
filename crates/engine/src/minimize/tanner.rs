//! A system as a Tanner graph: buttons and cells, joined by wires. They may be computed, and need not be stored.

use crate::algebra::modulus::Residue;

pub(crate) trait Tanner: Clone + Sync {
    /// The buttons are numbered below this. A number that is no button's turns no cell.
    fn buttons(&self) -> usize;

    /// The cells that a button turns, each with its step.
    fn cells_of(&self, button: usize) -> impl Iterator<Item = (usize, Residue)>;

    /// The buttons that turn a cell.
    fn buttons_of(&self, cell: usize) -> impl Iterator<Item = usize>;
}
