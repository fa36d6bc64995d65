//! Runs the library's work without the interpreter's lock, and lets Ctrl-C end it.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use fliptile::Budget;
use pyo3::prelude::*;

/// How often Python's signal handlers are run. Each time takes the lock, which another thread may hold for 5 ms.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The first exception that was raised while the library was at work. It asks the work to stop.
pub struct Interrupt {
    /// Python runs its handlers only on its main thread, which can be no other than this one.
    caller: ThreadId,
    checked: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Interrupt {
    fn new() -> Arc<Self> {
        let (caller, checked) = (thread::current().id(), Instant::now().into());
        Arc::new(Self { caller, checked, raised: OnceLock::new() })
    }

    pub fn is_raised(&self) -> bool {
        thread_local!(static THIS: ThreadId = thread::current().id());
        if THIS.with(|this| *this == self.caller)
            && let Ok(mut checked) = self.checked.try_lock()
            && checked.elapsed() >= SIGNAL_INTERVAL
        {
            self.call(|py| py.check_signals());
            *checked = Instant::now();
        }
        self.raised.get().is_some()
    }

    /// Calls into Python, and keeps any exception for [`finish`](Self::finish).
    pub fn call<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        Python::try_attach(call)?.map_err(|error| self.raised.set(error)).ok()
    }

    fn finish(&self, py: Python) -> PyResult<()> {
        self.raised.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}

/// The keywords that limit a search, which the Python side has checked.
#[derive(FromPyObject)]
pub struct Options {
    /// In seconds.
    time_limit: Option<f64>,
    pub threads: Option<usize>,
    tie_break: bool,
    checkpoint: Option<PathBuf>,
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
        let asked = interrupt.clone();
        let budget = budget.stop_when(move || asked.is_raised());
        let result = py.detach(|| work(budget, &interrupt));
        interrupt.finish(py).map(|()| result)
    }
}

/// Waits for another thread's next message, or for Ctrl-C. `None` if that thread has ended.
pub fn receive<T: Send>(py: Python, messages: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
    loop {
        match py.detach(|| messages.lock().expect("waiting does not panic").recv_timeout(SIGNAL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            message => return Ok(message.ok()),
        }
    }
}
