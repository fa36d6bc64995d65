//! Answers as SVG: one alone is a drawing, and several are a sheet.

use std::io::Write;

use fliptile::format::{self, Sheet};
use fliptile::{Outcome, Puzzle};

#[derive(Default)]
pub enum Drawings {
    #[default]
    None,
    /// It has no outcome if the search was stopped with no moves.
    One(Box<(Puzzle, Option<Outcome>)>),
    Several(Sheet, u64),
}

impl Drawings {
    pub fn add(&mut self, puzzle: &Puzzle, outcome: Option<&Outcome>) -> fliptile::Result<()> {
        match self {
            Self::None => *self = Self::One(Box::new((puzzle.clone(), outcome.cloned()))),
            Self::One(first) => {
                let mut sheet = Sheet::new("Answers");
                add_panel(&mut sheet, 1, &first.0, first.1.as_ref())?;
                add_panel(&mut sheet, 2, puzzle, outcome)?;
                *self = Self::Several(sheet, 2);
            }
            Self::Several(sheet, panels) => {
                *panels += 1;
                add_panel(sheet, *panels, puzzle, outcome)?;
            }
        }
        Ok(())
    }

    pub fn write(&self, out: &mut dyn Write) -> fliptile::Result<()> {
        match self {
            Self::None => Ok(()),
            Self::One(only) => {
                only.1.iter().try_for_each(|outcome| format::write_svg(&mut *out, &only.0, outcome))
            }
            Self::Several(sheet, _) => sheet.write_svg(out),
        }
    }
}

fn add_panel(
    sheet: &mut Sheet,
    number: u64,
    puzzle: &Puzzle,
    outcome: Option<&Outcome>,
) -> fliptile::Result<()> {
    let caption = puzzle.name().map_or_else(|| format!("Answer {number}"), Into::into);
    match outcome {
        Some(outcome) => sheet.add_answer(&caption, puzzle, outcome),
        None => sheet.add(&format!("No moves found: {caption}"), puzzle, None),
    }
}
