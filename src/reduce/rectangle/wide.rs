//! The congruence for any number of columns.
//!
//! With the gcd divided out it reads a x + h y = r. This finds y first, modulo a, whose degree is at
//! most the number of rows. So a board of few rows costs little, however wide, and is never turned.

use crate::algebra::bits::{self, Words};
use crate::algebra::fibonacci;
use crate::algebra::poly::Poly;

pub(super) struct Wide {
    columns: usize,
    gcd: Poly,
    /// h, which is f_n / gcd.
    across: Poly,
    /// a, which is (f_m(t + 1) mod f_n) / gcd.
    down: Poly,
    /// The inverse of h modulo a.
    inverse: Poly,
}

impl Wide {
    pub fn new(rows: usize, columns: usize) -> Self {
        let across = fibonacci::evaluate(columns, &Poly::word(0b10), |poly| poly);
        let down = fibonacci::evaluate(rows, &Poly::word(0b11), |poly| poly.modulo(&across));
        let (gcd, inverse) = across.gcd(&down);
        Self { columns, across: across.divide(&gcd).0, down: down.divide(&gcd).0, gcd, inverse }
    }

    pub fn nullity(&self) -> usize {
        self.gcd.degree().unwrap_or(0)
    }

    /// The first row's presses, for a chase that has left this in the last row.
    pub fn first_row(&self, leftover: &[u64]) -> Option<Words> {
        let (wanted, rest) = fibonacci::to_powers(&self.mirror(leftover)).divide(&self.gcd);
        if !rest.is_zero() {
            return None;
        }
        if wanted.is_zero() {
            return Some(self.row(&wanted));
        }
        let y = wanted.modulo(&self.down).times(&self.inverse).modulo(&self.down);
        Some(self.row(&(&wanted ^ &self.across.times(&y)).divide(&self.down).0))
    }

    /// The first row of the quiet pattern with the last pivot, if there is one.
    pub fn quiet_row(&self) -> Words {
        self.row(&self.across)
    }

    fn row(&self, poly: &Poly) -> Words {
        self.mirror(&fibonacci::from_powers(poly, bits::words_for(self.columns)))
    }

    fn mirror(&self, row: &[u64]) -> Words {
        let unused = 64 * row.len() - self.columns;
        let reversed = |at: usize| row.get(at).map_or(0, |word| u128::from(word.reverse_bits()));
        let word = |at: usize| (((reversed(at.wrapping_sub(1)) << 64) | reversed(at)) >> unused) as u64;
        (0..row.len()).rev().map(word).collect()
    }
}
