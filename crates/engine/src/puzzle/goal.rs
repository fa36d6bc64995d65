//! What counts as solved.

use super::board::Board;

/// The board to reach. Cells that [the rules ignore](crate::RulesBuilder::ignored) may differ from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a goal is made once and passed by reference")]
pub enum Goal {
    /// Every cell 0.
    #[default]
    Off,
    /// Every cell 1.
    On,
    /// Every cell in one state, whichever is best.
    Uniform,
    /// This very board.
    Board(Board),
    /// Every cell in this state.
    State(u8),
}

/// One board that counts as solved.
#[derive(Clone, Copy)]
pub enum Ending<'a> {
    /// Every cell in this state.
    Filled(u8),
    /// This very board.
    Board(&'a Board),
}

/// What the inner crates ask of a [`Goal`].
pub trait GoalExt {
    /// The boards that count as solved, for cells of this many states. This is the one place that says
    /// what each goal means.
    fn endings(&self, states: u8) -> impl ExactSizeIterator<Item = Ending<'_>> + Clone;
}

impl GoalExt for Goal {
    #[inline]
    fn endings(&self, states: u8) -> impl ExactSizeIterator<Item = Ending<'_>> + Clone {
        let (fills, board) = match self {
            Self::Off => (0..1, None),
            Self::On => (1..2, None),
            Self::State(state) => (u16::from(*state)..u16::from(*state) + 1, None),
            Self::Uniform => (0..states.into(), None),
            Self::Board(board) => (0..1, Some(board)),
        };
        fills.map(move |state| board.map_or(Ending::Filled(state as u8), Ending::Board))
    }
}

impl Ending<'_> {
    /// The state of a cell, which is no hole.
    #[inline]
    pub fn state(self, cell: usize) -> u8 {
        match self {
            Self::Filled(state) => state,
            Self::Board(board) => board.get(cell).unwrap_or(0),
        }
    }
}
