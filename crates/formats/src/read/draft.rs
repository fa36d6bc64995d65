//! What every parser hands back.

use super::reading::Remark;
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::settings::{Settings, Value};
use crate::wording::Setting;

/// What an input says about one puzzle, and no more.
#[derive(Default)]
pub(super) struct Draft {
    pub board: Option<Board>,
    /// The cells that a goal marks with `?`.
    pub ignored: Vec<usize>,
    /// What a heading calls the cells of a board of one row, or a column of labels those of one column.
    pub labels: Option<Vec<String>>,
    /// The settings that the input itself states.
    pub stated: Option<Box<Stated>>,
}

pub(super) struct Stated {
    pub settings: Settings,
    /// The input as a message names it, such as `the puzzle file`.
    pub source: &'static str,
    /// More settings, as a file gives them.
    pub values: Vec<(Setting, Value)>,
}

impl Stated {
    pub fn new(settings: Settings, source: &'static str) -> Self {
        Self { settings, source, values: Vec::new() }
    }
}

impl Draft {
    pub fn of(board: Board) -> Self {
        Self { board: Some(board), ..Self::default() }
    }

    pub fn stating(board: Option<Board>, stated: Stated) -> Self {
        Self { board, stated: Some(Box::new(stated)), ..Self::default() }
    }
}

/// Reads one format, a puzzle at a time. It waits for no more input than completes the next draft.
pub(super) trait Parser {
    fn next(&mut self, remarks: &mut Vec<Remark>) -> Result<Option<Draft>>;

    /// Gives an error about the last draft its place in the input.
    fn locate(&self, error: Error) -> Error {
        error
    }
}

/// A format that holds one puzzle, which has been read already.
impl Parser for Option<Draft> {
    fn next(&mut self, _: &mut Vec<Remark>) -> Result<Option<Draft>> {
        Ok(self.take())
    }
}
