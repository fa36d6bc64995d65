//! Takes a text a row at a time, and turns each row into codes.

use super::alphabet::Alphabet;
use super::cells::{self, Cells, Symbol};
use super::options::Options;
use super::row::Row;
use super::rows::Found;
use super::spacing::Spacing;
use super::titles;
use super::untitled::Untitled;
use crate::error::{Error, Result};
use crate::read::reading::Remark;
use crate::read::source::Source;
use crate::read::store::Store;

pub(super) struct Scanner<'a> {
    pub rows: Untitled<'a>,
    pub options: Options,
    pub alphabet: Alphabet,
    pub row: Row,
    /// Those above the row that have not been skipped yet.
    pub titles: Vec<Row>,
    /// Of the row, once it is encoded.
    pub codes: Vec<u8>,
    /// Of the last row that was split the slow way, as each board's first is.
    cells: Cells,
    /// Rows of this board that have been encoded.
    encoded: usize,
    margin: Margin,
    spacing: Spacing,
}

/// What a sheet or a data frame has to the left of each row.
#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Empty(usize),
    RowNumbers,
}

/// What a row would be as cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Measure {
    pub width: usize,
    /// Whether its cells could all stand in a board of digits.
    pub are_states: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(input: Source<'a>, options: Options) -> Self {
        Self {
            rows: Untitled::new(input, &options),
            alphabet: Alphabet::new(options.clone()),
            options,
            row: Row::default(),
            titles: Vec::new(),
            codes: Vec::new(),
            cells: Cells::default(),
            encoded: 0,
            margin: Margin::Empty(0),
            spacing: Spacing::default(),
        }
    }

    pub fn advance(&mut self) -> Result<bool> {
        self.rows.next(&mut self.row, &mut self.titles)
    }

    /// The next row to be encoded is the first of a board.
    pub fn start_board(&mut self) {
        (self.encoded, self.margin, self.spacing) = (0, Margin::Empty(0), Spacing::default());
    }

    /// The row is the first after a gap, and may start a board or not. A table's numbered rows run on.
    pub fn start_block(&mut self) -> Result<()> {
        let before = (self.encoded, self.margin);
        self.start_board();
        self.skip_column_numbers()?;
        if before.1 == Margin::RowNumbers && self.margin != Margin::RowNumbers {
            (self.encoded, self.margin) = before;
        }
        Ok(())
    }

    /// Skips what follows the last board.
    pub fn finish(&mut self) -> Result<()> {
        self.advance()?;
        self.rows.skip(&mut self.titles, &self.cells)?;
        self.rows.finish();
        Ok(())
    }

    pub fn remark(&mut self, line: usize, message: impl Into<crate::wording::Phrase>) {
        self.rows.remarks.push(Remark::at(line, message));
    }

    fn skip(&mut self, what: &str) {
        self.rows.remarks.push(Remark::skipped(Some(self.row.line), what));
    }

    /// Measures the row that comes after this many others. `None` if there is none, or it is no row.
    pub fn measure_ahead(&mut self, index: usize) -> Result<Option<Measure>> {
        Ok(self.rows.peek(index)?.and_then(|row| measure(&row.text, &self.options)))
    }

    /// Turns the row into codes. With `groups`, cells may be run together in several tokens.
    pub fn encode(&mut self, groups: bool) -> Result<()> {
        if self.encoded > 0
            && let Some(title) = self.titles.first()
        {
            return Err(titles::misplaced(title));
        }
        // A row is most likely as wide as the last.
        let is_plain = self.encoded > 0
            && self.margin == Margin::Empty(0)
            && self.codes.len() > 1
            && self.alphabet.encode_plain(&self.row.text, self.codes.len(), &mut self.codes);
        if !is_plain {
            self.cells.split(&self.row.text, &self.options, groups).map_err(|error| self.row.blame(error))?;
            self.notice_named_columns();
            self.strip_margin().map_err(|error| self.row.blame(error))?;
            self.rows.skip(&mut self.titles, &self.cells)?;
            self.codes.clear();
            self.alphabet.encode(&self.cells.symbols, &self.row, &mut self.codes)?;
        }
        if self.alphabet.is_all_lit() {
            self.spacing.see(&self.row);
        }
        self.encoded += 1;
        Ok(())
    }

    /// Refuses a board, whole or begun, whose spaces may be its unlit cells.
    pub fn check_spaces(&self, board: &Store) -> Result<()> {
        if !self.alphabet.is_all_lit() {
            return Ok(());
        }
        let has_own_off =
            matches!(self.cells.symbols.first(), Some(Symbol::Number(_) | Symbol::Mark('b' | 'B')));
        self.spacing.check((self.encoded, board.columns()), self.rows.last_blank(), has_own_off)
    }

    /// A header of names with an empty corner, as in `,a,b,c`, stands above rows that are numbered.
    fn notice_named_columns(&mut self) {
        let Cells { symbols, margin, .. } = &self.cells;
        let is_header = |title: &Row| titles::names_beside_a_corner(&title.text) == Some(symbols.len() - 1);
        if (self.encoded, *margin) == (0, 0)
            && matches!(symbols.first(), Some(Symbol::Number(0 | 1)))
            && self.titles.last().is_some_and(is_header)
        {
            self.skip("the number before each row");
            self.margin = Margin::RowNumbers;
        }
    }

    fn strip_margin(&mut self) -> Result<()> {
        match self.margin {
            Margin::RowNumbers => {
                let number = self.cells.symbols.remove(0);
                if !matches!(number, Symbol::Number(number) if (number as usize).wrapping_sub(self.encoded) <= 1)
                {
                    return Err(Error::invalid(format!("this row is numbered {number}, out of turn")));
                }
                if self.cells.symbols.is_empty() {
                    return Err(Error::invalid("this row has its number, but no cells"));
                }
            }
            Margin::Empty(_) if self.encoded == 0 => {
                self.margin = Margin::Empty(self.cells.margin);
                if self.cells.has_empty_columns && !self.row.listed {
                    self.skip("the empty columns beside the board; write 0 for a cell that is off");
                }
            }
            Margin::Empty(fields) if fields != self.cells.margin && !self.row.listed => {
                let whose = if self.cells.margin > fields { "this row" } else { "the row above" };
                return Err(
                    Error::invalid(format!("the first cell of {whose} is empty")).with_help(cells::FILL_IT)
                );
            }
            Margin::Empty(_) => {}
        }
        Ok(())
    }

    /// At a board's first row, skips a header such as pandas writes: `0,1,2,3,4`, with an empty corner
    /// if rows are numbered.
    pub fn skip_column_numbers(&mut self) -> Result<()> {
        const LONGEST_HEADER: usize = 1 << 20;
        let (mut header, mut below) = (Cells::default(), Cells::default());
        let text = &self.row.text;
        // A header has separators, and starts to count from 0 or 1.
        if text.len() > LONGEST_HEADER
            || !text.contains([',', ';', '|', ' ', '\t'])
            || header.split(text, &self.options, false).is_err()
        {
            return Ok(());
        }
        let counts_from = |first| {
            header.symbols.iter().zip(first..).all(|(&symbol, number)| symbol == Symbol::Number(number))
        };
        if !(counts_from(0) || counts_from(1))
            || text.trim().len() == header.symbols.len()
            || self.rows.upcoming()? == Found::End
        {
            return Ok(());
        }
        let next = self.rows.peek(0)?.filter(|next| !next.listed);
        if next.is_none_or(|next| below.split(&next.text, &self.options, false).is_err()) {
            return Ok(());
        }
        let width = header.symbols.len();
        let no_states = header
            .symbols
            .iter()
            .filter(|s| matches!(s, Symbol::Number(n) if !self.options.admits(*n)))
            .count();
        let has_corner = header.margin > 0 || text.starts_with(' ');
        let numbers_rows = has_corner && below.margin == 0 && below.symbols.len() == width + 1;
        if numbers_rows && width >= 2 {
            self.skip("the column numbers, and the number before each row");
            self.margin = Margin::RowNumbers;
        } else if no_states >= 3 && below.symbols.len() == width {
            self.skip("the column numbers");
        } else {
            return Ok(());
        }
        self.advance().map(drop)
    }
}

pub(super) fn measure(text: &str, options: &Options) -> Option<Measure> {
    let is_state = |symbol: &Symbol| match *symbol {
        Symbol::Number(value) => options.admits(value),
        Symbol::Mark(mark) => mark == '.' || options.on.is_some() || mark == '?' && options.wildcards,
        Symbol::Word(_) => false,
        Symbol::Hole => true,
    };
    let mut cells = Cells::default();
    cells.split(text, options, false).ok()?;
    Some(Measure { width: cells.symbols.len(), are_states: cells.symbols.iter().all(is_state) })
}
