//! One module for each command: its flags as `Args`, and `run`.

mod analyze;
mod check;
mod checker;
mod completions;
mod explain;
mod export;
mod generate;
mod judge;
mod press;
mod solve;
mod stress;

use crate::common::exit::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Press(press::Args),
    Explain(explain::Args),
    Analyze(analyze::Args),
    Generate(generate::Args),
    Export(export::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Completions(completions::Args),
}

impl Command {
    /// `program` describes the whole command line.
    pub fn run(self, program: fn() -> clap::Command) -> Result<(), Failure> {
        fliptile::backend()?;
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Check(args) => check::run(args),
            Self::Press(args) => press::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Export(args) => export::run(args),
            Self::Judge(args) => judge::run(args),
            Self::Stress(args) => stress::run(args),
            Self::Completions(args) => completions::run(args, program()),
        }
    }
}
