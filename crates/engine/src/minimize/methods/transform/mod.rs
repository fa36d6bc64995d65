//! The Walsh-Hadamard transform: every choice's weight, at a small fraction of a nanosecond each.
//!
//! ```text
//! score(c) = sum of count_j (-1)^<column_j, c> = total - 2 weight(c)
//! ```
//!
//! That is the transform of a table that holds each term's count at its column. The table is never
//! whole: a choice is split in three. Its high bits are fixed for a *block*, and only change signs. Its
//! low bits pick a *lane*, so a term adds a ready-made vector of signs and no butterfly needs a shuffle.
//! The middle bits pick a *line* of the block, which is one register, and go through butterflies.

mod bytes;
mod lanes;
#[cfg(test)]
mod tests;
mod wide;

use crate::algebra::affine::{Affine, Tabulated};
use crate::algebra::bits::BitMatrix;
use crate::algebra::coset::Choice;
use crate::algebra::simd::Backend;
#[cfg(feature = "cluster")]
use crate::minimize::jobs::messages::{Method, ReceivedSpec, StageSpec};
use crate::minimize::jobs::{self, Finds, Identity, Stage, Worker};
use crate::minimize::standing::Standing;
use crate::minimize::terms::Terms;
use bytes::ByteScan;
pub(in crate::minimize) use lanes::{Sink, TILE_BITS};
use wide::{Layout, WideScan};

/// A choice must fit a word.
const MOST_DIMENSIONS: usize = 63;

/// `None` if the transform cannot take these terms.
pub(in crate::minimize) fn nanoseconds(terms: &Terms) -> Option<f64> {
    let fits = terms.dimension() <= MOST_DIMENSIONS && terms.total() <= i32::MAX as u64;
    fits.then(|| Scanner::costs(terms, Backend::best())).map(|(bytes, wide)| bytes.min(wide))
}

/// `None` if it was stopped, or cannot take these terms.
pub(in crate::minimize) fn search(terms: &Terms, standing: &Standing) -> Option<()> {
    jobs::search(&Search::new(terms, standing.watch.backend)?, standing)?;
    standing.seen_below(u64::MAX);
    Some(())
}

/// Terms that are ready for the faster of the two kernels.
pub(in crate::minimize) struct Scanner {
    width: LaneWidth,
    backend: Backend,
}

enum LaneWidth {
    Bytes(ByteScan),
    Wide(WideScan),
}

impl Scanner {
    /// The terms are ones that [`nanoseconds`] accepts. Their columns should look random.
    pub fn new(terms: &Terms, backend: Backend) -> Self {
        let (bytes, wide) = Self::costs(terms, backend);
        let in_bytes = (bytes < wide).then(|| ByteScan::new(terms, backend)).flatten();
        Self {
            width: in_bytes.map_or_else(|| LaneWidth::Wide(WideScan::new(terms, backend)), LaneWidth::Bytes),
            backend,
        }
    }

    fn costs(terms: &Terms, backend: Backend) -> (f64, f64) {
        let bytes = ByteScan::nanoseconds(terms, backend).filter(|_| backend.has_shuffle());
        (bytes.unwrap_or(f64::INFINITY), Layout::new(terms, backend).nanoseconds(terms))
    }

    /// Shows the sink each choice in these tiles that reaches its bar, once.
    pub fn scan(&self, mut tiles: impl Iterator<Item = u64>, sink: &mut dyn Sink) {
        match &self.width {
            LaneWidth::Bytes(scan) => scan.scan(self.backend, &mut tiles, sink),
            LaneWidth::Wide(scan) => scan.scan(self.backend, &mut tiles, sink),
        }
    }
}

/// The tiles of a scan, dealt out to jobs like cards, so that each gets a fair sample.
#[derive(Clone, Copy)]
pub(in crate::minimize) struct Deal {
    tiles: u64,
    pub jobs: u64,
}

