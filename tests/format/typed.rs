//! Typed boards, as people save them.

use fliptile::format::{self, Reader};
use fliptile::{Board, Rules, Shape};

use crate::{assert_refused, boards, preset, puzzle, random_board, seeded, with, written};

const BOARD: &str = "1 0 0 1/0 1 1 1/0 0 1 0";

#[test]
fn every_spelling_gives_the_same_board_in_silence() {
    for text in [
        "1001/0111/0010",
        "1001/0111/0010/\n",
        "1001 / 0111 / 0010",
        "1001\r0111\r0010",
        ",1,0,0,1\n,0,1,1,1\n,0,0,1,0",
        "1,0,0,1,\n0,1,1,1,\n0,0,1,0,",
        "1,0,0,1\n,,,\n0,1,1,1\n,,,\n0,0,1,0",
        "1\t0\t0\t1\n0\t1\t1\t1\n0\t0\t1\t0\n\t\t\t",
        "\u{feff}3 4\r\n1 0 0 1 \r\n0 1 1 1 \r\n0 0 1 0 \r\n\u{1a}",
        "3x4\n1001\n0111\n0010",
        "3,4,,\n1,0,0,1\n0,1,1,1\n0,0,1,0",
        "\n\n  1  0\t0 1\n\n 0 1 1 1\n\n0 0 1 0\n\n",
        "1\u{a0}0\u{2009}0\u{3000}1\n0\u{200b} 1 1 1\n０ ０ １ ０",
        "1\t0\t0\t1\n0\t1\t1\t1\t\n0\t0\t1\t0\t",
        "\"1\";\"0\";\"0\";\"1\"\n\"0\";\"1\";\"1\";\"1\"\n\"0\";\"0\";\"1\";\"0\"",
        "1,0;0,0;0,0;1,0\n0,0;1,0;1,0;1,0\n0,0;0,0;1,0;0,0",
        "| 1 | 0 | 0 | 1 |\n|---|---|---|---|\n| 0 | 1 | 1 | 1 |\n| 0 | 0 | 1 | 0 |",
        "┌─┬─┬─┬─┐\n│1│0│0│1│\n│0│1│1│1│\n│0│0│1│0│\n└─┴─┴─┴─┘",
        "1.0e+00 0.0e+00 0.0 1\n0. 1. 1. 1.\n-0.0 0 1.00 0",
        "True,False,false,TRUE\nFalse,True,True,True\nFalse,False,True,False",
        "on off off on\noff on on on\noff off on off",
        "bwwB\nWbbb\nwwbw",
        "w..w\n.www\n..w.",
        "x..X\n.xxx\n..x.",
        "# . . #\n. # # #\n. . # .",
        "1..1\n.111\n..1.",
        "●..●\n.●●●\n..●.",
        "[[1,0,0,1],[0,1,1,1],[0,0,1,0]]",
        "[\n [\n  1,\n  0,\n  0,\n  1\n ],\n [0, 1,\n 1, 1],\n [0, 0, 1, 0],\n]",
        "[[1. 0. 0. 1.]\n [0. 1. 1. 1.]\n [0. 0. 1. 0.]]",
        "array([[ True, False, False,  True],\n [False,  True,  True,  True],\n [False, False,  True, False]])",
        "level = np.array([[1,0,0,1],\n[0,1,1,1],\n[0,0,1,0]], dtype=np.int8)",
        "int a[3][4] = {{1,0,0,1},{0,1,1,1},{0,0,1,0}};",
        "((1,0,0,1),(0,1,1,1),(0,0,1,0))",
        "[1 0 0 1; 0 1 1 1; 0 0 1 0]",
        "[1, 0, 0, 1]\n[0, 1, 1, 1]\n[0, 0, 1, 0]",
        "[\"1001\", \"0111\", \"0010\"]",
        "[\n  '#..#',\n  '.###',\n  '..#.',\n]",
        "[['b','w','w','b'],['w','b','b','b'],['w','w','b','w']]",
    ] {
        assert_eq!(boards(&Reader::new(), text), [BOARD], "{text:?}");
        assert_eq!(Reader::new().read(text.as_bytes()).unwrap().remarks(), [], "{text:?}");
    }
}

#[test]
fn utf16_is_read_in_either_order_by_its_mark() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}1001\r\n0111\r\n0010\r\n".encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(boards(&Reader::new(), &bytes), [BOARD]);
        assert_refused(&Reader::new(), &bytes[2..], "UTF-16 without its mark");
    }
    assert_eq!(boards(&Reader::new(), b"1\xa00\xa00\xa01\n0111\n0010"), [BOARD]);
}

