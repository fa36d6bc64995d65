//! What the page takes. Each cell is an element, and reading and pressing run on the page's own thread,
//! so these are far below the library's limits. The table in `docs/web.md` repeats them.

use fliptile::{ErrorKind, Rules, Setting, Shape, format};

use super::wording::refusal;
use crate::refusal::{Refusal, Result};

/// Rows or columns of a grid.
pub const SIDE: usize = 100;
/// Bytes of a board's text.
const TEXT_BYTES: usize = 256 << 10;
/// Cells of a drawn stencil.
const STENCIL_CELLS: usize = 255;
/// Dials, or buttons, of a puzzle that is no grid.
pub const TABLE_SIDE: usize = 100;

pub fn admit_table(rules: &Rules) -> Result<()> {
    if rules.shape().places().max(rules.button_shape().places()) > TABLE_SIDE {
        return Err(too_large(format!(
            "this page takes at most {TABLE_SIDE} dials and {TABLE_SIDE} buttons"
        )));
    }
    Ok(())
}

/// Which of these rules the page does not play, if any.
pub fn unplayed(rules: &Rules) -> Option<&'static str> {
    let kinds = [
        (rules.only().is_some(), "buttons that work only when lit or unlit"),
        (rules.has_stops(), "end stops"),
        (rules.has_costs(), "costs"),
        (rules.state_names().is_some(), "named states"),
    ];
    kinds.into_iter().find_map(|(has, kind)| has.then_some(kind))
}

pub fn admit_rules(rules: &Rules) -> Result<()> {
    if let Some(kind) = unplayed(rules) {
        return Err(Refusal::new(format!("this page does not play puzzles with {kind} yet"))
            .with_help("the fliptile program solves them"));
    }
    admit_shape(rules.shape())?;
    rules.stencil().map_or(Ok(()), |own| stencil(&own.to_string()))
}

fn admit_shape(shape: Shape) -> Result<()> {
    match shape {
        Shape::Grid { rows, columns } if rows.max(columns) > SIDE => {
            Err(too_large(format!("the board is {shape}, but this page takes at most {SIDE} x {SIDE}")))
        }
        _ => Ok(()),
    }
}

fn size(text: &str) -> Result<()> {
    match format::parse_size(text) {
        Ok(shape) => admit_shape(shape),
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            Err(too_large(format!("this page takes at most {SIDE} x {SIDE}")))
        }
        Err(error) => Err(refusal(error)),
    }
}

/// Refuses a setting's value that is too much for the page, before any work is done on it.
pub fn admit(setting: Setting, text: &str) -> Result<()> {
    if text.len() > TEXT_BYTES {
        return Err(too_large(format!(
            "the text is longer than this page's limit of {} KiB",
            TEXT_BYTES >> 10
        )));
    }
    match setting {
        Setting::Lit | Setting::Size => size(text),
        Setting::Stencil => stencil(text),
        Setting::Buttons | Setting::Edges | Setting::Steps | Setting::Turns | Setting::Graph => {
            Err(Refusal::new("a link gives such buttons as a JSON puzzle file, in board"))
        }
        _ => Ok(()),
    }
}

fn stencil(text: &str) -> Result<()> {
    let cells = text.matches('1').count();
    if cells > STENCIL_CELLS {
        return Err(too_large(format!(
            "the stencil has {cells} cells, but this page takes at most {STENCIL_CELLS}"
        )));
    }
    Ok(())
}

fn too_large(message: String) -> Refusal {
    Refusal::new(message).with_help("the fliptile program takes far more")
}
