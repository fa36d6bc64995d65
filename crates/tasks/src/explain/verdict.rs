//! Judges someone's presses.

use crate::algebra::bits;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, CheckExt, Ending, Goal, GoalExt, Presses, Rules, RulesExt};
use crate::solver::{Budget, Outcome, Solution, Solver, only_solution};

/// What [`check`] makes of some presses. Where they are valid, the solver's own answer comes with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They reach the goal, and it is proved that no fewer do.
    Fewest(Solution),
    /// They reach the goal, but this solution is shorter.
    NotFewest(Solution),
    /// They reach the goal. The search ended with neither a shorter solution nor a proof that there is none.
    Unproved(Solution),
    /// They do not reach the goal.
    Wrong(Leftover),
}

/// What wrong presses leave behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    board: Board,
    /// 1 for each cell that differs from the goal.
    wrong: PlaceValues,
}

impl Leftover {
    pub(crate) fn new(rules: &Rules, goal: &Goal, board: Board) -> Result<Self> {
        Ok(Self {
            wrong: differences(rules, &board, &rules.board_of(nearest_ending(rules, goal, &board))?),
            board,
        })
    }

    /// The board after the presses.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that matter and differ from the goal, in reading order. For [`Goal::Uniform`], those outside the
    /// most common state.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.wrong.nonzero().map(|(cell, _)| cell)
    }

    /// How many such cells there are.
    pub fn count(&self) -> u64 {
        self.wrong.sum()
    }
}

/// Whether the presses take the board to the goal, and whether they are the fewest that do.
///
/// ```
/// use fliptile::explain::{self, Verdict};
/// use fliptile::{Budget, Goal, Presses, Rules, Solver};
///
/// let rules = Rules::grid(2, 2).build()?;
/// let corner = Presses::new(rules.button_shape(), [1, 0, 0, 0])?;
/// let verdict = explain::check(&Solver::new(&rules), &rules.filled(1)?, &Goal::Off, corner, &Budget::default())?;
/// assert!(matches!(verdict, Verdict::Wrong(left) if left.cells().eq([3])));
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If the board, the goal or the presses do not fit the solver's rules, or order matters under those.
pub fn check(
    solver: &Solver,
    board: &Board,
    goal: &Goal,
    presses: Presses,
    budget: &Budget,
) -> Result<Verdict> {
    let rules = solver.rules();
    if !rules.solves(board, goal, &presses)? {
        return Leftover::new(rules, goal, rules.apply(board, &presses)?).map(Verdict::Wrong);
    }
    let cost = rules.cost(&presses);
    // Solving again would take the memory of one more board.
    if is_tidy(rules, &presses)
        && goal.endings(rules.states()).len() == 1
        && solver.solutions()?.to_u64() == Some(1)
    {
        return Ok(Verdict::Fewest(only_solution(rules, presses)));
    }
    weigh(solver.solve(board, goal, budget)?, cost)
}

/// The verdict on valid presses of this cost, by the solver's outcome.
pub(crate) fn weigh(outcome: Outcome, cost: u64) -> Result<Verdict> {
    match outcome {
        Outcome::Solved(best) if best.cost() < cost => Ok(Verdict::NotFewest(best)),
        Outcome::Solved(best) if best.lower_bound() == cost => Ok(Verdict::Fewest(best)),
        Outcome::Solved(best) if best.lower_bound() < cost => Ok(Verdict::Unproved(best)),
        _ => {
            Err(Error::new(ErrorKind::Internal, "these presses are valid, but the solver had ruled them out"))
        }
    }
}

/// Whether the solver is sure to write these presses just so: no button goes round, or the longer way.
fn is_tidy(rules: &Rules, presses: &Presses) -> bool {
    !rules.is_two_way()
        && !rules.has_mixed_states()
        && presses.place_values().holes() == rules.button_holes()
        && presses.place_values().first_outside(|_| rules.states().into()).is_none()
}

/// 1 for each cell that matters and differs.
fn differences(rules: &Rules, board: &Board, target: &Board) -> PlaceValues {
    let shape = board.shape();
    if let (None, Some(actual), Some(other)) =
        (rules.ignored(), board.place_values().bits(), target.place_values().bits())
    {
        let mut differing = actual.clone();
        bits::xor_into(differing.words_mut(), other.words());
        return PlaceValues::from_bits(shape, differing, None);
    }
    let mut differing = vec![0; shape.places()];
    rules.cells_off(board, Ending::Board(target)).for_each(|cell| differing[cell] = 1);
    PlaceValues::from_bytes(shape, differing, None)
}

/// The ending from which the fewest cells differ; the first, among equals.
fn nearest_ending<'a>(rules: &Rules, goal: &'a Goal, board: &Board) -> Ending<'a> {
    let mut in_state = [0; 256];
    let mut endings = goal.endings(rules.states());
    if endings.len() > 1 {
        in_state[0] = rules.cells_that_matter();
        for (_, state) in board.place_values().nonzero().filter(|&(cell, _)| !rules.is_ignored(cell)) {
            in_state[0] -= 1;
            in_state[usize::from(state)] += 1;
        }
    }
    // Where there are several, each has all its cells in one state.
    let agreeing = |ending: Ending| in_state[usize::from(ending.state(0))];
    let first = endings.next().expect("every goal has an ending");
    endings.fold(first, |best, next| if agreeing(next) > agreeing(best) { next } else { best })
}
