//! Where a search stands: its incumbent, and what has been ruled out. Every method reports here.
//!
//! A method makes two kinds of claim. It *offers* a solution that it has weighed. And it says that it has
//! *seen* all below some weight: each lighter solution was offered, or was above the [limit](Standing::limit).
//! A search makes an answer optimal in no other way.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::lock::lock;
use super::watch::{Stopped, Watch};
use crate::algebra::bits::Words;
use crate::algebra::coset::Choice;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    /// The least weight, and any solution that has it.
    Count,
    /// The smallest of the lightest solutions.
    Best,
    /// All of the lightest, unless they are more than `most`.
    Every { most: usize },
}

impl Want {
    pub fn is_every(self) -> bool {
        matches!(self, Self::Every { .. })
    }

    /// What is wanted of the other parts of a sum, once this one is settled. Their ties multiply.
    pub fn beside<C>(self, part: &Known<C>) -> Self {
        let Self::Every { most } = self else { return self };
        Self::Every { most: part.ties.as_ref().map_or(0, |ties| most / (1 + ties.len())).max(1) }
    }
}

/// What is known of a problem whose solutions are named by a `C`. The smaller name wins a tie.
#[derive(Clone, Debug)]
pub(crate) struct Known<C> {
    /// The incumbent: the best solution so far.
    pub best: C,
    pub weight: u64,
    /// For [`Want::Every`], the others of that weight; `None` once they are too many.
    pub ties: Option<BTreeSet<C>>,
    /// Every solution that has not been offered, or ruled out, weighs at least this.
    pub unseen: u64,
}

impl<C: Ord> Known<C> {
    /// One solution, and a lower bound on them all.
    pub fn new(best: C, weight: u64, lower_bound: u64) -> Self {
        Self { best, weight, ties: Some(BTreeSet::new()), unseen: lower_bound }
    }

    pub fn lower_bound(&self) -> u64 {
        self.weight.min(self.unseen)
    }

    /// Strictly above, so that every tie has been seen too.
    pub fn is_optimal(&self) -> bool {
        self.unseen > self.weight
    }

    /// Solutions of this weight or more would add nothing.
    pub fn cutoff(&self, want: Want) -> u64 {
        self.weight + u64::from(want != Want::Count && self.ties.is_some())
    }

    pub fn is_settled(&self, want: Want) -> bool {
        self.unseen >= self.cutoff(want)
    }

    /// Takes in a solution.
    pub fn add(&mut self, solution: C, weight: u64, want: Want) {
        if weight < self.weight {
            *self = Self::new(solution, weight, self.unseen);
        } else if weight == self.weight && solution != self.best {
            let tie =
                if solution < self.best { std::mem::replace(&mut self.best, solution) } else { solution };
            if let (Want::Every { most }, Some(ties)) = (want, &mut self.ties) {
                ties.insert(tie);
                self.ties.take_if(|ties| ties.len() >= most);
            }
        }
    }

    /// Takes in the solutions that another search has found, but not its bound.
    pub fn merge(&mut self, other: Self, want: Want) {
        self.add(other.best, other.weight, want);
        match other.ties {
            Some(ties) => ties.into_iter().for_each(|tie| self.add(tie, other.weight, want)),
            None if other.weight == self.weight => self.ties = None,
            None => {}
        }
    }

    /// The same under other names, which must keep the order.
    pub fn map<D: Ord>(self, mut rename: impl FnMut(C) -> D) -> Known<D> {
        let ties = self.ties.map(|ties| ties.into_iter().map(&mut rename).collect());
        Known { best: rename(self.best), weight: self.weight, ties, unseen: self.unseen }
    }
}

/// Takes the weight of the incumbent, and the lower bound.
pub(crate) type Report<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// What a caller asks of a search.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub want: Want,
    /// Solutions of this weight or more are of no use, so showing that all are is enough.
    pub cutoff: u64,
    pub watch: &'a Watch<'a>,
    pub report: Report<'a>,
}

