//! Names the mistake behind a wrong answer.
//!
//! One board seldom tells: on the lit 1 x 1 board, an entry that skips the last first row and one whose infinity is
//! too small both say that it is impossible. So each mistake that would give the very output that was seen is a
//! suspect, and the entry is run on probes that tell them apart. A suspect is cleared if the entry gets a probe right
//! that the mistake would spoil. It is named only if it predicts most of the outputs that are wrong in the same way.

use std::collections::HashSet;

use super::case::Case;
use super::dialect::Dialect;
use super::maker::{Aim, Maker};
use super::mistake::{LEAST_INFINITY, Mistake, Solved};
use super::printed::{Claim, Printed, Spacing};
use super::test::Test;
use crate::error::Result;
use crate::puzzle::Shape;

/// The sizes that are probed besides the failing one, where the problem has them: thin, wide, tall, and with ties.
const PROBED_SIZES: [(usize, usize); 9] =
    [(1, 1), (1, 2), (3, 1), (2, 3), (3, 3), (4, 4), (3, 5), (5, 3), (6, 6)];

/// Whether a probe's answer presses the cell at this row and column.
const PRESSED: [fn(usize, usize) -> bool; 5] =
    [|_, _| false, |_, _| true, |row, _| row == 0, |row, _| row != 0, |row, column| (row, column) != (0, 0)];
/// The random probes of each size.
const AIMS: [Aim; 5] = [Aim::Scrambled, Aim::Scrambled, Aim::Tie, Aim::Tie, Aim::Light];

/// What the entry made of one case.
struct Seen {
    solved: Solved,
    /// `None` if its output was malformed.
    claim: Option<Claim>,
    is_right: bool,
}

impl Seen {
    fn new(solved: Solved, claim: Option<Claim>) -> Result<Self> {
        Ok(Self { is_right: claim == Some(solved.claim(None)?), solved, claim })
    }

    fn is_given_up(&self) -> bool {
        self.claim == Some(Claim::Impossible)
    }
}

/// The first case is the one that failed.
fn likeliest(suspects: Vec<Mistake>, seen: &[Seen]) -> Result<Option<Mistake>> {
    // An entry may have a second mistake, which shows in another way.
    let fails_alike = |one: &Seen| !one.is_right && one.is_given_up() == seen[0].is_given_up();
    let (mut likeliest, mut to_beat) = (None, seen.iter().filter(|one| fails_alike(one)).count() / 2);
    for mut mistake in suspects {
        if let Mistake::Infinity(infinity) = &mut mistake {
            let given_up = seen.iter().filter(|one| one.is_given_up()).filter_map(|one| one.solved.fewest());
            *infinity = given_up.fold(*infinity, u64::min).max(LEAST_INFINITY);
        }
        let (mut predicted, mut is_cleared) = (0, false);
        for one in seen {
            let fits = one.claim == Some(one.solved.claim(Some(mistake))?);
            predicted += usize::from(fits && fails_alike(one));
            is_cleared |= one.is_right && !fits;
        }
        if !is_cleared && predicted > to_beat {
            (likeliest, to_beat) = (Some(mistake), predicted);
        }
    }
    Ok(likeliest)
}

impl Test {
    /// Which usual mistake made a program print this wrong output, in a sentence or two, if the evidence fits one.
    /// Mistakes are known for the problems that are solved by chasing every first row.
    ///
    /// `run` runs the program on a further test, of which there are at most 100, and gives its output, or `None`
    /// to end the search with no cause.
    ///
    /// ```
    /// let tests = "fliptile".parse::<fliptile::judge::Problem>()?.tests(7, 20)?;
    /// let entry = |test: &fliptile::judge::Test| match test.expected().contains('1') {
    ///     true => test.expected().as_bytes().to_vec(),
    ///     false => b"IMPOSSIBLE\n".to_vec(),
    /// };
    /// let cause = tests[0].likely_cause(&entry(&tests[0]), |test| Some(entry(test)))?;
    /// assert!(cause.unwrap().starts_with("0 stands for \"none found\""));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if the solver fails on a case within the problem's limits, which would be a bug.
    pub fn likely_cause(
        &self,
        output: &[u8],
        mut run: impl FnMut(&Self) -> Option<Vec<u8>>,
    ) -> Result<Option<String>> {
        let Some((failed, shape, claim)) = self.first_wrong_case(output)? else { return Ok(None) };
        let mut suspects = Vec::new();
        for mistake in failed.suspects() {
            suspects.extend((failed.claim(Some(mistake))? == claim).then_some(mistake));
        }
        if suspects.is_empty() {
            return Ok(None);
        }
        let mut seen = vec![Seen::new(failed, Some(claim))?];
        for probe in probes(self.dialect, shape)? {
            let Some(output) = run(&probe) else { return Ok(None) };
            seen.push(Seen::new(Solved::new(self.dialect, &probe.cases[0])?, probe.claims(&output).pop())?);
        }
        Ok(likeliest(suspects, &seen)?.map(|mistake| seen[0].solved.describe(mistake)))
    }

    /// With its shape, and what the output says of it.
    fn first_wrong_case(&self, output: &[u8]) -> Result<Option<(Solved, Shape, Claim)>> {
        if !self.dialect.is_chased() {
            return Ok(None);
        }
        for (case, claim) in self.cases.iter().zip(self.claims(output)) {
            let solved = Solved::new(self.dialect, case)?;
            if claim != solved.claim(None)? {
                return Ok(Some((solved, case.board.shape(), claim)));
            }
        }
        Ok(None)
    }

    /// What an output says of each case, as far as it is well formed.
    fn claims(&self, mut output: &[u8]) -> Vec<Claim> {
        let mut printed = Printed::new(self.dialect, &mut output, Spacing::Free);
        let claim = |(index, case): (usize, &Case)| {
            printed.answer(case.board.shape(), index + 1, case.name(index).as_bytes()).ok()
        };
        self.cases.iter().enumerate().map_while(claim).collect()
    }
}

/// Tests of one case each, all different, and the same every time.
fn probes(dialect: &'static Dialect, failed: Shape) -> Result<Vec<Test>> {
    let (mut maker, allowed, mut cases) = (Maker::new(dialect, 0), dialect.shapes(), Vec::new());
    let sizes = PROBED_SIZES.into_iter().map(|(rows, columns)| Shape::grid(rows, columns));
    for shape in sizes.filter(|shape| allowed.contains(shape) && *shape != failed).chain([failed]) {
        for is_pressed in PRESSED {
            let places = (0..shape.places()).map(|place| shape.row_and_column(place));
            let presses = Vec::from_iter(places.map(|(row, column)| u8::from(is_pressed(row, column))));
            cases.push(dialect.solved_by(shape, &presses, 0)?);
        }
        for aim in AIMS {
            cases.push(maker.case(shape, aim)?);
        }
    }
    let mut probes =
        cases.into_iter().map(|case| Test::new(dialect, vec![case])).collect::<Result<Vec<_>>>()?;
    let mut seen = HashSet::new();
    probes.retain(|probe| seen.insert(probe.input().to_owned()));
    Ok(probes)
}
