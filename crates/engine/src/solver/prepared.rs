//! The solver: prepared once for a set of rules, and asked about any number of boards.

use std::fmt;

use super::budget::Budget;
use super::count::{SolutionCount, SolutionCountExt};
use super::engine::{Endings, Engine, FEW_WIRES, PressesIter};
use super::fingerprint::fingerprint;
use super::listing::{Solutions, Source};
use super::members::InOrder;
use super::outcome::{self, Outcome, Proof, Solution, only_solution};
use super::{endings, in_order};
use crate::algebra::Stop;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::minimize::standing::{Known, Want};
use crate::minimize::statistics::Size;
use crate::minimize::watch::Stopped;
use crate::puzzle::{
    Board, CheckExt, Goal, GoalExt, Obstruction, Presses, Puzzle, Rules, RulesExt, ShapeExt,
};

/// Solves boards under one set of rules. It is prepared once, and may be shared among threads.
///
/// ```
/// use fliptile::{Budget, Goal, Outcome, Rules, Solver};
///
/// let rules = Rules::grid(19, 19).build()?;
/// let solver = Solver::new(&rules);
/// match solver.solve(&rules.filled(1)?, &Goal::Off, &Budget::default())? {
///     Outcome::Solved(solution) => assert_eq!((solution.count(), solution.is_optimal()), (141, true)),
///     Outcome::Impossible(why) => unreachable!("{why}"),
/// }
/// # Ok::<(), fliptile::Error>(())
/// ```
pub struct Solver {
    rules: Rules,
    engine: Result<Engine>,
}

