//! The verdict on someone's answer or, with none, on a level.

use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::words::{self, counted};
use crate::error::{Error, ErrorExt, Result};
use crate::explain::{self, Leftover};
use crate::puzzle::{Goal, Obstruction, Presses, Puzzle};
use crate::read::Answer;
use crate::solver::{Budget, Outcome, Solution, Solver};

/// What to check.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// The answer. With none, the level is checked: that it can be solved, and its stated par and solution.
    pub presses: Option<Claim>,
    /// What presses must be to pass, beyond valid.
    pub require: Option<Requirement>,
}

/// What presses must be, beyond valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Requirement {
    /// No solution has fewer.
    Fewest,
    /// The fewest, and among those the smallest in reading order.
    Best,
}

/// What an answer or a level turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The presses are the fewest, and the smallest of those in reading order.
    Best,
    /// They are the fewest, but others come first in reading order.
    NotSmallest,
    /// They are the fewest. The search ended before it knew which come first.
    Fewest,
    /// They reach the goal, but fewer do.
    NotFewest,
    /// They are valid, or the par may be right. The search ended before it knew more.
    Unproved,
    /// They do not reach the goal.
    NotSolved,
    /// The level, which states no solution, has one.
    Solvable,
    /// No presses reach the goal. An answer that says so passes, and a level fails.
    Impossible,
    /// The answer says that the board is impossible, but it is not.
    NotImpossible,
    /// The board is impossible, but not for the answer's reason.
    WrongObstruction,
    /// The level's par is not its fewest presses.
    WrongPar,
}

/// What [`check`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct CheckReport<'a> {
    /// The level's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// Whether the answer is right and as required, or the level solvable and as it states.
    pub passed: bool,
    /// What was found.
    pub verdict: Verdict,
    /// The presses in the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// The par that the level states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
    /// The fewest presses, if that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fewest: Option<u64>,
    /// No solution has fewer presses. It is given if they were looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// How many cells the presses leave wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_cells: Option<u64>,
    /// The verdict in words.
    pub message: String,
    /// The solver's own solution, if it looked for one.
    #[serde(skip)]
    pub best: Option<Solution>,
    /// What wrong presses leave.
    #[serde(skip)]
    pub leftover: Option<Leftover>,
}

impl CheckReport<'_> {
    /// Whether it has not passed only because the search ended too soon.
    pub fn is_undecided(&self) -> bool {
        !self.passed && matches!(self.verdict, Verdict::Fewest | Verdict::Unproved)
    }

    /// The least and the most that the fewest presses can be, if they were looked for. An answer may be
    /// shorter than any solution that a stopped search found.
    fn range_of_fewest(&self) -> Option<(u64, u64)> {
        let best = self.best.as_ref()?;
        Some((best.lower_bound(), best.count().min(self.count.unwrap_or(u64::MAX))))
    }

    fn beside(mut self, best: Solution) -> Self {
        self.best = Some(best);
        let range = self.range_of_fewest();
        let fewest = range.filter(|(least, most)| least == most).map(|(least, _)| least);
        Self { fewest, lower_bound: range.map(|(least, _)| least), ..self }
    }
}

/// Whether an answer is right and the best; or with none, whether a level is solvable and as it states.
///
/// # Errors
/// As for [`Solver::solve_puzzle`], and if the answer does not fit the puzzle.
pub fn check<'a>(
    solver: &Solver,
    puzzle: &'a Puzzle,
    request: CheckRequest,
    budget: &Budget,
) -> Result<CheckReport<'a>> {
    solver.admit(puzzle)?;
    let checker = Checker { solver, puzzle, budget, requirement: request.require };
    match request.presses.map(|claim| claim.answer(puzzle)).transpose()? {
        Some(Answer::Presses(presses)) => checker.presses(presses),
        Some(Answer::Impossible(why)) => checker.impossibility(why.as_ref()),
        Some(_) => Err(Error::invalid("this kind of answer cannot be checked")),
        None => checker.level(),
    }
}

struct Checker<'a, 'b> {
    solver: &'b Solver,
    puzzle: &'a Puzzle,
    budget: &'b Budget,
    requirement: Option<Requirement>,
}

