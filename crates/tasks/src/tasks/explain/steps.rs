//! The steps of an explanation, in words.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::explain::{self, Edge, Turns};
use crate::puzzle::{Move, Presses, Puzzle};
use crate::tasks::press::WrittenBoard;
use crate::tasks::words;

/// A solution's steps: the lines of a chase, or else single buttons. They are made one at a time, as they are used.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// They solve the puzzle.
    pub(super) presses: Arc<Presses>,
    /// Their order, if that matters.
    pub(super) moves: Option<Vec<Move>>,
    pub(super) from: Edge,
    pub(super) has_boards: bool,
}

/// The presses of one line or of one button.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// In a chase, the row or the column, from 1.
    pub line: Option<usize>,
    /// Each button, from 1 in reading order, with its presses: negative if backward.
    pub presses: Vec<(usize, i32)>,
    /// The instruction in words.
    pub text: String,
    /// The board after this step, if boards were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub board: Option<WrittenBoard>,
}

impl Steps<'_> {
    /// Each step in turn.
    pub fn iter(&self) -> impl Iterator<Item = Step> {
        let (turns, mut played) = (self.turns(), self.has_boards.then(|| self.played()));
        let total = turns.left;
        turns.zip(1..).map(move |((line, pressed), number)| Step {
            line: line.map(|line| line + 1),
            text: match line {
                Some(line) => format!("In {}, press {}.", self.line(line), self.listed(&pressed)),
                None => {
                    let button = words::button(self.puzzle, pressed[0].0, pressed[0].1);
                    format!("Step {number} of {total}: press {button}.")
                }
            },
            presses: pressed.into_iter().map(|(button, times)| (button + 1, times)).collect(),
            board: (played.as_mut().and_then(Iterator::next))
                .map(|after| WrittenBoard::new(self.puzzle.rules(), after.board().clone())),
        })
    }

    /// The same steps, each as a whole grid of presses and a board, for drawing.
    pub fn played(&self) -> explain::Steps<'_> {
        let (rules, board) = (self.puzzle.rules(), self.puzzle.board());
        match &self.moves {
            Some(moves) => explain::moves(rules, board, moves),
            None => explain::steps(rules, board, &self.presses, self.from),
        }
        .expect("presses that solve a puzzle fit it")
    }

    pub(super) fn turns(&self) -> Turns<'_> {
        self.moves
            .as_deref()
            .map_or_else(|| Turns::new(self.puzzle.rules(), &self.presses, self.from), Turns::of_moves)
    }

    /// A line of the chase, numbered from 0, as in `row 1`.
    pub(super) fn line(&self, line: usize) -> String {
        format!("{} {}", self.from.nouns().0, line + 1)
    }

    /// The buttons that are pressed in one line, as in `nothing` or `columns 1, 4 twice`.
    pub(super) fn listed(&self, pressed: &[(usize, i32)]) -> String {
        let each = pressed.iter().map(|&(button, times)| {
            let (row, column) = self.presses.shape().row_and_column(button);
            format!("{}{}", 1 + if self.from.has_rows() { column } else { row }, words::times(times))
        });
        match (pressed.len() as u64, self.from.nouns().1) {
            (0, _) => "nothing".into(),
            (1, noun) => format!("{noun} {}", words::listed(each, 1, "")),
            (buttons, noun) => format!("{noun}s {}", words::listed(each, buttons, ", ")),
        }
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
