//! Bucket elimination (Dechter, 1999): dynamic programming along a tree decomposition, for any modulus and any costs.
//!
//! A *table* belongs to a set of buttons. For each way in which they can turn the cells that they share with other
//! buttons, it holds the least weight. Two tables are *joined* by trying each pair of their entries, and once a table
//! has all the buttons of a cell, only the entries that put that cell right are kept. The joins form a forest, whose
//! leaves are the buttons. The time is about buttons x k^w, where w is the treewidth: linear on a tree.
//!
//! The trellis is the case in which the forest is a path. It is far quicker for each entry, and far slower to plan.
//!
//! | file | job |
//! |---|---|
//! | `subsystem` | the cells and buttons that it works on |
//! | `degrees`, `fill`, `forest` | which tables to join, and what that will cost |
//! | `filling`, `tables` | the pass from the leaves to the roots |
//! | `lightest` | the pass back, the tie-break, and all the best |

mod degrees;
mod fill;
mod filling;
mod forest;
mod lightest;
mod subsystem;
mod tables;

use std::borrow::Borrow;

pub(in crate::minimize) use forest::is_too_dense;
pub(in crate::minimize) use subsystem::{Cutter, Subsystem};

use crate::algebra::Stop;
use forest::Forest;
use lightest::Lightest;

/// A subsystem that has a solution, with a plan for it.
pub(in crate::minimize) struct Elimination<S> {
    pub system: S,
    forest: Forest,
}

impl<S: Borrow<Subsystem>> Elimination<S> {
    /// `None` if the search would take more than the `allowance` or than fits in memory, or if it was stopped.
    pub fn new(system: S, allowance: f64, stop: Stop) -> Option<Self> {
        Some(Self { forest: Forest::new(system.borrow(), allowance, stop)?, system })
    }

    /// Of the search, planning included.
    pub fn nanoseconds(&self) -> f64 {
        self.forest.nanoseconds
    }

    /// `None` if it was stopped, takes longer than the `allowance` after all, or has too many ties for memory.
    pub fn lightest(&self, allowance: f64, stop: Stop) -> Option<Lightest<'_>> {
        Lightest::new(self.system.borrow(), &self.forest, allowance, stop)
    }
}
