//! A large grid under one stencil. A first solution, an obstruction and the kernel's size need no stored wiring.
//! Nor does a choice among few solutions. One among many does, so that is prepared when it is first needed.

use std::sync::OnceLock;

use super::general::General;
use super::members::InOrder;
use crate::algebra::coset::Kernel;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::error::{ErrorKind, Result};
use crate::minimize::by_kernel;
use crate::minimize::component::Ranks;
use crate::minimize::standing::{Known, Request};
use crate::minimize::statistics::Size;
use crate::puzzle::{Board, Ending, Obstruction, Presses, Rules, by_place};
use crate::reduce::regular::Direct;
use crate::reduce::shifts;

/// With two states, about so many solutions are weighed in the time that storing a wire takes.
const SOLUTIONS_PER_WIRE: f64 = 256.0;

pub(super) struct Regular {
    rules: Rules,
    pub direct: Box<dyn Direct>,
    choice: Choosing,
    kernel: OnceLock<Kernel>,
    /// An error if it is too large.
    stored: OnceLock<Result<General>>,
}

/// How the best of a board's solutions is found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choosing {
    /// There is only one.
    Needless,
    ByKernel,
    ByWiring,
}

impl Regular {
    pub fn new(rules: &Rules, direct: Box<dyn Direct>) -> Self {
        let (orders, modulus, places) =
            (direct.orders(), Modulus::new(rules.modulus()), rules.shape().places());
        // A stored system has a few wires for each place, however wide the stencil.
        let (solutions, wires) =
            (orders.iter().copied().map(f64::from).product::<f64>(), 5.0 * places as f64);
        let few =
            if modulus.get() == 2 { SOLUTIONS_PER_WIRE * wires } else { wires / f64::from(modulus.get()) };
        let choice = match orders.len() {
            0 => Choosing::Needless,
            _ if rules.has_costs() => Choosing::ByWiring,
            generators if solutions <= few && Kernel::fits(modulus, generators, places) => Choosing::ByKernel,
            _ => Choosing::ByWiring,
        };
        Self { rules: rules.clone(), direct, choice, kernel: OnceLock::new(), stored: OnceLock::new() }
    }

    fn solve(&self, board: &Board, ending: Ending) -> Result<Vec<Residue>, Vec<Residue>> {
        self.direct.solve(&by_place::need(&self.rules, board, ending))
    }

    pub fn reaches(&self, board: &Board, ending: Ending) -> bool {
        self.solve(board, ending).is_ok()
    }

    /// Stores the wiring, if this board has many solutions to search. Should that fail, or be stopped, the board
    /// keeps its first solution.
    pub fn prepare_search(&self, board: &Board, ending: Ending, preparation: &Preparation) {
        if self.choice == Choosing::ByWiring && self.stored.get().is_none() && self.reaches(board, ending) {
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
        by_place::costs(&self.rules).sum(0, need).div_ceil(widest) * self.rules.least_cost()
    }

    /// As [`General::search`].
    pub fn search(
        &self,
        board: &Board,
        ending: Ending,
        request: Request,
        allowance: Option<f64>,
    ) -> Option<Known<InOrder>> {
        if let (Choosing::ByWiring, Some(Ok(stored)), Some(_)) = (self.choice, self.stored.get(), allowance) {
            return stored.search(board, ending, request, allowance);
        }
        let (need, costs) = (by_place::need(&self.rules, board, ending), by_place::costs(&self.rules));
        let (forward, bound) = (self.direct.solve(&need).ok()?, self.bound(&need));
        drop(need);
        let presses = by_place::presses(&self.rules, &forward);
        let weight = if self.rules.has_costs() { self.rules.cost(&presses) } else { costs.sum(0, &forward) };
        let is_alone = self.choice == Choosing::Needless || weight == 0 && !self.rules.has_costs();
        let mut known = Known::new(InOrder(presses), weight, if is_alone { u64::MAX } else { bound });
        if let (Choosing::ByKernel, Some(allowance), false) =
            (self.choice, allowance, known.is_settled(request.want))
        {
            (request.report)(weight, bound);
            let searched = self
                .kernel(request)
                .and_then(|kernel| by_kernel::search(&forward, kernel, &costs, request, allowance));
            if let Some(searched) = searched {
                known.unseen = known.unseen.max(searched.unseen);
                let presses = |ranks: Ranks| {
                    let forward = Vec::from_iter(ranks.into_iter().map(|rank| costs.value_of_rank(rank)));
                    InOrder(by_place::presses(&self.rules, &forward))
                };
                known.merge(searched.map(presses), request.want);
            }
        }
        Some(known)
    }

    /// `None` if it was stopped, or there is no memory for it.
    fn kernel(&self, request: Request) -> Option<&Kernel> {
        if let Some(kernel) = self.kernel.get() {
            return Some(kernel);
        }
        let (modulus, places) = (Modulus::new(self.rules.modulus()), self.rules.shape().places());
        let write = || self.direct.kernel(modulus, places, &|| request.watch.stopped());
        let size = Size::Dimensions(self.direct.orders().len());
        let kernel = request.watch.statistics.time("writing the kernel", size, write)?;
        Some(self.kernel.get_or_init(|| kernel))
    }

    /// One obstruction to all the endings, which are a single one or else every state.
    pub fn obstruction(&self, board: &Board, endings: &[Ending]) -> Option<Obstruction> {
        let weights = shifts::obstruction_to_all(&self.rules, board, endings, |ending| {
            self.solve(board, ending).err()
        })?;
        Some(by_place::obstruction(&self.rules, weights))
    }

    pub fn quiet_patterns(&self) -> impl ExactSizeIterator<Item = Presses> + Send {
        self.direct.generators().map(|forward| by_place::presses(&self.rules, &forward))
    }

    /// Every solution, in reading order.
    pub fn members<'a>(
        &'a self,
        board: &Board,
        ending: Ending,
    ) -> Result<Option<Box<dyn Iterator<Item = Presses> + Send + 'a>>> {
        let Ok(forward) = self.solve(board, ending) else { return Ok(None) };
        if self.choice == Choosing::Needless {
            return Ok(Some(Box::new(std::iter::once(by_place::presses(&self.rules, &forward)))));
        }
        let members = self.stored(&Preparation::silent(&|| false))?.members(board, ending)?;
        Ok(members.map(|members| Box::new(members) as _))
    }
}
