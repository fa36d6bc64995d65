//! Boards and goals whose states are written by name.

use fliptile::format::{self, Reader};
use fliptile::{Goal, Setting};

use crate::{assert_refused, boards, puzzle, with, written};

fn named(names: &str) -> Reader {
    with(&format!("state_names={names}"))
}

#[test]
fn names_are_read_together_or_apart() {
    for (names, text) in [
        ("N,E,S,W", "NE/SW"),
        ("N,E,S,W", "Puzzle 1\nn e\ns w\n"),
        ("N,E,S,W", "2 2\nNE\nSW"),
        ("N,E,S,W", r#"[["N", "E"], ["S", "W"]]"#),
        ("N,E,S,W", ",0,1\n0,N,E\n1,S,W"),
        ("↑,→,↓,←", "↑→/↓←"),
        ("⬆\u{fe0f},➡,⬇,⬅", "⬆➡\u{fe0f}/⬇\u{fe0f}⬅"),
        ("<,^,>,v", "<^\n>v"),
        ("#,.,+,-", "#.\n+-"),
        ("up,right,down,left", "up right\ndown left"),
        ("12,3,6,9", "12 3\n6 9"),
        ("3,2,1,0", "32/10"),
        ("on,off,true,none", "on,off\ntrue,none"),
    ] {
        assert_eq!(boards(&named(names), text), ["0 1/2 3"], "{names}: {text}");
    }
    assert_eq!(boards(&named("1,0"), "10\n01\n\n00\n00"), ["0 1/1 0", "1 1/1 1"]);
    assert_eq!(boards(&named("<,v"), "<vvv/vvv</vvvv"), ["0 1 1 1/1 1 1 0/1 1 1 1"]);
    assert_eq!(boards(&named("N,E"), "_E/EN"), ["_ 1/1 0"]);
}

#[test]
fn a_slip_is_refused_and_never_skipped() {
    for text in ["NEX\nNES\nNES", "NES\nNES\nNEX", "012", "N?S"] {
        assert_refused(&named("N,E,S"), text, "but the states are N, E, S");
    }
    for text in ["eagel snake whale", "eagle snake\nwhale snak", "eaglesnake"] {
        assert!(named("eagle,snake,whale").read(text.as_bytes()).is_err(), "{text}");
    }
    assert_refused(&with("state_names=N,E,S&goal=2"), "NES", "the goal is \"2\", but the states are N, E, S");
    let file = r#"{"state_names": [3, 2, 1, 0], "board": [[3, 2]]}"#;
    assert_refused(&Reader::new(), file, "a state's name or its number");
}

#[test]
fn names_that_cannot_be_told_apart_are_refused() {
    for names in ["N", "x,X", "a,?", "a,_", "a,", "a,b c", "a,b/c", "a,uniform"] {
        assert!(Reader::new().set(Setting::StateNames, names).is_err(), "{names}");
    }
    assert_refused(&with("state_names=a,b&states=3"), "ab", "--states 3 contradicts --state-names");
    assert_refused(&with("state_names=a,b&first_state=1"), "ab", "--first-state 1 contradicts");
    assert_refused(&named("a,b"), r#"{"state_names": "b,a", "board": "ab"}"#, "names the states otherwise");
}

#[test]
fn a_state_s_name_comes_before_a_goal_s() {
    assert_eq!(*puzzle(&with("state_names=off,dim,on&goal=on"), "dim on").goal(), Goal::State(2));
    assert_eq!(*puzzle(&with("state_names=a,b,c&goal=on"), "ac").goal(), Goal::On);
}

#[test]
fn puzzle_files_and_typed_boards_keep_the_names() {
    for (settings, board) in [
        ("state_names=N,E,S,W&goal=S?/_W", "NE/_W"),
        ("state_names=on,dim,off", "dim off"),
        ("state_names=12,3,6,9&goal=3", "3 9/6 12/3 3"),
        ("state_names=eagle,snake,whale&turns=1 2\n2 3&goal=whale eagle snake", "snake snake eagle"),
    ] {
        let original = puzzle(&with(settings), board);
        let file = written(|out| format::write_puzzle(out, &original));
        let typed = written(|out| format::write_board(out, original.rules(), original.board()));
        for read in [puzzle(&Reader::new(), file), puzzle(&with(settings), typed)] {
            assert_eq!(
                (read.rules(), read.board(), read.goal()),
                (original.rules(), original.board(), original.goal())
            );
        }
    }
}
