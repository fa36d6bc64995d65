//! Matrix Market: `%%MatrixMarket matrix LAYOUT FIELD SYMMETRY`, comments that start with `%`, a line of
//! sizes, and the entries. In the layout `coordinate` each is a row, a column and any value. In `array`
//! they are values alone, column by column, and only from the diagonal down if the matrix is symmetric.

use super::lines::Lines;
use super::table::numbers::number;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::wording::clipped;

pub(super) fn is_one(head: &str) -> bool {
    head.lines().take(3).any(is_banner)
}

fn is_banner(line: &str) -> bool {
    line.trim_start_matches('%').get(..12).is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '#'])
}

pub(super) struct Header {
    pub rows: usize,
    pub columns: usize,
    /// The factor from an entry to its mirror image, if just one of the two is written.
    pub mirror: Option<f64>,
    /// How many entries a sparse file promises.
    listed: Option<usize>,
    pub line: usize,
}

impl Header {
    pub fn read(lines: &mut Lines) -> Result<Self> {
        let mut line = String::new();
        lines.next_filled(&mut line, |line| !is_banner(line))?;
        let banner = line.to_ascii_lowercase();
        let (layout, mirror) = match banner.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "matrix", layout, _, "general"] => (layout, None),
            [_, "matrix", layout, _, "symmetric" | "hermitian"] => (layout, Some(1.0)),
            [_, "matrix", layout, _, "skew-symmetric"] => (layout, Some(-1.0)),
            _ => {
                let error = Error::invalid(
                    "the first line should be as %%MatrixMarket matrix coordinate pattern symmetric",
                );
                return Err(lines.blame(&line, error));
            }
        };
        lines.next_filled(&mut line, is_comment)?;
        let sizes: Option<Vec<usize>> = line.split_whitespace().map(|size| size.parse().ok()).collect();
        let sizes = sizes.filter(|sizes| mirror.is_none() || sizes.first() == sizes.get(1));
        let (rows, columns, listed) = match (sizes.as_deref(), layout) {
            (Some(&[rows, columns, entries]), "coordinate") => (rows, columns, Some(entries)),
            (Some(&[rows, columns]), "array") => (rows, columns, None),
            _ => {
                let error = Error::invalid(
                    "this should be the matrix's size, and in a sparse one the number of entries",
                );
                return Err(lines.blame(&line, error));
            }
        };
        limits::at_most(rows.max(columns) as u64, limits::WIRED_CELLS, "rows or columns")
            .map_err(|error| lines.blame(&line, error))?;
        Ok(Self { rows, columns, mirror, listed, line: lines.number })
    }

    /// Gives each entry that is written and is not 0: its row and column from 0, and its value. That is NaN if it is not real.
    pub fn entries(
        &self,
        lines: &mut Lines,
        mut take: impl FnMut(usize, usize, f64) -> Result<()>,
    ) -> Result<()> {
        let top = |column: usize| self.mirror.map_or(0, |factor| column + usize::from(factor < 0.0));
        let mut places =
            (0..self.columns).flat_map(|column| (top(column)..self.rows).map(move |row| (row, column)));
        let (mut line, mut found) = (String::new(), 0);
        while lines.next_filled(&mut line, is_comment)? {
            let mut fields = line.split_whitespace();
            let mut entry = || {
                let place = match self.listed {
                    Some(_) => Some((index(fields.next(), self.rows)?, index(fields.next(), self.columns)?)),
                    None => places.next(),
                };
                let value = match (fields.next().map(number), fields.next().map(number), fields.next()) {
                    (None, ..) => 1.0,
                    (Some(Some(real)), None | Some(Some(0.0)), None) => real,
                    (Some(Some(_)), Some(Some(_)), None) => f64::NAN,
                    _ => return Err(Error::invalid("this entry's value is not a number")),
                };
                place.filter(|_| value != 0.0).map_or(Ok(()), |(row, column)| take(row, column, value))
            };
            entry().map_err(|error| lines.blame(&line, error))?;
            found += 1;
        }
        let dense = || {
            (0..self.columns)
                .map(|column| self.rows.saturating_sub(top(column)))
                .fold(0, usize::saturating_add)
        };
        match self.listed.unwrap_or_else(dense) {
            promised if promised == found => Ok(()),
            promised => Err(miscounted(promised, found, "entries", self.line)),
        }
    }
}

/// The index, from 0, that a file writes as one of 1 to `most`.
pub(super) fn index(field: Option<&str>, most: usize) -> Result<usize> {
    let number = field.and_then(|field| field.parse().ok()).filter(|number| (1..=most).contains(number));
    let refusal = || {
        format!(
            "there is no vertex, row or column {}: the header says 1 to {most}",
            clipped(field.unwrap_or("here"))
        )
    };
    number.map(|number| number - 1).ok_or_else(|| Error::invalid(refusal()))
}

/// The error for a header whose count the file does not bear out.
pub(super) fn miscounted(promised: usize, found: usize, what: &str, line: usize) -> Error {
    Error::invalid(format!("the header promises {promised} {what}, but the file holds {found}")).at_line(line)
}
