//! Tests a lattice that is made by cutting a rectangle evenly, where cells have no outlines to find.

use super::colour::{ALIKE, Colour, distance, share_near};
use super::lattice::Lattice;
use super::patches;
use super::pixels::{Pixels, outline};

/// Such cells are square, within this factor.
const ASPECT: f64 = 1.15;
/// The part of each outline that must have its cell's colour.
const AGREEMENT: f64 = 0.9;

/// Whether cells of plain colours fill the lattice, and meet exactly on its lines.
pub(super) fn is_tiled(pixels: &Pixels, lattice: &Lattice) -> bool {
    /// How far inside a cell its outline is taken: working pixels, plus a part of the pitch.
    const BLUR: f64 = 1.5;
    const INSET: f64 = 0.02;
    let blur = BLUR * patches::scale(pixels) as f64;
    let inner = |pitch: f64| (pitch - 2.0 * (blur + INSET * pitch)).max(pitch / 2.0);
    fits(pixels, lattice, lattice.pitch.map(inner))
}

/// Whether each cell's colour surrounds its centre, whatever lies in the gaps.
pub(super) fn is_centred(pixels: &Pixels, lattice: &Lattice) -> bool {
    /// The side of the square that fits in a round cell with a narrow gap, in pitches.
    const CORE: f64 = 0.55;
    fits(pixels, lattice, lattice.pitch.map(|pitch| CORE * pitch))
}

/// Whether no cell has the colour around the lattice. If one has, the board may go on unseen.
pub(super) fn stands_out(pixels: &Pixels, lattice: &Lattice) -> bool {
    let Some(ground) = lattice.surround(pixels) else { return true };
    lattice.colours(pixels).iter().all(|&colour| distance(colour, ground) > ALIKE / 2)
}

fn fits(pixels: &Pixels, lattice: &Lattice, inner: [f64; 2]) -> bool {
    let [across, down] = lattice.pitch;
    if across.min(down) < 1.0 || across.max(down) > ASPECT * across.min(down) {
        return false;
    }
    let colours = lattice.colours(pixels);
    let range = colours.iter().map(|&colour| distance(colour, colours[0])).max().unwrap_or(0);
    let is_plain = |(cell, &colour): (usize, &Colour)| {
        let samples = Vec::from_iter(outline(lattice.centre(cell), inner).map(|point| pixels.at(point)));
        share_near(&samples, colour, range / 3) >= AGREEMENT
    };
    !is_coarser(lattice, &colours) && colours.iter().enumerate().all(is_plain)
}

/// Whether the colours change only on every k-th line, so that they are also those of a smaller board.
fn is_coarser(lattice: &Lattice, colours: &[Colour]) -> bool {
    let [columns, rows] = lattice.counts;
    (2..=columns.min(rows)).filter(|k| columns % k == 0 && rows % k == 0).any(|k| {
        let corner = |cell: usize| cell / columns / k * k * columns + cell % columns / k * k;
        (0..colours.len()).all(|cell| distance(colours[cell], colours[corner(cell)]) <= ALIKE)
    }) || colours.iter().all(|&colour| distance(colour, colours[0]) <= ALIKE)
}
