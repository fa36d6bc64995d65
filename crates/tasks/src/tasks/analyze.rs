//! What is true of every board under some rules.

use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use super::press::WrittenBoard;
use super::solve::decimal;
use crate::analyze::histogram::{by_formula, by_listing, has_formula};
use crate::analyze::worst::worst_case;
use crate::analyze::{ChaseTable, Histogram, chase_table, summary};
use crate::error::Result;
use crate::puzzle::{Goal, Presses, Puzzle, Rules, RulesExt};
use crate::solver::{Budget, SolutionCount, Solver, Stopped};
use crate::write::Grid;

/// What is wanted beside the basic figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct AnalyzeRequest {
    /// Count the boards by their fewest presses, which also gives the worst case. Only small puzzles allow it, and those
    /// with no quiet pattern.
    pub histogram: bool,
    /// Bound the worst case, and search for a board that needs the most.
    pub worst_case: bool,
    /// For that search, which does a counted amount of work, and so ends at the same board everywhere.
    pub seed: u64,
    /// Go on with that search until the bounds meet or the time is up. Otherwise the time limit is only for solving its boards.
    pub persist: bool,
    /// Which top row to press for each bottom row that a chase leaves.
    pub chase_table: bool,
    /// Presses that change nothing, and generate all such.
    pub quiet_patterns: bool,
}

/// What [`analyze`] finds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct AnalyzeReport<'a> {
    /// The level's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    /// The fewest quiet patterns that generate them all.
    pub nullity: usize,
    /// How many solutions each solvable board has.
    #[serde(serialize_with = "decimal")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub solutions: SolutionCount,
    /// At each index, how many boards need just that many presses, or with costs, that cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Histogram>,
    /// The most presses that a solvable board needs, or the greatest cost, if that is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_case: Option<u64>,
    /// The least and the most that it can be. Only where order matters may the most be unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_case_bounds: Option<(u64, Option<u64>)>,
    /// A board that needs the least; or more, if its own proof was stopped. A rectangle of over 2^24 cells gets none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<WrittenBoard>,
    /// Why the search for it ended early, if it did.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    #[cfg_attr(feature = "typescript", ts(optional, type = r#""time_limit" | "asked" | "memory""#))]
    pub stopped: Option<Stopped>,
    /// Exactly one board in this many can be solved.
    #[serde(serialize_with = "decimal")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub solvable_one_in: SolutionCount,
    /// Given where order matters. Only the histogram and the worst case follow it; the rest holds if every press is allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ordered: Option<bool>,
    /// How many cells there are. A hole is none.
    pub cells: u64,
    /// How many buttons can be pressed.
    pub buttons: u64,
    /// The most states that a cell has.
    pub states: u8,
    /// The least common multiple of the cells' numbers of states, if those differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modulus: Option<u16>,
    /// If it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chase_table: Option<ChaseTable>,
    /// If they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quiet_patterns: Option<QuietPatterns<'a>>,
}

fn by_name<S: Serializer>(stopped: &Option<Stopped>, serializer: S) -> Result<S::Ok, S::Error> {
    stopped.map(Stopped::name).serialize(serializer)
}

/// Generators of the quiet patterns. They are made one at a time, as they are used.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Array<Grid>"))]
pub struct QuietPatterns<'a>(&'a Solver);

impl QuietPatterns<'_> {
    /// Each in turn.
    ///
    /// # Errors
    /// As for [`Solver::quiet_patterns`].
    pub fn each(&self) -> Result<impl ExactSizeIterator<Item = Presses>> {
        self.0.quiet_patterns()
    }
}

impl Serialize for QuietPatterns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.each().map_err(S::Error::custom)?.map(Grid::from))
    }
}

/// The nullity, the number of solutions and the share of boards that can be solved. The puzzle's own board
/// does not matter. The budget's [`stop_when`](Budget::stop_when) ends a histogram with an error, and a
/// search for the worst case with what it has.
///
/// # Errors
/// If the solver is for other rules, they are past the limits of what is asked for, or it is stopped.
pub fn analyze<'a>(
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    request: AnalyzeRequest,
    budget: &Budget,
) -> Result<AnalyzeReport<'a>> {
    solver.admit(puzzle)?;
    let report = analyze_rules(puzzle.rules(), puzzle.goal(), request, budget, || Ok(solver))?;
    Ok(AnalyzeReport { name: puzzle.name(), ..report })
}

/// As [`analyze`], with no memory for a board. `prepare` gives the solver for these rules. That may take long, so
/// it is called after all that may be refused.
///
/// # Errors
/// As for `analyze`, and those of `prepare`.
pub fn analyze_rules<'a>(
    rules: &Rules,
    goal: &Goal,
    request: AnalyzeRequest,
    budget: &Budget,
    prepare: impl FnOnce() -> Result<&'a Solver>,
) -> Result<AnalyzeReport<'a>> {
    let chase_table = request.chase_table.then(|| chase_table(rules)).transpose()?;
    let list = || by_listing(rules, goal, budget);
    let mut histogram = (request.histogram && !has_formula(rules)).then(list).transpose()?;
    let solver = prepare()?;
    if request.histogram && histogram.is_none() {
        histogram = Some(by_formula(solver, goal, budget)?.map_or_else(list, Ok)?);
    }
    let summary = summary(solver, goal)?;
    let worst = request.worst_case.then(|| worst_case(solver, goal, request.seed, request.persist, budget));
    let worst = worst.transpose()?;
    let exact = worst.as_ref().and_then(|worst| worst.most.filter(|&most| most == worst.least));
    Ok(AnalyzeReport {
        name: None,
        nullity: summary.nullity(),
        solutions: summary.solutions().clone(),
        worst_case: histogram.as_ref().map(Histogram::worst_case).or(exact),
        worst_case_bounds: worst.as_ref().map(|worst| (worst.least, worst.most)),
        stopped: worst.as_ref().and_then(|worst| worst.stopped),
        hardest: worst.and_then(|worst| worst.hardest).map(|board| WrittenBoard::new(rules, board)),
        histogram,
        solvable_one_in: summary.solvable_one_in().clone(),
        ordered: rules.is_ordered().then_some(true),
        cells: summary.cells(),
        buttons: summary.buttons(),
        states: rules.states(),
        modulus: rules.has_mixed_states().then(|| rules.modulus()),
        chase_table,
        quiet_patterns: request.quiet_patterns.then_some(QuietPatterns(solver)),
    })
}
