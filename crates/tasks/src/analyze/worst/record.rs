//! The hardest board so far.

use crate::error::{ErrorKind, Result};
use crate::puzzle::{Board, Goal};
use crate::random;
use crate::solver::{Budget, Outcome, Solution, Solver, Stopped};

pub(crate) struct Record<'a> {
    pub solver: &'a Solver,
    pub goal: &'a Goal,
    pub board: Board,
    /// It is proved to need this much, or more.
    pub par: u64,
    /// Why a proof was not finished, if one was not. The search then ends, or its course would depend on the clock.
    pub stopped: Option<Stopped>,
}

impl<'a> Record<'a> {
    /// It starts at the goal.
    pub fn new(solver: &'a Solver, goal: &'a Goal) -> Result<Self> {
        let ending = random::nth_ending(solver.rules(), goal, 0)?;
        let board = random::before(solver.rules(), &ending, std::iter::empty())?;
        Ok(Self { solver, goal, board, par: 0, stopped: None })
    }

    /// Solves a board, and keeps it if it is harder. There is no solution if it is impossible, or none was found in time.
    pub fn solve(&mut self, board: &Board, budget: &Budget) -> Result<Option<Solution>> {
        let best = match self.solver.solve(board, self.goal, budget) {
            Ok(Outcome::Solved(best)) => best,
            Ok(Outcome::Impossible(_)) => return Ok(None),
            Err(error) if error.kind() == ErrorKind::Stopped => {
                self.stopped = Some(if budget.is_asked_to_stop() { Stopped::Asked } else { Stopped::Memory });
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        if best.lower_bound() > self.par {
            (self.par, self.board) = (best.lower_bound(), board.clone());
        }
        self.stopped = self.stopped.or(best.stopped().filter(|&why| why != Stopped::Skipped));
        Ok(Some(best))
    }
}
