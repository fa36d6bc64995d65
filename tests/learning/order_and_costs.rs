//! Every task where order matters, and where presses cost.

use fliptile::generate::Generator;
use fliptile::tasks::{
    self, CheckRequest, ExplainReport, ExplainRequest, GenerateRequest, HintReport, Pars, PressRequest,
    Verdict,
};
use fliptile::{Board, Budget, ErrorKind, Goal, Move, Only, Presses, Puzzle, Rules, Shape, Solver, analyze};
use serde_json::json;

fn lock() -> Rules {
    let steps = [vec![(0, 1), (1, -1)], vec![(1, 1)], vec![(0, 1), (1, 1), (2, 1)]];
    Rules::with_steps(Shape::List(3), steps).states(5).two_way().stops().build().unwrap()
}

fn puzzles() -> Vec<(Rules, Goal)> {
    let grid = || Rules::grid(2, 4);
    let costs = [3, 0, 1, 4, 1, 5, 2, 2];
    let off = [
        grid().only(Only::Lit),
        grid().only(Only::Alternate),
        grid().only(Only::Lit).ignored([1]).broken([6]),
        grid().costs(costs),
    ];
    let mut puzzles = Vec::from_iter(off.map(|rules| (rules.build().unwrap(), Goal::Off)));
    let dials = Rules::grid(2, 2).states(3).two_way().costs([2, 3, 5, 7]).build().unwrap();
    puzzles.extend([
        (grid().only(Only::Unlit).build().unwrap(), Goal::Uniform),
        (grid().only(Only::AlternateUnlit).build().unwrap(), Goal::On),
        (lock(), Goal::State(2)),
        (dials, Goal::Uniform),
    ]);
    puzzles
}

fn least_cost(solver: &Solver, board: &Board, goal: &Goal) -> Option<u64> {
    solver.solve(board, goal, &Budget::unlimited()).unwrap().solution().map(|best| best.cost())
}

fn moves(buttons: &[usize]) -> Vec<Move> {
    buttons.iter().map(|&button| Move { button, backward: false }).collect()
}

#[test]
fn a_histogram_counts_what_solving_each_board_finds() {
    for (rules, goal) in puzzles() {
        let (solver, states, cells) =
            (Solver::new(&rules), u32::from(rules.states()), rules.shape().places() as u32);
        let mut counts = Vec::new();
        for number in 0..states.pow(cells) {
            let board =
                Board::new(rules.shape(), (0..cells).map(|cell| (number / states.pow(cell) % states) as u8))
                    .unwrap();
            if let Some(cost) = least_cost(&solver, &board, &goal).map(|cost| cost as usize) {
                counts.resize(counts.len().max(cost + 1), 0);
                counts[cost] += 1;
            }
        }
        assert_eq!(analyze::histogram(&rules, &goal).unwrap(), counts, "{rules:?}");
    }
}

#[test]
fn levels_have_their_par_and_pass_their_own_check() {
    for (rules, goal) in puzzles() {
        let (solver, budget) = (Solver::new(&rules), Budget::unlimited());
        let puzzle = Puzzle::new(rules.clone(), rules.filled(0).unwrap(), goal.clone()).unwrap();
        for presses in [Some(Pars::Each(5)), None] {
            let request = GenerateRequest { presses, count: 3, ..Default::default() };
            let levels = Vec::from_iter(
                tasks::generate(&solver, &puzzle, request, &budget)
                    .unwrap()
                    .map(|level| level.unwrap().puzzle),
            );
            assert!(levels.len() == 3 && levels[0].board() != levels[1].board());
            for level in &levels {
                let report = tasks::check(&solver, level, Default::default(), &budget).unwrap();
                assert_eq!((report.verdict, report.fewest), (Verdict::Best, level.stated_par()), "{rules:?}");
                assert!(presses.is_none() || level.stated_par() == Some(5));
                assert_eq!(level.stated_moves().is_some(), rules.is_ordered());
            }
        }
    }
    let solver = Solver::new(&Rules::grid(3, 3).only(Only::Alternate).build().unwrap());
    for board in Generator::new(&solver).impossible().levels(5).unwrap() {
        assert_eq!(least_cost(&solver, &board.unwrap(), &Goal::Off), None);
    }
}

#[test]
fn check_plays_the_moves_and_names_the_first_that_is_not_allowed() {
    let rules = Rules::grid(3, 4).only(Only::Lit).build().unwrap();
    let (solver, puzzle) =
        (Solver::new(&rules), Puzzle::new(rules, "0000/0001/0101".parse().unwrap(), Goal::Off).unwrap());
    let check = |claim: tasks::Claim| {
        tasks::check(
            &solver,
            &puzzle,
            CheckRequest { presses: Some(claim), ..Default::default() },
            &Budget::unlimited(),
        )
    };
    let best = [7, 3, 2, 1, 0, 3, 4, 0, 8];
    assert_eq!(check(moves(&best).into()).unwrap().verdict, Verdict::Best);
    assert_eq!(check(moves(&best[..4]).into()).unwrap().verdict, Verdict::NotSolved);
    let refused = check(moves(&[7, 7]).into()).unwrap();
    assert_eq!(
        (refused.verdict, refused.passed, refused.refused_move),
        (Verdict::NotAllowed, false, Some(2))
    );
    assert_eq!(refused.message, "move 2, row 2, column 4, is not allowed: its cell is off");
    assert!(check(puzzle.rules().tally(&moves(&best)).into()).is_err());

    let puzzle = Puzzle::new(lock(), Board::new(Shape::List(3), [0, 1, 2]).unwrap(), Goal::State(2)).unwrap();
    let error = tasks::press(&puzzle, PressRequest { presses: Some(moves(&[0, 0]).into()) }).unwrap_err();
    assert_eq!(error.message(), "move 2, button 1, is not allowed: it would take cell 2 past 0");
}

