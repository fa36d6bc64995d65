//! No command writes to a file that it has another use for.

use crate::{assert_prints, run};

const BOARD: &str = "1 0 1\\n0 1 0\\n1 1 1\\n";

/// Runs a command beside the file `own`, which it must refuse to touch.
#[track_caller]
fn assert_refuses(flag: &str, text: &str, command: &str) {
    let (status, printed, said) = run(&format!(
        "printf '{text}' | tee own > copy; ln -s own soft; ln own hard; mkdir in; ln -s .. in/up
         {command}; echo $?; cmp own copy"
    ));
    assert_eq!((status, &*printed), (0, "2\n"), "{command}\n{said}");
    assert!(said.contains(&format!("{flag} would overwrite")), "{command}\n{said}");
}

#[test]
fn the_output_is_no_input_under_any_name() {
    for name in ["own", "./own", "\"$PWD/own\"", "soft", "hard", "in/../own", "in/up/soft"] {
        assert_refuses("--output", BOARD, &format!("fliptile solve own --format count -o {name}"));
        assert_refuses("--output", BOARD, &format!("fliptile solve {name} --format count -o own"));
    }
}

#[test]
fn every_command_spares_every_kind_of_input() {
    for command in ["solve --format grid", "explain", "generate --format text"] {
        for (text, input) in [
            (BOARD, "own"),
            (BOARD, "- < own"),
            (BOARD, "/dev/stdin < own"),
            (BOARD, "/dev/fd/3 3< own"),
            (BOARD, "000/000/000 --goal own"),
            (BOARD, "000/000/000 --goal - < own"),
            (BOARD, "101 --buttons own"),
            ("0 1\\n1 2\\n", "--graph own"),
            ("0 1\\n1 2\\n", "101 --graph own"),
        ] {
            assert_refuses("--output", text, &format!("fliptile {command} -o own {input}"));
        }
    }
    assert_refuses("--output", BOARD, "fliptile solve --format grid -o /dev/stdin < own");
    assert_refuses(
        "--files",
        "1 1\\n1\\n",
        "ln own fliptile.in; ln own fliptile.out; fliptile judge fliptile --files",
    );
}

#[test]
fn a_file_that_is_not_read_may_be_replaced_and_one_may_be_read_twice() {
    assert_prints("echo old > a.txt; fliptile solve 11 -o a.txt < a.txt; cat a.txt", "0 1\n");
    assert_prints("echo 10/01 > a.txt; fliptile solve a.txt --goal a.txt --format count", "0\n");
}

#[test]
fn the_checkpoint_is_no_input() {
    assert_refuses("--checkpoint", BOARD, "fliptile solve own --checkpoint hard");
    assert_refuses("--checkpoint", BOARD, "ln own run.compacting; fliptile solve own --checkpoint run");
}

#[test]
fn the_output_is_not_the_checkpoint_though_that_is_yet_to_be_made() {
    for name in ["run", "./run", "link", "in/../run"] {
        let solve = "fliptile solve --lit 5 --format count --checkpoint run";
        let script = format!(
            "mkdir in; ln -s run link; {solve} -o {name}; echo $?; ls
             {solve} && cp run copy; {solve} -o {name}; echo $?; cmp run copy"
        );
        let (status, printed, said) = run(&script);
        assert_eq!((status, &*printed), (0, "2\nin\nlink\n15\n2\n"), "{name}\n{said}");
        assert!(said.contains(&format!("--output would overwrite {name}, which --checkpoint")), "{said}");
    }
}
