//! Makes one level at a time: chooses where it comes from, and says why when there is none.

use super::bounds;
use super::climb::Climber;
use super::deck::{self, Deck, Listing};
use super::mirrors::{self, Mirrors};
use super::request::{Generator, Kind};
use super::sieve::Sieve;
use super::{summit, wander};
use crate::analyze::distances;
use crate::analyze::layers::Layers;
use crate::analyze::worst::Hunt;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{Board, CheckExt, ShapeExt};
use crate::random::Random;
use crate::solver::{Budget, BudgetExt};

/// Up to this many positions times buttons, listing the boards of a par is quick enough to do first.
const QUICK_LISTING: u64 = 1 << 28;
/// Draws allowed for each level found so far. If one more board exists, they all miss it with a chance
/// below e^-32.
const DRAWS_PER_LEVEL: u64 = 64;
/// Where order matters, the boards that are wanted may be so much rarer among those that are drawn.
const RARITY: u64 = 256;
/// Boards in a row that are dealt and refused before giving up. No par of the classic game has so many.
const MOST_REFUSED: u64 = 1 << 22;

/// A level; or else the error which says that its kind has no more, and is [`Invalid`](crate::error::ErrorKind::Invalid)
/// if that is proved. The outer error ends the request.
type Made = Result<Result<Board>>;

pub(super) struct Maker<'a> {
    request: Generator<'a>,
    listing: Option<Listing>,
    /// Only for symmetric levels that are solvable, and cannot be listed.
    mirrors: Option<Mirrors>,
    /// Made when a par is high enough to need it.
    hunt: Option<Hunt>,
    sieve: Sieve,
    random: Random,
    run: Run,
}

/// Levels of one kind that follow each other.
struct Run {
    kind: Kind,
    source: Source,
    made: u64,
    count: u64,
    /// There are no more boards of the kind than this.
    most: u64,
}

enum Source {
    Deck(Deck),
    Climb(Climber),
    /// With the par, as is the next.
    Wander(u64),
    Summit(u64),
    /// Independent random boards.
    Draws,
}

impl<'a> Maker<'a> {
    /// It refuses now what is quickly seen to fail.
    pub fn new(request: Generator<'a>, count: u64) -> Result<Self> {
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
        let (random, (kind, first)) = (Random::new(request.seed), request.run(0, count));
        let run = Run { kind, source: Source::Draws, made: 0, count: first, most: u64::MAX };
        let mut maker = Self { request, listing, mirrors, hunt: None, sieve, random, run };
        if first < count {
            maker.admit_last_par()?;
        }
        maker.choose_source()?;
        Ok(maker)
    }

