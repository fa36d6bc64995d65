//! Putting rules together.

use std::sync::Arc;

use super::board::Board;
use super::finish::{finish, no_own_cell};
use super::holes::{self, Holes};
use super::listed::Listed;
use super::only::Only;
use super::rules::{Rules, RulesExt};
use super::shape::{Shape, ShapeExt};
use super::stencil::Stencil;
use super::surface::Surface;
use super::wiring::{GridWiring, Wiring};
use crate::error::{Error, ErrorExt, Result};

/// Rules in the making: see [`Rules`]. Mistakes are reported by [`build`](Self::build). The order of
/// the calls does not matter, except that of two which set the same thing, the later wins.
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    rules: Result<Rules>,
    /// These can be judged only once the shapes and the stencil are final.
    cell_states: Option<Vec<u8>>,
    broken: Vec<usize>,
    ignored: Vec<usize>,
}

impl Rules {
    /// Lights Out on a rectangle: two states, and a button on each cell with the plus stencil.
    #[inline]
    pub fn grid(rows: usize, columns: usize) -> RulesBuilder {
        RulesBuilder::new(Shape::grid(rows, columns), None, Ok(Wiring::Grid(GridWiring::PLAIN)))
    }

    /// As [`grid`](Self::grid), with the size and the holes of this board.
    #[inline]
    pub fn for_board(board: &Board) -> RulesBuilder {
        let shape = board.shape();
        let wiring = if matches!(shape, Shape::Grid { .. }) {
            Ok(Wiring::Grid(GridWiring::PLAIN))
        } else {
            Err(Error::invalid(format!("the board is {shape}, not a grid, so it needs rules of its own")))
        };
        RulesBuilder::new(shape, board.0.holes().clone(), wiring)
    }

