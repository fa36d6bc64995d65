//! `fliptile judge`.

use std::ffi::OsString;
use std::io::{self, Write};

use fliptile::judge::Problem;

use super::checker;
use crate::common::argument::Argument;
use crate::common::destination::Destination;
use crate::common::exit::Failure;
use crate::common::output;

/// Answer a contest problem in its own input and output format, or check an output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    /// The problem's name or alias; without it, the problems are listed
    problem: Option<String>,

    /// Read NAME.in and write NAME.out in the current folder, not the standard streams
    #[arg(long, requires = "problem")]
    files: bool,

    /// Judge an output strictly, with the arguments and the statuses of a testlib checker
    #[arg(long)]
    check: bool,

    /// With --check: be an output validator for Kattis or DOMjudge instead
    #[arg(long)]
    kattis: bool,

    /// The judge's arguments. One of testlib's, -appes, starts with a hyphen.
    #[arg(hide = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

const USAGE: &str = "\
fliptile judge [PROBLEM] [--files]
       fliptile judge <PROBLEM> --check <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]
       fliptile judge <PROBLEM> --check --kattis <INPUT> <ANSWER> <FOLDER>";

const EXAMPLES: &str = "\
Examples:
  fliptile judge
  fliptile judge fliptile < sample.in
  fliptile judge flip --files
  fliptile judge poj2965 --check 1.in entry.out 1.out

Every answer is exact, with no time limit. An impossible board exits with 0, as a contest entry would.

Exit status of --check:
  0 right, 1 wrong, 2 malformed, 3 the jury's fault; with --kattis, 42 right, 43 wrong or malformed, 3 the jury's fault";

pub fn run(args: Args) -> Result<(), Failure> {
    // Whatever looks like a judge's call must not end as bad usage does, since 2 blames the contestant.
    if args.check || args.kattis || args.words.len() > 1 {
        let is_clear = args.check && !args.files;
        checker::run(args.problem.as_deref().filter(|_| is_clear), &args.words, args.kattis);
    } else if let Some(word) = args.words.first() {
        return Err(Failure::new(format!("unexpected argument '{}'", word.display())).with_help(
            "the input comes on standard input, as in `< sample.in`; to judge an output, use --check",
        ));
    }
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
