//! Groups the cells by colour.
//!
//! A cell has two colours: the median of its *face*, and that of the face's *rim*, which a cursor or a
//! press mark seldom reaches. Either may give the classes, unless the other contradicts it. Failing
//! that, the states may be *icons*: a cell's colour is then its mean where the cells differ most.

use super::colour::{
    ALIKE, Colour, are_shades, brightness, chroma, difference, distance, hex, mean, median, share_near,
};
use super::find::crop_help;
use super::lattice::Lattice;
use super::pixels::Pixels;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::ShapeExt;
use crate::wording::{Setting, SettingExt, counted, phrase};

/// The least distance between two classes.
const APART: u8 = 24;
/// The greatest distance of a cell from its class; and at most this part of that between classes.
const SPREAD: u8 = 24;
const SPREAD_DIVISOR: u8 = 4;
/// The least difference in brightness by which two classes are ranked.
const BRIGHTER: u8 = 6;
/// The part of a face or a rim that must have its colour. The rest may be a label or a mark.
const LEAST_PLAIN: f64 = 0.6;
/// The part of a face's area that lies within its rim.
const CORE: f64 = 0.6;

/// The colours that the cells have.
#[derive(Default)]
pub(in crate::read) struct Classes {
    /// From dark to bright.
    pub colours: Vec<Colour>,
    /// Each cell's index among them.
    pub cells: Vec<u8>,
    /// If they are the colours of icons, that of the tiles behind those.
    pub tile: Option<Colour>,
    /// The colour between the cells, and that round the board.
    pub background: [Option<Colour>; 2],
}

/// From 2 classes to `states`.
pub(super) fn find(pixels: &Pixels, lattice: &Lattice, states: u8) -> Result<Classes> {
    let samples = |cell: usize, hole: f64| pixels.annulus(lattice.centre(cell), lattice.face, hole);
    let medians = |hole| Vec::from_iter((0..lattice.cells()).map(|cell| median(&samples(cell, hole))));
    let (faces, rims) = (medians(0.0), medians(CORE));
    let background = [lattice.gap_colour(pixels), lattice.surround(pixels)];
    let mut is_uniform = false;
    for (hole, colours, others) in [(0.0, &faces, &rims), (CORE, &rims, &faces)] {
        let Some(classes) = Classes::of(colours, states) else { continue };
        let tolerance = separation(&classes.colours) / 2;
        let is_plain = |cell| share_near(&samples(cell, hole), colours[cell], tolerance) >= LEAST_PLAIN;
        // A hole may pass for a faint cell, but it is nearer a background's colour than its class's.
        let is_hole = |cell: usize| {
            let stray = distance(colours[cell], classes.colours[usize::from(classes.cells[cell])]);
            let reach = stray.saturating_sub(ALIKE / 4) / 2;
            let is_bare = |&ground| distance(faces[cell], ground).max(distance(rims[cell], ground)) < reach;
            background.iter().flatten().any(is_bare)
        };
        if let Some(cell) = (0..lattice.cells()).find(|&cell| is_hole(cell)) {
            let message = format!("there seems to be no cell at {}", lattice.shape().describe(cell));
            return Err(Error::invalid(message).with_help("type a board that has holes"));
        } else if classes.colours.len() == 1 {
            is_uniform = true;
        } else if classes.agrees_with(others) && (0..lattice.cells()).all(is_plain) {
            return Ok(Classes { background, ..classes });
        }
    }
    match Classes::of(&icon_colours(lattice.cells(), |cell| samples(cell, 0.0)), states) {
        Some(icons) if icons.colours.len() > 1 => Ok(Classes { tile: Some(median(&rims)), ..icons }),
        _ if is_uniform => {
            let lit = Setting::Lit.with(format!("{}x{}", lattice.rows(), lattice.columns()));
            Err(too_few(1, states).with_help(phrase!["if all are lit, use ", lit, "; or ", crop_help()]))
        }
        _ => Err(Error::invalid(format!("the cells' colours do not fall into {states} clear classes"))
            .with_help(phrase![
                "check ",
                Setting::States,
                ", or that no cell is highlighted; or ",
                crop_help()
            ])),
    }
}

/// Each cell's mean over the samples that vary at least half as much as any does.
fn icon_colours(cells: usize, samples: impl Fn(usize) -> Vec<Colour>) -> Vec<Colour> {
    let faces = Vec::from_iter((0..cells).map(samples));
    let variation = Vec::from_iter((0..faces[0].len()).map(|at| {
        let usual = median(&Vec::from_iter(faces.iter().map(|face| face[at])));
        faces.iter().map(|face| u32::from(distance(face[at], usual))).sum::<u32>()
    }));
    let least = variation.iter().max().map_or(0, |most| most / 2);
    let varying = Vec::from_iter((0..variation.len()).filter(|&at| variation[at] >= least));
    faces.iter().map(|face| mean(&Vec::from_iter(varying.iter().map(|&at| face[at])))).collect()
}

