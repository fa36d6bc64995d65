//! What the program prints where order matters, presses have costs, or states have names.

use crate::{assert_prints, run};

/// Too large for any list to be found with no time.
const HOPELESS: &str = "--lit 30x30 --only alternate --time-limit 1ms";

#[test]
fn moves_are_the_default_and_are_checked_in_order() {
    let solve = "fliptile solve 1101/1011/1111 --only alternate";
    assert_prints(solve, "1 1\n1 3\n3 2\n1 4\n3 4\n1 3\n2 3\n");
    let check = "fliptile check 1101/1011/1111 - --only alternate";
    assert_prints(&format!("{solve} | {check}"), "valid: 7 presses, the fewest possible\n");
    let (status, printed, _) = run(&format!("{solve} | sort | {check}"));
    assert!(status == 1 && printed.contains("is not allowed"), "{printed}");
}

#[test]
fn an_impossible_board_says_why_beside_its_answer() {
    let (status, printed, said) = run("fliptile solve 011/110/101 --only alternate");
    assert_eq!((status, &*printed), (1, "IMPOSSIBLE\n"));
    let (_, json, _) = run("fliptile solve 011/110/101 --only alternate --format json");
    assert!(json.contains(said.trim().trim_start_matches("note: ")) && said.len() > 20, "{said}{json}");
}

#[test]
fn a_search_with_no_list_is_unknown_and_the_next_board_is_answered() {
    let (status, printed, _) = run(&format!("fliptile solve {HOPELESS} --any --format json"));
    assert!(status == 3 && printed.starts_with(r#"{"status":"unknown","lower_bound":"#), "{printed}");
    let boards = r#"echo '{"lit": 30} {"board": [[1]]}'"#;
    let (status, printed, said) =
        run(&format!("{boards} | fliptile solve --only alternate --time-limit 1ms"));
    assert!(
        status == 3 && printed.starts_with("UNKNOWN\n\n") && said.contains("at least"),
        "{printed}{said}"
    );
    assert_eq!(printed.lines().count(), 3);
    for command in ["explain", "check", "solve -o a.svg"] {
        assert_eq!(
            run(&format!("fliptile {command} {HOPELESS}; s=$?; test ! -e a.svg && exit $s")).0,
            3,
            "{command}"
        );
    }
}

#[test]
fn the_cost_and_the_count_are_told_apart() {
    let solve = "fliptile solve 111 --turns '1\n1 2 3\n2 3' --header no --costs 1,5,2";
    assert_prints(&format!("{solve} --format cost; {solve} --format count"), "3\n2\n");
}

#[test]
fn named_states_are_typed_and_printed_back() {
    let rules = "--state-names eagle,snake,whale";
    assert_prints(&format!("fliptile press 'eagle snake whale' 100 {rules}"), "1 3\nsnake whale whale\n");
    assert_prints(&format!("fliptile solve 'snake snake' --goal whale --format count {rules}"), "1\n");
    assert_prints("fliptile solve NES --state-names N,E,S,W --goal 'ES?' --format moves", "1 2\n");
    let (_, printed, _) = run("fliptile explain 'up left/left left' --state-names left,up");
    assert!(printed.contains("[  up]") && !printed.contains('#'), "{printed}");
}
