//! Requests and reports cross as JSON, all but the grids that may be large, which cross as arrays.

use fliptile::format;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::raise;

pub fn request<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// As Python's lists and dicts.
pub fn object<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (report(value).map_err(raise)?,))
}

pub fn report(report: &impl Serialize) -> fliptile::Result<Vec<u8>> {
    let mut json = Vec::new();
    format::write_report(&mut json, report).map(|()| json)
}
