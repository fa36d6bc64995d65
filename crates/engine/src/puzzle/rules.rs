//! Which cells each button turns, how far, and through how many states.

use std::sync::Arc;

use super::board::{Board, Presses};
use super::holes::{self, Holes};
use super::listed;
use super::only::Only;
use super::place_values::PlaceValues;
use super::shape::{Shape, ShapeExt};
use super::stencil::{Offset, Stencil};
use super::surface::Surface;
use super::wiring::{GridWiring, Step, Wiring};
use crate::algebra::modulus::lcm;
use crate::error::{Error, ErrorExt, Result};

/// The cells, the buttons, and what each press does.
///
/// A press advances each of its cells by a step, which is one state unless it is given, and the last
/// state is followed by 0.
///
/// ```
/// use fliptile::{Rules, Shape, Stencil};
///
/// let torus = Rules::grid(5, 5).wrap().states(3).build()?;
/// assert_eq!(torus.steps_of(0), [(0, 1), (1, 1), (4, 1), (5, 1), (20, 1)]);
///
/// let knights = Rules::grid(8, 8).stencil(Stencil::KNIGHT).broken([0, 63]).build()?;
/// let path = Rules::graph(3, [(0, 1), (1, 2)]).build()?;
/// let dials = Rules::with_steps(Shape::List(2), [vec![(0, 1), (1, -2)], vec![(1, 1)]]);
/// let lock = dials.cell_states([3, 10]).two_way().build()?;
/// assert_eq!((lock.modulus(), lock.period(1)), (30, 10));
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) shape: Shape,
    pub(super) holes: Holes,
    pub(super) wiring: Wiring,
    /// The most that a cell has.
    pub(super) states: u8,
    /// Only if the cells differ in their numbers of states.
    pub(super) mixed: Option<Arc<MixedStates>>,
    pub(super) first_state: u8,
    pub(super) state_names: Option<Arc<[String]>>,
    pub(super) two_way: bool,
    pub(super) only: Option<Only>,
    pub(super) stops: bool,
    /// Of one press, for each place of the buttons' shape: 0 where there is no button, but a broken one keeps its own.
    pub(super) costs: Option<Arc<[u16]>>,
    pub(super) ignored: Holes,
    pub(super) broken: Holes,
    /// The places of the buttons' shape that cannot be pressed, for any reason.
    pub(super) no_button: Holes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MixedStates {
    /// For each place. A hole has the most that any cell has.
    pub states: Vec<u8>,
    pub modulus: u16,
}

impl Rules {
    /// How the cells are arranged.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How the buttons are arranged.
    #[inline]
    pub fn button_shape(&self) -> Shape {
        match &self.wiring {
            Wiring::Listed(listed) if listed.buttons() != self.shape.places() => {
                Shape::List(listed.buttons())
            }
            Wiring::Grid(grid) if grid.stencil == Stencil::LINES => {
                let (rows, columns) = self.shape.extent();
                Shape::List(rows + columns)
            }
            Wiring::Listed(_) | Wiring::Grid(_) => self.shape,
        }
    }

    /// How many states a cell has. If the cells differ, the most that one has.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// How many states this cell has.
    #[inline]
    pub fn states_of(&self, cell: usize) -> u8 {
        self.mixed.as_ref().and_then(|mixed| mixed.states.get(cell).copied()).unwrap_or(self.states)
    }

    /// The least common multiple of the cells' numbers of states.
    #[inline]
    pub fn modulus(&self) -> u16 {
        self.mixed.as_ref().map_or(self.states.into(), |mixed| mixed.modulus)
    }

    /// How many presses take a button all the way round: the number of states or, if the cells differ,
    /// the least common multiple over those that it turns. A solution presses it less often.
    pub fn period(&self, button: usize) -> u16 {
        if self.mixed.is_none() {
            return self.states.into();
        }
        let states = self.steps_of(button).into_iter().map(|(cell, step)| (self.states_of(cell), step));
        let turned = states.filter(|&(states, step)| step % i32::from(states) != 0);
        turned.fold(1, |period, (states, _)| lcm(period, states.into())) as u16
    }

    /// The number by which the first state is written. A [`Board`] always holds states from 0.
    pub fn first_state(&self) -> u8 {
        self.first_state
    }

    /// What each state is called, if they have [names](crate::RulesBuilder::state_names).
    pub fn state_names(&self) -> Option<&[String]> {
        self.state_names.as_deref()
    }

