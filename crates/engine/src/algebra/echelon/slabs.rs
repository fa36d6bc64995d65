//! A matrix over GF(2) in *slabs* of 512 columns, and the Method of Four Russians on one slab.
//!
//! A row's share of a slab is one cache line, and the slab's lines are contiguous. So a slab streams
//! through the cache in order, and each thread can have slabs of its own.

use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::preparation::Preparation;
use crate::algebra::simd::{self, LANES, Line};
use crate::error::Result;

/// Columns in a slab.
pub(crate) const WIDTH: usize = 64 * LANES;
/// Measured, in nanoseconds: one line of [`Tables::add_sums`].
pub(crate) const PER_LINE: f64 = 6.0;

pub(crate) struct Slabs {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// For each slab, a line for each row. The bits past the last column are zero.
    pub(super) slabs: Vec<Vec<Line>>,
}

impl Slabs {
    /// It listens to the `preparation`, since a gigabyte takes a while to clear.
    pub fn zeros(rows: usize, columns: usize, preparation: &Preparation) -> Result<Self> {
        let slab = |_| preparation.listen().map(|()| vec![Line::default(); rows]);
        Ok(Self { rows, columns, slabs: (0..columns.div_ceil(WIDTH)).map(slab).collect::<Result<_>>()? })
    }

    pub(super) fn copy_of(matrix: &BitMatrix, preparation: &Preparation) -> Result<Self> {
        let mut copy = Self::zeros(matrix.rows(), matrix.columns(), preparation)?;
        for (number, slab) in copy.slabs.iter_mut().enumerate() {
            preparation.listen()?;
            for (row, line) in slab.iter_mut().enumerate() {
                bits::xor_into(&mut line.0, &matrix.row(row)[LANES * number..]);
            }
        }
        Ok(copy)
    }

    pub(super) fn to_matrix(&self) -> BitMatrix {
        let mut matrix = BitMatrix::zeros(self.rows, self.columns);
        for (number, slab) in self.slabs.iter().enumerate() {
            for (row, line) in slab.iter().enumerate() {
                bits::xor_into(&mut matrix.row_mut(row)[LANES * number..], &line.0);
            }
        }
        matrix
    }

    #[inline]
    pub(super) fn word(&self, row: usize, word: usize) -> u64 {
        self.slabs[word / LANES][row].0[word % LANES]
    }

    /// Fills the 512 rows from `top` on, or as many as there are. Bit i of a column's line goes to row `top` + i.
    pub fn set_rows(&mut self, top: usize, columns: &[Line]) {
        for (word, columns) in columns.chunks(64).enumerate() {
            let lines = &mut self.slabs[word / LANES][top..];
            for (lane, lines) in lines.chunks_mut(64).take(LANES).enumerate() {
                let tile = bits::transpose_tile(columns.iter().map(|column| column.0[lane]));
                lines.iter_mut().zip(tile).for_each(|(line, bits)| line.0[word % LANES] = bits);
            }
        }
    }
}

/// For each byte of a key, the 256 sums of its eight sources. At 128 KB they stay in the second cache.
#[derive(Default)]
pub(super) struct Tables(Vec<[Line; 256]>);

impl Tables {
    /// Adds to each line the sources at the ones of its key: a product with 64 columns on the left.
    pub fn add_sums(&mut self, lines: &mut [Line], keys: &[u64], sources: &[Line; 64]) {
        /// Filling the tables takes 8 x 256 additions. A random key then takes 8 in place of 32.
        const FEWEST_KEYS: usize = 8 * 256 / (32 - 8);
        if keys.iter().filter(|&&key| key != 0).nth(FEWEST_KEYS).is_none() {
            for (line, &key) in lines.iter_mut().zip(keys) {
                *line = sum_of(sources, key, *line);
            }
            return;
        }
        if sources.iter().all(|source| source.0 == [0; LANES]) {
            return;
        }
        self.0.resize(8, [Line::default(); 256]);
        let tables = &mut self.0[..8];
        simd::widened(
            #[inline(always)]
            || {
                for (table, sources) in tables.iter_mut().zip(sources.chunks_exact(8)) {
                    for (bit, source) in sources.iter().enumerate() {
                        let (without, with) = table.split_at_mut(1 << bit);
                        for (with, without) in with.iter_mut().zip(without) {
                            *with = plus(*without, source);
                        }
                    }
                }
                for (line, &key) in lines.iter_mut().zip(keys) {
                    if key != 0 {
                        let mut sum = *line;
                        for (byte, table) in tables.iter().enumerate() {
                            sum = plus(sum, &table[usize::from((key >> (8 * byte)) as u8)]);
                        }
                        *line = sum;
                    }
                }
            },
        );
    }
}

#[inline(always)]
pub(super) fn plus(mut sum: Line, other: &Line) -> Line {
    bits::xor_into(&mut sum.0, &other.0);
    sum
}

/// `start` plus the lines at the ones of `key`.
#[inline]
pub(super) fn sum_of(lines: &[Line], key: u64, start: Line) -> Line {
    bits::ones_in(key).fold(start, |sum, bit| plus(sum, &lines[bit]))
}
