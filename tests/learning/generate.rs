use std::collections::HashSet;

use fliptile::generate::{self, Generator};
use fliptile::{Board, Budget, Error, ErrorKind, Goal, Only, Rules, Shape, Solver};

use crate::model::{Dice, Layout, Model, Settings, cells_of, count};
use crate::slow::{self, Small, grid, preset};

pub fn levels(request: Generator, count: u64) -> Result<Vec<Board>, Error> {
    let levels: Vec<Board> = request.levels(count)?.collect::<Result<_, _>>()?;
    assert_eq!(levels.iter().collect::<HashSet<_>>().len() as u64, count);
    Ok(levels)
}

/// The par of a plain grid, by trying every first row.
fn par_by_first_rows(rules: &Rules, board: &Board) -> Option<u64> {
    let Shape::Grid { rows, columns } = rules.shape() else { unreachable!() };
    let (states, start) = (rules.states(), cells_of(board));
    let buttons: Vec<_> = (0..rows * columns).map(|button| rules.steps_of(button)).collect();
    let count_from = |first_row: usize| {
        let (mut cells, mut count) = (start.clone(), 0);
        for (button, reached) in buttons.iter().enumerate() {
            let times = match button.checked_sub(columns) {
                Some(above) => (states - cells[above]) % states,
                None => (first_row / usize::from(states).pow(button as u32) % usize::from(states)) as u8,
            };
            reached.iter().for_each(|&(cell, _)| cells[cell] = (cells[cell] + times) % states);
            count += u64::from(times);
        }
        cells.iter().all(|&cell| cell == 0).then_some(count)
    };
    (0..usize::from(states).pow(columns as u32)).filter_map(count_from).min()
}

#[test]
fn levels_have_their_par_up_to_the_worst_case() {
    let cases = [(grid(4, 4), 0..=7), (grid(5, 5), 0..=15), (preset("2000"), 0..=21), (grid(6, 6), 30..=35)];
    for (rules, pars) in cases.into_iter().chain([(grid(9, 9), 33..=35)]) {
        let solver = Solver::new(&rules);
        for par in pars {
            for board in
                levels(Generator::new(&solver).presses(par).seed(par), if par == 0 { 1 } else { 5 }).unwrap()
            {
                assert_eq!(par_by_first_rows(&rules, &board), Some(par), "{board:?}");
            }
        }
    }
}

#[test]
fn every_board_of_each_kind_can_be_had_and_no_more() {
    for puzzle @ Small { model, goal, pars } in slow::small_puzzles() {
        let solver = Solver::new(&model.rules);
        let request = Generator::new(&solver).goal(goal.clone());
        let check = |request: Generator, exist: u64, fits: &dyn Fn(Option<u64>) -> bool| {
            if exist > 0 {
                for cells in levels(request.clone(), exist).unwrap().iter().map(cells_of) {
                    assert!(fits(puzzle.par(&cells)) && cells == model.essence(&cells), "{cells:?} {puzzle}");
                }
            }
            assert_eq!(request.levels(exist + 1).unwrap_err().kind(), ErrorKind::Invalid, "{puzzle}");
        };
        check(request.clone(), pars.len() as u64, &|par| par.is_some());
        if model.boards() < 300 {
            check(request.clone().impossible(), model.boards() - pars.len() as u64, &|par| par.is_none());
        }
        let counts = slow::histogram(pars);
        for (par, exist) in (0..).zip(counts.iter().copied().chain([0])).step_by(1 + counts.len() / 20) {
            check(request.clone().presses(par), exist, &|found| found == Some(par));
        }
        let drawn = generate::solvable(&model.rules, goal, 1).unwrap();
        assert!(pars.contains_key(&cells_of(&drawn)), "{puzzle}");
    }
}

/// The oracle can solve one board of a small puzzle beside idle cells, which make it too large to list.
#[test]
fn the_search_reaches_each_par_and_the_bounds_refuse_none_that_exists() {
    const IDLE: usize = 6000;
    let (mut dice, mut reached) = (Dice::new(4), 0);
    for Small { model, goal, pars } in slow::small_puzzles().iter().filter(|puzzle| puzzle.goal == Goal::Off)
    {
        let Layout::Table { buttons } = &model.settings.layout else { continue };
        if model.settings.neighbours_only || reached >= 25 {
            continue;
        }
        let mut settings = model.settings.clone();
        settings.states.extend([settings.states[0]; IDLE]);
        settings.broken.extend(buttons.len()..buttons.len() + IDLE);
        settings.layout = Layout::Table { buttons: [&buttons[..], &vec![vec![]; IDLE]].concat() };
        let solver = Solver::new(&settings.builder().build().unwrap());
        assert!(fliptile::analyze::histogram(solver.rules(), goal).is_err());

        let counts = slow::histogram(pars);
        for par in [dice.below(counts.len()), counts.len() - 1] {
            for level in levels(Generator::new(&solver).presses(par as u64), counts[par].min(3)).unwrap() {
                let cells = cells_of(&level)[..model.shape.places()].to_vec();
                let fewest = model.solutions(&cells, goal).iter().map(count).min();
                assert_eq!(fewest, Some(par as u64), "{:?}", model.settings);
            }
        }
        reached += 1;
    }
    assert_eq!(reached, 25);
}

