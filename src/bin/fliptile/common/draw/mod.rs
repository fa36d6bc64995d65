//! Draws boards for people, on standard output.
//!
//! Colour only repeats what the characters say: a cell is `#`, `.` or its state, a press is `[ ]`
//! around it, and a cell that an obstruction counts has `( )`.

mod drawing;
mod grid;
mod table;

use std::io::{self, Write};

use drawing::Drawing;
pub use drawing::{Marks, faint};
use fliptile::{Board, Puzzle, Shape};
use grid::Grid;

/// Draws `board` with the layout, the states and the names of `puzzle`. On a terminal, a board that
/// does not fit is cut to its top left corner, and a line says so.
pub fn board(out: &mut dyn Write, puzzle: &Puzzle, board: &Board, marks: Marks) -> io::Result<()> {
    let drawing = Drawing { board, ..Drawing::new(puzzle, marks) };
    if drawing.is_table() { table::write(out, &drawing) } else { Grid::new(drawing).write(out) }?;
    if let Marks::Moves(moves) = marks { table::write_moves(out, &drawing, moves) } else { Ok(()) }
}

/// A line that says how to read the drawing, unless it is a table, which needs none.
pub fn legend(puzzle: &Puzzle, marks: Marks) -> Option<String> {
    let drawing = Drawing::new(puzzle, marks);
    (!drawing.is_table()).then(|| Grid::new(drawing).legend()).filter(|legend| !legend.is_empty())
}

/// Whether the puzzle's board is drawn whole with these marks.
pub fn fits(puzzle: &Puzzle, marks: Marks) -> bool {
    let (drawing, rules) = (Drawing::new(puzzle, marks), puzzle.rules());
    match rules.shape() {
        _ if matches!(marks, Marks::Moves(moves) if moves.len() > drawing.height) => false,
        Shape::Grid { .. } if !drawing.is_table() => Grid::new(drawing).is_whole(),
        shape => shape.places().max(rules.button_shape().places()) <= drawing.height,
    }
}
