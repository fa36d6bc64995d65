//! A stencil's system, solved without storing a wire for each pair of a button and a cell.
//!
//! There are two ways. A [`Direct`] method eliminates nearly all the buttons by formula, which leaves a system about
//! as large as the board is wide. Or the system is made [`Narrow`]: it keeps its buttons, and gets other equations
//! with the same solutions but few wires, which can be stored and searched.
//!
//! | file | stencil | job |
//! |---|---|---|
//! | `layout`, `sweep` | drawn, or a small block | the chase as a linear recurrence |
//! | `rook` | rook | the sums of the rows and columns as unknowns |
//! | `differences` | a block, rook | differences along both axes |
//! | `lines` | lines | a spanning forest of the cells |
//!
//! Each takes any number of states, so long as all cells have the same.

mod differences;
mod direct;
mod layout;
mod lines;
mod narrow;
mod rook;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use direct::Direct;
pub(crate) use narrow::Narrow;

use crate::algebra::preparation::Preparation;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Rules, RulesExt, Stencil};

/// The vectors by place that solving a board holds at once.
const BYTES_PER_PLACE: u64 = 12;

/// The direct method that suits these rules, if one does.
pub(crate) fn direct(rules: &Rules, preparation: &Preparation) -> Result<Option<Box<dyn Direct>>> {
    let Some(stencil) = rules.stencil().filter(|_| !rules.has_mixed_states()) else { return Ok(None) };
    limits::afford(BYTES_PER_PLACE * rules.shape().places() as u64)?;
    if *stencil == Stencil::ROOK {
        return Ok(rook::Rook::new(rules, preparation)?.map(|rook| Box::new(rook) as _));
    }
    if let Some(blocks) = differences::Triangular::new(rules) {
        return Ok(Some(Box::new(blocks)));
    }
    Ok(sweep::Sweep::new(rules, preparation)?.map(|sweep| Box::new(sweep) as _))
}

/// Narrow equations for these rules, if there are any.
pub(crate) fn narrow(rules: &Rules) -> Result<Option<Box<dyn Narrow>>> {
    let Some(stencil) = rules.stencil().filter(|_| !rules.has_mixed_states()) else { return Ok(None) };
    limits::afford(BYTES_PER_PLACE * rules.shape().places() as u64)?;
    if *stencil == Stencil::LINES {
        return Ok(Some(Box::new(lines::Forest::new(rules))));
    }
    Ok(differences::Differences::new(rules).map(|differences| Box::new(differences) as _))
}
