//! The group of a puzzle's symmetries, acting on choices.
//!
//! A symmetry is an affine map g(c) = A c + b with a permutation of the quarters, such that quarter q is
//! as deep in c as its image is in g(c). Since (-1)^<k, g(c)> = (-1)^<k, b> (-1)^<A^T k, c>, that can be
//! read off the terms. A hint that fails this test is dropped, so a wrong hint cannot spoil a proof.

use crate::algebra::affine::{self, Affine, Echelon, Tabulated};
use crate::minimize::terms::Terms;

/// A square has eight symmetries.
const MOST_SYMMETRIES: usize = 8;

#[derive(Clone, PartialEq)]
pub(super) struct Symmetry {
    pub map: Affine,
    /// Where it takes each quarter.
    pub quarters: [usize; 4],
}

/// The group that the true hints generate, without the identity. Its order is a power of two.
pub(super) fn group(terms: &Terms) -> Vec<Symmetry> {
    let words = |choice: u128| [choice as u64, (choice >> 64) as u64];
    let is_plausible = |map: &&Affine| {
        map.dimension() == terms.dimension()
            && terms.weigh(&words(map.offset)) == terms.weigh(&words(0))
            && map.echelon().rank() == terms.dimension()
    };
    let hints = Vec::from_iter(terms.symmetries.iter().filter(is_plausible));
    if hints.is_empty() {
        return Vec::new();
    }
    let unmoved = moved_terms(terms, &Affine::identity(terms.dimension()));
    let generators = Vec::from_iter(hints.into_iter().filter_map(|map| {
        let mut moved = moved_terms(terms, map).map(Some);
        let mut quarters = [0; 4];
        for (image, unmoved) in quarters.iter_mut().zip(&unmoved) {
            *image = moved.iter().position(|moved| moved.as_ref() == Some(unmoved))?;
            moved[*image] = None;
        }
        Some(Symmetry { map: map.clone(), quarters })
    }));

    let mut group = vec![Symmetry { map: Affine::identity(terms.dimension()), quarters: [0, 1, 2, 3] }];
    let mut next = 0;
    while next < group.len() && group.len() <= MOST_SYMMETRIES {
        for outer in &generators {
            let inner = &group[next];
            let product = Symmetry {
                map: outer.map.after(&inner.map),
                quarters: inner.quarters.map(|at| outer.quarters[at]),
            };
            if !group.contains(&product) {
                group.push(product);
            }
        }
        next += 1;
    }
    if group.len() <= MOST_SYMMETRIES && group.len().is_power_of_two() {
        group.split_off(1)
    } else {
        Vec::new()
    }
}

/// For each quarter, the sorted terms of its depth in `map`(c), as a function of c.
fn moved_terms(terms: &Terms, map: &Affine) -> [Vec<(u128, i64)>; 4] {
    let transpose = Tabulated::new(&map.transposed(terms.dimension()));
    let mut quarters: [Vec<_>; 4] = Default::default();
    for (term, (&count, &group)) in terms.counts.iter().zip(&terms.groups).enumerate() {
        let column = affine::from_words(terms.columns.row(term));
        let count = if affine::dot(column, map.offset) { -count } else { count };
        quarters[usize::from(group)].push((transpose.apply_wide(column), count));
    }
    quarters.iter_mut().for_each(|terms| terms.sort_unstable());
    quarters
}

/// A random basis whose first `low` vectors span a subspace that the linear parts of these maps keep.
/// So the maps permute that subspace's cosets.
///
/// The maps and the identity form a 2-group. Over GF(2) such a group is unipotent: replacing w by
/// g(w) + w, again and again, must end at a w that every g fixes, modulo the subspace so far. Taking one
/// vector's whole orbit before the next leaves few cosets that a map fixes.
pub(super) fn invariant_basis(maps: &[Affine], dimension: usize, low: usize) -> Affine {
    let (mut subspace, mut basis) = (Echelon::default(), Vec::new());
    for seed in affine::noise(dimension) {
        if basis.len() == dimension {
            break;
        }
        while !subspace.contains(seed) {
            let mut vector = seed;
            let change = |map: &Affine, vector: u128| map.apply(vector) ^ map.offset ^ vector;
            while basis.len() < low
                && let Some(next) =
                    maps.iter().map(|map| change(map, vector)).find(|&next| !subspace.contains(next))
            {
                vector = next;
            }
            subspace.insert(vector);
            basis.push(vector);
        }
    }
    // The first vectors are nearly symmetric, and would crowd the terms into few lines of a scan.
    let rest = basis.split_off(low.min(dimension));
    let scrambler = Affine::scrambler(basis.len());
    Affine::linear(Affine::linear(basis).after(&scrambler).columns.into_iter().chain(rest))
}
