use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fliptile::{Budget, Goal, Rules, Solver, Stencil};

use crate::{Random, proved};

/// A budget that ends when it has been asked this many times.
fn asked(times: usize) -> Budget {
    let count = AtomicUsize::new(0);
    Budget::unlimited().stop_when(move || count.fetch_add(1, Relaxed) >= times)
}

fn hard_rules() -> [Rules; 6] {
    let rules = [
        Rules::grid(39, 39),
        Rules::grid(30, 30),
        Rules::grid(299, 9),
        Rules::grid(11, 11).stencil(Stencil::ROOK),
        Rules::grid(18, 18).wrap(),
        Rules::grid(7, 7).stencil(Stencil::ROOK).states(4),
    ];
    rules.map(|rules| rules.build().unwrap())
}

#[test]
fn a_search_that_is_stopped_at_any_point_claims_only_what_is_true() {
    let (mut random, mut unproved) = (Random::new(11), 0);
    for rules in hard_rules() {
        for (presses, goal) in [(9, Goal::Uniform), (5000, Goal::Uniform), (5000, Goal::Off)] {
            let board = random.scrambled(&rules, presses);
            let best = proved(&rules, &board, &goal);
            for times in (0..40).chain((40..4000).step_by(199)) {
                let reported = Arc::new(AtomicU64::new(0));
                let log = reported.clone();
                let budget = asked(times).on_progress(move |now| log.store(now.lower_bound(), Relaxed));
                let outcome = Solver::new(&rules).solve(&board, &goal, &budget).unwrap();
                let found = outcome.solution().unwrap();
                assert!(found.lower_bound() >= reported.load(Relaxed), "a proved bound is never given up");
                assert!(found.lower_bound() <= best.count() && best.count() <= found.count());
                assert!(!found.is_optimal() || *found == best);
                unproved += usize::from(!found.is_optimal());
            }
        }
    }
    assert!(unproved > 100);
}

#[test]
fn progress_closes_in_on_the_answer_from_both_sides() {
    let mut random = Random::new(12);
    for (rules, goal) in hard_rules().iter().zip([Goal::Off, Goal::Uniform].iter().cycle()) {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let budget = Budget::unlimited()
            .on_progress(move |now| log.lock().unwrap().push((now.best(), now.lower_bound())));
        let outcome = Solver::new(rules).solve(&random.solvable(rules), goal, &budget).unwrap();
        let (count, seen) = (outcome.solution().unwrap().count(), seen.lock().unwrap());
        assert!(seen.is_sorted_by(|a, b| a != b && a.0 >= b.0 && a.1 <= b.1));
        assert!(seen.iter().all(|&(best, bound)| bound <= count && count <= best));
        assert_eq!(seen.last().unwrap().0, count);
    }
}

#[test]
fn one_thread_and_several_give_the_same_answer() {
    let mut random = Random::new(13);
    for rules in hard_rules().into_iter().chain([Rules::grid(61, 61).build().unwrap()]) {
        let (solver, board) = (Solver::new(&rules), random.solvable(&rules));
        let [one, several] =
            [1, 8].map(|threads| solver.solve(&board, &Goal::Off, &Budget::unlimited().threads(threads)));
        assert_eq!(one.unwrap(), several.unwrap());
    }
}

#[test]
fn a_light_solution_for_one_state_ends_the_search_for_the_other() {
    let rules = Rules::grid(123, 123).build().unwrap();
    let near_off = Random::new(14).scrambled(&rules, 120);
    let flipped = near_off.values().map(|cell| cell.map(|state| 1 - state));
    let near_on = fliptile::Board::new(rules.shape(), flipped).unwrap();
    assert_eq!(
        proved(&rules, &near_on, &Goal::Uniform).presses(),
        proved(&rules, &near_off, &Goal::Off).presses()
    );
}

#[test]
fn a_board_out_of_reach_comes_back_valid_and_unproved() {
    for rules in [
        Rules::grid(123, 123),
        Rules::grid(991, 991),
        Rules::grid(9, 9).stencil(Stencil::BOX).wrap().states(12),
    ] {
        let rules = rules.build().unwrap();
        let board = Random::new(15).solvable(&rules);
        for budget in [Budget::any(), Budget::unlimited().time_limit(Duration::from_millis(30))] {
            let outcome = Solver::new(&rules).solve(&board, &Goal::Off, &budget).unwrap();
            let found = outcome.solution().unwrap();
            assert_eq!(rules.apply(&board, found.presses()), rules.filled(0));
            assert!(!found.is_optimal() && (1..found.count()).contains(&found.lower_bound()));
        }
    }
}

#[test]
fn a_stopped_search_keeps_the_bound_that_costs_nothing() {
    let rules = Rules::grid(95, 95).build().unwrap();
    for times in [0, 10, 100, 1000] {
        let outcome =
            Solver::new(&rules).solve(&rules.filled(1).unwrap(), &Goal::Off, &asked(times)).unwrap();
        assert!(outcome.solution().unwrap().lower_bound() >= 95 * 95 / 5);
    }
}

#[test]
fn states_that_are_passed_over_still_count_and_still_bound() {
    let rules = Rules::grid(3, 3).states(12).build().unwrap();
    let board = Random::new(16).solvable(&rules);
    let best = proved(&rules, &board, &Goal::Uniform);
    let outcome = Solver::new(&rules).solve(&board, &Goal::Uniform, &asked(0)).unwrap();
    let found = outcome.solution().unwrap();
    assert!(!found.is_optimal() && found.lower_bound() <= best.count());
    assert_eq!((found.solutions().to_u64(), best.solutions().to_u64()), (Some(12), Some(12)));
}
