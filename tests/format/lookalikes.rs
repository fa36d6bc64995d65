//! Files that would pass for another puzzle, each beside its plain twin, which is still read.

use fliptile::format::{Puzzle, Reader};
use fliptile::{Result, Setting};
use rand::RngExt;

use crate::{assert_refused, boards, puzzle, seeded, with};

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T>, expected: &str) {
    let error = result.expect_err(expected);
    let said = format!("{error}; {}", error.help().unwrap_or(""));
    assert!(said.contains(expected), "expected {expected:?} in {said:?}");
}

fn graph(text: &str) -> Result<Puzzle> {
    Reader::new().graphs(text.as_bytes())?.next().unwrap()
}

#[test]
fn boards_side_by_side_are_not_cut_to_a_size() {
    for (text, expected) in [
        ("10 11\n01 00", "this row has 10"),
        ("#. ##\n.# ..", "is not a cell"),
        ("1 0  1 1\n0 1  0 0", "parts two boards"),
        ("1 0\t1 1\n0 1\t0 0", "parts two boards"),
        ("1 0 | 1 1\n0 1 | 0 0", "is not a cell"),
        ("10110100\n01000011", "--size is rows, then columns"),
    ] {
        assert_refused(&with("size=2x2"), text, expected);
    }
    for text in ["1001\n1100", "1\n0\n0\n1\n\n11\n00", "[1 0 0\n 1]\n[1 1 0\n 0]"] {
        assert_eq!(boards(&with("size=2x2"), text), ["1 0/0 1", "1 1/0 0"], "{text:?}");
    }
}

#[test]
fn blank_makes_no_cells_of_margins_and_spacers() {
    for (blank, text) in [
        ("off", ",,\n,1,0\n,0,1"),
        ("hole", ",,\n,1,1\n,1,1"),
        ("off", "x,,,x,x\n,x,,x,"),
        ("off", "x,\n,x\n,\nx,x\nx,"),
        ("hole", "1,0,,1\n0,1,,1"),
    ] {
        assert_refused(&with(&format!("blank={blank}")), text, "a margin or a gap between boards");
    }
    assert_refused(&with("blank=off&size=2x2"), "x,\n,x\n,\nx,x\nx,\n,\nx,x\nx,x", "parts two boards");
    assert_eq!(boards(&with("blank=off&size=2x5"), "x,,,x,x\n,x,,x,"), ["1 0 0 1 1/0 1 0 1 0"]);
    assert_eq!(boards(&with("blank=off"), "x,,x\n,,\nx,,"), ["1 0 1/0 0 0/1 0 0"]);
}

#[test]
fn a_column_of_notes_or_of_row_numbers_is_no_cells() {
    for (text, expected) in [
        (",A,B,cost\n0,1,0,1\n1,0,1,1", "\"cost\" holds cells"),
        ("V1,V2,V3,done\n1,0,1,1\n0,1,1,0", "\"done\" holds cells"),
        ("left,right,pressed\n1,0,1\n0,1,1", "\"pressed\" holds cells"),
        ("A,B,row\n1,2,0\n0,1,1", "\"row\" holds cells"),
        ("0 3 1 2\n1 0 1 2\n2 2 0 1", "the first column numbers the rows"),
        ("3 1 2 0\n2 0 1 2\n1 2 0 1", "the first column numbers the rows"),
        ("1,2,0\n0,1,1\n2,2,2\n0,0,3", "the last column numbers the rows"),
        ("y,left,right\n1,2,0\n2,0,1", "the first column numbers the rows"),
        ("0,1.0,0.0\n1,0.0,1.0", "the first column numbers the rows"),
        ("\"1\" 1 0 1", "the first column numbers the rows"),
        ("1,1\n2,0\n3,1", "the first column numbers the rows"),
        ("1 2 3 0\n2 1 3 1\n3 0 0 0", "--header no"),
    ] {
        assert_refused(&with("states=4"), text, expected);
    }
    assert_eq!(boards(&with("states=4"), "3 1 2\n2 0 1\n1 2 0"), ["3 1 2/2 0 1/1 2 0"]);
    assert_eq!(boards(&with("states=4&header=no"), "3 1 2 0\n2 0 1 2\n1 2 0 1").len(), 1);
    assert_says(Reader::new().set(Setting::Steps, "lever,a,b,cost\nred,1,0,1\nblue,0,1,1"), "holds steps");
    assert_says(Reader::new().set(Setting::Steps, "L1,L2,stuck\n1,0,1\n0,1,1"), "holds steps");
    assert_refused(&with("steps=1 1 0 0&states=5"), "1 2 3 4\n0 0 1 0", "a board of its own");
}

