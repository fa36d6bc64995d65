//! `fliptile generate`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use fliptile::format::{self, Sheet};
use fliptile::generate::{Generator, Levels};
use fliptile::{Budget, Goal, Outcome, Puzzle, Solution, Solver};

use crate::common::destination::Destination;
use crate::common::exit::{Failure, Status};
use crate::common::search::SearchArgs;
use crate::common::subject::SubjectArgs;
use crate::common::{escape, flags, output, words};

/// Make random levels: solvable, of a chosen par, or impossible
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Make levels whose proved fewest presses are exactly K, or rise evenly from A to B
    #[arg(long, value_name = "K|A..B", value_parser = pars)]
    presses: Option<RangeInclusive<u64>>,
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
    /// A sheet to print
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

fn pars(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between));
    let (first, last) = ends.unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the lower par comes first"),
        _ => Err("give a whole number, or a range such as 3..12"),
    }
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(self.format.unwrap_or(Format::Text));
        };
        let named = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => Some(Format::Text),
            Some("json" | "jsonl") => Some(Format::Json),
            Some("svg") => Some(Format::Svg),
            _ => None,
        };
        match (self.format, named) {
            (Some(asked), Some(named)) if asked != named && named != Format::Text => Err(Failure::new(
                format!("--format is not the one that the name {} says", escape::path(path)),
            )),
            (Some(format), _) | (None, Some(format)) => Ok(format),
            (None, None) => Err(Failure::new(format!("cannot tell what to write to {}", escape::path(path)))
                .with_help("end the name with .txt, .json or .svg, or add --format")),
        }
    }

    fn request<'a>(&self, solver: &'a Solver) -> Generator<'a> {
        let request = self.presses.clone().into_iter().fold(Generator::new(solver), Generator::pars);
        let switches = [
            (self.impossible, Generator::impossible as fn(_) -> _),
            (self.distinct, Generator::distinct),
            (self.unique, Generator::unique),
            (self.symmetric, Generator::symmetric),
        ];
        switches.into_iter().fold(request, |request, (is_on, ask)| if is_on { ask(request) } else { request })
    }
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let format = args.format()?;
    let destination = Destination::new(args.output.as_deref().unwrap_or(Path::new("-")))?;
    let puzzle = args.subject.puzzle()?;
    let (solver, budget) = (Solver::new(puzzle.rules()), args.search.budget());
    let seed = args.seed.unwrap_or_else(flags::new_seed);
    let request = args.request(&solver).goal(puzzle.goal().clone()).seed(seed).budget(budget.clone());
    let levels = request.levels(args.count as u64)?;
    if args.seed.is_none() {
        output::note(format!("--seed {seed} makes the same again"));
    }
    let pack = Pack { puzzle: &puzzle, solver: &solver, budget: &budget };
    // If the search gives up, standard output has the levels before that, and a file stays as it was.
    destination.write(|out| match format {
        Format::Text => pack.write_text(out, levels, args.subject.needs_file(&puzzle)),
        Format::Json => pack.write_json(out, levels),
        Format::Svg => pack.write_sheet(out, levels),
    })?;
    Ok(Status::Done)
}

struct Pack<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    budget: &'a Budget,
}

impl Pack<'_> {
    fn write_text(&self, mut out: &mut dyn Write, levels: Levels, as_files: bool) -> fliptile::Result<()> {
        for (index, level) in levels.enumerate() {
            let level = level?;
            if as_files {
                format::write_puzzle(&mut out, &self.puzzle.with_board(level)?)?;
            } else {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                format::write_board(&mut out, self.puzzle.rules(), &level)?;
            }
            show_promptly()?;
        }
        Ok(())
    }

    fn write_json(&self, mut out: &mut dyn Write, levels: Levels) -> fliptile::Result<()> {
        for (level, number) in levels.zip(1..) {
            let level = self.puzzle.with_board(level?)?;
            format::write_level(&mut out, &level, &name(number), self.best(&level, number)?.as_ref())?;
            show_promptly()?;
        }
        Ok(())
    }

    fn write_sheet(&self, out: &mut dyn Write, levels: Levels) -> fliptile::Result<()> {
        let mut sheet = Sheet::new(&self.task());
        if let Goal::Board(goal) = self.puzzle.goal() {
            sheet.add("The goal", &self.puzzle.with_board(goal.clone())?, None)?;
        }
        for (level, number) in levels.zip(1..) {
            let level = self.puzzle.with_board(level?)?;
            let par = self.best(&level, number)?.map(|best| format!(", par {}", best.count()));
            sheet.add(&(name(number) + &par.unwrap_or_default()), &level, None)?;
        }
        sheet.write_svg(out)
    }

    /// What a player is to do.
    fn task(&self) -> String {
        let rules = self.puzzle.rules();
        let state = match self.puzzle.goal() {
            Goal::Off => 0,
            Goal::On => 1,
            Goal::State(state) => *state,
            Goal::Uniform => return "Goal: all the cells alike".into(),
            Goal::Board(_) => return "Make each level look like the goal".into(),
            _ => return "Reach the goal".into(),
        };
        format!("Goal: every cell {}", words::state(rules, state))
    }

    /// A solution with the fewest presses, unless the level is impossible or its par is not proved.
    fn best(&self, level: &Puzzle, number: u64) -> fliptile::Result<Option<Solution>> {
        Ok(match self.solver.solve(level.board(), level.goal(), self.budget)? {
            Outcome::Solved(best) if best.is_fewest() => Some(best),
            Outcome::Solved(_) => {
                output::note(format!(
                    "level {number} is given no par, since the search ended without a proof"
                ));
                None
            }
            Outcome::Impossible(_) => None,
        })
    }
}

fn name(number: u64) -> String {
    format!("Level {number}")
}

/// The next level may take long, and someone who watches should not wait for it.
fn show_promptly() -> std::io::Result<()> {
    if output::is_terminal() { output::stdout().flush() } else { output::flush_if_due() }
}
