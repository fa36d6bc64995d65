//! The request for an explanation, and its report.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::first_rows::FirstRows;
use super::lesson::{Lesson, method};
use super::steps::Steps;
use super::tally;
use crate::error::{Error, ErrorExt, Result};
use crate::explain::{Chase, Edge, can_chase};
use crate::puzzle::{Presses, Puzzle};
use crate::solver::{Budget, Outcome, Solution, Solver, Stopped};
use crate::tasks::claim::Claim;
use crate::tasks::solve::{Impossible, SolveReport, SolveRequest, Status, solve};
use crate::tasks::words;
use crate::write::Grid;

/// What to explain, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct ExplainRequest {
    /// The edge at which the chase starts. With none, it is the first from which the board can be chased.
    pub from: Option<Edge>,
    /// A solution to explain instead of the best. Nothing is then searched for, or proved.
    pub presses: Option<Claim>,
    /// Give each step the board that it leaves.
    pub boards: bool,
    /// Add the contest method as a table. The rules must allow a chase.
    pub first_rows: bool,
}

/// What [`explain`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ExplainReport<'a> {
    /// The goal can be reached.
    Explained(Box<Explained<'a>>),
    /// It cannot, for the reason given.
    Impossible(Box<Refuted<'a>>),
}

/// Why there is no solution.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Refuted<'a> {
    /// The proof.
    #[serde(flatten)]
    pub why: Impossible<'a>,
    /// The first lines, none of which works, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_rows: Option<FirstRows>,
}

/// A solution, step by step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Explained<'a> {
    /// What is proved of the solution.
    pub status: Status,
    /// Its number of presses.
    pub count: u64,
    /// What they cost, if the buttons have costs. The bound and the proof are then of this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cost: Option<u64>,
    /// No solution has fewer.
    pub lower_bound: u64,
    /// Whether the count is proved the fewest.
    pub proved: bool,
    /// The same in words.
    pub summary: String,
    /// The edge at which the chase starts, if the steps are a chase.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Edge>,
    /// The rule of that chase.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// How its first line is found, if the board is small and that line is not empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
    /// Each first line and what comes of it, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_rows: Option<FirstRows>,
    /// The whole solution.
    #[serde(serialize_with = "Grid::serialize_presses")]
    #[cfg_attr(feature = "typescript", ts(type = "Grid"))]
    pub presses: Arc<Presses>,
    /// Its lines, or else its buttons, one by one.
    #[cfg_attr(feature = "typescript", ts(type = "Array<Step>"))]
    pub steps: Steps<'a>,
    /// Why the search ended before the solution was proved optimal.
    #[serde(skip)]
    pub stopped: Option<Stopped>,
}

/// The best solution step by step, with the lesson of its chase; or in words why there is none.
///
/// # Errors
/// As for [`solve`], if the request's presses do not solve the puzzle, and if it asks for the first rows of a board
/// that cannot be chased.
pub fn explain<'a>(
    solver: &Solver,
    puzzle: &'a Puzzle,
    request: ExplainRequest,
    budget: &Budget,
) -> Result<ExplainReport<'a>> {
    let rules = puzzle.rules();
    let first_edge = || Edge::ALL.into_iter().find(|&edge| can_chase(rules, edge));
    let from = request.from.or_else(first_edge).unwrap_or_default();
    let tabulated = request.first_rows.then(|| Chase::demand(rules, from)).transpose()?;
    let first_rows = |winner: Option<&Presses>, best: Option<&Solution>| {
        tabulated.map(|chase| FirstRows::new(solver, puzzle, chase, winner, best)).transpose()
    };
    let (presses, moves, best) = if let Some(claim) = request.presses {
        let (presses, moves) = claim.presses(puzzle)?;
        if !rules.is_solved(&rules.apply(puzzle.board(), &presses)?, puzzle.goal())? {
            return Err(Error::invalid("presses: they do not reach the goal"));
        }
        (presses, moves, None)
    } else {
        match solve(solver, puzzle, SolveRequest { reason: true, ..SolveRequest::default() }, budget)? {
            SolveReport { outcome: Outcome::Solved(best), .. } => {
                (best.presses().clone(), best.moves().map(<[_]>::to_vec), Some(best))
            }
            SolveReport { outcome: Outcome::Impossible(why), mut reason, .. } => {
                if let Some(reason) = &mut reason {
                    reason.extend(tally::working(puzzle, reason)?);
                }
                let why = Impossible::new(puzzle, Cow::Owned(why), reason);
                return Ok(ExplainReport::Impossible(
                    Refuted { why, first_rows: first_rows(None, None)? }.into(),
                ));
            }
        }
    };
    let first_rows = first_rows(Some(&presses), best.as_ref())?;
    let steps = Steps { puzzle, presses: presses.into(), moves, from, has_boards: request.boards };
    Ok(ExplainReport::Explained(Explained { first_rows, ..Explained::new(steps, best.as_ref())? }.into()))
}

impl<'a> Explained<'a> {
    /// The steps are those of `best`, if the solver found them.
    fn new(steps: Steps<'a>, best: Option<&Solution>) -> Result<Self> {
        let (puzzle, rules) = (steps.puzzle, steps.puzzle.rules());
        let count = steps.moves.as_ref().map_or_else(|| steps.presses.count(), |moves| moves.len() as u64);
        let cost = rules.has_costs().then(|| rules.cost(&steps.presses));
        let mut explained = Self {
            status: best.map_or(Status::Feasible, Status::of),
            count,
            cost,
            lower_bound: best.map_or(0, Solution::lower_bound),
            proved: best.map_or(count == 0, Solution::is_fewest),
            summary: best.map_or_else(
                || words::presses(rules, count, cost.unwrap_or(count)),
                |best| words::length(rules, best),
            ),
            from: None,
            method: None,
            lesson: None,
            first_rows: None,
            presses: steps.presses.clone(),
            steps,
            stopped: best.and_then(Solution::stopped),
        };
        let steps = &explained.steps;
        if let Some(chase) = Chase::new(puzzle.rules(), steps.from) {
            let ending = puzzle.rules().apply(puzzle.board(), &steps.presses)?;
            explained.from = Some(steps.from);
            explained.method = Some(method(puzzle, &ending, steps.from));
            explained.lesson = Lesson::new(steps, chase, &ending, best)?;
        }
        Ok(explained)
    }
}
