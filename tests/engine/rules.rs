use fliptile::{Board, Budget, Goal, Outcome, Presses, Rules, Shape, Solver, Stencil};

use crate::{Random, proved};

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
        let values = Presses::to_bytes;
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
        assert!(best.presses().signed_buttons().eq(pairs.clone().map(|(_, second)| (second, 1))));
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
            let change = |value: u8, at: usize| (value + u8::from(at == changed)) % rules.states();
            let places = 0..rules.shape().places();
            let times =
                places.clone().map(|at| right.presses().signed(at).map(|times| change(times as u8, at)));
            let presses = Presses::new(rules.shape(), times).unwrap();
            assert_eq!(rules.solves(&board, &Goal::Uniform, &presses), Ok(false));
            let weights = places.map(|at| why.weight(at).map(|weight| change(weight as u8, at)));
            let weights = fliptile::Obstruction::new(rules.shape(), weights).unwrap();
            assert_eq!(rules.refutes(&stuck, &Goal::Off, &weights), Ok(false));
        }
    }
}
