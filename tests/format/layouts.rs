//! Where typed boards end, and texts that could be taken for another board.

use fliptile::Shape;
use fliptile::format::Reader;

use crate::{assert_refused, boards, random_board, remarks, seeded, with};

#[test]
fn boards_are_told_apart_however_a_file_parts_them() {
    let mut rng = seeded(7);
    for (rows, columns) in [(2, 3), (3, 3), (4, 4), (5, 6), (10, 10), (11, 3), (3, 70)] {
        for (count, separator) in
            [1, 2, 3, 4, 10, 11, 100].into_iter().flat_map(|count| [(count, ""), (count, " ")])
        {
            let all = Vec::from_iter(
                (0..count).map(|_| random_board(&mut rng, Shape::grid(rows, columns), 2, false).to_string()),
            );
            let expected = Vec::from_iter(all.iter().map(|board| board.replace('\n', "/")));
            let all = Vec::from_iter(all.iter().map(|board| board.replace(' ', separator) + "\n"));
            let sized = String::from_iter(all.iter().map(|board| format!("{rows} {columns}\n{board}")));
            let mut texts = vec![format!("{count}\n{sized}")];
            // A count that is the rows' length could be the side of a square.
            // And 100 above rows of three cells is such a row.
            if (count != columns || rows == columns) && (count, columns) != (100, 3) {
                texts.extend([
                    format!("{count}\n{}", all.concat()),
                    format!("{count}\r\n\r\n{}\n", all.join("\n")),
                ]);
            }
            if rows == columns {
                texts.extend([all.join("\n"), all.join("\n\nLevel two\n")]);
            }
            for text in &texts {
                assert_eq!(boards(&Reader::new(), text), expected, "{text}");
            }
            let flat = String::from_iter(all.iter().map(|board| board.replace('\n', separator) + "\n"));
            for text in [&sized, &all.join("\n"), &flat] {
                assert_eq!(boards(&with(&format!("size={rows}x{columns}")), text), expected, "{text}");
            }
        }
    }
}

#[test]
fn a_count_of_boards_is_taken_beside_a_size() {
    assert_eq!(boards(&with("states=4"), "2\n2\n13\n01\n2\n20\n00"), ["1 3/0 1", "2 0/0 0"]);
    for text in ["2\n101\n010\n111\n000", "2\n2 3\n101\n010\n2 3\n111\n000", "2\n101010\n111000"] {
        assert_eq!(boards(&with("size=2x3"), text), ["1 0 1/0 1 0", "1 1 1/0 0 0"], "{text:?}");
    }
}

#[test]
fn every_layout_gives_the_same_board() {
    for text in [
        "011,000,100",
        "011;000;100\n",
        "[\"011\",\"000\",\"100\"]",
        "[011, 000, 100]",
        "0,1,1;0,0,0;1,0,0",
        "0 1 1; 0 0 0; 1 0 0;",
        "3 3\n0 1 1 0 0 0 1 0 0",
        "3\n011000100",
        "int b[3][3] = {0, 1, 1, 0, 0, 0, 1, 0, 0};",
        "static const int b[3][3] =\n{0, 1, 1, 0,\n 0, 0, 1, 0, 0\n};",
        "char b[3][4] = {\"011\", \"000\", \"100\"};",
        "[0] [1] [1]\n[0] [0] [0]\n[1] [0] [0]",
        "[ ][X][X]\n[ ][ ][ ]\n[X][ ][ ]",
        "( ) (o) (o)/( ) ( ) ( )/(o) ( ) ( )",
        "011\n\n000\n\n100\n",
        "row,0,1,2\n0,0,1,1\n1,0,0,0\n2,1,0,0",
        "Row 1: 0, 1, 1\nRow 2: 0, 0, 0\nRow 3: 1, 0, 0",
        "Row 1,0,1,1\nRow 2,0,0,0\nRow 3,1,0,0",
        "A =\n\n   0   1   1\n   0   0   0\n   1   0   0",
        "   A  B  C\n3  0  1  1\n2  0  0  0\n1  1  0  0",
    ] {
        assert_eq!(boards(&Reader::new(), text), ["0 1 1/0 0 0/1 0 0"], "{text:?}");
    }
    assert_eq!(boards(&Reader::new(), "011\n000\n\n100"), ["0 1 1/0 0 0/1 0 0"]);
    assert_eq!(boards(&Reader::new(), "[1 0; 0 1]\n[1 1; 0 0]"), ["1 0/0 1", "1 1/0 0"]);
    for row in ["[[1,0,0,0,1,0,0,0,1]]", "100010001/", "1 9\n100010001"] {
        assert_eq!(boards(&Reader::new(), row), ["1 0 0 0 1 0 0 0 1"]);
    }
}

