//! An outcome as the fields of Python's `Result`.

use fliptile::{Board, Outcome, Solution, SolutionCount, Stopped, explain, format};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays;
use crate::errors::raise;
use crate::puzzle::Puzzle;

/// What it takes to draw an outcome, should anyone ask.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Drawing {
    puzzle: Puzzle,
    board: Board,
    outcome: Outcome,
}

#[pymethods]
impl Drawing {
    fn svg(&self) -> PyResult<Option<String>> {
        self.puzzle.draw(|svg| {
            format::write_svg(svg, &self.puzzle.own.with_board(self.board.clone())?, &self.outcome)
        })
    }
}

fn integer<'py>(py: Python<'py>, count: &SolutionCount) -> PyResult<Bound<'py, PyAny>> {
    match count.to_u64() {
        Some(small) => Ok(small.into_pyobject(py)?.into_any()),
        // `int` itself refuses a text of more than 4,300 digits.
        None => py.import("decimal")?.call_method1("Decimal", (count.to_string(),))?.call_method0("__int__"),
    }
}

/// In the order in which `Result` declares them.
pub fn fields<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    board: Board,
    outcome: Outcome,
) -> PyResult<Bound<'py, PyTuple>> {
    let (rules, solution) = (puzzle.own.rules(), outcome.solution());
    let (status, why) = match &outcome {
        Outcome::Solved(solution) => (if solution.is_optimal() { "optimal" } else { "feasible" }, None),
        Outcome::Impossible(why) => ("impossible", Some(why)),
    };
    let obstruction = why.filter(|why| why.reason().is_none()).map(|why| arrays::obstruction(py, rules, why));
    let in_words = |why| explain::why_impossible(rules, &board, puzzle.own.goal(), why);
    let reason = why.filter(|_| rules.is_ordered()).map(in_words).transpose().map_err(raise)?;
    let cost = solution.filter(|_| rules.has_costs()).map(Solution::cost);
    let moves =
        solution.and_then(Solution::moves).map(|moves| puzzle.moves_as_dicts(py, moves)).transpose()?;
    let stopped = solution.and_then(Solution::stopped).map(Stopped::name);
    let solutions = match solution {
        Some(solution) => integer(py, solution.solutions())?,
        None => 0u8.into_pyobject(py)?.into_any(),
    };
    let (count, lower_bound) = solution.map(|solution| (solution.count(), solution.lower_bound())).unzip();
    let presses = solution.map(|solution| arrays::presses(py, rules, solution.presses()));
    let drawing = Drawing { puzzle: puzzle.clone(), board, outcome };
    (status, count, lower_bound, solutions, presses, obstruction, stopped, drawing, cost, moves, reason)
        .into_pyobject(py)
}
