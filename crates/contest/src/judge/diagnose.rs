//! Says what is wrong with an answer to one case.

use std::cmp::Ordering;

use super::case::Case;
use super::dialect::{Dialect, Reply};
use super::printed::Claim;
use super::tokens::quoted;
use crate::error::Result;
use crate::puzzle::{BoardExt, Presses, ShapeExt};
use crate::solver::{Outcome, Solution};
use crate::wording::counted;

/// What a program's output comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is right.
    Accepted,
    /// It is not in the problem's format.
    Malformed,
    /// It calls a solvable case impossible.
    ImpossibleClaimed,
    /// It gives an answer for an impossible case.
    ImpossibleMissed,
    /// Its presses do not reach the goal.
    DoesNotClear,
    /// Fewer presses would do.
    NotFewest,
    /// Its presses are the fewest, but others as few come earlier in reading order.
    NotSmallest,
    /// It gives fewer presses than any solution has, or the wrong number of solutions.
    WrongCount,
}

/// A [`Verdict`] on an output, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    verdict: Verdict,
    message: String,
    help: Option<String>,
}

impl Diagnosis {
    pub(super) fn new(verdict: Verdict, detail: impl AsRef<str>) -> Self {
        let headline = match verdict {
            Verdict::Accepted => "accepted",
            Verdict::Malformed => "malformed",
            Verdict::ImpossibleClaimed => "impossible claimed",
            Verdict::ImpossibleMissed => "impossible missed",
            Verdict::DoesNotClear => "does not clear the board",
            Verdict::NotFewest => "not the fewest",
            Verdict::NotSmallest => "right count but not the smallest in reading order",
            Verdict::WrongCount => "wrong count",
        };
        Self { verdict, message: format!("{headline}: {}", detail.as_ref()), help: None }
    }

    /// Says which of several cases it is about.
    pub(super) fn in_case(self, case: usize, cases: usize) -> Self {
        Self { message: format!("{} (case {case} of {cases})", self.message), ..self }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// What the output comes to.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The verdict in words, and the evidence for it, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where to look in the program. An accepted output has this only if some judges are stricter.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

/// What is wrong with a well-formed answer to one case, if anything.
pub(super) fn weigh(
    dialect: &Dialect,
    case: &Case,
    claim: &Claim,
    outcome: &Outcome,
) -> Result<Option<Diagnosis>> {
    Ok(match (claim, outcome.solution()) {
        (Claim::Impossible, None) => None,
        (Claim::Impossible, Some(best)) => {
            let detail = match dialect.reply {
                Reply::Solutions => format!("the number of solutions is {}", best.solutions()),
                _ => format!("it can be done in {}", counted(best.count(), "press")),
            };
            let help = dialect.is_chased().then(|| follow_first_row(best)).flatten();
            Some(Diagnosis { help, ..Diagnosis::new(Verdict::ImpossibleClaimed, detail) })
        }
        (_, None) => {
            let help = match claim {
                Claim::Count(0) => Some("is the count printed even if no solution was found?".into()),
                _ => dialect
                    .is_chased()
                    .then(|| "is every cell of the last row tested after each chase?".into()),
            };
            Some(Diagnosis { help, ..Diagnosis::new(Verdict::ImpossibleMissed, "no presses reach the goal") })
        }
        (Claim::Solutions(claimed), Some(best)) => (*claimed != best.solutions().to_string()).then(|| {
            let claimed = quoted(claimed.as_bytes()).replace('"', "");
            let detail = format!("the number of solutions is {}, not {claimed}", best.solutions());
            Diagnosis::new(Verdict::WrongCount, detail)
        }),
        (&Claim::Count(count), Some(best)) => weigh_count(count, best.count()),
        (Claim::Presses(times), Some(best)) => weigh_presses(dialect, case, times, best)?,
    })
}

/// Advice to trace the chase that should have worked, unless the board is too wide for any entry to try.
fn follow_first_row(best: &Solution) -> Option<String> {
    const WIDEST: usize = 32;
    let columns = Some(best.presses().shape().extent().1).filter(|&columns| columns <= WIDEST)?;
    let first_row = Vec::from_iter((0..columns).map(|at| best.presses().signed(at).unwrap_or(0).to_string()));
    Some(format!("the first row {} works: print what your chase makes of it", first_row.join(" ")))
}

pub(super) fn weigh_count(count: u64, fewest: u64) -> Option<Diagnosis> {
    match count.cmp(&fewest) {
        Ordering::Equal => None,
        Ordering::Greater => Some(not_fewest(count, fewest)),
        Ordering::Less => Some(Diagnosis::new(
            Verdict::WrongCount,
            format!("it takes {}, and {count} cannot do", counted(fewest, "press")),
        )),
    }
}

fn weigh_presses(dialect: &Dialect, case: &Case, times: &[u8], best: &Solution) -> Result<Option<Diagnosis>> {
    let (shape, best_times) = (case.board.shape(), best.presses().place_values().to_bytes());
    if times == best_times {
        return Ok(None);
    }
    let claimed = Presses::new(shape, times.iter().copied())?;
    let after = dialect.rules(shape, &case.links)?.apply(&case.board, &claimed)?;
    let mut wrong = after.place_values().nonzero();
    Ok(Some(if let Some((first, _)) = wrong.next() {
        let detail = match 1 + wrong.count() {
            1 => format!("{} is wrong after these presses", shape.describe(first)),
            cells => format!("{cells} cells are wrong after these presses, from {}", shape.describe(first)),
        };
        Diagnosis::new(Verdict::DoesNotClear, detail)
    } else if claimed.count() > best.count() {
        not_fewest(claimed.count(), best.count())
            .with_help("look at every solution, and compare their counts before their order")
    } else {
        let place = shape.describe(times.iter().zip(&best_times).take_while(|(a, b)| a == b).count());
        let detail =
            format!("both take {}, but the smallest has 0 at {place}", counted(best.count(), "press"));
        Diagnosis::new(Verdict::NotSmallest, detail).with_help(
            "if you count through first rows, make column 1 the high bit, and keep the first of equals",
        )
    }))
}

fn not_fewest(count: u64, fewest: u64) -> Diagnosis {
    Diagnosis::new(Verdict::NotFewest, format!("{}, where {fewest} will do", counted(count, "press")))
}
