//! Solving where order matters: the linear relaxations, the search over positions, and the check of its answer.

use super::budget::Budget;
use super::count::SolutionCountExt;
use super::engine::{Engine, FEW_WIRES};
use super::outcome::{Outcome, Proof, Solution};
use crate::algebra::preparation::Preparation;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::minimize::schedule::GLANCE;
use crate::minimize::standing::{Known, Request, Standing, Want};
use crate::minimize::watch::Stopped;
use crate::ordered::game::Game;
use crate::ordered::guide::Guide;
use crate::ordered::{self, NO_LIST};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, Ending, Goal, Move, Obstruction, Presses, Rules, RulesExt, Shape};

/// With stops no cell goes round, so the net presses solve the equations in whole numbers, and so modulo anything. These
/// have the primes up to 17, and refute most boards whose solution has a fraction.
const REFUTING_MODULI: [u8; 3] = [240, 231, 221];
/// The first of these with few enough solutions is the guide. The larger, the closer its bound.
const GUIDING_MODULI: [u8; 5] = [251, 19, 7, 3, 2];
/// Each is weighed at each move.
const MOST_GUIDING_SOLUTIONS: u64 = 512;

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
    let Some(mut guide) = guide(game.rules, board, endings, quiet)? else {
        return Ok(Err(
            "No numbers of presses take the cells to the goal, unless a cell goes past its stop.",
        ));
    };
    if let Some(reason) = ordered::sieve(game, &mut guide) {
        return Ok(Err(reason));
    }
    let unrestricted = endings.iter().filter_map(|&ending| engine.search(board, ending, quiet, Some(GLANCE)));
    let bound = unrestricted.map(|known| known.lower_bound()).min().unwrap_or(0);
    // Until there is a list, there is no best to tell of.
    let report = |length: u64, bound: u64| _ = (length < NO_LIST).then(|| (request.report)(length, bound));
    let standing =
        Standing::new(Known::new(Vec::new(), NO_LIST, bound), Request { report: &report, ..request });
    ordered::search(game, &guide, &standing, improves);
    let known = Some(standing.into_known()).filter(|known| known.lower_bound() < NO_LIST);
    Ok(known.ok_or("The search has ruled out every position that the allowed presses reach."))
}

/// `None` if some relaxation has no solution.
fn guide(rules: &Rules, board: &Board, endings: &[Ending], request: Request) -> Result<Option<Guide>> {
    let (refuting, guiding) =
        if rules.has_stops() { (&REFUTING_MODULI[..], &GUIDING_MODULI[..]) } else { (&[][..], &[2][..]) };
    let (mut hint, mut goals) = (None, endings.to_vec());
    for (at, &modulus) in refuting.iter().chain(guiding).enumerate() {
        let relaxation = Relaxation::new(rules, modulus)?;
        let (start, mut ends) = (relaxation.board(Ending::Board(board))?, Vec::new());
        for ending in std::mem::take(&mut goals) {
            let end = relaxation.board(ending)?;
            if relaxation.engine.reaches(&start, Ending::Board(&end)) {
                goals.push(ending);
                ends.push(end);
            }
        }
        let residues = |presses: Presses| {
            Vec::from_iter(
                presses.signed_values().map(|times| times.unwrap_or(0).rem_euclid(modulus.into()) as u8),
            )
        };
        let count =
            relaxation.engine.solutions().to_u64().and_then(|each| each.checked_mul(ends.len() as u64));
        if ends.is_empty() {
            return Ok(None);
        } else if at >= refuting.len() && count.is_some_and(|count| count <= MOST_GUIDING_SOLUTIONS) {
            let mut solutions = Vec::new();
            for end in &ends {
                solutions.extend(
                    relaxation
                        .engine
                        .members(&start, Ending::Board(end))?
                        .into_iter()
                        .flatten()
                        .map(residues),
                );
            }
            return Ok(Some(Guide::new(modulus, rules.is_two_way(), solutions, true)));
        } else if at == refuting.len() {
            let light = ends.iter().filter_map(|end| {
                relaxation.engine.search(&start, Ending::Board(end), request, Some(GLANCE))
            });
            hint = Some(Guide::new(
                modulus,
                rules.is_two_way(),
                light.map(|known| residues(known.best.0)).collect(),
                false,
            ));
        }
    }
    Ok(hint)
}

/// The same wiring with every press allowed, and cells that go round after some number of states.
struct Relaxation<'a> {
    rules: &'a Rules,
    modulus: u8,
    engine: Engine,
}

impl<'a> Relaxation<'a> {
    fn new(rules: &'a Rules, modulus: u8) -> Result<Self> {
        let (cells, buttons) = (0..rules.shape().places(), 0..rules.button_shape().places());
        let linear =
            Rules::with_steps(Shape::List(cells.len()), buttons.clone().map(|button| rules.steps_of(button)))
                .states(modulus)
                .ignored(cells.filter(|&cell| !rules.matters(cell)))
                .broken(buttons.filter(|&button| !rules.has_button(button)));
        let linear = if rules.is_two_way() { linear.two_way() } else { linear }.build()?;
        Ok(Self { rules, modulus, engine: Engine::new(&linear, FEW_WIRES, &Preparation::silent(&|| false))? })
    }

    fn board(&self, ending: Ending) -> Result<Board> {
        let cells = self.rules.shape().places();
        Board::from_bytes(
            Shape::List(cells),
            (0..cells).map(|cell| ending.state(cell) % self.modulus).collect(),
        )
    }
}
