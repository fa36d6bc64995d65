//! The questions that a prepared solver answers.

use std::sync::Arc;

use fliptile::Outcome;
use fliptile::tasks::{self, CheckRequest, Request};
use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::batch::{Answers, Batch};
use crate::errors::{raise, raise_about};
use crate::listing::Listing;
use crate::puzzle::{Puzzle, Times};
use crate::search::Options;
use crate::{arrays, json, outcome};

type Object<'py> = Bound<'py, PyAny>;
type Fields<'py> = Bound<'py, PyTuple>;
/// As JSON.
type Report = Vec<u8>;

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
    ) -> PyResult<Answers<'py>> {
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

    /// Any task. An error that names no setting is blamed on the keywords `suspect`.
    fn report(
        &self,
        py: Python,
        request: &str,
        times: Times,
        suspect: Option<&str>,
        options: Options,
    ) -> PyResult<Report> {
        let mut request: Request = json::request(request)?;
        if let Some(presses) = request.presses() {
            *presses = self.puzzle.claim(times)?;
        }
        let report = options.run(py, |budget, _| request.run(&self.solver, &self.puzzle.own, &budget))?;
        report.map_err(|error| raise_about(suspect, &error))
    }

    /// With the solver's own answer, and what wrong presses leave.
    fn check<'py>(
        &self,
        py: Python<'py>,
        times: Times,
        request: &str,
        options: Options,
    ) -> PyResult<(Report, Option<Fields<'py>>, Option<Puzzle>)> {
        let request = CheckRequest { presses: self.puzzle.claim(times)?, ..json::request(request)? };
        let suspect = request.presses.as_ref().map(|_| "presses");
        let found =
            options.run(py, |budget, _| tasks::check(&self.solver, &self.puzzle.own, request, &budget))?;
        let found = found.map_err(|error| raise_about(suspect, &error))?;
        let report = json::report(&found).map_err(raise)?;
        let best = found.best.map(|best| self.fields(py, Outcome::Solved(best))).transpose()?;
        let left = found.leftover.map(|left| self.puzzle.with(left.board().clone())).transpose();
        Ok((report, best, left.map_err(raise)?))
    }

    fn quiet_patterns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let each = self.solver.quiet_patterns().map_err(raise)?;
        each.map(|pattern| py.check_signals().map(|()| arrays::presses(py, self.solver.rules(), &pattern)))
            .collect()
    }

    /// With the remarks on them.
    fn generate(&self, py: Python, request: &str, options: Options) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
        let request = json::request(request)?;
        let levels = options.run(py, |budget, interrupt| {
            let levels = tasks::generate(&self.solver, &self.puzzle.own, request, &budget)?;
            let (mut puzzles, mut remarks) = (Vec::new(), Vec::new());
            for level in levels.take_while(|_| !interrupt.is_raised()) {
                let level = level?;
                puzzles.push(Puzzle::new(level.puzzle));
                remarks.extend(level.remarks);
            }
            Ok((puzzles, remarks))
        });
        levels?.map_err(raise)
    }
}

impl Solver {
    fn fields<'py>(&self, py: Python<'py>, outcome: Outcome) -> PyResult<Fields<'py>> {
        outcome::fields(py, &self.puzzle, self.puzzle.own.board().clone(), outcome)
    }
}
