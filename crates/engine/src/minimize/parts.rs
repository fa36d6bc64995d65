//! The direct-sum decomposition of a weight: bits of the choice that share no term can be settled apart.
//!
//! If weight(c) = weight_1(c_1) + weight_2(c_2), the lightest choice is the lightest of each part, and so is
//! the smallest among ties. Merging may also cancel terms until the columns lose rank, so that some bit changes
//! the weight only as lower bits can. Such a bit is 0 in the smallest choice, so it is left out, and each
//! part's columns have full rank.

use super::terms::Terms;
use super::watch::Watch;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::echelon::Basis;
use crate::algebra::sets::Sets;

pub(super) struct Part {
    /// The bits of the whole choice that this part's bits stand for, ascending.
    pub bits: Vec<usize>,
    pub terms: Terms,
}

/// The parts, smallest first. `None` if it was stopped.
pub(super) fn split(terms: Terms, watch: &Watch) -> Option<Vec<Part>> {
    let dimension = terms.dimension();
    let (mut basis, mut sets) = (Basis::new(dimension), Sets::new(dimension));
    for term in 0..terms.len() {
        if basis.is_full() && sets.count() == 1 {
            break;
        }
        if term % 64 == 63 && watch.stopped() {
            return None;
        }
        if !basis.is_full() {
            basis.insert(terms.columns.row(term));
        }
        sets.join(bits::ones(terms.columns.row(term)));
    }
    if basis.is_full() && sets.count() == 1 {
        return Some(vec![Part { bits: (0..dimension).collect(), terms }]);
    }

    // For each set, its bits and its terms. For each bit, its place in its part.
    let (mut members, mut places) = (vec![(Vec::new(), Vec::new()); dimension], vec![None; dimension]);
    for bit in (0..dimension).filter(|&bit| basis.has_pivot(bit)) {
        let (bits, _) = &mut members[sets.find(bit)];
        places[bit] = Some(bits.len());
        bits.push(bit);
    }
    for term in 0..terms.len() {
        let first = bits::first_one(terms.columns.row(term)).expect("no term has a column of zeros");
        members[sets.find(first)].1.push(term);
    }
    let mut parts = Vec::new();
    for (bits, part_terms) in members.into_iter().filter(|(bits, _)| !bits.is_empty()) {
        let mut columns = BitMatrix::zeros(part_terms.len(), bits.len());
        for (row, &term) in part_terms.iter().enumerate() {
            if row % 1024 == 1023 && watch.stopped() {
                return None;
            }
            bits::ones(terms.columns.row(term))
                .filter_map(|bit| places[bit])
                .for_each(|bit| columns.flip(row, bit));
        }
        parts.push(Part { bits, terms: terms.select(&part_terms, columns) });
    }
    parts.sort_by_key(|part| part.bits.len());
    Some(parts)
}
