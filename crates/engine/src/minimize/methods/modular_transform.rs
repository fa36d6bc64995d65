//! The transform modulo k: every solution's weight, at about a nanosecond each. It is Yates's algorithm, the
//! butterfly of the Walsh-Hadamard transform, with sums of cost tables in place of signed counts.
//!
//! weight(c) = sum_j cost_j(<column_j, c>). The last digits of c go to the lanes of a vector. The others are
//! fixed one at a time, depth first. With the first i fixed, columns that agree in the remaining digits, up to
//! a unit, form a *class*, and share a table T of k vectors: T[r] is their cost if the inner product with
//! the remaining digits turns out to be r. Fixing the next digit at c folds each class into a coarser one:
//!
//! ```text
//! T'[r] += T[a c + u r]     where the class's column is (a, u x the coarser column)
//! ```
//!
//! With m digits left there are at most about k^m / (k - 1) classes, so a level costs about k^2 / (k - 1)
//! vector additions for each vector of solutions, however many buttons there are.

use crate::algebra::Stop;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd;
use crate::limits;
#[cfg(feature = "cluster")]
use crate::minimize::jobs::messages::{Method, ReceivedSpec, StageSpec};
use crate::minimize::jobs::{self, Finds, Identity, Stage, Worker};
use crate::minimize::lanes::{self, AlignedLanes, Lane};
use crate::minimize::modular::Part;
use crate::minimize::positions::{self, Distinct, MERGING_PER_ENTRY, Positions, Ranks};
use crate::minimize::standing::Standing;

/// Lanes in a vector, at most. The three lowest levels then stay in the first cache, for k up to 5.
const MOST_LANES: f64 = if cfg!(test) { 9.0 } else { 256.0 };
/// A job has at least some milliseconds of solutions, which repay its tables. It need not have
/// more than the second figure. Between those, there are about [`JOBS`] of them.
const JOB_SOLUTIONS: [f64; 2] = if cfg!(test) { [30.0; 2] } else { [2e7, 2e8] };
const JOBS: f64 = 256.0;
/// Vectors of solutions between two questions whether to stop.
const RUN: u64 = 1 << 12;
/// One thread's tables may take this share of the limit.
const TABLE_SHARE: usize = 16;
/// Measured, with AVX2: adding one 16-bit lane, and starting on one vector.
const PER_LANE: f64 = 0.02;
const PER_VECTOR: f64 = 2.0;
/// Measured: looking up one lane of the first tables.
const PER_LOOKUP: f64 = 1.0;

pub(in crate::minimize) struct Transform<'a> {
    part: &'a Part,
    positions: Positions,
    columns: Vec<Vec<Residue>>,
    /// Solutions in a vector, and its length.
    lanes: usize,
    length: usize,
    /// Each position's class at the first level, and the unit that takes that class's column to its own.
    first_classes: Vec<(u32, Residue)>,
    /// For each level, how many classes it has. Class 0 is the column of zeros, and uses only r = 0.
    classes: Vec<usize>,
    /// For each digit that is not in the lanes, and each class of the next level, what folds into it.
    folds: Vec<Vec<Vec<Fold>>>,
}

struct Fold {
    class: usize,
    /// The a and the u of the formula.
    entry: Residue,
    unit: Residue,
}

impl<'a> Transform<'a> {
    /// `None` if its tables would not fit, or preparing it would not pay against a `rival` that takes so long.
    pub fn new(part: &'a Part, rival: f64) -> Option<Self> {
        let (modulus, digits) = (part.costs.modulus(), part.rows.len());
        let k = usize::from(modulus.get());
        let merging = MERGING_PER_ENTRY * part.buttons.len() as f64 * (digits + k + 16) as f64;
        let most_entries = limits::TABLE_BYTES / TABLE_SHARE / size_of::<u32>();
        if 4.0 * merging > rival || part.choices(0..digits) >= (1u64 << 62) as f64 {
            return None;
        }
        let (positions, columns) = Positions::merge(modulus, part.buttons.len(), &part.rows);
        let first_high = (0..=digits).find(|&high| part.choices(high..digits) <= MOST_LANES)?;
        (first_high..=digits).find_map(|high| {
            let lanes = part.choices(high..digits) as usize;
            let (first_classes, classes, folds) = classify(modulus, &columns, high);
            let length = lanes::padded(lanes);
            let fits = classes.iter().sum::<usize>().saturating_mul(length).saturating_add(positions.count)
                <= most_entries / k;
            let (positions, columns) = fits.then(|| (positions.clone(), columns.clone()))?;
            Some(Self { part, positions, columns, lanes, length, first_classes, classes, folds })
        })
    }

