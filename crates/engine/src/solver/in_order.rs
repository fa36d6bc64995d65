//! Solving where order matters: a linear bound, the search over positions, and the check of its answer.

use super::budget::Budget;
use super::count::SolutionCountExt;
use super::engine::Engine;
use super::outcome::{Outcome, Proof, Solution};
use super::relaxation;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::minimize::schedule::GLANCE;
use crate::minimize::standing::{Known, Request, Standing, Want};
use crate::minimize::watch::Stopped;
use crate::ordered::game::Game;
use crate::ordered::{self, NO_LIST};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, Ending, Goal, Move, Obstruction, Rules, RulesExt};

/// The fewest moves, and among those the first list. `endings` can be reached if every press is allowed.
pub(super) fn solve(
    rules: &Rules,
    engine: &Engine,
    (board, goal): (&Board, &Goal),
    endings: &[Ending],
    budget: &Budget,
) -> Result<Outcome> {
    if budget.has_checkpoint() {
        return Err(Error::invalid("a search in which order matters cannot be saved in a checkpoint"));
    }
    let found = budget.search(
        budget.want(),
        || 0,
        |request| {
            let found = match rules.is_solved(board, goal)? {
                true => Ok(Known::new(Vec::new(), 0, u64::MAX)),
                false => search(
                    &Game::new(rules, board, endings),
                    engine,
                    (board, endings),
                    request,
                    budget.searches(),
                )?,
            };
            Ok::<_, Error>(found.map(|known| (known.why_stopped(request.want, request.watch), known)))
        },
    )??;
    match found {
        Err(reason) => {
            let weights = PlaceValues::filled(rules.shape(), 0, rules.holes().clone())?;
            Ok(Outcome::Impossible(Obstruction(weights, Some(reason))))
        }
        Ok((stopped, known)) if known.weight == NO_LIST => Err(undecided(known.lower_bound(), stopped)),
        Ok((stopped, known)) => {
            let proof = Proof {
                lower_bound: known.lower_bound(),
                is_optimal: known.is_optimal(),
                stopped: if budget.searches() { stopped } else { stopped.and(Some(Stopped::Skipped)) },
                solutions: engine.solutions().times(endings.len()),
            };
            Solution::played(rules, board, goal, known.best, proof).map(Outcome::Solved)
        }
    }
}

fn undecided(lower_bound: u64, stopped: Option<Stopped>) -> Error {
    let (why, help) = match stopped {
        Some(Stopped::Memory) => ("ran out of memory", "more time will not help"),
        _ => ("was stopped", "allow more time"),
    };
    let message = format!(
        "the search {why} before it found any moves that reach the goal, or proved that none do; \
         a solution would have at least {lower_bound}"
    );
    Error::new(ErrorKind::Stopped, message).with_help(help).with_lower_bound(lower_bound)
}

/// What is found, or why there is no solution.
fn search(
    game: &Game,
    engine: &Engine,
    (board, endings): (&Board, &[Ending]),
    request: Request,
    improves: bool,
) -> Result<Result<Known<Vec<Move>>, &'static str>> {
    let quiet = Request { want: Want::Count, report: &|_, _| {}, ..request };
    let unrestricted = endings.iter().filter_map(|&ending| engine.search(board, ending, quiet, Some(GLANCE)));
    let start =
        Known::new(Vec::new(), NO_LIST, unrestricted.map(|known| known.lower_bound()).min().unwrap_or(0));
    let mut guide = match relaxation::guide(game.rules, board, endings, quiet) {
        Ok(Some(guide)) => guide,
        Ok(None) => {
            return Ok(Err(
                "No numbers of presses take the cells to the goal, unless a cell goes past its stop.",
            ));
        }
        Err(error) if error.kind() == ErrorKind::Stopped => return Ok(Ok(start)),
        Err(error) => return Err(error),
    };
    if let Some(reason) = ordered::sieve(game, &mut guide) {
        return Ok(Err(reason));
    }
    // Until there is a list, there is no best to tell of.
    let report = |length: u64, bound: u64| _ = (length < NO_LIST).then(|| (request.report)(length, bound));
    let standing = Standing::new(start, Request { report: &report, ..request });
    ordered::search(game, &guide, &standing, improves);
    let known = Some(standing.into_known()).filter(|known| known.lower_bound() < NO_LIST);
    Ok(known.ok_or("The search has ruled out every position that the allowed presses reach."))
}
