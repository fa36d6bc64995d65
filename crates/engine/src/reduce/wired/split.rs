//! The connected components of a system: of the graph that joins each button to the cells that it turns.

use crate::algebra::preparation::Preparation;
use crate::algebra::sets::Sets;
use crate::algebra::sparse::Sparse;
use crate::error::Result;

/// Tiny components are kept together up to this many buttons and cells, since each piece costs some
/// dozens of allocations. The search parts them again, by their quiet patterns.
const BUNDLE: usize = 64;

/// One or more whole components, numbered anew in the same order.
pub(super) struct Piece {
    /// Their numbers in the whole system, ascending.
    pub buttons: Vec<u32>,
    pub cells: Vec<u32>,
    /// A row for each button.
    pub matrix: Sparse,
}

pub(super) fn split(matrix: Sparse, preparation: &Preparation) -> Result<Vec<Piece>> {
    let (buttons, cells) = (matrix.rows(), matrix.columns());
    let (piece_of, pieces) =
        if buttons + cells <= BUNDLE { (Vec::new(), 1) } else { assign(&matrix, preparation)? };
    if pieces == 1 {
        return Ok(vec![Piece {
            buttons: (0..buttons as u32).collect(),
            cells: (0..cells as u32).collect(),
            matrix,
        }]);
    }
    let mut members = vec![(Vec::new(), Vec::new()); pieces];
    let mut local_number = vec![0; cells];
    for button in 0..buttons {
        members[piece_of[button] as usize].0.push(button as u32);
    }
    for (cell, number) in local_number.iter_mut().enumerate() {
        let piece_cells = &mut members[piece_of[buttons + cell] as usize].1;
        *number = piece_cells.len();
        piece_cells.push(cell as u32);
    }
    let preparation = preparation.pause(1.0);
    let piece = |(buttons, cells): (Vec<u32>, Vec<u32>)| {
        let rows = buttons.iter().map(|&button| matrix.row(button as usize));
        let mut submatrix = Sparse::new(cells.len(), rows.clone().map(|row| row.len()).sum());
        preparation.listen()?;
        for (at, row) in rows.enumerate() {
            preparation.tick(at, buttons.len())?;
            submatrix.push_row(row.map(|(cell, step)| (local_number[cell], step)));
        }
        Ok(Piece { buttons, cells, matrix: submatrix })
    };
    members.into_iter().map(piece).collect()
}

/// The piece of each button and then of each cell, and how many pieces there are.
fn assign(matrix: &Sparse, preparation: &Preparation) -> Result<(Vec<u32>, usize)> {
    let (buttons, members) = (matrix.rows(), matrix.rows() + matrix.columns());
    let mut sets = Sets::new(members);
    for button in 0..buttons {
        preparation.tick(button, buttons)?;
        sets.join(matrix.support(button).map(|cell| buttons + cell).chain([button]));
    }
    if sets.count() == 1 {
        return Ok((Vec::new(), 1));
    }
    let mut sizes = vec![0u32; members];
    (0..members).for_each(|member| sizes[sets.find(member)] += 1);

    let (mut piece_of, mut pieces) = (vec![0; members], 0);
    // The piece that takes tiny components, and the room left in it.
    let (mut bundle, mut room) = (0, 0);
    preparation.listen()?;
    for member in 0..members {
        let (root, size) = (sets.find(member), sizes[member] as usize);
        piece_of[member] = if root != member {
            piece_of[root]
        } else if size > BUNDLE {
            pieces += 1;
            pieces - 1
        } else {
            if size > room {
                (bundle, room, pieces) = (pieces, BUNDLE, pieces + 1);
            }
            room -= size;
            bundle
        };
    }
    Ok((piece_of, pieces as usize))
}
