//! Takes a text a row at a time, and turns each row into codes.

use std::rc::Rc;

use super::alphabet::Alphabet;
use super::cells::{self, Symbol};
use super::options::Options;
use crate::error::Result;
use crate::read::doubt;
use crate::read::source::Source;
use crate::read::store::Store;
use crate::read::table::{Next, Row, Sheet, Vocabulary, fields, unclear_blanks};
use crate::settings::Blank;
use crate::wording::{Setting, phrase};

pub(super) struct Scanner<'a> {
    pub sheet: Sheet<'a>,
    pub options: Options,
    pub alphabet: Alphabet,
    /// Of the row last taken.
    pub codes: Vec<u8>,
    /// Of the last row that was cut into fields, as each board's first is.
    symbols: Vec<Symbol>,
    /// The rows of this board so far, and their labels.
    rows: usize,
    labels: Vec<String>,
    /// While no cell has been off: its first row, and whether another has its spaces elsewhere.
    lit_row: Option<Row>,
    is_uneven: bool,
}

/// What a row would be as cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Measure {
    pub width: usize,
    /// Whether each of its numbers is a state.
    pub are_states: bool,
    /// Whether its cells could stand beside digits.
    pub are_digits: bool,
    pub is_packed: bool,
}

impl Measure {
    /// Whether it could be a row of a board that is written in digits.
    pub fn is_of_digits(self) -> bool {
        self.are_states && self.are_digits
    }
}

impl<'a> Scanner<'a> {
    pub fn new(input: Source<'a>, options: Options) -> Self {
        Self {
            sheet: Sheet::new(input, Rc::new(options.clone()), options.header, options.blank.is_some()),
            alphabet: Alphabet::new(options.clone()),
            options,
            codes: Vec::new(),
            symbols: Vec::new(),
            rows: 0,
            labels: Vec::new(),
            lit_row: None,
            is_uneven: false,
        }
    }

    /// The next row to be taken is the first of a board. See [`Options::groups`].
    pub fn start_board(&mut self, groups: bool) {
        (self.rows, self.lit_row, self.is_uneven, self.options.groups) = (0, None, false, groups);
        self.labels.clear();
    }

    /// Takes a line that holds a size or a count, and moves to the table below it. It says if there is one.
    pub fn skip_line(&mut self, is_sized: bool) -> Result<bool> {
        self.sheet.take()?;
        let has_rows = self.sheet.start(is_sized)?;
        // In a sheet, it may be a row whose other cells are blank.
        self.sheet.has_margins |= !is_sized && self.sheet.row.text.contains([',', ';', '\t']);
        Ok(has_rows)
    }

    /// Passes over blank lines within a board whose size is known, and says if a row follows.
    pub fn goes_on(&mut self) -> Result<bool> {
        match self.sheet.skip_gaps()? {
            Next::Words => {
                let line = self.sheet.pop_line()?.expect("it is next");
                Err(line.error("this line is not a row of cells, but the board above is not complete"))
            }
            next => Ok(next == Next::Row),
        }
    }

    /// Takes the next row, and turns it into codes.
    pub fn take(&mut self) -> Result<()> {
        self.sheet.take()?;
        // A row is most likely as wide as the last.
        let (text, width) = (&self.sheet.row.text, self.codes.len());
        let is_plain = (self.rows > 0 || self.sheet.head.names.is_none() && self.alphabet.has_off())
            && width > 1
            && self.sheet.is_bare();
        if !(is_plain && self.alphabet.encode_plain(text, width, &mut self.codes)) {
            self.symbols.clear();
            let spelled = if self.sheet.is_bare() && is_one_field(text, &self.options) {
                cells::spell(&[text], false, &self.options, &mut self.symbols)
            } else {
                let has_tabs = text.contains('\t');
                let (label, values) = self.sheet.values()?;
                let spelled = cells::spell(&values, has_tabs, &self.options, &mut self.symbols);
                self.labels.extend(label);
                self.check_names().and(spelled)
            };
            spelled.map_err(|error| self.sheet.row.blame(error))?;
            self.codes.clear();
            self.alphabet.encode(&self.symbols, &self.sheet.row, &mut self.codes)?;
        }
        if self.codes.is_empty() {
            return Err(self.sheet.row.error("this row has no cells"));
        }
        if !self.alphabet.has_off() && self.sheet.head.label.is_none() {
            self.compare_spaces();
        }
        self.rows += 1;
        Ok(())
    }

