//! An edge list: on each line two labels and any weight, `a-b`, `a->b`, or a label, a colon and its
//! neighbours. A label alone is a vertex.
//!
//! Any two words make an edge, so this reading cannot fail as the others do. `heading` finds what stands
//! above the edges, `syntax` cuts each line, `list` gathers them, and `counts` and `doubts` refuse a text that reads as
//! another graph too.

mod counts;
mod doubts;
mod heading;
mod list;
mod read;
mod syntax;

pub(super) use heading::has_usual_heading;
pub(super) use read::read;
