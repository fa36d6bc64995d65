//! The chase cut into *stages*, each with a small dense system: the frontal method (Irons, 1970).
//!
//! At a cut, the *front* is the cells that both earlier and later buttons turn. The later buttons feel the
//! earlier seeds only through it. A stage's system has a row for each of its *inputs*, which are the
//! survivors of the stage before and then its own seeds, and says what each does to
//!
//! ```text
//! ( the spare cells whose last button is in this stage | the front at its end )
//! ```
//!
//! In echelon form, a row that starts at a spare cell is used up in satisfying it. A row that starts in the
//! front *survives*. A zero row is a quiet pattern. So no more rows survive than the front has cells: about the
//! width of a board, however many holes it has, and a handful on a strip, however long.
//!
//! A random graph has no narrow front, and stays in one stage. So does every small puzzle.

use std::ops::Range;

use super::order::{self, Step, Strategy};
use crate::algebra::echelon::Ple;
use crate::algebra::howell;
use crate::algebra::modulus::Modulus;
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

/// A stage with fewer seeds would leave most lanes of its chase idle.
pub(super) const FEWEST_SEEDS: usize = 256;
/// A cut must be expected to retire one in so many of the stage's inputs,
const INPUTS_PER_RETIRED: usize = 3;
/// and must not add more than so many columns for each.
const FRONT_PER_INPUT: usize = 8;
/// Measured, in nanoseconds: finding an order and planning it, for each wire.
const PLANNING_PER_WIRE: f64 = 30.0;
/// The share of that time which the order takes.
const ORDERING_SHARE: f64 = 0.7;
/// Another strategy is tried if the best staging would take this many times as long as trying does.
const WORTH_ANOTHER_TRY: f64 = 8.0;
/// A tree has three wires for each vertex. Only a chase that follows its branches keeps the front narrow, which matters
/// from this many vertices on.
const TREE_WIRES: f64 = 3.1;
const LARGE_TREE: usize = 4096;
/// Measured, in nanoseconds: one input's share of a chase over one wire, with two states and with more.
const PER_WIRE_BIT: f64 = 0.008;
const PER_WIRE_RESIDUE: f64 = 0.08;

/// The slot of all cells that no spare cell depends on. What it holds reaches no other slot.
pub(super) const IDLE: u32 = 0;

/// An order of the chase, and its cut into stages.
pub(super) struct Staging {
    pub steps: Vec<Step>,
    pub stages: Vec<Stage>,
}

pub(super) struct Stage {
    pub steps: Range<usize>,
    /// For each seed, its step.
    pub seeds: Vec<u32>,
    /// The cells of its system: the spare ones, ascending, and then the front.
    pub columns: Vec<u32>,
    /// How many of them are spare.
    pub spare: usize,
    pub forecast: Forecast,
}

/// What a dense system is expected to take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Forecast {
    /// In nanoseconds, to fill it and to eliminate.
    pub chasing: f64,
    pub eliminating: f64,
    pub entries: u64,
}

/// Places for the cells in a chase's working memory. A closed cell's is used again, so they stay in the cache.
pub(super) struct Slots {
    pub of_cell: Vec<u32>,
    pub count: usize,
}

impl Stage {
    pub fn front(&self) -> &[u32] {
        &self.columns[self.spare..]
    }
}

impl Forecast {
    pub fn new(modulus: Modulus, wires: usize, inputs: usize, columns: usize) -> Self {
        let chases = wires as f64 * inputs as f64;
        if modulus.get() == 2 {
            let (eliminating, entries) = (Ple::nanoseconds(inputs, columns), inputs as u64 * columns as u64);
            return Self { chasing: PER_WIRE_BIT * chases, eliminating, entries };
        }
        // The Howell form has the inputs beside the columns. About half of each row takes part.
        let entries = inputs as u64 * (inputs + columns) as u64;
        let eliminating = howell::PER_ENTRY * entries as f64 * inputs.min(columns) as f64 / 4.0;
        Self { chasing: PER_WIRE_RESIDUE * chases, eliminating, entries }
    }

    pub fn nanoseconds(self) -> f64 {
        self.chasing + self.eliminating
    }
}

/// The memory of dense systems with so many entries.
pub(crate) fn bytes(entries: u64, modulus: Modulus) -> u64 {
    if modulus.get() == 2 { entries / 8 } else { 2 * entries }
}

