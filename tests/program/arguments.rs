//! Whether an argument names a file, and how messages show that name.

use crate::{assert_prints, run};

#[test]
fn a_lone_word_is_no_graph() {
    for word in ["K5", "petersen", "IheA@GUAo", "C4"] {
        let (status, printed, said) = run(&format!("fliptile solve --graph {word}"));
        assert_eq!((status, &*printed), (2, ""), "{word}");
        assert!(said.contains("no such file") && said.contains("--graph -"), "{said}");
    }
    assert_prints("echo IheA@GUAo > K5; fliptile solve --graph K5 --format count", "3\n");
}

#[test]
fn a_missing_file_with_an_extension_is_no_board() {
    for name in [
        "b.txt",
        "1.md",
        "x.g6",
        "1.m",
        "b.w",
        "0.7z",
        "1.gz",
        "in/1.in",
        "1010/1.md",
        "a[1].dat",
        "12:30.log",
    ] {
        let (status, _, said) = run(&format!("fliptile solve '{name}'"));
        assert_eq!((status, said), (2, format!("error: {name}: no such file\n")));
    }
}

#[test]
fn a_board_of_dots_and_letters_has_no_extension() {
    for (board, count) in [("xx.xx", "2\n"), ("....xx", "1\n"), (".../..x/.xx", "1\n"), ("x./.x", "2\n")] {
        assert_prints(&format!("fliptile solve {board} --format count"), count);
    }
}

#[test]
fn control_characters_in_a_name_are_shown_as_escapes() {
    for command in [
        r#"mkdir "$name"; fliptile solve "$name""#,
        r#"echo 1/10 > "$name"; fliptile solve "$name""#,
        r#"echo 11 > "$name"; fliptile solve "$name" --format count -o "$name""#,
        r#"fliptile solve 11 -o "$name/a.txt""#,
        r#"fliptile solve 11 -o "a.$name""#,
        r#"fliptile solve 11 --checkpoint "$name/run""#,
        r#"fliptile solve 11 "$name""#,
        r#"fliptile solve 11 "--$name""#,
        r#"fliptile explain 11 -o "$name.txt""#,
        r#"fliptile generate --size 3 -o "$name""#,
        r#"fliptile stress fliptile --cases 1 --write "$name""#,
        r#"fliptile stress fliptile --cases 1 -- "./$name""#,
    ] {
        let (_, printed, said) = run(&format!(r"name=$(printf 'a\033[2J\r\nb'); {command}"));
        let shown = printed + &said;
        assert!(shown.contains(r"a\u{1b}[2J\r\nb"), "{command}\n{shown:?}");
        assert!(!shown.contains(['\x1b', '\r']), "{command}\n{shown:?}");
    }
}
