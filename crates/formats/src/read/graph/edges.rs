//! A graph as its file gives it.

use std::sync::Arc;

use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::store;
use crate::settings::Graph;
use crate::wording::{Setting, phrase};

pub(super) struct Labelled {
    pub graph: Graph,
    /// `None` where the vertices are numbered from 1.
    pub labels: Option<Arc<[String]>>,
    /// See `Settings::noted_names`.
    pub noted_names: Option<Arc<[String]>>,
}

impl Labelled {
    pub fn new(vertices: usize) -> Result<Self> {
        if vertices == 0 {
            return Err(Error::invalid("this graph has no vertex"));
        }
        limits::at_most(vertices as u64, limits::WIRED_CELLS, "vertices")?;
        Ok(Self { graph: Graph { vertices, ..Graph::default() }, labels: None, noted_names: None })
    }

    /// Refuses a count of vertices, which a few bytes can promise, if there is no memory for their labels.
    pub fn afford_labels(vertices: usize) -> Result<()> {
        /// A short string with its allocation, and the tables that it then stands in.
        const BYTES: u64 = 192;
        limits::afford(BYTES * vertices as u64)
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> Result<()> {
        let edges = &mut self.graph.edges;
        if edges.len() == edges.capacity() {
            limits::at_most(edges.len() as u64 + 1, limits::WIRES / 2, "edges")?;
            store::reserve(edges, 32, limits::WIRES as usize / 2)?;
        }
        edges.push((a, b));
        Ok(())
    }

    /// Refuses the entries of a matrix unless they mirror each other, or fill just one side of the diagonal.
    pub fn check_undirected(&mut self) -> Result<()> {
        let entries = &self.graph.edges;
        if entries.iter().all(|(row, column)| row <= column)
            || entries.iter().all(|(row, column)| row >= column)
        {
            return Ok(());
        }
        let Some((row, column)) = one_sided(&mut self.graph.edges) else { return Ok(()) };
        let (row, column) = (row + 1, column + 1);
        let message = format!(
            "the matrix is not symmetric: row {row} has column {column}, but row {column} lacks column {row}"
        );
        Err(Error::invalid(message)
            .with_help(phrase!["if each row is what one button flips, give it with ", Setting::Steps]))
    }
}

/// An edge that is not also given from its other end. It sorts them.
pub(super) fn one_sided(edges: &mut [(usize, usize)]) -> Option<(usize, usize)> {
    edges.sort_unstable();
    edges.iter().copied().find(|&(a, b)| edges.binary_search(&(b, a)).is_err())
}
