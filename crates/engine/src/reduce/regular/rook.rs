//! A press turns its whole row and column.
//!
//! Let R_i and C_j be the presses in row i and in column j. A cell advances by R_i + C_j - t x_ij, where t is 1, or
//! 2 if a press spares its own cell. So an ordinary cell gives its button's presses, t x_ij = R_i + C_j - b_ij, and
//! adding those up along a row with n ordinary cells leaves
//!
//! ```text
//! (n - t) R_i + (the sum of all C_j) - (the C_j of its other places) + t (the x_ij of its ignored cells) = the sum of its b_ij
//! ```
//!
//! and the same for each column. With the two grand totals as unknowns of their own, this *core* is sparse. An
//! ignored cell's button is one more unknown, and a broken button's cell is one more equation, R_i + C_j = b_ij.

use super::direct::Direct;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::Result;
use crate::puzzle::{Rules, RulesExt, ShapeExt, holes};
use crate::reduce::wired::Wired;

/// The unknowns, and also the equations, are numbered: the rows, the columns, the total of each of those two, and
/// then the exceptions.
pub(super) struct Rook {
    rows: usize,
    columns: usize,
    modulus: Modulus,
    /// 1 / t.
    inverse: Residue,
    /// The places that are not ordinary, ascending; and those of them with only a button, and with only a cell.
    exceptions: Vec<usize>,
    free: Vec<usize>,
    fixed: Vec<usize>,
    core: Wired,
}

impl Rook {
    /// `None` if t has no inverse.
    pub fn new(rules: &Rules, preparation: &Preparation) -> Result<Option<Self>> {
        let ((rows, columns), modulus) = (rules.shape().extent(), Modulus::new(rules.modulus()));
        let own = 1 + i32::from(rules.is_neighbours_only());
        let Some(inverse) = modulus.inverse(modulus.of_signed(own)) else { return Ok(None) };
        let (lines, unusual) =
            (rows + columns, holes::count(rules.button_holes()) + holes::count(rules.ignored()));
        Wired::afford(3 * lines as u64 + 4 * unusual, lines as u64 + unusual)?;

        let mut exceptions =
            Vec::from_iter(holes::places(rules.button_holes()).chain(holes::places(rules.ignored())));
        exceptions.sort_unstable();
        exceptions.dedup();
        let free = Vec::from_iter(exceptions.iter().copied().filter(|&place| rules.has_button(place)));
        let fixed = Vec::from_iter(exceptions.iter().copied().filter(|&place| rules.matters(place)));
        let lines_of = |place: usize| [place / columns, rows + place % columns];

        // For each line: its ordinary cells, and the exceptions' equations in which its sum appears.
        let mut ordinary = [vec![columns as i32; rows], vec![rows as i32; columns]].concat();
        let mut entries = Vec::new();
        for [row, column] in exceptions.iter().map(|&place| lines_of(place)) {
            (ordinary[row], ordinary[column]) = (ordinary[row] - 1, ordinary[column] - 1);
            entries.extend([(row, column, -1), (column, row, -1)]);
        }
        for (line, ordinary) in ordinary.into_iter().enumerate() {
            let (total, other_total) = if line < rows { (lines, lines + 1) } else { (lines + 1, lines) };
            entries.extend([(line, line, ordinary - own), (other_total, line, 1), (line, total, -1)]);
        }
        entries.extend([lines, lines + 1].map(|total| (total, total, 1)));
        for (unknown, &place) in (lines + 2..).zip(&free) {
            entries.extend(lines_of(place).map(|line| (unknown, line, own)));
        }
        for (equation, &place) in (lines + 2..).zip(&fixed) {
            entries.extend(lines_of(place).map(|line| (line, equation, 1)));
        }
        entries.sort_unstable();
        let mut matrix = Sparse::new(lines + 2 + fixed.len(), entries.len());
        for of_unknown in entries.chunk_by(|a, b| a.0 == b.0) {
            matrix.push_row(
                of_unknown.iter().map(|&(_, equation, entry)| (equation, modulus.of_signed(entry))),
            );
        }
        drop(entries);
        let core = Wired::new(matrix, &Costs::new(modulus, false, Vec::new()), preparation)?;
        Ok(Some(Self { rows, columns, modulus, inverse, exceptions, free, fixed, core }))
    }

    /// The number of the first exception, as an unknown or as an equation.
    fn first_exception(&self) -> usize {
        self.rows + self.columns + 2
    }

    /// For each ordinary cell, the sum of its row's entry and its column's. The exceptions at `places` have
    /// entries of their own.
    fn spread(
        &self,
        entries: &[Residue],
        places: &[usize],
        each: impl Fn(usize, Residue) -> Residue,
    ) -> Vec<Residue> {
        let (of_rows, of_columns) = entries[..self.rows + self.columns].split_at(self.rows);
        let mut table = Vec::with_capacity(self.rows * self.columns);
        for &of_row in of_rows {
            let sums = of_columns.iter().map(|&of_column| self.modulus.add(of_row, of_column));
            table.extend((table.len()..).zip(sums).map(|(place, sum)| each(place, sum)));
        }
        self.exceptions.iter().for_each(|&place| table[place] = 0);
        places
            .iter()
            .zip(&entries[self.first_exception()..])
            .for_each(|(&place, &entry)| table[place] = entry);
        table
    }

    fn presses(&self, unknowns: &[Residue], need: impl Fn(usize) -> Residue) -> Vec<Residue> {
        let modulus = self.modulus;
        self.spread(unknowns, &self.free, |place, sum| {
            modulus.times(modulus.subtract(sum, need(place)), self.inverse)
        })
    }
}

impl Direct for Rook {
    fn solve(&self, need: &[Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        let modulus = self.modulus;
        let mut sums = vec![0; self.first_exception()];
        for (row, need) in need.chunks_exact(self.columns).enumerate() {
            sums[row] = modulus.reduce(need.iter().map(|&need| u64::from(need)).sum());
            modulus.add_multiple(&mut sums[self.rows..], need, 1);
        }
        for &place in &self.fixed {
            for line in [place / self.columns, self.rows + place % self.columns] {
                sums[line] = modulus.subtract(sums[line], need[place]);
            }
            sums.push(need[place]);
        }
        match self.core.solve(&sums) {
            Some(unknowns) => Ok(self.presses(&unknowns, |place| need[place])),
            None => {
                let weights = self.core.obstruction(&sums).expect("there is no solution");
                Err(self.spread(&weights, &self.fixed, |_, sum| sum))
            }
        }
    }

    fn orders(&self) -> Vec<u16> {
        self.core.orders().collect()
    }

    fn nullity(&self) -> Result<usize> {
        self.core.nullity()
    }

    fn generators(&self) -> Box<dyn ExactSizeIterator<Item = Vec<Residue>> + Send + '_> {
        Box::new(self.core.generators().map(|unknowns| self.presses(&unknowns, |_| 0)))
    }
}
