//! `fliptile analyze`.

mod text;

use std::io::Write;

use fliptile::tasks::{self, AnalyzeReport, AnalyzeRequest};
use fliptile::{Budget, Goal, Puzzle, Rules, Setting, Stopped, format};

use crate::common::exit::{self, Failure, Status};
use crate::common::flags::TextOrJson;
use crate::common::input::SubjectArgs;
use crate::common::search::{SearchArgs, Solvers};
use crate::common::{interrupt, output};

/// Give a puzzle's nullity, its number of solutions and the share of boards that can be solved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |size| size.alias("lit").value_name("RxC|A..B").help(SIZE)))]
#[command(mut_arg("time_limit", |limit| limit.help(TIME_LIMIT)))]
pub struct Args {
    /// Draw a basis of the quiet patterns: the sets of presses that change nothing
    #[arg(long)]
    quiet_patterns: bool,
    /// Count the boards by their fewest presses or least cost, if up to 2^28 can be solved or the nullity is 0
    #[arg(long)]
    histogram: bool,
    /// Find the most presses that a solvable board needs, or bounds on that, and the hardest board
    #[arg(long)]
    worst_case: bool,
    /// A number that steers that search
    #[arg(long, value_name = "S", default_value_t = 0, requires = "worst_case")]
    seed: u64,
    /// Print which top row to press for each bottom row that a chase leaves
    #[arg(long)]
    chase_table: bool,
    /// How to print it
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    search: SearchArgs,
}

const SIZE: &str = "The board's size, rows x columns; or each square of a range, as in 1..20";
const TIME_LIMIT: &str = "Search this long for each worst case, as in 90s or 5m [default: a fixed amount of work, of a few seconds]";

const EXAMPLES: &str = "\
Examples:
  fliptile analyze --size 100000x100000
  fliptile analyze --preset classic --histogram --chase-table
  fliptile analyze --size 5x5 --wrap --states 3 --quiet-patterns
  fliptile analyze --size 1..20 --worst-case
  fliptile analyze puzzle.toml --format json
  nauty-geng -c 8 | fliptile analyze --graph -";

pub fn run(args: Args) -> Result<(), Failure> {
    let mut run = Run { args: &args, solvers: args.search.solvers(), is_several: false, is_first: true };
    let Some(squares) = args.subject.squares() else { return run.subject(&args.subject, None) };
    run.is_several = true;
    squares.take_while(|_| !is_interrupted()).try_for_each(|(side, square)| run.subject(&square, Some(side)))
}

/// Ctrl-C ends a search with what it has, and no other is begun.
fn is_interrupted() -> bool {
    if interrupt::asked() {
        exit::reach(Status::Unproved);
    }
    interrupt::asked()
}

struct Run<'a> {
    args: &'a Args,
    solvers: Solvers,
    is_several: bool,
    is_first: bool,
}

impl Run<'_> {
    /// Reports on each puzzle as it arrives. One of a range of sizes goes by its side.
    fn subject(&mut self, subject: &SubjectArgs, side: Option<usize>) -> Result<(), Failure> {
        let name = side.map(|side| format!("{side}x{side}"));
        if let Some((rules, goal)) = subject.without_board()?.filter(|_| !self.args.quiet_patterns) {
            return self.report(&rules, &goal, None, side.unwrap_or(1), name.as_deref());
        }
        let mut puzzles = subject.stream()?;
        // A stream of graphs is answered as it arrives.
        self.is_several |=
            subject.settings.get(Setting::Graph).is_some_and(|graph| graph == "-") || puzzles.is_several()?;
        for (puzzle, number) in puzzles.take_while(|_| !is_interrupted()).zip(side.unwrap_or(1)..) {
            let puzzle = puzzle?;
            self.report(
                puzzle.rules(),
                puzzle.goal(),
                Some(&puzzle),
                number,
                puzzle.name().or(name.as_deref()),
            )?;
        }
        Ok(())
    }

    fn report(
        &mut self,
        rules: &Rules,
        goal: &Goal,
        puzzle: Option<&Puzzle>,
        number: usize,
        name: Option<&str>,
    ) -> Result<(), Failure> {
        let Self { args, ref mut solvers, is_several, .. } = *self;
        let Args { quiet_patterns, histogram, worst_case, seed, chase_table, ref search, .. } = *args;
        let request = AnalyzeRequest {
            quiet_patterns,
            histogram,
            worst_case,
            seed,
            persist: search.is_timed(),
            chase_table,
        };
        let budget = if worst_case { search.stoppable() } else { Budget::unlimited() };
        let analyze =
            move || tasks::analyze_rules(rules, goal, request, &budget, move || { solvers }.get(rules));
        let mut report = if worst_case { interrupt::during(analyze) } else { analyze() }.map_err(
            |error| match is_several {
                true => Failure::from(error).within(format!("puzzle {number}")),
                false => error.into(),
            },
        )?;
        let label = if is_several { format!("puzzle {number}: ") } else { String::new() };
        report.name = name;

        let (out, is_first): (&mut dyn Write, _) =
            (&mut output::stdout(), std::mem::take(&mut self.is_first));
        match args.format {
            TextOrJson::Json => format::write_report(&mut *out, &report)?,
            TextOrJson::Text if is_several && !(quiet_patterns || histogram || chase_table) => {
                text::write_row(out, &report, rules, number, is_first)?
            }
            TextOrJson::Text => {
                if is_several {
                    text::write_heading(out, number, name, is_first)?;
                }
                text::write(out, &report, rules, goal)?;
                if let Some((patterns, puzzle)) = report.quiet_patterns.zip(puzzle) {
                    text::quiet_patterns(out, &patterns, puzzle)?;
                }
            }
        }
        remark_on_stop(&report, &label, search);
        Ok(output::flush_if_due()?)
    }
}

/// A search that was given its time is meant to end by it.
fn remark_on_stop(report: &AnalyzeReport, label: &str, search: &SearchArgs) {
    if report.stopped.is_some_and(|why| why != Stopped::TimeLimit || !search.is_timed()) {
        output::note(format_args!("{label}{}", search.why(report.stopped)));
    }
}