#[test]
fn hints_and_steps_follow_the_order() {
    let (solver, budget) = (Solver::new(&lock()), Budget::unlimited());
    let puzzle = Puzzle::new(lock(), Board::new(Shape::List(3), [0, 0, 2]).unwrap(), Goal::State(2)).unwrap();
    let report =
        serde_json::to_value(tasks::solve(&solver, &puzzle, Default::default(), &budget).unwrap()).unwrap();
    let buttons = Vec::from_iter(
        report["moves"].as_array().unwrap().iter().map(|one| one["button"].as_u64().unwrap() as usize),
    );
    assert_eq!((&buttons[..], &report["presses"]), (&[2, 1, 2, 1, 2, 2][..], &json!([2, 4, 0])));

    let HintReport::Hinted(hinted) = tasks::hint(&solver, &puzzle, Default::default(), &budget).unwrap()
    else {
        panic!()
    };
    assert_eq!((hinted.hint.unwrap().button, hinted.remaining), (2, 5));
    let request = ExplainRequest { boards: true, ..Default::default() };
    let ExplainReport::Explained(explained) = tasks::explain(&solver, &puzzle, request, &budget).unwrap()
    else {
        panic!()
    };
    assert!(explained.steps.iter().map(|step| step.presses[0].0).eq(buttons));
    assert_eq!(explained.steps.iter().last().unwrap().board.unwrap().cells, lock().filled(2).unwrap());
}

#[test]
fn an_impossible_board_always_has_a_reason_and_a_stopped_search_a_bound() {
    let solve = |only: Only, board: &str, budget: Budget| {
        let board: Board = board.parse().unwrap();
        let puzzle =
            Puzzle::new(Rules::for_board(&board).only(only).build().unwrap(), board, Goal::Off).unwrap();
        tasks::solve(&Solver::new(puzzle.rules()), &puzzle, Default::default(), &budget)
            .map(|report| serde_json::to_value(report).unwrap())
    };
    for (only, board, has_weights) in [
        (Only::Alternate, "011/110/101", false),
        (Only::Unlit, "010/111/010", false),
        (Only::Lit, "10", true),
    ] {
        let report = solve(only, board, Budget::unlimited()).unwrap();
        assert!(report["status"] == "impossible" && report["reason"].is_string(), "{report}");
        assert_eq!(report.get("obstruction").is_some(), has_weights);
    }
    let stopped = solve(Only::Lit, "0000/0001/0101", Budget::unlimited().stop_when(|| true)).unwrap_err();
    assert_eq!((stopped.kind(), stopped.lower_bound()), (ErrorKind::Stopped, Some(5)));
}

#[test]
fn with_costs_the_verdict_is_on_the_cost() {
    let rules =
        Rules::custom(Shape::List(3), [vec![0], vec![0, 1, 2], vec![1, 2]]).costs([1, 5, 2]).build().unwrap();
    let (solver, puzzle) =
        (Solver::new(&rules), Puzzle::new(rules.clone(), rules.filled(1).unwrap(), Goal::Off).unwrap());
    let check = |presses: [u8; 3]| {
        let request = CheckRequest {
            presses: Some(Presses::new(Shape::List(3), presses).unwrap().into()),
            ..Default::default()
        };
        let report = tasks::check(&solver, &puzzle, request, &Budget::unlimited()).unwrap();
        (report.verdict, report.fewest, report.message)
    };
    assert_eq!(
        check([1, 0, 1]),
        (Verdict::Best, Some(3), "2 presses at a cost of 3, the cheapest possible".into())
    );
    assert_eq!(
        check([0, 1, 0]),
        (Verdict::NotFewest, Some(3), "1 press at a cost of 5, but the cheapest is 3".into())
    );
}

#[test]
fn a_free_button_that_goes_round_is_not_the_best() {
    let rules = Rules::grid(1, 3).costs([0, 1, 1]).build().unwrap();
    let (solver, puzzle) =
        (Solver::new(&rules), Puzzle::new(rules.clone(), rules.filled(0).unwrap(), Goal::Off).unwrap());
    let request = CheckRequest {
        presses: Some(Presses::new(rules.shape(), [2, 0, 0]).unwrap().into()),
        ..Default::default()
    };
    assert_eq!(
        tasks::check(&solver, &puzzle, request, &Budget::unlimited()).unwrap().verdict,
        Verdict::NotSmallest
    );
}

#[test]
fn a_par_is_not_passed_because_the_search_was_stopped() {
    for (par, verdict) in [(100, Verdict::WrongPar), (9, Verdict::Unproved)] {
        let text = json!({"board": "0000/0001/0101", "only": "lit", "par": par, "solution": [8, 4, 3, 2, 1, 4, 5, 1, 9]}).to_string();
        let level = fliptile::format::Reader::new().read(text.as_bytes()).unwrap().into_items().remove(0);
        let (solver, budget) = (Solver::new(level.rules()), Budget::unlimited().stop_when(|| true));
        let report = tasks::check(&solver, &level, Default::default(), &budget).unwrap();
        assert_eq!((report.verdict, report.passed), (verdict, false));
    }
}
