//! Clocks and memory.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// The median time of as many runs as fit a second, and the last result.
pub fn time<T>(mut run: impl FnMut() -> T) -> (Duration, T) {
    let (began, mut times) = (Instant::now(), Vec::new());
    loop {
        let start = Instant::now();
        let result = black_box(run());
        times.push(start.elapsed());
        if began.elapsed() > Duration::from_secs(1) {
            times.sort();
            return (times[times.len() / 2], result);
        }
    }
}

pub fn show(what: &str, time: Duration, remark: &str) {
    println!("    {what:<44} {:>9}   {remark}", format!("{time:.2?}"));
}

/// Shows a time, with the most memory that this process has held.
pub fn show_with_memory(what: &str, time: Duration, remark: &str) {
    show(what, time, &format!("{remark}; {}", megabytes(peak_bytes(Whose::Own))));
}

pub enum Whose {
    Own,
    /// The largest of the programs that have been run.
    Programs,
}

#[cfg(target_os = "linux")]
pub fn peak_bytes(whose: Whose) -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};
    let who = if matches!(whose, Whose::Own) { UsageWho::RUSAGE_SELF } else { UsageWho::RUSAGE_CHILDREN };
    Some(1024 * getrusage(who).ok()?.max_rss() as u64)
}

#[cfg(not(target_os = "linux"))]
pub fn peak_bytes(_: Whose) -> Option<u64> {
    None
}

pub fn megabytes(peak: Option<u64>) -> String {
    peak.map_or("memory not measured".into(), |peak| format!("peak {} MB", peak.div_ceil(1_000_000)))
}

/// Times the `fliptile` program from its start to its end, and returns what it prints.
pub fn time_program(arguments: &[&str]) -> (Duration, String) {
    let (elapsed, output) =
        time(|| Command::new(env!("CARGO_BIN_EXE_fliptile")).args(arguments).output().unwrap());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (elapsed, String::from_utf8(output.stdout).unwrap())
}

pub fn times(slower: Duration, faster: Duration) -> String {
    let ratio = slower.div_duration_f64(faster);
    format!("{ratio:.*} times", if ratio < 100.0 { 2 } else { 0 })
}
