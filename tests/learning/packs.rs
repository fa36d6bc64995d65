//! Ranges of pars, and levels that are distinct, unique or symmetric.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use fliptile::generate::Generator;
use fliptile::{Board, Budget, ErrorKind, Goal, Only, Rules, Shape, Solver, Stencil};

use crate::generate::levels;
use crate::model::{Cells, Model, Settings, best_of, cells_of};
use crate::slow::{self, Small, grid, preset};

/// A grid's values as each of the rotations and reflections of its outline leaves them, the identity first.
fn images<T: Clone>(values: &[T], rows: usize, columns: usize) -> Vec<Vec<T>> {
    let image = |source: &dyn Fn(usize, usize) -> (usize, usize)| {
        let places = (0..rows * columns).map(|place| source(place / columns, place % columns));
        Vec::from_iter(places.map(|(row, column)| values[row * columns + column].clone()))
    };
    let mut images = Vec::new();
    for (upside_down, mirrored) in [(false, false), (false, true), (true, false), (true, true)] {
        let flip = |row, column| {
            (
                if upside_down { rows - 1 - row } else { row },
                if mirrored { columns - 1 - column } else { column },
            )
        };
        images.push(image(&flip));
        images.extend((rows == columns).then(|| image(&|row, column| flip(column, row))));
    }
    images
}

/// The board under each rotation or reflection that keeps the layout and moves a cell that matters.
fn turned(model: &Model, cells: &Cells) -> Vec<Cells> {
    let Shape::Grid { rows, columns } = model.shape else { unreachable!() };
    let kind = |place: usize| (model.settings.states[place], model.settings.ignored.contains(&place));
    let counts = |sources: &Vec<usize>| {
        sources.iter().enumerate().all(|(place, &source)| kind(place) == kind(source))
            && model.cells_that_matter().any(|cell| sources[cell] != cell)
    };
    let permutations = images(&Vec::from_iter(0..cells.len()), rows, columns).into_iter().filter(counts);
    permutations.map(|sources| sources.iter().map(|&source| cells[source]).collect()).collect()
}

fn is_symmetric(board: &Board) -> bool {
    let (Shape::Grid { rows, columns }, cells) = (board.shape(), cells_of(board)) else { unreachable!() };
    images(&cells, rows, columns)[1..].contains(&cells)
}

fn par(solver: &Solver, board: &Board, goal: &Goal) -> Option<u64> {
    solver.solve(board, goal, &Budget::unlimited()).unwrap().solution().map(|best| best.count())
}

