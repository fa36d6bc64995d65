//! The short lists: every value whose depth reaches a *cut*, found by the transform.
//!
//! Only the least value of each orbit under the symmetries is kept, and only the tiles that are least in
//! their orbits are scanned. The other values are computed from those when they are needed.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;

use super::split::{Quarter, Split, VALUE_BITS};
use crate::algebra::Stop;
use crate::algebra::affine::Tabulated;
use crate::algebra::simd::Backend;
#[cfg(feature = "cluster")]
use crate::minimize::jobs::messages::{Method, StageSpec};
use crate::minimize::jobs::{self, Identity, Stage, Worker};
use crate::minimize::lock::lock;
use crate::minimize::methods::transform::{self, Deal, Scanner, Sink, TILE_BITS};
use crate::minimize::watch::Watch;

/// Little-endian.
type Value = [u8; VALUE_BITS / 8];

/// A depth and a quarter.
type Key = (i64, u8);

/// Values by depth and quarter. If they outgrow their room, the cut rises, by whole depths. So what is
/// left does not depend on the order in which they came.
pub(super) struct Harvest {
    cut: i64,
    room: usize,
    count: usize,
    levels: BTreeMap<Key, Vec<Value>>,
}

impl Harvest {
    pub fn new(cut: i64, room: usize) -> Self {
        Self { cut, room, count: 0, levels: BTreeMap::new() }
    }

    pub fn add(&mut self, quarter: usize, depth: i64, value: u64) {
        self.extend(quarter as u8, depth, value.to_le_bytes().as_chunks().0);
    }

    fn extend(&mut self, quarter: u8, depth: i64, values: &[Value]) {
        if depth < self.cut {
            return;
        }
        let level = self.levels.entry((depth, quarter)).or_default();
        if level.try_reserve(values.len()).is_err() {
            return self.raise_cut(depth + 1);
        }
        level.extend(values);
        self.count += values.len();
        while self.count > self.room
            && let Some((&(lowest, _), _)) = self.levels.first_key_value()
        {
            self.raise_cut(lowest + 1);
        }
    }

    fn raise_cut(&mut self, cut: i64) {
        self.cut = self.cut.max(cut);
        while let Some(level) = self.levels.first_entry().filter(|level| level.key().0 < cut) {
            self.count -= level.remove().len();
        }
    }

    /// The cut, and then the levels.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::from(self.cut.to_le_bytes());
        self.levels.into_iter().for_each(|(key, values)| write_level(&mut bytes, key, &values));
        bytes
    }

    /// Adds what [`into_bytes`](Self::into_bytes) gave.
    pub fn merge(&mut self, bytes: &[u8]) {
        let (&cut, levels) = bytes.split_first_chunk().expect("a job's result has a cut");
        self.raise_cut(i64::from_le_bytes(cut));
        read_levels(levels).for_each(|((depth, quarter), values)| self.extend(quarter, depth, values));
    }
}

/// Its depth, its quarter, the number of its values, and those.
fn write_level(bytes: &mut Vec<u8>, (depth, quarter): Key, values: &[Value]) {
    bytes.extend([depth, quarter.into(), values.len() as i64].map(i64::to_le_bytes).as_flattened());
    bytes.extend(values.as_flattened());
}

fn read_levels(mut bytes: &[u8]) -> impl Iterator<Item = (Key, &[Value])> {
    std::iter::from_fn(move || {
        let mut number = || Some(i64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?));
        let (depth, quarter, count) = (number()?, number()?, number()?);
        let values = bytes.split_off(..count as usize * size_of::<Value>()).expect("a level is whole");
        Some(((depth, quarter as u8), values.as_chunks().0))
    })
}

/// The scan of each source quarter. The jobs take the quarters in turn.
pub(super) struct Scan<'a> {
    split: &'a Split<'a>,
    cut: i64,
    room: usize,
    sources: Vec<Source>,
}

struct Source {
    quarter: usize,
    scanner: Scanner,
    deal: Deal,
    nanoseconds: f64,
}

/// Nanoseconds to scan one tile of each orbit.
fn cost_of(quarter: &Quarter) -> f64 {
    let tiles = 1u64 << quarter.terms.dimension().saturating_sub(TILE_BITS);
    let orbit = tiles.min(quarter.images.len() as u64 + 1);
    transform::nanoseconds(&quarter.terms).unwrap_or(f64::INFINITY) / orbit as f64
}

