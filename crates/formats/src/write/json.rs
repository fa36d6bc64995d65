//! Reports as JSON, and the grids in them.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::rows::{self, Row};
use crate::error::Result;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, Obstruction, Presses, Shape};

/// Writes a report as JSON on one line. The text is serde_json's, but a large grid takes a
/// fraction of the time.
///
/// # Errors
/// If writing fails.
pub fn write_report(mut out: impl Write, report: &impl Serialize) -> Result<()> {
    write_value(&mut out, report)?;
    Ok(out.write_all(b"\n")?)
}

/// Writes presses alone as JSON, laid out as in a report, with no line break.
///
/// # Errors
/// If writing fails.
pub fn write_json_presses(mut out: impl Write, presses: &Presses) -> Result<()> {
    write_value(&mut out, &Grid::from(presses))
}

fn write_value(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    Ok(value.serialize(&mut RowWriter::with_formatter(out, SpelledRows)).map_err(io::Error::from)?)
}

/// serde_json's compact form, but a row of digits is written at once, not number by number.
type RowWriter<'a> = serde_json::Serializer<&'a mut dyn Write, SpelledRows>;

struct SpelledRows;

impl serde_json::ser::Formatter for SpelledRows {
    /// No report has bytes but a [`Row::Spelled`].
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, text: &[u8]) -> io::Result<()> {
        [b"[", text, b"]"].into_iter().try_for_each(|part| out.write_all(part))
    }
}

/// A list of rows for a grid, and else one flat list; `null` where there is no cell or button.
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "(number | null)[][] | (number | null)[]"))]
pub struct Grid<'a> {
    values: Cow<'a, PlaceValues>,
    /// Added to each value.
    first: u8,
}

impl<'a> Grid<'a> {
    /// A board, with its states written from `first_state`.
    pub fn of_board(board: &'a Board, first_state: u8) -> Self {
        Self { values: Cow::Borrowed(board.place_values()), first: first_state }
    }

    /// For `serialize_with`.
    pub fn serialize_presses<S: Serializer>(presses: &Presses, serializer: S) -> Result<S::Ok, S::Error> {
        Grid::from(presses).serialize(serializer)
    }
}

impl<'a> From<&'a Presses> for Grid<'a> {
    fn from(presses: &'a Presses) -> Self {
        Self { values: Cow::Borrowed(presses.place_values()), first: 0 }
    }
}

impl From<Presses> for Grid<'_> {
    fn from(presses: Presses) -> Self {
        Self { values: Cow::Owned(presses.into_place_values()), first: 0 }
    }
}

impl<'a> From<&'a Obstruction> for Grid<'a> {
    fn from(obstruction: &'a Obstruction) -> Self {
        Self { values: Cow::Borrowed(obstruction.place_values()), first: 0 }
    }
}

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Any other serializer would take a spelled row for bytes, so it gets numbers.
        let digits = (typeid::of::<S>() == typeid::of::<&mut RowWriter>()).then_some(&rows::COMMAS);
        let (is_grid, length) = match self.values.shape() {
            Shape::Grid { rows, .. } => (true, rows),
            shape => (false, shape.places()),
        };
        let mut list = serializer.serialize_seq(Some(length))?;
        rows::each_row(&self.values, self.first, digits, |row| match row {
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
