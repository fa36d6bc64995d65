//! The solver, through its public face, against slow and obvious methods.

mod budgets;
mod checkpoints;
mod costs;
mod known_answers;
mod large_grids;
mod light;
mod oracle;
mod ordered;
mod rectangles;
mod rules;

use fliptile::{Board, Budget, Goal, Outcome, Presses, Rules, Solution, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Any board, solvable or not.
    fn board(&mut self, rules: &Rules) -> Board {
        let blank = rules.filled(0).unwrap();
        let values = blank.values().map(|cell| cell.map(|_| self.below(rules.states().into()) as u8));
        Board::new(rules.shape(), values).unwrap()
    }

    /// A board that is at most this many presses from all off.
    fn scrambled(&mut self, rules: &Rules, presses: usize) -> Board {
        let mut times = vec![0u8; rules.button_shape().places()];
        for _ in 0..presses {
            let button = self.below(times.len());
            if !rules.steps_of(button).is_empty() {
                times[button] = times[button].checked_sub(1).unwrap_or(rules.states() - 1);
            }
        }
        rules.apply(&rules.filled(0).unwrap(), &Presses::new(rules.button_shape(), times).unwrap()).unwrap()
    }

    fn solvable(&mut self, rules: &Rules) -> Board {
        self.scrambled(rules, 2 * rules.shape().places())
    }
}

fn solve(rules: &Rules, board: &Board, goal: &Goal) -> Outcome {
    Solver::new(rules).solve(board, goal, &Budget::unlimited()).unwrap()
}

fn proved(rules: &Rules, board: &Board, goal: &Goal) -> Solution {
    let solution = solve(rules, board, goal).solution().expect("the board is solvable").clone();
    assert!(solution.is_optimal() && solution.lower_bound() == solution.cost(), "{solution:?}");
    solution
}

/// The presses of a proved solution, with 0 in a hole, or `None` for an impossible board.
fn answer(outcome: &Outcome) -> Option<Vec<u8>> {
    let solution = outcome.solution()?;
    let presses = solution.presses().to_bytes();
    let count = presses.iter().map(|&times| u64::from(times)).sum();
    assert_eq!((solution.is_optimal(), solution.count(), solution.lower_bound()), (true, count, count));
    Some(presses)
}

/// The same rules with each button listed, which takes the general path even for a rectangle.
fn listed(rules: &Rules) -> Rules {
    let buttons = (0..rules.button_shape().places()).map(|button| rules.steps_of(button));
    Rules::with_steps(rules.shape(), buttons).states(rules.states()).build().unwrap()
}
