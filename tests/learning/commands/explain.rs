//! `explain`: its steps, tables and pictures.

use super::{DIALS, IMPOSSIBLE, SAMPLE, printed, run};

#[test]
fn explain_names_the_presses_of_each_line_from_any_edge() {
    let instructions = |from: &str| {
        let text = printed(&format!("explain 110/101/011 --from {from}"), "", 0);
        assert!(text.ends_with("1  .  .  .\n2  .  .  .\n3  .  .  .\n"), "{text}");
        text.lines().filter(|line| line.starts_with("In ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        instructions("top"),
        "In row 1, press column 1. In row 2, press nothing. In row 3, press column 3."
    );
    assert_eq!(
        instructions("right"),
        "In column 3, press row 3. In column 2, press nothing. In column 1, press row 1."
    );
}

#[test]
fn explain_goes_button_by_button_where_there_is_no_chase() {
    let (status, text, remark) = run("explain --from left", DIALS);
    assert!(status == 0 && text.contains("Step 1 of 1: press left 3 times."), "{text}");
    assert!(remark.contains("cannot be chased"));
}

#[test]
fn explain_draws_the_obstruction_and_says_why_it_counts() {
    let text = printed(&format!("explain {IMPOSSIBLE}"), "", 1);
    let marked = text.matches("(#)").count() + text.matches("(.)").count();
    assert!(
        text.matches("(#)").count() % 2 == 1 && text.contains(&format!("of the {marked} marked cells")),
        "{text}"
    );
}

#[test]
fn explain_shows_how_the_first_row_is_found() {
    let text = printed("explain --lit 3x3", "", 0);
    let table = [
        "  column 1    . x x   <- press",
        "  column 2    x x x",
        "  column 3    x x .   <- press",
        "  needed      x . x",
    ];
    assert!(text.contains("That leaves row 3 wrong:") && text.contains(&table.join("\n")), "{text}");
    assert!(text.contains("So pressing columns 1, 3 flips just the cells that are wrong."), "{text}");
    assert!(!printed(&format!("explain {SAMPLE}"), "", 0).contains("needed"));
}

#[test]
fn explain_draws_the_trial_and_each_step() {
    let svg = printed("explain --lit 3x3 --from left --output -", "", 0);
    let captions = [
        "Goal: every cell off",
        "Trial: skip column 1",
        "What the trial leaves",
        "Effects of column 1 on column 3",
        "needed",
        "Step 1: column 1",
        "Step 3: column 3",
        "Solved",
    ];
    // The three effects, and what is needed.
    assert_eq!(svg.matches(">flip<").count(), 2 + 3 + 2 + 2);
    assert!(captions.map(|caption| svg.find(&format!(">{caption}<")).expect(caption)).is_sorted());
    assert!(printed(&format!("explain {IMPOSSIBLE} --output -"), "", 1).contains("<title>Impossible"));
    assert_eq!(printed("explain --lit 3x3 --output steps.png", "", 2), "");
}

#[test]
fn explain_tabulates_the_first_rows_for_each_goal() {
    let text = printed("explain bw/ww --goal uniform --first-rows", "", 0);
    assert!(text.contains("  all .         1 0        . #         2\n"), "{text}");
    assert!(text.contains("  all #         0 0        # #         1   works  <- the winner\n"), "{text}");
    assert!(
        printed("explain 10 --first-rows", "", 1)
            .ends_with("No first row works, so the board is impossible.\n")
    );
    assert_eq!(printed("explain --lit 3x3 --wrap --first-rows", "", 2), "");
}

#[test]
fn explain_gives_no_advice_that_it_would_refuse() {
    let (status, _, remark) = run("explain --lit 39x39 --time-limit 0s", "");
    assert!(status == 3 && remark.contains("--time-limit") && !remark.contains("--any"), "{remark}");
}

#[test]
fn explain_counts_the_presses_that_rule_out_taking_turns() {
    // The one solution presses the lit corner, and then the two cells that this lights.
    let text = printed("explain 10/00 --only alternate", "", 1).replace('\n', " ");
    assert!(text.contains("11/10 presses 3 lit and 0 unlit, which leaves 3."), "{text}");
}
