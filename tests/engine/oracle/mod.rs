//! The solver against a brute force with its own geometry, over random mixtures of all the settings.

mod model;

use std::collections::BTreeSet;

use fliptile::{Budget, Goal, Outcome, Solution, Solver};
use model::{Cells, Dice, Layout, Model, Settings, Times, best_of, cells_of, count, times_of};

/// How often the cases were of each telling kind.
#[derive(Debug, Default)]
struct Variety {
    impossible: u32,
    several: u32,
    ties: u32,
    backward: u32,
    above_255: u32,
}

/// All that the solver says of one board.
fn compare(model: &Model, solver: &Solver, start: &Cells, goal: &Goal, variety: &mut Variety) {
    let (board, all) = (model.board(start), model.solutions(start, goal));
    let case = format!("{start:?} to {goal:?} under {:?}", model.settings);
    let solve =
        |budget| solver.solve(&board, goal, &budget).unwrap_or_else(|error| panic!("{error}: {case}"));
    let listed = |solution: fliptile::Result<Solution>| {
        let solution = solution.unwrap_or_else(|error| panic!("{error}: {case}"));
        let times = times_of(solution.presses());
        assert_eq!(solution.count(), count(&times), "{case}");
        times
    };
    let best = best_of(&all);
    let every: Vec<Times> = solver.all_solutions(&board, goal).unwrap().map(listed).collect();
    assert_eq!(every, all, "every solution of {case}");
    let every_best = solver.best_solutions(&board, goal, &Budget::unlimited()).unwrap();
    assert!(every_best.is_complete(), "{case}");
    assert_eq!(every_best.map(listed).collect::<Vec<_>>(), best, "every best solution of {case}");

    let found = match solve(Budget::unlimited()) {
        Outcome::Solved(found) => found,
        Outcome::Impossible(why) => {
            assert!(all.is_empty() && model.is_proof(&why, start, goal), "{why:?} for {case}");
            variety.impossible += 1;
            return;
        }
    };
    assert_eq!(Some(found.presses()), best.first().map(|best| model.presses(best)).as_ref(), "{case}");
    let fewest = count(&best[0]);
    assert_eq!((found.count(), found.lower_bound(), found.is_optimal()), (fewest, fewest, true), "{case}");
    assert_eq!(found.solutions().to_u64(), Some(all.len() as u64), "{case}");

    let counted = solve(Budget::unlimited().count_only()).solution().expect(&case).clone();
    assert!(counted.is_fewest() && best.contains(&times_of(counted.presses())), "the count of {case}");
    let any = solve(Budget::any()).solution().expect(&case).clone();
    assert!(all.contains(&times_of(any.presses())) && any.lower_bound() <= fewest, "any for {case}");
    for lesser in [counted, any] {
        assert!(!lesser.is_fewest() || lesser.count() == fewest, "{lesser:?} for {case}");
        assert!(!lesser.is_optimal() || lesser.presses() == found.presses(), "{lesser:?} for {case}");
    }
    variety.several += u32::from(all.len() > 1);
    variety.ties += u32::from(best.len() > 1);
    variety.backward += u32::from(best[0].iter().any(|&times| times < 0));
    variety.above_255 += u32::from(best[0].iter().any(|&times| times > 255));
}

/// The quiet patterns that the solver gives must generate all that there are.
fn compare_quiet_patterns(model: &Model, solver: &Solver) {
    let quiet = model.solutions(&vec![0; model.shape.places()], &Goal::Off);
    assert_eq!(solver.solutions().unwrap().to_u64(), Some(quiet.len() as u64), "{:?}", model.settings);

    let sum = |a: &Times, b: &Times| model.shortest(&a.iter().zip(b).map(|(a, b)| a + b).collect());
    let mut span = BTreeSet::from([quiet[0].clone()]);
    for pattern in solver.quiet_patterns().unwrap().map(|pattern| times_of(&pattern)) {
        let mut newest = Vec::from_iter(span.clone());
        while !newest.is_empty() {
            newest =
                newest.iter().map(|old| sum(old, &pattern)).filter(|new| span.insert(new.clone())).collect();
        }
    }
    assert_eq!(span, BTreeSet::from_iter(quiet.clone()), "{:?}", model.settings);

    // A finite abelian group needs r generators if, for some prime p, p^r of its members have p x = 0.
    let rank = |prime: i32| {
        let vanishes = |times: &&Times| (0..times.len()).all(|at| prime * times[at] % model.period(at) == 0);
        quiet.iter().filter(vanishes).count().ilog(prime as usize) as usize
    };
    let primes = (2..256).filter(|&p| model.modulus() % p == 0 && (2..p).all(|factor| p % factor != 0));
    assert_eq!(solver.nullity().ok(), primes.map(rank).max(), "{:?}", model.settings);
}

