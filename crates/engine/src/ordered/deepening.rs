//! Iterative-deepening A* (Korf, 1985), with a table of positions.
//!
//! Each pass goes depth first, in the order of a tie, through the positions whose moves so far and estimate are within a
//! bound. The bound then rises to the least that was cut off. So the first list that is found is the best, and a pass that
//! cuts nothing off shows that there is none. The table lets a pass visit each position once.

use super::game::Game;
use super::guide::Guide;
use super::positions::Positions;
use super::work::Work;
use crate::limits;
use crate::minimize::standing::Standing;
use crate::puzzle::Move;

pub(super) struct Deepening<'a> {
    game: &'a Game<'a>,
    guide: &'a Guide,
    seen: Positions,
    /// For each of those, the fewest moves that have reached it, and the last pass in which they did.
    visits: Vec<(u32, u32)>,
    pass: u32,
}

impl<'a> Deepening<'a> {
    pub fn new(game: &'a Game, guide: &'a Guide) -> Self {
        Self { game, guide, seen: Positions::new(game.start.len()), visits: Vec::new(), pass: 0 }
    }

    /// Goes on from the standing's bound. Says whether another turn is of use, as it is not once the table is full.
    pub fn search(&mut self, standing: &Standing<Vec<Move>>, work: &mut Work) -> bool {
        while !standing.is_settled() {
            let Some(unseen) = self.pass(standing.inspect(|known| known.unseen), standing, work) else {
                break;
            };
            standing.seen_below(unseen);
        }
        self.has_room()
    }

    fn has_room(&self) -> bool {
        self.seen.has_room(limits::POSITION_BYTES / 2)
    }

    /// Offers the first list within the bound, or else returns how long any list must be. `None` if it ends early.
    fn pass(&mut self, bound: u64, standing: &Standing<Vec<Move>>, work: &mut Work) -> Option<u64> {
        let (game, guide, words) = (self.game, self.guide, self.game.start.len());
        self.pass += 1;
        self.visit(&game.start, 0);
        // The positions on the path, end to end; and for each, the action to try next.
        let (mut path, mut next_actions, mut cut_off) = (game.start.to_vec(), vec![0], u64::MAX);
        let (mut remainder, mut position) = (guide.start(game.buttons()), game.start.clone());
        while let Some(next) = next_actions.last_mut() {
            let Some(action) = game.actions.get(std::mem::replace(next, *next + 1)) else {
                next_actions.pop();
                path.truncate(path.len() - words);
                if let Some(last) = next_actions.last().map(|next| game.actions[next - 1].name) {
                    guide.press(&mut remainder, Move { backward: !last.backward, ..last });
                }
                continue;
            };
            position.copy_from_slice(&path[path.len() - words..]);
            if !game.play(action, &mut position) {
                continue;
            }
            work.step()?;
            let (length, is_won) = (next_actions.len() as u64, game.is_won(&position));
            let estimate = if guide.is_complete { guide.estimate(&remainder, action.name) } else { 0 };
            let least = length + u64::from(estimate.max((!is_won).into()));
            if least > bound {
                cut_off =
                    if self.is_settled_sooner(&position, length) { cut_off } else { cut_off.min(least) };
            } else if is_won {
                standing
                    .submit(length, next_actions.iter().map(|next| game.actions[next - 1].name).collect());
                return Some(u64::MAX);
            } else if self.visit(&position, length as u32) {
                self.has_room().then_some(())?;
                guide.press(&mut remainder, action.name);
                path.extend(&position);
                next_actions.push(0);
            }
        }
        Some(cut_off)
    }

    /// Whether fewer moves are known to reach this position, so that no best list goes this way.
    fn is_settled_sooner(&self, position: &[u64], length: u64) -> bool {
        self.seen.find(position).is_some_and(|number| u64::from(self.visits[number].0) < length)
    }

    /// Records a visit, and says whether it may lead to anything new.
    fn visit(&mut self, position: &[u64], length: u32) -> bool {
        let (number, is_new) = self.seen.insert(position);
        self.visits.extend(is_new.then_some((u32::MAX, 0)));
        let (fewest, pass) = self.visits[number];
        let is_useful = length < fewest || length == fewest && pass < self.pass;
        if is_useful {
            self.visits[number] = (length, self.pass);
        }
        is_useful
    }
}
