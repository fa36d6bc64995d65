//! The dense systems of all a component's stages, and substitution through them.
//!
//! Together they are a block echelon form. A right-hand side goes forward through the stages, each of which
//! satisfies its spare cells, in part with survivors of the one before. The way back turns those into seeds.

use super::binary::Binary;
use super::chase::Chase;
use super::dense::{Dense, Size, Take};
use super::lanes::{Inputs, Passes};
use super::modular::Modular;
use super::staging::{self, Forecast, Slots, Staging};
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::Result;
use crate::limits;

pub(super) struct Factors {
    staging: Staging,
    /// One for each stage.
    systems: Vec<Box<dyn Dense>>,
    /// For each stage, how many generators of the kernel end in it or before it.
    generators_by: Vec<usize>,
}

/// A component's system with its factors.
#[derive(Clone, Copy)]
pub(super) struct Factored<'a> {
    pub matrix: &'a Sparse,
    pub costs: &'a Costs,
    pub factors: &'a Factors,
}

impl Factors {
    /// `matrix` has a row for each button.
    pub fn new(
        matrix: &Sparse,
        costs: &Costs,
        (staging, slots): (Staging, Slots),
        preparation: &Preparation,
    ) -> Result<Self> {
        let modulus = costs.modulus();
        staging::admit(staging.entries(), modulus)?;
        limits::afford(staging::bytes(staging.entries(), modulus))?;

        let chase = Chase { matrix, modulus, steps: &staging.steps };
        let (bit_passes, residue_passes) = (Passes::new(chase, &slots), Passes::new(chase, &slots));
        let (mut binary, mut modular) = (Vec::<Binary>::new(), Vec::<Modular>::new());
        let (total, mut done, mut entries) = (staging.nanoseconds().max(1.0), 0.0, 0);
        let (mut old_front, mut survivors) = (&[][..], 0);
        for stage in &staging.stages {
            preparation.proceed(done / total)?;
            let [chasing, eliminating] =
                [stage.forecast.chasing, stage.forecast.eliminating].map(|nanoseconds| {
                    done += nanoseconds;
                    preparation.part((done - nanoseconds) / total, done / total)
                });
            // More may have survived than the staging expected.
            let size = Size {
                inputs: survivors + stage.seeds.len(),
                spare: stage.spare,
                columns: stage.columns.len(),
            };
            let stage_entries = Forecast::new(modulus, 0, size.inputs, size.columns).entries;
            entries += stage_entries;
            staging::admit(entries, modulus)?;
            limits::afford(staging::bytes(stage_entries, modulus))?;

            survivors = if modulus.get() == 2 {
                let on_old_front = &|lanes| binary[binary.len() - 1].on_front(lanes);
                let inputs = Inputs { stage, old_front, survivors, on_old_front };
                binary.push(Binary::new(
                    size,
                    &|take| bit_passes.run(&inputs, &chasing, take),
                    &eliminating,
                )?);
                binary[binary.len() - 1].survivors()
            } else {
                let on_old_front = &|lanes| modular[modular.len() - 1].on_front(lanes);
                let inputs = Inputs { stage, old_front, survivors, on_old_front };
                let units = Vec::from_iter(staging.seed_buttons(stage).map(|button| costs.value(button, 1)));
                let fill = &|take: Take<_>| residue_passes.run(&inputs, &chasing, take);
                modular.push(Modular::new(size, fill, modular.last(), modulus, &units, &eliminating)?);
                modular[modular.len() - 1].survivors()
            };
            old_front = stage.front();
        }
        drop((bit_passes, residue_passes));
        let systems: Vec<Box<dyn Dense>> = (binary.into_iter().map(|system| Box::new(system) as _))
            .chain(modular.into_iter().map(|system| Box::new(system) as _))
            .collect();
        let running_total = |sum: &mut usize, count: usize| {
            *sum += count;
            Some(*sum)
        };
        let generators_by = systems.iter().map(|system| system.generators()).scan(0, running_total).collect();
        Ok(Self { staging, systems, generators_by })
    }

    /// How many generators the kernel is given by.
    pub fn generators(&self) -> usize {
        self.generators_by[self.systems.len() - 1]
    }

    /// For each generator, how many of its multiples count.
    pub fn orders(&self) -> impl Iterator<Item = u16> {
        self.systems
            .iter()
            .flat_map(|system| (0..system.generators()).map(|generator| system.order(generator)))
    }
}

