use fliptile::explain::{self, Edge, Verdict};
use fliptile::generate::{self, Generator};
use fliptile::{Board, Budget, Goal, Obstruction, Outcome, Presses, Rules, Shape, Solution, Solver};

use crate::slow::{self, grid, states_of};

fn best(solver: &Solver, board: &Board, goal: &Goal) -> Solution {
    solver.solve(board, goal, &Budget::unlimited()).unwrap().solution().unwrap().clone()
}

#[test]
fn hints_and_steps_reach_the_goal_in_the_fewest_presses() {
    for (rules, goal) in slow::small_puzzles() {
        let (solver, pars) = (Solver::new(&rules), slow::pars(&rules, &goal));
        for seed in 0..4 {
            let start = generate::solvable(&rules, &goal, seed).unwrap();
            let mut board = start.clone();
            for remaining in (0..pars[&states_of(&start)]).rev() {
                let hint = explain::hint(&best(&solver, &board, &goal)).unwrap();
                assert_eq!((hint.remaining(), hint.is_fewest()), (remaining, true));
                board = rules.press(&board, hint.button()).unwrap();
            }
            assert_eq!(pars[&states_of(&board)], 0);
            assert_eq!(explain::hint(&best(&solver, &board, &goal)), None);

            let solution = best(&solver, &start, &goal);
            for from in Edge::ALL {
                let mut par = pars[&states_of(&start)];
                for step in explain::steps(&rules, &start, solution.presses(), from).unwrap() {
                    par -= step.presses().count();
                    assert_eq!(pars[&states_of(step.board())], par, "{rules:?} {goal:?} from the {from}");
                }
                assert_eq!(par, 0);
            }
        }
    }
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
                assert!(step.presses().buttons().all(|(button, _)| line_of(button) == step.line()));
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
    let mut explained = 0;
    for (rules, goal) in slow::small_puzzles() {
        let solver = Solver::new(&rules);
        let Ok(levels) = Generator::new(&solver).goal(goal.clone()).impossible().levels(2) else { continue };
        for board in levels.map(Result::unwrap) {
            let Outcome::Impossible(why) = solver.solve(&board, &goal, &Budget::any()).unwrap() else {
                panic!()
            };
            let words = explain::why_impossible(&rules, &board, &goal, &why).unwrap();
            let sum: u32 = why
                .cells()
                .map(|(cell, weight)| u32::from(weight) * u32::from(board.get(cell).unwrap()))
                .sum();
            assert!(
                words.contains(&format!("is {sum}, which")) || words.starts_with("No press flips"),
                "{words}"
            );
            explained += 1;
        }
    }
    assert!(explained > 50);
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
fn every_press_grid_gets_the_verdict_of_a_plain_search() {
    let rules = Rules::grid(2, 2).states(3).build().unwrap();
    let solver = Solver::new(&rules);
    let board = Board::new(rules.shape(), [1, 2, 1, 2]).unwrap();
    for goal in [Goal::Off, Goal::Uniform] {
        let (pars, mut met) = (slow::pars(&rules, &goal), [false; 3]);
        for code in 0..81u8 {
            let presses = Presses::new(rules.shape(), [1, 3, 9, 27].map(|unit| code / unit % 3)).unwrap();
            let after = states_of(&rules.apply(&board, &presses).unwrap());
            let (solves, par) = (pars[&after] == 0, pars[&states_of(&board)]);
            match explain::check(&solver, &board, &goal, presses.clone(), &Budget::unlimited()).unwrap() {
                Verdict::Fewest(_) if solves && presses.count() == par => met[0] = true,
                Verdict::NotFewest(best) if solves && presses.count() > par && best.count() == par => {
                    met[1] = true
                }
                Verdict::Wrong(left) if !solves => {
                    let differing =
                        |ending: &Vec<u8>| after.iter().zip(ending).filter(|(a, b)| a != b).count();
                    let nearest =
                        pars.iter().filter(|(_, par)| **par == 0).map(|(ending, _)| differing(ending)).min();
                    assert_eq!((Some(left.cells().count()), Some(left.count() as usize)), (nearest, nearest));
                    met[2] = true;
                }
                verdict => panic!("{presses:?}: {verdict:?}"),
            }
        }
        assert_eq!(met, [true; 3]);
    }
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
