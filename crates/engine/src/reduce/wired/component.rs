//! One connected component of a system, prepared for any right-hand side.

use std::sync::OnceLock;

use super::factors::{Factored, Factors};
use super::kernel;
use super::split::Piece;
use super::staging::Staging;
use crate::algebra::Stop;
use crate::algebra::coset::Kernel;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::Result;

/// Planning's share of the progress that is reported. The true share is not known until it has ended.
const PLANNING_SHARE: f64 = 0.1;

pub(crate) struct Component {
    /// Their numbers in the whole system, ascending.
    pub buttons: Vec<u32>,
    pub cells: Vec<u32>,
    /// A row for each button.
    pub matrix: Sparse,
    pub costs: Costs,
    factors: Factors,
    kernel: OnceLock<Kernel>,
}

impl Component {
    pub(super) fn new(piece: Piece, costs: &Costs, preparation: &Preparation) -> Result<Self> {
        let Piece { buttons, cells, matrix } = piece;
        let costs = costs.select(buttons.iter().map(|&button| button as usize));
        let factors = factorise(&matrix, &costs, preparation)?;
        Ok(Self { buttons, cells, matrix, costs, factors, kernel: OnceLock::new() })
    }

    fn factored(&self) -> Factored<'_> {
        Factored { matrix: &self.matrix, costs: &self.costs, factors: &self.factors }
    }

    /// The values of its buttons in some solution, or else weights on its cells that show why there is none.
    /// `need` is the whole system's right-hand side.
    pub(super) fn solve(&self, need: &[Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        self.factored().solve(&Vec::from_iter(self.cells.iter().map(|&cell| need[cell as usize])))
    }

    /// How many generators the kernel is given by.
    pub fn generators(&self) -> usize {
        self.factors.generators()
    }

    pub(super) fn orders(&self) -> impl Iterator<Item = u16> {
        self.factors.orders()
    }

    /// The dimension of G / pG, for the kernel G and a prime p that divides the modulus.
    pub(super) fn rank_modulo(&self, prime: u16) -> Result<usize> {
        if let Some(rank) = kernel::rank_by_orders(self.orders(), self.costs.modulus(), prime) {
            return Ok(rank);
        }
        let torsion = kernel::torsion(&self.matrix, &self.costs, prime);
        let costs = Costs::new(Modulus::new(prime), false, Vec::new());
        Ok(factorise(&torsion, &costs, &Preparation::silent(&|| false))?.generators())
    }

    /// One of the kernel's generators, as the values of its buttons.
    pub(super) fn generator(&self, number: usize) -> Vec<Residue> {
        self.factored().generator(number)
    }

    /// The kernel, written out over all its buttons. `None` if it is too large, or it was stopped.
    pub fn kernel(&self, stop: Stop) -> Option<&Kernel> {
        if let Some(kernel) = self.kernel.get() {
            return Some(kernel);
        }
        let kernel = kernel::written_out(self.factored(), stop)?;
        Some(self.kernel.get_or_init(|| kernel))
    }
}

fn factorise(matrix: &Sparse, costs: &Costs, preparation: &Preparation) -> Result<Factors> {
    let staging = Staging::best(matrix, costs.modulus(), &preparation.part(0.0, PLANNING_SHARE))?;
    Factors::new(matrix, costs, staging, &preparation.part(PLANNING_SHARE, 1.0))
}
