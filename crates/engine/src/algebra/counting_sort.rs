//! Counting sort, in two passes over the items: one counts their keys, and the other gives each its place.

pub(crate) struct Counts(Vec<u32>);

/// For each key, the end of the places that are still free. A last entry holds the total.
pub(crate) struct Places(Vec<u32>);

impl Counts {
    /// For fewer than 2^32 items, whose keys are below `keys`.
    pub fn new(keys: usize) -> Self {
        Self(vec![0; keys + 1])
    }

    #[inline(always)]
    pub fn add(&mut self, key: usize) {
        self.0[key] += 1;
    }

    pub fn into_places(mut self) -> Places {
        (1..self.0.len()).for_each(|key| self.0[key] += self.0[key - 1]);
        Places(self.0)
    }
}

impl Places {
    /// The last free place of this key, so items with equal keys end in reverse order.
    #[inline(always)]
    pub fn take(&mut self, key: usize) -> usize {
        self.0[key] -= 1;
        self.0[key] as usize
    }

    /// Once every item has its place: key i has those from `starts[i]` up to `starts[i + 1]`.
    pub fn into_starts(self) -> Vec<u32> {
        self.0
    }
}
