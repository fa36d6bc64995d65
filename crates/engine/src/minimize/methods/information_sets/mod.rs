//! The Brouwer-Zimmermann algorithm: a cost that grows with the answer, not with d.
//!
//! An *information set* is d independent terms, so which of them are pressed fixes the choice. Take t such
//! sets with no term in common, and in each try every way to press up to w of its terms. A choice that is
//! still unseen presses more than w in each, so it weighs at least t (w + 1).
//!
//! A term of count n can serve in n sets, so a set's *multiplicity* is what its smallest count allows. A set
//! that lacks b terms of full rank borrows them from the first, and counts only for the presses beyond b.

mod level;

use std::collections::BinaryHeap;

use crate::algebra::echelon::Basis;
use crate::limits;
use crate::minimize::jobs;
use crate::minimize::planes::BitPlanes;
use crate::minimize::schedule::{Effort, Unfinished};
use crate::minimize::standing::Standing;
use crate::minimize::terms::Terms;
#[cfg(feature = "cluster")]
pub(in crate::minimize) use level::rebuild;
use level::{Code, Level};

/// Nanoseconds, measured with AVX2: for putting a term into the bit planes and the pool,
const TERM_COST: f64 = 30.0;
/// for drawing one from the pool, beside the words that are eliminated,
const DRAW_COST: usize = 60;
/// for inverting a set: once, for each d^2, and for each d^3,
const INVERSION_COST: [f64; 3] = [1500.0, 2.0, 1.0 / 200.0];
/// for adding one word of a pattern to a sum,
const ADDITION_COST: f64 = 0.25;
/// for writing one into lanes,
const LANE_COST: f64 = 2.0;
/// and for weighing a choice: once, and for each word.
const WEIGHING_COST: [f64; 2] = [2.0, 0.5];
/// Terms that are drawn between two questions whether to stop.
const RUN: usize = 256;
/// 2^32 over the golden ratio. Multiplying by it shuffles consecutive numbers.
const FIBONACCI_HASH: u32 = 0x9e37_79b9;

struct Set {
    terms: Vec<usize>,
    borrowed: usize,
    multiplicity: u64,
    /// Each way to press fewer of its terms than this has been tried.
    level: usize,
}

impl Set {
    /// Its share of the lower bound, once the levels below this one are done.
    fn bound(&self, level: usize) -> u64 {
        self.multiplicity * level.saturating_sub(self.borrowed) as u64
    }
}

/// Searches until the proof is complete or the effort runs out. The terms have full rank.
pub(in crate::minimize) fn search(
    terms: &Terms,
    standing: &Standing,
    effort: Effort,
) -> Result<(), Unfinished> {
    let cost = Cost { dimension: terms.dimension() as f64, words: BitPlanes::words_for(terms) as f64 };
    let mut spent = TERM_COST * terms.len() as f64;
    if spent + cost.level(0) > effort.looking {
        return Err(Unfinished::OutOfTime);
    }
    let (code, mut pool) = (Code::new(terms), Pool::new(terms));
    let (mut sets, mut bound) = (Vec::new(), 0);
    let mut advance = |set: &mut Set| {
        let level = Level::new(&code, &set.terms, set.level, cost.level(set.level));
        jobs::search(&level.ok_or(Unfinished::OutOfTime)?, standing).ok_or(Unfinished::Stopped)?;
        set.level += 1;
        bound += set.bound(set.level) - set.bound(set.level - 1);
        standing.seen_below(if set.level > terms.dimension() { u64::MAX } else { bound });
        Ok(standing.is_settled())
    };

    // Level 0 of each set gives one choice, and perhaps a light one.
    while let Some(mut set) = pool.next_set(standing, &mut spent) {
        if advance(&mut set)? {
            return Ok(());
        }
        sets.push(set);
        spent += cost.level(0);
        // A light solution shows as a limit that a few levels of all the sets would pass.
        let sets_to_come = terms.len() as f64 / cost.dimension;
        let levels = (standing.limit() as f64 * cost.dimension / terms.total() as f64) as usize;
        let hopeful =
            sets_to_come * (0..=levels).map(|level| cost.level(level)).sum::<f64>() < effort.proving;
        if spent > if hopeful { effort.proving } else { effort.looking } {
            break;
        }
    }
    // Past the effort for looking, it goes on only if the proof is then within the effort for proving.
    for level in 1..=terms.dimension() {
        let (mut estimated_for, mut to_finish) = (None, 0.0);
        for at in 0..sets.len() {
            while sets[at].level <= level && sets[at].borrowed <= level {
                if spent + cost.level(sets[at].level) > effort.looking {
                    if estimated_for != Some(standing.limit()) {
                        estimated_for = Some(standing.limit());
                        to_finish = cost.to_finish(&sets, standing.limit(), effort.proving);
                    }
                    if to_finish > effort.proving {
                        return Err(Unfinished::OutOfTime);
                    }
                }
                spent += cost.level(sets[at].level);
                if advance(&mut sets[at])? {
                    return Ok(());
                }
            }
        }
    }
    Err(Unfinished::OutOfTime)
}

