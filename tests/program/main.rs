//! The program among other programs: its files, pipes, signals and exit statuses.
#![cfg(all(target_os = "linux", feature = "cli"))]

mod arguments;
mod checking;
mod checkpoints;
mod destinations;
#[path = "../shared/signals.rs"]
mod hearing;
mod lists;
mod ordered;
mod overwriting;
mod signals;
mod statuses;
mod streams;
mod terminal;

use std::path::Path;
use std::process::{Command, Stdio};

/// A shell command in `folder`, with the program on its path.
fn shell(folder: &Path, script: &str) -> Command {
    hearing::let_children_hear();
    let programs = Path::new(env!("CARGO_BIN_EXE_fliptile")).parent().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).stdin(Stdio::null()).env_remove("CLICOLOR_FORCE");
    command.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    command
}

/// The exit status, standard output and standard error of a script in a new folder.
fn run(script: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let output = shell(folder.path(), script).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn assert_prints(script: &str, expected: &str) {
    let (status, printed, said) = run(script);
    assert_eq!((status, &*printed), (0, expected), "{script}\n{said}");
}
