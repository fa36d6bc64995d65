//! Makes cases within a problem's limits and guarantees, aimed at what programs get wrong.
//!
//! Every choice comes from raw 64-bit draws of one portable generator, and from the solver's exact
//! answers, so a seed gives the same cases on every machine.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::answer::Answerer;
use super::case::Case;
use super::dialect::{self, Dialect, Layout, MACHINE, Reply, Size};
use crate::algebra::bits::ones_in;
use crate::error::Result;
use crate::puzzle::{Board, BoardExt, Goal, Presses, Rules, Shape};

/// What a case is meant to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// Solvable, by any presses.
    Scrambled,
    /// Solvable by the fewest presses in more than one way.
    Tie,
    /// Any cells at all.
    Noise,
    Impossible,
    /// A few presses from solved.
    Light,
    /// Every cell lit; where either colour will do, that is solved.
    Lit,
    Solved,
}

pub(super) const AIMS: [Aim; 7] =
    [Aim::Scrambled, Aim::Tie, Aim::Noise, Aim::Impossible, Aim::Light, Aim::Lit, Aim::Solved];

/// How often a board is drawn again to meet an aim, which its size may not allow.
const ATTEMPTS: usize = 16;

pub(super) struct Maker {
    dialect: &'static Dialect,
    answerer: Answerer,
    random: Xoshiro256PlusPlus,
}

