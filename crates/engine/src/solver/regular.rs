//! A large grid under one stencil. A first solution, an obstruction and the kernel's size need no stored wiring.
//! Only a choice among several solutions does, so that is prepared when it is first needed.

use std::sync::OnceLock;

use super::general::General;
use super::members::InOrder;
use crate::algebra::modulus::Residue;
use crate::algebra::preparation::Preparation;
use crate::error::{ErrorKind, Result};
use crate::minimize::standing::{Known, Request};
use crate::puzzle::{Board, Ending, Obstruction, Presses, Rules, by_place};
use crate::reduce::regular::Direct;
use crate::reduce::shifts;

pub(super) struct Regular {
    rules: Rules,
    pub direct: Box<dyn Direct>,
    has_kernel: bool,
    /// An error if it is too large.
    stored: OnceLock<Result<General>>,
}

impl Regular {
    pub fn new(rules: &Rules, direct: Box<dyn Direct>) -> Self {
        Self {
            rules: rules.clone(),
            has_kernel: !direct.orders().is_empty(),
            direct,
            stored: OnceLock::new(),
        }
    }

    fn solve(&self, board: &Board, ending: Ending) -> Result<Vec<Residue>, Vec<Residue>> {
        self.direct.solve(&by_place::need(&self.rules, board, ending))
    }

    pub fn reaches(&self, board: &Board, ending: Ending) -> bool {
        self.solve(board, ending).is_ok()
    }

    /// Stores the wiring, if this board has several solutions to search. Should that fail, or be stopped, the board
    /// keeps its first solution.
    pub fn prepare_search(&self, board: &Board, ending: Ending, preparation: &Preparation) {
        if self.has_kernel && self.stored.get().is_none() && self.reaches(board, ending) {
            let _ = self.stored(preparation);
        }
    }

    fn stored(&self, preparation: &Preparation) -> Result<&General> {
        let stored = match self.stored.get() {
            Some(stored) => stored,
            None => match General::narrowed(&self.rules, preparation) {
                Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
                stored => self.stored.get_or_init(|| stored),
            },
        };
        stored.as_ref().map_err(Clone::clone)
    }

    /// The bound that needs no search.
    pub fn free_bound(&self, board: &Board, ending: Ending) -> u64 {
        self.bound(&by_place::need(&self.rules, board, ending))
    }

    /// The cells must be moved so far in all, and no press moves more of them than the stencil has.
    fn bound(&self, need: &[Residue]) -> u64 {
        let widest = self.rules.grid_wiring().expect("there is a stencil").widest(self.rules.shape());
        by_place::costs(&self.rules).sum(0, need).div_ceil(widest)
    }

    /// As [`General::search`].
    pub fn search(
        &self,
        board: &Board,
        ending: Ending,
        request: Request,
        allowance: Option<f64>,
    ) -> Option<Known<InOrder>> {
        if let (Some(Ok(stored)), Some(_)) = (self.stored.get(), allowance) {
            return stored.search(board, ending, request, allowance);
        }
        let need = by_place::need(&self.rules, board, ending);
        let presses = by_place::presses(&self.rules, self.direct.solve(&need).ok()?);
        let weight = presses.count();
        let unseen = if self.has_kernel && weight > 0 { self.bound(&need) } else { u64::MAX };
        Some(Known::new(InOrder(presses), weight, unseen))
    }

    /// One obstruction to all the endings, which are a single one or else every state.
    pub fn obstruction(&self, board: &Board, endings: &[Ending]) -> Option<Obstruction> {
        let weights = shifts::obstruction_to_all(&self.rules, board, endings, |ending| {
            self.solve(board, ending).err()
        })?;
        Some(by_place::obstruction(&self.rules, weights))
    }

    pub fn quiet_patterns(&self) -> impl ExactSizeIterator<Item = Presses> + Send {
        self.direct.generators().map(|forward| by_place::presses(&self.rules, forward))
    }

    /// Every solution, in reading order.
    pub fn members<'a>(
        &'a self,
        board: &Board,
        ending: Ending,
    ) -> Result<Option<Box<dyn Iterator<Item = Presses> + Send + 'a>>> {
        let Ok(forward) = self.solve(board, ending) else { return Ok(None) };
        if !self.has_kernel {
            return Ok(Some(Box::new(std::iter::once(by_place::presses(&self.rules, forward)))));
        }
        let members = self.stored(&Preparation::silent(&|| false))?.members(board, ending)?;
        Ok(members.map(|members| Box::new(members) as _))
    }
}
