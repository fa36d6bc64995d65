//! The contest method as a table: chase every first line, and keep the best of those that work.
//!
//! On a wide board there are too many to chase. Those that work are then taken from the solver, since each solution has
//! a first line of its own.

use serde::Serialize;

use crate::error::Result;
use crate::explain::{Chase, Edge};
use crate::limits;
use crate::puzzle::{CheckExt, Goal, GoalExt, Presses, Puzzle, RulesExt};
use crate::solver::{Solution, Solver};
use crate::tasks::words;

/// The longest table of every first line: that of 6 columns, or of 5 with two goals.
const MOST_TRIED: u64 = 64;
/// The longest list of those that work. A 16 x 16 board with two goals has 512.
const MOST_LISTED: usize = 1024;

/// The first lines of a chase, and what comes of each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FirstRows {
    /// The edge at which the chase starts.
    pub from: Edge,
    /// Which first lines the table has.
    pub listed: Listed,
    /// Introduces the table.
    pub text: String,
    /// By their goal, and then in the order in which a loop counts through them, with forward presses as the digits.
    pub rows: Vec<FirstRow>,
    /// Says which wins, and why.
    pub conclusion: String,
}

/// Which first lines a table has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Listed {
    /// Every one.
    All,
    /// Every one that works.
    Working,
    /// Only some of those, and the winner.
    Some,
}

/// One first line, and its chase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct FirstRow {
    /// The state that it aims at, as written, if any one state will do as the goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<u16>,
    /// The presses of each button of the first line: negative if backward.
    pub first: Vec<i32>,
    /// The states that the chase leaves in the last line, as written.
    pub leaves: Vec<u16>,
    /// The presses of the whole chase.
    pub count: u64,
    /// What they cost, if the buttons have costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    /// Whether the last line comes out right.
    pub works: bool,
    /// Whether it is that of the solution that is explained.
    pub wins: bool,
}

impl FirstRows {
    /// The `winner` solves the puzzle, unless nothing does. It is that of `best`, if the solver found it.
    pub(super) fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        chase: Chase,
        winner: Option<&Presses>,
        best: Option<&Solution>,
    ) -> Result<Self> {
        let (rules, table) = (puzzle.rules(), Table { puzzle, chase });
        // Each row takes a pass over the whole board.
        let most_rows = (limits::BEST_PLACES / rules.shape().places()).clamp(1, MOST_LISTED);
        let goals = puzzle.goal().endings(rules.states()).len() as u64;
        let first_lines = u64::from(rules.states()).saturating_pow(chase.width() as u32);
        let is_small = rules.shape().places() as u64 <= limits::CHASE_TABLE_CELLS;
        let (mut rows, listed) = if is_small && first_lines.saturating_mul(goals) <= MOST_TRIED {
            (table.all(first_lines)?, Listed::All)
        } else {
            let mut solutions = solver.all_solutions(puzzle.board(), puzzle.goal())?;
            let rows = solutions.by_ref().take(most_rows).map(|solution| table.solved(solution?.presses()));
            (
                rows.collect::<Result<_>>()?,
                if solutions.next().is_none() { Listed::Working } else { Listed::Some },
            )
        };
        if let Some(winner) = winner.map(|presses| table.solved(presses)).transpose()? {
            rows.retain(|row| table.order(row).ne(table.order(&winner)));
            rows.push(FirstRow { wins: true, ..winner });
        }
        rows.sort_by(|a, b| table.order(a).cmp(table.order(b)));
        let (text, conclusion) = (table.introduction(listed), table.conclusion(&rows, listed, best));
        Ok(Self { from: chase.from, listed, text, rows, conclusion })
    }
}

struct Table<'a> {
    puzzle: &'a Puzzle,
    chase: Chase<'a>,
}

