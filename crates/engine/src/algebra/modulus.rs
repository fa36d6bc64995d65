//! Arithmetic in Z/k, the integers modulo a k from 2 to 65,535, by Barrett reduction.
//!
//! With r = floor(2^n / k), the quotient floor(x r / 2^n) of an n-bit x is at most one short. So
//! x mod k takes two multiplications and a minimum, with no division and no branch, and loops over it
//! are vectorised.

/// A number from 0 to k - 1.
pub type Residue = u16;

/// k, with its reciprocal.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub struct Modulus {
    value: u16,
    /// floor(2^32 / k). Its upper half is floor(2^16 / k).
    reciprocal: u32,
}

impl Modulus {
    /// Takes k, which is at least 2.
    pub fn new(value: u16) -> Self {
        Self { value, reciprocal: ((1 << 32) / u64::from(value)) as u32 }
    }

    /// k itself.
    #[inline(always)]
    pub fn get(self) -> u16 {
        self.value
    }

    /// The number mod k.
    #[inline(always)]
    pub fn reduce(self, number: u64) -> Residue {
        match u32::try_from(number) {
            Ok(small) => self.reduce_32(small),
            Err(_) => (number % u64::from(self.value)) as Residue,
        }
    }

    /// The same for a number that may be negative.
    #[inline(always)]
    pub fn of_signed(self, number: i32) -> Residue {
        let size = self.reduce_32(number.unsigned_abs());
        if number < 0 { self.negative(size) } else { size }
    }

    #[inline(always)]
    fn reduce_32(self, number: u32) -> Residue {
        let quotient = ((u64::from(number) * u64::from(self.reciprocal)) >> 32) as u32;
        let rest = number.wrapping_sub(quotient.wrapping_mul(self.value.into()));
        rest.min(rest.wrapping_sub(self.value.into())) as Residue
    }

    #[inline(always)]
    fn reduce_16(self, number: u16) -> Residue {
        let quotient = ((u32::from(number) * (self.reciprocal >> 16)) >> 16) as u16;
        let rest = number.wrapping_sub(quotient.wrapping_mul(self.value));
        rest.min(rest.wrapping_sub(self.value))
    }

    /// For a number below 256.
    #[inline(always)]
    fn reduce_8(self, number: u16) -> Residue {
        let quotient = number.wrapping_mul((self.reciprocal >> 24) as u16) >> 8;
        let rest = number.wrapping_sub(quotient.wrapping_mul(self.value));
        rest.min(rest.wrapping_sub(self.value))
    }

    /// a + b mod k.
    #[inline(always)]
    pub fn add(self, a: Residue, b: Residue) -> Residue {
        let (sum, gap) = (a.wrapping_add(b), self.value.wrapping_sub(b));
        if a >= gap { a.wrapping_sub(gap) } else { sum }
    }

    /// -a mod k.
    #[inline(always)]
    pub fn negative(self, a: Residue) -> Residue {
        if a == 0 { 0 } else { self.value - a }
    }

    /// a - b mod k.
    #[inline(always)]
    pub fn subtract(self, a: Residue, b: Residue) -> Residue {
        self.add(a, self.negative(b))
    }

    /// a b mod k.
    #[inline(always)]
    pub fn times(self, a: Residue, b: Residue) -> Residue {
        self.reduce_32(u32::from(a) * u32::from(b))
    }

    /// `None` unless `a` is a unit, which is to say coprime to k.
    pub fn inverse(self, a: Residue) -> Option<Residue> {
        let (divisor, factor) = self.bezout(a);
        (divisor == 1).then_some(factor)
    }

    /// A unit u with u a = gcd(a, k). `a` is not 0.
    pub fn unit_to_divisor(self, a: Residue) -> Residue {
        // Every factor + i k / gcd does the same to `a`, and one of them is a unit.
        let (divisor, factor) = self.bezout(a);
        let candidates = std::iter::successors(Some(factor), |&last| {
            Some(self.add(last, self.value / divisor % self.value))
        });
        candidates
            .take(divisor.into())
            .find(|&unit| gcd(unit.into(), self.value.into()) == 1)
            .expect("one is a unit")
    }

    /// Extended Euclid: g = gcd(a, k), and an f with f a = g.
    fn bezout(self, a: Residue) -> (u16, Residue) {
        let (mut larger, mut smaller) = ((self.value, 0), (a, 1));
        while smaller.0 != 0 {
            let factor = self.subtract(larger.1, self.times(larger.0 / smaller.0, smaller.1));
            (larger, smaller) = (smaller, (larger.0 % smaller.0, factor));
        }
        larger
    }

    /// Adds `factor` times `source` to `target`.
    #[inline(always)]
    pub fn add_multiple(self, target: &mut [Residue], source: &[Residue], factor: Residue) {
        let pairs = target.iter_mut().zip(source);
        // Up to 256, a + b c stays within 16 bits, so a vector has twice the lanes. Up to 16, so does its product with r.
        if self.value <= 16 {
            for (target, &source) in pairs {
                *target = self.reduce_8(target.wrapping_add(source.wrapping_mul(factor)));
            }
        } else if self.value <= 256 {
            for (target, &source) in pairs {
                *target = self.reduce_16(target.wrapping_add(source.wrapping_mul(factor)));
            }
        } else {
            for (target, &source) in pairs {
                *target = self.reduce_32(u32::from(*target) + u32::from(source) * u32::from(factor));
            }
        }
    }

    /// The inner product.
    pub fn dot(self, a: &[Residue], b: &[Residue]) -> Residue {
        self.reduce(a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum())
    }
}

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of two numbers that are not 0.
pub(crate) fn lcm(a: u64, b: u64) -> u64 {
    a / gcd(a, b) * b
}

/// The prime factors, ascending, each as often as it divides the number.
pub fn prime_factors(mut number: u16) -> impl Iterator<Item = u16> {
    let mut prime = 2;
    std::iter::from_fn(move || {
        prime = (prime..=number).find(|&divisor| number.is_multiple_of(divisor))?;
        number /= prime;
        Some(prime)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::simd;
    use crate::testing::Random;

    #[test]
    fn equals_the_remainder_operator() {
        let mut random = Random::new(1);
        for value in (2..=258).chain([360, 32_768, 55_440, 65_521, 65_535]) {
            let (modulus, k) = (Modulus::new(value), u64::from(value));
            assert_eq!(prime_factors(value).map(u64::from).product::<u64>(), k);
            for shift in 0..64 {
                let number = random.word() >> shift;
                assert_eq!(u64::from(modulus.reduce(number)), number % k);
            }
            let residues: Vec<Residue> =
                (0..70).map(|_| random.below(value.into()) as u16).chain([value - 1]).collect();
            for &a in residues.iter().filter(|&&a| a != 0) {
                assert_eq!((modulus.add(a, value - 1), modulus.add(a, 0)), (a - 1, a));
                let unit = modulus.unit_to_divisor(a);
                assert_eq!(u64::from(modulus.times(a, unit)), gcd(a.into(), k));
                assert_eq!(modulus.inverse(unit).map(|inverse| modulus.times(inverse, unit)), Some(1));
            }
            simd::on_each_backend(|| {
                let mut sums = residues.clone();
                simd::widened(
                    #[inline(always)]
                    || modulus.add_multiple(&mut sums, &residues, value - 2),
                );
                assert!(sums.iter().zip(&residues).all(|(&sum, &a)| sum == modulus.negative(a)));
            });
        }
    }
}
