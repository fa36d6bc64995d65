//! `fliptile stress`, on real programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use fliptile::judge::Problem;

use crate::{lines, problem};

static ENTRY: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/judge/contestant/entry.rs");
    // Built apart and then moved, because a runner may give each test a process of its own.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join(format!("entry{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    assert!(rustc.args(["--edition=2024", "-O", "-o"]).arg(&built).arg(source).status().unwrap().success());
    let entry = Path::new(env!("CARGO_TARGET_TMPDIR")).join(built.file_name().unwrap());
    fs::rename(built, &entry).unwrap();
    entry
});

/// The time limit is generous unless `flags` set one, so that a busy machine fails no test.
pub fn stress(name: &str, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
    command.args(["stress", name, "--seed", "1"]).args(flags.split_whitespace());
    if !flags.contains("--time-limit") && !flags.contains("--write") {
        command.args(["--time-limit", "60s"]);
    }
    command
}

fn stress_entry(name: &str, flags: &str, mistake: &str) -> Command {
    let mut command = stress(name, flags);
    command.arg("--").arg(&*ENTRY).args([name, mistake]);
    command
}

/// Everything that the command prints, having checked its exit status.
#[track_caller]
pub fn report(command: &mut Command, status: i32) -> String {
    let Output { status: found, stdout, stderr } = command.output().unwrap();
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert_eq!(found.code(), Some(status), "{text}");
    text
}

#[track_caller]
pub fn assert_says(report: &str, wanted: &str) {
    assert!(report.contains(wanted), "{wanted:?} is not in:\n{report}");
}

/// Runs the default cases, and returns the report and the cells in its input.
#[track_caller]
fn caught(name: &str, mistake: &str, diagnosis: &str) -> (String, usize) {
    let report = report(&mut stress_entry(name, "", mistake), 1);
    assert_says(&report, &format!("\ndiagnosis: {diagnosis}"));
    assert_says(&report, "--seed 1 --cases 200");
    let input = report.split_once("input:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let cells = input.lines().skip(1).flat_map(str::split_whitespace).map(str::len).sum();
    (report, cells)
}

#[test]
fn a_right_entry_passes_the_default_run() {
    let report = report(&mut stress_entry("fliptile", "", "untidy"), 0);
    assert!(
        report.starts_with("fliptile: 200 cases, seed 1, then 8 at the limits\npassed 208 cases;"),
        "{report}"
    );
    assert_says(&report, "note: a judge that minds white space would say malformed: line 1");
}

/// The entry also checks that each input keeps the problem's limits.
#[test]
fn every_dialect_agrees_with_an_independent_entry() {
    for problem in &Problem::all()[1..] {
        let passed = format!("passed {} cases", 50 + problem.extremes().unwrap().len());
        assert_says(&report(&mut stress_entry(problem.name(), "--cases 50", ""), 0), &passed);
    }
}

/// No seed matters to the fixed cases, so one seeded case stands for any.
#[test]
fn mistakes_that_show_only_at_the_limits_are_caught() {
    let causes =
        [("200-is-infinity", "too small an infinity"), ("skips-the-last-first-row", "the last first row")];
    for (mistake, cause) in causes {
        let report = report(&mut stress_entry("fliptile", "--cases 1", mistake), 1);
        assert_says(&report, &format!("likely cause: {cause}"));
        assert_says(&report, "diagnosis: impossible claimed");
    }
}

#[test]
fn a_machine_whose_buttons_are_pressed_at_most_once_shrinks_to_a_counter_of_two() {
    assert_says(&caught("factory2", "presses-once", "wrong count").0, "input:\n[.] (0) {2}\n");
}

#[test]
fn the_first_solution_found_or_the_least_string_is_not_the_fewest() {
    for mistake in ["first-found", "string-first"] {
        let (report, cells) = caught("fliptile", mistake, "not the fewest");
        assert!(cells <= 6, "{report}");
    }
}

#[test]
fn column_1_in_the_low_bit_breaks_a_tie_wrongly_on_two_cells() {
    let (report, _) = caught("fliptile", "low-bit", "right count but not the smallest in reading order");
    assert_says(&report, &lines("input:/1 2/1 1//expected:/0 1//actual:/1 0"));
    assert_says(include_str!("../../docs/contests.md"), &report);
}

#[test]
fn swapped_rows_and_columns_are_named() {
    let (report, cells) = caught("fliptile", "swapped", "");
    assert_says(&report, "likely cause: rows for columns");
    assert_eq!(cells, 6);
}

#[test]
fn trying_only_one_colour_is_named() {
    let (report, cells) = caught("flip", "one-colour", "not the fewest: 1 press, where 0 will do");
    assert_says(&report, "only all w is tried as the goal, but all b takes fewer");
    assert_eq!(cells, 1);
}

#[test]
fn a_failure_at_only_15_columns_shrinks_to_one_blank_row() {
    let (report, _) = caught("fliptile", "fifteen-columns", "does not clear the board");
    assert_says(&report, &format!("input:\n1 15\n{}\n\n", ["0"; 15].join(" ")));
}

#[test]
fn impossible_is_caught_when_claimed_missed_or_misspelt() {
    assert_eq!(caught("fliptile", "zero-is-impossible", "impossible claimed").1, 1);
    assert_eq!(caught("fliptile", "never-impossible", "impossible missed").1, 2);
    caught("fliptile", "misspelt", "malformed: line 1: expected \"IMPOSSIBLE\", but found \"Impossible\"");
}

#[test]
fn links_read_backwards_shrink_to_three_switches() {
    assert_says(&caught("poj1830", "swapped", "impossible").0, "input:\n1\n3\n");
}

#[test]
fn a_fault_that_needs_a_second_case_keeps_two() {
    let (report, _) = caught(
        "poj1222",
        "always-first",
        "malformed: line 7: expected \"#2\", but found \"#1\" (case 2 of 2)",
    );
    assert_says(&report, &format!("input:\n2\n{}\n", "0 0 0 0 0 0\n".repeat(10)));
}

#[test]
fn handles_in_another_order_pass_with_a_note() {
    assert_says(&report(&mut stress_entry("poj2965", "--cases 10", "backwards"), 0), "not in reading order");
}

#[test]
fn a_crash_is_shown_with_its_message() {
    let (report, cells) = caught("fliptile", "crashes", "crashed");
    assert_says(&report, "index out of range");
    assert_eq!(cells, 3);
    #[cfg(unix)]
    caught("fliptile", "aborts", "crashed: signal: 6");
}

#[test]
fn a_hang_is_too_slow() {
    let report = report(&mut stress_entry("fliptile", "--time-limit 200ms", "hangs"), 1);
    assert_says(&report, "diagnosis: too slow: still running after 200ms");
}

#[test]
fn a_flood_is_stopped_and_only_its_start_is_shown() {
    assert!(caught("fliptile", "floods", "floods its output").0.len() < 1000);
}

#[test]
fn a_program_that_never_reads_is_judged_by_its_output() {
    assert_eq!(caught("fliptile", "never-reads", "does not clear the board").1, 1);
}

#[test]
fn files_are_used_in_a_scratch_folder_by_a_program_named_from_here() {
    let here = tempfile::tempdir_in(ENTRY.parent().unwrap()).unwrap();
    let mut command = stress("poj1753", "--files --cases 5");
    command.current_dir(&here).arg("--").arg(Path::new("..").join(ENTRY.file_name().unwrap()));
    report(command.args(["poj1753", "files"]), 0);
    assert_eq!(fs::read_dir(&here).unwrap().count(), 0);

    assert_says(&report(&mut stress_entry("flip", "--files", ""), 1), "it wrote no flip.out");
}

#[test]
fn a_program_that_cannot_start_or_is_not_given_is_bad_usage() {
    assert_says(&report(&mut stress("flip", "--time-limit 1 -- ./not-there"), 2), "cannot start ./not-there");
    assert_says(&report(&mut stress("flip", ""), 2), "<COMMAND>");
}

#[test]
fn write_saves_the_seeded_tests_then_the_extremes_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |status| report(stress("poj1681", "--cases 12 --write").arg(folder.path()), status);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    fs::write(folder.path().join("7.out"), "mine").unwrap();
    assert_says(&write(2), "7.out: this file exists already");
    assert_eq!((read("7.out"), fs::read_dir(&folder).unwrap().count()), ("mine".into(), 1));

    fs::remove_file(folder.path().join("7.out")).unwrap();
    write(0);
    let tests = [problem("poj1681").tests(1, 12).unwrap(), problem("poj1681").extremes().unwrap()].concat();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * tests.len());
    for (test, number) in tests.iter().zip(1..) {
        assert_eq!(read(&format!("{number}.in")), test.input());
        assert_eq!(read(&format!("{number}.out")), test.expected());
    }
}

