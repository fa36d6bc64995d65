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
    // In toggle mode the last press is on a lit cell, so every par is odd.
    let presets = fliptile::Preset::all()
        .iter()
        .filter(|preset| !["alien-tiles", "deluxe-toggle"].contains(&preset.name()));
    let presets = presets.map(|preset| (String::new(), format!("--preset {}", preset.name())));
    let others =
        [("--size 2x2 ", "--states 12"), ("_00/000/00_ ", "--goal uniform"), ("--size 3x4 ", "--wrap")];
    for (layout, rules) in presets.chain(others.map(|(layout, rules)| (layout.into(), rules.into()))) {
        let levels = printed(&format!("generate {layout}{rules} --presses 2 --count 3 --seed 5"), "", 0);
        assert_eq!(printed(&format!("solve {rules} --format count"), &levels, 0), "2\n2\n2\n", "{rules}");
        // A grid does not tell the order.
        let is_ordered = rules.ends_with("deluxe-lit");
        for format in ["grid", "moves", "json"].into_iter().skip(is_ordered.into()) {
            std::fs::write(&file, printed(&format!("solve {rules} --format {format}"), &levels, 0)).unwrap();
            let mut check = Command::new(env!("CARGO_BIN_EXE_fliptile"));
            check.args(["check", "-"]).arg(&file).args(rules.split(' ')).write_stdin(levels.clone());
            // Two moves on a board of two rows and two columns are a press grid too.
            check.args((format == "moves" && layout.contains("2x2")).then_some("--moves"));
            let line = |board| format!("board {board}: valid: 2 presses, the fewest possible\n");
            check.assert().success().stdout(line(1) + &line(2) + &line(3) + "3 boards: 3 valid, 0 wrong\n");
        }
    }
}

#[test]
fn check_alone_finds_the_impossible_levels_in_a_file() {
    let good = printed("generate --size 5x5 --presses 15 --seed 1", "", 0);
    let bad = printed("generate --size 5x5 --impossible --count 2 --seed 1", "", 0);
    assert_eq!(printed("check -", &good, 0), "board 1: solvable: 15 presses, the fewest possible\n");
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
        ("analyze --size 9x9 --histogram", "more than 2^28"),
        ("analyze --size 100000x100000 --histogram", "too large"),
        ("generate --preset deluxe-toggle --presses 4", "so no par is even"),
        ("generate --size 3..5", "one size is wanted here"),
        ("analyze --size 5..3", "the smaller side comes first"),
        ("analyze --size 0..3", "error"),
        ("analyze --size 2x2..3x3", "sides of squares"),
        ("analyze --size 5001x4999 --worst-case --goal uniform", "limit"),
        ("solve 11/11 --size 1..2", "one size is wanted here"),
        ("export --lit 2..3", "one size is wanted here"),
        ("export --lit 3 -o model.mps", "only in the LP format"),
        ("export --lit 3 --only lit", "order matters"),
        ("analyze --preset cube --chase-table", "no chase table"),
    ] {
        let (status, out, errors) = run(arguments, "");
        assert!(status == 2 && out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn a_range_of_sizes_is_each_square_in_turn() {
    for range in ["--lit 1..7", "--lit --size 1..=7"] {
        assert_eq!(printed(&format!("solve {range} --format count"), "", 0), "1\n4\n5\n4\n15\n28\n33\n");
    }
    let table = printed("analyze --size 4..6 --worst-case", "", 0);
    let rows = Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| [row[0], row[4], row[7]]))[1..],
        [["4", "4", "7"], ["5", "2", "15"], ["6", "0", "36"]]
    );
    let alone = |side| printed(&format!("solve --lit {side} --wrap --states 3"), "", 0);
    assert_eq!(printed("solve --lit 4..5 --wrap --states 3", "", 0), format!("{}\n{}", alone(4), alone(5)));
}

#[test]
fn a_giant_board_with_one_solution_needs_no_search() {
    let report: Value =
        serde_json::from_str(&printed("analyze --size 100000 --worst-case --format json", "", 0)).unwrap();
    assert_eq!(report["worst_case_bounds"], json!([10_000_000_000u64, 10_000_000_000u64]));
}