impl<'a> Factored<'a> {
    pub fn chase(self) -> Chase<'a> {
        Chase { matrix: self.matrix, modulus: self.costs.modulus(), steps: &self.factors.staging.steps }
    }

    /// The value of each button in some solution of A x = `need`; or else an obstruction's weight on each cell.
    pub fn solve(self, need: &[Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        let (Factors { staging, systems, .. }, modulus) = (self.factors, self.costs.modulus());
        let start = || need.iter().map(|&residue| u64::from(modulus.negative(residue)));
        let (mut residuals, mut presses) = (Vec::from_iter(start()), vec![0; self.matrix.rows()]);
        let mut inputs = Vec::new();
        for (number, (stage, system)) in staging.stages.iter().zip(systems).enumerate() {
            self.chase().forward(stage.steps.clone(), &mut residuals, &mut presses);
            let cells = stage.columns.iter().map(|&cell| cell as usize);
            let mut stage_residuals =
                Vec::from_iter(cells.clone().map(|cell| modulus.reduce(residuals[cell])));
            inputs.push(
                system.satisfy(&mut stage_residuals).map_err(|weights| self.obstruction(number, weights))?,
            );
            cells.zip(stage_residuals).for_each(|(cell, residual)| residuals[cell] = residual.into());
        }
        let last = inputs.pop().expect("there is a stage");
        self.press_seeds(inputs.len(), last, &inputs, &mut |button, times| presses[button] = times);
        residuals.clear();
        residuals.extend(start());
        Ok(self.values(residuals, presses))
    }

    /// One of the kernel's generators, as the value of each button.
    pub fn generator(self, number: usize) -> Vec<Residue> {
        let mut presses = vec![0; self.matrix.rows()];
        self.seeds_of_generator(number, &mut |button, times| presses[button] = times);
        self.values(vec![0; self.matrix.columns()], presses)
    }

    /// Gives `press` the button and the presses of each seed that a generator presses.
    pub fn seeds_of_generator(self, number: usize, press: &mut dyn FnMut(usize, Residue)) {
        let Factors { systems, generators_by, .. } = self.factors;
        let stage = generators_by.partition_point(|&count| count <= number);
        let earlier = generators_by[stage] - systems[stage].generators();
        self.press_seeds(stage, systems[stage].generator(number - earlier), &[], press);
    }

    /// Back substitution, from the `inputs` of the stage `last`. Each stage before it has the inputs that
    /// make its survivors, plus its `offsets` if those are given.
    fn press_seeds(
        self,
        last: usize,
        mut inputs: Vec<Residue>,
        offsets: &[Vec<Residue>],
        press: &mut dyn FnMut(usize, Residue),
    ) {
        let Factors { staging, systems, .. } = self.factors;
        for (number, stage) in staging.stages[..=last].iter().enumerate().rev() {
            let (amounts, values) = inputs.split_at(inputs.len() - stage.seeds.len());
            for (button, &value) in staging.seed_buttons(stage).zip(values).filter(|(_, value)| **value != 0)
            {
                press(button, value / self.costs.unit(button));
            }
            if number == 0 || offsets.is_empty() && amounts.iter().all(|&amount| amount == 0) {
                break;
            }
            inputs = systems[number - 1].inputs_for(amounts);
            if let Some(offset) = offsets.get(number - 1) {
                self.costs.modulus().add_multiple(&mut inputs, offset, 1);
            }
        }
    }

    /// Chases from the seeds' presses, and gives the value of each button.
    fn values(self, mut residuals: Vec<u64>, mut presses: Vec<Residue>) -> Vec<Residue> {
        self.chase().forward(0..presses.len(), &mut residuals, &mut presses);
        presses.iter_mut().enumerate().for_each(|(button, times)| *times = self.costs.value(button, *times));
        presses
    }

    /// Extends weights on the columns of the stage `last` to all cells, so that no button changes their sum.
    fn obstruction(self, last: usize, mut on_columns: Vec<Residue>) -> Vec<Residue> {
        let Factors { staging, systems, .. } = self.factors;
        let mut weights = vec![0; self.matrix.columns()];
        for (number, stage) in staging.stages[..=last].iter().enumerate().rev() {
            if number < last {
                on_columns = stage.columns.iter().map(|&cell| weights[cell as usize]).collect();
                systems[number].weigh_spare_cells(&mut on_columns);
            }
            stage
                .columns
                .iter()
                .zip(&on_columns)
                .for_each(|(&cell, &weight)| weights[cell as usize] = weight);
            self.chase().backward(stage.steps.clone(), &mut weights);
        }
        weights
    }
}