impl Classes {
    /// Farthest-first traversal (Gonzalez, 1985): each leader is the colour furthest from those before
    /// it. The classes are clear if every cell is then near the median of its own.
    fn of(colours: &[Colour], most: u8) -> Option<Self> {
        let mut leaders = vec![colours[0]];
        while leaders.len() < most.into() {
            match colours.iter().map(|&colour| (nearest(colour, &leaders).0, colour)).max() {
                Some((APART.., colour)) => leaders.push(colour),
                _ => break,
            }
        }
        let assign = |to: &[Colour]| colours.iter().map(|&colour| nearest(colour, to).1).collect();
        let mut centres =
            Self { cells: assign(&leaders), colours: leaders, ..Self::default() }.medians(colours);
        centres.sort_by_key(|&colour| brightness(colour));
        let spread = SPREAD.min(separation(&centres) / SPREAD_DIVISOR);
        let is_clear = colours.iter().all(|&colour| nearest(colour, &centres).0 <= spread);
        is_clear.then(|| Self { cells: assign(&centres), colours: centres, ..Self::default() })
    }

    /// For each class, the median of its cells' colours among these.
    fn medians(&self, colours: &[Colour]) -> Vec<Colour> {
        let members = |class| colours.iter().zip(&self.cells).filter(move |(_, own)| **own == class);
        let centre = |class| median(&Vec::from_iter(members(class).map(|(&colour, _)| colour)));
        (0..self.colours.len() as u8).map(centre).collect()
    }

    /// Whether the cells' other colours tell the classes apart too, and put no cell in another class.
    fn agrees_with(&self, others: &[Colour]) -> bool {
        let centres = self.medians(others);
        let apart = separation(&centres);
        let agrees = |(&colour, &own): (&Colour, &u8)| {
            let (gap, class) = nearest(colour, &centres);
            class == own || gap > apart / SPREAD_DIVISOR
        };
        apart > ALIKE && others.iter().zip(&self.cells).all(agrees)
    }

    /// Brightness only ranks the states, so it names none unless all are there.
    pub fn check_complete(&self, states: u8) -> Result<()> {
        if self.colours.len() == usize::from(states) {
            return Ok(());
        }
        let help = phrase!["check ", Setting::States, ", or name each state's colour with ", Setting::On];
        Err(too_few(self.colours.len(), states).with_help(help.and("; or ").and(crop_help())))
    }

    /// Whether the brighter of two colours is also the less like the background.
    pub fn is_evident(&self) -> bool {
        let Self { colours, background: [gaps, around], .. } = self;
        let stands_out = |background| difference(colours[1], background) > difference(colours[0], background);
        // Dark lines may be all that is left of a white page, where the coloured cells are the lit ones.
        let is_vivid = gaps.is_some() && chroma(colours[1]) > chroma(colours[0]);
        gaps.is_none_or(stands_out) && around.map_or(is_vivid, stands_out)
    }

    /// Refuses what may be one state with a highlight.
    pub fn check_distinct(&self) -> Result<()> {
        let Some((a, b)) = pairs(&self.colours).find(|&(a, b)| are_shades(a, b)) else { return Ok(()) };
        let (a, b) = (hex(a), hex(b));
        Err(Error::invalid(format!("{a} and {b} are so alike that they may be one state, highlighted"))
            .with_help(phrase!["if they are two, name each state's colour, from 0, with ", Setting::On]))
    }

    /// Refuses unless the classes are the states, in order of brightness.
    pub fn check_ranked(&self, states: u8) -> Result<()> {
        self.check_complete(states)?;
        self.check_distinct()?;
        if self.tile.is_some() {
            return Err(self.unnamed(states, "the cells differ only in icons, which may be mere marks"));
        }
        if pairs(&self.colours).any(|(a, b)| brightness(a).abs_diff(brightness(b)) < BRIGHTER) {
            return Err(self.unnamed(states, "two of the cells' colours are equally bright"));
        }
        Ok(())
    }

    /// An error that shows the colours, and asks which is which.
    pub fn unnamed(&self, states: u8, why: &str) -> Error {
        let names = Vec::from_iter(self.colours.iter().map(|&colour| hex(colour)));
        let on = |colours: &str| Setting::On.with(colours);
        let help = match &names[..] {
            [dark, bright] if states == 2 => phrase!["name the lit colour: ", on(dark), " or ", on(bright)],
            _ => phrase!["name each state's colour, from 0, in your game's order: ", on(&names.join(","))],
        };
        Error::invalid(format!("{why}; from dark to bright, the colours are {}", names.join(", ")))
            .with_help(help)
    }
}

/// The distance to the nearest centre, and its index.
fn nearest(colour: Colour, centres: &[Colour]) -> (u8, u8) {
    centres.iter().map(|&centre| distance(colour, centre)).zip(0..=u8::MAX).min().expect("there is a centre")
}

fn pairs(colours: &[Colour]) -> impl Iterator<Item = (Colour, Colour)> {
    colours.iter().enumerate().flat_map(|(at, &b)| colours[..at].iter().map(move |&a| (a, b)))
}

/// The least distance between two of the colours.
fn separation(colours: &[Colour]) -> u8 {
    pairs(colours).map(|(a, b)| distance(a, b)).min().unwrap_or(u8::MAX)
}

fn too_few(found: usize, states: u8) -> Error {
    let colours = counted(found, "colour");
    Error::invalid(format!("the cells have {colours} but {states} states, so which is which cannot be told"))
}
