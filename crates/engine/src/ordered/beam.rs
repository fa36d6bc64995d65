//! Beam search: breadth first, keeping at each length only the positions with the least estimates.
//!
//! It finds a playable list long before any proof. If it never has to drop a position, it is a proof as well.

use super::game::Game;
use super::guide::{Guide, Remainder};
use super::positions::Positions;
use super::work::Work;
use crate::algebra::bits::Words;
use crate::limits;
use crate::minimize::standing::Standing;
use crate::puzzle::Move;

/// Before any list is known, one is expected to be so many times as long as the estimate, and so many moves more.
const EXPECTED_LENGTH: [usize; 2] = [2, 16];
/// A beam that has looked at so many times its share of positions has lost its way.
const OVERRUN: usize = 4;

/// A position that has been reached: the estimate there, its parent's place in the last layer, and the action.
type Child = (u32, u32, u32);

/// Looks at about so many positions. Says whether a wider beam would fit in memory.
pub(super) fn search(game: &Game, guide: &Guide, standing: &Standing<Vec<Move>>, positions: usize) -> bool {
    let start = guide.start(game.buttons());
    let length = EXPECTED_LENGTH[0] * start.estimate() as usize + EXPECTED_LENGTH[1];
    let width = positions.div_ceil(length * game.actions.len().max(1));
    // The lists of two layers, and all the children of one.
    let layer_bytes = 2 * (start.bytes() + size_of::<Words>() + 8 * game.start.len())
        + 2 * game.actions.len() * size_of::<Child>();
    let room = limits::POSITION_BYTES / 4;
    let mut beam =
        Beam { game, guide, standing, seen: Positions::new(game.start.len()), history: Vec::new(), room };
    let work = &mut Work::new(positions.saturating_mul(OVERRUN), standing.watch);
    let fits = width < room / layer_bytes && limits::afford((width * layer_bytes) as u64).is_ok();
    fits && (beam.run(start, width, work).is_some() || beam.has_room())
}

struct Beam<'a> {
    game: &'a Game<'a>,
    guide: &'a Guide,
    standing: &'a Standing<'a, Vec<Move>>,
    seen: Positions,
    /// The children that were kept at each length, in the order of a tie.
    history: Vec<Vec<Child>>,
    room: usize,
}

impl Beam<'_> {
    fn has_room(&self) -> bool {
        self.seen.has_room(self.room)
    }

    fn run(&mut self, start: Remainder, width: usize, work: &mut Work) -> Option<()> {
        let (mut layer, mut is_whole) = (vec![(self.game.start.clone(), start)], true);
        self.seen.insert(&self.game.start);
        while !layer.is_empty() {
            let mut children = Vec::new();
            if let Some(last) = self.expand(&layer, &mut children, work)? {
                self.offer(last);
                break;
            }
            if is_whole {
                self.standing.seen_below(self.history.len() as u64 + 2);
            }
            if children.len() > width {
                children.select_nth_unstable(width);
                children.truncate(width);
                children.sort_unstable_by_key(|&(_, parent, action)| (parent, action));
                is_whole = false;
            }
            let grow = |&(_, parent, action): &Child| {
                let ((mut position, mut remainder), action) =
                    (layer[parent as usize].clone(), &self.game.actions[action as usize]);
                self.game.play(action, &mut position);
                self.guide.press(&mut remainder, action.name);
                (position, remainder)
            };
            layer = children.iter().map(grow).collect();
            self.history.push(children);
        }
        if is_whole {
            self.standing.seen_below(u64::MAX);
        }
        Some(())
    }

    /// Lists the new positions that one more move reaches, until one is won. `None` if it ends early.
    fn expand(
        &mut self,
        layer: &[(Words, Remainder)],
        children: &mut Vec<Child>,
        work: &mut Work,
    ) -> Option<Option<Child>> {
        let (length, mut next) = (self.history.len() as u64 + 1, self.game.start.clone());
        for ((position, remainder), parent) in layer.iter().zip(0..) {
            self.has_room().then_some(())?;
            for (action, number) in self.game.actions.iter().zip(0..) {
                next.copy_from_slice(position);
                if !self.game.play(action, &mut next) {
                    continue;
                }
                work.step()?;
                let estimate = self.guide.estimate(remainder, action.name);
                let least = length + if self.guide.is_complete { u64::from(estimate) } else { 0 };
                if self.game.is_won(&next) {
                    return Some(Some((0, parent, number)));
                } else if least < self.standing.cutoff() && self.seen.insert(&next).1 {
                    children.push((estimate, parent, number));
                }
            }
        }
        Some(None)
    }

    fn offer(&self, last: Child) {
        let (mut moves, mut child) = (Vec::new(), last);
        for layer in self.history.iter().rev() {
            moves.push(self.game.actions[child.2 as usize].name);
            child = layer[child.1 as usize];
        }
        moves.push(self.game.actions[child.2 as usize].name);
        moves.reverse();
        self.standing.submit(moves.len() as u64, moves);
    }
}
