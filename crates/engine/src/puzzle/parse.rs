//! A board from the short text that a program would hold as a literal.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::board::Board;
use super::shape::Shape;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::wording::{clipped, counted};

const HOLE: &str = "_";

/// Reads one grid, as `Display` writes it or more tightly.
///
/// Rows end at a line break or a slash, and `_` is a hole. Cells are run together, unless some row has them
/// apart. They are numbers; or dots for 0 and one other mark for 1; or `w` for 0 and `b` for 1.
/// For titles, size lines, tables and all else that the program reads, use `format::Reader`.
///
/// ```
/// let board: fliptile::Board = "1001/0110".parse()?;
/// assert_eq!(board, "#..#\n.##.".parse()?);
/// assert_eq!(board, board.to_string().parse()?);
/// # Ok::<(), fliptile::Error>(())
/// ```
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lines = || text.trim().split(['\n', '/']).map(str::trim);
        let are_apart = lines().any(|line| line.contains(char::is_whitespace));
        let rows: Vec<Vec<&str>> =
            lines()
                .map(|line| {
                    if are_apart {
                        line.split_whitespace().collect()
                    } else {
                        line.matches(|_| true).collect()
                    }
                })
                .collect();
        let width = rows[0].len();
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            let (number, cells) = (row + 1, counted(rows[row].len(), "cell"));
            return Err(Error::invalid(format!("row {number} has {cells}, but the rows above have {width}")));
        }
        let cells = || rows.iter().flatten().copied();
        let lit = lit_mark(cells().filter(|&cell| cell != HOLE).collect());
        let state = |cell: &str| match lit {
            _ if cell == HOLE => Ok(None),
            Some(lit) => Ok(Some(u8::from(cell == lit))),
            None => number(cell).map(Some),
        };
        Self::new(Shape::grid(rows.len(), width), cells().map(state).collect::<Result<Vec<_>>>()?)
    }
}

/// The symbol that is lit, if these are the symbols of a board that is written in marks.
fn lit_mark(symbols: BTreeSet<&str>) -> Option<&str> {
    let is_mark = |symbol: &str| symbol.parse().is_ok_and(|mark: char| !mark.is_numeric());
    match Vec::from_iter(symbols)[..] {
        ["."] | ["b"] | ["w"] | ["b", "w"] => Some("b"),
        [".", mark] | [mark, "."] if is_mark(mark) => Some(mark),
        _ => None,
    }
}

fn number(cell: &str) -> Result<u8> {
    cell.parse().ok().filter(|&state| state < limits::STATES).ok_or_else(|| {
        Error::invalid(format!("cannot read '{}' as a state", clipped(cell))).with_help(format!(
            "write numbers below {}, or dots and one other mark, or b and w",
            limits::STATES
        ))
    })
}
