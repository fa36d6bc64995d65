//! Where no proof is in reach: solutions and bounds from the trellises of small regions of a system.
//!
//! The cells are cut into connected regions, each narrow enough for a trellis. `search` uses them to improve the
//! incumbent, and `bound` to raise the lower bound. The regions grow with the time allowed, and are cut anew
//! each time, so that no border stays.

mod bound;
mod partition;
mod search;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::minimize::jobs::{Bookmark, Identity};
use crate::minimize::lock::lock;
use crate::minimize::methods::trellis::Incidence;
use crate::minimize::positions::Ranks;
use crate::minimize::standing::Standing;
use bound::Decomposition;
use partition::Cutter;
use search::Neighbourhoods;

/// With more states than this, the shares of a button would take too much memory and too many steps.
const MOST_STATES: u16 = 64;

pub(in crate::minimize) struct Regions<'a> {
    standing: &'a Standing<'a, Ranks>,
    search: Mutex<Neighbourhoods<'a>>,
    bound: Mutex<Decomposition<'a>>,
    bookmark: Option<Bookmark<'a, Ranks>>,
    /// The length of the round that is due, and the size of each side's regions before that.
    place: [u64; 3],
}

impl<'a> Regions<'a> {
    /// For the system that has the solution `base`. `None` if there are too many states.
    pub fn new(
        incidence: &'a Incidence<'a>,
        costs: &'a Costs,
        base: &[Residue],
        standing: &'a Standing<'a, Ranks>,
    ) -> Option<Self> {
        let identify = |identity: &mut Identity| {
            identity.bytes(b"regions").solution(base, costs);
            for button in 0..base.len() {
                identity.numbers(incidence.cells_of.row(button).flat_map(|(cell, step)| [cell, step.into()]));
            }
        };
        (costs.modulus().get() <= MOST_STATES).then(|| Self {
            standing,
            search: Mutex::new(Neighbourhoods::new(Cutter::new(incidence, costs))),
            bound: Mutex::new(Decomposition::new(Cutter::new(incidence, costs))),
            bookmark: Bookmark::new(standing, identify),
            place: [0; 3],
        })
    }

    /// Takes up the checkpoint's solution, bound and sizes. Returns the nanoseconds of the round that was due.
    pub fn resume(&self) -> Option<f64> {
        let [nanoseconds, search, bound] = self.bookmark.as_ref()?.restore()?.try_into().ok()?;
        (lock(&self.search).cutter.size, lock(&self.bound).cutter.size) = (search as usize, bound as usize);
        Some(nanoseconds as f64)
    }

    /// Has the checkpoint say that a round of this length is due, with regions of the present sizes.
    pub fn announce(&mut self, nanoseconds: f64) {
        let sizes = [lock(&self.search).cutter.size, lock(&self.bound).cutter.size];
        self.place = [nanoseconds as u64, sizes[0] as u64, sizes[1] as u64];
        self.bookmark.iter().for_each(|bookmark| bookmark.save(&self.place));
    }

    /// A round, which has been announced: works on each side for about this long.
    /// Says whether another is of use, as it is not once the search is stopped or the regions can grow no more.
    pub fn improve(&self, nanoseconds: f64) -> bool {
        let (standing, can_go_on) = (self.standing, AtomicBool::new(false));
        let figures = || standing.inspect(|known| (known.weight, known.unseen));
        let saved = Mutex::new(figures());
        let save = || {
            if let Some(bookmark) = &self.bookmark
                && std::mem::replace(&mut *lock(&saved), figures()) != figures()
            {
                bookmark.save(&self.place);
            }
        };
        let finished = standing.watch.share(2, 2.0 * nanoseconds, |tasks| {
            while let Some(task) = tasks.next() {
                let can_improve = match task {
                    0 => lock(&self.search).improve(standing, nanoseconds, &save),
                    _ => lock(&self.bound).improve(standing, nanoseconds, &save),
                };
                can_go_on.fetch_or(can_improve, Relaxed);
            }
        });
        finished.is_some() && can_go_on.into_inner()
    }
}
