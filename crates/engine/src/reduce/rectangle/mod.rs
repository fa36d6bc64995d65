//! Lights Out on a rectangle of m rows and n columns, as one congruence of polynomials.
//!
//! Once the first row's presses x are chosen, each later row is forced: it must clear the row above.
//! Let the columns, from the right, stand for the Fibonacci polynomials f_0 to f_(n-1). Then adding a
//! row's two neighbours is multiplication by t modulo f_n(t), and the chase leaves f_m(t + 1) x + r in
//! the last row, where r is what it leaves with x = 0. So x solves
//!
//! ```text
//! f_m(t + 1) x = r   (mod f_n(t))
//! ```
//!
//! With g the gcd of the two, a board is solvable exactly when g divides r, the nullity d is g's
//! degree, and the quiet patterns begin with the multiples of f_n / g (Sutner, 2000). The x of least
//! degree is zero in the first d columns, and those are the quiet patterns' pivots. Below, r is the
//! *residual*, and the space of the quiet patterns is the *kernel*.

mod chase;
mod narrow;
mod packed;
mod quiet;
mod symmetry;
mod wide;

use std::sync::OnceLock;

use crate::algebra::bits::{self, BitMatrix, Words};
use crate::algebra::coset::Coset;
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, Ending, Shape};
use chase::Difference;
use narrow::NarrowCongruence;
use packed::PackedKernel;
use quiet::{FirstRows, StreamedKernel};
use wide::WideCongruence;

pub(crate) struct Rectangle {
    rows: usize,
    columns: usize,
    congruence: Congruence,
    packed_kernel: OnceLock<Box<PackedKernel>>,
}

enum Congruence {
    Narrow(NarrowCongruence),
    Wide(Box<WideCongruence>),
}

impl Rectangle {
    pub fn new(rows: usize, columns: usize) -> Self {
        let congruence = match columns {
            ..=64 => Congruence::Narrow(NarrowCongruence::new(rows, columns)),
            _ => Congruence::Wide(Box::new(WideCongruence::new(rows, columns))),
        };
        Self { rows, columns, congruence, packed_kernel: OnceLock::new() }
    }

    pub fn nullity(&self) -> usize {
        match &self.congruence {
            Congruence::Narrow(narrow) => narrow.nullity(),
            Congruence::Wide(wide) => wide.nullity(),
        }
    }

    /// No quiet pattern but the empty one has fewer presses. Two empty rows in a row would force all
    /// the others to be empty, and so would two columns.
    pub fn least_quiet_presses(&self) -> u64 {
        self.rows.max(self.columns) as u64 / 2
    }

    /// The solution that is zero at the pivots.
    pub fn reach(&self, board: &Board, ending: Ending) -> Option<PlaceValues> {
        let difference = Difference::new(board, ending);
        let residual = chase::residual(&difference);
        let presses = match &self.congruence {
            Congruence::Narrow(narrow) => chase::presses(&difference, &[narrow.first_row(residual[0])?]),
            Congruence::Wide(wide) => chase::presses(&difference, &wide.first_row(&residual)?),
        };
        Some(self.field(presses))
    }

    /// The plus is symmetric, so every press flips an even number of a quiet pattern's cells. The one
    /// wanted has inner product 1 with the board; equivalently, its last row has with the residual.
    pub fn obstruction(&self, board: &Board, endings: &[Ending]) -> Option<PlaceValues> {
        let residual: Vec<Words> =
            endings.iter().map(|&ending| chase::residual(&Difference::new(board, ending))).collect();
        let last_row =
            odd_with_each(&residual, |residual| self.first_rows().find(|row| bits::dot(row, residual)))?;
        let mut pattern = self.quiet_pattern(&last_row);
        pattern.reverse_rows();
        Some(self.field(pattern))
    }

    pub fn quiet_patterns(&self) -> impl ExactSizeIterator<Item = PlaceValues> {
        self.first_rows().map(|row| self.field(self.quiet_pattern(&row)))
    }

    /// Lends the coset of a solution from [`reach`](Self::reach), unless it would take too much memory.
    pub fn with_coset<T>(&self, base: &BitMatrix, search: impl FnOnce(Coset) -> T) -> Option<T> {
        if let Some(packed_kernel) = self.packed_kernel() {
            return Some(search(Coset {
                base: &PackedKernel::pack(base),
                span: packed_kernel.patterns(),
                prices: &[],
                groups: &|_| [0; 2],
                symmetries: &[],
            }));
        }
        let kernel = StreamedKernel { rows: self.rows, columns: self.columns, first_rows: self.first_rows() };
        let groups = bits::parities(base.stride());
        let symmetries = match symmetry::NULLITIES.contains(&self.nullity()) {
            true => symmetry::maps(base, self.first_rows().map(|row| self.quiet_pattern(&row))),
            false => Vec::new(),
        };
        (kernel.bytes() <= limits::QUIET_BYTES as u64).then(|| {
            search(Coset {
                base: base.words(),
                span: &kernel,
                prices: &[],
                groups: &groups,
                symmetries: &symmetries,
            })
        })
    }

    /// The member of that coset with this choice.
    pub fn member(&self, base: &BitMatrix, choice: &[u64]) -> PlaceValues {
        if let Some(packed_kernel) = self.packed_kernel() {
            let mut member = base.clone();
            packed_kernel.add(choice, &mut member);
            return self.field(member);
        }
        let mut first_row = Words::from_elem(0, base.stride());
        for (_, row) in self.first_rows().enumerate().filter(|&(at, _)| bits::get(choice, at)) {
            bits::xor_into(&mut first_row, &row);
        }
        let mut member = self.quiet_pattern(&first_row);
        bits::xor_into(member.words_mut(), base.words());
        self.field(member)
    }

    fn packed_kernel(&self) -> Option<&PackedKernel> {
        let Congruence::Narrow(narrow) = &self.congruence else { return None };
        let (rows, columns, nullity) = (self.rows, self.columns, narrow.nullity());
        let make = || Box::new(PackedKernel::new(rows, columns, nullity, narrow.kernel_generator()));
        PackedKernel::suits(rows, columns, nullity).then(|| &**self.packed_kernel.get_or_init(make))
    }

    /// The first rows of a basis of the kernel.
    fn first_rows(&self) -> FirstRows {
        let last_pivot = match &self.congruence {
            Congruence::Narrow(narrow) => Words::from_slice(&[narrow.kernel_generator()]),
            Congruence::Wide(wide) => wide.kernel_generator(),
        };
        FirstRows::new(last_pivot, self.nullity(), self.columns)
    }

    fn quiet_pattern(&self, first_row: &[u64]) -> BitMatrix {
        chase::presses(&Difference::none(self.rows, self.columns), first_row)
    }

    fn field(&self, bits: BitMatrix) -> PlaceValues {
        PlaceValues::from_bits(Shape::grid(self.rows, self.columns), bits, None)
    }
}

/// A member of a space that is odd with both of two rows (or with the only one), given a way to
/// find a member that is odd with one.
fn odd_with_each(rows: &[Words], odd_with: impl Fn(&[u64]) -> Option<Words>) -> Option<Words> {
    let (first, last) = (rows.first()?, rows.last()?);
    let for_first = odd_with(first)?;
    if bits::dot(&for_first, last) {
        return Some(for_first);
    }
    let mut for_last = odd_with(last)?;
    if !bits::dot(&for_last, first) {
        bits::xor_into(&mut for_last, &for_first);
    }
    Some(for_last)
}
