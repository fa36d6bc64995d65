//! Each method for a general system is forced onto small ones, on each back end, and must equal brute force.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::algebra::band::Band;
use crate::algebra::coset::Kernel;
use crate::algebra::costs::Costs;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::sparse::Sparse;
use crate::algebra::{Stop, simd};
use crate::minimize::component::Component;
use crate::minimize::methods::elimination::{Cutter, Elimination};
use crate::minimize::methods::regions::Regions;
use crate::minimize::methods::row_generation::Relaxation;
use crate::minimize::methods::trellis::{Incidence, Planner, Room, Trellis};
use crate::minimize::methods::{branch_and_bound, modular_transform::Transform, ordered_statistics};
use crate::minimize::modular::{self, Part};
use crate::minimize::positions::{self, Ranks};
use crate::minimize::schedule;
use crate::minimize::standing::{Known, Request, Standing, Want};
use crate::minimize::watch::Watch;
use crate::testing::Random;

const MODULI: [u16; 7] = [2, 3, 4, 5, 6, 8, 12];

/// A system, and all its solutions by trying every way to press.
struct Sample {
    matrix: Sparse,
    costs: Costs,
    base: Vec<Residue>,
    need: Vec<Residue>,
    kernel: Kernel,
    /// The least weight, and each solution that has it, in order.
    weight: u64,
    best: Vec<Ranks>,
}

impl Sample {
    fn random(random: &mut Random, k: u16, two_way: bool) -> Self {
        let buttons = 2 + random.below((13.5 / f64::from(k).log2()) as usize - 1);
        let (cells, is_mixed, density) =
            (1 + random.below(buttons - 1), random.below(4) == 0, 2 + random.below(3));
        let divisors =
            Vec::from_iter((1..k).filter(|&unit| k.is_multiple_of(unit) && (is_mixed || unit == 1)));
        let units = Vec::from_iter((0..buttons).map(|_| divisors[random.below(divisors.len())]));
        let mut matrix = Sparse::new(cells, 0);
        for &unit in &units {
            let mut step =
                || if random.below(density) == 0 { random.below(k.into()) as u16 * unit % k } else { 0 };
            matrix.push_row((0..cells).map(|cell| (cell, step())));
        }
        let presses = Vec::from_iter(units.iter().map(|&unit| random.below((k / unit).into()) as u16));
        // A third have prices: often 0 and often equal, or far apart.
        let dearest = [0, 0, 0, 0, 3, 65_536][random.below(6)];
        let prices = (0..buttons).filter(|_| dearest > 0).map(|_| random.below(dearest) as u16).collect();
        Self::new(matrix, k, two_way, [units, prices], &presses)
    }

    fn new(matrix: Sparse, k: u16, two_way: bool, [units, prices]: [Vec<u16>; 2], presses: &[u16]) -> Self {
        let effect = |presses: &[u16]| {
            let mut cells = vec![0; matrix.columns()];
            for (button, &times) in presses.iter().enumerate() {
                matrix.row(button).for_each(|(cell, step)| cells[cell] = (cells[cell] + times * step) % k);
            }
            cells
        };
        let scaled =
            |presses: &[u16]| Vec::from_iter(presses.iter().zip(&units).map(|(times, unit)| times * unit));
        let (wanted, mut kernel) = (effect(presses), Howell::new(Modulus::new(k)));
        let (mut tried, mut solutions) = (vec![0; presses.len()], Vec::new());
        loop {
            if effect(&tried).iter().all(|&cell| cell == 0) {
                kernel.insert(Band::new(0, scaled(&tried)));
            }
            if effect(&tried) == wanted {
                // Each button's cost, and whether it goes backward: the order 0, 1, -1, 2, -2.
                let signed = tried.iter().zip(&units).map(|(&times, unit)| {
                    if two_way && k / unit - times < times {
                        (k / unit - times, true)
                    } else {
                        (times, false)
                    }
                });
                let signed = Vec::from_iter(signed);
                solutions.push((
                    signed
                        .iter()
                        .enumerate()
                        .map(|(at, press)| u64::from(press.0) * u64::from(*prices.get(at).unwrap_or(&1)))
                        .sum::<u64>(),
                    signed,
                    scaled(&tried),
                ));
            }
            let Some(button) = (0..tried.len()).find(|&button| tried[button] + 1 < k / units[button]) else {
                break;
            };
            tried[button] += 1;
            tried[..button].fill(0);
        }
        solutions.sort();
        let (base, weight) = (scaled(presses), solutions[0].0);
        let costs = Costs::new(
            Modulus::new(k),
            two_way,
            if units.iter().all(|&unit| unit == 1) { Vec::new() } else { units },
        )
        .priced(prices);
        let best = solutions
            .into_iter()
            .take_while(|member| member.0 == weight)
            .map(|member| positions::ranks(&costs, member.2))
            .collect();
        Self { matrix, costs, base, need: wanted, kernel: Kernel::Modular(kernel.into_rows()), weight, best }
    }

