//! The usual methods, written as well as they usually are.

use fliptile::{Board, Presses, Rules};

/// The contest method: every first row, on arrays of cells. Returns the count and the presses.
pub fn contest_method(cells: &[Vec<u8>], state: u8) -> Option<(u64, Vec<u8>)> {
    let (rows, columns) = (cells.len(), cells[0].len());
    let (mut presses, mut best) = (vec![vec![0u8; columns]; rows], None::<(u64, Vec<u8>)>);
    let is_wrong = |presses: &[Vec<u8>], row: usize, column: usize| {
        let plus = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].into_iter();
        let pressed = plus.filter_map(|(down, right)| {
            presses.get(row.wrapping_add_signed(down))?.get(column.wrapping_add_signed(right))
        });
        (cells[row][column] + state + pressed.sum::<u8>()) % 2
    };
    for first in 0..1u32 << columns {
        presses.iter_mut().for_each(|row| row.fill(0));
        (0..columns).for_each(|column| presses[0][columns - 1 - column] = (first >> column) as u8 & 1);
        for row in 1..rows {
            for column in 0..columns {
                presses[row][column] = is_wrong(&presses, row - 1, column);
            }
        }
        if (0..columns).all(|column| is_wrong(&presses, rows - 1, column) == 0) {
            let count = presses.iter().flatten().map(|&times| u64::from(times)).sum();
            if best.as_ref().is_none_or(|best| count < best.0) {
                best = Some((count, presses.concat()));
            }
        }
    }
    best
}

/// The fewest presses, by XOR and the processor's population count over all 2^d solutions of 39 x 39.
pub fn gray_walk(solution: &Presses, quiet: &[Presses]) -> u64 {
    type Packed = [u64; 24];

    #[inline(always)]
    fn walk(mut current: Packed, quiet: &[Packed]) -> u32 {
        let mut best = current.iter().map(|word| word.count_ones()).sum();
        for step in 1..1u64 << quiet.len() {
            let mut count = 0;
            for (word, change) in current.iter_mut().zip(&quiet[step.trailing_zeros() as usize]) {
                *word ^= change;
                count += word.count_ones();
            }
            best = count.min(best);
        }
        best
    }

    let pack = |presses: &Presses| {
        let mut words: Packed = [0; 24];
        presses.signed_buttons().for_each(|(button, _)| words[button / 64] |= 1 << (button % 64));
        words
    };
    let quiet: Vec<Packed> = quiet.iter().map(pack).collect();
    with_wide_instructions(
        #[inline(always)]
        || walk(pack(solution), &quiet).into(),
    )
}

/// Some solution, by Gaussian elimination on the whole matrix, with 64 entries in a word.
pub fn dense_elimination(rules: &Rules, board: &Board) -> Presses {
    let size = rules.shape().places();
    let mut matrix = vec![vec![0u64; size / 64 + 1]; size];
    let mut set = |cell: usize, column: usize| matrix[cell][column / 64] ^= 1 << (column % 64);
    (0..size).for_each(|button| rules.steps_of(button).into_iter().for_each(|(cell, _)| set(cell, button)));
    (0..size).filter(|&cell| board.get(cell) == Some(1)).for_each(|cell| set(cell, size));
    let has = |row: &[u64], column: usize| (row[column / 64] >> (column % 64)) & 1 == 1;
    let mut pivots = Vec::new();
    with_wide_instructions(
        #[inline(always)]
        || {
            for column in 0..size {
                let top = pivots.len();
                let Some(found) = (top..size).find(|&row| has(&matrix[row], column)) else { continue };
                matrix.swap(top, found);
                let pivot_row = matrix[top][column / 64..].to_vec();
                for (at, row) in matrix.iter_mut().enumerate() {
                    if at != top && has(row, column) {
                        row[column / 64..]
                            .iter_mut()
                            .zip(&pivot_row)
                            .for_each(|(word, pivot)| *word ^= pivot);
                    }
                }
                pivots.push(column);
            }
        },
    );
    let mut times = vec![0; size];
    pivots.into_iter().zip(&matrix).for_each(|(button, row)| times[button] = u8::from(has(row, size)));
    Presses::new(rules.shape(), times).unwrap()
}

/// A rival gets AVX2 and the population count too, as it would from `-march=native`.
fn with_wide_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: both features were just detected.
        #[allow(unsafe_code)]
        return unsafe { enabled(work) };
    }
    work()
}
