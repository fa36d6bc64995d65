//! A search's link to its caller: when to stop, how many threads to use, and where to save.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::checkpoint::Checkpoint;
use super::forecast::Forecast;
#[cfg(feature = "cluster")]
use super::link::Link;
use super::statistics::Statistics;
use crate::algebra::Stop;
use crate::algebra::simd::Backend;
use crate::algebra::threads;

/// Why a search ended without proving its answer optimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stopped {
    /// The budget's time limit passed.
    TimeLimit,
    /// The budget's [`stop_when`](crate::Budget::stop_when) said so.
    Asked,
    /// No method of proof fits in memory, so more time will not help.
    Memory,
    /// The search, or its tie-break, was not asked for.
    Skipped,
}

impl Stopped {
    /// As a report names it, such as `time_limit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TimeLimit => "time_limit",
            Self::Asked => "asked",
            Self::Memory => "memory",
            Self::Skipped => "skipped",
        }
    }
}

pub(crate) struct Watch<'a> {
    stop: Stop<'a>,
    deadline: Option<Instant>,
    reason: OnceLock<Stopped>,
    threads: usize,
    pub(super) backend: Backend,
    pub checkpoint: Option<&'a Checkpoint>,
    pub forecast: Option<&'a Forecast<'a>>,
    pub statistics: Statistics<'a>,
    #[cfg(feature = "cluster")]
    pub link: Option<&'a Link<'a>>,
}

/// Numbered tasks, of which each goes to one worker.
pub(super) struct Tasks<'a> {
    next: AtomicUsize,
    count: usize,
    watch: &'a Watch<'a>,
}

impl<'a> Watch<'a> {
    pub fn new(stop: Stop<'a>, deadline: Option<Instant>, threads: usize) -> Self {
        Self {
            stop,
            deadline,
            reason: OnceLock::new(),
            threads,
            backend: Backend::best(),
            checkpoint: None,
            forecast: None,
            statistics: Statistics::default(),
            #[cfg(feature = "cluster")]
            link: None,
        }
    }

    /// Asks whether to stop. Once true, it stays so.
    pub fn stopped(&self) -> bool {
        let reason = match self.reason() {
            Some(_) => return true,
            None if (self.stop)() => Stopped::Asked,
            None if self.deadline.is_some_and(|end| Instant::now() >= end) => Stopped::TimeLimit,
            None => return false,
        };
        self.reason.get_or_init(|| reason);
        true
    }

    /// Why [`stopped`](Self::stopped) has been true, if it has.
    pub fn reason(&self) -> Option<Stopped> {
        self.reason.get().copied()
    }

    /// Says how many nanoseconds of work lie ahead, from now on.
    pub(super) fn expect(&self, nanoseconds: f64) {
        self.forecast.inspect(|forecast| forecast.expect(nanoseconds, || threads::available(self.threads)));
    }

    /// Has workers take `count` tasks, which cost about `nanoseconds` in all. `None` if the search
    /// was stopped, in which case any of them may be unfinished.
    pub(super) fn share(&self, count: usize, nanoseconds: f64, worker: impl Fn(&Tasks) + Sync) -> Option<()> {
        let tasks = Tasks { next: AtomicUsize::new(0), count, watch: self };
        let most = if nanoseconds >= threads::WORTH_SHARING { count.min(self.threads) } else { 1 };
        threads::run(most, &|| worker(&tasks));
        self.reason().is_none().then_some(())
    }
}

impl Tasks<'_> {
    pub fn next(&self) -> Option<usize> {
        let task = self.next.fetch_add(1, Relaxed);
        (task < self.count && !self.watch.stopped()).then_some(task)
    }
}
