//! Proofs under other rules: strips, rings, rooks, ignored cells, more states, and many separate boards.

use std::time::{Duration, Instant};

use fliptile::{Board, Budget, Goal, Presses, Rules, RulesBuilder, Shape, Solver, Stencil};

use crate::Figure;
use crate::boards::{Random, timed, timed_proof};
use crate::measure::{show, show_with_memory, times};

pub const FIGURES: &[Figure] = &[
    ("hard: strip of 200", || _ = prove(strip(200, false))),
    ("hard: strip of 200, 3 states", || _ = prove(strip(200, false).states(3))),
    ("hard: strips of 1,000, 10,000 and 100,000, shuffled", || {
        let [short, long, longest] = [1000, 10_000, 100_000].map(|cells| prove(strip(cells, true)));
        println!("    ten times the cells take {}, and then {}", times(long, short), times(longest, long));
    }),
    ("hard: ring of 990, presses 99 wide", || {
        _ = prove(Rules::grid(1, 990).wrap().stencil("1".repeat(99).parse().unwrap()));
    }),
    ("hard: rook, 21 x 21", || _ = prove(rook(21))),
    ("hard: rook, 13 x 13, 3 states", || _ = prove(rook(13).states(3))),
    ("hard: rook, 9 x 9, 4 states", || _ = prove(rook(9).states(4))),
    ("hard: 14 x 14, 60 cells ignored", || _ = prove(some_lamps(14, 60))),
    ("hard: 20 x 20, 120 cells ignored", || _ = prove(some_lamps(20, 120))),
    ("hard: 9 x 9, a plus and an x on each cell", || _ = prove(plus_and_cross(9))),
    ("hard: 6,400 separate 5 x 5 boards", || {
        let is_gap = |at: usize| at % 6 == 5;
        let cells = (0..479 * 479).map(|at| (!is_gap(at / 479) && !is_gap(at % 479)).then_some(0));
        prove(Rules::for_board(&Board::new(Shape::grid(479, 479), cells).unwrap()));
    }),
    ("hard: transform, 19 x 19, 4 states", || against_the_walk(Rules::grid(19, 19).states(4))),
    ("hard: transform, 24 x 24, 5 states", || against_the_walk(Rules::grid(24, 24).states(5))),
    ("hard: transform, 400 buttons, 3 states", || against_the_walk(dense(400, 17, 3))),
    ("hard: bounds after 10 s, 50 x 50, 750 cells ignored", || bounds(some_lamps(50, 750))),
];

/// Two buttons for each cell, which turn it and some of the next four.
fn strip(cells: usize, is_shuffled: bool) -> RulesBuilder {
    let mut random = Random::new(4);
    let mut button = |cell: usize| {
        Vec::from_iter((cell..cells.min(cell + 5)).filter(|&at| at == cell || random.below(2) == 0))
    };
    let mut buttons = Vec::from_iter((0..2 * cells).map(|at| button(at / 2)));
    if is_shuffled {
        shuffle(&mut buttons);
    }
    Rules::custom(Shape::List(cells), buttons)
}

fn shuffle<T>(items: &mut [T]) {
    let mut random = Random::new(5);
    (1..items.len()).for_each(|at| items.swap(at, random.below(at + 1)));
}

fn rook(side: usize) -> RulesBuilder {
    Rules::grid(side, side).stencil(Stencil::ROOK)
}

fn some_lamps(side: usize, ignored: usize) -> RulesBuilder {
    let mut cells = Vec::from_iter(0..side * side);
    shuffle(&mut cells);
    Rules::grid(side, side).ignored(cells.into_iter().take(ignored))
}

fn plus_and_cross(side: usize) -> RulesBuilder {
    let kinds =
        [Stencil::PLUS, Stencil::X].map(|stencil| Rules::grid(side, side).stencil(stencil).build().unwrap());
    Rules::with_steps(
        Shape::grid(side, side),
        kinds.iter().flat_map(|rules| (0..side * side).map(|at| rules.steps_of(at))),
    )
}

/// Random steps, so that the kernel has no structure.
fn dense(buttons: usize, nullity: usize, states: u8) -> RulesBuilder {
    let (mut random, cells) = (Random::new(6), buttons - nullity);
    let button = |_| Vec::from_iter((0..cells).map(|cell| (cell, random.below(states.into()) as i32)));
    Rules::with_steps(Shape::List(cells), (0..buttons).map(button)).states(states)
}

fn prove(rules: RulesBuilder) -> Duration {
    let rules = rules.build().unwrap();
    let (elapsed, best) = timed_proof(&rules, &Random::new(1).solvable(&rules), 2);
    let nullity = Solver::new(&rules).nullity().unwrap();
    show_with_memory("proved", elapsed, &format!("nullity {nullity}, {} presses", best.count()));
    elapsed
}

/// Both on one thread. The walk adds a quiet pattern and sums the presses, in bytes, a million times.
fn against_the_walk(rules: RulesBuilder) {
    const STEPS: u32 = 1 << 20;
    let rules = rules.build().unwrap();
    let (solver, board) = (Solver::new(&rules), Random::new(1).solvable(&rules));
    let best = solver.solve(&board, &Goal::Off, &Budget::unlimited()).unwrap().solution().unwrap().clone();
    let (elapsed, _) =
        crate::measure::time(|| solver.solve(&board, &Goal::Off, &Budget::unlimited().threads(1)).unwrap());
    let solutions = best.solutions().to_u64().unwrap() as f64;

    let patterns = Vec::from_iter(solver.quiet_patterns().unwrap().map(|pattern| pattern.to_bytes()));
    let (mut presses, states, start) = (best.presses().to_bytes(), rules.states(), Instant::now());
    for step in 1..=STEPS {
        for (times, added) in
            presses.iter_mut().zip(&patterns[step.trailing_zeros() as usize % patterns.len()])
        {
            *times = (*times + added).min((*times + added).wrapping_sub(states));
        }
        assert!(u64::from(presses.iter().map(|&times| u16::from(times)).sum::<u16>()) >= best.count());
    }
    let walking = start.elapsed().mul_f64(solutions / f64::from(STEPS));
    assert!(
        rules
            .solves(&board, &Goal::Off, &Presses::from_bytes(rules.button_shape(), presses).unwrap())
            .unwrap()
    );
    let each = |total: Duration| total.as_secs_f64() * 1e9 / solutions;
    show("the walk, at that rate", walking, &format!("{:.1} ns a solution", each(walking)));
    show(
        "proved",
        elapsed,
        &format!("{:.2} ns a solution, {} faster", each(elapsed), times(walking, elapsed)),
    );
}

fn bounds(rules: RulesBuilder) {
    let rules = rules.build().unwrap();
    let (elapsed, outcome) = timed(&rules, &Random::new(1).solvable(&rules), &Budget::default());
    let found = outcome.solution().unwrap();
    show_with_memory("stopped", elapsed, &format!("between {} and {}", found.lower_bound(), found.count()));
}
