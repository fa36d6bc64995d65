//! Pressing buttons, and checking answers by doing so.
//!
//! This goes from presses to cells, the easy direction, in each cell's own arithmetic. All that it shares
//! with the search is the geometry in `wiring.rs`, which the tests' oracle states again for itself.

use super::board::{Board, Obstruction, Presses};
use super::goal::{Ending, Goal, GoalExt};
use super::holes;
use super::place_values::PlaceValues;
use super::plus;
use super::rules::{Rules, RulesExt};
use super::shape::{Shape, ShapeExt};
use super::spread;
use super::wiring::GridWiring;
use crate::algebra::bits::BitMatrix;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

/// With fewer wires, buttons are always pressed one by one.
const FEW_WIRES: u64 = 1 << 10;
/// The most presses that are held to see whether they are few.
const MOST_HELD: u64 = 1 << 16;

impl Rules {
    /// The board after these presses, whether or not they would be [allowed](Self::play).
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
        self.admit_board(board, "board")?;
        self.admit_presses(presses)?;
        if let (true, Some(before), Some(pressed)) = (self.is_plain(), board.0.bits(), presses.0.bits()) {
            limits::afford(self.shape().packed_bytes())?;
            return Ok(Board(PlaceValues::from_bits(self.shape(), plus::after(before, pressed), None)));
        }
        self.advance(board, presses.signed_buttons())
    }

    /// The board after one press, whether or not it would be [allowed](Self::play).
    ///
    /// # Errors
    /// If the board does not fit these rules, there is no such button, or no memory for another board.
    pub fn press(&self, board: &Board, button: usize) -> Result<Board> {
        self.admit_board(board, "board")?;
        if !self.has_button(button) {
            return Err(Error::invalid(format!("there is no button {button}")));
        }
        self.advance(board, [(button, 1)].into_iter())
    }

    /// Whether these presses take the board to the goal.
    ///
    /// # Errors
    /// If the board, the presses or the goal do not fit these rules, or [order matters](Self::is_ordered).
    pub fn solves(&self, board: &Board, goal: &Goal, presses: &Presses) -> Result<bool> {
        self.admit(board, goal)?;
        if self.is_ordered() {
            return Err(Error::invalid(
                "order matters under these rules, so an answer must be a list of moves",
            ));
        }
        self.admit_presses(presses)?;
        let mut endings = goal.endings(self.states());
        if let (true, Some(before), Some(pressed)) = (self.is_plain(), board.0.bits(), presses.0.bits()) {
            // One cell tells which ending is in question, and spares a pass over the board.
            let corner = u8::from(before.get(0, 0) != plus::flips_the_corner(pressed));
            return Ok(match endings.find(|ending| ending.state(0) == corner) {
                Some(Ending::Filled(state)) => plus::flips_just(pressed, [Some(before), None], state == 1),
                Some(Ending::Board(target)) => {
                    plus::flips_just(pressed, [Some(before), target.0.bits()], false)
                }
                None => false,
            });
        }
        let after = self.advance(board, presses.signed_buttons())?;
        if self.ignored().is_none() {
            let first = after.values().enumerate().find_map(|(cell, state)| Some((cell, state?)));
            let ending = endings.find(|ending| first.is_none_or(|(cell, state)| ending.state(cell) == state));
            return ending.map_or(Ok(false), |ending| Ok(after == self.board_of(ending)?));
        }
        Ok(endings.any(|ending| self.cells_off(&after, ending).next().is_none()))
    }

    /// Whether this obstruction proves that the board cannot reach the goal.
    ///
    /// # Errors
    /// If the board, the obstruction or the goal do not fit these rules.
    pub fn refutes(&self, board: &Board, goal: &Goal, obstruction: &Obstruction) -> Result<bool> {
        self.admit(board, goal)?;
        let (weights, modulus) = (&obstruction.0, u64::from(self.modulus()));
        self.admit_layout(weights, "obstruction")?;
        if let Some((place, weight)) = weights.first_outside(|_| self.modulus().into()) {
            let (place, last) = (self.shape().describe(place), modulus - 1);
            let message = format!("the obstruction has {weight} at {place}, but the weights are 0 to {last}");
            return Err(Error::invalid(message));
        }
        let start = weighted_sum(obstruction, Ending::Board(board)) % modulus;
        let differs =
            goal.endings(self.states()).all(|ending| weighted_sum(obstruction, ending) % modulus != start);
        Ok(differs && self.is_invariant(weights)?)
    }

    /// Whether the weighted sum of the cells is the same on all boards that presses join, and on all
    /// that differ only in ignored cells.
    fn is_invariant(&self, weights: &PlaceValues) -> Result<bool> {
        if let (true, Some(marked)) = (self.is_plain(), weights.bits()) {
            // The plus is symmetric: a press flips as many marked cells as marked presses flip its cell.
            return Ok(plus::flips_just(marked, [None; 2], false));
        }
        let (modulus, places) = (i64::from(self.modulus()), self.shape().places());
        limits::afford(4 * places as u64)?;
        let mut of_cell: Vec<Residue> = vec![0; places];
        weights.wide_nonzero().for_each(|(cell, weight)| of_cell[cell] = weight as Residue);
        let change = |cell: usize, step: i32| i64::from(of_cell[cell]) * i64::from(step) % modulus;
        // An ignored cell may change by 1, and a cell that goes round falls back by its number of states.
        let goes_round = |cell: usize| change(cell, self.states_of(cell).into()) == 0;
        if holes::places(self.ignored()).any(|cell| of_cell[cell] != 0)
            || self.has_mixed_states() && !(0..places).all(goes_round)
        {
            return Ok(false);
        }
        if let Some(grid) = self.large_grid() {
            return Ok(spread::sums(self, grid, of_cell).iter().all(|&sum| sum == 0));
        }
        let mut steps = Vec::new();
        Ok((0..self.button_shape().places()).all(|button| {
            self.list_steps(button, &mut steps);
            steps.iter().map(|&(cell, step)| change(cell, step)).sum::<i64>() % modulus == 0
        }))
    }

    /// The stencil, if it may be worth laying over the whole board at once.
    fn large_grid(&self) -> Option<&GridWiring> {
        self.grid_wiring().filter(|grid| grid.wires(self.shape()) > FEW_WIRES)
    }

    fn press_one_by_one(&self, board: &Board, presses: impl Iterator<Item = (usize, i32)>) -> Result<Board> {
        let (shape, mut steps) = (self.shape(), Vec::new());
        if let (2, Some(before)) = (self.states(), board.0.bits()) {
            limits::afford(shape.packed_bytes())?;
            let (mut after, columns) = (before.clone(), before.columns());
            for (button, _) in presses.filter(|(_, times)| times % 2 != 0) {
                self.list_steps(button, &mut steps);
                for &(cell, _) in steps.iter().filter(|(_, step)| step % 2 != 0) {
                    after.flip(cell / columns, cell % columns);
                }
            }
            return Ok(Board(PlaceValues::from_bits(shape, after, self.holes().clone())));
        }
        let mut values = board.0.to_bytes();
        for (button, times) in presses {
            self.list_steps(button, &mut steps);
            for &(cell, step) in &steps {
                let turned = i64::from(values[cell]) + i64::from(times) * i64::from(step);
                values[cell] = turned.rem_euclid(self.states_of(cell).into()) as u8;
            }
        }
        Ok(Board(PlaceValues::from_bytes(shape, values, self.holes().clone())))
    }

    fn press_at_once(
        &self,
        grid: &GridWiring,
        board: &Board,
        presses: impl Iterator<Item = (usize, i32)>,
    ) -> Result<Board> {
        let (shape, modulus) = (self.shape(), Modulus::new(self.modulus()));
        limits::afford(5 * shape.places() as u64)?;
        let mut totals = vec![0; self.button_shape().places()];
        presses.for_each(|(button, times)| {
            totals[button] = modulus.add(totals[button], modulus.of_signed(times))
        });
        holes::places(self.button_holes()).for_each(|place| totals[place] = 0);
        let (turns, mut values) = (spread::turns(self, grid, &totals), board.0.to_bytes());
        let cells = values.iter_mut().zip(turns);
        if self.has_mixed_states() {
            for (cell, (value, turn)) in cells.enumerate() {
                *value = (modulus.add((*value).into(), turn) % u16::from(self.states_of(cell))) as u8;
            }
        } else {
            cells.for_each(|(value, turn)| *value = modulus.add((*value).into(), turn) as u8);
        }
        Ok(Board(PlaceValues::from_bytes(shape, values, self.holes().clone())))
    }

    #[inline]
    fn admit_board(&self, board: &Board, what: &str) -> Result<()> {
        self.admit_layout(&board.0, what)?;
        let Some((cell, state)) = board.0.first_outside(|cell| self.states_of(cell).into()) else {
            return Ok(());
        };
        let (place, range) = (self.shape().describe(cell), self.describe_states(self.states_of(cell)));
        let (state, whose) = (self.written(state as u8), if self.has_mixed_states() { "its" } else { "the" });
        Err(Error::invalid(format!("the {what} has {state} at {place}, but {whose} states are {range}")))
    }

    #[inline]
    fn admit_layout(&self, cells: &PlaceValues, what: &str) -> Result<()> {
        admit_shape(cells, self.shape(), what)?;
        if cells.holes() == self.holes() {
            return Ok(());
        }
        let differs =
            |&place: &usize| holes::is_hole(cells.holes(), place) != holes::is_hole(self.holes(), place);
        let place = (0..self.shape().places()).find(differs).unwrap_or(0);
        let (has, should) = if cells.get(place).is_none() { ("hole", "cell") } else { ("cell", "hole") };
        let place = self.shape().describe(place);
        Err(Error::invalid(format!("the {what} has a {has} at {place}, but the puzzle has a {should} there")))
    }

    /// Presses may go round the states more than once, and may write a missing button as 0.
    #[inline]
    fn admit_presses(&self, presses: &Presses) -> Result<()> {
        admit_shape(&presses.0, self.button_shape(), "press grid")?;
        if self.button_holes().is_none() && !presses.0.is_wide() {
            return Ok(());
        }
        for (button, times) in presses.signed_buttons() {
            let fault = match self.has_button(button) {
                true if times > 0 || self.is_two_way() => continue,
                true => "is pressed backward, but the buttons turn only one way",
                false if self.is_broken(button) => "is pressed, but it is broken",
                false if holes::is_hole(self.holes(), button) => "is pressed, but it is a hole",
                false => "is pressed, but no whole block starts there",
            };
            return Err(Error::invalid(format!("{} {fault}", self.button_shape().describe(button))));
        }
        Ok(())
    }
}

