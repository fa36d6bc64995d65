//! Doing a stage's jobs on a cluster.

use std::collections::HashSet;

use super::messages::{self, Order, Reply};
use super::stage::{Stage, Worker, name_of};
use crate::error::Result;
use crate::minimize::link::Remote;

/// Nanoseconds. A shorter stage is done here before a cluster would have answered.
pub(super) const WORTH_SENDING: f64 = if cfg!(test) { 0.0 } else { 1e8 };
/// Nanoseconds of an order: long beside its round trip of some milliseconds, and short enough to lose.
const ORDER: [f64; 2] = if cfg!(test) { [0.0, 1e9] } else { [3e7, 2e9] };
/// A worker has its next order at hand when it ends one.
const ORDERS_PER_SLOT: usize = 2;
/// An order is this share of a slot's part of what is left, so that all end together ("factoring").
const SHARE_OF_THE_REST: f64 = 1.0 / 4.0;

/// The jobs of a stage that are still to do.
pub(super) struct Work<'a, 'w> {
    pub stage: &'a dyn Stage,
    pub jobs: &'a mut dyn Iterator<Item = u64>,
    pub nanoseconds: f64,
    /// Gives the limit and the ties that are wanted just now.
    pub worker: &'a dyn Fn() -> Worker<'w>,
    /// Takes a job, the limit that it had, and its result.
    pub finish: &'a dyn Fn(u64, u64, Vec<u8>),
}

impl Work<'_, '_> {
    /// Returns when all jobs are finished, or the worker is stopped.
    pub fn send(mut self, remote: &mut Remote) -> Result<()> {
        let mut open = HashSet::new();
        let ended = self.exchange(remote, &mut open);
        let cancelled = if open.is_empty() { Ok(()) } else { remote.cluster.cancel() };
        ended.and(Ok(cancelled?))
    }

    /// `open` has the jobs of each order that has no reply yet.
    fn exchange(&mut self, remote: &mut Remote, open: &mut HashSet<Vec<u64>>) -> Result<()> {
        let (spec, name) = (self.stage.spec(), name_of(self.stage, (self.worker)().ties));
        let (broadcast, method, details) = (spec.broadcast_name(), spec.method, &spec.details[..]);
        if remote.broadcast.take() != Some(broadcast) {
            remote.cluster.share(spec.broadcast())?;
        }
        remote.broadcast = Some(broadcast);

        while !((self.worker)().stop)() {
            let slots = remote.cluster.slots()?.max(1);
            while open.len() < ORDERS_PER_SLOT * slots
                && let jobs = self.next_jobs(slots)
                && !jobs.is_empty()
            {
                let Worker { limit, ties, .. } = (self.worker)();
                let order = Order { broadcast, method, details, stage: name, jobs, limit, ties };
                let message = messages::pack(&order);
                open.insert(order.jobs);
                remote.cluster.submit(message)?;
            }
            if open.is_empty() {
                break;
            }
            let Some(reply) = remote.cluster.receive()? else { continue };
            let Reply { stage, limit, results } = messages::unpack(&reply)?;
            // Any other reply is a second one, or late for a search that has ended.
            let is_of_use = stage == name && limit >= (self.worker)().limit;
            if is_of_use && open.remove(&Vec::from_iter(results.iter().map(|&(job, _)| job))) {
                results.into_iter().for_each(|(job, result)| (self.finish)(job, limit, result));
            }
        }
        Ok(())
    }

    fn next_jobs(&mut self, slots: usize) -> Vec<u64> {
        let wanted = (SHARE_OF_THE_REST * self.nanoseconds / slots as f64).clamp(ORDER[0], ORDER[1]);
        let (mut jobs, mut taken) = (Vec::new(), 0.0);
        while taken <= wanted
            && let Some(job) = self.jobs.next()
        {
            taken += self.stage.nanoseconds_of(job);
            jobs.push(job);
        }
        self.nanoseconds -= taken;
        jobs
    }
}
