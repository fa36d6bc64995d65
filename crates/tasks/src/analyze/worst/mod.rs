//! The worst case: the most presses, or the greatest cost, that a solvable board needs.
//!
//! Unless order matters, it is the covering radius of the [kernel]. A formula gives a [ceiling], and a [hunt] for hard
//! boards gives a floor, which is always what the solver has proved of one board. If the two differ and the boards
//! can be listed, that settles it.

mod ceiling;
mod hunt;
mod kernel;
mod members;
mod ordered;
mod record;
mod tabu;

pub(crate) use hunt::Hunt;
pub(crate) use record::Record;

use super::distances;
use super::layers::Layers;
use super::space::Space;
use super::summary::summary;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::limits;
use crate::puzzle::{Board, CheckExt, Goal, RulesExt};
use crate::random::{self, Random};
use crate::solver::{Budget, BudgetExt, SolutionCountExt, Solver, Stopped};

/// The work of a search, in rough nanoseconds. It is counted from the puzzle, not read from a clock, so that every
/// machine ends at the same board.
pub(crate) const EFFORT: u64 = 3 << 30;

/// What is known of the worst case.
pub(crate) struct WorstCase {
    pub least: u64,
    /// Unknown only where order matters.
    pub most: Option<u64>,
    /// It needs at least `least`. A giant rectangle is spared the memory.
    pub hardest: Option<Board>,
    /// Why the search ended early, if it did.
    pub stopped: Option<Stopped>,
}

/// The search does a counted amount of work, and the time limit is for solving its boards. If it is to
/// `persist`, it goes on with more and more work until the budget ends.
pub(crate) fn worst_case(
    solver: &Solver,
    goal: &Goal,
    seed: u64,
    persist: bool,
    budget: &Budget,
) -> Result<WorstCase> {
    let rules = solver.rules();
    rules.admit_goal(goal)?;
    if rules.button_shape().places() as u64 > limits::PAR_BUTTONS {
        // Only a plain rectangle is so large.
        if !summary(solver, goal)?.solutions().is_one() {
            limits::at_most(
                rules.buttons(),
                limits::PAR_BUTTONS,
                "buttons, for a search for the worst case,",
            )?;
        }
        return Ok(WorstCase {
            least: rules.buttons(),
            most: Some(rules.buttons()),
            hardest: None,
            stopped: None,
        });
    }
    let whole = if persist { budget.started() } else { budget.clone() };
    let hunt = (!rules.is_ordered()).then(|| Hunt::new(solver, goal)).transpose()?;
    let mut most = hunt.as_ref().map_or_else(|| ordered::ceiling(rules), |hunt| Some(hunt.ceiling()));
    let (mut record, mut random) = (Record::new(solver, goal)?, Random::new(seed));
    let mut search = |record: &mut Record, effort: u64| match &hunt {
        Some(hunt) => hunt.run(record, hunt.ceiling(), effort, &mut random, &whole),
        None => ordered::search(record, effort, &mut random, &whole),
    };
    let is_open = |record: &Record, most: Option<u64>| most.is_none_or(|most| record.par < most);

    // Where order matters, a listing is often quicker than the search.
    if !rules.is_ordered() {
        search(&mut record, EFFORT)?;
    }
    if is_open(&record, most) {
        match list(&mut record, &whole)? {
            Some(worst) if most.is_some_and(|most| worst > most) => return Err(contradiction()),
            Some(worst) => most = Some(worst),
            None if rules.is_ordered() => search(&mut record, EFFORT)?,
            None => {}
        }
    }
    let mut effort = EFFORT;
    while persist && is_open(&record, most) && !whole.is_asked_to_stop() && record.stopped.is_none() {
        effort = effort.saturating_mul(2);
        search(&mut record, effort)?;
    }
    if most.is_some_and(|most| record.par > most) {
        return Err(contradiction());
    }
    let stopped = match record.stopped {
        _ if !is_open(&record, most) => None,
        _ if budget.is_asked_to_stop() => Some(Stopped::Asked),
        Some(Stopped::Asked) => Some(Stopped::TimeLimit),
        stopped => stopped.or(whole.is_asked_to_stop().then_some(Stopped::TimeLimit)),
    };
    Ok(WorstCase { least: record.par, most, hardest: Some(record.board), stopped })
}

/// Goes through all the boards, and solves the last. It gives the worst case, unless they are too many or it is stopped.
fn list(record: &mut Record, budget: &Budget) -> Result<Option<u64>> {
    let (rules, goal) = (record.solver.rules(), record.goal);
    let listed = if rules.is_ordered() || rules.has_costs() {
        distances::list(rules, goal, budget)
            .map(|listed| (listed.counts.len() as u64 - 1, listed.farthest, listed.is_complete))
    } else {
        Space::new(rules, goal).and_then(|space| {
            let (par, position, is_complete) = Layers::new(&space)?.farthest(budget);
            let ending = random::nth_ending(rules, goal, 0)?;
            Ok((par, random::before(rules, &ending, space.presses(position).signed_buttons())?, is_complete))
        })
    };
    let (par, board, is_complete) = match listed {
        Err(error) if error.kind() == ErrorKind::TooLarge => return Ok(None),
        listed => listed?,
    };
    if par > record.par {
        // The listing is a proof too, so the solver need not finish.
        let solved = record.solve(&board, &budget.clone().count_only())?;
        if solved.is_some_and(|best| !(best.lower_bound()..=best.cost()).contains(&par)) {
            return Err(contradiction());
        }
        (record.par, record.board) = (par, board);
    }
    Ok(is_complete.then_some(par))
}

fn contradiction() -> Error {
    Error::new(
        ErrorKind::Internal,
        "the bounds on the worst case contradict each other, so they are withheld",
    )
    .with_help("this is a bug in fliptile: please report it, with the puzzle")
}
