//! Ctrl-C, SIGTERM and SIGHUP.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::shell;

const ENDLESS: &str = "exec fliptile solve --lit 159 --time-limit none --threads 1";

fn wait_until(child: &mut Child, is_ready: impl Fn(u32) -> bool) {
    while !is_ready(child.id()) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn ticks(id: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
    // After the name, the twelfth field is the time spent in user mode.
    stat.rsplit_once(") ").unwrap().1.split(' ').nth(11).unwrap().parse().unwrap()
}

/// Only a search or a preparation runs for so long.
fn is_well_under_way(id: u32) -> bool {
    ticks(id) >= 15
}

/// Starts a script that becomes the program, and waits until that is well into its search.
fn searching(folder: &Path, script: &str) -> Child {
    let mut child = shell(folder, script).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(&mut child, is_well_under_way);
    child
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn each_signal_stops_the_search_and_keeps_its_best_answer() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = tempfile::tempdir().unwrap();
        let child = searching(folder.path(), &format!("{ENDLESS} -o a.json"));
        // As `timeout` does.
        send(&child, signal);
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{signal:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
        assert!(fs::read(folder.path().join("a.json")).unwrap().starts_with(b"{\"status\":\"feasible\""));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = searching(folder.path(), &format!("trap '' INT TERM HUP; {ENDLESS}"));
    [Signal::INT, Signal::TERM, Signal::HUP].into_iter().for_each(|signal| send(&child, signal));
    let before = ticks(child.id());
    wait_until(&mut child, |id| ticks(id) >= before + 30);
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::KILL.as_raw()));
}

#[test]
fn a_signal_while_a_file_is_written_leaves_only_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "old").unwrap();
    let script = "exec fliptile solve --lit 9000 --any --format moves -o a.txt";
    let mut child = shell(folder.path(), script).spawn().unwrap();
    let sizes = || fs::read_dir(&folder).unwrap().filter_map(|file| Some(file.ok()?.metadata().ok()?.len()));
    wait_until(&mut child, |_| sizes().any(|size| size > 1000));
    send(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(sizes().collect::<Vec<_>>(), [3]);
}

#[test]
fn a_signal_ends_an_open_input_after_the_answer_in_hand() {
    let folder = tempfile::tempdir().unwrap();
    let mut command =
        shell(folder.path(), "exec fliptile solve --time-limit none --threads 1 --format count");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    write!(input, "159 159\n{}", format!("{}\n", "1".repeat(159)).repeat(159)).unwrap();
    wait_until(&mut child, is_well_under_way);
    send(&child, Signal::TERM);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.split(|&byte| byte == b'\n').count()), (Some(3), 2));
}

#[test]
fn an_interrupted_list_says_that_it_is_not_complete() {
    let folder = tempfile::tempdir().unwrap();
    let child = searching(folder.path(), "exec fliptile solve --lit 79 --all --format count -o counts.txt");
    send(&child, Signal::INT);
    let output = child.wait_with_output().unwrap();
    let (said, counts) = (String::from_utf8_lossy(&output.stderr), folder.path().join("counts.txt"));
    let written = fs::read_to_string(counts).unwrap().lines().count();
    assert!(said.contains(&format!("not complete: it was interrupted after {written}\n")), "{said}");
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn a_signal_ends_a_long_preparation() {
    let folder = tempfile::tempdir().unwrap();
    let child = searching(folder.path(), "exec fliptile solve --lit 1500 --stencil knight --states 3 --any");
    send(&child, Signal::INT);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stdout.len()), (Some(Signal::INT.as_raw()), 0));
}
