//! Each method is stopped again and again, and must end where it does when it is left alone.

#[cfg(feature = "cluster")]
mod cluster;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::finds::Name;
use crate::algebra::band::Band;
use crate::algebra::coset::Choice;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd::Backend;
use crate::algebra::sparse::Sparse;
use crate::minimize::checkpoint::Checkpoint;
use crate::minimize::methods::quarters::{Quarters, Tuning, samples};
use crate::minimize::methods::regions::Regions;
use crate::minimize::methods::trellis::{Incidence, Planner, Room};
use crate::minimize::methods::{branch_and_bound, information_sets, modular_transform, transform};
use crate::minimize::positions::Ranks;
use crate::minimize::schedule::Effort;
use crate::minimize::standing::{Known, Request, Standing, Want};
use crate::minimize::terms::Terms;
use crate::minimize::watch::Watch;
use crate::minimize::{modular, positions};
use crate::testing::Random;

const EVERY: Want = Want::Every { most: 1000 };

struct Case<'a, N> {
    start: Known<N>,
    method: &'a dyn Fn(&Standing<N>) -> Option<()>,
}

impl<N: Name + Debug> Case<'_, N> {
    /// Run number `turn`, which has its own back end and threads. It is stopped once it has asked so many
    /// `questions` whether to stop. Also returns how many it asked.
    fn run(
        &self,
        want: Want,
        checkpoint: Option<&Checkpoint>,
        turn: usize,
        questions: usize,
    ) -> (Known<N>, usize) {
        let asked = AtomicUsize::new(0);
        let stop = || asked.fetch_add(1, Relaxed) >= questions;
        let (mut watch, backends) =
            (Watch::new(&stop, None, 1 + turn % 3), Vec::from_iter(Backend::available()));
        (watch.checkpoint, watch.backend) = (checkpoint, backends[turn % backends.len()]);
        (self.run_under(want, &watch), asked.load(Relaxed))
    }

    fn run_under(&self, want: Want, watch: &Watch) -> Known<N> {
        let request = Request { want, cutoff: u64::MAX, watch, report: &|_, _| {} };
        let standing = Standing::new(self.start.clone(), request);
        (self.method)(&standing);
        standing.into_known()
    }

    fn assert_resumes(&self) {
        let folder = tempfile::tempdir().unwrap();
        let open = || Checkpoint::open(&folder.path().join("search"), 1).unwrap();
        // One file serves all three, and what is enough for the count must not pass for more.
        for want in [Want::Count, Want::Best, EVERY] {
            let (expected, questions) = self.run(want, None, 0, usize::MAX);
            assert!(expected.is_settled(want) && questions > 20);
            let mut stopped = 0;
            let known = loop {
                // Reading a record asks a question too, so each run is allowed more.
                let (known, _) = self.run(want, Some(&open()), stopped, (stopped + 1) * questions / 12);
                assert!(known.lower_bound() <= expected.weight);
                if known.is_settled(want) {
                    break known;
                }
                stopped += 1;
            };
            assert!(stopped > 0 || want != Want::Count);
            assert!(
                known.weight == expected.weight
                    && (want == Want::Count || summary(&known) == summary(&expected))
            );
        }

        // A finished search is not done again: it saves no job.
        let length = || std::fs::metadata(folder.path().join("search")).unwrap().len();
        let before = length();
        assert!(self.run(EVERY, Some(&open()), 1, usize::MAX).0.is_settled(EVERY));
        assert!(length() <= before + before / 10);
    }
}

fn summary<N: Name>(known: &Known<N>) -> (bool, u64, N, Option<BTreeSet<N>>) {
    (known.is_optimal(), known.weight, known.best.clone(), known.ties.clone())
}

/// The transform, the information sets, and the quarters without and with symmetries.
fn two_state_cases(mut visit: impl FnMut(&Case<Choice>)) {
    let mut case = |terms: &Terms, method: &dyn Fn(&Standing) -> Option<()>| {
        let zero = Choice::zero(terms.dimension());
        visit(&Case { start: Known::new(zero.clone(), terms.weigh(&zero.0), 0), method });
    };
    let mut random = Random::new(1);
    let terms = samples::of_ranks(&mut random, 27, [27; 4], 3, 1);
    case(&terms, &|standing| transform::search(&terms, standing));

    let terms = samples::of_ranks(&mut random, 22, [22; 4], 3, 1);
    let effort = Effort { looking: f64::INFINITY, proving: f64::INFINITY };
    case(&terms, &|standing| information_sets::search(&terms, standing, effort).ok());

    for (side, subgroup) in [(65, samples::SUBGROUPS[0]), (119, samples::SUBGROUPS[9])] {
        let terms = samples::square(&mut random, side, subgroup);
        let quarters = Quarters::new(&terms).unwrap();
        case(&terms, &|standing| quarters.search(standing, Tuning::default(), f64::INFINITY).ok());
    }
}

fn start_at(base: &[Residue], costs: &Costs) -> Known<Ranks> {
    Known::new(positions::ranks(costs, base.iter().copied()), costs.sum(0, base), 0)
}

