//! All the members of a coset, in reading order.
//!
//! Two members first differ at a pivot of the kernel's Howell form. So they are counted like an odometer, whose
//! wheels are the pivots: a row with pivot a turns its own wheel through one residue class modulo a, and leaves
//! the earlier wheels alone.

use std::cmp::Ordering;

use crate::algebra::coset::Kernel;
use crate::algebra::modulus::Residue;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::Presses;
use crate::reduce::wired::{Component, Wired};

/// Presses that compare as a tie is settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct InOrder(pub Presses);

impl Ord for InOrder {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.0.reading_order(&other.0.0)
    }
}

impl PartialOrd for InOrder {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub(super) struct Members<'a> {
    components: &'a [Component],
    /// For each component, the values of its buttons.
    values: Vec<Vec<Residue>>,
    /// In reading order.
    wheels: Vec<Wheel<'a>>,
    /// The first wheel that has to go back to its least rank; `None` after the last member.
    to_reset: Option<usize>,
}

struct Wheel<'a> {
    component: usize,
    kernel: &'a Kernel,
    row: usize,
    pivot: usize,
    entry: Residue,
}

impl<'a> Members<'a> {
    /// The coset of the solution with these values.
    pub fn new(wired: &'a Wired, solution: &[Residue]) -> Result<Self> {
        let (components, mut wheels) = (wired.components(), Vec::new());
        for component in (0..components.len()).filter(|&at| components[at].generators() > 0) {
            let kernel = components[component].kernel(&|| false).ok_or_else(|| {
                Error::too_large(
                    "this puzzle's quiet patterns do not fit in memory, so its solutions cannot be listed",
                )
            })?;
            let pivots = kernel.pivots().into_iter().enumerate();
            wheels.extend(pivots.map(|(row, (pivot, entry))| Wheel { component, kernel, row, pivot, entry }));
        }
        wheels.sort_by_key(|wheel| components[wheel.component].buttons[wheel.pivot]);
        let values = components
            .iter()
            .map(|component| component.buttons.iter().map(|&button| solution[button as usize]).collect());
        Ok(Self { components, values: values.collect(), wheels, to_reset: Some(0) })
    }

    /// Turns a wheel to the least rank that it has, or to the next above its present one if there is one.
    fn turn(&mut self, wheel: usize, onward: bool) -> bool {
        let Wheel { component, kernel, row, pivot, entry } = self.wheels[wheel];
        let (costs, values) = (&self.components[component].costs, &mut self.values[component]);
        let (modulus, now) = (costs.modulus(), values[pivot]);
        let mut ranked = (if onward { costs.rank(now) + 1 } else { 0 }..modulus.get())
            .map(|rank| costs.value_of_rank(rank));
        let Some(next) = ranked.find(|value| value % entry == now % entry) else { return false };
        if next != now {
            kernel.add_row(row, modulus.subtract(next, now) / entry, modulus, values);
        }
        true
    }
}

impl Iterator for Members<'_> {
    type Item = Vec<Residue>;

    fn next(&mut self) -> Option<Vec<Residue>> {
        for wheel in self.to_reset?..self.wheels.len() {
            self.turn(wheel, false);
        }
        let mut member = vec![0; self.values.iter().map(Vec::len).sum()];
        for (component, values) in self.components.iter().zip(&self.values) {
            component
                .buttons
                .iter()
                .zip(values)
                .for_each(|(&button, &value)| member[button as usize] = value);
        }
        self.to_reset = (0..self.wheels.len()).rfind(|&wheel| self.turn(wheel, true)).map(|wheel| wheel + 1);
        Some(member)
    }
}
