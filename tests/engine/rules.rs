use fliptile::{Board, Budget, Goal, Outcome, Presses, Rules, Shape, Solver, Stencil};

use crate::{Random, answer, proved};

/// Every way to press, in reading order: the best of those that solve the board, and their number.
fn by_brute_force(rules: &Rules, board: &Board, goal: &Goal) -> (Option<Vec<u8>>, u64) {
    let (states, places) = (u16::from(rules.states()), rules.button_shape().places());
    let is_hole = |place: usize| rules.stencil().is_some() && board.get(place).is_none();
    let buttons: Vec<_> =
        (0..places).rev().filter(|&at| !is_hole(at)).map(|at| (at, rules.cells_of(at))).collect();
    let (mut cells, mut presses): (Vec<_>, _) = (board.values().collect(), vec![0; places]);
    let wanted = |cell: usize, first: Option<u8>| match goal {
        Goal::Off => Some(0),
        Goal::On => Some(1),
        Goal::Board(target) => target.get(cell),
        _ => first,
    };
    let (mut best, mut solutions) = (None, 0);
    loop {
        let first = cells.iter().flatten().next().copied();
        if cells.iter().enumerate().all(|(cell, &state)| state.is_none() || state == wanted(cell, first)) {
            let found = (presses.iter().map(|&times| u32::from(times)).sum::<u32>(), presses.clone());
            (best, solutions) = (best.into_iter().chain([found]).min(), solutions + 1);
        }
        let advance = |value: u8| ((u16::from(value) + 1) % states) as u8;
        let has_more = buttons.iter().any(|(button, reached)| {
            reached.iter().for_each(|&cell| cells[cell] = cells[cell].map(advance));
            presses[*button] = advance(presses[*button]);
            presses[*button] != 0
        });
        if !has_more {
            return (best.map(|(_, presses)| presses), solutions);
        }
    }
}

fn random_rules(random: &mut Random, states: u8) -> Rules {
    let most = (12.5 / f64::from(states).log2()).max(2.0) as usize;
    if random.below(2) == 0 {
        let (cells, buttons) = (1 + random.below(most + 1), 1 + random.below(most));
        let mut button = || Vec::from_iter((0..random.below(2 * cells + 1)).map(|_| random.below(cells)));
        let buttons: Vec<_> = (0..buttons).map(|_| button()).collect();
        return Rules::custom(Shape::List(cells), buttons).states(states).build().unwrap();
    }
    let rows = 1 + random.below(most.min(4));
    let (shape, holes) = (Shape::grid(rows, 1 + random.below(most / rows)), random.below(2) == 0);
    let cells: Vec<_> = (0..shape.places()).map(|_| (!holes || random.below(4) != 0).then_some(0)).collect();
    let drawn = format!("{:03b}/{:03b}/{:03b}", random.below(8), 1 + random.below(7), random.below(8));
    let stencils =
        [Stencil::PLUS, Stencil::X, Stencil::BOX, Stencil::KNIGHT, Stencil::ROOK, drawn.parse().unwrap()];
    let rules =
        Rules::for_board(&Board::new(shape, cells).unwrap()).stencil(stencils[random.below(6)].clone());
    if random.below(2) == 0 { rules.wrap() } else { rules }.states(states).build().unwrap()
}

/// Reads an obstruction as a person would, with no help from the library's own check.
fn assert_obstructs(rules: &Rules, weights: &[u32], board: &Board, goal: &Goal) {
    let states = u32::from(rules.states());
    for button in 0..rules.button_shape().places() {
        assert_eq!(rules.cells_of(button).iter().map(|&cell| weights[cell]).sum::<u32>() % states, 0);
    }
    let sum = |board: &Board| {
        board.values().zip(weights).map(|(state, weight)| u32::from(state.unwrap_or(0)) * weight).sum::<u32>()
            % states
    };
    let targets = match goal {
        Goal::Off => vec![rules.filled(0).unwrap()],
        Goal::On => vec![rules.filled(1).unwrap()],
        Goal::Board(target) => vec![target.clone()],
        _ => (0..rules.states()).map(|state| rules.filled(state).unwrap()).collect(),
    };
    assert!(targets.iter().all(|target| sum(target) != sum(board)));
}

#[test]
fn random_rules_holes_and_goals_equal_brute_force() {
    let mut random = Random::new(6);
    for states in [2, 3, 4, 6, 8, 9, 12, 30, 255] {
        let (mut impossible, mut several) = (0, 0);
        for _ in 0..if states < 255 { 500 } else { 40 } {
            let rules = random_rules(&mut random, states);
            let solver = Solver::new(&rules);
            for goal in [Goal::Off, Goal::On, Goal::Uniform, Goal::Board(random.solvable(&rules))] {
                let board = if random.below(3) == 0 { random.board(&rules) } else { random.solvable(&rules) };
                let outcome = solver.solve(&board, &goal, &Budget::unlimited()).unwrap();
                let (best, solutions) = by_brute_force(&rules, &board, &goal);
                assert_eq!(answer(&outcome), best, "{rules:?} {board:?} {goal:?}");
                match outcome {
                    Outcome::Solved(solution) => assert_eq!(solution.solutions().to_u64(), Some(solutions)),
                    Outcome::Impossible(why) => {
                        let weights: Vec<u32> =
                            why.values().map(|weight| weight.unwrap_or(0).into()).collect();
                        assert_obstructs(&rules, &weights, &board, &goal);
                    }
                }
                (impossible, several) =
                    (impossible + u32::from(solutions == 0), several + u32::from(solutions > 1));
            }
        }
        assert!(impossible > 10 && several > 10, "the cases with {states} states are too tame");
    }
}

