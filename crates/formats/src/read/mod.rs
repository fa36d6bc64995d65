//! Reads boards, puzzles and answers.
//!
//! ```text
//! bytes -> text -> sniff -> a Parser -> Draft + Settings -> Puzzle
//! ```
//!
//! Each format has a parser (`typed`, `picture`, `puzzle_file`, `flip`, `graph`), which hands back a
//! plain `Draft` and knows nothing of the others. Typed boards, `steps` and graphs are readings of one `table`.
//! `assemble` joins a draft with the settings that were
//! asked for, `stream` does so for each puzzle as it arrives, and `reader` is the public face.

mod answers;
mod assemble;
mod buttons;
mod comments;
mod costs;
pub mod decoded;
mod doubt;
mod draft;
mod flip;
mod foreign;
mod graph;
mod json;
mod labels;
mod lines;
mod matrix_market;
mod picture;
mod puzzle_file;
mod reader;
mod reading;
mod screenshot;
mod setters;
mod sniff;
mod solution;
mod source;
mod steps;
mod store;
mod stream;
mod table;
mod text;
mod turns;
mod typed;

pub use answers::Answer;
pub use reader::Reader;
pub use reading::{Reading, Remark};
pub use screenshot::{Lattice, Screenshot};
pub use stream::Puzzles;
pub use text::Text;
