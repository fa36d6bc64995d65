//! Which methods ran, on what sizes, and for how long.

use std::time::{Duration, Instant};

/// One run of a method, for [`Budget::on_method`](crate::Budget::on_method). The names are for people, and may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MethodRun {
    /// Such as `trellis`.
    pub method: &'static str,
    /// Of the problem that it was given.
    pub size: usize,
    /// What the size counts, such as `buttons`, or the kernel's `dimensions`.
    pub unit: &'static str,
    /// By the clock, on however many threads.
    pub time: Duration,
}

/// A size, and what it counts.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    Buttons(usize),
    Cells(usize),
    Dimensions(usize),
}

/// Whoever is told of each run. With no one, the clock is not read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Statistics<'a>(pub Option<&'a (dyn Fn(MethodRun) + Send + Sync)>);

impl Statistics<'_> {
    #[inline]
    pub fn time<T>(self, method: &'static str, size: Size, run: impl FnOnce() -> T) -> T {
        let start = self.0.map(|tell| (tell, Instant::now()));
        let result = run();
        if let Some((tell, start)) = start {
            let (size, unit) = match size {
                Size::Buttons(count) => (count, "buttons"),
                Size::Cells(count) => (count, "cells"),
                Size::Dimensions(count) => (count, "dimensions"),
            };
            tell(MethodRun { method, size, unit, time: start.elapsed() });
        }
        result
    }
}