    fn rows(&self) -> &[Band] {
        let Kernel::Modular(rows) = &self.kernel else { unreachable!() };
        rows
    }

    fn run(&self, want: Want, watch: &Watch, search: impl Fn(&Standing<Ranks>)) -> Known<Ranks> {
        let start = Known::new(
            positions::ranks(&self.costs, self.base.iter().copied()),
            self.costs.sum(0, &self.base),
            0,
        );
        let standing = Standing::new(start, Request { want, cutoff: u64::MAX, watch, report: &|_, _| {} });
        search(&standing);
        let known = standing.into_known();
        assert_eq!(self.costs.sum(0, &positions::values(&self.costs, &known.best)), known.weight);
        assert!(known.lower_bound() <= self.weight && self.weight <= known.weight);
        assert!(!known.is_optimal() || known.best == self.best[0]);
        known
    }

    /// For each want; and when stopped after any number of looks at the watch, it claims only what is true.
    fn assert_solved_by(&self, search: impl Fn(&Standing<Ranks>)) {
        let ties = self.best.len();
        simd::on_each_backend(|| {
            let watch = |threads| Watch::new(&|| false, None, threads);
            assert!(self.run(Want::Best, &watch(1), &search).is_optimal());
            let counted = self.run(Want::Count, &watch(1), &search);
            assert!(counted.lower_bound() == self.weight && self.best.contains(&counted.best));
            let every = self.run(Want::Every { most: ties }, &watch(3), &search);
            assert!(every.is_optimal() && every.ties.unwrap().iter().eq(&self.best[1..]));
        });
        if ties > 1 {
            let too_many = self.run(Want::Every { most: ties - 1 }, &Watch::new(&|| false, None, 1), &search);
            assert!(too_many.ties.is_none() && too_many.lower_bound() == self.weight);
        }
        for looks in [0, 2, 7, 20, 60] {
            let count = AtomicUsize::new(0);
            self.run(Want::Best, &Watch::new(&|| count.fetch_add(1, Relaxed) >= looks, None, 1), &search);
        }
    }

    fn assert_parts_solved_by(&self, method: impl Fn(&Part, &Standing<Ranks>)) {
        self.assert_solved_by(|standing| {
            let mut sum = modular::split(&self.base, self.rows(), &self.costs, &|| false).unwrap();
            for (part, known) in &mut sum.parts {
                let part_standing =
                    Standing::new(known.clone(), Request { cutoff: u64::MAX, ..standing.request() });
                method(part, &part_standing);
                *known = part_standing.into_known();
            }
            standing.absorb(
                sum.known(standing.want(), |chosen| modular::assemble(&self.base, &self.costs, chosen)),
            );
        });
    }

    fn trellis(&self, is_sparse: bool) -> Trellis {
        let (incidence, stop): (_, Stop) = (Incidence::new(&self.matrix), &|| false);
        // So many rounds make it try the beam search and the order by rank.
        let mut planner = Planner::new(&incidence, &self.costs, 1 << 30, stop).for_rounds(30.0);
        if is_sparse {
            planner.try_sparse(f64::INFINITY);
        } else {
            planner.try_dense(self.rows());
        }
        planner.finish().unwrap()
    }
}

/// A free button that turns no cell is a tie that only the methods on the kernel see.
fn has_no_idle_free_button(sample: &Sample) -> bool {
    sample.costs.free_buttons().all(|button| sample.matrix.row(button).len() > 0)
}

fn samples(seed: u64, each: usize) -> impl Iterator<Item = Sample> {
    let mut random = Random::new(seed);
    let kinds = MODULI.into_iter().flat_map(|k| [(k, false), (k, true)]);
    kinds
        .flat_map(move |kind| std::iter::repeat_n(kind, each))
        .map(move |(k, two_way)| Sample::random(&mut random, k, two_way))
}

#[test]
fn the_walk_equals_brute_force() {
    for sample in samples(1, 12) {
        sample.assert_parts_solved_by(|part, standing| {
            _ = branch_and_bound::search(part, standing, f64::INFINITY)
        });
    }
}

