//! Plain rectangles: contest sizes, and very large ones.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;
use std::time::Duration;

use fliptile::{Board, Budget, Goal, Rules, Solver};

use crate::Figure;
use crate::boards::{Random, cells, square, timed};
use crate::measure::{Whose, megabytes, peak_bytes, show, time, time_program, times};
use crate::rivals::contest_method;

pub const FIGURES: &[Figure] = &[
    ("contest: Fliptile, 15 x 15", || contest(15, &Goal::Off, &[0])),
    ("contest: flip, 16 x 16", || contest(16, &Goal::Uniform, &[0, 1])),
    ("contest: 40,000 boards through judge fliptile", judge),
    ("large: 10,000 x 10,000", || large(10_000, 10_000)),
    ("large: .pbm files, through solve and check", pictures),
];

fn boards(side: usize, count: usize) -> Vec<Board> {
    let mut random = Random::new(1);
    (0..count).map(|_| random.solvable(&square(side))).collect()
}

/// The time for one board, and the answers to the first few.
fn by_contest_method(boards: &[Board], side: usize, states: &[u8]) -> (Duration, Vec<Vec<u8>>) {
    const TRIED: usize = 10;
    let best = |board: &Board| {
        let cells = cells(board, side);
        states.iter().filter_map(|&state| contest_method(&cells, state)).min().unwrap().1
    };
    let (elapsed, answers) = time(|| boards[..TRIED].iter().map(best).collect());
    show("contest method, a board", elapsed / TRIED as u32, "");
    (elapsed / TRIED as u32, answers)
}

fn contest(side: usize, goal: &Goal, states: &[u8]) {
    let boards = boards(side, 1000);
    let (slow, answers) = by_contest_method(&boards, side, states);
    let solve = |board: &Board| {
        Solver::new(&Rules::for_board(board).build().unwrap())
            .solve(board, goal, &Budget::unlimited())
            .unwrap()
    };
    let (elapsed, outcomes) = time(|| Vec::from_iter(boards.iter().map(solve)));
    for (outcome, answer) in outcomes.iter().zip(answers) {
        assert!(outcome.solution().unwrap().presses().to_bytes().into_iter().eq(answer));
    }
    let fast = elapsed / boards.len() as u32;
    show("fliptile, prepared anew for each board", fast, &format!("{} faster", times(slow, fast)));
}

fn judge() {
    let boards = boards(15, 40_000);
    let (slow, answers) = by_contest_method(&boards, 15, &[0]);
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(boards.iter().map(|board| format!("15 15\n{board}\n")).collect::<String>().as_bytes())
        .unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_fliptile"));
    program.args(["judge", "fliptile"]);
    let (elapsed, output) = time(|| program.stdin(file.reopen().unwrap()).output().unwrap());
    let printed: Vec<u8> =
        output.stdout.iter().filter(|byte| byte.is_ascii_digit()).map(|digit| digit - b'0').collect();
    assert!(printed.len() == 225 * boards.len() && printed.starts_with(&answers.concat()));
    let fast = elapsed / boards.len() as u32;
    show("the program, from its start to its end", fast, &format!("{} faster", times(slow, fast)));
}

fn large(rows: usize, columns: usize) {
    let (rules, board) = (Rules::grid(rows, columns).build().unwrap(), Random::new(1).packed(rows, columns));
    let (cloning, _) = time(|| board.clone());
    show("cloning the board", cloning, "");
    let (solving, outcome) = timed(&rules, &board, &Budget::unlimited());
    let (checking, _) = time(|| rules.solves(&board, &Goal::Off, outcome.solution().unwrap().presses()));
    for (what, elapsed) in
        [("solving it, less the check", solving - checking), ("solving and checking it", solving)]
    {
        show(what, elapsed, &format!("{} as long", times(elapsed, cloning)));
    }
}

/// Each size has ten times the cells of the last, and nullity 0, so that any picture can be solved.
fn pictures() {
    let folder = tempfile::tempdir().unwrap();
    let [board, answer] =
        ["board.pbm", "answer.pbm"].map(|name| folder.path().join(name).display().to_string());
    for side in [10_000, 31_623, 100_000usize] {
        let (mut file, mut random) = (BufWriter::new(File::create(&board).unwrap()), Random::new(1));
        writeln!(file, "P4 {side} {side}").unwrap();
        (0..side).for_each(|_| file.write_all(&random.bytes(side.div_ceil(8))).unwrap());
        file.into_inner().unwrap().sync_all().unwrap();
        let report = |what: &str, elapsed: Duration| {
            let (cells, peak) = ((side * side) as f64, peak_bytes(Whose::Programs));
            let share = peak.map_or(f64::NAN, |peak| 8.0 * peak as f64 / cells);
            let each = 1e12 * elapsed.as_secs_f64() / cells;
            let remark = format!("{each:.0} ps a cell; {}, {share:.2} boards", megabytes(peak));
            show(&format!("{side} x {side}: {what}"), elapsed, &remark);
        };
        let (elapsed, count) = time_program(&["solve", &board, "--format", "count"]);
        report("solve, to a count", elapsed);
        report("solve, to a .pbm", time_program(&["solve", &board, "--output", &answer]).0);
        let (elapsed, verdict) = time_program(&["check", &board, &answer]);
        assert!(verdict.starts_with(&format!("valid: {} presses, the fewest", count.trim())), "{verdict}");
        report("check", elapsed);
    }
}
