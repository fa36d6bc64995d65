//! `fliptile judge`, as a program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use assert_cmd::Command;
use fliptile::judge::Problem;

const PROGRAM: &str = env!("CARGO_BIN_EXE_fliptile");

fn judge(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.arg("judge").args(arguments);
    command
}

#[test]
fn alone_it_lists_the_problems_with_their_aliases() {
    let listing = String::from_utf8(judge(&[]).unwrap().stdout).unwrap();
    assert_eq!(listing.lines().count(), 12);
    for (line, problem) in listing.lines().zip(Problem::all()) {
        assert!(
            line.starts_with(problem.name()) && problem.aliases().iter().all(|alias| line.contains(alias))
        );
    }
}

#[test]
fn an_impossible_board_exits_with_0() {
    judge(&["poj3279"]).write_stdin("1 2\n1 0\n").assert().success().stdout("IMPOSSIBLE\n").stderr("");
}

#[test]
fn a_bad_token_exits_with_2_after_the_answers_before_it() {
    let message =
        "error: line 4: case 2: row 1, column 2 of the board should be 0 or 1, not \"l\"\n  4 | 1 l\n";
    judge(&["fliptile"]).write_stdin("1 2\n1 1\n1 2\n1 l\n").assert().code(2).stdout("0 1\n").stderr(message);
}

#[test]
fn a_case_is_answered_before_the_input_ends() {
    let mut command = std::process::Command::new(PROGRAM);
    let mut child =
        command.args(["judge", "flip"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"2\nbb\nbw\n").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer == "1" && child.wait().unwrap().success());
}

#[test]
fn files_replaces_the_output_only_with_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("flip.in"), folder.path().join("flip.out"));
    let run = || judge(&["p1764", "--files"]).current_dir(&folder).assert();
    fs::write(&output, "old").unwrap();

    assert!(run().code(2).get_output().stderr.starts_with(b"error: flip.in: "));
    fs::write(&input, "1\nb\n2\nbb\n").unwrap();
    assert!(run().code(2).get_output().stderr.starts_with(b"error: flip.in, line 4: case 2: "));
    assert_eq!(fs::read_to_string(&output).unwrap(), "old");

    fs::write(&input, "2\nbb\nbw\n").unwrap();
    run().success().stdout("");
    assert_eq!(fs::read_to_string(&output).unwrap(), "1\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

/// A folder with an input whose answer is `0 1`, and outputs of each kind.
fn judged_files() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("in", "1 2\n1 1\n"), ("right", "0 1\n"), ("wrong", "1 0\n"), ("odd", "<é>"), ("empty", "")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn check_has_testlibs_statuses_and_blames_bad_usage_on_the_jury() {
    let folder = judged_files();
    let run = |words: &str| judge(&Vec::from_iter(words.split(' '))).current_dir(&folder).assert().stdout("");
    for (words, status, message) in [
        ("fliptile --check in right", 0, "ok "),
        ("fliptile --check --testset tests in right right --group 1", 0, "ok "),
        ("fliptile --check in wrong right", 1, "wrong answer right count but not the smallest"),
        ("fliptile --check in empty right", 2, "wrong output format line 1: expected 0 or 1"),
        ("fliptile --check in missing right", 2, "wrong output format there is no file missing"),
        ("fliptile --check in missing wrong", 3, "FAIL the jury's answer: "),
        ("fliptile --check right right right", 3, "FAIL the jury's input: line 1: "),
        ("fliptile --check in right missing", 3, "FAIL missing: no such file"),
        ("fliptile --check in wrong right ./in", 3, "FAIL --check would overwrite"),
        ("fliptile --check in wrong right right", 3, "FAIL the report would overwrite"),
        ("fliptile --check --testlib in wrong right", 3, "FAIL the arguments are"),
        ("fliptile --check fliptile in wrong right", 3, "FAIL fliptile: no such file"),
        ("fliptile --check odd in wrong right", 3, "FAIL the jury's input"),
        ("fliptile --check in right .", 3, "FAIL the arguments are PROBLEM --check --kattis"),
        ("fliptile --kattis in right .", 3, "FAIL the arguments are PROBLEM --check --kattis"),
        ("fliptile --chek in right right", 3, "FAIL the arguments are"),
        ("fliptile in right right", 3, "FAIL the arguments are"),
        ("fliptile --check in", 3, "FAIL the arguments are"),
        ("fliptile in right --check", 3, "FAIL the arguments are"),
        ("fliptile --check --files in right", 3, "FAIL the arguments are"),
        ("nothing --check in right", 3, "FAIL there is no problem named"),
    ] {
        let said = String::from_utf8(run(words).code(status).get_output().stderr.clone()).unwrap();
        assert!(said.starts_with(message) && said.lines().count() == 1, "{words}: {said}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("right")).unwrap(), "0 1\n");
    let report = || fs::read_to_string(folder.path().join("report")).unwrap();
    run("fliptile --check in right right report").code(0);
    assert_eq!(report(), "the output is right\n");
    run("fliptile --check in odd right report -appes").code(2);
    assert!(report().contains(r#"<result outcome = "presentation-error">line 1"#), "{}", report());
    assert!(report().ends_with("\"&#60;&#233;&#62;\"</result>\n"), "{}", report());
}

#[test]
fn check_has_kattiss_statuses_and_writes_the_judges_message() {
    let folder = judged_files();
    let run = |words: &str, output: &str| {
        let mut command = judge(&["fliptile", "--check", "--kattis"]);
        command.args(words.split(' ')).current_dir(&folder).write_stdin(output).assert()
    };
    for (words, output, status, message) in [
        ("in right ./", "0 1\n", 42, "the output is right"),
        ("in empty . case_sensitive", "0 1\n", 42, "the output is right"),
        ("in right ./", "1 0\n", 43, "right count but not the smallest"),
        ("in right ./", "", 43, "line 1: expected"),
        ("in wrong ./", "0 1\n", 3, "the jury's answer"),
    ] {
        run(words, output).code(status);
        let written = fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap();
        assert!(written.starts_with(message), "{written}");
    }
    run("in right missing/", "0 1\n").code(3);
    run("in right ./ float_tolerance 1", "0 1\n").code(3);
}

#[test]
fn solve_points_a_machine_to_judge() {
    let solved = Command::new(PROGRAM).arg("solve").write_stdin("[.#] (0,1) (1) {3,5}\n").assert().code(2);
    assert!(String::from_utf8_lossy(&solved.get_output().stderr).contains("`fliptile judge factory`"));
}
