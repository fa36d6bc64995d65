//! Each method is forced onto small cosets, on each back end, and must equal brute force.

use std::ops::ControlFlow;

use crate::algebra::bits::{self, BitMatrix};
use crate::algebra::coset::{Choice, Coset, Span};
use crate::algebra::echelon::Basis;
use crate::algebra::simd;
use crate::minimize::binary::{self, Parts};
use crate::minimize::methods::quarters::{Quarters, Tuning};
use crate::minimize::methods::{information_sets, transform, walk};
use crate::minimize::parts::Part;
use crate::minimize::schedule::{Effort, settle};
use crate::minimize::standing::{Known, Request, Standing, Want};
use crate::minimize::terms::Terms;
use crate::minimize::watch::Watch;
use crate::testing::Random;

const EVERY: Want = Want::Every { most: 1 << 14 };
const ENDLESS: Effort = Effort { looking: f64::INFINITY, proving: f64::INFINITY };

/// Buttons that are alike: a column, whether the base presses them, their group, and how many they are.
type Buttons = (u64, bool, usize, usize);

struct Sample {
    buttons: Vec<Buttons>,
    base: Vec<u64>,
    patterns: BitMatrix,
    groups: [Vec<u64>; 2],
}

impl Sample {
    fn new(dimension: usize, buttons: Vec<Buttons>) -> Self {
        let each = buttons.iter().flat_map(|buttons| std::iter::repeat_n(buttons, buttons.3));
        let words =
            each.map(|&(column, pressed, group, _)| (column << 3) | (u64::from(pressed) << 2) | group as u64);
        let words: Vec<u64> = words.collect();
        let rows = BitMatrix::from_words(words.len(), dimension + 3, words).transposed();
        let patterns = BitMatrix::from_words(dimension, rows.columns(), &rows.words()[3 * rows.stride()..]);
        Self {
            buttons,
            base: rows.row(2).to_vec(),
            patterns,
            groups: [0, 1].map(|row| rows.row(row).to_vec()),
        }
    }

    /// Few buttons make ties common, short columns make parts, and repeats pass the range of `i16`.
    fn random(random: &mut Random, dimension: usize) -> Self {
        let (kinds, repeats) =
            [(dimension, 1), (3 * dimension, 2), (150, 1), (700, 3), (60, 3000)][random.below(5)];
        let (is_sparse, pressed_one_in) = (random.below(3) == 0, [2, 2, 12][random.below(3)]);
        let mut buttons = || {
            let column =
                if is_sparse { (random.word() % 8) << random.below(dimension) } else { random.word() };
            (
                column % (1 << dimension),
                random.below(pressed_one_in) == 0,
                random.below(4),
                1 + random.below(repeats),
            )
        };
        Self::new(dimension, (0..kinds).map(|_| buttons()).collect())
    }

    /// With the ranks that a rectangle's quarters have.
    fn quartered(random: &mut Random, dimension: usize) -> Self {
        let (kinds, repeats) = [(4, 1), (20, 1), (600, 1), (30, 4), (30, 2500)][random.below(5)];
        let mut buttons = Vec::new();
        for groups in [[0, 3], [1, 2]] {
            let mut basis: Vec<u64> = (0..dimension).map(|bit| 1 << bit).collect();
            for _ in 0..10 * dimension {
                let (target, source) = (random.below(dimension), random.below(dimension));
                basis[target] ^= if target == source { 0 } else { basis[source] };
            }
            let (low, high) = basis.split_at(dimension / 2 + random.below(2) * (dimension % 2));
            for (group, basis) in groups.into_iter().zip([low, high]) {
                for kind in 0..basis.len() + kinds {
                    let value =
                        if kind < basis.len() { 1 << kind } else { random.word() % (1 << basis.len()) };
                    let column = bits::ones_in(value).fold(0, |column, bit| column ^ basis[bit]);
                    buttons.push((column, random.below(2) == 0, group, 1 + random.below(repeats)));
                }
            }
        }
        Self::new(dimension, buttons)
    }

