//! The contest kit: the dialects, the checker, the tests made for them, and the `judge` and `stress` commands.

mod checking;
mod dialects;
#[cfg(all(target_os = "linux", feature = "cli"))]
#[path = "../shared/signals.rs"]
mod hearing;
#[cfg(feature = "cli")]
mod judge_command;
mod making;
#[cfg(feature = "cli")]
mod stress_command;
#[cfg(feature = "cli")]
mod students;

use fliptile::judge::Problem;

fn problem(name: &str) -> Problem {
    name.parse().unwrap()
}

/// `/` stands for a line break, and one more ends the text.
fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}
