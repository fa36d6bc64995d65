//! The lightest solution of one sparse system, modulo any k.
//!
//! There are two exact ways. The trellis uses the system's own structure, and does not mind a large kernel. Or
//! the kernel is written out and split into parts, whose methods do not mind a lack of structure.

use std::cell::{OnceCell, RefCell};

use super::binary;
use super::methods::regions::Regions;
use super::methods::trellis::{Incidence, Planner, Room, Trellis};
use super::methods::walk;
use super::modular;
pub(crate) use super::positions::{Ranks, ranks};
use super::schedule::{Effort, GLANCE, Plan, Problem, Sum};
use super::standing::{Known, Request, Standing};
use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::bits::{self, Words};
use crate::algebra::coset::{Choice, Coset, Kernel, Patterns};
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::sparse::Sparse;
use crate::limits;

/// Past this many nanoseconds of writing the kernel out, the trellis is tried without it first.
const LARGE_KERNEL: f64 = 2e5;
/// A trellis that takes this many times as long as that writing is good enough,
const SLOWER_THAN_WRITING: f64 = 100.0;
/// and no plan is worth writing for so long.
const SLOW_WRITING: f64 = 2e8;
/// With fewer generators than this, some method on the kernel is usually the quickest.
const MANY_GENERATORS: usize = 64;
/// Parts that take less, in nanoseconds, are not worth comparing with a trellis.
const QUICK: f64 = 1e6;
/// The probe's first slice of time, and how many times longer each next one is.
const FIRST_SLICE: f64 = GLANCE / 2.0;
const SLICE_GROWTH: f64 = 2.0;
/// The share of a slice that the parts get while only the regions make progress.
const SHARE_WHEN_BEHIND: f64 = 1.0 / 8.0;
/// Measured: writing out and merging the kernel, for each button and each generator, and for eliminating that
/// entry by each other generator. With two states an entry is a bit.
const WRITING_PER_ENTRY: [f64; 2] = [3.0, 0.1];
const WRITING_PER_BIT: [f64; 2] = [0.3, 3e-4];

/// Writes the kernel out; `None` if it is too large, or it was stopped.
type WriteKernel<'a> = Box<dyn Fn(Stop) -> Option<&'a Kernel> + 'a>;

/// A system with a solution, whose kernel is not trivial.
pub(crate) struct Component<'a> {
    /// A row for each button.
    pub matrix: &'a Sparse,
    pub costs: &'a Costs,
    /// The values of one solution.
    pub base: Vec<Residue>,
    pub generators: usize,
    pub kernel: WriteKernel<'a>,
    /// Each button's group, from 0 to 3: a hint for the quarters method.
    pub group: Box<dyn Fn(usize) -> u8 + 'a>,
    pub parts: LazyParts<'a>,
}

/// The kernel's parts, once they have been needed, with what is known of each.
#[derive(Default)]
pub(crate) struct LazyParts<'a>(OnceCell<Option<Box<RefCell<Parts<'a>>>>>);

enum Parts<'a> {
    /// A binary coset that is small enough to walk whole.
    Small(BinaryCoset<'a>),
    Binary(BinaryCoset<'a>, binary::Parts),
    Modular(Sum<modular::Part>),
}

struct BinaryCoset<'a> {
    /// Zero at the pivots.
    base: Words,
    patterns: &'a Patterns,
}

impl BinaryCoset<'_> {
    fn member(&self, choice: &Choice) -> Words {
        let mut member = self.base.clone();
        self.patterns.rows.add_chosen_rows(&choice.0, &mut member);
        member
    }
}