/// How the inner crates press buttons, and check what they are given, under [`Rules`].
pub trait CheckExt {
    /// The cells that matter and differ from this ending, in reading order.
    fn cells_off(&self, board: &Board, ending: Ending) -> impl Iterator<Item = usize>;

    /// An ending, written out.
    fn board_of(&self, ending: Ending) -> Result<Board>;

    /// The board after each button has been pressed so many times, backward if negative.
    fn advance(&self, board: &Board, presses: impl Iterator<Item = (usize, i32)>) -> Result<Board>;

    /// Refuses a board or a goal that does not fit these rules.
    fn admit(&self, board: &Board, goal: &Goal) -> Result<()>;

    /// Refuses a goal that does not fit these rules.
    fn admit_goal(&self, goal: &Goal) -> Result<()>;
}

impl CheckExt for Rules {
    fn cells_off(&self, board: &Board, ending: Ending) -> impl Iterator<Item = usize> {
        let is_off = move |&(cell, state): &(usize, Option<u8>)| {
            state.is_some_and(|state| state != ending.state(cell)) && !self.is_ignored(cell)
        };
        board.values().enumerate().filter(is_off).map(|(cell, _)| cell)
    }

    fn board_of(&self, ending: Ending) -> Result<Board> {
        match ending {
            Ending::Filled(state) => self.filled(state),
            Ending::Board(board) => Ok(board.clone()),
        }
    }

