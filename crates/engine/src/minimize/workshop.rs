//! A worker's side of a cluster: it rebuilds a stage from its specification, and does the jobs that were ordered.

use std::fmt;

use super::jobs::messages::{self, Method, Order, ReceivedSpec, Reply};
use super::jobs::{self, Stage, Worker};
use super::methods::{information_sets, modular_transform, quarters, transform};
use crate::algebra::simd::Backend;
use crate::error::{Error, ErrorExt, Result};

/// Carries out a search's orders on one machine of a [`Cluster`](super::link::Cluster). Any number of
/// threads may use it at once.
pub struct Workshop {
    broadcast: Vec<u8>,
}

impl Workshop {
    /// Takes what the search has [shared](super::link::Cluster::share).
    ///
    /// # Errors
    /// If it is damaged, or from another version of this crate.
    pub fn new(broadcast: &[u8]) -> Result<Self> {
        Ok(Self { broadcast: messages::unseal(broadcast)?.to_vec() })
    }

    /// Carries out an order on this thread, in some seconds at most, and returns the reply.
    ///
    /// # Errors
    /// If the order is damaged, from another version of this crate, or for another broadcast.
    pub fn work(&self, order: &[u8]) -> Result<Vec<u8>> {
        let order: Order = messages::unpack(order)?;
        let worker =
            Worker { backend: Backend::best(), stop: &|| false, limit: order.limit, ties: order.ties };
        let mut results = None;
        let mut work = |stage: &dyn Stage| {
            let is_the_same = jobs::name_of(stage, order.ties) == order.stage;
            results =
                is_the_same.then(|| order.jobs.iter().map(|&job| (job, stage.run(job, worker))).collect());
        };
        let rebuild = match order.method {
            Method::Transform => transform::rebuild,
            Method::TransformModulo => modular_transform::rebuild,
            Method::InformationSet => information_sets::rebuild,
            Method::ScanOfQuarters => quarters::rebuild_scan,
            Method::PairsOfQuarters => quarters::rebuild_pairs,
        };
        ReceivedSpec::new(&self.broadcast, &order).and_then(|spec| rebuild(spec, &mut work));
        let results =
            results.ok_or_else(|| Error::invalid("this order is not for the worker's broadcast"))?;
        Ok(messages::pack(&Reply { stage: order.stage, limit: order.limit, results }))
    }
}

impl fmt::Debug for Workshop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workshop").finish_non_exhaustive()
    }
}
