//! What solving a board comes to.

use super::count::{SolutionCount, SolutionCountExt};
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::minimize::watch::Stopped;
use crate::puzzle::{Board, Goal, Move, Obstruction, Presses, Rules};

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
    presses: Presses,
    count: u64,
    cost: u64,
    moves: Option<Box<[Move]>>,
    proof: Proof,
}

/// What a search has established about a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    pub lower_bound: u64,
    pub is_optimal: bool,
    pub stopped: Option<Stopped>,
    pub solutions: SolutionCount,
}

pub(super) fn withheld() -> Error {
    Error::new(ErrorKind::Internal, "the answer failed its check, so it is withheld")
        .with_help("this is a bug in fliptile: please report it, with the board")
}

/// Presses that have been checked, under rules with no other solution.
pub fn only_solution(rules: &Rules, presses: Presses) -> Solution {
    let count = presses.count();
    let cost = if rules.has_costs() { rules.cost(&presses) } else { count };
    let solutions = SolutionCount::power_of_two(0);
    Solution {
        presses,
        count,
        cost,
        moves: None,
        proof: Proof { lower_bound: cost, is_optimal: true, stopped: None, solutions },
    }
}

impl Solution {
    /// Presses the buttons, and withholds a solution that is not what the search says.
    #[inline]
    pub(super) fn checked(
        rules: &Rules,
        board: &Board,
        goal: &Goal,
        presses: Presses,
        cost: u64,
        proof: Proof,
    ) -> Result<Self> {
        // A lone solution was counted from these very presses, and a giant board is spared another pass.
        let is_counted = proof.solutions.is_one() || rules.cost(&presses) == cost;
        if rules.solves(board, goal, &presses)? && is_counted && proof.lower_bound <= cost {
            let count = if rules.has_costs() { presses.count() } else { cost };
            return Ok(Self { presses, count, cost, moves: None, proof });
        }
        Err(withheld())
    }

    /// Plays the moves, and withholds them unless all are allowed and they reach the goal.
    pub(super) fn played(
        rules: &Rules,
        board: &Board,
        goal: &Goal,
        moves: Vec<Move>,
        proof: Proof,
    ) -> Result<Self> {
        let (played, count) = (rules.play(board, &moves)?, moves.len() as u64);
        if played.refusal.is_none() && rules.is_solved(&played.board, goal)? && proof.lower_bound <= count {
            return Ok(Self {
                presses: rules.tally(&moves),
                count,
                cost: count,
                moves: Some(moves.into()),
                proof,
            });
        }
        Err(withheld())
    }

    /// The presses in the order in which to make them, if [order matters](Rules::is_ordered). Among lists as short, the
    /// best is the first, as [`Move`]s compare.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// How many times to press each button. Where order matters, that is the [tally](Rules::tally) of the moves.
    pub fn presses(&self) -> &Presses {
        &self.presses
    }

    /// The number of presses.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// What they cost: their number, unless the rules have [costs](crate::RulesBuilder::costs). With costs, all that is
    /// said of the fewest presses and of bounds is said of this.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// No solution has fewer presses than this.
    pub fn lower_bound(&self) -> u64 {
        self.proof.lower_bound
    }

    /// Whether it is proved that no solution has fewer presses. One with as few may come earlier.
    pub fn is_fewest(&self) -> bool {
        self.cost == self.proof.lower_bound
    }

    /// Whether it is proved both that no solution has fewer presses, and that among those with as
    /// few, this is the smallest in reading order.
    pub fn is_optimal(&self) -> bool {
        self.proof.is_optimal
    }

    /// Why the search ended before it could prove this solution optimal, if it did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.proof.stopped
    }

    /// How many solutions there are that press no button all the way round its states. For
    /// [`Goal::Uniform`](crate::Goal::Uniform), those of every final state count. Order is left out of account.
    pub fn solutions(&self) -> &SolutionCount {
        &self.proof.solutions
    }
}
