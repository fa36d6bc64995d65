//! The one error type: a cause, and where known its place and what to try next.

use std::fmt;

use crate::wording::{Phrase, Setting, phrase};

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
    /// The caller asked for the work to stop before there was any answer.
    Stopped,
}

/// Why a request was refused.
///
/// It displays as one line, such as `line 3: this row has 4 cells, but the rows above have 5`.
/// Settings are named by the program's flags, unless [`message_with`](Self::message_with) words them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Phrase,
    line: Option<usize>,
    excerpt: Option<String>,
    help: Option<Phrase>,
    /// The setting at fault, and the index within each list of its value.
    fault: Option<(Setting, Vec<usize>)>,
    io_kind: Option<std::io::ErrorKind>,
    lower_bound: Option<u64>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// For [`ErrorKind::Io`], what the system said.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.0.io_kind
    }

    /// For a search that was [stopped](ErrorKind::Stopped) with no solution: none has fewer presses than this.
    pub fn lower_bound(&self) -> Option<u64> {
        self.0.lower_bound
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        self.0.message.as_str()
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
        self.0.help.as_ref().map(Phrase::as_str)
    }

    /// The setting that is at fault, if one is.
    pub fn setting(&self) -> Option<Setting> {
        self.fault().map(|(setting, _)| setting)
    }

    /// The cause, with each setting that it names, and any value for it, as `word` puts them.
    ///
    /// ```
    /// let mut settings = fliptile::Settings::default();
    /// settings.set_keys([("preset", "classic".into()), ("states", 3.into())])?;
    /// let error = settings.to_puzzle(None).unwrap_err();
    /// assert!(error.message().starts_with("--states 3 contradicts"));
    /// let as_keyword = error.message_with(|setting, value| format!("{}={}", setting.name(), value.unwrap_or("")));
    /// assert!(as_keyword.starts_with("states=3 contradicts"));
    /// # Ok::<(), fliptile::Error>(())
    /// ```
    pub fn message_with(&self, word: impl Fn(Setting, Option<&str>) -> String) -> String {
        self.0.message.worded(word)
    }

    /// What to try next, worded as by [`message_with`](Self::message_with).
    pub fn help_with(&self, word: impl Fn(Setting, Option<&str>) -> String) -> Option<String> {
        self.0.help.as_ref().map(|help| help.worded(word))
    }
}

/// How the inner crates make an [`Error`].
pub trait ErrorExt {
    /// An error with no place and no help.
    fn new(kind: ErrorKind, message: impl Into<Phrase>) -> Self;

    /// An error of the kind [`ErrorKind::Invalid`].
    fn invalid(message: impl Into<Phrase>) -> Self;

    /// An error of the kind [`ErrorKind::TooLarge`].
    fn too_large(message: impl Into<Phrase>) -> Self;

    /// Blames a line of the input, from 1.
    fn at_line(self, line: usize) -> Self;

    /// Attaches the offending text, cut short and with control characters made harmless.
    fn with_excerpt(self, text: &str) -> Self;

    /// Says what to try next.
    fn with_help(self, help: impl Into<Phrase>) -> Self;

    /// Says what a search had proved.
    fn with_lower_bound(self, bound: u64) -> Self;

    /// Adds to the help that there is.
    fn with_more_help(self, more: impl Into<Phrase>) -> Self;

    /// Says which of several things the error is about, as in `board 2: `.
    fn within(self, what: impl Into<Phrase>) -> Self;

    /// Blames a setting, or the item at these indices within its lists, unless one is blamed already.
    fn about(self, setting: Setting, path: &[usize]) -> Self;

    /// What [`about`](Self::about) has blamed.
    fn fault(&self) -> Option<(Setting, &[usize])>;

    /// A setting that says other than `source`, of which `fact` is true.
    fn contradiction(given: Phrase, source: &str, fact: &str) -> Self;
}

impl ErrorExt for Error {
    fn new(kind: ErrorKind, message: impl Into<Phrase>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            line: None,
            excerpt: None,
            help: None,
            fault: None,
            io_kind: None,
            lower_bound: None,
        }))
    }

    fn invalid(message: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    fn too_large(message: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    fn with_excerpt(mut self, text: &str) -> Self {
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

    fn with_help(mut self, help: impl Into<Phrase>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    fn with_lower_bound(mut self, bound: u64) -> Self {
        self.0.lower_bound = Some(bound);
        self
    }

    fn with_more_help(mut self, more: impl Into<Phrase>) -> Self {
        let earlier = self.0.help.take().map(|help| help.and("; ")).unwrap_or_default();
        self.with_help(earlier.and(more))
    }

    fn within(mut self, what: impl Into<Phrase>) -> Self {
        self.0.message = phrase![what, ": ", self.0.message];
        self
    }

    fn about(mut self, setting: Setting, path: &[usize]) -> Self {
        self.0.fault.get_or_insert_with(|| (setting, path.into()));
        self
    }

    fn fault(&self) -> Option<(Setting, &[usize])> {
        self.0.fault.as_ref().map(|(setting, path)| (*setting, &path[..]))
    }

    fn contradiction(given: Phrase, source: &str, fact: &str) -> Self {
        Self::invalid(phrase![given.clone(), format!(" contradicts {source}, which {fact}")])
            .with_help(phrase!["leave out ", given])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        // A reader of ours wraps its own errors.
        let error = match error.downcast::<Self>() {
            Ok(own) => return own,
            Err(error) => error,
        };
        let mut converted = Self::new(ErrorKind::Io, error.to_string());
        converted.0.io_kind = Some(error.kind());
        converted
    }
}
