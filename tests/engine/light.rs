//! Large boards with light solutions, and trees: the scheduler must find the methods that suit them.

use std::sync::{Arc, Mutex};

use fliptile::{Board, Budget, ErrorKind, Goal, Presses, Rules, Solution, Solver};

use crate::Random;

/// Solves within a budget that no clock decides: it ends once this method has run, if not before.
fn solve_until(
    method: &'static str,
    rules: &Rules,
    board: &Board,
    goal: &Goal,
) -> (Solution, Vec<&'static str>) {
    let methods = Arc::new(Mutex::new(Vec::new()));
    let (heard, asked) = (methods.clone(), methods.clone());
    let budget = Budget::unlimited()
        .on_method(move |run| heard.lock().unwrap().push(run.method))
        .stop_when(move || asked.lock().unwrap().contains(&method));
    let solution = Solver::new(rules).solve(board, goal, &budget).unwrap().solution().unwrap().clone();
    (solution, methods.lock().unwrap().clone())
}

/// Presses on so many buttons in a hundred, and the board that they take to the `end`.
fn scramble(random: &mut Random, rules: &Rules, percent: usize, end: &Board) -> (Presses, Board) {
    let (shape, states) = (rules.button_shape(), rules.states());
    let press =
        |_| if random.below(100) < percent { 1 + random.below(usize::from(states) - 1) as u8 } else { 0 };
    let times = Vec::from_iter((0..shape.places()).map(press));
    let undone = Presses::new(shape, times.iter().map(|&times| (states - times) % states)).unwrap();
    (Presses::new(shape, times).unwrap(), rules.apply(end, &undone).unwrap())
}

/// Every quiet pattern of these has far more presses than a scramble, which is therefore the best solution.
#[test]
fn a_light_scramble_is_proved_by_row_generation() {
    let mut random = Random::new(1);
    let grids = [
        Rules::grid(159, 159),
        Rules::grid(239, 119),
        Rules::grid(62, 62).wrap(),
        Rules::grid(161, 161).states(3),
    ];
    for rules in grids.map(|rules| rules.build().unwrap()) {
        let pattern = random.board(&rules);
        for (goal, end) in
            [(Goal::Uniform, rules.filled(1).unwrap()), (Goal::Board(pattern.clone()), pattern)]
        {
            let (presses, board) = scramble(&mut random, &rules, 3, &end);
            let (best, methods) = solve_until("none", &rules, &board, &goal);
            assert!(best.is_optimal() && best.presses() == &presses, "{rules:?}");
            assert!(methods.contains(&"row generation"), "{rules:?}: {methods:?}");
        }
    }
}

#[test]
fn a_search_that_is_stopped_is_no_worse_than_the_scramble() {
    let mut random = Random::new(2);
    let grids = [Rules::grid(319, 319), Rules::grid(126, 126).wrap(), Rules::grid(161, 161).states(3)];
    for rules in grids.map(|rules| rules.build().unwrap()) {
        let (presses, board) = scramble(&mut random, &rules, 16, &rules.filled(0).unwrap());
        let (best, _) = solve_until("ordered statistics", &rules, &board, &Goal::Off);
        assert!(!best.is_optimal() && best.count() <= presses.count(), "{rules:?}: {}", best.count());
    }
}

#[test]
fn a_search_with_costs_soon_has_the_solution_with_the_fewest_presses() {
    let mut random = Random::new(4);
    let grid = Rules::grid(40, 40).ignored(Vec::from_iter((0..1600).filter(|_| random.below(10) < 3)));
    let costs = Vec::from_iter((0..1600).map(|_| 1 + random.below(100) as u16));
    let (plain, priced) = (grid.clone().build().unwrap(), grid.costs(costs).build().unwrap());
    let (_, board) = scramble(&mut random, &plain, 9, &plain.filled(0).unwrap());
    let (fewest, _) = solve_until("none", &plain, &board, &Goal::Off);
    let (found, _) = solve_until("row generation without costs", &priced, &board, &Goal::Off);
    assert!(!found.is_optimal() && found.presses() == fewest.presses());
}

/// The all-ones problem, by the contests' own recurrence. Each vertex comes after its parent.
fn fewest_on_tree(parents: &[usize]) -> u64 {
    const NEVER: u64 = u64::MAX / 4;
    // By whether the vertex is pressed, and then by the parity of its children's presses.
    let mut least = vec![[[0, NEVER], [1, NEVER]]; parents.len() + 1];
    for (child, &parent) in (1..parents.len() + 1).zip(parents).rev() {
        for pressed in 0..2 {
            let [left, right] = [0, 1].map(|own| least[child][own][1 ^ own ^ pressed]);
            let [even, odd] = least[parent][pressed];
            least[parent][pressed] =
                [(even + left).min(odd + right), (odd + left).min(even + right)].map(|sum| sum.min(NEVER));
        }
    }
    least[0][0][1].min(least[0][1][0])
}

#[test]
fn trees_of_any_shape_are_solved_by_elimination() {
    let mut random = Random::new(3);
    // At random, deep, and with a few vertices of huge degree.
    let shapes: [fn(&mut Random, usize) -> usize; 3] = [
        |random, child| random.below(child),
        |random, child| child - 1 - random.below(child.min(5)),
        |random, child| random.below(if child < 3000 { child.min(2) } else { child }),
    ];
    for shape in shapes {
        let parents = Vec::from_iter((1..6000).map(|child| shape(&mut random, child)));
        let rules = Rules::graph(6000, (1..).zip(parents.iter().copied())).build().unwrap();
        let (best, methods) = solve_until("none", &rules, &rules.filled(1).unwrap(), &Goal::Off);
        assert!(best.is_optimal() && methods.contains(&"elimination"), "{methods:?}");
        assert_eq!(best.count(), fewest_on_tree(&parents));
    }
}

#[test]
fn the_ties_of_separate_parts_multiply_up_to_the_limit() {
    for (edges, expected) in
        [(16, Ok(1 << 16)), (17, Err(ErrorKind::TooLarge)), (1000, Err(ErrorKind::TooLarge))]
    {
        // Lone vertices, which have no ties, keep the edges in separate pieces.
        let rules =
            Rules::graph(20 * edges, (0..edges).map(|edge| (20 * edge, 20 * edge + 1))).build().unwrap();
        let (solver, board) = (Solver::new(&rules), rules.filled(1).unwrap());
        let best = solver.best_solutions(&board, &Goal::Off, &Budget::unlimited());
        assert_eq!(best.map(Iterator::count).map_err(|error| error.kind()), expected);
    }
}
