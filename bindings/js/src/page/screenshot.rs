//! Reads a board from the pixels that the browser has decoded.

use fliptile::format::{Lattice, Screenshot};
use serde::{Deserialize, Serialize};

use super::problem::Result;

/// Left, top, right and bottom, in pixels.
type Bounds = [f64; 4];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShotRequest {
    width: usize,
    height: usize,
    rows: usize,
    columns: usize,
    states: u8,
    /// Whether a grid of another size is taken too.
    any_size: bool,
    /// Where the user has put the corners. Without them, the grid is looked for.
    bounds: Option<Bounds>,
}

/// A grid may be found whose colours cannot be read, and it is still worth drawing.
#[derive(Serialize)]
pub struct Sighting {
    rows: usize,
    columns: usize,
    bounds: Bounds,
    /// By brightness, from 0 for the darkest.
    ranks: Option<Vec<u8>>,
    refusal: Option<String>,
}

pub fn read(rgba: &[u8], request: &ShotRequest) -> Result<Sighting> {
    let &ShotRequest { width, height, rows, columns, states, any_size, bounds } = request;
    let picture = Screenshot::new(width, height, rgba)?;
    let lattice = match bounds {
        Some(bounds) => Lattice::new(rows, columns, bounds)?,
        None if any_size => picture.find_any_size(rows, columns)?,
        None => picture.find(rows, columns)?,
    };
    let board = picture.guess(&lattice, states);
    Ok(Sighting {
        rows: lattice.rows(),
        columns: lattice.columns(),
        bounds: lattice.bounds(),
        ranks: board.as_ref().ok().map(|board| board.to_bytes()),
        refusal: board.err().map(|error| error.message().into()),
    })
}
