//! `fliptile press`.

use std::io::Write;

use fliptile::format;
use fliptile::tasks::{self, PressRequest};

use crate::common::draw::{self, Marks};
use crate::common::exit::Failure;
use crate::common::flags::TextOrJson;
use crate::common::input::ClaimArgs;
use crate::common::output;

/// Press buttons, and write the board that they leave
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("presses", |presses| presses.help(PRESSES).long_help(None)))]
pub struct Args {
    /// How to write each board [default: text, or a drawing on a terminal]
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
  fliptile press board.txt moves.txt | fliptile solve --hint";

pub fn run(args: Args) -> Result<(), Failure> {
    if !args.claim.has_answers() {
        return Err(Failure::new("no presses are given").with_help("give them after the board"));
    }
    let puzzles = args.claim.stream()?.collect::<Result<Vec<_>, _>>()?;
    let answers = args.claim.answers(&puzzles, false)?;
    let is_drawn = args.format.is_none() && output::is_terminal();
    let mut out = output::stdout();
    for (index, (puzzle, answer)) in puzzles.iter().zip(answers).enumerate() {
        let report = tasks::press(puzzle, PressRequest { presses: Some(answer.into()) })
            .map_err(|error| Failure::from(error).on_board(index as u64 + 1, puzzles.len() > 1))?;
        if args.format == Some(TextOrJson::Json) {
            format::write_report(&mut out, &report)?;
            continue;
        }
        out.write_all(if index == 0 { b"" } else { b"\n" })?;
        match is_drawn {
            true => draw::board(&mut out, puzzle, &report.board.cells, Marks::None)?,
            false => format::write_board(&mut out, puzzle.rules(), &report.board.cells)?,
        }
    }
    Ok(())
}
