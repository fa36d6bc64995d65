//! The trellis: Viterbi's algorithm on a coset, for any modulus and any costs.
//!
//! Put the buttons in some order, and give the kernel generators whose spans are as short as can be. Only those
//! whose span covers a position affect it. So sweep the positions with a table over just these *active*
//! coefficients: a generator that starts multiplies the table, each position adds its cost, and a generator that
//! ends is minimised away. The time is about positions x k^w, where the *width* w is the most that are active at
//! once, whatever the nullity.
//!
//! | file | job |
//! |---|---|
//! | `order`, `beam` | orders of the buttons to try |
//! | `span` | generators in minimal-span form |
//! | `sections` | the trellis's shape |
//! | `sweep`, `traceback` | one step forward, and one back |
//! | `trace`, `journal` | both passes in bounded memory, and their place in a checkpoint |
//! | `ties`, `viterbi` | the tie-break, or all the best |
//!
//! This file looks for a good order. The cost is known before the search, so it goes on looking for as long as
//! that is cheap beside the best plan so far.

mod beam;
mod journal;
mod order;
mod sections;
mod span;
mod sweep;
mod ties;
mod trace;
mod traceback;
mod viterbi;

pub(in crate::minimize) use order::Incidence;
pub(in crate::minimize) use viterbi::{Room, Trellis};

use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::limits;
use crate::minimize::checkpoint::Checkpoint;
use crate::minimize::positions::{MERGING_PER_ENTRY, Positions};

/// Planning may take this share of the time of the best plan so far,
const SHARE_FOR_PLANNING: f64 = 1.0 / 4.0;
/// and this long if there is none.
const MOST_PLANNING: f64 = 1.5e9;
/// Each beam search is this many times as wide as the last.
const BEAM_GROWTH: usize = 6;
/// No order whose cut is wider is worth eliminating along, or refining: no such trellis has been seen to fit.
const WIDEST_CUT: usize = 96;
/// Measured, in nanoseconds: one entry of a row operation, and a pass over one wire of the matrix.
const PER_ENTRY: f64 = 0.15;
const PER_WIRE: f64 = 10.0;
/// Entries that elimination along an order may touch for each wire. A narrow trellis takes a tenth of it.
const WORK_PER_WIRE: f64 = 2e4;

/// As rows, as columns, as their keys, reordered, in Howell form, and mirrored.
const COPIES_OF_THE_KERNEL: u64 = 6;

/// Looks for a narrow trellis of one system.
pub(in crate::minimize) struct Planner<'a> {
    incidence: &'a Incidence<'a>,
    costs: &'a Costs,
    cutoff: u64,
    stop: Stop<'a>,
    checkpoint: Option<&'a Checkpoint>,
    /// The time of the best plan of another kind.
    rival: f64,
    /// How many times the trellis will be searched.
    rounds: f64,
    spent: f64,
    best: Option<Trellis>,
    /// The orders found so far, each with its widest cut.
    orders: Vec<(usize, Vec<usize>)>,
}

impl<'a> Planner<'a> {
    /// Only weights below the `cutoff` will matter.
    pub fn new(incidence: &'a Incidence<'a>, costs: &'a Costs, cutoff: u64, stop: Stop<'a>) -> Self {
        Self {
            incidence,
            costs,
            cutoff,
            stop,
            checkpoint: None,
            rival: f64::INFINITY,
            rounds: 1.0,
            spent: 0.0,
            best: None,
            orders: Vec::new(),
        }
    }

    /// Plans harder, for a trellis that will be searched so many times.
    pub fn for_rounds(self, rounds: f64) -> Self {
        Self { rounds, ..self }
    }

    /// Keeps the orders that it finds in a checkpoint, so that short runs get past the planning.
    pub fn saving(self, checkpoint: Option<&'a Checkpoint>) -> Self {
        Self { checkpoint, ..self }
    }

