//! Orders of the buttons under which a trellis may be narrow. Finding the best is NP-hard, so these are
//! heuristics, and each is judged by the trellis that it gives.
//!
//! At a point in an order, a cell is *open* if it has buttons on both sides. The state there is fixed by the open
//! cells' partial sums, so their number, the *cut*, bounds the width.

use hashbrown::{HashMap, HashSet};

use crate::algebra::Stop;
use crate::algebra::modulus::{Modulus, Residue, prime_factors};
use crate::algebra::sparse::Sparse;

/// The graph of buttons and cells, from both sides.
pub(in crate::minimize) struct Incidence<'a> {
    pub cells_of: &'a Sparse,
    pub buttons_of: Sparse,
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

    /// Beam search: grows the order a button at a time, and keeps the `width` prefixes with the least cut.
    /// Among equals, it prefers those whose earlier cuts were least. `None` if it was stopped.
    pub(super) fn beam(&self, width: usize, fallback: &[usize], stop: Stop) -> Option<Vec<usize>> {
        let (buttons, cells) = (self.cells_of.rows(), self.buttons_of.rows());
        let degrees = Vec::from_iter((0..cells).map(|cell| self.buttons_of.row(cell).len() as u32));
        let empty = Prefix {
            is_placed: vec![false; buttons],
            left: degrees.clone(),
            open: Vec::new(),
            hash: 0,
            load: 0.0,
        };
        let (mut beam, mut history) = (vec![empty], Vec::new());
        let (mut candidates, mut hashes, mut tried_by) =
            (Vec::new(), HashSet::new(), vec![usize::MAX; buttons]);
        for length in 0..buttons {
            if stop() {
                return None;
            }
            candidates.clear();
            for (parent, prefix) in beam.iter().enumerate() {
                let stamp = length * width + parent;
                let near = prefix.open.iter().flat_map(|&cell| self.buttons_of.support(cell as usize));
                // With no cell open, a new component starts, at its far end.
                let fresh = fallback.iter().copied().filter(|&button| !prefix.is_placed[button]);
                for button in near.chain(fresh.take(usize::from(prefix.open.is_empty()))) {
                    if prefix.is_placed[button] || std::mem::replace(&mut tried_by[button], stamp) == stamp {
                        continue;
                    }
                    let left = self.cells_of.support(button).map(|cell| (prefix.left[cell], degrees[cell]));
                    let cut = left.fold(prefix.open.len(), |cut, (left, all)| {
                        cut + usize::from(left == all) - usize::from(left == 1)
                    });
                    candidates.push((cut as f32 + prefix.load, parent as u32, button as u32));
                }
            }
            // Several parents may lead to one set, so more than the width are kept for a moment.
            let by_score = |a: &(f32, u32, u32), b: &(f32, u32, u32)| {
                a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))
            };
            if candidates.len() > 4 * width {
                candidates.select_nth_unstable_by(4 * width, by_score);
                candidates.truncate(4 * width);
            }
            candidates.sort_unstable_by(by_score);
            hashes.clear();
            candidates.retain(|&(_, parent, button)| {
                hashes.len() < width && hashes.insert(beam[parent as usize].hash ^ mix(button))
            });
            beam = candidates
                .iter()
                .map(|&(_, parent, button)| beam[parent as usize].with(button, self.cells_of, &degrees))
                .collect();
            history.push(Vec::from_iter(candidates.iter().map(|&(_, parent, button)| (parent, button))));
        }
        let (mut order, mut at) = (vec![0; buttons], 0);
        for (place, step) in order.iter_mut().zip(&history).rev() {
            (at, *place) = (step[at].0 as usize, step[at].1 as usize);
        }
        Some(order)
    }
}

fn union(matrix: &Sparse, rows: &[usize]) -> Vec<usize> {
    let mut columns = Vec::from_iter(rows.iter().flat_map(|&row| matrix.support(row)));
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// The start of an order.
#[derive(Clone)]
struct Prefix {
    is_placed: Vec<bool>,
    /// For each cell, its buttons that are still to come.
    left: Vec<u32>,
    open: Vec<u32>,
    /// Of the set of its buttons.
    hash: u64,
    /// A moving average of its cuts, on a scale at which it only settles ties.
    load: f32,
}

impl Prefix {
    fn with(&self, button: u32, cells_of: &Sparse, degrees: &[u32]) -> Self {
        /// Each button back counts this much less, and the latest cut this much.
        const DECAY: f32 = 0.95;
        const WEIGHT: f32 = 0.01;
        let mut next = self.clone();
        for cell in cells_of.support(button as usize) {
            next.open.extend((next.left[cell] == degrees[cell]).then_some(cell as u32));
            next.left[cell] -= 1;
        }
        next.open.retain(|&cell| next.left[cell as usize] > 0);
        next.is_placed[button as usize] = true;
        next.hash ^= mix(button);
        next.load = DECAY * next.load + WEIGHT * next.open.len() as f32;
        next
    }
}

/// A button's term in the hash of a set: SplitMix64's finaliser.
fn mix(button: u32) -> u64 {
    let word = (u64::from(button) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb)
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