impl Solver {
    /// Prepares for these rules. If they leave too many buttons undecided after chasing, each of the
    /// solver's answers is an error of the kind [`TooLarge`](crate::ErrorKind::TooLarge).
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            engine: Budget::unlimited().prepare(|with| Engine::new(rules, FEW_WIRES, with)),
        }
    }

    /// As [`new`](Self::new), for rules that may take long. It uses the budget's threads, reports to its
    /// [`on_preparation`](Budget::on_preparation), and hears its [`stop_when`](Budget::stop_when). The time limit
    /// is for the search alone.
    ///
    /// # Errors
    /// If the rules are too large, or it was [stopped](crate::ErrorKind::Stopped).
    pub fn prepare(rules: &Rules, budget: &Budget) -> Result<Self> {
        let prepare = || budget.prepare(|with| Engine::new(rules, FEW_WIRES, with));
        let engine = budget.statistics().time("preparation", Size::Cells(rules.shape().places()), prepare)?;
        Ok(Self { rules: rules.clone(), engine: Ok(engine) })
    }

    /// The rules that it was prepared for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The fewest presses that take the board to the goal, and among those the smallest in reading
    /// order; or why none do. If the budget ends first, the solution is valid but not optimal.
    ///
    /// # Errors
    /// If the board or the goal does not fit the rules, the rules are too large, or a
    /// [checkpoint](Budget::checkpoint) cannot be used. Where [order matters](Rules::is_ordered), the budget may end before
    /// any solution is found: that error is of the kind [`Stopped`](crate::ErrorKind::Stopped), and has a
    /// [bound](Error::lower_bound).
    pub fn solve(&self, board: &Board, goal: &Goal, budget: &Budget) -> Result<Outcome> {
        if let Some(outcome) = self.solve_without_choice(board, goal, budget) {
            return outcome;
        } else if self.rules.is_ordered() {
            return self.solve_in_order(board, goal, budget);
        }
        let Some((known, proof)) = self.search(board, goal, budget, budget.want())? else {
            return self.obstruction(board, goal).map(Outcome::Impossible);
        };
        Solution::checked(&self.rules, board, goal, known.best.0, known.weight, proof).map(Outcome::Solved)
    }

    /// As [`solve`](Self::solve), for a puzzle's board and goal.
    ///
    /// # Errors
    /// As for `solve`, and if the puzzle has other rules.
    pub fn solve_puzzle(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Outcome> {
        self.admit(puzzle)?;
        self.solve(puzzle.board(), puzzle.goal(), budget)
    }

    /// Checks that this solver was prepared for a puzzle's rules.
    ///
    /// # Errors
    /// If it has others, under which an answer would pass its check and still be wrong.
    pub fn admit(&self, puzzle: &Puzzle) -> Result<()> {
        if *puzzle.rules() != self.rules {
            return Err(Error::invalid("this solver was prepared for other rules than the puzzle's"));
        }
        Ok(())
    }

    fn solve_in_order(&self, board: &Board, goal: &Goal, budget: &Budget) -> Result<Outcome> {
        self.rules.admit(board, goal)?;
        let (engine, mut endings) = (self.engine()?, self.endings(goal));
        endings.retain(|ending| engine.reaches(board, *ending));
        if endings.is_empty() {
            return self.obstruction(board, goal).map(Outcome::Impossible);
        }
        in_order::solve(&self.rules, engine, (board, goal), &endings, budget)
    }

    /// The contest's case: a plain rectangle with one ending and no quiet pattern. Setting a search up would
    /// add a fifth to its half a microsecond.
    #[inline]
    fn solve_without_choice(&self, board: &Board, goal: &Goal, budget: &Budget) -> Option<Result<Outcome>> {
        let (Ok(Engine::Plain(rectangle)), mut endings) = (&self.engine, goal.endings(2)) else {
            return None;
        };
        let ending = endings
            .next()
            .filter(|_| endings.len() == 0 && rectangle.nullity() == 0 && !budget.has_checkpoint())?;
        Some(self.rules.admit(board, goal).and_then(|()| {
            limits::afford(board.shape().packed_bytes())?;
            let presses = Presses(rectangle.reach(board, ending).ok_or_else(outcome::withheld)?);
            if !self.rules.solves(board, goal, &presses)? {
                return Err(outcome::withheld());
            }
            Ok(Outcome::Solved(only_solution(&self.rules, presses)))
        }))
    }

    /// Every solution with the fewest presses, in reading order. If the budget ends first, they are the best
    /// that were found, and the list [says so](Solutions::is_complete).
    ///
    /// ```
    /// use fliptile::{Budget, Goal, Rules, Solver};
    ///
    /// let rules = Rules::grid(5, 5).build()?;
    /// let (solver, board) = (Solver::new(&rules), rules.filled(1)?);
    /// let best = solver.best_solutions(&board, &Goal::Off, &Budget::default())?;
    /// assert!(best.is_complete());
    /// assert_eq!(best.count(), 4);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if they are more than 100,000, or than fit in memory.
    pub fn best_solutions<'a>(
        &'a self,
        board: &'a Board,
        goal: &'a Goal,
        budget: &Budget,
    ) -> Result<Solutions<'a>> {
        let most =
            (limits::BEST_PLACES / self.rules.button_shape().places()).clamp(1, limits::BEST_SOLUTIONS);
        let want = Want::Every { most };
        let Some((known, proof)) = self.search(board, goal, budget, want)? else {
            return Ok(self.listing(board, goal, Source::Impossible(self.obstruction(board, goal)?)));
        };
        if known.ties.is_none() && known.is_settled(want) {
            let (count, least) =
                (known.weight, if self.rules.has_costs() { "least cost" } else { "fewest presses" });
            return Err(Error::too_large(format!(
                "more than {most} solutions have the {least}, {count}, which is past the limit for listing them"
            )));
        }
        let ties: PressesIter = Box::new(known.ties.into_iter().flatten().map(|tie| tie.0));
        let source =
            Source::Listed { streams: vec![(known.best.0, ties)], is_complete: proof.is_optimal, proof };
        Ok(self.listing(board, goal, source))
    }

    /// Every solution that presses no button all the way round, in reading order. They are made one at a time,
    /// with no search, so none is marked as optimal unless it is the only one.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn all_solutions<'a>(&'a self, board: &'a Board, goal: &'a Goal) -> Result<Solutions<'a>> {
        let Some((_, first)) = self.search(board, goal, &Budget::any(), Want::Best)? else {
            return Ok(self.listing(board, goal, Source::Impossible(self.obstruction(board, goal)?)));
        };
        let (engine, mut streams) = (self.engine()?, Vec::new());
        for ending in engine.narrow(board, &self.endings(goal)) {
            streams.extend(engine.members(board, ending)?.and_then(|mut rest| Some((rest.next()?, rest))));
        }
        let is_optimal = first.solutions.to_u64() == Some(1);
        let proof = Proof { is_optimal, stopped: (!is_optimal).then_some(Stopped::Skipped), ..first };
        Ok(self.listing(board, goal, Source::Listed { streams, proof, is_complete: true }))
    }

    fn listing<'a>(&'a self, board: &'a Board, goal: &'a Goal, source: Source<'a>) -> Solutions<'a> {
        Solutions { rules: &self.rules, board, goal, source }
    }

    /// The best that is found within the budget, not yet checked. `None` if the board is impossible.
    #[inline]
    fn search(
        &self,
        board: &Board,
        goal: &Goal,
        budget: &Budget,
        want: Want,
    ) -> Result<Option<(Known<InOrder>, Proof)>> {
        self.rules.admit(board, goal)?;
        if self.rules.is_ordered() {
            return Err(Error::invalid(
                "where order matters, only the best solution can be given, and no list of them",
            ));
        }
        let engine = self.engine()?;
        let (endings, solutions) = (engine.narrow(board, &self.endings(goal)), engine.solutions());
        // Presses for the best ending so far, for the next, and for what a search makes of those.
        let copies = endings.len().min(2) + usize::from(budget.searches() && !solutions.is_one());
        limits::afford(copies as u64 * board.shape().packed_bytes())?;
        let store_wiring = |stop: Stop| {
            if let (Engine::Regular(regular, _), Some(&ending), true) =
                (engine, endings.first(), budget.searches())
            {
                budget.prepare_until(stop, |with| regular.prepare_search(board, ending, with));
            }
        };
        // A checkpoint does not keep the wiring, so short runs would get no further if it were on the clock.
        if budget.has_checkpoint() {
            store_wiring(&|| budget.is_asked_to_stop());
        }
        let puzzle = || fingerprint(&self.rules, board, &self.endings(goal));
        budget.search(want, puzzle, |request| {
            store_wiring(&|| request.watch.stopped());
            let known = endings::lightest(engine, board, &endings, request, budget.searches())?;
            let stopped = known.why_stopped(want, request.watch);
            let proof = Proof {
                lower_bound: known.lower_bound(),
                is_optimal: known.is_optimal(),
                stopped: if budget.searches() { stopped } else { stopped.and(Some(Stopped::Skipped)) },
                solutions: solutions.times(endings.len()),
            };
            Some((known, proof))
        })
    }

    #[inline]
    fn endings<'a>(&self, goal: &'a Goal) -> Endings<'a> {
        let endings = goal.endings(self.rules.states());
        // If no cell matters, all the endings are one.
        let distinct = if endings.len() > 1 && self.rules.cells_that_matter() == 0 { 1 } else { usize::MAX };
        endings.take(distinct).collect()
    }

    fn obstruction(&self, board: &Board, goal: &Goal) -> Result<Obstruction> {
        match self.engine()?.obstruction(board, &self.endings(goal)) {
            Some(obstruction) if self.rules.refutes(board, goal, &obstruction)? => Ok(obstruction),
            _ => Err(outcome::withheld()),
        }
    }

    /// The fewest quiet patterns that generate them all: with a prime number of states, the
    /// dimension of their space. It takes no memory for a board.
    ///
    /// # Errors
    /// If the rules are too large.
    pub fn nullity(&self) -> Result<usize> {
        self.engine()?.nullity()
    }

    /// How many solutions each solvable board has, which is the number of quiet patterns.
    ///
    /// # Errors
    /// If the rules are too large.
    pub fn solutions(&self) -> Result<SolutionCount> {
        Ok(self.engine()?.solutions())
    }

    /// Quiet patterns that generate them all, made one at a time: a basis, if the number of states
    /// is prime.
    ///
    /// # Errors
    /// If the rules are too large.
    pub fn quiet_patterns(&self) -> Result<impl ExactSizeIterator<Item = Presses>> {
        Ok(self.engine()?.quiet_patterns())
    }

    #[inline]
    fn engine(&self) -> Result<&Engine> {
        self.engine.as_ref().map_err(Error::clone)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// A solver that treats a small grid as it would a large one, so that brute force can test those methods.
pub fn solver_as_if_large(rules: &Rules) -> Solver {
    Solver { rules: rules.clone(), engine: Budget::unlimited().prepare(|with| Engine::new(rules, 0, with)) }
}

/// Clears a grid under the rules of Lights Out, within the default [`Budget`].
///
/// # Errors
/// If the board is no grid, or has a state above 1.
pub fn solve(board: &Board) -> Result<Outcome> {
    Solver::new(&Rules::for_board(board).build()?).solve(board, &Goal::Off, &Budget::default())
}
