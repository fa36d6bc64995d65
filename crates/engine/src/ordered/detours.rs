//! Lit-only and unlit-only games on symmetric wiring: choose how often each button is pressed, and then find an order.
//!
//! A list of moves presses each button of a linear solution once, and makes some *detours*: two more presses of one
//! button. Whether a button works depends only on its neighbours' presses, so the buttons that are still to be pressed fall
//! into *pieces* that are ordered apart. By the form Q of `form.rs`, a piece can be ordered only if its detours have
//! the parity of the pairs of neighbours in it, and nearly every such piece can. A piece that cannot needs one more detour in
//! it or beside it, and the search branches on which. That spares it all the ways to interleave the pieces.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::game::Game;
use super::guide::Guide;
use super::work::Work;
use crate::minimize::standing::{Standing, Want};
use crate::puzzle::Move;

/// A bit for each action.
type Buttons = u128;
/// The search recurses for each move, so longer lists are left to another method.
const LONGEST: u64 = 160;
/// The pieces that are remembered, in about 40 MB.
const MOST_REMEMBERED: usize = 400_000;

/// The presses that are still to be made.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Rest {
    /// Those that are to be pressed an odd number of times.
    odd: Buttons,
    /// Those that work once everything has been pressed, and so when an even number of the `odd` are near them.
    ends_working: Buttons,
    /// Ascending, with repeats.
    detours: SmallVec<[u8; 16]>,
}

pub(super) struct Detours<'a> {
    game: &'a Game<'a>,
    /// For each button, itself and its neighbours.
    near: Vec<Buttons>,
    /// For each linear solution, with no detour.
    solutions: Vec<Rest>,
    can_order: HashMap<Rest, bool>,
}

fn members(mut buttons: Buttons) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (buttons != 0).then(|| buttons.trailing_zeros() as usize);
        buttons &= buttons.wrapping_sub(1);
        first
    })
}

fn set_of(buttons: impl Iterator<Item = usize>) -> Buttons {
    buttons.fold(0, |set, button| set | 1 << button)
}

impl Rest {
    fn buttons(&self) -> Buttons {
        self.odd | set_of(self.detours.iter().map(|&button| button.into()))
    }

    fn moves(&self) -> u64 {
        u64::from(self.odd.count_ones()) + 2 * self.detours.len() as u64
    }

    /// After a press, which uses up a detour if the button is not odd and has one.
    fn after(&self, button: usize) -> Self {
        let mut rest = Self { odd: self.odd ^ 1 << button, ..self.clone() };
        let detour =
            self.detours.iter().position(|&at| usize::from(at) == button && self.odd >> button & 1 == 0);
        detour.into_iter().for_each(|at| _ = rest.detours.remove(at));
        rest
    }

    fn within(&self, piece: Buttons) -> Self {
        let detours = self.detours.iter().copied().filter(|&button| piece >> button & 1 == 1).collect();
        Self { odd: self.odd & piece, ends_working: self.ends_working & piece, detours }
    }
}

impl<'a> Detours<'a> {
    /// `None` unless the method applies.
    pub fn new(game: &'a Game, guide: &Guide) -> Option<Self> {
        let only = game.rules.only().filter(|only| !only.alternates())?;
        if game.actions.len() > Buttons::BITS as usize || !guide.is_complete || !game.is_symmetric() {
            return None;
        }
        let cells = Vec::from_iter(game.actions.iter().map(|action| action.name.button));
        let such_that = |test: &dyn Fn(usize) -> bool| set_of((0..cells.len()).filter(|&at| test(cells[at])));
        let near = game
            .actions
            .iter()
            .map(|action| such_that(&|cell| action.steps.iter().any(|step| step.0 == cell)));
        let rest = |presses: &Vec<u8>| {
            let turned = game.turned_by(presses);
            let works =
                |cell: usize| (game.state(&game.start, cell) + turned[cell]) % 2 == only.state(0).into();
            Rest {
                odd: such_that(&|cell| presses[cell] == 1),
                ends_working: such_that(&works),
                detours: SmallVec::new(),
            }
        };
        Some(Self {
            game,
            near: near.collect(),
            solutions: guide.solutions.iter().map(rest).collect(),
            can_order: HashMap::new(),
        })
    }

    /// Goes on from the standing's bound. Says whether another turn is of use.
    pub fn search(&mut self, standing: &Standing<Vec<Move>>, work: &mut Work) -> bool {
        self.deepen(standing, work);
        standing.inspect(|known| known.unseen <= LONGEST)
    }

    /// `None` if it ends early.
    fn deepen(&mut self, standing: &Standing<Vec<Move>>, work: &mut Work) -> Option<()> {
        while !standing.is_settled() {
            let length = Some(standing.inspect(|known| known.unseen)).filter(|&length| length <= LONGEST)?;
            let solutions = self.solutions.clone();
            let Some(plan) = self.plan(&solutions, length, work)? else {
                standing.seen_below(length + 1);
                continue;
            };
            standing.submit(length, self.first_list(plan.clone(), Vec::new(), work)?);
            if standing.want() != Want::Count {
                standing.submit(length, self.first_list(plan, solutions, work)?);
            }
            standing.seen_below(u64::MAX);
        }
        Some(())
    }

