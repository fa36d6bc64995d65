//! Orders of the buttons under which a trellis may be narrow. Finding the best is NP-hard, so these are
//! heuristics, and each is judged by the trellis that it gives.
//!
//! At a point in an order, a cell is *open* if it has buttons on both sides. The state there is fixed by the open
//! cells' partial sums, so their number, the *cut*, bounds the width.

use hashbrown::HashMap;

use crate::algebra::Stop;
use crate::algebra::modulus::{Modulus, Residue, prime_factors};
use crate::algebra::sparse::Sparse;
use crate::minimize::tanner::Tanner;

/// The graph of buttons and cells, from both sides.
#[derive(Clone)]
pub(in crate::minimize) struct Incidence<'a> {
    pub cells_of: &'a Sparse,
    pub buttons_of: Sparse,
}

impl Tanner for Incidence<'_> {
    fn buttons(&self) -> usize {
        self.cells_of.rows()
    }

    #[inline(always)]
    fn cells_of(&self, button: usize) -> impl Iterator<Item = (usize, Residue)> {
        self.cells_of.row(button)
    }

    #[inline(always)]
    fn buttons_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.buttons_of.support(cell)
    }
}

impl<'a> Incidence<'a> {
    pub fn new(cells_of: &'a Sparse) -> Self {
        Self { cells_of, buttons_of: cells_of.transposed() }
    }

    /// The buttons that turn any of these cells, ascending.
    pub fn buttons_on(&self, cells: &[usize]) -> Vec<usize> {
        union(&self.buttons_of, cells)
    }

    /// The cells that any of these buttons turns, ascending.
    pub fn cells_on(&self, buttons: &[usize]) -> Vec<usize> {
        union(self.cells_of, buttons)
    }

    /// The greatest cut of an order.
    pub(super) fn widest_cut(&self, order: &[usize]) -> usize {
        let (mut placed, mut cut) = (vec![0; self.buttons_of.rows()], 0);
        let cuts = order.iter().map(|&button| {
            for cell in self.cells_of.support(button) {
                cut += usize::from(placed[cell] == 0);
                placed[cell] += 1;
                cut -= usize::from(placed[cell] == self.buttons_of.row(cell).len());
            }
            cut
        });
        cuts.max().unwrap_or(0)
    }

    /// Cuthill and McKee's order: breadth first, in each component from a button that is far from the others.
    pub(super) fn breadth_first(&self) -> Vec<usize> {
        /// The last button that one search reaches starts the next.
        const SEARCHES: u8 = 3;
        let (mut button_visits, mut cell_visits) =
            (vec![0; self.cells_of.rows()], vec![0; self.buttons_of.rows()]);
        let mut order = Vec::with_capacity(self.cells_of.rows());
        for mut start in 0..self.cells_of.rows() {
            let first = order.len();
            for search in button_visits[start] + 1..=SEARCHES {
                order.truncate(first);
                order.push(start);
                button_visits[start] = search;
                for next in first.. {
                    let Some(&button) = order.get(next) else { break };
                    for cell in self.cells_of.support(button) {
                        if std::mem::replace(&mut cell_visits[cell], search) != search {
                            for other in self.buttons_of.support(cell) {
                                if std::mem::replace(&mut button_visits[other], search) != search {
                                    order.push(other);
                                }
                            }
                        }
                    }
                    start = button;
                }
            }
        }
        order
    }

    /// What [`beam`](Self::beam) takes for each prefix that it keeps, in nanoseconds, at about this cut.
    pub(super) fn beam_nanoseconds(&self, cut: usize) -> f64 {
        /// Measured: looking at one cell of one candidate, and copying a byte of a prefix.
        const PER_WIRE: f64 = 2.0;
        const PER_BYTE: f64 = 0.1;
        let (buttons, cells, wires) =
            (self.cells_of.rows() as f64, self.buttons_of.rows() as f64, self.cells_of.entries() as f64);
        let candidates = cut as f64 * wires / cells.max(1.0);
        PER_WIRE * candidates * (wires + 4.0 * buttons) / 2.0 + PER_BYTE * buttons * (buttons + 4.0 * cells)
    }
}

fn union(matrix: &Sparse, rows: &[usize]) -> Vec<usize> {
    let mut columns = Vec::from_iter(rows.iter().flat_map(|&row| matrix.support(row)));
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// Greedy by rank, for a code whose cells say nothing of its structure. The width after a prefix is
/// rank(prefix) + rank(rest) - d. So columns in the prefix's span come at once, and then the column that
/// brings the most others into it. Modulo a composite k, ranks are taken modulo its least prime.
pub(super) fn by_rank(modulus: Modulus, columns: &[Vec<Residue>], stop: Stop) -> Option<Vec<usize>> {
    let field = Modulus::new(prime_factors(modulus.get()).next()?);
    let reduce = |column: &Vec<Residue>| Vec::from_iter(column.iter().map(|&entry| entry % field.get()));
    // Each column that is still to come, modulo the span so far, and scaled to start with 1.
    let mut rest = Vec::from_iter(columns.iter().map(reduce).enumerate());
    let mut order = Vec::new();
    while !stop() {
        rest.retain_mut(|(position, column)| {
            let first = column.iter().find(|&&entry| entry != 0);
            let Some(inverse) = first.and_then(|&first| field.inverse(first)) else {
                order.push(*position);
                return false;
            };
            if inverse != 1 {
                column.iter_mut().for_each(|entry| *entry = field.times(*entry, inverse));
            }
            true
        });
        let mut alike = HashMap::<&[Residue], usize>::new();
        rest.iter().for_each(|(_, column)| *alike.entry(column).or_default() += 1);
        let Some((_, chosen)) = rest.iter().rev().max_by_key(|(_, column)| alike[column.as_slice()]) else {
            return Some(order);
        };
        let (pivot, chosen) = (chosen.iter().position(|&entry| entry != 0)?, chosen.clone());
        drop(alike);
        for (_, column) in rest.iter_mut().filter(|(_, column)| column[pivot] != 0) {
            let factor = field.negative(column[pivot]);
            field.add_multiple(column, &chosen, factor);
        }
    }
    None
}
