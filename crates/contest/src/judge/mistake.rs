//! The usual mistakes in an entry that chases every first row, and what an entry with each would print.

use super::case::Case;
use super::dialect::{Dialect, Layout, Reply, Size};
use super::printed::Claim;
use crate::error::Result;
use crate::puzzle::{Board, BoardExt, Goal, Shape, ShapeExt};
use crate::solver::Solver;
use crate::wording::counted;

/// An entry that solves nothing beyond a press or two has some other fault than its infinity.
pub(super) const LEAST_INFINITY: u64 = 3;

/// Which bit of the loop's counter is column 1. Reading order needs the high one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColumnOne {
    High,
    Low,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    /// The size is read as columns, then rows.
    SidesSwapped,
    /// The loop counts to 2^rows.
    CountsByRows(ColumnOne),
    /// The loop counts to 2^(columns - 1).
    CountsHalf(ColumnOne),
    /// The loop stops one short, on boards of at least this width.
    SkipsLast(usize),
    /// The loop starts at 1.
    SkipsFirst,
    /// A count of 0 stands for none found.
    ZeroIsNone,
    /// The best count starts at the number of cells.
    InfinityIsCells,
    /// It starts at this number.
    Infinity(u64),
    /// The first solution that is met is printed.
    FirstFound(ColumnOne),
    LowBit,
    LastOfEquals,
    /// Only this goal is tried.
    OneColour(u8),
    FirstRowUncounted,
}

/// A case with all its solutions, from which an entry picks one.
pub(super) struct Solved {
    dialect: &'static Dialect,
    board: Board,
    /// For each colour that may be the goal, in reading order.
    solutions: Vec<Vec<Vec<u8>>>,
}

impl Dialect {
    /// Whether the usual entry is a chase of every first row.
    pub fn is_chased(&self) -> bool {
        matches!(self.layout, Layout::Grid { .. }) && matches!(self.reply, Reply::Grid | Reply::Fewest)
    }
}

impl Solved {
    pub fn new(dialect: &'static Dialect, case: &Case) -> Result<Self> {
        let solver = Solver::new(&dialect.rules(case.board.shape(), &[])?);
        let mut solutions = Vec::new();
        for goal in (0..=u8::from(dialect.either_colour)).map(Goal::State) {
            let all = solver.all_solutions(&case.board, &goal)?;
            solutions
                .push(all.map(|one| Ok(one?.presses().place_values().to_bytes())).collect::<Result<_>>()?);
        }
        Ok(Self { dialect, board: case.board.clone(), solutions })
    }

    /// What an entry prints that has this mistake and no other.
    pub fn claim(&self, mistake: Option<Mistake>) -> Result<Claim> {
        if mistake == Some(Mistake::SidesSwapped) {
            let (rows, columns) = self.board.shape().extent();
            let misread = Board::new(Shape::grid(columns, rows), self.board.values())?;
            return Self::new(self.dialect, &Case::new(misread))?.claim(None);
        }
        Ok(match self.pick(mistake) {
            None => Claim::Impossible,
            Some((_, presses)) if self.dialect.reply == Reply::Grid => Claim::Presses(presses.into()),
            Some((count, _)) => Claim::Count(count),
        })
    }

    pub fn fewest(&self) -> Option<u64> {
        self.pick(None).map(|(fewest, _)| fewest)
    }

    /// The solution that such an entry ends with, and its count as the entry has it.
    fn pick(&self, mistake: Option<Mistake>) -> Option<(u64, &[u8])> {
        use {ColumnOne::*, Mistake::*};
        let (rows, columns) = self.board.shape().extent();
        let uncounted = if mistake == Some(FirstRowUncounted) { columns } else { 0 };
        let count = |presses: &[u8]| presses[uncounted..].iter().map(|&times| u64::from(times)).sum::<u64>();
        let is_met = |presses: &&[u8]| match mistake {
            Some(CountsByRows(High)) => !presses[..columns.saturating_sub(rows)].contains(&1),
            Some(CountsByRows(Low)) => !presses[rows.min(columns)..columns].contains(&1),
            Some(CountsHalf(High)) => presses[0] == 0,
            Some(CountsHalf(Low)) => presses[columns - 1] == 0,
            Some(SkipsLast(width)) => columns < width || presses[..columns].contains(&0),
            Some(SkipsFirst) => presses[..columns].contains(&1),
            Some(InfinityIsCells) => presses.contains(&0),
            Some(Infinity(infinity)) => count(presses) < infinity,
            _ => true,
        };
        let mut kept = Vec::new();
        for (solutions, colour) in self.solutions.iter().zip(0..) {
            let mut met = Vec::from_iter(solutions.iter().map(Vec::as_slice).filter(is_met));
            if let Some(LowBit | CountsByRows(Low) | CountsHalf(Low) | FirstFound(Low)) = mistake {
                met.sort_by(|a, b| a[..columns].iter().rev().cmp(b[..columns].iter().rev()));
            }
            match mistake {
                Some(OneColour(tried)) if tried != colour => met.clear(),
                Some(FirstFound(_)) => met.truncate(1),
                Some(LastOfEquals) => met.reverse(),
                _ => {}
            }
            kept.extend(met.into_iter().map(|presses| (count(presses), presses)));
        }
        let best = kept.into_iter().min_by_key(|&(count, _)| count);
        best.filter(|&(count, _)| count > 0 || mistake != Some(ZeroIsNone))
    }