#[test]
fn the_transform_equals_brute_force() {
    for sample in samples(2, 12) {
        sample.assert_parts_solved_by(|part, standing| {
            _ = Transform::new(part, f64::INFINITY).unwrap().search(standing)
        });
    }
}

#[test]
fn the_trellis_equals_brute_force_from_either_side_and_in_any_room() {
    let rooms = [
        Room::default(),
        Room { tables: 8, edges: usize::MAX },
        Room { tables: 200, edges: 0 },
        Room { tables: 1, edges: 5 },
    ];
    for (number, sample) in samples(3, 24).enumerate() {
        let (trellis, room) = (sample.trellis(number % 2 == 0), rooms[number / 2 % 4]);
        sample.assert_solved_by(|standing| _ = trellis.search(&sample.base, &sample.costs, standing, room));
    }
}

#[test]
fn the_trellis_is_exact_in_lanes_of_each_width() {
    let watch = Watch::new(&|| false, None, 1);
    for sample in samples(4, 6).filter(|sample| sample.costs.prices().is_empty()) {
        let trellis = sample.trellis(true);
        for scale in [1, 40, 255, 10_000, 1 << 20] {
            let cost = |button, value| scale * sample.costs.cost(button, value);
            let least = u64::from(scale) * sample.weight;
            simd::on_each_backend(|| {
                let (weight, values) = trellis.lightest(&sample.base, cost, least + 1, &watch).unwrap();
                assert!(weight == least && sample.best.contains(&positions::ranks(&sample.costs, values)));
                assert_eq!(trellis.lightest(&sample.base, cost, least, &watch), None);
            });
        }
    }
}

fn eliminate(matrix: &Sparse, costs: &Costs, need: &[Residue], standing: &Standing<Ranks>) -> Option<()> {
    let stop = &|| standing.watch.stopped();
    let whole = Cutter::new(Incidence::new(matrix), costs, need.to_vec()).whole(|_| true);
    let name = |values: &[Residue]| positions::ranks(costs, whole.scatter(values, matrix.rows()));
    Elimination::new(&whole, f64::INFINITY, stop)?.lightest(f64::INFINITY, stop)?.settle(standing, name)
}

/// Its first turns are too short for some of the parts.
fn generate_rows(matrix: &Sparse, costs: &Costs, need: &[Residue], standing: &Standing<Ranks>) {
    let mut relaxation = Relaxation::new(Incidence::new(matrix), costs, need.to_vec());
    for allowance in [1e3, 4e3, 2e4, f64::INFINITY] {
        _ = relaxation.search(standing, allowance, &|values| positions::ranks(costs, values.iter().copied()));
    }
}

#[test]
fn elimination_equals_brute_force() {
    for sample in samples(7, 40).filter(has_no_idle_free_button) {
        sample.assert_solved_by(|standing| {
            _ = eliminate(&sample.matrix, &sample.costs, &sample.need, standing)
        });
    }
}

#[test]
fn row_generation_equals_brute_force() {
    for sample in samples(8, 40).filter(has_no_idle_free_button) {
        sample.assert_solved_by(|standing| {
            generate_rows(&sample.matrix, &sample.costs, &sample.need, standing)
        });
    }
}

/// Too large for brute force: several parts, many rounds, and many ties.
#[test]
fn elimination_and_row_generation_list_what_the_trellis_does() {
    let (mut random, mut with_ties) = (Random::new(9), 0);
    for case in 0..120 {
        let (k, cells, buttons, reach) =
            [(2, 60, 110, 7), (3, 40, 70, 4), (4, 30, 50, 3), (6, 24, 40, 3)][case % 4];
        let (modulus, mut matrix) = (Modulus::new(k), Sparse::new(cells, 0));
        let prices = (0..buttons).filter(|_| case % 3 == 0).map(|_| 1 + random.below(20) as u16).collect();
        let (costs, mut need) =
            (Costs::new(modulus, case % 8 >= 4, Vec::new()).priced(prices), vec![0; cells]);
        let base = Vec::from_iter(
            (0..buttons).map(|_| (random.below(6) == 0) as u16 * random.below(k.into()) as u16),
        );
        for &presses in &base {
            let first = random.below(cells);
            matrix.push_row(
                (first..cells.min(first + reach)).map(|cell| (cell, random.below(k.into()) as u16)),
            );
            matrix
                .row(matrix.rows() - 1)
                .for_each(|(cell, step)| need[cell] = (need[cell] + step * presses) % k);
        }
        let incidence = Incidence::new(&matrix);
        let mut planner = Planner::new(&incidence, &costs, 1 << 20, &|| false);
        planner.try_sparse(f64::INFINITY);
        let (trellis, watch) = (planner.finish().unwrap(), Watch::new(&|| false, None, 2));
        for want in [Want::Best, Want::Every { most: 300 }] {
            let run = |search: &dyn Fn(&Standing<Ranks>)| {
                let start =
                    Known::new(positions::ranks(&costs, base.iter().copied()), costs.sum(0, &base), 0);
                let standing = Standing::new(
                    start,
                    Request { want, cutoff: u64::MAX, watch: &watch, report: &|_, _| {} },
                );
                search(&standing);
                let known = standing.into_known();
                assert!(known.is_settled(want));
                (known.weight, known.ties.map(|ties| (known.best, ties)))
            };
            let expected = run(&|standing| _ = trellis.search(&base, &costs, standing, Room::default()));
            assert_eq!(run(&|standing| _ = eliminate(&matrix, &costs, &need, standing)), expected);
            assert_eq!(run(&|standing| generate_rows(&matrix, &costs, &need, standing)), expected);
            with_ties += usize::from(expected.1.is_some_and(|(_, ties)| !ties.is_empty()));
        }
    }
    assert!(with_ties > 30, "{with_ties}");
}

