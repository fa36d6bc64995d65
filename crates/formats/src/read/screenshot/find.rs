//! Chooses the lattice of the board, or refuses.

use super::colour::{ALIKE, Colour, distance};
use super::grids::{self, Grid};
use super::lattice::{Lattice, admit};
use super::patches::{self, Patch};
use super::pixels::Pixels;
use super::seamless;
use crate::error::{Error, ErrorExt, Result};
use crate::wording::{Phrase, Setting, phrase};

/// The factors by which the cells of a grid may differ in size. The second is for lamps that grow when lit.
const SIZE_RATIOS: [f64; 2] = [1.25, 2.5];
/// A board spans at least this part of the window's shorter side. What is smaller is an icon.
const LEAST_SPAN: f64 = 1.0 / 8.0;
/// The part of a grid's cells that must have a patch; and that if its size is not known.
const LEAST_SEEN: f64 = 0.5;
const LEAST_SEEN_GUESSED: f64 = 0.8;
/// A second board with this part of the first one's weight might be the one that is meant.
const RIVAL: f64 = 0.5;
/// How many of the largest islands are tried as a board with no gaps.
const ISLANDS: usize = 200;

pub(super) fn crop_help() -> Phrase {
    phrase!["give the board's left, top, width and height, in pixels, with ", Setting::Crop, " X,Y,W,H"]
}

/// With `is_cropped`, the window is said to be the board, so that it takes less to believe so.
pub(super) fn lattice(
    pixels: &Pixels,
    counts: [usize; 2],
    any_size: bool,
    is_cropped: bool,
) -> Result<Lattice> {
    let (patches, whole) = (patches::find(pixels), Lattice::filling(counts, pixels.bounds()));
    let tiled = tiled(pixels, &patches, whole);
    let (mut other_size, mut fits_crop) = (None, is_cropped);
    // With sizes loosely matched, any few shapes may make a grid, so then its size must be known.
    for &ratio in &SIZE_RATIOS[..if any_size { 1 } else { 2 }] {
        let mut grids = grids::find(&patches, ratio);
        grids.retain(|grid| is_large(pixels, &grid.lattice));
        grids.extend_from_slice(&tiled);
        let Some(best) = best(&grids) else { continue };
        let (found, is_expected) = (best.lattice, best.lattice.counts == counts);
        fits_crop &= lies_on(&found, &whole);
        if !is_complete(pixels, best, any_size && !is_expected) {
            continue;
        }
        if !is_expected && !any_size {
            other_size.get_or_insert(found.shape());
            continue;
        }
        let is_rival = |grid: &Grid| grid.weight >= RIVAL * best.weight && !grid.lattice.overlaps(&found);
        if grids.iter().any(|grid| is_rival(grid) && (any_size || grid.lattice.counts == counts)) {
            let message = format!("the picture shows more than one board of {}", found.shape());
            return Err(Error::invalid(message).with_help(crop_help()));
        }
        return admit(found.rows(), found.columns()).map(|_| found);
    }
    if fits_crop && seamless::is_centred(pixels, &whole) {
        return Ok(whole);
    }
    let message = match other_size {
        Some(found) => format!("the picture shows a grid of {found}, not of {}", whole.shape()),
        None if any_size => "found no clear grid in the picture".into(),
        None => format!("found no clear grid of {} in the picture", whole.shape()),
    };
    let help = phrase!["say its rows and columns with ", Setting::Size, ", rows first; or ", crop_help()];
    Err(Error::invalid(message).with_help(help))
}

/// The heaviest grid, or a finer one in its place: cells that run together in blocks cover their gaps too,
/// and would outweigh the board that they are part of.
fn best(grids: &[Grid]) -> Option<&Grid> {
    let by_weight = |a: &&Grid, b: &&Grid| a.weight.total_cmp(&b.weight);
    let coarse = grids.iter().max_by(by_weight)?;
    let is_finer = |grid: &&Grid| {
        let has_more = grid.lattice.cells() >= 2 * coarse.lattice.cells();
        has_more && grid.weight >= RIVAL * coarse.weight && grid.lattice.overlaps(&coarse.lattice)
    };
    grids.iter().filter(is_finer).max_by(by_weight).or(Some(coarse))
}

/// Whether a grid is a whole board: few cells lack a patch, those look like the rest, and it ends where
/// it seems to. If the size `is_guessed`, even a line beyond it that is all of one state raises doubt.
fn is_complete(pixels: &Pixels, Grid { lattice, seen, is_regular, .. }: &Grid, is_guessed: bool) -> bool {
    let least_seen = if is_guessed { LEAST_SEEN_GUESSED } else { LEAST_SEEN };
    if !is_regular || (seen.len() as f64) < least_seen * lattice.cells() as f64 {
        return false;
    }
    let (colours, gaps) = (lattice.colours(pixels), lattice.gap_colour(pixels));
    let is_known = |&colour: &Colour| seen.iter().any(|&cell| distance(colours[cell], colour) <= ALIKE);
    let goes_on = |axis: usize, line: isize| {
        let places =
            (0..lattice.counts[1 - axis] as isize).map(|at| if axis == 0 { [line, at] } else { [at, line] });
        let centres = places.map(|place| lattice.centre_at(place)).filter(|&centre| pixels.shows(centre));
        let beyond = Vec::from_iter(centres.map(|centre| lattice.colour(pixels, centre)));
        let is_gap = |colour: Colour| gaps.is_some_and(|gaps| distance(colour, gaps) <= ALIKE / 2);
        let is_odd = |&own: &Colour| distance(own, beyond[0]) > 2 * ALIKE || (is_guessed && !is_gap(own));
        beyond.iter().all(is_known) && beyond.iter().any(is_odd)
    };
    colours.iter().all(is_known)
        && !(0..2).any(|axis| goes_on(axis, -1) || goes_on(axis, lattice.counts[axis] as isize))
}

fn is_large(pixels: &Pixels, lattice: &Lattice) -> bool {
    let [width, height] = [0, 1].map(|axis| pixels.end[axis] - pixels.start[axis]);
    lattice.span().iter().any(|&span| span >= LEAST_SPAN * width.min(height) as f64)
}

/// Boards with no gaps, of the size of `whole`: the window itself, or islands in it.
fn tiled(pixels: &Pixels, patches: &[Patch], whole: Lattice) -> Vec<Grid> {
    let islands = patches.iter().filter(|patch| patch.is_island).take(ISLANDS);
    let cuts = islands.map(|island| Lattice::filling(whole.counts, island.bounds()));
    let is_board = |lattice: &Lattice| {
        is_large(pixels, lattice)
            && seamless::is_tiled(pixels, lattice)
            && (*lattice == whole || seamless::stands_out(pixels, lattice))
    };
    let grid = |lattice: Lattice| {
        let (seen, [width, height]) = ((0..lattice.cells()).collect(), lattice.span());
        Grid { lattice, seen, weight: width * height, is_regular: true }
    };
    [whole].into_iter().chain(cuts).filter(is_board).map(grid).collect()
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
