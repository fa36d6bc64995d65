//! How the lines of a chase are spoken of.

use crate::explain::Edge;
use crate::puzzle::Shape;
use crate::tasks::words;

/// A line, numbered from 0, as in `row 1`.
pub fn name(from: Edge, line: usize) -> String {
    format!("{} {}", from.nouns().0, line + 1)
}

/// A button's place along its line, from 0.
pub fn place(shape: Shape, from: Edge, button: usize) -> usize {
    let (row, column) = shape.row_and_column(button);
    if from.has_rows() { column } else { row }
}

/// The buttons that are pressed in one line, as in `nothing` or `columns 1, 4 twice`.
pub fn listed(shape: Shape, from: Edge, presses: &[(usize, i32)]) -> String {
    let (_, noun) = from.nouns();
    let each = presses
        .iter()
        .map(|&(button, times)| format!("{}{}", place(shape, from, button) + 1, words::times(times)));
    match presses.len() as u64 {
        0 => "nothing".into(),
        1 => format!("{noun} {}", words::listed(each, 1, "")),
        buttons => format!("{noun}s {}", words::listed(each, buttons, ", ")),
    }
}
