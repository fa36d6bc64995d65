//! The terms split into four quarters, each over its own short *value*, and the maps between those.
//!
//! The columns of a quarter's terms span a space of some rank r. Its depth then depends on the choice
//! only through r linear forms, which are its value. Every rank is found here, and none is assumed.

use super::symmetry::{self, Symmetry};
use crate::algebra::affine::{self, Affine, Echelon, Tabulated};
use crate::algebra::bits::BitMatrix;
use crate::minimize::jobs::Identity;
use crate::minimize::methods::transform::{self, TILE_BITS};
use crate::minimize::terms::Terms;

/// The most bits of a value. Two values side by side leave room in a `u128`.
pub(super) const VALUE_BITS: usize = 48;
/// The most bits of a choice that the values of two quarters may leave free. A rectangle leaves 0 to 2.
const MOST_FREE_BITS: usize = 8;
/// The six pairs of quarters, each followed by the other two.
pub(super) const PAIRS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];

pub(super) struct Split<'a> {
    pub whole: &'a Terms,
    /// That of the terms: a choice's depth is this less twice its weight.
    pub total: i64,
    pub quarters: [Quarter; 4],
    /// All but the identity.
    pub symmetries: Vec<Symmetry>,
    /// For each of [`PAIRS`], the map from a choice to the two values side by side, for solving.
    pub pairs: [Echelon; 6],
}

pub(super) struct Quarter {
    /// Over its value.
    pub terms: Terms,
    /// From a choice to the value.
    pub value: Affine,
    /// The first quarter that a symmetry takes to this one. Only such quarters are scanned.
    pub source: usize,
    /// From a value of the source to its images here, under each symmetry but the identity.
    pub images: Vec<Tabulated<u64>>,
}

impl<'a> Split<'a> {
    /// `None` unless the groups of the terms have the ranks that the method needs.
    pub fn new(whole: &'a Terms) -> Option<Self> {
        let dimension = whole.dimension();
        if dimension > 2 * VALUE_BITS {
            return None;
        }
        let members = [0, 1, 2, 3]
            .map(|group| Vec::from_iter((0..whole.len()).filter(|&at| whole.groups[at] == group)));
        let [a, b, c, d] = members.each_ref().map(|members| linear_forms(whole, members));
        let forms = [a?, b?, c?, d?];
        let ranks = forms.each_ref().map(Affine::dimension);
        let mut values = forms.map(|forms| forms.transposed(dimension));

        // The symmetries of a quarter are to permute the tiles of its scan, if it has a whole one.
        let symmetries = symmetry::group(whole);
        for (quarter, value) in values.iter_mut().enumerate().filter(|&(at, _)| ranks[at] >= TILE_BITS) {
            let (rank, section) = (ranks[quarter], section(value));
            let stabilizer = symmetries.iter().filter(|symmetry| symmetry.quarters[quarter] == quarter);
            let stabilizer =
                Vec::from_iter(stabilizer.map(|symmetry| value.after(&symmetry.map.after(&section))));
            let basis = symmetry::invariant_basis(&stabilizer, rank, TILE_BITS).echelon();
            *value = Affine::from_fn(dimension, |choice| basis.divide(value.apply(choice)).preimage);
        }

        let pairs = PAIRS.map(|[first, second, ..]| {
            let both = values[first].columns.iter().zip(&values[second].columns);
            Affine::linear(both.map(|(first, second)| first | (second << VALUE_BITS))).echelon()
        });
        if pairs.iter().any(|pair| pair.kernel.len() > MOST_FREE_BITS) {
            return None;
        }
        let sections = values.each_ref().map(section);
        let quarters = [0, 1, 2, 3].map(|quarter| {
            let source =
                symmetries.iter().map(|symmetry| symmetry.quarters[quarter]).fold(quarter, usize::min);
            let images = symmetries.iter().filter(|symmetry| symmetry.quarters[source] == quarter);
            let images = images.map(|symmetry| values[quarter].after(&symmetry.map.after(&sections[source])));
            let local_column = Tabulated::<u64>::new(&sections[quarter].transposed(dimension));
            let columns = members[quarter]
                .iter()
                .map(|&term| local_column.apply_wide(affine::from_words(whole.columns.row(term))));
            let columns =
                BitMatrix::from_clean_words(members[quarter].len(), ranks[quarter], columns.collect());
            Quarter {
                terms: whole.select(&members[quarter], columns),
                value: values[quarter].clone(),
                source,
                images: images.map(|map| Tabulated::new(&map)).collect(),
            }
        });
        let can_scan = quarters.iter().all(|quarter| transform::nanoseconds(&quarter.terms).is_some());
        can_scan.then(|| Self { whole, total: whole.total() as i64, quarters, symmetries, pairs })
    }

    /// The quarters that are scanned.
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&quarter| self.quarters[quarter].source == quarter)
    }

    /// The standard deviation of a quarter's depth over all its values, as a mean of the four.
    pub fn deviation(&self) -> f64 {
        (self.whole.counts.iter().map(|&count| count as f64 * count as f64).sum::<f64>() / 4.0).sqrt()
    }

    pub fn depth_of(&self, weight: u64) -> i64 {
        self.total - 2 * weight.min(self.total as u64) as i64
    }

    /// The least weight of a choice that is no deeper than this.
    pub fn weight_of(&self, depth: i64) -> u64 {
        ((self.total - depth).max(0) as u64).div_ceil(2)
    }

    pub fn identify(&self, identity: &mut Identity) {
        identity.terms(self.whole);
        for quarter in &self.quarters {
            identity.numbers(quarter.value.columns.iter().copied());
        }
        for Symmetry { map, quarters } in &self.symmetries {
            identity.numbers(map.columns.iter().copied()).numbers([map.offset]).numbers(*quarters);
        }
    }
}

/// A basis of these terms' columns. The inner products with those are the bits of a value.
fn linear_forms(whole: &Terms, members: &[usize]) -> Option<Affine> {
    /// Columns from all over the board that nearly always span the rest.
    const SAMPLE: usize = 64;
    let column = |&term: &usize| affine::from_words(whole.columns.row(term));
    let mut span = Echelon::default();
    let sample = members.iter().step_by(members.len() / SAMPLE + 1).map(column);
    let mut basis = Vec::from_iter(sample.filter(|&column| span.insert(column)));
    // The remainder by their span is linear, so a table passes quickly over the columns that are in it.
    let remainder =
        Tabulated::<u128>::new(&Affine::from_fn(whole.dimension(), |vector| span.divide(vector).remainder));
    let rest = members.iter().map(column).filter(|&column| remainder.apply_wide(column) != 0);
    basis.extend(rest.filter(|&column| span.insert(column)));
    (1..=VALUE_BITS).contains(&basis.len()).then(|| Affine::linear(basis))
}

/// A right inverse: from a value to some choice that has it.
fn section(value: &Affine) -> Affine {
    let echelon = value.echelon();
    Affine::from_fn(echelon.rank(), |value| echelon.divide(value).preimage)
}
