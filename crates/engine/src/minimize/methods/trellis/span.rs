//! Generators of a code in minimal-span form, which is what makes its trellis narrowest (Forney, 1988;
//! Kschischang and Sorokine, 1995).
//!
//! Over a field, that means that all first positions differ, and so do all last ones. Modulo any k, take the
//! Howell form, and split each row g of order p q ... into *digits* g, p g, ... of prime radix. Each codeword is
//! then sum c_i g_i, with 0 <= c_i < radix_i, in exactly one way, and stays so if a combination of later digits is
//! added to g_i. So each digit is given the earliest end that such a combination allows.

use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue, prime_factors};
use crate::algebra::sparse::Sparse;

pub(super) struct Digit {
    pub generator: Band,
    /// A prime.
    pub radix: usize,
}

/// The digits of the code of this `length` that the rows generate, by ascending start. `None` if it was stopped.
pub(super) fn minimal(modulus: Modulus, length: usize, rows: Vec<Band>, stop: Stop) -> Option<Vec<Digit>> {
    let form = Howell::of(modulus, rows, stop)?;
    let mut digits = Vec::new();
    for row in form.rows() {
        let mut multiple = 1;
        for prime in prime_factors(form.order(row)) {
            digits.push(Digit { generator: row.times(multiple, modulus), radix: prime.into() });
            multiple *= prime;
        }
    }
    // The later digits, mirrored: clearing a row from the left against these shortens it from the right.
    let mut later = Howell::new(modulus);
    for digit in digits.iter_mut().rev() {
        if stop() {
            return None;
        }
        let mut mirrored = std::mem::take(&mut digit.generator).mirrored(length);
        later.clear(&mut mirrored, length).expect_err("a digit is no combination of the later ones");
        mirrored.trim();
        later.insert(mirrored.clone());
        digit.generator = mirrored.mirrored(length);
    }
    Some(digits)
}

/// Some presses, and what they do to the cells: their syndrome, by ascending cell.
struct Combination {
    presses: Band,
    syndrome: Vec<(u32, Residue)>,
}

/// Short generators of a sparse system's kernel, over its buttons in this `order`, as [values](Costs). For a
/// banded matrix it takes linear time, and the kernel is never written out in full.
///
/// This is elimination from the last button to the first. Of two combinations with one leading cell, the one
/// that ends sooner is kept as the pivot, so that later ones are reduced by short rows. `None` if it would
/// touch more entries than `work`.
pub(super) fn kernel_of(matrix: &Sparse, order: &[usize], costs: &Costs, mut work: f64) -> Option<Vec<Band>> {
    let modulus = costs.modulus();
    // A cell that closes first leads, so that its pivot drops out of use.
    let mut numbers = vec![u32::MAX; matrix.columns()];
    let mut next = matrix.columns() as u32;
    for cell in order.iter().flat_map(|&button| matrix.support(button)) {
        if numbers[cell] == u32::MAX {
            next -= 1;
            numbers[cell] = next;
        }
    }
    let mut pivots = Vec::from_iter((0..matrix.columns()).map(|_| None::<Combination>));
    let (mut kernel, mut waiting) = (Vec::new(), Vec::new());
    for (position, &button) in order.iter().enumerate().rev() {
        let mut syndrome = Vec::from_iter(matrix.row(button).map(|(cell, step)| (numbers[cell], step)));
        syndrome.sort();
        waiting.push(Combination { presses: Band::new(position, vec![costs.value(button, 1)]), syndrome });
        while let Some(mut row) = waiting.pop() {
            let Some(&(cell, entry)) = row.syndrome.first() else {
                kernel.push(row.presses);
                continue;
            };
            let scaled = |row: &Combination, factor: Residue| {
                let mut product = Combination { presses: Band::default(), syndrome: Vec::new() };
                product.add_multiple(row, factor, modulus);
                product
            };
            let unit = modulus.unit_to_divisor(entry);
            row = if unit == 1 { row } else { scaled(&row, unit) };
            work -= (row.presses.entries.len() + 16 * (row.syndrome.len() + 4)) as f64;
            if work < 0.0 {
                return None;
            }
            let (before, slot) =
                (pivots[cell as usize].as_ref().map(Combination::lead), &mut pivots[cell as usize]);
            if let Some(mut pivot) = slot.take() {
                if (row.lead(), row.presses.end()) < (pivot.lead(), pivot.presses.end()) {
                    std::mem::swap(&mut row, &mut pivot);
                }
                // One step of Euclid's algorithm. If it leaves a remainder, that comes back to this cell.
                row.add_multiple(&pivot, modulus.negative(row.lead() / pivot.lead()), modulus);
                waiting.push(std::mem::replace(&mut row, pivot));
            }
            // The Howell property: the multiple that loses its leading cell must be reduced too.
            if row.lead() != 1 && before != Some(row.lead()) {
                waiting.push(scaled(&row, modulus.get() / row.lead()));
            }
            *slot = Some(row);
        }
    }
    Some(kernel)
}

impl Combination {
    fn lead(&self) -> Residue {
        self.syndrome[0].1
    }

    fn add_multiple(&mut self, other: &Self, factor: Residue, modulus: Modulus) {
        self.presses.add_multiple(&other.presses, factor, modulus);
        self.presses.trim();
        self.syndrome
            .extend(other.syndrome.iter().map(|&(cell, entry)| (cell, modulus.times(entry, factor))));
        self.syndrome.sort();
        self.syndrome.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 = modulus.add(earlier.1, later.1);
            }
            is_same
        });
        self.syndrome.retain(|&(_, entry)| entry != 0);
    }
}