impl<'a> Scan<'a> {
    pub fn new(split: &'a Split, cut: i64, room: usize, backend: Backend) -> Self {
        let prepare = |quarter: usize| {
            let (terms, nanoseconds) = (&split.quarters[quarter].terms, cost_of(&split.quarters[quarter]));
            Source { quarter, scanner: Scanner::new(terms, backend), deal: Deal::new(terms), nanoseconds }
        };
        Self { split, cut, room, sources: split.sources().map(prepare).collect() }
    }

    pub fn cost(split: &Split) -> f64 {
        split.sources().map(|source| cost_of(&split.quarters[source])).sum()
    }

    /// A job's source, and which hand of its tiles it scans. A small quarter has none for the last jobs.
    fn hand(&self, job: u64) -> (&Source, Option<u64>) {
        let sources = self.sources.len() as u64;
        let source = &self.sources[(job % sources) as usize];
        (source, Some(job / sources).filter(|&hand| hand < source.deal.jobs))
    }

    /// The error is what had been found when it was stopped.
    pub fn gather(&self, watch: &Watch) -> Result<Lists<'a>, Lists<'a>> {
        let merged = Mutex::new((Harvest::new(self.cut, self.room), HashSet::new()));
        let ended = jobs::gather(self, watch, &|job, result| {
            let (harvest, done) = &mut *lock(&merged);
            if done.insert(job) {
                harvest.merge(result);
            }
        });
        let lists = Lists::new(self.split, std::mem::replace(&mut lock(&merged).0, Harvest::new(0, 0)));
        if ended.is_some() { Ok(lists) } else { Err(lists) }
    }
}

impl Stage for Scan<'_> {
    fn identify(&self, identity: &mut Identity) {
        self.split.identify(identity.bytes(b"scan of quarters").numbers([self.cut]).numbers([self.room]));
    }

    fn jobs(&self) -> u64 {
        self.sources.len() as u64 * self.sources.iter().map(|source| source.deal.jobs).max().unwrap_or(0)
    }

    fn nanoseconds(&self) -> f64 {
        self.sources.iter().map(|source| source.nanoseconds).sum()
    }

    fn nanoseconds_of(&self, job: u64) -> f64 {
        let (source, hand) = self.hand(job);
        hand.map_or(0.0, |_| source.nanoseconds / source.deal.jobs as f64)
    }

    fn run(&self, job: u64, worker: Worker) -> Vec<u8> {
        let (&Source { quarter, ref scanner, deal, .. }, hand) = self.hand(job);
        let images = &self.split.quarters[quarter].images;
        let mut sink = Representatives { harvest: Harvest::new(self.cut, self.room), quarter, images };
        if let Some(hand) = hand {
            let is_least =
                |&tile: &u64| images.iter().all(|image| tile <= image.apply(tile << TILE_BITS) >> TILE_BITS);
            scanner.scan(deal.tiles(hand).filter(is_least).take_while(|_| !(worker.stop)()), &mut sink);
        }
        sink.harvest.into_bytes()
    }

    #[cfg(feature = "cluster")]
    fn spec(&self) -> StageSpec<'_> {
        StageSpec::new(Method::ScanOfQuarters, self.split.whole, &(self.cut, self.room))
    }
}

/// Keeps the values that are least in their orbits.
struct Representatives<'a> {
    harvest: Harvest,
    quarter: usize,
    images: &'a [Tabulated<u64>],
}

impl Sink for Representatives<'_> {
    fn bar(&self) -> i64 {
        self.harvest.cut
    }

    fn take(&mut self, value: u64, depth: i64) {
        if self.images.iter().all(|image| value <= image.apply(value)) {
            self.harvest.add(self.quarter, depth, value);
        }
    }
}

pub(super) struct Lists<'a> {
    pub split: &'a Split<'a>,
    /// Every value that is this deep or deeper is listed.
    pub cut: i64,
    /// For each source quarter, by rising depth.
    levels: [Vec<Level<'a>>; 4],
}

struct Level<'a> {
    depth: i64,
    /// In no order that may be relied on.
    values: Cow<'a, [Value]>,
    /// The number of values in this level and the deeper ones.
    from_here: u64,
}

