//! What is tried first on a board that looks scrambled with few presses: row generation, and then ordered statistics.
//!
//! On a random board, all but 1 / k of the cells are wrong. One that has about as many pays only for counting them.

use std::cell::{Cell, LazyCell, RefCell};

use super::methods::ordered_statistics;
use super::methods::row_generation::Relaxation;
use super::schedule::GLANCE;
use super::standing::Standing;
use super::statistics::Size;
use super::tanner::Tanner;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;

/// With more wrong cells than this share of a random board's, they form one wide part from the start.
const SPARSE: f64 = 0.8;
/// With fewer than a random board's by this many standard deviations, they still show where the presses are not.
const SIGNIFICANT: f64 = 4.0;
/// Measured, in nanoseconds, for each wire of a wrong cell: row generation, while the clusters are apart.
const PER_WIRE: f64 = 300.0;
/// It gets so many times that long before ordered statistics do,
const PATIENCE: f64 = 4.0;
/// and then the least of these, before anything is planned: a time for each wire, a time in all, and a share of the
/// rival's time. Planning a trellis may take as long.
const GLIMPSE_PER_WIRE: f64 = 3e4;
const LONGEST_GLIMPSE: f64 = 5e8;
const SHARE_OF_RIVAL: f64 = 1.0 / 32.0;
/// No part that takes longer than this is likely to be the last, or to fit in memory.
const LONGEST: f64 = 8e9;
/// If row generation takes longer than this, it may well be stopped, so a light solution comes first.
const NOTICEABLE: f64 = 1e8;
/// Sets of trusted buttons that are tried, if they take no longer than this in all.
const TRIES: usize = 8;
const TRYING: f64 = 2e8;

/// One try of ordered statistics on a problem whose solutions are named by an `N`.
#[derive(Clone, Copy)]
pub(super) struct Decoder<'a, N> {
    pub nanoseconds: f64,
    pub decode: Decode<'a, N>,
}

/// Takes an order of the buttons, and a guess at their values.
type Decode<'a, N> = &'a dyn Fn(&[u32], &[Residue]) -> Option<Decoded<N>>;

pub(super) struct Decoded<N> {
    pub solution: N,
    pub weight: u64,
    /// How many buttons of the order it relied on.
    pub used: usize,
}

type Make<'a, G> = Box<dyn FnOnce() -> RefCell<Relaxation<'a, G>> + 'a>;

pub(crate) struct Light<'a, G> {
    relaxation: LazyCell<RefCell<Relaxation<'a, G>>, Make<'a, G>>,
    /// Of row generation, if all goes well. Infinite if the board is too dense, or once it has proved to be.
    nanoseconds: Cell<f64>,
    wires: f64,
    has_glimpsed: Cell<bool>,
}

/// How much of a board is wrong.
pub(crate) struct Census {
    pub wrong: u64,
    pub cells: u64,
    pub wires: u64,
}

