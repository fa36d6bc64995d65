//! `fliptile press`.

use std::io::Write;

use fliptile::format::{self, Answer};
use fliptile::tasks::{self, PressRequest};
use fliptile::{Only, Puzzle};

use crate::common::draw::{self, Marks};
use crate::common::exit::Failure;
use crate::common::flags::TextOrJson;
use crate::common::input::ClaimArgs;
use crate::common::output;

/// Press buttons, and write the board that they leave
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("presses", |presses| presses.help(PRESSES).long_help(None)))]
pub struct Args {
    /// How to write each board [default: text; a puzzle file if that would lose a rule; or a drawing on a terminal]
    #[arg(long, value_enum)]
    format: Option<TextOrJson>,
    #[command(flatten)]
    claim: ClaimArgs,
}

const PRESSES: &str =
    "The presses for each board, given likewise: a press grid, moves or JSON, as solve writes them";

const EXAMPLES: &str = "\
Examples:
  fliptile press 000/000/000 100/000/001
  fliptile press --lit 5x5 moves.txt --format json
  fliptile press level.json moves.txt | fliptile solve --hint";

pub fn run(args: Args) -> Result<(), Failure> {
    if !args.claim.has_answers() {
        return Err(Failure::new("no presses are given").with_help("give them after the board"));
    }
    let puzzles = args.claim.stream()?.collect::<Result<Vec<_>, _>>()?;
    let answers = args.claim.answers(&puzzles, false)?;
    let press = |((puzzle, answer), number): ((&Puzzle, Answer), u64)| {
        tasks::press(puzzle, PressRequest { presses: Some(answer.into()) })
            .map_err(|error| Failure::from(error).on_board(number, puzzles.len() > 1))
    };
    let reports = puzzles.iter().zip(answers).zip(1..).map(press).collect::<Result<Vec<_>, _>>()?;
    // What is piped to another command must be the same game, with the same turn.
    let takes_turns = |puzzle: &Puzzle| puzzle.rules().only().is_some_and(Only::alternates);
    let mut games = puzzles.chunk_by(|a, b| (a.rules(), a.goal()) == (b.rules(), b.goal()));
    let is_drawn = args.format.is_none() && output::is_terminal();
    let as_files = args.format.is_none()
        && !is_drawn
        && (puzzles.iter().any(takes_turns) || games.any(|alike| args.claim.needs_file(&alike[0])));
    let mut out = output::stdout();
    for (index, (puzzle, report)) in puzzles.iter().zip(&reports).enumerate() {
        if args.format == Some(TextOrJson::Json) {
            format::write_report(&mut out, report)?;
        } else if as_files {
            format::write_puzzle(&mut out, &report.remainder(puzzle)?)?;
        } else {
            out.write_all(if index == 0 { b"" } else { b"\n" })?;
            match is_drawn {
                true => draw::board(&mut out, puzzle, &report.board.cells, Marks::None)?,
                false => format::write_board(&mut out, puzzle.rules(), &report.board.cells)?,
            }
            if report.only == Some(Only::AlternateUnlit) {
                output::note("the next press is on an unlit cell, so go on with --only alternate-unlit");
            }
        }
    }
    Ok(())
}
