//! Quick proofs that a request cannot be met, for puzzles too large to list.

use hashbrown::HashMap;

use super::request::Generator;
use crate::algebra::modulus::gcd;
use crate::analyze::{distinct_endings, summary};
use crate::error::Result;
use crate::puzzle::{Rules, RulesExt};

/// A bound is skipped if it would take more steps than this.
const MOST_STEPS: u64 = 1 << 26;

/// The period of each button, and 1 where there is none.
pub(super) fn periods(rules: &Rules) -> Vec<u16> {
    let period = |place| if rules.has_button(place) { rules.period(place) } else { 1 };
    (0..rules.button_shape().places()).map(period).collect()
}

/// The fewest presses that turn a button as far as so many forward.
pub(super) fn cost(rules: &Rules, period: u16, forward: u16) -> u16 {
    if rules.is_two_way() { forward.min(period - forward) } else { forward }
}

/// The most presses that a best solution can spend on one button.
pub(super) fn most_presses(rules: &Rules, period: u16) -> u16 {
    if rules.is_two_way() { period / 2 } else { period - 1 }
}

/// No board has a higher par than this.
///
/// The best solution is no longer than the average one. Over all the solutions of a board, a button's presses
/// run evenly through one class modulo g, where g is the gcd of its period and its presses in the quiet
/// patterns. So each button adds at most the mean cost of its dearest class.
pub(super) fn highest_par(request: &Generator) -> Result<u64> {
    let rules = request.solver.rules();
    let periods = periods(rules);
    let mut spacings = periods.clone();
    // Leaving patterns out only weakens the bound.
    for pattern in request.solver.quiet_patterns()?.take((MOST_STEPS / periods.len() as u64) as usize) {
        for (button, times) in pattern.signed_buttons() {
            spacings[button] = gcd(spacings[button].into(), times.unsigned_abs().into()) as u16;
        }
    }
    // In halves of a press, rounded up.
    let dearest_mean = |&(period, spacing): &(u16, u16)| {
        let class = |first: u16| (first..period).step_by(spacing.into());
        let total = |first| class(first).map(|forward| u64::from(cost(rules, period, forward))).sum::<u64>();
        (2 * (0..spacing).map(total).max().unwrap_or(0)).div_ceil((period / spacing).into())
    };
    let mut known = HashMap::new();
    let buttons = periods.into_iter().zip(spacings);
    Ok(buttons.map(|button| *known.entry(button).or_insert_with_key(dearest_mean)).sum::<u64>() / 2)
}

/// No more boards than this have the par: there are only so many ways to press that often.
pub(super) fn most_of_par(request: &Generator, par: u64) -> u64 {
    let rules = request.solver.rules();
    let periods = periods(rules);
    let residues: u64 = periods.iter().map(|&period| u64::from(period)).sum();
    // Going one way, leaving out n of all possible presses can be done in as many ways as making n.
    let left_out = (residues - periods.len() as u64).saturating_sub(par);
    let presses = if rules.is_two_way() { par } else { par.min(left_out) };
    if presses.saturating_mul(residues) > MOST_STEPS {
        return u64::MAX;
    }
    let mut ways = vec![0u64; presses as usize + 1];
    ways[0] = 1;
    for period in periods {
        for total in (1..ways.len()).rev() {
            let rests =
                (0..period).filter_map(|forward| total.checked_sub(cost(rules, period, forward).into()));
            ways[total] = rests.fold(0, |sum, rest| ways[rest].saturating_add(sum));
        }
    }
    ways[presses as usize].saturating_mul(distinct_endings(rules, &request.goal) as u64)
}

/// How many boards are impossible, or `u64::MAX` if there are plenty.
pub(super) fn impossible_boards(request: &Generator) -> Result<u64> {
    let (rules, summary) = (request.solver.rules(), summary(request.solver, &request.goal)?);
    let mut cells = (0..rules.shape().places()).filter(|&place| rules.matters(place));
    let all = cells.try_fold(1u64, |boards, cell| boards.checked_mul(rules.states_of(cell).into()));
    Ok(match (all, summary.solvable_one_in().to_u64()) {
        (_, Some(1)) => 0,
        (Some(all), Some(one_in)) => all - all / one_in,
        _ => u64::MAX,
    })
}
