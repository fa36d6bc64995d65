//! The congruence for at most 64 columns, in registers.

use crate::algebra::fibonacci::{word_from_powers, word_to_powers};

pub(super) struct Narrow {
    columns: usize,
    gcd: u128,
    /// f_n / gcd.
    modulus: u128,
    /// The inverse of f_m(t + 1) / gcd, under that modulus.
    inverse: u128,
}

impl Narrow {
    pub fn new(rows: usize, columns: usize) -> Self {
        let (across, _) =
            (0..columns).fold((1u128, 0), |(current, previous), _| ((current << 1) ^ previous, current));
        let (down, _) = (0..rows).fold((1u128, 0), |(current, previous), _| {
            let next = (current << 1) ^ current ^ previous;
            (next.min(next ^ across), current)
        });
        // Each remainder is its factor times `down`. The factor that ends beside 0 is f_n / gcd.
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

    /// The first row's presses, for a chase that has left this in the last row.
    pub fn first_row(&self, leftover: u64) -> Option<u64> {
        let mut rest = u128::from(word_to_powers(self.mirror(leftover)));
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

    /// The first row of the quiet pattern with the last pivot, if there is one.
    pub fn quiet_row(&self) -> u64 {
        self.row(self.modulus)
    }

    fn row(&self, poly: u128) -> u64 {
        self.mirror(word_from_powers(poly as u64))
    }

    fn mirror(&self, row: u64) -> u64 {
        row.reverse_bits() >> (64 - self.columns)
    }
}
