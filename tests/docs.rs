//! Runs the commands that the manual shows, and compares what they print.
//!
//! In a `console` block, a line that starts with `$ ` is run by `sh`, and the lines up to the next one
//! are its output and its remarks. The commands of a page share a scratch folder with `examples/`.
//! `[..]` stands for any part of a line, and a line `...` for any lines. `UPDATE_DOCS=1` rewrites
//! the outputs that differ.
#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> Vec<PathBuf> {
    files("").chain(files("docs")).filter(|path| path.extension().is_some_and(|end| end == "md")).collect()
}

fn scratch() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let examples = folder.path().join("examples");
    fs::create_dir(&examples).unwrap();
    for file in files("examples") {
        fs::copy(&file, examples.join(file.file_name().unwrap())).unwrap();
    }
    folder
}

fn run(command: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_fliptile")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {}", command.replace("cargo run -q --release --", "fliptile"))])
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn line_fits(shown: &str, printed: &str) -> bool {
    let Some((start, rest)) = shown.split_once("[..]") else { return shown == printed };
    printed.strip_prefix(start).is_some_and(|printed| {
        (0..=printed.len()).filter_map(|at| printed.get(at..)).any(|end| line_fits(rest, end))
    })
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|at| fits(rest, &printed[at..])),
        ([line, shown @ ..], [other, printed @ ..]) => line_fits(line, other) && fits(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// The page with each output that differs replaced by the true one, and what differed.
fn corrected(page: &str) -> (String, Vec<String>) {
    let (folder, mut lines) = (scratch(), page.lines().peekable());
    let (mut text, mut differences, mut in_console) = (String::new(), Vec::new(), false);
    while let Some(line) = lines.next() {
        text.extend([line, "\n"]);
        in_console = line == "```console" || in_console && line != "```";
        let Some(command) = line.strip_prefix("$ ").filter(|_| in_console) else { continue };
        let shown: Vec<&str> =
            std::iter::from_fn(|| lines.next_if(|line| *line != "```" && !line.starts_with("$ "))).collect();
        let output = run(command, folder.path());
        let printed: Vec<&str> = output.lines().map(str::trim_end).collect();
        let is_true = fits(&shown, &printed);
        if !is_true {
            differences.push(format!("{line}\n{output}"));
        }
        text.extend(if is_true { &shown } else { &printed }.iter().flat_map(|line| [line, "\n"]));
    }
    (text, differences)
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let mut failures = Vec::new();
    for path in pages() {
        let (text, differences) = corrected(&fs::read_to_string(&path).unwrap());
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, text).unwrap();
        } else {
            failures.extend(differences.iter().map(|difference| format!("{}: {difference}", path.display())));
        }
    }
    assert!(failures.is_empty(), "these print something else:\n{}", failures.join("\n"));
}

#[test]
fn a_wrong_output_is_noticed() {
    let differences = |shown| corrected(&format!("```console\n$ echo one; echo two\n{shown}\n```")).1.len();
    assert_eq!(
        ["one\ntwo", "...\nt[..]o", "one", "one\nt[..]x", "...\none"].map(differences),
        [0, 0, 1, 1, 1]
    );
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
