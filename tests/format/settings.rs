//! Settings by name, as flags, links and puzzle files give them.

use fliptile::format::Reader;
use fliptile::{Goal, Rules, Setting, Shape, Stencil, Surface};

use crate::{assert_refused, boards, puzzle, with};

#[test]
fn a_text_and_a_file_key_make_the_same_rules() {
    let grid = || Rules::grid(2, 3);
    let table = [vec![(0, 1), (5, -2)], vec![(1, 1)]];
    for (texts, keys, expected) in [
        ("wrap", "wrap = true", grid().wrap()),
        ("wrap=klein", "wrap = 'klein'", grid().surface(Surface::Klein)),
        ("stencil=011", "stencil = [[0, 1, 1]]", grid().stencil("011".parse().unwrap())),
        (
            "stencil=lines&broken=column 1",
            "stencil = 'lines'\nbroken = [3]",
            grid().stencil(Stencil::LINES).broken([2]),
        ),
        ("broken=1,2&broken=2,3", "broken = [[1, 2], [2, 3]]", grid().broken([1, 5])),
        ("broken=2,1", "broken = [2, 1]", grid().broken([3])),
        ("states=2,3,4,5,6,7", "states = [[2, 3, 4], [5, 6, 7]]", grid().cell_states(2..8)),
        ("states=3&first-state=1", "states = 3\nfirst_state = 1", grid().states(3).first_state(1)),
        (
            "two-way&neighbours-only",
            "two_way = true\nneighbours_only = true",
            grid().two_way().neighbours_only(),
        ),
        ("goal=0?0/10?", "goal = [[0, '?', 0], [1, 0, '?']]", grid().ignored([1, 5])),
        (
            "states=3&steps=1 0 0 0 0 -2/0 1 0 0 0 0",
            "states = 3\nsteps = [[1, 0, 0, 0, 0, -2], [0, 1, 0, 0, 0, 0]]",
            Rules::with_steps(Shape::grid(2, 3), table).states(3),
        ),
    ] {
        let by_text = puzzle(&with(texts), "111/111");
        let by_key = puzzle(&Reader::new(), format!("board = [[1, 1, 1], [1, 1, 1]]\n{keys}"));
        assert_eq!(*by_text.rules(), expected.build().unwrap(), "{texts}");
        assert_eq!(
            (by_key.rules(), by_key.board(), by_key.goal()),
            (by_text.rules(), by_text.board(), by_text.goal())
        );
    }
}

#[test]
fn boards_and_goals_are_written_from_the_first_state() {
    let dials = puzzle(&with("states=4&first-state=1&goal=3"), "1234");
    assert_eq!((dials.board().to_string(), dials.goal()), ("0 1 2 3".into(), &Goal::State(2)));
    assert_eq!(boards(&with("states=10&first-state=1"), "10 1\n3 4"), ["9 0/2 3"]);
    assert_refused(&with("states=4&first-state=1"), "0123", "this row has 0, but the states are 1 to 4");
    assert_refused(&with("states=3&goal=3"), "012", "the goal is 3, but the states are 0 to 2");
    assert_eq!(*puzzle(&with("goal=101"), "000").goal(), Goal::Board("101".parse().unwrap()));
}

#[test]
fn a_question_mark_in_a_goal_is_any_state() {
    for goal in ["goal=?./..", "goal=?./.#", "goal=?0/01"] {
        assert!(puzzle(&with(goal), "00/00").rules().is_ignored(0), "{goal}");
    }
    // Spaces part digits as ever, wherever the marks stand.
    for goal in ["? 1 1/1 1 ?", "? 1 1/? 1 ?", "? ? ?/1 1 1", "1 1 1/? ? ?"] {
        let read = |goal: &str| puzzle(&with(&format!("goal={goal}")), "101/010");
        let (spaced, packed) = (read(goal), read(&goal.replace(' ', "")));
        assert_eq!((spaced.rules(), spaced.goal()), (packed.rules(), packed.goal()), "{goal}");
    }
}

