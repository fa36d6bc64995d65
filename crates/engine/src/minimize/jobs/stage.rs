//! What a stage of jobs is, and how it is named.

use xxhash_rust::xxh3::Xxh3Default;

#[cfg(feature = "cluster")]
use super::messages::StageSpec;
use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::simd::Backend;
use crate::minimize::standing::{Standing, Want};
use crate::minimize::terms::Terms;

/// Jobs that can be done side by side. Each should take some seconds at most.
pub(in crate::minimize) trait Stage: Sync {
    /// Adds all that decides what the job of each number does.
    fn identify(&self, identity: &mut Identity);
    fn jobs(&self) -> u64;
    /// Of all the jobs together, on one thread.
    fn nanoseconds(&self) -> f64;
    /// Of one job. It serves only to tell how far the stage has got.
    fn nanoseconds_of(&self, _job: u64) -> f64 {
        self.nanoseconds() / self.jobs() as f64
    }
    /// A probe is no part of the work that was forecast, and its speed says nothing of that work's.
    fn is_probe(&self) -> bool {
        false
    }
    /// If the worker is stopped, the result holds what was found until then.
    fn run(&self, job: u64, worker: Worker) -> Vec<u8>;
    #[cfg(feature = "cluster")]
    fn spec(&self) -> StageSpec<'_>;
}

/// Stages of one name have the same jobs, which keep so many `ties`.
pub(in crate::minimize) fn name_of(stage: &dyn Stage, ties: usize) -> u128 {
    let mut identity = Identity::default();
    stage.identify(identity.numbers([stage.jobs()]).numbers([ties]));
    identity.finish()
}

/// What a job needs beside its stage.
#[derive(Clone, Copy)]
pub(in crate::minimize) struct Worker<'a> {
    pub backend: Backend,
    pub stop: Stop<'a>,
    /// Heavier choices are of no use.
    pub limit: u64,
    /// Of the lightest choices, so many of the smallest are enough.
    pub ties: usize,
}

impl<'a> Worker<'a> {
    /// For what this standing wants now. One tie more than it would keep shows it that they are too many.
    pub fn of<N: Ord>(standing: &Standing<N>, stop: Stop<'a>) -> Self {
        let ties = match standing.want() {
            Want::Count | Want::Best => 1,
            Want::Every { most } => most.saturating_add(1),
        };
        Self { backend: standing.watch.backend, stop, limit: standing.limit(), ties }
    }
}

/// A hash of 128 bits that names a stage, or a puzzle, in the same way on every machine.
#[derive(Default)]
pub(crate) struct Identity(Xxh3Default);

impl Identity {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(&(bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
        self
    }

    pub fn numbers<T: TryInto<i128>>(&mut self, numbers: impl IntoIterator<Item = T>) -> &mut Self {
        let mut count = 0u64;
        for number in numbers {
            let number: i128 = number.try_into().ok().expect("no number has more than 127 bits");
            self.0.update(&number.to_le_bytes());
            count += 1;
        }
        self.0.update(&count.to_le_bytes());
        self
    }

    pub(in crate::minimize) fn terms(&mut self, terms: &Terms) -> &mut Self {
        self.numbers([terms.dimension()]).numbers(terms.columns.words().iter().copied());
        self.numbers(terms.counts.iter().copied()).bytes(&terms.groups)
    }

    pub(in crate::minimize) fn band(&mut self, band: &Band) -> &mut Self {
        self.numbers([band.start]).numbers(band.entries.iter().copied())
    }

    /// One solution, and what each of its buttons costs.
    pub(in crate::minimize) fn solution(&mut self, values: &[Residue], costs: &Costs) -> &mut Self {
        let k = costs.modulus().get();
        self.numbers([k, costs.distance(k - 1)]).numbers((0..values.len()).map(|button| costs.unit(button)));
        if !costs.prices().is_empty() {
            self.bytes(b"prices").numbers(costs.prices().iter().copied());
        }
        self.numbers(values.iter().copied())
    }

    pub fn finish(&self) -> u128 {
        self.0.digest128()
    }
}
