use fliptile::analyze::{ChaseTable, chase_table, histogram, summary};
use fliptile::tasks::{AnalyzeRequest, analyze_rules};
use fliptile::{Budget, ErrorKind, Goal, Rules, Solver, Surface};

use crate::model::{Cells, Dice, Layout, Model, Settings, Stencil, count};
use crate::slow::{self, Small, grid, preset};

#[test]
fn histograms_and_summaries_equal_a_plain_search() {
    for puzzle @ Small { model, goal, pars } in slow::small_puzzles() {
        assert_eq!(histogram(&model.rules, goal).unwrap(), slow::histogram(pars), "{puzzle}");
        let summary = summary(&Solver::new(&model.rules), goal).unwrap();
        assert_eq!(summary.solvable_one_in().to_u64(), Some(model.boards() / pars.len() as u64), "{puzzle}");
        let solutions = model.solutions(&model.endings(goal)[0], goal).len();
        assert_eq!(summary.solutions().to_u64(), Some(solutions as u64), "{puzzle}");
        let (cells, buttons) = (model.cells().count(), model.buttons.iter().flatten().count());
        assert_eq!((summary.cells(), summary.buttons()), (cells as u64, buttons as u64));
    }
}

#[test]
fn histograms_that_span_many_rows_of_bits_equal_a_plain_search() {
    let alike =
        [(2, 15), (3, 9), (6, 6), (12, 4), (17, 4), (255, 2), (47, 3)].map(|(k, cells)| vec![k; cells]);
    let mixed = [vec![16, 27, 25, 5], vec![251, 250]];
    for (index, states) in alike.into_iter().chain(mixed).enumerate() {
        let cells = states.len();
        let own = (0..cells).map(|cell| vec![(cell, 1)]);
        let every_cell = (0..cells).map(|cell| (cell, 1)).collect();
        let uneven = (0..3 * cells).map(|at| (at * at % cells, -1)).collect();
        let layout = Layout::Table { buttons: own.chain([every_cell, uneven]).collect() };
        let settings = Settings::new(layout, states.into_iter().map(Some).collect());
        let puzzle = Small::new(Settings { two_way: index % 2 == 1, ..settings }, Goal::Off);
        assert_eq!(
            histogram(&puzzle.model.rules, &Goal::Off).unwrap(),
            slow::histogram(&puzzle.pars),
            "{puzzle}"
        );
    }
}

#[test]
fn a_uniform_goal_for_cells_that_differ_is_refused() {
    let rules = Rules::grid(1, 2).cell_states([2, 3]).build().unwrap();
    assert_eq!(histogram(&rules, &Goal::Uniform).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(summary(&Solver::new(&rules), &Goal::Uniform).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn the_classic_game_has_its_known_histogram() {
    let counts = histogram(&grid(5, 5), &Goal::Off).unwrap();
    assert_eq!(counts[..8], [1, 25, 300, 2300, 12650, 53130, 176176, 467104]);
    assert_eq!((counts.len() - 1, counts[15], counts.iter().sum::<u64>()), (15, 7350, 1 << 23));
}

#[test]
fn a_histogram_of_too_many_boards_is_refused() {
    for rules in [grid(9, 9), grid(10, 10), preset("2000"), grid(64, 64), grid(10_000, 10_000)] {
        assert_eq!(histogram(&rules, &Goal::Off).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn with_no_quiet_pattern_a_histogram_is_of_binomial_coefficients() {
    let counts = histogram(&grid(6, 6), &Goal::Off).unwrap();
    assert_eq!(
        (counts.len(), counts[2], counts[18], counts.iter().sum()),
        (37, 630, 9_075_135_300, 1u64 << 36)
    );

    let (rules, request) = (grid(10, 10), AnalyzeRequest { histogram: true, ..Default::default() });
    let solver = Solver::new(&rules);
    let report = analyze_rules(&rules, &Goal::Off, request, &Budget::default(), || Ok(&solver)).unwrap();
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!([&json["histogram"][1], &json["histogram"][50]], ["100", "100891344545564193334812497256"]);
    assert_eq!(report.worst_case, Some(100));
}

#[test]
fn figures_past_64_bits_are_exact() {
    let summary = summary(&Solver::new(&grid(79, 79)), &Goal::Uniform).unwrap();
    assert_eq!(summary.solvable_one_in().to_string(), "18446744073709551616");
    assert_eq!(summary.solutions().to_string(), "36893488147419103232");
}

/// The bottom row that is left when this top row is pressed and chased.
fn chase(model: &Model, cells: &mut Cells, top: &[u8]) -> Vec<u8> {
    for button in 0..cells.len() {
        let times =
            top.get(button).map_or_else(|| -i32::from(cells[button - top.len()]), |&times| times.into());
        model.press(cells, button, times);
    }
    cells[cells.len() - top.len()..].into()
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
    let (mut complete, mut bases, mut dice) = (0, 0, Dice::new(1));
    for ((rows, columns), states) in sizes.into_iter().flat_map(|size| [2, 3, 4, 6, 12].map(|k| (size, k))) {
        let surface = dice.one_in(3).then_some(Surface::Cylinder);
        let layout = Layout::Grid { rows, columns, stencil: Stencil::Named("plus"), surface };
        let (two_way, neighbours_only) = (dice.one_in(2), dice.one_in(3));
        let model = Model::new(Settings {
            layout,
            two_way,
            neighbours_only,
            ..Settings::grid(rows, columns, states)
        });
        let table = chase_table(&model.rules).unwrap();
        *(if table.is_complete() { &mut complete } else { &mut bases }) += 1;
        for _ in 0..4 {
            let mut cells = model.scrambled(&Goal::Off, &mut dice);
            let seen = chase(&model, &mut cells, &vec![0; columns]);
            chase(&model, &mut cells, &top_row(&table, &seen, states));
            assert!(cells.iter().all(|&state| state == 0), "{:?}", model.settings);
        }
    }
    assert!(complete > 10 && bases > 10);
}

#[test]
fn a_complete_chase_table_has_the_fewest_presses_either_way() {
    for two_way in [false, true] {
        let model = Model::new(Settings { two_way, ..Settings::grid(2, 3, 5) });
        let presses = |top: &[u8]| count(&model.shortest(&top.iter().map(|&times| times.into()).collect()));
        let table = chase_table(&model.rules).unwrap();
        assert!(table.is_complete() && table.entries().len() < 124, "some top rows must act alike");
        for other in (0..125).map(|code| [code / 25, code / 5 % 5, code % 5]) {
            let effect = chase(&model, &mut vec![0; 6], &other);
            let cleared = Vec::from_iter(effect.iter().map(|state| (5 - state) % 5));
            assert!(presses(&top_row(&table, &cleared, 5)) <= presses(&other), "{other:?}");
        }
    }
}

#[test]
fn rules_that_cannot_be_chased_have_no_chase_table() {
    for name in ["mini", "deluxe-x", "cube", "alien-tiles"] {
        assert_eq!(chase_table(&preset(name)).unwrap_err().kind(), ErrorKind::Invalid);
    }
    let square = || Rules::grid(2, 2);
    let uneven = [square().broken([0]), square().ignored([0]), square().cell_states([2, 3, 2, 2])];
    for rules in uneven.into_iter().chain([square().surface(Surface::Moebius)]) {
        assert_eq!(chase_table(&rules.build().unwrap()).unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(chase_table(&grid(2, 257)).unwrap_err().kind(), ErrorKind::TooLarge);
}
