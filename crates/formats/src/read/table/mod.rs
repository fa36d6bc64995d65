//! The one table under typed boards, tables of steps, adjacency matrices and edge lists.
//!
//! `records` finds the text of each row, with `lists` for those in brackets, and `ahead` queues them.
//! `fields` cuts a row. `body` finds the first row, `head` the heading and the labels, and `titles` what
//! may be skipped. `sheet` joins them. What counts as a value is each reading's own `Vocabulary`;
//! `numbers` is the reading for steps and matrices.

mod ahead;
mod body;
pub(super) mod fields;
pub(super) mod head;
mod lists;
pub(super) mod numbers;
mod records;
mod row;
mod sheet;
mod titles;
mod vocabulary;

pub(super) use records::narrow;
pub(super) use row::{Form, Item, Row, size_of};
pub(super) use sheet::{Next, Sheet, unclear_blanks};
pub(super) use vocabulary::Vocabulary;
