use fliptile::explain::{self, Edge, Verdict};
use fliptile::generate;
use fliptile::{Board, Budget, Goal, Obstruction, Outcome, Presses, Rules, Shape, Solution, Solver};

use crate::model::{Dice, Model, Settings, cells_of, count, times_of};
use crate::slow::{self, Small, grid};

fn best(solver: &Solver, board: &Board, goal: &Goal) -> Solution {
    solver.solve(board, goal, &Budget::unlimited()).unwrap().solution().unwrap().clone()
}

#[test]
fn hints_and_steps_reach_the_goal_in_the_fewest_presses() {
    let (mut dice, mut backward) = (Dice::new(1), 0);
    for puzzle @ Small { model, goal, .. } in slow::small_puzzles() {
        let (solver, start) = (Solver::new(&model.rules), model.scrambled(goal, &mut dice));
        let (mut cells, par) = (start.clone(), puzzle.par(&start).unwrap());
        for remaining in (0..par).rev() {
            let hint = explain::hint(&best(&solver, &model.board(&cells), goal)).unwrap();
            assert_eq!((hint.remaining(), hint.is_fewest()), (remaining, true), "{puzzle}");
            assert!(model.settings.two_way || !hint.is_backward());
            model.press(&mut cells, hint.button(), if hint.is_backward() { -1 } else { 1 });
            backward += u32::from(hint.is_backward());
        }
        assert_eq!(puzzle.par(&cells), Some(0), "{puzzle}");
        assert_eq!(explain::hint(&best(&solver, &model.board(&cells), goal)), None);

        let (board, solution) = (model.board(&start), best(&solver, &model.board(&start), goal));
        for from in Edge::ALL {
            let (mut cells, mut left) = (start.clone(), par);
            for step in explain::steps(&model.rules, &board, solution.presses(), from).unwrap() {
                cells = model.after(&cells, &times_of(step.presses()));
                left -= step.presses().count();
                assert_eq!(
                    (step.board(), puzzle.par(&cells)),
                    (&model.board(&cells), Some(left)),
                    "{puzzle}"
                );
            }
            assert_eq!(left, 0);
        }
    }
    assert!(backward > 100);
}

#[test]
fn where_a_chase_is_promised_the_first_line_forces_all_other_presses() {
    let (mut dice, mut chased) = (Dice::new(4), 0);
    for states in [2, 3, 4].into_iter().cycle().take(3000) {
        let model = Model::new(dice.settings(&[states], 6, 4096.0));
        let Shape::Grid { rows, columns } = model.shape else { continue };
        for from in Edge::ALL.into_iter().filter(|&from| explain::can_chase(&model.rules, from)) {
            let quiet = model.solutions(&vec![0; rows * columns], &Goal::Off);
            let is_first = |place: &usize| match from {
                Edge::Top => place / columns == 0,
                Edge::Bottom => place / columns == rows - 1,
                Edge::Left => place.is_multiple_of(columns),
                Edge::Right => place % columns == columns - 1,
            };
            let spares_it = |times: &&Vec<i32>| (0..rows * columns).filter(is_first).all(|at| times[at] == 0);
            assert_eq!(quiet.iter().filter(spares_it).count(), 1, "{:?} from the {from}", model.settings);
            chased += 1;
        }
    }
    assert!(chased > 100, "{chased}");
}

#[test]
fn each_line_of_a_chase_clears_the_line_before_it() {
    for (rows, columns, states) in [(4, 4, 2), (5, 7, 2), (3, 65, 2), (5, 5, 3), (4, 3, 6), (1, 4, 2)] {
        let rules = Rules::grid(rows, columns).states(states).build().unwrap();
        let start = generate::solvable(&rules, &Goal::Off, 1).unwrap();
        let solution = best(&Solver::new(&rules), &start, &Goal::Off);
        for from in Edge::ALL {
            let across = matches!(from, Edge::Top | Edge::Bottom);
            let line_of = |place: usize| Some(if across { place / columns } else { place % columns });
            let steps = explain::steps(&rules, &start, solution.presses(), from).unwrap();
            let lines = if across { rows } else { columns };
            assert_eq!((steps.is_chase(), steps.len()), (true, lines));
            let (mut board, mut done) = (start.clone(), Vec::new());
            for step in steps {
                assert!(step.presses().signed_buttons().all(|(button, _)| line_of(button) == step.line()));
                board = rules.apply(&board, step.presses()).unwrap();
                assert_eq!(&board, step.board());
                assert!(
                    (0..rows * columns)
                        .all(|cell| board.get(cell) == Some(0) || !done.contains(&line_of(cell)))
                );
                done.push(step.line());
            }
            assert_eq!(done[0], Some(if matches!(from, Edge::Top | Edge::Left) { 0 } else { lines - 1 }));
            assert_eq!(board, rules.filled(0).unwrap());
        }
    }
}