    fn advance(&self, board: &Board, mut presses: impl Iterator<Item = (usize, i32)>) -> Result<Board> {
        let shape = self.shape();
        if let (true, Some(before)) = (self.is_plain(), board.0.bits()) {
            limits::afford(2 * shape.packed_bytes())?;
            let (mut pressed, columns) =
                (BitMatrix::zeros(before.rows(), before.columns()), before.columns());
            let odd = presses.filter(|(_, times)| times % 2 != 0);
            odd.for_each(|(button, _)| pressed.flip(button / columns, button % columns));
            return Ok(Board(PlaceValues::from_bits(shape, plus::after(before, &pressed), None)));
        }
        let Some(grid) = self.large_grid() else { return self.press_one_by_one(board, presses) };
        // So many presses take about as long as a pass over the board.
        let few = (shape.places() as u64 / grid.widest(shape)).min(MOST_HELD) as usize;
        let first = Vec::from_iter(presses.by_ref().take(few + 1));
        if first.len() <= few {
            return self.press_one_by_one(board, first.into_iter());
        }
        self.press_at_once(grid, board, first.into_iter().chain(presses))
    }

    #[inline]
    fn admit(&self, board: &Board, goal: &Goal) -> Result<()> {
        self.admit_board(board, "board")?;
        self.admit_goal(goal)
    }

    #[inline]
    fn admit_goal(&self, goal: &Goal) -> Result<()> {
        match goal {
            Goal::Off | Goal::On => Ok(()),
            Goal::State(state) => self.admit_state(*state),
            // The endings would be no coset, so no one obstruction could rule them all out.
            Goal::Uniform if self.has_mixed_states() => {
                Err(Error::invalid("a uniform goal needs cells that have the same number of states")
                    .with_help("ask for one state at a time as the goal"))
            }
            Goal::Uniform => Ok(()),
            Goal::Board(target) => self.admit_board(target, "goal"),
        }
    }
}

#[inline]
fn admit_shape(values: &PlaceValues, shape: Shape, what: &str) -> Result<()> {
    if values.shape() != shape {
        return Err(Error::invalid(format!(
            "the {what} is {}, but the puzzle takes {shape}",
            values.shape()
        )));
    }
    Ok(())
}

/// The sum of each weight times its cell's state, counted from 0.
pub fn weighted_sum(obstruction: &Obstruction, states: Ending) -> u64 {
    let board = match states {
        Ending::Filled(0) => return 0,
        Ending::Filled(state) => return u64::from(state) * obstruction.0.sum(),
        Ending::Board(board) => board,
    };
    if let (Some(weights), Some(cells)) = (obstruction.0.bits(), board.0.bits()) {
        let both = weights.words().iter().zip(cells.words());
        return simd::widened(
            #[inline(always)]
            || both.map(|(a, b)| u64::from((a & b).count_ones())).sum(),
        );
    }
    obstruction.weights().map(|(cell, weight)| u64::from(weight) * u64::from(states.state(cell))).sum()
}