impl<'a, G: Tanner + 'a> Light<'a, G> {
    /// `None` if the board looks random. `system` gives the graph and the need, if it comes to that.
    pub fn new(
        census: Census,
        costs: &'a Costs,
        system: impl FnOnce() -> (G, Vec<Residue>) + 'a,
    ) -> Option<Self> {
        let (k, wrong, cells) = (f64::from(costs.modulus().get()), census.wrong as f64, census.cells as f64);
        let random = cells * (1.0 - 1.0 / k);
        let is_sparse = wrong < SPARSE * random;
        (is_sparse || wrong < random - SIGNIFICANT * (random / k).sqrt()).then(|| {
            let make: Make<G> = Box::new(move || {
                let (graph, need) = system();
                RefCell::new(Relaxation::new(graph, costs, need))
            });
            // Making the relaxation takes about a nanosecond a wire.
            let time = (PER_WIRE * wrong / cells + 1.0) * census.wires as f64;
            let nanoseconds = Cell::new(if is_sparse { time } else { f64::INFINITY });
            Self {
                relaxation: LazyCell::new(make),
                nanoseconds,
                wires: census.wires as f64,
                has_glimpsed: Cell::new(false),
            }
        })
    }

    /// Of row generation, if all goes well.
    pub(super) fn nanoseconds(&self) -> f64 {
        self.nanoseconds.get()
    }

    /// Tries both methods once, unless an exact one that takes the `rival`'s time is about as quick.
    pub(super) fn glimpse<N: Ord>(
        &self,
        standing: &Standing<N>,
        rival: f64,
        name: &dyn Fn(&[Residue]) -> N,
        decoder: Decoder<N>,
    ) {
        if self.has_glimpsed.replace(true) {
            return;
        }
        let (usual, can_decode) =
            (self.nanoseconds.get(), rival > GLANCE.max(TRIES as f64 * decoder.nanoseconds));
        if can_decode && usual.is_finite() && usual > NOTICEABLE {
            self.decode(standing, 1, decoder.decode);
        }
        let decoding = if can_decode { decoder.nanoseconds } else { 0.0 };
        self.relax(standing, rival.min(PATIENCE * usual + decoding), name);
        let glimpse = (SHARE_OF_RIVAL * rival).min(GLIMPSE_PER_WIRE * self.wires).min(LONGEST_GLIMPSE);
        if !self.ignore_prices(standing, glimpse, name) && can_decode {
            self.decode(standing, ((TRYING / decoder.nanoseconds) as usize).clamp(1, TRIES), decoder.decode);
        }
        self.relax(standing, glimpse, name);
    }

    /// Where presses have prices, offers the solution with the fewest. Says whether it did.
    fn ignore_prices<N: Ord>(
        &self,
        standing: &Standing<N>,
        allowance: f64,
        name: &dyn Fn(&[Residue]) -> N,
    ) -> bool {
        if standing.is_over() || self.nanoseconds.get() >= allowance {
            return false;
        }
        let relaxation = self.relaxation.borrow();
        let (costs, watch) = (relaxation.system.costs, standing.watch);
        if costs.prices().is_empty() {
            return false;
        }
        let size = Size::Buttons(relaxation.values.len());
        let found = watch
            .statistics
            .time("row generation without costs", size, || relaxation.fewest_presses(watch, allowance));
        found.inspect(|values| standing.submit(costs.sum(0, values), name(values))).is_some()
    }

    /// Row generation for about this much longer. Says whether a longer turn could do better.
    pub(super) fn relax<N: Ord>(
        &self,
        standing: &Standing<N>,
        allowance: f64,
        name: &dyn Fn(&[Residue]) -> N,
    ) -> bool {
        if self.nanoseconds.get() < allowance && !standing.is_over() {
            _ = self.relaxation.borrow_mut().search(standing, allowance, name);
            if allowance > LONGEST.max(PATIENCE * self.nanoseconds.get()) {
                self.nanoseconds.set(f64::INFINITY);
            }
        }
        self.nanoseconds.get().is_finite() && !standing.is_over()
    }

    /// Ordered statistics, with the relaxation's best as the guess.
    fn decode<N: Ord>(&self, standing: &Standing<N>, tries: usize, decode: Decode<N>) {
        if standing.is_over() {
            return;
        }
        let Relaxation { system, residual, values, .. } = &*self.relaxation.borrow();
        standing.watch.statistics.time("ordered statistics", Size::Buttons(values.len()), || {
            let (order, mut skipped) =
                (ordered_statistics::by_trust(&system.graph, &system.need, residual), 0);
            for _ in 0..tries {
                // Each try passes over the buttons that the others relied on, and needs as many again.
                let Decoded { solution, weight, used } =
                    decode(order.get(skipped..).filter(|rest| rest.len() > skipped)?, values)?;
                let is_confirmed = standing.inspect(|known| known.weight == weight);
                standing.submit(weight, solution);
                skipped += Some(used).filter(|_| !is_confirmed)?;
            }
            Some(())
        });
    }
}
