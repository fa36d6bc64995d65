//! The C++ entries that the students' page shows, run through `stress`: as they are, and with real bugs.
//!
//! The compiler is `CXX`, or else `c++`. Without one these tests fail.

use std::process::Command;

use crate::stress_command::{assert_says, report, stress};

const PAGE: &str = include_str!("../../docs/students.md");

/// Pairs of a text of the page's entry, and what stands in its place.
type Edits<'a> = &'a [(&'a str, &'a str)];

/// What `stress` says of the entry under this problem's heading, with its lines joined.
#[track_caller]
fn stressed(name: &str, flags: &str, edits: Edits, status: i32) -> String {
    let heading = if name == "fliptile" { "\n## Fliptile\n" } else { "\n## flip\n" };
    let section = PAGE.split_once(heading).unwrap().1;
    let mut code = section.split_once("```cpp\n").unwrap().1.split_once("```").unwrap().0.to_owned();
    for (old, new) in edits {
        assert!(code.contains(old), "{old}");
        code = code.replace(old, new);
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (source, entry) = (folder.path().join("entry.cpp"), folder.path().join("entry.exe"));
    std::fs::write(&source, code).unwrap();
    let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
    compiler.args(if edits.is_empty() { &["-Wall", "-Wextra", "-Werror"][..] } else { &[] });
    let compiled = compiler.args(["-O2", "-o"]).args([&entry, &source]).status();
    assert!(compiled.expect("these tests need a C++ compiler: c++, or the one that CXX names").success());
    report(stress(name, flags).arg("--").arg(entry), status).replace('\n', " ")
}

#[track_caller]
fn assert_named(name: &str, edits: Edits, cause: &str) {
    assert_says(&stressed(name, "--cases 60", edits, 1), &format!("likely cause: {cause}"));
}

const LOW_BIT: (&str, &str) = ("first >> (columns - c)", "first >> (c - 1)");
const BY_ROWS: (&str, &str) = ("first < 1 << columns", "first < 1 << rows");
const FROM_ONE: (&str, &str) = ("int first = 0", "int first = 1");

#[test]
fn both_entries_pass_with_no_remark() {
    for name in ["fliptile", "flip"] {
        let report = stressed(name, "", &[], 0);
        assert!(report.contains("passed 2") && !report.contains("note"), "{report}");
    }
}

#[test]
fn rows_for_columns_are_named() {
    assert_named(
        "fliptile",
        &[("&rows, &columns", "&columns, &rows")],
        "rows for columns. This is the output",
    );
    assert_named("fliptile", &[BY_ROWS], "rows for columns. The answer's first row is 1 ");
    assert_named("fliptile", &[BY_ROWS, LOW_BIT], "rows for columns");
}

/// On the lit 1 x 1 board, the first and the last of these print the same.
#[test]
fn a_skipped_first_row_and_a_small_infinity_are_told_apart() {
    let one_short = ("first < 1 << columns", "first < (1 << columns) - 1");
    assert_named("fliptile", &[one_short], "the last first row is skipped. The answer's first row is 1,");
    assert_named("flip", &[("first < 1 << n", "first < (1 << n) - 1")], "the last first row is skipped");
    assert_named("fliptile", &[FROM_ONE], "the empty first row is skipped");
    assert_named("flip", &[("first < 1 << n", "first < 1 << (n - 1)")], "only half of the first rows");
    assert_named("flip", &[FROM_ONE], "the empty first row is skipped");
    assert_named("flip", &[("INF = 1000", "INF = 17")], "too small an infinity");
    assert_named("fliptile", &[("int best = INF", "int best = rows * columns")], "too small an infinity");
}

#[test]
fn mistakes_in_keeping_the_best_are_named() {
    assert_named("fliptile", &[LOW_BIT], "column 1 is the low bit");
    assert_named("fliptile", &[("count < best", "count <= best && count < INF")], "the last of equal counts");
    assert_named("fliptile", &[("count < best", "count < INF && winner < 0")], "the first solution found");
    assert_named("fliptile", &[("winner < 0", "winner < 0 || best == 0")], "0 stands for");
    assert_named("flip", &[("int colour = 0", "int colour = 1")], "only all w is tried");
    for name in ["fliptile", "flip"] {
        assert_named(
            name,
            &[("count += press", "if (r > 1) count += press")],
            "the presses of the first row",
        );
    }
}

#[test]
fn one_of_two_mistakes_is_named() {
    assert_named("fliptile", &[FROM_ONE, LOW_BIT], "the empty first row is skipped");
}

/// On its smallest failing board, each of these prints just what some known mistake would.
#[test]
fn no_cause_is_named_for_a_bug_of_another_kind() {
    let bugs: [(&str, Edits); 6] = [
        ("fliptile", &[("winner < 0", "true")]),
        ("fliptile", &[("winner < 0", "winner < 0 || lit[1][1]")]),
        ("fliptile", &[("winner < 0", "winner < 0 || rows == 1")]),
        ("fliptile", &[("winner < 0", "winner < 0 || best == 3")]),
        ("fliptile", &[("^ press[r - 1][c] ", "")]),
        ("flip", &[("int count = 0", "int count = 1")]),
    ];
    for (name, edits) in bugs {
        let report = stressed(name, "--cases 60", edits, 1);
        assert!(!report.contains("likely cause"), "{edits:?}: {report}");
        assert_eq!(
            report.contains("impossible claimed"),
            report.contains("help: the first row "),
            "{report}"
        );
    }
}