#[test]
fn a_text_that_reads_two_ways_is_refused() {
    for (text, expected) in [
        ("101\n010\n\n111\n000", "--size 2x3 for several, or --size 4x3 for one"),
        ("10\n01\n\n11\n00\n\n10", "line 7: cannot tell whether the blank lines part boards"),
        ("3\n101\n010\n111\n000\n111\n000", "--size"),
        ("3\n10\n01\n\n11\n00", "line 1: this line says 3 boards, but the text holds 2"),
        ("2\n1 3\n101\n1 1\n0\n3 1\n1\n1\n1", "more follow"),
        ("101\n0110\n1001", "if it is a row, mend its length"),
        ("int b[3][3] = {{1, 0}, {0, 1}};", "row 1 of 3 x 3 has 3"),
        ("int b[][3] = {1, 0, 0,\n 1, 1, 0};", "source code"),
        ("int b[2][1][2] = {1, 0, 0, 1};", "source code"),
        ("char b[2][3] = {1, 0, 1, 0, 1, 1};", "source code"),
        ("011 000 100", "\"011\" is not a cell"),
        ("3 3 0 1 1 0 0 0 1 0 0", "this row has 3"),
        ("10\n01\n\n11", "line 4: cannot tell whether the blank lines part boards"),
        ("1,0;0,0", "the commas are decimal points"),
        ("[1 0 0 0 1 0 0 0 1]", "--size 3x3 or --size 1x9"),
        ("1\n0\n0\n0\n1\n0\n0\n0\n1", "--size 3x3 or --size 9x1"),
        ("2\n1010\n0110\n1111\n0001", "line 1: cannot tell what this number is"),
        ("0,1\n1,0\n0,0", "--header yes or --header no"),
        (",,,\n,1,1,\n,1,1,", "--blank off"),
        ("1,1\n1,1\n,", "--blank off"),
        (",A,B,C\n1,1,0,0\n2,0,1,0\nTotal,1,1,0", "holds cells, or totals"),
        ("row,col\n0,1\n1,1", "a list of cells by row and column"),
        ("Board\n01\n10\n\nGoal\n11\n11", "line 5: cannot tell whether another board follows"),
        (",1,\n1,1,1\n1,1,1", "--blank off"),
        ("0 0 1     0 0 0\n1 1 1     0 0 0", "parts two boards"),
        ("1 - np.array([[1, 0], [0, 1]])", "line 1"),
        ("edges = [[101, 102], [102, 103]]", "most are never mentioned"),
        ("#_#\n_#_", "whether '_' is a hole"),
        ("states: 3\n101\n010", "this line states a setting"),
        ("grid = [\n[1, 0],\n[0, 1]]\nwanted = [\n[1, 1],\n[1, 1]]", "line 4: this is source code"),
        ("\\begin{pmatrix}\n1 & 0 \\\\\n0 & 1", "this is LaTeX"),
        ("%%MatrixMarket matrix array integer general\n2 2\n1\n0\n0\n1", "this is a Matrix Market file"),
        ("1,0,1\n10,11,10", "line 2: this row has 10"),
    ] {
        assert_refused(&Reader::new(), text, expected);
    }
    assert_refused(&with("size=2x2"), "1 0 0 1\n1", "the board ends after 1 cell, too few for 2 x 2");
    assert_refused(&with("size=3x2"), "101\n010", "row 1 of 3 x 2 has 2; --size is rows, then columns");
    for (settings, text, expected) in [
        (
            "steps=1 1 0 0",
            "name,start,goal\nlift,1,0\ngate,0,1\ndoor,0,0\nroof,0,0",
            "each row belongs to one cell",
        ),
        ("steps=1 1 0&states=4", "0,1,2\n0,0,1", "this row is a board of its own"),
        ("steps=1 1 0", "Start,0,0,1\nGoal,1,0,0", "this row is a board of its own"),
        ("preset=cube", &"000000100 ".repeat(6), "the cube's faces"),
        ("size=2x2", "1 1   1 0\n0 1   1 1", "parts two boards"),
        ("states=4", "1. 1 2 0\n2. 0 1 2\n3. 2 0 1", "the first column numbers the rows"),
        ("states=3&header=yes", "y,x1,x2\n0,1,2\n1,0,1\n2,2,0", "the first column numbers the rows"),
        ("states=2", "easy,1,1\neasy,0,1\nhard,1,1\nhard,1,0", "rows with the same label"),
        ("states=2", "top 1,0,1\nlow 0,1,0", "each name ends in the row's first value"),
        ("states=2", "top - 1, 0, 1\nlow - 1, 1, 0", "each name ends in the row's first value"),
        ("states=2", "A,B,C\ntop 1,0,1\nlow 0,1,0", "each name ends in the row's first value"),
        ("states=2", "x,y,state\n0,0,1\n0,1,0\n1,0,0\n1,1,1", "a list of cells by row and column"),
        ("blank=off", "x,x,\n\nx,,x", "the empty fields"),
        ("goal=,0,1\n1,0,0\n0,1,0", "10/01", "its labels are out of order"),
    ] {
        assert_refused(&with(settings), text, expected);
    }
    assert_refused(&with("size=4x2"), "10/01\n11/00", "the board ends after 2 rows");
    assert_refused(&with("states=3"), "0,1,1\n1,2,0\n2,0,1", "the first column numbers the rows");
    assert_refused(&with("states=4"), "1234", "--first-state 1");
}