impl<'a> Component<'a> {
    fn parts(&self, request: Request) -> Option<&RefCell<Parts<'a>>> {
        let stop = &|| request.watch.stopped();
        let split = || match (self.kernel)(stop)? {
            Kernel::Modular(rows) => modular::split(&self.base, rows, self.costs, stop).map(Parts::Modular),
            Kernel::Binary(patterns) => {
                let mut coset =
                    BinaryCoset { base: bits::pack(self.base.iter().map(|&value| value == 1)), patterns };
                let at_pivots = bits::pack(patterns.pivots.iter().map(|&pivot| self.base[pivot] == 1));
                coset.base = coset.member(&Choice(at_pivots));
                if binary::suits_the_walk(self.generators, coset.base.len()) {
                    return Some(Parts::Small(coset));
                }
                let plane =
                    |bit: u8| bits::pack((0..self.base.len()).map(|button| (self.group)(button) & bit != 0));
                let planes = [plane(1), plane(2)];
                let groups = &|word: usize| [planes[0][word], planes[1][word]];
                let whole = Coset { base: &coset.base, span: &patterns.rows, groups, symmetries: &[] };
                let parts = binary::Parts::new(whole, limits::COLUMN_BYTES, request)?;
                Some(Parts::Binary(coset, parts))
            }
        };
        self.parts.0.get_or_init(|| split().map(|parts| Box::new(RefCell::new(parts)))).as_deref()
    }

    /// Searches each of the kernel's parts for the `allowance`.
    fn search_parts(&self, standing: &Standing<Ranks>, allowance: f64) -> Option<()> {
        let request = standing.request();
        let unpacked = |coset: &BinaryCoset, known: Known<Choice>| {
            known.map(|choice| bits::unpack(&coset.member(&choice)).take(self.base.len()).collect())
        };
        let known = match &mut *self.parts(request)?.borrow_mut() {
            Parts::Small(coset) => {
                let start = Known::new(Choice::zero(self.generators), bits::count_ones(&coset.base), 0);
                let local_standing = Standing::new(start, request);
                walk::search(
                    Coset {
                        base: &coset.base,
                        span: &coset.patterns.rows,
                        groups: &|_| [0; 2],
                        symmetries: &[],
                    },
                    &local_standing,
                );
                unpacked(coset, local_standing.into_known())
            }
            Parts::Binary(coset, parts) => unpacked(
                coset,
                parts.settle(&|choice| bits::count_ones(&coset.member(choice)), request, allowance),
            ),
            Parts::Modular(sum) => {
                sum.settle(request, allowance, |chosen| modular::assemble(&self.base, self.costs, chosen))
            }
        };
        standing.absorb(known);
        Some(())
    }

    fn writing_nanoseconds(&self) -> f64 {
        let [writing, eliminating] =
            if self.costs.modulus().get() == 2 { WRITING_PER_BIT } else { WRITING_PER_ENTRY };
        let generators = self.generators as f64;
        generators * self.base.len() as f64 * (writing + eliminating * generators)
    }

    fn parts_nanoseconds(&self, request: Request) -> Option<f64> {
        Some(match &*self.parts(request)?.borrow() {
            Parts::Small(coset) => walk::nanoseconds(self.generators, coset.base.len()),
            Parts::Binary(_, parts) if !parts.has_every_button => f64::INFINITY,
            Parts::Binary(_, parts) => parts.sum.nanoseconds(request),
            Parts::Modular(sum) => sum.nanoseconds(request),
        })
    }

    /// The best trellis that planning finds, and the time of the kernel's parts if that was worked out.
    fn plan_trellis(&self, request: Request, allowance: f64) -> (Option<Trellis>, Option<f64>) {
        let writing = self.writing_nanoseconds();
        let is_large = writing > LARGE_KERNEL && self.generators > MANY_GENERATORS;
        let by_parts = if is_large { None } else { self.parts_nanoseconds(request) };
        let (incidence, stop) = (Incidence::new(self.matrix), &|| request.watch.stopped());
        let mut planner = Planner::new(&incidence, self.costs, request.cutoff, stop);
        if is_large {
            planner.try_sparse(allowance);
            // A kernel that is slow to write is left to the probe, which comes to it if nothing else works.
            if planner.nanoseconds() < SLOWER_THAN_WRITING * writing || writing > allowance.min(SLOW_WRITING)
            {
                return (planner.finish(), None);
            }
        }
        let by_parts = by_parts.or_else(|| self.parts_nanoseconds(request));
        if planner.can_try_dense(self.generators, by_parts.unwrap_or(f64::INFINITY).min(allowance))
            && let Some(kernel) = (self.kernel)(stop)
        {
            planner.try_dense(&Self::rows_of(kernel));
        }
        (planner.finish(), by_parts)
    }

    fn rows_of(kernel: &Kernel) -> Vec<Band> {
        match kernel {
            Kernel::Modular(rows) => rows.clone(),
            Kernel::Binary(Patterns { rows, .. }) => {
                (0..rows.rows()).map(|row| Band::new(0, bits::unpack(rows.row(row)).collect())).collect()
            }
        }
    }
}

impl Problem for Component<'_> {
    type Name = Ranks;

    fn glimpse(&self, standing: &Standing<Ranks>) {
        if self.generators <= MANY_GENERATORS && self.writing_nanoseconds() <= LARGE_KERNEL {
            self.search_parts(standing, QUICK);
        }
    }

    fn plans(&self, request: Request, allowance: f64) -> Vec<Plan<'_, Ranks>> {
        let (trellis, by_parts) = self.plan_trellis(request, allowance);
        let by_parts =
            by_parts.map(|time| Plan::new(time, move |standing, _| self.search_parts(standing, allowance)));
        let by_trellis = trellis.map(|trellis| {
            Plan::new(trellis.nanoseconds(), move |standing, _| {
                trellis.search(&self.base, self.costs, standing, Room::default())
            })
        });
        by_parts.into_iter().chain(by_trellis).collect()
    }

    /// Takes turns between the parts' own probes and the regions, since either may be the one that works.
    fn probe(&self, standing: &Standing<Ranks>, effort: Effort) {
        if effort.looking < 2.0 * FIRST_SLICE {
            return;
        }
        let incidence = Incidence::new(self.matrix);
        let mut regions = Regions::new(&incidence, self.costs, &self.base, standing);
        let resumed = regions.as_ref().and_then(Regions::resume);
        let (mut slice, mut regions_lead) = (resumed.unwrap_or(FIRST_SLICE), resumed.is_some());
        while 2.0 * slice <= effort.looking && !standing.is_over() {
            // If an exact method is waiting, a round that gets interrupted is not worth a second try.
            let due = if effort.looking.is_finite() { SLICE_GROWTH * slice } else { slice };
            regions.iter_mut().for_each(|regions| regions.announce(due));
            let progress = || standing.inspect(|known| (known.weight, known.lower_bound()));
            let start = progress();
            // The parts' probes need the kernel written out, and do little for a system that the regions suit.
            let share = if regions_lead { SHARE_WHEN_BEHIND } else { 1.0 } * slice;
            if share > self.writing_nanoseconds() {
                self.search_parts(standing, share);
            }
            let after_parts = progress();
            if standing.is_over() || !regions.as_ref().is_some_and(|regions| regions.improve(slice)) {
                self.search_parts(standing, effort.looking);
                return;
            }
            regions_lead = after_parts == start && (regions_lead || progress() != after_parts);
            slice *= SLICE_GROWTH;
        }
    }
}
