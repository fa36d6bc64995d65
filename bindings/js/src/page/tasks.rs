//! The four tasks that the page has a use for. The library's `Request` would link the others too.

use fliptile::tasks::{self, ExplainRequest, GenerateRequest, PressRequest, SolveRequest};
use fliptile::{Budget, Puzzle, Solver};
use serde::Deserialize;

use super::wording::refusal;
use crate::refusal::Result;
use crate::reply::reply;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Press(PressRequest),
    Solve(SolveRequest),
    Explain(ExplainRequest),
    /// Only the first level is made.
    Generate(GenerateRequest),
}

pub fn run(puzzle: &Puzzle, request: Request, budget: &Budget) -> Result<String> {
    let solver = || Solver::new(puzzle.rules());
    match request {
        Request::Press(asked) => reply(&tasks::press(puzzle, asked).map_err(refusal)?),
        Request::Solve(asked) => reply(&tasks::solve(&solver(), puzzle, asked, budget).map_err(refusal)?),
        Request::Explain(asked) => reply(&tasks::explain(&solver(), puzzle, asked, budget).map_err(refusal)?),
        Request::Generate(asked) => {
            let solver = solver();
            let level = tasks::generate(&solver, puzzle, asked, budget).map_err(refusal)?.next();
            reply(&Vec::from_iter(level.transpose().map_err(refusal)?))
        }
    }
}
