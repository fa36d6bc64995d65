//! A trellis that is ready to be searched: its cost, and its lightest paths as solutions.

use std::time::{Duration, Instant};

use super::journal::Keeping;
use super::sections::Sections;
use super::ties::Paths;
use super::trace::{self, Bounds, Trace};
use super::traceback::Breadth;
use super::{span, sweep};
use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};
use crate::limits;
use crate::minimize::jobs::Bookmark;
use crate::minimize::lanes;
use crate::minimize::positions::{self, Positions, Ranks};
use crate::minimize::standing::{Standing, Want};
use crate::minimize::watch::Watch;

/// Between two saves of how far the tie-break has got.
const SAVE_INTERVAL: Duration = Duration::from_secs(3);

/// The memory of a search, which tests lower to force its rare paths.
#[derive(Clone, Copy)]
pub(in crate::minimize) struct Room {
    /// Bytes of tables that are kept side by side. The rest of the limit is for saved tables.
    pub tables: usize,
    /// Edges on lightest paths, beyond one a section. Each costs up to a microsecond.
    pub edges: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self { tables: limits::TABLE_BYTES / 3, edges: 1 << 19 }
    }
}

pub(in crate::minimize) struct Trellis {
    positions: Positions,
    sections: Sections,
    nanoseconds: f64,
}

impl Trellis {
    /// The minimal trellis of the code that these rows generate over the positions. `None` if it was stopped,
    /// or does not fit in memory with weights below this `cutoff`.
    pub(super) fn new(
        modulus: Modulus,
        positions: Positions,
        rows: Vec<Band>,
        cutoff: u64,
        stop: Stop,
    ) -> Option<Self> {
        let (lane_bytes, room) = (trace::lane_bytes(cutoff)?, Room::default().tables);
        // At worst, each cost of each position becomes a vector at once.
        let cost_entries = positions.count.checked_mul(modulus.get().into())?;
        if cost_entries > limits::TABLE_BYTES / lanes::padded(1) / lane_bytes {
            return None;
        }
        let digits = span::minimal(modulus, positions.count, rows, stop)?;
        let sections = Sections::new(modulus, positions.count, digits, limits::TABLE_BYTES)?;

        let tables =
            sections.sections.iter().map(|section| section.states_after() as f64 * lane_bytes as f64);
        let (largest, total) =
            tables.fold((0.0, 0.0), |(largest, total), table| (table.max(largest), total + table));
        let halvings = (total / room as f64).log2().ceil().max(0.0);
        let peak_bytes = room as f64 + (halvings + 1.0) * largest;
        if peak_bytes > limits::TABLE_BYTES as f64 {
            return None;
        }
        let pass: f64 = sections.sections.iter().map(|section| sweep::nanoseconds(&sections, section)).sum();
        Some(Self { positions, sections, nanoseconds: pass * (1.0 + halvings / 2.0) })
    }

    pub fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    /// The least weight of `base` + the code under any cost of a button's value, and values that have it.
    /// `None` if it was stopped, or that weight is not below the `cutoff`.
    pub fn lightest(
        &self,
        base: &[Residue],
        cost: impl Fn(usize, Residue) -> u32,
        cutoff: u64,
        watch: &Watch,
    ) -> Option<(u64, Vec<Residue>)> {
        let tables = self.positions.cost_tables(self.sections.modulus, base, cost);
        let bounds = Bounds {
            cutoff,
            breadth: Breadth::ONE_PATH,
            room: Room::default().tables,
            keeping: Keeping::Nothing,
        };
        let Trace { weight, graph, .. } = trace::trace(&self.sections, &tables, bounds, watch)?;
        let word = (weight < cutoff).then(|| Paths::new(&self.sections, graph).words().next())??;
        Some((weight, self.positions.values(self.sections.modulus, base, &word).collect()))
    }

    /// Settles the coset `base` + the code. `None` if it was stopped, or ran out of memory.
    pub fn search(
        &self,
        base: &[Residue],
        costs: &Costs,
        standing: &Standing<Ranks>,
        room: Room,
    ) -> Option<()> {
        let tables =
            self.positions.cost_tables(costs.modulus(), base, |button, value| costs.cost(button, value));
        let breadth = match standing.want() {
            Want::Count => Breadth::ONE_PATH,
            Want::Best => Breadth { edges: room.edges, paths: f64::INFINITY },
            // So few paths bound their edges: the solutions themselves take as much memory.
            Want::Every { most } => Breadth { edges: usize::MAX, paths: most as f64 },
        };
        let bounds =
            Bounds { cutoff: standing.cutoff(), breadth, room: room.tables, keeping: Keeping::Result };
        let search = Search { trellis: self, base, costs, standing, tables, bounds };
        let trace = search.trace()?;
        if trace.weight < bounds.cutoff {
            search.settle_ties(trace)?;
        }
        standing.seen_below(u64::MAX);
        Some(())
    }
}

struct Search<'a> {
    trellis: &'a Trellis,
    base: &'a [Residue],
    costs: &'a Costs,
    standing: &'a Standing<'a, Ranks>,
    tables: Vec<u32>,
    bounds: Bounds,
}