    pub fn request(&self) -> &Generator<'a> {
        &self.request
    }

    /// The listing, if it is to be tried first for a par. A climb seldom meets a symmetric board.
    fn quick_listing(&self) -> Option<&Listing> {
        self.listing
            .as_ref()
            .filter(|listing| listing.space().work() <= QUICK_LISTING || self.request.symmetric)
    }

    fn admit_last_par(&mut self) -> Result<()> {
        let last = self.request.last_par;
        let Some(listing) = self.quick_listing() else { return self.admit_par(last) };
        Layers::new(listing.space())?
            .advance_to(last)
            .map(drop)
            .map_err(|worst| deck::past_the_worst(last, worst))
    }

    /// Refuses a par that no search can reach.
    fn admit_par(&mut self, par: u64) -> Result<()> {
        let rules = self.request.solver.rules();
        let buttons = rules.button_shape().places() as u64;
        limits::at_most(buttons, limits::PAR_BUTTONS, "buttons, for a level with a chosen par,")?;
        // The ceiling takes a while, and is seldom so low.
        if !rules.is_ordered() && par > bounds::dearest(rules) * 2 / 5 {
            self.prepare_hunt(par)?;
        }
        if wander::is_needed(rules) { Ok(()) } else { limits::at_most(par, limits::PAR_BUTTONS, "presses") }
    }

    /// Refuses a par above the ceiling of the worst case.
    fn prepare_hunt(&mut self, par: u64) -> Result<()> {
        let hunt = self.hunt.take().map_or_else(|| Hunt::new(self.request.solver, &self.request.goal), Ok)?;
        match self.hunt.insert(hunt).ceiling() {
            highest if par > highest => Err(Error::invalid(format!(
                "no board has par {par}: none in this puzzle needs more than {highest}"
            ))),
            _ => Ok(()),
        }
    }

    fn choose_source(&mut self) -> Result<()> {
        let rules = self.request.solver.rules();
        self.run.source = match (self.run.kind, &self.listing) {
            (Kind::Solvable, Some(listing)) => return self.deal_from(listing.all()),
            (Kind::Solvable, None) => Source::Draws,
            (Kind::Impossible, _) if rules.is_ordered() => Source::Draws,
            (Kind::Impossible, _) => {
                self.limit(bounds::impossible_boards(&self.request)?, "only").map(|()| Source::Draws)?
            }
            (Kind::Par(par), _) if self.quick_listing().is_some() => return self.list(par),
            (Kind::Par(par), _) if wander::is_needed(rules) => {
                self.admit_par(par)?;
                if let Some(why) = bounds::why_none(&self.request, par) {
                    self.limit(0, "only")
                        .map_err(|error| Error::invalid(format!("{}: {why}", error.message())))?;
                }
                Source::Wander(par)
            }
            (Kind::Par(par), _) => {
                self.admit_par(par)?;
                self.limit(bounds::most_of_par(&self.request, par), "at most")?;
                Source::Climb(Climber::new(&self.request, par)?)
            }
        };
        Ok(())
    }

    fn list(&mut self, par: u64) -> Result<()> {
        let deck = self.listing.as_mut().expect("the puzzle can be listed").of_par(par)?;
        self.deal_from(deck)
    }

    fn deal_from(&mut self, deck: Deck) -> Result<()> {
        self.limit(deck.left(), "only")?;
        self.run.source = Source::Deck(deck);
        Ok(())
    }

    /// Notes how many boards `exist`, a figure that is exact or a bound, as `how` says. Only a range can do with too few.
    fn limit(&mut self, exist: u64, how: &str) -> Result<()> {
        self.run.most = exist;
        if self.run.count > exist && !self.request.is_range() {
            return Err(too_few(&self.run.kind.boards(), self.run.count, how, exist));
        }
        Ok(())
    }

    /// The next of `count` levels of a kind, after so many were `made`. It is remembered if it `may_recur`.
    pub fn make(&mut self, kind: Kind, made: u64, count: u64, may_recur: bool) -> Made {
        (self.run.made, self.run.count) = (made, count);
        if kind != self.run.kind {
            (self.run.kind, self.run.most) = (kind, u64::MAX);
            self.choose_source()?;
        }
        self.next(may_recur)
    }

    fn next(&mut self, may_recur: bool) -> Made {
        let Self { request, random, sieve, run, .. } = self;
        let draws = DRAWS_PER_LEVEL * (run.made + 1);
        let passes = |board: &Board| sieve.passes(request, board, may_recur);
        let (par, found) = match &mut run.source {
            _ if run.made >= run.most => return Ok(Err(self.exhausted())),
            // The deck holds every level of the kind, those that were made before it included.
            Source::Deck(deck) => {
                let space = self.listing.as_ref().expect("a deck comes from the listing").space();
                for _ in 0..deck.left().min(MOST_REFUSED) {
                    let board = deck.deal(space, request.solver.rules(), &request.goal, random)?;
                    // A range may come back to a par, with a new deck.
                    if sieve.passes(request, &board, may_recur && request.is_range())? {
                        return Ok(Ok(board));
                    }
                }
                return Ok(Err(if deck.left() == 0 { self.exhausted() } else { self.gave_up() }));
            }
            Source::Draws => {
                for _ in 0..draws * if request.solver.rules().is_ordered() { RARITY } else { 1 } {
                    if let Some(board) = self.draw()?
                        && self.sieve.passes(&self.request, &board, may_recur)?
                    {
                        return Ok(Ok(board));
                    }
                }
                return Ok(Err(self.gave_up()));
            }
            Source::Wander(par) => (*par, wander::find(request, *par, random, draws, passes)?),
            Source::Summit(par) => {
                let hunt = self.hunt.as_ref().expect("it was prepared with this source");
                (*par, summit::find(request, hunt, *par, random, passes)?)
            }
            Source::Climb(climber) => match &self.mirrors {
                Some(mirrors) => {
                    (climber.par(), climber.find_symmetric(request, mirrors, random, draws, passes)?)
                }
                None => (climber.par(), climber.find(request, random, draws, passes)?),
            },
        };
        found.map_or_else(|record| self.fall_back(par, record, may_recur), |board| Ok(Ok(board)))
    }

    /// A search for this par has given up, after the highest that it met was the `record`. What is slower, or gives
    /// less varied levels, is tried only now.
    fn fall_back(&mut self, par: u64, record: u64, may_recur: bool) -> Made {
        let Generator { solver, goal, budget, symmetric, .. } = &self.request;
        let can_hunt =
            !solver.rules().is_ordered() && !symmetric && !matches!(self.run.source, Source::Summit(_));
        if self.listing.is_some() {
            self.list(par)?;
            return self.next(may_recur);
        } else if record < par && can_hunt {
            self.prepare_hunt(par)?;
            self.run.source = Source::Summit(par);
            return self.next(may_recur);
        }
        let listed = wander::is_needed(solver.rules())
            .then(|| distances::list(solver.rules(), goal, &budget.started()));
        if let Some(Ok(distances::Listed { counts, is_complete: true, .. })) = listed {
            let exist = counts.get(par.try_into().unwrap_or(usize::MAX)).copied();
            self.limit(exist.ok_or_else(|| deck::past_the_worst(par, counts.len() as u64 - 1))?, "at most")?;
        }
        match self.run.made {
            made if made >= self.run.most => Ok(Err(self.exhausted())),
            0 if record < par => {
                Err(self.gave_up().with_help(format!("the highest par that it met was {record}")))
            }
            _ => Ok(Err(self.gave_up())),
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
        if self.request.distinct && self.run.made > 0 {
            return Error::invalid(format!(
                "{} once rotations and reflections of earlier levels are left out",
                error.message()
            ));
        }
        error
    }

    fn gave_up(&self) -> Error {
        let (boards, count) = (self.wanted(), self.run.count);
        Error::too_large(match self.run.made {
            0 => format!("the search found no {boards}, though some may exist"),
            made => format!("the search found {made} of the {count} {boards}, though more may exist"),
        })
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
