//! Bounds where order matters, and the boards are too many to list.

use super::hunt::Hunt;
use super::record::Record;
use crate::error::Result;
use crate::puzzle::{Only, Rules, RulesExt};
use crate::random::{self, Random};
use crate::solver::{Budget, BudgetExt, Solver};

/// What one try counts for, in the units of the effort.
const TRY: u64 = 1 << 21;
/// The most presses that are undone in one try.
const STRIDE: usize = 4;
/// A larger bound says nothing, and would not survive JSON.
const LARGEST: u64 = 1 << 53;

/// A shortest list of moves meets no position twice. No better bound is known for all such rules.
pub(super) fn ceiling(rules: &Rules) -> Option<u64> {
    let turns = 1 + u64::from(rules.only().is_some_and(Only::alternates));
    let mut cells = (0..rules.shape().places()).filter(|&cell| rules.matters(cell) || rules.is_ignored(cell));
    let positions =
        cells.try_fold(turns, |product, cell| product.checked_mul(rules.states_of(cell).into()))?;
    (positions <= LARGEST).then(|| positions - 1)
}

/// Climbs from the goal, and then from the hardest board that there would be if every press were allowed. No solve's
/// time can be foreseen, so they share one time limit.
pub(super) fn search(record: &mut Record, effort: u64, random: &mut Random, budget: &Budget) -> Result<()> {
    let clock = budget.started();
    let budget = clock.clone().count_only();
    climb(record, effort / 2, random, &budget)?;
    if record.stopped.is_none() {
        let unrestricted = Solver::new(&record.solver.rules().to_builder().unrestricted().build()?);
        let (hunt, mut start) =
            (Hunt::new(&unrestricted, record.goal)?, Record::new(&unrestricted, record.goal)?);
        hunt.run(&mut start, hunt.ceiling(), effort / 4, random, &clock)?;
        record.stopped = start.stopped;
        record.solve(&start.board, &budget)?;
    }
    climb(record, effort / 2, random, &budget)
}

/// Undoes a few random presses, solves, and goes on from there unless that made the board easier or impossible.
fn climb(record: &mut Record, effort: u64, random: &mut Random, budget: &Budget) -> Result<()> {
    let rules = record.solver.rules();
    let buttons = Vec::from_iter((0..rules.button_shape().places()).filter(|&place| rules.has_button(place)));
    let mut current = record.board.clone();
    for _ in 0..effort / TRY {
        if buttons.is_empty() || record.stopped.is_some() {
            break;
        }
        let presses =
            (0..=random.index(STRIDE)).map(|_| (buttons[random.index(buttons.len())], random.way(rules)));
        let board = random::before(rules, &current, presses)?;
        if record.solve(&board, budget)?.is_some_and(|best| best.cost() == record.par) {
            current = board;
        }
    }
    Ok(())
}
