//! What levels are asked for.

use std::ops::RangeInclusive;

use crate::puzzle::Goal;
use crate::solver::{Budget, Solver};

/// A request for levels. Unless told otherwise they are drawn uniformly from the solvable boards, the goal
/// is [`Goal::Off`], and the seed is 0.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator<'a> {
    pub(crate) solver: &'a Solver,
    pub(crate) goal: Goal,
    /// That of the first level.
    pub(crate) kind: Kind,
    /// That of the last, if they have a chosen par.
    pub(crate) last_par: u64,
    pub(crate) distinct: bool,
    pub(crate) unique: bool,
    pub(crate) symmetric: bool,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Solvable,
    Par(u64),
    Impossible,
}

impl Kind {
    pub(super) fn par(self) -> Option<u64> {
        if let Self::Par(par) = self { Some(par) } else { None }
    }
}

impl<'a> Generator<'a> {
    /// Levels for this solver's rules.
    pub fn new(solver: &'a Solver) -> Self {
        Self {
            solver,
            goal: Goal::Off,
            kind: Kind::Solvable,
            last_par: 0,
            distinct: false,
            unique: false,
            symmetric: false,
            seed: 0,
            budget: Budget::default(),
        }
    }

    /// What counts as solved.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Asks for levels whose proved par is exactly this, instead of any other kind.
    ///
    /// In a puzzle as small as the classic 5 x 5 they are drawn uniformly from all such boards. In a larger
    /// one they come from a random search.
    pub fn presses(self, par: u64) -> Self {
        self.pars(par..=par)
    }

    /// As [`presses`](Self::presses), with pars that rise evenly through this range. Each par has its share
    /// of the levels; if there are fewer levels than pars, the first and the last are among them. A par with too few
    /// boards passes its shortfall to the nearest others, and the iterator [says so](super::Levels::take_remarks).
    pub fn pars(self, pars: RangeInclusive<u64>) -> Self {
        Self { kind: Kind::Par(*pars.start()), last_par: *pars.end(), ..self }
    }

    /// No level is a rotation or a reflection of another. Those count that keep the holes, the ignored cells and
    /// each cell's number of states. A list of cells has none, and is refused.
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Each level has a single solution with the fewest presses.
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Each level is its own image under some rotation or reflection, as for [`distinct`](Self::distinct).
    pub fn symmetric(self) -> Self {
        Self { symmetric: true, ..self }
    }

    /// Asks for levels drawn uniformly from those that cannot be solved, instead of any other kind.
    pub fn impossible(self) -> Self {
        Self { kind: Kind::Impossible, ..self }
    }

    /// Chooses among the sequences of levels.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits each proof of a par.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Whether the levels may have several pars.
    pub(super) fn is_range(&self) -> bool {
        self.kind.par().is_some_and(|first| first < self.last_par)
    }

    /// The levels come in runs of one kind. This is the kind and the length of the run at an index, when there
    /// are `count` levels in all.
    pub(super) fn run(&self, index: u64, count: u64) -> (Kind, u64) {
        let Kind::Par(first) = self.kind else { return (self.kind, count) };
        let (at, levels, rise) = (u128::from(index), u128::from(count), u128::from(self.last_par - first));
        if levels > rise || rise == 0 {
            let before = |run: u128| (run * levels).div_ceil(rise + 1) as u64;
            return (Kind::Par(first + index), before(at + 1) - before(at));
        }
        let gaps = levels.saturating_sub(1).max(1);
        (Kind::Par(first + ((at * rise + gaps / 2) / gaps) as u64), 1)
    }
}
