//! What a reader hands back.

use std::fmt;

use crate::wording::{Phrase, Setting, clipped};

/// All that one input holds, and what a person should be told about how it was read.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    pub(super) items: Vec<T>,
    pub(super) remarks: Vec<Remark>,
}

impl<T> Reading<T> {
    /// What was read, in order. There is at least one.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// As [`items`](Self::items), owned.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    /// What was skipped or assumed. Show these to the user.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }
}

/// Something that a reader skipped or assumed. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    line: Option<usize>,
    message: Phrase,
    is_skip: bool,
}

impl Remark {
    pub(super) fn new(message: impl Into<Phrase>) -> Self {
        Self { line: None, message: message.into(), is_skip: false }
    }

    pub(super) fn at(line: usize, message: impl Into<Phrase>) -> Self {
        Self { line: Some(line), message: message.into(), is_skip: false }
    }

    pub(super) fn skipped(line: Option<usize>, what: &str) -> Self {
        Self { line, message: format!("skipped {what}").into(), is_skip: true }
    }

    pub(super) fn title(line: usize, text: &str) -> Self {
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
        Self::skipped(Some(line), &format!("as a title: {}", clipped(text)))
    }

    pub(super) fn guessed(encoding: &str) -> Self {
        Self::new(format!("read as {encoding}; if a name looks wrong, save the text as UTF-8"))
    }

    /// The line of the input that it is about, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether it tells of text that was left out, such as a title, and not of how the rest was read.
    pub fn is_skip(&self) -> bool {
        self.is_skip
    }

    /// The remark, without its place.
    pub fn message(&self) -> &str {
        self.message.as_str()
    }

    /// The same, with settings worded as by [`Error::message_with`](crate::error::Error::message_with).
    pub fn message_with(&self, word: impl Fn(Setting, Option<&str>) -> String) -> String {
        self.message.worded(word)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(self.message())
    }
}