    pub fn nanoseconds(&self) -> f64 {
        let (k, per_vector) = (self.k() as f64, PER_VECTOR + PER_LANE * self.length as f64);
        let level = |(digit, folds): (usize, &Vec<Vec<Fold>>)| {
            let vectors = k * self.classes[digit] as f64 - (k - 1.0) * folds[0].len() as f64;
            self.part.choices(0..digit + 1) * vectors * per_vector
        };
        let first_tables = PER_LOOKUP * k * (self.columns.len() * self.lanes) as f64;
        first_tables + self.folds.iter().enumerate().map(level).sum::<f64>()
    }

    /// `None` if it was stopped, or the weights are too large.
    pub fn search(&self, standing: &Standing<Ranks>) -> Option<()> {
        self.with_stage(standing.cutoff(), |stage| jobs::search(stage, standing))??;
        standing.seen_below(u64::MAX);
        Some(())
    }

    fn k(&self) -> usize {
        self.part.costs.modulus().get().into()
    }

    /// Shows `visit` the scan, in the narrowest lanes that reach the `cutoff`.
    fn with_stage<R>(&self, cutoff: u64, visit: impl FnOnce(&dyn Stage) -> R) -> Option<R> {
        match cutoff {
            _ if cutoff <= u16::MAX.into() => Some(visit(&self.scan::<u16>())),
            _ if cutoff <= u32::MAX.into() => Some(visit(&self.scan::<u32>())),
            _ => None,
        }
    }

    fn scan<T: Lane>(&self) -> Scan<'_, T> {
        let (high, digits) = (self.folds.len(), self.part.rows.len());
        let solutions = (self.part.choices(0..digits) / JOBS).clamp(JOB_SOLUTIONS[0], JOB_SOLUTIONS[1]);
        let fixed =
            (0..=high).rev().find(|&fixed| self.part.choices(fixed..digits) >= solutions).unwrap_or(0);
        Scan { transform: self, first: self.first_tables(), fixed }
    }

    /// The tables of the first level, where no digit is fixed. Lanes that are not in use are too heavy.
    fn first_tables<T: Lane>(&self) -> AlignedLanes<T> {
        let (part, modulus, k) = (self.part, self.part.costs.modulus(), self.k());
        let costs =
            self.positions.cost_tables(modulus, &part.base, |button, value| part.costs.cost(button, value));
        let (mut tables, mut values) = (AlignedLanes::new(self.classes[0] * k * self.length), Vec::new());
        tables[self.lanes..self.length].fill(T::MAX);
        for ((column, &(class, unit)), costs) in
            self.columns.iter().zip(&self.first_classes).zip(costs.chunks(k))
        {
            let low_digits = (self.folds.len()..column.len()).rev().map(|row| (part.order(row), column[row]));
            lanes::lane_values(modulus, low_digits, &mut values);
            let table = tables[class as usize * k * self.length..].chunks_mut(self.length);
            for (residue, vector) in (0..modulus.get()).zip(table) {
                lanes::add_costs(vector, costs, modulus.times(unit, residue), &values, modulus);
            }
        }
        tables
    }

    /// Weighs every solution that has the first `fixed` digits of this choice.
    #[inline(always)]
    fn run_job<T: Lane>(
        &self,
        first: &[T],
        tables: &mut [AlignedLanes<T>],
        choice: &mut [Residue],
        fixed: usize,
        stop: Stop,
        finds: &mut Finds<Ranks>,
    ) {
        let (mut changed, mut starts) = (0, Vec::new());
        for _ in (1..).take_while(|vector| vector % RUN != 0 || !stop()) {
            for (digit, &value) in choice.iter().enumerate().skip(changed) {
                let (above, below) = tables.split_at_mut(digit);
                self.fold(
                    digit,
                    value,
                    above.last().map_or(first, |table| table),
                    &mut below[0],
                    &mut starts,
                );
            }
            let weights = &tables.last().map_or(first, |table| table)[..self.length];
            if lanes::least(weights).into() <= finds.limit() {
                self.offer(choice, weights, finds);
            }
            let has_room = |&digit: &usize| usize::from(choice[digit]) + 1 < self.part.order(digit);
            let Some(digit) = (fixed..choice.len()).rev().find(has_room) else { return };
            choice[digit] += 1;
            choice[digit + 1..].fill(0);
            changed = digit;
        }
    }

    /// Fixes a digit at `value`. `starts` is scratch, for where each source of a vector is.
    #[inline(always)]
    fn fold<T: Lane>(
        &self,
        digit: usize,
        value: Residue,
        sources: &[T],
        targets: &mut [T],
        starts: &mut Vec<usize>,
    ) {
        let (modulus, k, length) = (self.part.costs.modulus(), self.k(), self.length);
        for (class, folds) in self.folds[digit].iter().enumerate() {
            starts.clear();
            for fold in folds {
                starts.push((fold.class * k + usize::from(modulus.times(fold.entry, value))) * length);
            }
            for residue in 0..if class == 0 { 1 } else { k } {
                lanes::sum(&mut targets[(class * k + residue) * length..][..length], sources, starts);
                // Each source moves on by its unit, round and round its own k vectors.
                for (start, fold) in starts.iter_mut().zip(folds) {
                    *start += usize::from(fold.unit) * length;
                    *start -= usize::from(*start >= (fold.class + 1) * k * length) * k * length;
                }
            }
        }
    }

    #[cold]
    fn offer<T: Lane>(&self, high: &[Residue], weights: &[T], finds: &mut Finds<Ranks>) {
        let (part, least) = (self.part, lanes::least(weights));
        for lane in (0..self.lanes).filter(|&lane| weights[lane] == least) {
            let (mut values, low) = (part.base.clone(), self.digits_of(lane, high.len()..part.rows.len()));
            simd::widened(
                #[inline(always)]
                || {
                    for (row, &times) in part.rows.iter().zip(high.iter().chain(&low)) {
                        part.costs.modulus().add_multiple(&mut values[row.start..], &row.entries, times);
                    }
                },
            );
            finds.take(least.into(), positions::ranks(&part.costs, values));
        }
    }

    /// A number as a digit for each of these rows, of which the last is the least significant.
    fn digits_of(&self, mut number: usize, rows: std::ops::Range<usize>) -> Vec<Residue> {
        let mut digits = vec![0; rows.len()];
        for (digit, row) in digits.iter_mut().zip(rows).rev() {
            (*digit, number) = ((number % self.part.order(row)) as Residue, number / self.part.order(row));
        }
        digits
    }
}

