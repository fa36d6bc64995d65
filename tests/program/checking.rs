//! `check` as a judge.

use serde_json::{Value, json};

use crate::{assert_prints, run};

/// The exit status, and the JSON of each board.
fn check(arguments: &str) -> (i32, Vec<Value>) {
    let (status, lines, _) = run(&format!("fliptile check {arguments} --format json"));
    (status, lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn require_fails_a_valid_answer_that_is_not_what_it_asks() {
    for (answer, verdict, statuses) in [
        ("000/101", "best", [0, 0, 0]),
        ("010/010", "not_smallest", [0, 0, 1]),
        ("111/111", "not_fewest", [0, 1, 1]),
        ("000/100", "not_solved", [1, 1, 1]),
        ("IMPOSSIBLE", "not_impossible", [1, 1, 1]),
    ] {
        for (flag, expected) in ["", "--require fewest", "--require best"].into_iter().zip(statuses) {
            let (status, lines) = check(&format!("101/101 {answer} {flag}"));
            let said = (status, &lines[0]["verdict"], &lines[0]["passed"]);
            assert_eq!(said, (expected, &json!(verdict), &json!(expected == 0)), "{answer} {flag}");
        }
    }
}

#[test]
fn what_is_required_but_not_settled_is_no_pass() {
    let answer = "fliptile solve --lit 159 --time-limit 300ms > answer.txt";
    let check = "fliptile check --lit 159 answer.txt --time-limit 0s > /dev/null";
    assert_prints(&format!("{answer}; {check}; echo $?; {check} --require fewest; echo $?"), "0\n3\n");
}

#[test]
fn require_skips_nothing() {
    let check = "printf 'debug hello\\n0 0 0\\n1 0 1\\n' | fliptile check 101/101 -";
    assert_eq!([run(check).0, run(&format!("{check} --require fewest")).0], [0, 2]);
}

#[test]
fn a_stated_par_and_solution_are_checked() {
    let level = |more: &str| format!(r#"{{"board": [[1, 0, 1], [1, 0, 1]], {more}}}"#);
    let pack = [
        r#""name": "one", "par": 2"#,
        r#""par": 3"#,
        r#""par": 1"#,
        r#""par": 2, "solution": [[0, 1, 0], [0, 1, 0]]"#,
        r#""par": 2, "solution": [[1, 1, 0], [0, 0, 0]]"#,
        r#""par": 6, "solution": [[1, 1, 1], [1, 1, 1]]"#,
    ];
    let (status, lines) = check(&format!("'[{}]'", pack.map(level).join(",")));
    let verdicts: Vec<_> = lines.iter().map(|line| line["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["solvable", "wrong_par", "wrong_par", "not_smallest", "not_solved", "wrong_par"]);
    assert_eq!((status, &lines[0]["name"], &lines[1]["fewest"]), (1, &json!("one"), &json!(2)));
    assert_eq!(check(&format!("'{}'", level(pack[3]))).0, 0);
}

#[test]
fn signed_presses_are_told_from_their_opposites() {
    let verdict =
        |presses| check(&format!("22 --states 4 --two-way '[[{presses}]]'")).1[0]["verdict"].clone();
    assert_eq!(
        ["0,2", "0,-2", "-1,-1", "1,-1", "3,3"].map(verdict),
        ["best", "not_smallest", "not_smallest", "not_solved", "not_fewest"]
    );
}

#[test]
fn each_graph_of_a_file_is_checked_against_its_own_answer() {
    let graphs = "printf 'A_\\nBw\\nCF\\n' > graphs.g6";
    for format in ["grid", "moves", "json"] {
        let solve = format!("fliptile solve --graph graphs.g6 --format {format}");
        let script =
            format!("{graphs}; {solve} | fliptile check --graph graphs.g6 - --require best | tail -n 1");
        assert_prints(&script, "3 boards: 3 valid, 0 wrong\n");
    }
}

#[test]
fn an_answer_that_solves_the_board_in_two_readings_is_refused_until_moves_says_which() {
    let check = |flag: &str| run(&format!("fliptile check 12/21 '1 2/2 1' --states 3 {flag}"));
    assert!(check("").0 == 2 && check("").2.contains("--moves or --moves=no"));
    assert!(check("--moves").0 == 0 && check("--moves=no").0 != 2);
    assert_ne!(check("--moves").1, check("--moves=no").1);
}
