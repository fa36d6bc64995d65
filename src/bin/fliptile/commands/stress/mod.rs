//! `fliptile stress`.

mod family;
mod hunt;
mod program;
mod report;
mod save;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use fliptile::judge::Problem;

use crate::common::exit::{self, Failure, Status};
use crate::common::words::counted;
use crate::common::{escape, flags, interrupt, output};
use program::Program;

/// Find a small input on which your contest entry fails, and say why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    /// The problem's name or alias, as `fliptile judge` lists them
    problem: String,

    /// Gives the same cases on every machine [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How many inputs to make from the seed; fixed ones at the problem's limits follow them [default: 200]
    #[arg(long, value_name = "C", value_parser = flags::positive)]
    cases: Option<usize>,

    /// Run the program in a scratch folder, where it reads NAME.in and writes NAME.out
    #[arg(long)]
    files: bool,

    /// The time allowed for each input, such as 500ms or 10s [default: the problem's own, mostly 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit, conflicts_with = "write")]
    time_limit: Option<Duration>,

    /// Run nothing, and save the cases there as numbered .in and .out files
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,

    /// Your program and its arguments. No shell reads them
    #[arg(last = true, required_unless_present = "write", conflicts_with = "write")]
    command: Vec<OsString>,
}

const USUAL_CASES: usize = 200;

const USAGE: &str = "\
fliptile stress <PROBLEM> [OPTIONS] -- <COMMAND>...
       fliptile stress <PROBLEM> [OPTIONS] --write <DIR>";

const EXAMPLES: &str = "\
Examples:
  fliptile stress fliptile -- ./a.out
  fliptile stress poj1681 --time-limit 20s -- python3 painter.py
  fliptile stress flip --files -- ./flip
  fliptile stress lights --seed 7 --cases 30 --write tests

Exit status:
  0 every case passed, 1 one failed, 2 bad usage, or the program cannot be started";

fn parse_time_limit(text: &str) -> Result<Duration, String> {
    flags::duration(text)
        .filter(|limit| !limit.is_zero())
        .ok_or_else(|| "give a time above zero, such as 500ms or 10s".into())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let problem: Problem = args.problem.parse()?;
    let seed = args.seed.unwrap_or_else(flags::new_seed);
    let seeded = args.cases.unwrap_or(USUAL_CASES);
    let mut tests = problem.tests(seed, seeded).map_err(|error| Failure::from(error).within("--cases"))?;
    tests.extend(problem.extremes()?);
    let (name, fixed) = (problem.name(), tests.len() - seeded);
    let heading = format!("{name}: {}, seed {seed}, then {fixed} at the limits", counted(seeded, "case"));

    let mut out = output::stdout();
    if let Some(folder) = &args.write {
        save::save(&tests, folder)?;
        writeln!(out, "{heading}\nsaved in {}", escape::path(folder))?;
        return Ok(());
    }
    writeln!(out, "{heading}")?;
    // A reader that leaves early still gets the verdict, in the status.
    let _ = out.flush();
    let files = args.files.then(|| super::judge::file_names(problem));
    let program = Program::new(args.command, files, args.time_limit.unwrap_or(problem.time_limit()))?;
    // The terminal's signals do not reach the program's group, so we live to end it and to remove its folder.
    #[cfg(unix)]
    interrupt::hear_quit()?;
    let ending = interrupt::during(|| {
        let finding = hunt::hunt(&program, &tests)?;
        if !matches!(finding, hunt::Finding::Passed { .. }) {
            exit::reach(Status::Negative);
        }
        Ok(report::write(&mut out, &finding, seed, seeded).and_then(|()| out.flush())?)
    });
    if interrupt::asked() {
        interrupt::obey();
    }
    ending
}
