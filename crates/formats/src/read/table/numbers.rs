//! A table read as numbers: a table of steps, or an adjacency matrix.

use std::rc::Rc;

use super::fields::tokens;
use super::row::Row;
use super::sheet::{Next, Sheet, unclear_blanks};
use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::source::Source;
use crate::settings::{Blank, Settings};
use crate::wording::{Setting, clipped, counted, phrase};

pub(in crate::read) fn number(field: &str) -> Option<f64> {
    match field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ if field.eq_ignore_ascii_case("true") => Some(1.0),
        _ if field.eq_ignore_ascii_case("false") => Some(0.0),
        [b'A'..=b'z', ..] => None,
        _ if field.contains([',', '−']) => number(&field.replace('−', "-").replace(',', ".")),
        // Digits that are run together may be too many for a float.
        bytes => field
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite() || bytes.iter().all(u8::is_ascii_digit)),
    }
}

/// Names and numbers.
pub(in crate::read) struct Numeric;

impl Vocabulary for Numeric {
    fn is_value(&self, field: &str) -> bool {
        number(field).is_some()
    }

    fn has_words(&self, line: &str) -> bool {
        let is_plain = |byte: u8| byte.is_ascii_digit() || b" \t,;|./".contains(&byte);
        let is_word = |token: &str| !token.is_empty() && !self.is_value(token);
        !line.bytes().all(is_plain)
            && line
                .split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '/' | '"'))
                .any(is_word)
    }

    /// A slash may be part of a name, so it parts only rows of one length.
    fn row_separator(&self, line: &str, _: bool) -> Option<char> {
        let (first, _) = line.split_once('/')?;
        let width = tokens(first).count();
        let mut rows = line.trim_end().trim_end_matches('/').split('/');
        rows.all(|row| tokens(row).count() == width).then_some('/')
    }

    fn takes_names(&self) -> bool {
        true
    }
}

/// The sheet of a text of names and numbers.
pub(in crate::read) fn sheet<'a>(input: Source<'a>, settings: &Settings) -> Sheet<'a> {
    Sheet::new(input, Rc::new(Numeric), settings.header, settings.blank == Some(Blank::Off))
}

/// A table without its zeros.
#[derive(Default)]
pub(in crate::read) struct Numbers {
    pub columns: usize,
    /// Each number with its column.
    pub rows: Vec<Vec<(usize, f64)>>,
    /// Where each row stands.
    pub lines: Vec<usize>,
    pub column_names: Option<Vec<String>>,
    pub row_names: Option<Vec<String>>,
    pub first: Row,
    /// The first row's fields as they are written.
    pub first_fields: Vec<String>,
    entries: u64,
}

impl Numbers {
    /// The one table of a text. With `is_sized`, a heading that counts up is left to be a row.
    pub fn read(sheet: &mut Sheet, is_sized: bool) -> Result<Self> {
        if !sheet.start(is_sized)? {
            return Err(Error::invalid("there is no table of numbers here"));
        }
        let mut table = Self { column_names: sheet.head.names.clone(), ..Self::default() };
        table.push(sheet)?;
        loop {
            match sheet.skip_gaps()? {
                Next::Row => table.push(sheet)?,
                Next::Words => {
                    let (title, row) = (sheet.pop_line()?.expect("it is next"), sheet.row.text.clone());
                    sheet.skip_title(&title, &row)?;
                    limits::at_most(sheet.remarks.len() as u64, limits::FILLER as u64, "lines of words")?;
                }
                Next::Gap | Next::End | Next::Nothing => break,
            }
        }
        if sheet.has_margins
            && table.column_names.is_none()
            && table.entries == (table.rows.len() * table.columns) as u64
        {
            return Err(unclear_blanks(&table.first));
        }
        sheet.admit_end()?;
        Ok(table)
    }

    fn push(&mut self, sheet: &mut Sheet) -> Result<()> {
        sheet.take()?;
        let row = sheet.row.excerpt();
        let (label, mut fields) = sheet.values()?;
        // Digits alone on their row are run together, unless there is one column.
        let is_column = self.columns == 1 || self.column_names.as_ref().is_some_and(|names| names.len() == 1);
        if let [run] = &fields[..]
            && run.bytes().all(|byte| byte.is_ascii_digit())
            && !is_column
        {
            fields = run.chars().map(|digit| digit.to_string().into()).collect();
        }
        if fields.is_empty() {
            return Err(row.error("this row has no numbers"));
        } else if self.rows.is_empty() {
            (self.columns, self.first) = (fields.len(), row.clone());
            self.first_fields = fields.iter().map(|field| field.to_string()).collect();
        } else if fields.len() != self.columns {
            let (found, above) = (counted(fields.len(), "number"), self.columns);
            let error = Error::invalid(format!("this row has {found}, but the rows above have {above}"));
            let help = phrase!["if each line lists a button's cells, give the file with ", Setting::Turns];
            return Err(row.blame(error.with_help(help)));
        }
        let mut entries = Vec::new();
        for (column, field) in fields.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
            let refusal = || format!("column {} has {:?}, which is not a number", column + 1, clipped(field));
            let number = number(field).ok_or_else(|| row.error(refusal()))?;
            entries.extend((number != 0.0).then_some((column, number)));
        }
        self.entries += entries.len() as u64;
        limits::at_most(self.entries, limits::HELD_WIRES, "numbers other than 0")?;
        limits::at_most(self.rows.len() as u64 + 1, limits::WIRED_CELLS, "rows")?;
        label.into_iter().for_each(|label| self.row_names.get_or_insert_default().push(label));
        self.rows.push(entries);
        self.lines.push(row.line);
        Ok(())
    }

    pub fn get(&self, row: usize, column: usize) -> f64 {
        let entries = &self.rows[row];
        entries.binary_search_by_key(&column, |entry| entry.0).map_or(0.0, |at| entries[at].1)
    }
}
