//! Runs the library's work within a budget, and without the interpreter's lock.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fliptile::Budget;
use pyo3::prelude::*;

use crate::cluster::Carrier;
use crate::interrupt::Interrupt;
use crate::progress;

/// The keywords that limit a search, which the Python side has checked.
#[derive(FromPyObject)]
pub struct Options {
    /// In seconds.
    time_limit: Option<f64>,
    pub threads: Option<usize>,
    tie_break: bool,
    checkpoint: Option<PathBuf>,
    carrier: Option<Py<PyAny>>,
}

impl Options {
    /// Does `work` within the budget that these options give.
    pub fn run<T: Send>(self, py: Python, work: impl FnOnce(Budget, &Interrupt) -> T + Send) -> PyResult<T> {
        let (mut budget, interrupt) = (Budget::unlimited(), Interrupt::new());
        // A limit that is too long for a `Duration` is none.
        if let Some(limit) = self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            budget = budget.time_limit(limit);
        }
        if let Some(threads) = self.threads {
            budget = budget.threads(threads);
        }
        if !self.tie_break {
            budget = budget.count_only();
        }
        if let Some(path) = self.checkpoint {
            budget = budget.checkpoint(path);
        }
        let cluster_has_failed = Arc::new(AtomicBool::new(false));
        if let Some(object) = self.carrier {
            let has_failed = cluster_has_failed.clone();
            budget = budget.cluster(Carrier { object, interrupt: interrupt.clone(), has_failed });
        }
        if self.time_limit.is_none_or(|seconds| seconds > progress::INTERVAL.as_secs_f64()) {
            budget = progress::logged(budget, interrupt.clone());
        }
        let asked = interrupt.clone();
        let budget = budget.stop_when(move || asked.is_raised() || cluster_has_failed.load(Relaxed));
        let result = py.detach(|| work(budget, &interrupt));
        interrupt.finish(py).map(|()| result)
    }
}