/// Refuses dense systems with so many entries in all.
pub(crate) fn admit(entries: u64, modulus: Modulus) -> Result<()> {
    let limit = if modulus.get() == 2 { limits::DENSE_BITS } else { limits::DENSE_RESIDUES };
    if entries > limit {
        return Err(Error::too_large(format!(
            "the equations that chasing leaves undecided have {entries} entries, more than the limit of {limit}"
        )));
    }
    Ok(())
}

impl Staging {
    /// The quickest staging that is worth looking for. `matrix` has a row for each button.
    pub fn best(matrix: &Sparse, modulus: Modulus, preparation: &Preparation) -> Result<(Self, Slots)> {
        let mut best = None::<(Self, Slots)>;
        let cost = |staging: &Self| match admit(staging.entries(), modulus) {
            Ok(()) => (false, staging.nanoseconds()),
            Err(_) => (true, staging.nanoseconds()),
        };
        let mut strategies = [Strategy::FewestOpen, Strategy::LargestCluster, Strategy::Adjacent];
        let vertices = matrix.rows().min(matrix.columns());
        if vertices > LARGE_TREE && matrix.entries() as f64 <= TREE_WIRES * vertices as f64 {
            strategies.rotate_right(1);
        }
        for strategy in strategies {
            // Nearly always there is one try, so that has all the share.
            let part = if best.is_none() { *preparation } else { preparation.pause(1.0) };
            let steps = order::steps(matrix, modulus, strategy, &part.part(0.0, ORDERING_SHARE))?;
            let mut new = Self::new(matrix, modulus, steps, FEWEST_SEEDS, &part.part(ORDERING_SHARE, 1.0))?;
            let (seeds, stages) = (new.0.seeds(), new.0.stages.len());
            let spare = matrix.columns() + seeds - matrix.rows();
            let uncut = Forecast::new(modulus, matrix.entries(), seeds, spare);
            if stages > 1 && (admit(uncut.entries, modulus).is_err(), uncut.nanoseconds()) < cost(&new.0) {
                new = Self::new(matrix, modulus, new.0.steps, usize::MAX, &part.pause(1.0))?;
            }
            best.take_if(|old| cost(&new.0) < cost(&old.0));
            let (staging, _) = best.get_or_insert(new);
            let trying = PLANNING_PER_WIRE * matrix.entries() as f64;
            if seeds <= FEWEST_SEEDS || cost(staging) < (false, WORTH_ANOTHER_TRY * trying) {
                break;
            }
        }
        Ok(best.expect("one strategy was tried"))
    }

    /// Cuts the steps into stages of which all but the last have at least the `fewest_seeds`.
    pub fn new(
        matrix: &Sparse,
        modulus: Modulus,
        steps: Vec<Step>,
        fewest_seeds: usize,
        preparation: &Preparation,
    ) -> Result<(Self, Slots)> {
        let ends = ends(matrix, &steps, &preparation.part(0.0, 0.5))?;
        // Enough that a small puzzle's lists never grow.
        let room = matrix.columns().min(FEWEST_SEEDS);
        let mut sweep = Sweep {
            modulus,
            ends: &ends,
            slots: Slots { of_cell: vec![IDLE; matrix.columns()], count: UNTURNED as usize + 1 },
            free_slots: Vec::with_capacity(room),
            opened: Vec::with_capacity(room),
            open: 0,
            spare: (0..).zip(&ends).filter(|(_, end)| **end == 0).map(|(cell, _)| cell).collect(),
            seeds: Vec::new(),
            survivors: 0,
            wires: 0,
            stages: Vec::with_capacity(1),
        };
        sweep.spare.iter().for_each(|&cell| sweep.slots.of_cell[cell as usize] = UNTURNED);
        let preparation = preparation.part(0.5, 1.0);
        for (at, &step) in steps.iter().enumerate() {
            preparation.tick(at, steps.len())?;
            if step.cell().is_none() {
                if sweep.seeds.len() >= fewest_seeds && sweep.is_worth_cutting() {
                    sweep.cut(at);
                }
                sweep.seeds.push(at as u32);
            }
            sweep.take(at, step, matrix);
        }
        sweep.cut(steps.len());
        Ok((Self { steps, stages: sweep.stages }, sweep.slots))
    }

    /// The buttons of a stage's seeds.
    pub fn seed_buttons(&self, stage: &Stage) -> impl Iterator<Item = usize> {
        stage.seeds.iter().map(|&step| self.steps[step as usize].button as usize)
    }

