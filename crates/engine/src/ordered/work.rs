//! A method's turn.

use crate::minimize::watch::Watch;

/// Steps between two questions whether to stop.
const RUN: usize = 1 << 10;

pub(super) struct Work<'a> {
    left: usize,
    watch: &'a Watch<'a>,
}

impl<'a> Work<'a> {
    pub fn new(steps: usize, watch: &'a Watch<'a>) -> Self {
        Self { left: steps, watch }
    }

    /// `None` once the turn is over, or the search is stopped.
    #[inline]
    pub fn step(&mut self) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        (!self.left.is_multiple_of(RUN) || !self.watch.stopped()).then_some(())
    }
}
