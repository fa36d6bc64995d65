//! Where a shape's cells are drawn.

use fliptile::Shape;
use serde::Serialize;

#[derive(Serialize)]
pub struct Layout {
    kind: &'static str,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    length: usize,
    /// In halves of a cell.
    indent: usize,
}

/// Orbix is the one list that reaches the page. A single row would hide which lights are neighbours, so
/// it is drawn in the order of its vertices: the top, the upper ring, the lower ring, the bottom.
const ICOSAHEDRON: [(usize, usize); 4] = [(1, 4), (5, 0), (5, 1), (1, 5)];

pub fn of(shape: Shape) -> Layout {
    let own_rows =
        || shape.row_lengths().enumerate().map(|(row, length)| (length, shape.indent(row))).collect();
    let (kind, rows): (_, Vec<_>) = match shape {
        Shape::List(12) => ("icosahedron", ICOSAHEDRON.into()),
        Shape::Hexagon => ("hexagon", own_rows()),
        Shape::Cube => ("cube", own_rows()),
        _ => ("grid", own_rows()),
    };
    Layout { kind, rows: rows.into_iter().map(|(length, indent)| Row { length, indent }).collect() }
}
