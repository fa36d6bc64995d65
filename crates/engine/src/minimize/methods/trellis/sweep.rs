//! One step of Viterbi's algorithm: from the least weight of each state before a section to that of each after.
//!
//! ```text
//! after[s] = min over the edges e into s of  before[e without its entering digit] + sum_j cost_j(value_j(e))
//! ```
//!
//! The edges are taken a *row* at a time: all values of the lowest digits, in the lanes of one vector.

use std::sync::Mutex;

use super::sections::{Section, Sections};
use crate::algebra::modulus::Residue;
use crate::algebra::simd;
use crate::minimize::lanes::{self, Lane};
use crate::minimize::lock::lock;
use crate::minimize::watch::Watch;

/// Lanes in a row: at most this many, which leaves room in the first cache for the vectors of costs,
const MOST_LANES: usize = if cfg!(test) { 8 } else { 1024 };
/// and at least this many if the digits allow, since a shorter vector is no quicker.
const FEWEST_LANES: usize = if cfg!(test) { 2 } else { 32 };
/// A vector of costs is made a lane at a time, so it should serve this many rows.
const ROWS_PER_VECTOR: usize = if cfg!(test) { 1 } else { 8 };
/// Bytes of all a section's vectors of costs: half of the second cache.
const VECTOR_BYTES: usize = 256 << 10;
/// States in one thread's task.
const TASK_STATES: usize = if cfg!(test) { 8 } else { 1 << 16 };

/// Measured, with AVX2 and 16-bit lanes, in nanoseconds: setting a section up; making one lane of costs;
/// starting on a vector; adding one lane; and moving one edge's weight through memory.
const PER_SECTION: f64 = 500.0;
const PER_LOOKUP: f64 = 1.5;
const PER_VECTOR: f64 = 3.0;
const PER_LANE: f64 = 0.03;
const PER_EDGE: f64 = 0.5;

pub(super) fn nanoseconds(trellis: &Sections, section: &Section) -> f64 {
    let (_, lanes) = row_digits(trellis, section);
    let (positions, rows) = (section.positions.len() as f64, (section.edges / lanes) as f64);
    let lookups = positions * (lanes * usize::from(trellis.modulus.get())) as f64;
    let vectors = rows * (positions + 3.0) * (PER_VECTOR + PER_LANE * lanes::padded(lanes) as f64);
    PER_SECTION + PER_LOOKUP * lookups + vectors + PER_EDGE * section.edges as f64
}

/// How many of the lowest digits make a row, and its lanes. The leaving digit is never one of them.
fn row_digits(trellis: &Sections, section: &Section) -> (usize, usize) {
    let k = usize::from(trellis.modulus.get());
    let by_memory = VECTOR_BYTES / size_of::<u16>() / k / section.positions.len().max(1);
    let most = (section.edges / k / ROWS_PER_VECTOR).min(by_memory).clamp(FEWEST_LANES, MOST_LANES);
    let radices = section.active[usize::from(section.leaving > 1)..].iter().rev();
    let products = radices.scan(1, |lanes, &digit| {
        *lanes *= trellis.digits[digit as usize].radix;
        Some(*lanes)
    });
    (1..).zip(products).take_while(|&(_, lanes)| lanes <= most).last().unwrap_or((0, 1))
}

/// `costs` has k for each position. `None` if it was stopped, or there is no memory for the table.
pub(super) fn advance<T: Lane>(
    trellis: &Sections,
    section: &Section,
    costs: &[u32],
    before: &[T],
    watch: &Watch,
) -> Option<Vec<T>> {
    let sweep = Sweep::new(trellis, section, costs, before);
    crate::limits::afford((section.states_after() * size_of::<T>()) as u64).ok()?;
    let mut after = vec![T::default(); section.states_after()];
    let rows = TASK_STATES.div_ceil(sweep.lanes);
    let chunks = Vec::from_iter(after.chunks_mut(rows * sweep.lanes).map(Mutex::new));
    watch.share(chunks.len(), nanoseconds(trellis, section), |tasks| {
        while let Some(task) = tasks.next() {
            simd::widened(
                #[inline(always)]
                || sweep.run(task * rows, &mut lock(&chunks[task])),
            );
        }
    })?;
    drop(chunks);
    Some(after)
}

struct Sweep<'a, T> {
    trellis: &'a Sections,
    section: &'a Section,
    before: &'a [T],
    lanes: usize,
    /// For each position and each value that the other digits give it, its cost in each lane.
    vectors: Vec<T>,
    /// For each digit between the row's and the leaving one, from the least significant: its radix, and
    /// how each position's value changes when it counts up while those below it go back to 0.
    carries: Vec<(usize, Vec<Residue>)>,
    /// The leaving digit's entry at each position.
    leaving: Vec<Residue>,
}

