//! Both kernels, on each back end, against a textbook transform in plain integers.

use super::*;
use crate::algebra::bits;
use crate::testing::Random;

struct All(i64, Vec<(u64, i64)>);

impl Sink for All {
    fn bar(&self) -> i64 {
        self.0
    }

    fn take(&mut self, choice: u64, score: i64) {
        self.1.push((choice, score));
    }
}

/// The first `planted` terms are not pressed by the last choice but six, which makes that score high.
fn terms(random: &mut Random, dimension: usize, length: usize, sizes: &[i64], planted: usize) -> Terms {
    let columns = random.matrix(length, dimension);
    let count = |term: usize| {
        let is_negative =
            if term < planted { bits::dot(columns.row(term), &[!6]) } else { random.below(2) == 0 };
        sizes[random.below(sizes.len())] * if is_negative { -1 } else { 1 }
    };
    let counts = (0..length).map(count).collect();
    Terms { columns, counts, groups: vec![0; length], symmetries: Vec::new() }
}

fn textbook(terms: &Terms, tile: u64) -> impl Iterator<Item = (u64, i64)> {
    let (size, first) = (1 << terms.dimension().min(TILE_BITS), tile << TILE_BITS);
    let mut scores = vec![0; size];
    for (&column, &count) in terms.columns.words().iter().zip(&terms.counts) {
        scores[column as usize % size] += if bits::dot(&[column], &[first]) { -count } else { count };
    }
    for half in (0..size.ilog2()).map(|level| 1 << level) {
        for low in (0..size).step_by(2 * half).flat_map(|start| start..start + half) {
            (scores[low], scores[low + half]) =
                (scores[low] + scores[low + half], scores[low] - scores[low + half]);
        }
    }
    (first..).zip(scores)
}

/// Scans the last tile and one other, with bars of so many deviations. Returns the highest score.
fn assert_kernels_agree(terms: &Terms, deviations: &[f64], suits_bytes: bool) -> i64 {
    let last = (1u64 << terms.dimension().saturating_sub(TILE_BITS)) - 1;
    let tiles = if last == 0 { vec![0] } else { vec![last / 3, last] };
    let scores = Vec::from_iter(tiles.iter().flat_map(|&tile| textbook(terms, tile)));
    let deviation = terms.counts.iter().map(|&count| (count as f64).powi(2)).sum::<f64>().sqrt();
    for bar in deviations.iter().map(|deviations| (deviations * deviation) as i64) {
        let expected = Vec::from_iter(scores.iter().copied().filter(|&(_, score)| score >= bar));
        for backend in Backend::available() {
            let bytes = ByteScan::new(terms, backend).map(LaneWidth::Bytes);
            assert_eq!(bytes.is_some(), suits_bytes);
            for width in bytes.into_iter().chain([LaneWidth::Wide(WideScan::new(terms, backend))]) {
                let mut all = All(bar, Vec::new());
                Scanner { width, backend }.scan(tiles.iter().copied(), &mut all);
                all.1.sort_unstable();
                assert!(all.1 == expected, "{backend:?}: {} for {} at {bar}", all.1.len(), expected.len());
            }
        }
    }
    scores.into_iter().map(|(_, score)| score).max().unwrap()
}

#[test]
fn the_scan_in_bytes_is_exact_at_every_width_of_a_choice() {
    let mut random = Random::new(1);
    for (dimension, length, sizes) in [
        (20, 30, &[1][..]),
        (21, 961, &[1]),
        (32, 700, &[6, 12, 18]),
        (43, 4356, &[1]),
        (48, 1600, &[1, 2]),
        (63, 300, &[1]),
    ] {
        assert_kernels_agree(&terms(&mut random, dimension, length, sizes, 0), &[2.5, 4.2], true);
    }
    assert_kernels_agree(&terms(&mut random, 20, 100, &[1], 0), &[-20.0], true);
}

#[test]
fn lanes_that_saturate_are_done_again() {
    let mut random = Random::new(2);
    // Eight bytes cannot add up to more than 8 x 127, and the second case has large values by chance.
    assert!(assert_kernels_agree(&terms(&mut random, 40, 3000, &[1], 1500), &[3.0, 20.0], true) > 8 * 127);
    assert_kernels_agree(&terms(&mut random, 24, 6400, &[1], 0), &[3.0], true);
    let mut opposite = terms(&mut random, 22, 2000, &[1], 1100);
    opposite.counts.iter_mut().for_each(|count| *count = -*count);
    assert_kernels_agree(&opposite, &[3.0], true);
}

#[test]
fn terms_that_do_not_suit_bytes_are_scanned_in_wide_lanes() {
    let mut random = Random::new(3);
    for (dimension, length, sizes) in
        [(3, 9, &[1, 2][..]), (15, 120, &[1]), (19, 110, &[1]), (48, 200, &[1, 90]), (33, 150, &[1, 9000])]
    {
        assert_kernels_agree(&terms(&mut random, dimension, length, sizes, length / 2), &[1.0, 3.0], false);
    }
    let mut crowded = terms(&mut random, 25, 600, &[1], 0);
    crowded.columns.words_mut()[..200].iter_mut().for_each(|column| *column &= !0 << TILE_BITS);
    assert_kernels_agree(&crowded, &[3.0], false);
}

#[test]
fn each_tile_is_dealt_to_one_job() {
    for (dimension, length) in [(1, 5), (21, 5), (21, 9000), (23, 100), (29, 100), (37, 900_000)] {
        let deal = Deal::new(&terms(&mut Random::new(4), dimension, length, &[1], 0));
        let mut tiles = Vec::from_iter((0..deal.jobs).flat_map(|job| deal.tiles(job)));
        tiles.sort_unstable();
        assert!(tiles.into_iter().eq(0..1 << dimension.saturating_sub(TILE_BITS)));
    }
}
