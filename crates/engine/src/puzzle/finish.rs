//! Completes the rules that a builder has gathered, and refuses those that contradict themselves or are too large.

use std::sync::Arc;

use super::holes::{self, Holes};
use super::rules::{MixedStates, Rules, RulesExt};
use super::shape::{Shape, ShapeExt};
use super::spread;
use super::stencil::Reach;
use super::wiring::{GridWiring, Wiring};
use crate::algebra::modulus::lcm;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

pub(super) fn no_own_cell() -> Error {
    Error::invalid("these buttons stand on no cell, so there is none for a press to leave alone")
}

/// Takes the states of the cells, if they were given one by one, and the broken buttons and ignored cells.
pub(super) fn finish(
    mut rules: Rules,
    states: Option<Vec<u8>>,
    broken: &[usize],
    ignored: &[usize],
) -> Result<Rules> {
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
