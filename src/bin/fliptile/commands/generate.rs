//! `fliptile generate`.

use std::io::Write;

use fliptile::generate::Generator;
use fliptile::{Solver, format};

use crate::common::exit::{Failure, Status};
use crate::common::search::SearchArgs;
use crate::common::subject::SubjectArgs;
use crate::common::{flags, output};

/// Make random levels: solvable, of a chosen par, or impossible
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Make levels whose proved fewest presses are exactly this many
    #[arg(long, value_name = "K")]
    presses: Option<u64>,
    /// Make levels that cannot be solved
    #[arg(long, conflicts_with = "presses")]
    impossible: bool,
    /// How many levels, all different
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = flags::positive)]
    count: usize,
    /// A number that gives the same levels on every machine [default: a new one, shown on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
Examples:
  fliptile generate --size 7x7
  fliptile generate --preset classic --presses 10 --count 50 --seed 1 > levels.txt
  fliptile generate --preset 2000 --presses 20 | fliptile solve --preset 2000
  fliptile generate _000_/00000/00_00/00000/_000_ --presses 8";

pub fn run(args: Args) -> Result<Status, Failure> {
    let puzzle = args.subject.puzzle()?;
    let solver = Solver::new(puzzle.rules());
    let seed = args.seed.unwrap_or_else(flags::new_seed);
    let mut request =
        Generator::new(&solver).goal(puzzle.goal().clone()).seed(seed).budget(args.search.budget());
    request = args.presses.into_iter().fold(request, Generator::presses);
    let levels = if args.impossible { request.impossible() } else { request }.levels(args.count as u64)?;
    if args.seed.is_none() {
        output::note(format!("--seed {seed} makes the same again"));
    }

    let (mut out, as_files, watched) =
        (output::stdout(), args.subject.needs_file(&puzzle), output::is_terminal());
    for (index, level) in levels.enumerate() {
        // If the search gives up, dropping the writer still prints the levels before.
        let level = level?;
        if as_files {
            format::write_puzzle(&mut out, &puzzle.with_board(level)?)?;
        } else {
            out.write_all(if index == 0 { b"" } else { b"\n" })?;
            format::write_board(&mut out, puzzle.rules(), &level)?;
        }
        if watched {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Status::Done)
}
