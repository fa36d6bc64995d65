//! `fliptile export`.

use std::path::{Path, PathBuf};

use fliptile::format;

use crate::common::destination::Destination;
use crate::common::escape;
use crate::common::exit::Failure;
use crate::common::input::BoardArgs;
use crate::common::levels;

/// Write a puzzle as an integer program, for another solver; or draw levels with no answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the model to a .lp file, in CPLEX's LP format, or the levels to an .svg sheet
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
}

const EXAMPLES: &str = "\
Examples:
  fliptile export --lit 9x9 -o model.lp
  fliptile export board.txt --states 3 --two-way --goal uniform
  fliptile export pack.json -o sheet.svg";

pub fn run(args: Args) -> Result<(), Failure> {
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    let extension = path.extension().map(|own| own.to_string_lossy().to_ascii_lowercase());
    // Solvers choose their reader by the extension.
    if !matches!(extension.as_deref(), None | Some("lp" | "txt" | "svg")) {
        let failure = Failure::new("a model is written only in the LP format")
            .with_help("end the name with .lp, or with .svg for a sheet");
        return Err(failure.within(escape::path(path)));
    }
    let destination = Destination::new(path)?;
    let mut input = args.board.stream()?;
    if extension.as_deref() == Some("svg") {
        let puzzles = input.collect::<Result<Vec<_>, _>>()?;
        return destination.write(|out| levels::write_sheet(out, puzzles.into_iter().map(Ok)));
    }
    if input.is_several()? {
        return Err(Failure::new("a model holds one board, not several").with_help("export each by itself"));
    }
    let puzzle = input.next().expect("an input has at least one puzzle")?;
    destination.write(|out| format::write_lp(out, &puzzle))
}
