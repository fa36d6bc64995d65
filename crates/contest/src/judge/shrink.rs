//! Makes a failing test as small as it can be while it still fails.
//!
//! Small edits come first: drop a case, a row, a column or a link; clear a cell; undo a press. But
//! which boards are impossible, or have ties, changes with the size, so the edits can stick far from
//! the smallest failure. So fresh boards of every small size are tried too.

use std::collections::HashSet;
use std::ops::Range;

use super::answer::Answerer;
use super::case::Case;
use super::dialect::{Dialect, Layout};
use super::machine;
use super::maker::{AIMS, Maker};
use super::plan::SMALL_CELLS;
use super::test::Test;
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Goal, Presses, Shape, ShapeExt};

impl Test {
    /// Looks for a smaller test on which a program still fails, and returns the smallest found.
    ///
    /// `fails` runs the program on a smaller test and says whether it failed, or gives `None` to end
    /// the search. The result is the last test for which it said `Some(true)`, or else this one.
    ///
    /// ```
    /// let problem: fliptile::judge::Problem = "fliptile".parse()?;
    /// let tests = problem.tests(7, 50)?;
    /// let is_impossible = |test: &fliptile::judge::Test| test.expected() == "IMPOSSIBLE\n";
    ///
    /// let large = tests.iter().rfind(|test| is_impossible(test)).unwrap();
    /// let small = large.shrink(|test| Some(is_impossible(test)))?;
    /// assert!(["1 x 2", "2 x 1"].contains(&&*small.to_string()));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if the solver fails on a case within the problem's limits, which would be a bug.
    pub fn shrink(&self, mut fails: impl FnMut(&Self) -> Option<bool>) -> Result<Self> {
        let mut search =
            Search { best: self.clone(), tried: HashSet::new(), fails: &mut fails, ended: false };
        search.edit()?;
        search.try_fresh_boards()?;
        search.edit()?;
        Ok(search.best)
    }
}

struct Search<'a> {
    best: Test,
    tried: HashSet<String>,
    fails: &'a mut dyn FnMut(&Test) -> Option<bool>,
    ended: bool,
}

