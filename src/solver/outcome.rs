//! What solving a board comes to.

use super::SolutionCount;
use crate::puzzle::{Obstruction, Presses};

/// A solution, or the reason why there is none. Both have been checked. There will never be a third case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal can be reached.
    Solved(Solution),
    /// The goal cannot be reached.
    Impossible(Obstruction),
}

impl Outcome {
    /// The solution, unless the board is impossible.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) => None,
        }
    }
}

/// Presses that reach the goal, and what is proved about them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) presses: Presses,
    pub(super) count: u64,
    pub(super) lower_bound: u64,
    pub(super) optimal: bool,
    pub(super) solutions: SolutionCount,
}

impl Solution {
    /// Presses that have been checked, under rules with no other solution.
    pub(crate) fn only(presses: Presses, count: u64) -> Self {
        Self { presses, count, lower_bound: count, optimal: true, solutions: SolutionCount::power_of_two(0) }
    }

    /// How many times to press each button.
    pub fn presses(&self) -> &Presses {
        &self.presses
    }

    /// The number of presses.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// No solution has fewer presses than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether it is proved both that no solution has fewer presses, and that among those with as
    /// few, this is the smallest in reading order.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// How many solutions there are that press no button all the way round its states. For
    /// [`Goal::Uniform`](crate::Goal::Uniform), those of every final state count.
    pub fn solutions(&self) -> &SolutionCount {
        &self.solutions
    }
}
