//! How far a trace has got, for the forecast and the checkpoint.
//!
//! A table is a function of the trellis, the costs and its section, so it is saved once, as the job with that
//! section's number. One more record holds the traceback, and says which tables are still needed.

use std::time::{Duration, Instant};

use super::sections::Sections;
use super::sweep;
use super::traceback::{Breadth, Traceback};
use crate::minimize::checkpoint::{Checkpoint, Record};
use crate::minimize::forecast::Forecast;
use crate::minimize::jobs::{self, Identity};
use crate::minimize::lanes::Lane;
use crate::minimize::watch::Watch;

/// The job of the record that is no table.
const TRACEBACK: u64 = u64::MAX;
/// Between two saves. Each writes a table, of up to 256 MB.
const INTERVAL: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 30 });
/// Nanoseconds of work between two words to the forecast.
const WORTH_TELLING: f64 = 1e8;

/// What the checkpoint keeps of a trace.
#[derive(Clone, Copy)]
pub(super) enum Keeping {
    /// It is one of many small ones, of which the forecast hears nothing either.
    Nothing,
    /// How far it has got, until it ends.
    Progress,
    /// That, and then what it found.
    Result,
}

/// The least weight of each state before a section.
pub(super) struct Table<T> {
    pub before: usize,
    pub weights: Vec<T>,
}

impl<T: Lane> Table<T> {
    pub fn first() -> Self {
        Self { before: 0, weights: vec![T::default()] }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; size_of_val(&self.weights[..])];
        for (bytes, &weight) in bytes.chunks_exact_mut(size_of::<T>()).zip(&self.weights) {
            bytes.copy_from_slice(&weight.into().to_le_bytes()[..size_of::<T>()]);
        }
        bytes
    }

    fn from_record(record: Record) -> Self {
        let weight = |bytes: &[u8]| bytes.iter().rfold(0, |high, &byte| high << 8 | u32::from(byte));
        let weights = record.result.chunks_exact(size_of::<T>()).map(weight).map(T::saturating_from);
        Self { before: record.job as usize, weights: weights.collect() }
    }
}

#[derive(Default)]
pub(super) struct Journal<'a> {
    forecast: Option<&'a Forecast<'a>>,
    /// Nanoseconds of work so far, by the estimates; and how much of that the forecast has been told of.
    done: f64,
    told: f64,
    /// Whether this run has added to that.
    has_swept: bool,
    store: Option<Store<'a>>,
}

struct Store<'a> {
    checkpoint: &'a Checkpoint,
    name: u128,
    /// The tables that it holds, and when it took them.
    tables: Vec<u64>,
    saved: Instant,
}

impl<'a> Journal<'a> {
    pub fn new(trellis: &Sections, costs: &[u32], breadth: Breadth, lane: usize, watch: &Watch<'a>) -> Self {
        let store = watch.checkpoint.map(|checkpoint| {
            let mut identity = Identity::default();
            identity.bytes(b"trellis").numbers([lane, breadth.edges]).numbers([breadth.paths.to_bits()]);
            trellis.identify(identity.numbers(costs.iter().copied()));
            Store { checkpoint, name: identity.finish(), tables: Vec::new(), saved: Instant::now() }
        });
        Self { forecast: watch.forecast, done: 0.0, told: 0.0, has_swept: false, store }
    }

    /// Takes up what was last saved. Returns the table that was ahead of those `kept`.
    pub fn restore<T: Lane>(&mut self, back: &mut Traceback, kept: &mut Vec<Table<T>>) -> Option<Table<T>> {
        let ahead = self.store.as_mut().and_then(|Store { checkpoint, name, tables, .. }| {
            let words = Vec::from_iter(jobs::words(&checkpoint.latest(*name, TRACEBACK)?.result));
            let (&[done, has_ahead, count], rest) = words.split_first_chunk()?;
            let (sections, traceback) = rest.split_at(count as usize);
            back.resume(traceback);
            kept.extend(
                sections.iter().filter_map(|&at| checkpoint.latest(*name, at)).map(Table::from_record),
            );
            (*tables, self.done) = (sections.into(), f64::from_bits(done));
            kept.pop_if(|last| has_ahead == 1 && Some(&(last.before as u64)) == sections.last())
        });
        self.told = self.done;
        self.forecast.inspect(|forecast| forecast.begin(self.done));
        ahead
    }

    /// Notes that this section has been swept.
    pub fn count(&mut self, trellis: &Sections, section: usize) {
        self.has_swept = true;
        if self.forecast.is_some() || self.store.is_some() {
            self.done += sweep::nanoseconds(trellis, &trellis.sections[section]);
        }
        if self.done - self.told >= WORTH_TELLING {
            self.forecast.inspect(|forecast| forecast.advance(self.done - self.told));
            self.told = self.done;
        }
    }

    pub fn discard(&self) {
        self.store.iter().for_each(|store| store.checkpoint.keep_only(store.name, &[]));
    }

    pub fn is_due(&self) -> bool {
        self.store.as_ref().is_some_and(|store| store.saved.elapsed() >= INTERVAL)
    }

    pub fn save<T: Lane>(&mut self, back: &Traceback, kept: &[Table<T>], ahead: Option<&Table<T>>) {
        let store = self.store.as_mut().filter(|_| self.has_swept);
        let Some(Store { checkpoint, name, tables, saved }) = store else { return };
        let save = |job, result| checkpoint.save(&Record { stage: *name, job, limit: u64::MAX, result });
        let mut needed = Vec::new();
        for table in kept.iter().chain(ahead).filter(|table| table.before > 0) {
            needed.push(table.before as u64);
            if !tables.contains(&(table.before as u64)) {
                save(table.before as u64, table.to_bytes());
            }
        }
        let label = [self.done.to_bits(), ahead.is_some().into(), needed.len() as u64];
        let words = [&label[..], &needed, &back.to_words()].concat();
        save(TRACEBACK, words.into_iter().flat_map(u64::to_le_bytes).collect());
        checkpoint.keep_only(*name, &[&needed[..], &[TRACEBACK]].concat());
        (*tables, *saved) = (needed, Instant::now());
    }
}
