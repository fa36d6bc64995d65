//! A solution played out: line by line where the board can be chased, and else button by button.

use super::chase::{Chase, Edge};
use crate::algebra::bits::BitMatrix;
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Move, Presses, Rules, RulesExt};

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

/// Plays the moves on the board, one to a step, whether or not they would be [allowed](Rules::play).
///
/// # Errors
/// If the board or the moves do not fit the rules.
pub fn moves<'a>(rules: &'a Rules, board: &Board, moves: &'a [Move]) -> Result<Steps<'a>> {
    moves.iter().try_for_each(|&one| rules.play(board, &[one]).map(drop))?;
    Ok(Steps { rules, board: board.clone(), turns: Turns::of_moves(moves) })
}

/// The iterator that [`steps`] and [`moves`] return.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    rules: &'a Rules,
    board: Board,
    turns: Turns<'a>,
}

/// The steps without their boards: each is its row or column, if it is a line of a chase, and its presses.
#[derive(Clone, Debug)]
pub(crate) struct Turns<'a> {
    source: Source<'a>,
    /// The lines or the moves done, or the first button not yet looked at.
    next: usize,
    pub left: usize,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Lines(&'a Presses, Chase<'a>),
    Buttons(&'a Presses),
    Moves(&'a [Move]),
}

impl<'a> Turns<'a> {
    pub fn new(rules: &'a Rules, presses: &'a Presses, from: Edge) -> Self {
        match Chase::new(rules, from) {
            Some(chase) => Self { source: Source::Lines(presses, chase), next: 0, left: chase.lines() },
            None => {
                Self { source: Source::Buttons(presses), next: 0, left: presses.signed_buttons().count() }
            }
        }
    }

    pub fn of_moves(moves: &'a [Move]) -> Self {
        Self { source: Source::Moves(moves), next: 0, left: moves.len() }
    }
}

impl Iterator for Turns<'_> {
    type Item = (Option<usize>, Vec<(usize, i32)>);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let pressed =
            |presses: &Presses, button| Some(button).zip(presses.signed(button).filter(|&times| times != 0));
        let at = self.next;
        self.next += 1;
        Some(match self.source {
            Source::Lines(presses, chase) => (
                Some(chase.row_or_column(at)),
                chase.places(at).filter_map(|button| pressed(presses, button)).collect(),
            ),
            Source::Buttons(presses) => {
                let press = (at..).find_map(|button| pressed(presses, button))?;
                self.next = press.0 + 1;
                (None, vec![press])
            }
            Source::Moves(moves) => (None, vec![(moves[at].button, moves[at].times())]),
        })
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
        matches!(self.turns.source, Source::Lines(..))
    }

    /// These presses, and no others.
    fn only(&self, pressed: &[(usize, i32)]) -> Presses {
        let (shape, holes) = (self.rules.button_shape(), self.rules.button_holes().clone());
        if let Source::Lines(presses, _) | Source::Buttons(presses) = self.turns.source
            && let Some(all) = presses.place_values().bits()
        {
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
