//! The ring GF(2)\[t\], with 64 coefficients to a word and carry-less multiplication of words.
//!
//! Schoolbook products, Barrett's division and Lehmer's gcd are all quadratic in words.
//! At degree 100,000 that is
//! milliseconds, far less than one pass over a board so wide.

use std::ops::BitXor;

use super::bits;
use super::simd::{self, Simd, VectorKernel};

/// Bit `i` is the coefficient of t^i. The last word is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Poly(Vec<u64>);

impl Poly {
    pub fn new(mut words: Vec<u64>) -> Self {
        while words.last() == Some(&0) {
            words.pop();
        }
        Self(words)
    }

    pub fn word(word: u64) -> Self {
        Self::new(vec![word])
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` for zero.
    pub fn degree(&self) -> Option<usize> {
        self.0.last().map(|last| 64 * (self.0.len() - 1) + last.ilog2() as usize)
    }

    pub fn times(&self, other: &Self) -> Self {
        let (short, long) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        let mut product = vec![0; short.0.len() + long.0.len()];
        for (at, &factor) in short.0.iter().enumerate() {
            add_multiple(&mut product[at..], &long.0, factor);
        }
        Self::new(product)
    }

    /// The Frobenius map: p(t)^2 = p(t^2) over GF(2), so bit i moves to bit 2i.
    pub fn squared(&self) -> Self {
        let spread = |half: u64| {
            let steps = [16, 8, 4, 2, 1].into_iter();
            steps.fold(half, |word, by| (word | (word << by)) & (u64::MAX / ((1 << by) + 1)))
        };
        Self::new(self.0.iter().flat_map(|word| [spread(word & 0xffff_ffff), spread(word >> 32)]).collect())
    }

    /// The quotient, a word at a time by Barrett's method, and the remainder. `divisor` is not zero.
    pub fn divide(&self, divisor: &Self) -> (Self, Self) {
        let degree = divisor.degree().expect("the divisor is not zero");
        let Some(excess) = self.degree().and_then(|leading| leading.checked_sub(degree)) else {
            return (Self::default(), self.clone());
        };
        let reciprocal = reciprocal(window(&divisor.0, degree as isize - 64));
        let mut quotient = vec![0; excess / 64 + 1];
        let mut rest = self.0.clone();
        rest.resize(quotient.len() + divisor.0.len(), 0);
        for (at, digit) in quotient.iter_mut().enumerate().rev() {
            let top = window(&rest, (degree + 64 * at) as isize);
            let mut product = [0, top];
            add_multiple(&mut product, &[reciprocal], top);
            *digit = product[1];
            add_multiple(&mut rest[at..], &divisor.0, *digit);
        }
        (Self::new(quotient), Self::new(rest))
    }

    pub fn modulo(&self, divisor: &Self) -> Self {
        self.divide(divisor).1
    }

    /// Extended Euclid: the gcd g, and the Bézout factor v with v x `self` = g (mod `other`).
    ///
    /// Throughout, `pair[i]` = `factors[i]` x `self` (mod `other`). By Lehmer's method, a run of steps
    /// is worked out on the leading 128 coefficients alone, and applied as one 2 x 2 matrix of words.
    pub fn gcd(&self, other: &Self) -> (Self, Self) {
        let mut pair = [self.clone(), other.clone()];
        let mut factors = [Self::word(1), Self::default()];
        loop {
            if pair[0].degree() < pair[1].degree() {
                pair.swap(0, 1);
                factors.swap(0, 1);
            }
            let (Some(high), Some(low)) = (pair[0].degree(), pair[1].degree()) else {
                let ([gcd, _], [factor, _]) = (pair, factors);
                return (gcd, factor);
            };
            if high - low >= u64::BITS as usize {
                // The quotient would not fit a word of that matrix.
                let (quotient, rest) = pair[0].divide(&pair[1]);
                pair[0] = rest;
                factors[0] = &factors[0] ^ &quotient.times(&factors[1]);
            } else {
                let steps = euclid_steps(pair.each_ref().map(|poly| poly.top_bits(high)));
                pair = steps.map(|step| combine(&pair, step));
                factors = steps.map(|step| combine(&factors, step));
            }
        }
    }

    /// The 128 coefficients from t^`highest` down.
    fn top_bits(&self, highest: usize) -> u128 {
        let part = |below: isize| u128::from(window(&self.0, highest as isize - below));
        (part(63) << 64) | part(127)
    }
}

impl BitXor for &Poly {
    type Output = Poly;

    fn bitxor(self, other: Self) -> Poly {
        let mut sum = self.0.clone();
        sum.resize(sum.len().max(other.0.len()), 0);
        bits::xor_into(&mut sum, &other.0);
        Poly::new(sum)
    }
}

/// The 64 bits from `start` up, with zeros outside the words.
fn window(words: &[u64], start: isize) -> u64 {
    let word =
        |at: isize| usize::try_from(at).ok().and_then(|at| words.get(at)).map_or(0, |&word| word.into());
    let (low, high): (u128, u128) = (word(start.div_euclid(64)), word(start.div_euclid(64) + 1));
    (((high << 64) | low) >> start.rem_euclid(64)) as u64
}

/// Barrett's reciprocal: the quotient of t^128 by t^64 + `low`, without its leading term t^64.
fn reciprocal(low: u64) -> u64 {
    let (mut quotient, mut rest) = (0, low);
    for _ in 0..64 {
        let bit = rest >> 63;
        quotient = (quotient << 1) | bit;
        rest = (rest << 1) ^ (low * bit);
    }
    quotient
}

/// The product of Euclid's steps on (x, y), as the rows that give the two last remainders. It stops when
/// y falls below degree 64, where the coefficients that were cut off would begin to matter.
fn euclid_steps([mut x, mut y]: [u128; 2]) -> [[u64; 2]; 2] {
    let (mut for_x, mut for_y) = ([1, 0], [0, 1]);
    while y >> 64 != 0 {
        while let Some(shift) = y.leading_zeros().checked_sub(x.leading_zeros()) {
            x ^= y << shift;
            for_x = [for_x[0] ^ (for_y[0] << shift), for_x[1] ^ (for_y[1] << shift)];
        }
        (x, y, for_x, for_y) = (y, x, for_y, for_x);
    }
    [for_x, for_y]
}

/// The linear combination of two polynomials with these factors.
fn combine(polys: &[Poly; 2], factors: [u64; 2]) -> Poly {
    let mut sum = vec![0; polys[0].0.len().max(polys[1].0.len()) + 1];
    add_multiple(&mut sum, &polys[0].0, factors[0]);
    add_multiple(&mut sum, &polys[1].0, factors[1]);
    Poly::new(sum)
}

/// Adds `source` times `factor` to `target`, which is longer.
fn add_multiple(target: &mut [u64], source: &[u64], factor: u64) {
    struct AddMultiple<'a>(&'a mut [u64], &'a [u64], u64);
    impl VectorKernel for AddMultiple<'_> {
        type Output = ();
        const COUNTS_ONES: bool = false;
        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            let Self(target, source, factor) = self;
            let mut carry = 0;
            for (target, &word) in target.iter_mut().zip(source) {
                let product = simd.carryless(factor, word);
                *target ^= product as u64 ^ carry;
                carry = (product >> 64) as u64;
            }
            target[source.len()] ^= carry;
        }
    }
    simd::run(AddMultiple(target, source, factor));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    fn random(random: &mut Random) -> Poly {
        let length = [1, 2, 63, 64, 65, 127, 128, 129, 1 + random.below(700)][random.below(9)];
        let mut words = random.matrix(1, length).row(0).to_vec();
        words[(length - 1) / 64] |= 1 << ((length - 1) % 64);
        Poly::new(words)
    }

    fn times_bit_by_bit(a: &Poly, b: &Poly) -> Poly {
        let mut product = vec![0; a.0.len() + b.0.len()];
        for i in bits::ones(&a.0) {
            bits::ones(&b.0).for_each(|j| bits::flip(&mut product, i + j));
        }
        Poly::new(product)
    }

    #[test]
    fn products_and_quotients_equal_the_schoolbook_ones() {
        simd::on_each_backend(|| {
            let mut seeded = Random::new(1);
            for _ in 0..200 {
                let (a, b) = (random(&mut seeded), random(&mut seeded));
                assert_eq!(a.times(&b), times_bit_by_bit(&a, &b));
                assert_eq!(a.squared(), times_bit_by_bit(&a, &a));
                let (quotient, rest) = a.divide(&b);
                assert!(rest.degree() < b.degree());
                assert_eq!(&times_bit_by_bit(&quotient, &b) ^ &rest, a);
            }
        });
    }

    #[test]
    fn the_gcd_divides_both_and_is_a_combination_of_them() {
        let mut seeded = Random::new(2);
        simd::on_each_backend(|| {
            for _ in 0..300 {
                let common = random(&mut seeded);
                let (a, b) = (random(&mut seeded).times(&common), random(&mut seeded).times(&common));
                let (gcd, factor) = a.gcd(&b);
                assert!(a.modulo(&gcd).is_zero() && b.modulo(&gcd).is_zero());
                assert!((&factor.times(&a) ^ &gcd).modulo(&b).is_zero());
            }
        });
    }
}
