use fliptile::{Board, Budget, Goal, Outcome, Rules, Shape, Solver};

use crate::{Random, answer, listed, solve};

/// Tries every first row, for each of these final states.
fn by_first_rows(board: &Board, columns: usize, states: &[u8]) -> Option<Vec<u8>> {
    // The first column is the highest bit, so that rows compare in reading order.
    let cells: Vec<u8> = board.values().flatten().collect();
    let rows: Vec<u32> = cells
        .chunks(columns)
        .map(|row| row.iter().fold(0, |bits, &cell| 2 * bits + u32::from(cell)))
        .collect();
    let all = (1 << columns) - 1;
    let (mut best, mut presses) = (None::<(u32, Vec<u32>)>, Vec::new());
    for (&state, first) in states.iter().flat_map(|state| (0..=all).map(move |first| (state, first))) {
        presses.clear();
        let (mut above, mut current) = (0, first);
        for row in &rows {
            presses.push(current);
            (above, current) = (
                current,
                (row ^ (all * u32::from(state)) ^ above ^ current ^ (current << 1) ^ (current >> 1)) & all,
            );
        }
        if current == 0 {
            let found = (presses.iter().map(|row| row.count_ones()).sum(), presses.clone());
            best = best.into_iter().chain([found]).min();
        }
    }
    Some(best?.1.iter().flat_map(|row| (0..columns).rev().map(move |bit| (row >> bit) as u8 & 1)).collect())
}

/// Reads an obstruction as a person would, with no help from the library's own check.
fn assert_obstructs(outcome: &Outcome, board: &Board, columns: usize, states: &[u8]) {
    let Outcome::Impossible(why) = outcome else { return };
    let marks = why.to_bytes();
    for place in 0..marks.len() {
        let beside = |other: usize| if other / columns == place / columns { other } else { usize::MAX };
        let plus = [
            place,
            place.wrapping_sub(columns),
            place + columns,
            beside(place.wrapping_sub(1)),
            beside(place + 1),
        ];
        assert_eq!(plus.iter().filter_map(|&cell| marks.get(cell)).sum::<u8>() % 2, 0);
    }
    for &state in states {
        assert_eq!(why.weights().filter(|&(cell, _)| board.get(cell) != Some(state)).count() % 2, 1);
    }
}

fn assert_equals_first_rows(solver: &Solver, board: &Board, columns: usize, goal: &Goal, states: &[u8]) {
    let outcome = solver.solve(board, goal, &Budget::unlimited()).unwrap();
    assert_eq!(answer(&outcome), by_first_rows(board, columns, states), "{board:?} to {goal:?}");
    assert_obstructs(&outcome, board, columns, states);
}

#[test]
fn every_board_up_to_4_by_4_equals_first_row_enumeration() {
    for (rows, columns) in (1..=4).flat_map(|rows| (1..=4).map(move |columns| (rows, columns))) {
        let solver = Solver::new(&Rules::grid(rows, columns).build().unwrap());
        for bits in 0..1u32 << (rows * columns) {
            let cells = (0..rows * columns).map(|cell| (bits >> cell) as u8 & 1);
            let board = Board::new(Shape::grid(rows, columns), cells).unwrap();
            assert_equals_first_rows(&solver, &board, columns, &Goal::Off, &[0]);
            assert_equals_first_rows(&solver, &board, columns, &Goal::Uniform, &[0, 1]);
        }
    }
}

#[test]
fn seeded_boards_of_every_shape_up_to_16_by_16_equal_first_row_enumeration() {
    let mut random = Random::new(1);
    for (rows, columns) in (1..=16).flat_map(|rows| (1..=16).map(move |columns| (rows, columns))) {
        let rules = Rules::grid(rows, columns).build().unwrap();
        let solver = Solver::new(&rules);
        for board in [
            random.board(&rules),
            random.solvable(&rules),
            random.scrambled(&rules, 4),
            rules.filled(1).unwrap(),
        ] {
            assert_equals_first_rows(&solver, &board, columns, &Goal::Off, &[0]);
            assert_equals_first_rows(&solver, &board, columns, &Goal::On, &[1]);
            assert_equals_first_rows(&solver, &board, columns, &Goal::Uniform, &[0, 1]);
        }
    }
}

