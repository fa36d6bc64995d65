//! Grids whose wiring is computed, against the same buttons listed one by one, and against what is known.

use fliptile::{Budget, ErrorKind, Goal, Outcome, Rules, Solver, Stencil, Surface};

use crate::{Random, answer, listed, proved, solve};

fn block(rows: usize, columns: usize) -> Stencil {
    Stencil::block(rows, columns).unwrap()
}

#[test]
fn a_large_grid_has_the_answers_of_its_listed_buttons() {
    let mut random = Random::new(1);
    // Each has more wires than are stored as they are. The first three are searched by their kernels.
    for (builder, presses) in [
        (Rules::grid(123, 126).wrap(), 30_000),
        (Rules::grid(114, 119).states(3), 30_000),
        (Rules::grid(120, 130).surface(Surface::Klein), 30_000),
        (Rules::grid(126, 126).wrap(), 40),
        (Rules::grid(33, 35).stencil(Stencil::ROOK), 3),
        (Rules::grid(36, 36).stencil(Stencil::ROOK).states(4), 1000),
        (Rules::grid(1, 600).stencil(block(1, 285)).surface(Surface::Cylinder), 1000),
        (Rules::grid(18, 21).stencil(block(16, 18)).wrap(), 6),
    ] {
        let rules = builder.build().unwrap();
        let slow = listed(&rules);
        assert_eq!(Solver::new(&rules).solutions(), Solver::new(&slow).solutions(), "{rules:?}");
        let board = random.scrambled(&rules, presses);
        let [fast, slow] = [&rules, &slow].map(|rules| answer(&solve(rules, &board, &Goal::Off)));
        assert!(fast.is_some() && fast == slow, "{rules:?}");
    }
}

#[test]
fn buttons_may_be_as_wide_as_the_board() {
    for (builder, fewest) in [
        (Rules::grid(1, 100_000).stencil(block(1, 50_000)), 2),
        (Rules::grid(600, 900).stencil(block(200, 300)).states(5), 9 * 4),
        (Rules::grid(500, 500).stencil(Stencil::ROOK), 500 * 500),
        (Rules::grid(700, 500).stencil(Stencil::LINES), 500),
    ] {
        let rules = builder.build().unwrap();
        assert_eq!(proved(&rules, &rules.filled(1).unwrap(), &Goal::Off).count(), fewest, "{rules:?}");
    }
    let rules = Rules::grid(1, 100_000).stencil(block(1, 49_999)).build().unwrap();
    assert!(matches!(solve(&rules, &rules.filled(1).unwrap(), &Goal::Off), Outcome::Impossible(_)));
}

#[test]
fn wide_wiring_that_would_have_to_be_stored_is_refused() {
    let rules = Rules::grid(1, 100_000).stencil(block(1, 50_000)).ignored([7]).build().unwrap();
    let refusal = Solver::new(&rules).solve(&rules.filled(1).unwrap(), &Goal::Off, &Budget::any());
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::TooLarge);
}
