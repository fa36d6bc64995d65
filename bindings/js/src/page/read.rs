//! Hands an address's parameters to the library's reader, whose settings they are.

use fliptile::{Preset, Setting, Settings};
use fliptile_formats::write::PuzzleFile;
use wasm_bindgen::prelude::*;

use super::limits;
use super::types::Reading;
use super::wording::{refusal, remark};
use crate::calls::reply;
use crate::refusal::{Refusal, Result};

/// The board that the page opens with.
const FIRST_SIZE: &str = "5x5";

#[derive(Default)]
struct Request {
    settings: Settings,
    preset: Option<Preset>,
    /// A board is read as a file is, since it may be a game ID.
    board: Option<String>,
    has_cells: bool,
    remarks: Vec<String>,
}

pub fn read(parameters: Vec<(String, String)>) -> Result<String> {
    let mut request = Request::default();
    for (name, value) in parameters {
        request.take(&name, value).map_err(|refusal| refusal.about(&name))?;
    }
    if !request.has_cells && request.preset.is_none() {
        request.set(Setting::Size, FIRST_SIZE)?;
    }
    let Request { settings, preset, board, mut remarks, .. } = request;
    let (puzzle, more) = settings.to_puzzle(board.as_deref()).map_err(refusal)?;
    remarks.extend(more.iter().map(remark));
    let rules = puzzle.rules();
    limits::admit_rules(rules)?;
    // Besides a puzzle file, only a game ID brings its own buttons, and the length of its text limits those.
    let is_mixed = (0..rules.shape().places()).any(|cell| rules.states_of(cell) != rules.states());
    if is_mixed || rules.stencil().is_none() && board.is_some_and(|text| is_puzzle_file(&text)) {
        limits::admit_table(rules)?;
    }
    reply(&Reading { puzzle: PuzzleFile::new(&puzzle, preset).map_err(refusal)?, remarks })
}

/// JSON has braces, and TOML has keys with lists or quoted texts. A typed board or a game ID has neither.
#[wasm_bindgen]
pub fn is_puzzle_file(text: &str) -> bool {
    text.trim_start().starts_with('{')
        || text.contains("\":")
        || text
            .lines()
            .filter_map(|line| line.split_once('='))
            .any(|(key, _)| Setting::named(key.trim()).is_some())
}

impl Request {
    fn take(&mut self, name: &str, value: String) -> Result<()> {
        // Not an error: sites add their own parameters to the links that pass through them.
        let Some(setting) = Setting::named(name) else {
            self.remarks.push(format!("the parameter \"{name:.40}\" is not known, and was ignored"));
            return Ok(());
        };
        limits::admit(setting, &value)?;
        if matches!(setting, Setting::Board | Setting::Lit | Setting::Size)
            && std::mem::replace(&mut self.has_cells, true)
        {
            return Err(Refusal::new("only one of board, lit and size may be given"));
        }
        match setting {
            Setting::Board => self.board = Some(value),
            // `lit=1` is a size here, and no yes.
            Setting::Lit => {
                self.set(Setting::Size, &value)?;
                self.set(Setting::Lit, "yes")?;
            }
            Setting::Preset => {
                self.preset = Some(value.parse().map_err(refusal)?);
                self.set(setting, &value)?;
            }
            _ => self.set(setting, &value)?,
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting, value: &str) -> Result<()> {
        let remarks = self.settings.set(setting, value).map_err(refusal)?;
        self.remarks.extend(remarks.iter().map(remark));
        Ok(())
    }
}
