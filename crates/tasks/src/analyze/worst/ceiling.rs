//! Upper bounds on the worst case of one part of the kernel.
//!
//! **The mean.** The best solution costs no more than the average one. Over all the solutions of a board, a button's
//! values run evenly through one class modulo its term's spacing.
//!
//! **Redundancy.** Each generator can be added until its pivot's button is at the cheapest of its class.
//!
//! **The second moment,** for two states. Term t has the weight w_t, and y_t is that less twice the weight of its
//! pressed buttons, so |y_t| <= w_t and y_t = w_t mod 2. With N the sum of the weights, the solution that member c gives
//! costs (N - f(c)) / 2, where f = sum y_t chi_t is the Walsh-Hadamard transform of y. So the best costs (N - M) / 2, for
//! the *peak* M of f. Now M - f is nowhere negative and has the mean M, which gives |y_t| <= M. Take a *star*: a set S of
//! terms, with phi = sum over S of sign(y_t) chi_t. The mean of (M - f)(a + phi)^2 is not negative either, and with the best a,
//!
//! M^2 |S| + M P >= L^2, where L = sum over S of |y_t|, and P = sum over ordered pairs in S of |y_(s + t)|.
//!
//! So many odd terms, of which few pairs add up to a term, force M up to about the square root of their number.

use hashbrown::HashMap;

use super::kernel::{Part, Term, dearest, dearest_below};
use crate::algebra::costs::Costs;
use crate::algebra::modulus::gcd;

/// A star is chosen among this many terms,
const MOST_RAYS: usize = 1 << 13;
/// or fewer, once this many pairs of them add up to a term.
const MOST_PAIRS: usize = 1 << 20;

/// No board costs more than this in the part.
pub(super) fn ceiling(part: &Part, costs: &Costs) -> u64 {
    let buttons = || part.terms.iter().flat_map(|term| &term.buttons);
    let cost = |button, value| u64::from(costs.cost(button, value));
    // Every cost is a multiple of this.
    let grain = buttons().map(|&button| u64::from(costs.price(button))).fold(0, gcd).max(1);

    let all: u64 = buttons().map(|&button| cost(button, dearest(costs, button))).sum();
    let saved = part.rows.iter().map(|row| {
        cost(row.start, dearest(costs, row.start))
            - cost(row.start, dearest_below(costs, row.start, row.entries[0]))
    });
    let average = match costs.modulus().get() {
        2 => by_second_moment(part, costs, grain),
        _ => mean(part, costs) / grain,
    };
    (all - saved.sum::<u64>()).min(average * grain)
}

fn mean(part: &Part, costs: &Costs) -> u64 {
    let mut times_modulus = 0;
    for term in &part.terms {
        for group in term.groups(costs) {
            let class =
                term.dearest_class(costs, group[0]).map(|value| u128::from(costs.cost(group[0], value)));
            times_modulus += class.sum::<u128>() * u128::from(term.spacing) * group.len() as u128;
        }
    }
    (times_modulus / u128::from(costs.modulus().get())) as u64
}

/// What is known of |y_t|.
#[derive(Clone, Copy)]
struct Magnitude {
    least: u64,
    weight: u64,
}

/// In grains.
fn by_second_moment(part: &Part, costs: &Costs, grain: u64) -> u64 {
    let magnitude = |term: &Term| {
        let prices = term.buttons.iter().map(|&button| u64::from(costs.price(button)) / grain);
        let (weight, dearest) = (prices.clone().sum::<u64>(), prices.max().unwrap_or(0));
        Magnitude { least: (2 * dearest).saturating_sub(weight).max(weight % 2), weight }
    };
    let terms = Vec::from_iter(part.terms.iter().map(magnitude));
    // Bisection: the peak is proved to be at least `peak`, and no star is known to refute `open`.
    let mut peak = terms.iter().map(|term| term.least).max().unwrap_or(0);
    let mut open = terms.iter().map(|term| u128::from(term.least).pow(2)).sum::<u128>().isqrt() as u64 + 1;
    let rays = rays(part, &terms);
    while peak < open {
        let middle = peak.midpoint(open);
        if refutes(&rays, middle) { peak = middle + 1 } else { open = middle }
    }
    (terms.iter().map(|term| term.weight).sum::<u64>() - peak) / 2
}

/// A term that may be in a star.
struct Ray {
    least: u64,
    /// Each other ray with which it adds up to a term, and that term's weight.
    pairs: Vec<(usize, u64)>,
}

fn rays(part: &Part, terms: &[Magnitude]) -> Vec<Ray> {
    if part.rows.len() > u128::BITS as usize {
        return Vec::new();
    }
    let column =
        |term: &Term| part.rows.iter().fold(0, |bits, row| bits << 1 | u128::from(row.get(term.buttons[0])));
    let by_column = Vec::from_iter(part.terms.iter().map(column).zip(terms));
    let weights: HashMap<u128, u64> = by_column.iter().map(|&(column, term)| (column, term.weight)).collect();
    let (mut rays, mut columns, mut count) = (Vec::<Ray>::new(), Vec::new(), 0);
    for (column, term) in by_column.into_iter().filter(|(_, term)| term.least > 0).take(MOST_RAYS) {
        let sums =
            columns.iter().enumerate().filter_map(|(at, other)| Some((at, *weights.get(&(column ^ other))?)));
        let pairs = Vec::from_iter(sums);
        count += pairs.len();
        if count > MOST_PAIRS {
            break;
        }
        pairs.iter().for_each(|&(at, weight)| rays[at].pairs.push((columns.len(), weight)));
        rays.push(Ray { least: term.least, pairs });
        columns.push(column);
    }
    rays
}

/// Whether some star shows that the peak is above this. From all the rays, the one that adds most to P is dropped in turn.
fn refutes(rays: &[Ray], peak: u64) -> bool {
    let load = |ray: &Ray| ray.pairs.iter().map(|&(_, weight)| weight.min(peak)).sum::<u64>();
    let mut loads = Vec::from_iter(rays.iter().map(load));
    let (mut pairs, mut length) = (loads.iter().sum::<u64>(), rays.iter().map(|ray| ray.least).sum::<u64>());
    let mut star = Vec::from_iter(0..rays.len());
    while let Some(worst) = (0..star.len()).max_by_key(|&at| loads[star[at]]) {
        let [m, size, p, l] = [peak, star.len() as u64, pairs, length].map(u128::from);
        if m * m * size + m * p < l * l {
            return true;
        }
        let dropped = star.swap_remove(worst);
        (pairs, length) = (pairs - 2 * loads[dropped], length - rays[dropped].least);
        rays[dropped].pairs.iter().for_each(|&(other, weight)| loads[other] -= weight.min(peak));
    }
    false
}
