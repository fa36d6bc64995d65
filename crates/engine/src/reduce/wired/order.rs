//! The order of the generalised chase, found by zero forcing: the peeling of inactivation decoding.
//!
//! While some cell has just one undecided button, whose step is invertible, that cell forces that button. When
//! none has, a button is declared a free *seed* (it is "inactivated"). The cells that force nothing are *spare*.
//! In this order, the forced buttons and their cells form a triangular matrix. The fewest seeds are NP-hard to
//! find, so there are several greedy [`Strategy`]s.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::wires::{Wire, Wires};
use crate::algebra::counting_sort::Counts;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::algebra::sets::Sets;
use crate::algebra::sparse::Sparse;
use crate::error::Result;

/// A cell with more buttons than this is not searched anew for each seed, which would take quadratic time.
const CROWDED: usize = 256;
/// The share of the time that transposing the matrix takes, on a grid.
const TRANSPOSING_SHARE: f64 = 0.25;

/// Where the next seed is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// At the first of the cells with the fewest undecided buttons. On a grid, this sweeps down the rows.
    FewestOpen,
    /// The same, among the cells that a decided button turns. However the cells are numbered, the decided
    /// buttons then grow as one region, with a short border.
    Adjacent,
    /// Cells with two undecided buttons join these into clusters, of which one seed decides the whole. Take the
    /// cluster with the most wires to other cells, much as RaptorQ takes the largest (RFC 6330, 5.4.2.2).
    LargestCluster,
}

/// One button's turn in the chase.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub button: u32,
    cell: u32,
    /// The presses that move the forcing cell back by one. For a seed, 0.
    pub undo: Residue,
}

impl Step {
    /// The cell that forces the button; `None` for a seed.
    #[inline(always)]
    pub fn cell(self) -> Option<usize> {
        (self.undo != 0).then_some(self.cell as usize)
    }
}

/// A step for each button. `cells_of` has a row for each button.
pub(super) fn steps(
    cells_of: &Sparse,
    modulus: Modulus,
    strategy: Strategy,
    preparation: &Preparation,
) -> Result<Vec<Step>> {
    let buttons_of = Wires::new(cells_of, modulus, &preparation.part(0.0, TRANSPOSING_SHARE))?;
    let preparation = preparation.part(TRANSPOSING_SHARE, 1.0);
    let mut peeling = Peeling::new(cells_of, &buttons_of, modulus, strategy, &preparation);
    let mut candidates = Vec::new();
    peeling.force()?;
    while peeling.steps.len() < cells_of.rows() {
        peeling.catch_up();
        if let Some(button) = peeling.largest_cluster() {
            peeling.seed(button)?;
            continue;
        }
        let Some(cell) = peeling.nearest_to_forcing() else { break };
        // Leave an invertible button for the cell to force, and let the seed reach many cells.
        candidates.clear();
        candidates.extend(
            peeling.undecided_of(cell).map(|wire| {
                (!wire.is_invertible(), cells_of.row(wire.button()).len(), Reverse(wire.button()))
            }),
        );
        let wanted = if buttons_of.of(cell).len() > CROWDED { candidates.len() } else { 1 };
        let mut best_first = BinaryHeap::from(candidates);
        for (_, _, Reverse(button)) in std::iter::from_fn(|| best_first.pop()).take(wanted) {
            peeling.seed(button)?;
        }
        candidates = best_first.into_vec();
    }
    // What is left turns no cell.
    (0..cells_of.rows()).try_for_each(|button| peeling.seed(button))?;
    Ok(peeling.steps)
}

struct Peeling<'a> {
    cells_of: &'a Sparse,
    buttons_of: &'a Wires,
    modulus: Modulus,
    strategy: Strategy,
    preparation: &'a Preparation<'a>,
    steps: Vec<Step>,
    decided: Vec<bool>,
    /// For each cell, how many of its buttons are undecided.
    open: Vec<u32>,
    /// Cells that have come down to one.
    ready: VecDeque<u32>,
    /// Cells of which no button is decided, with the fewest buttons last. Stale ones too.
    untouched: Vec<u32>,
    /// The other cells, keyed by their undecided buttons. An entry whose number is no longer the cell's is stale.
    by_open: BinaryHeap<Reverse<(u32, u32)>>,
    /// Cells whose number has changed. They are entered only when a seed is needed, and most are closed by then.
    changed: Vec<u32>,
    has_changed: Vec<bool>,
    clusters: Option<Clusters>,
}

struct Clusters {
    sets: Sets,
    /// For the least button of each cluster, its wires to cells that do not hold it together.
    reach: Vec<u32>,
    /// Reaches with their buttons, stale ones too.
    by_reach: BinaryHeap<(u32, u32)>,
}

impl<'a> Peeling<'a> {
    fn new(
        cells_of: &'a Sparse,
        buttons_of: &'a Wires,
        modulus: Modulus,
        strategy: Strategy,
        preparation: &'a Preparation,
    ) -> Self {
        let (buttons, cells) = (cells_of.rows(), cells_of.columns());
        let open = Vec::from_iter((0..cells).map(|cell| buttons_of.of(cell).len() as u32));
        let with_open = |count: u32| {
            (0..).zip(&open).filter_map(move |(cell, &undecided)| (undecided == count).then_some(cell))
        };
        let clusters = (strategy == Strategy::LargestCluster).then(|| Clusters {
            sets: Sets::new(buttons),
            reach: (0..buttons).map(|button| cells_of.row(button).len() as u32).collect(),
            by_reach: BinaryHeap::new(),
        });
        let (mut ready, mut changed) = (VecDeque::with_capacity(cells), Vec::with_capacity(cells));
        ready.extend(with_open(1));
        if clusters.is_some() {
            changed.extend(with_open(2));
        }
        Self {
            cells_of,
            buttons_of,
            modulus,
            strategy,
            preparation,
            steps: Vec::with_capacity(buttons),
            decided: vec![false; buttons],
            ready,
            untouched: descending(&open),
            by_open: BinaryHeap::with_capacity(cells),
            changed,
            has_changed: vec![false; cells],
            clusters,
            open,
        }
    }