#[test]
fn a_table_of_steps_is_one_block_in_its_own_rows() {
    assert_says(Reader::new().set(Setting::Steps, "1 0 1\n0 1 1\n\n1 1 0"), "both sides of this gap");
    assert_says(Reader::new().set(Setting::Steps, "int s[2][3] = {1, 0, 1, 0, 1, 1};"), "source code");
    assert!(Reader::new().set(Setting::Steps, "# red\n1 0 1\n# blue\n0 1 1\n# grey\n1 1 0").is_ok());
}

#[test]
fn turns_make_up_no_cells() {
    for turns in [
        "A: toggles x y\nB: toggles y z",
        "A: ab\nB: bc",
        "red: nothing\nblue: lift gate",
        "red,gate\nblue,lift",
    ] {
        assert_says(
            with(&format!("lit&turns={turns}")).read_settings(),
            "a board whose heading names the cells",
        );
    }
    assert_eq!(with("lit&turns=A: A B\nB: B").read_settings().unwrap().items()[0].cell_name(1), Some("B"));
    assert_says(Reader::new().set(Setting::Turns, "1 2 3\n2 3 4\n3 4"), "--header no");
    assert_says(with("header=yes").set(Setting::Turns, "button,cell\n1,1\n1,2\n2,2"), "a name or a count");
    assert_eq!(
        puzzle(&with("header=no&turns=1 2 3\n2 3 4\n3 4"), "1001").rules().steps_of(2),
        [(2, 1), (3, 1)]
    );
    assert_refused(&with("turns=A: 1\nB: 2"), ",0,1,2\n0,0,1,0", "labels or their places");
}

#[test]
fn a_comment_beside_the_cells_hides_no_cell_and_no_names() {
    let levers = with("steps=lever,gate,lift,door\nred,1,0,0\ngreen,0,1,1");
    assert_refused(&levers, "[1, 0, 0] # door, gate, lift", "this line names cells");
    assert_eq!(boards(&levers, "[1, 0, 0] # as found"), ["1 0 0"]);
    assert_says(Reader::new().set(Setting::Steps, "1,0,1 # red\n0,1,1 # blue"), "the row's last value");
    assert_refused(&Reader::new(), "1,0,1 # top\n0,1,1 # low", "too like a row");
}

#[test]
fn two_edge_lists_are_not_one() {
    for text in [
        "# graph 1\n1 2\n2 3\n# graph 2\n1 3\n3 4",
        "a b\nb c\n\n// Test case 2\na c",
        "1 2\n2 3\n3 4\n\n1 2\n1 3\n1 4",
        "A B\nB C\nGraph B\nA C",
        "a,b\nb,c\nCase 2\na,c",
        "# from to\na b\nb c\n# from to\na c",
    ] {
        assert_says(graph(text), "a second list of edges");
    }
    assert_says(graph("3 2\n1 2\n2 3\n\n4 3\n1 2\n1 3\n1 4"), "a heading or an edge");
    assert_says(graph("a,b\nb,c\nsource,target\nx,y"), "a title or an edge");
    assert_says(graph("a b\nb c\nMore edges\na c"), "line of words");
    for text in [
        "a b\n\nb c\n\nc d\n",
        "a b\nb c\n\nc d",
        "# a path\na b\n# the rest\nb c\n\n\n# level 2\nc d\n# end",
    ] {
        assert_eq!(graph(text).unwrap(), graph("a b\nb c\nc d").unwrap(), "{text:?}");
    }
}

