//! Packs and their answers, drawn as sheets.

use assert_cmd::Command;

use super::{DIALS, printed};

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
