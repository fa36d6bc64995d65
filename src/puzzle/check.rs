//! Pressing buttons, and checking answers by doing so.
//!
//! This shares no code with the search for them: it goes from presses to cells, the easy direction.

use super::field::{self, Field};
use super::{Board, Goal, Obstruction, Presses, Rules, Shape, plus};
use crate::algebra::simd;
use crate::error::{Error, Result};
use crate::limits;

impl Rules {
    /// The board after these presses.
    ///
    /// ```
    /// use fliptile::{Presses, Rules};
    ///
    /// let rules = Rules::grid(2, 2).build()?;
    /// let corner = Presses::new(rules.button_shape(), [1, 0, 0, 0])?;
    /// assert_eq!(rules.apply(&rules.filled(0)?, &corner)?.to_string(), "1 1\n1 0");
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board or the presses do not fit these rules.
    pub fn apply(&self, board: &Board, presses: &Presses) -> Result<Board> {
        self.admit_cells(&board.0, "board")?;
        self.admit_presses(presses)?;
        limits::afford(self.shape().packed_bytes())?;
        if let (true, Some(before), Some(pressed)) = (self.is_plain(), board.0.bits(), presses.0.bits()) {
            return Ok(Board(Field::from_bits(self.shape(), plus::after(before, pressed), None)));
        }
        Ok(self.advance(board, presses.buttons()))
    }

    /// The board after one press.
    ///
    /// # Errors
    /// If the board does not fit these rules, or there is no such button.
    pub fn press(&self, board: &Board, button: usize) -> Result<Board> {
        self.admit_cells(&board.0, "board")?;
        if button >= self.button_shape().places() || field::is_hole(self.holes(), button) {
            return Err(Error::invalid(format!("there is no button {button}")));
        }
        Ok(self.advance(board, [(button, 1)].into_iter()))
    }

    /// Whether these presses take the board to the goal.
    ///
    /// # Errors
    /// If the board, the presses or the goal do not fit these rules.
    pub fn solves(&self, board: &Board, goal: &Goal, presses: &Presses) -> Result<bool> {
        self.admit(board, goal)?;
        self.admit_presses(presses)?;
        if let (true, Some(before), Some(pressed)) = (self.is_plain(), board.0.bits(), presses.0.bits()) {
            let (target, lit) = match goal {
                Goal::Off => (None, false),
                Goal::On => (None, true),
                Goal::Uniform => (None, before.get(0, 0) != plus::flips_the_corner(pressed)),
                Goal::Board(target) => (target.0.bits(), false),
            };
            return Ok(plus::flips_just(pressed, [Some(before), target], lit));
        }
        let after = self.advance(board, presses.buttons());
        Ok(match goal {
            Goal::Off => after == self.filled(0)?,
            Goal::On => after == self.filled(1)?,
            Goal::Uniform => after == self.filled(after.values().flatten().next().unwrap_or(0))?,
            Goal::Board(target) => after == *target,
        })
    }

    /// Whether this obstruction proves that the board cannot reach the goal.
    ///
    /// # Errors
    /// If the board, the obstruction or the goal do not fit these rules.
    pub fn refutes(&self, board: &Board, goal: &Goal, obstruction: &Obstruction) -> Result<bool> {
        self.admit(board, goal)?;
        let weights = &obstruction.0;
        self.admit_cells(weights, "obstruction")?;
        let states = u64::from(self.states());
        let start = weighted_sum(weights, &board.0) % states;
        let all_on = weights.sum();
        let differs = match goal {
            Goal::Off => start != 0,
            Goal::On => start != all_on % states,
            Goal::Uniform => (0..states).all(|state| start != state * all_on % states),
            Goal::Board(target) => start != weighted_sum(weights, &target.0) % states,
        };
        Ok(differs && self.no_press_changes(weights))
    }

    fn no_press_changes(&self, weights: &Field) -> bool {
        if let (true, Some(marked)) = (self.is_plain(), weights.bits()) {
            // The plus is symmetric: a press flips as many marked cells as marked presses flip its cell.
            return plus::flips_just(marked, [None; 2], false);
        }
        let (weights, mut cells) = (weights.to_bytes(), Vec::new());
        (0..self.button_shape().places()).all(|button| {
            self.list_cells(button, &mut cells);
            cells.iter().map(|&cell| u64::from(weights[cell])).sum::<u64>() % u64::from(self.states()) == 0
        })
    }

    fn advance(&self, board: &Board, presses: impl Iterator<Item = (usize, u8)>) -> Board {
        let (mut values, mut cells) = (board.0.to_bytes(), Vec::new());
        let states = u16::from(self.states());
        for (button, times) in presses {
            self.list_cells(button, &mut cells);
            for &cell in &cells {
                values[cell] = ((u16::from(values[cell]) + u16::from(times)) % states) as u8;
            }
        }
        Board(Field::from_bytes(self.shape(), values, self.holes().clone()))
    }

    /// Refuses a board or a goal that does not fit these rules.
    #[inline]
    pub(crate) fn admit(&self, board: &Board, goal: &Goal) -> Result<()> {
        self.admit_cells(&board.0, "board")?;
        match goal {
            Goal::Board(target) => self.admit_cells(&target.0, "goal"),
            _ => Ok(()),
        }
    }

    #[inline]
    fn admit_cells(&self, cells: &Field, what: &str) -> Result<()> {
        admit_shape(cells, self.shape(), what)?;
        if cells.holes() != self.holes() {
            let differs =
                |&place: &usize| field::is_hole(cells.holes(), place) != field::is_hole(self.holes(), place);
            let place = (0..self.shape().places()).find(differs).unwrap_or(0);
            let (has, should) = if cells.get(place).is_none() { ("hole", "cell") } else { ("cell", "hole") };
            let place = self.shape().describe(place);
            return Err(Error::invalid(format!(
                "the {what} has a {has} at {place}, but the puzzle has a {should} there"
            )));
        }
        let Some((place, value)) = cells.first_outside(self.states()) else { return Ok(()) };
        let (place, last) = (self.shape().describe(place), self.states() - 1);
        Err(Error::invalid(format!("the {what} has {value} at {place}, but the states are 0 to {last}")))
    }

    /// Presses may go round the states more than once, and may write a hole as 0.
    #[inline]
    fn admit_presses(&self, presses: &Presses) -> Result<()> {
        admit_shape(&presses.0, self.button_shape(), "press grid")?;
        if self.holes().is_some()
            && let Some((button, _)) =
                presses.buttons().find(|&(button, _)| field::is_hole(self.holes(), button))
        {
            return Err(Error::invalid(format!(
                "{} is pressed, but it is a hole",
                self.shape().describe(button)
            )));
        }
        Ok(())
    }
}

#[inline]
fn admit_shape(field: &Field, shape: Shape, what: &str) -> Result<()> {
    if field.shape() != shape {
        return Err(Error::invalid(format!("the {what} is {}, but the puzzle takes {shape}", field.shape())));
    }
    Ok(())
}

/// The sum of each weight times its cell's value.
pub(crate) fn weighted_sum(weights: &Field, cells: &Field) -> u64 {
    if let (Some(weights), Some(cells)) = (weights.bits(), cells.bits()) {
        let both = weights.words().iter().zip(cells.words());
        return simd::widened(
            #[inline(always)]
            || both.map(|(a, b)| u64::from((a & b).count_ones())).sum(),
        );
    }
    weights.nonzero().map(|(cell, weight)| u64::from(weight) * u64::from(cells.get(cell).unwrap_or(0))).sum()
}
