//! A table read as boards, in a single pass that holds only a few rows as text.
//!
//! `words` is the table's vocabulary, with `cells` for the spellings and `forms` for boards that are
//! typed on one line. `scanner` turns each row into codes, whose meaning `alphabet` finds. Where the
//! boards end is found by `grids` from the text, or by `shaped` from a shape that is known. `boards` yields them.

mod alphabet;
mod boards;
mod cells;
mod first_line;
mod forms;
mod grids;
mod options;
mod scanner;
mod shaped;
mod words;

pub(super) use boards::{Boards, Layout, read_answers};
pub(super) use options::Options;
