//! Presses as a raw PBM picture.

use std::io::Write;

use crate::algebra::bits::BitMatrix;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{BoardExt, Presses, Shape};

/// Writes presses as a raw PBM picture: black is a press, and a hole is white.
///
/// # Errors
/// If the presses are no grid, a button is pressed more than once, or writing fails.
pub fn write_pbm(mut out: impl Write, presses: &Presses) -> Result<()> {
    let (Shape::Grid { rows, columns }, Some(bits)) = (presses.shape(), presses.place_values().bits()) else {
        return Err(Error::invalid("a PBM picture holds only a grid of 0 and 1"));
    };
    writeln!(out, "P4\n{columns} {rows}")?;
    let mut line = Vec::new();
    for row in 0..rows {
        raw_row(bits, row, &mut line);
        out.write_all(&line)?;
    }
    Ok(())
}

/// A row as bytes, high bit first.
pub(crate) fn raw_row(bits: &BitMatrix, row: usize, line: &mut Vec<u8>) {
    line.resize(8 * bits.stride(), 0);
    for (bytes, word) in line.as_chunks_mut().0.iter_mut().zip(bits.row(row)) {
        *bytes = word.reverse_bits().to_be_bytes();
    }
    line.truncate(bits.columns().div_ceil(8));
}
