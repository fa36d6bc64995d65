//! Many boards on one page, each under its caption.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use super::answer::{self, Aim};
use super::figure::{Anchor, Figure, MARGIN, TextSize, wrapped};
use super::painter::Drawn;
use super::symbols::INK;
use super::{effects, svg, wiring};
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Presses, Puzzle};
use crate::solver::Outcome;
use crate::wording::clipped;

/// The height of a line of text above a board.
const CAPTION: f32 = 30.0;
/// Boards stand side by side as far as this width, which is about that of a printed page.
const PAGE_WIDTH: f32 = 1280.0;

/// A picture of many boards: a pack of levels, its answers, or the steps of a solution. It shows their goal and their rules
/// once, or if they differ, those of each.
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
    /// The lines that state a board's rules, shared likewise.
    rules: Option<Arc<[String]>>,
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
        self.panels.push(Panel { caption: clipped(caption), figure, notes, aim: None, rules: None });
    }

    fn make_room(&mut self, puzzle: &Puzzle) -> Result<()> {
        let rules = puzzle.rules();
        let places = self.places + rules.shape().places().max(rules.button_shape().places()) as u64;
        limits::at_most(places, limits::SVG_CELLS, "cells in an SVG drawing")?;
        self.places = places;
        Ok(())
    }

    fn add_board(&mut self, caption: &str, puzzle: &Puzzle, Drawn { figure, key, rules }: Drawn) {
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
        let (last, lines) = (
            self.panels.iter().rev().find_map(|panel| panel.rules.clone()),
            [rules, wiring::lines(puzzle)].concat(),
        );
        let rules = last.filter(|last| **last == lines).or_else(|| Some(lines.into()));
        self.panels.push(Panel { caption: clipped(caption), figure, notes, aim, rules });
    }

    /// That part, if all the boards have the same.
    fn shared<T: ?Sized>(&self, part: fn(&Panel) -> &Option<Arc<T>>) -> Option<&T> {
        let mut parts = self.panels.iter().flat_map(part);
        parts.next().filter(|first| parts.all(|other| Arc::ptr_eq(other, first))).map(Arc::as_ref)
    }

    /// Draws the boards in rows, in the order in which they were added, below the title and the key.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, mut out: impl Write) -> Result<()> {
        let (aim, rules) = (self.shared(|panel| &panel.aim), self.shared(|panel| &panel.rules));
        let (mut key, mut drawn) = ([&self.key, rules.unwrap_or_default()].concat(), Vec::new());
        match aim.map(|aim| (&aim.board, &aim.line)) {
            Some((Some(board), _)) => drawn.push((captioned("The goal", board), true)),
            Some((None, line)) => key.insert(0, line.clone()),
            None => {}
        }
        let draw = |panel: &Panel| (panel.draw(aim.is_none(), rules.is_none()), panel.aim.is_some());
        drawn.extend(self.panels.iter().map(draw));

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
    fn draw(&self, shows_goal: bool, shows_rules: bool) -> Figure {
        let mut panel = captioned(&self.caption, &self.figure);
        let aim = self.aim.as_ref().filter(|_| shows_goal);
        if let Some(board) = aim.and_then(|aim| aim.board.as_ref()) {
            panel.paste(board, (self.figure.extent.0, CAPTION));
        }
        let rules = self.rules.as_deref().filter(|_| shows_rules).unwrap_or_default();
        answer::write_lines(&mut panel, self.notes.iter().chain(aim.map(|aim| &aim.line)).chain(rules));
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