fn compare_all(puzzles: usize, seed: u64, mut draw: impl FnMut(&mut Dice) -> Settings) -> Variety {
    let (mut dice, mut variety) = (Dice::new(seed), Variety::default());
    for _ in 0..puzzles {
        let model = Model::new(draw(&mut dice));
        let solver = Solver::new(&model.rules);
        let large = model.rules.stencil().map(|_| fliptile_engine::solver::solver_as_if_large(&model.rules));
        [&solver].into_iter().chain(&large).for_each(|solver| compare_quiet_patterns(&model, solver));
        for goal in model.goals(&mut dice) {
            let start = if dice.one_in(3) {
                model.random_cells(&mut dice)
            } else {
                model.scrambled(&goal, &mut dice)
            };
            compare(&model, &solver, &start, &goal, &mut variety);
            if let Some(large) = &large {
                compare(&model, large, &start, &goal, &mut Variety::default());
            }
        }
    }
    variety
}

#[track_caller]
fn assert_varied(variety: &Variety) {
    let Variety { impossible, several, ties, backward, .. } = *variety;
    assert!([impossible, several, ties, backward].iter().all(|&cases| cases >= 5), "too tame: {variety:?}");
}

#[test]
fn presses_turn_the_cells_that_a_walk_over_the_board_reaches() {
    let mut dice = Dice::new(1);
    for _ in 0..2000 {
        let states = dice.pick(&[&[2][..], &[5], &[2, 3, 4], &[9, 10, 11]]);
        let model = Model::new(dice.settings(states, 80, f64::INFINITY));
        let (rules, settings) = (&model.rules, &model.settings);
        assert_eq!((rules.button_shape(), rules.modulus().into()), (model.button_shape, model.modulus()));
        for (button, steps) in model.buttons.iter().enumerate() {
            let given =
                rules.has_button(button).then(|| (rules.steps_of(button), rules.period(button).into()));
            assert_eq!(
                given,
                steps.clone().map(|steps| (steps, model.period(button))),
                "{button} {settings:?}"
            );
        }
        let (start, times) = (model.random_cells(&mut dice), model.random_times(&mut dice));
        let after = rules.apply(&model.board(&start), &model.presses(&times)).unwrap();
        assert_eq!(cells_of(&after), model.after(&start, &times), "{settings:?}");
    }
}

#[test]
fn two_states_equal_brute_force() {
    let variety = compare_all(1200, 2, |dice| dice.settings(&[2], 12, 4096.0));
    assert!(variety.impossible > 200 && variety.ties > 200, "too tame: {variety:?}");
}

#[test]
fn prime_and_composite_states_equal_brute_force() {
    for (states, cells) in [(3, 8), (4, 6), (5, 6), (6, 4), (8, 4), (9, 4), (12, 4), (30, 3)] {
        assert_varied(&compare_all(150, states.into(), |dice| dice.settings(&[states], cells, 7000.0)));
    }
}

#[test]
fn the_most_states_equal_brute_force() {
    let draw = |dice: &mut Dice| Settings { first_state: 0, ..dice.settings(&[255], 2, 65_025.0) };
    let variety = compare_all(12, 3, |dice| Settings { ignored: Vec::new(), ..draw(dice) });
    assert!(variety.several > 0 && variety.backward > 0, "too tame: {variety:?}");
}

#[test]
fn mixed_states_equal_brute_force() {
    for (states, cells) in [(&[2, 3][..], 6), (&[2, 4, 8], 6), (&[3, 4, 5], 4), (&[4, 6, 9], 4)] {
        assert_varied(&compare_all(200, 4, |dice| dice.settings(states, cells, 8000.0)));
    }
}

#[test]
fn a_modulus_above_255_equals_brute_force() {
    let mut above_255 = 0;
    for states in [&[7, 8, 9][..], &[16, 27, 2], &[250, 251, 2], &[4, 5, 17]] {
        above_255 += compare_all(40, 5, |dice| dice.settings(states, 4, 130_000.0)).above_255;
    }
    assert!(above_255 >= 5, "only {above_255} answers press a button more than 255 times");
}

#[test]
fn many_buttons_on_few_cells_equal_brute_force() {
    // Large nullities, where a search has to cut branches.
    for (states, buttons) in [(2, 16), (3, 10), (4, 8), (6, 6), (8, 5)] {
        let variety = compare_all(6, 7, |dice| {
            let cells = 3 + dice.below(3);
            let mut button = || Vec::from_iter((0..1 + dice.below(4)).map(|_| (dice.below(cells), 1)));
            let layout = Layout::Table { buttons: (0..buttons).map(|_| button()).collect() };
            Settings { two_way: dice.one_in(2), ..Settings::new(layout, vec![Some(states); cells]) }
        });
        assert!(variety.ties > 0, "too tame: {variety:?}");
    }
}
