//! Bounds on the worst case, against full listings and published values.

use fliptile::tasks::{self, AnalyzeRequest};
use fliptile::{Board, Budget, Goal, Only, Rules, Shape, Solver, Stopped, analyze};

use crate::model::{Dice, cells_of};
use crate::slow::{self, Small, grid};

const REQUEST: AnalyzeRequest = AnalyzeRequest {
    histogram: false,
    worst_case: true,
    seed: 0,
    persist: false,
    chase_table: false,
    quiet_patterns: false,
};

/// Both bounds, and the hardest board, which is solved here to confirm the lower one.
fn bounds(rules: &Rules, goal: &Goal) -> (u64, u64, Board) {
    let (solver, budget) = (Solver::new(rules), Budget::unlimited());
    let report = tasks::analyze_rules(rules, goal, REQUEST, &budget, || Ok(&solver)).unwrap();
    let ((least, most), hardest) = (report.worst_case_bounds.unwrap(), report.hardest.unwrap().cells);
    assert_eq!(solver.solve(&hardest, goal, &budget).unwrap().solution().unwrap().cost(), least);
    assert_eq!((report.worst_case, report.stopped), (most.filter(|&most| most == least), None));
    (least, most.unwrap(), hardest)
}

fn listed(rules: &Rules, goal: &Goal) -> u64 {
    analyze::histogram(rules, goal).unwrap().len() as u64 - 1
}

// A listing that passes a ceiling is an internal error, so the next three test the ceilings too.

#[test]
fn the_worst_case_of_a_small_puzzle_is_that_of_a_plain_search() {
    for puzzle @ Small { model, goal, pars } in slow::small_puzzles() {
        let (worst, (least, most, hardest)) = (*pars.values().max().unwrap(), bounds(&model.rules, goal));
        assert_eq!((least, most, puzzle.par(&cells_of(&hardest))), (worst, worst, Some(worst)), "{puzzle}");
    }
}

#[test]
fn so_is_that_with_costs() {
    let mut dice = Dice::new(2);
    for puzzle @ Small { model, goal, .. } in slow::small_puzzles().iter().step_by(3) {
        let prices = dice.pick(&[&[0, 1, 2, 3][..], &[2, 4, 6], &[1, 1, 1, 9], &[5]]);
        let costs = Vec::from_iter(model.buttons.iter().map(|_| dice.pick(prices)));
        let rules = model.rules.to_builder().costs(costs.clone()).build().unwrap();
        let ((least, most, _), worst) = (bounds(&rules, goal), listed(&rules, goal));
        assert_eq!((least, most), (worst, worst), "{costs:?} {puzzle}");
    }
}

/// More cells, which no button turns, put a puzzle beyond listing and leave its worst case as it was.
#[test]
fn the_bounds_alone_hold_the_worst_case_of_a_random_code() {
    let (mut dice, mut met, mut above_the_mean) = (Dice::new(3), 0, 0);
    for case in 0..120 {
        let (cells, states) =
            if case % 3 == 0 { (3 + dice.below(4), 3 + dice.below(4)) } else { (6 + dice.below(9), 2) };
        let buttons = cells + 1 + dice.below(if states == 2 { 6 } else { 3 });
        let mut steps = |_| Vec::from_iter((0..cells).map(|cell| (cell, dice.below(states) as i32)));
        let steps = Vec::from_iter((0..buttons).map(&mut steps));
        let costs = Vec::from_iter((0..buttons).map(|_| 1 + dice.below(1 + case % 4) as u16));
        let rules = |idle: usize| {
            let rules = Rules::with_steps(Shape::List(cells + idle), steps.clone()).states(states as u8);
            if case % 2 == 0 { rules.two_way() } else { rules }.costs(costs.clone()).build().unwrap()
        };
        assert!(analyze::histogram(&rules(30), &Goal::Off).is_err());
        let ((least, most, _), worst) = (bounds(&rules(30), &Goal::Off), listed(&rules(0), &Goal::Off));
        assert!(least == worst && worst <= most, "{least} {worst} {most}: {:?}", rules(0));
        met += usize::from(most == worst);
        above_the_mean +=
            usize::from(states == 2 && most + 1 < costs.iter().map(|&cost| u64::from(cost)).sum::<u64>() / 2);
    }
    assert!(met >= 20 && above_the_mean >= 10, "{met} {above_the_mean}");
}

