//! A long elimination's link to its caller: when to stop, whom to tell, and how many threads to use.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Stop, threads};
use crate::error::{Error, ErrorExt, ErrorKind, Result};

/// A loop of cheap rounds, at some tens of nanoseconds each, calls its caller after this many.
const ROUNDS_BETWEEN_CALLS: usize = 1 << 14;

/// One part of the whole work.
#[derive(Clone, Copy)]
pub struct Preparation<'a> {
    stop: Stop<'a>,
    /// Takes the share of the whole that is done, from 0 to 1.
    report: &'a (dyn Fn(f64) + Sync),
    threads: usize,
    /// The share of the whole that comes before this part, and this part's own.
    before: f64,
    length: f64,
}

impl<'a> Preparation<'a> {
    pub fn new(stop: Stop<'a>, report: &'a (dyn Fn(f64) + Sync), threads: usize) -> Self {
        Self { stop, report, threads, before: 0.0, length: 1.0 }
    }

    /// On this thread alone, and reporting to no one.
    pub fn silent(stop: Stop<'a>) -> Self {
        Self::new(stop, &|_| (), 1)
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        threads::available(self.threads)
    }

    /// The part of this one between two shares of it.
    pub fn part(&self, from: f64, to: f64) -> Self {
        Self { before: self.before + from * self.length, length: (to - from) * self.length, ..*self }
    }

    /// Reports this share of the part as done, and fails if the caller has asked to stop.
    pub fn proceed(&self, share: f64) -> Result<()> {
        (self.report)((self.before + share * self.length).min(1.0));
        self.listen()
    }

    /// Fails if the caller has asked to stop.
    pub fn listen(&self) -> Result<()> {
        if (self.stop)() { Err(stopped()) } else { Ok(()) }
    }

    /// Proceeds now and then, in a loop of cheap rounds that is the whole of this part.
    #[inline(always)]
    pub fn tick(&self, round: usize, rounds: usize) -> Result<()> {
        if (round + 1).is_multiple_of(ROUNDS_BETWEEN_CALLS) {
            return self.proceed(round as f64 / rounds as f64);
        }
        Ok(())
    }

    /// The same part with no length: it still hears the caller, but its reports do not advance.
    pub fn pause(&self, share: f64) -> Self {
        self.part(share, share)
    }

    /// Does the whole of this part, as tasks for the threads that cost about `nanoseconds` in all. A task
    /// is handed a [silent](Self::silent) preparation, and fails only if that says to stop.
    pub fn share<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        nanoseconds: f64,
        work: impl Fn(T, &Preparation) -> Result<()> + Sync,
    ) -> Result<()> {
        if nanoseconds < threads::WORTH_SHARING {
            return tasks.into_iter().try_for_each(|task| work(task, &Preparation::silent(self.stop)));
        }
        let (count, failed) = (tasks.len(), AtomicBool::new(false));
        let tasks = Mutex::new(tasks.enumerate());
        // Reports are made under the lock, so that they ascend.
        let next = || {
            let mut tasks = tasks.lock().expect("no worker has panicked");
            let (number, task) = tasks.next()?;
            failed.fetch_or(self.proceed(number as f64 / count as f64).is_err(), Relaxed);
            (!failed.load(Relaxed)).then_some(task)
        };
        threads::run(count.min(self.threads), &|| {
            while let Some(task) = next() {
                failed.fetch_or(work(task, &Preparation::silent(self.stop)).is_err(), Relaxed);
            }
        });
        if failed.into_inner() { Err(stopped()) } else { Ok(()) }
    }
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "stopped before a first solution was found")
}
