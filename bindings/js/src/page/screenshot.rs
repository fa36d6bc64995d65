//! Reads a board from the pixels that the browser has decoded.

use fliptile::Result;
use fliptile::format::{Lattice, Screenshot};

use super::types::{ShotRequest, Sighting};

pub fn read(rgba: &[u8], request: &ShotRequest) -> Result<Sighting> {
    let &ShotRequest { width, height, rows, columns, any_size, bounds } = request;
    let picture = Screenshot::new(width, height, rgba)?;
    let lattice = match bounds {
        Some(bounds) => Lattice::new(rows, columns, bounds)?,
        None if any_size => {
            // A board with no gaps is found only by its size.
            picture
                .find_any_size(rows, columns)
                .or_else(|error| picture.find(rows, columns).or(Err(error)))?
        }
        None => picture.find(rows, columns)?,
    };
    let (ranks, colours, refusal) = match picture.colours(&lattice) {
        Ok((board, colours)) => (board.to_bytes(), colours, None),
        Err(error) => (Vec::new(), Vec::new(), Some(error.message().into())),
    };
    Ok(Sighting {
        rows: lattice.rows(),
        columns: lattice.columns(),
        bounds: lattice.bounds(),
        ranks,
        colours,
        is_brighter_lit: picture.is_brighter_lit(&lattice),
        refusal,
    })
}
