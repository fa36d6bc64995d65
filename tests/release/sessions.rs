//! Replays shell sessions that were recorded with the released program.
//!
//! In `sessions/`, a line that starts with `$ ` is run by `sh` in a copy of `files/`. The lines up to
//! the next one are its standard output, and then `[exit N]` unless the status is 0. Output that is
//! free to change, such as a sentence or a drawing, goes to `/dev/null`; long output goes to `cksum`.
//! A line of JSON may gain keys. A line `-- NAME` stores the lines after it as that file.
//!
//! The release wrote the `answer-`, `moves-`, `levels` and `.search` files, and a session's own levels
//! (`.txt`), packs (`.json`) and answers (`.grid`, `.moves`, `.answers`).

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release");
const COMMAND: &str = "$ ";
const FILE: &str = "-- ";

/// The standard output and the status of a command, as a session shows them.
fn run(command: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_fliptile")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", command])
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    match output.status.code().expect("no signal ends it") {
        0 => printed.into(),
        status => format!("{printed}[exit {status}]\n"),
    }
}

/// Whether `new` is `old`, but for keys that its objects have gained.
fn extends(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| extends(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| extends(old, new))
        }
        _ => old == new,
    }
}

fn agrees(recorded: &str, printed: &str) -> bool {
    let line_agrees = |(old, new): (&str, &str)| match (serde_json::from_str(old), serde_json::from_str(new))
    {
        (Ok(old @ Value::Object(_)), Ok(new)) => extends(&old, &new),
        _ => old == new,
    };
    let (old, new) = (recorded.split('\n'), printed.split('\n'));
    old.clone().count() == new.clone().count() && old.zip(new).all(line_agrees)
}

fn replay(session: &str) {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(format!("{HERE}/files")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let text = fs::read_to_string(format!("{HERE}/sessions/{session}.txt")).unwrap();
    let (mut lines, mut failures) = (text.split_inclusive('\n').peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let is_content = |line: &&str| !line.starts_with(COMMAND) && !line.starts_with(FILE);
        let recorded: String = std::iter::from_fn(|| lines.next_if(is_content)).collect();
        if let Some(name) = line.strip_prefix(FILE) {
            fs::write(folder.path().join(name.trim_end()), recorded).unwrap();
            continue;
        }
        let printed = run(line.strip_prefix(COMMAND).unwrap(), folder.path());
        if !agrees(&recorded, &printed) {
            failures.push(format!("{line}--- the release:\n{recorded}--- now:\n{printed}"));
        }
    }
    assert!(failures.is_empty(), "{} commands differ:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn solve_gives_the_released_answers_and_statuses() {
    replay("solve");
}

#[test]
fn texts_that_the_release_read_are_read_alike() {
    replay("reading");
}

#[test]
fn files_that_the_release_wrote_are_read_back() {
    replay("stored");
}

#[test]
fn released_levels_packs_and_answers_of_every_shape_are_read_back() {
    replay("shapes");
}

#[test]
fn released_levels_packs_and_answers_under_every_rule_are_read_back() {
    replay("rules");
}

/// A finished checkpoint must stay as it is, and an unfinished one must not do a job twice.
#[test]
fn released_checkpoints_of_each_method_are_taken_up() {
    replay("checkpoints");
}

#[test]
fn check_explain_and_analyze_give_the_released_results() {
    replay("learning");
}

#[test]
fn seeds_give_the_released_levels() {
    replay("levels");
}

#[test]
fn seeds_give_the_released_contest_tests() {
    replay("contests");
}

#[test]
fn json_may_gain_keys_but_nothing_else_may_change() {
    let recorded = "{\"a\":[{\"b\":1}]}\n7\n";
    assert!(agrees(recorded, "{\"c\":0,\"a\":[{\"b\":1,\"d\":2}]}\n7\n"));
    for changed in ["{\"a\":[{\"b\":2}]}\n7\n", "{\"a\":[]}\n7\n", "{}\n7\n", "{\"a\":[{\"b\":1}]}\n7 \n"] {
        assert!(!agrees(recorded, changed), "{changed}");
    }
    assert!(!agrees(recorded, &format!("{recorded}[exit 1]\n")));
}
