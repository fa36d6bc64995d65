//! Contest problems: their input and output formats, a checker, and tests for a contestant's program.
//!
//! ```
//! use fliptile::judge::Problem;
//!
//! let problem: Problem = "poj3279".parse()?;
//! let mut output = Vec::new();
//! problem.answer("1 2\n1 1\n".as_bytes(), &mut output)?;
//! assert_eq!(output, b"0 1\n");
//! # Ok::<(), fliptile::Error>(())
//! ```

mod answer;
mod case;
mod cause;
mod check;
mod diagnose;
mod dialect;
mod extremes;
mod input;
mod machine;
mod maker;
mod mistake;
mod plan;
mod printed;
mod rows;
mod shrink;
mod test;
mod tokens;

use std::fmt;
use std::io::{Read, Write};
use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, ErrorExt, Result};
use dialect::PROBLEMS;

pub use diagnose::{Diagnosis, Verdict};
pub use dialect::Problem;
pub use test::Test;

impl Problem {
    /// Every problem.
    pub fn all() -> &'static [Self] {
        PROBLEMS
    }

    /// Its name, which is also that of its files: `NAME.in` and `NAME.out`.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Its names on other judges.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.0.aliases
    }

    /// What it asks, in one line.
    pub fn description(&self) -> &'static str {
        self.0.description
    }

    /// How long a contestant's program may take on one input.
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs(self.0.seconds)
    }

    /// Reads an input and writes what an accepted entry would. Both sides are buffered here.
    ///
    /// Sizes beyond the problem's own limits are solved too. Every answer is exact, however long
    /// that takes.
    ///
    /// # Errors
    /// If the input is malformed, cut short or too large, or if reading or writing fails. The error
    /// names the case and the line, and the answers to the cases before it have been written.
    pub fn answer(&self, mut input: impl Read, mut output: impl Write) -> Result<()> {
        answer::answer_all(self.0, tokens::Tokens::new(&mut input)?, &mut output)
    }

    /// Judges an output as a strict checker does. Any right answer is taken where the problem takes any.
    ///
    /// The output must have the problem's own lines, tokens and letter case, with one space between tokens. White
    /// space may end a line, and blank lines the output. The jury's answer is not needed, since the input is solved
    /// here; if it is given, it is judged in the same way.
    ///
    /// ```
    /// use fliptile::judge::{Problem, Verdict};
    ///
    /// let (problem, input) = ("fliptile".parse::<Problem>()?, "1 2\n1 1\n".as_bytes());
    /// assert_eq!(problem.check(input, "0 1\r\n".as_bytes(), None)?.verdict(), Verdict::Accepted);
    /// assert_eq!(problem.check(input, "1 0\n".as_bytes(), None)?.verdict(), Verdict::NotSmallest);
    /// assert!(problem.check(input, "0 1\n".as_bytes(), Some(&mut "1 0\n".as_bytes())).is_err());
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the jury is at fault, whatever the output: its input is malformed, its answer is not right, or reading fails.
    pub fn check(
        &self,
        mut input: impl Read,
        mut output: impl Read,
        answer: Option<&mut dyn Read>,
    ) -> Result<Diagnosis> {
        check::check(self.0, &mut input, &mut output, answer.map(|answer| answer as _))
    }

    /// Makes `count` tests within the problem's limits, from small to large, aimed at what programs
    /// get wrong. A seed and a count give the same tests on every machine.
    ///
    /// ```
    /// let tests = "fliptile".parse::<fliptile::judge::Problem>()?.tests(7, 20)?;
    /// assert_eq!((tests[0].input(), tests[0].expected()), ("1 1\n0\n", "0\n"));
    /// assert_eq!(tests[19].to_string(), "15 x 15");
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `count` is past the limit.
    pub fn tests(&self, seed: u64, count: usize) -> Result<Vec<Test>> {
        plan::tests(self.0, seed, count)
    }

    /// Fixed tests at the problem's limits, which random ones do not reach: the heaviest answers, the first
    /// and the last first row, the most links, the most cases and the longest names.
    ///
    /// ```
    /// let extremes = "poj1681".parse::<fliptile::judge::Problem>()?.extremes()?;
    /// assert_eq!(extremes[0].expected(), "225\n");
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if the solver fails on a case within the problem's limits, which would be a bug.
    pub fn extremes(&self) -> Result<Vec<Test>> {
        extremes::inputs(self.0)?.into_iter().map(|cases| Test::new(self.0, cases)).collect()
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        // Judges write `POJ 3279` and `UVa-10309`.
        let wanted = name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        let is_named = |problem: &&Self| problem.name() == wanted || problem.aliases().contains(&&*wanted);
        PROBLEMS.iter().find(is_named).copied().ok_or_else(|| {
            let names: Vec<&str> = PROBLEMS.iter().map(Self::name).collect();
            Error::invalid(format!("there is no problem named {}", tokens::quoted(name.as_bytes())))
                .with_help(format!("the problems are {}", names.join(", ")))
        })
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Problem {}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.name()).finish()
    }
}
