//! What crosses to the page besides the library's reports. `examples/types.rs` writes it as TypeScript.

use fliptile::explain::Edge;
use fliptile_formats::write::LevelFile;
use serde::{Deserialize, Serialize};
#[cfg(feature = "typescript")]
use ts_rs::TS;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Catalog {
    pub presets: Vec<Entry>,
    pub longest_side: usize,
    pub most_dials: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Entry {
    pub name: &'static str,
    pub description: &'static str,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct ReadRequest {
    /// Those of a puzzle file, each with its value as JSON.
    pub keys: Vec<(String, String)>,
    pub is_graph: bool,
    /// Which of several puzzles is wanted, from 0.
    pub index: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Writing<'a> {
    pub puzzle: LevelFile<'a>,
    pub link: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Reading<'a> {
    pub puzzle: LevelFile<'a>,
    /// How many puzzles the text holds.
    pub count: usize,
    /// What the reader skipped or assumed.
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Layout {
    /// The preset whose cells and buttons these are.
    pub preset: Option<&'static str>,
    pub kind: Kind,
    pub rows: Vec<Row>,
    /// What each cell is called, unless they go by row and column.
    pub names: Option<Vec<String>>,
    /// What each button is called, if the buttons are not the cells.
    pub buttons: Option<Vec<String>>,
    /// For each button, how many presses take it all the way round; 0 if it cannot be pressed.
    pub periods: Vec<u16>,
    /// The broken buttons, from 0.
    pub broken: Vec<usize>,
    /// The edges from which the board can be chased.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Grid,
    Hexagon,
    Cube,
    Icosahedron,
    Dials,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Row {
    pub length: usize,
    /// In halves of a cell.
    pub indent: usize,
}

/// Left, top, right and bottom, in pixels.
type Bounds = [f64; 4];

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct ShotRequest {
    pub width: usize,
    pub height: usize,
    pub rows: usize,
    pub columns: usize,
    /// Whether a grid of another size is taken too.
    pub any_size: bool,
    /// Where the user has put the corners. Without them, the grid is looked for.
    pub bounds: Option<Bounds>,
}

/// A grid may be found whose colours cannot be read, and it is still worth drawing.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(TS))]
pub struct Sighting {
    pub rows: usize,
    pub columns: usize,
    pub bounds: Bounds,
    /// Each cell's index among the colours.
    pub ranks: Vec<u8>,
    /// From dark to bright.
    pub colours: Vec<[u8; 3]>,
    pub is_brighter_lit: bool,
    pub refusal: Option<String>,
}
