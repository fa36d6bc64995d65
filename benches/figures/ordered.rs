//! Puzzles in which order matters: locks with end stops, and the lit-only and toggle modes.

use std::time::{Duration, Instant};

use fliptile::{Board, Budget, Goal, Move, Only, Outcome, Rules, Shape, Solver};

use crate::Figure;
use crate::boards::Random;
use crate::measure::show_with_memory;

pub const FIGURES: &[Figure] = &[
    ("order: locks of 7 plates with 7 positions", locks),
    ("order: lit only", || {
        [(6, 100), (7, 100), (10, 20)].into_iter().for_each(|(side, count)| grids(side, count, Only::Lit))
    }),
    ("order: toggle", || {
        [(6, 100), (7, 20), (10, 20)]
            .into_iter()
            .for_each(|(side, count)| grids(side, count, Only::Alternate))
    }),
];

/// Each plate moves with some others, the same way or the other. Those with a solution are rare among random boards, so
/// half are made by moves from the goal.
fn locks() {
    const PLATES: usize = 7;
    let mut random = Random::new(1);
    let lock = |case: usize| {
        let mut step = |plate: usize, other: usize| {
            if plate == other { 1 } else { [1, -1, 0, 0, 0, 0, 0, 0][random.below(8)] }
        };
        let steps = Vec::from_iter(
            (0..PLATES).map(|plate| Vec::from_iter((0..PLATES).map(|other| (other, step(plate, other))))),
        );
        let rules =
            Rules::with_steps(Shape::List(PLATES), steps).states(7).two_way().stops().build().unwrap();
        let mut board = Board::new(
            rules.shape(),
            (0..PLATES).map(|_| if case.is_multiple_of(2) { 3 } else { random.below(7) as u8 }),
        )
        .unwrap();
        for _ in 0..2000 * (1 - case % 2) {
            let next = Move { button: random.below(PLATES), backward: random.below(2) == 0 };
            board = rules.play(&board, &[next]).unwrap().board;
        }
        (rules, board)
    };
    settle("the slowest of 100", (0..100).map(lock), &Goal::State(3));
}

fn grids(side: usize, count: usize, only: Only) {
    let (mut random, rules) = (Random::new(1), Rules::grid(side, side).only(only).build().unwrap());
    let boards = (0..count).map(|_| (rules.clone(), random.solvable(&rules)));
    settle(&format!("{side} x {side}, the slowest of {count}"), boards, &Goal::Off);
}

/// Gives each a second. The solver plays each list to check it.
fn settle(what: &str, puzzles: impl Iterator<Item = (Rules, Board)>, goal: &Goal) {
    let (mut slowest, mut counts) = (Duration::ZERO, [0; 5]);
    for (rules, board) in puzzles {
        let (start, budget) = (Instant::now(), Budget::unlimited().time_limit(Duration::from_secs(1)));
        counts[match Solver::new(&rules).solve(&board, goal, &budget) {
            Ok(Outcome::Solved(best)) if best.is_optimal() => 0,
            Ok(Outcome::Impossible(_)) => 1,
            Ok(Outcome::Solved(best)) => 3 - usize::from(best.is_fewest()),
            Err(undecided) => undecided.lower_bound().map(|_| 4).unwrap(),
        }] += 1;
        slowest = slowest.max(start.elapsed());
    }
    let [best, impossible, fewest, playable, unknown] = counts;
    let remark = format!(
        "{best} best, {impossible} impossible, {fewest} only the fewest, {playable} only playable, {unknown} unknown"
    );
    show_with_memory(what, slowest, &remark);
}