    pub fn seeds(&self) -> usize {
        self.stages.iter().map(|stage| stage.seeds.len()).sum()
    }

    pub fn nanoseconds(&self) -> f64 {
        self.stages.iter().map(|stage| stage.forecast.nanoseconds()).sum()
    }

    pub fn entries(&self) -> u64 {
        self.stages.iter().map(|stage| stage.forecast.entries).sum()
    }
}

/// The slot of all cells that no button turns, which stays 0.
const UNTURNED: u32 = 1;
/// The end of a cell that no spare cell depends on.
const NEVER: u32 = u32::MAX;

/// For each cell, the step after that of its last button, or 0 if it has none. A forcing cell on which no
/// spare cell depends has [`NEVER`]: its button turns only it and other such cells.
fn ends(matrix: &Sparse, steps: &[Step], preparation: &Preparation) -> Result<Vec<u32>> {
    let mut ends = vec![0; matrix.columns()];
    for (at, step) in steps.iter().enumerate().rev() {
        preparation.tick(steps.len() - at, steps.len())?;
        let mut felt = 0;
        for cell in matrix.support(step.button as usize) {
            ends[cell] = ends[cell].max(at as u32 + 1);
            felt += usize::from(ends[cell] != NEVER);
        }
        if let (Some(cell), 1) = (step.cell(), felt) {
            ends[cell] = NEVER;
        }
    }
    Ok(ends)
}

/// A pass over the steps, with what it has gathered since the last cut.
struct Sweep<'a> {
    modulus: Modulus,
    ends: &'a [u32],
    slots: Slots,
    free_slots: Vec<u32>,
    /// The last front, and the cells that have been turned for the first time since.
    opened: Vec<u32>,
    /// How many of them are still open: the size of the front.
    open: usize,
    spare: Vec<u32>,
    seeds: Vec<u32>,
    /// How many inputs are expected from the stage before.
    survivors: usize,
    wires: usize,
    stages: Vec<Stage>,
}

impl Sweep<'_> {
    #[inline]
    fn take(&mut self, at: usize, step: Step, matrix: &Sparse) {
        let cells = matrix.support(step.button as usize);
        self.wires += cells.len();
        for cell in cells {
            if self.slots.of_cell[cell] == IDLE && self.ends[cell] != NEVER {
                self.slots.of_cell[cell] = self.free_slots.pop().unwrap_or_else(|| {
                    self.slots.count += 1;
                    self.slots.count as u32 - 1
                });
                self.opened.push(cell as u32);
                self.open += 1;
            }
            if self.ends[cell] == at as u32 + 1 {
                self.open -= 1;
                if step.cell() != Some(cell) {
                    self.spare.push(cell as u32);
                }
            }
        }
        // The step brings its forcing cell to 0. A spare cell keeps its slot until the stage ends.
        if let Some(slot) = step.cell().map(|cell| self.slots.of_cell[cell]).filter(|&slot| slot != IDLE) {
            self.free_slots.push(slot);
        }
    }

    fn inputs(&self) -> usize {
        self.survivors + self.seeds.len()
    }

    /// How many inputs survive a cut here, if each spare cell retires one.
    fn expected_survivors(&self) -> usize {
        self.inputs().saturating_sub(self.spare.len()).min(self.open)
    }

    fn is_worth_cutting(&self) -> bool {
        let retired = self.inputs() - self.expected_survivors();
        INPUTS_PER_RETIRED * retired >= self.inputs() && self.open <= FRONT_PER_INPUT * self.inputs()
    }

    fn cut(&mut self, end: usize) {
        let forecast = Forecast::new(self.modulus, self.wires, self.inputs(), self.spare.len() + self.open);
        (self.survivors, self.wires) = (self.expected_survivors(), 0);
        let mut columns = std::mem::take(&mut self.spare);
        columns.sort_unstable();
        let slots = columns.iter().map(|&cell| self.slots.of_cell[cell as usize]);
        self.free_slots.extend(slots.filter(|&slot| slot != UNTURNED));
        let spare = columns.len();
        self.opened.retain(|&cell| self.ends[cell as usize] as usize > end);
        columns.extend(&self.opened);
        let steps = self.stages.last().map_or(0, |last| last.steps.end)..end;
        self.stages.push(Stage { steps, seeds: std::mem::take(&mut self.seeds), columns, spare, forecast });
    }
}
