//! Presses in order, for the rules under which not every press is allowed at every moment.
//!
//! Playing them is the check of an ordered answer. It shares only the geometry of a press with the search.

use super::board::{Board, Presses};
use super::check::CheckExt;
use super::goal::{Goal, GoalExt};
use super::place_values::PlaceValues;
use super::rules::{Rules, RulesExt};
use crate::error::{Error, ErrorExt, Result};

/// One press. Moves compare as a tie is settled: the lower button first, and forward before backward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Numbered from 0 in reading order.
    pub button: usize,
    /// Only [two-way](crate::RulesBuilder::two_way) buttons turn backward.
    pub backward: bool,
}

impl Move {
    /// 1, or -1 if it is backward.
    pub fn times(self) -> i32 {
        if self.backward { -1 } else { 1 }
    }
}

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// After the moves that were allowed.
    pub board: Board,
    /// How many those are: all, or the ones before the first that is not.
    pub count: usize,
    /// Why the next is not allowed, if there is a next.
    pub refusal: Option<Refusal>,
}

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The button's own cell is off, and must be lit.
    Unlit,
    /// It is lit, and must be off.
    Lit,
    /// It would take this cell past its first state.
    PastFirst(usize),
    /// It would take this cell past its last state.
    PastLast(usize),
}

impl Rules {
    /// Plays the moves in order, as far as they are allowed. Unless [order matters](Self::is_ordered), all are.
    ///
    /// ```
    /// use fliptile::{Move, Only, Refusal, Rules};
    ///
    /// let rules = Rules::grid(2, 2).only(Only::Lit).build()?;
    /// let corner = Move { button: 0, backward: false };
    /// let played = rules.play(&rules.filled(1)?, &[corner, corner])?;
    /// assert_eq!((played.count, played.refusal), (1, Some(Refusal::Unlit)));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board does not fit these rules, or a move names no button, or turns a one-way button backward.
    pub fn play(&self, board: &Board, moves: &[Move]) -> Result<Played> {
        self.admit(board, &Goal::Off)?;
        let (mut states, mut steps, mut count, mut refusal) = (board.to_bytes(), Vec::new(), 0, None);
        for &next in moves {
            if !self.has_button(next.button) || next.backward && !self.is_two_way() {
                let fault = if self.has_button(next.button) {
                    "turns a one-way button backward"
                } else {
                    "is on no button"
                };
                return Err(Error::invalid(format!("move {} {fault}", count + 1)));
            }
            self.list_steps(next.button, &mut steps);
            let turned = |&(cell, step): &(usize, i32)| (cell, i32::from(states[cell]) + next.times() * step);
            let turned = Vec::from_iter(steps.iter().map(turned));
            let own = self.only().filter(|only| states[next.button] != only.state(count));
            let past = |&(cell, state): &(usize, i32)| match state {
                ..0 => Some(Refusal::PastFirst(cell)),
                _ => (state >= self.states_of(cell).into()).then_some(Refusal::PastLast(cell)),
            };
            refusal = own.map(|_| if states[next.button] == 0 { Refusal::Unlit } else { Refusal::Lit });
            refusal = refusal.or_else(|| turned.iter().filter(|_| self.has_stops()).find_map(past));
            if refusal.is_some() {
                break;
            }
            turned
                .into_iter()
                .for_each(|(cell, state)| states[cell] = state.rem_euclid(self.states_of(cell).into()) as u8);
            count += 1;
        }
        Ok(Played {
            board: Board(PlaceValues::from_bytes(self.shape(), states, self.holes().clone())),
            count,
            refusal,
        })
    }

    /// Whether the board is at the goal.
    ///
    /// # Errors
    /// If either does not fit these rules.
    pub fn is_solved(&self, board: &Board, goal: &Goal) -> Result<bool> {
        self.admit(board, goal)?;
        Ok(goal.endings(self.states()).any(|ending| self.cells_off(board, ending).next().is_none()))
    }

    /// How often these moves press each button: forward, less backward. Those on no button are left out.
    pub fn tally(&self, moves: &[Move]) -> Presses {
        let mut times = vec![0; self.button_shape().places()];
        moves
            .iter()
            .filter(|one| self.has_button(one.button))
            .for_each(|one| times[one.button] += one.times());
        Presses(PlaceValues::from_wide(self.button_shape(), times, self.button_holes().clone()))
    }
}
