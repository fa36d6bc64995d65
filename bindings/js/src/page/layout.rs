//! Where a puzzle's cells and buttons are drawn.

use fliptile::explain::{self, Edge};
use fliptile::{Preset, Puzzle, Rules, Shape};
use fliptile_formats::write::listed_preset;

use super::types::{Kind, Layout, Row};

/// Orbix is the one preset that is a list. A single row would hide which lights are neighbours, so
/// it is drawn in the order of its vertices: the top, the upper ring, the lower ring, the bottom.
const ICOSAHEDRON: [(usize, usize); 4] = [(1, 4), (5, 0), (5, 1), (1, 5)];
/// As many as a phone has room for, with their names.
const DIALS_IN_A_ROW: usize = 5;

pub fn of(puzzle: &Puzzle) -> Layout {
    let (rules, shape) = (puzzle.rules(), puzzle.rules().shape());
    let preset = preset_of(rules);
    let own_rows =
        || shape.row_lengths().enumerate().map(|(row, length)| (length, shape.indent(row))).collect();
    let (kind, rows): (_, Vec<_>) = match shape {
        Shape::List(12) if preset.is_some() => (Kind::Icosahedron, ICOSAHEDRON.into()),
        Shape::List(dials) => {
            let starts = (0..dials).step_by(DIALS_IN_A_ROW);
            (Kind::Dials, starts.map(|start| ((dials - start).min(DIALS_IN_A_ROW), 0)).collect())
        }
        Shape::Hexagon => (Kind::Hexagon, own_rows()),
        Shape::Cube => (Kind::Cube, own_rows()),
        _ => (Kind::Grid, own_rows()),
    };
    let (is_dials, buttons) = (kind == Kind::Dials, 0..rules.button_shape().places());
    let dial = |cell| puzzle.cell_name(cell).map_or_else(|| format!("dial {}", cell + 1), Into::into);
    let edges = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right].into_iter();
    Layout {
        preset: preset.map(|preset| preset.name()),
        kind,
        rows: rows.into_iter().map(|(length, indent)| Row { length, indent }).collect(),
        names: (is_dials || puzzle.cell_names().is_some()).then(|| (0..shape.places()).map(dial).collect()),
        buttons: (is_dials || rules.button_shape() != shape)
            .then(|| buttons.clone().map(|button| puzzle.describe_button(button)).collect()),
        broken: buttons.clone().filter(|&button| rules.is_broken(button)).collect(),
        periods: buttons
            .map(|button| if rules.has_button(button) { rules.period(button) } else { 0 })
            .collect(),
        edges: edges.filter(|&edge| explain::can_chase(rules, edge)).collect(),
    }
}

/// Of two that fit, the one that also says when a button works.
fn preset_of(rules: &Rules) -> Option<Preset> {
    if rules.stencil().is_none() {
        return listed_preset(rules).map(|(preset, _)| preset);
    }
    let fits = |preset: &Preset| {
        let usual = preset.rules();
        (usual.shape(), usual.stencil(), usual.surface()) == (rules.shape(), rules.stencil(), rules.surface())
            && usual.only().is_none_or(|only| rules.only() == Some(only))
            && (0..usual.shape().places()).all(|cell| {
                rules.states_of(cell) == usual.states() && (rules.has_button(cell) || rules.is_broken(cell))
            })
    };
    Preset::all().iter().copied().rfind(fits)
}
