//! The chase of a stencil as a linear recurrence.
//!
//! The board is laid out as one line of *positions*, along its shorter side first, with a margin so that no offset
//! runs from one row into the next. Each cell stands at the position of the last button that would turn it on an
//! endless board. Its other buttons then stand at fixed *lags* before it, so it forces
//!
//! ```text
//! x[i] = b[i] - (the sum of x[i - lag])
//! ```
//!
//! and a chase needs to remember only the last few rows. Edges and exceptions just break up such pairs: a button
//! without a cell is a seed, and a cell without a button is spare. The wires that cross a seam are listed, and add
//! to a *slot* that their cell has. If one comes from a later button, that cell is spare, and its button a seed.

use std::cell::Cell;

use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::preparation::Preparation;
use crate::algebra::simd;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Offset, Rules, RulesExt, ShapeExt, holes};

/// What stands at a position.
const BUTTON: u8 = 1;
const CELL: u8 = 2;
/// The cell has a slot, because it is spare or is turned across a seam;
const SLOT: u8 = 4;
/// and it is turned by a later button.
const LATE: u8 = 8;
/// The button turns a cell across a seam.
const SEAM: u8 = 16;
/// Nearly every position is this, and no more.
const PAIR: u8 = BUTTON | CELL;

/// Positions between two questions to the caller.
const POSITIONS_AT_ONCE: usize = 1 << 16;

/// What a chase carries: a residue, or many side by side.
pub(super) trait Value: Copy {
    const NOTHING: Self;
    fn minus(self, other: &Self, modulus: Modulus) -> Self;
}

pub(super) struct Layout {
    extent: (usize, usize),
    /// How far apart two rows are, and two columns.
    strides: (usize, usize),
    /// The positions of the top left button and the top left cell.
    first_button: usize,
    first_cell: usize,
    kinds: Vec<u8>,
    lags: Vec<usize>,
    /// Ascending.
    seams: Vec<SeamWire>,
    /// The position of each slot's cell, ascending.
    slots: Vec<u32>,
    pub seeds: usize,
}

#[derive(Clone, Copy)]
struct SeamWire {
    /// Its position.
    button: u32,
    slot: u32,
}

fn is_forced(kind: u8) -> bool {
    kind & (PAIR | LATE) == PAIR
}

impl Layout {
    /// `None` if no offset stays on the board.
    pub fn new(rules: &Rules, offsets: &[Offset]) -> Result<Option<Self>> {
        let (rows, columns) = rules.shape().extent();
        let near = offsets.iter().filter(|at| at.0.unsigned_abs() < rows && at.1.unsigned_abs() < columns);
        let margin =
            |axis: fn(&Offset) -> isize| near.clone().map(|at| axis(at).unsigned_abs()).max().unwrap_or(0);
        let strides =
            if columns <= rows { (columns + margin(|at| at.1), 1) } else { (1, rows + margin(|at| at.0)) };
        let mut shifts = Vec::from_iter(near.map(|at| at.0 * strides.0 as isize + at.1 * strides.1 as isize));
        shifts.sort_unstable();
        let Some((&first, rest)) = shifts.split_first() else { return Ok(None) };
        let length = (rows - 1) * strides.0 + (columns - 1) * strides.1 + 1 + first.unsigned_abs();
        limits::afford(4 * length as u64)?;
        let mut layout = Self {
            extent: (rows, columns),
            strides,
            first_button: first.max(0) as usize,
            first_cell: (-first).max(0) as usize,
            kinds: Vec::new(),
            lags: rest.iter().map(|shift| (shift - first) as usize).collect(),
            seams: Vec::new(),
            slots: Vec::new(),
            seeds: 0,
        };
        let (button_at, cell_at) =
            (layout.positions(layout.first_button), layout.positions(layout.first_cell));

        let mut kinds = vec![0; length];
        layout.each_place(|_, at| {
            kinds[layout.first_button + at] |= BUTTON;
            kinds[layout.first_cell + at] |= CELL;
        });
        holes::places(rules.button_holes()).for_each(|place| kinds[button_at(place)] &= !BUTTON);
        let idle = holes::places(rules.holes()).chain(holes::places(rules.ignored()));
        idle.for_each(|place| kinds[cell_at(place)] &= !CELL);
        let (mut seams, mut room) = (Vec::new(), Ok(()));
        rules.each_seam_wire(offsets, |button, cell| {
            let (button, cell) = (button_at(button), cell_at(cell));
            if room.is_ok() {
                room = limits::reserve(&mut seams, 1);
            }
            if room.is_ok() && kinds[cell] & CELL != 0 {
                kinds[button] |= SEAM;
                kinds[cell] |= if button > cell { SLOT | LATE } else { SLOT };
                seams.push((button as u32, cell as u32));
            }
        });
        room?;
        for (at, kind) in kinds.iter_mut().enumerate().filter(|(_, kind)| **kind != PAIR) {
            if *kind & CELL != 0 {
                *kind |= SLOT;
                limits::reserve(&mut layout.slots, 1)?;
                layout.slots.push(at as u32);
            }
            layout.seeds += usize::from(*kind & BUTTON != 0 && !is_forced(*kind));
        }
        seams.sort_unstable();
        let slot_at = |cell: u32| layout.slots.partition_point(|&at| at < cell) as u32;
        layout.seams =
            seams.into_iter().map(|(button, cell)| SeamWire { button, slot: slot_at(cell) }).collect();
        Ok(Some(Self { kinds, ..layout }))
    }

