//! What a board must pass to be a level, whatever its source: it is new and, if that is asked for, symmetric,
//! and has a single best solution.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::request::Generator;
use super::symmetry::{self, Symmetry};
use crate::error::{Error, ErrorExt, ErrorKind, Result};
use crate::puzzle::Board;

pub(super) struct Sieve {
    /// Only if the request needs them.
    symmetries: Vec<Symmetry>,
    /// The levels so far, as 128-bit hashes, so that large boards need not be kept.
    seen: HashSet<[u64; 2]>,
}

impl Sieve {
    pub fn new(request: &Generator) -> Result<Self> {
        let are_needed = request.distinct || request.symmetric;
        let symmetries = if are_needed { symmetry::symmetries(request.solver.rules())? } else { Vec::new() };
        if request.symmetric && symmetries.is_empty() {
            return Err(Error::invalid(
                "no rotation or reflection keeps this layout, so no board on it is symmetric",
            ));
        }
        Ok(Self { symmetries, seen: HashSet::new() })
    }

    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// Whether the board is a level. One that is, and `may_recur`, is remembered.
    pub fn passes(&mut self, request: &Generator, board: &Board, may_recur: bool) -> Result<bool> {
        if request.symmetric {
            let states = board.to_bytes();
            if !self.symmetries.iter().any(|symmetry| symmetry::keeps(symmetry, &states)) {
                return Ok(false);
            }
        }
        let key = match request.distinct {
            true => Some(hash(&symmetry::least_image(&self.symmetries, board))),
            false => (may_recur || !self.seen.is_empty()).then(|| hash(board)),
        };
        if key.is_some_and(|key| self.seen.contains(&key)) || request.unique && !has_one_best(request, board)?
        {
            return Ok(false);
        }
        self.seen.extend(key.filter(|_| may_recur || request.distinct));
        Ok(true)
    }
}

fn hash(value: &impl Hash) -> [u64; 2] {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    let first = hasher.finish();
    hasher.write_u8(0);
    [first, hasher.finish()]
}

fn has_one_best(request: &Generator, board: &Board) -> Result<bool> {
    // This reports rules that are too large. What is too large after it is the list of the best.
    request.solver.solutions()?;
    match request.solver.best_solutions(board, &request.goal, &request.budget) {
        Ok(best) if best.is_complete() => Ok(best.take(2).collect::<Result<Vec<_>>>()?.len() == 1),
        Ok(_) => Err(Error::too_large(
            "the search stopped before it proved whether a board has a single best solution",
        )
        .with_help("allow more time, or ask for fewer presses, which are quicker to prove")),
        Err(error) if error.kind() == ErrorKind::TooLarge => Ok(false),
        Err(error) => Err(error),
    }
}
