//! The minimum-fill order: always eliminate the variable whose neighbours lack the fewest edges among themselves.
//!
//! It takes several times as long to find as the minimum-degree order, and a wide system's tables are then ten to a
//! hundred times smaller. Each variable's *fill*, that number of edges, is kept up to date as edges come and go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::degrees::Hypergraph;
use crate::algebra::Stop;

/// The time is quadratic in a degree, and a system with so many neighbours to a variable has no narrow order.
const MOST_NEIGHBOURS: usize = 256;
/// Variables that are eliminated between two questions whether to stop.
const RUN: usize = 1 << 8;
/// 2^32 over the golden ratio. Its odd multiples shuffle the variables.
const SHUFFLE: u32 = 0x9e37_79b9;

#[derive(Clone)]
pub(super) struct Graph {
    neighbours: Vec<Vec<u32>>,
    /// `GONE` for a variable that is eliminated, or in no table.
    fill: Vec<u32>,
    is_marked: Vec<bool>,
}

const GONE: u32 = u32::MAX;

impl Graph {
    /// `None` if a variable has too many neighbours.
    pub fn new(tables: &mut Hypergraph) -> Option<Self> {
        let (variables, mut bucket) = (tables.variables(), Vec::new());
        let (neighbours, fill) = (vec![Vec::new(); variables], vec![GONE; variables]);
        let mut graph = Self { neighbours, fill, is_marked: vec![false; variables] };
        for (variable, neighbours) in graph.neighbours.iter_mut().enumerate() {
            tables.gather(variable, &mut bucket, neighbours);
            graph.fill[variable] = if bucket.is_empty() { GONE } else { 0 };
            if neighbours.len() > MOST_NEIGHBOURS {
                return None;
            }
        }
        for variable in 0..variables {
            graph.mark(variable, true);
            let around = &graph.neighbours[variable];
            let ends = around.iter().flat_map(|&other| &graph.neighbours[other as usize]);
            let edges = ends.filter(|&&end| graph.is_marked[end as usize]).count() / 2;
            graph.fill[variable] += (around.len() * around.len().saturating_sub(1) / 2 - edges) as u32;
            graph.mark(variable, false);
        }
        Some(graph)
    }

    /// Each `attempt` breaks the ties in another way. `None` if a variable would have `too_many` neighbours when
    /// its turn comes, or if it was stopped.
    pub fn order(mut self, attempt: u32, too_many: usize, stop: Stop) -> Option<Vec<u32>> {
        let shuffle = SHUFFLE.wrapping_mul(2 * attempt + 1);
        let key = |fill: u32, variable: u32| Reverse((fill, variable.wrapping_mul(shuffle), variable));
        let live = self.fill.iter().zip(0..).filter(|&(&fill, _)| fill != GONE);
        let mut queue = BinaryHeap::from_iter(live.map(|(&fill, variable)| key(fill, variable)));
        let (mut order, mut changed) = (Vec::with_capacity(queue.len()), Vec::new());
        while let Some(Reverse((fill, _, variable))) = queue.pop() {
            if fill != self.fill[variable as usize] {
                continue;
            }
            order.push(variable);
            if self.neighbours[variable as usize].len() >= too_many
                || order.len().is_multiple_of(RUN) && stop()
            {
                return None;
            }
            self.eliminate(variable, &mut changed);
            changed.sort_unstable();
            changed.dedup();
            let fills = changed.drain(..).map(|other| (self.fill[other as usize], other));
            queue.extend(fills.filter(|&(fill, _)| fill != GONE).map(|(fill, other)| key(fill, other)));
        }
        Some(order)
    }

    /// Makes its neighbours a clique, removes it, and lists the variables whose fill that changes.
    fn eliminate(&mut self, variable: u32, changed: &mut Vec<u32>) {
        let clique = std::mem::take(&mut self.neighbours[variable as usize]);
        for (at, &a) in clique.iter().enumerate() {
            if self.fill[variable as usize] == 0 {
                break;
            }
            self.mark(a as usize, true);
            for &b in &clique[at + 1..] {
                if !self.is_marked[b as usize] {
                    self.connect(a, b, changed);
                }
            }
            self.mark(a as usize, false);
        }
        for &other in &clique {
            let around = &mut self.neighbours[other as usize];
            // It lacked an edge to each of this one's neighbours outside the clique.
            self.fill[other as usize] -= (around.len() - clique.len()) as u32;
            around.retain(|&neighbour| neighbour != variable);
        }
        self.fill[variable as usize] = GONE;
        changed.extend(clique);
    }

    /// Adds an edge. The neighbours of `a` are marked.
    fn connect(&mut self, a: u32, b: u32, changed: &mut Vec<u32>) {
        let before = changed.len();
        changed.extend(self.neighbours[b as usize].iter().filter(|&&other| self.is_marked[other as usize]));
        let common = &changed[before..];
        common.iter().for_each(|&other| self.fill[other as usize] -= 1);
        for (end, other) in [(a as usize, b), (b as usize, a)] {
            self.fill[end] += (self.neighbours[end].len() - common.len()) as u32;
            self.neighbours[end].push(other);
        }
        self.is_marked[b as usize] = true;
    }

    fn mark(&mut self, variable: usize, is_marked: bool) {
        self.neighbours[variable].iter().for_each(|&other| self.is_marked[other as usize] = is_marked);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::Random;

    #[test]
    fn each_variable_has_the_least_fill_when_its_turn_comes() {
        let mut random = Random::new(1);
        for attempt in 0..20 {
            let (mut tables, mut edges, mut left) =
                (Hypergraph::new(40, 0), BTreeSet::new(), BTreeSet::new());
            for _ in 0..45 {
                let scope = BTreeSet::from_iter((0..=random.below(4)).map(|_| random.below(40) as u32));
                tables.add(&Vec::from_iter(scope.clone()), 2.0);
                edges.extend(pairs(&scope));
                left.extend(scope);
            }
            for variable in Graph::new(&mut tables).unwrap().order(attempt, 40, &|| false).unwrap() {
                let missing = |variable: u32| {
                    let around = left.iter().copied().filter(|&other| edges.contains(&(variable, other)));
                    Vec::from_iter(pairs(&around.collect()).filter(|pair| !edges.contains(pair)))
                };
                let added = missing(variable);
                assert_eq!(Some(added.len()), left.iter().map(|&other| missing(other).len()).min());
                edges.extend(added);
                assert!(left.remove(&variable));
            }
            assert!(left.is_empty());
        }
    }

    fn pairs(set: &BTreeSet<u32>) -> impl Iterator<Item = (u32, u32)> {
        set.iter().flat_map(|&a| set.iter().map(move |&b| (a, b))).filter(|(a, b)| a != b)
    }
}
