//! Each path of the method is forced onto small cosets, on each back end, and must equal brute force.

use std::collections::BTreeSet;

use super::cover::Way;
use super::list::{Harvest, Slice};
use super::samples::{self, SUBGROUPS, brute_force};
use super::*;
use crate::algebra::affine;
use crate::algebra::coset::Choice;
use crate::algebra::simd::{self, Backend};
use crate::minimize::standing::{Known, Request, Want};
use crate::minimize::watch::Watch;
use crate::testing::Random;

const WAYS: [Way; 3] = [Way::Direct, Way::TwoJoins, Way::OneJoin];

fn watch(threads: usize) -> Watch<'static> {
    Watch::new(&|| false, None, threads)
}

fn search(terms: &Terms, tuning: Tuning, watch: &Watch) -> Known<Choice> {
    let zero = Choice::zero(terms.dimension());
    let known = Known::new(zero.clone(), terms.weigh(&zero.0), 0);
    let standing =
        Standing::new(known, Request { want: Want::Best, cutoff: u64::MAX, watch, report: &|_, _| {} });
    _ = Quarters::new(terms).unwrap().search(&standing, tuning, f64::INFINITY);
    standing.into_known()
}

fn forced(random: &mut Random, way: Way) -> Forced {
    Forced {
        way: Some(way),
        bucket_bits: Some([0, 2, 7][random.below(3)]),
        parts: Some(1 + random.below(4) as u64),
    }
}

fn assert_equals_brute_force(terms: &Terms, random: &mut Random, first_cuts: &[Option<f64>]) {
    let (weight, ties) = brute_force(terms);
    for (&first_cut, way) in first_cuts.iter().flat_map(|cut| WAYS.map(|way| (cut, way))) {
        let tuning = Tuning { first_cut, forced: forced(random, way), ..Tuning::default() };
        simd::on_each_backend(|| {
            let known = search(terms, tuning, &watch(1 + random.below(2)));
            assert_eq!(
                (known.is_optimal(), known.weight, known.best.0[0].into()),
                (true, weight, ties[0]),
                "{way:?}"
            );
        });
    }
}

/// The lightest choices that a stage's jobs find, when they are done in this order.
fn finds(stage: &dyn Stage, jobs: impl Iterator<Item = u64>, limit: u64) -> BTreeSet<(u64, u128)> {
    let worker = Worker { backend: Backend::best(), stop: &|| false, limit, ties: usize::MAX };
    let mut all = BTreeSet::new();
    for job in jobs {
        Finds::read(&stage.run(job, worker), |weight, Choice(choice)| {
            _ = all.insert((weight, affine::from_words(&choice)))
        });
    }
    all
}

#[test]
fn every_way_equals_brute_force_wherever_the_first_cut_falls_and_whatever_the_ranks() {
    let mut random = Random::new(1);
    for case in 0..120 {
        let dimension = 2 + case % 15;
        let ranks = [(); 4].map(|()| (dimension / 2 + random.below(4)).saturating_sub(1).clamp(1, dimension));
        let (extra, largest) = [(3, 1), (20, 1), (600, 1), (30, 4), (30, 2500)][random.below(5)];
        let terms = samples::of_ranks(
            &mut random,
            dimension,
            ranks.map(|rank| rank.max(dimension.div_ceil(4))),
            extra,
            largest,
        );
        if Quarters::new(&terms).is_some() {
            assert_equals_brute_force(&terms, &mut random, &[None, Some(30.0), Some(-30.0)]);
        } else {
            assert!(dimension < 6);
        }
    }
}

#[test]
fn each_group_of_symmetries_is_found_and_keeps_the_tie_break() {
    let mut random = Random::new(2);
    for (side, subgroup) in
        [9, 11, 19, 23].into_iter().flat_map(|side| SUBGROUPS.map(|subgroup| (side, subgroup)))
    {
        let terms = samples::square(&mut random, side, subgroup);
        assert!(side < 19 || Split::new(&terms).unwrap().symmetries.len() == subgroup.len());
        assert_equals_brute_force(&terms, &mut random, &[None, Some(0.0)]);
    }
}

#[test]
fn a_limit_that_is_just_reached_still_gives_every_tie_from_jobs_in_any_order() {
    let mut random = Random::new(3);
    for case in 0..60 {
        let terms = match SUBGROUPS.get(case % 20) {
            Some(subgroup) => samples::square(&mut random, [11, 19, 23][case / 20], subgroup),
            None => samples::of_ranks(&mut random, 14, [7, 8, 6, 7], 2 + case % 20, 1),
        };
        let ((weight, ties), split) = (brute_force(&terms), Split::new(&terms).unwrap());
        let lists =
            Scan::new(&split, -split.total, usize::MAX, Backend::best()).gather(&watch(1)).ok().unwrap();
        let pairing = Pairing::new(&split);
        for way in WAYS {
            let mut found = BTreeSet::new();
            for diagonal in cells::diagonals(&lists) {
                let cover =
                    Cover::new(&pairing, &lists, &diagonal, split.depth_of(weight), forced(&mut random, way));
                found.extend(finds(&cover, (0..cover.jobs()).rev().chain(0..cover.jobs() / 2), weight));
            }
            assert!(found.into_iter().eq(ties.iter().map(|&tie| (weight, tie))), "{case} {way:?}");
        }
    }
}

