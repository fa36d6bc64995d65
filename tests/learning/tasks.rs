//! The requests and the reports.

use fliptile::tasks::{self, AnalyzeRequest, CheckRequest, ExplainReport, GenerateRequest, Verdict};
use fliptile::{Budget, Puzzle, Settings, Solver, Value, format};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, from_value, json};

const SAMPLE: &str = "1001/0110/0110/1001";

fn puzzle(keys: Json) -> (Puzzle, Solver) {
    let mut settings = Settings::default();
    let keys = keys.as_object().unwrap().iter();
    settings.set_keys(keys.map(|(key, value)| (key, request::<Value>(value.clone())))).unwrap();
    let (puzzle, _) = settings.to_puzzle(None).unwrap();
    let solver = Solver::new(puzzle.rules());
    (puzzle, solver)
}

fn request<T: DeserializeOwned>(json: Json) -> T {
    from_value(json).unwrap()
}

/// The report as a value, once the quick writer has been seen to agree with serde_json's own.
fn json(report: impl Serialize) -> Json {
    let mut line = Vec::new();
    format::write_report(&mut line, &report).unwrap();
    assert_eq!(String::from_utf8(line).unwrap(), serde_json::to_string(&report).unwrap() + "\n");
    serde_json::to_value(report).unwrap()
}

#[test]
fn a_count_is_proved_without_the_tie_break_but_not_without_a_search() {
    let (puzzle, solver) = puzzle(json!({"lit": "19x19"}));
    let solve = |asked| json(tasks::solve(&solver, &puzzle, request(asked), &Budget::default()).unwrap());
    let (best, counted, any) =
        (solve(json!({})), solve(json!({"tie_break": false})), solve(json!({"any": true})));
    assert_eq!(
        [&best["status"], &best["proved"], &best["stopped"]],
        [&json!("optimal"), &json!(true), &Json::Null]
    );
    assert_eq!([&counted["count"], &counted["proved"]], [&json!(141), &json!(true)]);
    assert_eq!(
        [&any["status"], &any["proved"], &any["stopped"]],
        [&json!("feasible"), &json!(false), &json!("skipped")]
    );
}

#[test]
fn an_impossible_board_has_its_reason_when_asked() {
    let (puzzle, solver) = puzzle(json!({"board": "10"}));
    let budget = Budget::default();
    let plain = json(tasks::hint(&solver, &puzzle, Default::default(), &budget).unwrap());
    assert_eq!(plain, json!({"status": "impossible", "obstruction": [[1, 1]]}));
    let worded = json(tasks::solve(&solver, &puzzle, request(json!({"reason": true})), &budget).unwrap());
    assert!(worded["reason"].as_str().unwrap().starts_with("Every press flips an even number"));
    assert_eq!(json(tasks::explain(&solver, &puzzle, Default::default(), &budget).unwrap()), worded);
}

#[test]
fn a_solver_for_other_rules_is_refused() {
    let ((puzzle, _), (_, torus)) =
        (puzzle(json!({"board": SAMPLE})), puzzle(json!({"size": 4, "wrap": true})));
    let budget = Budget::default();
    let refusals = [
        tasks::solve(&torus, &puzzle, Default::default(), &budget).err(),
        tasks::check(&torus, &puzzle, Default::default(), &budget).err(),
        tasks::analyze(&torus, &puzzle, Default::default(), &budget).err(),
        tasks::generate(&torus, &puzzle, Default::default(), &budget).err(),
    ];
    assert!(refusals.iter().all(|error| error.as_ref().unwrap().message().contains("other rules")));
}

#[test]
fn presses_leave_a_board_written_from_the_first_state() {
    let (puzzle, _) =
        puzzle(json!({"board": [[1, 3, null]], "states": 3, "first_state": 1, "two_way": true}));
    let press = |asked| tasks::press(&puzzle, request(asked)).map(json);
    assert_eq!(press(json!({})).unwrap(), json!({"board": [[1, 3, null]], "count": 0, "solved": false}));
    assert_eq!(press(json!({"presses": [-1, 0, 0]})).unwrap()["board"], json!([[3, 2, null]]));
    assert!(press(json!({"presses": [[1, 0]]})).unwrap_err().message().starts_with("presses: "));
}

