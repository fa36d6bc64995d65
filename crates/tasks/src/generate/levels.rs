//! Chooses where the levels of a request come from, and says why when there are too few.

use std::fmt;

use super::bounds;
use super::climb::Climber;
use super::deck::{self, Deck, Listing};
use super::mirrors::{self, Mirrors};
use super::random::Random;
use super::request::{Generator, Kind};
use super::sieve::Sieve;
use super::wander;
use crate::analyze::layers::histogram_of;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Board, CheckExt, ShapeExt};
use crate::solver::Budget;

/// Up to this many positions times buttons, listing the boards of a par is quick enough to do first.
const QUICK_LISTING: u64 = 1 << 28;
/// Draws allowed for each level found so far. If one more board exists, they all miss it with a chance
/// below e^-32.
const DRAWS_PER_LEVEL: u64 = 64;
/// Where order matters, the boards that are wanted may be so much rarer among those that are drawn.
const RARITY: u64 = 256;
/// Boards in a row that are dealt and refused before giving up. No par of the classic game has so many.
const MOST_REFUSED: u64 = 1 << 22;

/// The iterator that [`Generator::levels`] returns.
pub struct Levels<'a> {
    request: Generator<'a>,
    listing: Option<Listing>,
    /// Only for symmetric levels that are solvable, and cannot be listed.
    mirrors: Option<Mirrors>,
    sieve: Sieve,
    random: Random,
    run: Run,
    made: u64,
    count: u64,
}

/// Levels of one kind that follow each other.
struct Run {
    index: u64,
    kind: Kind,
    source: Source,
    made: u64,
    count: u64,
}

enum Source {
    Deck(Deck),
    Climb(Climber),
    /// With the par.
    Wander(u64),
    /// Independent random boards.
    Draws,
}

impl Run {
    /// Its source is yet to be chosen.
    fn new(request: &Generator, index: u64, levels: u64) -> Self {
        let (kind, count) = request.run(index, levels);
        Self { index, kind, source: Source::Draws, made: 0, count }
    }

    fn deal_from(&self, deck: Deck) -> Result<Source> {
        self.enough(deck.left(), "only").map(|()| Source::Deck(deck))
    }

    /// Refuses to make more levels than `exist`, a figure that is exact or a bound, as `how` says.
    fn enough(&self, exist: u64, how: &str) -> Result<()> {
        if self.count <= exist { Ok(()) } else { Err(too_few(&self.kind.boards(), self.count, how, exist)) }
    }
}

impl<'a> Levels<'a> {
    pub(super) fn new(request: Generator<'a>, count: u64) -> Result<Self> {
        let rules = request.solver.rules();
        // The solved board, the presses and the level.
        limits::afford(3 * rules.shape().packed_bytes())?;
        rules.admit_goal(&request.goal)?;
        let listing = match request.kind {
            Kind::Impossible if request.unique => {
                return Err(Error::invalid("an impossible board has no best solution to be unique"));
            }
            Kind::Par(first) if first > request.last_par => {
                return Err(Error::invalid(format!(
                    "pars must rise, but {first} is above {}",
                    request.last_par
                )));
            }
            _ if request.unique && rules.is_ordered() => {
                return Err(Error::invalid(
                    "where order matters, levels cannot be asked to have a single best solution",
                ));
            }
            Kind::Impossible => None,
            Kind::Solvable if rules.is_ordered() => None,
            Kind::Par(_) if wander::is_needed(rules) => None,
            Kind::Solvable => Listing::new(rules, &request.goal),
            Kind::Par(_) => Listing::new(rules, &request.goal)
                .filter(|listing| listing.space().work() <= limits::HISTOGRAM_MOVES),
        };
        let sieve = Sieve::new(&request)?;
        let needs_mirrors = request.symmetric && listing.is_none() && request.kind != Kind::Impossible;
        let mirrors = needs_mirrors.then(|| Mirrors::new(&request, sieve.symmetries())).transpose()?;
        let (random, run) = (Random::new(request.seed), Run::new(&request, 0, count));
        let mut levels = Self { request, listing, mirrors, sieve, random, run, made: 0, count };
        levels.admit_later_runs()?;
        levels.run.source = levels.choose_source()?;
        limits::at_most(count, limits::LEVELS, "levels")?;
        Ok(levels)
    }