#[test]
fn generate_says_what_it_moved() {
    let (status, levels, remarks) =
        run("generate --size 4x4 --presses 1..3 --count 15 --distinct --seed 1", "");
    assert_eq!((status, &*remarks), (0, "note: par 1 has only 3 levels, so par 2 gets 2 more\n"));
    assert_eq!(printed("solve --format count", &levels, 0).replace('\n', ""), "111222222233333");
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

#[test]
fn analyze_gives_a_row_or_a_line_for_each_graph() {
    // An edge, a path of three and a triangle.
    let graphs = "A_\nBW\nBw\n";
    let table = printed("analyze --graph -", graphs, 0);
    let rows =
        Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split_whitespace().take(7)).join(" ")));
    let heading = "puzzle cells buttons states nullity solutions solvable";
    assert_eq!(rows, [heading, "1 2 2 2 1 2 1/2", "2 3 3 2 0 1 1/1", "3 3 3 2 2 4 1/4"]);
    let lines = printed("analyze --graph - --histogram --format json", graphs, 0);
    let worst = |line| serde_json::from_str::<Value>(line).unwrap()["worst_case"].clone();
    assert_eq!(Vec::from_iter(lines.lines().map(worst)), [1, 3, 1]);
    assert!(printed("analyze --graph - --histogram", graphs, 0).contains("\nPuzzle 3"));
}

#[test]
fn analyze_answers_a_graph_before_the_next_arrives() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
    command.args(["analyze", "--graph", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut running = command.spawn().unwrap();
    let (mut input, output) = (running.stdin.take().unwrap(), running.stdout.take().unwrap());
    let mut rows = BufReader::new(output).lines().skip(1);
    for (graph, share) in [("A_", "1/2"), ("Bw", "1/4")] {
        writeln!(input, "{graph}").unwrap();
        assert!(rows.next().unwrap().unwrap().contains(share));
    }
    drop(input);
    assert!(running.wait().unwrap().success());
}

/// The flags of puzzles under each rule.
const RULES: [&str; 8] = [
    "--size 3x3 --states 5 --two-way --first-state 1 --goal 3",
    "--size 2x2 --states 3,4,5,7",
    "--size 3x4 --wrap=klein --broken 2,2",
    "--size 3x3 --stencil lines --states 3",
    "--size 4x4 --stencil block:2x2",
    "--size 3x3 --neighbours-only --wrap=cylinder --goal 1?0/0?1/111",
    "--preset cube",
    "--preset arrow-hard --goal on",
];

#[test]
fn text_levels_are_read_back_under_the_same_flags() {
    for rules in
        RULES.into_iter().chain(["--graph examples/islands.txt", "--buttons examples/levers.csv --states 4"])
    {
        let levels = printed(&format!("generate {rules} --presses 1..3 --count 3 --seed 1"), "", 0);
        assert_eq!(printed(&format!("solve - {rules} --format count"), &levels, 0), "1\n2\n3\n", "{rules}");
    }
}

#[test]
fn json_levels_record_their_rules_par_and_solution() {
    for rules in RULES {
        let pack =
            printed(&format!("generate {rules} --presses 1..3 --count 3 --seed 1 --format json"), "", 0);
        assert_eq!(printed("solve --format count", &pack, 0), "1\n2\n3\n", "{rules}");
        printed("check -", &pack, 0);
        for (line, par) in pack.lines().zip(1..) {
            let level: Value = serde_json::from_str(line).unwrap();
            let solved: Value = serde_json::from_str(&printed("solve --format json", line, 0)).unwrap();
            assert_eq!((&level["name"], &level["par"]), (&json!(format!("Level {par}")), &json!(par)));
            assert_eq!(level["solution"], solved["presses"], "{rules}");
            let drawn = |flags: &str| printed(format!("explain {flags}").trim_end(), line, 0);
            assert!(!rules.contains("--preset") || drawn("") == drawn(rules), "{rules}");
            assert!(printed("explain", line, 0).contains("\nSolved:\n"), "{rules}");
        }
        let analysis = |arguments: &str, input| -> Value {
            let line = printed(&format!("analyze {arguments} --format json"), input, 0);
            serde_json::from_str::<Value>(&line).unwrap()["solvable_one_in"].clone()
        };
        assert_eq!(analysis("-", pack.lines().next().unwrap()), analysis(rules, ""), "{rules}");
    }
    let impossible = printed("generate --size 4x4 --impossible --seed 1 --format json", "", 0);
    assert!(!impossible.contains("par") && !impossible.contains("solution"));
}

#[test]
fn a_pack_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str, name: &str, status: i32| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
        command.args(["generate", "--preset", "classic", "--seed", "1"]).args(flags.split(' '));
        command.arg("--output").arg(folder.path().join(name)).assert().code(status).stdout("");
        std::fs::read_to_string(folder.path().join(name)).ok()
    };
    let pack = generate("--presses 3..4 --count 4", "pack.json", 0);
    assert_eq!(pack.as_ref().unwrap().matches("\"par\":4").count(), 2);
    assert_eq!(generate("--presses 14..15 --count 2 --unique", "pack.json", 2), pack);
    let sheet = generate("--presses 3..4 --count 4", "sheet.svg", 0).unwrap();
    assert!(
        sheet.contains(">Level 1, par 3<")
            && sheet.contains(">Level 4, par 4<")
            && !sheet.contains("<circle")
    );
    assert_eq!(generate("--presses 3", "pack.pdf", 2), None);
    assert_eq!(generate("--presses 4..3", "pack.txt", 2), None);
}

