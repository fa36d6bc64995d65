//! From a source and keywords to puzzles.

use fliptile::format::Reading;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{raise, raise_about, worded};
use crate::puzzle::Puzzle;
use crate::settings::{self, Steps};

/// The puzzles, and the remarks on reading them. The source is a text, or the bytes or the path of a file.
/// With `graphs`, it is a file of graphs.
#[pyfunction]
pub fn read(
    py: Python,
    source: Option<&Bound<'_, PyAny>>,
    settings: &Bound<'_, PyDict>,
    steps: Option<Steps>,
    graphs: bool,
) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
    let (reader, mut remarks) = settings::reader(settings, steps)?;
    let unpack = |reading: Reading<fliptile::Puzzle>| {
        remarks.extend_from_slice(reading.remarks());
        reading.into_items()
    };
    let name = if graphs { "graph" } else { "board" };
    let puzzles = match source {
        None => Ok(py.detach(|| reader.read_settings()).map(unpack).map_err(raise)?),
        Some(source) if graphs => {
            let input = settings::input(name, source)?;
            py.detach(|| {
                let mut stream = reader.graphs(input)?;
                let puzzles = stream.by_ref().collect();
                remarks.extend(stream.take_remarks());
                puzzles
            })
        }
        Some(text) if text.is_instance_of::<PyString>() => {
            let text = settings::text(name, text)?;
            py.detach(|| reader.read_text(&text)).map(unpack)
        }
        Some(file) => {
            let input = settings::input(name, file)?;
            py.detach(|| reader.read(input)).map(unpack)
        }
    };
    let puzzles = puzzles.map_err(|error| raise_about(Some(name), &error))?;
    Ok((puzzles.into_iter().map(Puzzle::new).collect(), remarks.iter().map(worded).collect()))
}
