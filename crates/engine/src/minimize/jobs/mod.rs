//! A long search as stages of numbered jobs, which threads or a cluster share, and a checkpoint remembers.
//!
//! A job is a function of its stage, its number and a limit on the weight. It touches nothing shared,
//! and its result is plain bytes. Results merge in any order and any number of times. Neither the
//! numbering nor what a result proves depends on the back end or the threads, so any machine can do
//! any job, and a search can be taken up again on another.
//!
//! A depth-first search, whose branches cannot be sized beforehand, leaves a `Bookmark` instead.

mod bookmark;
mod finds;
#[cfg(feature = "cluster")]
pub(super) mod messages;
#[cfg(feature = "cluster")]
mod remote;
mod run;
mod stage;
#[cfg(test)]
mod tests;

pub(super) use bookmark::Bookmark;
pub(super) use finds::{Finds, words};
pub(super) use run::{gather, search};
pub(crate) use stage::Identity;
#[cfg(feature = "cluster")]
pub(super) use stage::name_of;
pub(super) use stage::{Stage, Worker};