#[test]
fn the_search_honours_holes_and_the_uniform_goal() {
    let holed = Board::new(Shape::grid(6, 6), (0..36).map(|place| (place % 11 != 0).then_some(0))).unwrap();
    for states in [2, 4, 6] {
        let solver = Solver::new(&Rules::for_board(&holed).states(states).build().unwrap());
        for board in levels(Generator::new(&solver).goal(Goal::Uniform).presses(14), 10).unwrap() {
            let outcome = solver.solve(&board, &Goal::Uniform, &Budget::unlimited()).unwrap();
            assert_eq!(outcome.solution().unwrap().count(), 14);
        }
    }
}

#[test]
fn the_search_finds_all_that_exist_and_refuses_more() {
    let solver = Solver::new(&grid(6, 6));
    assert!(levels(Generator::new(&solver).presses(2), 630).is_ok());
    let refusal = |par, count| levels(Generator::new(&solver).presses(par), count).unwrap_err().to_string();
    assert!(refusal(2, 631).ends_with("has at most 630"));
    assert!(refusal(37, 1).ends_with("needs more than 36"));
    assert!(refusal(u64::MAX, 1).ends_with("needs more than 36"));

    // Twenty dials of five states: each takes at most two presses, and one press may go either way.
    let dials = Rules::custom(Shape::List(20), (0..20).map(|dial| [dial])).states(5).two_way();
    let solver = Solver::new(&dials.build().unwrap());
    assert!(levels(Generator::new(&solver).presses(1), 40).is_ok());
    assert!(levels(Generator::new(&solver).presses(40), 5).is_ok());
    let refusal = |par, count| levels(Generator::new(&solver).presses(par), count).unwrap_err().to_string();
    assert!(refusal(1, 41).ends_with("has at most 40") && refusal(41, 1).ends_with("needs more than 40"));
}

#[test]
fn a_search_that_gives_up_does_not_claim_a_proof() {
    // Its worst case is 37, and its ceiling 39.
    let solver = Solver::new(&grid(9, 9));
    let refusal = |par| levels(Generator::new(&solver).presses(par), 1).unwrap_err();
    let (unproved, proved) = (refusal(38), refusal(40));
    assert_eq!(
        (unproved.kind(), unproved.help()),
        (ErrorKind::TooLarge, Some("the highest par that it met was 37"))
    );
    assert!(proved.kind() == ErrorKind::Invalid && proved.message().ends_with("needs more than 39"));

    // This one is small enough to be listed once the search has failed.
    let solver = Solver::new(&Rules::grid(3, 3).only(Only::Lit).build().unwrap());
    let error = levels(Generator::new(&solver).presses(40), 1).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Invalid && error.message().contains("the worst case of this puzzle is")
    );
}

#[test]
fn a_par_that_no_climb_reaches_comes_from_the_hunt_for_the_worst_case() {
    let solver = Solver::new(&grid(16, 16));
    for board in levels(Generator::new(&solver).presses(124), 3).unwrap() {
        assert_eq!(
            solver.solve(&board, &Goal::Off, &Budget::unlimited()).unwrap().solution().unwrap().count(),
            124
        );
    }
}

#[test]
fn an_unproved_par_is_never_given_out() {
    let solver = Solver::new(&grid(39, 39));
    let error = levels(Generator::new(&solver).presses(600).budget(Budget::any()), 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn solvable_boards_are_equally_likely() {
    let rules = Rules::grid(2, 2).states(3).build().unwrap();
    let solver = Solver::new(&rules);
    let dealt = |seed| levels(Generator::new(&solver).seed(seed), 2).unwrap().remove(1);
    let drawn = |seed| generate::solvable(&rules, &Goal::Off, seed).unwrap();
    for make in [&dealt as &dyn Fn(u64) -> Board, &drawn] {
        let mut counts = slow::pars(&Model::new(Settings::grid(2, 2, 3)), &Goal::Off);
        counts.values_mut().for_each(|count| *count = 0);
        (0..27 * 400).for_each(|seed| *counts.get_mut(&cells_of(&make(seed))).unwrap() += 1);
        // Four standard deviations.
        assert!(counts.len() == 27 && counts.values().all(|count| count.abs_diff(400) < 80), "{counts:?}");
    }
}

#[test]
fn large_random_boards_are_solvable() {
    for (rows, columns) in [(4, 64), (65, 65), (127, 127), (5, 131)] {
        let solver = Solver::new(&grid(rows, columns));
        for board in levels(Generator::new(&solver), 3).unwrap() {
            assert!(solver.solve(&board, &Goal::Off, &Budget::any()).unwrap().solution().is_some());
        }
    }
}

#[test]
fn a_seed_gives_the_same_levels_everywhere() {
    let second = |rules: Rules, kind: fn(Generator) -> Generator| {
        let solver = Solver::new(&rules);
        let request = kind(Generator::new(&solver).seed(1));
        let two = levels(request.clone(), 2).unwrap();
        assert_eq!(levels(request, 3).unwrap()[..2], two);
        two[1].to_string().replace(' ', "").replace('\n', "/")
    };
    let made = [
        second(grid(5, 5), |any| any),
        second(grid(5, 5), |any| any.presses(10)),
        second(grid(5, 5), |any| any.impossible()),
        second(grid(6, 6), |any| any),
        second(preset("2000"), |any| any),
        second(preset("2000"), |any| any.presses(20)),
    ];
    // People share seeds, so these may never change.
    let released = [
        "11001/01111/10101/00111/01111",
        "00110/01101/10010/01010/00110",
        "10100/11100/10000/00001/01101",
        "110101/001001/111100/000101/010111/101000",
        "21102/00111/21001/01002/00221",
        "12112/00222/10222/00011/02101",
    ];
    assert_eq!(made, released);
}
