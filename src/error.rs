//! The one error type: a cause, and where known its place and what to try next.

use std::fmt;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or its parts do not fit each other.
    Invalid,
    /// The input is past one of the stated limits.
    TooLarge,
    /// Reading or writing failed.
    Io,
    /// An answer failed the independent check, and was withheld. This is a bug in this crate.
    Internal,
}

/// Why a request was refused.
///
/// It displays as one line, such as `line 3: this row has 4 cells, but the rows above have 5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    line: Option<usize>,
    excerpt: Option<String>,
    help: Option<String>,
    io_kind: Option<std::io::ErrorKind>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            line: None,
            excerpt: None,
            help: None,
            io_kind: None,
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Attaches the offending text, cut short and with control characters made harmless.
    pub(crate) fn with_excerpt(mut self, text: &str) -> Self {
        const LONGEST: usize = 80;
        let printable = |c: char| match c {
            '\t' => ' ',
            c if c.is_control() => char::REPLACEMENT_CHARACTER,
            c => c,
        };
        let mut characters = text.trim_end().chars();
        let mut excerpt: String = characters.by_ref().take(LONGEST).map(printable).collect();
        if characters.next().is_some() {
            excerpt.push_str("...");
        }
        self.0.excerpt = Some(excerpt);
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// For [`ErrorKind::Io`], what the system said.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.0.io_kind
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of the input that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The start of that line's text.
    pub fn excerpt(&self) -> Option<&str> {
        self.0.excerpt.as_deref()
    }

    /// What to try next.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        let mut converted = Self::new(ErrorKind::Io, error.to_string());
        converted.0.io_kind = Some(error.kind());
        converted
    }
}
