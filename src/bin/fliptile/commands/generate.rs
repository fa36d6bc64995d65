//! `fliptile generate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use fliptile::Solver;
use fliptile::format;
use fliptile::tasks::{self, GenerateRequest, Level, Pars};

use crate::common::destination::Destination;
use crate::common::exit::Failure;
use crate::common::input::SubjectArgs;
use crate::common::levels;
use crate::common::search::SearchArgs;
use crate::common::{flags, output};

/// Make random levels: solvable, of a chosen par, or impossible
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Make levels whose proved fewest presses, or least cost, are exactly K, or rise evenly from A to B
    #[arg(long, alias = "par", value_name = "K|A..B", value_parser = pars)]
    presses: Option<Pars>,
    /// Make levels that cannot be solved
    #[arg(long, conflicts_with_all = ["presses", "unique"])]
    impossible: bool,
    /// How many levels, all different
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = flags::positive)]
    count: usize,
    /// No level is a rotation or a reflection of another
    #[arg(long)]
    distinct: bool,
    /// Each level has a single solution with the fewest presses
    #[arg(long)]
    unique: bool,
    /// Each level looks the same after some rotation or reflection
    #[arg(long)]
    symmetric: bool,
    /// A number that gives the same levels on every machine [default: a new one, shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How to write the levels [default: as the file's name says, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write them to a .txt, .json or .svg file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The boards alone
    Text,
    /// A line for each level, with its rules, name, par and solution
    Json,
    /// One picture of them all
    Svg,
}

const EXAMPLES: &str = "\
Examples:
  fliptile generate --size 7x7
  fliptile generate --preset classic --presses 10 --count 50 --seed 1 > levels.txt
  fliptile generate --preset classic --presses 3..12 --count 100 --distinct --unique --output pack.json
  fliptile generate --size 6x6 --presses 4..15 --count 12 --symmetric --output sheet.svg
  fliptile generate --preset 2000 --presses 20 | fliptile solve --preset 2000
  fliptile generate _000_/00000/00_00/00000/_000_ --presses 8";

fn pars(text: &str) -> Result<Pars, &'static str> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between));
    let (first, last) = ends.unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(Pars::Rising(first, last)),
        (Ok(_), Ok(_)) => Err("the lower par comes first"),
        _ => Err("give a whole number, or a range such as 3..12"),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let named =
        [("txt", Format::Text), ("json", Format::Json), ("jsonl", Format::Json), ("svg", Format::Svg)];
    let format = flags::format_of(args.output.as_deref(), args.format, &named)?.unwrap_or(Format::Text);
    let destination = Destination::new(args.output.as_deref().unwrap_or(Path::new("-")))?;
    let puzzle = args.subject.puzzle()?;
    let (solver, budget) = (Solver::new(puzzle.rules()), args.search.budget());
    let Args { presses, impossible, distinct, unique, symmetric, .. } = args;
    let (count, seed, solve) =
        (args.count as u64, args.seed.unwrap_or_else(flags::new_seed), format != Format::Text);
    let request = GenerateRequest { presses, count, seed, impossible, distinct, unique, symmetric, solve };
    let levels = tasks::generate(&solver, &puzzle, request, &budget)?;
    if args.seed.is_none() {
        output::note(format!("--seed {seed} makes the same again"));
    }
    if let (Some(Pars::Rising(first, last)), 1) = (presses, count)
        && first < last
    {
        output::note(format!("one level has the first par, {first}; give --count for more"));
    }
    let mut levels = levels.zip(1..).map(|(level, number)| {
        if solve && !impossible && level.as_ref().is_ok_and(|level| level.puzzle.stated_par().is_none()) {
            output::note(format!("level {number} is given no par, since the search ended without a proof"));
        }
        level.iter().flat_map(|level| &level.remarks).for_each(output::note);
        level
    });
    // If the search gives up, standard output has the levels before that, and a file stays as it was.
    destination.write(|out| match format {
        Format::Text => write_text(out, levels, args.subject.needs_file(&puzzle)),
        Format::Json => levels.try_for_each(|level| {
            format::write_report(&mut *out, &level?)?;
            Ok(show_promptly()?)
        }),
        Format::Svg => levels::write_sheet(out, levels.map(|level| Ok(level?.puzzle))),
    })
}

fn write_text(
    mut out: &mut dyn Write,
    levels: impl Iterator<Item = fliptile::Result<Level>>,
    as_files: bool,
) -> fliptile::Result<()> {
    for (index, level) in levels.enumerate() {
        let level = level?.puzzle;
        if as_files {
            format::write_puzzle(&mut out, &level)?;
        } else {
            out.write_all(if index == 0 { b"" } else { b"\n" })?;
            format::write_board(&mut out, level.rules(), level.board())?;
        }
        show_promptly()?;
    }
    Ok(())
}

/// The next level may take long, and someone who watches should not wait for it.
fn show_promptly() -> std::io::Result<()> {
    if output::is_terminal() { output::stdout().flush() } else { output::flush_if_due() }
}
