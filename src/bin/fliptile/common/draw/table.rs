//! A line for each cell, and then one for each button that is pressed.

use std::io::{self, Write};

use fliptile::Move;
use unicode_width::UnicodeWidthStr;

use super::drawing::{Drawing, Marks, faint, paint};
use crate::common::words;

pub fn write(out: &mut dyn Write, drawing: &Drawing) -> io::Result<()> {
    write_cells(out, drawing)?;
    let Drawing { puzzle, height, .. } = *drawing;
    let (rules, accent, faint) = (drawing.rules(), drawing.accent(), faint());
    let mut lines = (0..rules.button_shape().places()).filter_map(|button| match drawing.mark(button) {
        _ if rules.is_broken(button) => {
            Some(format!("{faint}{} is broken{faint:#}", puzzle.describe_button(button)))
        }
        times if times != 0 && matches!(drawing.marks, Marks::Presses(_)) => {
            Some(format!("press {accent}{}{accent:#}{}", puzzle.describe_button(button), words::times(times)))
        }
        _ => None,
    });
    for (index, line) in lines.by_ref().take(height).enumerate() {
        writeln!(out, "{}{line}", if index == 0 { "\n" } else { "" })?;
    }
    lines.next().map_or(Ok(()), |_| writeln!(out, "{faint}(and more){faint:#}"))
}

/// A numbered line for each move.
pub fn write_moves(out: &mut dyn Write, drawing: &Drawing, moves: &[Move]) -> io::Result<()> {
    let (accent, width) = (drawing.accent(), moves.len().min(drawing.height).to_string().len());
    for (one, number) in moves.iter().zip(1..).take(drawing.height) {
        let (gap, button) = (if number == 1 { "\n" } else { "" }, drawing.puzzle.describe_button(one.button));
        writeln!(out, "{gap}{number:width$}. press {accent}{button}{accent:#}{}", words::times(one.times()))?;
    }
    if moves.len() > drawing.height {
        writeln!(out, "{0}(and more){0:#}", faint())?;
    }
    Ok(())
}

fn write_cells(out: &mut dyn Write, drawing: &Drawing) -> io::Result<()> {
    /// A longer name pushes its own state aside, and not everyone's.
    const ALIGNED: usize = 40;
    let (cells, height) = (drawing.board.shape().places(), drawing.height);
    let names: Vec<String> = (0..cells.min(height)).map(|cell| drawing.puzzle.describe_cell(cell)).collect();
    let widest = names.iter().map(|name| name.width()).max().unwrap_or(0).min(ALIGNED);
    for (cell, name) in names.iter().enumerate() {
        let Some(state) = drawing.board.get(cell) else { continue };
        let shown = words::state(drawing.rules(), state);
        let mark = match (drawing.marks, drawing.mark(cell)) {
            (Marks::Obstruction(_), 1) => "  marked".into(),
            (Marks::Obstruction(_), weight @ 2..) => format!("  marked, counts {weight} times"),
            _ => String::new(),
        };
        let ignored = if drawing.rules().is_ignored(cell) { "  may end in any state" } else { "" };
        let (paint, accent) = (paint(state), drawing.accent());
        // `format!` would pad by characters, but a terminal gives each none, one or two columns.
        let padding = " ".repeat(widest.saturating_sub(name.width()));
        writeln!(out, "{name}{padding}  {paint}{shown}{paint:#}{accent}{mark}{accent:#}{ignored}")?;
    }
    if cells > height {
        writeln!(out, "{0}(the first {height} of {cells} cells){0:#}", faint())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use fliptile::format::Reader;

    use super::*;

    #[test]
    fn states_line_up_after_wide_and_combining_names() {
        let edges = "東京 Oslo\nOslo Ko\u{308}ln\nKo\u{308}ln 💡\n";
        let puzzle = &Reader::new().graphs(edges.as_bytes()).unwrap().next().unwrap().unwrap();
        let mut out = anstream::StripStream::new(Vec::new());
        write(&mut out, &Drawing::new(puzzle, Marks::None)).unwrap();
        let text = String::from_utf8(out.into_inner()).unwrap();
        assert_eq!(text, "東京  lit\nOslo  lit\nKo\u{308}ln  lit\n💡    lit\n");
    }
}
