//! `fliptile analyze`.

mod text;

use std::io::Write;

use fliptile::tasks::{self, AnalyzeReport, AnalyzeRequest};
use fliptile::{Budget, Goal, Rules, Setting, format};

use crate::common::exit::Failure;
use crate::common::flags::TextOrJson;
use crate::common::input::SubjectArgs;
use crate::common::output;
use crate::common::search::Solvers;

/// Give a puzzle's nullity, its number of solutions and the share of boards that can be solved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw a basis of the quiet patterns: the sets of presses that change nothing
    #[arg(long)]
    quiet_patterns: bool,
    /// Count the boards by their fewest presses or least cost, for puzzles with up to 2^28 solvable boards
    #[arg(long)]
    histogram: bool,
    /// Print which top row to press for each bottom row that a chase leaves
    #[arg(long)]
    chase_table: bool,
    /// How to print it
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
    #[command(flatten)]
    subject: SubjectArgs,
}

impl Args {
    fn request(&self) -> AnalyzeRequest {
        let Self { quiet_patterns, histogram, chase_table, .. } = *self;
        AnalyzeRequest { quiet_patterns, histogram, chase_table }
    }

    fn report<'a>(
        &self,
        rules: &Rules,
        goal: &Goal,
        solvers: &'a mut Solvers,
    ) -> fliptile::Result<AnalyzeReport<'a>> {
        tasks::analyze_rules(rules, goal, self.request(), &Budget::unlimited(), || solvers.get(rules))
    }
}

const EXAMPLES: &str = "\
Examples:
  fliptile analyze --size 100000x100000
  fliptile analyze --preset classic --histogram --chase-table
  fliptile analyze --size 5x5 --wrap --states 3 --quiet-patterns
  fliptile analyze puzzle.toml --format json
  nauty-geng -c 8 | fliptile analyze --graph -";

pub fn run(args: Args) -> Result<(), Failure> {
    let (mut out, mut solvers) = (output::stdout(), Solvers::default());
    match args.subject.without_board()? {
        Some((rules, goal)) if !args.quiet_patterns => {
            let report = args.report(&rules, &goal, &mut solvers)?;
            match args.format {
                TextOrJson::Text => text::write(&mut out, &report, &rules, &goal)?,
                TextOrJson::Json => format::write_report(&mut out, &report)?,
            }
        }
        _ => write_each(&mut out, &args, &mut solvers)?,
    }
    Ok(())
}

/// Reports on each puzzle as it arrives.
fn write_each(out: &mut dyn Write, args: &Args, solvers: &mut Solvers) -> Result<(), Failure> {
    let mut puzzles = args.subject.stream()?;
    // A stream of graphs is answered as it arrives.
    let is_several = args.subject.settings.get(Setting::Graph).is_some_and(|graph| graph == "-")
        || puzzles.is_several()?;
    for (puzzle, number) in puzzles.zip(1..) {
        let (puzzle, is_one_of_many) = (puzzle?, is_several || number > 1);
        let report = args.report(puzzle.rules(), puzzle.goal(), solvers).map_err(Failure::from);
        let mut report = report.map_err(|failure| match is_one_of_many {
            true => failure.within(format!("puzzle {number}")),
            false => failure,
        })?;
        report.name = puzzle.name();
        match args.format {
            TextOrJson::Json => format::write_report(&mut *out, &report)?,
            TextOrJson::Text if is_several && args.request() == AnalyzeRequest::default() => {
                text::write_row(out, &report, puzzle.rules(), number)?
            }
            TextOrJson::Text => {
                if is_one_of_many {
                    text::write_heading(out, number, puzzle.name())?;
                }
                text::write(out, &report, puzzle.rules(), puzzle.goal())?;
                report
                    .quiet_patterns
                    .iter()
                    .try_for_each(|patterns| text::quiet_patterns(out, patterns, &puzzle))?;
            }
        }
        output::flush_if_due()?;
    }
    Ok(())
}
