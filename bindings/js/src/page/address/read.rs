//! Hands an address's parameters to the library's reader, whose settings they are.

use fliptile::format::{self, Reader};
use fliptile::{Preset, Setting};

use super::reading::{Parameters, Reading};
use crate::page::limits;
use crate::page::problem::{self, Problem, Result};
use crate::page::puzzle::Puzzle;

/// The board that the page opens with.
const FIRST_SIZE: &str = "5x5";

#[derive(Default)]
struct Request {
    reader: Reader,
    preset: Option<Preset>,
    /// A board is read as a file is, since it may be a game ID.
    board: Option<String>,
    has_cells: bool,
    remarks: Vec<String>,
}

/// A link parts its board's rows with slashes. So cells with none are one row, though they would fill a square.
pub fn read_link(parameters: Parameters) -> Result<Reading> {
    let mut as_row = parameters.clone();
    as_row.iter_mut().filter(|(name, _)| name == "board").for_each(|(_, cells)| cells.push('/'));
    read(parameters).or_else(|problem| read(as_row).map_err(|_| problem))
}

pub fn read(parameters: Parameters) -> Result<Reading> {
    let mut request = Request::default();
    for (name, value) in parameters {
        request.take(&name, value).map_err(|problem| problem.within(&name))?;
    }
    let Request { mut reader, preset, board, has_cells, mut remarks } = request;
    if !has_cells && preset.is_none() {
        reader.set(Setting::Size, FIRST_SIZE)?;
    }
    let reading = board.as_deref().map_or_else(|| reader.read_settings(), |text| reader.read_text(text))?;
    let read = only_one(reading, &mut remarks)?;
    limits::admit_shape(read.rules().shape())?;
    // Besides a puzzle file, only a game ID brings its own buttons.
    let flip =
        board.filter(|text| preset.is_none() && read.rules().stencil().is_none() && !is_puzzle_file(text));
    Ok(Reading { puzzle: Puzzle::of(&read, preset, flip.map(|id| id.trim().into()))?, remarks })
}

/// JSON has braces, and TOML has keys with lists or quoted texts. A typed board or a game ID has neither.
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
            return Err(Problem::new("only one of board, lit and size may be given"));
        }
        if setting == Setting::Preset {
            self.preset = Some(value.parse()?);
        }
        if setting == Setting::Board {
            self.board = Some(value);
            return Ok(());
        }
        // `lit=1` is a size here, and no yes.
        if setting == Setting::Lit {
            self.reader.set(Setting::Size, &*value)?;
        }
        let value = if setting == Setting::Lit { "yes".into() } else { value };
        self.remarks.extend(self.reader.set(setting, value)?.iter().map(problem::remark));
        Ok(())
    }
}

fn only_one<T>(reading: format::Reading<T>, remarks: &mut Vec<String>) -> Result<T> {
    remarks.extend(reading.remarks().iter().map(problem::remark));
    match <[T; 1]>::try_from(reading.into_items()) {
        Ok([item]) => Ok(item),
        Err(items) => {
            Err(Problem::new(format!("the text holds {} boards, but the page shows one", items.len())))
        }
    }
}
