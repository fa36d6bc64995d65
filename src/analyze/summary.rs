//! The figures that follow from the number of quiet patterns.
//!
//! With k states and q quiet patterns, the k^buttons ways to press fall into classes of q that act
//! alike. So k^buttons / q of the k^cells boards can reach any one goal.

use num_bigint::BigUint;

use crate::error::Result;
use crate::puzzle::{Goal, Rules};
use crate::solver::{Budget, SolutionCount, Solver};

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

    /// How many buttons there are. A hole has none.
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
/// If the rules are past the solver's limits.
pub fn summary(solver: &Solver, goal: &Goal) -> Result<Summary> {
    let rules = solver.rules();
    let (cells, buttons) = cells_and_buttons(rules);
    let (quiet, states) = (solver.solutions()?, rules.states());
    let (classes, endings) = match goal {
        Goal::Uniform => uniform_classes(solver).map(|classes| (classes, states / classes))?,
        _ => (1, 1),
    };
    // Cells and buttons differ in number only if they are listed, and then they are few enough.
    let power = |exponent: u64| BigUint::from(states).pow(exponent as u32);
    let one_in = quiet.to_big() * power(cells.saturating_sub(buttons))
        / (power(buttons.saturating_sub(cells)) * classes);
    Ok(Summary {
        cells,
        buttons,
        nullity: solver.nullity()?,
        solutions: quiet.times(endings.into()),
        one_in: SolutionCount::from_big(one_in),
    })
}

/// Not counting holes.
pub(crate) fn cells_and_buttons(rules: &Rules) -> (u64, u64) {
    let holes = rules.holes().as_ref().map_or(0, |holes| holes.count_ones());
    (rules.shape().places() as u64 - holes, rules.button_shape().places() as u64 - holes)
}

/// Into how many classes the one-state boards fall, if those that presses join are one class. It is the
/// least number of states by which presses can advance every cell, and divides the number of states.
fn uniform_classes(solver: &Solver) -> Result<u8> {
    let rules = solver.rules();
    // Sutner's theorem: with two states, a graph whose presses flip their own vertex can be cleared from all lit.
    if rules.is_plain() {
        return Ok(1);
    }
    for step in (1..rules.states()).filter(|&step| rules.states().is_multiple_of(step)) {
        if solver.solve(&rules.filled(step)?, &Goal::Off, &Budget::any())?.solution().is_some() {
            return Ok(step);
        }
    }
    Ok(rules.states())
}
