//! One level of one information set: every choice that presses exactly w of its d terms.
//!
//! In the basis that is dual to the set, those are the sums of w rows. The first w - 1 are a *prefix*, and
//! go through their combinations in lexicographic order; the last row is tried eight at a time. A job is a
//! range of that order.

use std::sync::OnceLock;

use crate::algebra::Stop;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::coset::Choice;
use crate::algebra::echelon;
use crate::algebra::simd::{LANES, Line, Simd, VectorKernel};
#[cfg(feature = "cluster")]
use crate::minimize::jobs::messages::{Method, ReceivedSpec, StageSpec};
use crate::minimize::jobs::{Finds, Identity, Stage, Worker};
use crate::minimize::planes::{BitPlanes, set_lane};
use crate::minimize::terms::Terms;

/// Nanoseconds of the shortest job that is worth setting up, and of the longest that should be risked.
const SHORTEST_JOB: f64 = if cfg!(test) { 500.0 } else { 2e5 };
const LONGEST_JOB: f64 = 1e9;
/// Between those, enough jobs to keep many threads busy to the end.
const JOBS: f64 = 256.0;
/// Words that are weighed between two questions whether to stop: some tens of microseconds.
const RUN: usize = 1 << 14;

/// What all the levels of all the sets share.
pub(super) struct Code<'a> {
    terms: &'a Terms,
    planes: BitPlanes,
    identity: OnceLock<[u8; 16]>,
}

impl<'a> Code<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        Self { terms, planes: BitPlanes::new(terms), identity: OnceLock::new() }
    }
}

pub(super) struct Level<'a> {
    code: &'a Code<'a>,
    set: &'a [usize],
    presses: usize,
    prefixes: u64,
    nanoseconds: f64,
    /// Made by the first job, so a checkpoint that has them all spares it. `None` if that was stopped.
    systematic: OnceLock<Option<Systematic>>,
}

/// The code in systematic form on the set.
struct Systematic {
    /// The choice that presses none of the set, and the terms that it presses.
    choice: Vec<u64>,
    pressed: Vec<u64>,
    /// Row i is what to add to a choice to flip term i of the set, and no other in it.
    dual_basis: BitMatrix,
    /// The terms that each of those rows flips; and the same with eight rows side by side in lanes.
    flips: BitMatrix,
    lanes: Vec<Line>,
}

impl<'a> Level<'a> {
    /// `None` if it has more prefixes than could ever be tried.
    pub fn new(code: &'a Code, set: &'a [usize], presses: usize, nanoseconds: f64) -> Option<Self> {
        // The last row of the set is in no prefix.
        let prefixes = binomial(set.len() - 1, presses.saturating_sub(1))?;
        Some(Self { code, set, presses, prefixes, nanoseconds, systematic: OnceLock::new() })
    }

    fn eliminate(&self, stop: Stop) -> Option<Systematic> {
        let Code { terms, planes, .. } = self.code;
        let dual_basis = echelon::dual_basis(&terms.columns_of(self.set), stop)?;
        let (mut choice, mut pressed) = (vec![0; dual_basis.stride()], planes.base.clone());
        for row in (0..self.set.len()).filter(|&row| terms.counts[self.set[row]] < 0) {
            bits::xor_into(&mut choice, dual_basis.row(row));
        }
        planes.patterns.add_chosen_rows(&choice, &mut pressed);

        let flips = match self.presses {
            0 => BitMatrix::zeros(0, 0),
            _ => echelon::product(&dual_basis, &planes.patterns, stop)?,
        };
        let mut lanes = vec![Line::default(); flips.rows().div_ceil(LANES) * planes.words()];
        for row in 0..flips.rows() {
            set_lane(&mut lanes[row / LANES * planes.words()..], row, flips.row(row));
        }
        Some(Systematic { choice, pressed, dual_basis, flips, lanes })
    }

    /// The prefix at this place in lexicographic order, by the combinatorial number system.
    fn prefix(&self, mut rank: u64) -> Vec<usize> {
        let (rows, mut prefix) = (self.set.len() - 1, Vec::new());
        for row in 0..rows {
            let Some(later) = (self.presses - 1).checked_sub(prefix.len() + 1) else { break };
            match binomial(rows - row - 1, later).and_then(|with_row| rank.checked_sub(with_row)) {
                Some(rest) => rank = rest,
                None => prefix.push(row),
            }
        }
        prefix
    }
}

/// n choose k, for k <= n, if it fits.
fn binomial(n: usize, k: usize) -> Option<u64> {
    let next = |ways: u64, taken: usize| {
        u64::try_from(u128::from(ways) * (n - taken) as u128 / (taken as u128 + 1)).ok()
    };
    (0..k.min(n - k)).try_fold(1, next)
}

