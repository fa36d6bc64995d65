//! `--all`, `--all-best`, hints and counts.

use crate::{assert_prints, run};

#[test]
fn all_gives_every_solution_in_reading_order() {
    assert_prints(
        "fliptile solve 101/101 --all",
        "0 0 0\n1 0 1\n\n0 1 0\n0 1 0\n\n1 0 1\n0 0 0\n\n1 1 1\n1 1 1\n",
    );
    assert_prints("fliptile solve 101/101 --all --format count", "2\n2\n2\n6\n");
    assert_prints("fliptile solve 101/101 --all-best --format moves", "2 1\n2 3\n\n1 2\n2 2\n\n1 1\n1 3\n");
    assert_prints(
        "fliptile solve --lit 19 --all-best --format json | sort -u | grep -c '\"count\":141,'",
        "28\n",
    );
    for flag in ["--all", "--all-best"] {
        assert_eq!(run(&format!("fliptile solve 10 {flag}")), (1, "IMPOSSIBLE\n".into(), String::new()));
        for refused in ["--any", "--hint", "-o a.png"] {
            assert_eq!(run(&format!("fliptile solve 11 {flag} {refused}")).0, 2, "{flag} {refused}");
        }
    }
}

#[test]
fn all_streams_a_list_that_would_never_end() {
    let (status, counts, said) = run("fliptile solve --lit 79 --all --format count | head -n 3");
    assert_eq!((status, counts.lines().count()), (0, 3));
    assert!(said.contains("there are 18446744073709551616 solutions"), "{said}");
}

#[test]
fn a_list_that_is_not_proved_complete_says_so() {
    let (status, counts, said) = run("fliptile solve --lit 159 --all-best --time-limit 10ms --format count");
    assert!(status == 3 && !counts.is_empty() && said.contains("not proved complete"), "{status} {said}");
}

#[test]
fn too_many_best_solutions_are_refused_before_any_is_written() {
    // Each of 40 pairs of cells has two best solutions.
    let (status, printed, said) = run(&format!("fliptile solve {}11 --all-best", "11_".repeat(39)));
    assert!(status == 2 && printed.is_empty() && said.contains("more than"), "{status} {said}");
}

#[test]
fn a_count_does_not_wait_for_the_tie_break() {
    let hypercube = "for a in $(seq 0 127); do for b in 1 2 4 8 16 32 64; do \
        [ $((a & b)) = 0 ] && echo $a $((a + b)); done; done";
    assert_prints(&format!("{hypercube} | fliptile solve --graph - --format count --time-limit 60s"), "16\n");
}

#[test]
fn a_hint_says_which_way() {
    let solve = "fliptile solve 22 --states 5 --two-way --hint";
    assert_prints(solve, "press row 1, column 2 backward; 1 press remains after it\n");
    assert_prints(&format!("{solve} --format moves"), "1 2 back\n");
    let (_, json, _) = run(&format!("{solve} --format json"));
    assert!(
        json.ends_with(
            "{\"button\":2,\"row\":1,\"column\":2,\"backward\":true},\"remaining\":1,\"proved\":true}\n"
        ),
        "{json}"
    );
    assert_prints("fliptile solve 000/111 --stencil lines --hint --format moves", "row 2\n");
}
