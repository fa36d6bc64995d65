//! A grid, a hexagon or a cube, with each mark on its cell.
//!
//! A cell is its state, then `!` if its button is broken and `?` if it may end in any state, all within
//! the brackets of a mark, and then how often that counts: `[1?]x-2`. The buttons of whole lines are
//! `<` at the end of a row and `^` under a column.

use std::collections::BTreeMap;
use std::io::{self, Write};

use fliptile::{Shape, Stencil};
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Marks, faint, paint};
use crate::common::words;

pub struct Grid<'a> {
    drawing: Drawing<'a>,
    has_lines: bool,
    has_broken: bool,
    has_ignored: bool,
    /// Columns of text for a cell's state, and for the whole cell.
    state_width: usize,
    cell_width: usize,
    /// The most rows and columns of cells that are shown.
    rows: usize,
    columns: usize,
}

/// All that a cell shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    /// `None` in a hole.
    state: Option<u8>,
    mark: i32,
    is_broken: bool,
    is_ignored: bool,
}

impl<'a> Grid<'a> {
    pub fn new(drawing: Drawing<'a>) -> Self {
        let (rules, has_lines) = (drawing.rules(), drawing.has_lines());
        let (shape, all_rows) = (rules.shape(), rules.shape().row_lengths().len());
        let (rows, longest) = (all_rows.min(drawing.height), shape.row_lengths().take(9).max().unwrap_or(0));
        // A board may have far more cells than can be looked at, so only those near the window are.
        let near =
            || (0..rows).flat_map(|row| (0..longest.min(drawing.width)).map(move |at| row * longest + at));
        let has_broken = match has_lines {
            true => (0..all_rows + longest).any(|line| rules.is_broken(line)),
            false => rules.button_shape() == shape && near().any(|button| rules.is_broken(button)),
        };
        let has_ignored = near().any(|cell| rules.is_ignored(cell));

        let state_width = match rules.state_names() {
            Some(names) => names.iter().map(|name| name.width()).fold(1, usize::max),
            None => digits(usize::from(rules.first_state()) + usize::from(rules.states() - 1)),
        };
        let times_width = match drawing.marks {
            Marks::None | Marks::Moves(_) => 0,
            _ if rules.states() == 2 => 0,
            Marks::Presses(_) if rules.is_two_way() => "x- ".len() + digits(usize::from(rules.modulus() / 2)),
            _ => "x ".len() + digits(usize::from(rules.modulus() - 1)),
        };
        let signs = usize::from(has_broken && !has_lines) + usize::from(has_ignored);
        // A hexagon's rows are set off by half a cell, so its cells take an even width.
        let unit = if shape == Shape::Hexagon { 2 } else { 1 };
        let cell_width = (state_width + signs + "[]".len() + times_width).next_multiple_of(unit);
        let within = drawing.width.saturating_sub(digits(all_rows) + 1) / cell_width;
        let columns = match shape {
            Shape::Grid { .. } => longest.min(within.saturating_sub(has_lines.into()).max(1)),
            _ => longest,
        };
        Self { drawing, has_lines, has_broken, has_ignored, state_width, cell_width, rows, columns }
    }

    pub fn is_whole(&self) -> bool {
        let shape = self.drawing.rules().shape();
        !matches!(shape, Shape::Grid { rows, columns } if rows > self.rows || columns > self.columns)
    }

