//! Takes a text a row at a time, and turns each row into codes.

use std::rc::Rc;

use super::alphabet::Alphabet;
use super::cells::{self, Symbol};
use super::options::Options;
use super::spacing::Spacing;
use crate::error::{Error, ErrorExt, Result};
use crate::read::source::Source;
use crate::read::store::Store;
use crate::read::table::{Next, Row, Sheet, Vocabulary, fields, titles};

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
    spacing: Spacing,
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
            spacing: Spacing::default(),
        }
    }

    /// The next row to be taken is the first of a board.
    pub fn start_board(&mut self) {
        (self.rows, self.spacing) = (0, Spacing::default());
        self.labels.clear();
    }

    /// Takes a line that holds a size or a count, and moves to the table below it. It says if there is one.
    pub fn take_line(&mut self, is_sized: bool) -> Result<(Row, bool)> {
        self.sheet.take()?;
        let line = self.sheet.row.excerpt();
        let has_rows = self.sheet.start(is_sized)?;
        // In a sheet, it may be a row whose other cells are blank.
        self.sheet.has_margins |= line.text.contains([',', ';', '\t']) && line.lone_number().is_some();
        Ok((line, has_rows))
    }

    /// Passes over blank lines within a board whose size is known, and says if a row follows.
    pub fn goes_on(&mut self) -> Result<bool> {
        match self.sheet.skip_gaps()? {
            Next::Words => {
                let (title, row) = (self.sheet.pop_line()?.expect("it is next"), self.sheet.row.text.clone());
                self.sheet.skip_title(&title, &row)?;
                Err(title.blame(Error::invalid(
                    "this line is not a row of cells, but the board above is not complete",
                )))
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
                self.refuse_totals().and(spelled)
            };
            spelled.map_err(|error| self.sheet.row.blame(error))?;
            self.codes.clear();
            self.alphabet.encode(&self.symbols, &self.sheet.row, &mut self.codes)?;
        }
        if self.codes.is_empty() {
            return Err(self.sheet.row.blame(Error::invalid("this row has no cells")));
        }
        if !self.alphabet.has_off() && self.sheet.head.label.is_none() {
            self.spacing.see(&self.sheet.row);
        }
        self.rows += 1;
        Ok(())
    }

    fn refuse_totals(&self) -> Result<()> {
        let last_column = self.sheet.head.names.iter().filter_map(|names| names.last());
        let is_total = |name: &&String| titles::is_total(name) && !self.options.is_name(name);
        match last_column.chain(self.labels.last()).find(is_total) {
            Some(name) => Err(Error::invalid(format!("cannot tell whether {name:?} holds totals or cells"))
                .with_help("remove it, or give it another name")),
            None => Ok(()),
        }
    }

    /// What the text calls the cells of the board just read, if it is one row or one column.
    pub fn labels(&mut self, cells: usize) -> Option<Vec<String>> {
        let names = self.sheet.head.names.as_ref().filter(|names| names.len() == cells && self.rows == 1);
        let is_column = self.labels.len() == cells && (cells > 1 || names.is_none());
        if is_column { Some(std::mem::take(&mut self.labels)) } else { names.cloned() }
    }

    /// Refuses a grid that may be several, by its labels or by this row of it. A goal's labels must be in order.
    pub fn check_grid(&self, row: &Row) -> Result<()> {
        const WIDE_GAP: &str = "   ";
        let is_spaced = |part: &str| part.trim().is_empty() || part.trim().as_bytes().get(1) == Some(&b' ');
        let is_shuffled = |labels: &[String]| {
            let mut sorted = Vec::from(labels);
            sorted.sort_by_key(|label| (label.len(), label.clone()));
            self.options.wildcards
                && self.options.names.is_none()
                && sorted != labels
                && fields::are_counted(&sorted)
        };
        let text = row.text.trim();
        let (what, help) = if !row.has_words && text.contains(WIDE_GAP) && text.split(WIDE_GAP).all(is_spaced)
        {
            ("the wide gap parts two boards", "put boards one below another, or space the cells evenly")
        } else if self.labels.len() > 1 && !fields::are_distinct(&self.labels) {
            (
                "rows with the same label are boards of their own",
                "remove the labels, and put a blank line between boards",
            )
        } else if is_shuffled(&self.labels) || self.sheet.head.names.as_deref().is_some_and(is_shuffled) {
            (
                "the goal lies as the board does, since its labels are out of order",
                "lay it out as the board, with no labels",
            )
        } else {
            return Ok(());
        };
        Err(row.blame(Error::invalid(format!("cannot tell whether {what}")).with_help(help)))
    }

    /// Refuses a board, whole or begun, whose spaces may be its unlit cells.
    pub fn check_spaces(&self, board: &Store) -> Result<()> {
        if self.alphabet.has_off() {
            return Ok(());
        }
        let has_own_off = matches!(
            self.symbols.first(),
            Some(Symbol::Number(_) | Symbol::Word(_) | Symbol::Mark('b' | 'B'))
        );
        self.spacing.check((self.rows, board.columns()), self.sheet.ahead.last_blank(), has_own_off)
    }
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