impl Table<'_> {
    /// Chases each of so many first lines towards each goal.
    fn all(&self, first_lines: u64) -> Result<Vec<FirstRow>> {
        let (Self { puzzle, chase }, mut rows) = (self, Vec::new());
        let (rules, states) = (puzzle.rules(), u64::from(puzzle.rules().states()));
        for ending in puzzle.goal().endings(rules.states()) {
            let goal = rules.board_of(ending)?;
            for number in 0..first_lines {
                let digit = |at: usize| (number / states.pow((chase.width() - 1 - at) as u32) % states) as u8;
                let row = self.solved(&chase.forced(digit, puzzle.board(), &goal))?;
                let works =
                    chase.last_line(&goal).map(|state| rules.written(state)).eq(row.leaves.iter().copied());
                rows.push(FirstRow { goal: row.goal.map(|_| rules.written(ending.state(0))), works, ..row });
            }
        }
        Ok(rows)
    }

    /// The row of some presses, taken to be a solution.
    fn solved(&self, presses: &Presses) -> Result<FirstRow> {
        let (Self { puzzle, chase }, rules) = (self, self.puzzle.rules());
        let after = rules.apply(puzzle.board(), presses)?;
        let leaves = Vec::from_iter(chase.last_line(&after).map(|state| rules.written(state)));
        Ok(FirstRow {
            goal: (*puzzle.goal() == Goal::Uniform).then_some(leaves[0]),
            first: chase.places(0).map(|button| presses.signed(button).unwrap_or(0)).collect(),
            leaves,
            count: presses.count(),
            cost: rules.has_costs().then(|| rules.cost(presses)),
            works: true,
            wins: false,
        })
    }

    /// What a row is sorted by. No two have the same.
    fn order(&self, row: &FirstRow) -> impl Iterator<Item = i32> {
        let states = i32::from(self.puzzle.rules().states());
        row.goal.map(i32::from).into_iter().chain(row.first.iter().map(move |times| times.rem_euclid(states)))
    }

    fn introduction(&self, listed: Listed) -> String {
        let (rules, (line, _)) = (self.puzzle.rules(), self.chase.from.nouns());
        let for_each_goal = if *self.puzzle.goal() == Goal::Uniform { ", for each goal" } else { "" };
        let first_lines = format!("{}^{}", rules.states(), self.chase.width());
        let shown = match listed {
            Listed::All => "",
            Listed::Working => " Only those that work are listed.",
            Listed::Some => " Only some of those that work are listed.",
        };
        format!(
            "Chase from the {}. The first {line} forces all the others, since each must put right the {line} before it. \
             It works if the last {line} then comes out right too. So try all {first_lines} first {line}s{for_each_goal}.{shown}",
            self.chase.from
        )
    }

    fn conclusion(&self, rows: &[FirstRow], listed: Listed, best: Option<&Solution>) -> String {
        let (rules, (line, _)) = (self.puzzle.rules(), self.chase.from.nouns());
        let Some(winner) = rows.iter().find(|row| row.wins) else {
            return format!("No first {line} works, so the board is impossible.");
        };
        let weight = |row: &FirstRow| row.cost.unwrap_or(row.count);
        let presses = words::presses(rules, winner.count, weight(winner));
        let working = rows.iter().filter(|row| row.works);
        let equals = working.clone().filter(|row| weight(row) == weight(winner)).count();
        let total = match working.count() {
            _ if listed == Listed::Some => String::new(),
            1 => return format!("Only one first {line} works. It takes {presses}."),
            total => format!("{total} first {line}s work. "),
        };
        let choice = match best {
            None => format!("The solution that was given takes {presses}."),
            Some(best) if best.is_optimal() && equals > 1 && listed != Listed::Some => format!(
                "The {} is {presses}, which {equals} of them take. The winner is the one whose whole solution is the \
                 smallest in reading order.",
                words::best(rules)
            ),
            Some(best) if !best.is_fewest() => {
                format!(
                    "The search was stopped, and the winner is the best that it found: {}.",
                    words::length(rules, best)
                )
            }
            Some(best) => format!("The winner takes {}.", words::length(rules, best)),
        };
        total + &choice
    }
}