    pub fn legend(&self) -> String {
        let rules = self.drawing.rules();
        let (is_binary, block) = (rules.states() == 2, rules.stencil().and_then(Stencil::block_size));
        let one = rules.state_names().map_or("1", |names| &names[1]);
        let weight = format!("({one})x2 is a marked cell in state {one}, which counts twice");
        let press = format!("[{one}]x2 is a cell in state {one}, to be pressed twice");
        let marks = match self.drawing.marks {
            Marks::None | Marks::Moves(_) => None,
            Marks::Obstruction(_) if is_binary => Some("( ) marked"),
            Marks::Obstruction(_) => Some(&*weight),
            Marks::Presses(_) if self.has_lines => Some("< press the row, ^ press the column"),
            Marks::Presses(_) if is_binary => Some("[ ] press"),
            Marks::Presses(_) => Some(&*press),
        };
        let has_presses = matches!(self.drawing.marks, Marks::Presses(_));
        let parts = [
            self.drawing.has_lights().then_some("# lit, . off"),
            marks,
            (has_presses && !is_binary && rules.is_two_way()).then_some("x-1 once backward"),
            self.has_broken.then_some("! broken"),
            self.has_ignored.then_some("? may end in any state"),
        ];
        let legend = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        match block.filter(|_| has_presses) {
            Some((rows, columns)) => {
                format!("{legend}; a press is the top left of a {rows} x {columns} block")
            }
            None => legend,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (shape, cell_width) = (self.drawing.rules().shape(), self.cell_width);
        let (all_rows, faint) = (shape.row_lengths().len(), faint());
        let (margin, is_cube, has_lines) = (digits(all_rows), shape == Shape::Cube, self.has_lines);
        if let Shape::Grid { .. } = shape {
            // Past 99, only the last two digits fit above a cell.
            let number = |column: usize| format!("{:>1$}", column % 100, self.state_width + 1);
            let numbers: String =
                (1..=self.columns).map(|at| format!("{:cell_width$}", number(at))).collect();
            writeln!(out, "{:margin$} {faint}{}{faint:#}", "", numbers.trim_end())?;
        }
        // Few cells differ, so each kind is spelled once.
        let (mut start, mut spelled) = (0, BTreeMap::new());
        for (row, length) in shape.row_lengths().enumerate().take(self.rows) {
            if is_cube && row % 3 == 0 {
                let faces: &[&str] =
                    [&["", "up"][..], &["left", "front", "right", "back"], &["", "down"]][row / 3];
                let names: String = faces.iter().map(|face| format!(" {face:0$}", 3 * cell_width)).collect();
                writeln!(out, "{:margin$} {faint}{}{faint:#}", "", names.trim_end())?;
            }
            let indent = shape.indent(row) * cell_width / 2 + usize::from(is_cube && length == 3);
            let mut line = format!("{faint}{:>margin$}{faint:#} {:indent$}", row + 1, "");
            for column in 0..length.min(self.columns) {
                line.push_str(if is_cube && column > 0 && column % 3 == 0 { " " } else { "" });
                let look = self.look(start + column);
                line.push_str(spelled.entry(look).or_insert_with(|| self.spell(look)));
            }
            line.extend(has_lines.then(|| self.line_button(row, '<')));
            writeln!(out, "{}", line.trim_end())?;
            start += length;
        }
        if has_lines {
            let buttons: String = (0..self.columns).map(|at| self.line_button(all_rows + at, '^')).collect();
            if !buttons.trim_end().is_empty() {
                writeln!(out, "{:margin$} {}", "", buttons.trim_end())?;
            }
        }
        if !self.is_whole() {
            writeln!(out, "{faint}(the top left {} x {} of {shape}){faint:#}", self.rows, self.columns)?;
        }
        Ok(())
    }

    fn look(&self, place: usize) -> Look {
        let (drawing, is_button) = (&self.drawing, !self.has_lines);
        let has_mark = is_button || matches!(drawing.marks, Marks::Obstruction(_));
        Look {
            state: drawing.board.get(place),
            mark: if has_mark { drawing.mark(place) } else { 0 },
            is_broken: self.has_broken && is_button && drawing.rules().is_broken(place),
            is_ignored: self.has_ignored && drawing.rules().is_ignored(place),
        }
    }

    /// Takes a cell's width. Padding is left outside the colour, where a line's end can be trimmed.
    fn spell(&self, look: Look) -> String {
        let Self { drawing, cell_width, .. } = *self;
        let Some(state) = look.state else { return " ".repeat(cell_width) };
        let mut symbol = match state {
            _ if !drawing.has_lights() => {
                let written = words::state(drawing.rules(), state);
                " ".repeat(self.state_width - written.width()) + &written
            }
            0 => ".".into(),
            _ => "#".into(),
        };
        symbol.extend(look.is_broken.then_some('!').into_iter().chain(look.is_ignored.then_some('?')));
        let (paint, accent) = (paint(state), drawing.accent());
        let (open, close) = match (drawing.marks, look.mark) {
            (_, 0) => {
                return format!(
                    " {paint}{symbol}{paint:#}{:1$}",
                    "",
                    cell_width.saturating_sub(1 + symbol.width())
                );
            }
            (Marks::Obstruction(_), _) => ('(', ')'),
            _ => ('[', ']'),
        };
        let times = self.times(look.mark);
        let padding = cell_width.saturating_sub(symbol.width() + 2 + times.len());
        format!(
            "{accent}{open}{accent:#}{paint}{symbol}{paint:#}{accent}{close}{times}{accent:#}{:padding$}",
            ""
        )
    }

    /// The button of a whole row or column, in a cell's width.
    fn line_button(&self, button: usize, arrow: char) -> String {
        let text = match (self.drawing.marks, self.drawing.mark(button)) {
            _ if self.drawing.rules().is_broken(button) => "!".into(),
            (Marks::Presses(_), times) if times != 0 => format!("{arrow}{}", self.times(times)),
            _ => return " ".repeat(self.cell_width),
        };
        let (accent, before) = (self.drawing.accent(), self.state_width);
        let after = self.cell_width.saturating_sub(before + text.len());
        format!("{:before$}{accent}{text}{accent:#}{:after$}", "", "")
    }

    fn times(&self, times: i32) -> String {
        match times {
            1 if self.drawing.rules().states() == 2 => String::new(),
            times => format!("x{times}"),
        }
    }
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}
