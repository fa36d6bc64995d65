//! What can be told from the net presses alone, when buttons work only on lit or unlit cells.
//!
//! Let the wiring A be symmetric, with each button turning its own cell. For net presses x from the board b, let
//! Q(x) = x'Ax + 2 b.x mod 4, in whole numbers. A press on a lit cell adds -1 to Q, and one on an unlit cell adds 1. So
//! lit-only moves number -Q(x) mod 4, and alternating ones leave Q at 0, or at what the first press adds.

use super::game::Game;
use super::guide::Guide;
use crate::puzzle::Only;

impl Game<'_> {
    /// Whether each button turns its own cell, and so can be told by that cell when it is pressed.
    fn turns_own_cells(&self) -> bool {
        let has_restriction = self.rules.only().is_some() && !self.rules.has_stops();
        has_restriction
            && self.actions.iter().all(|action| self.turns(action.name.button, action.name.button))
    }

    /// Whether Q applies.
    pub(super) fn is_symmetric(&self) -> bool {
        self.turns_own_cells()
            && self.actions.iter().all(|action| {
                action
                    .steps
                    .iter()
                    .all(|&(cell, ..)| !self.rules.has_button(cell) || self.turns(cell, action.name.button))
            })
    }

    fn turns(&self, button: usize, cell: usize) -> bool {
        let action = self.actions.binary_search_by_key(&button, |action| action.name.button);
        action.is_ok_and(|at| self.actions[at].steps.binary_search_by_key(&cell, |step| step.0).is_ok())
    }

    /// For each cell, how often these presses turn it.
    pub(super) fn turned_by(&self, presses: &[u8]) -> Vec<i32> {
        let mut turned = vec![0; self.cells()];
        let pressed = self.actions.iter().filter(|action| presses[action.name.button] == 1);
        pressed.flat_map(|action| &action.steps).for_each(|&(cell, ..)| turned[cell] += 1);
        turned
    }
}

/// Drops the guide's solutions that no list of moves can come to, in a game that is not won yet. If it drops them all,
/// it says why.
pub(crate) fn sieve(game: &Game, guide: &mut Guide) -> Option<&'static str> {
    let only =
        game.rules.only().filter(|_| guide.is_complete && guide.modulus == 2 && game.turns_own_cells())?;
    let buttons = || game.actions.iter().map(|action| action.name.button);
    if only.alternates() && game.is_symmetric() {
        let starts_lit = only == Only::Alternate;
        guide.solutions.retain(|presses| {
            let turned = game.turned_by(presses);
            let pressed = buttons().filter(|&button| presses[button] == 1);
            let form = pressed.map(|cell| turned[cell] + 2 * game.state(&game.start, cell)).sum::<i32>();
            [0, if starts_lit { 3 } else { 1 }].contains(&(form % 4))
        });
        if guide.solutions.is_empty() {
            return Some(if starts_lit {
                "Whatever the order of a solution's presses, the number on lit cells less the number on unlit ones \
                 leaves the same remainder on division by 4. For every solution of this board that is 2 or 3, but \
                 taking turns makes it 0 or 1."
            } else {
                "Whatever the order of a solution's presses, the number on lit cells less the number on unlit ones \
                 leaves the same remainder on division by 4. For every solution of this board that is 1 or 2, but \
                 taking turns makes it 0 or 3."
            });
        }
    }
    guide.solutions.retain(|presses| {
        // Pressing a button twice does not change whether the moves are odd in number.
        let (turned, before_last) =
            (game.turned_by(presses), 1 + presses.iter().filter(|&&times| times == 1).count());
        buttons()
            .any(|cell| (game.state(&game.start, cell) + turned[cell]) % 2 != only.state(before_last).into())
    });
    guide.solutions.is_empty().then_some(match only {
        Only::Alternate | Only::AlternateUnlit => {
            "Whether the last press is on a lit cell depends on whether the presses are odd in number. Pressing a button \
             twice more does not change that. For every solution of this board, that last press would leave its own cell wrong."
        }
        _ => "No press that is allowed can be the last, since it would leave its own cell wrong.",
    })
}