#[test]
fn ordered_statistics_find_the_solution_that_was_guessed_and_always_some_solution() {
    let mut random = Random::new(10);
    for sample in samples(11, 10).filter(|sample| !sample.rows().is_empty()) {
        let (modulus, buttons) = (sample.costs.modulus(), sample.base.len());
        let mut order = Vec::from_iter(0..buttons as u32);
        order.sort_by_cached_key(|_| random.word());
        let decode = |guess: &[Residue]| {
            ordered_statistics::modular(modulus, (&sample.base, sample.rows()), &order[1..], guess, &|| false)
                .unwrap()
                .0
        };
        let best = positions::values(&sample.costs, &sample.best[0]);
        assert_eq!(decode(&best), best);
        let mut left = sample.need.clone();
        for (button, value) in decode(&vec![0; buttons]).into_iter().enumerate() {
            for (cell, step) in sample.matrix.row(button) {
                left[cell] =
                    modulus.subtract(left[cell], modulus.times(step, value / sample.costs.unit(button)));
            }
        }
        assert!(left.iter().all(|&residue| residue == 0));
    }
}

#[test]
fn the_scheduler_equals_brute_force() {
    for sample in samples(5, 6).filter(|sample| !sample.rows().is_empty()) {
        sample.assert_solved_by(|standing| {
            let component = Component {
                matrix: &sample.matrix,
                costs: &sample.costs,
                base: sample.base.clone(),
                need: sample.need.clone(),
                generators: sample.rows().len(),
                kernel: Box::new(|_| Some(&sample.kernel)),
                group: Box::new(|_| 0),
                memo: Default::default(),
            };
            schedule::settle(&component, standing, f64::INFINITY);
        });
    }
}

#[test]
fn regions_bracket_the_truth_and_often_meet_it() {
    let (mut random, mut met) = (Random::new(6), 0);
    for case in 0..40 {
        // A ring of cells, which is more than one region.
        let (k, cells, buttons) = [(2, 11, 15), (3, 9, 10)][usize::from(case % 8 == 0)];
        let mut matrix = Sparse::new(cells, 0);
        for button in 0..buttons {
            let step = |at: usize| {
                ((button * cells / buttons + at) % cells, if at == 0 { 1 } else { random.below(k) as u16 })
            };
            let mut reached = Vec::from_iter((0..3).map(step));
            reached.sort_unstable();
            matrix.push_row(reached);
        }
        let presses = Vec::from_iter((0..buttons).map(|_| random.below(k) as u16));
        let prices = (0..buttons).filter(|_| case % 5 == 0).map(|_| random.below(9) as u16).collect();
        let sample = Sample::new(matrix, k as u16, case % 16 == 0, [vec![1; buttons], prices], &presses);
        let incidence = Incidence::new(&sample.matrix);
        let improve = |standing: &Standing<Ranks>| {
            _ = Regions::new(&incidence, &sample.costs, &sample.base, standing)
                .map(|regions| [1e6, 1e6, 2e6, 4e6].map(|slice| regions.improve(slice)))
        };
        let known = sample.run(Want::Best, &Watch::new(&|| false, None, 1), improve);
        met += usize::from(known.lower_bound() == known.weight);
    }
    assert!(met > 30, "{met}");
}