#[test]
fn what_is_skipped_is_remarked_on() {
    for (text, line) in [
        ("Level 1\n1001\n0111\n0010", 1),
        ("\n# saved 01/02/2024 (easy)\n3 4\n1001\n0111\n0010", 2),
        ("Level 12;;;\n1;0;0;1\n0;1;1;1\n0;0;1;0", 1),
        ("A,B,C,D\n1,0,0,1\n0,1,1,1\n0,0,1,0", 1),
        ("1,2,3,4\n1,0,0,1\n0,1,1,1\n0,0,1,0", 1),
        (",0,1,2,3\n0,1,0,0,1\n1,0,1,1,1\n2,0,0,1,0", 1),
        ("第七关\nbwwb\nwbbb\nwwbw", 1),
        ("1001\n0111\n0010\n\nTotal: 6", 5),
        ("row,a,b,c,d\n0,1,0,0,1\n1,0,1,1,1\n2,0,0,1,0", 1),
        ("   0  1  2  3\n0  1  0  0  1\n1  0  1  1  1\n2  0  0  1  0", 1),
        ("V1,V2,V3,V4\n1,1,0,0,1\n2,0,1,1,1\n3,0,0,1,0", 1),
        (",a,b,c,d\ntop,1,0,0,1\nmiddle,0,1,1,1\nbottom,0,0,1,0", 1),
    ] {
        assert_eq!(boards(&Reader::new(), text), [BOARD], "{text:?}");
        let reading = Reader::new().read(text.as_bytes()).unwrap();
        assert_eq!(reading.remarks().iter().map(|remark| remark.line()).collect::<Vec<_>>(), [Some(line)]);
    }
}

#[test]
fn a_mistyped_row_is_never_skipped() {
    for rows in [
        ["1001", "0111", "0010"],
        ["b w w b", "w b b b", "w w b w"],
        ["TRUE,FALSE", "FALSE,TRUE", "TRUE,TRUE"],
    ] {
        let text = rows.join("\n");
        for (at, _) in text.match_indices(char::is_alphanumeric) {
            for slip in ["O", "l", "q", "7", "oops"] {
                let mistyped = format!("{}{slip}{}", &text[..at], &text[at + 1..]);
                // The Spanish FALSO is still false.
                let same = mistyped.replace("FALSO", "FALSE").eq_ignore_ascii_case(&text);
                assert!(same || Reader::new().read(mistyped.as_bytes()).is_err(), "{mistyped:?}");
            }
        }
    }
    assert_refused(
        &Reader::new(),
        "1 0 0 1 first row\n0 1 1 1",
        "line 1: this line has words, but is too like a row",
    );
    assert_refused(&Reader::new(), "top: 1001\n0111", "line 1: this line has words, but is too like a row");
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (text, expected) in [
        ("", "there is no board here"),
        ("10010\n01110\n0110", "line 3: this row has 4 cells, but the rows above have 5"),
        ("1,0,1\n1,,1", "line 2: a cell of this row is empty"),
        ("1,,1\n,1,", "line 1: a cell of this row is empty"),
        ("TRUE,FALSE\nFALSE,FALSE\n#REF!,#NAME?", "line 3: this line has words, but is too like a row"),
        ("ture,flase\ntrue,false", "line 1: this line has words, but is too like a row"),
        ("error,error,error\n1,0,1", "line 1: this line has words, but is too like a row"),
        ("/", "a cell of this row is empty"),
        ("102/010", "this row has 2, but the states are 0 to 1"),
        ("5x5", "--lit"),
        ("1,0,1\n,0,1", "line 2: a cell of this row is empty"),
        ("1\t\t\r\n\t1\t\r\n\t\t1\r\n", "line 1: cannot tell whether the empty fields are margins"),
        ("\t1\t\n1\t\t\n\t\t1\n", "line 1: cannot tell whether the empty fields are margins"),
        ("TRUE\t\n\tTRUE\n", "line 2: a cell of this row is empty"),
        ("1,0,1\n1,0,", "line 2: a cell of this row is empty"),
        ("3 3\n101\n010", "line 3: the board ends after 2 rows, too few for 3 x 3"),
        ("2 3\n101\n010\n111", "line 4: more rows follow than the size line says"),
        ("3 2\n101\n010", "line 1 was read as the size: rows, then columns"),
        ("101\n0x0", "line 2: unknown symbol 'x'"),
        ("1201\n0110", "line 1: this row has 2, but the states are 0 to 1"),
        ("1 0 1\n1 01 1", "line 2: \"01\" is not a cell"),
        ("1 0.5\n1 0", "line 1: \"0.5\" is not a cell"),
        ("XO\nOX", "cannot tell which of 'X' and 'O' is lit; say so with --on X or --on O"),
        ("##\n##", "--on '#'"),
        ("0.\n.0", "unknown symbol"),
        ("10\nLevel two\n01", "line 1: cannot tell whether the words part boards"),
        ("[[1,0],[0,1]", "the text ends before the closing ']'"),
        ("[[1,0],[],[0,1]]", "this list has no cells"),
        ("[[1,0],1]", "stands outside any row"),
        ("[[1 0 ... 1]\n [0 1 ... 1]]", "numpy.savetxt"),
        ("10//01", "there is no row before a '/'"),
        ("1010\n10101\n101010", "--preset arrow-hard"),
    ] {
        assert_refused(&Reader::new(), text, expected);
    }
}