impl<'a, T: Lane> Sweep<'a, T> {
    fn new(trellis: &'a Sections, section: &'a Section, costs: &[u32], before: &'a [T]) -> Self {
        let (modulus, (low, lanes)) = (trellis.modulus, row_digits(trellis, section));
        let (k, length, positions) =
            (usize::from(modulus.get()), lanes::padded(lanes), section.positions.len());
        let radices = trellis.entries(section, 0).map(|(radix, _)| radix);
        let middle = radices.take(section.active.len() - usize::from(section.leaving > 1)).skip(low);
        let mut carries = Vec::from_iter(middle.map(|radix| (radix, Vec::with_capacity(positions))));

        let (mut vectors, mut leaving, mut values) =
            (vec![T::default(); positions * k * length], Vec::new(), Vec::new());
        for (position, vectors) in section.positions.clone().zip(vectors.chunks_mut(k * length)) {
            let mut entries = trellis.entries(section, position);
            lanes::lane_values(modulus, entries.by_ref().take(low), &mut values);
            for (shift, vector) in (0..modulus.get()).zip(vectors.chunks_mut(length)) {
                lanes::add_costs(vector, &costs[position * k..][..k], shift, &values, modulus);
            }
            let mut below = 0;
            for ((_, changes), (radix, entry)) in carries.iter_mut().zip(entries.by_ref()) {
                changes.push(modulus.subtract(entry, below));
                below = modulus.add(below, modulus.times(entry, radix as Residue - 1));
            }
            leaving.push(entries.next().map_or(0, |(_, entry)| entry));
        }
        Self { trellis, section, before, lanes, vectors, carries, leaving }
    }

    /// Fills in the states from the row `first` on.
    #[inline(always)]
    fn run(&self, first: usize, states: &mut [T]) {
        let (section, modulus) = (self.section, self.trellis.modulus);
        let (k, length) = (usize::from(modulus.get()), lanes::padded(self.lanes));
        let value = |position: usize| self.trellis.value(section, first * self.lanes, position);
        let mut row_values = Vec::from_iter(section.positions.clone().map(value));
        // The mixed-radix digits of `first`.
        let (mut counter, mut rest) = (Vec::with_capacity(self.carries.len()), first);
        for &(radix, _) in self.carries.iter() {
            counter.push(rest % radix);
            rest /= radix;
        }
        let (mut values, mut best, mut weights) =
            (row_values.clone(), vec![T::MAX; length], vec![T::MAX; length]);
        let states_after = section.states_after();

        for (row, states) in (first..).zip(states.chunks_exact_mut(self.lanes)) {
            values.copy_from_slice(&row_values);
            for digit in 0..section.leaving {
                self.load(digit * states_after + row * self.lanes, &mut weights[..self.lanes]);
                for (at, (value, &entry)) in values.iter_mut().zip(&self.leaving).enumerate() {
                    lanes::zip_with(
                        &mut weights,
                        &self.vectors[(at * k + usize::from(*value)) * length..],
                        T::plus,
                    );
                    *value = modulus.add(*value, entry);
                }
                if digit == 0 {
                    std::mem::swap(&mut best, &mut weights);
                } else {
                    lanes::zip_with(&mut best, &weights, T::min);
                }
            }
            states.copy_from_slice(&best[..self.lanes]);

            for (digit, (radix, changes)) in counter.iter_mut().zip(&self.carries) {
                *digit += 1;
                if *digit < *radix {
                    row_values
                        .iter_mut()
                        .zip(changes)
                        .for_each(|(value, &by)| *value = modulus.add(*value, by));
                    break;
                }
                *digit = 0;
            }
        }
    }

    /// The weight before the section, for the row of edges from `edge` on.
    #[inline(always)]
    fn load(&self, edge: usize, row: &mut [T]) {
        let (radix, stride) = (self.section.entering, self.section.entering_stride);
        if radix == 1 {
            return row.copy_from_slice(&self.before[edge..][..row.len()]);
        }
        let states = &self.before[self.section.state_before(edge)..];
        // If the entering digit is one of the row's, each run of `stride` states is repeated. Short runs of
        // a known length become shuffles.
        match (radix, stride) {
            _ if stride >= row.len() => row.copy_from_slice(&states[..row.len()]),
            (2, 1) => repeat::<T, 2, 1>(states, row),
            (2, 2) => repeat::<T, 2, 2>(states, row),
            (2, 4) => repeat::<T, 2, 4>(states, row),
            (2, 8) => repeat::<T, 2, 8>(states, row),
            (3, 1) => repeat::<T, 3, 1>(states, row),
            (3, 3) => repeat::<T, 3, 3>(states, row),
            (_, 1) => row.chunks_exact_mut(radix).zip(states).for_each(|(copies, &state)| copies.fill(state)),
            _ => {
                for (copies, run) in row.chunks_exact_mut(radix * stride).zip(states.chunks_exact(stride)) {
                    copies.chunks_exact_mut(stride).for_each(|copy| copy.copy_from_slice(run));
                }
            }
        }
    }
}

#[inline(always)]
fn repeat<T: Lane, const TIMES: usize, const RUN: usize>(states: &[T], row: &mut [T]) {
    let copies = row.as_chunks_mut::<RUN>().0.as_chunks_mut::<TIMES>().0;
    for (copies, run) in copies.iter_mut().zip(states.as_chunks::<RUN>().0) {
        *copies = [*run; TIMES];
    }
}
