//! The hash by which a checkpoint knows its puzzle.
//!
//! It is of what the puzzle means, and not of how it was stated or is held in memory. It only spares the user
//! a mistake: each saved job also bears the hash of the very problem that it solved.

use crate::minimize::jobs::Identity;
use crate::puzzle::{Board, Ending, Rules, RulesExt, ShapeExt};

pub(super) fn fingerprint(rules: &Rules, board: &Board, endings: &[Ending]) -> u128 {
    let (mut identity, (rows, columns)) = (Identity::default(), rules.shape().extent());
    identity.numbers([rows, columns, rules.is_plain().into(), rules.is_two_way().into()]);
    if !rules.is_plain() {
        let cells = 0..rules.shape().places();
        identity.numbers(cells.map(|cell| if rules.matters(cell) { rules.states_of(cell) } else { 0 }));
        for button in 0..rules.button_shape().places() {
            identity.numbers(
                rules.steps_of(button).into_iter().flat_map(|(cell, step)| [cell as i64, step.into()]),
            );
        }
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

fn add_board<'a>(identity: &'a mut Identity, board: &Board) -> &'a mut Identity {
    match board.packed_rows() {
        Some(words) => identity.numbers(words.iter().copied()),
        None => identity.bytes(&board.to_bytes()),
    }
}