    /// The first list as long as the plan's that comes to one of the `solutions`, or else follows the plan.
    fn first_list(&mut self, mut plan: Rest, mut solutions: Vec<Rest>, work: &mut Work) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        while let Some(left) = plan.moves().checked_sub(1) {
            for button in
                members(self.working(&plan, Buttons::MAX >> (Buttons::BITS as usize - self.near.len())))
            {
                let (next, others) =
                    (plan.after(button), Vec::from_iter(solutions.iter().map(|rest| rest.after(button))));
                let is_as_planned = next.moves() == left && self.can_order_all(&next, work)?;
                if let Some(next) = if is_as_planned { Some(next) } else { self.plan(&others, left, work)? } {
                    (plan, solutions) = (next, others);
                    moves.push(self.game.actions[button].name);
                    break;
                }
            }
        }
        Some(moves)
    }

    /// One of the solutions, with detours that let it be played in at most so many moves.
    fn plan(&mut self, solutions: &[Rest], moves: u64, work: &mut Work) -> Option<Option<Rest>> {
        work.step()?;
        for rest in solutions.iter().filter(|rest| rest.moves() <= moves) {
            // No list is shorter than asked for, so only the very number matters.
            let spare = moves - rest.moves();
            if spare % 4 == 2 * u64::from(self.is_odd(rest))
                && let Some(plan) = self.add_detours(rest, spare / 2, 0, work)?
            {
                return Some(Some(plan));
            }
        }
        Some(None)
    }

    /// Adds at most so many `spare` detours, none on the buttons that are `ruled_out`, so that all can be ordered.
    fn add_detours(
        &mut self,
        rest: &Rest,
        spare: u64,
        mut ruled_out: Buttons,
        work: &mut Work,
    ) -> Option<Option<Rest>> {
        work.step()?;
        let pieces = self.pieces(rest);
        let mut stuck = SmallVec::<[_; 16]>::from_iter(pieces.iter().filter(|piece| self.is_odd(piece)));
        // Only when no piece fails the quick test are they put to the slow one.
        for piece in &pieces {
            if stuck.is_empty() && !self.can_order(piece, work)? {
                stuck.push(piece);
            }
        }
        let mut remedies = SmallVec::<[_; 16]>::from_iter(
            stuck.into_iter().map(|piece| self.around(piece.buttons()) & !ruled_out),
        );
        remedies.sort_unstable_by_key(|buttons| buttons.count_ones());
        let Some(&fewest) = remedies.first() else { return Some(Some(rest.clone())) };
        // Pieces whose remedies have no button in common need a detour each.
        let apart = |(count, taken): (u64, Buttons), &next: &Buttons| {
            if taken & next == 0 { (count + 1, taken | next) } else { (count, taken) }
        };
        if remedies.iter().fold((0, 0), apart).0 > spare {
            return Some(None);
        }
        for button in members(fewest) {
            let mut longer = rest.clone();
            longer.detours.insert(rest.detours.partition_point(|&at| usize::from(at) < button), button as u8);
            if let Some(plan) = self.add_detours(&longer, spare - 1, ruled_out, work)? {
                return Some(Some(plan));
            }
            ruled_out |= 1 << button;
        }
        Some(None)
    }

    fn can_order_all(&mut self, rest: &Rest, work: &mut Work) -> Option<bool> {
        let mut pieces = self.pieces(rest);
        if pieces.iter().any(|piece| self.is_odd(piece)) {
            return Some(false);
        }
        pieces.sort_unstable_by_key(Rest::moves);
        pieces.iter().try_fold(true, |all, piece| Some(all && self.can_order(piece, work)?))
    }

    fn can_order(&mut self, piece: &Rest, work: &mut Work) -> Option<bool> {
        if let Some(&known) = self.can_order.get(piece) {
            return Some(known);
        }
        let mut working = members(self.working(piece, piece.buttons()));
        let can = working.try_fold(false, |can, button| {
            Some(can || work.step().and_then(|()| self.can_order_all(&piece.after(button), work))?)
        })?;
        if self.can_order.len() == MOST_REMEMBERED {
            self.can_order.clear();
        }
        self.can_order.insert(piece.clone(), can);
        Some(can)
    }

    /// Those of the buttons that work now.
    fn working(&self, rest: &Rest, buttons: Buttons) -> Buttons {
        let is_turned = |&button: &usize| (self.near[button] & rest.odd).count_ones() % 2 == 1;
        (set_of(members(buttons).filter(is_turned)) ^ rest.ends_working) & buttons
    }

    /// Whether Q rules these presses out, in any order.
    fn is_odd(&self, rest: &Rest) -> bool {
        let neighbours: u32 =
            members(rest.odd).map(|button| (self.near[button] & rest.odd).count_ones() - 1).sum();
        (neighbours / 2 + (rest.odd & rest.ends_working).count_ones() + rest.detours.len() as u32) % 2 == 1
    }

    fn around(&self, buttons: Buttons) -> Buttons {
        members(buttons).fold(0, |around, button| around | self.near[button])
    }

    fn pieces(&self, rest: &Rest) -> SmallVec<[Rest; 4]> {
        let (mut left, mut pieces) = (rest.buttons(), SmallVec::new());
        while left != 0 {
            let (mut piece, mut edge) = (0, left & left.wrapping_neg());
            while edge != 0 {
                piece |= edge;
                edge = self.around(edge) & left & !piece;
            }
            pieces.push(rest.within(piece));
            left ^= piece;
        }
        pieces
    }
}