impl<'a> Search<'a> {
    fn trace(&self) -> Option<Trace> {
        trace::trace(&self.trellis.sections, &self.tables, self.bounds, self.standing.watch)
    }

    /// Offers whichever of the lightest paths are wanted.
    fn settle_ties(self, trace: Trace) -> Option<()> {
        let (standing, weight, is_whole) = (self.standing, trace.weight, trace.is_whole);
        if standing.want() == Want::Best {
            let smallest = self.offer_smallest(trace);
            standing.seen_below(weight);
            return if is_whole { Some(()) } else { self.narrow_down(smallest, weight) };
        }
        for word in Paths::new(&self.trellis.sections, trace.graph).words().take(if is_whole {
            usize::MAX
        } else {
            1
        }) {
            self.offer(weight, &word);
            standing.seen_below(weight);
            if standing.wants_every_tie() && standing.watch.stopped() {
                return None;
            }
        }
        if standing.wants_every_tie() && !is_whole {
            standing.has_too_many(weight);
        }
        Some(())
    }

    /// The positions in the order in which they decide a tie, each with the button that decides it.
    fn priorities(&self) -> Vec<(usize, usize)> {
        self.trellis.positions.first_buttons(0..self.base.len())
    }

    fn rank(&self, button: usize, y: Residue) -> u16 {
        self.costs.rank(self.trellis.positions.value(self.costs.modulus(), self.base, button, y))
    }

    /// Offers the smallest path of a trace, by fixing the buttons one by one, and returns its word.
    fn offer_smallest(&self, trace: Trace) -> Vec<Residue> {
        let mut paths = Paths::new(&self.trellis.sections, trace.graph);
        for (position, button) in self.priorities() {
            paths.keep_least(position, |y| self.rank(button, y));
        }
        let word = paths.words().next().expect("a path is left");
        self.offer(trace.weight, &word);
        word
    }

    /// The tie-break when the lightest paths are too many to hold. The buttons are fixed one by one in the
    /// costs themselves. Whenever the `best` word so far might be beaten at the next button, the trellis is
    /// searched again with only the lower ranks allowed there; sooner or later, the paths that are left fit.
    fn narrow_down(mut self, mut best: Vec<Residue>, weight: u64) -> Option<()> {
        let k = self.costs.modulus().get();
        (self.bounds.cutoff, self.bounds.keeping) = (weight + 1, Keeping::Progress);
        let (bookmark, mut fixed) = (self.bookmark(), 0);
        if let Some([place, word @ ..]) = bookmark.as_ref().and_then(Bookmark::restore).as_deref() {
            (fixed, best) = (*place, word.iter().map(|&y| y as Residue).collect());
        }
        let save = |place: u64, best: &[Residue]| {
            let words = || Vec::from_iter([place].into_iter().chain(best.iter().map(|&y| y.into())));
            bookmark.as_ref().map(|bookmark| bookmark.save(&words())).map(|()| Instant::now())
        };
        let mut saved = bookmark.as_ref().map(|_| Instant::now());
        for (place, (position, button)) in (0..).zip(self.priorities()) {
            let ranks = Vec::from_iter((0..k).map(|y| self.rank(button, y)));
            let table = position * ranks.len()..(position + 1) * ranks.len();
            let unrestricted = self.tables[table.clone()].to_vec();
            let allow = |tables: &mut [u32], is_allowed: &dyn Fn(u16) -> bool| {
                let allowed = unrestricted
                    .iter()
                    .zip(&ranks)
                    .map(|(&cost, &rank)| if is_allowed(rank) { cost } else { u32::MAX });
                tables[table.clone()].iter_mut().zip(allowed).for_each(|(entry, cost)| *entry = cost);
            };
            let mut rank = ranks[usize::from(best[position])];
            while rank > 0 && place >= fixed {
                if saved.is_some_and(|then| then.elapsed() >= SAVE_INTERVAL) {
                    saved = save(place, &best);
                }
                allow(&mut self.tables, &|other| other < rank);
                let Some(trace) = self.trace() else { return save(place, &best).and(None) };
                if trace.weight > weight {
                    break;
                }
                let is_whole = trace.is_whole;
                best = self.offer_smallest(trace);
                if is_whole {
                    fixed = u64::MAX;
                }
                rank = ranks[usize::from(best[position])];
            }
            allow(&mut self.tables, &|other| other == rank);
        }
        save(u64::MAX, &best);
        Some(())
    }

    /// Its place is how many buttons are fixed, and the best word.
    fn bookmark(&self) -> Option<Bookmark<'a, Ranks>> {
        Bookmark::new(self.standing, |identity| {
            let buttons = self.trellis.positions.of_button.iter();
            identity.bytes(b"tie-break").solution(self.base, self.costs);
            identity.numbers(buttons.flat_map(|&(position, multiplier)| [position, multiplier.into()]));
            self.trellis.sections.identify(identity);
        })
    }

    fn offer(&self, weight: u64, word: &[Residue]) {
        let values = self.trellis.positions.values(self.costs.modulus(), self.base, word);
        self.standing.submit(weight, positions::ranks(self.costs, values));
    }
}