/// Shared by the methods that work on one problem, and by their threads.
pub(crate) struct Standing<'a, C = Choice> {
    pub watch: &'a Watch<'a>,
    want: Want,
    known: Mutex<Known<C>>,
    /// The lesser of the request's and the incumbent's. It only falls.
    cutoff: AtomicU64,
    report: Report<'a>,
}

impl<'a, C: Ord> Standing<'a, C> {
    pub fn new(known: Known<C>, request: Request<'a>) -> Self {
        let Request { want, cutoff, watch, report } = request;
        let cutoff = AtomicU64::new(cutoff.min(known.cutoff(want)));
        Self { watch, want, known: Mutex::new(known), cutoff, report }
    }

    pub fn want(&self) -> Want {
        self.want
    }

    /// If not, a method may keep back a tie when it offers a smaller one.
    pub fn wants_every_tie(&self) -> bool {
        self.want.is_every()
    }

    /// Solutions of this weight or more need not be offered.
    #[inline]
    pub fn cutoff(&self) -> u64 {
        self.cutoff.load(Relaxed)
    }

    /// Solutions that weigh this much or less must be offered.
    #[inline]
    pub fn limit(&self) -> u64 {
        self.cutoff().saturating_sub(1)
    }

    /// Offers a solution. Offering one twice does no harm.
    pub fn submit(&self, weight: u64, solution: C) {
        self.update(|known| known.add(solution, weight, self.want));
    }

    /// Records that more solutions have this weight than are wanted. One of them has been offered.
    pub fn has_too_many(&self, weight: u64) {
        self.update(|known| drop(known.ties.take_if(|_| known.weight == weight)));
    }

    /// Records that each solution lighter than `weight` has been offered, or was above the limit.
    pub fn seen_below(&self, weight: u64) {
        self.update(|known| known.unseen = known.unseen.max(weight.min(self.cutoff())));
    }

    /// Takes in all that another search of the same solutions has found.
    pub fn absorb(&self, other: Known<C>) {
        let unseen = other.unseen;
        self.update(|known| known.merge(other, self.want));
        self.seen_below(unseen);
    }

    pub fn is_settled(&self) -> bool {
        lock(&self.known).unseen >= self.cutoff()
    }

    pub fn is_over(&self) -> bool {
        self.is_settled() || self.watch.stopped()
    }

    /// Tells the caller where the search stands.
    pub fn report(&self) {
        self.inspect(|known| (self.report)(known.weight, known.lower_bound()));
    }

    /// Reads what is known so far.
    pub fn inspect<T>(&self, read: impl FnOnce(&Known<C>) -> T) -> T {
        read(&lock(&self.known))
    }

    pub fn into_known(self) -> Known<C> {
        self.known.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// What a search of these same solutions, under other names, is asked for.
    pub fn request(&self) -> Request<'a> {
        Request { want: self.want, cutoff: self.cutoff(), watch: self.watch, report: self.report }
    }

    fn update(&self, change: impl FnOnce(&mut Known<C>)) {
        let mut known = lock(&self.known);
        let before = (known.weight, known.lower_bound());
        change(&mut known);
        self.cutoff.fetch_min(known.cutoff(self.want), Relaxed);
        if (known.weight, known.lower_bound()) != before {
            (self.report)(known.weight, known.lower_bound());
        }
    }
}

impl Standing<'_, Choice> {
    /// Offers a packed choice.
    pub fn offer(&self, weight: u64, choice: &[u64]) {
        self.submit(weight, Choice(Words::from_slice(choice)));
    }
}

impl<C: Ord> Known<C> {
    /// Why the search that knows this much went no further; `None` if it is optimal.
    pub fn why_stopped(&self, want: Want, watch: &Watch) -> Option<Stopped> {
        match watch.reason() {
            _ if self.is_optimal() => None,
            _ if self.is_settled(want) => Some(Stopped::Skipped),
            // Left alone, the scheduler gives up only when no method fits.
            reason => reason.or(Some(Stopped::Memory)),
        }
    }
}
