//! Which cells a press reaches on a grid.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{Error, ErrorExt, Result};

/// The cells that a press advances on a grid, seen from the pressed cell.
///
/// It parses from a name (`plus`, `x`, `box`, `knight`, `rook`, `lines`, `block:2x3`) or from a drawing
/// whose centre is the pressed cell. A drawing may be lopsided, and may leave that cell out.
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
pub(crate) type Offset = (isize, isize);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Plus,
    X,
    Box,
    Knight,
    Rook,
    Lines,
    Block(usize, usize),
    /// In reading order, and unlike any of the above.
    Drawn(Arc<[Offset]>),
}

/// What a stencil covers.
#[derive(Clone, Copy)]
pub(super) enum Reach<'a> {
    /// In reading order.
    Offsets(&'a [Offset]),
    Rook,
    Lines,
    /// Rows and columns.
    Block(usize, usize),
}

const NAMED: [(&str, Stencil); 6] = [
    ("plus", Stencil::PLUS),
    ("x", Stencil::X),
    ("box", Stencil::BOX),
    ("knight", Stencil::KNIGHT),
    ("rook", Stencil::ROOK),
    ("lines", Stencil::LINES),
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
    /// A button for each whole row, from the top, and then for each whole column. Presses are a list.
    pub const LINES: Self = Self(Kind::Lines);

    /// A button for each block of this size that lies wholly on the board, at the block's top left cell.
    ///
    /// # Errors
    /// If the block is empty.
    pub fn block(rows: usize, columns: usize) -> Result<Self> {
        if rows == 0 || columns == 0 {
            return Err(Error::invalid(format!("a block of {rows} x {columns} has no cell")));
        }
        Ok(Self(Kind::Block(rows, columns)))
    }

    /// The rows and columns of a [`block`](Self::block).
    pub fn block_size(&self) -> Option<(usize, usize)> {
        if let Kind::Block(rows, columns) = self.0 { Some((rows, columns)) } else { None }
    }

    /// The rows down and columns to the right at which it turns a cell, in reading order, if it is a stencil
    /// that can be drawn around the pressed cell.
    pub fn offsets(&self) -> Option<&[Offset]> {
        if let Reach::Offsets(offsets) = self.reach() { Some(offsets) } else { None }
    }

    #[inline]
    pub(super) fn reach(&self) -> Reach<'_> {
        Reach::Offsets(match &self.0 {
            Kind::Plus => &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)],
            Kind::X => &[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
            Kind::Box => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)],
            Kind::Knight => &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, 0), (1, -2), (1, 2), (2, -1), (2, 1)],
            Kind::Drawn(offsets) => offsets,
            Kind::Rook => return Reach::Rook,
            Kind::Lines => return Reach::Lines,
            Kind::Block(rows, columns) => return Reach::Block(*rows, *columns),
        })
    }

    /// Parses the `2x3` of `block:2x3`.
    fn from_block_size(size: &str) -> Result<Self> {
        let sides = size
            .split_once(['x', 'X', '×'])
            .map(|(rows, columns)| (rows.trim().parse(), columns.trim().parse()));
        let Some((Ok(rows), Ok(columns))) = sides else {
            return Err(
                Error::invalid("a block needs its rows and columns").with_help("write it as in block:2x3")
            );
        };
        Self::block(rows, columns)
    }

    fn from_drawing(text: &str) -> Result<Self> {
        let rows = text.split(['/', '\n']).map(|row| row.split_whitespace().collect());
        let rows: Vec<String> = rows.collect();
        let (height, width) = (rows.len(), rows[0].chars().count());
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
        let (name, size) = text.split_once(':').unwrap_or((text, ""));
        if name.trim_end().eq_ignore_ascii_case("block") {
            return Self::from_block_size(size);
        }
        let named = NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map(|(_, stencil)| stencil).ok_or_else(|| {
            let start: String = text.chars().take(40).collect();
            Error::invalid(format!("there is no stencil named {start:?}")).with_help(
                "use plus, x, box, knight, rook, lines or block:2x3, or draw one, as in 010/101/010",
            )
        })
    }
}

/// The name, or else the smallest drawing.
impl fmt::Display for Stencil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, stencil)| stencil == self) {
            return f.write_str(name);
        }
        if let Some((rows, columns)) = self.block_size() {
            return write!(f, "block:{rows}x{columns}");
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