#[test]
fn explain_shows_how_the_first_row_is_found() {
    let text = printed("explain --lit 3x3", "", 0);
    let table = [
        "  column 1    . x x   <- press",
        "  column 2    x x x",
        "  column 3    x x .   <- press",
        "  needed      x . x",
    ];
    assert!(text.contains("That leaves row 3 wrong:") && text.contains(&table.join("\n")), "{text}");
    assert!(text.contains("So pressing columns 1, 3 flips just the cells that are wrong."), "{text}");
    assert!(!printed(&format!("explain {SAMPLE}"), "", 0).contains("needed"));
}

#[test]
fn explain_draws_the_trial_and_each_step() {
    let svg = printed("explain --lit 3x3 --from left --output -", "", 0);
    let captions = [
        "Goal: every cell off",
        "Trial: skip column 1",
        "What the trial leaves",
        "Effects of column 1 on column 3",
        "needed",
        "Step 1: column 1",
        "Step 3: column 3",
        "Solved",
    ];
    // The three effects, and what is needed.
    assert_eq!(svg.matches(">flip<").count(), 2 + 3 + 2 + 2);
    assert!(captions.map(|caption| svg.find(&format!(">{caption}<")).expect(caption)).is_sorted());
    assert!(printed(&format!("explain {IMPOSSIBLE} --output -"), "", 1).contains("<title>Impossible"));
    assert_eq!(printed("explain --lit 3x3 --output steps.png", "", 2), "");
}

#[test]
fn explain_tabulates_the_first_rows_for_each_goal() {
    let text = printed("explain bw/ww --goal uniform --first-rows", "", 0);
    assert!(text.contains("  all .         1 0        . #         2\n"), "{text}");
    assert!(text.contains("  all #         0 0        # #         1   works  <- the winner\n"), "{text}");
    assert!(
        printed("explain 10 --first-rows", "", 1)
            .ends_with("No first row works, so the board is impossible.\n")
    );
    assert_eq!(printed("explain --lit 3x3 --wrap --first-rows", "", 2), "");
}

