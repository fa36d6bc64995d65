//! Small puzzles of every kind, and a plain breadth-first search that knows nothing of the solver.

use std::collections::{HashMap, VecDeque};

use fliptile::{Board, Goal, Preset, Rules, RulesBuilder, Shape};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub fn grid(rows: usize, columns: usize) -> Rules {
    Rules::grid(rows, columns).build().unwrap()
}

pub fn preset(name: &str) -> Rules {
    name.parse::<Preset>().unwrap().rules()
}

/// A state for each place, 0 in a hole.
pub fn states_of(board: &Board) -> Vec<u8> {
    board.values().map(|value| value.unwrap_or(0)).collect()
}

/// The par of every solvable board, found by undoing one press at a time.
pub fn pars(rules: &Rules, goal: &Goal) -> HashMap<Vec<u8>, u64> {
    let endings = match goal {
        Goal::Board(target) => vec![target.clone()],
        Goal::Uniform => (0..rules.states()).map(|state| rules.filled(state).unwrap()).collect(),
        _ => vec![rules.filled(u8::from(*goal == Goal::On)).unwrap()],
    };
    let buttons: Vec<Vec<usize>> = (0..rules.button_shape().places()).map(|b| rules.cells_of(b)).collect();
    let mut queue: VecDeque<Vec<u8>> = endings.iter().map(states_of).collect();
    let mut pars: HashMap<Vec<u8>, u64> = queue.iter().map(|board| (board.clone(), 0)).collect();
    while let Some(board) = queue.pop_front() {
        let par = pars[&board];
        for cells in &buttons {
            let mut before = board.clone();
            cells
                .iter()
                .for_each(|&cell| before[cell] = before[cell].checked_sub(1).unwrap_or(rules.states() - 1));
            pars.entry(before).or_insert_with_key(|before| {
                queue.push_back(before.clone());
                par + 1
            });
        }
    }
    pars
}

pub fn histogram(pars: &HashMap<Vec<u8>, u64>) -> Vec<u64> {
    let mut counts = vec![0; *pars.values().max().unwrap() as usize + 1];
    pars.values().for_each(|&par| counts[par as usize] += 1);
    counts
}

/// Holes, tori, lopsided stencils and random wirings, with prime and composite states, each with every goal.
pub fn small_puzzles() -> Vec<(Rules, Goal)> {
    let holed = Board::new(Shape::grid(3, 3), (0..9).map(|place| (place % 5 != 0).then_some(0))).unwrap();
    let mut builders: Vec<RulesBuilder> = vec![
        Rules::grid(1, 1),
        Rules::grid(2, 3),
        Rules::grid(3, 3).wrap(),
        Rules::grid(2, 2).states(3),
        Rules::grid(2, 2).states(6),
        Rules::grid(2, 3).states(4),
        Rules::grid(2, 3).stencil("rook".parse().unwrap()).states(4),
        Rules::grid(3, 3).stencil("010/001/100".parse().unwrap()),
        Rules::for_board(&holed),
        Rules::for_board(&holed).states(3),
    ];
    let mut random = SplitMix64::seed_from_u64(6);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    for (states, cells) in [(2, 9), (3, 5), (4, 4), (6, 4), (8, 3), (9, 3), (12, 3)] {
        for buttons in [cells - 1, cells, cells + 2] {
            let wiring: Vec<Vec<usize>> = (0..buttons)
                .map(|_| (0..below(2 * cells)).flat_map(|_| vec![below(cells); 1 + below(2)]).collect())
                .collect();
            builders.push(Rules::custom(Shape::List(cells), wiring).states(states));
        }
    }
    let mut puzzles = Vec::new();
    for rules in builders.into_iter().map(|builder| builder.build().unwrap()) {
        let blank = rules.filled(0).unwrap();
        let values = blank.values().map(|cell| cell.map(|_| below(rules.states().into()) as u8));
        let target = Goal::Board(Board::new(rules.shape(), values).unwrap());
        puzzles.extend([Goal::Off, Goal::On, Goal::Uniform, target].map(|goal| (rules.clone(), goal)));
    }
    puzzles
}

/// How many boards there are, solvable or not.
pub fn all_boards(rules: &Rules) -> u64 {
    u64::from(rules.states()).pow(rules.filled(0).unwrap().values().flatten().count() as u32)
}
