//! `fliptile solve`.

mod answers;
mod hint;
mod report;
mod statistics;

use std::path::{Path, PathBuf};

use fliptile::tasks::{self, SolveRequest};
use fliptile::{Budget, Outcome, Puzzle, Solution, Solutions, Solver, Stopped};

use crate::common::destination::Destination;
use crate::common::exit::{self, Failure, Status};
use crate::common::input::BoardArgs;
use crate::common::output::note;
use crate::common::search::{SearchArgs, Solvers};
use crate::common::words::counted;
use crate::common::{claims, interrupt, links, words};
use answers::Answers;
use report::{Format, Report};

/// Find the fewest presses that solve a board, or show that none do
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How to write the answer [default: grid, or a drawing on a terminal]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the answer to a .txt, .json, .pbm, .png or .svg file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take any solution, and skip the search for the fewest presses
    #[arg(long)]
    any: bool,
    /// Show only one press of a best solution, and how many remain
    #[arg(long)]
    hint: bool,
    /// Write every solution, in reading order
    #[arg(long, conflicts_with_all = ["any", "hint"])]
    all: bool,
    /// Write every solution with the fewest presses, in reading order
    #[arg(long, conflicts_with_all = ["any", "hint", "all"])]
    all_best: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Save the search in this file as it goes, and take it up again from there
    #[arg(long, value_name = "PATH", conflicts_with_all = ["any", "all"], help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    /// Say on standard error which methods ran, on what sizes, and for how long
    #[arg(long, help_heading = "Search")]
    stats: bool,
}

impl Args {
    /// Runs a search within the flags.
    fn watch<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        self.search.watch(|budget| match &self.checkpoint {
            Some(path) => search(&budget.clone().checkpoint(path)),
            None => search(budget),
        })
    }
}

const EXAMPLES: &str = "\
Examples:
  fliptile solve 1001/0110/0110/1001
  fliptile solve board.txt --goal uniform --format moves
  fliptile solve --lit 39x39 --output answer.svg
  fliptile solve 231/233/222 --stencil rook --states 4 --hint
  fliptile solve --lit 5x5 --all-best
  nauty-geng -c 7 | fliptile solve --graph - --format count

Exit status:
  0 solved, 1 impossible, 2 bad input or usage, 3 solved but not proved the fewest, or a list cut short";

/// How many unproved answers are remarked on one by one.
const MOST_NOTES: u64 = 10;

pub fn run(mut args: Args) -> Result<(), Failure> {
    args.search.on_method = args.stats.then_some(statistics::record);
    // All that can be refused is refused before the search.
    let report = Report::choose(args.format, args.output.as_deref(), args.hint)?;
    if args.all || args.all_best {
        report.admit_several("answer")?;
    }
    args.checkpoint.as_deref().map(claim_checkpoint).transpose()?;
    let destination = Destination::new(args.output.as_deref().unwrap_or("-".as_ref()))?;
    let mut input = args.board.stream()?;
    // What can take only one board waits to see that there is no second.
    let takes_one = args.checkpoint.is_some() || report.admit_several("board").is_err();
    let is_several = if takes_one { input.is_several()? } else { input.has_several() };
    let answers = Answers::new(&destination, report, args.hint);
    let mut run = Run { args: &args, answers, board: 0, is_several, unproved: 0 };
    let mut solvers = args.search.solvers();

    for puzzle in input {
        run.is_several |= run.board > 0;
        match puzzle.and_then(|puzzle| run.answer(&puzzle, &mut solvers)) {
            Ok(()) => run.board += 1,
            // A signal has ended the reading, or the preparing. The answers so far are kept.
            Err(failure) if failure.is_interruption() && run.board > 0 => {
                note(format_args!(
                    "interrupted after {}; any others have no answer",
                    counted(run.board, "board")
                ));
                exit::reach(Status::Unproved);
                break;
            }
            Err(failure) => return Err(failure),
        }
    }
    run.answers.finish(run.board)?;
    if run.unproved > MOST_NOTES {
        note(format_args!("{} of the {} answers are not proved", run.unproved, run.board));
    }
    if args.stats {
        note(statistics::table());
    }
    Ok(())
}

/// A checkpoint is compacted in a second file beside it, which then takes its place.
fn claim_checkpoint(path: &Path) -> Result<(), Failure> {
    let mut compacted = links::resolved(path).unwrap_or_else(|| path.into()).into_os_string();
    compacted.push(".compacting");
    [path, compacted.as_ref()].into_iter().try_for_each(|path| claims::write("--checkpoint", path))
}

struct Run<'a> {
    args: &'a Args,
    answers: Answers<'a>,
    /// How many boards have been answered.
    board: u64,
    is_several: bool,
    unproved: u64,
}

