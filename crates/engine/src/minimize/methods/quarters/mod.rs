//! Quarters: a proof among 2^d choices for about 2^(d/2) work, by meeting in the middle.
//!
//! On a rectangle, split the buttons by the parity of their row and column. Each quarter depends on only
//! about d/2 linear forms of the choice, its *value*, and any two values all but fix the choice.
//!
//! A quarter's *depth* is the total of its terms less twice its weight, so the lightest choice is the
//! deepest. Sort the four depths of a choice as a >= b >= c >= e. To reach a depth of D, it needs
//!
//! ```text
//! a + 3b >= D        a + b + 2c >= D
//! ```
//!
//! 1. `list` finds every value of depth t or more. If the deepest is `top`, a choice with fewer than two
//!    listed values is no deeper than top + 3(t - 1).
//! 2. `cells` orders the pairs of listed values, deepest first, and drops those that break the first
//!    inequality. The most that a + 3b can be among the pairs to come bounds every unseen choice.
//! 3. `cover` shares out the pairs: `direct` weighs them all, and `join` finds the few that keep the second.
//! 4. The proof is complete when both bounds are below the depth of the incumbent. The cut t is a guess.
//!    If it was too high the scan is done again, so a bad guess costs only time.

mod cells;
mod cover;
mod direct;
mod join;
mod list;
mod pairing;
#[cfg(feature = "cluster")]
mod rebuild;
#[cfg(test)]
pub(in crate::minimize) mod samples;
mod split;
mod symmetry;
#[cfg(test)]
mod tests;

use std::f64::consts::{LN_2, TAU};

use crate::limits;
use crate::minimize::jobs::{self, Finds, Stage, Worker};
use crate::minimize::planes::BitPlanes;
use crate::minimize::schedule::Unfinished;
use crate::minimize::standing::Standing;
use crate::minimize::terms::Terms;
use cells::Diagonal;
use cover::{Cover, Forced};
use list::{Lists, Scan};
use pairing::Pairing;
#[cfg(feature = "cluster")]
pub(in crate::minimize) use rebuild::{rebuild_pairs, rebuild_scan};
use split::Split;

/// The first cut, over the depth that a random board's best solution is expected to have. A proof needs
/// about 0.215, and a little less leaves more pairs to the join.
const FIRST_CUT: f64 = 0.2;
/// A list may be this many times as long as a normal distribution makes it, and so many values more.
/// Each scan that is cut short by that allowance multiplies it by the first figure.
const ALLOWANCE: [f64; 2] = [16.0, 32768.0];
/// Nanoseconds for the pairs of a random board, over 2^(d/2), at d = 64 and 80; and for preparing each word of terms.
const PAIRS_COST: f64 = 0.8;
const PREPARATION_COST: f64 = 3000.0;
/// Nanoseconds that are spent on a good solution after a scan was stopped.
const SALVAGE: f64 = 1e7;
/// Nanoseconds of a diagonal from which it is worth working out what the later ones will cost.
const WORTH_A_FORECAST: f64 = 2e8;

pub(in crate::minimize) struct Quarters<'a>(Split<'a>);

/// Ways to depart from the usual search, with which tests force its rare paths.
#[derive(Clone, Copy)]
pub(in crate::minimize) struct Tuning {
    /// In standard deviations.
    first_cut: Option<f64>,
    /// The most values in the lists together.
    room: usize,
    forced: Forced,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { first_cut: None, room: limits::QUARTER_ENTRIES, forced: Forced::default() }
    }
}

impl<'a> Quarters<'a> {
    /// `None` unless the groups of these terms have the ranks that the method needs.
    pub fn new(terms: &'a Terms) -> Option<Self> {
        Split::new(terms).map(Self)
    }

    pub fn nanoseconds(&self) -> f64 {
        let words: usize = self.0.quarters.iter().map(|quarter| BitPlanes::words_for(&quarter.terms)).sum();
        Scan::cost(&self.0) + self.typical_pairs_cost() + PREPARATION_COST * words as f64
    }

