//! How many boards need each number of presses.
//!
//! Where each board has one solution, that is how many ways there are to press so often: the coefficients of the
//! product, over the buttons, of the sum of z^cost over a button's values. Otherwise the boards are listed.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::space::Space;
use super::summary::{distinct_endings, summary};
use super::{distances, layers};
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::limits;
use crate::puzzle::{Goal, Rules};
use crate::solver::{Budget, SolutionCountExt, Solver};

/// The bits of a whole number that a reader of JSON is sure to keep.
const JSON_BITS: u64 = 53;

/// At each index, how many boards need just that many presses, or with costs, that cost. It serializes as a list of
/// numbers; or if one of them reaches 2^53, of decimal strings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number[] | string[]"))]
pub struct Histogram(Vec<BigUint>);

impl Histogram {
    /// The last index.
    pub fn worst_case(&self) -> u64 {
        self.0.len() as u64 - 1
    }

    /// The counts, in decimal.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = String> {
        self.0.iter().map(BigUint::to_string)
    }

    /// The counts, if they all fit.
    pub fn to_u64s(&self) -> Option<Vec<u64>> {
        self.0.iter().map(|count| count.try_into().ok()).collect()
    }

    /// Their sum, in decimal.
    pub fn total(&self) -> String {
        self.0.iter().sum::<BigUint>().to_string()
    }

    /// The counts as bars, rounded up, of which the longest has this length.
    pub fn bars(&self, longest: usize) -> impl ExactSizeIterator<Item = usize> {
        let most = self.0.iter().max().cloned().unwrap_or_default();
        self.0
            .iter()
            .map(move |count| ((count * longest + &most - 1u8) / &most).try_into().unwrap_or(longest))
    }
}

impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64s().filter(|counts| counts.iter().all(|count| count >> JSON_BITS == 0)) {
            Some(counts) => counts.serialize(serializer),
            None => serializer.collect_seq(self.counts()),
        }
    }
}

/// How many boards need 0 presses at best, how many need 1, and so on up to the worst case. With costs, it is by
/// their least cost.
///
/// # Errors
/// At once, if the puzzle has more than 2^28 solvable boards and quiet patterns too, or very many buttons, or if the goal
/// does not fit the rules. Counts past 64 bits need [`tasks::analyze`](crate::tasks::analyze).
pub fn histogram(rules: &Rules, goal: &Goal) -> Result<Vec<u64>> {
    let counts = match has_formula(rules) {
        true => by_formula(&Solver::new(rules), goal, &Budget::unlimited())?,
        false => None,
    };
    let counts = counts.map_or_else(|| by_listing(rules, goal, &Budget::unlimited()), Ok)?;
    counts.to_u64s().ok_or_else(|| Error::too_large("the counts of this histogram do not fit 64 bits"))
}

/// Whether the formula is within the limits, should there be no quiet pattern.
pub(crate) fn has_formula(rules: &Rules) -> bool {
    let places = rules.button_shape().places() as u64;
    let is_small = |worst: u64| worst <= limits::HISTOGRAM_COST && worst * places <= limits::HISTOGRAM_PAIRS;
    let dearest = |(price, period): (usize, usize)| {
        (price * if rules.is_two_way() { period / 2 } else { period - 1 }) as u64
    };
    !rules.is_ordered() && is_small(places) && is_small(buttons(rules).map(dearest).sum())
}

/// `None` unless each solvable board has one solution.
pub(crate) fn by_formula(solver: &Solver, goal: &Goal, budget: &Budget) -> Result<Option<Histogram>> {
    let rules = solver.rules();
    if !summary(solver, goal)?.solutions().is_one() {
        return Ok(None);
    }
    let mut counts = vec![BigUint::from(distinct_endings(rules, goal))];
    for (price, period) in buttons(rules) {
        if budget.is_asked_to_stop() {
            return Err(stopped());
        }
        counts = match rules.is_two_way() {
            false => times_series(&counts, price, period - 1),
            true => {
                let mut forward = times_series(&counts, price, period / 2);
                let backward = times_series(&counts, price, (period - 1) / 2);
                forward.iter_mut().zip(backward).for_each(|(sum, more)| *sum += more);
                // Both count not pressing at all.
                forward.iter_mut().zip(counts).for_each(|(sum, twice)| *sum -= twice);
                forward
            }
        };
    }
    Ok(Some(Histogram(counts)))
}

pub(crate) fn by_listing(rules: &Rules, goal: &Goal, budget: &Budget) -> Result<Histogram> {
    let counts = match rules.is_ordered() || rules.has_costs() {
        true => {
            distances::list(rules, goal, budget).map(|listed| listed.is_complete.then_some(listed.counts))?
        }
        false => layers::counts(&Space::new(rules, goal)?, budget)?,
    };
    Ok(Histogram(counts.ok_or_else(stopped)?.into_iter().map(BigUint::from).collect()))
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "counting the boards was stopped before its end")
}

/// The price and the period of each.
fn buttons(rules: &Rules) -> impl Iterator<Item = (usize, usize)> {
    let places = (0..rules.button_shape().places()).filter(|&place| rules.has_button(place));
    places.map(|button| (rules.cost_of(button).into(), rules.period(button).into()))
}

/// A polynomial times 1 + z^price + ... + z^(most price), by a sliding sum.
fn times_series(counts: &[BigUint], price: usize, most: usize) -> Vec<BigUint> {
    if price == 0 {
        return counts.iter().map(|count| count * (most + 1)).collect();
    }
    let mut product = counts.to_vec();
    product.resize(counts.len() + most * price, BigUint::ZERO);
    for at in price..product.len() {
        let (earlier, rest) = product.split_at_mut(at);
        rest[0] += &earlier[at - price];
        at.checked_sub((most + 1) * price).into_iter().for_each(|left| rest[0] -= &counts[left]);
    }
    product
}
