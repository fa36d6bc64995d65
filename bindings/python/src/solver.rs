//! The questions that a prepared solver answers.

use std::sync::{Arc, mpsc};

use fliptile::explain::{self, Verdict};
use fliptile::generate::Generator;
use fliptile::{Outcome, analyze};
use numpy::PyReadonlyArrayDyn;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::batch::Batch;
use crate::errors::{raise, raise_about};
use crate::listing::Listing;
use crate::puzzle::Puzzle;
use crate::search::Options;
use crate::{arrays, interrupt, outcome};

type Object<'py> = Bound<'py, PyAny>;
type Fields<'py> = Bound<'py, PyTuple>;

/// The button, whether it is pressed backward, the presses that remain, and whether they are the fewest.
type Hint = (usize, bool, u64, bool);

/// It is prepared for one puzzle's rules. Where no other board is given, it is asked about that puzzle's.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Solver {
    solver: Arc<fliptile::Solver>,
    puzzle: Puzzle,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python, puzzle: &Puzzle, options: Options) -> PyResult<Self> {
        let solver = options.run(py, |budget, _| fliptile::Solver::prepare(puzzle.own.rules(), &budget))?;
        Ok(Self { solver: solver.map_err(raise)?.into(), puzzle: puzzle.clone() })
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        written: Option<PyReadonlyArrayDyn<u8>>,
        options: Options,
    ) -> PyResult<Fields<'py>> {
        let own = &self.puzzle.own;
        let board =
            written.map_or_else(|| Ok(own.board().clone()), |cells| self.puzzle.checked_board(&cells))?;
        let outcome = options.run(py, |budget, _| self.solver.solve(&board, own.goal(), &budget))?;
        outcome::fields(py, &self.puzzle, board, outcome.map_err(raise)?)
    }

    fn solve_many<'py>(
        &self,
        py: Python<'py>,
        boards: PyReadonlyArrayDyn<u8>,
        options: Options,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        Batch { solver: &self.solver, puzzle: &self.puzzle, boards: boards.as_slice()? }.solve(py, options)
    }

    fn all_solutions(&self) -> PyResult<Listing> {
        Listing::new(self.solver.clone(), self.puzzle.clone())
    }

    /// With whether it is proved that they are all.
    fn best_solutions<'py>(&self, py: Python<'py>, options: Options) -> PyResult<(Vec<Fields<'py>>, bool)> {
        let own = &self.puzzle.own;
        let listed = options.run(py, |budget, _| {
            let best = self.solver.best_solutions(own.board(), own.goal(), &budget)?;
            let is_complete = best.is_complete();
            Ok((best.collect::<fliptile::Result<Vec<_>>>()?, is_complete))
        });
        let (best, is_complete) = listed?.map_err(|error| raise_about(Some("best"), &error))?;
        let each = best.into_iter().map(|solution| self.fields(py, Outcome::Solved(solution)));
        Ok((each.collect::<PyResult<_>>()?, is_complete))
    }

    /// With whether the board can be solved.
    fn hint(&self, py: Python, options: Options) -> PyResult<(Option<Hint>, bool)> {
        let own = &self.puzzle.own;
        let outcome = options.run(py, |budget, _| self.solver.solve(own.board(), own.goal(), &budget))?;
        let outcome = outcome.map_err(raise)?;
        let hint = outcome.solution().and_then(explain::hint);
        let hint = hint.map(|hint| (hint.button(), hint.is_backward(), hint.remaining(), hint.is_fewest()));
        Ok((hint, outcome.solution().is_some()))
    }

    /// The verdict, the count, and either the solver's own answer or what wrong presses leave.
    fn check<'py>(
        &self,
        py: Python<'py>,
        times: PyReadonlyArrayDyn<i32>,
        options: Options,
    ) -> PyResult<(&'static str, u64, Option<Fields<'py>>, Option<Puzzle>)> {
        let (own, refuse) = (&self.puzzle.own, |error| raise_about(Some("presses"), &error));
        let presses = self.puzzle.presses_of(times.as_slice()?).map_err(refuse)?;
        let count = presses.count();
        let verdict = options
            .run(py, |budget, _| explain::check(&self.solver, own.board(), own.goal(), presses, &budget))?;
        let (word, best) = match verdict.map_err(refuse)? {
            Verdict::Fewest(best) => ("fewest", best),
            Verdict::NotFewest(best) => ("not_fewest", best),
            Verdict::Unproved(best) => ("unproved", best),
            Verdict::Wrong(left) => {
                return Ok((
                    "not_solved",
                    count,
                    None,
                    Some(self.puzzle.with(left.board().clone()).map_err(raise)?),
                ));
            }
            _ => return Err(PyRuntimeError::new_err("this kind of verdict has no name")),
        };
        Ok((word, count, Some(self.fields(py, Outcome::Solved(best))?), None))
    }

    /// The cells, the buttons, the nullity, the solutions of a board, and the boards for each solvable one.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<(u64, u64, usize, Object<'py>, Object<'py>)> {
        let summary = py.detach(|| analyze::summary(&self.solver, self.puzzle.own.goal())).map_err(raise)?;
        let (solutions, one_in) =
            (outcome::integer(py, summary.solutions())?, outcome::integer(py, summary.solvable_one_in())?);
        Ok((summary.cells(), summary.buttons(), summary.nullity(), solutions, one_in))
    }

    fn quiet_patterns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let each = self.solver.quiet_patterns().map_err(raise)?;
        each.map(|pattern| py.check_signals().map(|()| arrays::presses(py, self.solver.rules(), &pattern)))
            .collect()
    }

    /// The library cannot stop this work, though it limits it. After Ctrl-C, its thread is left to end alone.
    fn histogram(&self, py: Python) -> PyResult<Vec<u64>> {
        let ((sender, counts), own) = (mpsc::channel(), self.puzzle.own.clone());
        std::thread::Builder::new()
            .spawn(move || sender.send(analyze::histogram(own.rules(), own.goal())))?;
        let counts = interrupt::receive(py, &counts.into())?;
        let counts = counts.ok_or_else(|| PyRuntimeError::new_err("counting the boards failed"))?;
        counts.map_err(|error| raise_about(Some("histogram"), &error))
    }

    /// Each level, with its par if that was asked for. `kinds` names the switches that are on.
    fn generate(
        &self,
        py: Python,
        request: (u64, u64, Option<(u64, u64)>),
        kinds: Vec<String>,
        options: Options,
    ) -> PyResult<Vec<(Puzzle, Option<u64>)>> {
        let ((count, seed, pars), goal) = (request, self.puzzle.own.goal());
        let mut generator = Generator::new(&self.solver).goal(goal.clone()).seed(seed);
        for kind in kinds {
            generator = match kind.as_str() {
                "impossible" => generator.impossible(),
                "distinct" => generator.distinct(),
                "unique" => generator.unique(),
                "symmetric" => generator.symmetric(),
                _ => return Err(PyRuntimeError::new_err(format!("no level is {kind}"))),
            };
        }
        if let Some((first, last)) = pars {
            generator = generator.pars(first..=last);
        }
        let levels = options.run(py, |budget, interrupt| {
            let generator = generator.budget(budget.clone());
            let counting = budget.count_only();
            let with_par = |board: fliptile::Board| {
                let outcome = pars.map(|_| self.solver.solve(&board, goal, &counting)).transpose()?;
                let best = outcome.as_ref().and_then(Outcome::solution).filter(|best| best.is_fewest());
                Ok((self.puzzle.with(board)?, best.map(|best| best.count())))
            };
            let levels = generator.levels(count)?.take_while(|_| !interrupt.is_raised());
            levels.map(|board| with_par(board?)).collect::<fliptile::Result<_>>()
        });
        levels?.map_err(raise)
    }
}

impl Solver {
    fn fields<'py>(&self, py: Python<'py>, outcome: Outcome) -> PyResult<Fields<'py>> {
        outcome::fields(py, &self.puzzle, self.puzzle.own.board().clone(), outcome)
    }
}
