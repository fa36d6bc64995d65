//! What the web page needs beyond the package's calls. None of it is promised to anyone else.
//!
//! The page holds its puzzle as a JSON puzzle file, and passes that as `file`.

mod layout;
mod limits;
mod read;
mod screenshot;
mod types;
mod wording;

use fliptile::{Preset, Puzzle, Settings};
use fliptile_formats::write::PuzzleFile;
use wasm_bindgen::prelude::*;

use crate::calls::reply;
use crate::refusal::Result;
use types::{Catalog, Entry};
use wording::refusal;

/// The presets that the page plays, and the page's limits.
#[wasm_bindgen]
pub fn catalog() -> Result<String> {
    let entry = |preset: &Preset| Entry { name: preset.name(), description: preset.description() };
    let is_played = |preset: &&Preset| limits::unplayed(&preset.rules()).is_none();
    reply(&Catalog {
        presets: Preset::all().iter().filter(is_played).map(entry).collect(),
        longest_side: limits::SIDE,
        most_dials: limits::TABLE_SIDE,
    })
}

/// The `Reading` of an address's parameters, which are a list of names, each with its value.
#[wasm_bindgen]
pub fn read(parameters: &str) -> Result<String> {
    read::read(serde_json::from_str(parameters)?)
}

/// The grid in a picture, and its cells.
#[wasm_bindgen]
pub fn read_screenshot(rgba: &[u8], request: &str) -> Result<String> {
    reply(&screenshot::read(rgba, &serde_json::from_str(request)?).map_err(refusal)?)
}

/// The file as the library writes it.
#[wasm_bindgen]
pub fn rewrite(file: &str) -> Result<String> {
    let puzzle = open(file)?;
    limits::admit_rules(puzzle.rules())?;
    reply(&PuzzleFile::new(&puzzle, None).map_err(refusal)?)
}

/// Where the cells are drawn.
#[wasm_bindgen]
pub fn layout(file: &str, is_preset: bool) -> Result<String> {
    reply(&layout::of(&open(file)?, is_preset))
}

/// The cells that a button turns.
#[wasm_bindgen]
pub fn reach(file: &str, button: usize) -> Result<String> {
    reply(&Vec::from_iter(open(file)?.rules().steps_of(button).into_iter().map(|(cell, _)| cell)))
}

fn open(file: &str) -> Result<Puzzle> {
    // The user has never seen this text, so a place in it would tell nothing.
    let unplaced = |error| {
        let mut refusal = refusal(error);
        (refusal.0.line, refusal.0.excerpt) = (None, None);
        refusal
    };
    Ok(Settings::default().to_puzzle(Some(file)).map_err(unplaced)?.0)
}
