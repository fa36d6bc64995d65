//! The figures that follow from the number of quiet patterns.
//!
//! With q quiet patterns, the w ways to press fall into classes of q that act alike. So w / q of all the
//! boards can reach any one ending. Here w is the product of the buttons' periods, and the number of boards
//! that of the states of the cells that matter.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::algebra::modulus::prime_factors;
use crate::error::Result;
use crate::puzzle::{CheckExt, Goal, GoalExt, Presses, Rules, RulesExt};
use crate::solver::{Budget, SolutionCount, SolutionCountExt, Solver};

/// A puzzle's basic figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    cells: u64,
    buttons: u64,
    nullity: usize,
    solutions: SolutionCount,
    one_in: SolutionCount,
}

impl Summary {
    /// How many cells there are. A hole is none.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// How many buttons can be pressed. A hole has none, and a broken one does not count.
    pub fn buttons(&self) -> u64 {
        self.buttons
    }

    /// As [`Solver::nullity`].
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// How many solutions each solvable board has. For [`Goal::Uniform`], those of every final state count.
    pub fn solutions(&self) -> &SolutionCount {
        &self.solutions
    }

    /// Exactly one board in this many can be solved.
    pub fn solvable_one_in(&self) -> &SolutionCount {
        &self.one_in
    }
}

/// The nullity, the solutions of each solvable board, and the share of boards that can be solved.
///
/// A plain two-state rectangle takes no memory for a board, whatever its size.
///
/// # Errors
/// If the rules are past the solver's limits, or the goal does not fit them.
pub fn summary(solver: &Solver, goal: &Goal) -> Result<Summary> {
    let rules = solver.rules();
    rules.admit_goal(goal)?;
    let (quiet, endings) = (solver.solutions()?, distinct_endings(rules, goal));
    let classes = if endings > 1 { filled_classes(solver)?.into() } else { 1 };
    let (boards, ways) = boards_over_ways(rules);
    Ok(Summary {
        cells: rules.cells(),
        buttons: rules.buttons(),
        nullity: solver.nullity()?,
        one_in: SolutionCount::from_big(quiet.to_big() * boards / (ways * classes)),
        solutions: quiet.times(endings / classes),
    })
}

/// How many boards count as solved. The first so many of [`Goal::endings`] are those.
pub(crate) fn distinct_endings(rules: &Rules, goal: &Goal) -> usize {
    if rules.cells_that_matter() == 0 { 1 } else { goal.endings(rules.states()).len() }
}

/// The number of boards over the number of ways to press, in lowest terms. Either alone may have billions
/// of digits, so they are cancelled as exponents of primes.
fn boards_over_ways(rules: &Rules) -> (BigUint, BigUint) {
    let mut exponents = BTreeMap::<u16, i64>::new();
    let mut multiply = |number: u16, exponent: i64| {
        prime_factors(number).for_each(|prime| *exponents.entry(prime).or_default() += exponent);
    };
    if rules.has_mixed_states() {
        let cells = (0..rules.shape().places()).filter(|&place| rules.matters(place));
        cells.for_each(|cell| multiply(rules.states_of(cell).into(), 1));
        // Where there is no button, the period is 1.
        (0..rules.button_shape().places()).for_each(|button| multiply(rules.period(button), -1));
    } else {
        multiply(rules.modulus(), rules.cells_that_matter() as i64 - rules.buttons() as i64);
    }
    let product = |sign: i64| {
        let power =
            |(&prime, &exponent): (&u16, &i64)| BigUint::from(prime).pow((sign * exponent).max(0) as u32);
        exponents.iter().map(power).product()
    };
    (product(1), product(-1))
}

/// Into how many classes the one-state boards fall, if those that presses join are one class. It is the
/// least number of states by which presses can advance every cell, and divides the number of states.
fn filled_classes(solver: &Solver) -> Result<u8> {
    let rules = solver.rules();
    // Sutner's theorem: with two states, a graph whose presses flip their own vertex can be cleared from all lit.
    if rules.is_plain() {
        return Ok(1);
    }
    if rules.is_ordered() {
        return filled_classes(&Solver::new(&rules.to_builder().unrestricted().build()?));
    }
    Ok(least_shift(solver)?.map_or(rules.states(), |(step, _)| step))
}

/// That number, with presses that take every cell back by it; unless it is the number of states. Order does not matter.
pub(super) fn least_shift(solver: &Solver) -> Result<Option<(u8, Presses)>> {
    let rules = solver.rules();
    for step in (1..rules.states()).filter(|&step| rules.states().is_multiple_of(step)) {
        if let Some(solution) = solver.solve(&rules.filled(step)?, &Goal::Off, &Budget::any())?.solution() {
            return Ok(Some((step, solution.presses().clone())));
        }
    }
    Ok(None)
}
