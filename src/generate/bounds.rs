//! Quick proofs that a request cannot be met, for puzzles too large to list.

use super::Generator;
use crate::analyze::{cells_and_buttons, gcd, summary};
use crate::error::Result;
use crate::puzzle::{Goal, field};

/// A bound is skipped if it would take more steps than this.
const MOST_STEPS: u64 = 1 << 26;

/// No board has a higher par than this.
///
/// The best solution is no longer than the average one. Over all the solutions of a board, a button's presses
/// run evenly through one class modulo g, where g is the gcd of k and its presses in the quiet patterns.
/// At worst that class is g - 1, 2g - 1, ..., k - 1, whose mean is (k + g - 2) / 2.
pub(super) fn highest_par(request: &Generator) -> Result<u64> {
    let rules = request.solver.rules();
    let (places, states) = (rules.button_shape().places(), usize::from(rules.states()));
    let mut spacing = vec![states as u8; places];
    // Leaving patterns out only weakens the bound.
    for pattern in request.solver.quiet_patterns()?.take((MOST_STEPS / places as u64) as usize) {
        for (button, times) in pattern.buttons() {
            spacing[button] = gcd(spacing[button].into(), times.into()) as u8;
        }
    }
    let buttons = (0..places).filter(|&button| !field::is_hole(rules.holes(), button));
    Ok(buttons.map(|button| (states + usize::from(spacing[button]) - 2) as u64).sum::<u64>() / 2)
}

/// No more boards than this have the par: there are only so many ways to press that often.
pub(super) fn most_of_par(request: &Generator, par: u64) -> u64 {
    let rules = request.solver.rules();
    let (buttons, states) = (cells_and_buttons(rules).1, u64::from(rules.states()));
    // Leaving out n of all possible presses can be done in as many ways as making n.
    let presses = par.min((buttons * (states - 1)).saturating_sub(par));
    if presses.saturating_mul(buttons * states) > MOST_STEPS {
        return u64::MAX;
    }
    let mut ways = vec![0u64; presses as usize + 1];
    ways[0] = 1;
    for _ in 0..buttons {
        for total in (1..ways.len()).rev() {
            let fewer = &ways[total.saturating_sub(states as usize - 1)..=total];
            ways[total] = fewer.iter().fold(0, |sum, &ways| ways.saturating_add(sum));
        }
    }
    ways[presses as usize].saturating_mul(if request.goal == Goal::Uniform { states } else { 1 })
}

/// How many boards are impossible, or `u64::MAX` if there are plenty.
pub(super) fn impossible_boards(request: &Generator) -> Result<u64> {
    let summary = summary(request.solver, &request.goal)?;
    let cells = u32::try_from(summary.cells()).unwrap_or(u32::MAX);
    let all = u64::from(request.solver.rules().states()).checked_pow(cells);
    Ok(match (all, summary.solvable_one_in().to_u64()) {
        (_, Some(1)) => 0,
        (Some(all), Some(one_in)) => all - all / one_in,
        _ => u64::MAX,
    })
}
