//! Pressing on a plain rectangle, a word at a time.

use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::simd;

/// The board after these presses.
pub(super) fn after(before: &BitMatrix, pressed: &BitMatrix) -> BitMatrix {
    let (mut after, outside) = (before.clone(), vec![0; pressed.stride()]);
    simd::widened(
        #[inline(always)]
        || {
            for row in 0..pressed.rows() {
                let cells = &mut after.row_mut(row)[..outside.len()];
                each_flipped_word(pressed, row, &outside, |at, flipped, _| cells[at] ^= flipped);
            }
        },
    );
    after
}

pub(super) fn flips_the_corner(pressed: &BitMatrix) -> bool {
    let below = pressed.rows() > 1 && pressed.get(1, 0);
    ((pressed.words()[0] & 0b11).count_ones() == 1) != below
}

/// Whether these presses flip just the cells in which two boards differ, or, if `lit`, just the others.
/// A missing board is all off.
pub(super) fn flips_just<'a>(pressed: &BitMatrix, boards: [Option<&'a BitMatrix>; 2], lit: bool) -> bool {
    let (fill, mut wrong) = (u64::from(lit).wrapping_neg(), 0);
    if pressed.stride() == 1 {
        let (words, boards) = (pressed.words(), boards.map(|board| board.map_or(&[][..], BitMatrix::words)));
        let word = |words: &[u64], row: usize| words.get(row).copied().unwrap_or(0);
        for (row, &own) in words.iter().enumerate() {
            let flipped =
                own ^ (own << 1) ^ (own >> 1) ^ word(words, row.wrapping_sub(1)) ^ word(words, row + 1);
            wrong |= flipped ^ word(boards[0], row) ^ word(boards[1], row) ^ fill;
        }
        return wrong & bits::last_word_mask(pressed.columns()) == 0;
    }
    let outside = vec![0; pressed.stride()];
    simd::widened(
        #[inline(always)]
        || {
            let mut wrong = 0;
            for row in 0..pressed.rows() {
                let row_of =
                    |board: Option<&'a BitMatrix>| board.map(|board| &board.row(row)[..outside.len()]);
                let first = row_of(boards[0]).unwrap_or(&outside);
                let mut compare =
                    |at: usize, flipped: u64, cells: u64| wrong |= (flipped ^ first[at] ^ fill) & cells;
                match row_of(boards[1]) {
                    None => each_flipped_word(pressed, row, &outside, compare),
                    Some(second) => each_flipped_word(pressed, row, &outside, |at, flipped, cells| {
                        compare(at, flipped ^ second[at], cells)
                    }),
                }
            }
            wrong == 0
        },
    )
}

/// Visits each word of a row, with its cells that the presses flip, and all its cells. `outside` is a
/// row of zeros.
#[inline(always)]
fn each_flipped_word(
    pressed: &BitMatrix,
    row: usize,
    outside: &[u64],
    mut visit: impl FnMut(usize, u64, u64),
) {
    let (stride, mask) = (outside.len(), bits::last_word_mask(pressed.columns()));
    let above = &(if row > 0 { pressed.row(row - 1) } else { outside })[..stride];
    let below = &(if row + 1 < pressed.rows() { pressed.row(row + 1) } else { outside })[..stride];
    let (own, last) = (&pressed.row(row)[..stride], stride - 1);
    let within = |at: usize| above[at] ^ below[at] ^ own[at] ^ (own[at] << 1) ^ (own[at] >> 1);
    if last == 0 {
        return visit(0, within(0) & mask, mask);
    }
    visit(last, (within(last) ^ (own[last - 1] >> 63)) & mask, mask);
    visit(0, within(0) ^ (own[1] << 63), u64::MAX);
    for at in 1..last {
        visit(at, within(at) ^ (own[at - 1] >> 63) ^ (own[at + 1] << 63), u64::MAX);
    }
}