#[cfg(target_os = "linux")]
mod children {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// The entry wrote its own ID and its child's there.
    #[track_caller]
    fn assert_all_gone(ids: &Path) {
        let ids = fs::read_to_string(ids).unwrap();
        assert!(!ids.is_empty());
        for id in ids.split_whitespace() {
            assert!(!Path::new("/proc").join(id).exists(), "{id} of {ids} is still there");
        }
    }

    #[test]
    fn are_ended_however_the_program_ends_even_outside_its_group() {
        let endings = [("", "--cases 2", 0), ("floods", "", 1), ("hangs", "--time-limit 1s", 1)];
        for ((mistake, flags, status), kind) in
            endings.into_iter().flat_map(|end| [(end, ""), (end, "stray")])
        {
            let ids = tempfile::NamedTempFile::new().unwrap();
            report(stress_entry("fliptile", flags, mistake).arg(ids.path()).arg(kind), status);
            assert_all_gone(ids.path());
        }
    }

    #[test]
    fn are_ended_when_stress_is_interrupted_terminated_or_hung_up() {
        crate::hearing::let_children_hear();
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let (ids, scratch) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
            let mut command = stress_entry("fliptile", "", "hangs");
            command.arg(ids.path()).env("TMPDIR", scratch.path()).stdout(Stdio::null()).stderr(Stdio::null());
            let mut running = command.spawn().unwrap();
            while fs::read(ids.path()).unwrap().is_empty() {
                assert_eq!(running.try_wait().unwrap(), None);
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            kill_process(Pid::from_child(&running), signal).unwrap();
            assert_eq!(running.wait().unwrap().signal(), Some(signal.as_raw()));
            assert_all_gone(ids.path());
            assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
        }
    }
}
