//! One press of the best solution.

use std::borrow::Cow;

use serde::Serialize;

use super::moves::Move;
use super::solve::{Impossible, SolveReport, SolveRequest, Status, solve};
use super::words;
use crate::error::Result;
use crate::explain;
use crate::puzzle::Puzzle;
use crate::solver::{Budget, Outcome, Solution, Solver};

/// What [`hint`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum HintReport<'a> {
    /// The goal can be reached.
    Hinted(Hinted<'a>),
    /// It cannot.
    Impossible(Impossible<'a>),
}

/// The first move of a solution, or else its first press in reading order.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hinted<'a> {
    /// What is proved of the whole solution.
    pub status: Status,
    /// Its number of presses.
    pub count: u64,
    /// What they cost, if the buttons have costs. The bound and the proof are then of this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cost: Option<u64>,
    /// No solution has fewer.
    pub lower_bound: u64,
    /// There is none if the board is at its goal.
    pub hint: Option<Move<'a>>,
    /// The presses after this one.
    pub remaining: u64,
    /// Whether the count is proved the fewest.
    pub proved: bool,
}

impl<'a> Hinted<'a> {
    /// The hint that a solution gives.
    pub fn new(puzzle: &'a Puzzle, solution: &Solution) -> Self {
        Self {
            status: Status::of(solution),
            count: solution.count(),
            cost: puzzle.rules().has_costs().then(|| solution.cost()),
            lower_bound: solution.lower_bound(),
            hint: explain::hint(solution).map(|hint| Move::new(puzzle, hint.button(), hint.is_backward())),
            remaining: solution.count().saturating_sub(1),
            proved: solution.is_fewest(),
        }
    }

    /// The hint in words, as in `press row 1, column 2; that solves it`.
    pub fn sentence(&self, puzzle: &Puzzle) -> String {
        let Some(hint) = self.hint else { return "the board is solved already".into() };
        let after = match self.remaining {
            0 => "that solves it".into(),
            1 => "1 press remains after it".into(),
            more => format!("{more} presses remain after it"),
        };
        let doubt = if self.proved {
            String::new()
        } else {
            format!(", which is not proved the {}", words::best(puzzle.rules()))
        };
        format!("press {}; {after}{doubt}", words::button(puzzle, hint.button - 1, hint.times()))
    }
}

/// One press of the solution that [`solve`] gives, and how many remain.
///
/// # Errors
/// As for `solve`.
pub fn hint<'a>(
    solver: &Solver,
    puzzle: &'a Puzzle,
    request: SolveRequest,
    budget: &Budget,
) -> Result<HintReport<'a>> {
    let SolveReport { outcome, reason, .. } = solve(solver, puzzle, request, budget)?;
    Ok(match outcome {
        Outcome::Solved(solution) => HintReport::Hinted(Hinted::new(puzzle, &solution)),
        Outcome::Impossible(why) => HintReport::Impossible(Impossible::new(puzzle, Cow::Owned(why), reason)),
    })
}
