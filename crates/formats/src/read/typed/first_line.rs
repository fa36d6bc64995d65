//! Whether a text starts with a row, with a board's size, or with the number of boards.
//!
//! Each reading of the first line is followed down the rows, until at most one still fits.

use super::scanner::{Measure, Scanner, measure};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::reading::Remark;
use crate::read::table::{Form, Item, Row, size_of};
use crate::wording::{Setting, SettingExt, counted, phrase};

/// What the first line is. Of two that fit a whole text, a count is the less likely.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FirstLine {
    Row,
    Size,
    /// The number of boards, each of which has a size line.
    CountOfSized,
    Count,
}

/// What a reading expects next.
#[derive(Clone, Copy, PartialEq)]
enum Expect {
    /// A row that is written as this one is.
    Like(Measure),
    /// The first row below a count, and then more as wide.
    Width(Option<usize>),
    Size,
    Rows {
        left: usize,
        columns: usize,
        cells: Option<usize>,
    },
}

impl Expect {
    fn board((rows, columns): (usize, usize)) -> Self {
        Self::Rows { left: rows, columns, cells: rows.checked_mul(columns) }
    }

    /// What it expects after this row, if the row fits.
    fn after(self, row: &Row, cells: Option<Measure>) -> Option<Self> {
        if self == Self::Size {
            return row.size().map(Self::board);
        }
        let cells = cells.filter(|cells| cells.are_states)?;
        match self {
            Self::Like(first) => (cells == first).then_some(self),
            Self::Width(width) => {
                width.is_none_or(|width| width == cells.width).then_some(Self::Width(Some(cells.width)))
            }
            // All the cells may stand on one line.
            Self::Rows { cells: Some(all), .. } if all == cells.width => Some(Self::Size),
            Self::Rows { left: 1, columns, .. } if columns == cells.width => Some(Self::Size),
            Self::Rows { left, columns, .. } if columns == cells.width => {
                Some(Self::Rows { left: left - 1, columns, cells: None })
            }
            Self::Rows { .. } | Self::Size => None,
        }
    }
}

