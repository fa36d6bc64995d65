//! Graphs: graph6 and sparse6, DIMACS, Matrix Market, adjacency matrices and edge lists.
//!
//! A loop, a repeated edge and a weight change nothing, and only an arrow goes one way. The vertices keep
//! the file's own labels.

mod adjacency;
mod dimacs;
mod edge_list;
mod edges;
mod graph6;
mod graphs;
mod others;

pub(super) use graphs::{Graphs, may_be_a_line_of_one};
