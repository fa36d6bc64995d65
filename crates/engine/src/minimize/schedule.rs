//! The scheduler: which method runs, on which part, and for how long.
//!
//! An *exact method* has an estimate of the time that it needs to finish the proof. A *probe* finds light
//! solutions and raises the bound as it goes, and may finish early, but its cost depends on the answer. So the
//! probe goes first, for a small share of what the cheapest exact method would take.
//!
//! Times are estimates in nanoseconds, never read from a clock, which WebAssembly lacks. Whatever course a search
//! takes, one that finishes gives the same answer.

use super::standing::{Known, Request, Standing, Want};
use super::statistics::Size;

/// The allowance of a first look at each of several problems: long enough for a light solution to turn up.
pub(crate) const GLANCE: f64 = 2e7;
/// The allowances that several parts get in turn, so that a hard one does not starve the others.
const ROUNDS: [f64; 3] = [GLANCE, 25.0 * GLANCE, f64::INFINITY];
/// Probes that take turns get this slice of time at first, and so many times more in each next turn.
pub(super) const FIRST_SLICE: f64 = GLANCE / 2.0;
pub(super) const SLICE_GROWTH: f64 = 2.0;
/// Of the cheapest exact method's time, the share that a probe may spend on hope alone,
const SHARE_FOR_LOOKING: f64 = 1.0 / 64.0;
/// and the share that it may spend if that would finish the proof.
const SHARE_FOR_PROVING: f64 = 1.0 / 2.0;
/// A method that takes longer, about a day, is no way out when a cheaper one has run out of memory.
const HOPELESS: f64 = 1e14;

/// How long a probe may go on.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Spent in the hope of finding a light solution.
    pub looking: f64,
    /// Spent if that would finish the proof.
    pub proving: f64,
}

/// The slices of time that the effort allows, from the `first` on.
pub(super) fn slices(first: f64, effort: Effort) -> impl Iterator<Item = f64> {
    let growing = std::iter::successors(Some(first), |slice| Some(slice * SLICE_GROWTH));
    growing.take_while(move |slice| 2.0 * slice <= effort.looking)
}

/// Why a method ended before its proof was complete.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unfinished {
    Stopped,
    OutOfMemory,
    /// It would pass the effort that it was allowed.
    OutOfTime,
}

/// An exact method, ready to run on one problem.
pub(crate) struct Plan<'a, C> {
    pub nanoseconds: f64,
    run: Run<'a, C>,
}

/// Takes the time of the next cheapest plan, past which this one should give up.
type Run<'a, C> = Box<dyn FnOnce(&Standing<C>, f64) + 'a>;

impl<'a, C> Plan<'a, C> {
    /// What `run` returns is ignored: the standing says how far it got.
    pub fn new<T>(nanoseconds: f64, run: impl FnOnce(&Standing<C>, f64) -> T + 'a) -> Self {
        Self { nanoseconds, run: Box::new(|standing, patience| drop(run(standing, patience))) }
    }

    /// The same, under this name in the statistics.
    pub fn named(self, method: &'static str, size: Size) -> Self
    where
        C: 'a,
    {
        Self::new(self.nanoseconds, move |standing, patience| {
            standing.watch.statistics.time(method, size, || (self.run)(standing, patience))
        })
    }
}

/// A set of solutions, with the methods that can search it.
pub(crate) trait Problem {
    /// What names one of them.
    type Name: Ord + Clone + Send;

    /// Tries what is so quick that planning would take longer.
    fn glimpse(&self, _: &Standing<Self::Name>) {}

    /// The exact methods that apply. Planning should take little of the `allowance`.
    fn plans(&self, request: Request, allowance: f64) -> Vec<Plan<'_, Self::Name>>;

    fn probe(&self, standing: &Standing<Self::Name>, effort: Effort);

