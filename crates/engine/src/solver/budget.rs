//! How long a search may run, and who watches it.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::algebra::Stop;
use crate::algebra::preparation::Preparation;
use crate::error::Result;
use crate::minimize::checkpoint::Checkpoint;
use crate::minimize::forecast::Forecast;
#[cfg(feature = "cluster")]
use crate::minimize::link::{Cluster, Link, Remote};
use crate::minimize::lock::lock;
use crate::minimize::standing::{Request, Want};
use crate::minimize::statistics::{MethodRun, Statistics};
use crate::minimize::watch::Watch;

/// Limits the search for the fewest presses, and reports on it.
///
/// Finding *a* solution is never cut short, so a search that is stopped still returns a valid one; unless
/// [order matters](crate::Rules::is_ordered).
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
    searches: bool,
    breaks_ties: bool,
    time_limit: Option<Duration>,
    threads: Option<usize>,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    preparation: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    estimate: Option<Arc<dyn Fn(Duration) + Send + Sync>>,
    method: Option<Arc<dyn Fn(MethodRun) + Send + Sync>>,
    checkpoint: Option<PathBuf>,
    #[cfg(feature = "cluster")]
    cluster: Option<Arc<Mutex<Remote>>>,
}

/// Where a search stands: the fewest presses lie between the two figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    best: u64,
    lower_bound: u64,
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
        Self {
            searches: true,
            breaks_ties: true,
            time_limit: None,
            threads: None,
            stop: None,
            progress: None,
            preparation: None,
            estimate: None,
            method: None,
            checkpoint: None,
            #[cfg(feature = "cluster")]
            cluster: None,
        }
    }

    /// Takes any solution, and skips the search.
    pub fn any() -> Self {
        Self::unlimited().first_solution()
    }

    /// As [`any`](Self::any), within these limits. They matter only where order does, since a first solution then takes a search.
    pub fn first_solution(self) -> Self {
        Self { searches: false, ..self }
    }

    /// Ends the search as soon as the [count is proved](crate::Solution::is_fewest), without the tie-break.
    pub fn count_only(self) -> Self {
        Self { breaks_ties: false, ..self }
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

    /// Calls `report`, from any thread, with the share of [`Solver::prepare`](crate::Solver::prepare) that is
    /// done, from 0 to 1.
    pub fn on_preparation(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { preparation: Some(Arc::new(report)), ..self }
    }

    /// Calls `report`, from any thread, with the time that a long search is still likely to take: before it
    /// begins, and as it goes. Of a puzzle with several parts or goals, that is for the one at hand. It is
    /// not called while no proof is in sight.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn on_estimate(self, report: impl Fn(Duration) + Send + Sync + 'static) -> Self {
        Self { estimate: Some(Arc::new(report)), ..self }
    }

    /// Calls `report` each time that a method ends, in a search or in [`Solver::prepare`](crate::Solver::prepare).
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn on_method(self, report: impl Fn(MethodRun) + Send + Sync + 'static) -> Self {
        Self { method: Some(Arc::new(report)), ..self }
    }

    /// Saves the search in this file as it goes, and skips the work that the file already holds. Time limits
    /// and threads may differ from one run to the next.
    ///
    /// A file serves one puzzle and one search at a time. Solving fails if it is anything else, which is then
    /// left as it is, or if it cannot be written.
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Sends the jobs of a long search to other machines. Searches that share this budget take turns at them.
    #[cfg(feature = "cluster")]
    pub fn cluster(self, cluster: impl Cluster + 'static) -> Self {
        let remote = Remote { cluster: Box::new(cluster), broadcast: None };
        Self { cluster: Some(Arc::new(Mutex::new(remote))), ..self }
    }

    /// Uses at most this many of the threads in rayon's current pool, instead of all. Without the
    /// `parallel` feature there is one. A search that finishes gives the same answer with any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    pub(super) fn searches(&self) -> bool {
        self.searches
    }

    pub(super) fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    pub(super) fn want(&self) -> Want {
        if self.breaks_ties { Want::Best } else { Want::Count }
    }

    pub(super) fn statistics(&self) -> Statistics<'_> {
        Statistics(self.method.as_deref())
    }

    /// What [`stop_when`](Self::stop_when) says now.
    pub fn is_asked_to_stop(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }

    /// Runs a preparation under this budget.
    #[inline]
    pub(super) fn prepare<T>(&self, prepare: impl FnOnce(&Preparation) -> T) -> T {
        self.prepare_until(&|| self.is_asked_to_stop(), prepare)
    }

    #[inline]
    pub(super) fn prepare_until<T>(&self, stop: Stop, prepare: impl FnOnce(&Preparation) -> T) -> T {
        let report = |share: f64| self.preparation.iter().for_each(|report| report(share));
        prepare(&Preparation::new(stop, &report, self.threads.unwrap_or(usize::MAX)))
    }

    /// Starts the clock, and runs a search under this budget. `puzzle` gives the hash that a checkpoint bears.
    #[inline]
    pub(super) fn search<T>(
        &self,
        want: Want,
        puzzle: impl FnOnce() -> u128,
        search: impl FnOnce(Request) -> T,
    ) -> Result<T> {
        let checkpoint = self
            .checkpoint
            .as_ref()
            .map(|path| Checkpoint::open(path, puzzle()).map(Box::new))
            .transpose()?;
        let forecast = self.estimate.as_ref().map(|report| Forecast::new(&**report));
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        #[cfg(feature = "cluster")]
        let link = self.cluster.as_deref().map(Link::new);
        let stop = || {
            #[cfg(feature = "cluster")]
            if link.as_ref().and_then(Link::failure).is_some() {
                return true;
            }
            self.is_asked_to_stop() || checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.has_failed())
        };
        let mut watch = Watch::new(&stop, deadline, self.threads.unwrap_or(usize::MAX));
        (watch.checkpoint, watch.forecast) = (checkpoint.as_deref(), forecast.as_ref());
        watch.statistics = self.statistics();
        #[cfg(feature = "cluster")]
        {
            watch.link = link.as_ref();
        }
        // Each method reports what it knows itself. The caller hears only of figures that improve on all.
        let reported = Mutex::new(Progress { best: u64::MAX, lower_bound: 0 });
        let report = |weight: u64, bound: u64| {
            let Some(progress) = &self.progress else { return };
            let mut reported = lock(&reported);
            let best = weight.min(reported.best);
            let now = Progress { best, lower_bound: bound.max(reported.lower_bound).min(best) };
            if std::mem::replace(&mut *reported, now) != now {
                progress(now);
            }
        };
        let found = search(Request { want, cutoff: u64::MAX, watch: &watch, report: &report });
        checkpoint.map_or(Ok(()), |checkpoint| checkpoint.close())?;
        #[cfg(feature = "cluster")]
        if let Some(failure) = link.as_ref().and_then(Link::failure) {
            return Err(failure.clone());
        }
        Ok(found)
    }
}

/// What the inner crates ask of a [`Budget`].
pub trait BudgetExt {
    /// One time limit for many searches: it runs from now, and then asks them to stop.
    fn started(&self) -> Self;
}

impl BudgetExt for Budget {
    fn started(&self) -> Self {
        let Some(deadline) = self.time_limit.and_then(|limit| Instant::now().checked_add(limit)) else {
            return self.clone();
        };
        let stop = self.stop.clone();
        Self { time_limit: None, ..self.clone() }
            .stop_when(move || Instant::now() >= deadline || stop.as_ref().is_some_and(|stop| stop()))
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
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