/// The transform and the walk, modulo 3.
fn modular_case(visit: impl FnOnce(&Case<Ranks>, &Case<Ranks>)) {
    let (mut random, buttons) = (Random::new(2), 24);
    let mut residues = |count: usize| Vec::from_iter((0..count).map(|_| random.below(3) as Residue));
    let rows = (0..11).map(|row| Band::new(row, [vec![1], residues(buttons - row - 1)].concat())).collect();
    let costs = Costs::new(Modulus::new(3), false, Vec::new());
    let part = modular::Part { buttons: (0..buttons).collect(), costs, base: residues(buttons), rows };
    let start = || start_at(&part.base, &part.costs);
    let transform = modular_transform::Transform::new(&part, f64::INFINITY).unwrap();
    visit(
        &Case { start: start(), method: &|standing| transform.search(standing) },
        &Case {
            start: start(),
            method: &|standing| branch_and_bound::search(&part, standing, f64::INFINITY).ok(),
        },
    );
}

/// A row of cells with two buttons each, which turn it and some of the next three; and random presses.
fn strip(cells: usize, k: usize) -> (Sparse, Costs, Vec<Residue>) {
    let (mut random, mut matrix) = (Random::new(3), Sparse::new(cells, 0));
    for first in (0..2 * cells).map(|button| button / 2) {
        let step = |cell: usize| (cell, if cell == first { 1 } else { random.below(k) as Residue });
        matrix.push_row((first..cells.min(first + 4)).map(step));
    }
    let base = (0..2 * cells).map(|_| random.below(k) as Residue).collect();
    (matrix, Costs::new(Modulus::new(k as u16), false, Vec::new()), base)
}

#[test]
fn the_two_state_methods_resume() {
    two_state_cases(|case| case.assert_resumes());
}

#[test]
fn the_methods_for_more_states_resume() {
    modular_case(|transform, walk| [transform, walk].into_iter().for_each(Case::assert_resumes));
}

#[test]
fn the_trellis_resumes_with_weights_of_one_byte_and_of_two() {
    for (cells, k, edges) in
        [(24, 2, usize::MAX), (24, 2, 0), (90, 2, 0), (60, 5, usize::MAX), (150, 3, 1 << 19)]
    {
        let (matrix, costs, base) = strip(cells, k);
        let incidence = Incidence::new(&matrix);
        let mut planner = Planner::new(&incidence, &costs, 1 << 20, &|| false);
        planner.try_sparse(f64::INFINITY);
        let (trellis, room) = (planner.finish().unwrap(), Room { tables: k.pow(4) * 2, edges });
        let method = &|standing: &Standing<Ranks>| trellis.search(&base, &costs, standing, room);
        let case = Case { start: start_at(&base, &costs), method };
        case.assert_resumes();

        // Each step asks whether to stop. After two thirds of them, little more than a third are left.
        let folder = tempfile::tempdir().unwrap();
        let open = || Checkpoint::open(&folder.path().join("search"), 1).unwrap();
        let (_, questions) = case.run(Want::Count, None, 0, usize::MAX);
        case.run(Want::Count, Some(&open()), 0, 2 * questions / 3);
        assert!(case.run(Want::Count, Some(&open()), 0, questions / 2).0.is_settled(Want::Count));
    }
}

#[test]
fn the_regions_take_up_their_solution_their_bound_and_their_round() {
    let ((matrix, costs, base), folder) = (strip(80, 3), tempfile::tempdir().unwrap());
    let (incidence, start) = (Incidence::new(&matrix), start_at(&base, &costs));
    let run = |method: &dyn Fn(&mut Regions) -> Option<()>| {
        let checkpoint = Checkpoint::open(&folder.path().join("search"), 1).unwrap();
        let method =
            &|standing: &Standing<Ranks>| method(&mut Regions::new(&incidence, &costs, &base, standing)?);
        Case { start: start.clone(), method }.run(Want::Best, Some(&checkpoint), 0, usize::MAX).0
    };
    let first = run(&|regions| {
        regions.announce(4e7);
        regions.improve(4e7).then_some(())
    });
    assert!(first.weight < start.weight && first.unseen > 0);
    let resumed = run(&|regions| regions.resume().map(|round| assert_eq!(round, 4e7)));
    assert_eq!((resumed.best, resumed.unseen), (first.best, first.unseen));
}

#[test]
fn finds_keep_the_smallest_of_the_lightest_whatever_is_taken_twice() {
    let mut finds =
        super::Finds::new(super::Worker { backend: Backend::best(), stop: &|| false, limit: 7, ties: 3 });
    for (weight, name) in
        [(8, 0), (7, 1), (5, 9), (5, 9), (5, 9), (6, 2), (5, 8), (5, 7), (5, 7), (5, 3), (5, 10)]
    {
        finds.take(weight, vec![name, 300]);
    }
    let mut kept = BTreeSet::new();
    super::Finds::read(&finds.into_bytes(), |weight, name: Vec<u16>| assert!(kept.insert((weight, name))));
    assert!(kept.into_iter().eq([3, 7, 8].map(|name| (5, vec![name, 300]))));
}
