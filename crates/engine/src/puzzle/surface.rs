//! How a grid's edges are joined.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorExt, Result};

/// The surface that a grid becomes when its edges are joined.
///
/// ```
/// use fliptile::{Rules, Surface};
///
/// // The top right cell's neighbour over the edge is the bottom left one.
/// let band = Rules::grid(3, 4).surface(Surface::Moebius).build()?;
/// assert_eq!(band.steps_of(3), [(2, 1), (3, 1), (7, 1), (8, 1)]);
/// # Ok::<(), fliptile::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// Left joins right, and top joins bottom.
    Torus,
    /// Left joins right.
    Cylinder,
    /// Left joins right, upside down.
    Moebius,
    /// Left joins right, upside down, and top joins bottom straight.
    Klein,
    /// Both pairs of edges join reversed.
    Projective,
}

/// What lies beyond a pair of opposite edges.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seam {
    Open,
    Straight,
    Reversed,
}

const NAMED: [(&str, Surface); 5] = [
    ("torus", Surface::Torus),
    ("cylinder", Surface::Cylinder),
    ("moebius", Surface::Moebius),
    ("klein", Surface::Klein),
    ("projective", Surface::Projective),
];

impl Surface {
    /// The seam of the top and bottom edges, and that of the left and right.
    fn seams(self) -> (Seam, Seam) {
        match self {
            Self::Torus => (Seam::Straight, Seam::Straight),
            Self::Cylinder => (Seam::Open, Seam::Straight),
            Self::Moebius => (Seam::Open, Seam::Reversed),
            Self::Klein => (Seam::Straight, Seam::Reversed),
            Self::Projective => (Seam::Reversed, Seam::Reversed),
        }
    }

    /// Whether a row that leaves over the edge comes back as another.
    pub(super) fn is_twisted(self) -> bool {
        self.seams().1 == Seam::Reversed
    }

    /// The row and the column that a position outside the grid stands for, if any.
    pub(super) fn fold(
        self,
        (row, column): (isize, isize),
        extent: (usize, usize),
    ) -> Option<(usize, usize)> {
        let (rows, columns) = (extent.0 as isize, extent.1 as isize);
        let (vertical, horizontal) = self.seams();
        let (laps_down, laps_across) = (row.div_euclid(rows), column.div_euclid(columns));
        if laps_down != 0 && vertical == Seam::Open {
            return None;
        }
        // Each crossing of a reversed seam mirrors the other coordinate.
        let place = |at: isize, side: isize, other_seam: Seam, other_laps: isize| {
            let at = at.rem_euclid(side);
            (if other_seam == Seam::Reversed && other_laps % 2 != 0 { side - 1 - at } else { at }) as usize
        };
        Some((place(row, rows, horizontal, laps_across), place(column, columns, vertical, laps_down)))
    }
}

/// `torus`, `cylinder`, `moebius`, `klein` or `projective`.
impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMED.iter().filter(|(_, surface)| surface == self).try_for_each(|(name, _)| f.write_str(name))
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace("möbius", "moebius").replace("mobius", "moebius");
        NAMED.iter().find(|named| named.0 == name).map(|named| named.1).ok_or_else(|| {
            let start: String = text.chars().take(40).collect();
            Error::invalid(format!("there is no surface named {start:?}"))
                .with_help("use torus, cylinder, moebius, klein or projective")
        })
    }
}
