//! Rules and a goal, compiled into one linear system: A x = b over Z/k, with a cost for each x_j.
//!
//! This is where the features of a puzzle end. Nothing that solves one knows of them.
//!
//! | feature | becomes |
//! |---|---|
//! | a hole, a broken button, a block that is not whole | no column |
//! | a hole, a cell that does not matter | no row |
//! | a cell of k_i states | a row scaled by k / k_i, where k is the least common multiple |
//! | two-way buttons | another cost, and another order among ties |
//! | costs | a price for each column |
//! | a uniform goal | one more column, of ones, which is free and last in the tie-break |
//!
//! That last column would join all the independent parts of a puzzle. So it is moved to the right-hand
//! side, and there is a b for each of its values: for each [`Ending`].

use super::board::{Board, Presses};
use super::goal::Ending;
use super::place_values::PlaceValues;
use super::rules::{Rules, RulesExt};
use super::shape::ShapeExt;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::sparse::Sparse;

/// The numbering of a system's rows and columns, which translates between it and the puzzle.
pub struct System {
    rules: Rules,
    /// The place of each row's cell, ascending.
    cells: Vec<u32>,
    /// The place of each column's button, ascending.
    buttons: Vec<u32>,
    costs: Costs,
}

impl System {
    /// The system, and the **transpose** of A: a row for each button, and a column for each cell.
    pub fn compile(rules: &Rules) -> (Self, Sparse) {
        const NO_ROW: u32 = u32::MAX;
        let places = rules.shape().places();
        let cells: Vec<u32> =
            (0..places).filter(|&cell| rules.matters(cell)).map(|cell| cell as u32).collect();
        let mut row_of = vec![NO_ROW; places];
        cells.iter().zip(0..).for_each(|(&cell, row)| row_of[cell as usize] = row);

        let system = Self { cells, ..Self::without_rows(rules) };
        let (mut matrix, mut steps) = (Sparse::new(system.cells.len(), rules.wires() as usize), Vec::new());
        for &button in &system.buttons {
            rules.list_steps(button as usize, &mut steps);
            let steps = steps.iter().filter(|&&(cell, _)| row_of[cell] != NO_ROW);
            matrix.push_row(steps.map(|&(cell, step)| (row_of[cell] as usize, system.scaled(cell, step))));
        }
        (system, matrix)
    }

    /// The columns alone, for equations that are not those of the cells.
    pub(crate) fn without_rows(rules: &Rules) -> Self {
        let modulus = Modulus::new(rules.modulus());
        let buttons = (0..rules.button_shape().places()).filter(|&place| rules.has_button(place));
        let buttons: Vec<u32> = buttons.map(|place| place as u32).collect();
        let unit = |&button: &u32| modulus.get() / rules.period(button as usize);
        let units = if rules.has_mixed_states() { buttons.iter().map(unit).collect() } else { Vec::new() };
        let costs = Costs::new(modulus, rules.is_two_way(), units);
        let prices =
            rules.costs.iter().flat_map(|costs| buttons.iter().map(|&button| costs[button as usize]));
        let costs = costs.priced(prices.collect());
        Self { rules: rules.clone(), cells: Vec::new(), buttons, costs }
    }

    /// What it was compiled from.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cost of each column.
    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    /// b: how far each row must advance, from the board to the ending.
    pub fn right_hand_side(&self, board: &Board, ending: Ending) -> Vec<Residue> {
        let states = board.0.to_bytes();
        let need = |cell: usize| self.scaled(cell, i32::from(ending.state(cell)) - i32::from(states[cell]));
        self.cells.iter().map(|&cell| need(cell as usize)).collect()
    }

    /// Which of four classes a column's button is in: 2 (row mod 2) + (column mod 2).
    pub fn parity_class(&self, column: usize) -> u8 {
        let (place, width) = (self.buttons[column] as usize, self.rules.button_shape().extent().1);
        (2 * (place / width % 2) + place % width % 2) as u8
    }

    /// The presses with this [value](Costs) in each column.
    pub fn presses(&self, values: impl IntoIterator<Item = Residue>) -> Presses {
        let shape = self.rules.button_shape();
        let mut presses = vec![0; shape.places()];
        for (column, (&place, value)) in self.buttons.iter().zip(values).enumerate() {
            presses[place as usize] = self.costs.presses(column, value);
        }
        Presses(PlaceValues::from_wide(shape, presses, self.rules.button_holes().clone()))
    }

    /// An obstruction's weight on each place, from its weight on each row.
    pub fn weights(&self, weights: &[Residue]) -> Vec<Residue> {
        let mut scaled = vec![0; self.rules.shape().places()];
        for (&cell, &weight) in self.cells.iter().zip(weights) {
            scaled[cell as usize] = self.scaled(cell as usize, weight.into());
        }
        scaled
    }

    /// So many of a cell's states, as a residue modulo k.
    #[inline]
    fn scaled(&self, cell: usize, step: i32) -> Residue {
        let states = i32::from(self.rules.states_of(cell));
        let step = if (0..states).contains(&step) { step } else { step.rem_euclid(states) } as Residue;
        if self.rules.has_mixed_states() { step * (self.rules.modulus() / states as u16) } else { step }
    }
}
