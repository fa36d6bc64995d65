//! A puzzle whose cells' states do not matter.

use std::ffi::OsString;

use fliptile::format::Puzzle;
use fliptile::{Goal, Rules, Shape};

use super::exit::Failure;
use super::input::PuzzleArgs;
use super::rules;

/// `[BOARD | --size RxC]` with all that goes with it, for `analyze` and `generate`.
#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A board or a puzzle file to take the size, the holes and the rules from, instead of --size
    board: Option<OsString>,
    /// The size, rows x columns; a preset needs none
    #[arg(long, value_name = "RxC", value_parser = rules::size, conflicts_with = "board")]
    #[arg(required_unless_present_any = ["board", "preset"])]
    size: Option<Shape>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl SubjectArgs {
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let Some(board) = &self.board else { return self.puzzle.blank(self.size) };
        let mut puzzles = self.puzzle.puzzles(board)?;
        if puzzles.iter().any(|puzzle| puzzle.rules() != puzzles[0].rules()) {
            return Err(Failure::new(
                "the boards differ in size or rules, but this command takes one puzzle",
            ));
        }
        Ok(puzzles.swap_remove(0))
    }

    /// The rules and the goal, if they can be had without memory for a board.
    pub fn without_board(&self) -> Result<Option<(Rules, Goal)>, Failure> {
        if self.board.is_some() { Ok(None) } else { self.puzzle.without_board(self.size) }
    }

    /// Whether the rules come from a file, so that the same flags alone would not give them again.
    pub fn needs_file(&self, puzzle: &Puzzle) -> bool {
        self.board.is_some() && !self.puzzle.gives(puzzle)
    }
}
