//! A sparse matrix over Z/k, in compressed rows.

use super::counting_sort::Counts;
use super::modulus::Residue;

/// A matrix that stores only the entries that are not 0.
#[derive(Clone, Debug)]
pub struct Sparse {
    columns: usize,
    /// Row i has the entries from `starts[i]` up to `starts[i + 1]`.
    starts: Vec<u32>,
    indices: Vec<u32>,
    /// Never 0.
    entries: Vec<Residue>,
}

impl Sparse {
    /// With no rows yet, and room for this many entries.
    pub fn new(columns: usize, capacity: usize) -> Self {
        Self {
            columns,
            starts: vec![0],
            indices: Vec::with_capacity(capacity),
            entries: Vec::with_capacity(capacity),
        }
    }

    /// Appends a row, given as columns with their entries. Zeros are dropped.
    pub fn push_row(&mut self, row: impl IntoIterator<Item = (usize, Residue)>) {
        for (column, entry) in row.into_iter().filter(|&(_, entry)| entry != 0) {
            self.indices.push(column as u32);
            self.entries.push(entry);
        }
        self.starts.push(self.indices.len() as u32);
    }

    /// The same, for a matrix whose width was not known until its rows were.
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// Its height.
    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// Its width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How many entries are not 0.
    pub fn entries(&self) -> usize {
        self.entries.len()
    }

    /// The columns in which a row is not 0, each with its entry.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, Residue)> + Clone + use<'_> {
        let range = self.starts[row] as usize..self.starts[row + 1] as usize;
        let entries = self.indices[range.clone()].iter().zip(&self.entries[range]);
        entries.map(|(&column, &entry)| (column as usize, entry))
    }

    /// The columns alone.
    #[inline(always)]
    pub fn support(&self, row: usize) -> impl ExactSizeIterator<Item = usize> + Clone + use<'_> {
        self.row(row).map(|(column, _)| column)
    }

    /// Each new row is ascending.
    pub fn transposed(&self) -> Self {
        let (rows, mut counts) = (self.rows(), Counts::new(self.columns));
        self.indices.iter().for_each(|&column| counts.add(column as usize));
        let mut places = counts.into_places();
        let (mut indices, mut entries) = (vec![0; self.entries()], vec![0; self.entries()]);
        for row in (0..rows).rev() {
            for (column, entry) in self.row(row) {
                let place = places.take(column);
                (indices[place], entries[place]) = (row as u32, entry);
            }
        }
        Self { columns: rows, starts: places.into_starts(), indices, entries }
    }
}