#[test]
fn many_buttons_on_few_cells_equal_brute_force() {
    // Large nullities, where the search with more states cuts branches and raises its cut.
    let mut random = Random::new(7);
    for (states, buttons) in [(2, 17), (3, 11), (4, 9), (6, 7), (8, 6)] {
        for _ in 0..12 {
            let cells = 2 + random.below(3);
            let mut button = || Vec::from_iter((0..1 + random.below(4)).map(|_| random.below(cells)));
            let buttons: Vec<_> = (0..buttons).map(|_| button()).collect();
            let rules = Rules::custom(Shape::List(cells), buttons).states(states).build().unwrap();
            let (board, goal) = (random.board(&rules), [Goal::Off, Goal::Uniform][random.below(2)].clone());
            assert_eq!(answer(&crate::solve(&rules, &board, &goal)), by_brute_force(&rules, &board, &goal).0);
        }
    }
}

#[test]
fn larger_puzzles_give_the_lightest_sum_of_their_quiet_patterns() {
    let mut random = Random::new(8);
    let holed =
        Board::new(Shape::grid(40, 70), (0..2800).map(|_| (random.below(9) != 0).then_some(0))).unwrap();
    let puzzles = [
        Rules::grid(12, 12).wrap(),
        Rules::grid(15, 15).wrap(),
        Rules::grid(5, 70).wrap(),
        Rules::grid(9, 9).stencil(Stencil::ROOK),
        Rules::grid(5, 8).stencil(Stencil::BOX),
        Rules::grid(9, 9).stencil(Stencil::X),
        Rules::grid(17, 17).states(3),
        Rules::for_board(&holed),
    ];
    for rules in puzzles.map(|rules| rules.build().unwrap()) {
        let (solver, board, states) = (Solver::new(&rules), random.solvable(&rules), rules.states());
        let values = |presses: &Presses| Vec::from_iter(presses.values().map(|times| times.unwrap_or(0)));
        let any = solver.solve(&board, &Goal::Off, &Budget::any()).unwrap();
        let mut all = vec![values(any.solution().unwrap().presses())];
        for pattern in solver.quiet_patterns().unwrap().map(|pattern| values(&pattern)) {
            for at in 0..all.len() * usize::from(states - 1) {
                all.push(all[at].iter().zip(&pattern).map(|(a, b)| (a + b) % states).collect());
            }
        }
        let best = all
            .iter()
            .min_by_key(|presses| (presses.iter().map(|&times| u32::from(times)).sum::<u32>(), *presses));
        assert_eq!(Some(&values(proved(&rules, &board, &Goal::Off).presses())), best, "{rules:?}");
    }
}

#[test]
fn more_seeds_than_one_batch_of_lanes_are_chased() {
    let mut random = Random::new(9);
    let edges: Vec<_> = (0..6000).map(|_| (random.below(1500), random.below(1500))).collect();
    let pairs = (0..600).map(|pair| (2 * pair, 2 * pair + 1));
    for rules in
        [Rules::graph(1500, edges), Rules::grid(150, 150).wrap(), Rules::grid(40, 40).wrap().states(6)]
    {
        let rules = rules.build().unwrap();
        let board = random.solvable(&rules);
        let outcome = Solver::new(&rules).solve(&board, &Goal::Off, &Budget::any()).unwrap();
        assert_eq!(rules.apply(&board, outcome.solution().unwrap().presses()), rules.filled(0));
    }
    for states in [2, 3] {
        let rules = Rules::graph(1200, pairs.clone()).states(states).build().unwrap();
        let best = proved(&rules, &rules.filled(states - 1).unwrap(), &Goal::Off);
        assert!(best.presses().buttons().eq(pairs.clone().map(|(_, second)| (second, 1))));
    }
}

#[test]
fn the_checks_reject_a_wrong_solution_and_a_wrong_obstruction() {
    let mut random = Random::new(10);
    for rules in
        [Rules::grid(5, 5), Rules::grid(4, 129), Rules::grid(5, 5).states(3), Rules::grid(6, 6).wrap()]
    {
        let rules = rules.build().unwrap();
        let board = random.solvable(&rules);
        let right = proved(&rules, &board, &Goal::Off);
        let impossible = std::iter::repeat_with(|| random.board(&rules));
        let (stuck, why) = { impossible }
            .find_map(|board| match crate::solve(&rules, &board, &Goal::Off) {
                Outcome::Impossible(why) => Some((board, why)),
                Outcome::Solved(_) => None,
            })
            .unwrap();
        assert_eq!(rules.refutes(&board, &Goal::Off, &why), Ok(false));
        for changed in 0..rules.shape().places() {
            let change = |(at, value): (usize, Option<u8>)| {
                value.map(|value| (value + u8::from(at == changed)) % rules.states())
            };
            let presses =
                Presses::new(rules.shape(), right.presses().values().enumerate().map(change)).unwrap();
            assert_eq!(rules.solves(&board, &Goal::Uniform, &presses), Ok(false));
            let weights =
                fliptile::Obstruction::new(rules.shape(), why.values().enumerate().map(change)).unwrap();
            assert_eq!(rules.refutes(&stuck, &Goal::Off, &weights), Ok(false));
        }
    }
}
