//! `fliptile completions`.

use std::io::Write;

use clap_complete::Shell;

use crate::common::exit::Failure;
use crate::common::output;

/// Print a script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  fliptile completions bash > ~/.local/share/bash-completion/completions/fliptile
  fliptile completions fish > ~/.config/fish/completions/fliptile.fish";

pub fn run(args: Args, mut program: clap::Command) -> Result<(), Failure> {
    // clap_complete panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "fliptile", &mut script);
    output::stdout().write_all(&script)?;
    Ok(())
}
