//! Under every mixture of the rules, what is written reads back, and a drawing shows it.

use fliptile::format::{self, Answer, Reader};
use fliptile::{Board, Goal, Outcome, Presses, Puzzle, Rules, Shape, Surface};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{outcome, puzzle, random_board, seeded, with, written};

/// `None` where the mixture has no meaning.
fn random_puzzle(rng: &mut Xoshiro256PlusPlus) -> Option<Puzzle> {
    let (rows, columns) = (rng.random_range(1..4), rng.random_range(1..4));
    let is_grid = rng.random_bool(0.6);
    let shape = if is_grid { Shape::grid(rows, columns) } else { Shape::List(rows + 1) };
    let (cells, has_holes) = (shape.places(), is_grid && rng.random_bool(0.2));
    let layout = random_board(rng, shape, 2, has_holes);
    let mut rules = if is_grid {
        let stencil = ["plus", "x", "rook", "lines", "block:1x2", "011"].choose(rng)?.parse().unwrap();
        Rules::for_board(&layout).stencil(stencil)
    } else {
        let (buttons, least) = (rng.random_range(1..4), if rng.random() { -2 } else { 0 });
        let mut button = |_| (0..cells).map(|cell| (cell, rng.random_range(least..3))).collect::<Vec<_>>();
        Rules::with_steps(shape, (0..buttons).map(&mut button).collect::<Vec<_>>())
    };
    rules = match rng.random_range(0..4) {
        0 => rules.cell_states((0..cells).map(|_| *[2, 3, 16, 25].choose(rng).unwrap())),
        1 => rules.states(*[3, 4, 12].choose(rng)?),
        _ => rules,
    };
    for setting in (0..6).filter(|_| rng.random_bool(0.25)).collect::<Vec<_>>() {
        rules = match setting {
            0 => rules.two_way(),
            1 => rules.first_state(1),
            2 => rules.broken([rng.random_range(0..cells)]),
            3 => rules.ignored([rng.random_range(0..cells)]),
            4 => rules.surface(*[Surface::Torus, Surface::Moebius, Surface::Projective].choose(rng)?),
            _ => rules.neighbours_only(),
        };
    }
    let rules = rules.build().ok()?;
    let mut any_board = || {
        let state = |cell| layout.get(cell).map(|_| rng.random_range(0..rules.states_of(cell)));
        Board::new(shape, (0..cells).map(state)).unwrap()
    };
    let (board, goal) = (any_board(), Goal::Board(any_board()));
    let is_whole = !(0..cells).any(|cell| rules.is_ignored(cell));
    let goals = [Goal::Off, Goal::On, Goal::State(2), goal, if is_whole { Goal::Uniform } else { Goal::Off }];
    Puzzle::new(rules, board, goals.choose(rng)?.clone()).ok()
}

fn puzzles(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    let mut rng = seeded(seed);
    std::iter::repeat_with(move || random_puzzle(&mut rng)).flatten().take(count)
}

/// All that a player can tell of a puzzle.
fn facts(puzzle: &Puzzle) -> impl PartialEq + std::fmt::Debug + use<> {
    let rules = puzzle.rules();
    let cell = |cell| (puzzle.board().get(cell), rules.states_of(cell), rules.is_ignored(cell));
    let cells: Vec<_> = (0..rules.shape().places()).map(cell).collect();
    let button = |button| (rules.is_broken(button), rules.steps_of(button));
    let buttons: Vec<_> = (0..rules.button_shape().places()).map(button).collect();
    (cells, buttons, rules.first_state(), rules.is_two_way(), outcome(puzzle))
}

#[test]
fn a_puzzle_file_needs_no_flag_to_be_the_same_puzzle() {
    for original in puzzles(1, 600) {
        let file = String::from_utf8(written(|out| format::write_puzzle(out, &original))).unwrap();
        let read = Reader::new().read(file.as_bytes()).unwrap_or_else(|error| panic!("{file}{error}"));
        assert_eq!(facts(&read.items()[0]), facts(&original), "{file}");
    }
}

#[test]
fn a_board_is_written_from_its_first_state() {
    for original in puzzles(2, 600) {
        let text = written(|out| format::write_board(out, original.rules(), original.board()));
        let read = Reader::new().read_boards(&text[..], original.rules());
        let read = read.unwrap_or_else(|error| panic!("{}: {error}\n{original:?}", text.escape_ascii()));
        assert_eq!(read.items(), [original.board().clone()], "{}", text.escape_ascii());
    }
}