#[test]
fn a_label_in_two_spellings_is_not_two_vertices() {
    assert_says(graph("01 02\n02 03\n3 1"), "another spelling");
    assert_says(graph("a,b #first\nb,c\nc,a"), "part of a line");
    assert_says(graph("caf\u{e9} bar\nbar inn\ninn cafe\u{301}"), "another spelling");
    assert_eq!(graph("cafe\u{301} bar\nbar cafe\u{301}").unwrap().rules().shape().places(), 2);
}

#[test]
fn a_first_row_that_counts_may_be_a_heading_though_it_has_a_name() {
    let rules = |header: &str, text: &str| {
        puzzle(&with(&format!("states=4&{header}steps={text}")), "321").rules().clone()
    };
    for text in [
        "dial   1  2  3\nlever\nred  1  2  0\nblue 0  1  1",
        "Dial: 1 2 3\nred: 1 2 0\nblue: 0 1 1",
        "0 1 2\n1 2 0\n0 1 1",
    ] {
        assert_says(Reader::new().set(Setting::Steps, text), "a heading or a row");
        assert_eq!(rules("header=yes&", text), rules("", "1 2 0\n0 1 1"), "{text:?}");
    }
    assert_refused(&with("states=4"), "Dial: 1 2 3\nred: 1 2 0\nblue: 0 1 1", "a heading or a row");
}

#[test]
fn a_declaration_is_no_button_and_no_vertex() {
    for first in ["Cells: 1 2 3", "Lamps: 1 2 3", "Switches: 2", "Number of lamps: 3", "Buttons:", "Level: 1"]
    {
        assert_says(
            Reader::new().set(Setting::Turns, &*format!("{first}\nA: 1 2\nB: 2 3")),
            "says something of the puzzle",
        );
    }
    assert!(Reader::new().set(Setting::Turns, "hall lamps: 1 2\nporch: 2 3").is_ok());
    assert_says(graph("Nodes: A, B, C, D\nA: B\nB: C\nC: D"), "\"Nodes\" is a vertex");
    assert_says(graph("V: A B C\nA: B\nB: C"), "\"V\" is a vertex");
    for last in ["now", "max"] {
        let table = format!("lever,a,b\nred,1,0\nblue,0,1\n{last},1,1");
        assert_says(Reader::new().set(Setting::Steps, &*table), "holds steps");
    }
}

#[test]
fn a_number_of_a_line_and_a_list_in_one_field_are_no_vertices() {
    assert_says(graph("12 23 34"), "or three edges");
    assert_says(graph("1. 1 2\n2. 1 3"), "the first column numbers the lines");
    for list in ["\"Room 2, Room 3\"", "Room 2; Room 3", "\"['Room 2', 'Room 4']\""] {
        assert_says(
            graph(&format!("source,target\nRoom 1,{list}\nRoom 2,Room 1\nRoom 3,Room 1")),
            "a list of others",
        );
    }
    assert!(graph("source,target\nParis,\"Paris, Texas\"\nParis,Rome").is_ok());
}

#[test]
fn named_edges_are_no_lists_of_neighbours() {
    assert_says(graph("e1: A B\ne2: B C\ne3: C D"), "the name of an edge");
    assert_says(graph("1: 0 1\n2: 0 2\n3: 2 4"), "the name of an edge");
    assert_eq!(graph("A: B C\nB: C D").unwrap(), graph("A B\nA C\nB C\nB D").unwrap());
}

#[test]
fn a_last_line_with_a_field_for_each_column_is_no_title() {
    for text in ["2,1,0,1\n1,1,0,0\n0,0,1,1\n,A,B,C", "3 1 0 1\n2 1 0 0\n1 0 1 1\n  A B C"] {
        assert_refused(&with("states=4&header=no"), text, "names the columns");
    }
    assert_eq!(boards(&Reader::new(), "1 0 1\n0 1 1\n0 0 1\nGood luck"), ["1 0 1/0 1 1/0 0 1"]);
    let levers = [puzzle(&with("steps=lever,gate,bridge,lift\nred,1,1,0\ngreen,0,1,1\nblue,0,0,1"), "110")];
    for text in ["0 0 1\nblue green red", "001\nblue, green, red"] {
        assert_says(Reader::new().read_answers(text.as_bytes(), &levers), "does not lie over them");
    }
}

