//! Many chases of the empty board at once, one in each lane of a vector.
//!
//! Start lane i with input i alone. What is left on a stage's columns is then row i of its dense system: the
//! Schur complement of the triangular part.

use std::ops::Range;
use std::sync::Mutex;

use super::chase::Chase;
use super::dense::Take;
use super::order::Step;
use super::staging::{IDLE, Slots, Stage};
use crate::algebra::bits;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::algebra::simd::{self, Line};
use crate::error::Result;

/// Steps between two questions to the caller: a few milliseconds, even if each turns a thousand cells.
const STEPS_AT_ONCE: usize = 1 << 11;

pub(crate) trait Lanes: Copy + Send {
    const COUNT: usize;
    const ZERO: Self;
    /// 1 in this lane, and 0 in the others.
    fn unit(lane: usize) -> Self;
    /// `factor` is not 0.
    fn add_multiple(&mut self, other: &Self, factor: Residue, modulus: Modulus);
}

/// For two states.
impl Lanes for Line {
    const COUNT: usize = 8 * size_of::<Self>();
    const ZERO: Self = Self([0; _]);

    fn unit(lane: usize) -> Self {
        let mut line = Self::ZERO;
        bits::flip(&mut line.0, lane);
        line
    }

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, _: Residue, _: Modulus) {
        *self = Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]));
    }
}

/// For more states: two cache lines, which is enough to hide the cost of following a wire.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Residues(pub [Residue; 64]);

impl Lanes for Residues {
    const COUNT: usize = size_of::<Self>() / size_of::<Residue>();
    const ZERO: Self = Self([0; _]);

    fn unit(lane: usize) -> Self {
        Self(std::array::from_fn(|at| (at == lane).into()))
    }

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, factor: Residue, modulus: Modulus) {
        if factor == 1 {
            self.0.iter_mut().zip(&other.0).for_each(|(lane, &other)| *lane = modulus.add(*lane, other));
        } else {
            modulus.add_multiple(&mut self.0, &other.0, factor);
        }
    }
}

/// The chases that fill the dense systems of one component.
pub(super) struct Passes<'a, L> {
    chase: Chase<'a>,
    slots: &'a Slots,
    /// Residuals by slot, for the threads to borrow. Between passes they are all 0.
    idle: Mutex<Vec<Vec<L>>>,
}

/// What some survivors of the stage before do to each cell of its front, a survivor in each lane.
pub(super) type Survivors<'a, L> = &'a (dyn Fn(Range<usize>) -> Vec<L> + Sync);

/// A stage, with what it takes over from the one before.
pub(super) struct Inputs<'a, L> {
    pub stage: &'a Stage,
    pub old_front: &'a [u32],
    pub survivors: usize,
    pub on_old_front: Survivors<'a, L>,
}

impl<L> Inputs<'_, L> {
    pub fn count(&self) -> usize {
        self.survivors + self.stage.seeds.len()
    }
}

impl<'a, L: Lanes> Passes<'a, L> {
    pub fn new(chase: Chase<'a>, slots: &'a Slots) -> Self {
        Self { chase, slots, idle: Mutex::default() }
    }

    /// Chases all the inputs, on all threads. `take` gets each batch of them, with a vector for each column.
    pub fn run(&self, inputs: &Inputs<L>, preparation: &Preparation, take: Take<L>) -> Result<()> {
        let batches = (0..inputs.count()).step_by(L::COUNT);
        preparation.share(batches, inputs.stage.forecast.chasing, |first, preparation| {
            let batch = first..inputs.count().min(first + L::COUNT);
            let borrowed = self.idle.lock().expect("no worker has panicked").pop();
            let mut residuals = borrowed.unwrap_or_else(|| vec![L::ZERO; self.slots.count]);
            self.pass(inputs, batch.clone(), &mut residuals, preparation)?;
            let mut empty = |slot: u32| std::mem::replace(&mut residuals[slot as usize], L::ZERO);
            empty(IDLE);
            let columns = inputs.stage.columns.iter().map(|&cell| empty(self.slots.of_cell[cell as usize]));
            take(batch, columns.collect());
            self.idle.lock().expect("no worker has panicked").push(residuals);
            Ok(())
        })
    }

    fn pass(
        &self,
        inputs: &Inputs<L>,
        batch: Range<usize>,
        residuals: &mut [L],
        preparation: &Preparation,
    ) -> Result<()> {
        let Inputs { stage, survivors, .. } = *inputs;
        // The input that the next seed is. Before the batch's first input, every lane is 0.
        let mut input = batch.start.max(survivors);
        let mut start = stage.steps.start;
        if batch.start < survivors {
            let lanes = (inputs.on_old_front)(batch.start..batch.end.min(survivors));
            for (&cell, lanes) in inputs.old_front.iter().zip(lanes) {
                residuals[self.slots.of_cell[cell as usize] as usize] = lanes;
            }
        } else {
            start = stage.seeds[input - survivors] as usize;
        }
        let mut next_seed = || {
            input += 1;
            (input <= batch.end).then(|| L::unit(input - 1 - batch.start))
        };
        for steps in self.chase.steps[start..stage.steps.end].chunks(STEPS_AT_ONCE) {
            preparation.listen()?;
            self.take_steps(steps, residuals, &mut next_seed);
        }
        Ok(())
    }

    /// The innermost loop. `next_seed` gives `None` for a seed that no lane presses.
    fn take_steps(&self, steps: &[Step], residuals: &mut [L], next_seed: &mut dyn FnMut() -> Option<L>) {
        let (Chase { matrix, modulus, .. }, slots) = (self.chase, &self.slots.of_cell[..]);
        simd::widened(
            #[inline(always)]
            || {
                for step in steps {
                    let mut presses = L::ZERO;
                    if let Some(cell) = step.cell() {
                        presses.add_multiple(&residuals[slots[cell] as usize], step.undo, modulus);
                    } else {
                        let Some(seed) = next_seed() else { continue };
                        presses = seed;
                    }
                    for (cell, entry) in matrix.row(step.button as usize) {
                        residuals[slots[cell] as usize].add_multiple(&presses, entry, modulus);
                    }
                }
            },
        );
    }
}
