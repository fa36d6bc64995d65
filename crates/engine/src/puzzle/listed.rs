//! Buttons that are listed one by one, in compressed rows.

use super::shape::Shape;
use crate::algebra::counting_sort::Counts;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

/// Each button's cells, ascending and without repeats, with steps that are not 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Listed {
    /// Button i has the steps from `starts[i]` up to `starts[i + 1]`.
    starts: Vec<u32>,
    steps: Vec<(u32, i32)>,
}

impl Listed {
    /// The steps of a cell that is named twice add up.
    pub fn new(
        shape: Shape,
        buttons: impl Iterator<Item = impl IntoIterator<Item = (usize, i32)>>,
    ) -> Result<Self> {
        let (mut listed, mut given) = (Self { starts: vec![0], steps: Vec::new() }, Vec::new());
        for (button, steps) in buttons.enumerate() {
            given.clear();
            given.extend(steps);
            given.sort_unstable();
            if let Some((cell, _)) = given.last().filter(|step| step.0 >= shape.places()) {
                let last = shape.places() - 1;
                let message = format!("button {button} names cell {cell}, but the cells are 0 to {last}");
                return Err(Error::invalid(message));
            }
            limits::reserve(&mut listed.steps, given.len())?;
            for repeats in given.chunk_by(|a, b| a.0 == b.0) {
                let step: i64 = repeats.iter().map(|step| i64::from(step.1)).sum();
                limits::at_most(step.unsigned_abs(), limits::WIRES, "states in one step")?;
                listed.steps.extend((step != 0).then_some((repeats[0].0 as u32, step as i32)));
            }
            admit_wires(listed.steps.len() as u64)?;
            limits::reserve(&mut listed.starts, 1)?;
            listed.starts.push(listed.steps.len() as u32);
        }
        Ok(listed)
    }

    /// Each vertex turns itself and its neighbours, once each.
    pub fn of_graph(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Result<Self> {
        let mut pairs = Vec::new();
        for (a, b) in edges {
            if a.max(b) >= vertices {
                let last = vertices - 1;
                return Err(Error::invalid(format!(
                    "an edge joins {a} and {b}, but the vertices are 0 to {last}"
                )));
            }
            limits::reserve(&mut pairs, 1)?;
            pairs.push((a as u32, b as u32));
            limits::at_most(pairs.len() as u64, limits::WIRES, "edges")?;
        }
        let wires = vertices + 2 * pairs.len();
        limits::afford(4 * vertices as u64 + 8 * wires as u64)?;
        let own = (0..vertices as u32).map(|vertex| (vertex, vertex));
        let arcs = own.chain(pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        let mut counts = Counts::new(vertices);
        arcs.clone().for_each(|(button, _)| counts.add(button as usize));
        let (mut places, mut steps) = (counts.into_places(), vec![(0, 0); wires]);
        arcs.for_each(|(button, cell)| steps[places.take(button as usize)] = (cell, 1));
        let mut listed = Self { starts: places.into_starts(), steps };
        for span in listed.starts.windows(2) {
            listed.steps[span[0] as usize..span[1] as usize].sort_unstable();
        }
        let mut last = None;
        listed.retain(|button, cell| last.replace((button, cell)) != Some((button, cell)));
        Ok(listed)
    }

    /// Keeps the pairs of a button and a cell that are wanted. They are offered in order.
    pub fn retain(&mut self, mut is_wanted: impl FnMut(usize, usize) -> bool) {
        let (mut start, mut kept) = (0, 0);
        for (button, end) in self.starts[1..].iter_mut().enumerate() {
            for at in start..*end as usize {
                self.steps[kept] = self.steps[at];
                kept += usize::from(is_wanted(button, self.steps[at].0 as usize));
            }
            start = std::mem::replace(end, kept as u32) as usize;
        }
        self.steps.truncate(kept);
    }

    #[inline]
    pub fn buttons(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn wires(&self) -> u64 {
        self.steps.len() as u64
    }

    #[inline]
    pub fn steps_of(&self, button: usize) -> &[(u32, i32)] {
        &self.steps[self.starts[button] as usize..self.starts[button + 1] as usize]
    }
}

/// Refuses wiring that is too much to be listed.
pub(super) fn admit_wires(wires: u64) -> Result<()> {
    limits::at_most(wires, limits::WIRES, "links from a button to a cell")
}
