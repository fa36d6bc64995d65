//! A plain rectangle as the methods for light boards see it: a graph whose wires are computed.
//!
//! Cells and buttons are numbered as the bits of the packed rows are, so some numbers stand for nothing.

use crate::algebra::bits;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::limits;
use crate::minimize::light::{Census, Light};
use crate::minimize::tanner::Tanner;
use crate::puzzle::{Board, Ending, ShapeExt};

/// The cells that one press flips, at most.
pub(super) const PLUS: u64 = 5;
/// Of the relaxation, and of the order of the buttons.
const BYTES_PER_PLACE: u64 = 40;

#[derive(Clone, Copy)]
pub(super) struct Plus {
    columns: usize,
    /// The bits of a packed row, and of them all.
    pitch: usize,
    places: usize,
}

impl Plus {
    #[inline(always)]
    fn around(&self, place: usize) -> impl Iterator<Item = usize> {
        let (Self { columns, pitch, places }, column) = (*self, place % self.pitch);
        let reaches = [place >= pitch, column > 0, true, column + 1 < columns, place + pitch < places];
        let cells = [place.wrapping_sub(pitch), place.wrapping_sub(1), place, place + 1, place + pitch];
        (0..cells.len()).filter(move |&at| reaches[at] && column < columns).map(move |at| cells[at])
    }
}

impl Tanner for Plus {
    fn buttons(&self) -> usize {
        self.places
    }

    #[inline(always)]
    fn cells_of(&self, button: usize) -> impl Iterator<Item = (usize, Residue)> {
        self.around(button).map(|cell| (cell, 1))
    }

    #[inline(always)]
    fn buttons_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.around(cell)
    }
}

/// `None` if so many `wrong` cells look random, or the board is too large to give each cell some bytes.
pub(super) fn light<'a>(
    board: &'a Board,
    ending: Ending<'a>,
    wrong: u64,
    costs: &'a Costs,
) -> Option<Light<'a, Plus>> {
    let ((rows, columns), cells) = (board.shape().extent(), board.shape().places() as u64);
    let pitch = 64 * bits::words_for(columns);
    let places = rows.checked_mul(pitch).filter(|&places| places as u64 <= 2 * limits::WIRED_CELLS)?;
    let light = Light::new(Census { wrong, cells, wires: PLUS * cells }, costs, move || {
        let (mut need, states) = (vec![0; places], board.0.to_bytes());
        for (row, (need, states)) in need.chunks_mut(pitch).zip(states.chunks(columns)).enumerate() {
            for (column, (need, state)) in need.iter_mut().zip(states).enumerate() {
                *need = (state ^ ending.state(row * columns + column)).into();
            }
        }
        (Plus { columns, pitch, places }, need)
    });
    light.filter(|_| limits::afford(BYTES_PER_PLACE * places as u64).is_ok())
}