    /// The time of the cheapest plan.
    fn nanoseconds(&self, request: Request) -> f64 {
        self.plans(request, f64::INFINITY).iter().map(|plan| plan.nanoseconds).fold(f64::INFINITY, f64::min)
    }
}

/// Searches until the problem is settled, the search is stopped, the `allowance` is spent, or no method fits
/// in memory.
pub(crate) fn settle<P: Problem>(problem: &P, standing: &Standing<P::Name>, allowance: f64) {
    if !standing.is_over() {
        problem.glimpse(standing);
    }
    if standing.is_over() {
        return;
    }
    let mut plans = problem.plans(standing.request(), allowance);
    plans.sort_by(|a, b| b.nanoseconds.total_cmp(&a.nanoseconds));
    let next_time = |plans: &[Plan<P::Name>]| plans.last().map_or(f64::INFINITY, |plan| plan.nanoseconds);

    let cheapest = next_time(&plans);
    if cheapest > allowance {
        return problem.probe(standing, Effort { looking: allowance, proving: allowance });
    }
    standing.watch.expect(cheapest);
    problem.probe(
        standing,
        Effort { looking: SHARE_FOR_LOOKING * cheapest, proving: SHARE_FOR_PROVING * cheapest },
    );
    while !standing.is_over()
        && let Some(plan) = plans.pop()
    {
        standing.watch.expect(plan.nanoseconds);
        (plan.run)(standing, next_time(&plans));
        if next_time(&plans) > allowance.min(HOPELESS) {
            return;
        }
    }
}

/// Independent problems. A solution of the whole is one of each, and weighs their sum plus a constant.
pub(crate) struct Sum<P: Problem> {
    pub parts: Vec<(P, Known<P::Name>)>,
    pub constant: u64,
}

impl<P: Problem> Sum<P> {
    pub fn weight(&self) -> u64 {
        self.constant + self.parts.iter().map(|(_, known)| known.weight).sum::<u64>()
    }

    pub fn lower_bound(&self) -> u64 {
        self.constant + self.parts.iter().map(|(_, known)| known.lower_bound()).sum::<u64>()
    }

    pub fn nanoseconds(&self, request: Request) -> f64 {
        self.parts.iter().map(|(problem, _)| problem.nanoseconds(request)).sum()
    }

    /// Searches each part for the `allowance`, and returns what is then known of the whole. `assemble` names
    /// the solution that these parts make up; a smaller part must make a smaller whole.
    pub fn settle<W: Ord>(
        &mut self,
        request: Request,
        allowance: f64,
        assemble: impl Fn(&[(&P, &P::Name)]) -> W,
    ) -> Known<W> {
        let earlier = ROUNDS.into_iter().filter(|&round| round < allowance && self.parts.len() > 1);
        for round in Vec::from_iter(earlier).into_iter().chain([allowance]) {
            self.take_turns(request, round);
        }
        self.known(request.want, assemble)
    }

    /// What is known of the whole.
    pub fn known<W: Ord>(&self, want: Want, assemble: impl Fn(&[(&P, &P::Name)]) -> W) -> Known<W> {
        let mut chosen = Vec::from_iter(self.parts.iter().map(|(problem, known)| (problem, &known.best)));
        let weight = self.weight();
        let mut whole = Known::new(assemble(&chosen), weight, self.lower_bound());
        if !self.parts.iter().all(|(_, known)| known.is_settled(want)) {
            return whole;
        }
        if let Want::Every { most } = want {
            let mut sizes = self.parts.iter().map(|(_, known)| Some(1 + known.ties.as_ref()?.len()));
            match sizes.try_fold(1usize, |product, size| product.checked_mul(size?)) {
                Some(product) if product <= most => self.each_tie(0, &mut chosen, &mut |chosen| {
                    whole.add(assemble(chosen), weight, want);
                }),
                _ => whole.ties = None,
            }
        }
        if self.parts.iter().all(|(_, known)| known.is_optimal()) && whole.ties.is_some() {
            whole.unseen = u64::MAX;
        }
        whole
    }

    fn take_turns(&mut self, request: Request, allowance: f64) {
        let (mut weight, mut lower_bound) = (self.weight(), self.lower_bound());
        let mut want = request.want;
        for (problem, known) in self.parts.iter_mut() {
            if known.is_settled(request.want) {
                want = want.beside(known);
                continue;
            }
            if lower_bound >= request.cutoff || request.watch.stopped() {
                return;
            }
            let (others_weight, others_bound) = (weight - known.weight, lower_bound - known.lower_bound());
            let report =
                |weight: u64, bound: u64| (request.report)(others_weight + weight, others_bound + bound);
            let part_request =
                Request { want, cutoff: request.cutoff - others_bound, report: &report, ..request };
            let standing = Standing::new(known.clone(), part_request);
            settle(problem, &standing, allowance);
            *known = standing.into_known();
            if known.is_settled(want) {
                want = want.beside(known);
            }
            (weight, lower_bound) = (others_weight + known.weight, others_bound + known.lower_bound());
        }
    }

    /// Visits each way to put a tie in the place of the incumbent, in one or more of the parts from `first` on.
    fn each_tie<'s>(
        &'s self,
        first: usize,
        chosen: &mut [(&'s P, &'s P::Name)],
        visit: &mut impl FnMut(&[(&P, &P::Name)]),
    ) {
        for (at, (_, known)) in self.parts.iter().enumerate().skip(first) {
            for tie in known.ties.iter().flatten() {
                chosen[at].1 = tie;
                visit(chosen);
                self.each_tie(at + 1, chosen, visit);
            }
            chosen[at].1 = &known.best;
        }
    }
}
