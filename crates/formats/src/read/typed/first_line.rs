//! Whether a text starts with a row, with a board's size, or with the number of boards.
//!
//! The row below tells: it is written as a first row is, or it is as wide as a size says.

use super::scanner::{Scanner, measure};
use crate::error::{ErrorExt, Result};
use crate::limits;
use crate::read::doubt::either;
use crate::read::reading::Remark;
use crate::read::table::{Item, Row, fields, unclear_blanks};
use crate::wording::{Setting, counted, phrase};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FirstLine {
    Row,
    Size,
    Count,
}

pub(super) fn read(scanner: &mut Scanner) -> Result<FirstLine> {
    let (ahead, options) = (&mut scanner.sheet.ahead, &scanner.options);
    let first = ahead.row(0)?.expect("a table has begun").excerpt();
    let (rows, columns) =
        match (first.size().filter(|_| scanner.sheet.head.label.is_none()), options.size_line) {
            (None, Some(true)) if !first.is_listed() => {
                return Err(first.error(phrase![
                    "this is not a size line, but ",
                    Setting::SizeLine,
                    " says yes"
                ]));
            }
            (None, _) | (_, Some(false)) => return Ok(FirstLine::Row),
            (Some(_), Some(true)) => return Ok(FirstLine::Size),
            (Some(size), None) => size,
        };
    if options.blank.is_none() && may_leave_off_empty(scanner, &first)? {
        return Err(unclear_blanks(&first));
    }
    let (ahead, options, mut below) = (&mut scanner.sheet.ahead, &scanner.options, 1);
    while below < limits::TITLES && ahead.row(below)?.is_some_and(|row| row.has_words) {
        below += 1;
    }
    let (own, row) = (measure(&first.text, options), ahead.row(below)?);
    let next = row.and_then(|row| measure(&row.text, options));
    let is_row = own.is_some_and(|own| own.is_of_digits()) && (row.is_none() || next == own);
    let (width, side) =
        (next.filter(|next| next.are_states).map(|next| next.width), row.and_then(Row::lone_number));
    // With many states, a count and a square's side are like a column, until the square's first row.
    if width == Some(1)
        && side > Some(1)
        && first.lone_number().is_some()
        && ahead.row(below + 1)?.and_then(|row| Some(measure(&row.text, options)?.width)) == side
    {
        return Ok(FirstLine::Count);
    }
    let mut is_size = width == Some(columns) || width == Some(rows.saturating_mul(columns));
    // Two lines of four cells are rather the rows of a counted board than one square of side 2, and a stray row.
    if is_size && width != Some(columns) && first.lone_number().is_some() {
        is_size = ahead.row(below + 1)?.is_none_or(|row| measure(&row.text, options) != next);
    }
    let is_as_wide =
        next.zip(own).is_some_and(|(next, own)| next.is_packed && next.are_states && next.width == own.width);
    Ok(match (is_row, is_size) {
        (true, true) if sizes_fit(scanner)? => {
            let question = "whether this line is the board's size or its first row";
            return Err(first.unclear(question, either(Setting::SizeLine, "yes", "no")));
        }
        (true, _) => FirstLine::Row,
        (false, true) => FirstLine::Size,
        _ if first.lone_number().is_some() && next.is_some() && !is_as_wide => FirstLine::Count,
        // Nothing fits, and this only chooses the error: a first row with a wrong digit is blamed as a row.
        _ if own
            .is_some_and(|own| own.is_of_digits() || own.is_packed && own.width > 1 && own.are_digits) =>
        {
            FirstLine::Row
        }
        _ => FirstLine::Size,
    })
}

/// Whether the first line may be a row of a sheet that has empty fields, and writes no cell as off.
fn may_leave_off_empty(scanner: &mut Scanner, first: &Row) -> Result<bool> {
    let (ahead, options) = (&mut scanner.sheet.ahead, &scanner.options);
    let has_empty = |row: &Row| {
        let cut = fields::cut(&row.text, fields::delimiter_of(&row.text, options));
        cut.is_ok_and(|cut| cut.iter().any(|field| field.is_empty()))
    };
    let may_be_row = |row: &Row| measure(&row.text, options).is_some_and(|own| own.is_of_digits());
    if !may_be_row(first) || !has_empty(first) && !ahead.row(1)?.is_some_and(has_empty) {
        return Ok(false);
    }
    for index in 0..limits::LOOKAHEAD {
        match ahead.item(index)? {
            Some(Item::Row(row)) if row.has_words => {}
            Some(Item::Row(row)) if row.text.contains(['0', '.']) => return Ok(false),
            // A count stands above a size line.
            Some(Item::Row(row)) if row.size().is_some() && !may_be_row(row) => return Ok(false),
            Some(_) => {}
            None => break,
        }
    }
    Ok(true)
}

/// Whether size lines would account for all the rows ahead.
fn sizes_fit(scanner: &mut Scanner) -> Result<bool> {
    let mut left = 0;
    for index in 0..limits::LOOKAHEAD {
        match scanner.sheet.ahead.item(index)? {
            Some(Item::Row(row)) if !row.has_words => match (left, row.size()) {
                (0, Some((rows, _))) => left = rows,
                (0, None) => return Ok(false),
                _ => left -= 1,
            },
            Some(Item::Row(_) | Item::Gap { .. }) => {}
            Some(Item::End) | None => return Ok(left == 0),
        }
    }
    Ok(true)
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
        let error = self.line.error(format!("this line says {}, but {found}", counted(self.boards, "board")));
        Err(error.with_help(phrase!["if it is no count, remove it and give the ", Setting::Size]))
    }
}
