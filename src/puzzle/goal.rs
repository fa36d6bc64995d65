//! What counts as solved.

use super::Board;

/// The board to reach.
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
}
