//! Draws boards for people, to be written to [`styled_stdout`](super::output::styled_stdout).
//!
//! Colour only repeats what the characters say: a cell is `#`, `.` or its state, a press is `[ ]`
//! around it, and a cell that an obstruction counts has `( )`.

use std::io::{self, Write};

use anstyle::{Ansi256Color, AnsiColor, Style};
use fliptile::format::Puzzle;
use fliptile::{Board, Obstruction, Presses, Shape};

/// What is drawn over a board.
#[derive(Clone, Copy)]
pub enum Marks<'a> {
    None,
    Presses(&'a Presses),
    Obstruction(&'a Obstruction),
}

/// Draws `board` with the layout, the states and the names of `puzzle`. On a terminal, a board that
/// does not fit is cut to its top left corner, and a line says so.
pub fn board(out: &mut dyn Write, puzzle: &Puzzle, board: &Board, marks: Marks) -> io::Result<()> {
    Drawing { puzzle, board, marks }.write(out, window())
}

/// A line that says how to read the drawing.
pub fn legend(puzzle: &Puzzle, marks: Marks) -> Option<&'static str> {
    let two_states = puzzle.rules().states() == 2;
    match marks {
        _ if is_table(puzzle, marks) => None,
        Marks::None => two_states.then_some("# lit, . off"),
        Marks::Presses(_) if two_states => Some("# lit, . off, [ ] press"),
        Marks::Presses(_) => Some("[1]x2 is a cell in state 1, to be pressed twice"),
        Marks::Obstruction(_) if two_states => Some("# lit, . off, ( ) marked"),
        Marks::Obstruction(_) => Some("(1)x2 is a marked cell in state 1, which counts twice"),
    }
}

/// Whether a board of this puzzle is drawn whole.
pub fn fits(puzzle: &Puzzle) -> bool {
    let (board, (height, width)) = (puzzle.board(), window());
    let drawing = Drawing { puzzle, board, marks: Marks::None };
    match board.shape() {
        Shape::Grid { rows, columns } if !is_table(puzzle, Marks::None) => {
            rows <= height && columns <= drawing.columns_within(width, true)
        }
        shape => shape.places().max(puzzle.rules().button_shape().places()) <= height,
    }
}

/// The most rows and columns of text. A terminal scrolls, so it takes more rows than it shows.
fn window() -> (usize, usize) {
    const SCROLLED: usize = 200;
    let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    if super::output::is_terminal() { (SCROLLED, width.unwrap_or(80)) } else { (usize::MAX, usize::MAX) }
}

/// Lists and names have no geometry to draw, so they get a line each.
fn is_table(puzzle: &Puzzle, marks: Marks) -> bool {
    let rules = puzzle.rules();
    let is_named = puzzle.cell_name(0).or(puzzle.button_name(0)).is_some();
    is_named
        || matches!(rules.shape(), Shape::List(_))
        || matches!(marks, Marks::Presses(_)) && rules.button_shape() != rules.shape()
}

const FAINT: Style = Style::new().dimmed();

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    marks: Marks<'a>,
}

