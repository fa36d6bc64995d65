//! Lets Ctrl-C, or any other exception, end the library's work.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How often Python's signal handlers are run. Each time takes the lock, which another thread may hold for 5 ms.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The first exception that was raised while the library was at work. It asks the work to stop.
pub struct Interrupt {
    /// Python runs its handlers only on its main thread, which can be no other than this one.
    caller: ThreadId,
    checked: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Interrupt {
    pub fn new() -> Arc<Self> {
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

    pub fn finish(&self, py: Python) -> PyResult<()> {
        self.raised.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}