#[test]
fn lists_are_read_as_programs_print_them() {
    let board = [puzzle(&Reader::new(), "110/101/111")];
    let read = |text: &str| Reader::new().read_answers(text.as_bytes(), &board).unwrap().into_items();
    for text in ["[(1, 2), (2, 3)]", "row 1, column 2\nrow 2, column 3"] {
        assert_eq!(read(text), read("010/001/000"), "{text:?}");
    }
    let turns = |text: &str| puzzle(&with(&format!("turns={text}")), "1001").rules().clone();
    assert_eq!(turns("[[1,2],[2,3], [3, 4]]"), turns("A: 1 2\nB: 2 3\nC: 3 4"));
    assert_eq!(turns("[[1,2],[],[3,4]]"), turns("A: 1 2\nB:\nC: 3 4"));
    let printed = "<Compressed Sparse Row sparse matrix of dtype 'int64'\n\twith 1 stored elements and shape (2, 2)>\n  Coords\tValues\n  (0, 1)\t1";
    assert_says(Reader::new().set(Setting::Steps, printed), "as SciPy prints it");
}

#[test]
fn a_sheet_with_its_off_cells_empty_is_read_rightly_or_asks_for_blank() {
    let mut rng = seeded(22);
    let random =
        (0..600).map(|_| (rng.random_range(2..=4usize), rng.random_range(2..=4usize), rng.random::<u16>()));
    let (plain, blank) = (Reader::new(), with("blank=off"));
    for (rows, columns, lit) in (1..512).map(|lit| (3, 3, lit)).chain(random) {
        let write = |cells: [&str; 2], delimiter: &str, end: &str| {
            let cell = |place: usize| cells[usize::from(lit >> place & 1)];
            let row =
                |row: usize| Vec::from_iter((row * columns..(row + 1) * columns).map(cell)).join(delimiter);
            Vec::from_iter((0..rows).map(row)).join(end)
        };
        let board = write(["0", "1"], " ", "/");
        for delimiter in [",", ";", "\t"].into_iter().filter(|_| board.contains('1')) {
            let text = write(["", "1"], delimiter, "\n") + "\n";
            assert_eq!(boards(&blank, &text), [&*board], "{text:?}");
            if board.contains('0') {
                assert_refused(&plain, &text, "--blank");
            } else {
                assert_eq!(boards(&plain, &text), [&*board], "{text:?}");
            }
        }
    }
    assert_refused(&with("size=3x3"), "1,1,\n1,,\n,,\n", "--blank");
    assert_eq!(boards(&plain, "1,,\n2,3,\n1,1,1\n1,1,1\n"), ["1 1 1/1 1 1"]);
    assert_refused(&with("states=3"), "2,2,\n1,2,\n2,1,\n", "--blank");
    assert_eq!(boards(&with("states=4"), "2,3,\n1,2,1\n0,1,3\n"), ["1 2 1/0 1 3"]);
    assert_eq!(boards(&blank, "\tx\t\tx\n\t\t\t\nx\t\t\tx\n"), ["0 1 0 1/0 0 0 0/1 0 0 1"]);
}

#[test]
fn a_printed_matrix_keeps_its_cells_and_gains_none() {
    for text in [
        "A =\n\n  2×4 logical array\n\n   0   1   0   1\n   1   1   0   0\n",
        "     [,1] [,2] [,3] [,4]\n[1,]    0    1    0    1\n[2,]    1    1    0    0\n",
        "     a b c d\n[1,] 0 1 0 1\n[2,] 1 1 0 0\n",
        "   nw  ne  sw  se\n0   0   1   0   1\n1   1   1   0   0\n",
        "My level 7\n0  1  0  1\n1  1  0  0\n",
        "nw  ne  sw  se\n 0   1   0   1\n 1   1   0   0\n",
    ] {
        assert_eq!(boards(&Reader::new(), text), ["0 1 0 1/1 1 0 0"], "{text:?}");
    }
    for (text, expected) in [
        ("  My first puzzle\n0 1 0 1\n1 1 0 0\n", "a heading or a title"),
        ("col  0  1  2\nrow         \n0    1  0  1\n1    0  1  1\n", "numbers the rows"),
        ("     left  right\nrow\n0       1      0\n1       0      1\n", "numbers the rows"),
        ("col  left  right\n0       1      0\n1       0      1\n", "numbers the rows"),
        ("0 1 2 3\n1 0 2 1\n3 1 0 0\n1 2 2 0\n", "a heading or a row"),
        (" 0  1  2\n 1  0  2\n 2  1  0\n", "a heading or a row"),
        (" 0  1  2  3\n 1  0  2  1\n 3  1  0  0\n 1  2  2  0\n", "a heading or a row"),
    ] {
        assert_refused(&with("states=4"), text, expected);
    }
    assert_eq!(boards(&with("states=3"), "0 1 2\n1 1 0\n0 0 1"), ["0 1 2/1 1 0/0 0 1"]);
}

