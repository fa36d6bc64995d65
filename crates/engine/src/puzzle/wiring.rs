//! The geometry of a press: which cells a button reaches, and how far it turns each.

use std::sync::Arc;

use super::holes::{self, Holes};
use super::shape::{Shape, ShapeExt};
use super::stencil::{Reach, Stencil};
use super::surface::Surface;

/// A cell, and how many states a press advances it by.
pub(crate) type Step = (usize, i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Wiring {
    Grid(GridWiring),
    /// Each button's cells, ascending and without repeats, with steps that are not 0.
    Listed(Arc<[Vec<(u32, i32)>]>),
}

/// One stencil, laid over each place of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct GridWiring {
    pub stencil: Stencil,
    pub surface: Option<Surface>,
    /// Whether a press leaves its own cell alone, whatever the stencil says.
    pub spares_own_cell: bool,
}

impl GridWiring {
    pub const PLAIN: Self = Self { stencil: Stencil::PLUS, surface: None, spares_own_cell: false };

    /// Appends the cells of a button, ascending. A cell that the stencil reaches twice, as on a small
    /// torus, still advances once.
    pub fn list(&self, shape: Shape, holes: &Holes, button: usize, steps: &mut Vec<Step>) {
        let (rows, columns) = shape.extent();
        let row_cells = |row: usize| (0..columns).map(move |column| (row * columns + column, 1));
        let column_cells = |column: usize| (0..rows).map(move |row| (row * columns + column, 1));
        let origin = (button / columns, button % columns);
        match self.stencil.reach() {
            Reach::Offsets(offsets) => {
                steps.extend(
                    offsets.iter().filter_map(|&offset| Some((self.locate(shape, origin, offset)?, 1))),
                );
            }
            Reach::Block(height, width) => {
                steps.extend(self.block(shape, origin, height, width).flatten().map(|cell| (cell, 1)));
            }
            Reach::Rook => steps.extend(row_cells(origin.0).chain(column_cells(origin.1))),
            Reach::Lines if button < rows => steps.extend(row_cells(button)),
            Reach::Lines => steps.extend(column_cells(button - rows)),
        }
        if holes.is_some() || self.spares_own_cell {
            steps.retain(|&(cell, _)| {
                !(holes::is_hole(holes, cell) || self.spares_own_cell && cell == button)
            });
        }
        if !steps.is_sorted_by(|a, b| a.0 < b.0) {
            steps.sort_unstable();
            steps.dedup();
        }
    }

    /// The places of the block whose top left corner is `origin`; `None` for one off the board.
    pub fn block(
        &self,
        shape: Shape,
        origin: (usize, usize),
        height: usize,
        width: usize,
    ) -> impl Iterator<Item = Option<usize>> {
        (0..height * width)
            .map(move |at| self.locate(shape, origin, ((at / width) as isize, (at % width) as isize)))
    }

    #[inline]
    fn locate(&self, shape: Shape, origin: (usize, usize), offset: (isize, isize)) -> Option<usize> {
        let (rows, columns) = shape.extent();
        let (row, column) = (origin.0 as isize + offset.0, origin.1 as isize + offset.1);
        let (row, column) = if (0..rows as isize).contains(&row) && (0..columns as isize).contains(&column) {
            (row as usize, column as usize)
        } else {
            self.surface?.fold((row, column), (rows, columns))?
        };
        Some(row * columns + column)
    }

    /// The pairs of a button and a position that its stencil covers, on the board or off it.
    pub fn wires(&self, shape: Shape) -> u64 {
        let (rows, columns) = shape.extent();
        let per_place = match self.stencil.reach() {
            Reach::Offsets(offsets) => offsets.len(),
            Reach::Block(height, width) => height.saturating_mul(width),
            Reach::Rook => rows + columns - 1,
            Reach::Lines => 2,
        };
        (shape.places() as u64).saturating_mul(per_place as u64)
    }
}