#[test]
fn tall_boards_equal_first_row_enumeration() {
    let mut random = Random::new(2);
    for (rows, columns) in
        [(2999, 1), (3000, 1), (1001, 2), (599, 3), (299, 4), (239, 5), (62, 8), (179, 9), (95, 11)]
    {
        let rules = Rules::grid(rows, columns).build().unwrap();
        for board in [random.board(&rules), random.solvable(&rules), rules.filled(1).unwrap()] {
            assert_equals_first_rows(&Solver::new(&rules), &board, columns, &Goal::Uniform, &[0, 1]);
        }
    }
}

#[test]
fn both_reducers_agree_on_small_shapes_around_word_boundaries_and_on_long_thin_boards() {
    let mut random = Random::new(3);
    let small = (1..=12).flat_map(|rows| (1..=12).map(move |columns| (rows, columns)));
    let widths = [62, 63, 64, 65, 66, 127, 128, 129, 191, 192, 193, 254, 257];
    let wide =
        widths.into_iter().flat_map(|columns| [1, 2, 3, 4, 5, 8, 11, 14, 23].map(|rows| (rows, columns)));
    let others = [
        (1, 5000),
        (2, 4999),
        (9, 1199),
        (4, 2499),
        (64, 64),
        (63, 65),
        (129, 64),
        (84, 84),
        (150, 130),
        (30, 92),
    ];
    for (rows, columns) in small.chain(wide).chain(others) {
        let rules = Rules::grid(rows, columns).build().unwrap();
        let (plain, general) = (Solver::new(&rules), Solver::new(&listed(&rules)));
        assert_eq!(plain.nullity(), general.nullity(), "{rows} x {columns}");
        let target = Goal::Board(random.solvable(&rules));
        for (board, goal) in [
            (random.board(&rules), Goal::Uniform),
            (random.solvable(&rules), target),
            (random.board(&rules), Goal::On),
        ] {
            let [a, b] =
                [&plain, &general].map(|solver| solver.solve(&board, &goal, &Budget::unlimited()).unwrap());
            assert_eq!(answer(&a), answer(&b), "{rows} x {columns}");
            assert_eq!(a.solution(), b.solution());
            assert_obstructs(&a, &board, columns, if goal == Goal::Uniform { &[0, 1] } else { &[1] });
            assert_obstructs(&b, &board, columns, if goal == Goal::Uniform { &[0, 1] } else { &[1] });
        }
    }
}

#[test]
fn a_board_and_its_transpose_take_the_same_number_of_presses() {
    let mut random = Random::new(4);
    for (rows, columns) in [(19, 399), (29, 89), (39, 119), (5, 1025), (32, 65)] {
        let rules = Rules::grid(rows, columns).build().unwrap();
        let board = random.solvable(&rules);
        let cells = (0..rows * columns).map(|place| board.get(place % rows * columns + place / rows));
        let turned = Board::new(Shape::grid(columns, rows), cells).unwrap();
        let count = |board: &Board| {
            crate::proved(&Rules::for_board(board).build().unwrap(), board, &Goal::Off).count()
        };
        assert_eq!(count(&board), count(&turned));
    }
}

#[test]
fn quiet_patterns_change_nothing_and_begin_in_different_places() {
    for (rows, columns) in [(4, 4), (61, 61), (79, 79), (123, 123), (19, 259), (64, 64)] {
        let rules = Rules::grid(rows, columns).build().unwrap();
        let (solver, blank) = (Solver::new(&rules), rules.filled(0).unwrap());
        let mut firsts = Vec::new();
        for pattern in solver.quiet_patterns().unwrap() {
            assert_eq!(listed(&rules).apply(&blank, &pattern).unwrap(), blank);
            firsts.push(pattern.signed_buttons().next().unwrap().0);
        }
        assert!(firsts.into_iter().rev().eq(0..solver.nullity().unwrap()));
    }
}

#[test]
fn large_boards_are_solved_or_refuted() {
    let mut random = Random::new(5);
    for (rows, columns) in [(1000, 1000), (1023, 1025), (991, 991), (300, 4199)] {
        let rules = Rules::grid(rows, columns).build().unwrap();
        let (board, solver) = (random.board(&rules), Solver::new(&rules));
        assert_obstructs(&solver.solve(&board, &Goal::Off, &Budget::any()).unwrap(), &board, columns, &[0]);
        let light = random.scrambled(&rules, 40);
        assert!(
            answer(&solve(&rules, &light, &Goal::Off)).unwrap().iter().filter(|&&times| times == 1).count()
                <= 40
        );
    }
}
