//! `press`: a game goes on from what it writes.

use super::{printed, run};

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
