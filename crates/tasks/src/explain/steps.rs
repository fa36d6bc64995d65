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
    let chase = Chase::new(rules, from);
    let left = chase.map_or_else(|| presses.signed_buttons().count(), Chase::lines);
    Ok(Steps { rules, presses, chase, board: board.clone(), next: 0, left })
}

/// The iterator that [`steps`] returns.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    rules: &'a Rules,
    presses: &'a Presses,
    chase: Option<Chase<'a>>,
    board: Board,
    /// The lines done, or the first button not yet looked at.
    next: usize,
    left: usize,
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
        self.chase.is_some()
    }

    /// The next line of a chase, and its buttons.
    fn next_line(&mut self, chase: Chase) -> (usize, Vec<usize>) {
        self.next += 1;
        (chase.row_or_column(self.next - 1), chase.places(self.next - 1).collect())
    }

    fn next_button(&mut self) -> Option<usize> {
        let is_pressed = |&button: &usize| self.presses.signed(button).is_some_and(|times| times != 0);
        let button = (self.next..self.presses.shape().places()).find(is_pressed)?;
        self.next = button + 1;
        Some(button)
    }

    /// The presses of these buttons, and no others.
    fn only(&self, buttons: &[usize]) -> Presses {
        let (shape, holes) = (self.presses.shape(), self.rules.button_holes().clone());
        if let Some(all) = self.presses.place_values().bits() {
            let mut bits = BitMatrix::zeros(all.rows(), all.columns());
            let places = buttons.iter().map(|button| (button / all.columns(), button % all.columns()));
            places
                .filter(|&(row, column)| all.get(row, column))
                .for_each(|(row, column)| bits.flip(row, column));
            return Presses::of(PlaceValues::from_bits(shape, bits, holes));
        }
        let mut values = vec![0; shape.places()];
        buttons.iter().for_each(|&button| values[button] = self.presses.signed(button).unwrap_or(0));
        Presses::of(PlaceValues::from_wide(shape, values, holes))
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.left == 0 {
            return None;
        }
        let (line, buttons) = match self.chase.map(|chase| self.next_line(chase)) {
            Some((line, buttons)) => (Some(line), buttons),
            None => (None, vec![self.next_button()?]),
        };
        self.left -= 1;
        let presses = self.only(&buttons);
        self.board = self.rules.apply(&self.board, &presses).expect("part of presses that fit fits too");
        Some(Step { line, presses, board: self.board.clone() })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Steps<'_> {}
