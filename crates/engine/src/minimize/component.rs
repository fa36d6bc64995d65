//! The lightest solution of one sparse system, modulo any k.
//!
//! There are two exact ways. Bucket elimination and the trellis use the system's own structure, and do not mind a large
//! kernel. Or the kernel is written out and split into parts, whose methods do not mind a lack of structure.

use std::cell::{OnceCell, RefCell};

use super::binary;
use super::light::{Census, Decoded, Decoder, Light};
use super::methods::elimination::{self, Cutter, Elimination, Subsystem};
use super::methods::regions::Regions;
use super::methods::trellis::{Incidence, Planner, Room, Trellis};
use super::methods::{ordered_statistics, walk};
use super::modular;
pub(crate) use super::positions::{Ranks, ranks};
use super::schedule::{self, Effort, FIRST_SLICE, Plan, Problem, SLICE_GROWTH, Sum};
use super::standing::{Known, Request, Standing};
use super::statistics::Size;
use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::bits::{self, Words};
use crate::algebra::coset::{Choice, Coset, Kernel, Patterns};
use crate::algebra::costs::Costs;
use crate::algebra::howell::Howell;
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
/// Measured, for each wire: planning a trellis and sweeping it, however narrow it is.
const TRELLIS_PER_WIRE: f64 = 600.0;
/// A system whose elimination would take longer for each wire is not like a tree, and is left to the trellis.
const ELIMINATION_PER_WIRE: f64 = 2e4;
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
    /// How far it turns each cell.
    pub need: Vec<Residue>,
    pub generators: usize,
    pub kernel: WriteKernel<'a>,
    /// Each button's group, from 0 to 3: a hint for the quarters method.
    pub group: Box<dyn Fn(usize) -> u8 + 'a>,
    pub memo: Memo<'a>,
}

/// What is made when it is first needed, and kept from one turn to the next.
#[derive(Default)]
pub(crate) struct Memo<'a> {
    /// The kernel's parts, with what is known of each.
    parts: OnceCell<Option<Box<RefCell<Parts<'a>>>>>,
    light: OnceCell<Option<Box<Light<'a, Incidence<'a>>>>>,
    elimination: OnceCell<Option<Box<Elimination<Subsystem>>>>,
}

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
    prices: &'a [u16],
}

impl<'a> BinaryCoset<'a> {
    fn new(values: &[Residue], patterns: &'a Patterns, costs: &'a Costs) -> Self {
        let coset = Self {
            base: bits::pack(values.iter().map(|&value| value == 1)),
            patterns,
            prices: costs.prices(),
        };
        let at_pivots = bits::pack(patterns.pivots.iter().map(|&pivot| values[pivot] == 1));
        Self { base: coset.member(&Choice(at_pivots)), ..coset }
    }

    /// With no hints.
    fn lend(&self) -> Coset<'_> {
        Coset {
            base: &self.base,
            span: &self.patterns.rows,
            prices: self.prices,
            groups: &|_| [0; 2],
            symmetries: &[],
        }
    }

    fn member(&self, choice: &Choice) -> Words {
        let mut member = self.base.clone();
        self.patterns.rows.add_chosen_rows(&choice.0, &mut member);
        member
    }
}

