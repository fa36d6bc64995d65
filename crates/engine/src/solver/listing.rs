//! Many solutions of one board, in reading order.

use std::fmt;

use super::engine::PressesIter;
use super::outcome::{self, Solution};
use crate::error::Result;
use crate::minimize::watch::Stopped;
use crate::puzzle::{Board, Goal, Obstruction, Presses, Rules};

/// The iterator that [`Solver::all_solutions`](crate::Solver::all_solutions) and
/// [`Solver::best_solutions`](crate::Solver::best_solutions) return. Each solution is checked as it is made, and
/// one that failed would be an error of the kind [`Internal`](crate::ErrorKind::Internal).
pub struct Solutions<'a> {
    pub(super) rules: &'a Rules,
    pub(super) board: &'a Board,
    pub(super) goal: &'a Goal,
    pub(super) source: Source<'a>,
}

pub(super) enum Source<'a> {
    Impossible(Obstruction),
    Listed {
        /// Each is in reading order, and is held beside its next.
        streams: Vec<(Presses, PressesIter<'a>)>,
        /// What is proved of the next solution.
        proof: outcome::Proof,
        is_complete: bool,
    },
}

impl Solutions<'_> {
    /// Why there is none, if the board is impossible.
    pub fn obstruction(&self) -> Option<&Obstruction> {
        match &self.source {
            Source::Impossible(obstruction) => Some(obstruction),
            Source::Listed { .. } => None,
        }
    }

    /// Whether it is proved that these are all that were asked for. If not, they are the best that were found.
    pub fn is_complete(&self) -> bool {
        self.stopped().is_none()
    }

    /// Why the list may not be complete.
    pub fn stopped(&self) -> Option<Stopped> {
        match &self.source {
            Source::Listed { is_complete: false, proof, .. } => proof.stopped,
            Source::Listed { .. } | Source::Impossible(_) => None,
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        let Source::Listed { streams, proof, .. } = &mut self.source else { return None };
        let first = (0..streams.len()).min_by(|&a, &b| streams[a].0.0.reading_order(&streams[b].0.0))?;
        let presses = match streams[first].1.next() {
            Some(next) => std::mem::replace(&mut streams[first].0, next),
            None => streams.swap_remove(first).0,
        };
        let (cost, member_proof) = (self.rules.cost(&presses), proof.clone());
        proof.is_optimal = false;
        Some(Solution::checked(self.rules, self.board, self.goal, presses, cost, member_proof))
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stopped", &self.stopped()).finish_non_exhaustive()
    }
}
