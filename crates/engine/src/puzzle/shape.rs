//! How cells are arranged and numbered.

use std::fmt;

use crate::error::{Error, ErrorExt, Result};
use crate::limits;

/// How a puzzle's cells, or its buttons, are arranged.
///
/// Every shape is a sequence of rows. Its *places* are numbered from 0 in reading order: along the
/// first row, then the second. A hole in a grid keeps its number.
///
/// ```
/// use fliptile::Shape;
///
/// assert_eq!(Shape::grid(2, 3).row_and_column(4), (1, 1));
/// assert_eq!(Shape::Hexagon.row_and_column(4), (1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Grid {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// This many places in one row, with no geometry: the vertices of a graph, say.
    List(usize),
    /// 37 hexagonal cells, in centred rows of 4, 5, 6, 7, 6, 5 and 4.
    Hexagon,
    /// Six 3 x 3 faces unfolded into a cross: three rows of 3 (up), three rows of 12 (left, front,
    /// right, back), and three rows of 3 (down). Up and down join the front.
    Cube,
}

const HEXAGON_ROWS: [usize; 7] = [4, 5, 6, 7, 6, 5, 4];
const CUBE_ROWS: [usize; 9] = [3, 3, 3, 12, 12, 12, 3, 3, 3];

impl Shape {
    /// A rectangle.
    pub const fn grid(rows: usize, columns: usize) -> Self {
        Self::Grid { rows, columns }
    }

    /// How many places there are, holes included.
    #[inline]
    pub fn places(self) -> usize {
        match self {
            Self::Grid { rows, columns } => rows.saturating_mul(columns),
            Self::List(length) => length,
            Self::Hexagon => HEXAGON_ROWS.iter().sum(),
            Self::Cube => CUBE_ROWS.iter().sum(),
        }
    }

    /// How many places each row has, from the top.
    pub fn row_lengths(self) -> impl ExactSizeIterator<Item = usize> {
        let rows = match self {
            Self::Grid { rows, .. } => rows,
            Self::List(_) => 1,
            Self::Hexagon => HEXAGON_ROWS.len(),
            Self::Cube => CUBE_ROWS.len(),
        };
        (0..rows).map(move |row| match self {
            Self::Grid { columns: length, .. } | Self::List(length) => length,
            Self::Hexagon => HEXAGON_ROWS[row],
            Self::Cube => CUBE_ROWS[row],
        })
    }

    /// How far to the right a row is drawn, in halves of a cell.
    pub fn indent(self, row: usize) -> usize {
        match self {
            Self::Hexagon => row.abs_diff(3),
            Self::Cube if !(3..6).contains(&row) => 6,
            _ => 0,
        }
    }

    /// A place's row, and its position in that row, both from 0.
    pub fn row_and_column(self, place: usize) -> (usize, usize) {
        if let Self::Grid { columns: columns @ 1.., .. } = self {
            return (place / columns, place % columns);
        }
        let (mut row, mut column) = (0, place);
        for length in self.row_lengths() {
            if column < length {
                break;
            }
            (row, column) = (row + 1, column - length);
        }
        (row, column)
    }
}

/// What the inner crates ask of a [`Shape`].
pub trait ShapeExt {
    /// A place as a message names it, from 1.
    fn describe(self, place: usize) -> String;

    /// The rows and columns of the matrix that stores it: one row, unless it is a grid.
    fn extent(self) -> (usize, usize);

    /// The memory of a board with two states.
    fn packed_bytes(self) -> u64;

    /// Refuses a shape that is empty or past the limits.
    fn validate(self) -> Result<()>;
}

impl ShapeExt for Shape {
    fn describe(self, place: usize) -> String {
        let (row, column) = self.row_and_column(place);
        match self {
            Self::List(_) => format!("position {}", place + 1),
            _ => format!("row {}, column {}", row + 1, column + 1),
        }
    }

    #[inline]
    fn extent(self) -> (usize, usize) {
        match self {
            Self::Grid { rows, columns } => (rows, columns),
            _ => (1, self.places()),
        }
    }

    fn packed_bytes(self) -> u64 {
        let (rows, columns) = self.extent();
        8 * rows as u64 * columns.div_ceil(64) as u64
    }

    #[inline]
    fn validate(self) -> Result<()> {
        let (rows, columns) = self.extent();
        let (rows, columns) = (rows as u64, columns as u64);
        if rows == 0 || columns == 0 {
            return Err(Error::invalid(format!("a board needs at least one cell, but this one is {self}")));
        }
        if !matches!(self, Self::Grid { .. }) {
            return limits::at_most(columns, limits::WIRED_CELLS, "cells");
        }
        limits::at_most(rows, limits::SIDE, "rows")?;
        limits::at_most(columns, limits::SIDE, "columns")?;
        limits::at_most(rows * columns, limits::CELLS.min(isize::MAX as u64), "cells")
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grid { rows, columns } => write!(f, "{rows} x {columns}"),
            Self::List(length) => write!(f, "a list of {length}"),
            Self::Hexagon => f.write_str("a hexagon of 37"),
            Self::Cube => f.write_str("a cube of 54"),
        }
    }
}
