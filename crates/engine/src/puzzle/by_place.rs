//! A puzzle's vectors with an entry for every place, which need no [`System`](super::System) to number them. But
//! for an obstruction, all the cells must have the same number of states.

use super::board::{Board, Obstruction, Presses};
use super::goal::Ending;
use super::holes;
use super::place_values::PlaceValues;
use super::rules::Rules;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};

/// How far each cell must advance, from the board to the ending; 0 where none matters.
pub(crate) fn need(rules: &Rules, board: &Board, ending: Ending) -> Vec<Residue> {
    let (modulus, states) = (Modulus::new(rules.modulus()), board.0.to_bytes());
    let gap = |wanted: u8, state: u8| modulus.subtract(wanted.into(), state.into());
    let mut need: Vec<Residue> = match ending {
        Ending::Filled(wanted) => states.into_iter().map(|state| gap(wanted, state)).collect(),
        Ending::Board(goal) => goal.0.to_bytes().into_iter().zip(states).map(|(a, b)| gap(a, b)).collect(),
    };
    holes::places(&rules.holes).chain(holes::places(&rules.ignored)).for_each(|place| need[place] = 0);
    need
}

/// How the presses of every button count. The rules' own costs are left out.
pub(crate) fn costs(rules: &Rules) -> Costs {
    Costs::new(Modulus::new(rules.modulus()), rules.two_way, Vec::new())
}

/// The cheapest presses that turn each button so far forward.
pub(crate) fn presses(rules: &Rules, forward: &[Residue]) -> Presses {
    let (shape, holes, costs) = (rules.button_shape(), rules.no_button.clone(), costs(rules));
    Presses(if rules.two_way {
        PlaceValues::from_wide(shape, forward.iter().map(|&times| costs.presses(0, times)).collect(), holes)
    } else {
        PlaceValues::from_bytes(shape, forward.iter().map(|&times| times as u8).collect(), holes)
    })
}

/// The obstruction with these weights.
pub(crate) fn obstruction(rules: &Rules, weights: Vec<Residue>) -> Obstruction {
    let weights = weights.into_iter().map(i32::from).collect();
    Obstruction(PlaceValues::from_wide(rules.shape, weights, rules.holes.clone()), None)
}
