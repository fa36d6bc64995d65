//! The steps of an explanation, in words.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::lines;
use crate::explain::{self, Chase, Edge};
use crate::puzzle::{Presses, Puzzle};
use crate::tasks::press::WrittenBoard;
use crate::tasks::words;

/// A solution's steps: the lines of a chase, or else single buttons. They are made one at a time, as they are used.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// They solve the puzzle.
    pub(super) presses: Arc<Presses>,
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
        let (rules, chase) = (self.puzzle.rules(), Chase::new(self.puzzle.rules(), self.from));
        let lines =
            chase.into_iter().flat_map(move |chase| (0..chase.lines()).map(move |at| self.line(chase, at)));
        let total = if chase.is_none() { self.presses.signed_buttons().count() } else { 0 };
        let buttons = (1..=total).zip(self.presses.signed_buttons()).map(move |(number, (button, times))| {
            let text =
                format!("Step {number} of {total}: press {}.", words::button(self.puzzle, button, times));
            Step { line: None, presses: vec![(button + 1, times)], text, board: None }
        });
        let mut played = self.has_boards.then(|| self.played());
        lines.chain(buttons).map(move |step| {
            let after = played.as_mut().and_then(Iterator::next);
            Step { board: after.map(|after| WrittenBoard::new(rules, after.board().clone())), ..step }
        })
    }

    /// The same steps, each as a whole grid of presses and a board, for drawing.
    pub fn played(&self) -> explain::Steps<'_> {
        explain::steps(self.puzzle.rules(), self.puzzle.board(), &self.presses, self.from)
            .expect("presses that solve a puzzle fit it")
    }

    /// The buttons, from 0, that are pressed in a line of a chase.
    pub(super) fn pressed_in(&self, chase: Chase, line: usize) -> Vec<(usize, i32)> {
        let each = chase.places(line).map(|button| (button, self.presses.signed(button).unwrap_or(0)));
        each.filter(|&(_, times)| times != 0).collect()
    }

    fn line(&self, chase: Chase, at: usize) -> Step {
        let (line, pressed) = (chase.row_or_column(at), self.pressed_in(chase, at));
        let listed = lines::listed(self.presses.shape(), self.from, &pressed);
        Step {
            line: Some(line + 1),
            presses: pressed.into_iter().map(|(button, times)| (button + 1, times)).collect(),
            text: format!("In {}, press {listed}.", lines::name(self.from, line)),
            board: None,
        }
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
