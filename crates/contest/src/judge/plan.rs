//! Chooses a set of tests: first those that no set should lack, then a mixture of sizes and aims.

use std::collections::HashSet;

use super::dialect::{Dialect, Framing, Layout};
use super::maker::{AIMS, Aim, Maker};
use super::test::Test;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Shape, ShapeExt};
use crate::solver::Solver;

/// Up to this many cells, a failure can be followed by hand.
pub(super) const SMALL_CELLS: usize = 25;
/// The most cases in one input, where it may hold several.
const MOST_CASES: usize = 3;
/// How often a repeated input is drawn again. The smallest problems run out of new ones.
const REDRAWS: usize = 8;

pub(super) fn tests(dialect: &'static Dialect, seed: u64, count: usize) -> Result<Vec<Test>> {
    limits::at_most(count as u64, limits::STRESS_TESTS, "tests")?;
    let (sizes, mut maker) = (Sizes::of(dialect)?, Maker::new(dialect, seed));
    let mut landmarks = sizes.landmarks().into_iter();
    let (mut tests, mut seen, mut redraws) = (Vec::new(), HashSet::new(), 0);
    while tests.len() < count {
        let mut cases = Vec::new();
        if let Some((shape, aim)) = landmarks.next() {
            cases.push(maker.case(shape, aim)?);
        } else {
            // Several cases in one input catch what a program forgets to reset between them.
            let most = if dialect.framing == Framing::Single { 1 } else { MOST_CASES };
            for _ in 0..=maker.below(most) {
                let (shape, aim) = sizes.draw(&mut maker);
                cases.push(maker.case(shape, aim)?);
            }
        }
        let test = Test::new(dialect, cases)?;
        redraws += 1;
        if seen.insert(test.input().to_owned()) || redraws > REDRAWS {
            tests.push(test);
            redraws = 0;
        }
    }
    tests.sort_by_key(Test::bulk);
    Ok(tests)
}

/// A problem's sizes by kind, each from small to large. Only `all` is never empty.
struct Sizes {
    all: Vec<Shape>,
    small: Vec<Shape>,
    /// Those where a board is either impossible or has several solutions.
    singular: Vec<Shape>,
    /// One row or one column.
    thin: Vec<Shape>,
    /// One side at its limit, and the other shorter.
    long: Vec<Shape>,
}

impl Sizes {
    fn of(dialect: &Dialect) -> Result<Self> {
        let all = dialect.shapes();
        let grids = if matches!(dialect.layout, Layout::Grid { .. }) { &all[..] } else { &[] };
        let mut singular = Vec::new();
        for &shape in grids {
            if Solver::new(&dialect.rules(shape, &[])?).nullity()? > 0 {
                singular.push(shape);
            }
        }
        let most = grids.last().map_or(0, |largest| largest.extent().0);
        let oblongs_with_side = |side: usize| {
            let has_side = |(rows, columns)| rows != columns && (rows == side || columns == side);
            grids.iter().copied().filter(|shape| grids.len() > 1 && has_side(shape.extent())).collect()
        };
        let (thin, long) = (oblongs_with_side(1), oblongs_with_side(most));
        let small = all.iter().copied().filter(|shape| shape.places() <= SMALL_CELLS).collect();
        Ok(Self { all, small, singular, thin, long })
    }

    /// The most telling first, so that a short run has them too.
    fn landmarks(&self) -> Vec<(Shape, Aim)> {
        let (smallest, largest) = (self.all[0], self.all[self.all.len() - 1]);
        let mut landmarks = vec![(largest, Aim::Scrambled), (smallest, Aim::Solved), (smallest, Aim::Lit)];
        landmarks.extend(self.thin.iter().rev().take(2).map(|&shape| (shape, Aim::Scrambled)));
        let squares = self.singular.iter().filter(|shape| shape.extent().0 == shape.extent().1).take(2);
        for &shape in self.singular.iter().take(6).chain(squares).chain(self.singular.last()) {
            landmarks.extend([(shape, Aim::Tie), (shape, Aim::Impossible)]);
        }
        landmarks.extend([Aim::Solved, Aim::Lit, Aim::Light].map(|aim| (largest, aim)));
        landmarks
    }

    /// The largest sizes are drawn sparingly: the usual contest method doubles with each column.
    fn draw(&self, maker: &mut Maker) -> (Shape, Aim) {
        let kind = match maker.below(32) {
            0 => &self.all[self.all.len() - 1..],
            1..=2 => &self.long,
            3..=4 => &self.thin,
            5..=14 => &self.singular,
            15..=24 => &self.small,
            _ => &self.all,
        };
        let kind = if kind.is_empty() { &self.all[..self.all.len().div_ceil(2)] } else { kind };
        // Each size has just one solved board and one lit board, so those aims come last.
        let aim = maker.below(AIMS.len()).min(maker.below(AIMS.len()));
        (maker.pick(kind), AIMS[aim])
    }
}