/// The scan as jobs, each of which has the first `fixed` digits of its own.
struct Scan<'a, T> {
    transform: &'a Transform<'a>,
    first: AlignedLanes<T>,
    fixed: usize,
}

impl<T: Lane> Stage for Scan<'_, T> {
    fn identify(&self, identity: &mut Identity) {
        self.transform.part.identify(identity.bytes(b"transform modulo k"));
    }

    fn jobs(&self) -> u64 {
        (0..self.fixed).map(|row| self.transform.part.order(row) as u64).product()
    }

    fn nanoseconds(&self) -> f64 {
        self.transform.nanoseconds()
    }

    fn run(&self, job: u64, worker: Worker) -> Vec<u8> {
        let (Self { transform, first, fixed }, mut finds) = (self, Finds::new(worker));
        let table = |&classes: &usize| AlignedLanes::new(classes * transform.k() * transform.length);
        let mut tables: Vec<AlignedLanes<T>> = transform.classes[1..].iter().map(table).collect();
        let mut choice = transform.digits_of(job as usize, 0..*fixed);
        choice.resize(transform.folds.len(), 0);
        simd::widened(
            #[inline(always)]
            || transform.run_job(first, &mut tables, &mut choice, *fixed, worker.stop, &mut finds),
        );
        finds.into_bytes()
    }

    #[cfg(feature = "cluster")]
    fn spec(&self) -> StageSpec<'_> {
        StageSpec::new(Method::TransformModulo, self.transform.part, &T::MAX.into())
    }
}

/// The stage so specified, on a worker of a cluster.
#[cfg(feature = "cluster")]
pub(in crate::minimize) fn rebuild(spec: ReceivedSpec, work: &mut dyn FnMut(&dyn Stage)) -> Option<()> {
    let part = spec.problem()?;
    Transform::new(&part, f64::INFINITY)?.with_stage(spec.details()?, work)
}

type Classes = (Vec<(u32, Residue)>, Vec<usize>, Vec<Vec<Vec<Fold>>>);

/// The classes of the first `high` digits of these columns, level by level.
fn classify(modulus: Modulus, columns: &[Vec<Residue>], high: usize) -> Classes {
    let with_zero_first = |digits: usize| {
        let mut level = Distinct::new(modulus);
        level.classify(&mut vec![0; digits]);
        level
    };
    let mut level = with_zero_first(high);
    let first_classes = columns.iter().map(|column| level.classify(&mut column[..high].to_vec())).collect();
    let (mut classes, mut folds) = (vec![level.columns.len()], Vec::new());
    for digits_left in (0..high).rev() {
        let (mut coarser, mut into) = (with_zero_first(digits_left), Vec::new());
        for (class, mut column) in level.columns.into_iter().enumerate() {
            let (target, unit) = coarser.classify(&mut column[1..]);
            into.resize_with(coarser.columns.len(), Vec::new);
            into[target as usize].push(Fold { class, entry: column[0], unit });
        }
        folds.push(into);
        classes.push(coarser.columns.len());
        level = coarser;
    }
    (first_classes, classes, folds)
}