#[test]
fn a_first_line_that_reads_both_ways_is_settled_by_the_option() {
    for (reader, text, with, without) in
        [(Reader::new(), "1\n1", "1", "1/1"), (with("states=3"), "2 2\n1 0\n0 1", "1 0/0 1", "2 2/1 0/0 1")]
    {
        assert_refused(&reader, text, "--size-line yes or --size-line no");
        for (has_size_line, expected) in [(true, with), (false, without)] {
            let mut reader = reader.clone();
            reader.set(fliptile::Setting::SizeLine, has_size_line).unwrap();
            assert_eq!(boards(&reader, text), [expected]);
        }
    }
    for (text, board) in [
        ("1", "1"),
        ("11", "1 1"),
        ("1 1", "1 1"),
        ("1 1\n1", "1"),
        ("1\nb", "1"),
        ("1 1\n1 1", "1 1/1 1"),
        ("1 2\n1 1", "1 1"),
        ("2\n10\n01", "1 0/0 1"),
        ("1\n0\n0", "1/0/0"),
    ] {
        assert_eq!(boards(&Reader::new(), text), [board], "{text:?}");
    }
}

#[test]
fn on_names_the_lit_symbols() {
    for (on, text) in [
        ("X", "XOOX/OXXX/OOXO"),
        ("x", "XooX/oXXX/ooXo"),
        ("O", "OooO/oOOO/ooOo"),
        ("0", "0110/1000/1101"),
        ("+", "+--+/-+++/--+-"),
        ("⬛", "⬛️⬜⬜⬛/⬜⬛⬛⬛/⬜⬜⬛⬜"),
        ("rg", "r..g/.rgr/..g."),
    ] {
        assert_eq!(boards(&with(&format!("on={on}")), text), [BOARD], "{text}");
    }
    assert_refused(&with("on=Z"), "XO/OX", "--on names none of the symbols");
}

#[test]
fn several_boards_follow_each_other() {
    for text in ["2 2\n10\n01\n\nLevel two\n1 3\n1 1 1", "10/01\n1 1 1/\n", "[[[1,0],[0,1]],[[1,1,1]]]"] {
        assert_eq!(boards(&Reader::new(), text), ["1 0/0 1", "1 1 1"], "{text:?}");
    }
    assert!("2 2\nbw\nwb\n1 1\nb".parse::<Board>().is_err());
}

#[test]
fn cells_are_written_apart_above_ten_states() {
    assert_eq!(boards(&with("states=12"), "11 0 _\n3 10 1"), ["11 0 _/3 10 1"]);
    assert_eq!(boards(&with("states=12"), "10\n11\n0"), ["10/11/0"]);
    assert_refused(&with("states=12"), "0110\n1001", "above 10 states, write the cells apart");
}

#[test]
fn a_hexagon_and_a_cube_have_their_own_rows() {
    let hexagon =
        boards(&preset("arrow-expert"), "   1 0 0 0\n  0 2 0 0 0\n000000\n0003000\n000000\n00000\n0005");
    assert!(hexagon[0].starts_with("1 0 0 0/0 2 0 0 0/") && hexagon[0].ends_with("/0 0 0 5"));
    let cube =
        format!("    100\n    000\n    000\n{}    000\n    000\n    001", "000 010 000 000\n".repeat(3));
    assert!(boards(&preset("cube"), &cube)[0].starts_with("1 0 0/0 0 0/0 0 0/0 0 0 0 1 0 0 0 0 0 0 0/"));
    assert_eq!(boards(&preset("orbix"), "1/00000/00001/0"), boards(&preset("orbix"), "100000000010"));
    assert_refused(
        &preset("arrow-hard"),
        "1000\n0000",
        "line 2: this row has 4 cells, but row 2 of a hexagon",
    );
}

