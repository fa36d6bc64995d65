//! The four commands, run as a user runs them.

#![cfg(feature = "cli")]

use assert_cmd::Command;
use serde_json::{Value, json};

const SAMPLE: &str = "1001/0110/0110/1001";
const IMPOSSIBLE: &str = "01000/00100/11000/00100/01110";
const DIALS: &str = r#"{"states":4,"board":[1,1,0],"goal":"uniform","cell_names":["a","b","c"],
    "buttons":[["a","b"],["b","c","c"]],"button_names":["left","right"]}"#;

/// The exit status, standard output and standard error.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
    let output = command.args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn printed(arguments: &str, input: &str, status: i32) -> String {
    let (code, out, errors) = run(arguments, input);
    assert_eq!(code, status, "{arguments}: {out}{errors}");
    out
}

#[test]
fn check_gives_each_verdict_with_its_exit_status() {
    let cases = [
        (SAMPLE, "0000/1001/1001/0000", 0, "valid: 4 presses, the fewest possible\n"),
        ("1111/1111/1111/1111", "1111/1001/1111/0000", 0, "valid: 10 presses, but the fewest is 4\n"),
        (
            "111/111/111",
            "101/010/100",
            1,
            "wrong: 3 cells remain: row 2, column 3; row 3, column 2; row 3, column 3\n",
        ),
        (SAMPLE, "IMPOSSIBLE", 1, "wrong: the board can be solved\n"),
        (IMPOSSIBLE, "IMPOSSIBLE", 0, "valid: the board is impossible\n"),
        ("10", "00", 1, "wrong: the board is impossible, and 1 cell remains: row 1, column 1\n"),
        (
            "10",
            r#"{"status":"impossible","obstruction":[[1,0]]}"#,
            1,
            "wrong: the board is impossible, but this",
        ),
        ("11", "10", 0, "valid: 1 press, the fewest possible, though another"),
    ];
    for (board, presses, status, expected) in cases {
        let verdict = printed(&format!("check {board} -"), presses, status);
        assert!(verdict.starts_with(expected), "{verdict}");
    }
    assert_eq!(printed("check - -", SAMPLE, 2), "");
    assert_eq!(printed(&format!("check {SAMPLE} 000/000/000"), "", 2), "");
}

#[test]
fn what_generate_prints_is_solved_and_then_checked_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("levels.txt");
    let presets = fliptile::Preset::all().iter().filter(|preset| preset.name() != "alien-tiles");
    let presets = presets.map(|preset| (String::new(), format!("--preset {}", preset.name())));
    let others =
        [("--size 2x2 ", "--states 12"), ("_00/000/00_ ", "--goal uniform"), ("--size 3x4 ", "--wrap")];
    for (layout, rules) in presets.chain(others.map(|(layout, rules)| (layout.into(), rules.into()))) {
        let levels = printed(&format!("generate {layout}{rules} --presses 2 --count 3 --seed 5"), "", 0);
        assert_eq!(printed(&format!("solve {rules} --format count"), &levels, 0), "2\n2\n2\n", "{rules}");
        for format in ["grid", "moves", "json"] {
            std::fs::write(&file, printed(&format!("solve {rules} --format {format}"), &levels, 0)).unwrap();
            let mut check = Command::new(env!("CARGO_BIN_EXE_fliptile"));
            check.args(["check", "-"]).arg(&file).args(rules.split(' ')).write_stdin(levels.clone());
            let line = |board| format!("board {board}: valid: 2 presses, the fewest possible\n");
            check.assert().success().stdout(line(1) + &line(2) + &line(3) + "3 boards: 3 valid, 0 wrong\n");
        }
    }
}

#[test]
fn check_alone_finds_the_impossible_levels_in_a_file() {
    let good = printed("generate --size 5x5 --presses 15 --seed 1", "", 0);
    let bad = printed("generate --size 5x5 --impossible --count 2 --seed 1", "", 0);
    assert_eq!(printed("check -", &good, 0), "solvable: 15 presses, the fewest possible\n");
    assert!(printed("check -", &(good + &bad), 1).ends_with("3 boards: 1 solvable, 2 impossible\n"));
}

