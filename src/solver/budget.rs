//! How long a search may run, and who watches it.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Limits the search for the fewest presses, and reports on it.
///
/// Finding *a* solution is never cut short, so a search that is stopped still returns a valid one.
///
/// ```
/// use std::time::Duration;
/// use fliptile::Budget;
///
/// let budget = Budget::unlimited()
///     .time_limit(Duration::from_secs(60))
///     .on_progress(|now| eprintln!("between {} and {}", now.lower_bound(), now.best()));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Budget {
    pub(super) searches: bool,
    pub(super) time_limit: Option<Duration>,
    pub(super) threads: Option<usize>,
    pub(super) stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub(super) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

/// Where a search stands: the fewest presses lie between the two figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(super) best: u64,
    pub(super) lower_bound: u64,
}

impl Progress {
    /// The presses in the best solution so far.
    pub fn best(&self) -> u64 {
        self.best
    }

    /// No solution has fewer presses than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}

impl Budget {
    /// Searches until the minimum is proved, or the proof would not fit in memory. On a large board
    /// with many solutions, that may be for ever.
    pub fn unlimited() -> Self {
        Self { searches: true, time_limit: None, threads: None, stop: None, progress: None }
    }

    /// Takes any solution, and skips the search.
    pub fn any() -> Self {
        Self { searches: false, ..Self::unlimited() }
    }

    /// Stops each board's search after this long. Bare WebAssembly has no clock: there, use
    /// [`stop_when`](Self::stop_when).
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops the search once `stop` returns true. It is asked often, from any thread.
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Arc::new(stop)), ..self }
    }

    /// Calls `report`, from any thread, when the best solution or the bound improves.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Uses at most this many of the threads in rayon's current pool, instead of all. Without the
    /// `parallel` feature there is one. A search that finishes gives the same answer with any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Starts the clock, and returns the test of whether the budget is spent.
    pub(super) fn start(&self) -> impl Fn() -> bool + Sync {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        move || {
            deadline.is_some_and(|end| Instant::now() >= end) || self.stop.as_ref().is_some_and(|stop| stop())
        }
    }
}

/// Ten seconds for each board; unlimited where there is no clock.
impl Default for Budget {
    fn default() -> Self {
        let has_clock = cfg!(not(all(target_family = "wasm", target_os = "unknown")));
        Self { time_limit: has_clock.then_some(Duration::from_secs(10)), ..Self::unlimited() }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("searches", &self.searches)
            .field("time_limit", &self.time_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
