//! Breadth-first search over all the positions of a [`Space`], one bit each.
//!
//! The low digits of a position choose a bit in a row, and the high digits the row. A press then sends
//! each row to one other, and turns it: adding to a low digit is two shifts and two masks over the whole
//! row. So a word's 64 positions move together, with any number of states.

use hashbrown::HashMap;

use super::space::Space;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::simd;
use crate::error::Result;
use crate::limits;
use crate::solver::Budget;

/// A row takes digits until it has this many bits,
const ENOUGH_BITS: usize = 1 << 12;
/// unless the next would give it more than this.
const MOST_BITS: usize = 1 << 16;

/// How many boards need each number of presses, or `None` if it is stopped.
pub(crate) fn counts(space: &Space, budget: &Budget) -> Result<Option<Vec<u64>>> {
    let (mut search, mut counts) = (Search::new(space)?, vec![1]);
    while let found @ 1.. = search.advance() {
        if budget.is_asked_to_stop() {
            return Ok(None);
        }
        counts.push(found);
    }
    Ok(Some(counts.into_iter().map(|count| count * space.boards_per_position()).collect()))
}

/// The search, paused between two numbers of presses.
pub(crate) struct Layers {
    search: Search,
    presses: u64,
}

impl Layers {
    pub fn new(space: &Space) -> Result<Self> {
        Ok(Self { search: Search::new(space)?, presses: 0 })
    }

    pub fn presses(&self) -> u64 {
        self.presses
    }

    /// Goes on to the end: the presses, a position that needs them, and whether it got there before it was stopped.
    pub fn farthest(mut self, budget: &Budget) -> (u64, u64, bool) {
        let mut position = 0;
        while !budget.is_asked_to_stop() {
            let Ok(layer) = self.advance_to(self.presses + 1) else { return (self.presses, position, true) };
            position = layer.position(0);
        }
        (self.presses, position, false)
    }

    /// Goes on to this many presses, which are no fewer than before. The error is the worst case, if that is less.
    pub fn advance_to(&mut self, presses: u64) -> Result<Layer, u64> {
        while self.presses < presses {
            if self.search.advance() == 0 {
                return Err(self.presses);
            }
            self.presses += 1;
        }
        let mut members = self.search.reached.clone();
        bits::xor_into(members.words_mut(), self.search.earlier.words());
        let mut before = vec![0];
        (0..members.rows()).for_each(|row| before.push(before[row] + bits::count_ones(members.row(row))));
        Ok(Layer { members, before })
    }
}

/// The positions that need exactly some number of presses, ascending.
pub(crate) struct Layer {
    members: BitMatrix,
    /// How many lie before each row, and last how many there are.
    before: Vec<u64>,
}

impl Layer {
    pub fn len(&self) -> u64 {
        self.before[self.members.rows()]
    }

    /// `rank` is below the length.
    pub fn position(&self, rank: u64) -> u64 {
        let row = self.before.partition_point(|&before| before <= rank) - 1;
        let mut rest = (rank - self.before[row]) as usize;
        for (at, &word) in self.members.row(row).iter().enumerate() {
            match rest.checked_sub(word.count_ones() as usize) {
                Some(later) => rest = later,
                None => {
                    let bit = bits::ones_in(word).nth(rest).expect("the word has more ones");
                    return (row * self.members.columns() + 64 * at + bit) as u64;
                }
            }
        }
        unreachable!("the row has more members")
    }
}

struct Search {
    /// The positions within the presses taken so far,
    reached: BitMatrix,
    /// and those within one press fewer.
    earlier: BitMatrix,
    /// For each row, how many it has in each of the two.
    counts: Vec<(usize, usize)>,
    /// The radix of each high digit.
    high: Vec<usize>,
    moves: Vec<Move>,
    turns: Vec<Turn>,
}

struct Move {
    /// For each high digit that changes: which it is, by how much, and the rows in one unit of it.
    high: Vec<(usize, usize, usize)>,
    /// One for each low digit that changes.
    turns: Vec<usize>,
}

/// Adds one amount to one low digit.
struct Turn {
    /// Where the digit does not overflow, bits move up by this much, and land in this mask.
    up: (usize, Vec<u64>),
    /// Where it does, they move down.
    down: (usize, Vec<u64>),
}

