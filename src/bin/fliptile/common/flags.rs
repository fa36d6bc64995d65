//! Values that the flags of several commands take.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("give a whole number, 1 or more")
}

/// A time with its unit, or a number of seconds.
pub fn duration(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok())
}

/// Nine digits are few enough to type again.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// The `--format` of a command whose report is for a person or for a program.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum TextOrJson {
    /// For a person
    Text,
    /// One object on one line for each board
    Json,
}
