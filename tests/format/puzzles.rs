//! Puzzle files, Flip game IDs, and options that meet a preset.

use fliptile::format::{self, Reader};
use fliptile::{Goal, Rules, Shape};

use crate::{assert_refused, boards, preset, puzzle, with, written};

#[test]
fn toml_and_json_give_the_same_puzzle() {
    let toml = "states = 4\nboard = [1, 0, 3]\ngoal = [2, 2, 0]\ncell_names = ['a', 'b', 'c']\nbuttons = [[1, 'b'], [3, 3]]";
    let json = r#"{"states": 4, "board": [1, 0, 3], "goal": [2, 2, 0], "cell_names": ["a", "b", "c"], "buttons": [["a", 2], ["c", "c"]]}"#;
    let read = puzzle(&Reader::new(), toml);
    assert_eq!(read, puzzle(&Reader::new(), json));
    assert_eq!(*read.rules(), Rules::custom(Shape::List(3), [[0, 1], [2, 2]]).states(4).build().unwrap());
    assert_eq!((read.cell_name(2), read.button_name(0)), (Some("c"), None));
}

#[test]
fn written_puzzles_read_back_one_a_line() {
    for known in fliptile::Preset::all() {
        let reader = preset(known.name());
        let puzzles = [0, 1].map(|state| reader.filled(None, state).unwrap());
        let text =
            written(|out| puzzles.iter().try_for_each(|puzzle| format::write_puzzle(&mut *out, puzzle)));
        for (read, puzzle) in reader.read(&text[..]).unwrap().items().iter().zip(&puzzles) {
            assert_eq!(
                (read.rules(), read.board(), read.goal()),
                (puzzle.rules(), puzzle.board(), puzzle.goal())
            );
        }
    }
    assert_refused(&Reader::new(), "{\"board\":[[1]]}\n{\"board\":[[2]]}", "line 2: the board has 2");
}

#[test]
fn a_broken_button_reads_back_though_the_names_are_numbers() {
    for broken in ["0", "1", "2"] {
        let graph = puzzle(&crate::with(&format!("graph=Bw&broken={broken}")), "101");
        let read = puzzle(&Reader::new(), written(|out| format::write_puzzle(out, &graph)));
        assert!((0..3).all(|button| read.rules().is_broken(button) == (button.to_string() == broken)));
    }
}