impl Run<'_> {
    fn answer(&mut self, puzzle: &Puzzle, solvers: &mut Solvers) -> Result<(), Failure> {
        let report = self.answers.report();
        if self.is_several {
            report.admit_several("board")?;
            if self.args.checkpoint.is_some() {
                return Err(Failure::new("a checkpoint holds the search of one board, not of several")
                    .with_help("solve each board in a run of its own, with its own --checkpoint"));
            }
        }
        report.admit(puzzle)?;
        let solver = solvers.get(puzzle.rules()).map_err(|error| self.blame(error))?;
        let (board, goal) = (puzzle.board(), puzzle.goal());
        if self.args.all {
            let solutions = solver.all_solutions(board, goal).map_err(|error| self.blame(error))?;
            self.list(puzzle, solutions)
        } else if self.args.all_best {
            let solutions = self.args.watch(|budget| solver.best_solutions(board, goal, budget));
            self.list(puzzle, solutions.map_err(|error| self.blame(error))?)
        } else {
            self.best(puzzle, solver)
        }
    }

    fn best(&mut self, puzzle: &Puzzle, solver: &Solver) -> Result<(), Failure> {
        let tie_break = self.answers.report() != Report::Text(Format::Count);
        let request = SolveRequest { any: self.args.any, tie_break, ..SolveRequest::default() };
        let solve = |budget: &Budget| tasks::solve(solver, puzzle, request, budget);
        // With no search there is nothing to watch.
        let report = if request.any { solve(&Budget::any()) } else { self.args.watch(solve) };
        let outcome = report.map_err(|error| self.blame(error))?.outcome;
        let unproved = outcome.solution().filter(|best| !request.is_met_by(best));
        if unproved.is_some() {
            exit::reach(Status::Unproved);
        }
        self.answers.write(puzzle, &outcome)?;
        if let Some(best) = unproved {
            self.remark(&what_is_proved(best), best.stopped());
        }
        Ok(())
    }

    fn list(&mut self, puzzle: &Puzzle, mut solutions: Solutions) -> Result<(), Failure> {
        /// More solutions than this take minutes to write, so their number is told first.
        const MANY: u64 = 100_000_000;
        if let Some(why) = solutions.obstruction() {
            return self.answers.write(puzzle, &Outcome::Impossible(why.clone()));
        }
        let stopped = solutions.stopped();
        if stopped.is_some() {
            exit::reach(Status::Unproved);
        }
        // Only --all may be endless. What a stopped search has found is written whole.
        let mut written = 0;
        let is_cut = interrupt::during(|| {
            for solution in solutions.by_ref() {
                let solution = solution.map_err(|error| self.blame(error))?;
                let total = solution.solutions();
                if self.args.all && written == 0 && total.to_u64().is_none_or(|total| total > MANY) {
                    note(format_args!("there are {} solutions; Ctrl-C ends the list", words::large(total)));
                } else if self.args.all && written > 0 && interrupt::asked() {
                    return Ok(true);
                }
                self.answers.write(puzzle, &Outcome::Solved(solution))?;
                written += 1;
            }
            Ok::<_, Failure>(false)
        })?;
        if is_cut {
            exit::reach(Status::Unproved);
            note(format_args!(
                "{}the list is not complete: it was interrupted after {written}",
                self.label()
            ));
        } else if stopped.is_some() {
            self.remark("these are the best solutions found, but the list is not proved complete", stopped);
        }
        Ok(())
    }

    /// Says that a proof was asked for and not found, and what to try.
    fn remark(&mut self, what: &str, stopped: Option<Stopped>) {
        self.unproved += 1;
        if self.unproved <= MOST_NOTES {
            let skip = if self.args.all_best { "" } else { "; --any skips the search" };
            let saved = self.args.checkpoint.as_ref().filter(|_| stopped != Some(Stopped::Memory));
            let skip =
                if saved.is_some() { "; another run with this --checkpoint goes on from here" } else { skip };
            note(format_args!("{}{what}\n  help: {}{skip}", self.label(), self.args.search.why(stopped)));
        }
    }

    fn label(&self) -> String {
        if self.is_several { format!("board {}: ", self.board + 1) } else { String::new() }
    }

    fn blame(&self, error: fliptile::Error) -> Failure {
        let failure = self.args.checkpoint.as_deref().into_iter().fold(error.into(), Failure::escaping);
        failure.on_board(self.board + 1, self.is_several)
    }
}

fn what_is_proved(solution: &Solution) -> String {
    let (count, bound) = (solution.count(), solution.lower_bound());
    if solution.is_fewest() {
        return format!(
            "no solution has fewer presses than {count}, but one with as few may come earlier in reading order"
        );
    }
    format!(
        "this solution is valid, but not proved the fewest: it has {count} presses, and the lower bound is {bound}"
    )
}
