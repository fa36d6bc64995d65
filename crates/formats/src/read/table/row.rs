//! The text of one row, and what can stand between rows.

use crate::error::{Error, ErrorExt};
use crate::read::doubt;
use crate::wording::Phrase;

pub(in crate::read) enum Item {
    Row(Row),
    /// A blank line. It `has_fields` if it is a sheet's empty row, or has spaces that may be cells.
    Gap {
        has_fields: bool,
    },
    /// Slashes, brackets or a comment show that a table starts or ends here.
    End,
}

impl Item {
    pub fn as_row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}

#[derive(Clone, Default)]
pub(in crate::read) struct Row {
    pub text: String,
    pub line: usize,
    pub form: Form,
    /// See [`Vocabulary::has_words`](super::Vocabulary::has_words).
    pub has_words: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::read) enum Form {
    /// A whole line. Only this can be a title or a heading.
    #[default]
    Line,
    /// What a slash or the like ends.
    Part,
    /// A list that stands in no other.
    List,
    /// A list, or a string, within a list.
    Nested,
}

impl Row {
    pub fn blame(&self, error: Error) -> Error {
        error.at_line(self.line).with_excerpt(&self.text)
    }

    pub fn error(&self, message: impl Into<Phrase>) -> Error {
        self.blame(Error::invalid(message))
    }

    pub fn unclear(&self, question: impl std::fmt::Display, help: impl Into<Phrase>) -> Error {
        self.blame(doubt::unclear(question, help))
    }

    /// Enough of it to be blamed later.
    pub fn excerpt(&self) -> Self {
        const KEPT: usize = 100;
        let end = self.text.char_indices().nth(KEPT).map_or(self.text.len(), |(at, _)| at);
        Self { text: self.text[..end].into(), ..*self }
    }

    pub fn is_listed(&self) -> bool {
        matches!(self.form, Form::List | Form::Nested)
    }

    /// The rows and columns, if it could be a size line. They may be past the limits.
    pub fn size(&self) -> Option<(usize, usize)> {
        size_of(&self.text).filter(|_| !self.is_listed())
    }

    /// Its number, if it could be the side of a square or a count of boards.
    pub fn lone_number(&self) -> Option<usize> {
        let (number, rest) = side(self.text.trim_start_matches(PADDING))?;
        (self.form == Form::Line && rest.trim_start_matches(PADDING).is_empty()).then_some(number)
    }
}

/// What a sheet may put round a size.
const PADDING: [char; 5] = [' ', '\t', ',', ';', '"'];

/// The size that a text such as `3 4`, `3x4` or `3` gives.
pub(in crate::read) fn size_of(text: &str) -> Option<(usize, usize)> {
    let (rows, rest) = side(text.trim_start_matches(PADDING))?;
    let second = rest.trim_start_matches(PADDING);
    if second.is_empty() {
        return Some((rows, rows));
    }
    let (columns, end) =
        side(second.strip_prefix(['x', 'X', '×']).unwrap_or(second).trim_start_matches(PADDING))?;
    // Two separators have an empty cell between them.
    let has_gap = || rest[..rest.len() - second.len()].matches([',', ';', '\t']).nth(1).is_some();
    (end.trim_start_matches(PADDING).is_empty() && !has_gap()).then_some((rows, columns))
}

/// The number that a text starts with, and the rest.
fn side(text: &str) -> Option<(usize, &str)> {
    const MOST_DIGITS: usize = 30;
    let (digits, rest) = text.split_at(text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count());
    let is_side =
        digits.starts_with(|first| first != '0') && !rest.starts_with(|next: char| next.is_ascii_digit());
    is_side.then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}
