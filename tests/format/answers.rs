//! What the writers write, and that it reads back.

use fliptile::format::{self, Answer, Puzzle, Reader};
use fliptile::{Outcome, Shape};

use crate::{outcome, preset, puzzle, random_board, seeded, with, written};

fn claim(outcome: &Outcome, with_reason: bool) -> Answer {
    match outcome {
        Outcome::Solved(solution) => Answer::Presses(solution.presses().clone()),
        Outcome::Impossible(why) => Answer::Impossible(with_reason.then(|| why.clone())),
    }
}

/// Solvable and not, of every kind of shape.
fn assorted() -> Vec<Puzzle> {
    let (mut rng, mut puzzles) = (seeded(3), Vec::new());
    for (states, holes) in [(2, false), (2, true), (3, false), (12, true)] {
        for (rows, columns) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2), (4, 4), (5, 5), (2, 65), (43, 3)] {
            let board = random_board(&mut rng, Shape::grid(rows, columns), states, holes);
            puzzles.extend(with(&format!("states={states}")).puzzle(board));
        }
    }
    for name in ["cube", "arrow-hard", "arrow-expert", "orbix"] {
        puzzles.extend([0, 1].map(|state| preset(name).filled(None, state).unwrap()));
    }
    let named = "states = 3\nboard = [1, 0, 1]\nbuttons = [[1, 3], [2]]\nbutton_names = ['a/b \"c\"', '1']";
    puzzles.push(puzzle(&Reader::new(), named));
    puzzles
}

#[track_caller]
fn read_back(reader: &Reader, bytes: &[u8], puzzles: &[Puzzle]) -> Vec<Answer> {
    let reading = reader.read_answers(bytes, puzzles);
    reading.unwrap_or_else(|error| panic!("{}: {error}", bytes.escape_ascii())).into_items()
}

#[test]
fn every_written_answer_reads_back() {
    for puzzle in assorted() {
        let (outcome, puzzles) = (outcome(&puzzle), std::slice::from_ref(&puzzle));
        let grid = written(|out| format::write_grid(out, &outcome));
        assert_eq!(read_back(&Reader::new(), &grid, puzzles), [claim(&outcome, false)]);
        let json = written(|out| format::write_json(out, &puzzle, &outcome));
        assert_eq!(read_back(&Reader::new(), &json, puzzles), [claim(&outcome, true)]);
        let moves = written(|out| format::write_moves(out, &puzzle, &outcome));
        for end in ["\n", "\r\n", "\r"] {
            let moves = String::from_utf8_lossy(&moves).replace('\n', end);
            assert_eq!(read_back(&Reader::new(), moves.as_bytes(), puzzles), [claim(&outcome, false)]);
        }
        #[cfg(feature = "png")]
        {
            let png = written(|out| format::write_png(out, &puzzle, &outcome));
            let again = match &read_back(&Reader::new(), &png, puzzles)[0] {
                Answer::Presses(presses) => format!("{presses}\n"),
                _ => "IMPOSSIBLE\n".into(),
            };
            // Pixels cannot show holes.
            let filled = |text: &[u8]| String::from_utf8_lossy(text).replace('_', "0");
            assert_eq!(filled(again.as_bytes()), filled(&grid));
        }
    }
}

#[test]
fn several_answers_read_back_in_order() {
    let puzzles = Reader::new()
        .read("000/000\n100/000\n110/100\n000/000\n111/111/111\n000/000".as_bytes())
        .unwrap()
        .into_items();
    let outcomes: Vec<Outcome> = puzzles.iter().map(outcome).collect();
    let expected: Vec<Answer> = outcomes.iter().map(|outcome| claim(outcome, false)).collect();
    assert_eq!(expected[1], Answer::Impossible(None));
    let grids: Vec<_> =
        outcomes.iter().map(|outcome| written(|out| format::write_grid(out, outcome))).collect();
    let moves: Vec<_> = puzzles
        .iter()
        .zip(&outcomes)
        .map(|(puzzle, outcome)| written(|out| format::write_moves(out, puzzle, outcome)))
        .collect();
    for texts in [grids, moves] {
        assert_eq!(read_back(&Reader::new(), &texts.join(&b'\n'), &puzzles), expected);
    }
}

#[test]
fn json_has_null_in_a_hole_and_flat_lists_off_the_grid() {
    let json = |puzzle: Puzzle| {
        String::from_utf8(written(|out| format::write_json(out, &puzzle, &outcome(&puzzle)))).unwrap()
    };
    assert!(
        json(puzzle(&Reader::new(), "1_/_0")).ends_with("\"presses\":[[1,null],[null,0]],\"proved\":true}\n")
    );
    let named = puzzle(&Reader::new(), "board = [1, 0]\nedges = [[1, 2]]\ncell_names = ['a', '\"']");
    assert_eq!(
        json(named),
        "{\"status\":\"impossible\",\"obstruction\":[1,1],\"cell_names\":[\"a\",\"\\\"\"]}\n"
    );
}

