//! Answers as JSON.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::rows::{self, Row};
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{BoardExt, Puzzle};
use crate::puzzle::{Presses, Shape};
use crate::solver::{Outcome, Solution, SolutionCount};

#[derive(serde::Serialize)]
struct Solved<'a> {
    status: &'static str,
    count: u64,
    lower_bound: u64,
    #[serde(serialize_with = "decimal_string")]
    solutions: &'a SolutionCount,
    presses: Lists<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    button_names: Option<&'a [String]>,
}

#[derive(serde::Serialize)]
struct Impossible<'a> {
    status: &'static str,
    obstruction: Lists<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_names: Option<&'a [String]>,
}

pub(super) fn status(solution: &Solution) -> &'static str {
    if solution.is_optimal() { "optimal" } else { "feasible" }
}

/// As a number it would outgrow what most readers of JSON hold exactly.
fn decimal_string<S: Serializer>(count: &SolutionCount, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}

/// Writes one JSON object on one line.
///
/// ```
/// use fliptile::format::{self, Reader};
///
/// let puzzle = Reader::new().puzzle("11".parse()?)?;
/// let mut line = Vec::new();
/// format::write_json(&mut line, &puzzle, &fliptile::solve(puzzle.board())?)?;
/// let expected = r#"{"status":"optimal","count":1,"lower_bound":1,"solutions":"2","presses":[[0,1]]}"#;
/// assert_eq!(line.trim_ascii_end(), expected.as_bytes());
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If writing fails.
pub fn write_json(mut out: impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    match outcome {
        Outcome::Solved(solution) => {
            let answer = Solved {
                status: status(solution),
                count: solution.count(),
                lower_bound: solution.lower_bound(),
                solutions: solution.solutions(),
                presses: Lists::of(solution.presses().place_values()),
                button_names: puzzle.button_names(),
            };
            write_line(&mut out, &answer)
        }
        Outcome::Impossible(obstruction) => {
            let (obstruction, cell_names) = (Lists::of(obstruction.place_values()), puzzle.cell_names());
            write_line(&mut out, &Impossible { status: "impossible", obstruction, cell_names })
        }
    }
}

/// Writes presses alone as JSON, laid out as [`write_json`] does, with no line break.
///
/// # Errors
/// If writing fails.
pub fn write_json_presses(mut out: impl Write, presses: &Presses) -> Result<()> {
    write_value(&mut out, &Lists::of(presses.place_values()))
}

pub(super) fn write_line(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    write_value(out, value)?;
    Ok(out.write_all(b"\n")?)
}

fn write_value(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(out, Compact);
    Ok(value.serialize(&mut serializer).map_err(io::Error::from)?)
}

/// A list of rows for a grid, and one flat list otherwise, with `null` in a hole. Only [`Compact`] can
/// write it.
pub(super) struct Lists<'a> {
    pub values: &'a PlaceValues,
    /// Added to each value.
    pub first: u8,
}

impl<'a> Lists<'a> {
    fn of(values: &'a PlaceValues) -> Self {
        Self { values, first: 0 }
    }
}

impl Serialize for Lists<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_grid = matches!(self.values.shape(), Shape::Grid { .. });
        let mut list = serializer.serialize_seq(None)?;
        rows::each_row(self.values, self.first, &rows::COMMAS, |row| match row {
            Row::Numbers(numbers) if !is_grid => {
                numbers.iter().try_for_each(|number| list.serialize_element(number))
            }
            row => list.serialize_element(&row),
        })?;
        list.end()
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Spelled(text) => serializer.serialize_bytes(text),
            Self::Numbers(numbers) => numbers.serialize(serializer),
        }
    }
}

/// serde_json's compact form, but a row of digits is written at once, not number by number.
struct Compact;

impl serde_json::ser::Formatter for Compact {
    /// Only [`Row::Spelled`] is serialized as bytes.
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, text: &[u8]) -> io::Result<()> {
        [b"[", text, b"]"].into_iter().try_for_each(|part| out.write_all(part))
    }
}
