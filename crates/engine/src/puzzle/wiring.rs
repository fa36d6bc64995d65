//! The geometry of a press: which cells a button reaches, and how far it turns each.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::holes::{self, Holes};
use super::listed::Listed;
use super::shape::{Shape, ShapeExt};
use super::stencil::{Offset, Reach, Stencil};
use super::surface::Surface;

/// A cell, and how many states a press advances it by.
pub(crate) type Step = (usize, i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Wiring {
    Grid(GridWiring),
    Listed(Arc<Listed>),
}

/// Some rows, and some columns.
type Rectangle = [Range<usize>; 2];

/// One stencil, laid over each place of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GridWiring {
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
                let offsets = (0..height * width).map(|at| ((at / width) as isize, (at % width) as isize));
                steps.extend(offsets.filter_map(|offset| Some((self.locate(shape, origin, offset)?, 1))));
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

    /// The offsets of a stencil that can be drawn, in reading order, without one that is spared.
    pub fn offsets(&self) -> Option<Vec<Offset>> {
        let offsets = self.stencil.offsets()?.iter().copied();
        Some(offsets.filter(|&offset| !self.spares_own_cell || offset != (0, 0)).collect())
    }

    /// For any other stencil, a button's differences along both axes, with the holes taken for cells: visits places,
    /// each with whether it counts -1 and not 1. A place may come more than once. A block must be whole.
    #[inline]
    pub fn corners(&self, shape: Shape, button: usize, mut visit: impl FnMut(usize, bool)) {
        let (rows, columns) = shape.extent();
        let (row, column) = (button / columns, button % columns);
        let mut rectangle = |[down, across]: Rectangle, is_negative: bool| {
            for (row, is_negative) in [(down.start, is_negative), (down.end, !is_negative)] {
                for (column, is_negative) in [(across.start, is_negative), (across.end, !is_negative)] {
                    if row < rows && column < columns {
                        visit(row * columns + column, is_negative);
                    }
                }
            }
        };
        match self.stencil.reach() {
            Reach::Offsets(_) => unreachable!("a drawn stencil has offsets"),
            Reach::Lines if button < rows => rectangle([button..button + 1, 0..columns], false),
            Reach::Lines => rectangle([0..rows, button - rows..button - rows + 1], false),
            Reach::Rook => {
                rectangle([row..row + 1, 0..columns], false);
                rectangle([0..rows, column..column + 1], false);
                for _ in 0..1 + usize::from(self.spares_own_cell) {
                    rectangle([row..row + 1, column..column + 1], true);
                }
            }
            Reach::Block(height, width) if row + height <= rows && column + width <= columns => {
                rectangle([row..row + height, column..column + width], false);
            }
            Reach::Block(height, width) => {
                // On the projective plane two pieces may overlap, though never three.
                let pieces = self.pieces(shape, [row..row + height, column..column + width]);
                for (at, piece) in pieces.iter().enumerate() {
                    rectangle(piece.clone(), false);
                    let overlaps = pieces[..at].iter().filter_map(|earlier| overlap(earlier, piece));
                    overlaps.for_each(|overlap| rectangle(overlap, true));
                }
            }
        }
    }

    /// The pieces into which the seams cut a rectangle that starts on the board, and is no larger than it.
    fn pieces(&self, shape: Shape, [down, across]: Rectangle) -> SmallVec<[Rectangle; 4]> {
        let (rows, columns) = shape.extent();
        let cut = |span: &Range<usize>, side: usize| {
            [span.start..span.end.min(side), side..span.end].into_iter().filter(|part| !part.is_empty())
        };
        let fold = |row: usize, column: usize| {
            let place = self.locate(shape, (row, column), (0, 0)).expect("the block is whole");
            [place / columns, place % columns]
        };
        let folded = |down: &Range<usize>, across: Range<usize>| {
            let (first, last) = (fold(down.start, across.start), fold(down.end - 1, across.end - 1));
            [0, 1].map(|axis| first[axis].min(last[axis])..first[axis].max(last[axis]) + 1)
        };
        cut(&down, rows)
            .flat_map(|down| cut(&across, columns).map(move |across| folded(&down, across)))
            .collect()
    }

    /// The place at this offset from a row and a column, unless it is off the board.
    #[inline]
    pub fn locate(&self, shape: Shape, origin: (usize, usize), offset: (isize, isize)) -> Option<usize> {
        let (rows, columns) = shape.extent();
        let (row, column) = (origin.0 as isize + offset.0, origin.1 as isize + offset.1);
        let (row, column) = if (0..rows as isize).contains(&row) && (0..columns as isize).contains(&column) {
            (row as usize, column as usize)
        } else {
            self.surface?.fold((row, column), (rows, columns))?
        };
        Some(row * columns + column)
    }

    /// The most positions that a button covers, on the board or off it.
    pub fn widest(&self, shape: Shape) -> u64 {
        let (rows, columns) = shape.extent();
        match self.stencil.reach() {
            Reach::Offsets(offsets) => offsets.len() as u64,
            Reach::Block(height, width) => (height as u64).saturating_mul(width as u64),
            Reach::Rook => (rows + columns - 1) as u64,
            Reach::Lines => rows.max(columns) as u64,
        }
    }

    /// The pairs of a button and a position that it covers.
    pub fn wires(&self, shape: Shape) -> u64 {
        let per_place = if self.stencil == Stencil::LINES { 2 } else { self.widest(shape) };
        (shape.places() as u64).saturating_mul(per_place)
    }
}

fn overlap(a: &Rectangle, b: &Rectangle) -> Option<Rectangle> {
    let shared = [0, 1].map(|axis| a[axis].start.max(b[axis].start)..a[axis].end.min(b[axis].end));
    shared.iter().all(|span| !span.is_empty()).then_some(shared)
}