#[test]
fn answers_that_do_not_fit_are_refused() {
    let puzzles = [puzzle(&Reader::new(), "1_1/010/111")];
    for (text, expected) in [
        ("000\n00\n000", "line 2: this row has 2 cells, but row 2 of 3 x 3 has 3"),
        ("000\n000", "the board ends after 2 rows"),
        ("000\n000\n000\n000", "line 4: this row is left over"),
        ("1 1\n4 1", "line 2: 3 x 3 has no row 4, column 1"),
        ("0 1", "has no row 0, column 1"),
        ("1 2", "this move presses a hole"),
        ("P1 1 1 1", "the presses are 1 x 1, but the puzzle takes 3 x 3"),
        ("{\"count\":3}", "has no \"presses\""),
    ] {
        let error = Reader::new().read_answers(text.as_bytes(), &puzzles).unwrap_err().to_string();
        assert!(error.contains(expected), "{text:?}: {error}");
    }
}

#[test]
fn signed_and_large_presses_are_read_in_every_form() {
    let lock = "states = [20, 21]\ntwo_way = true\nboard = [1, 0]\nsteps = [[1, 1], [0, 1], [1, 0]]\nbroken = [3]\n\
                button_names = ['both', 'right', 'left']";
    let puzzles = [puzzle(&Reader::new(), lock)];
    let expected = fliptile::Presses::from_signed(Shape::List(3), [Some(300), Some(-2), None]).unwrap();
    let moves = "both\n".repeat(300) + "right back\nright back\n";
    for text in ["300 -2 _", "[300, -2, null]", "{\"presses\": [300, -2, null]}", &moves] {
        assert_eq!(read_back(&Reader::new(), text.as_bytes(), &puzzles), [Answer::Presses(expected.clone())]);
    }
    for (text, expected) in [("left", "a broken button"), ("right\nright back", "both forward and back")] {
        assert!(
            Reader::new().read_answers(text.as_bytes(), &puzzles).unwrap_err().message().contains(expected)
        );
    }
}

#[test]
fn right_moves_in_a_contests_form_are_not_called_wrong() {
    let lamps = "board = [1, 1, 1, 0]\nbuttons = [[1], [2], [3], [4]]";
    for (board, text) in [(lamps, "3\n1 2 3\n"), (lamps, "3\n1\n2\n3\n"), ("110/100/000", "3 3\n1 1\n")] {
        let error =
            Reader::new().read_answers(text.as_bytes(), &[puzzle(&Reader::new(), board)]).unwrap_err();
        assert!(error.message().contains("moves in another form"), "{text:?}: {error}");
    }
}

#[test]
fn whole_lines_are_pressed_by_name_or_number() {
    let puzzles = [puzzle(&crate::with("stencil=lines"), "000/000")];
    let by_name = read_back(&Reader::new(), b"row 2\ncolumn 3", &puzzles);
    assert_eq!(by_name, read_back(&Reader::new(), b"0 1 0 0 1", &puzzles));
    assert_eq!(by_name, read_back(&Reader::new(), b"2\n5", &puzzles));
}

#[test]
fn an_answer_with_two_readings_is_refused_only_if_both_solve_the_board() {
    let read = |settings: &str, board: &str, text: &str| {
        with(settings).read_answers(text.as_bytes(), &[puzzle(&with(settings), board)])
    };
    for (settings, board, text, expected) in [
        ("states=2", "00/00", "1 1/1 1", "read as a list of moves"),
        ("states=2", "11/11", "1 1/1 1", "read as a press grid"),
        ("states=3", "12/12", "1 1/2 1", "read as a list of moves"),
        ("states=3", "20/22", "1 1/2 1", "read as a press grid"),
        ("states=3", "10/00", "1 1/2 1", "read as a press grid"),
    ] {
        let reading = read(settings, board, text).unwrap();
        assert!(reading.remarks()[0].message().starts_with(expected), "{board}: {:?}", reading.remarks());
    }
    let error = read("states=3", "12/21", "1 2/2 1").unwrap_err();
    assert_eq!(error.help(), Some("say so with --moves or --moves=no"));
}

#[test]
fn moves_copied_from_a_page_may_have_any_space() {
    let lock = "states = 3\ntwo_way = true\nboard = [1, 0]\nsteps = [[1, 1], [0, 1]]\n\
                button_names = ['big wheel', 'small\u{a0}wheel']";
    for (settings, board, moves) in [
        ("states=3", lock, "big~wheel~back\nsmall\u{a0}wheel~back"),
        ("states=3&two-way", "21/", "1~2~back"),
        ("stencil=lines", "000/000", "row~2\ncolumn~3"),
        ("states=2", "000/000", "row~2,~column~3"),
    ] {
        let puzzles = [puzzle(&crate::with(settings), board)];
        let read = |space| read_back(&Reader::new(), moves.replace('~', space).as_bytes(), &puzzles);
        for space in ["\u{a0}", "\u{202f}", "\u{3000}"] {
            assert_eq!(read(space), read(" "), "{moves:?} with {space:?}");
        }
    }
}
