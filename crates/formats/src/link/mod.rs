//! A puzzle as the parameters of a link. Each is a setting under its flag's name, or a level's `name` or `par`.

mod read;
mod write;

pub use read::{Parameters, read};
pub use write::write;
