//! The way back through a trellis, along the edges that lie on a lightest path.
//!
//! The forward pass gives each state its least weight. An edge is *tight* if it gives its end state that weight,
//! so the lightest paths are those along tight edges, traced back from the last state.

use super::sections::Sections;
use crate::minimize::lanes::Lane;

/// The edges on lightest paths, for each section.
pub(super) type Graph = Vec<Vec<u32>>;

/// Past this many edges or paths, a traceback follows one path alone.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// Beyond one for each section.
    pub edges: usize,
    pub paths: f64,
}

impl Breadth {
    pub const ONE_PATH: Self = Self { edges: 0, paths: 1.0 };
}

pub(super) struct Traceback {
    /// The least weight, or the greatest that a lane holds. `None` until the forward pass has reached the end.
    pub weight: Option<u64>,
    /// For the sections that have been traced, the last first. Each edge leads on to the end, but not all may
    /// come from the start.
    pub graph: Graph,
    /// Whether that has every lightest path.
    pub is_whole: bool,
    /// What is still allowed.
    breadth: Breadth,
    /// The states that it has come back to, each with its number of paths to the end.
    pub frontier: Vec<(usize, f64)>,
}

impl Traceback {
    pub fn new(breadth: Breadth) -> Self {
        Self { weight: None, graph: Vec::new(), is_whole: true, breadth, frontier: vec![(0, 1.0)] }
    }

    /// Goes back over one more section, given the tables before and after it. `costs` has k for each position.
    pub fn step<T: Lane>(&mut self, trellis: &Sections, costs: &[u32], before: &[T], after: &[T]) {
        let k = usize::from(trellis.modulus.get());
        let section = &trellis.sections[trellis.sections.len() - 1 - self.graph.len()];
        let weight = |edge: usize| {
            let cost =
                |position: usize| costs[position * k + usize::from(trellis.value(section, edge, position))];
            before[section.state_before(edge)].into()
                + section.positions.clone().map(|at| u64::from(cost(at))).sum::<u64>()
        };
        let mut tight = Vec::new();
        for &(state, paths) in &self.frontier {
            let edges = (0..section.leaving).map(|digit| digit * after.len() + state);
            tight.extend(
                edges
                    .filter(|&edge| section.leaving == 1 || weight(edge) == after[state].into())
                    .map(|edge| (edge, paths)),
            );
        }
        let paths: f64 = tight.iter().map(|&(_, paths)| paths).sum();
        self.breadth.edges = self.breadth.edges.saturating_sub(tight.len() - 1);
        if tight.len() > 1 && (self.breadth.edges == 0 || paths > self.breadth.paths) {
            tight.truncate(1);
            (self.is_whole, self.breadth.edges) = (false, 0);
        }
        self.graph.push(tight.iter().map(|&(edge, _)| edge as u32).collect());

        tight.iter_mut().for_each(|(edge, _)| *edge = section.state_before(*edge));
        tight.sort_by_key(|&(state, _)| state);
        let merged =
            tight.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|path| path.1).sum()));
        self.frontier = merged.collect();
    }

    /// For a checkpoint. Each list follows its length.
    pub fn to_words(&self) -> Vec<u64> {
        let mut words =
            vec![self.weight.unwrap_or(u64::MAX), self.is_whole.into(), self.breadth.edges as u64];
        words.push(self.frontier.len() as u64);
        words.extend(self.frontier.iter().flat_map(|&(state, paths)| [state as u64, paths.to_bits()]));
        for edges in &self.graph {
            words.push(edges.len() as u64);
            words.extend(edges.iter().map(|&edge| u64::from(edge)));
        }
        words
    }

    /// Takes up what [`to_words`](Self::to_words) gave.
    pub fn resume(&mut self, words: &[u64]) {
        let (&[weight, is_whole, edges, states], rest) =
            words.split_first_chunk().expect("a record is whole");
        let (frontier, mut rest) = rest.split_at(2 * states as usize);
        self.weight = Some(weight).filter(|&weight| weight != u64::MAX);
        (self.is_whole, self.breadth.edges) = (is_whole == 1, edges as usize);
        let state = |&[state, paths]: &[u64; 2]| (state as usize, f64::from_bits(paths));
        self.frontier = frontier.as_chunks().0.iter().map(state).collect();
        while let Some((&count, after)) = rest.split_first() {
            let edges;
            (edges, rest) = after.split_at(count as usize);
            self.graph.push(edges.iter().map(|&edge| edge as u32).collect());
        }
    }
}
