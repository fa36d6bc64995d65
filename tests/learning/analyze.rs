use fliptile::analyze::{ChaseTable, chase_table, histogram, summary};
use fliptile::{Board, ErrorKind, Goal, Rules, Shape, Solver, generate};

use crate::slow::{self, grid, preset};

#[test]
fn histograms_and_summaries_equal_a_plain_search() {
    for (rules, goal) in slow::small_puzzles() {
        let pars = slow::pars(&rules, &goal);
        assert_eq!(histogram(&rules, &goal).unwrap(), slow::histogram(&pars), "{rules:?} {goal:?}");
        let summary = summary(&Solver::new(&rules), &goal).unwrap();
        let (solvable, states) = (pars.len() as u64, u64::from(rules.states()));
        assert_eq!(summary.solvable_one_in().to_u64(), Some(slow::all_boards(&rules) / solvable));
        let ways = states.pow(summary.buttons() as u32 + u32::from(goal == Goal::Uniform));
        assert_eq!(summary.solutions().to_u64(), Some(ways / solvable), "{rules:?} {goal:?}");
    }
}

#[test]
fn histograms_that_span_many_rows_of_bits_equal_a_plain_search() {
    for (states, cells) in [(2, 15), (3, 9), (6, 6), (12, 4), (17, 4), (255, 2), (47, 3)] {
        let own = (0..cells).map(|cell| vec![cell]);
        let shared = [(0..cells).collect(), (0..3 * cells).map(|at| at * at % cells).collect()];
        let rules = Rules::custom(Shape::List(cells), own.chain(shared)).states(states).build().unwrap();
        let expected = slow::histogram(&slow::pars(&rules, &Goal::Off));
        assert_eq!(histogram(&rules, &Goal::Off).unwrap(), expected, "{states} states");
    }
}

#[test]
fn the_classic_game_has_its_known_histogram() {
    let counts = histogram(&grid(5, 5), &Goal::Off).unwrap();
    assert_eq!(counts[..8], [1, 25, 300, 2300, 12650, 53130, 176176, 467104]);
    assert_eq!((counts.len() - 1, counts[15], counts.iter().sum::<u64>()), (15, 7350, 1 << 23));
}

#[test]
fn a_histogram_of_too_many_boards_is_refused() {
    for rules in [grid(6, 6), preset("2000"), grid(64, 64), grid(10_000, 10_000)] {
        assert_eq!(histogram(&rules, &Goal::Off).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn figures_past_64_bits_are_exact() {
    let summary = summary(&Solver::new(&grid(79, 79)), &Goal::Uniform).unwrap();
    assert_eq!(summary.solvable_one_in().to_string(), "18446744073709551616");
    assert_eq!(summary.solutions().to_string(), "36893488147419103232");
}

fn press(rules: &Rules, board: Board, button: usize, times: u8) -> Board {
    (0..times).fold(board, |board, _| rules.press(&board, button).unwrap())
}

fn chase(rules: &Rules, mut board: Board, columns: usize) -> Board {
    for button in columns..rules.shape().places() {
        let above = board.get(button - columns).unwrap();
        board = press(rules, board, button, (rules.states() - above) % rules.states());
    }
    board
}

/// Reads the table as its documentation says to.
fn top_row(table: &ChaseTable, seen: &[u8], states: u8) -> Vec<u8> {
    let (mut seen, mut top) = (seen.to_vec(), vec![0; seen.len()]);
    let start = |row: &[u8]| row.iter().position(|&value| value != 0);
    while start(&seen).is_some() {
        let fits =
            |bottom: &[u8]| if table.is_complete() { bottom == seen } else { start(bottom) == start(&seen) };
        let (bottom, presses) = table.entries().find(|(bottom, _)| fits(bottom)).expect("an entry fits");
        for column in 0..top.len() {
            seen[column] = (seen[column] + states - bottom[column]) % states;
            top[column] = (top[column] + presses[column]) % states;
        }
    }
    top
}

#[test]
fn a_player_who_follows_the_chase_table_clears_the_board() {
    let sizes = [(1, 1), (1, 5), (5, 1), (2, 2), (4, 4), (5, 5), (5, 3), (3, 8), (9, 9), (10, 10)];
    let (mut complete, mut bases) = (0, 0);
    for ((rows, columns), states) in sizes.into_iter().flat_map(|size| [2, 3, 4, 6, 12].map(|k| (size, k))) {
        let rules = Rules::grid(rows, columns).states(states).build().unwrap();
        let table = chase_table(&rules).unwrap();
        *(if table.is_complete() { &mut complete } else { &mut bases }) += 1;
        for seed in 0..4 {
            let mut board = chase(&rules, generate::solvable(&rules, &Goal::Off, seed).unwrap(), columns);
            let top = top_row(&table, &slow::states_of(&board)[(rows - 1) * columns..], states);
            for (button, times) in top.into_iter().enumerate() {
                board = press(&rules, board, button, times);
            }
            assert_eq!(chase(&rules, board, columns), rules.filled(0).unwrap(), "{rules:?}");
        }
    }
    assert!(complete > 10 && bases > 10);
}

#[test]
fn rules_that_cannot_be_chased_have_no_chase_table() {
    for name in ["mini", "deluxe-x", "cube", "alien-tiles"] {
        assert_eq!(chase_table(&preset(name)).unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(chase_table(&grid(2, 257)).unwrap_err().kind(), ErrorKind::TooLarge);
}
