//! A move, as a report tells of it.

use serde::Serialize;

use crate::puzzle::{self, Puzzle, Shape};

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
    pub(super) fn new(puzzle: &'a Puzzle, button: usize, is_backward: bool) -> Self {
        let (row, column) = match puzzle.rules().button_shape() {
            Shape::List(_) => None,
            shape => Some(shape.row_and_column(button)).map(|(row, column)| (row + 1, column + 1)),
        }
        .unzip();
        let backward = puzzle.rules().is_two_way().then_some(is_backward);
        Self { button: button + 1, row, column, name: puzzle.button_name(button), backward }
    }

    /// Each of a solution's moves.
    pub fn all(puzzle: &'a Puzzle, moves: &[puzzle::Move]) -> Vec<Self> {
        moves.iter().map(|one| Self::new(puzzle, one.button, one.backward)).collect()
    }

    /// The press as a signed number: 1, or -1 if it is backward.
    pub fn times(self) -> i32 {
        if self.backward == Some(true) { -1 } else { 1 }
    }
}
