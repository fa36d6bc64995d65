//! Why the first line of a chase is what it is.
//!
//! Chase with nothing pressed in the first line, and see what the last line still needs. A press in the first
//! line, chased in turn, always has the same effect on the last, and effects add up. So a first line is right
//! just if the effects of its presses add up to what is needed.

use super::chase::{Chase, Edge};
use crate::algebra::modulus::Modulus;
use crate::error::Result;
use crate::puzzle::{Board, CheckExt, Goal, Presses, Rules};

/// A chase with nothing pressed in its first line, and what each press there would change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    presses: Presses,
    board: Board,
    needed: Vec<u8>,
    effects: Vec<Vec<u8>>,
}

impl Trial {
    /// The presses that the empty first line forces.
    pub fn presses(&self) -> &Presses {
        &self.presses
    }

    /// The board after them, which is right but for its last line.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How far each cell of that last line must still advance, in reading order.
    pub fn needed(&self) -> &[u8] {
        &self.needed
    }

    /// For each button of the first line, in reading order: how far each cell of the last line advances
    /// when the button is pressed once and the chase is made again.
    pub fn effects(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.effects.iter().map(Vec::as_slice)
    }
}

/// Chases the board towards `ending` from an empty first line.
///
/// ```
/// use fliptile::Rules;
/// use fliptile::explain::{self, Edge};
///
/// let rules = Rules::grid(3, 3).build()?;
/// let trial = explain::trial(&rules, &rules.filled(1)?, &rules.filled(0)?, Edge::Top)?;
/// assert_eq!(trial.needed(), [1, 0, 1]);
/// // The first and the last add up to that, so the solution starts with the two top corners.
/// assert!(trial.effects().eq([[0, 1, 1], [1, 1, 1], [1, 1, 0]]));
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If a board does not fit the rules, they [cannot be chased](super::can_chase) from that edge, or they are past
/// the limits of a [chase table](crate::analyze::chase_table).
pub fn trial(rules: &Rules, board: &Board, ending: &Board, from: Edge) -> Result<Trial> {
    let chase = Chase::demand(rules, from)?;
    chase.admit_table()?;
    rules.admit(board, &Goal::Board(ending.clone()))?;
    let presses = chase.forced(|_| 0, board, ending);
    let (board, modulus) = (rules.apply(board, &presses)?, Modulus::new(rules.modulus()));
    let short = |(goal, state): (u8, u8)| modulus.subtract(goal.into(), state.into()) as u8;
    Ok(Trial {
        needed: chase.last_line(ending).zip(chase.last_line(&board)).map(short).collect(),
        board,
        presses,
        effects: (0..chase.width()).map(|position| chase.effect(position)).collect(),
    })
}
