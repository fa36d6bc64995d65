//! Finds boards of a par so high that a climb does not reach it, by the hunt for the worst case.
//!
//! The hunt ends at a board that is at least that hard. Any part of a best solution is the best for the board that it
//! solves, so dropping presses from it leads down to the par.

use super::climb::unproved;
use super::request::Generator;
use crate::analyze::worst::{EFFORT, Hunt, Record};
use crate::error::Result;
use crate::puzzle::Board;
use crate::random::{self, Random};

/// Hunts that reach the par and still give no level, before giving up.
const TRIES: usize = 16;

/// A board of this par that `passes`, or else the highest par that was met.
pub(super) fn find(
    request: &Generator,
    hunt: &Hunt,
    par: u64,
    random: &mut Random,
    mut passes: impl FnMut(&Board) -> Result<bool>,
) -> Result<Result<Board, u64>> {
    let Generator { solver, goal, budget, .. } = request;
    let rules = solver.rules();
    for _ in 0..TRIES {
        let mut record = Record::new(solver, goal)?;
        hunt.run(&mut record, par, EFFORT, random, budget)?;
        let best = record.solve(&record.board.clone(), budget)?;
        // Going on from a search that was stopped would make the levels depend on the clock.
        let is_whole = record.stopped.is_none() && !budget.is_asked_to_stop();
        let best = best.filter(|best| best.is_optimal() && is_whole).ok_or_else(|| unproved(par, ""))?;
        let Some(mut excess) = best.cost().checked_sub(par) else { return Ok(Err(best.cost())) };
        let (mut open, mut kept) = (Vec::from_iter(best.presses().signed_buttons()), Vec::new());
        while excess > 0 && !open.is_empty() {
            let (button, times) = open.swap_remove(random.index(open.len()));
            match excess.checked_sub(rules.cost_of(button).into()).filter(|_| times != 0) {
                Some(less) => {
                    open.push((button, times - times.signum()));
                    excess = less;
                }
                None => kept.push((button, times)),
            }
        }
        let board = random::before(rules, &random.ending(rules, goal)?, open.into_iter().chain(kept))?;
        if excess == 0 && passes(&board)? {
            let proof = record.solve(&board, budget)?.filter(|best| best.lower_bound() == par);
            return proof.map(|_| Ok(board)).ok_or_else(|| unproved(par, ""));
        }
    }
    Ok(Err(par))
}
