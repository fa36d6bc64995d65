//! Cuts a text's cells into grids of a given size, unless its lines make grids of another.

use super::first_line::Count;
use super::options::Options;
use super::scanner::{Scanner, measure};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Shape, ShapeExt};
use crate::read::store::Store;
use crate::read::table::{Next, Row};
use crate::wording::{Phrase, Setting, SettingExt, counted, phrase};

pub(super) struct Cut {
    rows: usize,
    columns: usize,
    /// The codes that have been read, and how many of them are in grids already.
    codes: Vec<u8>,
    used: usize,
    count: Option<Count>,
    done: usize,
}

impl Cut {
    pub fn new(shape: Shape) -> Self {
        let (rows, columns) = shape.extent();
        Self { rows, columns, codes: Vec::new(), used: 0, count: None, done: 0 }
    }

    pub fn next(&mut self, scanner: &mut Scanner) -> Result<Option<Store>> {
        if self.used == self.codes.len() && !self.start(scanner)? {
            return Ok(None);
        }
        let (mut grid, cells) = (Store::default(), self.rows * self.columns);
        // The least and the most cells on a line of this grid.
        let mut widths = (usize::MAX, 0);
        while grid.rows() < self.rows {
            if let Some(row) = self.codes.get(self.used..self.used + self.columns) {
                grid.push(row).map_err(|error| scanner.sheet.row.blame(error))?;
                self.used += self.columns;
            } else if scanner.goes_on()? {
                scanner.take()?;
                self.codes.drain(..std::mem::take(&mut self.used));
                self.codes.extend(&scanner.codes);
                widths = (widths.0.min(scanner.codes.len()), widths.1.max(scanner.codes.len()));
            } else {
                let left = counted(grid.rows() * self.columns + self.codes.len() - self.used, "cell");
                let message =
                    phrase![format!("this board has {left}, but "), self.size(), format!(" takes {cells}")];
                return Err(scanner.sheet.row.blame(Error::invalid(message)));
            }
        }
        let (width, widest) = widths;
        if width == widest && ![1, self.columns].contains(&width) && !width.is_multiple_of(cells) {
            let message = phrase![
                format!("these rows have {}, but ", counted(width, "cell")),
                self.size(),
                format!(" says {}", self.columns)
            ];
            return Err(scanner
                .sheet
                .row
                .blame(Error::invalid(message).with_help(phrase![Setting::Size, " is rows, then columns"])));
        }
        scanner.check_grid(&scanner.sheet.row)?;
        self.done += 1;
        Ok(Some(grid))
    }

    fn size(&self) -> Phrase {
        Setting::Size.with(format!("{}x{}", self.rows, self.columns))
    }

    /// Moves to a grid's first row, past any count of boards and size line. It says if there is one.
    fn start(&mut self, scanner: &mut Scanner) -> Result<bool> {
        let mut more = self.done > 0 && scanner.sheet.next()? == Next::Row || scanner.sheet.start(true)?;
        if more && self.done == 0 && self.is_count(scanner)? {
            let line;
            (line, more) = scanner.take_line(true)?;
            self.count = Some(Count::new(line, scanner));
        }
        if more
            && self.is_size_line(scanner)?
            && let (line, false) = scanner.take_line(true)?
        {
            return Err(line.blame(Error::invalid("no rows follow this size line")));
        }
        self.count.iter().try_for_each(|count| count.check(self.done, more))?;
        scanner.start_board();
        Ok(more)
    }

    fn is_whole_rows(&self, row: &Row, options: &Options) -> bool {
        measure(&row.text, options)
            .is_some_and(|row| row.are_states && row.are_digits && row.width.is_multiple_of(self.columns))
    }

    /// A number on the first line counts the boards if it cannot be their rows, and rows or sizes follow it.
    fn is_count(&self, scanner: &mut Scanner) -> Result<bool> {
        let (ahead, options, size) =
            (&mut scanner.sheet.ahead, &scanner.options, Some((self.rows, self.columns)));
        let first =
            ahead.row(0)?.filter(|first| first.lone_number().is_some() && options.size_line.is_none());
        let Some(first) = first.filter(|first| !self.is_whole_rows(first, options)) else { return Ok(false) };
        let is_side = first.size() == size;
        let Some(next) = ahead.row(1)? else { return Ok(false) };
        let has_rows =
            measure(&next.text, options).is_some_and(|next| next.width.is_multiple_of(self.columns));
        // The side of a square is skipped as its size, whether it stands for that or for the number of boards.
        Ok(next.size() == size && !self.is_whole_rows(next, options) || has_rows && !is_side)
    }

    /// Whether the next row gives this very size, and is no row of such a grid.
    fn is_size_line(&self, scanner: &mut Scanner) -> Result<bool> {
        let Some(row) = scanner.sheet.ahead.row(0)? else { return Ok(false) };
        let is_size = row.size() == Some((self.rows, self.columns));
        Ok(is_size && scanner.options.size_line.unwrap_or_else(|| !self.is_whole_rows(row, &scanner.options)))
    }
}
