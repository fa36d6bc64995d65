//! The `fliptile` program: one module for each command, and no mathematics.

mod commands;
mod common;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use commands::{analyze, check, completions, explain, generate, judge, press, solve, stress};
use common::escape;
use common::exit::{self, Failure, Status};

/// Solves Lights Out and its family at any size, and proves the fewest presses.
#[derive(Parser)]
#[command(version, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  fliptile solve 1001/0110/0110/1001
  fliptile solve --lit 39x39 --format count
  fliptile generate --preset classic --presses 10
  fliptile stress fliptile -- ./my-solution

Exit status:
  0 done, 1 impossible or a wrong answer, 2 bad input or usage, 3 solved but not proved the fewest";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Press(press::Args),
    Explain(explain::Args),
    Analyze(analyze::Args),
    Generate(generate::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    exit::finish(Cli::try_parse().map_or_else(help_or_usage, |cli| run(cli.command)))
}

/// clap would exit with 0 though the help could not be written.
fn help_or_usage(text: clap::Error) -> Result<Status, Failure> {
    if text.use_stderr() {
        escaped(text).exit();
    }
    common::output::check_open()?;
    text.print()?;
    Ok(Status::Done)
}

/// A usage error quotes the argument at fault, which may be a file's name.
fn escaped(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(given)) = error.get(kind)
            && given.contains(char::is_control)
        {
            error.insert(kind, ContextValue::String(escape::word(given)));
            // The tip quotes it too.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

fn run(command: Command) -> Result<Status, Failure> {
    fliptile::backend()?;
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => check::run(args),
        Command::Press(args) => press::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
    }
}