    /// Refuses a row or an outer column that is named as a summary, unless a cell of the puzzle is.
    fn check_names(&self) -> Result<()> {
        let names = self.sheet.head.names.as_deref().filter(|_| self.rows == 0).unwrap_or_default();
        let mut outer = [names.first(), names.last(), self.labels.last()].into_iter().flatten();
        let odd = outer.find(|name| doubt::is_summary(name) && !self.options.is_name(name));
        odd.map_or(Ok(()), |name| Err(doubt::odd_name(name, "cells")))
    }

    /// What the text calls the cells of the board just read, if it is one row or one column.
    pub fn labels(&mut self, cells: usize) -> Option<Vec<String>> {
        let names = self.sheet.head.names.as_ref().filter(|names| names.len() == cells && self.rows == 1);
        let is_column = self.labels.len() == cells && (cells > 1 || names.is_none());
        if is_column { Some(std::mem::take(&mut self.labels)) } else { names.cloned() }
    }

    /// Refuses the grid just read if it may be several, or have a column of notes. A goal's labels must be in order.
    pub fn check_grid(&self) -> Result<()> {
        let (row, names) = (&self.sheet.row, self.sheet.head.names.as_deref().unwrap_or_default());
        let is_second = (self.options.wildcards || self.options.are_presses) && self.options.names.is_none();
        if let Some(odd) = fields::odd_end(names).filter(|_| self.rows > 1) {
            return Err(doubt::odd_name(odd, "cells"));
        }
        let question = if has_wide_gap(&row.text) {
            "whether the wide gap parts two boards"
        } else if self.labels.len() > 1 && !fields::are_distinct(&self.labels) {
            "whether rows with the same label are boards of their own"
        } else if is_second
            && self.rows > 1
            && (fields::is_shuffled(&self.labels) || fields::is_shuffled(names))
        {
            "whether this lies as the board does, since its labels are out of order"
        } else {
            return Ok(());
        };
        Err(row.unclear(
            question,
            "space the cells evenly, with no labels, and put a blank line below each board",
        ))
    }

    /// As [`check_grid`](Self::check_grid), for one whose size is not known, so that its blanks may be cells or not.
    pub fn check_blanks(&self, grid: &Store, first: &Row) -> Result<()> {
        self.check_spaces(grid)?;
        let is_framed = self.sheet.head.names.is_some() && self.sheet.head.label.is_some();
        if !is_framed && self.sheet.has_margins && (!self.alphabet.has_off() || self.options.blank.is_some())
        {
            return Err(unclear_blanks(first));
        } else if !is_framed && self.options.blank.is_some_and(|blank| self.has_spacer(grid, blank)) {
            let size = phrase![
                "if it is cells, give the ",
                Setting::Size,
                "; if not, remove it, and put a blank line between boards"
            ];
            return Err(first
                .unclear("whether an empty row or column is cells, a margin or a gap between boards", size));
        }
        self.check_grid()
    }

    /// Whether a row or a column is empty though cells that are off are written, or empty ones cut the grid into squares.
    fn has_spacer(&self, grid: &Store, blank: Blank) -> bool {
        let (mut in_rows, mut in_columns) = (vec![0; grid.rows()], vec![0; grid.columns()]);
        let code = self.alphabet.code(if blank == Blank::Hole { Symbol::Hole } else { Symbol::Blank });
        for place in code.map(|code| grid.places_of(code)).unwrap_or_default() {
            in_rows[place / grid.columns()] += 1;
            in_columns[place % grid.columns()] += 1;
        }
        let is_written = blank == Blank::Hole || self.alphabet.writes_off();
        [(in_rows, grid.columns()), (in_columns, grid.rows())].into_iter().any(|(blanks, side)| {
            let are_squares = blanks.len() > side && (blanks.len() + 1).is_multiple_of(side + 1);
            let is_cut =
                are_squares && blanks.iter().skip(side).step_by(side + 1).all(|&count| count == side);
            side > 1 && (is_cut || is_written && blanks.contains(&side))
        })
    }