    fn weigh(&self, choice: u64) -> u64 {
        let pressed =
            self.buttons.iter().filter(|buttons| buttons.1 != ((buttons.0 & choice).count_ones() % 2 == 1));
        pressed.map(|buttons| buttons.3 as u64).sum()
    }

    fn brute_force(&self) -> (u64, u64) {
        (0..1 << self.patterns.rows()).map(|choice| (self.weigh(choice), choice)).min().unwrap()
    }

    /// What a search knows at its end, when it starts from choice 0.
    fn run(
        &self,
        threads: usize,
        want: Want,
        cutoff: u64,
        search: impl FnOnce(Coset, &Standing),
    ) -> Known<Choice> {
        let groups = |word: usize| self.groups.each_ref().map(|plane| plane[word]);
        let watch = Watch::new(&|| false, None, threads);
        let start = Known::new(Choice::zero(self.patterns.rows()), self.weigh(0), 0);
        let standing = Standing::new(start, Request { want, cutoff, watch: &watch, report: &|_, _| {} });
        search(
            Coset { base: &self.base, span: &self.patterns, prices: &[], groups: &groups, symmetries: &[] },
            &standing,
        );
        standing.into_known()
    }

    /// Has `method` alone search each part.
    fn by_parts(&self, coset: Coset, bytes: usize, standing: &Standing, method: impl Fn(&Part, &Standing)) {
        let mut parts = Parts::new(coset, bytes, standing.request()).unwrap();
        for (part, known) in &mut parts.sum.parts {
            let part_standing =
                Standing::new(known.clone(), Request { cutoff: u64::MAX, ..standing.request() });
            method(part, &part_standing);
            *known = part_standing.into_known();
        }
        let stopped = Watch::new(&|| true, None, 1);
        let request = Request { watch: &stopped, ..standing.request() };
        standing.absorb(parts.settle(&|choice| self.weigh(choice.0[0]), request, 0.0));
    }

    fn assert_solved_by(&self, search: impl Fn(Coset, &Standing)) {
        let (weight, choice) = self.brute_force();
        let ties =
            Vec::from_iter((choice + 1..1 << self.patterns.rows()).filter(|&tie| self.weigh(tie) == weight));
        // Random patterns may be dependent, unlike a kernel's, and then several choices name one solution.
        let mut basis = Basis::new(self.patterns.columns());
        let is_free = (0..self.patterns.rows()).all(|row| basis.insert(self.patterns.row(row)));
        simd::on_each_backend(|| {
            for (threads, want) in [(1, Want::Best), (4, EVERY), (2, Want::Count)] {
                let known = self.run(threads, want, u64::MAX, &search);
                assert_eq!(
                    (known.weight, known.lower_bound(), self.weigh(known.best.0[0])),
                    (weight, weight, weight)
                );
                assert!(want == Want::Count || known.is_optimal() && known.best.0[0] == choice);
                assert!(
                    want != EVERY || !is_free || known.ties.unwrap().iter().map(|tie| &tie.0[0]).eq(&ties)
                );
            }
        });
    }

    fn assert_parts_solved_by(&self, method: impl Fn(&Terms, &Standing) -> Option<()>) {
        let method = |part: &Part, standing: &Standing| method(&part.terms, standing).unwrap();
        self.assert_solved_by(|coset, standing| self.by_parts(coset, usize::MAX, standing, method));
    }
}

fn samples(seed: u64, most: usize, make: fn(&mut Random, usize) -> Sample) -> impl Iterator<Item = Sample> {
    let mut random = Random::new(seed);
    (0..10 * most).map(move |case| make(&mut random, 1 + case % most))
}

/// Hands its patterns over a few words at a time.
struct InBlocks<'a>(&'a BitMatrix);

impl Span for InBlocks<'_> {
    fn dimension(&self) -> usize {
        self.0.rows()
    }

    fn each_block(&self, visit: &mut dyn FnMut(&BitMatrix) -> ControlFlow<()>) -> ControlFlow<()> {
        (0..self.0.stride()).step_by(11).try_for_each(|start| {
            let end = self.0.stride().min(start + 11);
            let words = (0..self.0.rows()).flat_map(|row| &self.0.row(row)[start..end]).copied().collect();
            visit(&BitMatrix::from_clean_words(self.0.rows(), 64 * (end - start), words))
        })
    }
}