#[test]
fn the_effects_of_a_solutions_first_line_add_up_to_what_the_trial_needs() {
    let mut dice = Dice::new(5);
    for (rows, columns, states) in [(5, 5, 2), (4, 7, 2), (1, 4, 2), (5, 3, 3), (3, 4, 6), (2, 2, 255)] {
        let model = Model::new(Settings { two_way: dice.one_in(2), ..Settings::grid(rows, columns, states) });
        let (ending, solution) = (model.random_cells(&mut dice), model.random_times(&mut dice));
        let start = model.after(&ending, &solution.iter().map(|times| -times).collect());
        let (top, left) = (Vec::from_iter(0..columns), Vec::from_iter((0..rows).map(|row| row * columns)));
        let bottom = Vec::from_iter(top.iter().map(|place| place + (rows - 1) * columns));
        let right = Vec::from_iter(left.iter().map(|place| place + columns - 1));
        let ends = [(&top, &bottom), (&bottom, &top), (&left, &right), (&right, &left)];
        for (from, (first, last)) in Edge::ALL.into_iter().zip(ends) {
            let trial =
                explain::trial(&model.rules, &model.board(&start), &model.board(&ending), from).unwrap();
            let (tried, mut cells) = (times_of(trial.presses()), cells_of(trial.board()));
            assert!(first.iter().all(|&button| tried[button] == 0) && tried == model.shortest(&tried));
            assert_eq!(cells, model.after(&start, &tried));
            for (at, &cell) in last.iter().enumerate() {
                let added = trial
                    .effects()
                    .zip(first)
                    .map(|(effect, &button)| i32::from(effect[at]) * solution[button]);
                let added = added.sum::<i32>().rem_euclid(states.into());
                assert_eq!(added, i32::from(trial.needed()[at]));
                cells[cell] = ((i32::from(cells[cell]) + added) % i32::from(states)) as u8;
            }
            assert_eq!(cells, ending);
        }
    }
}

#[test]
fn a_stencil_is_chased_only_from_edges_that_force_the_next_line() {
    let edges = |stencil: &str| {
        let rules = Rules::grid(4, 4).stencil(stencil.parse().unwrap()).build().unwrap();
        Edge::ALL.map(|from| explain::can_chase(&rules, from))
    };
    assert_eq!(edges("plus"), [true; 4]);
    assert_eq!(edges("010/111/100"), [true, false, false, true]);
    assert_eq!([edges("x"), edges("box"), edges("rook"), edges("knight")], [[false; 4]; 4]);
    assert!(!explain::can_chase(&slow::preset("mini"), Edge::Top));
}

#[test]
fn every_impossible_board_is_explained_with_its_own_figures() {
    let (mut dice, mut explained) = (Dice::new(2), 0);
    for puzzle @ Small { model, goal, .. } in slow::small_puzzles() {
        let cells = model.random_cells(&mut dice);
        let board = model.board(&cells);
        let outcome = Solver::new(&model.rules).solve(&board, goal, &Budget::any()).unwrap();
        let Outcome::Impossible(why) = outcome else { continue };
        let words = explain::why_impossible(&model.rules, &board, goal, &why).unwrap();
        // What a reader gets from the states as they are written.
        let sum = |cells: &[u8]| -> i32 {
            let written = |cell: usize| i32::from(cells[cell] + model.settings.first_state);
            why.weights().map(|(cell, weight)| i32::from(weight) * written(cell)).sum()
        };
        let (now, modulus) = (sum(&cells), model.modulus());
        let figures = if modulus > 2 || model.settings.first_state > 0 {
            let wanted = model.endings(goal).iter().map(|ending| sum(ending) % modulus).min().unwrap();
            assert!(words.contains(&format!("it leaves {wanted}")), "{words} {puzzle}");
            format!(
                "by {modulus} never changes. On this board the sum is {now}, which leaves {}.",
                now % modulus
            )
        } else if why.weights().count() > 1 {
            format!("On this board it is {now}, which is {}.", ["even", "odd"][now as usize % 2])
        } else {
            format!("On this board it is {},", ["off", "lit"][now as usize])
        };
        assert!(words.contains(&figures), "{words} {puzzle}");
        explained += 1;
    }
    assert!(explained > 200);
}

#[test]
fn an_obstruction_to_the_uniform_goal_rules_out_every_state() {
    let rules = Rules::custom(Shape::List(2), [vec![0, 0], vec![1, 1]]).states(4).build().unwrap();
    let (board, even) =
        (Board::new(rules.shape(), [1, 0]).unwrap(), Board::new(rules.shape(), [2, 0]).unwrap());
    let why = Obstruction::new(rules.shape(), [2, 2]).unwrap();
    let words = explain::why_impossible(&rules, &board, &Goal::Uniform, &why).unwrap();
    assert!(
        words.contains("the sum is 2, which leaves 2. In a board all in one state it leaves 0."),
        "{words}"
    );
    assert!(explain::why_impossible(&rules, &even, &Goal::Uniform, &why).is_err());
}

