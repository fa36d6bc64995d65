//! The library's errors as Python's, with settings worded as keywords.

use fliptile::format::Remark;
use fliptile::tasks::ErrorReport;
use fliptile::{Error, ErrorKind, Setting};
use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};

pyo3::import_exception!(fliptile, SearchStopped);

/// As in `states=3`, `wrap="klein"`, or with no value `states=`.
pub fn keyword(setting: Setting, value: Option<&str>) -> String {
    match value {
        None => format!("{}=", setting.name()),
        Some(number) if number.parse::<u64>().is_ok() && setting != Setting::On => {
            format!("{}={number}", setting.name())
        }
        Some(text) => format!("{}={text:?}", setting.name()),
    }
}

pub fn worded(remark: &Remark) -> String {
    let place = remark.line().map(|line| format!("line {line}: "));
    place.unwrap_or_default() + &remark.message_with(keyword)
}

pub fn raise(error: Error) -> PyErr {
    raise_about(None, &error)
}

/// Blames the argument `suspect`, unless the error names a setting itself.
pub fn raise_about(suspect: Option<&str>, error: &Error) -> PyErr {
    let mut report = ErrorReport::new(error, keyword);
    report.setting = report.setting.or(suspect.map(Into::into));
    exception(error, report.to_string())
}

/// The exception for this kind of error.
pub fn exception(error: &Error, text: String) -> PyErr {
    if let Some(lower_bound) = error.lower_bound() {
        return SearchStopped::new_err((text, lower_bound));
    }
    match (error.kind(), error.io_kind()) {
        (ErrorKind::Invalid | ErrorKind::TooLarge, _) => PyValueError::new_err(text),
        (_, Some(kind)) => std::io::Error::new(kind, text).into(),
        _ => PyRuntimeError::new_err(text),
    }
}