#[test]
fn the_walk_equals_brute_force() {
    for sample in samples(1, 9, Sample::random) {
        sample.assert_solved_by(walk::search);
        sample.assert_solved_by(|coset, standing| {
            walk::search(Coset { span: &InBlocks(&sample.patterns), ..coset }, standing)
        });
    }
    let mut random = Random::new(2);
    for dimension in 1..=12 {
        let four_words = (0..256).map(|_| (random.word() % (1 << dimension), random.below(2) == 0, 0, 1));
        Sample::new(dimension, four_words.collect()).assert_solved_by(walk::search);
    }
}

#[test]
fn the_transform_equals_brute_force() {
    samples(3, 13, Sample::random).for_each(|sample| sample.assert_parts_solved_by(transform::search));
}

#[test]
fn the_transform_equals_brute_force_over_many_blocks_of_each_size_and_width() {
    let mut random = Random::new(4);
    for (dimension, kinds, repeats) in
        [(15, 120, 1), (17, 24, 1), (16, 40, 4000), (19, 110, 1), (18, 110, 1500)]
    {
        let mut buttons =
            || (random.word() % (1 << dimension), random.below(2) == 0, 0, 1 + random.below(repeats));
        Sample::new(dimension, (0..kinds).map(|_| buttons()).collect())
            .assert_parts_solved_by(transform::search);
    }
}

#[test]
fn scores_at_the_edge_of_16_bits_do_not_wrap() {
    for total in 32_765..=32_770 {
        for pressed in [false, true] {
            let buttons = vec![(1, pressed, 0, total - 2), (3, pressed, 0, 1), (2, false, 0, 1)];
            Sample::new(2, buttons).assert_parts_solved_by(transform::search);
        }
    }
}

#[test]
fn information_sets_equal_brute_force() {
    for sample in samples(5, 13, Sample::random) {
        sample.assert_parts_solved_by(|terms, standing| {
            information_sets::search(terms, standing, ENDLESS).ok()
        });
    }
}

#[test]
fn quarters_equal_brute_force() {
    for sample in samples(6, 7, |random, size| Sample::quartered(random, 2 * size + size % 2)) {
        sample.assert_parts_solved_by(|terms, standing| match Quarters::new(terms) {
            Some(quarters) => quarters.search(standing, Tuning::default(), f64::INFINITY).ok(),
            // Cancelling terms can spoil the ranks of a tiny sample.
            None => transform::search(terms, standing),
        });
    }
}

#[test]
fn running_out_of_memory_leaves_a_true_bound_and_no_false_proof() {
    let mut few_columns = 0;
    for sample in samples(9, 4, |random, size| Sample::quartered(random, 9 + size)) {
        let best = sample.brute_force();
        let is_unproved = |bytes: usize, method: &dyn Fn(&Part, &Standing)| {
            let known = sample.run(1, Want::Best, u64::MAX, |coset, standing| {
                sample.by_parts(coset, bytes, standing, method)
            });
            assert!(known.lower_bound() <= best.0 && known.weight == sample.weigh(known.best.0[0]));
            assert!(!known.is_optimal() || (known.weight, known.best.0[0]) == best);
            usize::from(!known.is_optimal())
        };
        few_columns += is_unproved(400, &|part, standing| settle(part, standing, f64::INFINITY));
    }
    assert!(few_columns > 10, "{few_columns}");
}

#[test]
fn the_scheduler_equals_brute_force_and_respects_a_cutoff() {
    for sample in samples(10, 14, Sample::random) {
        let search = |coset: Coset, standing: &Standing| {
            binary::search(coset, &|choice| sample.weigh(choice.0[0]), standing, f64::INFINITY)
        };
        sample.assert_solved_by(search);
        let (weight, choice) = sample.brute_force();
        let known = sample.run(1, Want::Best, weight + 1, search);
        assert_eq!((known.is_optimal(), known.weight, known.best.0[0]), (true, weight, choice));
        for cutoff in [weight / 2, weight] {
            assert_eq!(sample.run(1, Want::Best, cutoff, search).lower_bound(), cutoff);
        }
    }
}