#[test]
fn every_level_that_passes_the_filters_can_be_had_and_no_more() {
    let grids =
        slow::small_puzzles().iter().filter(|puzzle| matches!(puzzle.model.shape, Shape::Grid { .. }));
    let mut refused = [0; 3];
    for (puzzle @ Small { model, goal, pars }, filters) in grids.zip((1..8).cycle()) {
        let [distinct, unique, symmetric] = [1, 2, 4].map(|bit| filters & bit != 0);
        let (solver, wanted) = (Solver::new(&model.rules), slow::histogram(pars).len() as u64 / 2);
        let mut request = Generator::new(&solver).goal(goal.clone()).presses(wanted);
        let mut boards = Vec::from_iter(pars.keys().filter(|&cells| pars[cells] == wanted).cloned());
        let mut narrow = |filter: usize, fits: &dyn Fn(&Cells) -> bool| {
            refused[filter] += boards.extract_if(.., |cells| !fits(cells)).count();
        };
        if symmetric {
            request = request.symmetric();
            narrow(0, &|cells| turned(model, cells).contains(cells));
        }
        if unique {
            request = request.unique();
            narrow(1, &|cells| best_of(&model.solutions(cells, goal)).len() == 1);
        }
        if distinct {
            request = request.distinct();
        }
        let class = |cells: &Cells| {
            turned(model, cells).into_iter().filter(|_| distinct).fold(cells.clone(), Vec::min)
        };
        let classes = BTreeSet::from_iter(boards.iter().map(class));
        refused[2] += boards.len() - classes.len();

        if !classes.is_empty() {
            let made =
                Vec::from_iter(levels(request.clone(), classes.len() as u64).unwrap().iter().map(cells_of));
            assert!(made.iter().all(|cells| boards.contains(cells)), "filters {filters} on {puzzle}");
            assert_eq!(BTreeSet::from_iter(made.iter().map(class)), classes, "filters {filters} on {puzzle}");
        }
        let error = levels(request, classes.len() as u64 + 1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{error}: filters {filters} on {puzzle}");
    }
    assert!(refused.iter().all(|&boards| boards > 50), "{refused:?}");
}

#[test]
fn pars_rise_evenly_from_the_first_to_the_last() {
    for rules in [grid(5, 5), grid(6, 6)] {
        let solver = Solver::new(&rules);
        let pars = |range, count| {
            let made = levels(Generator::new(&solver).pars(range), count).unwrap();
            Vec::from_iter(made.iter().map(|board| par(&solver, board, &Goal::Off).unwrap()))
        };
        assert_eq!(pars(3..=5, 6), [3, 3, 4, 4, 5, 5]);
        assert_eq!(pars(3..=5, 7), [3, 3, 3, 4, 4, 5, 5]);
        assert_eq!(pars(0..=2, 3), [0, 1, 2]);
        assert_eq!(pars(2..=14, 4), [2, 6, 10, 14]);
        assert_eq!(pars(2..=14, 1), [2]);
        assert!(pars(2..=14, 0).is_empty());
    }
}

#[test]
fn a_range_that_ends_too_high_is_refused_before_any_level() {
    let refusal = |rules: Rules, pars, count| {
        Generator::new(&Solver::new(&rules)).pars(pars).levels(count).unwrap_err().to_string()
    };
    assert!(refusal(grid(5, 5), 3..=16, 20).ends_with("the worst case of this puzzle is 15"));
    assert!(refusal(grid(6, 6), 0..=u64::MAX, 3).ends_with("needs more than 36"));
    assert!(refusal(grid(6, 6), std::ops::RangeInclusive::new(5, 3), 3).contains("must rise"));
}

#[test]
fn a_shortfall_moves_to_the_nearest_pars() {
    let shares = |rules: Rules, request: &dyn Fn(Generator) -> Generator, count| {
        let (solver, mut shares) = (Solver::new(&rules), BTreeMap::<u64, u64>::new());
        let pars = Vec::from_iter(levels(request(Generator::new(&solver)), count)?.iter().map(|board| {
            solver.solve(board, &Goal::Off, &Budget::unlimited()).unwrap().solution().unwrap().cost()
        }));
        assert!(pars.is_sorted());
        pars.into_iter().for_each(|par| *shares.entry(par).or_default() += 1);
        Ok::<_, fliptile::Error>(Vec::from_iter(shares))
    };
    // 4 x 4 has 1387, 1440, 540 and 32 boards of pars 4 to 7.
    assert_eq!(shares(grid(4, 4), &|any| any.pars(5..=7), 99).unwrap(), [(5, 33), (6, 34), (7, 32)]);
    assert_eq!(
        shares(grid(4, 4), &|any| any.pars(4..=7), 3000).unwrap(),
        [(4, 988), (5, 1440), (6, 540), (7, 32)]
    );
    let error = shares(grid(4, 4), &|any| any.pars(6..=7), 573).unwrap_err();
    assert!(error.kind() == ErrorKind::Invalid && error.message().ends_with("has only 572"), "{error}");

    let classic = shares(grid(5, 5), &|any| any.pars(1..=15).distinct(), 200).unwrap();
    assert_eq!((&classic[..3], classic.len()), (&[(1, 6), (2, 21), (3, 13)][..], 15));
    assert_eq!(shares(grid(6, 6), &|any| any.pars(34..=36), 9).unwrap(), [(34, 3), (35, 5), (36, 1)]);
    let toggle = Rules::grid(3, 3).only(Only::Alternate).build().unwrap();
    assert_eq!(shares(toggle, &|any| any.pars(3..=5), 6).unwrap(), [(3, 3), (5, 3)]);
    let even = Rules::grid(3, 3).costs([2; 9]).build().unwrap();
    assert_eq!(shares(even, &|any| any.pars(1..=4), 4).unwrap(), [(2, 2), (4, 2)]);
}

#[test]
fn a_classic_pack_has_its_pars_and_is_distinct_and_unique() {
    let model = Model::new(Settings::grid(5, 5, 2));
    let solver = Solver::new(&model.rules);
    let pack = levels(Generator::new(&solver).pars(3..=12).distinct().unique().seed(1), 100).unwrap();
    let mut seen = HashSet::new();
    for (level, start) in (0..).zip(pack.iter().map(cells_of)) {
        let count_from = |first_row: usize| {
            let (mut cells, mut count) = (start.clone(), 0);
            for button in 0..25 {
                let times =
                    if button < 5 { (first_row >> button & 1) as i32 } else { cells[button - 5].into() };
                model.press(&mut cells, button, times);
                count += times;
            }
            (cells == [0; 25]).then_some(count)
        };
        let mut counts = Vec::from_iter((0..32).filter_map(count_from));
        counts.sort_unstable();
        assert!(counts[0] == 3 + level / 10 && counts[1] > counts[0], "level {level}: {counts:?}");
        assert!(seen.insert(images(&start, 5, 5).into_iter().min()), "level {level}");
    }
}

#[test]
fn no_classic_level_of_par_15_has_a_single_best_solution() {
    let error = levels(Generator::new(&Solver::new(&grid(5, 5))).presses(15).unique(), 1).unwrap_err();
    assert_eq!(error.to_string(), "this puzzle has no boards of par 15 with a single best solution");
}

#[test]
fn puzzles_too_large_to_list_have_symmetric_levels_of_each_kind() {
    let puzzles = [
        (Rules::grid(9, 9), Goal::Off),
        (Rules::grid(6, 7).wrap(), Goal::Uniform),
        (Rules::grid(5, 5).states(5).two_way().broken([0]), Goal::On),
        (Rules::grid(8, 8).stencil(Stencil::block(2, 3).unwrap()), Goal::Off),
        (Rules::grid(8, 8).stencil(Stencil::LINES).states(4), Goal::Off),
    ];
    for (rules, goal) in puzzles {
        let solver = Solver::new(&rules.build().unwrap());
        let request = Generator::new(&solver).goal(goal.clone()).symmetric().distinct();
        let pars = |request: Generator| {
            let made = levels(request, 4).unwrap();
            assert!(made.iter().all(is_symmetric), "{made:?}");
            Vec::from_iter(made.iter().map(|board| par(&solver, board, &goal)))
        };
        assert_eq!(pars(request.clone().pars(4..=10).unique()), [4, 6, 8, 10].map(Some));
        assert!(pars(request.clone()).iter().all(Option::is_some));
        if solver.nullity().unwrap() > 0 {
            assert_eq!(pars(request.impossible()), [None; 4]);
        }
    }
}

#[test]
fn a_hexagon_and_a_cube_have_all_their_symmetries() {
    // One press: at the centre, or in the rings of 6, 6 + 6 and 6 + 12; in a corner, an edge or a centre of a face.
    for (name, kinds) in [("arrow-hard", 6), ("cube", 3)] {
        let solver = Solver::new(&preset(name));
        assert!(levels(Generator::new(&solver).presses(1).distinct(), kinds).is_ok());
        assert!(levels(Generator::new(&solver).presses(1).distinct(), kinds + 1).is_err());
        let symmetric = levels(Generator::new(&solver).presses(6).symmetric(), 5).unwrap();
        assert_eq!(
            HashSet::from_iter(symmetric.iter().map(|it| par(&solver, it, &Goal::Off))),
            HashSet::from([Some(6)])
        );
    }
}

#[test]
fn symmetry_is_refused_where_it_has_no_meaning() {
    let refusal =
        |rules: Rules| Generator::new(&Solver::new(&rules)).symmetric().levels(1).unwrap_err().to_string();
    assert!(refusal(preset("orbix")).contains("a list of cells"));
    assert!(refusal(Rules::grid(2, 3).ignored([0]).build().unwrap()).contains("keeps this layout"));
    let lopsided = Rules::grid(7, 8).stencil("110/010/000".parse().unwrap());
    assert!(refusal(lopsided.build().unwrap()).contains("keeps these buttons"));
}
