//! The hash by which a checkpoint knows its puzzle.
//!
//! It is of what the puzzle means, and not of how it was stated or is held in memory. It only spares the user
//! a mistake: each saved job also bears the hash of the very problem that it solved.

use crate::minimize::jobs::Identity;
use crate::puzzle::{Board, Ending, Rules, RulesExt, ShapeExt, holes};

pub(super) fn fingerprint(rules: &Rules, board: &Board, endings: &[Ending]) -> u128 {
    let (mut identity, (rows, columns)) = (Identity::default(), rules.shape().extent());
    identity.numbers([rows, columns, rules.is_plain().into(), rules.is_two_way().into()]);
    if !rules.is_plain() {
        let cells = 0..rules.shape().places();
        identity.numbers(cells.map(|cell| if rules.matters(cell) { rules.states_of(cell) } else { 0 }));
        add_wiring(&mut identity, rules);
    }
    if rules.has_costs() {
        identity
            .bytes(b"costs")
            .numbers((0..rules.button_shape().places()).map(|button| rules.cost_of(button)));
    }
    add_board(&mut identity, board);
    for &ending in endings {
        match ending {
            Ending::Filled(state) => identity.numbers([state]),
            Ending::Board(goal) => add_board(identity.bytes(b"board"), goal),
        };
    }
    identity.finish()
}

fn add_wiring(identity: &mut Identity, rules: &Rules) {
    // Wiring that is too much to be listed can be stated in no other way than by its stencil.
    if let (Some(stencil), Err(_)) = (rules.stencil(), rules.admit_wires()) {
        let surface = rules.surface().map(|surface| surface.to_string()).unwrap_or_default();
        identity.bytes(stencil.to_string().as_bytes()).bytes(surface.as_bytes());
        identity.numbers([rules.is_neighbours_only()]).numbers(holes::places(rules.button_holes()));
        return;
    }
    for button in 0..rules.button_shape().places() {
        let steps = rules.steps_of(button).into_iter();
        identity.numbers(steps.flat_map(|(cell, step)| [cell as i64, step.into()]));
    }
}

fn add_board<'a>(identity: &'a mut Identity, board: &Board) -> &'a mut Identity {
    match board.packed_rows() {
        Some(words) => identity.numbers(words.iter().copied()),
        None => identity.bytes(&board.to_bytes()),
    }
}
