//! The fewest presses, or why there are none.

use std::borrow::Cow;
use std::io::Write;

use serde::{Deserialize, Serialize, Serializer};

use super::moves::Move;
use crate::error::Result;
use crate::explain::{why_by_name, why_impossible};
use crate::puzzle::{Obstruction, Puzzle};
use crate::solver::{Budget, Outcome, Solution, SolutionCount, Solver, Stopped};
use crate::write::{self, Grid};

/// How much of a proof is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct SolveRequest {
    /// Take any solution, and skip the search.
    pub any: bool,
    /// Once the count is proved, go on to the smallest solution in reading order. It is on unless turned off.
    pub tie_break: bool,
    /// Also say in words why an impossible board is so. Where order matters, that is always said.
    pub reason: bool,
}

impl Default for SolveRequest {
    fn default() -> Self {
        Self { any: false, tie_break: true, reason: false }
    }
}

impl SolveRequest {
    /// Whether all that was asked for is proved of this solution.
    pub fn is_met_by(self, solution: &Solution) -> bool {
        self.any || solution.is_optimal() || !self.tie_break && solution.is_fewest()
    }
}

/// What is proved of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Both the count and the tie-break are.
    Optimal,
    /// It reaches the goal. Its count may be proved too.
    Feasible,
}

impl Status {
    /// That of a solution.
    pub fn of(solution: &Solution) -> Self {
        if solution.is_optimal() { Self::Optimal } else { Self::Feasible }
    }
}

/// A puzzle's outcome, which serializes as a solution with what is proved of it, or as [`Impossible`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveReport<'a> {
    /// What was solved.
    pub puzzle: &'a Puzzle,
    /// The solution, or the obstruction.
    pub outcome: Outcome,
    /// Why the board is impossible, if that was asked or order matters.
    pub reason: Option<String>,
}

/// The fields of a [`SolveReport`]. They are borrowed, since a copy of a giant board is dear.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SolveReport"))]
#[serde(untagged)]
pub(super) enum Fields<'a> {
    Solved(Solved<'a>),
    Impossible(Impossible<'a>),
}

/// Presses that reach the goal.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Solved<'a> {
    status: Status,
    /// The number of presses.
    count: u64,
    /// What they cost, if the buttons have costs. The bound and the proof are then of this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    cost: Option<u64>,
    /// No solution has fewer presses.
    lower_bound: u64,
    /// How many there are, in decimal, since that outgrows a number. Order is left out of account.
    #[serde(serialize_with = "decimal")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    solutions: &'a SolutionCount,
    /// Negative where a two-way button turns backward.
    presses: Grid<'a>,
    /// The presses one by one, where order matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    button_names: Option<&'a [String]>,
    /// Whether the count is proved the fewest.
    proved: bool,
    /// Why the search ended before the solution was proved optimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "typescript",
        ts(optional, type = r#""time_limit" | "asked" | "memory" | "skipped""#)
    )]
    stopped: Option<&'static str>,
}

/// The proof that no presses reach the goal.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Impossible<'a> {
    #[cfg_attr(feature = "typescript", ts(type = r#""impossible""#))]
    status: &'static str,
    /// Weights whose sum over the cells no press changes, and on which the board and the goal differ. There are none if
    /// only the order of the presses is to blame.
    #[serde(serialize_with = "weights", skip_serializing_if = "has_no_weights")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Grid"))]
    pub obstruction: Cow<'a, Obstruction>,
    /// The cells' names, if they have any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell_names: Option<&'a [String]>,
    /// The same in words, which speak of the cells with a weight as marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl<'a> Impossible<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, obstruction: Cow<'a, Obstruction>, reason: Option<String>) -> Self {
        Self { status: "impossible", obstruction, cell_names: puzzle.cell_names(), reason }
    }
}

impl<'a> Fields<'a> {
    fn new(puzzle: &'a Puzzle, outcome: &'a Outcome, reason: Option<String>) -> Self {
        match outcome {
            Outcome::Solved(solution) => Self::Solved(Solved {
                status: Status::of(solution),
                count: solution.count(),
                cost: puzzle.rules().has_costs().then(|| solution.cost()),
                lower_bound: solution.lower_bound(),
                solutions: solution.solutions(),
                presses: solution.presses().into(),
                moves: solution.moves().map(|moves| Move::all(puzzle, moves)),
                button_names: puzzle.button_names(),
                proved: solution.is_fewest(),
                stopped: solution.stopped().map(Stopped::name),
            }),
            Outcome::Impossible(why) => Self::Impossible(Impossible::new(puzzle, Cow::Borrowed(why), reason)),
        }
    }
}

impl Serialize for SolveReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::new(self.puzzle, &self.outcome, self.reason.clone()).serialize(serializer)
    }
}

/// As a number it would outgrow what most readers of JSON hold exactly.
pub(super) fn decimal<S: Serializer>(count: &SolutionCount, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}

fn has_no_weights(obstruction: &Obstruction) -> bool {
    obstruction.reason().is_some()
}

fn weights<S: Serializer>(obstruction: &Obstruction, serializer: S) -> Result<S::Ok, S::Error> {
    Grid::from(obstruction).serialize(serializer)
}

/// The fewest presses that reach the goal, and of those the smallest in reading order; or why none do.
///
/// # Errors
/// As for [`Solver::solve_puzzle`].
pub fn solve<'a>(
    solver: &Solver,
    puzzle: &'a Puzzle,
    request: SolveRequest,
    budget: &Budget,
) -> Result<SolveReport<'a>> {
    let mut outcome = match request {
        SolveRequest { any: true, .. } => solver.solve_puzzle(puzzle, &first_solution(puzzle, budget)),
        SolveRequest { tie_break: false, .. } => solver.solve_puzzle(puzzle, &budget.clone().count_only()),
        _ => solver.solve_puzzle(puzzle, budget),
    }?;
    let reason = match &mut outcome {
        Outcome::Impossible(why) if request.reason => Some(why_by_name(puzzle, why)?),
        other => reason_of_order(puzzle, other)?,
    };
    Ok(SolveReport { puzzle, reason, outcome })
}

/// The budget for any solution. Only where order matters does that take a search, and so need the limits.
pub(super) fn first_solution(puzzle: &Puzzle, budget: &Budget) -> Budget {
    if puzzle.rules().is_ordered() { budget.clone().first_solution() } else { Budget::any() }
}

/// Where order matters, an impossible board always has its reason.
fn reason_of_order(puzzle: &Puzzle, outcome: &Outcome) -> Result<Option<String>> {
    match outcome {
        Outcome::Impossible(why) if puzzle.rules().is_ordered() => {
            why_impossible(puzzle.rules(), puzzle.board(), puzzle.goal(), why).map(Some)
        }
        _ => Ok(None),
    }
}

/// Writes an outcome's [`SolveReport`] as one JSON object on one line.
///
/// ```
/// use fliptile::format::{self, Reader};
///
/// let puzzle = Reader::new().puzzle("11".parse()?)?;
/// let mut line = Vec::new();
/// format::write_json(&mut line, &puzzle, &fliptile::solve(puzzle.board())?)?;
/// assert!(line.starts_with(br#"{"status":"optimal","count":1,"lower_bound":1,"solutions":"2","presses":[[0,1]]"#));
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If writing fails.
pub fn write_json(out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    write::write_report(out, &Fields::new(puzzle, outcome, reason_of_order(puzzle, outcome)?))
}
