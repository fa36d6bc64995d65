//! The PLE factorisation over GF(2): A = P L E, with P a permutation, L block lower triangular and
//! invertible, and E in row echelon form (Albrecht, Bard and Pernet, 2011).
//!
//! It is found in place, so no identity matrix is carried along. Where elimination would leave zeros, to the
//! left of a row's own panel, each word holds the row's [key](super::panel) for that panel: these are L.
//! A slab is factored by one thread, and then all threads replay its panels on the slabs to its right.

use super::panel::Panel;
use super::slabs::{PER_LINE, Slabs, Tables, WIDTH, plus, sum_of};
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::preparation::Preparation;
use crate::algebra::simd::{LANES, Line};
use crate::error::Result;

pub(crate) struct Ple {
    matrix: Slabs,
    /// Those that have a pivot.
    panels: Vec<Panel>,
    pivots: Vec<usize>,
    /// P: for each row, the row of A that was swapped there.
    origins: Vec<u32>,
}

/// Which rows are cleared at each pivot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clear {
    Below,
    AboveToo,
}

impl Ple {
    pub fn new(matrix: Slabs, preparation: &Preparation) -> Result<Self> {
        Self::eliminate(matrix, Clear::Below, preparation)
    }

    /// The time on one thread, if the rank is full.
    pub fn nanoseconds(rows: usize, columns: usize) -> f64 {
        let (short, long) = (rows.min(columns) as f64, rows.max(columns) as f64);
        // The sum of (rows - i) (columns - i) over the pivots i.
        PER_LINE * short * short * (long / 2.0 - short / 6.0) / (64 * WIDTH) as f64
    }

    fn eliminate(mut matrix: Slabs, clear: Clear, preparation: &Preparation) -> Result<Self> {
        let (rows, columns) = (matrix.rows, matrix.columns);
        let (mut panels, mut pivots) = (Vec::<Panel>::new(), Vec::new());
        let (mut origins, mut tables) = (Vec::from_iter(0..rows as u32), Tables::default());
        let left_to_do =
            |rank: usize, slab: usize| Self::nanoseconds(rows - rank, columns.saturating_sub(slab * WIDTH));
        let share_done = |rank, slab| 1.0 - left_to_do(rank, slab) / left_to_do(0, 0);
        for home in 0..matrix.slabs.len() {
            let (rank, earlier) = (pivots.len(), panels.len());
            if rank == rows {
                break;
            }
            let top = |panel: &Panel| if clear == Clear::AboveToo { 0 } else { panel.first };
            let slab = &mut matrix.slabs[home];
            for word in (LANES * home..bits::words_for(columns)).take(LANES) {
                preparation.listen()?;
                let panel = Panel::find(slab, word, pivots.len());
                if panel.mask != 0 {
                    for (a, b) in panel.swaps() {
                        slab.swap(a, b);
                        origins.swap(a, b);
                    }
                    let keys = panel.keys(slab, top(&panel));
                    panel.apply_at_home(slab, &keys, &mut tables);
                    pivots.extend(bits::ones_in(panel.mask).map(|bit| 64 * word + bit));
                    panels.push(panel);
                }
            }
            let new_panels = &panels[earlier..];
            if new_panels.is_empty() || matrix.slabs.len() == 1 {
                continue;
            }
            // The keys have moved with their rows, so in the other slabs all the swaps can come first.
            let keys =
                Vec::from_iter(new_panels.iter().map(|panel| panel.keys(&matrix.slabs[home], top(panel))));
            let swap = |slab: &mut [Line]| {
                new_panels.iter().flat_map(Panel::swaps).for_each(|(a, b)| slab.swap(a, b))
            };
            let (left, right) = matrix.slabs.split_at_mut(home + 1);
            left[..home].iter_mut().for_each(|slab| swap(slab));
            let nanoseconds = PER_LINE * (new_panels.len() * keys[0].len()) as f64 * right.len() as f64;
            let part = preparation.part(share_done(rank, home), share_done(pivots.len(), home + 1));
            part.share(right.iter_mut(), nanoseconds, |slab, _| {
                swap(slab);
                let mut tables = Tables::default();
                new_panels.iter().zip(&keys).for_each(|(panel, keys)| panel.apply(slab, keys, &mut tables));
                Ok(())
            })?;
        }
        Ok(Self { matrix, panels, pivots, origins })
    }