impl Search<'_> {
    /// Keeps these cases as the best if they are allowed, smaller, and fail too.
    fn improves(&mut self, cases: Vec<Case>) -> Result<bool> {
        if self.ended || !cases.iter().all(|case| self.best.dialect.allows(case)) {
            return Ok(false);
        }
        let test = Test::new(self.best.dialect, cases)?;
        if test.bulk() >= self.best.bulk() || !self.tried.insert(test.input().to_owned()) {
            return Ok(false);
        }
        let failed = (self.fails)(&test);
        self.ended = failed.is_none();
        if failed == Some(true) {
            self.best = test;
        }
        Ok(failed == Some(true))
    }

    fn edit(&mut self) -> Result<()> {
        while !self.ended && self.edit_once()? {}
        Ok(())
    }

    fn edit_once(&mut self) -> Result<bool> {
        let cases = self.best.cases.clone();
        for dropped in runs(cases.len()).filter(|run| run.len() < cases.len()) {
            if self.improves(without(&cases, &dropped))? {
                return Ok(true);
            }
        }
        for (index, case) in cases.iter().enumerate() {
            for edited in self.best.dialect.edits(case)? {
                let mut cases = cases.clone();
                cases[index] = edited;
                if self.improves(cases)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn try_fresh_boards(&mut self) -> Result<()> {
        let dialect = self.best.dialect;
        let (mut maker, cells) = (Maker::new(dialect, 0), self.best.bulk().0);
        for shape in dialect.shapes().into_iter().filter(|shape| shape.places() < cells.min(SMALL_CELLS + 1))
        {
            for aim in AIMS.into_iter().chain(AIMS) {
                if self.ended || self.improves(vec![maker.case(shape, aim)?])? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl Dialect {
    /// Cases that are a little simpler than this one, the boldest first.
    fn edits(&'static self, case: &Case) -> Result<Vec<Case>> {
        let shape = case.board.shape();
        let mut edits = Vec::new();
        let presses = match self.layout {
            Layout::Grid { .. } | Layout::Clocks => self.some_presses(case)?,
            Layout::Edges { .. } | Layout::Switches { .. } | Layout::Machine => None,
        };
        for cut in Cut::all(self, shape) {
            edits.push(cut.case(case, self.layout));
            // Cutting the presses instead of the cells keeps the board solvable.
            if let Some(presses) = &presses {
                edits.push(self.solved_by(cut.left, &cut.field(presses.place_values()).to_bytes(), 0)?);
            }
        }
        for dropped in runs(case.links.len()) {
            edits.push(Case { links: without(&case.links, &dropped), ..case.clone() });
        }
        if !matches!(self.layout, Layout::Edges { .. }) {
            edits.extend(
                clearings(case.board.place_values())
                    .map(|cells| Case { board: Board::of(cells), ..case.clone() }),
            );
        }
        if let Goal::Board(goal) = &case.goal {
            edits.extend(
                clearings(goal.place_values())
                    .map(|cells| Case { goal: Goal::Board(Board::of(cells)), ..case.clone() }),
            );
        }
        for fewer in presses.iter().flat_map(|presses| clearings(presses.place_values())) {
            edits.push(self.solved_by(shape, &fewer.to_bytes(), 0)?);
        }
        edits.extend(lower_counters(case).map(|counters| Case { counters, ..case.clone() }));
        edits.push(Case { name_length: 0, ..case.clone() });
        Ok(edits)
    }

    fn some_presses(&'static self, case: &Case) -> Result<Option<Presses>> {
        Ok(Answerer::new(self).solve(case)?.solution().map(|solution| solution.presses().clone()))
    }
}

/// Rows and columns to remove, and the shape that is left. The vertices of a graph are columns.
struct Cut {
    rows: Range<usize>,
    columns: Range<usize>,
    left: Shape,
}

impl Cut {
    fn all(dialect: &Dialect, shape: Shape) -> Vec<Self> {
        let ((height, width), allowed) = (shape.extent(), dialect.shapes());
        // All but the first line is the boldest cut, and the one that most often settles it.
        let lines = |side: usize| std::iter::once(1..side).chain(runs(side)).filter(|run| !run.is_empty());
        let cuts = (lines(height).map(|rows| (rows, 0..0)))
            .chain(lines(width).map(|columns| (0..0, columns)))
            .chain(lines(height.min(width)).map(|both| (both.clone(), both)));
        cuts.filter_map(|(rows, columns)| {
            let extent = (height - rows.len(), width - columns.len());
            allowed.iter().find(|shape| shape.extent() == extent).map(|&left| Self { rows, columns, left })
        })
        .collect()
    }

    fn field(&self, field: &PlaceValues) -> PlaceValues {
        let (values, width) = (field.to_bytes(), field.shape().extent().1);
        let rows = without(&values.chunks(width).collect::<Vec<_>>(), &self.rows);
        PlaceValues::from_bytes(
            self.left,
            rows.into_iter().flat_map(|row| without(row, &self.columns)).collect(),
            None,
        )
    }

    fn case(&self, case: &Case, layout: Layout) -> Case {
        let renumber = |vertex: usize| match vertex {
            _ if vertex < self.columns.start => Some(vertex),
            _ => (vertex >= self.columns.end).then(|| vertex - self.columns.len()),
        };
        // A machine's buttons are numbered apart from its lights.
        let source =
            |from: usize| if matches!(layout, Layout::Machine) { Some(from) } else { renumber(from) };
        Case {
            board: Board::of(self.field(case.board.place_values())),
            goal: match &case.goal {
                Goal::Board(goal) => Goal::Board(Board::of(self.field(goal.place_values()))),
                other => other.clone(),
            },
            links: case.links.iter().filter_map(|&(from, to)| source(from).zip(renumber(to))).collect(),
            counters: case
                .counters
                .iter()
                .zip(0..)
                .filter_map(|(&value, at)| renumber(at).map(|_| value))
                .collect(),
            name_length: case.name_length,
        }
    }
}

/// A machine's counters with one button pressed less often, the boldest first.
fn lower_counters(case: &Case) -> impl Iterator<Item = Vec<u32>> {
    let links = if case.counters.is_empty() { &[][..] } else { &case.links };
    machine::buttons(links).flat_map(move |lights| {
        let most = lights.iter().map(|&light| case.counters[light]).min().unwrap_or(0);
        let drops = std::iter::successors(Some(most), |drop| Some(drop / 2)).take_while(|&drop| drop > 0);
        drops.map(move |drop| {
            let mut counters = case.counters.clone();
            lights.iter().for_each(|&light| counters[light] -= drop);
            counters
        })
    })
}

/// The field with each run of its non-zero places cleared.
fn clearings(field: &PlaceValues) -> impl Iterator<Item = PlaceValues> {
    let places: Vec<usize> = field.nonzero().map(|(place, _)| place).collect();
    runs(places.len()).map(move |run| {
        let mut values = field.to_bytes();
        places[run].iter().for_each(|&place| values[place] = 0);
        PlaceValues::from_bytes(field.shape(), values, None)
    })
}

/// The whole of `0..length`, then its halves, then its quarters, and so on down to single items.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let steps = std::iter::successors(Some(length.max(1)), |&step| (step > 1).then(|| step.div_ceil(2)));
    steps.flat_map(move |step| (0..length).step_by(step).map(move |start| start..length.min(start + step)))
}

fn without<T: Clone>(items: &[T], dropped: &Range<usize>) -> Vec<T> {
    [&items[..dropped.start], &items[dropped.end..]].concat()
}
