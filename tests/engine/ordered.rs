//! Puzzles in which order matters, against a breadth-first search that has its own geometry.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fliptile::{Board, Budget, Goal, Move, Only, Outcome, Rules, RulesBuilder, Shape, Solution, Solver};

use crate::Random;

#[derive(Debug)]
struct Game {
    /// For each button, its step on each cell; `None` if it is broken.
    steps: Vec<Option<Vec<i32>>>,
    states: u8,
    only: Option<Only>,
    stops: bool,
    two_way: bool,
    board: Vec<u8>,
    goal: Goal,
    /// The boards that count as solved, with `None` for a cell that does not matter.
    endings: Vec<Vec<Option<u8>>>,
}

impl Game {
    fn after(&self, cells: &[u8], played: usize, next: Move) -> Option<Vec<u8>> {
        let is_lit = cells.get(next.button) == Some(&1);
        let works = match self.only {
            None => true,
            Some(Only::Lit) => is_lit,
            Some(Only::Unlit) => !is_lit,
            Some(Only::Alternate) => is_lit == played.is_multiple_of(2),
            Some(Only::AlternateUnlit) => is_lit != played.is_multiple_of(2),
        };
        let turn = |(&cell, &step): (&u8, &i32)| {
            let turned = i32::from(cell) + if next.backward { -step } else { step };
            let wrapped = turned.rem_euclid(self.states.into());
            (!self.stops || wrapped == turned).then_some(wrapped as u8)
        };
        cells.iter().zip(self.steps[next.button].as_ref().filter(|_| works)?).map(turn).collect()
    }

    /// The queue holds the lists in the order of a tie.
    fn best(&self) -> Option<Vec<Move>> {
        let (mut queue, mut seen) = (VecDeque::from([(self.board.clone(), Vec::new())]), HashSet::new());
        while let Some((cells, moves)) = queue.pop_front() {
            let fits = |ending: &Vec<Option<u8>>| {
                ending.iter().zip(&cells).all(|(end, cell)| end.is_none_or(|end| end == *cell))
            };
            if self.endings.iter().any(fits) {
                return Some(moves);
            }
            for next in (0..2 * self.steps.len()).map(|at| Move { button: at / 2, backward: at % 2 == 1 }) {
                if let Some(after) =
                    self.after(&cells, moves.len(), next).filter(|_| self.two_way || !next.backward)
                    && seen.insert((
                        after.clone(),
                        self.only.is_some_and(Only::alternates) && moves.len() % 2 == 0,
                    ))
                {
                    queue.push_back((after, [&moves[..], &[next]].concat()));
                }
            }
        }
        None
    }

    /// Any board, or one that some moves take to the goal if order is no obstacle; some ignored cells and broken buttons.
    fn random(random: &mut Random, rules: RulesBuilder, steps: Vec<Vec<i32>>, kind: Kind) -> (Self, Rules) {
        let (Kind { states, only, stops, two_way }, cells) = (kind, steps[0].len());
        let any = |random: &mut Random| Vec::from_iter((0..cells).map(|_| random.below(states.into()) as u8));
        let (ignored, broken) = (random.below(4 * cells), random.below(4 * steps.len()));
        let mut rules = rules.states(states).ignored((ignored < cells).then_some(ignored));
        rules = rules.broken((broken < steps.len()).then_some(broken));
        rules = only.into_iter().fold(rules, RulesBuilder::only);
        rules = if stops { rules.stops() } else { rules };
        let rules = if two_way { rules.two_way() } else { rules }.build().unwrap();
        let (goal, endings) = match random.below(5) {
            0 => (Goal::Uniform, (0..states).map(|state| vec![state; cells]).collect()),
            1 => Some(any(random))
                .map(|end| (Goal::Board(Board::new(rules.shape(), end.clone()).unwrap()), vec![end]))
                .unwrap(),
            _ if stops => (
                Goal::State(states - 1 - u8::from(two_way)),
                vec![vec![states - 1 - u8::from(two_way); cells]],
            ),
            _ => (
                Goal::State((only == Some(Only::Unlit)).into()),
                vec![vec![(only == Some(Only::Unlit)).into(); cells]],
            ),
        };
        let mut board = if random.below(4) == 0 { any(random) } else { endings[0].clone() };
        for _ in 0..random.below(4 * steps.len()) {
            let undone = board
                .iter()
                .zip(&steps[random.below(steps.len())])
                .map(|(&cell, step)| i32::from(cell) - step);
            let wrapped = Vec::from_iter(undone.clone().map(|cell| cell.rem_euclid(states.into()) as u8));
            if !stops || undone.eq(wrapped.iter().map(|&cell| i32::from(cell))) {
                board = wrapped;
            }
        }
        let masked =
            |end: Vec<u8>| (0..).zip(end).map(|(cell, state)| (cell != ignored).then_some(state)).collect();
        let steps = (0..).zip(steps).map(|(button, steps)| (button != broken).then_some(steps)).collect();
        let endings = endings.into_iter().map(masked).collect();
        (Self { steps, states, only, stops, two_way, board, goal, endings }, rules)
    }

