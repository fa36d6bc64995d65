//! Tables of numbers, as programs and spreadsheets save them: a table of steps, or an adjacency matrix.
//!
//! A row is a line, a list in brackets, or the part of a line between slashes. A first row of words
//! names the columns, and a word before each row names the rows.

use std::cmp::Ordering;

use super::decimal;
use super::lines::Lines;
use super::reading::Remark;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::settings::admit_name;
use crate::wording::{clipped, counted};

/// A table without its zeros.
#[derive(Default)]
pub(super) struct Numbers {
    pub columns: usize,
    pub rows: Vec<NumberRow>,
    pub column_names: Option<Vec<String>>,
    pub row_names: Vec<String>,
    entries: u64,
}

pub(super) struct NumberRow {
    pub line: usize,
    /// Each with its column.
    pub entries: Vec<(usize, f64)>,
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with("sep=")
}

/// The fields of a line by itself.
pub(super) fn fields(line: &str) -> Vec<&str> {
    Splitter::default().split(line)
}

/// Splits the lines of one file into fields. Tabs, semicolons, bars or commas part them if a line has any,
/// and else spaces do. What stands in quotes or in brackets is one field.
#[derive(Default)]
pub(super) struct Splitter {
    /// The last line's separator, unless it was spaces, and its number of fields.
    pub last: Option<(char, usize)>,
}

impl Splitter {
    pub fn split<'t>(&mut self, line: &'t str) -> Vec<&'t str> {
        // A line that fits the one above is split like it, whatever else its names hold.
        if let Some((separator, count)) = self.last {
            let fields = split_at(line, Some(separator));
            if fields.len() == count && count > 1 {
                return fields;
            }
        }
        let parts_it =
            |mark: char| line.trim().contains(mark) && outside(line.trim()).any(|(_, c)| c == mark);
        let separator = ['\t', ';', '|', ','].into_iter().find(|&mark| parts_it(mark));
        let fields = split_at(line, separator);
        self.last = separator.map(|separator| (separator, fields.len()));
        fields
    }
}

/// The characters that are in no quotes and no brackets.
fn outside(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quoted) = (0usize, false);
    line.char_indices().filter(move |&(_, character)| {
        match character {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !quoted
    })
}

fn split_at(line: &str, separator: Option<char>) -> Vec<&str> {
    let cuts =
        outside(line).filter(|&(_, c)| separator.map_or(c.is_whitespace(), |separator| c == separator));
    let (mut fields, mut start) = (Vec::new(), 0);
    for (end, length) in cuts.map(|(at, c)| (at, c.len_utf8())).chain([(line.len(), 0)]) {
        fields.push(line[start..end].trim().trim_matches('"'));
        start = end + length;
    }
    // A sheet's margins are empty, and so are the gaps between spaces.
    let filled = fields.iter().position(|field| !field.is_empty()).unwrap_or(fields.len());
    fields.drain(..filled);
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields.retain(|field| separator.is_some() || !field.is_empty());
    fields
}

/// Refuses a line that ends inside quotes, as when a sheet's cell holds a line break.
pub(super) fn check_quotes(line: &str) -> Result<()> {
    if line.matches('"').count() % 2 == 1 {
        return Err(Error::invalid("a quote is not closed on this line"));
    }
    Ok(())
}

pub(super) fn number(field: &str) -> Option<f64> {
    match field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ if field.eq_ignore_ascii_case("true") => Some(1.0),
        _ if field.eq_ignore_ascii_case("false") => Some(0.0),
        _ => decimal::parse(&field.replace('−', "-").replace(',', ".")).filter(|number| number.is_finite()),
    }
}

pub(super) fn read(lines: &mut Lines, remarks: &mut Vec<Remark>) -> Result<Numbers> {
    let (mut table, mut line, mut open_list) = (Numbers::default(), String::new(), None::<String>);
    // The last line of words so far. It is the header if it is as long as the first row, and else a title.
    let mut words: Option<(usize, String)> = None;
    let (mut splitter, mut first_margin) = (Splitter::default(), None);
    while lines.next_filled(&mut line, is_comment)? {
        for row in rows_of(&line, &mut open_list).map_err(|error| lines.blame(&line, error))? {
            check_quotes(&row).map_err(|error| lines.blame(&line, error))?;
            let fields = splitter.split(&row);
            if fields.iter().all(|field| field.chars().all(|c| "-:".contains(c))) {
                continue;
            }
            if table.rows.is_empty() && is_words(&fields, &row) {
                remarks.extend(words.replace((lines.number, row.clone())).map(skipped));
                limits::at_most(remarks.len() as u64, limits::TITLES as u64, "lines of words")?;
                continue;
            }
            if let Some((at, header)) = words.take() {
                let names = self::fields(&header);
                // A corner may stand above the rows' names.
                let is_named = number(fields[0]).is_none() || fields.len() == names.len() + 1;
                let width = fields.len() - usize::from(is_named);
                match names.len().checked_sub(width) {
                    Some(corner @ 0..=1) if corner <= usize::from(is_named) => {
                        table.name_columns(&names[corner..]).map_err(|error| error.at_line(at))?
                    }
                    _ => remarks.push(skipped((at, header))),
                }
            }
            if ["total", "sum"].iter().any(|word| fields[0].eq_ignore_ascii_case(word)) {
                remarks.push(Remark::skipped(Some(lines.number), "a row of totals"));
                limits::at_most(remarks.len() as u64, limits::TITLES as u64, "lines of words")?;
                continue;
            }
            let margin = margin(&row);
            admit_gaps(&fields, margin, *first_margin.get_or_insert(margin))
                .and_then(|()| table.push(&fields, lines.number))
                .map_err(|error| lines.blame(&line, error))?;
        }
    }
    if open_list.is_some() || table.rows.is_empty() {
        return Err(
            Error::invalid("the text ends before a whole table of numbers").at_line(lines.number.max(1))
        );
    }
    Ok(table)
}