#[test]
fn the_steps_of_an_explanation_add_up_to_the_solution_from_any_edge() {
    let ((puzzle, solver), budget) = (puzzle(json!({"size": "3x5", "states": 3})), Budget::default());
    let mut levels = tasks::generate(&solver, &puzzle, request(json!({"presses": 9})), &budget).unwrap();
    let level = levels.next().unwrap().unwrap().puzzle;
    for (from, first_line) in [("top", 1), ("bottom", 3), ("left", 1), ("right", 5)] {
        let asked = request(json!({"from": from, "boards": true}));
        let ExplainReport::Explained(report) = tasks::explain(&solver, &level, asked, &budget).unwrap()
        else {
            panic!("a level can be solved");
        };
        let mut pressed = Vec::from_iter(report.steps.iter().flat_map(|step| step.presses));
        pressed.sort_unstable();
        assert!(report.presses.signed_buttons().map(|(button, times)| (button + 1, times)).eq(pressed));
        if let Some(lesson) = &report.lesson {
            let sum = |cell: usize| {
                let each = lesson.effects.iter().zip(&lesson.chosen);
                each.map(|(effect, times)| i32::from(effect[cell]) * times).sum::<i32>() % 3
            };
            assert!((0..lesson.needed.len()).all(|cell| sum(cell) == i32::from(lesson.needed[cell])));
        }
        let report = json(report);
        let steps = report["steps"].as_array().unwrap();
        assert_eq!((&report["from"], &steps[0]["line"]), (&json!(from), &json!(first_line)));
        assert_eq!(steps[steps.len() - 1]["board"], Json::from(vec![vec![0; 5]; 3]));
    }
}

#[test]
fn given_presses_are_explained_but_not_called_the_fewest() {
    let (puzzle, solver) = puzzle(json!({"board": "11"}));
    let explain =
        |presses| tasks::explain(&solver, &puzzle, request(json!({"presses": presses})), &Budget::default());
    let report = json(explain([1, 0]).unwrap());
    assert_eq!((&report["proved"], &report["summary"]), (&json!(false), &json!("1 press")));
    assert_eq!(
        report["steps"],
        json!([{"line": 1, "presses": [[1, 1]], "text": "In row 1, press column 1."}])
    );
    assert!(explain([1, 1]).unwrap_err().message().contains("do not reach the goal"));
}

#[test]
fn a_level_is_its_own_settings() {
    let ((classic, solver), budget) = (puzzle(json!({"preset": "2000"})), Budget::default());
    let asked: GenerateRequest = request(json!({"presses": 4, "seed": 1}));
    let mut level =
        json(tasks::generate(&solver, &classic, asked, &budget).unwrap().next().unwrap().unwrap());
    for (par, verdict) in [(4, Verdict::Best), (5, Verdict::WrongPar)] {
        level["par"] = par.into();
        let (puzzle, solver) = puzzle(level.clone());
        let report = tasks::check(&solver, &puzzle, CheckRequest::default(), &budget).unwrap();
        assert_eq!((report.name, report.verdict, report.fewest), (Some("Level 1"), verdict, Some(4)));
    }
}

#[test]
fn an_analysis_lays_out_its_quiet_patterns() {
    let (puzzle, solver) = puzzle(json!({"size": "1x2"}));
    let asked = AnalyzeRequest { histogram: true, quiet_patterns: true, ..Default::default() };
    let report = json(tasks::analyze(&solver, &puzzle, asked, &Budget::default()).unwrap());
    assert_eq!((&report["worst_case"], &report["quiet_patterns"]), (&json!(1), &json!([[[1, 1]]])));
    let stopped = tasks::analyze(&solver, &puzzle, asked, &Budget::unlimited().stop_when(|| true));
    assert_eq!(stopped.unwrap_err().kind(), fliptile::ErrorKind::Stopped);
}

#[test]
fn a_task_runs_by_its_name_and_pressing_prepares_no_solver() {
    let ((puzzle, solver), budget) = (puzzle(json!({"board": SAMPLE})), Budget::default());
    let parsed = |text: Vec<u8>| serde_json::from_slice::<Json>(&text).unwrap();
    let named = request::<tasks::Request>(json!({"hint": {}})).run(&&solver, &puzzle, &budget).unwrap();
    assert_eq!(parsed(named), json(tasks::hint(&solver, &puzzle, Default::default(), &budget).unwrap()));
    let none = std::cell::LazyCell::new(|| panic!("no solver is needed"));
    let pressed = request::<tasks::Request>(json!({"press": {}})).run(&none, &puzzle, &budget).unwrap();
    assert_eq!(parsed(pressed)["solved"], false);
}

#[cfg(feature = "typescript")]
#[test]
fn typescript_declares_every_type_that_it_names() {
    let text = tasks::typescript();
    let is_comment = |line: &&str| line.trim_start().starts_with(['/', '*']);
    let code = text.lines().filter(|line| !is_comment(line));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let is_own = |word: &&str| word.starts_with(char::is_uppercase) && !["Array", "Record"].contains(word);
    let names = Vec::from_iter(words.filter(is_own));
    assert!(["SolveReport", "Level", "Grid"].iter().all(|name| names.contains(name)));
    for name in names {
        assert!(text.contains(&format!("export type {name} = ")), "{name}");
    }
}
