//! Makes symmetric boards in a puzzle that is too large to list.
//!
//! A symmetry that takes each button's cells to those of another button permutes the buttons too. Pressing all
//! the buttons of each of its orbits alike then leads from a symmetric ending to a symmetric board.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::bounds;
use super::request::Generator;
use super::symmetry::{self, Symmetry};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Rules, RulesExt};
use crate::random::{self, Random};

pub(super) struct Mirrors {
    /// For each symmetry of the rules and the goal, the orbits of the buttons.
    orbits: Vec<Vec<Vec<usize>>>,
}

impl Mirrors {
    pub fn new(request: &Generator, symmetries: &[Symmetry]) -> Result<Self> {
        let rules = request.solver.rules();
        limits::at_most(
            rules.wires(),
            limits::WIRES,
            "links from a button to a cell, to rotate and reflect,",
        )?;
        let ending =
            random::before(rules, &random::nth_ending(rules, &request.goal, 0)?, std::iter::empty())?;
        let ending = ending.to_bytes();
        let of_goal = symmetries.iter().filter(|symmetry| symmetry::keeps(symmetry, &ending));
        let orbits = Vec::from_iter(of_goal.filter_map(|symmetry| button_orbits(rules, symmetry)));
        if orbits.is_empty() {
            return Err(Error::too_large(
                "in a puzzle this large, symmetric levels are made by symmetric presses, but no rotation or \
                 reflection keeps these buttons and this goal",
            ));
        }
        Ok(Self { orbits })
    }

    /// A symmetric board that can be solved.
    pub fn solvable(&self, request: &Generator, random: &mut Random) -> Result<Board> {
        let (rules, orbits) = (request.solver.rules(), &self.orbits[random.index(self.orbits.len())]);
        let ending = random.ending(rules, &request.goal)?;
        let presses = orbits.iter().flat_map(|orbit| {
            let times = random.below(rules.period(orbit[0]).into()) as i32;
            orbit.iter().map(move |&button| (button, times))
        });
        random::before(rules, &ending, presses)
    }

    /// A symmetric board that can be solved in this many presses, or in fewer if the orbits do not add up to it.
    pub fn within(&self, request: &Generator, presses: u64, random: &mut Random) -> Result<Board> {
        let (rules, orbits) = (request.solver.rules(), &self.orbits[random.index(self.orbits.len())]);
        let (mut times, mut left) = (vec![0i32; orbits.len()], presses);
        let mut open = Vec::from_iter(0..orbits.len());
        while left > 0 && !open.is_empty() {
            let drawn = random.index(open.len());
            let (orbit, times) = (&orbits[open[drawn]], &mut times[open[drawn]]);
            let is_full = times.abs() >= bounds::most_presses(rules, rules.period(orbit[0])).into();
            if is_full || orbit.len() as u64 > left {
                open.swap_remove(drawn);
            } else {
                *times += if *times == 0 { random.way(rules) } else { times.signum() };
                left -= orbit.len() as u64;
            }
        }
        let presses =
            orbits.iter().zip(times).flat_map(|(orbit, times)| orbit.iter().map(move |&at| (at, times)));
        random::before(rules, &random.ending(rules, &request.goal)?, presses)
    }
}

/// Any symmetric board, solvable or not.
pub(super) fn any_board(rules: &Rules, symmetries: &[Symmetry], random: &mut Random) -> Board {
    let mut states = random.board(rules).to_bytes();
    for orbit in symmetry::orbits(&symmetries[random.index(symmetries.len())]) {
        orbit.iter().for_each(|&cell| states[cell] = states[orbit[0]]);
    }
    Board::of(PlaceValues::from_bytes(rules.shape(), states, rules.holes().clone()))
}

/// `None` unless the symmetry takes each button to a button. They are matched by hashes of their steps: a
/// collision could only spoil a candidate, and each of those is checked.
fn button_orbits(rules: &Rules, symmetry: &Symmetry) -> Option<Vec<Vec<usize>>> {
    let key = |button: usize, moved: &dyn Fn(usize) -> usize| {
        let mut steps = rules.steps_of(button);
        steps.iter_mut().for_each(|(cell, _)| *cell = moved(*cell));
        steps.sort_unstable();
        let mut hasher = DefaultHasher::new();
        steps.hash(&mut hasher);
        hasher.finish()
    };
    let places = rules.button_shape().places();
    let buttons = || (0..places).filter(|&place| rules.has_button(place));
    // Several buttons may act alike, and each must be the image of just one.
    let mut unmatched = HashMap::<u64, Vec<usize>>::new();
    buttons().rev().for_each(|button| unmatched.entry(key(button, &|cell| cell)).or_default().push(button));
    let mut images = Vec::from_iter(0..places);
    for button in buttons() {
        images[button] = unmatched.get_mut(&key(button, &|cell| symmetry[cell]))?.pop()?;
    }
    Some(symmetry::orbits(&images).into_iter().filter(|orbit| rules.has_button(orbit[0])).collect())
}
