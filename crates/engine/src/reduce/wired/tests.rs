//! Each order, cut into stages or not, against one Howell form of the whole system.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::factors::{Factored, Factors};
use super::order::{self, Strategy};
use super::staging::Staging;
use super::*;
use crate::algebra::band::Band;
use crate::algebra::coset::Kernel;
use crate::algebra::howell::Howell;
use crate::algebra::{bits, simd};
use crate::error::ErrorKind;
use crate::testing::Random;

const STRATEGIES: [Strategy; 3] = [Strategy::FewestOpen, Strategy::Adjacent, Strategy::LargestCluster];

struct System {
    matrix: Sparse,
    costs: Costs,
}

impl System {
    /// Buttons spread along a ring of cells, each with up to `wires` among the next `reach` cells. If the
    /// system is `mixed`, some buttons come round early.
    fn ring(
        random: &mut Random,
        modulus: u16,
        [buttons, cells, reach, wires]: [usize; 4],
        mixed: bool,
    ) -> Self {
        let divisors = Vec::from_iter((1..=modulus).filter(|&divisor| modulus.is_multiple_of(divisor)));
        let (mut matrix, mut units) = (Sparse::new(cells, 0), Vec::new());
        for button in 0..buttons {
            let unit = if mixed && random.below(3) == 0 { divisors[random.below(divisors.len())] } else { 1 };
            let mut turned =
                Vec::from_iter((0..wires).map(|_| (button * cells / buttons + random.below(reach)) % cells));
            turned.sort_unstable();
            turned.dedup();
            let period = usize::from(modulus / unit);
            let step = |cell| {
                (cell, if random.below(2) == 0 { unit % modulus } else { unit * random.below(period) as u16 })
            };
            matrix.push_row(turned.into_iter().map(step));
            units.push(unit);
        }
        Self {
            matrix,
            costs: Costs::new(Modulus::new(modulus), false, if mixed { units } else { Vec::new() }),
        }
    }

    /// Each button turns about half the cells, so that nearly all are seeds.
    fn dense(random: &mut Random, modulus: u16, [buttons, cells]: [usize; 2]) -> Self {
        Self::ring(random, modulus, [buttons, cells, cells, cells], false)
    }

    fn effect(&self, values: &[Residue]) -> Vec<Residue> {
        let (modulus, mut effect) = (self.costs.modulus(), vec![0; self.matrix.columns()]);
        for (button, &value) in values.iter().enumerate() {
            assert!(value.is_multiple_of(self.costs.unit(button)));
            for (cell, step) in self.matrix.row(button) {
                effect[cell] =
                    modulus.add(effect[cell], modulus.times(step, value / self.costs.unit(button)));
            }
        }
        effect
    }

    /// The rows of (A | I) that start in I, after elimination with no chase.
    fn slow_kernel(&self) -> Howell {
        let (cells, mut form) = (self.matrix.columns(), Howell::new(self.costs.modulus()));
        for button in 0..self.matrix.rows() {
            let mut row = vec![0; cells + button];
            self.matrix.row(button).for_each(|(cell, step)| row[cell] = step);
            row.push(self.costs.value(button, 1));
            form.insert(Band::new(0, row));
        }
        let rows = form.split_off(cells).into_rows().into_iter();
        let mut kernel = Howell::new(self.costs.modulus());
        rows.for_each(|row| kernel.insert(Band::new(row.start - cells, row.entries)));
        kernel.reduce_upwards(&|| false);
        kernel
    }

    /// Checks all that the factors are asked, and returns the number of stages.
    fn check(&self, slow: &Howell, strategy: Strategy, fewest_seeds: usize, random: &mut Random) -> usize {
        let (Self { matrix, costs }, modulus) = (self, self.costs.modulus());
        let preparation = Preparation::new(&|| false, &|_| (), 1 + random.below(3));
        let steps = order::steps(matrix, modulus, strategy, &preparation).unwrap();
        let staging = Staging::new(matrix, modulus, steps, fewest_seeds, &preparation).unwrap();
        let stages = staging.0.stages.len();
        let factors = Factors::new(matrix, costs, staging, &preparation).unwrap();
        let system = Factored { matrix, costs, factors: &factors };

        assert_eq!(primes_of(factors.orders()), primes_of(slow.rows().map(|row| slow.order(row))));
        let rows = match kernel::written_out(system, &|| false).unwrap() {
            Kernel::Modular(rows) => rows,
            Kernel::Binary(patterns) => {
                let unpacked = |row| Band::new(0, bits::unpack(patterns.rows.row(row)).collect());
                (0..patterns.rows.rows()).rev().map(unpacked).collect()
            }
        };
        assert!(rows.iter().eq(slow.rows()));

        let mut residue = || random.below(modulus.get().into()) as Residue;
        let mut need = self.effect(&Vec::from_iter((0..matrix.rows()).map(|at| costs.value(at, residue()))));
        assert_eq!(self.effect(&system.solve(&need).unwrap()), need);
        for _ in 0..4 {
            let cell = random.below(need.len());
            let original = need[cell];
            need[cell] = modulus.add(original, 1);
            match system.solve(&need) {
                Ok(values) => assert_eq!(self.effect(&values), need),
                Err(weights) => {
                    let change =
                        |button| matrix.row(button).map(|(cell, step)| modulus.times(step, weights[cell]));
                    assert!(
                        (0..matrix.rows()).all(|at| modulus.reduce(change(at).map(u64::from).sum()) == 0)
                    );
                    assert_ne!(modulus.dot(&weights, &need), 0);
                }
            }
            need[cell] = original;
        }
        stages
    }
}

/// The prime factors of the product, ascending.
fn primes_of(orders: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut primes = Vec::from_iter(orders.flat_map(prime_factors));
    primes.sort_unstable();
    primes
}