    /// Whether it has a solution.
    fn assert_solved(&self, rules: &Rules) -> bool {
        let (solver, board, best) =
            (Solver::new(rules), Board::new(rules.shape(), self.board.clone()).unwrap(), self.best());
        let solve = |budget: Budget| solver.solve(&board, &self.goal, &budget);
        let outcome = solve(Budget::unlimited()).unwrap();
        assert_eq!(outcome.solution().and_then(Solution::moves), best.as_deref(), "{self:?}");
        assert!(outcome.solution().is_none_or(Solution::is_optimal));
        let fewest = best.map_or(u64::MAX, |moves| moves.len() as u64);
        let stopped = [0, 3, 9].map(|looks| {
            let count = AtomicUsize::new(0);
            Budget::unlimited().stop_when(move || count.fetch_add(1, Relaxed) >= looks)
        });
        for budget in stopped.into_iter().chain([Budget::any(), Budget::unlimited().count_only()]) {
            match solve(budget) {
                Ok(Outcome::Solved(found)) => {
                    assert!((found.lower_bound()..=found.count()).contains(&fewest))
                }
                Ok(Outcome::Impossible(_)) => assert_eq!(fewest, u64::MAX, "{self:?}"),
                Err(undecided) => assert!(undecided.lower_bound().unwrap() <= fewest, "{self:?}"),
            }
        }
        fewest < u64::MAX
    }
}

#[derive(Clone, Copy)]
struct Kind {
    states: u8,
    only: Option<Only>,
    stops: bool,
    two_way: bool,
}

fn only(case: usize) -> Kind {
    Kind {
        states: 2,
        only: Some([Only::Lit, Only::Unlit, Only::Alternate, Only::AlternateUnlit][case % 4]),
        stops: false,
        two_way: false,
    }
}

fn listed(steps: &[Vec<i32>]) -> RulesBuilder {
    Rules::with_steps(
        Shape::List(steps[0].len()),
        steps.iter().map(|steps| steps.iter().copied().enumerate()),
    )
}

/// Both answers must be common among them.
fn assert_all_solved(games: impl Iterator<Item = (Game, Rules)>) {
    let solvable = Vec::from_iter(games.map(|(game, rules)| game.assert_solved(&rules)));
    let percent = 100 * solvable.iter().filter(|&&is| is).count() / solvable.len();
    assert!((20..=90).contains(&percent), "{percent}");
}

#[test]
fn grids_whose_buttons_work_only_so() {
    let mut random = Random::new(1);
    assert_all_solved((0..450).map(|case| {
        let (rows, columns): (usize, usize) =
            [(2, 3), (3, 3), (3, 4), (2, 5), (1, 8), (2, 7), (3, 4)][random.below(7)];
        let apart =
            |a: usize, b: usize| (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns);
        let plus = |button| (0..rows * columns).map(|cell| (apart(button, cell) <= 1).into()).collect();
        Game::random(
            &mut random,
            Rules::grid(rows, columns),
            (0..rows * columns).map(plus).collect(),
            only(case),
        )
    }));
}

#[test]
fn any_wiring_whose_buttons_work_only_so() {
    let mut random = Random::new(2);
    assert_all_solved((0..900).map(|case| {
        let (cells, is_symmetric, turns_own) =
            (3 + random.below(8), random.below(3) > 0, random.below(5) > 0);
        let mut steps = vec![vec![0; cells]; cells];
        for (a, b) in (0..cells * cells).map(|at| (at / cells, at % cells)) {
            steps[a][b] = if is_symmetric && b < a {
                steps[b][a]
            } else {
                (a == b && turns_own || random.below(4) == 0).into()
            };
        }
        let kind = Kind { stops: case % 10 == 0, two_way: case % 20 == 0, ..only(case) };
        Game::random(&mut random, listed(&steps), steps, kind)
    }));
}

#[test]
fn locks_and_counters() {
    let mut random = Random::new(3);
    assert_all_solved((0..900).map(|case| {
        let (cells, buttons, states) = (2 + random.below(3), 2 + random.below(5), 3 + random.below(6) as u8);
        // Counters, a one-way lock, and two-way ones.
        let choices: &[i32] =
            [&[0, 1][..], &[0, 0, 1, 1, -1], &[0, 0, 1, -1], &[0, 0, 0, 1, -1, 2]][case % 4];
        let steps = Vec::from_iter(
            (0..buttons).map(|_| (0..cells).map(|_| choices[random.below(choices.len())]).collect()),
        );
        Game::random(
            &mut random,
            listed(&steps),
            steps,
            Kind { states, only: None, stops: true, two_way: case % 4 >= 2 },
        )
    }));
}

#[test]
fn a_large_board_gets_a_playable_list_and_no_answer_without_an_order() {
    let mut random = Random::new(4);
    for (side, only) in [(10, Only::Lit), (19, Only::Lit), (30, Only::Lit)] {
        let rules = Rules::grid(side, side).only(only).build().unwrap();
        let (solver, board) = (Solver::new(&rules), random.solvable(&rules));
        let found = solver.solve(&board, &Goal::Off, &Budget::any()).unwrap().solution().unwrap().clone();
        assert_eq!(rules.play(&board, found.moves().unwrap()).unwrap().board, rules.filled(0).unwrap());
        assert!(found.count() < (side * side) as u64, "{}", found.count());
        assert!(solver.all_solutions(&board, &Goal::Off).is_err());
        assert!(rules.solves(&board, &Goal::Off, found.presses()).is_err());
    }
}
