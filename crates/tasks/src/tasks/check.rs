//! The verdict on someone's answer or, with none, on a level.

use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::solve::first_solution;
use super::words::{self, counted};
use crate::error::{Error, ErrorExt, Result};
use crate::explain::{self, Leftover};
use crate::puzzle::{Goal, Move, Obstruction, Presses, Puzzle};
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
    /// Order matters, and one of the moves is not allowed.
    NotAllowed,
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
    /// What they cost, if the buttons have costs. The par, the fewest and the bound are then costs too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// The number, from 1, of the first move that is not allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refused_move: Option<usize>,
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
        let Some(best) = &self.best else { return self.lower_bound.zip(self.count) };
        Some((best.lower_bound(), best.cost().min(self.cost.or(self.count).unwrap_or(u64::MAX))))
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
        Some(Answer::Moves(moves)) if puzzle.rules().is_ordered() => checker.moves(&moves),
        Some(Answer::Moves(moves)) => checker.presses(Claim::from(moves).presses(puzzle)?.0),
        Some(Answer::Impossible(why)) => checker.impossibility(why.as_ref()),
        Some(_) => Err(Error::invalid("this kind of answer cannot be checked")),
        None => checker.level(),
    }
}

const UNDECIDED: &str = "the search ended before it knew whether the board can be solved";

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
            cost: None,
            refused_move: None,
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
        let stated = self.puzzle.stated_solution();
        let stated = self
            .puzzle
            .stated_moves()
            .map(|moves| self.moves(moves))
            .or_else(|| Some(self.presses(stated?.clone())));
        let Some(report) = stated.transpose()? else { return Ok(self.with_par(self.board()?)) };
        let report = CheckReport { message: format!("its solution: {}", report.message), ..report };
        if !matches!(report.verdict, Verdict::NotSolved | Verdict::NotAllowed) {
            return Ok(self.with_par(report));
        }
        // The board has probably been edited, and its maker wants the new par.
        let now = self.board()?;
        let Some(fewest) = now.fewest else {
            return Ok(if now.verdict == Verdict::Impossible { now } else { report });
        };
        let message = format!("{}; the {} is {fewest}", report.message, words::best(self.puzzle.rules()));
        Ok(CheckReport { message, fewest: now.fewest, lower_bound: now.lower_bound, ..report })
    }

    /// Whether the board can be solved, whatever its level states.
    fn board(&self) -> Result<CheckReport<'a>> {
        Ok(match self.solver.solve_puzzle(self.puzzle, &self.budget.clone().count_only()) {
            Err(error) => {
                let lower_bound = Some(error.lower_bound().ok_or(error)?);
                CheckReport { lower_bound, ..self.report(Verdict::Unproved, false, UNDECIDED) }
            }
            Ok(Outcome::Solved(best)) => {
                self.report(Verdict::Solvable, true, words::length(self.puzzle.rules(), &best)).beside(best)
            }
            Ok(Outcome::Impossible(_)) => {
                self.report(Verdict::Impossible, false, "no presses reach the goal")
            }
        })
    }

    /// The same, unless the stated par is wrong or in doubt.
    fn with_par(&self, report: CheckReport<'a>) -> CheckReport<'a> {
        let Some((par, (least, most))) = report.par.zip(report.range_of_fewest()) else { return report };
        let has_failed = !report.passed && !report.is_undecided();
        let (verdict, word) = match par {
            _ if !(least..=most).contains(&par) => (Verdict::WrongPar, "but"),
            _ if least == most || has_failed => return report,
            _ => (Verdict::Unproved, "and"),
        };
        let fewest = if least == most { most.to_string() } else { format!("from {least} to {most}") };
        let message =
            format!("its par is {par}, {word} the {} is {fewest}", words::best(self.puzzle.rules()));
        CheckReport { verdict, passed: false, message, ..report }
    }

    fn presses(&self, presses: Presses) -> Result<CheckReport<'a>> {
        let Self { solver, puzzle, budget, .. } = *self;
        let (rules, count) = (puzzle.rules(), presses.count());
        let cost = rules.has_costs().then(|| rules.cost(&presses));
        // A copy of a large board is dear, and is needed only where there can be a tie.
        let has_ties = *puzzle.goal() == Goal::Uniform || rules.is_two_way() || rules.has_costs();
        let copy = (has_ties || solver.solutions()?.to_u64() != Some(1)).then(|| presses.clone());
        let verdict = explain::check(solver, puzzle.board(), puzzle.goal(), presses, budget)?;
        self.judge(verdict, count, cost, |best| copy.is_some_and(|own| differ(best.presses(), &own)))
    }

    fn moves(&self, moves: &[Move]) -> Result<CheckReport<'a>> {
        let (puzzle, rules, count) = (self.puzzle, self.puzzle.rules(), moves.len() as u64);
        let played = rules.play(puzzle.board(), moves)?;
        let verdict = if let Some(why) = played.refusal {
            let report =
                self.report(Verdict::NotAllowed, false, words::refusal(puzzle, moves, played.count, why));
            return Ok(CheckReport { count: Some(count), refused_move: Some(played.count + 1), ..report });
        } else if !rules.is_solved(&played.board, puzzle.goal())? {
            explain::Verdict::Wrong(Leftover::new(rules, puzzle.goal(), played.board)?)
        } else {
            match self.solver.solve_puzzle(puzzle, self.budget) {
                Ok(outcome) => explain::weigh(outcome, count)?,
                Err(error) => return Ok(self.by_bound(count, error.lower_bound().ok_or(error)?)),
            }
        };
        self.judge(verdict, count, None, |best| best.moves() != Some(moves))
    }

    /// The report on so many valid moves, if the search found none of its own.
    fn by_bound(&self, count: u64, bound: u64) -> CheckReport<'a> {
        let (verdict, remark) = match bound == count {
            true => (Verdict::Fewest, "the fewest possible".into()),
            false => (Verdict::Unproved, words::unproved(self.puzzle.rules(), bound)),
        };
        let report =
            self.report(verdict, self.passes(verdict), format!("{}, {remark}", counted(count, "press")));
        CheckReport {
            count: Some(count),
            fewest: (bound == count).then_some(count),
            lower_bound: Some(bound),
            ..report
        }
    }

    /// Whether valid presses with this verdict are as required.
    fn passes(&self, verdict: Verdict) -> bool {
        match self.requirement {
            None => true,
            Some(Requirement::Fewest) => {
                matches!(verdict, Verdict::Best | Verdict::NotSmallest | Verdict::Fewest)
            }
            Some(Requirement::Best) => verdict == Verdict::Best,
        }
    }

    /// The report on so many presses. `is_other` tells whether they differ from the solver's own.
    fn judge(
        &self,
        verdict: explain::Verdict,
        count: u64,
        cost: Option<u64>,
        is_other: impl FnOnce(&Solution) -> bool,
    ) -> Result<CheckReport<'a>> {
        use explain::Verdict::{Fewest, NotFewest, Unproved, Wrong};
        let (rules, least) = (self.puzzle.rules(), words::best(self.puzzle.rules()));
        let (verdict, remark, best) = match verdict {
            Fewest(best) if !best.is_optimal() => (Verdict::Fewest, format!("the {least} possible"), best),
            Fewest(best) => match is_other(&best) {
                true => {
                    let alike = if cost.is_some() { "cheap" } else { "short" };
                    let remark = format!(
                        "the {least} possible, though another solution as {alike} is smaller in reading order"
                    );
                    (Verdict::NotSmallest, remark, best)
                }
                false => (Verdict::Best, format!("the {least} possible"), best),
            },
            NotFewest(best) if best.is_fewest() => {
                (Verdict::NotFewest, format!("but the {least} is {}", best.cost()), best)
            }
            NotFewest(best) if cost.is_some() => {
                (Verdict::NotFewest, format!("but a cost of {} is enough", best.cost()), best)
            }
            NotFewest(best) => (Verdict::NotFewest, format!("but {} are enough", best.count()), best),
            Unproved(best) => (Verdict::Unproved, words::unproved(rules, best.lower_bound()), best),
            Wrong(left) => return Ok(CheckReport { count: Some(count), cost, ..self.wrong(left)? }),
        };
        let passed = self.passes(verdict);
        let report = self.report(
            verdict,
            passed,
            format!("{}, {remark}", words::presses(rules, count, cost.unwrap_or(count))),
        );
        Ok(CheckReport { count: Some(count), cost, ..report }.beside(best))
    }

    fn wrong(&self, leftover: Leftover) -> Result<CheckReport<'a>> {
        let count = leftover.count();
        let cells = words::listed(leftover.cells().map(|cell| self.puzzle.describe_cell(cell)), count, "; ");
        let hopeless = if self.is_solvable()? == Some(false) { "the board is impossible, and " } else { "" };
        let remain = if count == 1 { "remains" } else { "remain" };
        let message = format!("{hopeless}{} {remain}: {cells}", counted(count, "cell"));
        let report = self.report(Verdict::NotSolved, false, message);
        Ok(CheckReport { wrong_cells: Some(count), leftover: Some(leftover), ..report })
    }

    fn impossibility(&self, why: Option<&Obstruction>) -> Result<CheckReport<'a>> {
        let puzzle = self.puzzle;
        match self.is_solvable()? {
            Some(true) => return Ok(self.report(Verdict::NotImpossible, false, "the board can be solved")),
            None => {
                return Ok(self.report(Verdict::Unproved, false, UNDECIDED));
            }
            Some(false) => {}
        }
        if let Some(why) = why.filter(|why| why.reason().is_none())
            && !puzzle.rules().refutes(puzzle.board(), puzzle.goal(), why)?
        {
            let message = "the board is impossible, but this obstruction does not show it";
            return Ok(self.report(Verdict::WrongObstruction, false, message));
        }
        Ok(self.report(Verdict::Impossible, true, "the board is impossible"))
    }

    /// `None` if order matters, and the search ended too soon.
    fn is_solvable(&self) -> Result<Option<bool>> {
        match self.solver.solve_puzzle(self.puzzle, &first_solution(self.puzzle, self.budget)) {
            Err(error) if error.lower_bound().is_some() => Ok(None),
            outcome => Ok(Some(outcome?.solution().is_some())),
        }
    }
}

/// Comparing them whole is far quicker, but tells a hole from a 0.
fn differ(a: &Presses, b: &Presses) -> bool {
    a != b && !a.signed_buttons().eq(b.signed_buttons())
}
