//! Builds small rules of every kind, solves a board, and compares with trying every press grid.

#![no_main]

use fliptile::format::Puzzle;
use fliptile::{Board, Budget, Goal, Presses, Rules, Shape, Solver, Stencil};
use fliptile_fuzz::assert_holds;

/// The most press grids that are tried.
const GRIDS: usize = 1 << 14;

/// The fuzzer's bytes as choices. Once they run out, every choice is the first.
struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        usize::from(self.0.next().copied().unwrap_or(0)) % bound
    }

    fn rules(&mut self) -> Rules {
        let states = [2, 2, 2, 3, 4, 5, 6, 8, 9, 12][self.below(10)];
        let most = GRIDS.ilog(states) as usize;
        let builder = if self.below(2) == 0 {
            let rows = 1 + self.below(most);
            let shape = Shape::grid(rows, 1 + self.below(most / rows));
            let cells = (0..shape.places()).map(|place| (place == 0 || self.below(8) < 7).then_some(0));
            let grid = Rules::for_board(&Board::new(shape, cells).unwrap()).stencil(self.stencil());
            if self.below(2) == 1 { grid.wrap() } else { grid }
        } else {
            let cells = 1 + self.below(16);
            let buttons =
                (0..=self.below(most)).map(|_| Vec::from_iter((0..self.below(8)).map(|_| self.below(cells))));
            Rules::custom(Shape::List(cells), buttons)
        };
        builder.states(states as u8).build().unwrap()
    }

    fn stencil(&mut self) -> Stencil {
        let named = [Stencil::PLUS, Stencil::X, Stencil::BOX, Stencil::KNIGHT, Stencil::ROOK];
        named.get(self.below(8)).cloned().unwrap_or_else(|| {
            [(); 3].map(|()| format!("{:03b}", self.below(8))).join("/").parse().unwrap_or(Stencil::PLUS)
        })
    }

    /// A state for each place that is no hole.
    fn values(&mut self, rules: &Rules, places: impl Iterator<Item = bool>) -> Vec<Option<u8>> {
        places.map(|exists| exists.then(|| self.below(rules.states().into()) as u8)).collect()
    }

    fn board(&mut self, rules: &Rules) -> Board {
        let blank = rules.filled(0).unwrap();
        Board::new(rules.shape(), self.values(rules, blank.values().map(|cell| cell.is_some()))).unwrap()
    }
}

/// Whether each place has a button.
fn buttons(rules: &Rules) -> Vec<bool> {
    let blank = rules.filled(0).unwrap();
    (0..rules.button_shape().places())
        .map(|at| rules.stencil().is_none() || blank.get(at).is_some())
        .collect()
}

/// Every solution, in reading order.
fn brute_force(rules: &Rules, board: &Board, goal: &Goal) -> Vec<Vec<u8>> {
    let (states, exists) = (rules.states(), buttons(rules));
    let wiring: Vec<_> = (0..exists.len()).map(|button| rules.steps_of(button)).collect();
    let endings: Vec<Board> = match goal {
        Goal::Off => vec![rules.filled(0).unwrap()],
        Goal::On => vec![rules.filled(1).unwrap()],
        Goal::Board(target) => vec![target.clone()],
        _ => (0..states).map(|state| rules.filled(state).unwrap()).collect(),
    };
    let endings: Vec<Vec<Option<u8>>> = endings.iter().map(|ending| ending.values().collect()).collect();
    let (mut cells, mut times) = (Vec::from_iter(board.values()), vec![0; exists.len()]);
    let mut solutions = Vec::new();
    loop {
        if endings.contains(&cells) {
            solutions.push(times.clone());
        }
        // Count up, last button first: a press that brings a button round to 0 carries.
        let mut carries = |button: usize| {
            for &(cell, step) in &wiring[button] {
                let turned = |state: u8| (i32::from(state) + step).rem_euclid(states.into()) as u8;
                cells[cell] = cells[cell].map(turned);
            }
            times[button] = (times[button] + 1) % states;
            times[button] == 0
        };
        if (0..exists.len()).rev().filter(|&button| exists[button]).all(&mut carries) {
            return solutions;
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut choices = Choices(data.iter());
    let rules = choices.rules();
    let (goal, ending) = match choices.below(4) {
        0 => (Goal::Off, rules.filled(0).unwrap()),
        1 => (Goal::On, rules.filled(1).unwrap()),
        2 => (Goal::Uniform, rules.filled(choices.below(rules.states().into()) as u8).unwrap()),
        _ => {
            let target = choices.board(&rules);
            (Goal::Board(target.clone()), target)
        }
    };
    // Where there are many solutions, few boards have any, so half are scrambled from the goal.
    let board = if choices.below(2) == 0 {
        let presses = Presses::new(rules.button_shape(), choices.values(&rules, buttons(&rules).into_iter()));
        rules.apply(&ending, &presses.unwrap()).unwrap()
    } else {
        choices.board(&rules)
    };

    let solutions = brute_force(&rules, &board, &goal);
    let count = |times: &[u8]| times.iter().map(|&times| u64::from(times)).sum::<u64>();
    let best = solutions.iter().min_by_key(|times| count(times));
    let expected = best.map(|times| (times.clone(), count(times), true, Some(solutions.len() as u64)));

    let outcome = Solver::new(&rules).solve(&board, &goal, &Budget::unlimited()).unwrap();
    let found = outcome.solution().map(|found| {
        let times = found.presses().to_bytes();
        (times, found.count(), found.is_optimal(), found.solutions().to_u64())
    });
    let puzzle = Puzzle::new(rules, board, goal).unwrap();
    assert_eq!(found, expected, "{puzzle:?}");
    assert_holds(&puzzle, &outcome);
});