/// The values of one quarter in a range of depths.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Slice {
    pub quarter: usize,
    pub least: i64,
    pub most: i64,
    /// If false, just one value of each orbit.
    pub has_images: bool,
}

impl<'a> Lists<'a> {
    pub fn new(split: &'a Split, harvest: Harvest) -> Self {
        let levels = harvest.levels.into_iter().rev().map(|(key, values)| (key, values.into()));
        Self::of_levels(split, harvest.cut, levels)
    }

    /// The levels of each quarter come deepest first.
    fn of_levels(split: &'a Split, cut: i64, falling: impl Iterator<Item = (Key, Cow<'a, [Value]>)>) -> Self {
        let mut levels: [Vec<Level>; 4] = Default::default();
        for ((depth, quarter), values) in falling {
            let quarter_levels = &mut levels[usize::from(quarter)];
            let from_here = quarter_levels.last().map_or(0, |deeper| deeper.from_here) + values.len() as u64;
            quarter_levels.push(Level { depth, values, from_here });
        }
        levels.iter_mut().for_each(|quarter_levels| quarter_levels.reverse());
        Self { split, cut, levels }
    }

    #[cfg(feature = "cluster")]
    pub fn write(&self, bytes: &mut Vec<u8>) {
        for (quarter_levels, quarter) in self.levels.iter().zip(0..) {
            quarter_levels
                .iter()
                .rev()
                .for_each(|level| write_level(bytes, (level.depth, quarter), &level.values));
        }
    }

    /// What [`write`](Self::write) gave, without a copy.
    #[cfg(feature = "cluster")]
    pub fn read(split: &'a Split, cut: i64, bytes: &'a [u8]) -> Self {
        Self::of_levels(split, cut, read_levels(bytes).map(|(key, values)| (key, values.into())))
    }

    /// The depths that a quarter has, rising.
    pub fn depths(&self, quarter: usize) -> impl DoubleEndedIterator<Item = i64> {
        self.levels[self.split.quarters[quarter].source].iter().map(|level| level.depth)
    }

    /// No value is deeper.
    pub fn top(&self) -> i64 {
        (0..4).filter_map(|quarter| self.depths(quarter).next_back()).fold(self.cut - 1, i64::max)
    }

    /// No choice with fewer than two listed values is deeper.
    pub fn outside(&self) -> i64 {
        self.top() + 3 * (self.cut - 1)
    }

    /// How many values [`each`](Self::each) visits.
    pub fn count(&self, slice: Slice) -> u64 {
        let (levels, quarter) = (self.levels_of(slice), &self.split.quarters[slice.quarter]);
        let Some((first, last)) = levels.first().zip(levels.last()) else { return 0 };
        let images = if slice.has_images { quarter.images.len() } else { 0 };
        let copies = images + usize::from(quarter.source == slice.quarter);
        (first.from_here - last.from_here + last.values.len() as u64) * copies as u64
    }

    /// Visits each value of a slice; one that a symmetry fixes, more than once. `None` if it was stopped.
    #[inline(always)]
    pub fn each(&self, slice: Slice, stop: Stop, mut visit: impl FnMut(u64)) -> Option<()> {
        /// Values between two questions whether to stop: about a millisecond.
        const RUN: usize = 1 << 15;
        let quarter = &self.split.quarters[slice.quarter];
        let images = if slice.has_images { quarter.images.as_slice() } else { &[] };
        for run in self.levels_of(slice).iter().flat_map(|level| level.values.chunks(RUN)) {
            if run.len() == RUN && stop() {
                return None;
            }
            for &[a, b, c, d, e, f] in run {
                let value = u64::from_le_bytes([a, b, c, d, e, f, 0, 0]);
                if quarter.source == slice.quarter {
                    visit(value);
                }
                for image in images {
                    visit(image.apply(value));
                }
            }
        }
        Some(())
    }

    fn levels_of(&self, slice: Slice) -> &[Level<'a>] {
        let levels = &self.levels[self.split.quarters[slice.quarter].source];
        let levels = &levels[..levels.partition_point(|level| level.depth <= slice.most)];
        &levels[levels.partition_point(|level| level.depth < slice.least)..]
    }
}
