//! Which cells each button advances, and through how many states.

use std::sync::Arc;

use super::field::{self, Field, Holes};
use super::{Board, Shape, Stencil};
use crate::error::{Error, Result};
use crate::limits;

/// The cells, the buttons, and what each press does.
///
/// A press advances each of its cells by one state, and the last state is followed by 0.
///
/// ```
/// use fliptile::{Rules, Shape, Stencil};
///
/// let torus = Rules::grid(5, 5).wrap().states(3).build()?;
/// assert_eq!(torus.cells_of(0), [0, 1, 4, 5, 20]);
///
/// let knights = Rules::grid(8, 8).stencil(Stencil::KNIGHT).build()?;
/// let path = Rules::graph(3, [(0, 1), (1, 2)]).build()?;
/// let dials = Rules::custom(Shape::List(3), [vec![0, 1], vec![1, 2, 2]]).states(4).build()?;
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    states: u8,
    holes: Holes,
    wiring: Wiring,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Wiring {
    Stencil {
        stencil: Stencil,
        wrap: bool,
    },
    /// Each button's cells, ascending.
    Listed(Arc<[Vec<usize>]>),
}

/// Rules in the making: see [`Rules`]. Mistakes are reported by [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder(Result<Rules>);

impl Rules {
    /// Lights Out on a rectangle: two states, and a button on each cell with the plus stencil.
    #[inline]
    pub fn grid(rows: usize, columns: usize) -> RulesBuilder {
        let wiring = Wiring::Stencil { stencil: Stencil::PLUS, wrap: false };
        RulesBuilder(Ok(Self { shape: Shape::grid(rows, columns), states: 2, holes: None, wiring }))
    }

    /// As [`grid`](Self::grid), with the size and the holes of this board.
    #[inline]
    pub fn for_board(board: &Board) -> RulesBuilder {
        let Shape::Grid { rows, columns } = board.shape() else {
            let message = format!("the board is {}, not a grid, so it needs rules of its own", board.shape());
            return RulesBuilder(Err(Error::invalid(message)));
        };
        RulesBuilder(
            Self::grid(rows, columns).0.map(|rules| Self { holes: board.0.holes().clone(), ..rules }),
        )
    }

