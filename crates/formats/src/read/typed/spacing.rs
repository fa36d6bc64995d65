//! Notices a board whose unlit cells are drawn as spaces, which would be taken for separators.
//!
//! Such a board shows only lit symbols. An all-lit board is told from it by its regular rows.

use crate::error::{Error, ErrorExt, Result};
use crate::read::table::Row;
use crate::wording::{Setting, phrase};

/// What has been seen of one board, for as long as all its symbols are lit.
#[derive(Default)]
pub(super) struct Spacing {
    first: Option<Row>,
    /// Whether some row has its cells at other places than the first, or uneven gaps.
    is_uneven: bool,
    /// Whether some row has another length than the first.
    is_ragged: bool,
}

impl Spacing {
    pub fn see(&mut self, row: &Row) {
        let Some(first) = &self.first else {
            let gaps = || row.text.trim().split(|c| c != ' ').map(str::len).filter(|&gap| gap > 0);
            self.is_uneven = gaps().min() != gaps().max();
            self.first = Some(row.clone());
            return;
        };
        let spaces = |row: &Row| row.text.trim_end().contains(' ');
        self.is_uneven |= (spaces(row) || spaces(first)) && row.text.trim_end() != first.text.trim_end();
        self.is_ragged |= row.text.len() != first.text.len();
    }

    /// Refuses a board that was read as `rows` by `columns`, if its spaces may be cells. `blank` is the
    /// length of the last line of spaces alone. `1` and `b` have their own symbols for off, so more is asked of them.
    pub fn check(&self, (rows, columns): (usize, usize), blank: usize, has_own_off: bool) -> Result<()> {
        let Some(first) =
            self.first.as_ref().filter(|row| !row.text.contains([',', ';', '|', '\t']) || row.is_listed())
        else {
            return Ok(());
        };
        let width = first.text.chars().count();
        let is_square_as_drawn = first.text.contains(' ') && width == rows && rows != columns;
        let has_blank_row = blank > 1 && blank == width;
        let may_be_cells = match has_own_off {
            true => self.is_uneven && !self.is_ragged && rows > 1 && !first.is_listed(),
            false => self.is_uneven || is_square_as_drawn || has_blank_row,
        };
        if !may_be_cells {
            return Ok(());
        }
        let help = phrase!["if they are cells, write . in their place; if not, give the ", Setting::Size];
        Err(first.blame(
            Error::invalid("cannot tell whether the spaces here are cells that are off").with_help(help),
        ))
    }
}
