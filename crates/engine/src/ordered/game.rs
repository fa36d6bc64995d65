//! Ordered rules, a board and a goal, compiled for a search over positions.

use crate::algebra::bits::{self, Words};
use crate::puzzle::{Board, Ending, Move, Rules, RulesExt};

/// A *position* packs a field for each place. After them comes one that says whether the moves so far are odd in
/// number, which stays 0 unless the rules alternate.
pub(crate) struct Game<'a> {
    pub rules: &'a Rules,
    /// In the order of a tie.
    pub(super) actions: Vec<Action>,
    pub(super) start: Words,
    /// The positions that count as solved, in the fields of the mask.
    pub(super) endings: Vec<Words>,
    mask: Words,
    /// A power of two, so that no field lies in two words.
    field_bits: usize,
    places: usize,
}

/// A move, and what it does.
pub(super) struct Action {
    pub name: Move,
    /// Each cell, its signed step, and its number of states.
    pub steps: Vec<(usize, i32, i32)>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, board: &Board, endings: &[Ending]) -> Self {
        let action = |name: Move| {
            let steps = rules.steps_of(name.button).into_iter();
            let steps = steps.map(|(cell, step)| (cell, name.times() * step, rules.states_of(cell).into()));
            // Without stops there are two states, and an even step does nothing.
            Action { name, steps: steps.filter(|&(_, step, _)| rules.has_stops() || step % 2 != 0).collect() }
        };
        // Nor does it matter then which way a button turns.
        let ways = if rules.is_two_way() && rules.has_stops() { &[false, true][..] } else { &[false] };
        let buttons = (0..rules.button_shape().places()).filter(|&button| rules.has_button(button));
        let moves = buttons.flat_map(|button| ways.iter().map(move |&backward| Move { button, backward }));
        let (field_bits, places) =
            (((rules.states() - 1).ilog2() as usize + 1).next_power_of_two(), rules.shape().places());
        let pack = |state: &dyn Fn(usize) -> u8| {
            let mut position = Words::from_elem(0, bits::words_for(field_bits * (places + 1)));
            for (cell, at) in (0..places).zip((0..).step_by(field_bits)) {
                position[at / 64] |= u64::from(state(cell)) << (at % 64);
            }
            position
        };
        let if_it_matters = |cell: usize, state: u8| if rules.matters(cell) { state } else { 0 };
        Self {
            rules,
            actions: moves.map(action).collect(),
            start: pack(&|cell| board.get(cell).unwrap_or(0)),
            endings: endings
                .iter()
                .map(|ending| pack(&|cell| if_it_matters(cell, ending.state(cell))))
                .collect(),
            mask: pack(&|cell| if_it_matters(cell, u8::MAX >> (8 - field_bits))),
            field_bits,
            places,
        }
    }

    /// The places for buttons.
    pub(super) fn buttons(&self) -> usize {
        self.rules.button_shape().places()
    }

    pub(super) fn cells(&self) -> usize {
        self.places
    }

    #[inline(always)]
    pub(super) fn state(&self, position: &[u64], cell: usize) -> i32 {
        let at = cell * self.field_bits;
        (position[at / 64] >> (at % 64) & ((1 << self.field_bits) - 1)) as i32
    }

    /// Makes the move, and says whether it was allowed. If not, the position is spoilt.
    #[inline(always)]
    pub(super) fn play(&self, action: &Action, position: &mut [u64]) -> bool {
        let change = |position: &mut [u64], cell: usize, difference: i32| {
            let at = cell * self.field_bits;
            position[at / 64] ^= (difference as u64) << (at % 64);
        };
        if let Some(only) = self.rules.only() {
            if self.state(position, action.name.button)
                != only.state(self.state(position, self.places) as usize).into()
            {
                return false;
            }
            change(position, self.places, only.alternates().into());
        }
        for &(cell, step, states) in &action.steps {
            let state = self.state(position, cell);
            let next = if self.rules.has_stops() { state + step } else { state ^ 1 };
            if !(0..states).contains(&next) {
                return false;
            }
            change(position, cell, state ^ next);
        }
        true
    }

    #[inline(always)]
    pub(super) fn is_won(&self, position: &[u64]) -> bool {
        let masked = || position.iter().zip(&self.mask).map(|(word, mask)| word & mask);
        self.endings.iter().any(|ending| masked().eq(ending.iter().copied()))
    }
}