#[test]
fn the_images_of_the_tiles_that_are_scanned_are_the_whole_list() {
    let mut random = Random::new(4);
    // Its quarters have 25 bits, which is 32 tiles.
    for subgroup in [SUBGROUPS[1], SUBGROUPS[4], SUBGROUPS[8], SUBGROUPS[9]] {
        let terms = samples::square(&mut random, 125, subgroup);
        let split = Split::new(&terms).unwrap();
        assert_eq!((terms.dimension(), split.symmetries.len()), (50, subgroup.len()));
        let mut plain = Split::new(&terms).unwrap();
        for (at, quarter) in plain.quarters.iter_mut().enumerate() {
            (quarter.source, quarter.images) = (at, Vec::new());
        }
        let [with, without] = [&split, &plain].map(|split| {
            let lists = Scan::new(split, 250, usize::MAX, Backend::best()).gather(&watch(2)).ok().unwrap();
            let mut values = BTreeSet::new();
            for (quarter, depth) in
                (0..4).flat_map(|quarter| lists.depths(quarter).map(move |depth| (quarter, depth)))
            {
                let slice = Slice { quarter, least: depth, most: depth, has_images: true };
                lists.each(slice, &|| false, |value| _ = values.insert((quarter, depth, value)));
            }
            values
        });
        assert!(with == without && with.len() > 1000);
    }
}

/// No test can scan 2^48 values. So the lists hold random values and those of a planted choice.
#[test]
fn values_of_48_bits_and_choices_of_96_are_paired_and_joined() {
    let mut random = Random::new(5);
    for (dimension, ranks) in [(96, [48; 4]), (94, [48, 47, 46, 48]), (86, [43; 4]), (65, [33, 32, 33, 33])] {
        let mut terms = samples::of_ranks(&mut random, dimension, ranks, 300, 1);
        let planted = samples::vector(&mut random, dimension) | (1 << (dimension - 1));
        for term in (0..terms.len()).filter(|term| term % 3 != 0) {
            terms.counts[term] =
                if affine::dot(affine::from_words(terms.columns.row(term)), planted) { -1 } else { 1 };
        }
        let (weight, split) =
            (terms.weigh(&[planted as u64, (planted >> 64) as u64]), Split::new(&terms).unwrap());
        let (mut sent, mut received) = (Harvest::new(-2000, usize::MAX), Harvest::new(-2000, usize::MAX));
        for (at, quarter) in split.quarters.iter().enumerate() {
            let value = quarter.value.apply(planted) as u64;
            let depth = quarter.terms.total() as i64 - 2 * quarter.terms.weigh(&[value]) as i64;
            sent.add(at, depth, value);
            // Decoys that differ from it in one bit must not take its place.
            (0..quarter.terms.dimension()).for_each(|bit| sent.add(at, depth, value ^ (1 << bit)));
            (0..200).for_each(|_| {
                sent.add(at, depth, samples::vector(&mut random, quarter.terms.dimension()) as u64)
            });
        }
        received.merge(&sent.into_bytes());
        let (lists, pairing) = (Lists::new(&split, received), Pairing::new(&split));
        for (way, bucket_bits) in WAYS.into_iter().flat_map(|way| [(way, 0), (way, 16)]) {
            let forced = Forced { way: Some(way), bucket_bits: Some(bucket_bits), parts: Some(3) };
            simd::on_each_backend(|| {
                let diagonals = cells::diagonals(&lists).into_iter();
                let covers = diagonals
                    .map(|diagonal| Cover::new(&pairing, &lists, &diagonal, split.depth_of(weight), forced));
                let found =
                    BTreeSet::from_iter(covers.flat_map(|cover| finds(&cover, 0..cover.jobs(), weight)));
                assert_eq!(found, BTreeSet::from([(weight, planted)]), "{dimension} {way:?}");
            });
        }
    }
}

#[test]
fn lists_that_outgrow_their_room_leave_a_true_bound_and_no_false_proof() {
    let (mut random, mut unproved) = (Random::new(6), 0);
    for room in 0..60 {
        let terms = samples::of_ranks(&mut random, 12, [6; 4], 40, 1 + room % 3);
        let ((weight, ties), known) =
            (brute_force(&terms), search(&terms, Tuning { room, ..Tuning::default() }, &watch(1)));
        assert!(
            known.lower_bound() <= weight && (!known.is_optimal() || u128::from(known.best.0[0]) == ties[0])
        );
        unproved += usize::from(!known.is_optimal());
    }
    assert!((10..55).contains(&unproved), "{unproved}");
}

#[test]
fn groups_of_the_wrong_rank_are_refused() {
    let mut random = Random::new(7);
    for (dimension, ranks) in
        [(60, [49, 30, 30, 30]), (40, [10, 10, 30, 30]), (10, [5, 5, 5, 0]), (97, [48; 4])]
    {
        assert!(Quarters::new(&samples::of_ranks(&mut random, dimension, ranks, 9, 1)).is_none());
    }
}
