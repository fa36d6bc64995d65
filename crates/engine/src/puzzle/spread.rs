//! A stencil applied to a whole board at once: A x and its transpose, in a time that does not grow with a press.
//!
//! A drawn stencil adds a shifted copy of each row for each offset. A block, a rook's move and a line are signed
//! sums of a few rectangles, so A = S D: D puts each rectangle's [corners](GridWiring::corners) in a table, and S
//! takes that table's prefix sums along both axes (a summed-area table).

use super::holes;
use super::rules::Rules;
use super::shape::ShapeExt;
use super::stencil::Offset;
use super::wiring::GridWiring;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd;

/// How far these presses advance each place, modulo the rules' modulus. They are 0 where there is no button.
pub(super) fn turns(rules: &Rules, grid: &GridWiring, presses: &[Residue]) -> Vec<Residue> {
    let (shape, modulus) = (rules.shape, Modulus::new(rules.modulus()));
    let mut turns = vec![0; shape.places()];
    if let Some(offsets) = grid.offsets() {
        add_shifted(&mut turns, presses, shape.extent(), &offsets, modulus);
        rules
            .each_seam_wire(&offsets, |button, cell| turns[cell] = modulus.add(turns[cell], presses[button]));
    } else {
        for (button, &times) in presses.iter().enumerate().filter(|&(_, &times)| times != 0) {
            let signed = [times, modulus.negative(times)];
            grid.corners(shape, button, |cell, is_negative| {
                turns[cell] = modulus.add(turns[cell], signed[usize::from(is_negative)]);
            });
        }
        prefix_sums(&mut turns, shape.extent().1, |a, b| modulus.add(a, b));
    }
    holes::places(&rules.holes).for_each(|hole| turns[hole] = 0);
    turns
}

/// For each place of the buttons, the sum of the weights of the cells that it turns. They are 0 in the holes.
pub(super) fn sums(rules: &Rules, grid: &GridWiring, mut weights: Vec<Residue>) -> Vec<Residue> {
    let (shape, modulus) = (rules.shape, Modulus::new(rules.modulus()));
    let mut sums = vec![0; rules.button_shape().places()];
    if let Some(offsets) = grid.offsets() {
        let opposite = Vec::from_iter(offsets.iter().map(|&(down, right)| (-down, -right)));
        add_shifted(&mut sums, &weights, shape.extent(), &opposite, modulus);
        rules
            .each_seam_wire(&offsets, |button, cell| sums[button] = modulus.add(sums[button], weights[cell]));
        holes::places(&rules.no_button).for_each(|place| sums[place] = 0);
    } else {
        suffix_sums(&mut weights, shape.extent().1, |a, b| modulus.add(a, b));
        for (button, sum) in sums.iter_mut().enumerate().filter(|&(button, _)| rules.has_button(button)) {
            grid.corners(shape, button, |cell, is_negative| {
                *sum = modulus
                    .add(*sum, if is_negative { modulus.negative(weights[cell]) } else { weights[cell] });
            });
        }
    }
    sums
}

/// Adds each value of `source` to the places at these offsets from it that are on the board.
fn add_shifted(
    target: &mut [Residue],
    source: &[Residue],
    (rows, columns): (usize, usize),
    offsets: &[Offset],
    modulus: Modulus,
) {
    simd::widened(
        #[inline(always)]
        || {
            for (row, source) in source.chunks_exact(columns).enumerate() {
                for &(down, right) in offsets.iter().filter(|offset| offset.1.unsigned_abs() < columns) {
                    let Some(row) = row.checked_add_signed(down).filter(|&row| row < rows) else { continue };
                    let target = &mut target[row * columns..][right.max(0) as usize..columns];
                    for (target, &value) in target.iter_mut().zip(&source[(-right).max(0) as usize..]) {
                        *target = modulus.add(*target, value);
                    }
                }
            }
        },
    );
}

/// Replaces each entry by the sum of those that are neither below it nor to its right.
fn prefix_sums<T: Copy>(table: &mut [T], columns: usize, add: impl Fn(T, T) -> T) {
    let mut above: &[T] = &[];
    for row in table.chunks_exact_mut(columns) {
        let mut sum = row[0];
        for entry in &mut row[1..] {
            sum = add(sum, *entry);
            *entry = sum;
        }
        row.iter_mut().zip(above).for_each(|(entry, &above)| *entry = add(*entry, above));
        above = row;
    }
}

/// The transpose of [`prefix_sums`]. A rectangle's sum is then the signed sum of its corners.
pub(super) fn suffix_sums<T: Copy>(table: &mut [T], columns: usize, add: impl Fn(T, T) -> T) {
    table.reverse();
    prefix_sums(table, columns, add);
    table.reverse();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::RulesExt;
    use crate::testing::Random;

    #[test]
    fn both_products_equal_those_wire_by_wire() {
        let mut random = Random::new(1);
        for round in 0..3000 {
            let mut rules = random.grid_rules(9);
            if round % 4 == 0 {
                let states = Vec::from_iter((0..rules.cells()).map(|_| [2, 9, 250][random.below(3)]));
                rules = rules.to_builder().cell_states(states).build().unwrap();
            }
            let (grid, modulus) = (rules.grid_wiring().unwrap(), Modulus::new(rules.modulus()));
            let (cells, buttons) = (rules.shape.places(), rules.button_shape().places());
            let mut draw =
                |exists: bool| if exists { random.below(modulus.get().into()) as Residue } else { 0 };
            let presses = Vec::from_iter((0..buttons).map(|button| draw(rules.has_button(button))));
            let weights = Vec::from_iter((0..cells).map(|cell| draw(!holes::is_hole(&rules.holes, cell))));
            let (mut slow_turns, mut slow_sums) = (vec![0; cells], vec![0; buttons]);
            for button in 0..buttons {
                for (cell, _) in rules.steps_of(button) {
                    slow_turns[cell] = modulus.add(slow_turns[cell], presses[button]);
                    slow_sums[button] = modulus.add(slow_sums[button], weights[cell]);
                }
            }
            assert_eq!(turns(&rules, grid, &presses), slow_turns, "{rules:?}");
            assert_eq!(sums(&rules, grid, weights), slow_sums, "{rules:?}");
        }
    }
}
