//! Ordered-statistics decoding (Fossorier and Lin, 1995): a light solution where no proof is in reach.
//!
//! Any d buttons with independent columns fix a solution. So guess the presses, sort the buttons by how far the guess
//! can be trusted, and take the solution that agrees with it on the first d independent ones. If the guess is right on
//! those few, that is the very solution that made the board.

use std::ops::ControlFlow;

use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::coset::{Choice, Coset};
use crate::algebra::echelon;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::minimize::tanner::Tanner;

/// With two states, the d buttons are sought among this many times d.
const CANDIDATES: usize = 16;
/// A cell that the guess leaves wrong counts for this many that were only wrong at the start.
const UPSET: f32 = 16.0;
/// Doubt spreads from cells to their buttons so many times, each time with this much less weight.
const SPREADS: usize = 3;
const FADING: f32 = 0.5;

/// The buttons, those with the fewest wrong cells near them first. `residual` is what the guess leaves of the `need`.
pub(in crate::minimize) fn by_trust(graph: &impl Tanner, need: &[Residue], residual: &[Residue]) -> Vec<u32> {
    let is_wrong = |residue: Residue| f32::from(u8::from(residue != 0));
    let wrong = Vec::from_iter(
        need.iter().zip(residual).map(|(&need, &left)| is_wrong(need) + UPSET * is_wrong(left)),
    );
    let (mut of_cells, mut of_buttons) = (wrong.clone(), vec![0.0; graph.buttons()]);
    for spread in 1..=SPREADS {
        for (button, doubt) in of_buttons.iter_mut().enumerate() {
            *doubt = mean(graph.cells_of(button).map(|(cell, _)| of_cells[cell]));
        }
        for (cell, doubt) in of_cells.iter_mut().enumerate().filter(|_| spread < SPREADS) {
            *doubt = wrong[cell] + FADING * mean(graph.buttons_of(cell).map(|button| of_buttons[button]));
        }
    }
    // Numbers that are not negative are in the order of their bits.
    let numbered = of_buttons.iter().zip(0..).filter(|(doubt, _)| !doubt.is_nan());
    let mut keys =
        Vec::from_iter(numbered.map(|(doubt, button): (_, u64)| u64::from(doubt.to_bits()) << 32 | button));
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32).collect()
}

/// Not a number, if there are none.
fn mean(numbers: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / count
}

/// The member that agrees with the guess on the first independent buttons of this order, and how many buttons that
/// took. `None` if it was stopped.
pub(in crate::minimize) fn binary(
    coset: Coset,
    order: &[u32],
    guess: &[Residue],
    stop: Stop,
) -> Option<(Choice, usize)> {
    let dimension = coset.span.dimension();
    let order = &order[..order.len().min(CANDIDATES * dimension)];
    let mut places = Vec::from_iter(order.iter().map(|&button| button as usize).zip(0..));
    places.sort_unstable();
    // Each pattern on those buttons, and after them a record of which patterns have been added to it.
    let (mut rows, mut rest, mut first) =
        (BitMatrix::zeros(dimension, order.len() + dimension), &places[..], 0);
    (0..dimension).for_each(|row| rows.flip(row, order.len() + row));
    let ended = coset.span.each_block(&mut |block| {
        let (inside, end);
        end = first + 64 * block.stride();
        (inside, rest) = rest.split_at(rest.partition_point(|&(button, _)| button < end));
        for row in 0..dimension {
            let (pattern, gathered) = (block.row(row), rows.row_mut(row));
            for &(button, place) in inside {
                gathered[place / 64] |= u64::from(bits::get(pattern, button - first)) << (place % 64);
            }
        }
        first = end;
        if stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    ended.continue_value()?;
    let (rows, mut pivots) = echelon::reduced(rows, &Preparation::silent(stop)).ok()?;
    pivots.retain(|&place| place < order.len());
    let differs = |button: usize| bits::get(coset.base, button) != (guess[button] == 1);
    let mut sum = vec![0; rows.stride()];
    for (row, _) in pivots.iter().enumerate().filter(|&(_, &place)| differs(order[place] as usize)) {
        bits::xor_into(&mut sum, rows.row(row));
    }
    let choice = Choice(bits::pack((0..dimension).map(|row| bits::get(&sum, order.len() + row))));
    Some((choice, pivots.last()? + 1))
}

/// The same for `base` + span(`rows`), modulo any k, as the value of each button.
pub(in crate::minimize) fn modular(
    modulus: Modulus,
    (base, rows): (&[Residue], &[Band]),
    order: &[u32],
    guess: &[Residue],
    stop: Stop,
) -> Option<(Vec<Residue>, usize)> {
    // The buttons that the order leaves out must still change with the others.
    let mut is_listed = vec![false; base.len()];
    order.iter().for_each(|&button| is_listed[button as usize] = true);
    let others = (0..base.len()).filter(|&button| !is_listed[button]);
    let order = Vec::from_iter(order.iter().map(|&button| button as usize).chain(others));
    let reordered = |row: &Band| Band::new(0, order.iter().map(|&button| row.get(button)).collect());
    let form = Howell::of(modulus, rows.iter().map(reordered), stop)?;
    let mut excess =
        Vec::from_iter(order.iter().map(|&button| modulus.subtract(base[button], guess[button])));
    for row in form.rows() {
        let times = modulus.negative(excess[row.start] / row.entries[0]);
        modulus.add_multiple(&mut excess[row.start..], &row.entries, times);
    }
    let mut values = guess.to_vec();
    order
        .iter()
        .zip(excess)
        .for_each(|(&button, excess)| values[button] = modulus.add(guess[button], excess));
    Some((values, form.rows().last()?.start + 1))
}
