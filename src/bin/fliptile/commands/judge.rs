//! `fliptile judge`.

use std::io::{self, Write};

use fliptile::judge::Problem;

use crate::common::argument::Argument;
use crate::common::destination::Destination;
use crate::common::exit::Failure;
use crate::common::output;

/// Answer a contest problem in its own input and output format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem's name or alias; without it, the problems are listed
    problem: Option<String>,

    /// Read NAME.in and write NAME.out in the current folder, not the standard streams
    #[arg(long, requires = "problem")]
    files: bool,
}

const EXAMPLES: &str = "\
Examples:
  fliptile judge
  fliptile judge fliptile < sample.in
  fliptile judge flip --files

Every answer is exact, with no time limit. An impossible board exits with 0, as a contest entry would.";

pub fn run(args: Args) -> Result<(), Failure> {
    match args.problem.map(|name| name.parse::<Problem>()).transpose()? {
        None => list(&mut output::stdout())?,
        Some(problem) if args.files => answer_files(problem)?,
        Some(problem) => problem.answer(io::stdin().lock(), output::stdout())?,
    }
    Ok(())
}

/// The files that a problem's entries read and write, where they use files.
pub fn file_names(problem: Problem) -> [String; 2] {
    ["in", "out"].map(|extension| format!("{}.{extension}", problem.name()))
}

fn list(out: &mut impl Write) -> io::Result<()> {
    Problem::all().iter().try_for_each(|problem| {
        let names = match problem.aliases() {
            [] => problem.name().to_owned(),
            aliases => format!("{} ({})", problem.name(), aliases.join(", ")),
        };
        writeln!(out, "{names:<27}{}", problem.description())
    })
}

fn answer_files(problem: Problem) -> Result<(), Failure> {
    let [input_name, output_name] = file_names(problem);
    let input = Argument::or_itself(input_name.as_ref(), false).open()?;
    let (destination, mut answers) = (Destination::of_flag("--files", output_name.as_ref())?, Vec::new());
    problem.answer(input, &mut answers).map_err(|error| Failure::from(error).within(&input_name))?;
    destination.write(|out| Ok(out.write_all(&answers)?))
}