    fn compare_spaces(&mut self) {
        let (row, has_marks) = (&self.sheet.row, self.alphabet.has_marks());
        let first = self.lit_row.get_or_insert_with(|| row.clone());
        let spaces = |row: &Row| Vec::from_iter(row.text.trim_end().match_indices(' ').map(|(at, _)| at));
        let are_aligned =
            row.text.len() == first.text.len() && !row.is_listed() && !self.options.written_apart();
        self.is_uneven |=
            (has_marks || are_aligned) && row.text != first.text && spaces(row) != spaces(first);
    }

    /// Refuses a board, whole or begun, that shows only lit cells, and whose spaces may be the others.
    pub fn check_spaces(&self, board: &Store) -> Result<()> {
        let is_drawn = |row: &&Row| {
            !self.alphabet.has_off() && (row.is_listed() || !row.text.contains([',', ';', '|', '\t']))
        };
        let Some(first) = self.lit_row.as_ref().filter(is_drawn) else { return Ok(()) };
        let is_oblong = self.alphabet.has_marks()
            && !first.text.contains(',')
            && first.text.contains(' ')
            && self.rows != board.columns();
        if !self.is_uneven && !is_oblong {
            return Ok(());
        }
        let help = phrase!["if they are cells, write . in their place; if not, give the ", Setting::Size];
        Err(first.unclear("whether the spaces here are cells that are off", help))
    }
}

/// Whether a tab or several spaces stand between like groups of cells, which single spaces part.
fn has_wide_gap(row: &str) -> bool {
    if !row.as_bytes().windows(2).any(|two| two == b"  " || two[0] == b'\t') {
        return false;
    }
    let mut groups =
        row.split('\t').flat_map(|part| part.split("  ")).map(str::trim).filter(|group| !group.is_empty());
    let is_spaced = |group: &str| group.chars().nth(1) == Some(' ') && !group.contains(['|', ',', ';']);
    groups.next().is_some_and(is_spaced) && groups.next().is_some_and(is_spaced) && groups.all(is_spaced)
}

fn is_one_field(text: &str, options: &Options) -> bool {
    !text.contains(|c: char| {
        c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'') && !options.lights(c)
    })
}

/// `None` if it is no row of cells.
pub(super) fn measure(text: &str, options: &Options) -> Option<Measure> {
    let (cut, mut symbols) = (fields::cut(text, fields::delimiter_of(text, options)).ok()?, Vec::new());
    let values = if options.blank.is_some() { &cut[..] } else { &cut[fields::filled(&cut)] };
    cells::spell(values, text.contains('\t'), options, &mut symbols).ok()?;
    // A digit above 1 that is not named as lit is rather part of a size than a symbol for off.
    let is_state = |symbol: &Symbol| match (*symbol, &options.on) {
        (Symbol::Number(value), Some(_)) => {
            value < 2 || char::from_digit(value, 10).is_some_and(|digit| options.lights(digit))
        }
        (Symbol::Number(value), None) => options.admits(value),
        _ => true,
    };
    let is_digit = |symbol: &Symbol| match *symbol {
        Symbol::Mark(mark) => mark == '.' || options.on.is_some() || mark == '?' && options.wildcards,
        other => !matches!(other, Symbol::Word(_)),
    };
    let (are_states, are_digits) = (symbols.iter().all(is_state), symbols.iter().all(is_digit));
    Some(Measure { width: symbols.len(), are_states, are_digits, is_packed: values.len() == 1 })
}