#[test]
fn written_boards_read_back_alone_and_together() {
    let mut rng = seeded(1);
    for (states, holes) in [(2, false), (2, true), (3, false), (10, true), (11, false), (255, true)] {
        let sides = [1, 2, 3, 10, 11, 63, 64, 65, 129];
        let (mut all, mut expected, reader) = (Vec::new(), Vec::new(), with(&format!("states={states}")));
        for (rows, columns) in sides[..5].iter().flat_map(|&rows| sides.map(|columns| (rows, columns))) {
            let board = random_board(&mut rng, Shape::grid(rows, columns), states, holes);
            let rules = Rules::for_board(&board).states(states).build().unwrap();
            let text = written(|out| format::write_board(out, &rules, &board));
            assert!(text.ends_with(format!("\n{board}\n").as_bytes()));
            expected.push(board.to_string().replace('\n', "/"));
            assert_eq!(boards(&reader, &text), expected[expected.len() - 1..]);
            all.extend(text);
        }
        assert_eq!(boards(&reader, all), expected);
    }
}

/// Rows after the first take a fast path, unless they are spaced unevenly.
#[test]
fn evenly_and_unevenly_spaced_rows_agree() {
    let mut rng = seeded(2);
    for columns in [3, 7, 8, 9, 63, 64, 65, 127, 128, 129] {
        let board = random_board(&mut rng, Shape::grid(5, columns), 2, false);
        for separator in ["", " ", ",", "\t", "  ", " , "] {
            let text = board.to_string().replace(' ', separator);
            for text in
                [text.replace('0', ".").replace('1', "#"), text.replace('0', "w").replace('1', "b"), text]
            {
                assert_eq!(puzzle(&Reader::new(), &text).board(), &board, "{text}");
            }
        }
    }
}

#[test]
fn long_rows_of_words_are_rows_wherever_the_search_for_titles_ends() {
    let board = random_board(&mut seeded(3), Shape::grid(40, 200), 2, false);
    for (off, on) in [("False", "True"), ("falso", "verdadero"), ("0.000e+00", "1.000e+00")] {
        let word = |cell| if cell == "1" { on } else { off };
        let text = board.to_string();
        let rows = text.lines().map(|row| Vec::from_iter(row.split(' ').map(word)).join(","));
        assert_eq!(puzzle(&Reader::new(), Vec::from_iter(rows).join("\n")).board(), &board);
    }
}

#[test]
fn a_wrong_size_line_is_no_row_of_cells_that_are_run_together() {
    assert_refused(&with("states=3"), "2 2\n12\n01\n11", "more rows follow than the size line says");
    assert_refused(&with("states=4"), "3 2\n12\n01", "ends after 2 rows, too few for 3 x 2");
}

#[test]
fn a_header_of_letters_or_names_is_skipped_with_the_numbers_under_its_corner() {
    for text in [
        "A,B,C\n1,0,1\n0,1,0\n1,1,1\n",
        ",A,B,C\n1,1,0,1\n2,0,1,0\n3,1,1,1\n",
        "\tleft\tmiddle\tright\n0\t1\t0\t1\n1\t0\t1\t0\n2\t1\t1\t1\n",
        ",left,middle,right,\n0,1,0,1,\n1,0,1,0,\n2,1,1,1,\n",
        ",left,middle,right\n,1,0,1\n,0,1,0\n,1,1,1\n",
    ] {
        for reader in [Reader::new(), crate::with("on=1")] {
            assert_eq!(boards(&reader, text), boards(&Reader::new(), "101/010/111"), "{text}");
        }
    }
}

#[test]
fn a_board_parses_from_its_display_and_its_short_forms() {
    let mut rng = seeded(4);
    for (states, columns) in [(2, 1), (2, 65), (3, 4), (255, 2)] {
        let board = random_board(&mut rng, Shape::grid(5, columns), states, true);
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    let board = Board::new(Shape::grid(2, 2), [Some(1), Some(0), None, Some(1)]).unwrap();
    for text in ["10/_1", "1 0 / _ 1", "\n  10\r\n  _1\n", "#./_#", "o .\n_ o", "bw/_b", "█./_█"] {
        assert_eq!(text.parse(), Ok(board.clone()), "{text:?}");
    }
    for text in ["", "10/1", "10//01", "1,0/0,1", "XO/OX", "##/##", "#./.1", "0 255", "Level 1\n10\n01"] {
        assert!(text.parse::<Board>().is_err(), "{text:?}");
    }
}