#[test]
fn short_stages_give_what_plain_elimination_does() {
    let mut random = Random::new(1);
    for modulus in [2, 3, 4, 6, 8, 12, 257, 360] {
        let mut cut = 0;
        for round in 0..60 {
            let sizes =
                [1 + random.below(70), 1 + random.below(60), 1 + random.below(9), 1 + random.below(6)];
            // Modulo 2 all cells have two states, so no button comes round early.
            let system = System::ring(&mut random, modulus, sizes, round % 3 == 0 && modulus > 2);
            let slow = system.slow_kernel();
            for (strategy, fewest_seeds) in
                STRATEGIES.into_iter().flat_map(|strategy| [(strategy, 1), (strategy, 4), (strategy, 99)])
            {
                cut += usize::from(system.check(&slow, strategy, fewest_seeds, &mut random) > 2);
            }
        }
        assert!(cut > 100, "modulo {modulus}, only {cut} stagings had several stages");
    }
}

#[test]
fn seeds_on_either_side_of_a_word_and_of_a_batch() {
    let mut random = Random::new(2);
    simd::on_each_backend(|| {
        for seeds in [63, 64, 65, 127, 128, 129, 511, 512, 513] {
            for modulus in if seeds < 200 { &[2, 3, 4, 300][..] } else { &[2] } {
                let (strategy, mut buttons) = (Strategy::FewestOpen, seeds);
                // How many buttons are forced is up to chance.
                let system = loop {
                    let cells = buttons - 3 + random.below(7);
                    let system = System::dense(&mut random, *modulus, [buttons, cells]);
                    let preparation = Preparation::silent(&|| false);
                    let steps = order::steps(&system.matrix, system.costs.modulus(), strategy, &preparation);
                    match steps.unwrap().iter().filter(|step| step.cell().is_none()).count() {
                        found if found == seeds => break system,
                        found => buttons = buttons + seeds - found,
                    }
                };
                system.check(&system.slow_kernel(), strategy, usize::MAX, &mut random);
            }
        }
    });
}

#[test]
fn more_survivors_than_one_batch_has_lanes() {
    let mut random = Random::new(3);
    for (modulus, sizes) in [(2, [2600, 1500, 330, 60]), (3, [900, 800, 90, 20]), (4, [700, 600, 70, 20])] {
        let system = System::ring(&mut random, modulus, sizes, false);
        let slow = system.slow_kernel();
        simd::on_each_backend(|| assert!(system.check(&slow, Strategy::Adjacent, 60, &mut random) > 1));
    }
}

#[test]
fn the_nullity_is_the_greatest_dimension_modulo_a_prime() {
    let mut random = Random::new(4);
    for (round, modulus) in [4, 6, 8, 9, 12, 36].repeat(40).into_iter().enumerate() {
        let sizes = [1 + random.below(50), 1 + random.below(50), 6, 3];
        let system = System::ring(&mut random, modulus, sizes, round % 5 < 2);
        // The dimension of G / pG is log_p |G| - log_p |pG|.
        let (kernel, modulus) = (system.slow_kernel(), system.costs.modulus());
        let dimension = |prime: u16| {
            let multiples = kernel.rows().map(|row| row.times(prime, modulus));
            let [whole, part] = [&kernel, &Howell::of(modulus, multiples, &|| false).unwrap()].map(|form| {
                primes_of(form.rows().map(|row| form.order(row)))
                    .iter()
                    .filter(|&&factor| factor == prime)
                    .count()
            });
            whole - part
        };
        let wired = Wired::new(system.matrix, &system.costs, &Preparation::silent(&|| false)).unwrap();
        assert_eq!(wired.nullity().ok(), prime_factors(modulus.get()).map(dimension).max());
    }
}

#[test]
fn crowded_cells_take_work_in_step_with_their_buttons() {
    let (mut random, buttons) = (Random::new(5), 100_000);
    for sizes in [[buttons, 1, 1, 1], [buttons, 20, 20, 3]] {
        for modulus in [2, 6] {
            let System { matrix, costs } = System::ring(&mut random, modulus, sizes, false);
            let (staging, _) =
                Staging::best(&matrix, costs.modulus(), &Preparation::silent(&|| false)).unwrap();
            assert!(staging.nanoseconds() < 250.0 * matrix.entries() as f64, "{sizes:?} modulo {modulus}");
        }
    }
}

#[test]
fn progress_ascends_and_a_stop_is_heard_wherever_it_comes() {
    let mut random = Random::new(6);
    for (modulus, size) in [(2, 9000), (3, 1200)] {
        let System { matrix, costs } = System::ring(&mut random, modulus, [size, size, size, 10], false);
        let (shares, asked) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let report = |share| shares.lock().unwrap().push(share);
        let prepare = |last: usize| {
            asked.store(0, Relaxed);
            let stop = || asked.fetch_add(1, Relaxed) >= last;
            Wired::new(matrix.clone(), &costs, &Preparation::new(&stop, &report, 2))
                .err()
                .map(|why| why.kind())
        };
        assert_eq!(prepare(usize::MAX), None);
        let (shares, questions) = (shares.lock().unwrap().clone(), asked.load(Relaxed));
        assert!(shares.windows(2).all(|pair| (-1e-9..0.3).contains(&(pair[1] - pair[0]))), "{shares:?}");
        assert!(shares[0] < 0.3 && (0.8..=1.0).contains(&shares[shares.len() - 1]), "{shares:?}");
        for last in (0..questions).step_by(questions / 12) {
            assert_eq!(prepare(last), Some(ErrorKind::Stopped));
            assert!(asked.load(Relaxed) < last + 5);
        }
    }
}
