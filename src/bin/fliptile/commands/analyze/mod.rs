//! `fliptile analyze`.

mod json;
mod report;
mod text;

use std::io::Write;

use crate::common::exit::{Failure, Status};
use crate::common::output;
use crate::common::search::Solvers;
use crate::common::subject::SubjectArgs;
use report::{Extras, Report};

/// Give a puzzle's nullity, its number of solutions and the share of boards that can be solved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    extras: Extras,
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

const EXAMPLES: &str = "\
Examples:
  fliptile analyze --size 100000x100000
  fliptile analyze --preset classic --histogram --chase-table
  fliptile analyze --size 5x5 --wrap --states 3 --quiet-patterns
  fliptile analyze puzzle.toml --format json
  nauty-geng -c 8 | fliptile analyze --graph -";

pub fn run(args: Args) -> Result<Status, Failure> {
    let (mut out, mut solvers) = (output::styled_stdout(), Solvers::default());
    match args.subject.without_board()? {
        Some((rules, goal)) if !args.extras.quiet_patterns => {
            let report = Report::new(&rules, &goal, args.extras, &mut solvers)?;
            match args.format {
                Format::Text => text::write(&mut out, &report, None)?,
                Format::Json => json::write(&mut out, &report, None)?,
            }
        }
        _ => write_each(&mut out, &args, &mut solvers)?,
    }
    out.flush()?;
    Ok(Status::Done)
}

/// Reports on each puzzle as it arrives.
fn write_each(out: &mut dyn Write, args: &Args, solvers: &mut Solvers) -> Result<(), Failure> {
    let mut puzzles = args.subject.stream(output::before_waiting)?;
    // A stream of graphs is answered as it arrives.
    let is_several = args.subject.has_piped_graphs() || puzzles.is_several()?;
    for (puzzle, number) in puzzles.zip(1..) {
        let (puzzle, is_one_of_many) = (puzzle?, is_several || number > 1);
        let report = Report::new(puzzle.rules(), puzzle.goal(), args.extras, solvers).map_err(Failure::from);
        let report = report.map_err(|failure| match is_one_of_many {
            true => failure.within(format!("puzzle {number}")),
            false => failure,
        })?;
        match args.format {
            Format::Json => json::write(out, &report, puzzle.name())?,
            Format::Text if is_several && !args.extras.any() => {
                text::write_row(out, &report, number, puzzle.name())?
            }
            Format::Text => {
                if is_one_of_many {
                    text::write_heading(out, number, puzzle.name())?;
                }
                text::write(out, &report, Some(&puzzle))?;
            }
        }
        output::flush_if_due()?;
    }
    Ok(())
}