#[test]
fn the_answers_to_a_pack_are_drawn_as_a_sheet_with_their_goals() {
    let folder = tempfile::tempdir().unwrap();
    let drawn = |pack: &str, status: i32| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
        command.args(["solve", "-o", "a.svg"]).current_dir(&folder).write_stdin(pack).assert().code(status);
        std::fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    let counts = |svg: &str, parts: [&str; 4]| parts.map(|part| svg.matches(part).count());
    let sheet =
        drawn(&printed("generate --size 5 --presses 3..4 --count 4 --seed 1 --format json", "", 0), 0);
    assert_eq!(
        counts(&sheet, ["<circle", ">Level ", ">4 presses, the fewest", ">Goal: every cell off<"]),
        [14, 4, 2, 1]
    );

    let (towards, lit) = (r#"{"board":[[1,1]],"goal":[[0,1]]}"#, r#"{"board":[[0,0]],"goal":"on"}"#);
    let parts = ["<rect x", ">The goal<", ">Goal: the board on the right<", ">Goal: every cell lit<"];
    assert_eq!(counts(&drawn(towards, 1), parts), [4, 0, 1, 0]);
    assert_eq!(counts(&drawn(&[towards, towards].join("\n"), 1), parts), [6, 1, 0, 0]);
    assert_eq!(counts(&drawn(&[towards, lit].join("\n"), 1), parts), [6, 0, 1, 1]);
}

#[test]
fn a_sheet_of_levels_shows_the_rules_and_each_cost() {
    let flags = "--size 1x3 --costs 17,28,39 --wrap --stencil x --seed 1 --format svg";
    let sheet = printed(&format!("generate {flags}"), "", 0);
    for part in [">17<", ">28<", ">39<", ", least cost ", "joined: torus<", "Stencil: x<"] {
        assert_eq!(sheet.matches(part).count(), 1, "{part} in {sheet}");
    }
}

#[test]
fn explain_gives_no_advice_that_it_would_refuse() {
    let (status, _, remark) = run("explain --lit 39x39 --time-limit 0s", "");
    assert!(status == 3 && remark.contains("--time-limit") && !remark.contains("--any"), "{remark}");
}

#[test]
fn explain_counts_the_presses_that_rule_out_taking_turns() {
    // The one solution presses the lit corner, and then the two cells that this lights.
    let text = printed("explain 10/00 --only alternate", "", 1).replace('\n', " ");
    assert!(text.contains("11/10 presses 3 lit and 0 unlit, which leaves 3."), "{text}");
}

#[test]
fn what_press_writes_half_way_is_the_rest_of_the_same_game() {
    let lock = r#"{"state_names":["low","mid","high"],"board":["low","mid","high"],"goal":"high","stops":true,
        "two_way":true,"button_names":["a","b","c"],"steps":[[1,-1,0],[0,1,1],[0,0,1]]}"#;
    let toggle = r#"{"only":"alternate","board":[[0,1,1],[0,1,0],[1,1,0]]}"#;
    for level in [lock, toggle, r#"{"only":"lit","board":[[1,0,0,1]]}"#] {
        let (folder, solution) = (tempfile::tempdir().unwrap(), printed("solve -", level, 0));
        let (file, moves) = (folder.path().join("level.json"), Vec::from_iter(solution.lines()));
        std::fs::write(&file, level).unwrap();
        assert!(moves.len() > 3);
        for played in 1..moves.len() {
            let rest = printed(&format!("press {} -", file.display()), &moves[..played].join("\n"), 0);
            assert_eq!(Vec::from_iter(printed("solve -", &rest, 0).lines()), moves[played..], "{rest}");
        }
    }
}

