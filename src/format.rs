//! Reads and writes boards, puzzles and answers.
//!
//! A [`Reader`] takes bytes in any format that the `fliptile` program takes, and joins them with
//! the rules that were asked for. The `write_` functions stream what the program prints. Messages
//! name each [`Setting`](crate::Setting) by its flag, unless [`message_with`](crate::Error::message_with) words it.
//!
//! ```
//! use fliptile::format::{self, Reader};
//! use fliptile::{Budget, Solver};
//!
//! let reading = Reader::new().read("Level 1\n#.\n..".as_bytes())?;
//! assert_eq!(reading.remarks()[0].to_string(), "line 1: skipped as a title: Level 1");
//!
//! let puzzle = &reading.items()[0];
//! let outcome = Solver::new(puzzle.rules()).solve(puzzle.board(), puzzle.goal(), &Budget::default())?;
//! let mut text = Vec::new();
//! format::write_grid(&mut text, &outcome)?;
//! assert_eq!(text, b"1 1\n1 0\n");
//! # Ok::<(), fliptile::Error>(())
//! ```

pub use fliptile_engine::puzzle::Puzzle;
#[cfg(feature = "png")]
pub use fliptile_formats::draw::write_png;
pub use fliptile_formats::draw::{Sheet, check_svg_size, write_svg};
pub use fliptile_formats::read::{Answer, Lattice, Puzzles, Reader, Reading, Remark, Screenshot};
pub use fliptile_formats::settings::{parse_size, state_named};
pub use fliptile_formats::write::{
    write_board, write_cost, write_count, write_grid, write_json_presses, write_lp, write_move, write_moves,
    write_pbm, write_puzzle, write_report,
};
pub use fliptile_tasks::tasks::write_json;