impl Stage for Level<'_> {
    fn identify(&self, identity: &mut Identity) {
        let terms = self
            .code
            .identity
            .get_or_init(|| Identity::default().terms(self.code.terms).finish().to_le_bytes());
        identity
            .bytes(b"information set")
            .bytes(terms)
            .numbers(self.set.iter().copied())
            .numbers([self.presses]);
    }

    fn jobs(&self) -> u64 {
        let job = (self.nanoseconds / JOBS).clamp(SHORTEST_JOB, LONGEST_JOB);
        ((self.nanoseconds / job) as u64).clamp(1, self.prefixes)
    }

    fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    fn is_probe(&self) -> bool {
        true
    }

    fn run(&self, job: u64, worker: Worker) -> Vec<u8> {
        let (planes, mut finds) = (&self.code.planes, Finds::new(worker));
        match self.systematic.get_or_init(|| self.eliminate(worker.stop)) {
            None => {}
            Some(form) if self.presses == 0 => {
                finds.take(planes.weigh(&form.pressed), Choice(form.choice[..].into()))
            }
            Some(form) => {
                let start_of =
                    |job: u64| (u128::from(self.prefixes) * u128::from(job) / u128::from(self.jobs())) as u64;
                let (prefix, count) = (self.prefix(start_of(job)), start_of(job + 1) - start_of(job));
                worker.backend.run(Prefixes {
                    planes,
                    form,
                    prefix,
                    count,
                    stop: worker.stop,
                    finds: &mut finds,
                });
            }
        }
        finds.into_bytes()
    }

    #[cfg(feature = "cluster")]
    fn spec(&self) -> StageSpec<'_> {
        StageSpec::new(Method::InformationSet, self.code.terms, &(self.set, self.presses, self.nanoseconds))
    }
}

/// The stage so specified, on a worker of a cluster.
#[cfg(feature = "cluster")]
pub(in crate::minimize) fn rebuild(spec: ReceivedSpec, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    let (terms, (set, presses, nanoseconds)): (Terms, (Vec<usize>, _, _)) =
        (spec.problem()?, spec.details()?);
    work(&Level::new(&Code::new(&terms), &set, presses, nanoseconds)?);
    Some(())
}

/// So many prefixes, from this one on.
struct Prefixes<'a> {
    planes: &'a BitPlanes,
    form: &'a Systematic,
    prefix: Vec<usize>,
    count: u64,
    stop: Stop<'a>,
    finds: &'a mut Finds,
}

impl VectorKernel for Prefixes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { planes, form, mut prefix, count, stop, finds } = self;
        let (rows, words, mut pressed) = (form.flips.rows(), planes.words(), form.pressed.clone());
        prefix.iter().for_each(|&row| bits::xor_into(&mut pressed, form.flips.row(row)));
        let mut unwatched = 0;
        for _ in 0..count {
            let next = prefix.last().map_or(0, |last| last + 1);
            for group in next / LANES..rows.div_ceil(LANES) {
                let weights = planes.weigh_lanes(simd, &form.lanes[group * words..], &pressed);
                for lane in bits::ones_in(simd.above64(simd.splat(finds.limit() + 1), weights).into()) {
                    form.take(&prefix, LANES * group + lane, simd.store(weights)[lane], finds);
                }
                unwatched += words;
            }
            if unwatched > RUN {
                if stop() {
                    return;
                }
                unwatched = 0;
            }
            // The next prefix: the last row that can move on does, and those after it follow closely.
            let has_room = |&at: &usize| prefix[at] + prefix.len() - at < rows - 1;
            let Some(moved) = (0..prefix.len()).rev().find(has_room) else { return };
            let start = prefix[moved] + 1;
            for (row, new) in prefix[moved..].iter_mut().zip(start..) {
                bits::xor_into(&mut pressed, form.flips.row(std::mem::replace(row, new)));
                bits::xor_into(&mut pressed, form.flips.row(new));
            }
        }
    }
}

impl Systematic {
    /// A `last` row past the end is a spare lane.
    #[cold]
    fn take(&self, prefix: &[usize], last: usize, weight: u64, finds: &mut Finds) {
        if last < self.dual_basis.rows() {
            let mut choice = Choice(self.choice[..].into());
            prefix
                .iter()
                .chain([&last])
                .for_each(|&row| bits::xor_into(&mut choice.0, self.dual_basis.row(row)));
            finds.take(weight, choice);
        }
    }
}
