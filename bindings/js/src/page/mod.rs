//! What the web page needs beyond the package's calls. None of it is promised to anyone else.
//!
//! The page holds its puzzle as a JSON puzzle file, and passes that as `file`.

mod layout;
mod limits;
mod read;
mod screenshot;
mod tasks;
mod types;
mod wording;

use fliptile::{Preset, Puzzle, Settings};
use fliptile_formats::link;
use fliptile_formats::read::decoded;
use fliptile_formats::write::LevelFile;
use wasm_bindgen::prelude::*;

use crate::refusal::Result;
use crate::reply::reply;
use crate::watcher::Watcher;
use types::{Catalog, Entry, Writing};
use wording::refusal;

/// The presets, and the page's limits.
#[wasm_bindgen]
pub fn catalog() -> Result<String> {
    let entry = |preset: &Preset| Entry { name: preset.name(), description: preset.description() };
    reply(&Catalog {
        presets: Preset::all().iter().map(entry).collect(),
        longest_side: limits::SIDE,
        most_dials: limits::TABLE_SIDE,
    })
}

/// The `Reading` of an address's parameters, which are a list of names, each with its value.
#[wasm_bindgen]
pub fn read_link(parameters: &str) -> Result<String> {
    read::link(serde_json::from_str(parameters)?)
}

/// The `Reading` of a text in UTF-8, or else of the `ReadRequest`'s keys alone.
#[wasm_bindgen]
pub fn read(text: Option<Vec<u8>>, request: &str) -> Result<String> {
    read::text(text.as_deref(), serde_json::from_str(request)?)
}

/// Whether a text states rules of its own.
#[wasm_bindgen]
pub fn is_whole(text: &[u8]) -> bool {
    decoded::is_whole(text)
}

/// The grid in a picture, and its cells.
#[wasm_bindgen]
pub fn read_screenshot(rgba: &[u8], request: &str) -> Result<String> {
    reply(&screenshot::read(rgba, &serde_json::from_str(request)?).map_err(refusal)?)
}

/// The file and its link, as the library writes them.
#[wasm_bindgen]
pub fn write(file: &str) -> Result<String> {
    let puzzle = open(file)?;
    limits::admit_rules(puzzle.rules())?;
    let link = link::write(&puzzle).map_err(refusal)?;
    reply(&Writing { puzzle: LevelFile::whole(&puzzle).map_err(refusal)?, link })
}

/// The report on a `Request`, which is one to solve, press, explain or generate one level.
#[wasm_bindgen]
pub fn task(file: &str, request: &str, watcher: Watcher) -> Result<String> {
    tasks::run(&open(file)?, serde_json::from_str(request)?, &watcher.budget())
}

/// Where the cells are drawn.
#[wasm_bindgen]
pub fn layout(file: &str) -> Result<String> {
    reply(&layout::of(&open(file)?))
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
