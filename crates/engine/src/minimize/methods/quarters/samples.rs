//! Terms for the tests, and their lightest choices by brute force.

use crate::algebra::affine::{self, Affine};
use crate::algebra::bits::{BitMatrix, words_for};
use crate::minimize::terms::Terms;
use crate::testing::Random;

/// The symmetries of a square, numbered by whether they mirror the columns, mirror the rows and transpose.
pub(in crate::minimize) const SUBGROUPS: [&[usize]; 10] =
    [&[], &[1], &[2], &[3], &[4], &[7], &[1, 2, 3], &[3, 4, 7], &[3, 5, 6], &[1, 2, 3, 4, 5, 6, 7]];

pub(in crate::minimize) fn vector(random: &mut Random, length: usize) -> u128 {
    affine::from_words(&[random.word(), random.word()]) % (1 << length)
}

pub(in crate::minimize) fn terms(dimension: usize, terms: &[(u128, i64, u8)]) -> Terms {
    let words = terms
        .iter()
        .flat_map(|term| [term.0 as u64, (term.0 >> 64) as u64].into_iter().take(words_for(dimension)));
    let columns = BitMatrix::from_words(terms.len(), dimension, Vec::from_iter(words));
    let (counts, groups) = terms.iter().map(|term| (term.1, term.2)).unzip();
    Terms { columns, counts, groups, symmetries: Vec::new() }
}

/// Quarters that span random spaces of these ranks, with `extra` terms beyond a basis.
pub(in crate::minimize) fn of_ranks(
    random: &mut Random,
    dimension: usize,
    ranks: [usize; 4],
    extra: usize,
    largest: usize,
) -> Terms {
    loop {
        let mut all = Vec::new();
        for (rank, group) in ranks.into_iter().zip(0..) {
            let span = Affine::linear((0..rank).map(|_| vector(random, dimension)));
            for term in 0..rank + extra {
                let column = span.apply(if term < rank { 1 << term } else { vector(random, rank) });
                all.push((column, (1 + random.below(largest) as i64) * [1, -1][random.below(2)], group));
            }
        }
        all.retain(|term| term.0 != 0);
        let mut span = affine::Echelon::default();
        if all.iter().filter(|term| span.insert(term.0)).count() == dimension {
            return terms(dimension, &all);
        }
    }
}

/// The solutions of a random square board that has these symmetries. All seven are given as hints.
pub(in crate::minimize) fn square(random: &mut Random, side: usize, subgroup: &[usize]) -> Terms {
    // Each button's press, as a sum of the presses of the first row.
    let mut rows = vec![vec![0u128; side], Vec::from_iter((0..side).map(|column| 1 << column))];
    for row in 1..=side {
        let around = |column: usize| {
            rows[row][column.saturating_sub(1)..side.min(column + 2)].iter().fold(0, |a, b| a ^ b)
        };
        rows.push((0..side).map(|column| rows[row - 1][column] ^ around(column)).collect());
    }
    let kernel = Affine::linear(Affine::linear(rows[side + 1].clone()).transposed(side).echelon().kernel);
    let column = |cell: usize| kernel.apply_transpose(rows[1 + cell / side][cell % side]);
    let image = |symmetry: usize, cell: usize| {
        let [row, column] =
            if symmetry & 4 == 0 { [cell / side, cell % side] } else { [cell % side, cell / side] };
        let mirror = |place: usize, bit: usize| if symmetry & bit == 0 { place } else { side - 1 - place };
        side * mirror(row, 2) + mirror(column, 1)
    };

    let (coins, shift) = (random.matrix(1, side * side), vector(random, kernel.dimension()));
    let is_pressed = |cell: usize, choice: u128| {
        let least = subgroup.iter().map(|&symmetry| image(symmetry, cell)).fold(cell, usize::min);
        coins.get(0, least) != affine::dot(column(cell), choice ^ shift)
    };
    let first_row = |symmetry, choice| {
        (0..side).fold(0, |row, cell| row | u128::from(is_pressed(image(symmetry, cell), choice)) << cell)
    };
    let echelon = kernel.echelon();
    let hint = |symmetry| {
        Affine::from_fn(kernel.dimension(), |choice| {
            echelon.divide(first_row(symmetry, choice) ^ first_row(0, 0)).preimage
        })
    };
    let term = |cell: usize| {
        (
            column(cell),
            if is_pressed(cell, 0) { -1 } else { 1 },
            (cell / side % 2 * 2 + cell % side % 2) as u8,
        )
    };
    let all = Vec::from_iter((0..side * side).map(term).filter(|term| term.0 != 0));
    Terms { symmetries: (1..8).map(hint).collect(), ..terms(kernel.dimension(), &all) }
}

/// The least weight, and all the choices that have it, by a textbook Walsh-Hadamard transform.
pub(in crate::minimize) fn brute_force(terms: &Terms) -> (u64, Vec<u128>) {
    let mut depths = vec![0; 1 << terms.dimension()];
    terms
        .columns
        .words()
        .iter()
        .zip(&terms.counts)
        .for_each(|(&column, count)| depths[column as usize] += count);
    for _ in 0..terms.dimension() {
        let (low, high) = depths.split_at(depths.len() / 2);
        depths = low.iter().zip(high).flat_map(|(low, high)| [low + high, low - high]).collect();
    }
    let deepest = depths.iter().max().unwrap();
    let ties =
        Vec::from_iter((0..).zip(&depths).filter(|(_, depth)| *depth == deepest).map(|(choice, _)| choice));
    (terms.weigh(&[ties[0] as u64]), ties)
}