impl Maker {
    pub fn new(dialect: &'static Dialect, seed: u64) -> Self {
        Self { dialect, answerer: Answerer::new(dialect), random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.random.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }

    pub fn case(&mut self, shape: Shape, mut aim: Aim) -> Result<Case> {
        let mut attempts = 0;
        loop {
            let case = self.draw(shape, aim)?;
            attempts += 1;
            if !self.dialect.allows(&case) {
                aim = Aim::Light;
            } else if attempts >= ATTEMPTS || self.meets(&case, aim)? {
                return Ok(case);
            }
        }
    }

    fn meets(&mut self, case: &Case, aim: Aim) -> Result<bool> {
        Ok(match aim {
            Aim::Impossible if self.dialect.impossible.is_some() => self.best(case)?.is_none(),
            // Reading order is not symmetric, so a tie falls the other way on the board turned round.
            Aim::Tie if self.dialect.reply == Reply::Grid => {
                let turned = self.dialect.case(turned(&case.board)?);
                let turned_back = self.best(&turned)?.map(|presses| presses.into_iter().rev().collect());
                self.best(case)? != turned_back
            }
            _ => true,
        })
    }

    pub fn best(&mut self, case: &Case) -> Result<Option<Vec<u8>>> {
        Ok(self.answerer.solve(case)?.solution().map(|solution| solution.presses().place_values().to_bytes()))
    }

    fn draw(&mut self, shape: Shape, aim: Aim) -> Result<Case> {
        match self.dialect.layout {
            Layout::Grid { .. } | Layout::Clocks => {
                let rules = self.dialect.rules(shape, &[])?;
                let colour = u8::from(self.dialect.either_colour && self.below(2) == 1);
                Ok(self.dialect.case(self.board(&rules, rules.filled(colour)?, aim)?))
            }
            Layout::Edges { .. } => {
                let links = self.links(shape.places(), false);
                Ok(Case { links, ..Case::new(Board::filled(shape, 1)?) })
            }
            Layout::Switches { .. } => {
                let one_way = self.below(3) > 0;
                let mut links = self.links(shape.places(), one_way);
                if !one_way {
                    links = links.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
                }
                let goal = Board::new(shape, self.values(shape, 2))?;
                let board = self.board(&self.dialect.rules(shape, &links)?, goal.clone(), aim)?;
                Ok(Case { goal: Goal::Board(goal), links, ..Case::new(board) })
            }
            Layout::Machine => {
                let most = MACHINE.buttons.min(shape.places() + MACHINE.spare_buttons);
                let buttons = 1 + self.below(most).max(self.below(most));
                self.machine(shape, buttons, aim)
            }
        }
    }

    /// A machine whose lights and counters both come from presses, so that both parts can be solved.
    pub fn machine(&mut self, shape: Shape, buttons: usize, aim: Aim) -> Result<Case> {
        let (mut links, mut masks) = (Vec::new(), Vec::new());
        for button in 0..buttons {
            masks.push(1 + self.below((1 << shape.places()) - 1) as u64);
            links.extend(ones_in(masks[button]).map(|light| (button, light)));
        }
        let presses = match aim {
            Aim::Solved => 0,
            Aim::Light => 1 + self.below(4),
            Aim::Scrambled | Aim::Tie | Aim::Noise | Aim::Impossible | Aim::Lit => {
                self.below(2 * MACHINE.highest_counter as usize)
            }
        };
        let (mut lit, mut counters) = (0, vec![0; shape.places()]);
        for _ in 0..presses {
            let mask = self.pick(&masks);
            if ones_in(mask).all(|light| counters[light] < MACHINE.highest_counter) {
                ones_in(mask).for_each(|light| counters[light] += 1);
            }
            // Other presses than those, or the counters' parities would give the lights away.
            lit ^= self.pick(&masks) * self.below(2) as u64;
        }
        let lights = (0..shape.places()).map(|light| (lit >> light & 1) as u8);
        Ok(Case { links, counters, ..Case::new(Board::new(shape, lights)?) })
    }

    fn board(&mut self, rules: &Rules, solved: Board, aim: Aim) -> Result<Board> {
        let shape = rules.shape();
        match aim {
            Aim::Solved => Ok(solved),
            Aim::Lit => rules.filled(1),
            Aim::Noise | Aim::Impossible => Board::new(shape, self.values(shape, rules.states())),
            Aim::Scrambled | Aim::Tie => {
                rules.apply(&solved, &Presses::new(shape, self.values(shape, rules.states()))?)
            }
            Aim::Light => (0..=self.below(4))
                .try_fold(solved, |board, _| rules.press(&board, self.below(shape.places()))),
        }
    }

    fn values(&mut self, shape: Shape, states: u8) -> Vec<u8> {
        (0..shape.places()).map(|_| self.below(states.into()) as u8).collect()
    }

    /// Distinct pairs of distinct vertices. A random graph seldom has many solutions, so some are
    /// made of groups whose members are wired alike, which leaves all but one of each group free.
    fn links(&mut self, vertices: usize, one_way: bool) -> Vec<(usize, usize)> {
        let groups = match self.below(3) {
            0 => 1 + self.below(vertices),
            _ => vertices,
        };
        let mut group_of: Vec<usize> = (0..vertices).map(|vertex| vertex % groups).collect();
        self.shuffle(&mut group_of);
        let odds = self.pick(&[2, 2, 4, groups, 2 * groups]);
        let joined: Vec<bool> = (0..groups * groups).map(|_| self.below(odds) == 0).collect();
        let is_link = |&(a, b): &(usize, usize)| {
            let (from, to) = (group_of[a], group_of[b]);
            let (from, to) = if one_way { (from, to) } else { (from.min(to), from.max(to)) };
            a != b && (one_way || a < b) && (from == to || joined[from * groups + to])
        };
        let pairs = (0..vertices).flat_map(|a| (0..vertices).map(move |b| (a, b)));
        let mut links: Vec<(usize, usize)> = pairs.filter(is_link).collect();
        self.shuffle(&mut links);
        if !one_way {
            links.iter_mut().filter(|_| self.below(2) == 0).for_each(|link| *link = (link.1, link.0));
        }
        links
    }
}

fn turned(board: &Board) -> Result<Board> {
    Board::new(board.shape(), board.place_values().to_bytes().into_iter().rev())
}

impl Dialect {
    /// Every size within the problem's limits, from the fewest cells to the most.
    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes: Vec<Shape> = match self.layout {
            Layout::Grid { size: Size::Fixed { rows, columns }, .. } => vec![Shape::grid(rows, columns)],
            Layout::Grid { size: Size::Square { most }, .. } => {
                (1..=most).map(|side| Shape::grid(side, side)).collect()
            }
            Layout::Grid { size: Size::RowsAndColumns { most }, .. } => {
                (0..most * most).map(|at| Shape::grid(1 + at / most, 1 + at % most)).collect()
            }
            // There is at least one edge, so there are two lights.
            Layout::Edges { most } => (2..=most).map(Shape::List).collect(),
            Layout::Switches { most } => (1..=most).map(Shape::List).collect(),
            Layout::Clocks => vec![dialect::CLOCKS],
            Layout::Machine => (1..=MACHINE.lights).map(Shape::List).collect(),
        };
        shapes.sort_by_key(|shape| shape.places());
        shapes
    }

    /// Whether a case of an allowed size keeps the problem's other promises. Where it promises a
    /// solution, its rules solve every case, unless they are a machine's.
    pub fn allows(&'static self, case: &Case) -> bool {
        if matches!(self.layout, Layout::Machine) {
            return !case.links.is_empty() && Answerer::new(self).fewest(case).is_ok();
        }
        let lacks_an_edge = matches!(self.layout, Layout::Edges { .. }) && case.links.is_empty();
        !lacks_an_edge && (self.may_be_solved || case.board.place_values().sum() > 0)
    }
}
