//! The vertices and edges so far.

use hashbrown::HashMap;

use super::syntax::Entry;
use crate::error::Result;
use crate::limits;
use crate::read::graph::edges::{self, Labelled};
use crate::read::table::numbers::number;
use crate::settings::admit_name;

#[derive(Default)]
pub(super) struct List {
    /// As they first appear.
    pub labels: Vec<String>,
    by_label: HashMap<String, usize>,
    /// How often each is named.
    pub mentions: Vec<u32>,
    pub edges: Vec<(usize, usize)>,
    pub arcs: Vec<(usize, usize)>,
    /// The empty fields that start each line.
    pub margin: usize,
}

impl List {
    pub fn new(margin: usize) -> Self {
        Self { margin, ..Self::default() }
    }

    pub fn one_sided(&self) -> Option<(usize, usize)> {
        edges::one_sided(&mut self.edges.clone())
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.by_label.get(label).copied()
    }

    pub fn vertex(&mut self, label: &str) -> Result<usize> {
        // A data frame writes `2.0` for 2 in a column that has a gap, and NumPy always does.
        if label.contains('.')
            && let Some(whole) = number(label).filter(|whole| whole.fract() == 0.0 && whole.abs() < 1e15)
        {
            return self.vertex(&(whole as i64).to_string());
        }
        let vertex = self.find(label).unwrap_or(self.labels.len());
        if vertex == self.labels.len() {
            admit_name(label)?;
            limits::at_most(vertex as u64 + 1, limits::WIRED_CELLS, "vertices")?;
            self.by_label.insert(label.into(), vertex);
            self.labels.push(label.into());
            self.mentions.push(0);
        }
        self.mentions[vertex] = self.mentions[vertex].saturating_add(1);
        Ok(vertex)
    }

    /// Adds a line's vertices and edges, and gives its first vertex.
    pub fn add(&mut self, entry: &Entry) -> Result<usize> {
        let from = self.vertex(&entry.from)?;
        for label in &entry.to {
            limits::at_most((self.edges.len() + self.arcs.len()) as u64 + 1, limits::WIRES / 2, "edges")?;
            let ends = (from, self.vertex(label)?);
            if entry.is_one_way { self.arcs.push(ends) } else { self.edges.push(ends) }
        }
        Ok(from)
    }

    /// The labels, if all are whole numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.labels.iter().map(|label| label.parse().ok()).collect()
    }

    /// Vertices are in the order of their numbers if all labels are numbers, and else as they first appear.
    pub fn into_graph(mut self) -> Result<Labelled> {
        let mut order = Vec::from_iter(0..self.labels.len());
        if let Some(numbers) = self.numbers() {
            order.sort_by_key(|&vertex| numbers[vertex]);
        }
        let mut position = vec![0; order.len()];
        order.iter().enumerate().for_each(|(at, &vertex)| position[vertex] = at);
        self.edges
            .iter_mut()
            .chain(&mut self.arcs)
            .for_each(|(a, b)| (*a, *b) = (position[*a], position[*b]));
        let mut graph = Labelled::new(order.len())?;
        (graph.graph.edges, graph.graph.arcs) = (self.edges, self.arcs);
        graph.labels =
            Some(order.into_iter().map(|vertex| std::mem::take(&mut self.labels[vertex])).collect());
        Ok(graph)
    }
}
