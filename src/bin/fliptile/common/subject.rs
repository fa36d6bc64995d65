//! A puzzle whose cells' states do not matter.

use std::ffi::OsString;
use std::io;

use fliptile::{Goal, Puzzle, Rules};

use super::exit::Failure;
use super::input::PuzzleArgs;
use super::stream::Input;

/// `[BOARD | --size RxC]` with all that goes with it, for `analyze` and `generate`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("subject")
    .args(["board", "size", "preset", "graph", "buttons", "turns"])
    .multiple(true)
    .required(true))]
pub struct SubjectArgs {
    /// A board or a puzzle file to take the size, the holes and the rules from, instead of --size
    board: Option<OsString>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl SubjectArgs {
    /// The puzzles as they arrive. `before_wait` is called whenever reading may have to wait for more.
    pub fn stream(&self, before_wait: impl FnMut() -> io::Result<()> + 'static) -> Result<Input, Failure> {
        self.puzzle.stream(self.board.as_deref(), None, before_wait)
    }

    /// The first puzzle, whose rules all others must share.
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let mut puzzles = self.stream(|| Ok(()))?;
        let first = puzzles.next().expect("an input has at least one puzzle")?;
        for puzzle in puzzles {
            if puzzle?.rules() != first.rules() {
                return Err(Failure::new(
                    "the boards differ in size or rules, but this command takes one puzzle",
                ));
            }
        }
        Ok(first)
    }

    /// Whether graphs come from standard input.
    pub fn has_piped_graphs(&self) -> bool {
        self.puzzle.has_piped_graphs()
    }

    /// The rules and the goal, if they can be had without memory for a board.
    pub fn without_board(&self) -> Result<Option<(Rules, Goal)>, Failure> {
        if self.board.is_some() { Ok(None) } else { self.puzzle.without_board() }
    }

    /// Whether the rules come from a file, so that the same flags alone would not give them again.
    pub fn needs_file(&self, puzzle: &Puzzle) -> bool {
        self.board.is_some() && !self.puzzle.gives(puzzle)
    }
}