impl Deal {
    pub fn new(terms: &Terms) -> Self {
        /// Enough jobs to keep many threads busy to the end.
        const JOBS: u64 = 256;
        /// Fewer tiles would not pay for a job's own table.
        const FEWEST_TILES: u64 = 4;
        /// Tiles x (terms + `TERMS_LIKE_A_TABLE`) of a job that takes about a second in wide lanes.
        const MOST_WORK: u64 = 1 << 25;
        const TERMS_LIKE_A_TABLE: u64 = 1 << 12;
        let tiles = 1u64 << terms.dimension().saturating_sub(TILE_BITS);
        let most = (MOST_WORK / (terms.len() as u64 + TERMS_LIKE_A_TABLE)).max(1);
        let fewest = if terms.len() as u64 > TERMS_LIKE_A_TABLE { 1 } else { FEWEST_TILES };
        // An odd stride shares no pattern with the bits of a tile's number.
        Self { tiles, jobs: (tiles.div_ceil((tiles / JOBS).max(fewest).min(most)) | 1).min(tiles) }
    }

    pub fn tiles(self, job: u64) -> impl Iterator<Item = u64> {
        (0..(self.tiles - job).div_ceil(self.jobs)).map(move |round| job + round * self.jobs)
    }
}

/// The scan of all choices for the lightest.
struct Search<'a> {
    terms: &'a Terms,
    /// From what is scanned to the choice. A random basis spreads the terms evenly over the lines.
    basis: Tabulated<u64>,
    scanner: Scanner,
    deal: Deal,
    nanoseconds: f64,
}

impl<'a> Search<'a> {
    fn new(terms: &'a Terms, backend: Backend) -> Option<Self> {
        let (nanoseconds, dimension) = (nanoseconds(terms)?, terms.dimension());
        let (basis, scanner) = if dimension < TILE_BITS {
            (Affine::identity(dimension), Scanner::new(terms, backend))
        } else {
            let basis = Affine::scrambler(dimension);
            let transpose = Tabulated::<u64>::new(&basis.transposed(dimension));
            let columns = terms.columns.words().iter().map(|&column| transpose.apply(column)).collect();
            let columns = BitMatrix::from_clean_words(terms.len(), dimension, columns);
            (basis, Scanner::new(&terms.select(&Vec::from_iter(0..terms.len()), columns), backend))
        };
        Some(Self { terms, basis: Tabulated::new(&basis), scanner, deal: Deal::new(terms), nanoseconds })
    }
}

impl Stage for Search<'_> {
    fn identify(&self, identity: &mut Identity) {
        identity.bytes(b"transform").terms(self.terms);
    }

    fn jobs(&self) -> u64 {
        self.deal.jobs
    }

    fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    fn run(&self, job: u64, worker: Worker) -> Vec<u8> {
        let mut sink = Lightest { finds: Finds::new(worker), total: self.terms.total(), basis: &self.basis };
        self.scanner.scan(self.deal.tiles(job).take_while(|_| !(worker.stop)()), &mut sink);
        sink.finds.into_bytes()
    }

    #[cfg(feature = "cluster")]
    fn spec(&self) -> StageSpec<'_> {
        StageSpec::new(Method::Transform, self.terms, &())
    }
}

/// The stage so specified, on a worker of a cluster.
#[cfg(feature = "cluster")]
pub(in crate::minimize) fn rebuild(spec: ReceivedSpec, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    work(&Search::new(&spec.problem()?, Backend::best())?);
    Some(())
}

struct Lightest<'a> {
    finds: Finds,
    total: u64,
    basis: &'a Tabulated<u64>,
}

impl Sink for Lightest<'_> {
    fn bar(&self) -> i64 {
        self.total as i64 - 2 * self.finds.limit().min(self.total) as i64
    }

    fn take(&mut self, scanned: u64, score: i64) {
        self.finds
            .take((self.total as i64 - score) as u64 / 2, Choice([self.basis.apply(scanned)][..].into()));
    }
}
