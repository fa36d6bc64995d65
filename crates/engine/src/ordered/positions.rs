//! The positions that a search has seen, held whole, so that no two are ever taken for one.

use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};

use crate::limits;

pub(super) struct Positions {
    words: usize,
    /// End to end, in the order of their numbers.
    keys: Vec<u64>,
    index: HashTable<u32>,
    hasher: hashbrown::DefaultHashBuilder,
    is_denied: bool,
}

impl Positions {
    /// For positions of so many words.
    pub fn new(words: usize) -> Self {
        Self {
            words,
            keys: Vec::new(),
            index: HashTable::new(),
            hasher: Default::default(),
            is_denied: false,
        }
    }

    /// The position's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, position: &[u64]) -> (usize, bool) {
        // Half way to the next doubling, which leaves a search the time to stop.
        if 4 * self.index.len() == 3 * self.index.capacity() {
            self.is_denied |= limits::afford(2 * self.bytes() as u64).is_err();
        }
        let Self { words, keys, index, hasher, .. } = self;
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

    /// Whether more fit in so many bytes, and in what the system grants.
    pub fn has_room(&self, bytes: usize) -> bool {
        !self.is_denied && self.bytes() < bytes
    }

    /// With what a search keeps beside each, and while the lists double.
    fn bytes(&self) -> usize {
        const BESIDE: usize = 21;
        2 * self.index.len() * (8 * self.words + BESIDE)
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