    pub fn rows(&self) -> usize {
        self.matrix.rows
    }

    /// The first one of each of E's rows that are not zero, ascending.
    pub fn pivots(&self) -> &[usize] {
        &self.pivots
    }

    /// One word of a row of E that has a pivot.
    #[inline]
    pub fn echelon_word(&self, row: usize, word: usize) -> u64 {
        if word < self.pivots[row] / 64 { 0 } else { self.matrix.word(row, word) }
    }

    /// Forward substitution: adds those of E's first `rows` rows to the vector that clear it at their pivots.
    /// Returns which they are, as a bit for each row.
    pub fn reduce(&self, vector: &mut [u64], rows: usize) -> Vec<u64> {
        let mut added = vec![0; bits::words_for(self.rows())];
        for (row, &pivot) in self.pivots[..rows].iter().enumerate() {
            if bits::get(vector, pivot) {
                bits::flip(&mut added, row);
                (pivot / 64..vector.len()).for_each(|word| vector[word] ^= self.matrix.word(row, word));
            }
        }
        added
    }

    /// Back substitution: changes the vector at the pivots of E's first `rows` rows, so that its inner product
    /// with each of them is 0.
    pub fn make_orthogonal(&self, vector: &mut [u64], rows: usize) {
        for (row, &pivot) in self.pivots[..rows].iter().enumerate().rev() {
            let shared = (pivot / 64..vector.len()).map(|word| vector[word] & self.matrix.word(row, word));
            if shared.fold(0, |sum, word| sum ^ word).count_ones() % 2 == 1 {
                bits::flip(vector, pivot);
            }
        }
    }

    /// The rows of A that add up to the `chosen` rows of E, which is c (P L)^-1. Both are a bit for each row.
    /// A zero row of E gives a member of the left kernel, and together they give a basis of it.
    pub fn original_rows(&self, mut chosen: Vec<u64>) -> Vec<u64> {
        // From the last panel to the first, undo the clearing and then the mixing.
        for panels in self.panels.chunk_by(|a, b| a.word / LANES == b.word / LANES).rev() {
            let (slab, end) = (&self.matrix.slabs[panels[0].word / LANES], panels[panels.len() - 1].end());
            // The sum of the keys of the chosen rows below the panel.
            let mut keys = Line::default();
            for (word, &rows) in chosen.iter().enumerate().skip(end / 64) {
                let below = if word == end / 64 { u64::MAX << (end % 64) } else { u64::MAX };
                keys = sum_of(&slab[64 * word..], rows & below, keys);
            }
            for panel in panels.iter().rev() {
                let (key, mut unmixed) = (keys.0[panel.word % LANES], 0);
                for ((bit, row), mixing) in bits::ones_in(panel.mask).zip(panel.first..).zip(&panel.mixing) {
                    if bits::get(&chosen, row) != (key >> bit & 1 == 1) {
                        unmixed ^= mixing;
                    }
                    chosen[row / 64] &= !(1 << (row % 64));
                }
                for row in bits::ones_in(unmixed).map(|at| panel.first + at) {
                    bits::flip(&mut chosen, row);
                    keys = plus(keys, &slab[row]);
                }
            }
        }
        let mut original = vec![0; chosen.len()];
        bits::ones(&chosen).for_each(|row| bits::flip(&mut original, self.origins[row] as usize));
        original
    }
}

/// The reduced row echelon form, by Gauss-Jordan elimination, and its pivots.
pub(crate) fn reduced(matrix: BitMatrix, preparation: &Preparation) -> Result<(BitMatrix, Vec<usize>)> {
    let slabs = Slabs::copy_of(&matrix, preparation)?;
    drop(matrix);
    let Ple { mut matrix, panels, pivots, .. } = Ple::eliminate(slabs, Clear::AboveToo, preparation)?;
    // The pivots' columns hold the keys, where the form has those of an identity matrix.
    for panel in panels {
        preparation.listen()?;
        let (slab, lane) = (&mut matrix.slabs[panel.word / LANES], panel.word % LANES);
        slab.iter_mut().for_each(|line| line.0[lane] &= !panel.mask);
        bits::ones_in(panel.mask).zip(panel.first..).for_each(|(bit, row)| slab[row].0[lane] |= 1 << bit);
    }
    Ok((matrix.to_matrix(), pivots))
}
