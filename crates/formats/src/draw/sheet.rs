//! Many boards on one page, each under its caption.

use std::fmt;
use std::io::Write;

use super::figure::{Anchor, Figure, MARGIN, TextSize};
use super::symbols::INK;
use super::{answer, svg};
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Presses, Puzzle};
use crate::wording::clipped;

/// The height of a line of text above a board.
const CAPTION: f32 = 30.0;
/// Boards stand side by side as far as this width, which is about that of a printed page.
const PAGE_WIDTH: f32 = 1280.0;

/// A picture of many boards: a pack of levels, or the steps of a solution.
///
/// ```
/// use fliptile::format::Sheet;
/// use fliptile::{Goal, Puzzle, Rules};
///
/// let rules = Rules::grid(3, 3).build()?;
/// let mut sheet = Sheet::new("Turn the lights off");
/// sheet.add("Level 1", &Puzzle::new(rules.clone(), rules.filled(1)?, Goal::Off)?, None)?;
/// let mut svg = Vec::new();
/// sheet.write_svg(&mut svg)?;
/// assert!(svg.starts_with(b"<svg"));
/// # Ok::<(), fliptile::Error>(())
/// ```
pub struct Sheet {
    title: String,
    panels: Vec<Figure>,
    /// The lines that explain the symbols of the last panel with presses, or else of the last.
    key: Vec<String>,
    has_presses: bool,
    places: u64,
}

impl Sheet {
    /// A sheet with a title, and no boards yet.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.replace(char::is_control, " "),
            panels: Vec::new(),
            key: Vec::new(),
            has_presses: false,
            places: 0,
        }
    }

    /// Adds the puzzle's board, with any presses marked on it. A long caption is cut short.
    ///
    /// # Errors
    /// If the presses do not fit the rules, or the sheet would have too many cells.
    pub fn add(&mut self, caption: &str, puzzle: &Puzzle, presses: Option<&Presses>) -> Result<()> {
        let rules = puzzle.rules();
        let places = self.places + rules.shape().places().max(rules.button_shape().places()) as u64;
        limits::at_most(places, limits::SVG_CELLS, "cells in an SVG drawing")?;
        presses.iter().try_for_each(|presses| rules.apply(puzzle.board(), presses).map(drop))?;

        let (board, key) = answer::panel(puzzle, presses);
        let mut panel = Figure::default();
        panel.text(clipped(caption), (MARGIN, MARGIN + CAPTION / 3.0), TextSize::Normal, Anchor::Start, INK);
        panel.paste(&board, (0.0, CAPTION));
        self.panels.push(panel);
        if presses.is_some() || !self.has_presses {
            (self.key, self.has_presses) = (key, presses.is_some());
        }
        self.places = places;
        Ok(())
    }

    /// Draws the boards in rows, in the order in which they were added, with a key below.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let pitch = self.panels.iter().map(|panel| panel.extent.0 + MARGIN).fold(MARGIN, f32::max);
        let mut figure = Figure { title: self.title.clone(), ..Figure::default() };
        for row in self.panels.chunks(((PAGE_WIDTH / pitch) as usize).max(1)) {
            let top = figure.extent.1;
            for (column, panel) in row.iter().enumerate() {
                figure.paste(panel, (column as f32 * pitch, top));
            }
        }
        figure.extent.1 += MARGIN;
        answer::write_key(&mut figure, &self.key);
        svg::write_figure(&mut out, &figure)
    }
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").field("title", &self.title).field("boards", &self.panels.len()).finish()
    }
}
