//! Seeded randomness for the unit tests.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::algebra::bits::{BitMatrix, words_for};
use crate::puzzle::{Board, Rules, Shape, Stencil, Surface};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.word() % bound as u64) as usize
    }

    pub fn matrix(&mut self, rows: usize, columns: usize) -> BitMatrix {
        let words: Vec<u64> = (0..rows * words_for(columns)).map(|_| self.word()).collect();
        BitMatrix::from_words(rows, columns, words)
    }

    /// Any stencil on any surface, with sides up to `side`. Some have holes, ignored cells or broken buttons.
    pub fn grid_rules(&mut self, side: usize) -> Rules {
        const NAMES: [&str; 7] = ["plus", "x", "box", "knight", "rook", "rook", "lines"];
        const SURFACES: [Surface; 5] =
            [Surface::Torus, Surface::Cylinder, Surface::Moebius, Surface::Klein, Surface::Projective];
        loop {
            let (rows, columns) = (1 + self.below(side), 1 + self.below(side));
            let stencil = match self.below(NAMES.len() + 5) {
                named if named < NAMES.len() => NAMES[named].parse(),
                other if other % 2 == 1 => Stencil::block(1 + self.below(rows), 1 + self.below(columns)),
                _ => {
                    let (height, width) = (1 + 2 * self.below(3), 1 + 2 * self.below(4));
                    let mut row = || String::from_iter((0..width).map(|_| ['0', '0', '1'][self.below(3)]));
                    Vec::from_iter((0..height).map(|_| row())).join("/").parse()
                }
            };
            let Ok(stencil) = stencil else { continue };
            let (holes, places) = (self.exceptions(rows * columns), 0..rows * columns);
            let cells = places.map(|place| (!holes.contains(&place)).then_some(0));
            let mut builder = Rules::for_board(&Board::new(Shape::grid(rows, columns), cells).unwrap())
                .stencil(stencil)
                .states([2, 2, 2, 3, 4, 5, 6, 12, 255][self.below(9)])
                .ignored(self.exceptions(rows * columns));
            if self.below(2) == 0 {
                builder = builder.surface(SURFACES[self.below(SURFACES.len())]);
            }
            if self.below(5) == 0 {
                builder = builder.neighbours_only();
            }
            if self.below(4) == 0 {
                builder = builder.two_way();
            }
            let Ok(rules) = builder.build() else { continue };
            let broken = self.exceptions(rules.button_shape().places());
            return rules
                .to_builder()
                .broken(broken.into_iter().filter(|&at| rules.has_button(at)))
                .build()
                .unwrap();
        }
    }

    /// Some of so many places: mostly none.
    fn exceptions(&mut self, places: usize) -> Vec<usize> {
        let count = [0, 0, 0, 0, 1, 3, places / 3][self.below(7)];
        (0..count).map(|_| self.below(places)).collect()
    }
}