/// Estimates, in nanoseconds.
#[derive(Clone, Copy)]
struct Cost {
    dimension: f64,
    words: f64,
}

impl Cost {
    fn level(self, level: usize) -> f64 {
        let Self { dimension, words } = self;
        let invert =
            INVERSION_COST[0] + dimension * dimension * (INVERSION_COST[1] + INVERSION_COST[2] * dimension);
        // Level 0 makes one sum of patterns. The others make one for each row, of half of them.
        let each_word = if level == 0 { ADDITION_COST } else { LANE_COST + ADDITION_COST * dimension / 2.0 };
        let choices: f64 = (0..level).map(|taken| (dimension - taken as f64) / (taken + 1) as f64).product();
        invert + dimension * words * each_word + choices * (WEIGHING_COST[0] + WEIGHING_COST[1] * words)
    }

    /// Until the bound passes `limit`. It stops counting above `enough`.
    fn to_finish(self, sets: &[Set], limit: u64, enough: f64) -> f64 {
        let (mut total, mut bound) = (0.0, sets.iter().map(|set| set.bound(set.level)).sum::<u64>());
        for level in 1..=self.dimension as usize {
            for set in sets.iter().filter(|set| set.level <= level && set.borrowed <= level) {
                if bound > limit || total > enough {
                    return total;
                }
                total += self.level(level);
                bound += set.multiplicity;
            }
        }
        total
    }
}

/// The terms that no set has used up.
struct Pool<'a> {
    terms: &'a Terms,
    /// The count that is left, a hash, and the term. Heaviest first, and otherwise shuffled, because neighbouring buttons tend to be dependent.
    unused: BinaryHeap<(u64, u32, u32)>,
    first_set: Vec<usize>,
    /// How many more fit in memory.
    sets_left: usize,
}

impl<'a> Pool<'a> {
    fn new(terms: &'a Terms) -> Self {
        let entry =
            |(count, term): (&i64, u32)| (count.unsigned_abs(), term.wrapping_mul(FIBONACCI_HASH), term);
        let unused = terms.counts.iter().zip(0..).map(entry).collect();
        Self { terms, unused, first_set: Vec::new(), sets_left: limits::COLUMN_BYTES / 8 / terms.dimension() }
    }

    /// `None` once a set would have to borrow more than half of its terms.
    fn next_set(&mut self, standing: &Standing, spent: &mut f64) -> Option<Set> {
        self.sets_left = self.sets_left.checked_sub(1)?;
        let (dimension, columns) = (self.terms.dimension(), &self.terms.columns);
        let (mut basis, mut taken, mut passed) = (Basis::new(dimension), Vec::new(), Vec::new());
        while !basis.is_full()
            && let Some(entry) = self.unused.pop()
        {
            if basis.insert(columns.row(entry.2 as usize)) { &mut taken } else { &mut passed }.push(entry);
            if (taken.len() + passed.len()) % RUN == 0 && standing.watch.stopped() {
                return None;
            }
        }
        *spent += ((taken.len() + passed.len()) * (DRAW_COST + dimension * columns.stride())) as f64;
        let borrowed = dimension - taken.len();
        let &(multiplicity, ..) = taken.last().filter(|_| 2 * borrowed <= dimension)?;
        let mut terms: Vec<usize> = taken.iter().map(|entry| entry.2 as usize).collect();
        terms.extend(
            self.first_set.iter().filter(|&&term| !basis.is_full() && basis.insert(columns.row(term))),
        );
        if !basis.is_full() {
            return None;
        }
        if self.first_set.is_empty() {
            self.first_set.clone_from(&terms);
        }
        self.unused.extend(passed);
        self.unused.extend(
            taken
                .into_iter()
                .filter(|entry| entry.0 > multiplicity)
                .map(|(count, hash, term)| (count - multiplicity, hash, term)),
        );
        Some(Set { terms, borrowed, multiplicity, level: 0 })
    }
}