impl Search {
    fn new(space: &Space) -> Result<Self> {
        limits::at_most(space.work(), limits::HISTOGRAM_MOVES, "pairs of a solvable board and a button")?;
        let radices: Vec<usize> = space.radices().collect();
        let product = |digits: std::ops::Range<usize>| radices[digits].iter().product::<usize>();
        let has_room = |&low: &usize| product(0..low) < ENOUGH_BITS && product(0..low + 1) <= MOST_BITS;
        let low = (0..radices.len()).take_while(has_room).count();
        let (width, rows) = (product(0..low), product(low..radices.len()));

        let (mut moves, mut turns, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for amounts in space.moves() {
            let mut step = Move { high: Vec::new(), turns: Vec::new() };
            for (digit, &amount) in amounts.iter().enumerate().filter(|&(_, &amount)| amount != 0) {
                if digit >= low {
                    step.high.push((digit - low, amount.into(), product(low..digit)));
                    continue;
                }
                step.turns.push(*known.entry((digit, amount)).or_insert_with(|| {
                    turns.push(Turn::new(width, product(0..digit), radices[digit], amount.into()));
                    turns.len() - 1
                }));
            }
            moves.push(step);
        }
        let (mut reached, mut counts) = (BitMatrix::zeros(rows, width), vec![(0, 0); rows]);
        reached.flip(0, 0);
        counts[0].0 = 1;
        Ok(Self {
            reached,
            earlier: BitMatrix::zeros(rows, width),
            counts,
            high: radices[low..].into(),
            moves,
            turns,
        })
    }

    /// Allows one more press, and returns how many positions that adds.
    fn advance(&mut self) -> u64 {
        std::mem::swap(&mut self.reached, &mut self.earlier);
        // A row that gained nothing last time has already passed on all that it holds.
        let grew: Vec<bool> = self.counts.iter().map(|(now, before)| now > before).collect();
        self.counts.iter_mut().for_each(|(now, before)| *before = *now);
        simd::widened(
            #[inline(always)]
            || self.gather(&grew),
        );
        self.counts.iter().map(|(now, before)| (now - before) as u64).sum()
    }

    #[inline(always)]
    fn gather(&mut self, grew: &[bool]) {
        let stride = self.reached.stride();
        // A row with room on both sides, so that a shift is a window into it.
        let (mut padded, mut turned) = (vec![0; 3 * stride + 1], vec![0; 3 * stride + 1]);
        let mut digits = vec![0; self.high.len()];
        for row in 0..self.reached.rows() {
            let is_full = self.counts[row].0 == self.reached.columns();
            let target = self.reached.row_mut(row);
            target.copy_from_slice(self.earlier.row(row));
            for step in if is_full { &[] } else { &self.moves[..] } {
                let source = step.high.iter().fold(row, |source, &(digit, amount, unit)| {
                    let borrowed = if digits[digit] < amount { self.high[digit] } else { 0 };
                    source + borrowed * unit - amount * unit
                });
                if !grew[source] {
                    continue;
                }
                let mut arriving = self.earlier.row(source);
                if !step.turns.is_empty() {
                    padded[stride..][..stride].copy_from_slice(arriving);
                    for &turn in &step.turns {
                        self.turns[turn].apply(&padded, &mut turned[stride..][..stride]);
                        std::mem::swap(&mut padded, &mut turned);
                    }
                    arriving = &padded[stride..][..stride];
                }
                target.iter_mut().zip(arriving).for_each(|(target, arriving)| *target |= arriving);
            }
            self.counts[row].0 = bits::count_ones(target) as usize;
            for (digit, &radix) in digits.iter_mut().zip(&self.high) {
                *digit = if *digit + 1 == radix { 0 } else { *digit + 1 };
                if *digit != 0 {
                    break;
                }
            }
        }
    }
}

impl Turn {
    /// One unit of the digit is `unit` bits, in a row of `width`.
    fn new(width: usize, unit: usize, radix: usize, amount: usize) -> Self {
        let (mut up, mut down) = (vec![0; bits::words_for(width)], vec![0; bits::words_for(width)]);
        for bit in 0..width {
            bits::flip(if bit / unit % radix >= amount { &mut up } else { &mut down }, bit);
        }
        Self { up: (amount * unit, up), down: ((radix - amount) * unit, down) }
    }

    #[inline(always)]
    fn apply(&self, padded: &[u64], turned: &mut [u64]) {
        let stride = turned.len();
        let (from_below, from_above) = (64 * stride - self.up.0, 64 * stride + self.down.0);
        let (below, above) = (&padded[from_below / 64..][..=stride], &padded[from_above / 64..][..=stride]);
        let (up, down) = (&self.up.1[..stride], &self.down.1[..stride]);
        let window =
            |words: &[u64], at: usize, bit: usize| (words[at] >> bit) | (words[at + 1] << 1 << (63 - bit));
        for at in 0..stride {
            turned[at] =
                window(below, at, from_below % 64) & up[at] | window(above, at, from_above % 64) & down[at];
        }
    }
}
