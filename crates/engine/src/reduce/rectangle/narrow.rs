//! The congruence f_m(t + 1) x = r (mod f_n) for n up to 64, with each polynomial in one integer.
//!
//! With g the gcd, the solution of least degree is x = (r / g) (f_m(t + 1) / g)^-1 (mod f_n / g).

use crate::algebra::fibonacci::{word_from_powers, word_to_powers};

pub(super) struct NarrowCongruence {
    columns: usize,
    gcd: u128,
    /// f_n / gcd.
    modulus: u128,
    /// The inverse of f_m(t + 1) / gcd, under that modulus.
    inverse: u128,
}

impl NarrowCongruence {
    pub fn new(rows: usize, columns: usize) -> Self {
        // `across` is f_n(t), and `down` is f_m(t + 1) mod f_n. Of p and p + f_n, the less is the reduced one.
        let (across, _) =
            (0..columns).fold((1u128, 0), |(current, previous), _| ((current << 1) ^ previous, current));
        let (down, _) = (0..rows).fold((1u128, 0), |(current, previous), _| {
            let next = (current << 1) ^ current ^ previous;
            (next.min(next ^ across), current)
        });
        // Extended Euclid: each remainder is factor x `down` (mod f_n). When the remainder reaches 0, its
        // factor is f_n / gcd.
        let (mut gcd, mut inverse, mut rest, mut modulus) = (across, 0, down, 1);
        while rest != 0 {
            while let Some(shift) = rest.leading_zeros().checked_sub(gcd.leading_zeros()) {
                gcd ^= rest << shift;
                inverse ^= modulus << shift;
            }
            (gcd, inverse, rest, modulus) = (rest, modulus, gcd, inverse);
        }
        Self { columns, gcd, modulus, inverse }
    }

    pub fn nullity(&self) -> usize {
        self.gcd.ilog2() as usize
    }

    /// The first row's presses x for this residual. `None` unless the gcd divides it.
    pub fn first_row(&self, residual: u64) -> Option<u64> {
        let mut rest = u128::from(word_to_powers(self.mirror(residual)));
        let (nullity, mut product) = (self.nullity(), 0u128);
        // Each bit of the quotient by the gcd goes straight into Horner's rule for the product.
        for shift in (0..self.columns - nullity).rev() {
            let bit = ((rest >> (shift + nullity)) & 1).wrapping_neg();
            rest ^= (self.gcd << shift) & bit;
            product = (product << 1) ^ (self.inverse & bit);
            product = product.min(product ^ self.modulus);
        }
        (rest == 0).then(|| self.row(product))
    }

    /// f_n / gcd as a row: the first row of the quiet pattern with the last pivot, if there is one.
    pub fn kernel_generator(&self) -> u64 {
        self.row(self.modulus)
    }

    /// From powers of t to a row of the board.
    fn row(&self, poly: u128) -> u64 {
        self.mirror(word_from_powers(poly as u64))
    }

    /// Reverses a row, because f_0 stands for the last column.
    fn mirror(&self, row: u64) -> u64 {
        row.reverse_bits() >> (64 - self.columns)
    }
}
