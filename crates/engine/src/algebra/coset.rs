//! The solutions of a board are a coset: one of them, the *base*, plus the kernel of its system. Players
//! call the kernel's members quiet patterns.
//!
//! With two states, a member is named by a *choice* c in GF(2)^d: x(c) = base + sum c_i pattern_i. The
//! patterns are in reduced echelon form with the **last** pivot first, and the base is zero at the pivots.
//! So c is x(c) read off at the pivots, and the smaller choice, as a number, is the smaller solution in
//! reading order.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::affine::Affine;
use super::band::Band;
use super::bits::{self, BitMatrix, Words};
use super::howell::Howell;
use super::modulus::{Modulus, Residue};
use super::preparation::Preparation;
use super::{Stop, echelon};
use crate::limits;

/// A kernel that is written out over all its buttons.
pub(crate) enum Kernel {
    Binary(Patterns),
    /// The rows of its Howell form.
    Modular(Vec<Band>),
}

/// A two-state kernel in the form that a [`Coset`] has.
pub(crate) struct Patterns {
    pub rows: BitMatrix,
    /// Each row's, descending.
    pub pivots: Vec<usize>,
}

impl Kernel {
    /// Whether so many generators over so many buttons may be written out, and there is the memory to search them.
    pub fn fits(modulus: Modulus, generators: usize, buttons: usize) -> bool {
        /// While they are eliminated, and then split into parts.
        const COPIES: u64 = 3;
        let entry_bits = if modulus.get() == 2 { 1 } else { Residue::BITS.into() };
        let bytes = generators as u64 * buttons as u64 * entry_bits / 8;
        bytes <= limits::QUIET_BYTES as u64 && limits::afford(COPIES * bytes).is_ok()
    }

    /// The span of independent rows modulo 2. `None` if it was stopped.
    pub fn of_bits(rows: BitMatrix, stop: Stop) -> Option<Self> {
        let (mut rows, mut pivots) = echelon::reduced(rows, &Preparation::silent(stop)).ok()?;
        pivots.reverse();
        rows.reverse_rows();
        Some(Self::Binary(Patterns { rows, pivots }))
    }

    /// The span of any rows modulo more. `None` if it was stopped.
    pub fn of_residues(
        modulus: Modulus,
        rows: impl Iterator<Item = Vec<Residue>>,
        stop: Stop,
    ) -> Option<Self> {
        let mut form = Howell::of(modulus, rows.map(|row| Band::new(0, row)), stop)?;
        form.reduce_upwards(stop)?;
        Some(Self::Modular(form.into_rows()))
    }

    /// For each row, its pivot's button and its entry there.
    pub fn pivots(&self) -> Vec<(usize, Residue)> {
        match self {
            Self::Binary(patterns) => patterns.pivots.iter().map(|&pivot| (pivot, 1)).collect(),
            Self::Modular(rows) => rows.iter().map(|row| (row.start, row.entries[0])).collect(),
        }
    }

    /// Adds a multiple of one row to a value for each button.
    pub fn add_row(&self, row: usize, times: Residue, modulus: Modulus, values: &mut [Residue]) {
        match self {
            Self::Binary(patterns) => {
                bits::ones(patterns.rows.row(row)).for_each(|button| values[button] ^= times)
            }
            Self::Modular(rows) => {
                modulus.add_multiple(&mut values[rows[row].start..], &rows[row].entries, times)
            }
        }
    }
}

/// The quiet patterns, which may be too large to write out at once.
pub(crate) trait Span {
    fn dimension(&self) -> usize;

    /// Visits all the words of the patterns in order, some at a time, as a row for each pattern.
    fn each_block(&self, visit: &mut dyn FnMut(&BitMatrix) -> ControlFlow<()>) -> ControlFlow<()>;

    /// The patterns, if they are written out.
    fn whole(&self) -> Option<&BitMatrix> {
        None
    }
}

impl Span for BitMatrix {
    fn dimension(&self) -> usize {
        self.rows()
    }

    fn each_block(&self, visit: &mut dyn FnMut(&BitMatrix) -> ControlFlow<()>) -> ControlFlow<()> {
        visit(self)
    }

    fn whole(&self) -> Option<&BitMatrix> {
        Some(self)
    }
}

/// A bit for each button. A bit that is no button is zero in the base and in every pattern.
#[derive(Clone, Copy)]
pub(crate) struct Coset<'a> {
    pub base: &'a [u64],
    pub span: &'a dyn Span,
    /// What each button weighs; empty if all weigh 1.
    pub prices: &'a [u16],
    /// For a word, the low and the high bit of the group, from 0 to 3, of each of its buttons. The
    /// groups are only a hint, which the quarters method tests.
    pub groups: &'a dyn Fn(usize) -> [u64; 2],
    /// Maps on choices that may keep the weight. They too are only hints.
    pub symmetries: &'a [Affine],
}

/// A choice, packed. Two of one length compare as numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice(pub Words);

impl Choice {
    /// The base's.
    pub fn zero(dimension: usize) -> Self {
        Self(Words::from_elem(0, bits::words_for(dimension)))
    }
}

/// Compares two packed choices of one length as numbers.
pub(crate) fn choice_order(a: &[u64], b: &[u64]) -> Ordering {
    a.iter().rev().cmp(b.iter().rev())
}

impl Ord for Choice {
    fn cmp(&self, other: &Self) -> Ordering {
        choice_order(&self.0, &other.0)
    }
}

impl PartialOrd for Choice {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
