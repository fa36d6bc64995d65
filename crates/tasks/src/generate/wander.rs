//! Finds boards of a chosen par where order matters or presses cost, so that a press does not add just 1 to it.
//!
//! It is a local search: undo a press or two, solve, and keep the board if its par is no further from the one that is
//! wanted. Only the solver's proof makes a board a level.

use super::climb::unproved;
use super::request::Generator;
use crate::error::Result;
use crate::puzzle::{Board, GoalExt, Rules};
use crate::random::{self, Random};
use crate::solver::Outcome;

/// Tries without coming nearer before giving up. They are counted, so that every machine gives up at the same board.
const PATIENCE: u64 = 2000;
/// One try in this many is kept although it is further off, to get off a peak.
const SLIP: u64 = 24;
/// The most presses in one try. Where presses alternate, most boards that are one press away are impossible.
const STRIDE: usize = 3;
/// The most endings that are tried for one level.
const MOST_WALKS: usize = 16;

/// Whether levels of these rules need this search.
pub(super) fn is_needed(rules: &Rules) -> bool {
    rules.is_ordered() || rules.has_costs()
}

/// A board of this par that `passes`, or else the highest par that was met. Those that fail may use up `extra_tries` more.
pub(super) fn find(
    request: &Generator,
    par: u64,
    random: &mut Random,
    extra_tries: u64,
    mut passes: impl FnMut(&Board) -> Result<bool>,
) -> Result<Result<Board, u64>> {
    // A walk stays among the boards that reach its own ending, and the wanted one may reach only another.
    let (rules, goal, mut record) = (request.solver.rules(), &request.goal, 0);
    let endings = goal.endings(rules.states()).len();
    let first = if endings > 1 { random.index(endings) } else { 0 };
    for ending in (first..).take(endings.min(MOST_WALKS)) {
        let ending = random::nth_ending(rules, goal, ending % endings)?;
        match walk(request, par, &ending, random, extra_tries, &mut passes)? {
            Ok(board) => return Ok(Ok(board)),
            Err(highest) => record = record.max(highest),
        }
    }
    Ok(Err(record))
}

/// The same, from one ending.
fn walk(
    request: &Generator,
    par: u64,
    ending: &Board,
    random: &mut Random,
    extra_tries: u64,
    passes: &mut dyn FnMut(&Board) -> Result<bool>,
) -> Result<Result<Board, u64>> {
    let (rules, budget) = (request.solver.rules(), request.budget.clone().count_only());
    let buttons =
        Vec::from_iter((0..rules.button_shape().places()).filter(|&button| rules.has_button(button)));
    let mut board = random::before(rules, ending, std::iter::empty())?;
    let (mut current, mut gap, mut nearest, mut record, mut tries) =
        (board.clone(), u64::MAX, u64::MAX, 0, 0);
    while tries < PATIENCE + if nearest == 0 { extra_tries } else { 0 } && !buttons.is_empty() {
        tries += 1;
        if let Outcome::Solved(best) = request.solver.solve(&board, &request.goal, &budget)? {
            // Going on from an unproved solution would make the levels depend on the clock.
            if !best.is_fewest() {
                return Err(unproved(par, ""));
            } else if best.cost() == par && passes(&board)? {
                return Ok(Ok(board));
            }
            let distance = best.cost().abs_diff(par);
            if distance < nearest {
                (nearest, tries) = (distance, 0);
            }
            if distance <= gap || random.below(SLIP) == 0 {
                (current, gap) = (board, distance);
            }
            record = record.max(best.cost());
        }
        let presses = Vec::from_iter(
            (0..=random.index(STRIDE)).map(|_| (buttons[random.index(buttons.len())], way(rules, random))),
        );
        board = random::before(rules, &current, presses.into_iter())?;
    }
    Ok(Err(if nearest == 0 { par } else { record }))
}

/// Cells that stop never come round, so a walk that could only undo presses would have no way back from too high a par.
fn way(rules: &Rules, random: &mut Random) -> i32 {
    if rules.has_stops() && !rules.is_two_way() && random.below(2) == 1 { -1 } else { random.way(rules) }
}