    /// The position of each place, if the first has this one.
    fn positions(&self, first: usize) -> impl Fn(usize) -> usize + use<> {
        let (columns, strides) = (self.extent.1, self.strides);
        move |place| first + place / columns * strides.0 + place % columns * strides.1
    }

    /// Visits each place, with its distance from the first.
    #[inline]
    fn each_place(&self, mut visit: impl FnMut(usize, usize)) {
        let (rows, columns) = self.extent;
        for row in 0..rows {
            (0..columns).for_each(|column| {
                visit(row * columns + column, row * self.strides.0 + column * self.strides.1)
            });
        }
    }

    /// How many positions back a chase remembers.
    pub fn memory(&self) -> usize {
        self.lags.last().copied().unwrap_or(0)
    }

    pub fn length(&self) -> usize {
        self.kinds.len()
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// The slots of the spare cells, ascending.
    pub fn spare(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|&slot| !is_forced(self.kinds[self.slots[slot] as usize]))
    }

    /// b by position.
    pub fn arranged(&self, need: &[Residue]) -> Vec<u8> {
        let mut arranged = vec![0; self.kinds.len()];
        self.each_place(|place, at| arranged[self.first_cell + at] = need[place] as u8);
        arranged
    }

    /// The presses by place that follow from those of the seeds.
    pub fn presses(&self, mut need: Vec<u8>, seeds: &[Residue], modulus: Modulus) -> Vec<Residue> {
        // Each entry of b is read once, and then makes room for its position's presses.
        let values = Cell::from_mut(&mut need[..]).as_slice_of_cells();
        let (start, keep) = (|at: usize| values[at].get(), |at: usize, times| values[at].set(times));
        self.chase(modulus, start, |seed| seeds[seed] as u8, keep, &Preparation::silent(&|| false))
            .expect("nothing stops it");
        let mut presses = vec![0; self.extent.0 * self.extent.1];
        self.each_place(|place, at| presses[place] = need[self.first_button + at].into());
        presses
    }

    /// Takes what each position will `need`, and each `seed`'s presses by its number. Gives the presses at each
    /// position to `keep`, and returns b - A x on the spare cells.
    pub fn chase<V: Value>(
        &self,
        modulus: Modulus,
        need: impl Fn(usize) -> V,
        seed: impl Fn(usize) -> V,
        keep: impl Fn(usize, V),
        preparation: &Preparation,
    ) -> Result<Vec<V>> {
        let (mut ring, mut slots) =
            (vec![V::NOTHING; (self.memory() + 1).next_power_of_two()], vec![V::NOTHING; self.slots.len()]);
        let (mut next_slot, mut next_seed, mut seams) = (0, 0, self.seams.iter().peekable());
        let mut exception = |at: usize, kind: u8, lack: V| {
            let mut presses = V::NOTHING;
            if kind & BUTTON != 0 && !is_forced(kind) {
                presses = seed(next_seed);
                next_seed += 1;
            }
            if kind & SLOT != 0 {
                let slot = &mut slots[next_slot];
                *slot = slot.minus(&presses.minus(&lack, modulus), modulus);
                if is_forced(kind) {
                    presses = *slot;
                }
                next_slot += 1;
            }
            while let Some(wire) = seams.next_if(|wire| wire.button as usize == at) {
                let slot = &mut slots[wire.slot as usize];
                *slot = slot.minus(&presses, modulus);
            }
            presses
        };
        for (first, kinds) in (0..).step_by(POSITIONS_AT_ONCE).zip(self.kinds.chunks(POSITIONS_AT_ONCE)) {
            preparation.listen()?;
            simd::widened(
                #[inline(always)]
                || {
                    let (ring, lags) = (&mut ring[..], &self.lags[..]);
                    let mask = ring.len() - 1;
                    for (at, &kind) in (first..).zip(kinds) {
                        let mut lack = need(at);
                        for &lag in lags {
                            lack = lack.minus(&ring[at.wrapping_sub(lag) & mask], modulus);
                        }
                        if kind == PAIR {
                            ring[at & mask] = lack;
                        } else {
                            ring[at & mask] = exception(at, kind, lack);
                        }
                        keep(at, ring[at & mask]);
                    }
                },
            );
        }
        Ok(self.spare().map(|slot| slots[slot]).collect())
    }

    /// The transposed chase: from weights on the spare cells, weights by place that no forced button changes.
    pub fn weights(&self, on_spare: &[Residue], modulus: Modulus) -> Vec<Residue> {
        let mut weights = vec![0; self.kinds.len() + self.memory()];
        self.spare().zip(on_spare).for_each(|(slot, &weight)| weights[self.slots[slot] as usize] = weight);
        let mut seams = self.seams.iter().rev().peekable();
        for (at, &kind) in self.kinds.iter().enumerate().rev() {
            let mut change: u64 = self.lags.iter().map(|lag| u64::from(weights[at + lag])).sum();
            while let Some(wire) = seams.next_if(|wire| wire.button as usize == at) {
                change += u64::from(weights[self.slots[wire.slot as usize] as usize]);
            }
            if is_forced(kind) {
                weights[at] = modulus.negative(modulus.reduce(change));
            }
        }
        let mut of_place = vec![0; self.extent.0 * self.extent.1];
        self.each_place(|place, at| of_place[place] = weights[self.first_cell + at]);
        of_place
    }
}

/// A cell has at most 255 states.
impl Value for u8 {
    const NOTHING: Self = 0;

    #[inline(always)]
    fn minus(self, other: &Self, modulus: Modulus) -> Self {
        self.wrapping_sub(*other).wrapping_add(if self < *other { modulus.get() as u8 } else { 0 })
    }
}