    /// The listing, if it is to be tried first for a par. A climb seldom meets a symmetric board.
    fn quick_listing(&self) -> Option<&Listing> {
        self.listing
            .as_ref()
            .filter(|listing| listing.space().work() <= QUICK_LISTING || self.request.symmetric)
    }

    /// Refuses now what is quickly seen to fail at a later par.
    fn admit_later_runs(&self) -> Result<()> {
        let last = self.request.last_par;
        if self.run.count >= self.count || wander::is_needed(self.request.solver.rules()) {
            return Ok(());
        }
        let Some(listing) = self.quick_listing() else { return admit_par(&self.request, last) };
        let counts = histogram_of(listing.space(), &Budget::unlimited())?;
        if last >= counts.len() as u64 {
            return Err(deck::past_the_worst(last, counts.len() as u64 - 1));
        }
        let mut run = Run::new(&self.request, 0, self.count);
        while let Kind::Par(par) = run.kind {
            run.enough(counts[par as usize], "only")?;
            if par == last {
                break;
            }
            run = Run::new(&self.request, run.index + 1, self.count);
        }
        Ok(())
    }

    fn choose_source(&mut self) -> Result<Source> {
        let Self { request, run, .. } = &*self;
        match (run.kind, &self.listing) {
            (Kind::Solvable, Some(listing)) => run.deal_from(listing.all()),
            (Kind::Solvable, None) => Ok(Source::Draws),
            (Kind::Par(par), _) if wander::is_needed(request.solver.rules()) => Ok(Source::Wander(par)),
            (Kind::Impossible, _) if request.solver.rules().is_ordered() => Ok(Source::Draws),
            (Kind::Impossible, _) => {
                run.enough(bounds::impossible_boards(request)?, "only").map(|()| Source::Draws)
            }
            (Kind::Par(par), _) if self.quick_listing().is_some() => self.list(par),
            (Kind::Par(par), _) => {
                admit_par(request, par)?;
                run.enough(bounds::most_of_par(request, par), "at most")?;
                Climber::new(request, par).map(Source::Climb)
            }
        }
    }

    fn list(&mut self, par: u64) -> Result<Source> {
        self.run.deal_from(self.listing.as_mut().expect("the puzzle can be listed").of_par(par)?)
    }

    fn make(&mut self) -> Result<Board> {
        if self.run.made == self.run.count {
            self.run = Run::new(&self.request, self.run.index + 1, self.count);
            self.run.source = self.choose_source()?;
        }
        let Self { request, random, sieve, run, .. } = self;
        let (draws, may_recur) = (DRAWS_PER_LEVEL * (run.made + 1), self.made + 1 < self.count);
        match &mut run.source {
            // The deck holds every level of the run, those that a climb found before it included.
            Source::Deck(deck) => {
                let space = self.listing.as_ref().expect("a deck comes from the listing").space();
                for _ in 0..deck.left().min(MOST_REFUSED) {
                    let board = deck.deal(space, request.solver.rules(), &request.goal, random)?;
                    if sieve.passes(request, &board, false)? {
                        return Ok(board);
                    }
                }
                Err(if deck.left() == 0 { self.exhausted() } else { self.gave_up() })
            }
            Source::Draws => {
                for _ in 0..draws * if request.solver.rules().is_ordered() { RARITY } else { 1 } {
                    if let Some(board) = self.draw()?
                        && self.sieve.passes(&self.request, &board, may_recur)?
                    {
                        return Ok(board);
                    }
                }
                Err(self.gave_up())
            }
            Source::Wander(par) => {
                let (par, passes) = (*par, |board: &Board| sieve.passes(request, board, may_recur));
                wander::find(request, par, random, draws, passes)?.map_err(|record| self.missed(par, record))
            }
            Source::Climb(climber) => {
                let (par, passes) = (climber.par(), |board: &Board| sieve.passes(request, board, may_recur));
                let found = match &self.mirrors {
                    Some(mirrors) => climber.find_symmetric(request, mirrors, random, draws, passes)?,
                    None => climber.find(request, random, draws, passes)?,
                };
                match found {
                    Ok(board) => Ok(board),
                    // A slow listing is the last resort.
                    Err(_) if self.listing.is_some() => {
                        self.run.source = self.list(par)?;
                        self.make()
                    }
                    Err(record) => Err(self.missed(par, record)),
                }
            }
        }
    }

