//! Input that a browser has decoded, so that a face which reads nothing else needs no tables of code pages.

use super::reading::Reading;
use super::sniff;
use super::source::Source;
use super::stream::Puzzles;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::settings::Settings;

/// The puzzles of a text in UTF-8, or of a PBM picture.
pub fn puzzles(settings: &Settings, input: &[u8]) -> Result<Reading<Puzzle>> {
    settings.check()?;
    Puzzles::new(sniff::open_text(Source::new(input))?, settings)?.into_reading()
}

/// The graphs of a text in UTF-8, each all lit.
pub fn graphs(settings: &Settings, input: &[u8]) -> Result<Reading<Puzzle>> {
    settings.check()?;
    Puzzles::of_graphs(Source::new(input), settings)?.into_reading()
}

/// Whether the input states rules of its own, as a puzzle file and a game of Flip do.
pub fn is_whole(input: &[u8]) -> bool {
    use sniff::Kind::{FlipIds, FlipSave, Json, Toml};
    sniff::open_text(Source::new(input))
        .is_ok_and(|opened| matches!(opened.kind, Json | Toml | FlipIds | FlipSave))
}