#[test]
fn labelled_cells_are_matched_by_name() {
    let levers = "steps=lever,gate,lift,door\nred,1,0,0\ngreen,0,1,1";
    for text in
        ["door,gate,lift\n1,0,0", ",state\nlift,0\ndoor,1\ngate,0", "door 1\ngate 0\nlift 0", "0,1,2\n0,0,1"]
    {
        assert_eq!(boards(&with(levers), text), ["0 0 1"], "{text}");
    }
    assert_eq!(boards(&with("graph=1 2\n2 3"), ",0\n3,1\n1,0\n2,0"), ["0 0 1"]);
    let aimed = puzzle(&with(&format!("{levers}&goal=lift,door,gate\n?,1,0")), "000");
    assert!(
        aimed.rules().is_ignored(1)
            && *aimed.goal() == Goal::Board(fliptile::Board::new(Shape::List(3), [0, 0, 1]).unwrap())
    );
    assert_refused(&with(levers), "door,gate,roof\n1,0,0", "the puzzle has a cell \"lift\"");
    assert_refused(&with(levers), "door gate lift\n[1, 0, 0]", "this line names cells");
    assert_refused(
        &with(levers),
        "cell_names = ['door', 'gate', 'lift']\nboard = [1, 0, 0]",
        "at another place",
    );
    for table in ["gate lift door\n100\n011", "lever  main gate  lift  door\nred 1 0 0"] {
        let heading = if table.contains("main") { "door,main gate,lift" } else { "door,gate,lift" };
        assert_eq!(
            boards(&with(&format!("steps={table}")), format!("{heading}\n1,0,0")),
            ["0 0 1"],
            "{table}"
        );
    }
    assert_eq!(boards(&with("steps=# lift gate door\n1 0 0"), "gate,door,lift\n0,0,1"), ["1 0 0"]);
    assert_eq!(boards(&with("graph=p edge 3 1\ne 1 2"), "X3,X1,X2\n1,0,0"), ["0 0 1"]);
    assert_eq!(boards(&with("graph=1 2\n2 3"), "X3,X1,X2\n1,0,0"), ["0 0 1"]);
    assert_refused(&with("graph=B C\nC A\nA D"), "ACD\n1000", "this line names cells");
    let kept = puzzle(&with("turns=1/2&goal=lift,gate\n0,1"), "gate,lift\n1,0");
    assert_eq!(*kept.goal(), Goal::Board(kept.board().clone()));
    let renamed = with(levers).set(Setting::CellNames, vec!["lift", "gate", "door"]).unwrap_err();
    assert!(renamed.message().contains("at another place"));
}

#[test]
fn turns_list_each_buttons_cells() {
    let expected = Rules::custom(Shape::grid(1, 3), [vec![0, 1], vec![1, 2]]).build().unwrap();
    for (turns, board, name) in [
        ("1 2\n2 3", "101", None),
        ("1,2/2,3", "101", None),
        ("# levers\nred: 1, 2\n\ndark blue: [2, 3]", "101", Some("dark blue")),
        ("red: front door, hall\nblue: hall, back door", "front door,hall,back door\n1,0,1", Some("blue")),
        ("red: gate lift\nblue: lift door", "gate,lift,door\n1,0,1", Some("blue")),
    ] {
        let read = puzzle(&with(&format!("turns={turns}")), board);
        assert_eq!((read.rules(), read.button_name(1)), (&expected, name), "{turns}");
    }
    assert_refused(&with("turns=red: gate lift"), "10", "which is not in cell_names");
    for (turns, cause) in [
        ("2 1 2\n2 2 3\n1 3", "a name or a count"),
        ("1 1 2\n2 2 3", "a name or a count"),
        ("A: 1\nStart: 1 2", "says something of the puzzle"),
        ("A: 1-3", "neither a cell's number"),
        ("A: 1\n2 3", "every line has a name"),
        ("3 2\n1 2\n2 3", "a heading or a button"),
    ] {
        assert!(Reader::new().set(Setting::Turns, turns).unwrap_err().message().contains(cause), "{turns}");
    }
}

#[test]
fn edges_need_no_board() {
    for (text, name) in [("edges = [[1, 2], [2, 3]]", None), ("edges = [['c', 'b'], ['b', 'a']]", Some("c"))]
    {
        let path = puzzle(&Reader::new(), text);
        assert_eq!(*path.rules(), Rules::graph(3, [(0, 1), (1, 2)]).build().unwrap());
        assert_eq!((path.board().to_string(), path.button_name(0)), ("1 1 1".into(), name));
    }
}

