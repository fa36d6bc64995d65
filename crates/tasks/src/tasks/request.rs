//! Any task by its name, for a face whose requests and reports are JSON.

use std::ops::Deref;

use serde::Deserialize;

use super::claim::Claim;
use super::{analyze, check, explain, export, generate, hint, press, solve};
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::solver::{Budget, Solver};
use crate::write::write_report;

/// A task's request under the task's name, as in `{"check": {"require": "best"}}`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described by its task")]
pub enum Request {
    Solve(solve::SolveRequest),
    Hint(solve::SolveRequest),
    Check(check::CheckRequest),
    Press(press::PressRequest),
    Explain(explain::ExplainRequest),
    Analyze(analyze::AnalyzeRequest),
    Generate(generate::GenerateRequest),
    Export(export::ExportRequest),
}

impl Request {
    /// Where the request holds an answer, if its task takes one. A large grid is best put there, and not in JSON.
    pub fn presses(&mut self) -> Option<&mut Option<Claim>> {
        match self {
            Self::Check(check::CheckRequest { presses, .. })
            | Self::Press(press::PressRequest { presses })
            | Self::Explain(explain::ExplainRequest { presses, .. }) => Some(presses),
            _ => None,
        }
    }

    /// Runs the task, and gives its report as JSON; or a list of the levels. The solver may be a
    /// [`LazyCell`](std::cell::LazyCell), which a task that needs none leaves alone.
    ///
    /// # Errors
    /// Those of the task.
    pub fn run(
        self,
        solver: &impl Deref<Target = Solver>,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Vec<u8>> {
        let mut json = Vec::new();
        let out = &mut json;
        match self {
            Self::Solve(asked) => write_report(out, &solve::solve(solver, puzzle, asked, budget)?),
            Self::Hint(asked) => write_report(out, &hint::hint(solver, puzzle, asked, budget)?),
            Self::Check(asked) => write_report(out, &check::check(solver, puzzle, asked, budget)?),
            Self::Press(asked) => write_report(out, &press::press(puzzle, asked)?),
            Self::Explain(asked) => write_report(out, &explain::explain(solver, puzzle, asked, budget)?),
            Self::Analyze(asked) => write_report(out, &analyze::analyze(solver, puzzle, asked, budget)?),
            Self::Export(asked) => write_report(out, &export::export(puzzle, asked)?),
            Self::Generate(asked) => {
                let levels = generate::generate(solver, puzzle, asked, budget)?;
                write_report(out, &levels.collect::<Result<Vec<_>>>()?)
            }
        }?;
        Ok(json)
    }
}
