//! Numbers of solutions, which outgrow every machine integer.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

/// A whole number of any size, at least 1. It displays in decimal.
///
/// ```
/// use fliptile::{Rules, Solver};
///
/// let solutions = Solver::new(&Rules::grid(79, 79).build()?).solutions()?;
/// assert_eq!(solutions.to_string(), "18446744073709551616");
/// assert_eq!(solutions.to_u64(), None);
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionCount {
    twos: u64,
    /// The odd factor, unless it is 1. Two-state puzzles never allocate.
    odd: Option<Arc<BigUint>>,
}

impl SolutionCount {
    pub(crate) fn power_of_two(twos: u64) -> Self {
        Self { twos, odd: None }
    }

    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        (self.twos < 64).then(|| self.to_big().try_into().ok()).flatten()
    }
}

/// How the inner crates calculate with a [`SolutionCount`].
pub trait SolutionCountExt {
    /// `number` is not 0.
    fn from_big(number: BigUint) -> Self;

    /// The product of factors that are not 0.
    fn product(factors: impl Iterator<Item = u16>) -> Self;

    /// Whether it is 1.
    fn is_one(&self) -> bool;

    /// The number in full.
    fn to_big(&self) -> BigUint;

    /// `factor` is not 0.
    fn times(self, factor: usize) -> Self;
}

impl SolutionCountExt for SolutionCount {
    fn from_big(number: BigUint) -> Self {
        let twos = number.trailing_zeros().unwrap_or(0);
        let odd = number >> twos;
        Self { twos, odd: (odd.bits() > 1).then(|| Arc::new(odd)) }
    }

    fn product(factors: impl Iterator<Item = u16>) -> Self {
        // Equal factors are taken as one power: a million of them one by one would take quadratic time.
        let mut exponents = std::collections::BTreeMap::<u16, i64>::new();
        let mut twos = 0;
        for factor in factors {
            twos += u64::from(factor.trailing_zeros());
            if !factor.is_power_of_two() {
                *exponents.entry(factor >> factor.trailing_zeros()).or_default() += 1;
            }
        }
        let powers = exponents.into_iter().map(|(odd, exponent)| BigUint::from(odd).pow(exponent as u32));
        Self { twos, odd: powers.reduce(|product, power| product * power).map(Arc::new) }
    }

    #[inline]
    fn is_one(&self) -> bool {
        self.twos == 0 && self.odd.is_none()
    }

    fn to_big(&self) -> BigUint {
        self.odd.as_deref().cloned().unwrap_or_else(|| 1u8.into()) << self.twos
    }

    fn times(self, factor: usize) -> Self {
        if factor.is_power_of_two() {
            return Self { twos: self.twos + u64::from(factor.ilog2()), ..self };
        }
        Self::from_big(self.to_big() * factor)
    }
}

impl fmt::Display for SolutionCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_big().fmt(f)
    }
}