#[test]
fn a_table_of_steps_is_read_as_people_save_it() {
    let expected =
        Rules::with_steps(Shape::List(3), [vec![(0, 1), (1, -2)], vec![(2, 1)]]).states(3).build().unwrap();
    for (text, names) in [
        ("1 -2 0\n0 0 1", None),
        ("# steps\r\n1.0e0,-2.0,0\r\n\r\n0,0,1\r\n", None),
        ("[[ 1 -2  0]\n [ 0  0  1]]", None),
        ("lever;a;b;c\nred;1;-2;0\ndark blue;0;0;1", Some("dark blue")),
        ("a,b,c,lever\n1,-2,0,red [L]\n0,0,1,#2", Some("#2")),
        (",lever,a,b,c\n0,red,1,-2,0\n1,top,0,0,1", Some("top")),
        ("%%MatrixMarket matrix coordinate integer general\n2 3 3\n1 1 1\n1 2 -2\n2 3 1", None),
        ("Levers\n| | a | b | c |\n|--|--|--|--|\n| x | 1 | -2 | 0 |\n| y | 0 | 0 | 1 |", Some("y")),
    ] {
        let mut reader = with("states=3");
        reader.set_from(Setting::Steps, text.as_bytes()).unwrap();
        let read = puzzle(&reader, "101");
        assert_eq!(
            (read.rules(), read.button_name(1), read.cell_name(2)),
            (&expected, names, names.and(Some("c"))),
            "{text}"
        );
    }
    for (text, expected) in [
        ("1 0 1\n0 1", "line 2: this row has 2 numbers"),
        ("1 0.5", "line 1: 0.5 is no step"),
        ("1,1,\n,1,1", "line 2: a cell of this row is empty"),
        ("\t1\t\n1\t\t", "line 2: a cell of"),
        ("lever,a,b\nred,1,0\nblue,0,1\nTotal,1,1", "cannot tell whether \"Total\" holds steps, or totals"),
        ("lever,1,2\nred,1,0", "line 1: cannot tell whether this line is a heading"),
        ("red,1,O,l\nblue,0,1,0\ngreen,0,0,1", "line 1: this line has words, but is too like a row"),
        ("light,lever 1,lever 2\ngate,1,0\nlift,1,1", "the columns are named as buttons"),
        ("light,A,B,C\ngate,1,0,0\nlift,1,1,0", "the columns are named as buttons or the rows as cells"),
        ("A 1 1 -\nB 1 1 1\nC 0 1 1", "line 1: this line has words, but is too like a row"),
        ("red 1 1 0\nblue O x x", "line 2: this line has words, but is too like a row"),
        ("lever,a,b\nred,1,1\nInitial state,1,0", "cannot tell whether \"Initial state\""),
        ("A: 1 3\nB: 2 3", "line 1: cannot tell whether these are steps"),
        ("A,1,1,\nB,,1,1", "line 2: a cell of this row is empty"),
    ] {
        let error = Reader::new().set(Setting::Steps, text).expect_err(text).to_string();
        assert!(error.starts_with(expected), "{text:?}: {error}");
    }
    assert_refused(&with("steps=1 2\n0 1"), "10", "the step 2 for cell 2, which has only 2 states");
}

#[test]
fn mistakes_are_named_with_their_place_and_cause() {
    for (keys, expected) in [
        ("steps = [\n[1, 0, 1]]", "line 2: each button has 3 steps, but the board has 2 cells"),
        ("steps = [[1, 0],\n[1]]", "line 3: button 2 has 1 step, but those above have 2"),
        ("broken = [[1, 1],\n[2, 1]]", "1 x 2 has no row 2, column 1"),
        ("states = [2, 3, 4]", "has 3 numbers for 2 cells"),
        ("states = [2,\n1]", "line 3: a cell has 2 to 255 states, not 1"),
        ("wrap = 'sphere'", "line 2: there is no surface"),
        ("states = [[2], [3]]", "line 2: --states has 2 rows of 1, but the board is 1 x 2"),
        ("size = '1x2'\nlit = [1, 2]", "line 3: --lit and --size both give the size"),
        ("lit = true", "line 2: a puzzle has a board or is all --lit"),
        ("preset = 'classic'", "the preset classic is 5 x 5"),
    ] {
        assert_refused(&Reader::new(), format!("board = [[1, 0]]\n{keys}"), expected);
    }
    assert_refused(
        &Reader::new(),
        "board = [[1, 0, 0]]\nstates = [253, 254, 255]",
        "line 2: with a cell of 255 states",
    );
    assert_refused(
        &with("wrap"),
        "board = [[1]]\nwrap = 'klein'",
        "line 2: --wrap contradicts the puzzle file",
    );
    assert_refused(&with("two-way"), "board = [[1]]\ntwo_way = false", "line 2: --two-way contradicts");
    assert_refused(&with("size=2x2"), "board = [[1]]", "the board is 1 x 1, but --size says 2 x 2");
}

#[test]
fn a_face_words_the_settings_that_an_error_names() {
    let keyword =
        |setting: Setting, value: Option<&str>| format!("{}={}", setting.name(), value.unwrap_or(""));
    let error = Reader::new().read("XO/OX".as_bytes()).unwrap_err();
    assert_eq!(error.help_with(keyword).unwrap(), "say so with on=X or on=O");
    let error = with("preset=classic&states=3").read_settings().unwrap_err();
    assert_eq!(error.setting(), Some(Setting::States));
    assert_eq!(error.message_with(keyword), "states=3 contradicts the preset classic, which has 2 states");
}

#[test]
fn a_sparse_table_adds_its_entries_up_and_holds_none_outside() {
    let mut reader = with("states=5");
    reader.set_steps(3, 2, [(2, 1, -1), (0, 0, 1), (0, 0, 2)]).unwrap();
    let expected = Rules::with_steps(Shape::List(2), [vec![(0, 3)], vec![], vec![(1, -1)]]);
    assert_eq!(reader.rules(None).unwrap(), expected.states(5).build().unwrap());
    for outside in [(3, 0, 1), (0, 2, 1)] {
        assert_eq!(reader.set_steps(3, 2, [outside]).unwrap_err().setting(), Some(Setting::Steps));
    }
}

#[test]
fn a_listed_stencil_has_one_digit_in_each_cell() {
    let error = Reader::new().set(Setting::Stencil, vec![vec![101]]).unwrap_err();
    assert!(error.to_string().ends_with("not 101"), "{error}");
}
