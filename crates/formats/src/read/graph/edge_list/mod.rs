//! An edge list: on each line two labels and any weight, `a-b`, `a->b`, or a label, a colon and its
//! neighbours. A label alone is a vertex.
//!
//! Any two words make an edge, so this reading cannot fail as the others do. It is strict instead: the edges
//! stand in one block, and all are written alike. `heading` finds what stands above them, `syntax` cuts each
//! line, `list` gathers them, and `doubts` and `names` refuse a text that reads as another graph too.

mod doubts;
mod heading;
mod list;
mod names;
mod read;
mod syntax;

pub(super) use heading::has_usual_heading;
pub(super) use read::read;
