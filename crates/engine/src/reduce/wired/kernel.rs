//! The kernel of a component as a whole: written out over all its buttons, and its rank modulo a prime.

use super::factors::Factored;
use crate::algebra::Stop;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::coset::Kernel;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Modulus;
use crate::algebra::sparse::Sparse;

/// The kernel in reduced echelon form, which does not depend on the chase. `None` if it is too large, or it
/// was stopped.
pub(super) fn written_out(system: Factored, stop: Stop) -> Option<Kernel> {
    let (generators, modulus) = (system.factors.generators(), system.costs.modulus());
    if !Kernel::fits(modulus, generators, system.matrix.rows()) {
        return None;
    }
    if modulus.get() == 2 {
        return Kernel::of_bits(packed_generators(system, stop)?, stop);
    }
    Kernel::of_residues(modulus, (0..generators).map(|number| system.generator(number)), stop)
}

/// The generators of a two-state kernel. They are chased 64 at a time, one in each bit of a word.
fn packed_generators(system: Factored, stop: Stop) -> Option<BitMatrix> {
    let (matrix, generators) = (system.matrix, system.factors.generators());
    let mut rows = BitMatrix::zeros(generators, matrix.rows());
    for first in (0..generators).step_by(64) {
        let batch = first..generators.min(first + 64);
        let (mut presses, mut residuals) = (vec![0u64; matrix.rows()], vec![0; matrix.columns()]);
        for number in batch.clone() {
            if stop() {
                return None;
            }
            system.seeds_of_generator(number, &mut |button, _| presses[button] |= 1 << (number - first));
        }
        for step in system.chase().steps {
            let button = step.button as usize;
            let lanes = step.cell().map_or(presses[button], |cell| residuals[cell]);
            matrix.support(button).for_each(|cell| residuals[cell] ^= lanes);
            presses[button] = lanes;
        }
        for (word, buttons) in presses.chunks(64).enumerate() {
            let tile = bits::transpose_tile(buttons.iter().copied());
            batch.clone().zip(tile).for_each(|(number, bits)| rows.row_mut(number)[word] = bits);
        }
    }
    Some(rows)
}

/// The dimension of G / pG, if the orders of the kernel G's generators tell it.
pub(crate) fn rank_by_orders(
    orders: impl Iterator<Item = u16>,
    modulus: Modulus,
    prime: u16,
) -> Option<usize> {
    let with_the_factor = orders.filter(|order| order.is_multiple_of(prime)).count();
    // They tell only G's size, which modulo 4 is the same for Z/4 and for Z/2 x Z/2.
    (with_the_factor <= 1 || !(modulus.get() / prime).is_multiple_of(prime)).then_some(with_the_factor)
}

/// A system modulo a prime p, whose kernel is the p-torsion { x : p x = 0 } of this one's kernel G. That has the
/// same dimension as G / pG.
///
/// A button whose period p divides may be pressed a multiple of period / p times, and the others not at all.
/// So many presses turn each cell by a multiple of k / p.
pub(super) fn torsion(matrix: &Sparse, costs: &Costs, prime: u16) -> Sparse {
    let (modulus, mut torsion) = (costs.modulus(), Sparse::new(matrix.columns(), matrix.entries()));
    for button in 0..matrix.rows() {
        let period = modulus.get() / costs.unit(button);
        if period.is_multiple_of(prime) {
            let scaled = |entry| modulus.times(entry, period / prime) / (modulus.get() / prime);
            torsion.push_row(matrix.row(button).map(|(cell, entry)| (cell, scaled(entry))));
        }
    }
    torsion
}