pub(super) fn read(scanner: &mut Scanner) -> Result<FirstLine> {
    if scanner.sheet.head.label.is_some() || scanner.options.size_line == Some(false) {
        return Ok(FirstLine::Row);
    }
    split_off_size(scanner)?;
    let (ahead, options) = (&mut scanner.sheet.ahead, &scanner.options);
    let first = ahead.row(0)?.expect("a table has begun");
    let size = match (first.size(), options.size_line) {
        (None, Some(true)) if !first.is_listed() => {
            let message = phrase!["this is not a size line, but ", Setting::SizeLine, " says yes"];
            return Err(first.blame(Error::invalid(message)));
        }
        (None, _) => return Ok(FirstLine::Row),
        (Some(_), Some(_)) => return Ok(FirstLine::Size),
        (Some(size), None) => size,
    };
    let (first, own) = (first.excerpt(), measure(&first.text, options));
    let (as_row, is_lone) =
        (own.filter(|own| own.are_states && own.are_digits), first.lone_number().is_some());
    let mut readings = Vec::from_iter(as_row.map(|own| (FirstLine::Row, Expect::Like(own))));
    readings.push((FirstLine::Size, Expect::board(size)));
    if is_lone {
        readings.extend([(FirstLine::CountOfSized, Expect::Size), (FirstLine::Count, Expect::Width(None))]);
    }
    let mut rows = 0;
    for index in 1..limits::LOOKAHEAD {
        if readings.len() < 2 && rows > 0 {
            break;
        }
        let row = match ahead.item(index)? {
            Some(Item::Row(row)) if !row.has_words => row,
            Some(Item::End) if first.form == Form::Part => break,
            // A board that is typed on a line follows a count, or else a board of one row.
            Some(Item::End) if rows == 0 && as_row.is_some_and(|own| own.width > 2) => {
                return Ok(FirstLine::Row);
            }
            Some(Item::End) => {
                readings.retain(|&(line, _)| line != FirstLine::Row);
                continue;
            }
            // Rows that end at a blank line may be waiting for their answer.
            Some(Item::Gap { .. }) if index == rows + 1 && rows > 0 && readings[0].0 == FirstLine::Row => {
                readings.retain(|(line, _)| matches!(line, FirstLine::Row | FirstLine::Size));
                continue;
            }
            Some(_) => continue,
            None => break,
        };
        let cells = measure(&row.text, options);
        // Rows as wide as the line are more of its kind, and rows as wide as its number are a square's.
        let is_no_count = cells.is_some_and(|cells| {
            [1, size.0].contains(&cells.width)
                || own.is_some_and(|own| own.width == cells.width) && row.form == Form::Line
        });
        readings.retain_mut(|(line, expected)| {
            let next = expected.after(row, cells).filter(|_| !(*line == FirstLine::Count && is_no_count));
            *expected = next.unwrap_or(*expected);
            next.is_some()
        });
        rows += 1;
    }
    if readings.len() > 1 && rows < limits::LOOKAHEAD / 2 {
        let is_whole = |(_, expected): &(FirstLine, Expect)| !matches!(expected, Expect::Rows { .. });
        readings.retain(|reading| is_whole(reading) && (rows > 0 || reading.0 == FirstLine::Row));
    }
    match readings[..] {
        [(FirstLine::Row, _), (FirstLine::Size, _), ..] => {
            let error = Error::invalid("cannot tell whether this line is the board's size or its first row");
            let help =
                phrase!["say so with ", Setting::SizeLine.with("yes"), " or ", Setting::SizeLine.with("no")];
            Err(first.blame(error.with_help(help)))
        }
        [(line, _), ..] => Ok(line),
        // Nothing fits, and this only chooses the error: a first row with a wrong digit is blamed as a row.
        [] if as_row.is_some() || own.is_some_and(|own| own.is_packed && own.width > 1 && own.are_digits) => {
            Ok(FirstLine::Row)
        }
        [] => Ok(FirstLine::Size),
    }
}

/// Puts a size that shares its line with all the cells, as in `2 2 1 0 0 1`, on a line of its own.
fn split_off_size(scanner: &mut Scanner) -> Result<()> {
    let (ahead, options) = (&mut scanner.sheet.ahead, &scanner.options);
    let Some(first) = ahead.row(0)?.filter(|row| !row.is_listed()) else { return Ok(()) };
    let text = first.text.trim_start();
    let Some((end, _)) = text.match_indices([' ', '\t']).nth(1) else { return Ok(()) };
    let Some((rows, columns)) = size_of(&text[..end]) else {
        return Ok(());
    };
    let is_size = options.size_line == Some(true)
        || measure(&text[..end], options).is_some_and(|size| !size.are_states);
    if is_size
        && measure(&text[end..], options).is_some_and(|cells| Some(cells.width) == rows.checked_mul(columns))
    {
        let at = first.text.len() - text.len() + end;
        ahead.split_row(at);
    }
    Ok(())
}

/// A line that says how many boards follow.
pub(super) struct Count {
    pub line: Row,
    pub boards: usize,
}

impl Count {
    pub fn new(line: Row, scanner: &mut Scanner) -> Self {
        let boards = line.lone_number().unwrap_or_default();
        scanner.sheet.remarks.push(Remark::at(line.line, format!("read {boards} as the number of boards")));
        Self { line, boards }
    }

    /// Refuses a text that has another number of boards, when `done` have been read and `more` follow or not.
    pub fn check(&self, done: usize, more: bool) -> Result<()> {
        let found = match (done == self.boards, more) {
            (true, true) => "more follow".into(),
            (false, false) => format!("the text holds {done}"),
            _ => return Ok(()),
        };
        let error = Error::invalid(format!("this line says {}, but {found}", counted(self.boards, "board")));
        Err(self
            .line
            .blame(error.with_help(phrase!["if it is no count, remove it and give the ", Setting::Size])))
    }
}
