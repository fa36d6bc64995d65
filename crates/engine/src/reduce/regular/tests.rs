//! Each method against the stored wiring, and against pressing.

use std::collections::BTreeMap;

use super::*;
use crate::algebra::band::Band;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue};
use crate::algebra::simd;
use crate::puzzle::{Surface, System};
use crate::reduce::wired::Wired;
use crate::testing::Random;

const PREPARATION: fn() -> Preparation<'static> = || Preparation::new(&|| false, &|_| (), 2);

/// Rules with their stored wiring.
struct Case {
    rules: Rules,
    modulus: Modulus,
    stored: Wired,
}

impl Case {
    fn new(rules: Rules) -> Self {
        let (system, matrix) = System::compile(&rules);
        let stored = Wired::new(matrix, system.costs(), &PREPARATION()).unwrap();
        Self { modulus: system.costs().modulus(), rules, stored }
    }

    fn buttons(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.button_shape().places()).filter(|&place| self.rules.has_button(place))
    }

    /// A x, by place.
    fn effect(&self, presses: &[Residue]) -> Vec<Residue> {
        let mut effect = vec![0; self.rules.shape().places()];
        for (button, &times) in presses.iter().enumerate() {
            assert!(times < self.modulus.get() && (times == 0 || self.rules.has_button(button)));
            for (cell, _) in self.rules.steps_of(button).into_iter().filter(|step| self.rules.matters(step.0))
            {
                effect[cell] = self.modulus.add(effect[cell], times);
            }
        }
        effect
    }

    /// One that has a solution, the same with one cell changed, and any at all.
    fn needs(&self, random: &mut Random) -> [Vec<Residue>; 3] {
        let (cells, odd_one) = (self.rules.shape().places(), random.below(self.rules.shape().places()));
        let mut draw =
            |exists: bool| if exists { random.below(self.modulus.get().into()) as Residue } else { 0 };
        let presses = (0..self.rules.button_shape().places()).map(|place| draw(self.rules.has_button(place)));
        let solvable = self.effect(&Vec::from_iter(presses));
        let mut changed = solvable.clone();
        changed[odd_one] = draw(self.rules.matters(odd_one));
        [solvable, changed, (0..cells).map(|cell| draw(self.rules.matters(cell))).collect()]
    }

    /// Either answer proves itself.
    fn check_answer(&self, need: &[Residue], answer: &Result<Vec<Residue>, Vec<Residue>>) {
        let Self { rules, modulus, .. } = self;
        match answer {
            Ok(presses) => assert_eq!(self.effect(presses), need, "{rules:?}"),
            Err(weights) => {
                assert!((0..need.len()).all(|cell| weights[cell] == 0 || rules.matters(cell)), "{rules:?}");
                let sum = |button| rules.steps_of(button).iter().map(|step| u64::from(weights[step.0])).sum();
                assert!(self.buttons().all(|button| modulus.reduce(sum(button)) == 0), "{rules:?}");
                assert_ne!(modulus.dot(weights, need), 0, "{rules:?}");
            }
        }
    }

    /// The one reduced form of the span of these vectors.
    fn span(&self, generators: impl Iterator<Item = Vec<Residue>>) -> Vec<Band> {
        let mut form = Howell::of(self.modulus, generators.map(|row| Band::new(0, row)), &|| false).unwrap();
        form.reduce_upwards(&|| false);
        form.into_rows()
    }

    /// Returns how many boards were impossible.
    fn check_direct(&self, direct: &dyn Direct, random: &mut Random) -> usize {
        let rules = &self.rules;
        let by_column = |presses: Vec<Residue>| self.buttons().map(|button| presses[button]).collect();
        assert_eq!(
            self.span(direct.generators().map(by_column)),
            self.span(self.stored.generators()),
            "{rules:?}"
        );
        assert_eq!(size(direct.orders().into_iter()), size(self.stored.orders()), "{rules:?}");
        assert_eq!(direct.nullity(), self.stored.nullity(), "{rules:?}");
        let answers = self.needs(random).map(|need| (direct.solve(&need), need));
        answers.iter().for_each(|(answer, need)| self.check_answer(need, answer));
        answers.iter().filter(|(answer, _)| answer.is_err()).count()
    }

    fn check_narrow(&self, narrow: &dyn Narrow, random: &mut Random) -> usize {
        let costs = crate::puzzle::by_place::costs(&self.rules);
        let wired = Wired::new(narrow.matrix(), &costs, &PREPARATION()).unwrap();
        assert_eq!(self.span(wired.generators()), self.span(self.stored.generators()), "{:?}", self.rules);
        let solve = |need: &[Residue]| {
            let need = narrow.right_hand_side(need.to_vec())?;
            let values =
                wired.solve(&need).ok_or_else(|| narrow.weights(wired.obstruction(&need).unwrap()))?;
            let mut presses = vec![0; self.rules.button_shape().places()];
            self.buttons().zip(values).for_each(|(button, value)| presses[button] = value);
            Ok(presses)
        };
        let answers = self.needs(random).map(|need| (solve(&need), need));
        answers.iter().for_each(|(answer, need)| self.check_answer(need, answer));
        answers.iter().filter(|(answer, _)| answer.is_err()).count()
    }
}

/// A product, as its prime factors.
fn size(orders: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut primes = Vec::from_iter(orders.flat_map(crate::algebra::modulus::prime_factors));
    primes.sort_unstable();
    primes
}

#[test]
fn each_method_equals_the_stored_wiring() {
    let (mut random, mut impossible) = (Random::new(1), BTreeMap::<_, usize>::new());
    for _ in 0..2500 {
        let case = Case::new(random.grid_rules(10));
        let stencil = case.rules.stencil().unwrap();
        let kind = match stencil.block_size() {
            Some(_) => format!("block, with seams: {}", case.rules.surface().is_some()),
            None => stencil.offsets().map_or(stencil.to_string(), |_| "drawn".into()),
        };
        if let Some(direct) = direct(&case.rules, &PREPARATION()).unwrap() {
            *impossible.entry((kind.clone(), "direct")).or_default() +=
                case.check_direct(&*direct, &mut random);
        }
        if let Some(narrow) = narrow(&case.rules).unwrap() {
            *impossible.entry((kind, "narrow")).or_default() += case.check_narrow(&*narrow, &mut random);
        }
    }
    assert!(
        impossible.len() == 8 && impossible.values().all(|&boards| boards > 20),
        "too tame: {impossible:?}"
    );
}

#[test]
fn a_sweep_with_more_seeds_than_lanes_equals_the_stored_wiring() {
    let mut random = Random::new(2);
    for builder in [
        Rules::grid(262, 270).wrap().broken([777]),
        Rules::grid(41, 35).states(3).surface(Surface::Klein).ignored([100]),
        Rules::grid(12, 10).states(128).wrap(),
        Rules::grid(12, 10).states(129).wrap(),
        Rules::grid(30, 39).states(4).stencil(Stencil::KNIGHT),
    ] {
        let case = Case::new(builder.build().unwrap());
        simd::on_each_backend(|| {
            case.check_direct(&sweep::Sweep::new(&case.rules, &PREPARATION()).unwrap().unwrap(), &mut random);
        });
    }
}