#[test]
fn presses_get_the_verdict_of_a_plain_search() {
    let (mut dice, mut met) = (Dice::new(3), [0; 3]);
    for puzzle @ Small { model, goal, .. } in slow::small_puzzles() {
        let (solver, start) = (Solver::new(&model.rules), model.scrambled(goal, &mut dice));
        let (board, par) = (model.board(&start), puzzle.par(&start).unwrap());
        let valid = dice.pick(&model.solutions(&start, goal));
        // The same turns of the buttons, all made forward, and some with a whole round to spare.
        let lengthen = |(button, times): (usize, &i32)| match model.buttons[button] {
            Some(_) => {
                times.rem_euclid(model.period(button)) + i32::from(dice.one_in(8)) * model.period(button)
            }
            None => 0,
        };
        let longer = valid.iter().enumerate().map(lengthen).collect();
        for times in [valid, longer, model.random_times(&mut dice)] {
            let after = model.after(&start, &times);
            let solves = puzzle.par(&after) == Some(0);
            match explain::check(&solver, &board, goal, model.presses(&times), &Budget::unlimited()).unwrap()
            {
                Verdict::Fewest(found) if solves && count(&times) == par => {
                    assert_eq!(found, best(&solver, &board, goal), "{puzzle}");
                    met[0] += 1;
                }
                Verdict::NotFewest(best) if solves && count(&times) > par && best.count() == par => {
                    met[1] += 1
                }
                Verdict::Wrong(left) if !solves => {
                    let differing = |ending: Vec<u8>| {
                        Vec::from_iter(model.cells_that_matter().filter(|&cell| after[cell] != ending[cell]))
                    };
                    let nearest =
                        model.endings(goal).into_iter().map(differing).min_by_key(Vec::len).unwrap();
                    assert_eq!(
                        (cells_of(left.board()), left.count()),
                        (after, nearest.len() as u64),
                        "{puzzle}"
                    );
                    assert!(left.cells().eq(nearest), "{puzzle}");
                    met[2] += 1;
                }
                verdict => panic!("{times:?} from {start:?} to {puzzle}: {verdict:?}"),
            }
        }
    }
    assert!(met.iter().all(|&cases| cases > 200), "{met:?}");
}

#[test]
fn without_a_proof_nothing_is_called_the_fewest() {
    let rules = grid(39, 39);
    let (solver, board) = (Solver::new(&rules), rules.filled(1).unwrap());
    let outcome = solver.solve(&board, &Goal::Off, &Budget::any()).unwrap();
    let any = outcome.solution().unwrap();
    assert!(!explain::hint(any).unwrap().is_fewest());
    let verdict = explain::check(&solver, &board, &Goal::Off, any.presses().clone(), &Budget::any()).unwrap();
    assert!(matches!(verdict, Verdict::Unproved(_)));
}

#[test]
fn the_only_solution_is_the_fewest_unless_a_button_goes_all_the_way_round() {
    let rules = grid(2, 2);
    let (solver, board) = (Solver::new(&rules), rules.filled(1).unwrap());
    let verdict = |times| {
        let presses = Presses::new(rules.shape(), [1, 1, 1, times]).unwrap();
        explain::check(&solver, &board, &Goal::Off, presses, &Budget::unlimited()).unwrap()
    };
    let best = fliptile::solve(&board).unwrap().solution().unwrap().clone();
    assert_eq!([1, 3].map(verdict), [Verdict::Fewest(best.clone()), Verdict::NotFewest(best)]);
}

#[test]
fn impossible_dials_are_called_by_name() {
    let reason = |keys: &str| {
        let file = format!(r#"{{"cell_names":["left","middle","right"],{keys}}}"#);
        let (puzzle, _) = fliptile::Settings::default().to_puzzle(Some(&file)).unwrap();
        let request = fliptile::tasks::SolveRequest { reason: true, ..Default::default() };
        let solver = Solver::new(puzzle.rules());
        let report = fliptile::tasks::solve(&solver, &puzzle, request, &Budget::default()).unwrap();
        let Outcome::Impossible(why) = &report.outcome else { panic!("{keys} was solved") };
        assert!(puzzle.rules().refutes(puzzle.board(), puzzle.goal(), why).unwrap(), "{keys}");
        report.reason.unwrap()
    };
    assert_eq!(
        reason(r#""states":[3,4,125],"board":[1,3,2],"steps":[[1,2,0],[0,-2,1]]"#),
        "middle moves only in steps of 2, so from 3 it never reaches 0."
    );
    assert_eq!(
        reason(r#""state_names":["N","E","S"],"board":"NNS","buttons":[[1,2],[3]],"broken":[2]"#),
        "No button that works moves right, so from S it never reaches N."
    );
    let parity = reason(r#""board":[1,0,0],"buttons":[[1,2],[2,3]]"#);
    assert!(parity.starts_with("Every press flips an even number of left, middle and right, so"), "{parity}");
    let sum = reason(r#""states":3,"board":[1,0,0],"buttons":[[1,2],[3]]"#);
    assert!(sum.starts_with("Add up ") && sum.contains("2 times ") && !sum.contains("right"), "{sum}");
}