    /// The time of the best trellis so far.
    pub fn nanoseconds(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, Trellis::nanoseconds)
    }

    pub fn finish(self) -> Option<Trellis> {
        self.best
    }

    /// Tries orders on the sparse matrix itself, which suits a kernel too large to write out.
    pub fn try_sparse(&mut self, rival: f64) {
        let (matrix, costs) = (self.incidence.cells_of, self.costs);
        self.rival = rival;
        self.each_order(|planner, cut, order| {
            if cut <= WIDEST_CUT
                && let Some(rows) =
                    span::kernel_of(matrix, order, costs, WORK_PER_WIRE * (1 + matrix.entries()) as f64)
            {
                planner.spent += PER_WIRE * (cut * matrix.entries()) as f64;
                planner.consider(Positions::unmerged(matrix.rows()).reordered(order), rows);
            }
        });
    }

    /// Whether it is worth writing out a kernel with so many generators for [`try_dense`](Self::try_dense).
    pub fn can_try_dense(&mut self, generators: usize, rival: f64) -> bool {
        self.rival = rival;
        let entries = generators as u64 * self.incidence.cells_of.rows() as u64;
        if entries * COPIES_OF_THE_KERNEL * size_of::<Residue>() as u64 > limits::TABLE_BYTES as u64 {
            return false;
        }
        // There are at least as many distinct columns as generators.
        let merging = MERGING_PER_ENTRY * (generators + 16) as f64 * self.incidence.cells_of.rows() as f64;
        self.afford(merging + PER_ENTRY * (generators as f64).powi(3))
    }

    /// Tries orders on the kernel's merged columns, which finds structure that the matrix hides.
    pub fn try_dense(&mut self, generators: &[Band]) {
        let modulus = self.costs.modulus();
        let (positions, columns) = Positions::merge(modulus, self.incidence.cells_of.rows(), generators);
        let entries = (generators.len() * columns.len()) as f64;
        let eliminating = entries * (MERGING_PER_ENTRY + PER_ENTRY * generators.len() as f64);
        let try_order = |planner: &mut Self, order: &[usize]| {
            if planner.afford(eliminating) {
                let row = |row: usize| {
                    Band::new(0, Vec::<Residue>::from_iter(order.iter().map(|&at| columns[at][row])))
                };
                planner.consider(positions.reordered(order), (0..generators.len()).map(row).collect());
            }
        };
        self.each_order(|planner, _, buttons| {
            let order = positions.first_buttons(buttons.iter().copied());
            try_order(planner, &Vec::from_iter(order.into_iter().map(|(position, _)| position)));
        });
        if self.afford(4.0 * eliminating)
            && let Some(order) = order::by_rank(modulus, &columns, self.stop)
        {
            try_order(self, &order);
        }
    }

    /// Visits the orders known, and then better ones for as long as finding them pays.
    fn each_order(&mut self, mut visit: impl FnMut(&mut Self, usize, &[usize])) {
        for at in 0.. {
            if at == self.orders.len() {
                let Some(order) = self.next_order() else { return };
                self.orders.push((self.incidence.widest_cut(&order), order));
            }
            let (cut, order) = self.orders[at].clone();
            visit(self, cut, &order);
        }
    }

    /// The order as given, the breadth-first one, and then ever wider beam searches while those are affordable.
    fn next_order(&mut self) -> Option<Vec<usize>> {
        let incidence = self.incidence;
        match self.orders.len() {
            0 => Some((0..incidence.cells_of.rows()).collect()),
            1 => Some(incidence.breadth_first()),
            known => {
                let cut = self.orders.iter().map(|(cut, _)| *cut).min()?;
                let width = BEAM_GROWTH.pow(known as u32 - 1);
                let cost = width as f64 * incidence.beam_nanoseconds(cut).max(PER_WIRE);
                if cut > WIDEST_CUT || !self.afford(cost) {
                    return None;
                }
                incidence.beam(width, &self.orders[1].1, self.stop, self.checkpoint)
            }
        }
    }

    fn consider(&mut self, positions: Positions, rows: Vec<Band>) {
        let trellis = Trellis::new(self.costs.modulus(), positions, rows, self.cutoff, self.stop);
        if let Some(trellis) = trellis.filter(|trellis| trellis.nanoseconds() < self.nanoseconds()) {
            self.best = Some(trellis);
        }
    }

    /// Spends this much on planning, if that stays within its share.
    fn afford(&mut self, nanoseconds: f64) -> bool {
        let share =
            (SHARE_FOR_PLANNING * self.rival.min(self.rounds * self.nanoseconds())).min(MOST_PLANNING);
        let is_affordable = self.spent + nanoseconds <= share && !(self.stop)();
        self.spent += if is_affordable { nanoseconds } else { 0.0 };
        is_affordable
    }
}
