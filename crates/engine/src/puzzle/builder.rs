//! Putting rules together, and refusing those that contradict themselves or are too large.

use std::sync::Arc;

use super::board::Board;
use super::holes::{self, Holes};
use super::listed::Listed;
use super::only::Only;
use super::rules::{MixedStates, Rules, RulesExt};
use super::shape::{Shape, ShapeExt};
use super::spread;
use super::stencil::{Reach, Stencil};
use super::surface::Surface;
use super::wiring::{GridWiring, Wiring};
use crate::algebra::modulus::lcm;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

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

fn no_own_cell() -> Error {
    Error::invalid("these buttons stand on no cell, so there is none for a press to leave alone")
}

fn finish(mut rules: Rules, states: Option<Vec<u8>>, broken: &[usize], ignored: &[usize]) -> Result<Rules> {
    if let Some(states) = states {
        set_cell_states(&mut rules, states)?;
    }
    admit_states(rules.states)?;
    rules.state_names().map(|names| admit_state_names(&rules, names)).transpose()?;
    if rules.written(rules.states - 1) > u8::MAX.into() {
        let range = rules.describe_states(rules.states);
        return Err(Error::invalid(format!("the states would be {range}, but none is written above 255")));
    }
    if rules.is_plain() && broken.is_empty() && ignored.is_empty() {
        return Ok(rules);
    }
    admit_wiring(&rules)?;
    if rules.is_ordered() {
        admit_order(&rules)?;
    }

    let (shape, buttons) = (rules.shape, rules.button_shape());
    if let Some(cell) = ignored.iter().find(|&&cell| cell >= shape.places()) {
        return Err(Error::invalid(format!(
            "cell {cell} is ignored, but the cells are 0 to {}",
            shape.places() - 1
        )));
    }
    rules.ignored =
        holes::mask(shape, ignored.iter().copied().filter(|&cell| !holes::is_hole(&rules.holes, cell)));

    rules.no_button = places_without_button(&rules)?;
    rules.costs = rules.costs.as_deref().map(|given| costs_by_place(&rules, given, broken)).transpose()?;
    if let Some(&button) = broken.iter().find(|&&button| !rules.has_button(button)) {
        return Err(Error::invalid(if button < buttons.places() {
            format!("{} is called broken, but has no button", buttons.describe(button))
        } else {
            format!("button {button} is broken, but the buttons are 0 to {}", buttons.places() - 1)
        }));
    }
    if !broken.is_empty() {
        rules.broken = holes::mask(buttons, broken.iter().copied());
        rules.no_button = holes::mask(buttons, holes::places(&rules.no_button).chain(broken.iter().copied()));
    }
    Ok(rules)
}

/// No button is broken yet. Those that are to be may be left out with the other places that cannot be pressed.
fn costs_by_place(rules: &Rules, given: &[u16], broken: &[usize]) -> Result<Arc<[u16]>> {
    let places = 0..rules.button_shape().places();
    if given.len() == places.len() {
        return Ok(places
            .zip(given)
            .map(|(place, &cost)| if rules.has_button(place) { cost } else { 0 })
            .collect());
    }
    let mut has_cost = Vec::from_iter(places.map(|place| rules.has_button(place)));
    if given.len() as u64 != rules.buttons() {
        broken.iter().for_each(|&button| has_cost.get_mut(button).into_iter().for_each(|has| *has = false));
    }
    if given.len() != has_cost.iter().filter(|&&has| has).count() {
        return Err(Error::invalid(format!(
            "there are {} costs, but {} buttons",
            given.len(),
            rules.buttons()
        )));
    }
    let mut given = given.iter().copied();
    Ok(has_cost.into_iter().map(|has| has.then(|| given.next()).flatten().unwrap_or(0)).collect())
}

fn admit_order(rules: &Rules) -> Result<()> {
    let places = rules.shape.places().max(rules.button_shape().places());
    limits::at_most(places as u64, limits::ORDERED_CELLS, "cells or buttons, where order matters,")?;
    let is_on_cells =
        rules.stencil().is_none_or(|stencil| !matches!(stencil.reach(), Reach::Lines | Reach::Block(..)));
    Err(Error::invalid(match rules.only {
        _ if rules.has_costs() => "costs cannot be given where order matters".into(),
        Some(_) if rules.states > 2 => {
            format!("a cell is lit or unlit only with two states, but there are {}", rules.states)
        }
        Some(_) if !is_on_cells || rules.button_shape() != rules.shape => {
            "these buttons stand on no cell, so there is none to be lit or unlit".into()
        }
        _ => return Ok(()),
    }))
}

fn admit_state_names(rules: &Rules, names: &[String]) -> Result<()> {
    let repeated = || (1..names.len()).find(|&at| names[..at].contains(&names[at]));
    Err(Error::invalid(if names.len() != usize::from(rules.states) || rules.has_mixed_states() {
        format!("there are {} names of states, but not every cell has that many states", names.len())
    } else if rules.first_state != 0 {
        "states that have names are not numbered, so they have no first number".into()
    } else if let Some(at) = repeated() {
        format!("two states are named {:?}", names[at])
    } else {
        return Ok(());
    }))
}

