//! The graph of lightest paths: its smallest path in the buttons' own order, or all of its paths.

use super::sections::{Section, Sections};
use super::traceback::Graph;
use crate::algebra::modulus::Residue;

/// A graph in which each edge lies on a path from the start to the end.
pub(super) struct Paths<'a> {
    trellis: &'a Sections,
    graph: Graph,
}

impl<'a> Paths<'a> {
    /// Each edge of `graph` leads on to the end.
    pub fn new(trellis: &'a Sections, graph: Graph) -> Self {
        let mut paths = Self { trellis, graph };
        for at in 1..paths.graph.len() {
            paths.prune(at, Section::state_before, at - 1, Section::state_after);
        }
        paths
    }

    /// Keeps the paths whose value at this position has the least rank.
    pub fn keep_least(&mut self, position: usize, rank: impl Fn(Residue) -> u16) {
        let at = self.trellis.sections.partition_point(|section| section.positions.end <= position);
        let rank =
            |edge: &u32| rank(self.trellis.value(&self.trellis.sections[at], *edge as usize, position));
        let (edges, count) = (self.graph[at].len(), self.graph.len());
        if edges == 1 {
            return;
        }
        let least = self.graph[at].iter().map(rank).min();
        self.graph[at].retain(|edge| Some(rank(edge)) == least);
        if self.graph[at].len() < edges {
            // The loss spreads both ways, until some section loses nothing.
            (at + 1..count).find(|&at| !self.prune(at, Section::state_before, at - 1, Section::state_after));
            (0..at).rfind(|&at| !self.prune(at, Section::state_after, at + 1, Section::state_before));
        }
    }

    /// Drops the edges of one section that meet none of its neighbour's, and says whether there were any.
    fn prune(
        &mut self,
        at: usize,
        edge_state: fn(&Section, usize) -> usize,
        neighbour: usize,
        neighbours_state: fn(&Section, usize) -> usize,
    ) -> bool {
        let (sections, edges) = (&self.trellis.sections, self.graph[at].len());
        if edges == 1 {
            return false;
        }
        let met =
            self.graph[neighbour].iter().map(|&edge| neighbours_state(&sections[neighbour], edge as usize));
        let mut met = Vec::from_iter(met);
        met.sort_unstable();
        self.graph[at].retain(|&edge| met.binary_search(&edge_state(&sections[at], edge as usize)).is_ok());
        self.graph[at].len() < edges
    }

    /// The codeword of each path.
    pub fn words(mut self) -> impl Iterator<Item = Vec<Residue>> {
        let sections = &self.trellis.sections;
        for (edges, section) in self.graph.iter_mut().zip(sections) {
            edges.sort_by_cached_key(|&edge| section.state_before(edge as usize));
        }
        // Depth first: for each section so far, its edges that leave the path's state. The first is on the path.
        let mut stack = Vec::new();
        let mut has_more = true;
        std::iter::from_fn(move || {
            let chosen =
                |stack: &[std::ops::Range<usize>], at: usize| self.graph[at][stack[at].start] as usize;
            if !has_more {
                return None;
            }
            for at in stack.len()..sections.len() {
                let state =
                    at.checked_sub(1).map_or(0, |last| sections[last].state_after(chosen(&stack, last)));
                let below = |state| {
                    self.graph[at].partition_point(|&edge| sections[at].state_before(edge as usize) < state)
                };
                stack.push(below(state)..below(state + 1));
            }
            let word = self.trellis.word((0..sections.len()).map(|at| chosen(&stack, at)));
            while stack.last_mut().is_some_and(|edges| edges.next().is_some() && edges.start == edges.end) {
                stack.pop();
            }
            has_more = !stack.is_empty();
            Some(word)
        })
    }
}
