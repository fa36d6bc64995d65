//! An error, as a face without flags shows it.

use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::wording::Setting;

/// The parts of an [`Error`], with its settings worded. It displays as `setting: line 3: message; help`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ErrorReport {
    /// The name of the setting at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting: Option<String>,
    /// The line at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
    /// What to try next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// What a search had proved when it was stopped with no solution: none has fewer presses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// The start of the line at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
}

impl ErrorReport {
    /// `word` puts a setting and any value for it, as for [`Error::message_with`].
    pub fn new(error: &Error, word: impl Fn(Setting, Option<&str>) -> String) -> Self {
        Self {
            setting: error.setting().map(|setting| setting.name().into()),
            line: error.line(),
            message: error.message_with(&word),
            help: error.help_with(&word),
            lower_bound: error.lower_bound(),
            excerpt: error.excerpt().map(Into::into),
        }
    }
}

impl fmt::Display for ErrorReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.line.map(|line| format!("line {line}: ")).unwrap_or_default() + &self.message;
        if let Some(setting) = self.setting.as_deref().filter(|setting| !text.starts_with(setting)) {
            write!(f, "{setting}: ")?;
        }
        f.write_str(&text)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}
