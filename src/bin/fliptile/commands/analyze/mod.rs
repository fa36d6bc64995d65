//! `fliptile analyze`.

mod json;
mod text;

use std::io::Write;

use fliptile::analyze::{self, ChaseTable, Summary};
use fliptile::format::Puzzle;
use fliptile::{Goal, Solver};

use crate::common::exit::{Failure, Status};
use crate::common::output;
use crate::common::subject::SubjectArgs;

/// Give a puzzle's nullity, its number of solutions and the share of boards that can be solved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw a basis of the quiet patterns: the sets of presses that change nothing
    #[arg(long)]
    quiet_patterns: bool,
    /// Count the boards by their fewest presses, for puzzles with up to 2^28 solvable boards
    #[arg(long)]
    histogram: bool,
    /// Print which top row to press for each bottom row that a chase leaves
    #[arg(long)]
    chase_table: bool,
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
  fliptile analyze puzzle.toml --format json";

/// All that is printed, but for the quiet patterns, which are made as they are written.
struct Report {
    solver: Solver,
    goal: Goal,
    summary: Summary,
    histogram: Option<Vec<u64>>,
    chase_table: Option<ChaseTable>,
    /// If the quiet patterns are asked for, the puzzle that names and lays out their buttons.
    patterns_of: Option<Puzzle>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let (rules, goal, puzzle) = match args.subject.without_board()? {
        Some((rules, goal)) if !args.quiet_patterns => (rules, goal, None),
        _ => {
            let puzzle = args.subject.puzzle()?;
            (puzzle.rules().clone(), puzzle.goal().clone(), Some(puzzle))
        }
    };
    // What may be refused comes before the elimination, which may be long.
    let chase_table = args.chase_table.then(|| analyze::chase_table(&rules)).transpose()?;
    let histogram = args.histogram.then(|| analyze::histogram(&rules, &goal)).transpose()?;
    let solver = Solver::new(&rules);
    let summary = analyze::summary(&solver, &goal)?;
    let patterns_of = puzzle.filter(|_| args.quiet_patterns);
    let report = Report { solver, goal, summary, histogram, chase_table, patterns_of };

    let mut out = output::styled_stdout();
    match args.format {
        Format::Text => text::write(&mut out, &report)?,
        Format::Json => json::write(&mut out, &report)?,
    }
    out.flush()?;
    Ok(Status::Done)
}