#[test]
fn where_order_matters_small_puzzles_are_listed() {
    let lock = Rules::grid(2, 2).states(4).two_way().stops();
    let only = [Only::Lit, Only::Unlit, Only::Alternate, Only::AlternateUnlit]
        .map(|only| Rules::grid(3, 3).only(only));
    for rules in only.into_iter().chain([lock, Rules::grid(2, 4).only(Only::Lit).ignored([1])]) {
        let rules = rules.build().unwrap();
        for goal in [Goal::Off, Goal::On, Goal::Uniform] {
            let ((least, most, _), worst) = (bounds(&rules, &goal), listed(&rules, &goal));
            assert_eq!((least, most), (worst, worst), "{goal:?} {rules:?}");
        }
    }
}

#[test]
fn and_large_ones_get_a_board_and_a_loose_ceiling() {
    let lamps = Rules::custom(Shape::List(30), (0..30).map(|lamp| [lamp])).only(Only::Lit);
    let (least, most, _) = bounds(&lamps.build().unwrap(), &Goal::Off);
    assert!((20..=30).contains(&least) && most == (1 << 30) - 1, "{least} {most}");
}

#[test]
fn squares_have_their_published_worst_cases() {
    // William Boyles, LightsOut-Math.
    for (side, worst) in [(4, 7), (5, 15), (6, 36), (11, 65), (14, 123), (17, 199), (35, 721), (94, 5947)] {
        let (least, most, _) = bounds(&grid(side, side), &Goal::Off);
        assert_eq!((least, most), (worst, worst));
    }
    for (side, worst) in [(9, 37), (16, 124)] {
        let (least, most, _) = bounds(&grid(side, side), &Goal::Off);
        assert!(least == worst && most < worst + 4, "{least} {most}");
    }
}

#[test]
fn a_seed_gives_the_same_board_everywhere() {
    let board = bounds(&grid(9, 9), &Goal::Off).2.to_string().replace(' ', "").replace('\n', "/");
    assert_eq!(
        board,
        "110110010/000100101/001000000/111010100/111110110/001110000/010111010/011101010/011100110"
    );
}

#[test]
fn the_parts_of_a_kernel_add_up() {
    // Twelve 4 x 4 boards, parted by holes.
    let holed =
        Board::new(Shape::grid(4, 59), (0..4 * 59).map(|place| (place % 59 % 5 != 4).then_some(0))).unwrap();
    let (least, most, _) = bounds(&Rules::for_board(&holed).build().unwrap(), &Goal::Off);
    assert_eq!((least, most), (12 * 7, 12 * 7));
}

#[test]
fn a_search_that_is_stopped_still_gives_true_bounds() {
    for (rules, fewest) in [(grid(19, 19), 163), (grid(39, 39), 600)] {
        let (solver, budget) = (Solver::new(&rules), Budget::unlimited().stop_when(|| true));
        let request = AnalyzeRequest { persist: true, ..REQUEST };
        let report = tasks::analyze_rules(&rules, &Goal::Off, request, &budget, || Ok(&solver)).unwrap();
        let (least, most) = report.worst_case_bounds.unwrap();
        let outcome = solver.solve(&report.hardest.unwrap().cells, &Goal::Off, &Budget::unlimited()).unwrap();
        assert!(least <= outcome.solution().unwrap().count() && most.unwrap() >= fewest);
        assert_eq!((report.stopped, report.worst_case), (Some(Stopped::Asked), None));
    }
}
