//! Costs, as sheets and in puzzle files.

use fliptile::Setting;
use fliptile::format::{self, Reader};

use crate::{assert_refused, puzzle, with, written};

const LEVERS: &str = "turns=red: 1 2\ngreen: 2 3\nblue: 3";

#[track_caller]
fn costs(settings: &str, board: &str) -> Vec<u16> {
    let puzzle = puzzle(&with(settings), board);
    (0..puzzle.rules().button_shape().places()).map(|button| puzzle.rules().cost_of(button)).collect()
}

#[test]
fn a_sheet_is_read_as_people_save_it() {
    for sheet in [
        "0 65535 3/4 5 6",
        "0,65535,3\r\n4,5,6\r\n",
        "0;65535;3\n4,0;5;6",
        ",0,1,2\n0,0.0,65535.0,3.0\n1,4.0,5.0,6.0",
        "A,B,C\n0,65535,3\n4,5,6",
        "[[0, 65535, 3], [4, 5, 6]]",
        "0 65535 3 4 5 6",
        "0\n65535\n3\n4\n5\n6",
    ] {
        assert_eq!(costs(&format!("costs={sheet}"), "110/100"), [0, 65535, 3, 4, 5, 6], "{sheet}");
    }
    for sheet in ["costs=_ 2/3 4", "costs=9 2/3 4", "costs=2 3 4"] {
        assert_eq!(costs(sheet, "_1/11"), [0, 2, 3, 4], "{sheet}");
    }
    assert_eq!(costs("blank=hole&costs=7,5\n4,", "11/1_"), [7, 5, 4, 0]);
}

#[test]
fn labels_are_matched_by_name() {
    for sheet in
        ["blue,red,green\n7,5,6", "lever,cost\ngreen,6\nblue,7\nred,5", "blue: 7\nred: 5\ngreen: 6", "5 6 7"]
    {
        assert_eq!(costs(&format!("{LEVERS}&costs={sheet}"), "101"), [5, 6, 7], "{sheet}");
    }
    assert_eq!(costs("graph=0 1\n1 2&costs=,cost\n2,7\n0,5\n1,6", "101"), [5, 6, 7]);
    assert_refused(&with(&format!("{LEVERS}&costs=blue,red,grey\n7,5,6")), "101", "a button \"green\"");
}

#[test]
fn costs_that_do_not_fit_are_refused() {
    assert_refused(&with("costs=1 2/3 4/5 6"), "110/100", "the costs are 3 x 2, but the buttons are 2 x 3");
    assert_refused(&with("costs=1 _/3 4"), "11/10", "row 1, column 2 has no cost");
    assert_refused(&with("costs=1 2&stops"), "11", "where order matters, as it does with --stops");
    assert_refused(&with("costs=1 2"), r#"{"board": [[1, 1]], "costs": [2, 1]}"#, "has costs of its own");
    for sheet in ["1 65536", "1 -1", "1 2.5", "1;1,000", "0101", ",B,A\n1,5,6\n2,7,8", "a,1\na,2", ""] {
        assert!(Reader::new().set(Setting::Costs, sheet).is_err(), "{sheet}");
    }
}

#[test]
fn a_puzzle_file_keeps_costs() {
    for (settings, board) in [
        ("costs=0 300/65535 1", "11/10"),
        ("costs=_ 2/3 4&broken=2,2", "_1/11"),
        ("costs=1 2 3 4 5&stencil=lines", "110/100"),
        ("costs=1 2 _/_ _ _&stencil=block:2x2", "110/110"),
        (&format!("{LEVERS}&costs=5 6 7&broken=red"), "101"),
    ] {
        let original = puzzle(&with(settings), board);
        let read = puzzle(&Reader::new(), written(|out| format::write_puzzle(out, &original)));
        assert!(read.rules().has_costs());
        assert_eq!(read.rules(), original.rules(), "{settings}");
    }
}
