//! `check`: its verdicts, and how it reads presses.

use super::{IMPOSSIBLE, SAMPLE, printed, run};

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
fn check_alone_finds_the_impossible_levels_in_a_file() {
    let good = printed("generate --size 5x5 --presses 15 --seed 1", "", 0);
    let bad = printed("generate --size 5x5 --impossible --count 2 --seed 1", "", 0);
    assert_eq!(printed("check -", &good, 0), "board 1: solvable: 15 presses, the fewest possible\n");
    assert!(printed("check -", &(good + &bad), 1).ends_with("3 boards: 1 solvable, 2 impossible\n"));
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
fn a_graph_that_starts_all_lit_says_so_where_a_board_may_have_been_meant() {
    let notes = |arguments: &str, input: &str| run(arguments, input).2;
    assert!(notes("solve --graph examples/islands.txt", "100000").contains("give - as BOARD"));
    assert!(notes("check - --graph examples/islands.txt", "Mill").contains("presses on the all-lit graph"));
    assert_eq!(notes("check - --graph examples/islands.txt", "Mill\nReef"), "");
    assert_eq!(notes("solve --lit --graph examples/islands.txt", ""), "");
    assert_eq!(notes("solve --graph -", "a b\nb c\n"), "");
}

#[test]
fn an_edited_level_gets_its_new_par() {
    let check = |board: &str| {
        printed("check -", &format!(r#"{{"par":1,"board":[{board}],"solution":[[1,0,0,0,0]]}}"#), 1)
    };
    assert!(check("[1,1,0,1,1]").ends_with("; the fewest is 2\n"));
    assert!(check("[1,0,0,0,0]").ends_with("impossible: no presses reach the goal\n"));
}
