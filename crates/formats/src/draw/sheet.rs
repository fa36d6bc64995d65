//! Many boards on one page, each under its caption.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use super::answer::{self, Aim};
use super::figure::{Anchor, Figure, MARGIN, TextSize, wrapped};
use super::painter::Drawn;
use super::symbols::INK;
use super::{effects, svg};
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Presses, Puzzle};
use crate::solver::Outcome;
use crate::wording::clipped;

/// The height of a line of text above a board.
const CAPTION: f32 = 30.0;
/// Boards stand side by side as far as this width, which is about that of a printed page.
const PAGE_WIDTH: f32 = 1280.0;

/// A picture of many boards: a pack of levels, its answers, or the steps of a solution. It shows their goal once, or
/// if they differ, that of each.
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
    panels: Vec<Panel>,
    /// The lines that explain the symbols of any panel.
    key: Vec<String>,
    places: u64,
}

struct Panel {
    caption: String,
    figure: Figure,
    /// Lines of text below it.
    notes: Vec<String>,
    /// A board's goal. Neighbours that have the same one share it.
    aim: Option<Arc<Aim>>,
}

impl Sheet {
    /// A sheet with a title, and no boards yet.
    pub fn new(title: &str) -> Self {
        Self { title: title.replace(char::is_control, " "), panels: Vec::new(), key: Vec::new(), places: 0 }
    }

    /// Adds the puzzle's board, with any presses marked on it. A long caption is cut short.
    ///
    /// # Errors
    /// If the presses do not fit the rules, or the sheet would have too many cells.
    pub fn add(&mut self, caption: &str, puzzle: &Puzzle, presses: Option<&Presses>) -> Result<()> {
        self.make_room(puzzle)?;
        presses.iter().try_for_each(|presses| puzzle.rules().apply(puzzle.board(), presses).map(drop))?;
        self.add_board(caption, puzzle, answer::pressed(puzzle, presses));
        Ok(())
    }

    /// Adds the puzzle's board with its presses or its obstruction, and a line that says what they come to.
    ///
    /// # Errors
    /// If the sheet would have too many cells.
    pub fn add_answer(&mut self, caption: &str, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
        self.make_room(puzzle)?;
        self.add_board(caption, puzzle, answer::answered(puzzle, outcome, |_| true));
        Ok(())
    }

    /// Adds a table of what some buttons do to a line of cells with so many states, above what is `needed` there.
    /// Each row has a label, how far it advances each cell, and its presses. The note goes below.
    pub fn add_effects(
        &mut self,
        caption: &str,
        states: u8,
        rows: &[(String, &[u8], i32)],
        needed: &[u8],
        note: &str,
    ) {
        let (figure, notes) = (effects::table(states, rows, needed), wrapped(note));
        self.panels.push(Panel { caption: clipped(caption), figure, notes, aim: None });
    }

    fn make_room(&mut self, puzzle: &Puzzle) -> Result<()> {
        let rules = puzzle.rules();
        let places = self.places + rules.shape().places().max(rules.button_shape().places()) as u64;
        limits::at_most(places, limits::SVG_CELLS, "cells in an SVG drawing")?;
        self.places = places;
        Ok(())
    }

    fn add_board(&mut self, caption: &str, puzzle: &Puzzle, Drawn { figure, key }: Drawn) {
        for line in key {
            // "Light is lit; a ring is a press" says all that "Light is lit" does.
            match self.key.iter_mut().find(|known| known.starts_with(&line) || line.starts_with(&**known)) {
                Some(known) if known.len() < line.len() => *known = line,
                Some(_) => {}
                None => self.key.push(line),
            }
        }
        let last = self.panels.iter().rev().find_map(|panel| panel.aim.clone());
        let aim =
            last.filter(|aim| aim.is_that_of(puzzle)).or_else(|| Some(Aim::new(puzzle, |_| true).into()));
        let notes = Vec::from_iter(Some(figure.title.clone()).filter(|title| !title.is_empty()));
        self.panels.push(Panel { caption: clipped(caption), figure, notes, aim });
    }

    /// Draws the boards in rows, in the order in which they were added, below the title and the key.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let mut aims = self.panels.iter().filter_map(|panel| panel.aim.as_ref());
        let shared = aims.next().filter(|first| aims.all(|aim| Arc::ptr_eq(aim, first)));
        let (mut key, mut drawn) = (self.key.clone(), Vec::new());
        match shared.map(|aim| (&aim.board, &aim.line)) {
            Some((Some(board), _)) => drawn.push((captioned("The goal", board), true)),
            Some((None, line)) => key.insert(0, line.clone()),
            None => {}
        }
        drawn.extend(self.panels.iter().map(|panel| (panel.draw(shared.is_none()), panel.aim.is_some())));

        // The boards set the columns, and a table takes as many as it needs.
        let width = |figure: &Figure| figure.extent.0 + MARGIN;
        let boards = drawn.iter().filter(|(_, is_board)| *is_board);
        let pitch = boards.map(|(board, _)| width(board)).fold(MARGIN, f32::max);
        let mut figure = Figure { title: self.title.clone(), ..Figure::default() };
        answer::write_key(&mut figure, &key);
        let mut at = (0.0, figure.extent.1);
        for (panel, _) in &drawn {
            let room = (width(panel) / pitch).ceil() * pitch;
            if at.0 + room > PAGE_WIDTH {
                at = (0.0, figure.extent.1);
            }
            figure.paste(panel, at);
            at.0 += room;
        }
        svg::write_figure(&mut out, &figure)
    }
}

impl Panel {
    fn draw(&self, shows_goal: bool) -> Figure {
        let mut panel = captioned(&self.caption, &self.figure);
        let aim = self.aim.as_ref().filter(|_| shows_goal);
        if let Some(board) = aim.and_then(|aim| aim.board.as_ref()) {
            panel.paste(board, (self.figure.extent.0, CAPTION));
        }
        answer::write_lines(&mut panel, self.notes.iter().chain(aim.map(|aim| &aim.line)));
        panel
    }
}

fn captioned(caption: &str, figure: &Figure) -> Figure {
    let mut panel = Figure::default();
    panel.text(caption, (MARGIN, MARGIN + CAPTION / 3.0), TextSize::Normal, Anchor::Start, INK);
    panel.paste(figure, (0.0, CAPTION));
    panel
}

impl fmt::Debug for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").field("title", &self.title).field("boards", &self.panels.len()).finish()
    }
}
