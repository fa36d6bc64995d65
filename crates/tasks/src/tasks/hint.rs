//! One press of the best solution.

use std::borrow::Cow;

use serde::Serialize;

use super::solve::{Impossible, SolveReport, SolveRequest, Status, solve};
use super::words;
use crate::error::Result;
use crate::explain;
use crate::puzzle::{Puzzle, Shape};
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

/// The first press of a solution, in reading order.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hinted<'a> {
    /// What is proved of the whole solution.
    pub status: Status,
    /// Its number of presses.
    pub count: u64,
    /// No solution has fewer.
    pub lower_bound: u64,
    /// There is none if the board is at its goal.
    pub hint: Option<Move<'a>>,
    /// The presses after this one.
    pub remaining: u64,
    /// Whether the count is proved the fewest.
    pub proved: bool,
}

/// One press of one button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Move<'a> {
    /// From 1, in reading order.
    pub button: usize,
    /// From 1, unless the buttons are a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    /// Likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The button's name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// Given only for a two-way button.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backward: Option<bool>,
}

impl<'a> Move<'a> {
    fn new(puzzle: &'a Puzzle, button: usize, is_backward: bool) -> Self {
        let (row, column) = match puzzle.rules().button_shape() {
            Shape::List(_) => None,
            shape => Some(shape.row_and_column(button)).map(|(row, column)| (row + 1, column + 1)),
        }
        .unzip();
        let backward = puzzle.rules().is_two_way().then_some(is_backward);
        Self { button: button + 1, row, column, name: puzzle.button_name(button), backward }
    }

    /// The press as a signed number: 1, or -1 if it is backward.
    pub fn times(self) -> i32 {
        if self.backward == Some(true) { -1 } else { 1 }
    }
}

impl<'a> Hinted<'a> {
    /// The hint that a solution gives.
    pub fn new(puzzle: &'a Puzzle, solution: &Solution) -> Self {
        Self {
            status: Status::of(solution),
            count: solution.count(),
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
        let doubt = if self.proved { "" } else { ", which is not proved the fewest" };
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