#[test]
fn a_broken_button_of_a_grid_reads_back_though_the_names_are_numbers() {
    let grid = puzzle(&Reader::new(), r#"{"board":[[1,0,1]],"button_names":["3","1","2"],"broken":["3"]}"#);
    let read = puzzle(&Reader::new(), written(|out| format::write_puzzle(out, &grid)));
    assert!((0..3).all(|button| read.rules().is_broken(button) == (button == 0)));
}

#[test]
fn a_file_that_names_its_preset_keeps_the_shape_and_the_rules() {
    for known in fliptile::Preset::all() {
        let broken = if known.name() == "orbix" { "3" } else { "2,1" };
        for more in [String::new(), format!("&broken={broken}"), format!("&neighbours-only=&broken={broken}")]
        {
            let original = crate::with(&format!("preset={}{more}", known.name())).filled(None, 1).unwrap();
            let file = fliptile_formats::write::PuzzleFile::new(&original, Some(*known)).unwrap();
            let read = puzzle(&Reader::new(), written(|out| format::write_report(out, &file)));
            assert_eq!((read.rules(), read.goal()), (original.rules(), original.goal()), "{known:?}{more}");
        }
    }
}

#[test]
fn a_broken_button_is_written_with_its_steps() {
    for buttons in [r#""buttons":[[1,2],[2]]"#, r#""steps":[[1,-1],[0,1]]"#] {
        let file = format!(r#"{{"version":2,"states":3,"board":[1,0],"goal":"off",{buttons},"broken":[1]}}"#);
        let text = written(|out| format::write_puzzle(out, &puzzle(&Reader::new(), &file)));
        assert_eq!(text.trim_ascii_end(), file.as_bytes());
    }
}

#[test]
fn a_board_of_rows_without_buttons_takes_the_options() {
    let read = puzzle(&with("wrap"), "board = [[1, 0, '_'], [0, 1, 1]]\ngoal = 'on'");
    assert!(
        read.rules().surface() == Some(fliptile::Surface::Torus)
            && *read.goal() == Goal::On
            && read.board().get(2).is_none()
    );
}

#[test]
fn a_games_own_json_is_pointed_to_the_recipe() {
    for text in [r#"{"levels": [{"tiles": [[1]]}]}"#, r#"{"version": "1.4", "levels": []}"#] {
        let error = Reader::new().read(text.as_bytes()).unwrap_err();
        assert!(error.help().unwrap().contains("docs/levels.md has a recipe for jq"), "{error}");
    }
    assert!(include_str!("../../docs/levels.md").contains("\njq -c "));
}

#[test]
fn mistakes_in_a_puzzle_file_are_named_with_their_line() {
    for (text, expected) in [
        ("board = [1, 0]\nbutons = [[1]]", "line 2: unknown key \"butons\""),
        ("{\"board\": [1],\n\"edge\": []}", "line 2: unknown key \"edge\""),
        (
            "board = [1, 0]\nbuttons = [\n [1], # [one], two\n [2, 3],\n]",
            "line 4: button 2 names cell 3, but the cells are 1 to 2",
        ),
        ("{\"board\": [1, 0],\n\"edges\": [[1, 2],\n[0, 1]]}", "line 3: edge 2 names cell 0"),
        (
            "states = 3\nboard = [1,\n 3]\nedges = []",
            "line 3: the board has 3 at cell 2, but the states are 0 to 2",
        ),
        ("states = 256\nboard = [1]\nedges = []", "line 1: a cell has 2 to 255 states"),
        ("board = [1, 0]\nedges = [[1, 2, 1]]", "line 2: edge 1 has 3 cells"),
        ("board = [1, 0]\nedges = []\nbuttons = [[1]]", "line 3: a puzzle has edges or buttons, not both"),
        ("board = [1, 0]", "neither buttons nor edges"),
        ("edges = []", "has no board"),
        ("board = [1, 0]\nbuttons = []", "line 2: a puzzle needs at least one button"),
        ("board = [1, 0]\nedges = []\ngoal = [1]", "line 3: the goal is a list of 1"),
        ("board = [1, 0]\nedges = []\ngoal = 'lit'", "line 3: there is no goal named"),
        ("board = [1, 0]\nedges = []\ncell_names = ['a', 'a']", "line 3: the name \"a\" is given twice"),
        ("board = [1, 0]\nedges = []\ncell_names = ['a']", "1 name for 2 cells"),
        ("board = [1]\nedges = []\ncell_names = [\"a\\u001b\"]", "control character"),
        ("board = [1]\nbuttons = [['x']]", "\"x\", which is not in cell_names"),
        ("{\"board\": [1], \"board\": [0]}", "duplicate"),
        ("{\"board\": [1, 0", "ends in the middle"),
    ] {
        assert_refused(&Reader::new(), text, expected);
    }
}

#[test]
fn options_that_contradict_are_refused() {
    let file = "states = 3\nboard = [1, 0]\ngoal = 'on'\nedges = [[1, 2]]";
    assert_refused(
        &with("states=4"),
        file,
        "line 1: --states 4 contradicts the puzzle file, which has 3 states",
    );
    assert_refused(&with("wrap"), file, "line 4: --wrap contradicts the puzzle file");
    assert_refused(&with("goal=off"), file, "line 3: --goal contradicts the puzzle file");
    assert_refused(&preset("classic"), file, "--preset classic contradicts the puzzle file");
    assert_refused(&with("preset=classic&states=3"), "1", "--states 3 contradicts the preset classic");
    assert_refused(&with("preset=classic&stencil=x"), "1", "which has the stencil plus");
    assert_refused(&preset("classic"), "10/01", "the board is 2 x 2, but the preset classic is 5 x 5");
    for (name, rules) in [("deluxe-lit", "--only lit"), ("xl25-knight", "--stencil knight and --goal on")] {
        let error = preset(name).read_text("10/01").unwrap_err();
        assert_eq!(error.help().unwrap(), format!("for another size, leave out --preset, and give {rules}"));
    }
    assert_eq!(boards(&with("states=3&goal=on"), file), ["1 0"]);
}

#[test]
fn a_preset_gives_its_goal_unless_another_is_set() {
    assert_eq!(*preset("orbix").filled(None, 0).unwrap().goal(), Goal::On);
    assert_eq!(*with("preset=orbix&goal=uniform").filled(None, 0).unwrap().goal(), Goal::Uniform);
}

#[test]
fn a_flip_id_is_width_first_and_its_matrix_is_by_button() {
    let plain = puzzle(&Reader::new(), "3x3:d074191345d1644c17058,ff8");
    let rules = Rules::grid(3, 3).build().unwrap();
    assert!((0..9).all(|button| plain.rules().steps_of(button) == rules.steps_of(button)));
    assert_eq!(*plain.board(), rules.filled(1).unwrap());

    // The matrix 11 01: the first button flips both cells, and the second only its own.
    let lopsided = puzzle(&Reader::new(), "2x1:D,4\n");
    assert_eq!(lopsided.board().to_string(), "0 1");
    assert_eq!(
        (lopsided.rules().steps_of(0), lopsided.rules().steps_of(1)),
        (vec![(0, 1), (1, 1)], vec![(1, 1)])
    );
}

#[test]
fn a_damaged_flip_id_is_refused() {
    assert_refused(
        &Reader::new(),
        "3x3:d074191345d1644c1705,ff8",
        "matrix has 20 hex digits, but 9 cells take 21",
    );
    assert_refused(&Reader::new(), "2x1:d,4\n2x1:d,g", "line 2: the ID's grid has 'g'");
    assert_refused(&Reader::new(), "5x5c#12345", "random seed");
    assert_refused(&with("states=3"), "2x1:d,4", "--states 3 contradicts a Flip game ID");
}

#[test]
fn comments_fences_and_quoted_digits_change_nothing() {
    let plain = puzzle(&Reader::new(), "10/01");
    for text in [
        "// level 1\n{\"board\": [[1, 0], /* top */ [0, 1]]} // the end",
        "# level 1\n{\n  // the cells\n  \"board\": [[\"1\", \"0\"], [\"0\", \"1\"]], \"states\": \"2\"}",
        "```json\n{\"board\": [\"10\", \"01\"]}\n```\n",
        "[ {\"version\": 2, \"board\": \"#./.#\"} ]",
        "```toml\nboard = [[1, 0], [0, 1]] // a comment\n```",
        "size = '2x2'\nboard = [1, 0, 0, 1]",
        "board = \"\"\"\n#.\n.#\n\"\"\"",
    ] {
        assert_eq!(puzzle(&Reader::new(), text), plain, "{text}");
    }
    assert_refused(&Reader::new(), "{\"version\": 3, \"board\": [[1]]}", "only 1 to 2 can be read");
    assert_refused(
        &Reader::new(),
        "[{\"board\": [[1]]},\n{\"board\": [[1]]}",
        "line 2: the text ends in the middle",
    );
    assert_refused(
        &Reader::new(),
        "[{\"board\": [[1]]},\n 5]",
        "line 2: this stands outside any JSON object",
    );
}

#[test]
fn a_pack_is_a_list_of_levels() {
    let pack = r#"[{"name": "Room 1", "par": 1, "board": [[1, 1]], "solution": [[0, 1]]}, {"board": [[0]]}]"#;
    let levels = Reader::new().read(pack.as_bytes()).unwrap().into_items();
    assert_eq!((levels[0].name(), levels[0].stated_par(), levels[1].name()), (Some("Room 1"), Some(1), None));
    assert_eq!(levels[0].stated_solution().unwrap().to_string(), "0 1");
}

#[test]
fn a_saved_game_of_flip_is_read_at_its_position() {
    let saved = |position: usize, moves: &str| {
        format!(
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\r\nGAME    :4:Flip\r\nPARAMS  :4:3x1c\r\n\
             DESC    :5:dd8,8\r\nNSTATES :1:5\r\nSTATEPOS:1:{position}\r\n{moves}"
        )
    };
    let moves = "MOVE    :4:M2,0\nSOLVE   :4:S011\nRESTART :5:dd8,8\nMOVE    :4:M0,0\n";
    for (position, board) in (1..).zip(["1 0 0", "1 1 1", "1 1 1", "1 0 0", "0 1 0"]) {
        assert_eq!(boards(&Reader::new(), saved(position, moves)), [board]);
    }
    assert!(crate::remarks(&Reader::new(), saved(1, "")).contains("a 1 is a dark square"));
    assert_refused(&Reader::new(), saved(3, "MOVE    :4:M2,0"), "stands after 2 moves, but holds 1");
    assert_refused(&Reader::new(), saved(2, "MOVE    :4:M0,2"), "line 7: \"M0,2\" is no move");
    assert_refused(&Reader::new(), saved(1, "").replace("4:Flip", "3:Net"), "a game of Net, not of Flip");
}
