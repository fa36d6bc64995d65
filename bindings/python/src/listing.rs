//! Every solution of a board, one at a time.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};

use fliptile::{Outcome, Solution};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::raise;
use crate::interrupt::SIGNAL_INTERVAL;
use crate::outcome;
use crate::puzzle::Puzzle;

/// Solutions that are made before they are asked for.
const AHEAD: usize = 16;

/// The library's iterator borrows its solver and stays on one thread, so it gets a thread of its own. That
/// ends when this is dropped.
#[pyclass(frozen, module = "fliptile._native")]
pub struct Listing {
    puzzle: Puzzle,
    /// The one that has the thread.
    process: u32,
    solutions: Mutex<Receiver<fliptile::Result<Solution>>>,
}

impl Listing {
    pub fn new(solver: Arc<fliptile::Solver>, puzzle: Puzzle) -> PyResult<Self> {
        let ((sender, solutions), own) = (mpsc::sync_channel(AHEAD), puzzle.own.clone());
        std::thread::Builder::new().spawn(move || match solver.all_solutions(own.board(), own.goal()) {
            Ok(mut all) => all.try_for_each(|solution| sender.send(solution).ok()),
            Err(error) => sender.send(Err(error)).ok(),
        })?;
        Ok(Self { puzzle, process: std::process::id(), solutions: solutions.into() })
    }
}

#[pymethods]
impl Listing {
    /// `None` after the last.
    fn take<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err("these solutions were asked for before a fork; ask again"));
        }
        let solution = loop {
            match py.detach(|| {
                self.solutions.lock().expect("waiting does not panic").recv_timeout(SIGNAL_INTERVAL)
            }) {
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Ok(solution) => break solution,
            }
        };
        let outcome = Outcome::Solved(solution.map_err(raise)?);
        outcome::fields(py, &self.puzzle, self.puzzle.own.board().clone(), outcome).map(Some)
    }
}
