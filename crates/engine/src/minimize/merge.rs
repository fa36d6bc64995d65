//! Column merging: buttons that every choice treats alike become one term.
//!
//! Button j is pressed in the solution with choice c when base_j + <column_j, c> = 1 (mod 2). Among the buttons
//! with one column, let u be those that the base leaves alone and p those that it presses. Whatever c is, min(u, p)
//! of them are pressed; the rest become a term with count u - p. A button counts as often as its price says. Groups are kept apart. The million buttons of
//! 999 x 999 have 1,414 distinct columns.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use hashbrown::hash_table::{Entry, HashTable};

use super::terms::Terms;
use super::watch::Watch;
use crate::algebra::affine::Affine;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::coset::Coset;
use crate::algebra::simd;

pub(super) struct Merged {
    pub terms: Terms,
    /// What every choice weighs beside its terms.
    pub floor: u64,
    /// If false, memory ran out, and the later buttons are left out of the weight.
    pub whole: bool,
}

pub(super) fn nanoseconds(words: usize) -> f64 {
    /// Measured: 64 lookups in the hash table.
    const PER_WORD: f64 = 450.0;
    PER_WORD * words as f64
}

/// Takes about `bytes` at most. `None` if it was stopped.
///
/// Buttons that cancel exactly leave no term, and may leave ties that no term tells apart. With `keep_ties`
/// they leave two opposite terms instead, unless they weigh nothing.
pub(super) fn merge(coset: Coset, bytes: usize, keep_ties: bool, watch: &Watch) -> Option<Merged> {
    let mut table = Table::new(coset.span.dimension(), 64 * coset.base.len());
    let most = bytes / (8 * table.stride + 32);
    let (mut tiles, mut column) = (vec![[0; 64]; table.stride], vec![0; table.stride]);
    let (mut floor, mut at) = (0, 0usize);
    let ended = coset.span.each_block(&mut |block| {
        simd::widened(
            #[inline(always)]
            || {
                for word in 0..block.stride() {
                    if table.groups.len() >= most || (at.is_multiple_of(64) && watch.stopped()) {
                        return ControlFlow::Break(());
                    }
                    let (base, [low, high]) = (coset.base[at], (coset.groups)(at));
                    let touched = (0..block.rows()).fold(0, |any, row| any | block.row(row)[word]);
                    let price =
                        |bit: usize| coset.prices.get(64 * at + bit).map_or(1, |&price| u64::from(price));
                    floor += match coset.prices {
                        [] => (base & !touched).count_ones().into(),
                        _ => bits::ones_in(base & !touched).map(price).sum::<u64>(),
                    };
                    for (index, tile) in tiles.iter_mut().enumerate() {
                        *tile = block.tile_columns(64 * index, word);
                    }
                    for bit in bits::ones_in(touched) {
                        column.iter_mut().zip(&tiles).for_each(|(word, tile)| *word = tile[bit]);
                        let group = ((low >> bit) & 1) | (((high >> bit) & 1) << 1);
                        table.tally(&column, group as u8)[(base >> bit) as usize & 1] += price(bit);
                    }
                    at += 1;
                }
                ControlFlow::Continue(())
            },
        )
    });
    (!watch.stopped()).then(|| table.finish(floor, ended.is_continue(), keep_ties, coset.symmetries))
}

struct Table {
    dimension: usize,
    stride: usize,
    hasher: hashbrown::DefaultHashBuilder,
    index: HashTable<u32>,
    columns: Vec<u64>,
    groups: Vec<u8>,
    /// The buttons that the base leaves alone, and those that it presses.
    tallies: Vec<[u64; 2]>,
}

impl Table {
    fn new(dimension: usize, buttons: usize) -> Self {
        /// Room that is made at once, which spares a small board all its rehashing.
        const FIRST_ROOM: usize = 3500;
        let (hasher, columns, groups, tallies) = Default::default();
        let index = HashTable::with_capacity(buttons.min(FIRST_ROOM));
        Self { dimension, stride: bits::words_for(dimension), hasher, index, columns, groups, tallies }
    }

    #[inline(always)]
    fn tally(&mut self, column: &[u64], group: u8) -> &mut [u64; 2] {
        let hash = |column: &[u64]| column.iter().fold(0, |hash, word| self.hasher.hash_one(hash ^ word));
        let stored = |term: u32| &self.columns[term as usize * self.stride..][..self.stride];
        let same = |&term: &u32| self.groups[term as usize] == group && stored(term).iter().eq(column);
        let term = match self.index.entry(hash(column), same, |&term| hash(stored(term))) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(self.groups.len() as u32);
                self.columns.extend(column);
                self.groups.push(group);
                self.tallies.push([0; 2]);
                self.groups.len() - 1
            }
        };
        &mut self.tallies[term]
    }

    fn finish(self, mut floor: u64, whole: bool, keep_ties: bool, symmetries: &[Affine]) -> Merged {
        let (mut columns, mut counts, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        for (term, &[unpressed, pressed]) in self.tallies.iter().enumerate() {
            let cancelled = if keep_ties && unpressed == pressed { 0 } else { unpressed.min(pressed) };
            floor += cancelled;
            let remaining = [(unpressed - cancelled) as i64, -((pressed - cancelled) as i64)];
            for count in remaining.into_iter().filter(|&count| count != 0) {
                columns.extend(&self.columns[term * self.stride..][..self.stride]);
                counts.push(count);
                groups.push(self.groups[term]);
            }
        }
        let columns = BitMatrix::from_clean_words(counts.len(), self.dimension, columns.into());
        Merged { terms: Terms { columns, counts, groups, symmetries: symmetries.into() }, floor, whole }
    }
}