    /// The mistakes that an entry for this problem can make. Those with a threshold take it from this case.
    pub fn suspects(&self) -> Vec<Mistake> {
        use {ColumnOne::*, Mistake::*};
        let columns = self.board.shape().extent().1;
        let mut suspects = vec![
            SkipsLast(columns),
            SkipsFirst,
            CountsHalf(High),
            CountsHalf(Low),
            ZeroIsNone,
            InfinityIsCells,
            FirstFound(High),
            FirstFound(Low),
        ];
        suspects.extend(self.fewest().filter(|&fewest| fewest >= LEAST_INFINITY).map(Infinity));
        if matches!(self.dialect.layout, Layout::Grid { size: Size::RowsAndColumns { .. }, .. }) {
            suspects.push(SidesSwapped);
        }
        if self.dialect.either_colour {
            suspects.extend([OneColour(0), OneColour(1)]);
        }
        if self.dialect.reply == Reply::Grid {
            suspects.extend([LowBit, LastOfEquals, CountsByRows(High), CountsByRows(Low)]);
        }
        suspects.push(FirstRowUncounted);
        suspects
    }

    /// The mistake, how it spoils this case, and its cure.
    pub fn describe(&self, mistake: Mistake) -> String {
        let (rows, columns) = self.board.shape().extent();
        let (fewest, best) = self.pick(None).unwrap_or_default();
        let first_row = Vec::from_iter(best.iter().take(columns).map(u8::to_string)).join(" ");
        match mistake {
            Mistake::SidesSwapped => format!(
                "rows for columns. This is the output for a board of {columns} x {rows}, but the input gives the rows \
                 first"
            ),
            Mistake::CountsByRows(_) => format!(
                "rows for columns. The answer's first row is {first_row}, and a loop to 1 << {rows} never gets \
                 there. It must count to 1 << {columns}, the number of columns"
            ),
            Mistake::SkipsLast(_) => format!(
                "the last first row is skipped. The answer's first row is {first_row}, so the loop must include \
                 (1 << {columns}) - 1"
            ),
            Mistake::CountsHalf(_) => format!(
                "only half of the first rows are tried. The answer's first row is {first_row}, so the loop must count \
                 to 1 << {columns}"
            ),
            Mistake::SkipsFirst => format!(
                "the empty first row is skipped. The answer's first row is {first_row}, so the loop must start at 0"
            ),
            Mistake::ZeroIsNone => {
                "0 stands for \"none found\", but this board needs 0 presses. Mark that with a flag or a large number"
                    .into()
            }
            Mistake::InfinityIsCells | Mistake::Infinity(_) => format!(
                "too small an infinity. This board needs {}, and an answer may press every cell, so start the best \
                 count above rows times columns",
                counted(fewest, "press")
            ),
            Mistake::FirstFound(_) => format!(
                "the first solution found is printed. A later first row, {first_row}, takes fewer presses, so try \
                 them all"
            ),
            Mistake::LowBit => {
                "column 1 is the low bit, so first rows are not tried in reading order. Make it the high bit".into()
            }
            Mistake::LastOfEquals => "the last of equal counts is kept. Compare with < and not <=".into(),
            Mistake::OneColour(colour) => {
                let Layout::Grid { alphabet, .. } = self.dialect.layout else { unreachable!("a chase has a grid") };
                let [tried, other] = [colour, 1 - colour].map(|state| char::from(alphabet.0[usize::from(state)]));
                format!("only all {tried} is tried as the goal, but all {other} takes fewer. Try both colours")
            }
            Mistake::FirstRowUncounted => {
                format!("the presses of the first row, {first_row}, are left out of the count")
            }
        }
    }
}
