//! Values that the flags of several commands take.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use super::escape;
use super::exit::Failure;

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

/// The format that the extension of `--output` names, or else the one that was asked for. Any may go in a `.txt`.
pub fn format_of<F: Copy + PartialEq>(
    file: Option<&Path>,
    asked: Option<F>,
    named: &[(&str, F)],
) -> Result<Option<F>, Failure> {
    let Some(file) = file.filter(|file| file.as_os_str() != "-") else { return Ok(asked) };
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let failure = match (asked, named.iter().find(|(known, _)| *known == extension).map(|known| known.1)) {
        (Some(asked), Some(own)) if asked != own && extension != "txt" => {
            Failure::new(format!("--format contradicts the extension .{extension}"))
                .with_help("leave out --format, or write to a .txt file")
        }
        (None, None) => {
            let known = Vec::from_iter(named.iter().map(|known| known.0)).join(", .");
            Failure::new("cannot tell the format from this file's extension")
                .with_help(format!("end the name with one of .{known}; or add --format"))
        }
        (asked, own) => return Ok(asked.or(own)),
    };
    Err(failure.within(escape::path(file)))
}

/// The `--format` of a command whose report is for a person or for a program.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum TextOrJson {
    /// For a person
    Text,
    /// One object on one line for each board
    Json,
}