impl<'a> Component<'a> {
    fn parts(&self, request: Request) -> Option<&RefCell<Parts<'a>>> {
        let stop = &|| request.watch.stopped();
        let write = || {
            request
                .watch
                .statistics
                .time("writing the kernel", Size::Dimensions(self.generators), || (self.kernel)(stop))
        };
        let split = || match write()? {
            Kernel::Modular(rows) => modular::split(&self.base, rows, self.costs, stop).map(Parts::Modular),
            // Merged terms know nothing of a button that is free, so they would lose the ties that differ only there.
            kernel if request.want.is_every() && self.costs.free_buttons().next().is_some() => {
                let bytes = self.generators * self.base.len() * size_of::<Residue>();
                let rows = (bytes <= limits::QUIET_BYTES).then(|| Self::rows_of(kernel))?;
                let mut form = Howell::of(self.costs.modulus(), rows, stop)?;
                form.reduce_upwards(stop)?;
                modular::split(&self.base, &form.into_rows(), self.costs, stop).map(Parts::Modular)
            }
            Kernel::Binary(patterns) => {
                let coset = BinaryCoset::new(&self.base, patterns, self.costs);
                if binary::suits_the_walk(coset.lend()) {
                    return Some(Parts::Small(coset));
                }
                let plane =
                    |bit: u8| bits::pack((0..self.base.len()).map(|button| (self.group)(button) & bit != 0));
                let planes = [plane(1), plane(2)];
                let groups = &|word: usize| [planes[0][word], planes[1][word]];
                let whole = Coset { groups, ..coset.lend() };
                let parts = binary::Parts::new(whole, limits::COLUMN_BYTES, request)?;
                Some(Parts::Binary(coset, parts))
            }
        };
        self.memo.parts.get_or_init(|| split().map(|parts| Box::new(RefCell::new(parts)))).as_deref()
    }

    fn light(&self) -> Option<&Light<'a, Incidence<'a>>> {
        let make = || {
            let (matrix, need) = (self.matrix, self.need.clone());
            let wrong = need.iter().filter(|&&residue| residue != 0).count() as u64;
            let census = Census { wrong, cells: need.len() as u64, wires: matrix.entries() as u64 };
            Light::new(census, self.costs, move || (Incidence::new(matrix), need)).map(Box::new)
        };
        self.memo.light.get_or_init(make).as_deref()
    }

    fn time<T>(&self, method: &'static str, request: Request, run: impl FnOnce() -> T) -> T {
        request.watch.statistics.time(method, Size::Buttons(self.base.len()), run)
    }

    fn name(&self, values: &[Residue]) -> Ranks {
        ranks(self.costs, values.iter().copied())
    }

    /// One try of ordered statistics.
    fn decode(&self, order: &[u32], guess: &[Residue], standing: &Standing<Ranks>) -> Option<Decoded<Ranks>> {
        let stop = &|| standing.watch.stopped();
        let (values, used) = match (self.kernel)(stop)? {
            Kernel::Modular(rows) => {
                ordered_statistics::modular(self.costs.modulus(), (&self.base, rows), order, guess, stop)?
            }
            Kernel::Binary(patterns) => {
                let coset = BinaryCoset::new(&self.base, patterns, self.costs);
                let (choice, used) = ordered_statistics::binary(coset.lend(), order, guess, stop)?;
                (bits::unpack(&coset.member(&choice)).take(self.base.len()).collect(), used)
            }
        };
        Some(Decoded { solution: self.name(&values), weight: self.costs.sum(0, &values), used })
    }

    fn plan_elimination(&self, request: Request) -> Option<Plan<'_, Ranks>> {
        let (most, stop) = (ELIMINATION_PER_WIRE * self.matrix.entries() as f64, &|| request.watch.stopped());
        let plan = || {
            let whole =
                Cutter::new(Incidence::new(self.matrix), self.costs, self.need.clone()).whole(|_| true);
            if request.want.is_every() && !whole.has_free_buttons_of(self.costs) {
                return None;
            }
            Elimination::new(whole, most, stop).map(Box::new)
        };
        let elimination = self
            .memo
            .elimination
            .get_or_init(|| self.time("planning elimination", request, plan))
            .as_deref()?;
        let plan = Plan::new(elimination.nanoseconds(), move |standing, patience| {
            let lightest = elimination.lightest(patience, &|| standing.watch.stopped())?;
            lightest
                .settle(standing, |values| self.name(&elimination.system.scatter(values, self.base.len())))
        });
        Some(plan.named("elimination", Size::Buttons(self.base.len())))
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
                walk::search(coset.lend(), &local_standing);
                unpacked(coset, local_standing.into_known())
            }
            Parts::Binary(coset, parts) => unpacked(
                coset,
                parts.settle(
                    &|choice| {
                        bits::ones(&coset.member(choice))
                            .map(|button| u64::from(self.costs.price(button)))
                            .sum()
                    },
                    request,
                    allowance,
                ),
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
            Parts::Binary(_, parts) => parts.nanoseconds(request),
            Parts::Modular(sum) => sum.nanoseconds(request),
        })
    }

    /// The best trellis that planning finds, and the time of the kernel's parts if that was worked out.
    fn plan_trellis(&self, request: Request, allowance: f64) -> (Option<Trellis>, Option<f64>) {
        let writing = self.writing_nanoseconds();
        let is_large = writing > LARGE_KERNEL && self.generators > MANY_GENERATORS;
        let by_parts = if is_large { None } else { self.parts_nanoseconds(request) };
        let (incidence, stop) = (Incidence::new(self.matrix), &|| request.watch.stopped());
        let mut planner =
            Planner::new(&incidence, self.costs, request.cutoff, stop).saving(request.watch.checkpoint);
        if is_large {
            self.time("planning a trellis", request, || planner.try_sparse(allowance));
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
            self.time("planning a trellis", request, || planner.try_dense(&Self::rows_of(kernel)));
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
        let (has_few, writing) = (self.generators <= MANY_GENERATORS, self.writing_nanoseconds());
        if has_few && writing <= LARGE_KERNEL {
            self.search_parts(standing, QUICK);
        }
        if !standing.is_over()
            && let Some(light) = self.light()
        {
            let rival = has_few
                .then(|| self.parts_nanoseconds(standing.request()))
                .flatten()
                .unwrap_or(f64::INFINITY);
            let decode = |order: &[u32], guess: &[Residue]| self.decode(order, guess, standing);
            let decoder = Decoder {
                nanoseconds: if writing < SLOW_WRITING { writing } else { f64::INFINITY },
                decode: &decode,
            };
            light.glimpse(standing, rival, &|values| self.name(values), decoder);
        }
    }

    fn plans(&self, request: Request, allowance: f64) -> Vec<Plan<'_, Ranks>> {
        let by_elimination = (self.generators > MANY_GENERATORS && !elimination::is_too_dense(self.matrix))
            .then(|| self.plan_elimination(request))
            .flatten();
        let rival = by_elimination.as_ref().map_or(f64::INFINITY, |plan| plan.nanoseconds);
        if rival < TRELLIS_PER_WIRE * self.matrix.entries() as f64 {
            return Vec::from_iter(by_elimination);
        }
        let (trellis, by_parts) = self.plan_trellis(request, allowance.min(rival));
        let by_parts =
            by_parts.map(|time| Plan::new(time, move |standing, _| self.search_parts(standing, allowance)));
        let by_trellis = trellis.map(|trellis| {
            Plan::new(trellis.nanoseconds(), move |standing, _| {
                trellis.search(&self.base, self.costs, standing, Room::default())
            })
            .named("trellis", Size::Buttons(self.base.len()))
        });
        [by_parts, by_trellis, by_elimination].into_iter().flatten().collect()
    }

    /// Takes turns between row generation, the parts' own probes and the regions, since any may be the one that works.
    fn probe(&self, standing: &Standing<Ranks>, effort: Effort) {
        if effort.looking < 2.0 * FIRST_SLICE {
            return;
        }
        let incidence = Incidence::new(self.matrix);
        let mut regions = Regions::new(&incidence, self.costs, &self.base, standing);
        let resumed = regions.as_ref().and_then(Regions::resume);
        let mut regions_lead = resumed.is_some();
        for slice in schedule::slices(resumed.unwrap_or(FIRST_SLICE), effort) {
            if let Some(light) = self.light() {
                light.relax(standing, slice, &|values| self.name(values));
            }
            if standing.is_over() {
                return;
            }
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
            let improve =
                |regions: &Regions| self.time("regions", standing.request(), || regions.improve(slice));
            if standing.is_over() || !regions.as_ref().is_some_and(improve) {
                self.search_parts(standing, effort.looking);
                return;
            }
            regions_lead = after_parts == start && (regions_lead || progress() != after_parts);
        }
    }
}
