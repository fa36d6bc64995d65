//! Boards that were scrambled with few presses, and trees, each also with ten times the cells.

use std::time::Duration;

use fliptile::{Board, Budget, Presses, Rules, RulesBuilder};

use crate::Figure;
use crate::boards::{Random, timed, timed_proof};
use crate::measure::{show_with_memory, times};

pub const FIGURES: &[Figure] = &[
    ("light: 319 columns, 5% pressed", || grow([319, 3199].map(|rows| Rules::grid(rows, 319)), 5)),
    ("light: 319 columns, 8% pressed", || grow([319, 3199].map(|rows| Rules::grid(rows, 319)), 8)),
    ("light: torus of 126 columns, 5% pressed", || {
        grow([126, 1260].map(|rows| Rules::grid(rows, 126).wrap()), 5)
    }),
    ("light: square with 30% ignored, 5% pressed", || grow([100, 316].map(some_lamps), 5)),
    ("light: the same with 3 states, 4% pressed", || {
        grow([60, 190].map(|side| some_lamps(side).states(3)), 4)
    }),
    ("light: tree, 50% pressed", || grow([20_000, 200_000].map(tree), 50)),
    ("light: costs, 159 x 159, 5% pressed", || price(Rules::grid(159, 159), 5)),
    ("light: costs, torus of 126 x 126, 5% pressed", || price(Rules::grid(126, 126).wrap(), 5)),
    ("light: costs, 100 x 100 with 30% ignored, 5% pressed", || price(some_lamps(100), 5)),
    ("light: costs, 60 x 60 with 3 states and 30% ignored, 4% pressed", || {
        price(some_lamps(60).states(3), 4)
    }),
    ("light: costs, tree of 20,000, 50% pressed", || price(tree(20_000), 50)),
    ("light: 319 x 319 after 1 s", || [12, 20, 25].into_iter().for_each(stop)),
];

fn some_lamps(side: usize) -> RulesBuilder {
    let mut random = Random::new(2);
    Rules::grid(side, side).ignored((0..side * side).filter(|_| random.below(10) < 3))
}

/// Each vertex hangs from any earlier one.
fn tree(vertices: usize) -> RulesBuilder {
    let mut random = Random::new(3);
    Rules::graph(vertices, (1..vertices).map(|child| (child, random.below(child))))
}

/// A board that so many buttons in a hundred clear, and their presses.
fn scrambled(rules: &Rules, percent: usize) -> (Board, u64) {
    let (mut random, states, shape) = (Random::new(1), rules.states(), rules.button_shape());
    let press =
        |_| if random.below(100) < percent { 1 + random.below(usize::from(states) - 1) as u8 } else { 0 };
    let presses = Vec::from_iter((0..shape.places()).map(press));
    let undone = Presses::new(shape, presses.iter().map(|&times| (states - times) % states)).unwrap();
    (rules.apply(&rules.filled(0).unwrap(), &undone).unwrap(), presses.into_iter().map(u64::from).sum())
}

fn grow(sizes: [RulesBuilder; 2], percent: usize) {
    let [small, large] = sizes.map(|rules| {
        let rules = rules.build().unwrap();
        let (board, made) = scrambled(&rules, percent);
        let (elapsed, best) = timed_proof(&rules, &board, 2);
        assert!(best.count() <= made);
        show_with_memory(
            &format!("{} cells", rules.shape().places()),
            elapsed,
            &format!("{} presses", best.count()),
        );
        elapsed
    });
    println!("    ten times the cells take {}", times(large, small));
}

/// The same board without costs, and with random ones from 1 to 100.
fn price(rules: RulesBuilder, percent: usize) {
    let (plain, mut random) = (rules.clone().build().unwrap(), Random::new(4));
    let costs = Vec::from_iter((0..plain.button_shape().places()).map(|_| 1 + random.below(100) as u16));
    let (board, _) = scrambled(&plain, percent);
    let [without, with] =
        [("without", plain), ("with", rules.costs(costs).build().unwrap())].map(|(name, rules)| {
            let (elapsed, best) = timed_proof(&rules, &board, 2);
            show_with_memory(&format!("{name} costs"), elapsed, &format!("{} presses", best.count()));
            elapsed
        });
    println!("    costs take {}", times(with, without));
}

fn stop(percent: usize) {
    let rules = Rules::grid(319, 319).build().unwrap();
    let (board, made) = scrambled(&rules, percent);
    let (elapsed, outcome) = timed(&rules, &board, &Budget::unlimited().time_limit(Duration::from_secs(1)));
    let found = outcome.solution().unwrap();
    let remark = format!("between {} and {}; the scramble has {made}", found.lower_bound(), found.count());
    show_with_memory(&format!("{percent}% pressed"), elapsed, &remark);
}