    /// Any buttons at all, each given as the cells that it advances, numbered from 0. A cell named
    /// twice advances twice.
    ///
    /// If there are as many buttons as cells, presses have the cells' shape. If not, they are a list.
    pub fn custom(
        shape: Shape,
        buttons: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> RulesBuilder {
        Self::with_steps(shape, buttons.into_iter().map(|cells| cells.into_iter().map(|cell| (cell, 1))))
    }

    /// As [`custom`](Self::custom), with each cell given beside its step, which is negative if the
    /// press turns it backward. The steps of a cell that is named twice add up.
    pub fn with_steps(
        shape: Shape,
        buttons: impl IntoIterator<Item = impl IntoIterator<Item = (usize, i32)>>,
    ) -> RulesBuilder {
        let listed = shape.validate().and_then(|()| Listed::new(shape, buttons.into_iter()));
        RulesBuilder::new(shape, None, listed.map(|listed| Wiring::Listed(listed.into())))
    }

    /// Lights Out on a graph: a press advances a vertex and its neighbours, each once, however often
    /// an edge is repeated. Vertices are numbered from 0.
    pub fn graph(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> RulesBuilder {
        let shape = Shape::List(vertices);
        let listed = shape.validate().and_then(|()| Listed::of_graph(vertices, edges.into_iter()));
        RulesBuilder::new(shape, None, listed.map(|listed| Wiring::Listed(listed.into())))
    }

    /// A builder that starts from these rules: a preset's, say, to be given a broken button.
    pub fn to_builder(&self) -> RulesBuilder {
        RulesBuilder {
            cell_states: self.mixed.as_ref().map(|mixed| mixed.states.clone()),
            broken: holes::places(&self.broken).collect(),
            ignored: holes::places(&self.ignored).collect(),
            rules: Ok(Self { mixed: None, broken: None, ignored: None, no_button: None, ..self.clone() }),
        }
    }
}

impl RulesBuilder {
    #[inline]
    fn new(shape: Shape, holes: Holes, wiring: Result<Wiring>) -> Self {
        let rules = wiring.map(|wiring| Rules {
            shape,
            holes,
            wiring,
            states: 2,
            mixed: None,
            first_state: 0,
            state_names: None,
            two_way: false,
            only: None,
            stops: false,
            costs: None,
            ignored: None,
            broken: None,
            no_button: None,
        });
        Self { rules, cell_states: None, broken: Vec::new(), ignored: Vec::new() }
    }

    /// Gives each cell this many states, from 2 to 255.
    pub fn states(self, states: u8) -> Self {
        Self { cell_states: None, ..self.change(|rules| rules.states = states) }
    }

    /// Gives each cell a number of states of its own, in reading order, with or without one for each
    /// hole. Their least common multiple is at most 65,535.
    pub fn cell_states(self, states: impl IntoIterator<Item = u8>) -> Self {
        Self { cell_states: Some(states.into_iter().collect()), ..self }
    }

    /// Has the states written from this number, as from 1 on a dial. A [`Board`] still holds them from 0.
    pub fn first_state(self, first: u8) -> Self {
        self.change(|rules| rules.first_state = first)
    }

    /// Names the states, from the first, and gives each cell that many. A [`Board`] still holds them as numbers from 0.
    pub fn state_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names: Arc<[String]> = names.into_iter().map(Into::into).collect();
        let states = u8::try_from(names.len()).unwrap_or(u8::MAX);
        self.states(states).change(|rules| rules.state_names = Some(names))
    }

    /// Lets each button turn backward too, for one press. Presses are then signed, and ties go by the
    /// order 0, 1, -1, 2, -2.
    pub fn two_way(self) -> Self {
        self.change(|rules| rules.two_way = true)
    }

    /// A button works only while its own cell is so. There must be two states, and a button for each cell.
    pub fn only(self, only: Only) -> Self {
        self.change(|rules| rules.only = Some(only))
    }

    /// Cells do not go round: a press that would take any past its first or last state is not allowed.
    pub fn stops(self) -> Self {
        self.change(|rules| rules.stops = true)
    }

    /// Every press is allowed again.
    pub fn unrestricted(self) -> Self {
        self.change(|rules| (rules.only, rules.stops) = (None, false))
    }

    /// Gives each button the cost of one press, forward or backward. They are laid out as presses are, with or without
    /// one for each place that has no button. The best solution is then the cheapest, and among those the smallest.
    pub fn costs(self, costs: impl IntoIterator<Item = u16>) -> Self {
        self.change(|rules| rules.costs = Some(costs.into_iter().collect()))
    }

    /// These buttons cannot be pressed, though their cells still change.
    pub fn broken(mut self, buttons: impl IntoIterator<Item = usize>) -> Self {
        self.broken.extend(buttons);
        self
    }

    /// No button is broken any more.
    pub fn mended(self) -> Self {
        Self { broken: Vec::new(), ..self }
    }

    /// These cells may end in any state, whatever the goal.
    pub fn ignored(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        self.ignored.extend(cells);
        self
    }

    /// Uses another stencil than the plus. For grids only.
    pub fn stencil(self, stencil: Stencil) -> Self {
        self.change_grid(|grid| grid.stencil = stencil)
    }

    /// Joins opposite edges, making a torus. For grids only.
    pub fn wrap(self) -> Self {
        self.surface(Surface::Torus)
    }

    /// Joins edges, making this surface. For grids only.
    pub fn surface(self, surface: Surface) -> Self {
        self.change_grid(|grid| grid.surface = Some(surface))
    }

    /// A press leaves its own cell, or vertex, alone. There must be a button for each cell.
    pub fn neighbours_only(self) -> Self {
        self.try_change(|rules| {
            match &mut rules.wiring {
                Wiring::Grid(grid) => grid.spares_own_cell = true,
                Wiring::Listed(listed) if listed.buttons() != rules.shape.places() => {
                    return Err(no_own_cell());
                }
                Wiring::Listed(listed) => Arc::make_mut(listed).retain(|button, cell| cell != button),
            }
            Ok(())
        })
    }

    /// Finishes the rules.
    ///
    /// # Errors
    /// If they contradict themselves, have no cell or no button, or are past the limits.
    #[inline]
    pub fn build(self) -> Result<Rules> {
        let Self { rules, cell_states, broken, ignored } = self;
        let rules = rules?;
        rules.shape.validate()?;
        let has_extras =
            cell_states.is_some() || rules.state_names.is_some() || !broken.is_empty() || !ignored.is_empty();
        if rules.is_plain() && rules.first_state == 0 && !has_extras {
            return Ok(rules);
        }
        finish(rules, cell_states, &broken, &ignored)
    }

    fn change(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        if let Ok(rules) = &mut self.rules {
            change(rules);
        }
        self
    }

    fn try_change(self, change: impl FnOnce(&mut Rules) -> Result<()>) -> Self {
        Self { rules: self.rules.and_then(|mut rules| change(&mut rules).map(|()| rules)), ..self }
    }

    fn change_grid(self, change: impl FnOnce(&mut GridWiring)) -> Self {
        self.try_change(|rules| {
            let Wiring::Grid(grid) = &mut rules.wiring else {
                return Err(Error::invalid(
                    "buttons that are listed one by one take no stencil and no wrapping",
                ));
            };
            change(grid);
            Ok(())
        })
    }
}
