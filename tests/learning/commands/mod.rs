//! The commands other than `solve`, run as a user runs them.

#![cfg(feature = "cli")]

mod analyze;
mod check;
mod explain;
mod generate;
mod press;
mod sheets;

use assert_cmd::Command;

const SAMPLE: &str = "1001/0110/0110/1001";
const IMPOSSIBLE: &str = "01000/00100/11000/00100/01110";
const DIALS: &str = r#"{"states":4,"board":[1,1,0],"goal":"uniform","cell_names":["a","b","c"],
    "buttons":[["a","b"],["b","c","c"]],"button_names":["left","right"]}"#;

/// The exit status, standard output and standard error.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
    let output = command.args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn printed(arguments: &str, input: &str, status: i32) -> String {
    let (code, out, errors) = run(arguments, input);
    assert_eq!(code, status, "{arguments}: {out}{errors}");
    out
}

#[test]
fn requests_that_cannot_be_met_print_nothing_but_the_cause() {
    for (arguments, cause) in [
        ("generate --preset classic --presses 16", "the worst case of this puzzle is 15"),
        ("generate --size 4x4 --count 4097", "has only 4096"),
        ("generate --size 6x6 --impossible", "no impossible boards"),
        ("generate --size 9x9 --count 99999999", "limit"),
        ("generate", "--size"),
        ("analyze --size 9x9 --histogram", "more than 2^28"),
        ("analyze --size 100000x100000 --histogram", "too large"),
        ("generate --preset deluxe-toggle --presses 4", "so no par is even"),
        ("generate --size 3..5", "one size is wanted here"),
        ("analyze --size 5..3", "the smaller side comes first"),
        ("analyze --size 0..3", "error"),
        ("analyze --size 2x2..3x3", "sides of squares"),
        ("analyze --size 5001x4999 --worst-case --goal uniform", "limit"),
        ("solve 11/11 --size 1..2", "one size is wanted here"),
        ("export --lit 2..3", "one size is wanted here"),
        ("export --lit 3 -o model.mps", "only in the LP format"),
        ("export --lit 3 --only lit", "order matters"),
        ("analyze --preset cube --chase-table", "no chase table"),
    ] {
        let (status, out, errors) = run(arguments, "");
        assert!(status == 2 && out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn a_range_of_sizes_is_each_square_in_turn() {
    for range in ["--lit 1..7", "--lit --size 1..=7"] {
        assert_eq!(printed(&format!("solve {range} --format count"), "", 0), "1\n4\n5\n4\n15\n28\n33\n");
    }
    let table = printed("analyze --size 4..6 --worst-case", "", 0);
    let rows = Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| [row[0], row[4], row[7]]))[1..],
        [["4", "4", "7"], ["5", "2", "15"], ["6", "0", "36"]]
    );
    let alone = |side| printed(&format!("solve --lit {side} --wrap --states 3"), "", 0);
    assert_eq!(printed("solve --lit 4..5 --wrap --states 3", "", 0), format!("{}\n{}", alone(4), alone(5)));
}
