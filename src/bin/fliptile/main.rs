//! The `fliptile` program: one module for each command, and no mathematics.

mod commands;
mod common;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use commands::Command;
use common::escape;
use common::exit::{self, Failure};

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

fn main() -> ExitCode {
    exit::finish(Cli::try_parse().map_or_else(help_or_usage, |cli| cli.command.run(Cli::command)))
}

/// clap would exit with 0 though the help could not be written.
fn help_or_usage(text: clap::Error) -> Result<(), Failure> {
    if text.use_stderr() {
        escaped(text).exit();
    }
    common::output::check_open()?;
    Ok(text.print()?)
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