    /// Searches for at most `effort` nanoseconds.
    pub fn search(&self, standing: &Standing, tuning: Tuning, mut effort: f64) -> Result<(), Unfinished> {
        let (split, watch, pairing) = (&self.0, standing.watch, Pairing::new(&self.0));
        let (mut cut, scan_cost) = (self.first_cut(tuning), Scan::cost(split));
        let (mut step, mut generosity) = ((split.deviation() / 2.0).ceil() as i64, 1.0);
        loop {
            spend(&mut effort, scan_cost)?;
            watch.expect(scan_cost + self.typical_pairs_cost());
            let allowance = generosity * (ALLOWANCE[0] * self.expected_values(cut) + ALLOWANCE[1]);
            let room = (allowance as usize).min(tuning.room);
            let lists = match Scan::new(split, cut, room, watch.backend).gather(watch) {
                Ok(lists) => lists,
                Err(partial) => {
                    salvage(&pairing, &partial, standing);
                    return Err(Unfinished::Stopped);
                }
            };
            let can_scan_lower = lists.cut == cut || room < tuning.room;

            let diagonals = cells::diagonals(&lists);
            for at in 0..=diagonals.len() {
                let (needed, to_come) = (split.depth_of(standing.limit()), &diagonals[at..]);
                let reach = to_come.first().map_or(i64::MIN, |diagonal| diagonal.reach);
                standing.seen_below(split.weight_of(reach.max(lists.outside())));
                if standing.is_settled() {
                    return Ok(());
                }
                if reach < needed {
                    break;
                }
                let cover = Cover::new(&pairing, &lists, &to_come[0], needed, tuning.forced);
                // A second scan starts the pairs afresh, so it should come before the costly ones.
                if can_scan_lower && lists.outside() >= needed && cover.nanoseconds() > scan_cost {
                    break;
                }
                spend(&mut effort, cover.nanoseconds())?;
                if watch.forecast.is_some() && cover.nanoseconds() > WORTH_A_FORECAST {
                    watch
                        .expect(cover.nanoseconds() + self.forecast(&pairing, &lists, &to_come[1..], needed));
                }
                jobs::search(&cover, standing).ok_or(Unfinished::Stopped)?;
            }

            if !can_scan_lower {
                return Err(Unfinished::OutOfMemory);
            }
            if lists.cut > cut {
                generosity *= ALLOWANCE[0];
            }
            // The incumbent may still be poor, and ask for a far lower cut than a proof will need.
            let enough = (split.depth_of(standing.limit()) - lists.top() - 1).div_euclid(3) + 1;
            cut = enough.max(lists.cut - step);
            step = step.saturating_mul(2);
        }
    }

    /// The expected greatest of 2^d normal depths, whose deviation is twice a quarter's.
    fn typical_depth(&self) -> f64 {
        /// What the lower terms of Gumbel's formula come to, for d from 30 to 90.
        const CORRECTION: f64 = 0.45;
        2.0 * self.0.deviation() * ((2.0 * LN_2 * self.0.whole.dimension() as f64).sqrt() - CORRECTION)
    }

    fn typical_pairs_cost(&self) -> f64 {
        PAIRS_COST * (self.0.whole.dimension() as f64 / 2.0).exp2() / (self.0.symmetries.len() + 1) as f64
    }

    fn first_cut(&self, tuning: Tuning) -> i64 {
        let guess = tuning.first_cut.map_or(FIRST_CUT * self.typical_depth(), |cut| cut * self.0.deviation());
        let mut cut = guess as i64;
        while self.expected_values(cut) > limits::QUARTER_ENTRIES as f64 {
            cut += (self.0.deviation() / 64.0).ceil() as i64;
        }
        cut
    }

    /// How many values the lists hold if depths are normal, by Mills's bound on the tail.
    fn expected_values(&self, cut: i64) -> f64 {
        let z = cut as f64 / self.0.deviation();
        let tail = if z < 1.0 { 1.0 } else { (-z * z / 2.0).exp() / (z * TAU.sqrt()) };
        let sources = self.0.sources().map(|source| &self.0.quarters[source]);
        tail * sources
            .map(|quarter| (1u64 << quarter.terms.dimension()) as f64 / (quarter.images.len() + 1) as f64)
            .sum::<f64>()
    }

    /// Nanoseconds for these diagonals. While they reach well above the typical depth, a choice that is
    /// so deep is still likely to turn up, and to cut them short.
    fn forecast(&self, pairing: &Pairing, lists: &Lists, diagonals: &[Diagonal], needed: i64) -> f64 {
        let Some(next) = diagonals.first() else { return 0.0 };
        let likely = self.typical_depth().min(next.reach as f64 - 2.0 * self.0.deviation());
        let needed = needed.max(likely as i64);
        let diagonals = diagonals.iter().take_while(|diagonal| diagonal.reach >= needed);
        diagonals
            .map(|diagonal| Cover::new(pairing, lists, diagonal, needed, Forced::default()).nanoseconds())
            .sum()
    }
}

fn spend(effort: &mut f64, nanoseconds: f64) -> Result<(), Unfinished> {
    *effort -= nanoseconds;
    if *effort >= 0.0 { Ok(()) } else { Err(Unfinished::OutOfTime) }
}

/// Pairs the deepest values of a scan that was stopped. That proves nothing, but finds a light choice.
fn salvage(pairing: &Pairing, lists: &Lists, standing: &Standing) {
    let mut spent = 0.0;
    for diagonal in cells::diagonals(lists) {
        let cover =
            Cover::new(pairing, lists, &diagonal, lists.split.depth_of(standing.limit()), Forced::default());
        spent += cover.nanoseconds();
        for job in (0..cover.jobs()).take_while(|_| spent <= SALVAGE) {
            let result = cover.run(job, Worker::of(standing, &|| false));
            Finds::read(&result, |weight, choice| standing.submit(weight, choice));
        }
    }
}
