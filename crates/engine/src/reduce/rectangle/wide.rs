//! The congruence f_m(t + 1) x = r (mod f_n) for any n.
//!
//! With the gcd divided out it is Bézout's equation a x + h y = r. This finds y first, modulo a, whose
//! degree is at most m. So a board of few rows costs little, however wide, and is never transposed.

use crate::algebra::bits::{self, Words};
use crate::algebra::fibonacci;
use crate::algebra::poly::Poly;

pub(super) struct WideCongruence {
    columns: usize,
    gcd: Poly,
    /// h, which is f_n / gcd.
    across: Poly,
    /// a, which is (f_m(t + 1) mod f_n) / gcd.
    down: Poly,
    /// The inverse of h modulo a.
    inverse: Poly,
}

impl WideCongruence {
    pub fn new(rows: usize, columns: usize) -> Self {
        let across = fibonacci::evaluate(columns, &Poly::word(0b10), |poly| poly);
        let down = fibonacci::evaluate(rows, &Poly::word(0b11), |poly| poly.modulo(&across));
        let (gcd, inverse) = across.gcd(&down);
        Self { columns, across: across.divide(&gcd).0, down: down.divide(&gcd).0, gcd, inverse }
    }

    pub fn nullity(&self) -> usize {
        self.gcd.degree().unwrap_or(0)
    }

    /// The first row's presses x for this residual. `None` unless the gcd divides it.
    pub fn first_row(&self, residual: &[u64]) -> Option<Words> {
        let (wanted, rest) = fibonacci::to_powers(&self.mirror(residual)).divide(&self.gcd);
        if !rest.is_zero() {
            return None;
        }
        if wanted.is_zero() {
            return Some(self.row(&wanted));
        }
        let y = wanted.modulo(&self.down).times(&self.inverse).modulo(&self.down);
        Some(self.row(&(&wanted ^ &self.across.times(&y)).divide(&self.down).0))
    }

    /// f_n / gcd as a row: the first row of the quiet pattern with the last pivot, if there is one.
    pub fn kernel_generator(&self) -> Words {
        self.row(&self.across)
    }

    /// From powers of t to a row of the board.
    fn row(&self, poly: &Poly) -> Words {
        self.mirror(&fibonacci::from_powers(poly, bits::words_for(self.columns)))
    }

    /// Reverses a row, because f_0 stands for the last column.
    fn mirror(&self, row: &[u64]) -> Words {
        let unused = 64 * row.len() - self.columns;
        let reversed = |at: usize| row.get(at).map_or(0, |word| u128::from(word.reverse_bits()));
        let word = |at: usize| (((reversed(at.wrapping_sub(1)) << 64) | reversed(at)) >> unused) as u64;
        (0..row.len()).rev().map(word).collect()
    }
}
