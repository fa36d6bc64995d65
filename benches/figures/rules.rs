//! Other rules: tori, holes, more states and graphs.

use fliptile::{Board, Budget, Goal, Rules, RulesBuilder, Shape, Solver, Stencil};

use crate::Figure;
use crate::boards::{Random, timed, timed_proof};
use crate::measure::{show, show_with_memory, time, times};
use crate::rivals::dense_elimination;

pub const FIGURES: &[Figure] = &[
    ("rules: 1000 x 1000 torus", || any(Rules::grid(1000, 1000).wrap())),
    ("rules: 200 x 200 with 5% holes", || any(with_holes(200))),
    ("rules: 300 x 300 with 3 states", || any(Rules::grid(300, 300).states(3))),
    ("rules: graph of 20,000 vertices, mean degree 4", || any(graph(20_000, 4))),
    ("rules: graph of 20,000 vertices, mean degree 10", || any(graph(20_000, 10))),
    ("rules: 24 x 24 torus", || prove(Rules::grid(24, 24).wrap())),
    ("rules: 15 x 15, row and column", || prove(Rules::grid(15, 15).stencil(Stencil::ROOK))),
    ("rules: complete graph of 35", || {
        let rules = Rules::graph(35, (0..35).flat_map(|a| (0..a).map(move |b| (a, b)))).build().unwrap();
        prove_board(&rules, &rules.filled(1).unwrap());
    }),
    ("rules: 100 x 100 torus, against dense elimination", against_dense_elimination),
];

pub fn with_holes(side: usize) -> RulesBuilder {
    let mut random = Random::new(2);
    let cells = (0..side * side).map(|_| (random.below(20) != 0).then_some(0));
    Rules::for_board(&Board::new(Shape::grid(side, side), cells).unwrap())
}

pub fn graph(vertices: usize, degree: usize) -> RulesBuilder {
    let mut random = Random::new(3);
    Rules::graph(
        vertices,
        (0..vertices * degree / 2).map(|_| (random.below(vertices), random.below(vertices))),
    )
}

fn any(rules: RulesBuilder) {
    let rules = rules.build().unwrap();
    let (elapsed, outcome) = timed(&rules, &Random::new(1).solvable(&rules), &Budget::any());
    assert!(outcome.solution().is_some());
    show_with_memory("any solution", elapsed, &format!("nullity {}", Solver::new(&rules).nullity().unwrap()));
}

fn prove(rules: RulesBuilder) {
    let rules = rules.build().unwrap();
    prove_board(&rules, &Random::new(1).solvable(&rules));
}

fn prove_board(rules: &Rules, board: &Board) {
    let (elapsed, best) = timed_proof(rules, board, 2);
    show(
        "proved",
        elapsed,
        &format!("nullity {}, {} presses", Solver::new(rules).nullity().unwrap(), best.count()),
    );
}

fn against_dense_elimination() {
    let rules = Rules::grid(100, 100).wrap().build().unwrap();
    let board = Random::new(1).solvable(&rules);
    let (slow, presses) = time(|| dense_elimination(&rules, &board));
    assert!(rules.solves(&board, &Goal::Off, &presses).unwrap());
    let (fast, _) = timed(&rules, &board, &Budget::any());
    show("dense packed elimination", slow, "");
    show("fliptile, any solution", fast, &format!("{} faster", times(slow, fast)));
}
