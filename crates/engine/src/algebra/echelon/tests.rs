use super::*;
use crate::algebra::simd;
use crate::testing::Random;

/// Rows, a bound on the rank, and columns: on either side of the edges of words and of slabs.
const SIZES: [(usize, usize, usize); 14] = [
    (1, 1, 1),
    (5, 3, 63),
    (63, 63, 63),
    (64, 64, 64),
    (65, 70, 65),
    (130, 20, 127),
    (127, 140, 128),
    (128, 126, 129),
    (129, 129, 1025),
    (700, 505, 511),
    (512, 520, 512),
    (513, 520, 513),
    (400, 330, 2200),
    (1100, 1030, 1090),
];

fn reduce_bit_by_bit(matrix: &mut BitMatrix) -> Vec<usize> {
    let mut pivots = Vec::new();
    for column in 0..matrix.columns() {
        let top = pivots.len();
        let Some(found) = (top..matrix.rows()).find(|&row| matrix.get(row, column)) else { continue };
        matrix.swap_rows(top, found);
        for row in (0..matrix.rows()).filter(|&row| row != top) {
            if matrix.get(row, column) {
                matrix.add_row(row, top);
            }
        }
        pivots.push(column);
    }
    pivots
}

fn sum_of_rows(matrix: &BitMatrix, choice: &[u64]) -> Vec<u64> {
    let mut sum = vec![0; matrix.stride()];
    matrix.add_chosen_rows(choice, &mut sum);
    sum
}

/// Each size three times: with no gaps among the pivots, with a few, and with many.
fn matrices(random: &mut Random) -> Vec<BitMatrix> {
    let mut matrices = Vec::new();
    for (rows, rank, columns) in SIZES {
        for gaps in [0, columns / 30, columns] {
            let (mut left, mut right) = (random.matrix(rows, rank), random.matrix(columns, rank));
            for _ in 0..gaps {
                let (copy, of) = (random.below(columns), random.below(columns));
                let source = right.row(of).to_vec();
                right.row_mut(copy).copy_from_slice(&source);
                left.row_mut(random.below(rows)).fill(0);
            }
            let right = right.transposed();
            let matrix = product(&left, &right, &|| false).unwrap();
            assert!((0..rows).all(|row| matrix.row(row) == sum_of_rows(&right, left.row(row))));
            matrices.push(matrix);
        }
    }
    matrices
}

#[test]
fn the_reduced_form_is_that_of_elimination_bit_by_bit() {
    simd::on_each_backend(|| {
        for matrix in matrices(&mut Random::new(3)) {
            let mut slow = matrix.clone();
            let pivots = reduce_bit_by_bit(&mut slow);
            for threads in [1, 3] {
                let preparation = Preparation::new(&|| false, &|_| (), threads);
                assert!(reduced(matrix.clone(), &preparation).unwrap() == (slow.clone(), pivots.clone()));
            }
            let mut basis = Basis::new(matrix.columns());
            assert_eq!((0..matrix.rows()).filter(|&row| basis.insert(matrix.row(row))).count(), pivots.len());
            assert!(pivots.iter().all(|&column| basis.has_pivot(column)));
        }
    });
}

#[test]
fn the_factors_give_back_the_matrix_and_solve_with_it() {
    let mut random = Random::new(4);
    simd::on_each_backend(|| {
        for matrix in matrices(&mut random) {
            let preparation = Preparation::new(&|| false, &|_| (), 1 + random.below(2));
            let ple = Ple::new(Slabs::copy_of(&matrix, &preparation).unwrap(), &preparation).unwrap();
            let (rows, rank) = (matrix.rows(), ple.pivots().len());
            assert_eq!(ple.pivots(), reduce_bit_by_bit(&mut matrix.clone()));

            let mut independent = Basis::new(rows);
            for row in 0..rows {
                let original = ple.original_rows(bits::pack((0..rows).map(|at| at == row)).into_vec());
                let sum = sum_of_rows(&matrix, &original);
                assert_eq!(bits::first_one(&sum), ple.pivots().get(row).copied());
                assert!(row >= rank || (0..sum.len()).all(|word| sum[word] == ple.echelon_word(row, word)));
                assert!(independent.insert(&original));
            }

            let member = sum_of_rows(&matrix, random.matrix(1, rows).row(0));
            let mut rest = member.clone();
            let original = ple.original_rows(ple.reduce(&mut rest, rank));
            assert_eq!((bits::first_one(&rest), sum_of_rows(&matrix, &original)), (None, member));

            let mut weights = random.matrix(1, matrix.columns());
            ple.make_orthogonal(weights.row_mut(0), rank);
            assert!((0..rows).all(|row| !bits::dot(matrix.row(row), weights.row(0))));
        }
    });
}

#[test]
fn a_dual_basis_exists_just_for_independent_rows() {
    let (mut random, mut found) = (Random::new(5), 0);
    for size in [1, 63, 64, 65, 127, 128, 129, 260].repeat(8) {
        let basis = random.matrix(size, size);
        let dual = dual_basis(&basis, &|| false);
        assert_eq!(dual.is_some(), reduce_bit_by_bit(&mut basis.clone()).len() == size);
        let Some(dual) = dual else { continue };
        assert!((0..size).all(|i| (0..size).all(|j| bits::dot(dual.row(i), basis.row(j)) == (i == j))));
        found += 1;
    }
    assert!(found > 8);
}
