//! Quick proofs that a request cannot be met, for puzzles too large to list.

use super::request::Generator;
use crate::algebra::modulus::gcd;
use crate::analyze::{distinct_endings, summary};
use crate::error::Result;
use crate::puzzle::{GoalExt, Rules, RulesExt};

/// A bound is skipped if it would take more steps than this.
const MOST_STEPS: u64 = 1 << 26;

/// The period of each button, and 1 where there is none.
pub(super) fn periods(rules: &Rules) -> Vec<u16> {
    let period = |place| if rules.has_button(place) { rules.period(place) } else { 1 };
    (0..rules.button_shape().places()).map(period).collect()
}

/// The fewest presses that turn a button as far as so many forward.
fn cost(rules: &Rules, period: u16, forward: u16) -> u16 {
    if rules.is_two_way() { forward.min(period - forward) } else { forward }
}

/// The most presses that a best solution can spend on one button.
pub(super) fn most_presses(rules: &Rules, period: u16) -> u16 {
    if rules.is_two_way() { period / 2 } else { period - 1 }
}

/// What it costs to press every button as often as can be of use.
pub(super) fn dearest(rules: &Rules) -> u64 {
    let cost = |(button, period)| u64::from(most_presses(rules, period)) * u64::from(rules.cost_of(button));
    periods(rules).into_iter().enumerate().map(cost).sum()
}

/// Why costs or the order of the moves leave no board of this par, if that is plain.
pub(super) fn why_none(request: &Generator, par: u64) -> Option<String> {
    let rules = request.solver.rules();
    let mut buttons = (0..rules.button_shape().places()).filter(|&place| rules.has_button(place));
    let Some(only) = rules.only().filter(|_| par > 0) else {
        let grain = buttons.map(|button| rules.cost_of(button).into()).fold(0, gcd);
        return (grain > 1 && !par.is_multiple_of(grain))
            .then(|| format!("every cost is a multiple of {grain}"));
    };
    let before = only.state((par - 1) as usize);
    let can_be_last = |button: usize| {
        let own =
            rules.steps_of(button).into_iter().find(|&(cell, _)| cell == button).map_or(0, |(_, step)| step);
        let after = (i32::from(before) + own).rem_euclid(2) as u8;
        rules.is_ignored(button) || request.goal.endings(2).any(|ending| ending.state(button) == after)
    };
    let cell = if before == 1 { "a lit" } else { "an unlit" };
    let so = match (only.alternates(), par % 2) {
        (true, 0) => ", so no par is even",
        (true, _) => ", so no par is odd",
        _ => "",
    };
    (!buttons.any(can_be_last)).then(|| format!("a last move on {cell} cell would leave it wrong{so}"))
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
