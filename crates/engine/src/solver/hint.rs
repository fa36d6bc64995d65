//! One press of a solution.
//!
//! After one press of a best solution, the rest is a best solution of the new board: a shorter one,
//! with that press put back, would beat the whole. Nothing in that depends on the number of states or
//! on the goal, so following hints takes the fewest presses.

use super::outcome::Solution;

/// A button to press once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    button: usize,
    backward: bool,
    remaining: u64,
    fewest: bool,
}

impl Hint {
    /// The button, numbered from 0 in reading order.
    pub fn button(&self) -> usize {
        self.button
    }

    /// Whether it is to be pressed backward, which only [two-way](crate::RulesBuilder::two_way) buttons are.
    pub fn is_backward(&self) -> bool {
        self.backward
    }

    /// How many presses remain after this one.
    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    /// Whether it is proved that no solution is shorter than the one that this press lies on.
    pub fn is_fewest(&self) -> bool {
        self.fewest
    }
}

/// The solution's first move, or else its first press in reading order; or `None` if the board is at its goal already.
pub fn hint(solution: &Solution) -> Option<Hint> {
    let (button, times) = match solution.moves() {
        Some(moves) => moves.first().map(|first| (first.button, first.times())),
        None => solution.presses().signed_buttons().next(),
    }?;
    Some(Hint { button, backward: times < 0, remaining: solution.count() - 1, fewest: solution.is_fewest() })
}
