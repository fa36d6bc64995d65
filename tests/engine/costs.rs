//! Presses that cost, against the cheapest of all the solutions that the same rules have without costs.

use fliptile::{Budget, Goal, Presses, Rules, Solver, Stencil};

use crate::Random;

#[test]
fn the_cheapest_solutions_are_found_with_all_their_ties() {
    let mut random = Random::new(1);
    let puzzles = [
        Rules::grid(4, 4),
        Rules::grid(9, 9),
        Rules::grid(5, 5).broken([3]).ignored([0, 7, 8, 12, 20]),
        Rules::grid(6, 6).wrap(),
        Rules::grid(5, 5).states(3),
        Rules::grid(4, 4).states(4).two_way(),
        Rules::grid(3, 4).stencil(Stencil::LINES).states(6),
        Rules::grid(2, 2).cell_states([2, 3, 4, 6]).two_way(),
        // The first button turns no cell that matters.
        Rules::grid(1, 6).ignored([0, 1]),
        // Its wiring is not stored at first.
        Rules::grid(4, 3504),
    ];
    for (builder, dearest) in
        puzzles.iter().flat_map(|builder| [1, 2, 4, 100, 65_536].map(|dearest| (builder, dearest)))
    {
        let plain = builder.clone().build().unwrap();
        let costs = Vec::from_iter((0..plain.button_shape().places()).map(|_| random.below(dearest) as u16));
        let rules = builder.clone().costs(costs.clone()).build().unwrap();
        let cost = |presses: &Presses| -> u64 {
            presses
                .signed_buttons()
                .map(|(button, times)| u64::from(times.unsigned_abs()) * u64::from(costs[button]))
                .sum()
        };
        for (board, goal) in [
            (random.solvable(&plain), Goal::Off),
            (plain.filled(0).unwrap(), Goal::Off),
            (random.solvable(&plain), Goal::Uniform),
        ] {
            let (solver, priced) = (Solver::new(&plain), Solver::new(&rules));
            let Ok(all) = solver.all_solutions(&board, &goal) else { continue };
            let mut cheapest = Vec::from_iter(all.map(|solution| solution.unwrap().presses().clone()));
            let least = cheapest.iter().map(cost).min().unwrap();
            cheapest.retain(|presses| cost(presses) == least);

            let best = priced.solve(&board, &goal, &Budget::unlimited()).unwrap().solution().unwrap().clone();
            assert_eq!(
                (best.presses(), best.cost(), best.lower_bound()),
                (&cheapest[0], least, least),
                "{rules:?}"
            );
            assert!(best.is_optimal() && best.count() == best.presses().count());
            let every = priced.best_solutions(&board, &goal, &Budget::unlimited()).unwrap();
            assert!(
                every.is_complete() && every.map(|best| best.unwrap().presses().clone()).eq(cheapest),
                "{rules:?}"
            );
        }
    }
}

/// Too many solutions to list: costs that are all alike must change nothing but the figure.
#[test]
fn equal_costs_give_the_answer_that_no_costs_do() {
    let mut random = Random::new(2);
    for builder in [Rules::grid(39, 39), Rules::grid(19, 19).states(3), Rules::grid(12, 12).ignored(50..90)] {
        let plain = builder.clone().build().unwrap();
        let (board, rules) =
            (random.solvable(&plain), builder.costs(vec![777; plain.shape().places()]).build().unwrap());
        let [without, with] = [plain, rules].map(|rules| crate::proved(&rules, &board, &Goal::Off));
        assert_eq!((with.presses(), with.cost()), (without.presses(), 777 * without.count()));
    }
}

#[test]
fn a_stop_while_the_wiring_is_stored_is_not_blamed_on_memory() {
    let rules = Rules::grid(119, 119).costs(vec![2; 119 * 119]).build().unwrap();
    let outcome = Solver::new(&rules).solve(
        &rules.filled(1).unwrap(),
        &Goal::Off,
        &Budget::unlimited().stop_when(|| true),
    );
    assert_eq!(outcome.unwrap().solution().unwrap().stopped(), Some(fliptile::Stopped::Asked));
}
