//! What each button turns, in words, so that a sheet of levels can be played.

use super::figure::wrapped;
use super::painter::own_edges;
use crate::puzzle::{Puzzle, RulesExt, Shape};
use crate::wording::clipped;

/// A list of more wires would crowd out the boards.
const LISTED_WIRES: u64 = 200;

/// There are none where a stencil, or the edges of a graph, say it all.
pub(super) fn lines(puzzle: &Puzzle) -> Vec<String> {
    let rules = puzzle.rules();
    if rules.stencil().is_some() || rules.wires() > LISTED_WIRES {
        return Vec::new();
    }
    let buttons = (0..rules.button_shape().places()).filter(|&button| rules.has_button(button));
    let steps = Vec::from_iter(buttons.map(|button| (button, rules.steps_of(button))));
    let is_usual = |(button, steps): &(usize, Vec<(usize, i32)>)| {
        steps.contains(&(*button, 1)) && steps.iter().all(|&(_, step)| step == 1)
    };
    if steps.iter().all(is_usual) && own_edges(puzzle).is_some() {
        return Vec::new();
    }
    let has_amounts = steps.iter().flat_map(|(_, steps)| steps).any(|&(_, step)| step != 1);
    let turn = |&(cell, step): &(usize, i32)| {
        let name = short_name(puzzle.cell_name(cell), rules.shape(), "cell", cell);
        if has_amounts { format!("{name} by {step:+}") } else { name }
    };
    let line = |(button, steps): &(usize, Vec<(usize, i32)>)| {
        let name = short_name(puzzle.button_name(*button), rules.button_shape(), "button", *button);
        let turns = Vec::from_iter(steps.iter().map(turn)).join(", ");
        wrapped(&format!("{name} turns {}", if turns.is_empty() { "nothing" } else { &turns }))
    };
    steps.iter().flat_map(line).collect()
}

fn short_name(name: Option<&str>, shape: Shape, noun: &str, place: usize) -> String {
    match (name, shape, shape.row_and_column(place)) {
        (Some(name), ..) => clipped(name),
        (None, Shape::List(_), _) => format!("{noun} {}", place + 1),
        (None, _, (row, column)) => format!("r{}c{}", row + 1, column + 1),
    }
}
