//! `fliptile export`.

use std::path::{Path, PathBuf};

use fliptile::format;

use crate::common::destination::Destination;
use crate::common::escape;
use crate::common::exit::Failure;
use crate::common::input::BoardArgs;

/// Write a puzzle as an integer program, so that another solver can confirm its minimum
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the model to a .lp file, in CPLEX's LP format
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
}

const EXAMPLES: &str = "\
Examples:
  fliptile export --lit 9x9 -o model.lp
  fliptile export board.txt --states 3 --two-way --goal uniform";

pub fn run(args: Args) -> Result<(), Failure> {
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    // Solvers choose their reader by the extension.
    if path.extension().is_some_and(|own| !["lp", "txt"].iter().any(|known| own.eq_ignore_ascii_case(known)))
    {
        let failure =
            Failure::new("a model is written only in the LP format").with_help("end the name with .lp");
        return Err(failure.within(escape::path(path)));
    }
    let destination = Destination::new(path)?;
    let mut input = args.board.stream()?;
    if input.is_several()? {
        return Err(Failure::new("a model holds one board, not several").with_help("export each by itself"));
    }
    let puzzle = input.next().expect("an input has at least one puzzle")?;
    destination.write(|out| format::write_lp(out, &puzzle))
}
