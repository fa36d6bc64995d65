//! Each reader and each solving path, on a job and on one ten times as large.

use std::fmt::Write;
use std::time::Duration;

use fliptile::format::{self, Puzzle, Reader};
use fliptile::judge::Problem;
use fliptile::{Board, Budget, Outcome, Rules, RulesBuilder, Solver};

use crate::Figure;
use crate::boards::{Random, square, timed, timed_proof};
use crate::measure::{time, times};
use crate::rules::{graph, with_holes};

pub const FIGURES: &[Figure] = &[("growth: readers", readers), ("growth: solving", solving)];

fn compare(what: &str, sizes: [usize; 2], measure: impl Fn(usize) -> Duration) {
    let [usual, large] = sizes.map(measure);
    let what = format!("{what}: {} and {}", sizes[0], sizes[1]);
    println!("    {what:<54} {usual:>9.2?} {large:>9.2?}   {}", times(large, usual));
}

/// Sides of squares whose nullity is 0.
const SIDES: [usize; 2] = [1000, 3162];

fn readers() {
    let typed = |name: &str, text: fn(String) -> Vec<u8>| {
        compare(name, SIDES, |side| {
            let board = Random::new(1).packed(side, side);
            read_as(&text(board.to_string()), &board)
        })
    };
    typed("typed digits, side", String::into_bytes);
    typed("typed booleans, side", |text| text.replace('0', "False").replace('1', "True").into());
    typed("UTF-16, side", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    });
    typed("nested lists, side", |text| format!("[[{}]]", text.replace(' ', ",").replace('\n', "],[")).into());
    typed("plain PBM, side", |text| format!("P1 {0} {0}\n{text}", text.lines().count()).into());
    picture("raw PBM, side", |out, _, outcome| format::write_pbm(out, outcome.solution().unwrap().presses()));
    picture("PNG, side", |out, puzzle, outcome| format::write_png(out, puzzle, outcome));
    compare("typed levels", [10_000, 100_000], |count| {
        let text = "5 5\n10010\n01100\n11111\n00000\n10101\n".repeat(count);
        let (elapsed, reading) = time(|| Reader::new().read(text.as_bytes()).unwrap());
        assert_eq!(reading.items().len(), count);
        elapsed
    });
    ring("JSON puzzle, cells", |board, edges| format!(r#"{{"board": {board}, "edges": {edges}}}"#));
    ring("TOML puzzle, cells", |board, edges| format!("board = {board}\nedges = {edges}"));
    compare("Flip ID (a digit for 4 pairs), cells", [400, 1264], |cells| {
        let id = format!("{cells}x1:{},{}", "8".repeat(cells * cells / 4), "f".repeat(cells / 4));
        read_as(id.as_bytes(), &Rules::grid(1, cells).build().unwrap().filled(1).unwrap())
    });
    compare("judge fliptile, side", SIDES, |side| {
        let input = format!("{side} {side}\n{}", Random::new(1).packed(side, side));
        let (elapsed, output) = time(|| {
            let mut output = Vec::new();
            "fliptile".parse::<Problem>().unwrap().answer(input.as_bytes(), &mut output).map(|()| output)
        });
        assert_eq!(output.unwrap().len(), 2 * side * side);
        elapsed
    });
}

fn read_as(input: &[u8], expected: &Board) -> Duration {
    let (elapsed, reading) = time(|| Reader::new().read(input).unwrap());
    assert!(reading.items()[0].board().values().eq(expected.values()));
    elapsed
}

/// The picture of an answer, read as a board.
fn picture(name: &str, write: fn(&mut Vec<u8>, &Puzzle, &Outcome) -> fliptile::Result<()>) {
    compare(name, SIDES, |side| {
        let puzzle = Reader::new().puzzle(Random::new(1).packed(side, side)).unwrap();
        let (outcome, mut file) = (fliptile::solve(puzzle.board()).unwrap(), Vec::new());
        write(&mut file, &puzzle, &outcome).unwrap();
        let presses = outcome.solution().unwrap().presses();
        read_as(&file, &Board::from_bytes(presses.shape(), presses.to_bytes()).unwrap())
    });
}

fn ring(name: &str, file: fn(String, String) -> String) {
    compare(name, [10_000, 100_000], |cells| {
        let mut edges = String::new();
        (1..=cells).for_each(|cell| write!(edges, ",[{cell},{}]", cell % cells + 1).unwrap());
        let text = file(format!("{:?}", vec![1; cells]), format!("[{}]", &edges[1..]));
        read_as(text.as_bytes(), &Board::filled(fliptile::Shape::List(cells), 1).unwrap())
    });
}

fn solving() {
    let plain = |rows, columns| {
        let rules = Rules::grid(rows, columns).build().unwrap();
        timed(&rules, &Random::new(1).packed(rows, columns), &Budget::unlimited()).0
    };
    compare("square, side", [10_000, 31_623], |side| plain(side, side));
    compare("10 columns, rows", [1_000_000, 10_000_000], |rows| plain(rows, 10));
    compare("10 rows, columns", [1_000_000, 10_000_000], |columns| plain(10, columns));
    let any = |name: &str, sizes, rules: fn(usize) -> RulesBuilder| {
        compare(name, sizes, |size| {
            let rules = rules(size).build().unwrap();
            timed(&rules, &Random::new(1).solvable(&rules), &Budget::any()).0
        })
    };
    any("torus, side", SIDES, |side| Rules::grid(side, side).wrap());
    any("5% holes, side", [200, 632], with_holes);
    any("3 states, side", [300, 949], |side| Rules::grid(side, side).states(3));
    any("6 states, side", [300, 949], |side| Rules::grid(side, side).states(6));
    any("graph of mean degree 4, vertices", [20_000, 200_000], |vertices| graph(vertices, 4));
    let proof = |rules: Rules| timed_proof(&rules, &Random::new(1).solvable(&rules), 1).0;
    // Each pair of sizes has one nullity, so only the cells grow.
    compare("proof by the walk, 4 columns, rows", [99_999, 999_999], |rows| {
        proof(Rules::grid(rows, 4).build().unwrap())
    });
    compare("proof by the transform, 19 columns, rows", [60 * 1000 + 19, 60 * 10_000 + 19], |rows| {
        proof(Rules::grid(rows, 19).build().unwrap())
    });
    compare("proof by quarters, 39 columns, rows", [120 * 10 + 39, 120 * 100 + 39], |rows| {
        proof(Rules::grid(rows, 39).build().unwrap())
    });
    compare("proof of 2% pressed, 123 columns, rows", [123, 124 * 10 - 1], |rows| {
        let rules = Rules::grid(rows, 123).build().unwrap();
        timed_proof(&rules, &Random::new(1).scrambled(&rules, 123 * rows / 50), 1).0
    });
    compare("proof with 3 states, 5 columns, rows", [10_007, 100_007], |rows| {
        proof(Rules::grid(rows, 5).states(3).build().unwrap())
    });
    compare("nullity alone, side", [40_000, 126_491], |side| {
        time(|| Solver::new(&square(side)).nullity().unwrap()).0
    });
}