#[test]
fn empty_fields_are_what_blank_says() {
    assert_eq!(boards(&with("blank=off"), ",,\nx,,x\n,x,"), ["0 0 0/1 0 1/0 1 0"]);
    assert_eq!(boards(&with("blank=hole"), "\t1\t\n1\t0\t1"), ["_ 1 _/1 0 1"]);
    assert_eq!(boards(&with("blank=off"), ",left,right\n0,,1\n1,1,"), ["0 1/1 0"]);
    assert_eq!(boards(&with("blank=off"), "Level 1,,\nx,,\n,x,"), ["1 0 0/0 1 0"]);
    assert_refused(&with("blank=off"), "|   |   |\n|---|---|\n| x |   |", "--header");
    assert_eq!(boards(&with("blank=off&header=yes"), "|   |   |\n|---|---|\n| x |   |"), ["1 0"]);
    assert_refused(
        &with("blank=off"),
        "Level 1,,\n,,\nx,,x\n,x,",
        "line 1: cannot tell whether the empty row",
    );
    assert_refused(&with("blank=off&on=x"), "|x| |x|\n|-|-|-|\n| |x| |", "where '-' is off");
    assert_refused(&with("blank=hole"), ",0,1\n0,1,1\n1,1,0", "--header");
    assert_eq!(boards(&with("blank=hole&header=no"), ",0,1\n0,1,1\n1,1,0"), ["_ 0 1/0 1 1/1 1 0"]);
}

#[test]
fn spaces_that_may_be_cells_are_not_dropped() {
    for text in [
        "X  \n X \n  X",
        "X\n X\n  X",
        "X X\n X\nX X",
        "XXX\n   \nXXX",
        "X X\nX X\nX X",
        "X  X X",
        "['X X', 'X X', 'X X']",
        "X  / X /  X",
    ] {
        for reader in [Reader::new(), with("on=X")] {
            assert_refused(&reader, text, "write . in their place");
        }
    }
    assert_refused(&Reader::new(), "1  \n 1 \n  1", "whether the spaces here are cells");
    for text in ["X 1 1\nX 1 1", "1 1 X\n1 1 X"] {
        assert_refused(&with("on=X1"), text, "whether the spaces here are cells");
    }
    for (reader, text) in [
        (with("on=X"), "X X\nX X \n"),
        (with("on=X"), "XX / XX"),
        (Reader::new(), " 1 1\n1 1"),
        (Reader::new(), " b b\nb b"),
    ] {
        assert_eq!(boards(&reader, text), ["1 1/1 1"], "{text:?}");
    }
    assert_eq!(boards(&with("on=X&size=3x2"), "X X\nX X\nX X"), ["1 1/1 1/1 1"]);
}

#[test]
fn on_minds_the_case_of_its_letters() {
    assert_eq!(boards(&with("on=x"), "|x-x|\n|---|"), ["1 0 1/0 0 0"]);
    assert_eq!(boards(&with("on=O"), "Ooo/ooO"), ["1 0 0/0 0 1"]);
    assert_refused(&with("on=O"), "Oo./.oO", "unknown symbol '.', where 'o' is off");
    assert_eq!(boards(&with("on=O"), "oo/oo\nOo/oo"), ["0 0/0 0", "1 0/0 0"]);
    assert_refused(&with("on=O"), "oo/oo", "--on names none");
    assert_refused(&with("on=RG&states=3"), "R./.G", "which state each symbol stands for");
    assert_refused(&with("on=O"), "11/11", "--on names none");
}

#[test]
fn a_board_that_may_be_something_else_gets_a_remark() {
    let cycle = "010001/101000/010100/001010/000101/100010";
    assert!(remarks(&Reader::new(), cycle).contains("--graph"));
    assert_eq!(remarks(&Reader::new(), cycle.replacen('0', "1", 1)), "");
    for graph in ["IheA@GUAo", "0 1\n1 2\n2 3", "hall porch\nporch attic", "p edge 2 1\ne 1 2"] {
        assert_refused(&Reader::new(), graph, "give it with --graph");
    }
}
