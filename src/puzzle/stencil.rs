//! Which cells a press reaches on a grid.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::limits;

/// The cells that a press advances on a grid, seen from the pressed cell.
///
/// It parses from a name (`plus`, `x`, `box`, `knight`, `rook`) or from a drawing whose centre is
/// the pressed cell. A drawing may be lopsided, and may leave that cell out.
///
/// ```
/// use fliptile::Stencil;
///
/// assert_eq!("010/111/010".parse(), Ok(Stencil::PLUS));
/// let right_neighbour_too: Stencil = "011".parse()?;
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil(Kind);

/// Rows down and columns to the right.
type Offset = (isize, isize);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Plus,
    X,
    Box,
    Knight,
    Rook,
    /// In reading order, and unlike any of the above.
    Drawn(Arc<[Offset]>),
}

const NAMED: [(&str, Stencil); 5] = [
    ("plus", Stencil::PLUS),
    ("x", Stencil::X),
    ("box", Stencil::BOX),
    ("knight", Stencil::KNIGHT),
    ("rook", Stencil::ROOK),
];

impl Stencil {
    /// The cell and its four orthogonal neighbours, as in Lights Out.
    pub const PLUS: Self = Self(Kind::Plus);
    /// The cell and its four diagonal neighbours.
    pub const X: Self = Self(Kind::X);
    /// The cell and all eight neighbours.
    pub const BOX: Self = Self(Kind::Box);
    /// The cell and those a knight's move away.
    pub const KNIGHT: Self = Self(Kind::Knight);
    /// The cell's whole row and column, the cell once.
    pub const ROOK: Self = Self(Kind::Rook);

    /// In reading order; `None` for the rook, whose reach depends on the grid.
    pub(crate) fn offsets(&self) -> Option<&[Offset]> {
        Some(match &self.0 {
            Kind::Plus => &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)],
            Kind::X => &[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
            Kind::Box => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)],
            Kind::Knight => &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, 0), (1, -2), (1, 2), (2, -1), (2, 1)],
            Kind::Drawn(offsets) => offsets,
            Kind::Rook => return None,
        })
    }

    fn from_drawing(text: &str) -> Result<Self> {
        let rows = text.split(['/', '\n']).map(|row| row.split_whitespace().collect());
        let rows: Vec<String> = rows.take(limits::STENCIL_SIDE + 1).collect();
        let (height, width) = (rows.len(), rows[0].chars().count());
        if height.max(width) > limits::STENCIL_SIDE {
            let most = limits::STENCIL_SIDE;
            return Err(Error::too_large(format!("a stencil has at most {most} rows and {most} columns")));
        }
        let mut offsets = Vec::new();
        for (row, symbols) in rows.iter().enumerate() {
            let refuse =
                |cause: String| Error::invalid(format!("row {} of the stencil has {cause}", row + 1));
            if let Some(symbol) = symbols.chars().find(|symbol| !matches!(symbol, '0' | '1')) {
                return Err(refuse(format!("{symbol:?}, but a stencil is drawn with 0 and 1")));
            }
            if symbols.len() != width {
                return Err(refuse(format!("{} cells, but the rows above have {width}", symbols.len())));
            }
            let from_centre = |at: usize, side: usize| at as isize - side as isize / 2;
            let marked = symbols.match_indices('1');
            offsets.extend(marked.map(|(column, _)| (from_centre(row, height), from_centre(column, width))));
        }
        if height % 2 == 0 || width % 2 == 0 {
            return Err(Error::invalid(format!("a stencil of {height} x {width} has no centre position"))
                .with_help(
                    "the centre is the pressed cell: add a row or column of 0 to make both sides odd",
                ));
        }
        if offsets.is_empty() {
            return Err(Error::invalid("the stencil has no 1, so a press would change nothing"));
        }
        let named = NAMED.into_iter().find(|(_, stencil)| stencil.offsets() == Some(&offsets));
        Ok(named.map_or_else(|| Self(Kind::Drawn(offsets.into())), |(_, stencil)| stencil))
    }
}

impl FromStr for Stencil {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            return Self::from_drawing(text);
        }
        let named = NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, stencil)| stencil).ok_or_else(|| {
            let start: String = text.chars().take(40).collect();
            Error::invalid(format!("there is no stencil named {start:?}"))
                .with_help("use plus, x, box, knight or rook, or draw one, as in 010/101/010")
        })
    }
}

/// The name, or else the smallest drawing.
impl fmt::Display for Stencil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, stencil)| stencil == self) {
            return f.write_str(name);
        }
        let offsets = self.offsets().unwrap_or_default();
        let (down, across) =
            offsets.iter().fold((0, 0), |far, at| (at.0.abs().max(far.0), at.1.abs().max(far.1)));
        for row in -down..=down {
            f.write_str(if row == -down { "" } else { "/" })?;
            for column in -across..=across {
                write!(f, "{}", u8::from(offsets.binary_search(&(row, column)).is_ok()))?;
            }
        }
        Ok(())
    }
}
