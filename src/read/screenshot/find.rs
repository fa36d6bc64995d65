//! Chooses the lattice of the board, or refuses.

use super::grids::{self, Grid};
use super::lattice::{Lattice, admit};
use super::pixels::{ALIKE, Colour, Pixels, distance, median};
use super::{patches, seamless};
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use crate::wording::{Phrase, Setting, phrase};

/// A board spans at least this part of the window's shorter side. What is smaller is an icon.
const LEAST_SPAN: f64 = 1.0 / 8.0;
/// The part of a grid's cells that must have a patch.
const LEAST_SEEN: f64 = 2.0 / 3.0;
/// A second board with this part of the first one's weight might be the one that is meant.
const RIVAL: f64 = 0.5;
/// How many of the largest islands are tried as a board with no gaps.
const ISLANDS: usize = 200;

pub(super) fn crop_help() -> Phrase {
    phrase!["give the board's left, top, width and height, in pixels, with ", Setting::Crop, " X,Y,W,H"]
}

/// With `is_cropped`, the window is said to be the board, so that it takes less to believe so.
pub(super) fn lattice(pixels: &Pixels, counts: [usize; 2], is_cropped: bool) -> Result<Lattice> {
    let whole = Lattice::filling(counts, pixels.bounds());
    choose(pixels, &candidates(pixels, &whole), counts, is_cropped)
}

/// As [`lattice`], but a clear grid of another size is taken too.
pub(super) fn of_any_size(pixels: &Pixels, likely: [usize; 2], is_cropped: bool) -> Result<Lattice> {
    let grids = candidates(pixels, &Lattice::filling(likely, pixels.bounds()));
    let clear = heaviest(&grids).filter(|best| is_clear(pixels, best));
    let [columns, rows] = clear.map_or(likely, |best| best.lattice.counts);
    choose(pixels, &grids, admit(rows, columns)?, is_cropped)
}

fn heaviest(grids: &[Grid]) -> Option<&Grid> {
    grids.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))
}

fn choose(pixels: &Pixels, grids: &[Grid], counts: [usize; 2], is_cropped: bool) -> Result<Lattice> {
    let (whole, best) = (Lattice::filling(counts, pixels.bounds()), heaviest(grids));
    let is_board = |grid: &Grid| grid.lattice.counts == counts && is_clear(pixels, grid);
    let shape = |lattice: &Lattice| Shape::grid(lattice.rows(), lattice.columns());
    if let Some(best) = best.filter(|best| is_board(best)) {
        let is_rival =
            |grid: &Grid| grid.weight >= RIVAL * best.weight && !grid.lattice.overlaps(&best.lattice);
        if grids.iter().any(|grid| is_rival(grid) && grid.lattice.counts == counts) {
            let message = format!("the picture shows more than one board of {}", shape(&whole));
            return Err(Error::invalid(message).with_help(crop_help()));
        }
        return Ok(best.lattice);
    }
    if is_cropped
        && best.is_none_or(|best| lies_on(&best.lattice, &whole))
        && seamless::is_centred(pixels, &whole)
    {
        return Ok(whole);
    }
    Err(match best.filter(|best| is_clear(pixels, best)) {
        Some(Grid { lattice, .. }) => Error::invalid(format!(
            "the picture shows a grid of {}, not of {}",
            shape(lattice),
            shape(&whole)
        ))
        .with_help(phrase!["check ", Setting::Size, ", which has rows first; or ", crop_help()]),
        None => Error::invalid(format!("found no clear grid of {} in the picture", shape(&whole)))
            .with_help(crop_help()),
    })
}

/// Grids of any size, and boards with no gaps of the size that is wanted.
fn candidates(pixels: &Pixels, whole: &Lattice) -> Vec<Grid> {
    let patches = patches::find(pixels);
    let mut grids = grids::find(&patches);
    let spans = |lattice: &Lattice| [0, 1].map(|axis| lattice.pitch[axis] * lattice.counts[axis] as f64);
    let least = LEAST_SPAN * spans(whole)[0].min(spans(whole)[1]);
    let is_large = |lattice: &Lattice| spans(lattice).iter().any(|&span| span >= least);
    let islands = patches.iter().filter(|patch| patch.is_island).take(ISLANDS);
    let cuts = islands.map(|island| Lattice::filling(whole.counts, island.bounds())).filter(is_large);
    for lattice in [*whole].into_iter().chain(cuts) {
        if seamless::is_tiled(pixels, &lattice)
            && (lattice == *whole || seamless::stands_out(pixels, &lattice))
        {
            let seen = (0..lattice.cells()).collect();
            grids.push(Grid { lattice, seen, weight: lattice.area(), is_regular: true });
        }
    }
    grids.retain(|grid| is_large(&grid.lattice));
    grids
}

/// Whether a grid is a whole board: few cells lack a patch, those look like the rest, and it ends where it seems to.
fn is_clear(pixels: &Pixels, Grid { lattice, seen, is_regular, .. }: &Grid) -> bool {
    if !is_regular || (seen.len() as f64) < LEAST_SEEN * lattice.cells() as f64 {
        return false;
    }
    let colours = lattice.colours(pixels);
    let is_known = |&colour: &Colour| seen.iter().any(|&cell| distance(colours[cell], colour) <= ALIKE);
    let goes_on = |axis: usize, line: isize| {
        let places =
            (0..lattice.counts[1 - axis] as isize).map(|at| if axis == 0 { [line, at] } else { [at, line] });
        let centres = places.map(|place| lattice.centre_at(place)).filter(|&centre| pixels.shows(centre));
        let beyond = Vec::from_iter(centres.map(|centre| median(&pixels.disc(centre, lattice.face))));
        beyond.iter().all(is_known) && beyond.iter().any(|&colour| distance(colour, beyond[0]) > 2 * ALIKE)
    };
    colours.iter().all(is_known)
        && !(0..2).any(|axis| goes_on(axis, -1) || goes_on(axis, lattice.counts[axis] as isize))
}

/// Whether the cells of `part` are cells of `whole`.
fn lies_on(part: &Lattice, whole: &Lattice) -> bool {
    /// In pitches.
    const TOLERANCE: f64 = 0.15;
    (0..2).all(|axis| {
        let [first, last] = [0, part.cells() - 1]
            .map(|cell| (part.centre(cell)[axis] - whole.centre(0)[axis]) / whole.pitch[axis]);
        let wanted_last = first.round() + (part.counts[axis] - 1) as f64;
        (first - first.round()).abs() <= TOLERANCE && (last - wanted_last).abs() <= TOLERANCE
    })
}
