//! Puzzles stated a second time, and solved by trying everything.
//!
//! A [`Model`] is made from the same settings as its `Rules`, and never asks those anything. It works out
//! for itself which cells a button turns, how far, and how many presses take the button all the way round.
//! So a mistake that the solver and its checker share still shows here.

#![allow(dead_code, reason = "two suites share this, and each uses a part")]

mod geometry;
mod mixtures;
mod settings;

use fliptile::{Board, Goal, Obstruction, Presses, Rules, Shape};

pub use mixtures::Dice;
pub use settings::{Layout, Settings, Stencil};

use settings::least_common_multiple;

/// A state for each place, from 0, with 0 in a hole.
pub type Cells = Vec<u8>;
/// The presses at each place, negative if backward, with 0 where there is no button.
pub type Times = Vec<i32>;

#[derive(Clone, Debug)]
pub struct Model {
    pub settings: Settings,
    /// For the library alone.
    pub rules: Rules,
    pub shape: Shape,
    pub button_shape: Shape,
    /// For each place that can be pressed, its cells and their steps.
    pub buttons: Vec<Option<Vec<(usize, i32)>>>,
}

impl Model {
    pub fn new(settings: Settings) -> Self {
        let rules = settings.builder().build().unwrap_or_else(|error| panic!("{error}: {settings:?}"));
        let (shape, buttons) = (settings.shape(), geometry::buttons(&settings));
        let is_list = matches!(settings.layout, Layout::Grid { stencil: Stencil::Lines, .. });
        let button_shape =
            if is_list || buttons.len() != shape.places() { Shape::List(buttons.len()) } else { shape };
        Self { settings, rules, shape, button_shape, buttons }
    }

