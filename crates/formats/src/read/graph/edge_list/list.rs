//! The vertices and edges so far.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::syntax::Entry;
use crate::error::Result;
use crate::limits;
use crate::read::graph::edges::Labelled;
use crate::read::table::numbers::number;
use crate::settings::admit_name;

#[derive(Default)]
pub(super) struct List {
    /// As they first appear.
    pub labels: Vec<String>,
    /// Each label's hash, with its vertex.
    by_label: HashTable<(u64, usize)>,
    hasher: DefaultHashBuilder,
    /// How often each is named.
    pub mentions: Vec<usize>,
    pub edges: Vec<(usize, usize)>,
    pub arcs: Vec<(usize, usize)>,
}

impl List {
    pub fn find(&self, label: &str) -> Option<usize> {
        self.by_label
            .find(self.hasher.hash_one(label), |&(_, at)| self.labels[at] == label)
            .map(|&(_, at)| at)
    }

    pub fn vertex(&mut self, label: &str) -> Result<usize> {
        // A data frame writes `2.0` for 2 in a column that has a gap, and NumPy always does.
        if label.bytes().any(|byte| byte == b'.')
            && let Some(whole) = number(label).filter(|whole| whole.fract() == 0.0 && whole.abs() < 1e15)
        {
            return self.vertex(&(whole as i64).to_string());
        }
        let vertex = self.find(label).unwrap_or(self.labels.len());
        if vertex == self.labels.len() {
            admit_name(label)?;
            limits::at_most(vertex as u64 + 1, limits::WIRED_CELLS, "vertices")?;
            let hash = self.hasher.hash_one(label);
            self.by_label.insert_unique(hash, (hash, vertex), |&(hash, _)| hash);
            self.labels.push(label.into());
            self.mentions.push(0);
        }
        self.mentions[vertex] += 1;
        Ok(vertex)
    }

    /// Adds a line's vertices and edges, and gives its first vertex.
    pub fn add(&mut self, entry: &Entry) -> Result<usize> {
        let from = self.vertex(&entry.labels[0])?;
        for label in &entry.labels[1..] {
            limits::at_most(self.len() as u64 + 1, limits::WIRES / 2, "edges")?;
            let ends = (from, self.vertex(label)?);
            if entry.is_one_way { self.arcs.push(ends) } else { self.edges.push(ends) }
        }
        Ok(from)
    }

    /// The number of edges and arcs.
    pub fn len(&self) -> usize {
        self.edges.len() + self.arcs.len()
    }

    /// The labels, if all are whole numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.labels.iter().map(|label| label.parse().ok()).collect()
    }

    /// Vertices are in the order of their numbers if all labels are numbers, and else as they first appear.
    pub fn into_graph(mut self) -> Result<Labelled> {
        if let Some(numbers) = self.numbers().filter(|numbers| !numbers.is_sorted()) {
            let (mut order, mut position) = (Vec::from_iter(0..numbers.len()), vec![0; numbers.len()]);
            order.sort_by_key(|&vertex| numbers[vertex]);
            order.iter().enumerate().for_each(|(at, &vertex)| position[vertex] = at);
            for (a, b) in self.edges.iter_mut().chain(&mut self.arcs) {
                (*a, *b) = (position[*a], position[*b]);
            }
            self.labels = order.into_iter().map(|vertex| std::mem::take(&mut self.labels[vertex])).collect();
        }
        let mut graph = Labelled::new(self.labels.len())?;
        (graph.graph.edges, graph.graph.arcs, graph.labels) =
            (self.edges, self.arcs, Some(self.labels.into()));
        Ok(graph)
    }
}
