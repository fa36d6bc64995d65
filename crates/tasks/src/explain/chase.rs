//! Chasing the lights: once the first line is pressed, each later line must put right the line before it.
//!
//! Only the last line can then be wrong, and it is an affine function of the first line's presses.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::algebra::costs::Costs;
use crate::algebra::modulus::Modulus;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Presses, Rules, RulesExt, ShapeExt, Surface};

/// The edge at which a chase starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// Row by row, downwards.
    #[default]
    Top,
    /// Row by row, upwards.
    Bottom,
    /// Column by column, to the right.
    Left,
    /// Column by column, to the left.
    Right,
}

impl Edge {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// What a line of a chase from this edge is called, and what the places along it are: `row` and `column`, or
    /// the reverse.
    pub fn nouns(self) -> (&'static str, &'static str) {
        if self.has_rows() { ("row", "column") } else { ("column", "row") }
    }

    pub(crate) fn has_rows(self) -> bool {
        matches!(self, Self::Top | Self::Bottom)
    }

    /// One step towards this edge, as rows down and columns to the right.
    fn direction(self) -> (isize, isize) {
        match self {
            Self::Top => (-1, 0),
            Self::Bottom => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

/// `top`, `bottom`, `left` or `right`.
impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Edge {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = Self::ALL.into_iter().find(|edge| edge.to_string().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| Error::invalid("an edge is top, bottom, left or right"))
    }
}

/// Whether the presses along this edge force all the others, one line after another.
///
/// That holds on a grid if the only cell that a press reaches on the side of that edge is its neighbour there.
/// The plus can be chased from all four. Every place must be a cell that matters, with a button that works and
/// the same number of states. No edges may join, but a cylinder can be chased from its top and its bottom.
pub fn can_chase(rules: &Rules, from: Edge) -> bool {
    if rules.is_ordered() {
        return false;
    }
    let Some(offsets) = rules.stencil().and_then(|stencil| stencil.offsets()) else { return false };
    let (down, right) = from.direction();
    let behind = offsets.iter().filter(|offset| offset.0 * down + offset.1 * right > 0);
    let is_open = rules.surface().is_none_or(|surface| surface == Surface::Cylinder && from.has_rows());
    let is_even = rules.button_holes().is_none() && rules.ignored().is_none() && !rules.has_mixed_states();
    is_open && is_even && behind.eq(&[(down, right)])
}

/// A grid that [can be chased](can_chase), seen as lines that are counted from the starting edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chase<'a> {
    rules: &'a Rules,
    pub from: Edge,
}

impl<'a> Chase<'a> {
    pub fn new(rules: &'a Rules, from: Edge) -> Option<Self> {
        can_chase(rules, from).then_some(Self { rules, from })
    }

    /// The same, where nothing else will do.
    pub fn demand(rules: &'a Rules, from: Edge) -> Result<Self> {
        Self::new(rules, from).ok_or_else(|| {
            let help = match Edge::ALL.into_iter().find(|&edge| can_chase(rules, edge)) {
                Some(edge) => format!("they can be from the {edge}"),
                None if rules.is_ordered() => "a chase needs every press to be allowed".into(),
                None => {
                    "each line must force the next, as on a whole grid with the plus stencil, whose top and \
                         bottom do not join"
                        .into()
                }
            };
            Error::invalid(format!("these rules cannot be chased from the {from}")).with_help(help)
        })
    }

    /// How many lines there are.
    pub fn lines(self) -> usize {
        let (rows, columns) = self.rules.shape().extent();
        if self.from.has_rows() { rows } else { columns }
    }

    /// How many places a line has.
    pub fn width(self) -> usize {
        self.rules.shape().places() / self.lines()
    }

    /// Which row or column a line is.
    pub fn row_or_column(self, line: usize) -> usize {
        if matches!(self.from, Edge::Top | Edge::Left) { line } else { self.lines() - 1 - line }
    }

    /// A line's places, in reading order.
    pub fn places(self, line: usize) -> impl Iterator<Item = usize> {
        let (number, columns) = (self.row_or_column(line), self.rules.shape().extent().1);
        let (first, stride) = if self.from.has_rows() { (number * columns, 1) } else { (number, columns) };
        (0..self.width()).map(move |at| first + at * stride)
    }

    /// The presses that a first line, given forward, forces on the way from the board to `ending`. A two-way button
    /// is turned the shorter way.
    pub fn forced(self, first_line: impl Fn(usize) -> u8, board: &Board, ending: &Board) -> Presses {
        let modulus = Modulus::new(self.rules.modulus());
        let past = |(state, goal): (u8, u8)| modulus.subtract(state.into(), goal.into()) as u8;
        let mut excess = Vec::from_iter(board.to_bytes().into_iter().zip(ending.to_bytes()).map(past));
        let costs = Costs::new(modulus, self.rules.is_two_way(), Vec::new());
        let forward = self.run(first_line, &mut excess).into_iter().enumerate();
        let shortest = forward.map(|(button, times)| costs.presses(button, times.into()));
        Presses::of(PlaceValues::from_wide(self.rules.shape(), shortest.collect(), None))
    }

    /// The states of a board's last line.
    pub fn last_line(self, board: &Board) -> impl Iterator<Item = u8> {
        self.places(self.lines() - 1).map(|cell| board.get(cell).unwrap_or(0))
    }

    /// Presses the first line so, and then each later one as it must be, forward. `excess` is how far each
    /// cell is past its goal, and is left with zeros in all but the last line. Returns the presses.
    pub fn run(self, first_line: impl Fn(usize) -> u8, excess: &mut [u8]) -> Vec<u8> {
        let states = u16::from(self.rules.states());
        let (mut presses, mut steps) = (vec![0; excess.len()], Vec::new());
        let mut press = |excess: &mut [u8], button: usize, times: u16| {
            if times != 0 {
                presses[button] = times as u8;
                self.rules.list_steps(button, &mut steps);
                // A stencil's steps are all 1.
                steps
                    .iter()
                    .for_each(|&(cell, _)| excess[cell] = ((u16::from(excess[cell]) + times) % states) as u8);
            }
        };
        for (at, button) in self.places(0).enumerate() {
            press(excess, button, first_line(at).into());
        }
        for line in 1..self.lines() {
            for (behind, button) in self.places(line - 1).zip(self.places(line)) {
                press(excess, button, (states - u16::from(excess[behind])) % states);
            }
        }
        presses
    }

    /// Refuses a board on which the [`effect`](Self::effect) of every place would take too long.
    pub fn admit_table(self) -> Result<()> {
        limits::at_most(self.width() as u64, limits::CHASE_TABLE_COLUMNS, "columns in a chase table")?;
        limits::at_most(
            self.rules.shape().places() as u64,
            limits::CHASE_TABLE_CELLS,
            "cells for a chase table",
        )
    }

    /// How far each cell of the last line advances when one place of the first is pressed once and chased.
    pub fn effect(self, position: usize) -> Vec<u8> {
        let mut excess = vec![0; self.rules.shape().places()];
        self.run(|at| u8::from(at == position), &mut excess);
        self.places(self.lines() - 1).map(|cell| excess[cell]).collect()
    }
}