#[test]
fn levels_of_a_puzzle_file_are_puzzle_files() {
    let level = printed("generate - --presses 3 --seed 1", DIALS, 0);
    let moves = printed("solve --format moves", &level, 0);
    assert_eq!(moves.lines().filter(|name| ["left", "right"].contains(name)).count(), 3);
}

#[test]
fn the_seed_that_generate_picks_makes_the_same_levels_again() {
    let (_, levels, remark) = run("generate --size 8x8 --count 2", "");
    let seed = remark.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(run(&format!("generate --size 8x8 --count 2 --seed {seed}"), ""), (0, levels, String::new()));
}

#[test]
fn requests_that_cannot_be_met_print_nothing_but_the_cause() {
    for (arguments, cause) in [
        ("generate --preset classic --presses 16", "the worst case of this puzzle is 15"),
        ("generate --size 4x4 --count 4097", "has only 4096"),
        ("generate --size 6x6 --impossible", "no impossible boards"),
        ("generate --size 9x9 --count 99999999", "limit"),
        ("generate", "--size"),
        ("analyze --size 6x6 --histogram", "more than 2^28"),
        ("analyze --size 100000x100000 --histogram", "too large"),
        ("analyze --preset cube --chase-table", "no chase table"),
    ] {
        let (status, out, errors) = run(arguments, "");
        assert!(status == 2 && out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn explain_names_the_presses_of_each_line_from_any_edge() {
    let instructions = |from: &str| {
        let text = printed(&format!("explain 110/101/011 --from {from}"), "", 0);
        assert!(text.ends_with("1  .  .  .\n2  .  .  .\n3  .  .  .\n"), "{text}");
        text.lines().filter(|line| line.starts_with("In ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        instructions("top"),
        "In row 1, press column 1. In row 2, press nothing. In row 3, press column 3."
    );
    assert_eq!(
        instructions("right"),
        "In column 3, press row 3. In column 2, press nothing. In column 1, press row 1."
    );
}

#[test]
fn explain_goes_button_by_button_where_there_is_no_chase() {
    let (status, text, remark) = run("explain --from left", DIALS);
    assert!(status == 0 && text.contains("Step 1 of 1: press left 3 times."), "{text}");
    assert!(remark.contains("cannot be chased"));
}

#[test]
fn explain_draws_the_obstruction_and_says_why_it_counts() {
    let text = printed(&format!("explain {IMPOSSIBLE}"), "", 1);
    let marked = text.matches("(#)").count() + text.matches("(.)").count();
    assert!(
        text.matches("(#)").count() % 2 == 1 && text.contains(&format!("of the {marked} marked cells")),
        "{text}"
    );
}

#[test]
fn analyze_writes_one_line_of_json() {
    let analyzed = |arguments: &str, input: &str| -> Value {
        let line = printed(&format!("analyze {arguments} --format json"), input, 0);
        assert_eq!(line.lines().count(), 1);
        serde_json::from_str(&line).unwrap()
    };
    let expected = json!({
        "nullity": 1, "solutions": "2", "solvable_one_in": "2", "cells": 2, "buttons": 2, "states": 2,
        "histogram": [1, 1], "worst_case": 1, "quiet_patterns": [[[1], [1]]],
        "chase_table": {"complete": true, "entries": []},
    });
    assert_eq!(analyzed("--size 2x1 --histogram --quiet-patterns --chase-table", ""), expected);
    assert_eq!(analyzed("--preset 2000", "")["solutions"], "27");
    assert_eq!(analyzed("--size 100000x100000", "")["cells"], 10_000_000_000u64);
    assert_eq!(analyzed("--size 4x4 --goal uniform", "")["solutions"], "32");
    assert_eq!(analyzed("-", DIALS)["buttons"], 2);
}