fn admit_states(states: u8) -> Result<()> {
    if states < 2 {
        return Err(Error::invalid(format!("a cell has 2 to 255 states, not {states}")));
    }
    Ok(())
}

fn set_cell_states(rules: &mut Rules, mut given: Vec<u8>) -> Result<()> {
    let is_cell = |place: usize| !holes::is_hole(&rules.holes, place);
    if given.len() == rules.shape.places() {
        given = given.into_iter().enumerate().filter(|&(place, _)| is_cell(place)).map(|own| own.1).collect();
    }
    if given.len() as u64 != rules.cells() {
        let (given, cells) = (given.len(), rules.cells());
        return Err(Error::invalid(format!("there are {given} numbers of states, but {cells} cells")));
    }
    let mut modulus = 1;
    for &states in &given {
        admit_states(states)?;
        modulus = lcm(modulus, states.into());
        if modulus > limits::MODULUS {
            return Err(Error::too_large(format!(
                "with a cell of {states} states, the least common multiple of the states reaches {modulus}, \
                 which is more than the limit of {}",
                limits::MODULUS
            )));
        }
    }
    let most = given.iter().copied().max().unwrap_or(2);
    rules.states = most;
    if given.iter().any(|&states| states != most) {
        let mut given = given.into_iter();
        let of_place = |place| is_cell(place).then(|| given.next()).flatten().unwrap_or(most);
        let states = (0..rules.shape.places()).map(of_place).collect();
        rules.mixed = Some(Arc::new(MixedStates { states, modulus: modulus as u16 }));
    }
    Ok(())
}

fn admit_wiring(rules: &Rules) -> Result<()> {
    let cells = rules.shape.places() as u64;
    limits::at_most(cells, limits::WIRED_CELLS, "cells, under rules other than plain Lights Out,")?;
    match &rules.wiring {
        Wiring::Listed(listed) if listed.buttons() == 0 => {
            return Err(Error::invalid("a puzzle needs at least one button"));
        }
        Wiring::Listed(listed) => limits::at_most(listed.buttons() as u64, limits::WIRED_CELLS, "buttons")?,
        Wiring::Grid(grid) => admit_stencil(grid, rules.shape)?,
    }
    // Rectangles are pressed by their corners, however wide they are. But mixed periods are found wire by wire.
    let has_corners = rules.stencil().is_some_and(|stencil| stencil.offsets().is_none());
    if has_corners && !rules.has_mixed_states() { Ok(()) } else { rules.admit_wires() }
}

fn admit_stencil(grid: &GridWiring, shape: Shape) -> Result<()> {
    let (rows, columns) = shape.extent();
    match (grid.stencil.reach(), grid.surface) {
        (Reach::Lines | Reach::Block(..), _) if grid.spares_own_cell => Err(no_own_cell()),
        (Reach::Lines | Reach::Rook, Some(surface)) if surface.is_twisted() => Err(Error::invalid(format!(
            "the stencil {} turns whole rows, but on the surface {surface} a row runs on into another",
            grid.stencil
        ))),
        (Reach::Block(height, width), _) if height > rows || width > columns => {
            Err(Error::invalid(format!("a block of {height} x {width} does not fit on a board of {shape}")))
        }
        _ => Ok(()),
    }
}

/// Holes have no button, and a block has one only where it lies wholly on the board.
fn places_without_button(rules: &Rules) -> Result<Holes> {
    let (shape, Some(grid)) = (rules.shape, rules.grid_wiring()) else { return Ok(None) };
    match grid.stencil.reach() {
        Reach::Offsets(_) | Reach::Rook => Ok(rules.holes.clone()),
        Reach::Lines => Ok(None),
        Reach::Block(height, width) => {
            let (rows, columns) = shape.extent();
            let mut hole_sums = Vec::new();
            if rules.holes.is_some() {
                limits::afford(4 * shape.places() as u64)?;
                hole_sums.resize(shape.places(), 0i32);
                holes::places(&rules.holes).for_each(|hole| hole_sums[hole] = 1);
                spread::suffix_sums(&mut hole_sums, columns, |a, b| a + b);
            }
            let covers_a_hole = |corner: usize| {
                let mut count = 0;
                grid.corners(shape, corner, |at, is_negative| {
                    count += if is_negative { -hole_sums[at] } else { hole_sums[at] };
                });
                count > 0
            };
            let far = (height as isize - 1, width as isize - 1);
            let is_cut = |&(row, column): &(usize, usize)| {
                grid.locate(shape, (row, column), far).is_none()
                    || rules.holes.is_some() && covers_a_hole(row * columns + column)
            };
            let corners = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let cut = holes::mask(shape, corners.filter(is_cut).map(|(row, column)| row * columns + column));
            if holes::count(&cut) == shape.places() as u64 {
                return Err(Error::invalid(format!("no block of {height} x {width} fits between the holes")));
            }
            Ok(cut)
        }
    }
}
