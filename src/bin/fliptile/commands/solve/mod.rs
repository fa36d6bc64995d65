//! `fliptile solve`.

mod answers;
mod hint;
mod report;
mod sheet;
mod statistics;

use std::path::{Path, PathBuf};

use fliptile::tasks::{self, SolveRequest};
use fliptile::{Budget, Obstruction, Outcome, Puzzle, Rules, Solution, Solutions, Solver, Stopped};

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
    /// How to write the answer [default: grid, moves where order matters, or a drawing on a terminal]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the answer to a .txt, .json, .pbm, .png or .svg file; several answers in an .svg make a sheet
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
  fliptile solve --lit 1..20 --format count
  fliptile solve 0000/0001/0101 --only lit
  nauty-geng -c 7 | fliptile solve --graph - --format count

Exit status:
  0 solved, 1 impossible, 2 bad input or usage, 3 solved but not proved the fewest, UNKNOWN, or a list cut short";

/// How many unproved answers, or impossible boards, are remarked on one by one.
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
    let mut input = args.board.stream_or_squares()?;
    // What can take only one board waits to see that there is no second.
    let takes_one = args.checkpoint.is_some() || report.admit_several("board").is_err();
    let is_several = if takes_one { input.is_several()? } else { input.has_several() };
    let answers = Answers::new(&destination, report, args.format.is_some(), args.hint);
    let mut run = Run { args: &args, answers, board: 0, is_several, unproved: 0, reasons: 0 };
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
    /// How many boards were impossible under rules where order matters.
    reasons: u64,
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
        let tie_break = self.answers.report().needs_tie_break(puzzle);
        let request = SolveRequest { any: self.args.any, tie_break, ..SolveRequest::default() };
        let solve = |budget: &Budget| tasks::solve(solver, puzzle, request, budget);
        // With no search there is nothing to watch.
        let has_search = !request.any || puzzle.rules().is_ordered();
        let outcome = match if has_search { self.args.watch(solve) } else { solve(&Budget::any()) } {
            Ok(report) => report.outcome,
            Err(error) => return self.give_up(puzzle, error),
        };
        let unproved = outcome.solution().filter(|best| !request.is_met_by(best));
        if unproved.is_some() {
            exit::reach(Status::Unproved);
        }
        self.answers.write(puzzle, &outcome)?;
        if let Some(best) = unproved {
            self.remark(&what_is_proved(puzzle.rules(), best), best.stopped());
        }
        match &outcome {
            Outcome::Impossible(why) if puzzle.rules().is_ordered() => self.give_reason(why),
            _ => {}
        }
        Ok(())
    }

    /// Answers for a search that was stopped with a bound and no moves. Any other error is a failure.
    fn give_up(&mut self, puzzle: &Puzzle, error: fliptile::Error) -> Result<(), Failure> {
        let Some(bound) = error.lower_bound() else { return Err(self.blame(error)) };
        exit::reach(Status::Unproved);
        self.answers.write_unknown(puzzle, bound)?;
        self.unproved += 1;
        if self.unproved <= MOST_NOTES {
            note(format_args!("{}{}", self.label(), self.args.search.why_unknown(&error)));
        }
        Ok(())
    }

    /// Says whether the order of the moves is to blame, unless the answer itself does.
    fn give_reason(&mut self, why: &Obstruction) {
        self.reasons += 1;
        let is_said = matches!(self.answers.report(), Report::Text(Format::Json) | Report::Drawing);
        if !is_said && self.reasons <= MOST_NOTES {
            let linear =
                "no presses would reach the goal even if all were allowed; fliptile explain says why";
            note(format_args!("{}{}", self.label(), why.reason().unwrap_or(linear)));
        }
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

fn what_is_proved(rules: &Rules, solution: &Solution) -> String {
    let (cost, bound) = (solution.cost(), solution.lower_bound());
    let order = if rules.is_ordered() { ", move by move" } else { " in reading order" };
    match (solution.is_fewest(), rules.has_costs()) {
        (true, true) => {
            format!("no solution costs less than {cost}, but one as cheap may come earlier{order}")
        }
        (true, false) => {
            format!("no solution has fewer presses than {cost}, but one with as few may come earlier{order}")
        }
        (false, _) => format!(
            "this solution is valid, but not proved the {}: it has {}, and the lower bound is {bound}",
            words::best(rules),
            words::presses(rules, solution.count(), cost)
        ),
    }
}
