//! `fliptile check`.

mod report;

use fliptile::Puzzle;
use fliptile::format::Answer;
use fliptile::tasks::{self, CheckRequest};

use crate::common::exit::{self, Failure, Status};
use crate::common::flags::TextOrJson;
use crate::common::input::ClaimArgs;
use crate::common::interrupt;
use crate::common::output::note;
use crate::common::search::{SearchArgs, Solvers};
use report::Report;

/// Say whether presses solve a board and are the fewest, or whether levels can be solved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Fail an answer that is valid but not this, and skip nothing in its text
    #[arg(long, value_enum)]
    require: Option<Requirement>,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
    #[command(flatten)]
    claim: ClaimArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Requirement {
    /// No solution has fewer presses, or under --costs is cheaper
    Fewest,
    /// The fewest, and among those the smallest in reading order
    Best,
}

const EXAMPLES: &str = "\
Examples:
  fliptile check 1001/0110/0110/1001 0000/1001/1001/0000
  fliptile solve levels.txt | fliptile check levels.txt -
  fliptile check --lit 5x5 answer.txt --require fewest
  fliptile check pack.json --format json

To check a contest entry's output in its problem's own format, use fliptile judge PROBLEM --check.

Exit status:
  0 every answer is valid (without PRESSES, every level is solvable, and as it says), 1 some is not, 2 bad input,
  3 a par, or what --require asks, was neither proved nor refuted in time";

pub fn run(args: Args) -> Result<(), Failure> {
    let mut input = args.claim.stream()?;
    let report = Report::new(args.format, args.claim.has_answers());
    let mut run = Run { args: &args, solvers: args.search.solvers(), report };
    let checked = if args.claim.has_answers() {
        // Which form the answers have is known only from all of them, with all their boards.
        let puzzles = input.collect::<Result<Vec<_>, _>>()?;
        let answers = args.claim.answers(&puzzles, args.require.is_some())?;
        let is_several = puzzles.len() > 1;
        puzzles
            .iter()
            .zip(answers)
            .try_for_each(|(puzzle, answer)| run.check(puzzle, Some(answer), is_several))
    } else {
        let is_several = input.has_several() || !input.has_ended();
        input.try_for_each(|puzzle| run.check(&puzzle?, None, is_several))
    };
    match checked {
        Err(failure) if failure.is_interruption() && run.report.boards() > 0 => {
            exit::reach(Status::Unproved);
            note("interrupted: any boards after these were not checked");
        }
        Err(failure) => return Err(failure),
        Ok(()) if interrupt::asked() => {
            note(
                "interrupted: everything was checked, but the searches for the fewest presses were cut short",
            );
        }
        Ok(()) => {}
    }
    if args.claim.may_be_board() && !run.report.has_all_passed() {
        note("with --graph, one argument is presses on the all-lit graph; for a board's par, solve it");
    }
    Ok(run.report.finish()?)
}

struct Run<'a> {
    args: &'a Args,
    solvers: Solvers,
    report: Report,
}

impl Run<'_> {
    fn check(&mut self, puzzle: &Puzzle, answer: Option<Answer>, is_several: bool) -> Result<(), Failure> {
        let require = self.args.require.map(|requirement| match requirement {
            Requirement::Fewest => tasks::Requirement::Fewest,
            Requirement::Best => tasks::Requirement::Best,
        });
        let request = CheckRequest { presses: answer.map(Into::into), require };
        let check = |solver| self.args.search.watch(|budget| tasks::check(solver, puzzle, request, budget));
        let finding = (self.solvers.get(puzzle.rules()).and_then(check))
            .map_err(|error| Failure::from(error).on_board(self.report.boards() + 1, is_several))?;
        Ok(self.report.write(puzzle, &finding, is_several)?)
    }
}
