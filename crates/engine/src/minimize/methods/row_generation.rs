//! Row generation: a proof whose cost grows with the clusters of the best solution, and not with the board.
//!
//! *Watch* some cells, at first the wrong ones, and ignore the rest. That is a relaxation, so its minimum is a lower
//! bound. It falls into *parts* that share no button, which are narrow enough for bucket elimination. If its best
//! solution upsets no ignored cell, that is the best true solution too, tie-break included, since every true solution
//! is a relaxed one. Otherwise more cells are watched, and the parts that they join are solved again.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::elimination::{Cutter, Elimination, Subsystem};
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::minimize::lock::lock;
use crate::minimize::schedule::Unfinished;
use crate::minimize::standing::Standing;
use crate::minimize::statistics::Size;
use crate::minimize::tanner::Tanner;
use crate::minimize::watch::Watch;

/// Small parts are solved together, until they have this many cells: few enough to stay in the cache.
const BUNDLE: usize = if cfg!(test) { 2 } else { 128 };
/// Measured, in nanoseconds: all that a round spends on one button of a narrow part.
const PER_BUTTON: f64 = 500.0;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Ignored,
    /// It is watched, and its part must be solved again.
    Waiting,
    Solved,
}

pub(in crate::minimize) struct Relaxation<'a, G> {
    pub system: Cutter<'a, G>,
    /// The best solution for the cells that are solved, and its weight.
    pub values: Vec<Residue>,
    weight: u64,
    /// What it leaves of each cell's need.
    pub residual: Vec<Residue>,
    cells: Vec<Cell>,
    waiting: Vec<u32>,
}

impl<'a, G: Tanner> Relaxation<'a, G> {
    /// For a system that has a solution.
    pub fn new(graph: G, costs: &'a Costs, need: Vec<Residue>) -> Self {
        let (values, residual) = (vec![0; graph.buttons()], need.clone());
        let cells = need.iter().map(|&need| if need == 0 { Cell::Ignored } else { Cell::Waiting }).collect();
        let waiting = (0..need.len() as u32).filter(|&cell| need[cell as usize] != 0).collect();
        Self { system: Cutter::new(graph, costs, need), values, weight: 0, residual, cells, waiting }
    }

    /// Goes on until the problem is settled, or a part would pass the `allowance`. `name` takes the values of a solution.
    pub fn search<N: Ord>(
        &mut self,
        standing: &Standing<N>,
        allowance: f64,
        name: &dyn Fn(&[Residue]) -> N,
    ) -> Result<(), Unfinished> {
        let (watch, left) = (standing.watch, Mutex::new(allowance));
        while !self.waiting.is_empty() {
            let size = Size::Cells(self.waiting.len());
            let ended = watch.statistics.time("row generation", size, || self.round(watch, &left));
            standing.seen_below(self.weight);
            if standing.is_settled() {
                return Ok(());
            }
            ended?;
        }
        standing.submit(self.weight, name(&self.values));
        if standing.wants_every_tie() {
            return self.offer_every_tie(standing, allowance, name).ok_or(Unfinished::OutOfTime);
        }
        standing.seen_below(u64::MAX);
        Ok(())
    }

    /// The solution with the fewest presses, whatever they cost, if the `allowance` is enough to find it. Cheap buttons
    /// make many more cells worth watching, so this is far quicker than the search, and on a light board it comes close.
    pub fn fewest_presses(&self, watch: &Watch, allowance: f64) -> Option<Vec<Residue>> {
        let Cutter { graph, costs, need, .. } = &self.system;
        let (unpriced, left) = (costs.unpriced(), Mutex::new(allowance));
        let mut relaxation = Relaxation::new(graph.clone(), &unpriced, need.clone());
        while !relaxation.waiting.is_empty() {
            relaxation.round(watch, &left).ok()?;
        }
        Some(relaxation.values)
    }

