//! The pairs of listed values, in *cells* of one band of depths against another, deepest first.
//!
//! The two deepest quarters of a choice fall in exactly one cell. Of those two, the *leader* is the one
//! in the deeper band, or if the bands are one, the one with the earlier source. Some symmetry takes the
//! leader's value to the least of its orbit, so a cell needs no other values on that side.

use super::list::{Lists, Slice};
use super::split::PAIRS;

/// Narrow bands follow the line a + 3b = D closely, but make many cells, each with a cost of its own. As
/// measured, a standard deviation is best cut into 2 of them at d = 32, and into 8 from d = 60 on.
fn bands_in_a_deviation(dimension: usize) -> f64 {
    (dimension.saturating_sub(20) / 5).clamp(1, 8) as f64
}

/// A board with a very short solution has values far deeper than chance gives.
const MOST_BANDS: i64 = 128;

/// All pairs of a value from each side.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cell {
    /// An index into [`PAIRS`], whose order the sides have.
    pub pair: usize,
    pub sides: [Slice; 2],
}

impl Cell {
    /// The most that a + b can be.
    pub fn sum(self) -> i64 {
        self.sides[0].most + self.sides[1].most
    }

    /// The most that b can be, and so c and e.
    pub fn second(self) -> i64 {
        self.sides[0].most.min(self.sides[1].most)
    }

    /// The most that a + 3b can be, and so the depth of a choice whose deepest pair is here.
    fn reach(self) -> i64 {
        self.sum() + 2 * self.second()
    }

    /// Without the values that are too shallow for a + 3b >= `needed`. `None` if that leaves no pair.
    pub fn trimmed(self, needed: i64) -> Option<Self> {
        let least = (needed - (self.sum() - self.second()) + 2).div_euclid(3);
        let sides = self.sides.map(|side| Slice { least: side.least.max(least), ..side });
        (self.reach() >= needed).then_some(Self { sides, ..self })
    }

    /// The side with fewer values, and the other.
    pub fn short_and_long(self, lists: &Lists) -> [usize; 2] {
        if lists.count(self.sides[0]) <= lists.count(self.sides[1]) { [0, 1] } else { [1, 0] }
    }
}

/// The cells whose two bands have one sum.
#[derive(Default)]
pub(super) struct Diagonal {
    pub cells: Vec<Cell>,
    /// No choice whose deepest pair is in this diagonal or a later one is deeper.
    pub reach: i64,
}

/// Deepest first.
pub(super) fn diagonals(lists: &Lists) -> Vec<Diagonal> {
    let bands = bands_in_a_deviation(lists.split.whole.dimension());
    // The depths of a quarter go in steps of two.
    let width = 2 * ((lists.split.deviation() / bands / 2.0).round() as i64).max(1);
    let width = width.max((lists.top() - lists.cut) / MOST_BANDS + 1);
    let bands = [0, 1, 2, 3].map(|quarter| {
        let mut bands: Vec<(usize, Slice)> = Vec::new();
        for depth in lists.depths(quarter) {
            let number = ((depth - lists.cut) / width) as usize;
            match bands.last_mut() {
                Some((last, band)) if *last == number => band.most = depth,
                _ => bands.push((number, Slice { quarter, least: depth, most: depth, has_images: true })),
            }
        }
        bands
    });

    let mut diagonals = Vec::from_iter((0..2 * MOST_BANDS).map(|_| Diagonal::default()));
    for (pair, &[first, second, ..]) in PAIRS.iter().enumerate() {
        let sources = [first, second].map(|quarter| lists.split.quarters[quarter].source);
        for &(first_number, first_band) in &bands[first] {
            for &(second_number, second_band) in &bands[second] {
                let order = first_number.cmp(&second_number).then(sources[1].cmp(&sources[0]));
                for (leader, may_lead) in [order.is_ge(), order.is_le()].into_iter().enumerate() {
                    let mut sides = [first_band, second_band];
                    sides[leader].has_images = false;
                    if may_lead && sides[leader].quarter == sources[leader] {
                        diagonals[first_number + second_number].cells.push(Cell { pair, sides });
                    }
                }
            }
        }
    }

    diagonals.retain(|diagonal| !diagonal.cells.is_empty());
    let mut reach = i64::MIN;
    for diagonal in &mut diagonals {
        reach = diagonal.cells.iter().map(|cell| cell.reach()).fold(reach, i64::max);
        diagonal.reach = reach;
    }
    diagonals.reverse();
    diagonals
}
