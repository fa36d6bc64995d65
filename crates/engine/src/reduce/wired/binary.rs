//! A stage's dense system modulo 2, as a PLE factorisation.
//!
//! The rows of E come in three runs: those that start at a spare cell, the survivors, and the zero rows. The
//! amount of a survivor is its coefficient.

use std::ops::Range;
use std::sync::Mutex;

use super::dense::{Dense, Fill, Size};
use crate::algebra::bits;
use crate::algebra::echelon::{Ple, Slabs};
use crate::algebra::modulus::Residue;
use crate::algebra::preparation::Preparation;
use crate::algebra::simd::Line;
use crate::error::Result;

pub(crate) struct Binary {
    ple: Ple,
    spare: usize,
    columns: usize,
    /// Which rows of E they are.
    survivors: Range<usize>,
}

impl Binary {
    pub fn new(size: Size, fill: Fill<Line>, eliminating: &Preparation) -> Result<Self> {
        let Size { inputs, spare, columns } = size;
        let matrix = Mutex::new(Slabs::zeros(inputs, columns, eliminating)?);
        fill(&|batch, columns| {
            matrix.lock().expect("no worker has panicked").set_rows(batch.start, &columns);
        })?;
        let ple = Ple::new(matrix.into_inner().expect("no worker has panicked"), eliminating)?;
        let survivors = ple.pivots().partition_point(|&pivot| pivot < spare)..ple.pivots().len();
        Ok(Self { ple, spare, columns, survivors })
    }

    /// What these survivors do to each cell of the front, one in each lane.
    pub fn on_front(&self, survivors: Range<usize>) -> Vec<Line> {
        let rows = self.survivors.start + survivors.start..self.survivors.start + survivors.end;
        let mut front = vec![Line::default(); self.columns - self.spare];
        for (lane, top) in rows.clone().step_by(64).enumerate() {
            for word in self.spare / 64..bits::words_for(self.columns) {
                let tile = bits::transpose_tile((top..rows.end).map(|row| self.ple.echelon_word(row, word)));
                for column in self.spare.max(64 * word)..self.columns.min(64 * word + 64) {
                    front[column - self.spare].0[lane] = tile[column % 64];
                }
            }
        }
        front
    }

    /// The inputs that make the sum of these rows of E.
    fn inputs_of(&self, rows: impl IntoIterator<Item = usize>) -> Vec<Residue> {
        let mut chosen = vec![0; bits::words_for(self.ple.rows())];
        rows.into_iter().for_each(|row| bits::flip(&mut chosen, row));
        unpacked(&self.ple.original_rows(chosen), self.ple.rows())
    }
}

impl Dense for Binary {
    fn survivors(&self) -> usize {
        self.survivors.len()
    }

    fn generators(&self) -> usize {
        self.ple.rows() - self.survivors.end
    }

    fn order(&self, _: usize) -> u16 {
        2
    }

    fn generator(&self, generator: usize) -> Vec<Residue> {
        self.inputs_of([self.survivors.end + generator])
    }

    fn satisfy(&self, residuals: &mut [Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        let mut rest = packed(residuals);
        let added = self.ple.reduce(&mut rest, self.survivors.start);
        if let Some(resisting) = bits::first_one(&rest).filter(|&column| column < self.spare) {
            let mut weights = vec![0; self.columns];
            weights[resisting] = 1;
            self.weigh_spare_cells(&mut weights);
            return Err(weights);
        }
        residuals.copy_from_slice(&unpacked(&rest, self.columns));
        Ok(unpacked(&self.ple.original_rows(added), self.ple.rows()))
    }

    fn inputs_for(&self, amounts: &[Residue]) -> Vec<Residue> {
        self.inputs_of(bits::ones(&packed(amounts)).map(|survivor| self.survivors.start + survivor))
    }

    fn weigh_spare_cells(&self, weights: &mut [Residue]) {
        let mut words = packed(weights);
        self.ple.make_orthogonal(&mut words, self.survivors.start);
        weights.copy_from_slice(&unpacked(&words, self.columns));
    }
}

fn packed(residues: &[Residue]) -> bits::Words {
    bits::pack(residues.iter().map(|&residue| residue == 1))
}

fn unpacked(words: &[u64], length: usize) -> Vec<Residue> {
    (0..length).map(|bit| bits::get(words, bit).into()).collect()
}
