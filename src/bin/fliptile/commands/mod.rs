//! One module for each command: its flags as `Args`, and `run`.

pub mod analyze;
pub mod check;
pub mod completions;
pub mod explain;
pub mod generate;
pub mod judge;
pub mod press;
pub mod solve;
pub mod stress;
