//! What is to be drawn, and in which colours.

use std::io;

use anstyle::{Ansi256Color, AnsiColor, Style};
use fliptile::{Board, Move, Obstruction, Presses, Puzzle, Rules, Shape, Stencil};

use crate::common::output;

/// What is drawn over a board.
#[derive(Clone, Copy)]
pub enum Marks<'a> {
    None,
    Presses(&'a Presses),
    Obstruction(&'a Obstruction),
    /// They are listed below the board.
    Moves(&'a [Move]),
}

impl<'a> Marks<'a> {
    /// One that is a reason in words marks no cell.
    pub fn of_obstruction(obstruction: &'a Obstruction) -> Self {
        obstruction.reason().map_or(Self::Obstruction(obstruction), |_| Self::None)
    }
}

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub puzzle: &'a Puzzle,
    pub board: &'a Board,
    pub marks: Marks<'a>,
    /// The most rows and columns of text.
    pub height: usize,
    pub width: usize,
}

impl<'a> Drawing<'a> {
    pub fn new(puzzle: &'a Puzzle, marks: Marks<'a>) -> Self {
        /// A terminal scrolls, so it takes more rows than it shows.
        const SCROLLED: usize = 200;
        let width = || terminal_size::terminal_size_of(io::stdout()).map_or(80, |(width, _)| width.0.into());
        let (height, width) =
            if output::is_terminal() { (SCROLLED, width()) } else { (usize::MAX, usize::MAX) };
        Self { puzzle, board: puzzle.board(), marks, height, width }
    }

    pub fn rules(&self) -> &'a Rules {
        self.puzzle.rules()
    }

    /// Lists and names have no geometry to draw, so they get a line each.
    pub fn is_table(&self) -> bool {
        let has_place = self.has_lines() || self.rules().button_shape() == self.rules().shape();
        self.puzzle.cell_name(0).or(self.puzzle.button_name(0)).is_some()
            || matches!(self.rules().shape(), Shape::List(_))
            || matches!(self.marks, Marks::Presses(_)) && !has_place
    }

    /// Whether the buttons are whole rows and columns.
    pub fn has_lines(&self) -> bool {
        self.rules().stencil() == Some(&Stencil::LINES)
    }

    /// Whether states are just lit or off, and have no numbers or names.
    pub fn has_lights(&self) -> bool {
        let rules = self.rules();
        rules.states() == 2 && rules.first_state() == 0 && rules.state_names().is_none()
    }

    /// The presses of a button, or the weight of a cell.
    pub fn mark(&self, place: usize) -> i32 {
        match self.marks {
            Marks::None | Marks::Moves(_) => None,
            Marks::Presses(presses) => presses.signed(place),
            Marks::Obstruction(weights) => weights.weight(place).map(i32::from),
        }
        .unwrap_or(0)
    }

    /// The style of the marks.
    pub fn accent(&self) -> Style {
        let is_obstruction = matches!(self.marks, Marks::Obstruction(_));
        output::styled(if is_obstruction { AnsiColor::Red } else { AnsiColor::Cyan }.on_default().bold())
    }
}

pub fn faint() -> Style {
    output::styled(Style::new().dimmed())
}

/// Middle tones, which show on light and dark terminals alike.
pub fn paint(state: u8) -> Style {
    const COLOURS: [u8; 6] = [172, 35, 33, 170, 167, 101];
    match state {
        0 => faint(),
        _ => {
            output::styled(Ansi256Color(COLOURS[usize::from(state - 1) % COLOURS.len()]).on_default().bold())
        }
    }
}
