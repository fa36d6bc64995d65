//! The board after some presses.

use serde::{Deserialize, Serialize, Serializer};

use super::claim::Claim;
use crate::error::Result;
use crate::puzzle::{Board, Only, Puzzle, PuzzleExt, Rules};
use crate::write::Grid;

/// What to press.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct PressRequest {
    /// How often to press each button, or moves. With none, the report tells of the board as it is.
    pub presses: Option<Claim>,
}

/// What presses leave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PressReport {
    /// The board after them.
    pub board: WrittenBoard,
    /// How many they were.
    pub count: u64,
    /// What they cost, if the buttons have costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cost: Option<u64>,
    /// Whether that board is at the goal.
    pub solved: bool,
    /// Where lit and unlit cells take turns, the rule from here on, which says whose turn it is.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "by_name")]
    #[cfg_attr(feature = "typescript", ts(optional, type = r#""alternate" | "alternate-unlit""#))]
    pub only: Option<Only>,
}

fn by_name<S: Serializer>(only: &Option<Only>, serializer: S) -> Result<S::Ok, S::Error> {
    only.map(Only::name).serialize(serializer)
}

impl PressReport {
    /// What is left of the puzzle that was pressed: its solutions are the ways on from here.
    ///
    /// # Errors
    /// If the report is of another puzzle.
    pub fn remainder(&self, puzzle: &Puzzle) -> Result<Puzzle> {
        self.only.into_iter().try_fold(puzzle.with_board(self.board.cells.clone())?, Puzzle::with_only)
    }
}

/// A board that serializes as its puzzle writes it: with the states counted from `first_state`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Grid"))]
pub struct WrittenBoard {
    /// The states, from 0.
    pub cells: Board,
    first_state: u8,
}

impl WrittenBoard {
    pub(super) fn new(rules: &Rules, cells: Board) -> Self {
        Self { cells, first_state: rules.first_state() }
    }
}

impl Serialize for WrittenBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Grid::of_board(&self.cells, self.first_state).serialize(serializer)
    }
}

/// Presses the buttons. It needs no solver.
///
/// # Errors
/// If the presses do not fit the puzzle, or one is not allowed.
pub fn press(puzzle: &Puzzle, request: PressRequest) -> Result<PressReport> {
    let rules = puzzle.rules();
    let (presses, moves) = match request.presses {
        Some(claim) => claim.presses(puzzle)?,
        None => (rules.tally(&[]), None),
    };
    let board = rules.apply(puzzle.board(), &presses)?;
    let count = moves.map_or_else(|| presses.count(), |moves| moves.len() as u64);
    Ok(PressReport {
        count,
        only: rules.only().filter(|only| only.alternates()).map(|only| only.after(count as usize)),
        cost: rules.has_costs().then(|| rules.cost(&presses)),
        solved: rules.is_solved(&board, puzzle.goal())?,
        board: WrittenBoard::new(rules, board),
    })
}