    /// Solves the parts that are waiting, within the nanoseconds that are `left`, and watches cells that they upset.
    fn round(&mut self, watch: &Watch, left: &Mutex<f64>) -> Result<(), Unfinished> {
        let mut parts = self.system.cut(&self.waiting, |cell| self.cells[cell] != Cell::Ignored, BUNDLE);
        parts.sort_by_key(|part| Reverse(part.buttons.len()));
        let nanoseconds = PER_BUTTON * parts.iter().map(|part| part.buttons.len()).sum::<usize>() as f64;
        let solved = Mutex::new(Vec::new());
        watch.share(parts.len(), nanoseconds, |tasks| {
            while let Some(task) = tasks.next() {
                let (allowance, stop) = (*lock(left), &|| watch.stopped());
                if let Some(elimination) = Elimination::new(&parts[task], allowance, stop) {
                    *lock(left) -= elimination.nanoseconds();
                    let values = elimination.lightest(allowance, stop).map(|lightest| lightest.smallest());
                    lock(&solved).extend(values.map(|values| (task, values)));
                }
            }
        });
        let (mut solved, mut turned) = (std::mem::take(&mut *lock(&solved)), Vec::new());
        solved.sort_unstable();
        solved.iter().for_each(|(task, values)| self.adopt(&parts[*task], values, &mut turned));
        self.waiting.retain(|&cell| self.cells[cell as usize] == Cell::Waiting);
        turned.retain(|&cell| self.residual[cell] != 0);
        if !self.system.costs.prices().is_empty() {
            turned.sort_by_cached_key(|&cell| Reverse(self.escape(cell)));
        }
        for cell in turned {
            if !self.is_in_question(cell) {
                self.watch(cell);
            }
        }
        match solved.len() < parts.len() {
            true if watch.stopped() => Err(Unfinished::Stopped),
            true => Err(Unfinished::OutOfTime),
            false => Ok(()),
        }
    }

    /// Takes a part's best values, and lists the cells that it turns, or used to.
    fn adopt(&mut self, part: &Subsystem, values: &[Residue], turned: &mut Vec<usize>) {
        let (costs, modulus) = (self.system.costs, self.system.costs.modulus());
        part.cells.iter().for_each(|&cell| self.cells[cell as usize] = Cell::Solved);
        for (button, &value) in part.buttons.iter().map(|&button| button as usize).zip(values) {
            let old = std::mem::replace(&mut self.values[button], value);
            if (old, value) != (0, 0) {
                self.weight =
                    self.weight + u64::from(costs.cost(button, value)) - u64::from(costs.cost(button, old));
                let undone = modulus.subtract(old, value) / costs.unit(button);
                for (cell, step) in self.system.graph.cells_of(button) {
                    self.residual[cell] = modulus.add(self.residual[cell], modulus.times(step, undone));
                    turned.push(cell);
                }
            }
        }
    }

    /// Whether a pressed button that turns this cell is in a part that is waiting. Then the cell can wait a round: one
    /// watched cell is enough to rule a press out, and watching all that it upsets makes the parts needlessly wide.
    fn is_in_question(&self, cell: usize) -> bool {
        let pressed = self.system.graph.buttons_of(cell).filter(|&button| self.values[button] != 0);
        pressed
            .flat_map(|button| self.system.graph.cells_of(button))
            .any(|(cell, _)| self.cells[cell] == Cell::Waiting)
    }

    /// The least price of a button that turns this cell and no watched one. Of the cells that a press upsets, the one
    /// that is dearest to put right in that way is the likeliest to rule it out.
    fn escape(&self, cell: usize) -> u16 {
        let Cutter { graph, costs, .. } = &self.system;
        let is_outside =
            |&button: &usize| graph.cells_of(button).all(|(cell, _)| self.cells[cell] == Cell::Ignored);
        graph.buttons_of(cell).filter(is_outside).map(|button| costs.price(button)).min().unwrap_or(u16::MAX)
    }

    fn watch(&mut self, cell: usize) {
        if self.cells[cell] == Cell::Ignored {
            self.cells[cell] = Cell::Waiting;
            self.waiting.push(cell as u32);
        }
    }

    /// Once the relaxation's best is a true solution, so is each of its ties that differs only in buttons whose cells
    /// are all watched. Watching more cells then makes no new tie, so this takes two passes at most.
    fn offer_every_tie<N: Ord>(
        &mut self,
        standing: &Standing<N>,
        allowance: f64,
        name: &dyn Fn(&[Residue]) -> N,
    ) -> Option<()> {
        for button in self.system.costs.free_buttons() {
            self.system.graph.cells_of(button).for_each(|(cell, _)| self.cells[cell] = Cell::Solved);
        }
        loop {
            let whole = self.system.whole(|cell| self.cells[cell] != Cell::Ignored);
            if !whole.has_free_buttons_of(self.system.costs) {
                return None;
            }
            let stop = &|| standing.watch.stopped();
            let elimination = Elimination::new(&whole, allowance, stop)?;
            let lightest = elimination.lightest(allowance, stop)?;
            let undecided = lightest.undecided().map(|at| whole.buttons[at] as usize);
            let cells = undecided.flat_map(|button| self.system.graph.cells_of(button)).map(|(cell, _)| cell);
            let ignored = Vec::from_iter(cells.filter(|&cell| self.cells[cell] == Cell::Ignored));
            if ignored.is_empty() {
                return lightest.settle(standing, |values| name(&whole.scatter(values, self.values.len())));
            }
            ignored.into_iter().for_each(|cell| self.cells[cell] = Cell::Solved);
        }
    }
}
