//! Rules under which order matters, and their lists of moves.

use fliptile::format::{self, Answer, Puzzle, Reader};
use fliptile::{Move, Only};
use fliptile_formats::settings::Value;
use fliptile_formats::write::LevelFile;

use crate::{assert_refused, outcome, puzzle, with, written};

fn listed(json: &str, puzzle: &Puzzle) -> fliptile::Result<Answer> {
    Answer::from_lists(&serde_json::from_str::<Value>(json).unwrap(), puzzle)
}

#[test]
fn a_puzzle_file_keeps_the_rule_and_a_level_its_moves() {
    for settings in ["only=lit", "only=unlit", "only=alternate&wrap", "stops&states=3&two_way"] {
        let original = puzzle(&with(settings), "110/100");
        assert!(original.rules().is_ordered());
        let read = puzzle(&Reader::new(), written(|out| format::write_puzzle(out, &original)));
        assert_eq!(read.rules(), original.rules(), "{settings}");
    }
    let level = puzzle(
        &Reader::new(),
        r#"{"name":"A","board":[[1,1]],"stops":true,"two_way":true,"solution":[2,-1,2]}"#,
    );
    let read = puzzle(&Reader::new(), written(|out| format::write_report(out, &LevelFile::new(&level)?)));
    let moves = [(1, false), (0, true), (1, false)].map(|(button, backward)| Move { button, backward });
    assert_eq!((level.stated_moves(), read.stated_moves()), (Some(&moves[..]), Some(&moves[..])));
}

#[test]
fn the_presses_of_a_level_with_no_order_are_never_taken_for_moves() {
    let level = puzzle(&with("only=lit"), r#"{"board":[[1,1],[1,1]],"solution":[[1,1],[1,1]]}"#);
    assert!(level.stated_moves().is_none() && level.stated_solution().is_some());
}

#[test]
fn settings_that_contradict_the_order_are_refused() {
    assert_eq!(with("preset=deluxe-toggle").rules(None).unwrap().only(), Some(Only::Alternate));
    assert_refused(&with("preset=deluxe-lit&only=unlit"), "1", "the preset deluxe-lit, which has only lit");
    assert_refused(&with("only=lit"), r#"{"board":[[1]],"only":"unlit"}"#, "has only unlit");
    assert_refused(&with("stops"), r#"{"board":[[1]],"stops":false}"#, "says otherwise");
    assert_refused(&with("only=lit&states=3"), "12", "only with two states");
}

#[test]
fn a_move_is_a_number_a_name_a_pair_or_a_report_s_object() {
    let lock =
        puzzle(&Reader::new(), r#"{"board":[[1,1]],"stops":true,"two_way":true,"button_names":["a","b"]}"#);
    let moves =
        [(1, true), (0, false), (1, false), (0, true)].map(|(button, backward)| Move { button, backward });
    let json = r#"[-2, "a", [1, 2], {"button": 1, "row": 1, "column": 1, "backward": true}]"#;
    assert_eq!(listed(json, &lock).unwrap(), Answer::Moves(moves.into()));
    for json in ["[0]", "[3]", "[-9223372036854775808]", "[[1, 0]]", "[[1, 1, 1]]", r#"["c"]"#, "[null]", "1"]
    {
        assert!(listed(json, &lock).is_err(), "{json}");
    }
    assert!(listed("[-1]", &puzzle(&with("stops"), "11")).is_err());
}

#[test]
fn every_written_answer_reads_back_in_order() {
    let puzzles = [puzzle(&with("only=lit"), "0000/0001/0101")];
    let best = outcome(&puzzles[0]);
    let moves = Answer::Moves(best.solution().unwrap().moves().unwrap().into());
    for answer in [
        written(|out| format::write_moves(out, &puzzles[0], &best)),
        written(|out| format::write_json(out, &puzzles[0], &best)),
        #[cfg(feature = "png")]
        written(|out| format::write_png(out, &puzzles[0], &best)),
    ] {
        assert_eq!(Reader::new().read_answers(&answer[..], &puzzles).unwrap().into_items()[0], moves);
    }
}

#[test]
fn a_picture_numbers_the_moves_and_gives_the_cost_or_the_reason() {
    let svg = |settings, board| {
        let puzzle = puzzle(&with(settings), board);
        String::from_utf8(written(|out| format::write_svg(out, &puzzle, &outcome(&puzzle)))).unwrap()
    };
    let ordered = svg("only=lit", "0000/0001/0101");
    assert!(ordered.contains(">1. row 2, column 4<") && ordered.contains(">2,6<"));
    assert!(svg("costs=7 9", "11").contains("<title>1 press at a cost of 7, the cheapest possible"));
    assert!(svg("state_names=N,E,S,W", "EE").contains(">E</text>"));
    assert!(svg("state_names=eagle,albatross", "albatross").contains("0 is eagle, 1 is albatross"));
    assert!(!svg("only=alternate", "011/110/101").contains("diamonds"));
}