    /// One random board, unless it turns out to be of the wrong kind.
    fn draw(&mut self) -> Result<Option<Board>> {
        let Self { request, random, .. } = self;
        let (rules, goal) = (request.solver.rules(), &request.goal);
        let any = if rules.is_ordered() { request.budget.clone().first_solution() } else { Budget::any() };
        let is_solvable =
            |board: &Board| Ok::<_, Error>(request.solver.solve(board, goal, &any)?.solution().is_some());
        if request.kind == Kind::Solvable {
            let symmetric = self.mirrors.as_ref().map(|mirrors| mirrors.solvable(request, random));
            let board = symmetric.unwrap_or_else(|| random.solvable(rules, goal))?;
            return Ok((!rules.is_ordered() || is_solvable(&board)?).then_some(board));
        }
        // At least half of all boards are impossible, if any is.
        let board = match request.symmetric {
            true => mirrors::any_board(rules, self.sieve.symmetries(), random),
            false => random.board(rules),
        };
        Ok((!is_solvable(&board)?).then_some(board))
    }

    /// The boards of the present run, with all that is asked of each.
    fn wanted(&self) -> String {
        let symmetric = if self.request.symmetric { "symmetric " } else { "" };
        let unique = if self.request.unique { " with a single best solution" } else { "" };
        format!("{symmetric}{}{unique}", self.run.kind.boards())
    }

    /// Every board of the run has been looked at.
    fn exhausted(&self) -> Error {
        let error = too_few(&self.wanted(), self.run.count, "only", self.run.made);
        if self.request.distinct && self.made > 0 {
            return Error::invalid(format!(
                "{} once rotations and reflections of earlier levels are left out",
                error.message()
            ));
        }
        error
    }

    /// A search for this par has given up, after the highest was the `record`.
    fn missed(&self, par: u64, record: u64) -> Error {
        if self.run.made > 0 || record >= par {
            return self.gave_up();
        }
        self.gave_up().with_help(format!("the highest par that it met was {record}"))
    }

    fn gave_up(&self) -> Error {
        let (boards, count) = (self.wanted(), self.run.count);
        Error::too_large(match self.run.made {
            0 => format!("the search found no {boards}, though some may exist"),
            made => format!("the search found {made} of the {count} {boards}, though more may exist"),
        })
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        let level = (self.made < self.count).then(|| self.make())?;
        self.made = if level.is_ok() { self.made + 1 } else { self.count };
        self.run.made += 1;
        Some(level)
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").field("made", &self.made).field("count", &self.count).finish_non_exhaustive()
    }
}

impl Kind {
    fn boards(self) -> String {
        match self {
            Self::Solvable => "solvable boards".into(),
            Self::Par(par) => format!("boards of par {par}"),
            Self::Impossible => "impossible boards".into(),
        }
    }
}

fn too_few(boards: &str, asked: u64, how: &str, exist: u64) -> Error {
    Error::invalid(match exist {
        0 => format!("this puzzle has no {boards}"),
        _ => format!("{asked} different {boards} were asked for, but this puzzle has {how} {exist}"),
    })
}

/// Refuses a par that a climb cannot reach.
fn admit_par(request: &Generator, par: u64) -> Result<()> {
    let buttons = request.solver.rules().button_shape().places() as u64;
    limits::at_most(buttons, limits::PAR_BUTTONS, "buttons, for a level with a chosen par,")?;
    let highest = bounds::highest_par(request)?;
    if par > highest {
        return Err(Error::invalid(format!(
            "no board has par {par}: none in this puzzle needs more than {highest}"
        )));
    }
    limits::at_most(par, limits::PAR_BUTTONS, "presses")
}
