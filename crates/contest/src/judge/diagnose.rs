//! Says what is wrong with a program's output, and where it can, which usual mistake would explain it.

use std::cmp::Ordering;

use super::answer::Answerer;
use super::case::Case;
use super::dialect::{Dialect, Framing, Layout, Reply, Size};
use super::printed::{Claim, Printed, split};
use super::test::Test;
use crate::error::Result;
use crate::puzzle::{Board, BoardExt, Goal, Presses, Shape, ShapeExt};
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
    fn new(verdict: Verdict, detail: impl AsRef<str>) -> Self {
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

    fn with_help(self, help: impl Into<String>) -> Self {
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

impl Test {
    /// Judges what a program printed, token by token. The first wrong case decides.
    ///
    /// ```
    /// use fliptile::judge::{Problem, Verdict};
    ///
    /// let test = &"flip".parse::<Problem>()?.tests(7, 1)?[0];
    /// assert_eq!(test.diagnose(test.expected().as_bytes())?.verdict(), Verdict::Accepted);
    /// assert_eq!(test.diagnose(b"999\n")?.verdict(), Verdict::NotFewest);
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if the solver fails on a case within the problem's limits, which would be a bug.
    pub fn diagnose(&self, output: &[u8]) -> Result<Diagnosis> {
        let dialect = self.dialect;
        let (mut printed, mut answerer) = (Printed::new(dialect, output), Answerer::new(dialect));
        // Where the answers are summed, the one number stands for them all.
        let answers = if dialect.framing == Framing::Summed { &self.cases[..1] } else { &self.cases };
        for (index, case) in answers.iter().enumerate() {
            let mut label = Vec::new();
            dialect.write_label(&mut label, index + 1, case.name(index).as_bytes())?;
            let is_last = index + 1 == answers.len();
            let fault = match printed.answer(&label, case.board.shape(), is_last) {
                Ok(Claim::Number(sum)) if dialect.framing == Framing::Summed => {
                    let fewest = self.cases.iter().map(|case| answerer.fewest(case)).sum::<Result<u64>>()?;
                    weigh_count(dialect, case, sum, fewest)?
                }
                Ok(claim) => weigh(dialect, case, &claim, &answerer.solve(case)?)?,
                Err(cause) => Some(Diagnosis::new(Verdict::Malformed, cause)),
            };
            let Some(mut fault) = fault else { continue };
            if answers.len() > 1 {
                fault.message += &format!(" (case {} of {})", index + 1, answers.len());
            }
            if self.has_sides_swapped(output)? {
                fault = fault.with_help("this is the output with rows and columns swapped: rows come first");
            }
            return Ok(fault);
        }
        let accepted = Diagnosis::new(Verdict::Accepted, "the output is right");
        if split(output).eq(split(self.expected().as_bytes())) {
            return Ok(accepted);
        }
        Ok(accepted.with_help("the presses are not in reading order, which some judges ask for"))
    }

    /// Whether the output would be right if the size were columns, then rows.
    fn has_sides_swapped(&self, output: &[u8]) -> Result<bool> {
        let (dialect, board) = (self.dialect, &self.cases[0].board);
        let (rows, columns) = board.shape().extent();
        if !matches!(dialect.layout, Layout::Grid { size: Size::RowsAndColumns { .. }, .. })
            || rows == columns
        {
            return Ok(false);
        }
        let misread = Board::new(Shape::grid(columns, rows), board.values())?;
        let misread = Test::new(dialect, vec![dialect.case(misread)])?;
        Ok(split(output).eq(split(misread.expected().as_bytes())))
    }
}

/// What is wrong with a well-formed answer to one case, if anything.
fn weigh(
    dialect: &'static Dialect,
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
            Some(Diagnosis::new(Verdict::ImpossibleClaimed, detail))
        }
        (_, None) => Some(Diagnosis::new(Verdict::ImpossibleMissed, "no presses reach the goal")),
        (&Claim::Number(number), Some(best)) if dialect.reply == Reply::Solutions => {
            let detail = format!("the number of solutions is {}, not {number}", best.solutions());
            (best.solutions().to_u64() != Some(number)).then(|| Diagnosis::new(Verdict::WrongCount, detail))
        }
        (&Claim::Number(count), Some(best)) => weigh_count(dialect, case, count, best.count())?,
        (Claim::Presses(times), Some(best)) => {
            weigh_presses(dialect, case, &Presses::new(case.board.shape(), times.iter().copied())?, best)?
        }
    })
}

fn weigh_count(dialect: &'static Dialect, case: &Case, count: u64, fewest: u64) -> Result<Option<Diagnosis>> {
    let fault = match count.cmp(&fewest) {
        Ordering::Equal => return Ok(None),
        Ordering::Greater => not_fewest(count, fewest),
        Ordering::Less => Diagnosis::new(
            Verdict::WrongCount,
            format!("it takes {}, and {count} cannot do", counted(fewest, "press")),
        ),
    };
    if let (true, Layout::Grid { alphabet, .. }) = (dialect.either_colour, dialect.layout) {
        let [off, on] = alphabet.0.map(char::from);
        for (goal, tried, other) in [(Goal::Off, off, on), (Goal::On, on, off)] {
            let outcome = Answerer::new(dialect).solve(&Case { goal, ..case.clone() })?;
            if outcome.solution().map(Solution::count) == Some(count) {
                let help = format!(
                    "that is the fewest to all {tried}, but all {other} takes fewer: try both colours"
                );
                return Ok(Some(fault.with_help(help)));
            }
        }
    }
    Ok(Some(fault))
}

fn weigh_presses(
    dialect: &Dialect,
    case: &Case,
    claimed: &Presses,
    best: &Solution,
) -> Result<Option<Diagnosis>> {
    let shape = case.board.shape();
    let differs = |&place: &usize| claimed.signed(place) != best.presses().signed(place);
    let Some(first_difference) = (0..shape.places()).find(differs) else { return Ok(None) };
    let after = dialect.rules(shape, &case.links)?.apply(&case.board, claimed)?;
    let wrong: Vec<usize> = after.place_values().nonzero().map(|(place, _)| place).collect();
    Ok(Some(if let Some(&first) = wrong.first() {
        let detail = match wrong.len() {
            1 => format!("{} is wrong after these presses", shape.describe(first)),
            cells => format!("{cells} cells are wrong after these presses, from {}", shape.describe(first)),
        };
        Diagnosis::new(Verdict::DoesNotClear, detail)
    } else if claimed.count() > best.count() {
        not_fewest(claimed.count(), best.count())
            .with_help("look at every solution, and compare their counts before their order")
    } else {
        let place = shape.describe(first_difference);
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
