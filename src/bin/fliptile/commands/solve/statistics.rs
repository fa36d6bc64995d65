//! `--stats`: what each method did, over all the boards.

use std::sync::{Mutex, PoisonError};

use fliptile::MethodRun;

/// For each method in the order of its first run: its number of runs, and its greatest size with its whole time.
static TOTALS: Mutex<Vec<(u64, MethodRun)>> = Mutex::new(Vec::new());

pub fn record(run: MethodRun) {
    let mut totals = TOTALS.lock().unwrap_or_else(PoisonError::into_inner);
    match totals.iter_mut().find(|(_, total)| total.method == run.method) {
        Some((runs, total)) => {
            (*runs, total.size, total.time) = (*runs + 1, total.size.max(run.size), total.time + run.time)
        }
        None => totals.push((1, run)),
    }
}

pub fn table() -> String {
    let mut table =
        format!("the methods that ran\n  {:20} {:>8} {:>13}   largest size", "method", "runs", "time");
    for (runs, MethodRun { method, size, unit, time, .. }) in
        &*TOTALS.lock().unwrap_or_else(PoisonError::into_inner)
    {
        table += &format!("\n  {method:20} {runs:8} {:10.3} ms   {size} {unit}", 1e3 * time.as_secs_f64());
    }
    table
}
