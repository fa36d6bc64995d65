//! Cutting a system's cells into connected regions, and planning a trellis for each.

use std::collections::VecDeque;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::algebra::costs::Costs;
use crate::algebra::sparse::Sparse;
use crate::minimize::methods::trellis::{Incidence, Planner, Trellis};
use crate::minimize::watch::Watch;

/// Cells in a region at first, and how many times more in each next size.
const FIRST_SIZE: usize = if cfg!(test) { 5 } else { 12 };
const GROWTH: f64 = 1.3;
/// Measured, in nanoseconds: cutting out and planning a region, for each of its wires.
const PLANNING_PER_WIRE: f64 = 1000.0;

/// Some buttons, and the trellis of the changes to them that leave some cells as they are.
pub(super) struct Region {
    pub buttons: Vec<usize>,
    pub trellis: Trellis,
}

pub(super) struct Cutter<'a> {
    pub incidence: &'a Incidence<'a>,
    pub costs: &'a Costs,
    /// The most cells in a region.
    pub size: usize,
    random: Xoshiro256PlusPlus,
}

impl<'a> Cutter<'a> {
    pub fn new(incidence: &'a Incidence<'a>, costs: &'a Costs) -> Self {
        Self { incidence, costs, size: FIRST_SIZE, random: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    /// What it takes to cut and plan all the regions once.
    pub fn nanoseconds(&self) -> f64 {
        PLANNING_PER_WIRE * (1 + self.incidence.cells_of.entries()) as f64
    }

    /// Makes the regions larger, unless one is the whole system already. Says whether it did.
    pub fn grow(&mut self) -> bool {
        let can_grow = self.size < self.incidence.buttons_of.rows();
        if can_grow {
            self.size = (self.size as f64 * GROWTH).ceil() as usize;
        }
        can_grow
    }

    /// Each region's cells, ascending. The first grows breadth first from a random cell, and each other from
    /// the border of those before.
    pub fn cut(&mut self) -> Vec<Vec<usize>> {
        let Incidence { cells_of, buttons_of } = self.incidence;
        let (cells, mut groups) = (buttons_of.rows(), Vec::new());
        let start = (self.random.next_u64() % cells.max(1) as u64) as usize;
        let (mut is_taken, mut expanded_for) = (vec![false; cells], vec![usize::MAX; cells_of.rows()]);
        let (mut seeds, mut unreached) = (VecDeque::new(), (start..cells).chain(0..start));
        while let Some(seed) = seeds.pop_front().or_else(|| unreached.next()) {
            let (mut group, mut queue) = (Vec::new(), VecDeque::from([seed]));
            while group.len() < self.size
                && let Some(cell) = queue.pop_front()
            {
                if !std::mem::replace(&mut is_taken[cell], true) {
                    group.push(cell);
                    for button in buttons_of.support(cell) {
                        if expanded_for[button] != seed {
                            expanded_for[button] = seed;
                            queue.extend(cells_of.support(button));
                        }
                    }
                }
            }
            seeds.extend(queue.into_iter().filter(|&cell| !is_taken[cell]));
            if !group.is_empty() {
                group.sort_unstable();
                groups.push(group);
            }
        }
        groups
    }

    /// The region of these buttons and cells, which both ascend, planned to be searched so many `rounds`.
    /// `None` if it was stopped, or no trellis fits.
    pub fn region(&self, buttons: Vec<usize>, cells: &[usize], rounds: f64, watch: &Watch) -> Option<Region> {
        let mut matrix = Sparse::new(cells.len(), 0);
        for &button in &buttons {
            let steps = self.incidence.cells_of.row(button);
            matrix.push_row(steps.filter_map(|(cell, step)| Some((cells.binary_search(&cell).ok()?, step))));
        }
        let (incidence, costs) = (Incidence::new(&matrix), self.costs.select(buttons.iter().copied()));
        let stop = &|| watch.stopped();
        let mut planner = Planner::new(&incidence, &costs, u32::MAX.into(), stop).for_rounds(rounds);
        planner.try_sparse(f64::INFINITY);
        Some(Region { trellis: planner.finish()?, buttons })
    }
}