impl Drawing<'_> {
    fn write(&self, out: &mut dyn Write, (height, width): (usize, usize)) -> io::Result<()> {
        if is_table(self.puzzle, self.marks) {
            self.table(out, height)
        } else {
            self.layout(out, height, width)
        }
    }

    fn states(&self) -> u8 {
        self.puzzle.rules().states()
    }

    fn state_width(&self) -> usize {
        digits(usize::from(self.states() - 1))
    }

    /// Room for the `x2` after a mark.
    fn times_width(&self, marked: bool) -> usize {
        if marked && self.states() > 2 { self.state_width() + 2 } else { 0 }
    }

    /// A hexagon's rows are set off by half a cell, so its cells take an even width.
    fn cell_width(&self, marked: bool) -> usize {
        let width = self.state_width() + 2 + self.times_width(marked);
        if self.board.shape() == Shape::Hexagon { width.next_multiple_of(2) } else { width }
    }

    fn columns_within(&self, width: usize, marked: bool) -> usize {
        (width.saturating_sub(digits(self.board.shape().row_lengths().len()) + 1) / self.cell_width(marked))
            .max(1)
    }

    fn mark(&self, place: usize) -> u8 {
        match self.marks {
            Marks::None => None,
            Marks::Presses(presses) => presses.get(place),
            Marks::Obstruction(weights) => weights.get(place),
        }
        .unwrap_or(0)
    }

    fn layout(&self, out: &mut dyn Write, height: usize, width: usize) -> io::Result<()> {
        let (shape, marked) = (self.board.shape(), !matches!(self.marks, Marks::None));
        let (rows, cell_width) = (shape.row_lengths().len(), self.cell_width(marked));
        let (margin, mut shown) = (digits(rows), usize::MAX);
        if let Shape::Grid { columns, .. } = shape {
            shown = columns.min(self.columns_within(width, marked));
            let centre = self.state_width() + 1;
            // Past 99, only the last two digits fit above a cell.
            let numbers: String = (1..=shown)
                .map(|column| format!("{:cell_width$}", format!("{:>centre$}", column % 100)))
                .collect();
            writeln!(out, "{:margin$} {FAINT}{}{FAINT:#}", "", numbers.trim_end())?;
        }
        let mut start = 0;
        for (row, length) in shape.row_lengths().enumerate().take(height) {
            let is_cube = shape == Shape::Cube;
            if is_cube && row % 3 == 0 {
                let faces: &[&str] =
                    [&["", "up"][..], &["left", "front", "right", "back"], &["", "down"]][row / 3];
                let names: String = faces.iter().map(|face| format!(" {face:0$}", 3 * cell_width)).collect();
                writeln!(out, "{:margin$} {FAINT}{}{FAINT:#}", "", names.trim_end())?;
            }
            let indent = shape.indent(row) * cell_width / 2 + usize::from(is_cube && length == 3);
            let mut line = format!("{FAINT}{:>margin$}{FAINT:#} {:indent$}", row + 1, "");
            for column in 0..length.min(shown) {
                line.push_str(if is_cube && column > 0 && column % 3 == 0 { " " } else { "" });
                line.push_str(&self.cell(start + column, self.mark(start + column), cell_width));
            }
            writeln!(out, "{}", line.trim_end())?;
            start += length;
        }
        if matches!(shape, Shape::Grid { columns, .. } if columns > shown || rows > height) {
            writeln!(out, "{FAINT}(the top left {} x {shown} of {shape}){FAINT:#}", rows.min(height))?;
        }
        Ok(())
    }

    /// Takes `width` columns. Padding is left outside the colour, where a line's end can be trimmed.
    fn cell(&self, place: usize, mark: u8, width: usize) -> String {
        let Some(state) = self.board.get(place) else { return " ".repeat(width) };
        let symbol = match (self.states(), state) {
            (2, 0) => ".".into(),
            (2, _) => "#".into(),
            _ => format!("{state:>0$}", self.state_width()),
        };
        let (open, close, colour) = match self.marks {
            Marks::Obstruction(_) => ('(', ')', AnsiColor::Red),
            _ => ('[', ']', AnsiColor::Cyan),
        };
        let (paint, accent) = (paint(state), colour.on_default().bold());
        if mark == 0 {
            return format!(" {paint}{symbol}{paint:#}{:1$}", "", width - 1 - symbol.len());
        }
        let times = if self.states() > 2 || mark > 1 { format!("x{mark}") } else { String::new() };
        let padding = width.saturating_sub(symbol.len() + 2 + times.len());
        format!(
            "{accent}{open}{accent:#}{paint}{symbol}{paint:#}{accent}{close}{times}{accent:#}{:padding$}",
            ""
        )
    }

    fn table(&self, out: &mut dyn Write, height: usize) -> io::Result<()> {
        let cells = self.board.shape().places();
        let names: Vec<String> = (0..cells.min(height)).map(|cell| self.puzzle.describe_cell(cell)).collect();
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(40);
        for (cell, name) in names.iter().enumerate() {
            let Some(state) = self.board.get(cell) else { continue };
            let paint = paint(state);
            let shown = if self.states() == 2 {
                ["off", "lit"][usize::from(state > 0)].into()
            } else {
                state.to_string()
            };
            let mark = match (self.marks, self.mark(cell)) {
                (Marks::Obstruction(_), 1) => "  marked".into(),
                (Marks::Obstruction(_), weight @ 2..) => format!("  marked, counts {weight} times"),
                _ => String::new(),
            };
            let accent = AnsiColor::Red.on_default().bold();
            writeln!(out, "{name:widest$}  {paint}{shown}{paint:#}{accent}{mark}{accent:#}")?;
        }
        if cells > height {
            writeln!(out, "{FAINT}(the first {height} of {cells} cells){FAINT:#}")?;
        }
        let Marks::Presses(presses) = self.marks else { return Ok(()) };
        let accent = AnsiColor::Cyan.on_default().bold();
        for (index, (button, times)) in presses.buttons().enumerate() {
            if index == height {
                return writeln!(out, "{FAINT}(and more){FAINT:#}");
            }
            let times = match times {
                1 => String::new(),
                2 => " twice".into(),
                _ => format!(" {times} times"),
            };
            let gap = if index == 0 { "\n" } else { "" };
            writeln!(out, "{gap}press {accent}{}{accent:#}{times}", self.puzzle.describe_button(button))?;
        }
        Ok(())
    }
}

/// Middle tones, which show on light and dark terminals alike.
fn paint(state: u8) -> Style {
    const COLOURS: [u8; 6] = [172, 35, 33, 170, 167, 101];
    match state {
        0 => FAINT,
        _ => Ansi256Color(COLOURS[usize::from(state - 1) % COLOURS.len()]).on_default().bold(),
    }
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}
