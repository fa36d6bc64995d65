//! What the page takes. Each cell is an element, and reading and pressing run on the page's own thread,
//! so these are far below the library's limits. The table in `docs/web.md` repeats them.

use fliptile::{ErrorKind, Rules, Setting, Shape, format};

use super::wording::refusal;
use crate::refusal::{Refusal, Result};

/// Rows or columns of a grid.
pub const SIDE: usize = 100;
/// Bytes of a board's text.
const TEXT_BYTES: usize = 1 << 20;
/// Cells of a drawn stencil.
const STENCIL_CELLS: usize = 255;
/// Dials, or buttons, of a puzzle that is no grid.
pub const TABLE_SIDE: usize = 100;
/// Cells of a grid whose buttons are listed, as Flip's are.
const LISTED_CELLS: usize = 1024;

pub fn admit_rules(rules: &Rules) -> Result<()> {
    admit_shape(rules.shape())?;
    let places = rules.shape().places().max(rules.button_shape().places());
    match (rules.stencil(), rules.button_shape()) {
        (Some(own), _) => stencil(&own.to_string()),
        (None, Shape::Grid { .. }) if places > LISTED_CELLS => {
            Err(too_large(format!("this page takes at most {LISTED_CELLS} cells with buttons of their own")))
        }
        (None, Shape::List(_)) if places > TABLE_SIDE => {
            Err(too_large(format!("this page takes at most {TABLE_SIDE} dials and {TABLE_SIDE} buttons")))
        }
        _ => Ok(()),
    }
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

pub fn admit_length(bytes: usize) -> Result<()> {
    if bytes > TEXT_BYTES {
        return Err(too_large(format!(
            "the text is longer than this page's limit of {} MiB",
            TEXT_BYTES >> 20
        )));
    }
    Ok(())
}

/// Refuses a setting's value that is too much for the page, before any work is done on it.
pub fn admit(name: &str, text: &str) -> Result<()> {
    admit_length(text.len())?;
    match Setting::named(name) {
        Some(Setting::Lit | Setting::Size) => size(text),
        Some(Setting::Stencil) => stencil(text),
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
    let mut refusal = Refusal::new(message);
    refusal.0.help = Some("the fliptile program takes far more".into());
    refusal
}
