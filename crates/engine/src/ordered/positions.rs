//! The positions that a search has seen, held whole, so that no two are ever taken for one.

use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};

pub(super) struct Positions {
    words: usize,
    /// End to end, in the order of their numbers.
    keys: Vec<u64>,
    index: HashTable<u32>,
    hasher: hashbrown::DefaultHashBuilder,
}

impl Positions {
    /// For positions of so many words.
    pub fn new(words: usize) -> Self {
        Self { words, keys: Vec::new(), index: HashTable::new(), hasher: Default::default() }
    }

    /// The position's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, position: &[u64]) -> (usize, bool) {
        let Self { words, keys, index, hasher } = self;
        let (next, stored) = (index.len(), |number: &u32| stored(keys, *words, *number));
        match index.entry(
            hash(hasher, position),
            |at| stored(at).iter().eq(position),
            |at| hash(hasher, stored(at)),
        ) {
            Entry::Occupied(entry) => (*entry.get() as usize, false),
            Entry::Vacant(entry) => {
                entry.insert(next as u32);
                keys.extend(position);
                (next, true)
            }
        }
    }

    #[inline]
    pub fn find(&self, position: &[u64]) -> Option<usize> {
        let is_same = |number: &u32| stored(&self.keys, self.words, *number).iter().eq(position);
        self.index.find(hash(&self.hasher, position), is_same).map(|&number| number as usize)
    }

    /// With so many more for each position, and while its lists double.
    pub fn bytes(&self, beside: usize) -> usize {
        const OF_THE_INDEX: usize = 9;
        2 * self.index.len() * (8 * self.words + OF_THE_INDEX + beside)
    }
}

#[inline(always)]
fn stored(keys: &[u64], words: usize, number: u32) -> &[u64] {
    &keys[number as usize * words..][..words]
}

#[inline(always)]
fn hash(hasher: &impl BuildHasher, position: &[u64]) -> u64 {
    position.iter().fold(0, |hash, word| hasher.hash_one(hash ^ word))
}
