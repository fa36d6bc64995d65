//! Solving where order matters: the linear relaxations, the search over positions, and the check of its answer.

use super::budget::Budget;
use super::engine::{Engine, FEW_WIRES};
use super::outcome::withheld;
use super::prepared::Solver;
use crate::algebra::preparation::Preparation;
use crate::error::{Error, ErrorExt, Result};
use crate::minimize::schedule::GLANCE;
use crate::minimize::standing::{Known, Request, Standing, Want};
use crate::minimize::watch::Stopped;
use crate::ordered::game::Game;
use crate::ordered::guide::Guide;
use crate::ordered::{self, NO_LIST};
use crate::puzzle::{Board, Ending, Goal, Move, Obstruction, Presses, Rules, RulesExt, Shape};

/// With stops no cell goes round, so the net presses solve the equations in whole numbers, and so modulo anything. These
/// have the primes up to 17, and refute most boards whose solution has a fraction.
const REFUTING_MODULI: [u8; 3] = [240, 231, 221];
/// The first of these with few enough solutions is the guide. The larger, the closer its bound.
const GUIDING_MODULI: [u8; 5] = [251, 19, 7, 3, 2];
/// Each is weighed at each move.
const MOST_GUIDING_SOLUTIONS: u64 = 512;

/// What solving a board comes to, where [order matters](Rules::is_ordered).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrderedOutcome {
    /// The goal can be reached. The moves have been played, to check them.
    Solved(Moves),
    /// It is proved that the goal cannot be reached.
    Impossible {
        /// Why, in words.
        reason: String,
        /// If the goal could not be reached even with every press allowed.
        obstruction: Option<Obstruction>,
    },
    /// The search ended before it knew.
    Unknown {
        /// No solution has fewer moves than this.
        lower_bound: u64,
        /// Why it ended.
        stopped: Stopped,
    },
}

/// Moves that reach the goal, and what is proved about them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// In the order in which they are played.
    pub list: Vec<Move>,
    /// No solution has fewer moves than this.
    pub lower_bound: u64,
    /// Why the search ended before it had proved these the fewest, and the first among as few; `None` if it has.
    pub stopped: Option<Stopped>,
}

impl Moves {
    /// Whether it is proved that no solution has fewer moves.
    pub fn is_fewest(&self) -> bool {
        self.list.len() as u64 == self.lower_bound
    }
}

impl Solver {
    /// The fewest moves that take the board to the goal under [ordered rules](Rules::is_ordered), and among those the first
    /// list, as [`Move`]s compare. If the budget ends first, there is always a bound, and a playable list if one was found.
    ///
    /// ```
    /// use fliptile::{Budget, Goal, Only, OrderedOutcome, Rules, Solver};
    ///
    /// let rules = Rules::grid(3, 4).only(Only::Lit).build()?;
    /// let outcome = Solver::new(&rules).solve_in_order(&"0000/0001/0101".parse()?, &Goal::Off, &Budget::default())?;
    /// assert!(matches!(outcome, OrderedOutcome::Solved(moves) if moves.list.len() == 9 && moves.is_fewest()));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board or the goal does not fit the rules, order does not matter under them, or the budget has a checkpoint.
    pub fn solve_in_order(&self, board: &Board, goal: &Goal, budget: &Budget) -> Result<OrderedOutcome> {
        let rules = self.rules();
        if !rules.is_ordered() {
            return Err(Error::invalid("order does not matter under these rules, so `solve` answers them"));
        } else if budget.has_checkpoint() {
            return Err(Error::invalid("a search in which order matters cannot be saved in a checkpoint"));
        } else if rules.is_solved(board, goal)? {
            return Ok(OrderedOutcome::Solved(Moves { list: Vec::new(), lower_bound: 0, stopped: None }));
        }
        let (engine, endings) = (self.engine()?, self.endings(goal));
        let endings = Vec::from_iter(
            engine.narrow(board, &endings).into_iter().filter(|&ending| engine.reaches(board, ending)),
        );
        if endings.is_empty() {
            let reason = "the goal could not be reached even if every press were allowed".into();
            return Ok(OrderedOutcome::Impossible {
                reason,
                obstruction: Some(self.obstruction(board, goal)?),
            });
        }
        let game = Game::new(rules, board, &endings);
        let outcome = budget.search(
            budget.want(),
            || 0,
            |request| search(&game, engine, board, &endings, request, budget),
        )??;
        if let OrderedOutcome::Solved(moves) = &outcome {
            let played = rules.play(board, &moves.list)?;
            if played.refusal.is_some()
                || !rules.is_solved(&played.board, goal)?
                || moves.lower_bound > played.count as u64
            {
                return Err(withheld());
            }
        }
        Ok(outcome)
    }
}

fn search(
    game: &Game,
    engine: &Engine,
    board: &Board,
    endings: &[Ending],
    request: Request,
    budget: &Budget,
) -> Result<OrderedOutcome> {
    let impossible =
        |reason: &str| Ok(OrderedOutcome::Impossible { reason: reason.into(), obstruction: None });
    let quiet = Request { want: Want::Count, report: &|_, _| {}, ..request };
    let Some(mut guide) = guide(game.rules, board, endings, quiet)? else {
        return impossible(
            "no whole numbers of presses take the cells to the goal, unless a cell goes round",
        );
    };
    if let Some(reason) = ordered::sieve(game, &mut guide) {
        return impossible(reason);
    }
    let unrestricted = endings.iter().filter_map(|&ending| engine.search(board, ending, quiet, Some(GLANCE)));
    let bound = unrestricted.map(|known| known.lower_bound()).min().unwrap_or(0);
    // Until there is a list, there is no best to tell of.
    let report = |length: u64, bound: u64| _ = (length < NO_LIST).then(|| (request.report)(length, bound));
    let standing =
        Standing::new(Known::new(Vec::new(), NO_LIST, bound), Request { report: &report, ..request });
    ordered::search(game, &guide, &standing, budget.searches());
    let known = standing.into_known();
    let stopped = known.why_stopped(request.want, request.watch);
    let stopped = if budget.searches() || known.weight == NO_LIST {
        stopped
    } else {
        stopped.and(Some(Stopped::Skipped))
    };
    match (known.weight, known.lower_bound()) {
        (_, NO_LIST) => impossible("no position that the allowed presses reach is the goal"),
        (NO_LIST, lower_bound) => {
            Ok(OrderedOutcome::Unknown { lower_bound, stopped: stopped.unwrap_or(Stopped::Memory) })
        }
        (_, lower_bound) => Ok(OrderedOutcome::Solved(Moves { list: known.best, lower_bound, stopped })),
    }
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
