//! The fewest moves where order matters: a search over positions, beside the linear one.
//!
//! Without the restriction the puzzle is linear, and every list of moves is one of its solutions. Those solutions are the
//! `guide`: the presses that are left of the nearest one are a lower bound on the moves to come.
//!
//! | method | finds | on |
//! |---|---|---|
//! | `beam` | a playable list; and, once it is wide enough to hold every position, a proof | any game |
//! | `deepening` | the best list, by iterative deepening | any game |
//! | `detours` | the same, far sooner | lit-only and unlit-only games whose wiring is symmetric |
//! | `counters` | the same | stops, where no cell is ever turned back, so that order is free |
//!
//! They take turns for ever longer, and report to one `Standing`, whose solutions are lists of moves.

mod beam;
pub mod counters;
mod deepening;
mod detours;
mod form;
pub(crate) mod game;
pub(crate) mod guide;
mod positions;
mod work;

use crate::minimize::standing::Standing;
use crate::minimize::statistics::Size;
use crate::puzzle::Move;
use deepening::Deepening;
use detours::Detours;
pub(crate) use form::sieve;
use game::Game;
use guide::Guide;
use work::Work;

/// The weight of a standing that has no list of moves yet.
pub(crate) const NO_LIST: u64 = u64::MAX / 2;
/// Positions that a method may look at in its first turn, and how many times more in each next one.
const FIRST_TURN: usize = 1 << 14;
const GROWTH: usize = 4;
/// Once a list is known, a beam only shortens it, and gets this share of a turn.
const BEAM_SHARE: usize = 4;

/// Searches until the game is settled, the search is stopped, or no method fits in memory. Unless it `improves`, the
/// first list is enough.
pub(crate) fn search(game: &Game, guide: &Guide, standing: &Standing<Vec<Move>>, improves: bool) {
    let (statistics, size) = (standing.watch.statistics, Size::Cells(game.cells()));
    if let Some(machine) = counters::Machine::of(game) {
        statistics.time("halving", size, || machine.search(standing));
    }
    let (mut detours, mut deepening) = (Detours::new(game, guide), Some(Deepening::new(game, guide)));
    let (mut turn, mut has_room) = (FIRST_TURN, true);
    let has_list = || standing.inspect(|known| known.weight < NO_LIST);
    let is_done = || standing.is_over() || !improves && has_list();
    while !is_done() && (has_room || deepening.is_some()) {
        if has_room {
            let positions = if has_list() { turn / BEAM_SHARE } else { turn };
            has_room = statistics.time("beam", size, || beam::search(game, guide, standing, positions));
        }
        let work = &mut Work::new(turn, standing.watch);
        if is_done() {
            return;
        } else if detours.is_some() {
            detours.take_if(|method| !statistics.time("detours", size, || method.search(standing, work)));
        } else {
            deepening.take_if(|method| !statistics.time("deepening", size, || method.search(standing, work)));
        }
        turn = turn.saturating_mul(GROWTH);
    }
}