    fn undecided_of(&self, cell: usize) -> impl Iterator<Item = Wire> {
        self.buttons_of.of(cell).iter().copied().filter(|wire| !self.decided[wire.button()])
    }

    /// Makes a seed of the button, unless it is decided, and forces all that follows.
    fn seed(&mut self, button: usize) -> Result<()> {
        if !self.decided[button] {
            self.decide(Step { button: button as u32, cell: 0, undo: 0 })?;
            self.force()?;
        }
        Ok(())
    }

    fn force(&mut self) -> Result<()> {
        while let Some(cell) = self.ready.pop_front() {
            if self.open[cell as usize] == 0 {
                continue;
            }
            let last = self.buttons_of.of(cell as usize).iter().find(|wire| !self.decided[wire.button()]);
            if let Some(wire) = last.filter(|wire| wire.is_invertible()) {
                let undo = self.undo(wire.button(), cell as usize);
                self.decide(Step { button: wire.button() as u32, cell, undo })?;
            }
        }
        Ok(())
    }

    /// The presses of a button that move a cell back by one. Its step there is invertible.
    #[inline(always)]
    fn undo(&self, button: usize, cell: usize) -> Residue {
        if self.modulus.get() == 2 {
            return 1;
        }
        let step: Residue =
            self.cells_of.row(button).map(|(turned, step)| if turned == cell { step } else { 0 }).sum();
        let inverse = if step == 1 { Some(1) } else { self.modulus.inverse(step) };
        self.modulus.negative(inverse.expect("the step is invertible"))
    }

    #[inline(always)]
    fn decide(&mut self, step: Step) -> Result<()> {
        self.decided[step.button as usize] = true;
        for cell in self.cells_of.support(step.button as usize) {
            self.open[cell] -= 1;
            if self.open[cell] == 1 {
                self.ready.push_back(cell as u32);
            }
            if !std::mem::replace(&mut self.has_changed[cell], true) {
                self.changed.push(cell as u32);
            }
        }
        self.steps.push(step);
        self.preparation.tick(self.steps.len(), self.decided.len())
    }

    /// Enters the changed cells in the heap, and in the clusters.
    fn catch_up(&mut self) {
        while let Some(cell) = self.changed.pop() {
            let open = self.open[cell as usize];
            self.has_changed[cell as usize] = false;
            if open > 0 {
                self.by_open.push(Reverse((open, cell)));
            }
            if let (2, Some(clusters)) = (open, &mut self.clusters) {
                let mut pair = self
                    .buttons_of
                    .of(cell as usize)
                    .iter()
                    .map(|wire| wire.button())
                    .filter(|&button| !self.decided[button]);
                let [a, b] = [(); 2].map(|()| clusters.sets.find(pair.next().expect("two are open")));
                let joined = if a == b { clusters.reach[a] } else { clusters.reach[a] + clusters.reach[b] };
                clusters.sets.join([a, b]);
                clusters.reach[a.min(b)] = joined.saturating_sub(2);
                clusters.by_reach.push((clusters.reach[a.min(b)], a.min(b) as u32));
            }
        }
    }

    /// A button of the undecided cluster that reaches furthest.
    fn largest_cluster(&mut self) -> Option<usize> {
        let Clusters { reach, by_reach, .. } = self.clusters.as_mut()?;
        std::iter::from_fn(|| by_reach.pop())
            .map(|(entered, button)| (entered, button as usize))
            .find(|&(entered, button)| !self.decided[button] && reach[button] == entered)
            .map(|(_, button)| button)
    }

    /// The first of the cells with the fewest undecided buttons, of those that the strategy allows.
    fn nearest_to_forcing(&mut self) -> Option<usize> {
        while self.by_open.peek().is_some_and(|&Reverse((open, cell))| self.open[cell as usize] != open) {
            self.by_open.pop();
        }
        let is_untouched = |&cell: &u32| {
            let open = self.open[cell as usize] as usize;
            open > 0 && open == self.buttons_of.of(cell as usize).len()
        };
        self.untouched.truncate(self.untouched.iter().rposition(is_untouched).map_or(0, |last| last + 1));
        let touched = self.by_open.peek().map(|entry| entry.0);
        let untouched = self.untouched.last().map(|&cell| (self.open[cell as usize], cell));
        let nearest = match self.strategy {
            Strategy::Adjacent => touched.or(untouched),
            Strategy::FewestOpen | Strategy::LargestCluster => touched.into_iter().chain(untouched).min(),
        };
        nearest.map(|(_, cell)| cell as usize)
    }
}

/// The cells, by descending number of open buttons and then by descending cell.
fn descending(open: &[u32]) -> Vec<u32> {
    let most = open.iter().copied().max().unwrap_or(0);
    let keys = open.iter().map(|&buttons| (most - buttons) as usize);
    let mut counts = Counts::new(most as usize + 1);
    keys.clone().for_each(|key| counts.add(key));
    let (mut places, mut cells) = (counts.into_places(), vec![0; open.len()]);
    keys.zip(0..).for_each(|(key, cell)| cells[places.take(key)] = cell);
    cells
}