impl<'a> Checker<'a, '_> {
    fn report(&self, verdict: Verdict, passed: bool, message: impl Into<String>) -> CheckReport<'a> {
        CheckReport {
            name: self.puzzle.name(),
            passed,
            verdict,
            count: None,
            par: self.puzzle.stated_par(),
            fewest: None,
            lower_bound: None,
            wrong_cells: None,
            message: message.into(),
            best: None,
            leftover: None,
        }
    }

    fn level(&self) -> Result<CheckReport<'a>> {
        let report = match self.puzzle.stated_solution() {
            Some(presses) => {
                let report = self.presses(presses.clone())?;
                CheckReport { message: format!("its solution: {}", report.message), ..report }
            }
            None => match self.solver.solve_puzzle(self.puzzle, &self.budget.clone().count_only())? {
                Outcome::Solved(best) => {
                    self.report(Verdict::Solvable, true, words::length(&best)).beside(best)
                }
                Outcome::Impossible(_) => {
                    self.report(Verdict::Impossible, false, "no presses reach the goal")
                }
            },
        };
        let Some((par, (least, most))) = report.par.zip(report.range_of_fewest()) else { return Ok(report) };
        let has_failed = !report.passed && !report.is_undecided();
        let (verdict, word) = match par {
            _ if !(least..=most).contains(&par) => (Verdict::WrongPar, "but"),
            _ if least == most || has_failed => return Ok(report),
            _ => (Verdict::Unproved, "and"),
        };
        let fewest = if least == most { most.to_string() } else { format!("from {least} to {most}") };
        let message = format!("its par is {par}, {word} the fewest is {fewest}");
        Ok(CheckReport { verdict, passed: false, message, ..report })
    }

    fn presses(&self, presses: Presses) -> Result<CheckReport<'a>> {
        use explain::Verdict::{Fewest, NotFewest, Unproved, Wrong};
        let Self { solver, puzzle, budget, .. } = *self;
        let count = presses.count();
        // A copy of a large board is dear, and is needed only where there can be a tie.
        let has_ties = *puzzle.goal() == Goal::Uniform || puzzle.rules().is_two_way();
        let copy = (has_ties || solver.solutions()?.to_u64() != Some(1)).then(|| presses.clone());
        let (verdict, remark, best) =
            match explain::check(solver, puzzle.board(), puzzle.goal(), presses, budget)? {
                Fewest(best) if !best.is_optimal() => (Verdict::Fewest, "the fewest possible".into(), best),
                Fewest(best) if copy.is_some_and(|own| differ(best.presses(), &own)) => {
                    let remark =
                        "the fewest possible, though another solution as short is smaller in reading order";
                    (Verdict::NotSmallest, remark.into(), best)
                }
                Fewest(best) => (Verdict::Best, "the fewest possible".into(), best),
                NotFewest(best) if best.is_fewest() => {
                    (Verdict::NotFewest, format!("but the fewest is {}", best.count()), best)
                }
                NotFewest(best) => (Verdict::NotFewest, format!("but {} are enough", best.count()), best),
                Unproved(best) => {
                    let remark =
                        format!("not proved the fewest (at least {} are needed)", best.lower_bound());
                    (Verdict::Unproved, remark, best)
                }
                Wrong(left) => return Ok(CheckReport { count: Some(count), ..self.wrong(left)? }),
            };
        let passed = match self.requirement {
            None => true,
            Some(Requirement::Fewest) => {
                matches!(verdict, Verdict::Best | Verdict::NotSmallest | Verdict::Fewest)
            }
            Some(Requirement::Best) => verdict == Verdict::Best,
        };
        let report = self.report(verdict, passed, format!("{}, {remark}", counted(count, "press")));
        Ok(CheckReport { count: Some(count), ..report }.beside(best))
    }

    fn wrong(&self, leftover: Leftover) -> Result<CheckReport<'a>> {
        let count = leftover.count();
        let cells = words::listed(leftover.cells().map(|cell| self.puzzle.describe_cell(cell)), count, "; ");
        let hopeless = if self.is_solvable()? { "" } else { "the board is impossible, and " };
        let remain = if count == 1 { "remains" } else { "remain" };
        let message = format!("{hopeless}{} {remain}: {cells}", counted(count, "cell"));
        let report = self.report(Verdict::NotSolved, false, message);
        Ok(CheckReport { wrong_cells: Some(count), leftover: Some(leftover), ..report })
    }

    fn impossibility(&self, why: Option<&Obstruction>) -> Result<CheckReport<'a>> {
        let puzzle = self.puzzle;
        if self.is_solvable()? {
            return Ok(self.report(Verdict::NotImpossible, false, "the board can be solved"));
        }
        if let Some(why) = why
            && !puzzle.rules().refutes(puzzle.board(), puzzle.goal(), why)?
        {
            let message = "the board is impossible, but this obstruction does not show it";
            return Ok(self.report(Verdict::WrongObstruction, false, message));
        }
        Ok(self.report(Verdict::Impossible, true, "the board is impossible"))
    }

    fn is_solvable(&self) -> Result<bool> {
        Ok(self.solver.solve_puzzle(self.puzzle, &Budget::any())?.solution().is_some())
    }
}

/// Comparing them whole is far quicker, but tells a hole from a 0.
fn differ(a: &Presses, b: &Presses) -> bool {
    a != b && !a.signed_buttons().eq(b.signed_buttons())
}
