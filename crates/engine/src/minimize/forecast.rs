//! How long a search is still likely to take: its methods' own estimates, corrected by the clock.
//!
//! Those estimates are for one thread of the machine on which they were measured. The ratio of real time to
//! estimated work, over the jobs so far, accounts for the threads, the processor and its other load.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::lock::lock;

/// Nanoseconds of work from which a search is long enough to tell of.
const LONG: f64 = 1e9;
/// Before any job has ended, the ratio is taken to be 1 / threads. That guess counts as this much work.
const GUESS: f64 = 1e9;

pub(crate) struct Forecast<'a> {
    tell: &'a (dyn Fn(Duration) + Sync),
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Nanoseconds of work to come. `None` until a long search is expected, or if its end is unknown.
    left: Option<f64>,
    /// The work that has been timed, and the real nanoseconds that it took.
    timed: f64,
    took: f64,
    /// When the last job ended, or the stage began.
    since: Option<Instant>,
}

impl<'a> Forecast<'a> {
    pub fn new(tell: &'a (dyn Fn(Duration) + Sync)) -> Self {
        Self { tell, state: Mutex::default() }
    }

    /// So much work lies ahead.
    pub(super) fn expect(&self, nanoseconds: f64, threads: impl FnOnce() -> usize) {
        let mut state = lock(&self.state);
        if state.timed == 0.0 && nanoseconds >= LONG && nanoseconds.is_finite() {
            (state.timed, state.took) = (GUESS, GUESS / threads() as f64);
        }
        state.left = Some(nanoseconds).filter(|left| state.timed > 0.0 && left.is_finite());
        self.tell(&state);
    }

    /// A stage begins, of which a checkpoint has spared so much work.
    pub(super) fn begin(&self, spared: f64) {
        let mut state = lock(&self.state);
        state.since = state.left.map(|_| Instant::now());
        state.left = state.left.map(|left| left - spared);
        self.tell(&state);
    }

    /// A job of so much work has ended.
    pub(super) fn advance(&self, nanoseconds: f64) {
        let mut state = lock(&self.state);
        if let (Some(left), Some(since)) = (state.left, state.since) {
            let now = Instant::now();
            let (timed, took) = (state.timed + nanoseconds, state.took + (now - since).as_nanos() as f64);
            *state = State { left: Some(left - nanoseconds), timed, took, since: Some(now) };
            self.tell(&state);
        }
    }

    fn tell(&self, state: &State) {
        if let Some(left) = state.left {
            let seconds = left.max(0.0) * state.took / state.timed / 1e9;
            (self.tell)(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
    }
}
