//! Which colour of a picture is which state.

use crate::error::{Error, ErrorExt, Result};
use crate::read::screenshot::classes::Classes;
use crate::read::screenshot::colour::{Colour, are_shades, chroma, hex, over_white};
use crate::wording::{Setting, SettingExt, clipped, counted, phrase};

/// A colour further than this from a name's is not what it means. Yellow is at 1 from red, and from grey.
const FURTHEST: f64 = 0.8;
/// The nearest colour is meant only if it is nearer than the next by this factor.
const MARGIN: f64 = 1.4;

/// What the user has said of the colours.
pub(super) enum Lit {
    Unsaid,
    Light,
    Dark,
    /// The lit colour, or each state's.
    Named(Vec<Colour>),
}

impl Lit {
    pub fn parse(on: Option<&str>, states: u8) -> Result<Self> {
        let Some(text) = on else { return Ok(Self::Unsaid) };
        let parsed = csscolorparser::parse_colors(text).map(|name| Some(over_white(name.ok()?.to_rgba8())));
        let message = match (text.to_ascii_lowercase().as_str(), parsed.collect::<Option<Vec<_>>>()) {
            ("light" | "bright", _) => return Ok(Self::Light),
            ("dark", _) => return Ok(Self::Dark),
            (_, Some(names)) if names.len() == usize::from(states) || (names.len(), states) == (1, 2) => {
                return Ok(Self::Named(names));
            }
            (_, Some(names)) => format!("{} cannot name {states} states", counted(names.len(), "colour")),
            (_, None) => format!("a picture has colours, and {:?} names none", clipped(text)),
        };
        let [dark, lit, each] = ["dark", "gold", "black,green,red"].map(|value| Setting::On.with(value));
        let help = phrase!["say which is lit, as in ", dark, " or ", lit, "; or name each state: ", each];
        Err(Error::invalid(message).with_help(help))
    }

    /// Each class's state.
    pub fn states(&self, classes: &Classes, states: u8) -> Result<Vec<u8>> {
        let unclear = |why: &str| classes.unnamed(states, why);
        if !matches!(self, Self::Named(names) if names.len() > 1) {
            classes.check_distinct()?;
        }
        let found: Vec<u8> = match self {
            Self::Unsaid if states > 2 => return Err(unclear("cannot tell which colour is which state")),
            Self::Unsaid if !classes.is_evident() => return Err(unclear("cannot tell which colour is lit")),
            Self::Unsaid | Self::Light => classes.check_ranked(states).map(|()| (0..states).collect())?,
            Self::Dark => classes.check_ranked(states).map(|()| (0..states).rev().collect())?,
            Self::Named(names) if names.len() == 1 => {
                let lit = meant(names[0], &classes.colours)
                    .ok_or_else(|| unclear(&format!("no one colour is clearly {}", hex(names[0]))))?;
                vec![1 - lit, lit]
            }
            Self::Named(names) => (classes.colours.iter())
                .map(|&colour| meant(colour, names))
                .collect::<Option<Vec<_>>>()
                .filter(|found| (0..found.len()).all(|at| !found[..at].contains(&found[at])))
                .ok_or_else(|| unclear("the cells' colours do not match those named, one for one"))?,
        };
        // A tile with no icon is off. If it were lit, the icons would be marks on a board that is all lit.
        let is_bare =
            |&(&colour, _): &(&Colour, _)| classes.tile.is_some_and(|tile| are_shades(colour, tile));
        if classes.colours.iter().zip(&found).filter(is_bare).any(|(_, &state)| state > 0) {
            return Err(Error::invalid("all the tiles have a lit colour, and only marks on them differ")
                .with_help(phrase!["if all are lit, use ", Setting::Lit, "; or type the board"]));
        }
        Ok(found)
    }
}

/// The index of the candidate that is clearly the nearest to a colour.
fn meant(colour: Colour, candidates: &[Colour]) -> Option<u8> {
    let gap = |&candidate: &Colour| {
        let (ours, theirs) = (place(colour), place(candidate));
        (0..3).map(|axis| (ours[axis] - theirs[axis]).powi(2)).sum::<f64>().sqrt()
    };
    let mut gaps = Vec::from_iter(candidates.iter().map(gap).zip(0..=u8::MAX));
    gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(least, index), (next, _), ..] = gaps[..] else { return None };
    (least <= FURTHEST && MARGIN * least < next).then_some(index)
}

/// A colour's place in a cylinder of hue, colourfulness and lightness. A name is mostly of a hue: sky
/// blue is "blue", though in RGB black is nearer to that.
fn place(colour: Colour) -> [f64; 3] {
    /// From this chroma on, a colour is fully of its hue.
    const VIVID: f64 = 100.0;
    let [red, green, blue] = colour;
    let [hue, _, lightness, _] = csscolorparser::Color::from_rgba8(red, green, blue, u8::MAX).to_hsla();
    let (radius, (sine, cosine)) = (chroma(colour).min(VIVID) / VIVID, f64::from(hue).to_radians().sin_cos());
    [radius * cosine, radius * sine, lightness.into()]
}