#[test]
fn a_margin_named_all_is_no_button() {
    let steps = |text: &str| Reader::new().set(Setting::Steps, text).map(drop);
    assert_says(steps(",a,b,c\nred,1,1,0\nblue,0,1,1\nAll,1,2,1"), "\"All\" holds steps");
    assert_says(steps(",hall,porch,All\nred,1,0,1\nblue,1,1,1\nAll,1,1,1"), "\"All\" holds steps");
    assert!(steps(",a,b,c\nred,1,1,0\nblue,0,1,1\nAll,1,1,1").is_ok());
}

#[test]
fn a_title_is_no_edge_and_a_place_is_no_edge() {
    for text in ["Graph A\nA B\nB C\n", "Figure A\nA B\nB C\n", "Graph A\nA hall\nhall porch\n"] {
        assert_says(graph(text), "a heading or an edge");
    }
    assert_says(graph("(1,1),(1,2),(2,1)\n(1,2),(2,2)\n(2,1),(2,2)\n"), "the labels of vertices");
    assert_eq!(graph("(1,2),(2,3),(3,4),\n(4,5),(5,1)").unwrap(), graph("1-2\n2-3\n3-4\n4-5\n5-1").unwrap());
    assert!(graph("hub A\nhub B\nB C\n").is_ok());
}

#[test]
fn numbered_moves_are_no_press_grid() {
    let board = [puzzle(&Reader::new(), "100/010/001")];
    let read = |text: &str| Reader::new().read_answers(text.as_bytes(), &board).map(|read| read.into_items());
    for text in ["1. 1 1\n2. 2 2\n3. 3 3\n", "1 1 1\n2 2 2\n3 3 3\n", "0,1,1\n1,2,2\n2,3,3\n"] {
        assert_says(read(text), "a first column that numbers them");
    }
    assert_refused(&with("states=4&size=3x3"), "1. 1 1\n2. 2 1\n3. 3 3\n", "numbers the rows");
    assert_eq!(read("1. 0. 0.\n0. 1. 0.\n0. 0. 1.").unwrap(), read("100/010/001").unwrap());
    assert_says(read("row,col\n1,1\n2,3\n"), "if these are moves, remove this line");
}

#[test]
fn the_names_of_buttons_are_no_title() {
    let levers = [puzzle(&with("steps=lever,gate,bridge,lift\nred,1,1,0\ngreen,0,1,1\nblue,0,0,1"), "110")];
    let read =
        |text: &str| Reader::new().read_answers(text.as_bytes(), &levers).map(|read| read.into_items());
    for text in ["blue,red,green\n0 1 0\n", "blue red green\n010\n"] {
        assert_says(read(text), "does not lie over them");
    }
    for text in ["blue,red,green\n0,1,0\n", "blue red green\n0 1 0\n", "My answer\n100\n"] {
        assert_eq!(read(text).unwrap(), read("100").unwrap(), "{text:?}");
    }
}

#[test]
fn a_move_named_as_a_pbm_starts_is_no_picture() {
    let plates = [puzzle(&with("steps=plate,a,b\nP1,1,1\nP4,0,1"), "11")];
    let read = |text: &str| Reader::new().read_answers(text.as_bytes(), &plates).unwrap().into_items();
    assert_eq!([read("P1\n"), read("P4\nP1\n")], [read("1 0"), read("1 1")]);
}
