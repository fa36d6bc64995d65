//! Between a puzzle and the parameters of an address, which are the library's settings.

mod paste;
mod read;
mod reading;
#[cfg(test)]
mod released;
mod write;

pub use paste::{read_goal, read_onto};
pub use read::read_link;
pub use write::{file, write};