    /// Whether a button also turns backward, for one press.
    pub fn is_two_way(&self) -> bool {
        self.two_way
    }

    /// When a button works, if not always.
    #[inline]
    pub fn only(&self) -> Option<Only> {
        self.only
    }

    /// Whether cells [stop](crate::RulesBuilder::stops) at their first and last states.
    #[inline]
    pub fn has_stops(&self) -> bool {
        self.stops
    }

    /// Whether some presses are not always allowed. A solution is then a list of moves, which
    /// [`Solution::moves`](crate::Solution::moves) gives and [`play`](Self::play) checks.
    #[inline]
    pub fn is_ordered(&self) -> bool {
        self.stops || self.only.is_some()
    }

    /// Whether [costs](crate::RulesBuilder::costs) were given.
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    /// What one press of this button costs: 1, unless costs were given.
    #[inline]
    pub fn cost_of(&self, button: usize) -> u16 {
        self.costs.as_ref().map_or(1, |costs| costs.get(button).copied().unwrap_or(0))
    }

    /// What these presses cost: their number, unless costs were given.
    #[inline]
    pub fn cost(&self, presses: &Presses) -> u64 {
        let cost =
            |(button, times): (usize, i32)| u64::from(times.unsigned_abs()) * u64::from(self.cost_of(button));
        if self.has_costs() { presses.signed_buttons().map(cost).sum() } else { presses.count() }
    }

    /// Of any press.
    pub(crate) fn least_cost(&self) -> u64 {
        let places = self.costs.iter().flat_map(|costs| costs.iter().enumerate());
        places.filter(|&(place, _)| self.has_button(place)).map(|(_, &cost)| cost.into()).min().unwrap_or(1)
    }

    /// The stencil, unless the buttons were listed one by one.
    pub fn stencil(&self) -> Option<&Stencil> {
        self.grid_wiring().map(|grid| &grid.stencil)
    }

    /// How the edges are joined, if any are.
    pub fn surface(&self) -> Option<Surface> {
        self.grid_wiring()?.surface
    }

    /// Whether the pressed cell is taken out of the stencil. Listed buttons just do not list it.
    pub fn is_neighbours_only(&self) -> bool {
        self.grid_wiring().is_some_and(|grid| grid.spares_own_cell)
    }

    /// Whether this place can be pressed: it is no hole, not broken, and the corner of a whole block
    /// if the stencil is one.
    #[inline]
    pub fn has_button(&self, place: usize) -> bool {
        place < self.button_shape().places() && !holes::is_hole(&self.no_button, place)
    }

    /// Whether this button is broken.
    pub fn is_broken(&self, button: usize) -> bool {
        button < self.button_shape().places() && holes::is_hole(&self.broken, button)
    }

    /// Whether this cell may end in any state, whatever the goal.
    #[inline]
    pub fn is_ignored(&self, cell: usize) -> bool {
        cell < self.shape.places() && holes::is_hole(&self.ignored, cell)
    }

    /// The cells that a button turns, ascending, each with its signed step. There are none where there
    /// is [no button](Self::has_button).
    pub fn steps_of(&self, button: usize) -> Vec<(usize, i32)> {
        let mut steps = Vec::new();
        self.list_steps(button, &mut steps);
        steps
    }

    /// A board for these rules, holes and all, with every cell in one state.
    ///
    /// # Errors
    /// If some cell has no such state.
    pub fn filled(&self, state: u8) -> Result<Board> {
        self.admit_state(state)?;
        PlaceValues::filled(self.shape, state, self.holes.clone()).map(Board)
    }

    /// Refuses a state that some cell does not have.
    pub(super) fn admit_state(&self, state: u8) -> Result<()> {
        let fewest = self.mixed.iter().flat_map(|mixed| mixed.states.iter().copied()).min();
        let states = fewest.unwrap_or(self.states);
        if state >= states {
            let whose = if fewest.is_some() { "the states that every cell has" } else { "the states" };
            let (range, state) = (self.describe_states(states), self.written(state));
            return Err(Error::invalid(format!("{whose} are {range}, not {state}")));
        }
        Ok(())
    }

    /// Refuses wiring that is too much to be listed.
    pub(crate) fn admit_wires(&self) -> Result<()> {
        listed::admit_wires(self.wires())
    }

    pub(super) fn describe_states(&self, states: u8) -> String {
        format!("{} to {}", self.written(0), self.written(states - 1))
    }

