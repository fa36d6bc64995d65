//! Random numbers, boards and presses that are the same on every machine.
//!
//! Only the generator's raw 64-bit words are used: how a library turns them into ranges may change.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::algebra::bits::{BitMatrix, Words, words_for};
use crate::error::Result;
use crate::puzzle::holes::{self, Holes};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, CheckExt, Goal, GoalExt, Presses, Rules, RulesExt, Shape, ShapeExt};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Uniform below `bound`, which is not 0, by Lemire's multiplication and rejection.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// 1 for forward, or -1 for backward if the rules allow that.
    pub fn way(&mut self, rules: &Rules) -> i32 {
        if rules.is_two_way() && self.below(2) == 1 { -1 } else { 1 }
    }

    /// Any board, each as likely as another.
    pub fn board(&mut self, rules: &Rules) -> Board {
        let states = |cell| rules.states_of(cell).into();
        blank_ignored(rules, Board::of(self.field(rules, rules.shape(), rules.holes(), states)))
    }

    /// Uniform, because every solvable board comes from equally many endings and presses.
    pub fn solvable(&mut self, rules: &Rules, goal: &Goal) -> Result<Board> {
        let ending = self.ending(rules, goal)?;
        let presses = self.field(rules, rules.button_shape(), rules.button_holes(), |at| rules.period(at));
        Ok(blank_ignored(rules, rules.apply(&ending, &Presses::of(presses))?))
    }

    /// One of the boards that count as solved.
    pub fn ending(&mut self, rules: &Rules, goal: &Goal) -> Result<Board> {
        let endings = goal.endings(rules.states()).len();
        nth_ending(rules, goal, if endings > 1 { self.index(endings) } else { 0 })
    }

    /// A number below its `bound` at each place that is no hole.
    fn field(
        &mut self,
        rules: &Rules,
        shape: Shape,
        holes: &Holes,
        bound: impl Fn(usize) -> u16,
    ) -> PlaceValues {
        if rules.states() > 2 {
            let value = |at| if holes::is_hole(holes, at) { 0 } else { self.below(bound(at).into()) as i32 };
            return PlaceValues::from_wide(shape, (0..shape.places()).map(value).collect(), holes.clone());
        }
        let (rows, columns) = shape.extent();
        let mut words: Words = (0..rows * words_for(columns)).map(|_| self.0.next_u64()).collect();
        if let Some(holes) = holes {
            words.iter_mut().zip(holes.words()).for_each(|(word, holes)| *word &= !holes);
        }
        PlaceValues::from_bits(shape, BitMatrix::from_words(rows, columns, words), holes.clone())
    }
}

pub(crate) fn nth_ending(rules: &Rules, goal: &Goal, index: usize) -> Result<Board> {
    rules.board_of(goal.endings(rules.states()).nth(index).expect("the goal has so many endings"))
}

/// The level that is solved when each button is pressed so many times, which leaves `ending`.
pub(crate) fn before(
    rules: &Rules,
    ending: &Board,
    presses: impl Iterator<Item = (usize, i32)>,
) -> Result<Board> {
    let mut undoing = presses.filter(|&(_, times)| times != 0).map(|(button, times)| (button, -times));
    Ok(blank_ignored(rules, rules.advance(ending, &mut undoing as &mut dyn Iterator<Item = _>)?))
}

fn blank_ignored(rules: &Rules, board: Board) -> Board {
    if rules.ignored().is_none() {
        return board;
    }
    let mut states = board.to_bytes();
    holes::places(rules.ignored()).for_each(|cell| states[cell] = 0);
    Board::of(PlaceValues::from_bytes(rules.shape(), states, rules.holes().clone()))
}