    /// The places that are no holes.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.shape.places()).filter(|&place| self.settings.states[place].is_some())
    }

    pub fn cells_that_matter(&self) -> impl Iterator<Item = usize> {
        self.cells().filter(|cell| !self.settings.ignored.contains(cell))
    }

    pub fn states(&self, cell: usize) -> i32 {
        self.settings.states[cell].expect("a hole has no states").into()
    }

    pub fn is_mixed(&self) -> bool {
        self.settings.is_mixed()
    }

    pub fn modulus(&self) -> i32 {
        self.cells().map(|cell| self.states(cell)).fold(1, least_common_multiple)
    }

    /// A button's presses run from 0 to just below this.
    pub fn period(&self, button: usize) -> i32 {
        self.buttons[button].as_ref().map_or(1, |steps| self.settings.period(steps))
    }

    /// In how many ways the buttons can be pressed.
    pub fn ways(&self) -> u64 {
        (0..self.buttons.len()).map(|button| self.period(button) as u64).product()
    }

    /// How many boards there are, counting as one those that differ only in ignored cells.
    pub fn boards(&self) -> u64 {
        self.cells_that_matter().fold(1u64, |boards, cell| boards.saturating_mul(self.states(cell) as u64))
    }

    pub fn press(&self, cells: &mut Cells, button: usize, times: i32) {
        for &(cell, step) in self.buttons[button].as_ref().expect("only a button can be pressed") {
            cells[cell] = (i32::from(cells[cell]) + times * step).rem_euclid(self.states(cell)) as u8;
        }
    }

    pub fn after(&self, cells: &Cells, times: &Times) -> Cells {
        let mut cells = cells.clone();
        for (button, &times) in times.iter().enumerate().filter(|(_, times)| **times != 0) {
            self.press(&mut cells, button, times);
        }
        cells
    }

    /// The cells with 0 in those that are ignored.
    pub fn essence(&self, cells: &Cells) -> Cells {
        let mut cells = cells.clone();
        self.settings.ignored.iter().for_each(|&cell| cells[cell] = 0);
        cells
    }

    /// The essence of each board that counts as solved.
    pub fn endings(&self, goal: &Goal) -> Vec<Cells> {
        let filled = |state: u8| self.settings.states.iter().map(|cell| cell.map_or(0, |_| state)).collect();
        let endings: Vec<Cells> = match goal {
            Goal::Off => vec![filled(0)],
            Goal::On => vec![filled(1)],
            Goal::State(state) => vec![filled(*state)],
            Goal::Uniform => (0..self.modulus() as u8).map(filled).collect(),
            Goal::Board(board) => vec![cells_of(board)],
            other => panic!("the oracle has yet to learn {other:?}"),
        };
        let mut endings: Vec<Cells> = endings.iter().map(|ending| self.essence(ending)).collect();
        endings.dedup();
        endings
    }

    /// Every solution, in reading order.
    pub fn solutions(&self, start: &Cells, goal: &Goal) -> Vec<Times> {
        let (endings, matter) = (self.endings(goal), Vec::from_iter(self.cells_that_matter()));
        let periods = Vec::from_iter((0..self.buttons.len()).map(|button| self.period(button)));
        let live = Vec::from_iter((0..periods.len()).filter(|&button| periods[button] > 1));
        let (mut cells, mut turns, mut solutions) = (start.clone(), vec![0; periods.len()], Vec::new());
        loop {
            if endings.iter().any(|ending| matter.iter().all(|&cell| cells[cell] == ending[cell])) {
                solutions.push(self.shortest(&turns));
            }
            // An odometer: a button that has gone all the way round carries into the next.
            let has_more = live.iter().any(|&button| {
                self.press(&mut cells, button, 1);
                turns[button] = (turns[button] + 1) % periods[button];
                turns[button] != 0
            });
            if !has_more {
                assert_eq!(&cells, start, "a period of presses changes nothing");
                solutions.sort_by_cached_key(reading_rank);
                return solutions;
            }
        }
    }

    /// The presses that act as these do, with each button turned as little as it can be.
    pub fn shortest(&self, times: &Times) -> Times {
        let shorten = |(button, times): (usize, &i32)| {
            let period = self.period(button);
            let forward = times.rem_euclid(period);
            if self.settings.two_way && period - forward < forward { forward - period } else { forward }
        };
        times.iter().enumerate().map(shorten).collect()
    }

    /// Reads an obstruction as a person would.
    pub fn is_proof(&self, why: &Obstruction, start: &Cells, goal: &Goal) -> bool {
        let weight = |cell: usize| i64::from(why.weight(cell).expect("a cell has a weight"));
        let remainder = |sum: i64| sum.rem_euclid(self.modulus().into());
        let sum = |cells: &Cells| remainder(self.cells().map(|at| weight(at) * i64::from(cells[at])).sum());
        let keeps_the_sum = |steps: &Vec<(usize, i32)>| {
            remainder(steps.iter().map(|&(cell, step)| weight(cell) * i64::from(step)).sum()) == 0
        };
        self.cells().all(|cell| remainder(weight(cell) * i64::from(self.states(cell))) == 0)
            && self.settings.ignored.iter().all(|&cell| weight(cell) == 0)
            && self.buttons.iter().flatten().all(keeps_the_sum)
            && self.endings(goal).iter().all(|ending| sum(ending) != sum(start))
    }

    pub fn board(&self, cells: &Cells) -> Board {
        let values = cells.iter().zip(&self.settings.states).map(|(&state, cell)| cell.map(|_| state));
        Board::new(self.shape, values).unwrap()
    }

    pub fn presses(&self, times: &Times) -> Presses {
        let values = times.iter().zip(&self.buttons).map(|(&times, button)| button.as_ref().map(|_| times));
        Presses::from_signed(self.button_shape, values).unwrap()
    }

    /// Any board, solvable or not.
    pub fn random_cells(&self, dice: &mut Dice) -> Cells {
        let state = |states: &Option<u8>| states.map_or(0, |states| dice.below(states.into()) as u8);
        self.settings.states.iter().map(state).collect()
    }

    pub fn random_times(&self, dice: &mut Dice) -> Times {
        let turns = (0..self.buttons.len()).map(|button| dice.below(self.period(button) as usize) as i32);
        self.shortest(&turns.collect())
    }

    /// A solvable board, with any states in its ignored cells.
    pub fn scrambled(&self, goal: &Goal, dice: &mut Dice) -> Cells {
        let (mut ending, noise) = (dice.pick(&self.endings(goal)), self.random_cells(dice));
        self.settings.ignored.iter().for_each(|&cell| ending[cell] = noise[cell]);
        self.after(&ending, &self.random_times(dice))
    }

    /// One goal of each kind that these rules allow.
    pub fn goals(&self, dice: &mut Dice) -> Vec<Goal> {
        let shared_states = self.cells().map(|cell| self.states(cell)).min().unwrap();
        let state = Goal::State(dice.below(shared_states as usize) as u8);
        let board = Goal::Board(self.board(&self.random_cells(dice)));
        let uniform = (!self.is_mixed()).then_some(Goal::Uniform);
        [Goal::Off, Goal::On, state, board].into_iter().chain(uniform).collect()
    }
}

pub fn cells_of(board: &Board) -> Cells {
    board.values().map(|state| state.unwrap_or(0)).collect()
}

pub fn times_of(presses: &Presses) -> Times {
    presses.signed_values().map(|times| times.unwrap_or(0)).collect()
}

pub fn count(times: &Times) -> u64 {
    times.iter().map(|times| u64::from(times.unsigned_abs())).sum()
}

/// Those with the fewest presses, in the order given.
pub fn best_of(solutions: &[Times]) -> Vec<Times> {
    let fewest = solutions.iter().map(count).min();
    solutions.iter().filter(|times| Some(count(times)) == fewest).cloned().collect()
}

/// Each button's position in the order 0, 1, -1, 2, -2.
pub fn reading_rank(times: &Times) -> Vec<i32> {
    times.iter().map(|&times| if times > 0 { 2 * times - 1 } else { -2 * times }).collect()
}