    /// Visits each button and cell that are joined only across a seam, under a stencil with these offsets.
    pub(crate) fn each_seam_wire(&self, offsets: &[Offset], mut visit: impl FnMut(usize, usize)) {
        if self.surface().is_none() {
            return;
        }
        let ((rows, columns), mut steps) = (self.shape.extent(), Vec::new());
        let (down, across) = offsets
            .iter()
            .fold((0, 0), |far, at| (at.0.unsigned_abs().max(far.0), at.1.unsigned_abs().max(far.1)));
        for row in 0..rows {
            let is_inner = row >= down && row + down < rows && 2 * across < columns;
            let inner = if is_inner { across..columns - across } else { 0..0 };
            for column in (0..inner.start).chain(inner.end..columns) {
                self.list_steps(row * columns + column, &mut steps);
                for &(cell, _) in &steps {
                    let offset = (
                        (cell / columns) as isize - row as isize,
                        (cell % columns) as isize - column as isize,
                    );
                    if offsets.binary_search(&offset).is_err() {
                        visit(row * columns + column, cell);
                    }
                }
            }
        }
    }

    #[inline]
    pub(crate) fn grid_wiring(&self) -> Option<&GridWiring> {
        match &self.wiring {
            Wiring::Grid(grid) => Some(grid),
            Wiring::Listed(_) => None,
        }
    }
}

/// What the inner crates ask of [`Rules`].
pub trait RulesExt {
    /// The number by which a state is written.
    fn written(&self, state: u8) -> u16;

    /// Whether this is Lights Out on a rectangle: two states, the plus, and nothing else that matters.
    fn is_plain(&self) -> bool;

    /// Whether the cells differ in their numbers of states.
    fn has_mixed_states(&self) -> bool;

    /// The holes among the cells.
    fn holes(&self) -> &Holes;

    /// The cells that may end in any state.
    fn ignored(&self) -> &Holes;

    /// The places with no button, which are the holes of these rules' presses.
    fn button_holes(&self) -> &Holes;

    /// How many places are not holes.
    fn cells(&self) -> u64;

    /// How many of those are not ignored.
    fn cells_that_matter(&self) -> u64;

    /// Whether this place is a cell, and not ignored.
    fn matters(&self, place: usize) -> bool;

    /// How many places can be pressed.
    fn buttons(&self) -> u64;

    /// As `steps_of`, into a buffer that is used again.
    fn list_steps(&self, button: usize, steps: &mut Vec<Step>);

    /// The pairs of a button and a cell that it turns, or a few more.
    fn wires(&self) -> u64;
}

impl RulesExt for Rules {
    #[inline]
    fn written(&self, state: u8) -> u16 {
        u16::from(self.first_state) + u16::from(state)
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.states == 2
            && self.holes.is_none()
            && self.no_button.is_none()
            && self.ignored.is_none()
            && self.costs.is_none()
            && !self.is_ordered()
            && self.grid_wiring() == Some(&GridWiring::PLAIN)
    }

    fn has_mixed_states(&self) -> bool {
        self.mixed.is_some()
    }

    fn holes(&self) -> &Holes {
        &self.holes
    }

    fn ignored(&self) -> &Holes {
        &self.ignored
    }

    fn button_holes(&self) -> &Holes {
        &self.no_button
    }

    fn cells(&self) -> u64 {
        self.shape.places() as u64 - holes::count(&self.holes)
    }

    fn cells_that_matter(&self) -> u64 {
        self.cells() - holes::count(&self.ignored)
    }

    #[inline]
    fn matters(&self, place: usize) -> bool {
        !holes::is_hole(&self.holes, place) && !self.is_ignored(place)
    }

    fn buttons(&self) -> u64 {
        self.button_shape().places() as u64 - holes::count(&self.no_button)
    }

    fn list_steps(&self, button: usize, steps: &mut Vec<Step>) {
        steps.clear();
        match &self.wiring {
            _ if !self.has_button(button) => {}
            Wiring::Grid(grid) => grid.list(self.shape, &self.holes, button, steps),
            Wiring::Listed(listed) => {
                steps.extend(listed.steps_of(button).iter().map(|&(cell, step)| (cell as usize, step)));
            }
        }
    }

    fn wires(&self) -> u64 {
        match &self.wiring {
            Wiring::Listed(listed) => listed.wires(),
            Wiring::Grid(grid) => grid.wires(self.shape),
        }
    }
}
