//! `analyze`: its tables and its JSON.

use serde_json::{Value, json};

use super::{DIALS, printed};

#[test]
fn a_giant_board_with_one_solution_needs_no_search() {
    let report: Value =
        serde_json::from_str(&printed("analyze --size 100000 --worst-case --format json", "", 0)).unwrap();
    assert_eq!(report["worst_case_bounds"], json!([10_000_000_000u64, 10_000_000_000u64]));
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
