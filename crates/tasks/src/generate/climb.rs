//! Finds boards of a chosen par in a puzzle that is too large to list.
//!
//! Undo that many random presses from the goal, and solve. The par cannot be higher, and for an easy
//! request it is right at once. If it is lower, climb: take the best solution, drop a press or two, add a
//! few, and solve again. Only the solver's proof makes a board a level.

use super::bounds;
use super::mirrors::Mirrors;
use super::request::Generator;
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::puzzle::{Board, Rules, RulesExt};
use crate::random::{self, Random};
use crate::solver::{Outcome, Solution};

/// The work spent without progress before giving up, in rough nanoseconds. It is counted from the
/// puzzle, not read from a clock, so that every machine gives up at the same board.
const PATIENCE: u64 = 1 << 32;
/// However costly a try is, there are this many.
const FEWEST_TRIES: u64 = 24;
/// One try in this many is kept although it loses a press, to get off a peak.
const SLIP: u64 = 24;

/// One press: a button, and 1 for forward or -1 for backward.
type Press = (usize, i32);

pub(super) struct Climber {
    par: u64,
    /// For each place of the buttons, the most presses that it can usefully take.
    most: Vec<u16>,
    /// Tries without progress before giving up.
    patience: u64,
}

impl Climber {
    pub fn new(request: &Generator, par: u64) -> Result<Self> {
        let rules = request.solver.rules();
        let (cells, buttons) = (rules.cells(), rules.buttons());
        let solutions = request.solver.solutions()?.to_u64().unwrap_or(u64::MAX);
        let search = solutions.saturating_mul(if rules.states() == 2 { 1 } else { buttons });
        let cost = search.saturating_add(10_000 + 200 * cells.max(buttons).max(par));
        let most = bounds::periods(rules).into_iter().map(|period| bounds::most_presses(rules, period));
        Ok(Self { par, most: most.collect(), patience: (PATIENCE / cost).max(FEWEST_TRIES) })
    }

    pub fn par(&self) -> u64 {
        self.par
    }

    /// A board of the right par that `passes`, or else the highest par that was met. Those that fail may use up
    /// `extra_tries` more.
    pub fn find(
        &self,
        request: &Generator,
        random: &mut Random,
        extra_tries: u64,
        mut passes: impl FnMut(&Board) -> Result<bool>,
    ) -> Result<Result<Board, u64>> {
        let rules = request.solver.rules();
        // A best solution.
        let mut current: Vec<Press> = Vec::new();
        let (mut record, mut tries) = (0, 0);
        while tries < self.patience + if record == self.par { extra_tries } else { 0 } {
            tries += 1;
            // Where there are several endings, each gives the same par.
            let ending = random.ending(rules, &request.goal)?;
            let board = random::before(rules, &ending, self.vary(rules, &current, random).into_iter())?;
            let best = self.solve(request, &board)?;
            if best.lower_bound() == self.par {
                if passes(&board)? {
                    return Ok(Ok(board));
                }
                (record, current) = (self.par, Vec::new());
                continue;
            }
            if best.count() > record {
                (record, tries) = (best.count(), 0);
            }
            let slips = u64::from(random.below(SLIP) == 0);
            if best.count() + slips >= current.len() as u64 {
                let each_press = |(button, times): (usize, i32)| {
                    std::iter::repeat_n((button, times.signum()), times.unsigned_abs() as usize)
                };
                current = best.presses().signed_buttons().flat_map(each_press).collect();
            }
        }
        Ok(Err(record))
    }

    /// As [`find`](Self::find), among symmetric boards. A best solution need not be symmetric, so there is no
    /// climbing from it: each try starts afresh.
    pub fn find_symmetric(
        &self,
        request: &Generator,
        mirrors: &Mirrors,
        random: &mut Random,
        extra_tries: u64,
        mut passes: impl FnMut(&Board) -> Result<bool>,
    ) -> Result<Result<Board, u64>> {
        let mut record = 0;
        for _ in 0..self.patience + extra_tries {
            let board = mirrors.within(request, self.par, random)?;
            let par = self.solve(request, &board)?.lower_bound();
            if par == self.par && passes(&board)? {
                return Ok(Ok(board));
            }
            record = record.max(par);
        }
        Ok(Err(record))
    }

    /// Solves a board that is at most the par from its goal: the bound is the par, or the solution is optimal.
    fn solve(&self, request: &Generator, board: &Board) -> Result<Solution> {
        let Outcome::Solved(best) = request.solver.solve(board, &request.goal, &request.budget)? else {
            return Err(Error::new(ErrorKind::Internal, "a scrambled board was called impossible"));
        };
        // Going on from an unproved solution would make the levels depend on the clock.
        if best.lower_bound() != self.par && !best.is_optimal() {
            let (low, high) = (best.lower_bound(), best.count());
            return Err(unproved(self.par, &format!(" on a board whose par lies between {low} and {high}")));
        }
        Ok(best)
    }

    /// More presses than `current`, and at most the par. From none, exactly the par.
    fn vary(&self, rules: &Rules, current: &[Press], random: &mut Random) -> Vec<Press> {
        let (mut presses, mut goal) = (current.to_vec(), self.par as usize);
        if !current.is_empty() {
            // Long and short strides are both common, whatever the gap.
            let gap = goal - current.len();
            let longest = gap >> random.below(u64::from(gap.ilog2()) + 1);
            goal = current.len() + 1 + random.index(longest);
            for _ in 0..random.index(3).min(current.len()) {
                presses.swap_remove(random.index(presses.len()));
            }
        }
        let mut times = vec![0i32; self.most.len()];
        presses.iter().for_each(|&(button, way)| times[button] += way);
        while presses.len() < goal {
            // Pólya's urn: a button is likelier for each press that it has, or all would get about as many.
            let drawn = random.index(times.len() + presses.len());
            let button = drawn.checked_sub(times.len()).map_or(drawn, |press| presses[press].0);
            if times[button].abs() < self.most[button].into() {
                let way = if times[button] == 0 { random.way(rules) } else { times[button].signum() };
                times[button] += way;
                presses.push((button, way));
            }
        }
        presses
    }
}

/// A search for a level was stopped, at the point that `detail` may tell.
pub(super) fn unproved(par: u64, detail: &str) -> Error {
    Error::too_large(format!(
        "found no level of par {par}, though there may be one: the search stopped{detail}"
    ))
    .with_help("allow more time, or ask for a lower par, which is quicker to prove")
}
