//! Disjoint sets of numbers: union-find, with path halving.

/// A partition of the numbers below some count.
pub struct Sets {
    parents: Vec<u32>,
    count: usize,
}

impl Sets {
    /// Each number below `count` in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect(), count }
    }

    /// How many sets there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The least member of this one's set.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Makes one set of those that hold these members.
    pub fn join(&mut self, members: impl IntoIterator<Item = usize>) {
        let mut joined = None;
        for member in members {
            let root = self.find(member);
            let other = joined.unwrap_or(root);
            self.count -= usize::from(root != other);
            self.parents[root.max(other)] = root.min(other) as u32;
            joined = Some(root.min(other));
        }
    }
}
