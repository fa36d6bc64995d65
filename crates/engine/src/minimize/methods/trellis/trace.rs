//! Viterbi's algorithm with traceback, in bounded memory.
//!
//! The traceback needs every table of the forward pass again. If they do not all fit, the table in the middle is
//! kept and each half is done in turn, the later first: with room for 1 / 2^h of them, it costs 1 + h / 2 passes.

use std::ops::Range;

use super::journal::{Journal, Keeping, Table};
use super::sections::Sections;
use super::sweep;
use super::traceback::{Breadth, Graph, Traceback};
use crate::minimize::lanes::Lane;
use crate::minimize::watch::Watch;

/// A step back from more states than this is long enough to ask whether to stop.
const WATCH_ABOVE: usize = 64;

/// How far a trace may go.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// Paths of this weight or more are not traced.
    pub cutoff: u64,
    pub breadth: Breadth,
    /// Bytes of tables that are kept side by side.
    pub room: usize,
    pub keeping: Keeping,
}

pub(super) struct Trace {
    /// The least weight, or at least the cutoff. In that case the rest means nothing.
    pub weight: u64,
    /// Each edge leads on to the end, but not all may come from the start.
    pub graph: Graph,
    /// Whether it has every lightest path.
    pub is_whole: bool,
}

/// `None` if it was stopped, or the cutoff or the tables are too large.
pub(super) fn trace(trellis: &Sections, costs: &[u32], bounds: Bounds, watch: &Watch) -> Option<Trace> {
    match lane_bytes(bounds.cutoff)? {
        1 => Tracer::<u8>::new(trellis, costs, bounds, watch).run(),
        2 => Tracer::<u16>::new(trellis, costs, bounds, watch).run(),
        _ => Tracer::<u32>::new(trellis, costs, bounds, watch).run(),
    }
}

/// A weight saturates only when it is at the cutoff or above, so the narrowest lanes that reach it will do.
pub(super) fn lane_bytes(cutoff: u64) -> Option<usize> {
    [1, 2, 4].into_iter().find(|bytes| cutoff >> (8 * bytes) == 0)
}

struct Tracer<'a, T> {
    trellis: &'a Sections,
    costs: &'a [u32],
    bounds: Bounds,
    watch: &'a Watch<'a>,
    journal: Journal<'a>,
    back: Traceback,
    /// The tables at the start and at the middles so far, in order. The traceback has not yet reached any.
    kept: Vec<Table<T>>,
    /// A table on the way from the last of those to the next middle.
    ahead: Option<Table<T>>,
}

impl<'a, T: Lane> Tracer<'a, T> {
    fn new(trellis: &'a Sections, costs: &'a [u32], bounds: Bounds, watch: &'a Watch) -> Self {
        let mut journal = match bounds.keeping {
            Keeping::Nothing => Journal::default(),
            _ => Journal::new(trellis, costs, bounds.breadth, size_of::<T>(), watch),
        };
        let (mut back, mut kept) = (Traceback::new(bounds.breadth), vec![Table::first()]);
        let ahead = journal.restore(&mut back, &mut kept);
        Self { trellis, costs, bounds, watch, journal, back, kept, ahead }
    }

    fn run(mut self) -> Option<Trace> {
        let ended = self.go_to_the_start();
        match (ended, self.bounds.keeping) {
            (None, _) => self.save(),
            (Some(()), Keeping::Result) => self.journal.save::<T>(&self.back, &[], None),
            (Some(()), _) => self.journal.discard(),
        }
        let Traceback { weight, mut graph, is_whole, .. } = self.back;
        graph.reverse();
        ended.and(weight).map(|weight| Trace { weight, graph, is_whole })
    }

    fn go_to_the_start(&mut self) -> Option<()> {
        while self.back.weight.is_none_or(|weight| weight < self.bounds.cutoff) {
            let end = self.trellis.sections.len() - self.back.graph.len();
            self.kept.retain(|table| table.before < end);
            let Some(start) = self.kept.last().map(|table| table.before) else { break };
            match self.middle(start..end) {
                Some(middle) => self.advance_to(middle)?,
                None => self.trace_back(start..end)?,
            }
        }
        Some(())
    }

    /// The section that halves these tables. `None` if they fit side by side.
    fn middle(&self, range: Range<usize>) -> Option<usize> {
        let bytes = |at: usize| (self.trellis.sections[at].states_after() * size_of::<T>()) as u64;
        let total: u64 = range.clone().map(bytes).sum();
        (range.len() > 1 && total > self.bounds.room as u64).then(|| {
            let (mut half, mut first_bytes) = (0, 0);
            while first_bytes < total / 2 {
                first_bytes += bytes(range.start + half);
                half += 1;
            }
            range.start + half.clamp(1, range.len() - 1)
        })
    }

    fn advance_to(&mut self, middle: usize) -> Option<()> {
        while let table = self.ahead.as_ref().or(self.kept.last())?
            && table.before < middle
        {
            let next = self.advance(table)?;
            self.journal.count(self.trellis, next.before - 1);
            self.ahead = Some(next);
            self.save_if_due();
        }
        self.kept.extend(self.ahead.take());
        Some(())
    }

    /// Makes all the tables of these sections from the last that is kept, and goes back through them.
    fn trace_back(&mut self, range: Range<usize>) -> Option<()> {
        self.ahead = None;
        let (first, mut tables) = (self.kept.last()?, Vec::with_capacity(range.len()));
        for at in range {
            tables.push(self.advance(tables.last().unwrap_or(first))?);
            self.journal.count(self.trellis, at);
        }
        let weight = *self.back.weight.get_or_insert(tables.last()?.weights[0].into());
        while weight < self.bounds.cutoff
            && let Some(after) = tables.pop()
        {
            if self.back.frontier.len() > WATCH_ABOVE && self.watch.stopped() {
                return None;
            }
            self.back.step(self.trellis, self.costs, &tables.last().unwrap_or(first).weights, &after.weights);
        }
        self.save_if_due();
        Some(())
    }

    /// The table after the next section.
    fn advance(&self, table: &Table<T>) -> Option<Table<T>> {
        let section = &self.trellis.sections[table.before];
        let weights = sweep::advance(self.trellis, section, self.costs, &table.weights, self.watch)?;
        Some(Table { before: table.before + 1, weights })
    }

    fn save_if_due(&mut self) {
        if self.journal.is_due() {
            self.save();
        }
    }

    fn save(&mut self) {
        self.journal.save(&self.back, &self.kept, self.ahead.as_ref());
    }
}
