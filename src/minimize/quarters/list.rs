//! The light values of one quarter, by level.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::minimize::Watch;
use crate::minimize::standing::lock;
use crate::minimize::terms::Terms;
use crate::minimize::transform::{self, Sink};

/// The standard deviation of the weight, over all choices.
pub(super) fn deviation(terms: &Terms) -> f64 {
    terms.counts.iter().map(|&count| (count as f64).powi(2)).sum::<f64>().sqrt() / 2.0
}

pub(super) struct List<'a> {
    terms: &'a Terms,
    grain: u64,
    /// No value has a higher level.
    highest: usize,
    /// Level i holds **every** value whose weight, divided by the grain, rounds down to i.
    levels: Vec<Vec<u32>>,
    /// How many values the next scan may leave in the list.
    allowance: usize,
    /// Whether it has run out of room.
    is_full: bool,
}

impl<'a> List<'a> {
    pub fn new(terms: &'a Terms, grain: u64) -> Self {
        let allowance = (1 << terms.dimension().saturating_sub(8)).max(1 << 13);
        Self {
            terms,
            grain,
            highest: (terms.total() / grain) as usize,
            levels: Vec::new(),
            allowance,
            is_full: false,
        }
    }

    /// Makes the first cut where a random board would need it. `None` if it was stopped.
    pub fn begin(&mut self, depth: Option<f64>, room: usize, watch: &Watch) -> Option<()> {
        let depth = depth.unwrap_or(1.3 + self.terms.dimension() as f64 / 20.0);
        let weight = self.terms.total() as f64 / 2.0 - depth * deviation(self.terms);
        self.scan((weight as u64 / self.grain) as usize, room, watch)
    }

    /// Reaches the `needed` level unless it runs out of room, and the `wished` one if that is not too
    /// many values. `None` if it was stopped.
    pub fn extend(&mut self, needed: usize, wished: usize, room: usize, watch: &Watch) -> Option<()> {
        while !self.covers(needed) && !self.is_full {
            self.allowance = self.allowance.saturating_mul(8);
            self.scan(wished, room, watch)?;
            self.is_full = self.allowance >= room && !self.covers(wished);
        }
        Some(())
    }

    /// What an extension costs.
    pub fn nanoseconds(&self) -> f64 {
        transform::nanoseconds(self.terms).filter(|_| !self.is_full).unwrap_or(f64::INFINITY)
    }

    pub fn len(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }

    pub fn level(&self, level: usize) -> &[u32] {
        self.levels.get(level).map_or(&[], Vec::as_slice)
    }

    /// No value has a lower level.
    pub fn least(&self) -> usize {
        self.levels.iter().position(|values| !values.is_empty()).unwrap_or(self.levels.len())
    }

    /// The number of levels, if the list holds every value.
    pub fn end(&self) -> Option<usize> {
        (self.levels.len() > self.highest).then_some(self.levels.len())
    }

    pub fn covers(&self, level: usize) -> bool {
        level.min(self.highest) < self.levels.len()
    }

    /// How far the least weight lies below the mean.
    pub fn depth(&self) -> u64 {
        (self.terms.total() / 2).saturating_sub(self.grain * self.least() as u64)
    }

    /// Adds the levels up to `last`, less those at the top that would overfill the list.
    fn scan(&mut self, last: usize, room: usize, watch: &Watch) -> Option<()> {
        let (known, values, mut levels) = (self.levels.len(), self.len(), std::mem::take(&mut self.levels));
        levels.resize(last.min(self.highest) + 1, Vec::new());
        let shared = Shared {
            limit: AtomicU64::new(self.grain * levels.len() as u64 - 1),
            levels: Mutex::new((levels, values)),
            known,
            grain: self.grain,
            allowance: self.allowance.min(room),
        };
        transform::scan(self.terms, watch, || Gatherer { shared: &shared, found: Vec::new() })?;
        self.levels = std::mem::take(&mut lock(&shared.levels).0);
        Some(())
    }
}

struct Shared {
    /// With the number of values in them.
    levels: Mutex<(Vec<Vec<u32>>, usize)>,
    limit: AtomicU64,
    /// Levels that an earlier scan filled.
    known: usize,
    grain: u64,
    allowance: usize,
}

/// One thread's finds: a value and its weight.
struct Gatherer<'a> {
    shared: &'a Shared,
    found: Vec<(u32, u32)>,
}

impl Sink for Gatherer<'_> {
    #[inline(always)]
    fn limit(&self) -> u64 {
        self.shared.limit.load(Relaxed)
    }

    #[inline(always)]
    fn take(&mut self, value: u64, weight: u64) {
        self.found.push((value as u32, weight as u32));
    }

    fn flush(&mut self) {
        let Shared { known, grain, allowance, .. } = *self.shared;
        if self.found.is_empty() {
            return;
        }
        let (levels, values) = &mut *lock(&self.shared.levels);
        let mut affordable = levels.len();
        for (value, weight) in self.found.drain(..) {
            let level = if grain == 1 { weight } else { weight / grain as u32 } as usize;
            if !(known..affordable).contains(&level) {
                continue;
            }
            if levels[level].try_reserve(1).is_err() {
                affordable = level;
                continue;
            }
            levels[level].push(value);
            *values += 1;
        }
        while (*values > allowance || levels.len() > affordable) && levels.len() > known {
            *values -= levels.pop().map_or(0, |dropped| dropped.len());
            self.shared.limit.store((grain * levels.len() as u64).saturating_sub(1), Relaxed);
        }
    }
}
