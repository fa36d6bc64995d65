//! A search's link to other machines.

use std::io;
use std::sync::{Mutex, OnceLock};

use super::lock::lock;
use crate::error::{Error, ErrorExt, Result};

/// Carries messages between a search and the [`Workshop`](super::workshop::Workshop)s that do its jobs.
///
/// The messages are opaque, and only this same version of the crate understands them. An error from any
/// method ends the search with that error.
pub trait Cluster: Send {
    /// How many orders the workers can carry out at once, just now.
    fn slots(&mut self) -> io::Result<usize>;

    /// Has every worker, and each that joins later, make a workshop from this broadcast in place of its last.
    /// No order is open meanwhile.
    fn share(&mut self, broadcast: Vec<u8>) -> io::Result<()>;

    /// Has any worker carry out this order, without waiting for it. If that worker is lost, another must do
    /// it. To do it twice is harmless.
    fn submit(&mut self, order: Vec<u8>) -> io::Result<()>;

    /// The reply to any open order. It should wait for one, but give `None` after about a tenth of a second,
    /// so that the search can be stopped.
    fn receive(&mut self) -> io::Result<Option<Vec<u8>>>;

    /// Gives up the open orders.
    fn cancel(&mut self) -> io::Result<()>;
}

/// A cluster, which outlives any one search.
pub(crate) struct Remote {
    pub cluster: Box<dyn Cluster>,
    /// The name of the broadcast that its workers hold.
    pub broadcast: Option<u128>,
}

pub(crate) struct Link<'a> {
    remote: &'a Mutex<Remote>,
    failure: OnceLock<Error>,
}

impl<'a> Link<'a> {
    pub fn new(remote: &'a Mutex<Remote>) -> Self {
        Self { remote, failure: OnceLock::new() }
    }

    /// Has the cluster to itself for the length of `action`. `None` if that failed.
    pub(super) fn attempt(&self, action: impl FnOnce(&mut Remote) -> Result<()>) -> Option<()> {
        action(&mut lock(self.remote)).map_err(|error| self.failure.set(error.within("cluster"))).ok()
    }

    pub fn failure(&self) -> Option<&Error> {
        self.failure.get()
    }
}