#[test]
fn every_form_of_an_answer_reads_back() {
    let (mut backward, mut large) = (0, 0);
    for (index, puzzle) in puzzles(3, 1500).enumerate() {
        let outcome = outcome(&puzzle);
        let signed = |presses: &Presses| presses.signed_buttons().collect::<Vec<_>>();
        let presses = outcome.solution().map(|best| signed(best.presses()));
        backward += presses.iter().flatten().filter(|&&(_, times)| times < 0).count();
        large += presses.iter().flatten().filter(|&&(_, times)| times > 255).count();

        let json = written(|out| format::write_json(out, &puzzle, &outcome));
        #[allow(unused_mut)]
        let mut forms = vec![
            (Reader::new(), written(|out| format::write_grid(out, &outcome))),
            (with("moves"), written(|out| format::write_moves(out, &puzzle, &outcome))),
            (Reader::new(), json.clone()),
        ];
        #[cfg(feature = "png")]
        forms.extend(
            (index % 40 == 0)
                .then(|| (Reader::new(), written(|out| format::write_png(out, &puzzle, &outcome)))),
        );
        for (reader, bytes) in forms {
            let shown = || format!("{index}: {}\n{puzzle:?}", bytes[..bytes.len().min(200)].escape_ascii());
            let read = reader.read_answers(&bytes[..], std::slice::from_ref(&puzzle));
            match (&read.unwrap_or_else(|error| panic!("{error}\n{}", shown())).items()[0], &outcome) {
                (Answer::Presses(read), _) => assert_eq!(Some(signed(read)), presses, "{}", shown()),
                (Answer::Impossible(read), Outcome::Impossible(why)) => {
                    assert_eq!(read.as_ref(), (bytes == json).then_some(why), "{}", shown());
                }
                _ => panic!("{}", shown()),
            }
        }
    }
    assert!(backward > 20 && large > 0, "{backward} {large}");
}

#[test]
fn rows_of_bits_are_written_as_any_other_rows_are() {
    let mut rng = seeded(4);
    for columns in [1, 7, 8, 9, 63, 64, 65, 127, 128, 129] {
        let board = random_board(&mut rng, Shape::grid(3, columns), 2, false);
        let rules = Rules::for_board(&board).build().unwrap();
        let text = written(|out| format::write_board(out, &rules, &board));
        assert_eq!(text, format!("3 {columns}\n{board}\n").as_bytes());

        let presses = Presses::new(board.shape(), board.values()).unwrap();
        let rows = serde_json::to_vec(&board.to_bytes().chunks(columns).collect::<Vec<_>>()).unwrap();
        assert_eq!(written(|out| format::write_json_presses(out, &presses)), rows);
    }
}

fn svg(file: &str) -> String {
    let puzzle = puzzle(&Reader::new(), file);
    String::from_utf8(written(|out| format::write_svg(out, &puzzle, &outcome(&puzzle)))).unwrap()
}

#[test]
fn a_drawing_shows_each_rule_and_has_a_key_to_it() {
    let shows = |file: &str, parts: &[(&str, usize)]| {
        let svg = svg(file);
        parts
            .iter()
            .for_each(|&(part, times)| assert_eq!(svg.matches(part).count(), times, "{part} in {svg}"));
    };
    shows("board = [[1, 1]]\nstates = 5\ntwo_way = true", &[(">-1<", 1), ("a minus is backward", 1)]);
    shows("board = [[1, 1]]\nbroken = [[1, 2]]", &[("<path", 2), ("A cross is a broken button", 1)]);
    shows("board = [[1, 0]]\ngoal = [[0, '?']]", &[(">?<", 2), ("may end in any state", 1)]);
    shows("board = [[7, 7]]\nstates = 7\nfirst_state = 1", &[(">7<", 2), (">6<", 0)]);
    // A knob for each row and each column, and one ring.
    shows("board = [[0, 0, 0], [1, 1, 1]]\nstencil = 'lines'", &[("<circle", 6), ("whole row or column", 1)]);
    shows("board = [[1, 1, 0]]\nstencil = 'block:1x2'", &[("<circle", 1), ("1 x 2 block", 1)]);
    shows("board = [1, 1]\nstates = [16, 25]\nsteps = [[1, 1]]", &[(">399<", 1)]);
    shows("edges = [['a', 'b'], ['b', 'c']]\ncell_names = ['a', 'b', 'c']", &[("<path", 2), (">c<", 1)]);
}
