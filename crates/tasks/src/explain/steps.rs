//! A solution played out: line by line where the board can be chased, and else button by button.

use super::chase::{Chase, Edge};
use crate::algebra::bits::BitMatrix;
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Presses, Rules, RulesExt};

/// Plays the presses on the board: a line at a time if it [can be chased](super::can_chase) from that edge,
/// and else a button at a time, in reading order.
///
/// Each step is made when it is asked for, so memory does not grow with their number.
///
/// # Errors
/// If the board or the presses do not fit the rules.
pub fn steps<'a>(rules: &'a Rules, board: &Board, presses: &'a Presses, from: Edge) -> Result<Steps<'a>> {
    // Pressing everything once finds any misfit now, so that no step can fail.
    rules.apply(board, presses)?;
    Ok(Steps { rules, board: board.clone(), turns: Turns::new(rules, presses, from) })
}

/// The iterator that [`steps`] returns.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    rules: &'a Rules,
    board: Board,
    turns: Turns<'a>,
}

/// The steps without their boards: each is its row or column, if it is a line of a chase, and its presses.
#[derive(Clone, Debug)]
pub(crate) struct Turns<'a> {
    presses: &'a Presses,
    chase: Option<Chase<'a>>,
    /// The lines done, or the first button not yet looked at.
    next: usize,
    pub left: usize,
}

impl<'a> Turns<'a> {
    pub fn new(rules: &'a Rules, presses: &'a Presses, from: Edge) -> Self {
        let chase = Chase::new(rules, from);
        Self {
            presses,
            chase,
            next: 0,
            left: chase.map_or_else(|| presses.signed_buttons().count(), Chase::lines),
        }
    }
}

impl Iterator for Turns<'_> {
    type Item = (Option<usize>, Vec<(usize, i32)>);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let pressed = |button| Some(button).zip(self.presses.signed(button).filter(|&times| times != 0));
        let Some(chase) = self.chase else {
            let press = (self.next..).find_map(pressed)?;
            self.next = press.0 + 1;
            return Some((None, vec![press]));
        };
        let line =
            (Some(chase.row_or_column(self.next)), chase.places(self.next).filter_map(pressed).collect());
        self.next += 1;
        Some(line)
    }
}

/// The presses of one line or of one button, and the board after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    line: Option<usize>,
    presses: Presses,
    board: Board,
}

impl Step {
    /// In a chase, the row (from the top) or the column (from the left) that is pressed, from 0.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// This step's presses alone. A line of a chase may need none.
    pub fn presses(&self) -> &Presses {
        &self.presses
    }

    /// The board after them.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl Steps<'_> {
    /// Whether the steps are the lines of a chase, rather than single buttons.
    pub fn is_chase(&self) -> bool {
        self.turns.chase.is_some()
    }

    /// These presses, and no others.
    fn only(&self, pressed: &[(usize, i32)]) -> Presses {
        let (shape, holes) = (self.turns.presses.shape(), self.rules.button_holes().clone());
        if let Some(all) = self.turns.presses.place_values().bits() {
            let mut bits = BitMatrix::zeros(all.rows(), all.columns());
            pressed.iter().for_each(|(button, _)| bits.flip(button / all.columns(), button % all.columns()));
            return Presses::of(PlaceValues::from_bits(shape, bits, holes));
        }
        let mut values = vec![0; shape.places()];
        pressed.iter().for_each(|&(button, times)| values[button] = times);
        Presses::of(PlaceValues::from_wide(shape, values, holes))
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (line, pressed) = self.turns.next()?;
        let presses = self.only(&pressed);
        self.board = self.rules.apply(&self.board, &presses).expect("part of presses that fit fits too");
        Some(Step { line, presses, board: self.board.clone() })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.turns.left, Some(self.turns.left))
    }
}

impl ExactSizeIterator for Steps<'_> {}
