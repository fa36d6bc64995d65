//! The rotations and reflections of a board.
//!
//! Each cell is given a point in space, about the board's centre: a grid lies in a plane, a hexagon on the
//! plane x + y + z = 0, and a cube on its own surface. All their symmetries are then among the 48 ways to
//! permute the three axes and change their signs.

use std::collections::HashMap;

use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::holes;
use crate::puzzle::{Board, Rules, RulesExt, Shape};

type Point = [isize; 3];

/// For each place, the place that it is taken to.
pub(super) type Symmetry = Vec<usize>;

/// All that keep the holes, the ignored cells and the numbers of states, but for the identity.
pub(super) fn symmetries(rules: &Rules) -> Result<Vec<Symmetry>> {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    let shape = rules.shape();
    limits::at_most(shape.places() as u64, limits::SYMMETRY_CELLS, "cells to rotate and reflect")?;
    let points: Option<Vec<Point>> = (0..shape.places()).map(|place| point(shape, place)).collect();
    let points = points.ok_or_else(|| Error::invalid("a list of cells has no rotations or reflections"))?;
    let place_at: HashMap<Point, usize> = points.iter().copied().zip(0..).collect();
    let kind = |at: usize| (holes::is_hole(rules.holes(), at), rules.is_ignored(at), rules.states_of(at));

    let mut found = Vec::new();
    for (order, signs) in ORDERS.into_iter().flat_map(|order| (0..8).map(move |signs| (order, signs))) {
        let turned =
            |point: &Point| order.map(|axis| if signs >> axis & 1 == 1 { -point[axis] } else { point[axis] });
        let image = |(place, point): (usize, &Point)| {
            place_at.get(&turned(point)).copied().filter(|&image| kind(image) == kind(place))
        };
        let symmetry: Option<Symmetry> = points.iter().enumerate().map(image).collect();
        let moves_a_cell =
            |symmetry: &Symmetry| (0..points.len()).any(|at| rules.matters(at) && symmetry[at] != at);
        found.extend(symmetry.filter(|symmetry| moves_a_cell(symmetry) && !found.contains(symmetry)));
    }
    Ok(found)
}

fn point(shape: Shape, place: usize) -> Option<Point> {
    let (row, column) = shape.row_and_column(place);
    // In halves of a cell, from the left of the drawing.
    let (across, row) = ((shape.indent(row) + 2 * column) as isize, row as isize);
    match shape {
        Shape::Grid { rows, columns } => {
            Some([across + 1 - columns as isize, 2 * row + 1 - rows as isize, 0])
        }
        Shape::Hexagon => {
            let (right, down) = (across - 6, row - 3);
            Some([right - down, -right - down, 2 * down])
        }
        Shape::Cube => {
            let (right, down) = (across % 6 - 2, 2 * (row % 3) - 2);
            // The net folds away from the viewer, about the front face.
            Some(match (row / 3, across / 6) {
                (0, _) => [right, -3, down],
                (2, _) => [right, 3, -down],
                (_, 0) => [-3, down, right],
                (_, 1) => [right, down, 3],
                (_, 2) => [3, down, -right],
                (_, _) => [-right, down, -3],
            })
        }
        _ => None,
    }
}

pub(super) fn keeps(symmetry: &Symmetry, states: &[u8]) -> bool {
    symmetry.iter().zip(states).all(|(&image, &state)| states[image] == state)
}

/// The least of a board's images, in reading order, which is the same for all of them.
pub(super) fn least_image(symmetries: &[Symmetry], board: &Board) -> Vec<u8> {
    let states = board.to_bytes();
    let image = |symmetry: &Symmetry| Vec::from_iter(symmetry.iter().map(|&place| states[place]));
    symmetries.iter().map(image).fold(states.clone(), Vec::min)
}

/// The cycles of a permutation.
pub(super) fn orbits(permutation: &[usize]) -> Vec<Vec<usize>> {
    let orbit = |first: usize| {
        let next = move |&place: &usize| Some(permutation[place]).filter(|&next| next != first);
        Vec::from_iter(std::iter::successors(Some(first), next))
    };
    (0..permutation.len()).map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
}