#[test]
fn press_never_lets_the_turn_pass_unsaid() {
    let press = |flags: &str| run(&format!("press 011/010/110 - --only alternate{flags}"), "1 2");
    assert!(run("solve --only lit", &press("").1).2.contains("contradicts"));
    assert!(press(" --format json").1.contains(r#""only":"alternate-unlit""#));
    let (_, board, note) = press(" --format text");
    assert!(note.contains("--only alternate-unlit"), "{note}");
    assert_eq!(printed("solve --only alternate-unlit --format count", &board, 0), "4\n");
    assert!(printed("press 110/100 - --states 3", "1 0 0\n0 0 0", 0).ends_with("2 2 0\n2 0 0\n"));
}

#[test]
fn a_saved_pack_is_drawn_as_it_was_made_with_all_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("sheet.svg");
    let exported = |pack: &str| {
        printed(&format!("export - -o {}", sheet.display()), pack, 0);
        std::fs::read_to_string(&sheet).unwrap()
    };
    for (rules, words) in [
        ("--size 3x3 --states 3 --two-way", "forward or backward"),
        ("--size 2x2 --states 5 --first-state 1", "States run from 1 to 5"),
        ("--size 3x3 --state-names N,E,S,W", "States run N, E, S, W"),
        ("--size 3x3 --neighbours-only", "spares its own cell"),
        ("-", "right turns b by +1, c by +2"),
    ] {
        let made = |format: &str| {
            printed(&format!("generate {rules} --presses 2 --count 2 --seed 1 --format {format}"), DIALS, 0)
        };
        assert_eq!(exported(&made("json")), made("svg"));
        assert_eq!(made("svg").matches(words).count(), 1, "{rules}");
    }
    let wrapped = r#"{"board":[[1,0,1]],"wrap":true}"#;
    let mixed = exported(&[wrapped, r#"{"board":[[1,0,1]]}"#, wrapped].join("\n"));
    assert_eq!(mixed.matches("Edges are joined").count(), 2);
    let mixed = exported(&format!("{DIALS}\n{}", DIALS.replace(r#""c","c""#, r#""c""#)));
    assert_eq!(
        ["left turns a", "c by +2<", "right turns b, c<"].map(|words| mixed.matches(words).count()),
        [2, 1, 1]
    );
}

#[test]
fn levels_of_a_uniform_goal_come_from_every_ending() {
    let rules = "--size 2x2 --states 3 --stops --two-way --goal uniform";
    let levels = printed(&format!("generate {rules} --presses 1 --count 16 --seed 1 --format json"), "", 0);
    assert_eq!(levels.lines().count(), 16);
}

#[test]
fn the_word_back_makes_a_move_and_a_missing_cost_is_blamed_where_it_is() {
    let verdict = printed("check 21/ - --states 4 --two-way --goal 10/", "1 2 back", 0);
    assert!(verdict.starts_with("valid: 1 press"), "{verdict}");
    let (_, _, error) =
        run("solve 1001 --buttons examples/levers.csv --costs -", "white,9\nblue,1\ngreen,\nred,2\n");
    assert!(error.contains("line 3: this is no row of the table above"), "{error}");
}

#[test]
fn one_pipeline_goes_on_with_toggle_mode_after_any_number_of_moves() {
    for flags in ["--only alternate", "--preset deluxe-toggle"] {
        let level = printed("generate --preset deluxe-toggle --presses 5 --seed 1", "", 0);
        let board = Vec::from_iter(level.lines().skip(1)).join("/").replace(' ', "");
        let solution = printed(&format!("solve {board} {flags}"), "", 0);
        let moves = Vec::from_iter(solution.lines());
        for played in 1..5 {
            let rest = printed(&format!("press {board} - {flags}"), &moves[..played].join("\n"), 0);
            for solve in ["solve".into(), format!("solve {flags}")] {
                assert_eq!(Vec::from_iter(printed(&solve, &rest, 0).lines()), moves[played..], "{rest}");
            }
        }
    }
}

#[test]
fn a_graph_that_starts_all_lit_says_so_where_a_board_may_have_been_meant() {
    let notes = |arguments: &str, input: &str| run(arguments, input).2;
    assert!(notes("solve --graph examples/islands.txt", "100000").contains("give - as BOARD"));
    assert!(notes("check - --graph examples/islands.txt", "Mill").contains("presses on the all-lit graph"));
    assert_eq!(notes("check - --graph examples/islands.txt", "Mill\nReef"), "");
    assert_eq!(notes("solve --lit --graph examples/islands.txt", ""), "");
    assert_eq!(notes("solve --graph -", "a b\nb c\n"), "");
}

#[test]
fn every_level_of_a_low_par_is_found_where_cells_stop() {
    for seed in 0..10 {
        let levels = |rules: &str, count: usize| {
            let pack =
                printed(&format!("generate {rules} --count {count} --seed {seed} --format json"), "", 0);
            assert_eq!(pack.lines().count(), count);
        };
        levels("--size 3x3 --states 4 --stops --goal 3 --presses 1", 9);
        levels("examples/counters.toml --presses 3", 15);
    }
}

#[test]
fn an_edited_level_gets_its_new_par() {
    let check = |board: &str| {
        printed("check -", &format!(r#"{{"par":1,"board":[{board}],"solution":[[1,0,0,0,0]]}}"#), 1)
    };
    assert!(check("[1,1,0,1,1]").ends_with("; the fewest is 2\n"));
    assert!(check("[1,0,0,0,0]").ends_with("impossible: no presses reach the goal\n"));
}
