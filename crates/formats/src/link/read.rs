//! Reads a link's parameters.

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::Puzzle;
use crate::read::Remark;
use crate::settings::{Settings, Value};
use crate::wording::{Setting, SettingExt, phrase};

/// Names, each with its value. An empty value says yes.
pub type Parameters = Vec<(String, String)>;

/// The board of a link that tells none.
const USUAL_SIZE: &str = "5x5";

/// The puzzle of a link, and what was assumed in reading it.
///
/// # Errors
/// If a parameter is not known, or they make no puzzle.
pub fn read(parameters: &[(String, String)]) -> Result<(Puzzle, Vec<Remark>)> {
    let (mut keys, mut board, mut starts) = (Vec::new(), None, 0);
    for (name, value) in parameters {
        let (setting, text) = (Setting::named(name), Value::from(value.as_str()));
        starts += usize::from(matches!(setting, Some(Setting::Board | Setting::Lit | Setting::Size)));
        match setting {
            // It is read as a file is, since it may be one, or a game ID.
            Some(Setting::Board) => board = Some(value.as_str()),
            // `lit=1` is a size here, and no yes.
            Some(Setting::Lit) => keys.extend([("size".into(), text), ("lit".into(), "yes".into())]),
            Some(wiring)
                if wiring.is_wiring_text() || matches!(wiring, Setting::Buttons | Setting::Edges) =>
            {
                let message = phrase!["a link gives such buttons as a JSON puzzle file, in ", Setting::Board];
                return Err(Error::invalid(message).about(wiring, &[]));
            }
            _ => keys.push((name.clone(), text)),
        }
    }
    if starts > 1 {
        return Err(Error::invalid("only one of board, lit and size may be given"));
    } else if starts == 0 && !keys.iter().any(|(name, _)| name == "preset") {
        keys.push(("size".into(), USUAL_SIZE.into()));
    }
    let mut settings = Settings::default();
    let mut remarks = settings.set_keys(keys)?;
    // A link parts its board's rows with slashes. So cells with none are one row, though they would fill a square.
    let as_row = |error| match board.filter(|cells| !cells.is_empty()) {
        Some(cells) => settings.to_puzzle(Some(&format!("{cells}/"))).map_err(|_| error),
        None => Err(error),
    };
    let (puzzle, more) = settings.to_puzzle(board).or_else(as_row)?;
    remarks.extend(more);
    Ok((puzzle, remarks))
}