    /// Any buttons at all, each given as the cells that it advances, numbered from 0. A cell named
    /// twice advances twice.
    ///
    /// If there are as many buttons as cells, presses have the cells' shape. If not, they are a list.
    pub fn custom(
        shape: Shape,
        buttons: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> RulesBuilder {
        let mut buttons: Vec<Vec<usize>> = buttons.into_iter().map(Vec::from_iter).collect();
        buttons.iter_mut().for_each(|cells| cells.sort_unstable());
        RulesBuilder(Ok(Self { shape, states: 2, holes: None, wiring: Wiring::Listed(buttons.into()) }))
    }

    /// Lights Out on a graph: a press advances a vertex and its neighbours, each once, however often
    /// an edge is repeated. Vertices are numbered from 0.
    pub fn graph(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> RulesBuilder {
        let shape = Shape::List(vertices);
        if let Err(error) = shape.validate() {
            return RulesBuilder(Err(error));
        }
        let mut buttons: Vec<Vec<usize>> = (0..vertices).map(|vertex| vec![vertex]).collect();
        for (a, b) in edges {
            if a.max(b) >= vertices {
                let last = vertices - 1;
                let message = format!("an edge joins {a} and {b}, but the vertices are 0 to {last}");
                return RulesBuilder(Err(Error::invalid(message)));
            }
            buttons[a].push(b);
            buttons[b].push(a);
        }
        for cells in &mut buttons {
            cells.sort_unstable();
            cells.dedup();
        }
        Self::custom(shape, buttons)
    }

    /// How the cells are arranged.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How the buttons are arranged.
    pub fn button_shape(&self) -> Shape {
        match &self.wiring {
            Wiring::Listed(buttons) if buttons.len() != self.shape.places() => Shape::List(buttons.len()),
            _ => self.shape,
        }
    }

    /// How many states a cell has.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// The stencil, unless the buttons were listed one by one.
    pub fn stencil(&self) -> Option<&Stencil> {
        match &self.wiring {
            Wiring::Stencil { stencil, .. } => Some(stencil),
            Wiring::Listed(_) => None,
        }
    }

    /// Whether the stencil continues over each edge onto the opposite one.
    pub fn wraps(&self) -> bool {
        matches!(self.wiring, Wiring::Stencil { wrap: true, .. })
    }

    /// The cells that a button advances, ascending; one that advances twice stands twice. There are
    /// none for a hole, or for a button that does not exist.
    pub fn cells_of(&self, button: usize) -> Vec<usize> {
        let mut cells = Vec::new();
        if button < self.button_shape().places() {
            self.list_cells(button, &mut cells);
        }
        cells
    }

    /// A board for these rules, holes and all, with every cell in one state.
    ///
    /// # Errors
    /// If there is no such state.
    pub fn filled(&self, state: u8) -> Result<Board> {
        if state >= self.states {
            return Err(Error::invalid(format!("the states are 0 to {}, not {state}", self.states - 1)));
        }
        Field::filled(self.shape, state, self.holes.clone()).map(Board)
    }

    /// Whether this is Lights Out on a rectangle: two states, plus, no holes and no wrapping.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.states == 2 && self.holes.is_none() && self.stencil() == Some(&Stencil::PLUS) && !self.wraps()
    }

    /// The holes among the cells, which are also those among the buttons.
    pub(crate) fn holes(&self) -> &Holes {
        &self.holes
    }

    /// How many places are not holes.
    pub(crate) fn cells(&self) -> u64 {
        self.shape.places() as u64 - self.holes.as_ref().map_or(0, |holes| holes.count_ones())
    }

    /// The same wiring with another number of states.
    pub(crate) fn with_states(&self, states: u8) -> Result<Self> {
        RulesBuilder(Ok(self.clone())).states(states).build()
    }

    /// As `cells_of`, into a buffer that is used again.
    pub(crate) fn list_cells(&self, button: usize, cells: &mut Vec<usize>) {
        cells.clear();
        let (stencil, wrap) = match &self.wiring {
            Wiring::Listed(buttons) => return cells.extend(&buttons[button]),
            Wiring::Stencil { .. } if field::is_hole(&self.holes, button) => return,
            Wiring::Stencil { stencil, wrap } => (stencil, *wrap),
        };
        let (rows, columns) = self.shape.extent();
        let (row, column) = (button / columns, button % columns);
        if let Some(offsets) = stencil.offsets() {
            let step = |from: usize, by: isize, side: usize| match from as isize + by {
                to if (0..side as isize).contains(&to) => Some(to as usize),
                to => wrap.then(|| to.rem_euclid(side as isize) as usize),
            };
            cells.extend(offsets.iter().filter_map(|&(down, right)| {
                Some(step(row, down, rows)? * columns + step(column, right, columns)?)
            }));
        } else {
            cells.extend((0..rows).map(|row| row * columns + column));
            cells.extend((0..columns).map(|column| row * columns + column));
        }
        cells.retain(|&cell| !field::is_hole(&self.holes, cell));
        // A cell that the stencil reaches twice, as on a small torus, still advances once.
        cells.sort_unstable();
        cells.dedup();
    }

    /// No press advances the cells by more than this in all.
    pub(crate) fn widest_press(&self) -> usize {
        let (rows, columns) = self.shape.extent();
        match &self.wiring {
            Wiring::Listed(buttons) => buttons.iter().map(Vec::len).max().unwrap_or(0),
            Wiring::Stencil { stencil, .. } => {
                stencil.offsets().map_or(rows + columns - 1, <[_]>::len).min(rows * columns)
            }
        }
    }

    /// The pairs of a button and a cell that it advances, or a few more.
    pub(crate) fn wires(&self) -> u64 {
        match &self.wiring {
            Wiring::Listed(buttons) => buttons.iter().map(|cells| cells.len() as u64).sum(),
            Wiring::Stencil { .. } => self.shape.places() as u64 * self.widest_press() as u64,
        }
    }

    #[inline]
    fn validate(&self) -> Result<()> {
        self.shape.validate()?;
        if self.is_plain() { Ok(()) } else { self.validate_wiring() }
    }

    fn validate_wiring(&self) -> Result<()> {
        if self.states < 2 {
            return Err(Error::invalid(format!("a cell has 2 to 255 states, not {}", self.states)));
        }
        let cells = self.shape.places();
        limits::at_most(
            cells as u64,
            limits::WIRED_CELLS,
            "cells, under rules other than plain Lights Out,",
        )?;
        if let Wiring::Listed(buttons) = &self.wiring {
            if buttons.is_empty() {
                return Err(Error::invalid("a puzzle needs at least one button"));
            }
            limits::at_most(buttons.len() as u64, limits::WIRED_CELLS, "buttons")?;
            for (button, reached) in buttons.iter().enumerate() {
                if let Some(cell) = reached.last().filter(|&&cell| cell >= cells) {
                    let last = cells - 1;
                    let message = format!("button {button} names cell {cell}, but the cells are 0 to {last}");
                    return Err(Error::invalid(message));
                }
            }
        }
        limits::at_most(self.wires(), limits::WIRES, "links from a button to a cell")
    }
}

impl RulesBuilder {
    /// Gives each cell this many states, from 2 to 255.
    pub fn states(self, states: u8) -> Self {
        Self(self.0.map(|rules| Rules { states, ..rules }))
    }

    /// Uses another stencil than the plus. For grids only.
    pub fn stencil(self, chosen: Stencil) -> Self {
        self.change_stencil(|stencil, _| *stencil = chosen)
    }

    /// Joins opposite edges, making a torus. For grids only.
    pub fn wrap(self) -> Self {
        self.change_stencil(|_, wrap| *wrap = true)
    }

    /// Finishes the rules.
    ///
    /// # Errors
    /// If they contradict themselves, have no cell or no button, or are past the limits.
    #[inline]
    pub fn build(self) -> Result<Rules> {
        let rules = self.0?;
        rules.validate()?;
        Ok(rules)
    }

    fn change_stencil(self, change: impl FnOnce(&mut Stencil, &mut bool)) -> Self {
        Self(self.0.and_then(|mut rules| {
            let Wiring::Stencil { stencil, wrap } = &mut rules.wiring else {
                return Err(Error::invalid(
                    "buttons that are listed one by one take no stencil and no wrapping",
                ));
            };
            change(stencil, wrap);
            Ok(rules)
        }))
    }
}
