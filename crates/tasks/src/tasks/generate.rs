//! Random levels, each with its name, its par and a solution.

use serde::ser::Error as _;
use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Error, ErrorExt, Result};
use crate::generate::Generator;
use crate::puzzle::{self, Board, Puzzle, PuzzleExt};
use crate::solver::{Budget, Outcome, Solution, Solver};
use crate::write::LevelFile;

/// Which levels are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct GenerateRequest {
    /// The proved par of the levels. With none, they are drawn uniformly from the solvable boards.
    pub presses: Option<Pars>,
    /// How many levels, all different: 1 unless given.
    pub count: u64,
    /// Gives the same levels everywhere.
    pub seed: u64,
    /// Make levels that cannot be solved.
    pub impossible: bool,
    /// No level is a rotation or a reflection of another.
    pub distinct: bool,
    /// Each has a single solution with the fewest presses.
    pub unique: bool,
    /// Each looks the same after some rotation or reflection.
    pub symmetric: bool,
    /// Solve each level, and give it its par and a solution if that is proved. It is on unless turned off.
    pub solve: bool,
}

impl Default for GenerateRequest {
    fn default() -> Self {
        Self {
            presses: None,
            count: 1,
            seed: 0,
            impossible: false,
            distinct: false,
            unique: false,
            symmetric: false,
            solve: true,
        }
    }
}

/// The fewest presses of each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged, expecting = "a par is a whole number from 0, and a range is a list of its two ends")]
pub enum Pars {
    /// The same for all.
    Each(u64),
    /// They rise evenly from the first to the last. A par with too few boards passes its shortfall to the nearest.
    Rising(u64, u64),
}

/// A level, which serializes as its puzzle file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// It has a [name](Puzzle::name), and may state a [par](Puzzle::stated_par) and a
    /// [solution](Puzzle::stated_solution).
    pub puzzle: Puzzle,
    /// Sentences on how levels were moved from pars that have too few. They are no part of the file.
    pub remarks: Vec<String>,
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LevelFile::new(&self.puzzle).map_err(S::Error::custom)?.serialize(serializer)
    }
}

/// Levels with the rules, the holes and the goal of this puzzle, made one at a time. The budget is for each proof.
///
/// # Errors
/// As for [`Generator::levels`], and if the request contradicts itself.
pub fn generate<'a>(
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    request: GenerateRequest,
    budget: &'a Budget,
) -> Result<impl Iterator<Item = Result<Level>> + 'a> {
    solver.admit(puzzle)?;
    let level = move |board: Board, number: u64, remarks| {
        let mut puzzle = puzzle.with_board(board)?;
        let is_solved = request.solve && !request.impossible;
        let outcome = is_solved.then(|| solver.solve_puzzle(&puzzle, budget)).transpose()?;
        let best = outcome.as_ref().and_then(Outcome::solution).filter(|best| best.is_fewest());
        let (par, moves) = (best.map(Solution::cost), best.and_then(Solution::moves).map(<[_]>::to_vec));
        let solution = best.filter(|_| moves.is_none()).map(|best| best.presses().clone());
        puzzle.set_level(puzzle::Level { name: Some(format!("Level {number}")), par, solution, moves });
        Ok(Level { puzzle, remarks })
    };
    let GenerateRequest { seed, distinct, unique, symmetric, .. } = request;
    let any = Generator { seed, distinct, unique, symmetric, ..Generator::new(solver) };
    let generator = match (request.presses, request.impossible) {
        (None, false) => any,
        (Some(Pars::Each(par)), false) => any.presses(par),
        (Some(Pars::Rising(first, last)), false) => any.pars(first..=last),
        (None, true) => any.impossible(),
        (Some(_), true) => return Err(Error::invalid("an impossible level has no par")),
    };
    let mut boards = generator.goal(puzzle.goal().clone()).budget(budget.clone()).levels(request.count)?;
    Ok((1..).map_while(move |number| {
        Some(boards.next()?.and_then(|board| level(board, number, boards.take_remarks())))
    }))
}
