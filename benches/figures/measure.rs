//! Clocks and memory.

use std::hint::black_box;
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

/// Shows a time, with the most memory that the process has held.
pub fn show_with_memory(what: &str, time: Duration, remark: &str) {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok());
    let memory = kilobytes.map_or("memory not measured".into(), |peak| {
        format!("peak {} MB", (peak * 1024).div_ceil(1_000_000))
    });
    show(what, time, &format!("{remark}; {memory}"));
}

pub fn times(slower: Duration, faster: Duration) -> String {
    let ratio = slower.div_duration_f64(faster);
    format!("{ratio:.*} times", if ratio < 100.0 { 2 } else { 0 })
}
