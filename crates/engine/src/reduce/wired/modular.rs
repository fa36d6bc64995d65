//! A stage's dense system modulo more than 2, in Howell form.
//!
//! A row is (what some inputs do to the columns | those inputs). By the Howell property, the rows that start in
//! the front, or later, generate all that leaves the spare cells alone, and those that start among the inputs
//! generate all that is quiet.
//!
//! Unless the modulus is prime, different coefficients of the survivors may do the same to the front, and would
//! be counted as different solutions. So the amounts of the survivors are not coefficients, but the entries of
//! their sum at their pivots, which determine it and are determined by it.

use std::ops::Range;
use std::sync::Mutex;

use super::dense::{Dense, Fill, Size};
use super::lanes::{Lanes, Residues};
use crate::algebra::band::Band;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::error::Result;

pub(crate) struct Modular {
    /// The rows that start at a spare cell, in the front, and among the inputs.
    retired: Howell,
    survivors: Vec<Band>,
    quiet: Vec<Band>,
    spare: usize,
    columns: usize,
    inputs: usize,
}

impl Modular {
    /// `units` has the value of one press of each seed.
    pub fn new(
        size: Size,
        fill: Fill<Residues>,
        before: Option<&Self>,
        modulus: Modulus,
        units: &[u16],
        eliminating: &Preparation,
    ) -> Result<Self> {
        let (Size { inputs, spare, columns }, mut form) = (size, Howell::new(modulus));
        let old = before.map_or(&[][..], |before| &before.survivors);
        let rows = Mutex::new(vec![Band::default(); inputs]);
        fill(&|batch, effects| {
            for (lane, input) in batch.enumerate() {
                let mut row = Vec::with_capacity(columns + old.len().max(input + 1));
                row.extend(effects.iter().map(|lanes| lanes.0[lane]));
                if let Some(survivor) = old.get(input) {
                    row.extend(old.iter().map(|other| survivor.get(other.start)));
                } else {
                    row.resize(columns + input, 0);
                    row.push(units[input - old.len()]);
                }
                rows.lock().expect("no worker has panicked")[input] = Band::new(0, row);
            }
        })?;
        form.insert_all(rows.into_inner().expect("no worker has panicked"), eliminating)?;
        let quiet = form.split_off(columns).into_rows();
        let survivors = form.split_off(spare).into_rows();
        Ok(Self { retired: form, survivors, quiet, spare, columns, inputs })
    }

    /// What these survivors do to each cell of the front, one in each lane.
    pub fn on_front(&self, survivors: Range<usize>) -> Vec<Residues> {
        let mut front = vec![Residues::ZERO; self.columns - self.spare];
        for (lane, row) in self.survivors[survivors].iter().enumerate() {
            front.iter_mut().zip(self.spare..).for_each(|(lanes, column)| lanes.0[lane] = row.get(column));
        }
        front
    }

    fn inputs_of(&self, row: &Band) -> Vec<Residue> {
        row.slice(self.columns..self.columns + self.inputs)
    }
}

impl Dense for Modular {
    fn survivors(&self) -> usize {
        self.survivors.len()
    }

    fn generators(&self) -> usize {
        self.quiet.len()
    }

    fn order(&self, generator: usize) -> u16 {
        self.retired.order(&self.quiet[generator])
    }

    fn generator(&self, generator: usize) -> Vec<Residue> {
        self.inputs_of(&self.quiet[generator])
    }

    fn satisfy(&self, residuals: &mut [Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        let mut row = Band::new(0, residuals.to_vec());
        if self.retired.clear(&mut row, self.spare).is_err() {
            return Err(self.retired.separate(row, self.columns).expect("a column resists"));
        }
        residuals.copy_from_slice(&row.slice(0..self.columns));
        Ok(self.inputs_of(&row))
    }

    fn inputs_for(&self, amounts: &[Residue]) -> Vec<Residue> {
        let (modulus, mut sum) = (self.retired.modulus(), Band::default());
        for (row, &amount) in self.survivors.iter().zip(amounts) {
            let missing = modulus.subtract(amount, sum.get(row.start));
            sum.add_multiple(row, missing / row.entries[0], modulus);
        }
        self.inputs_of(&sum)
    }

    fn weigh_spare_cells(&self, weights: &mut [Residue]) {
        self.retired.make_orthogonal(weights, self.spare);
    }
}