/// The empty fields before a row's first filled one.
fn margin(row: &str) -> usize {
    let is_edge = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let inner = row.trim_matches(is_edge);
    let before = &row[..row.len() - row.trim_start_matches(is_edge).len()];
    // Tabs may be an indent, unless they part the fields too, or there is just one field.
    let tabs_count = inner.contains('\t') || number(inner).is_some() && inner.len() <= 2;
    let is_separator = |c: char| matches!(c, ',' | ';') || c == '\t' && tabs_count;
    before.matches(is_separator).count()
}

/// Refuses a row that has an empty cell, or shows that the first row has. Dropping it would shift the others.
fn admit_gaps(fields: &[&str], margin: usize, first_margin: usize) -> Result<()> {
    let whose = match margin.cmp(&first_margin) {
        _ if fields.contains(&"") => "this row",
        Ordering::Greater => "this row",
        Ordering::Less => "the first row",
        Ordering::Equal => return Ok(()),
    };
    Err(Error::invalid(format!("a cell of {whose} is empty")).with_help("write 0 there"))
}

fn skipped((line, title): (usize, String)) -> Remark {
    Remark::title(line, &title)
}

/// Whether a row is a title or a header. One of numbers is a header only beside an empty corner, as pandas writes it.
pub(super) fn is_words(fields: &[&str], row: &str) -> bool {
    let counts_from = |first| fields.iter().zip(first..).all(|(field, count)| field.parse() == Ok(count));
    let is_numbered =
        row.starts_with([',', ';', '\t']) && fields.len() > 2 && (counts_from(0usize) || counts_from(1));
    let numbers = fields.iter().filter(|field| number(field).is_some()).count();
    is_numbered
        || numbers == 0
        || 2 * numbers <= fields.len() && number(fields[0]).is_none() && fields.len() != numbers + 1
}

/// The rows that end on this line. `open_list` is the start of one whose bracket is still open.
fn rows_of(line: &str, open_list: &mut Option<String>) -> Result<Vec<String>> {
    if open_list.is_none() && !line.contains(['[', ']', '{', '}']) {
        let has_slashes = !line.contains(char::is_alphabetic);
        return Ok(line.split(|c| c == '/' && has_slashes).map(String::from).collect());
    }
    let mut rows = Vec::new();
    for character in line.chars().chain([' ']) {
        match (character, &mut *open_list) {
            ('[' | '{', _) => *open_list = Some(String::new()),
            (']' | '}', _) => rows.extend(open_list.take()),
            (';', Some(row)) => rows.push(std::mem::take(row)),
            (_, Some(row)) => row.push(character),
            (_, None) => {}
        }
    }
    limits::at_most(
        open_list.as_ref().map_or(0, String::len) as u64,
        limits::HELD_BYTES as u64,
        "bytes in a row",
    )?;
    Ok(rows)
}

impl Numbers {
    fn name_columns(&mut self, names: &[&str]) -> Result<()> {
        self.column_names = Some(
            names.iter().map(|name| admit_name(name).map(|()| name.to_string())).collect::<Result<_>>()?,
        );
        Ok(())
    }

    fn push(&mut self, fields: &[&str], line: usize) -> Result<()> {
        let is_named = match (self.rows.is_empty(), &self.column_names) {
            (true, names) => {
                number(fields[0]).is_none()
                    || names.as_ref().is_some_and(|names| fields.len() == names.len() + 1)
            }
            (false, _) => !self.row_names.is_empty(),
        };
        let mut fields = fields.to_vec();
        if is_named {
            let name = fields.remove(0).trim_end_matches(':');
            admit_name(name)?;
            self.row_names.push(name.into());
        }
        // Digits alone on their row are run together, unless the rows above have one column.
        if let [run] = fields[..]
            && run.bytes().all(|byte| byte.is_ascii_digit())
            && self.columns != 1
        {
            fields = (0..run.len()).map(|at| &run[at..=at]).collect();
        }
        if !self.rows.is_empty() && fields.len() != self.columns {
            let found = counted(fields.len(), "number");
            return Err(Error::invalid(format!(
                "this row has {found}, but the rows above have {}",
                self.columns
            ))
            .with_help("write 0 in a cell that is empty"));
        }
        let mut entries = Vec::new();
        for (column, field) in fields.iter().enumerate() {
            let refusal = || {
                Error::invalid(format!(
                    "column {} has {:?}, which is not a number",
                    column + 1,
                    clipped(field)
                ))
            };
            entries.extend(Some((column, number(field).ok_or_else(refusal)?)).filter(|entry| entry.1 != 0.0));
        }
        (self.columns, self.entries) = (fields.len(), self.entries + entries.len() as u64);
        limits::at_most(self.entries, limits::HELD_WIRES, "numbers other than 0")?;
        limits::at_most(self.rows.len() as u64 + 1, limits::WIRED_CELLS, "rows")?;
        self.rows.push(NumberRow { line, entries });
        Ok(())
    }
}
