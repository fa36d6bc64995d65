//! Hunts for hard boards where order does not matter, one part of the kernel after another.
//!
//! The [tabu search](super::tabu) sees all the members of a part, if they are few enough. Otherwise it sees those that
//! the solver has found: each step's board is solved, and the best solution is one more member to keep away from.

use super::ceiling::ceiling;
use super::kernel::{Kernel, Term, dearest, values_of};
use super::members::Members;
use super::record::Record;
use super::tabu::{Tabu, spread};
use crate::algebra::modulus::Residue;
use crate::error::Result;
use crate::puzzle::{Board, Goal, RulesExt};
use crate::random::{self, Random};
use crate::solver::{Budget, Solver, Stopped};

/// The most members that are listed, and the most terms times values that are weighed.
const MOST_ENTRIES: u64 = 1 << 24;
/// For each term, a search may take one step without progress for this much of the effort.
const EFFORT_PER_PATIENCE: u64 = 1 << 24;
/// A part with fewer terms is as patient as one with this many.
const FEW_TERMS: usize = 8;

pub(crate) struct Hunt {
    kernel: Kernel,
    /// For each part.
    ceilings: Vec<u64>,
    /// The work of solving one board.
    solving: u64,
}

/// One run's state.
struct Run<'a, 'b> {
    hunt: &'a Hunt,
    record: &'a mut Record<'b>,
    random: &'a mut Random,
    /// The presses that solve the present board.
    values: Vec<Residue>,
    budget: &'a Budget,
    patience: u64,
}

impl Hunt {
    pub fn new(solver: &Solver, goal: &Goal) -> Result<Self> {
        let (rules, kernel) = (solver.rules(), Kernel::new(solver, goal)?);
        let ceilings = kernel.parts.iter().map(|part| ceiling(part, &kernel.costs)).collect();
        let solutions = solver.solutions()?.to_u64().unwrap_or(u64::MAX);
        // The quarters method takes about the square root of the solutions, and a transform goes through them all.
        let search = match rules.states() {
            _ if rules.is_plain() => 2 * solutions.isqrt(),
            2 => solutions / 16,
            _ => solutions,
        };
        Ok(Self {
            kernel,
            ceilings,
            solving: search.saturating_add(1000 * rules.cells().max(rules.buttons())),
        })
    }

    /// No board has a higher par.
    pub fn ceiling(&self) -> u64 {
        self.kernel.outside + self.ceilings.iter().sum::<u64>()
    }

    /// Offers boards to the record, until one has the par `enough`, which is at most the ceiling, or the effort is spent.
    pub fn run(
        &self,
        record: &mut Record,
        enough: u64,
        effort: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<()> {
        let Kernel { costs, parts, places, is_whole, .. } = &self.kernel;
        let mut values = Vec::from_iter((0..*places).map(|place| dearest(costs, place)));
        parts.iter().for_each(|part| spread(&part.terms, costs, &mut values, random));
        let mut run =
            Run { hunt: self, record, random, values, budget, patience: effort / EFFORT_PER_PATIENCE };
        if !is_whole {
            // Nothing is known of the terms, so each button is its own.
            let buttons = (0..*places).filter(|&place| dearest(costs, place) != 0);
            let terms = Vec::from_iter(
                buttons.map(|button| Term { buttons: vec![button], spacing: costs.unit(button) }),
            );
            return run.with_solver(&terms, enough, effort).map(drop);
        }
        let (share, mut unlisted) = (effort / parts.len().max(1) as u64, Vec::new());
        // The last part to be searched, which is the hardest, need only make up what the others leave of `enough`.
        let mut missing = enough.saturating_sub(self.kernel.outside);
        for (at, (part, &ceiling)) in parts.iter().zip(&self.ceilings).enumerate() {
            let members = Members::count(part, costs.modulus());
            if members > MOST_ENTRIES
                || members * part.terms.len() as u64 > share
                || !self.can_weigh(&part.terms)
            {
                unlisted.push((part, ceiling));
                continue;
            }
            let target =
                if at + 1 == parts.len() && unlisted.is_empty() { missing.min(ceiling) } else { ceiling };
            let reached = run.with_members(&part.terms, Members::all(part, costs.modulus()), target, share);
            missing = missing.saturating_sub(reached);
        }
        if unlisted.is_empty() {
            // That is quick, and a search that was stopped needs it too.
            let board = run.board()?;
            return run.record.solve(&board, &Budget::unlimited().count_only()).map(drop);
        }
        for (at, &(part, ceiling)) in unlisted.iter().enumerate() {
            let target = if at + 1 == unlisted.len() { missing.min(ceiling) } else { ceiling };
            missing = missing.saturating_sub(run.with_solver(&part.terms, target, share)?);
        }
        Ok(())
    }

    fn can_weigh(&self, terms: &[Term]) -> bool {
        terms.len() as u64 * u64::from(self.kernel.costs.modulus().get()) <= MOST_ENTRIES
    }
}

impl Run<'_, '_> {
    /// Searches with all the members. Like the next, it leaves the best values, and gives their cost in these terms.
    fn with_members(&mut self, terms: &[Term], members: Members, target: u64, effort: u64) -> u64 {
        let mut tabu = Tabu::new(terms, &self.hunt.kernel.costs, members, &self.values);
        for term in 0..terms.len() {
            if self.budget.is_asked_to_stop() {
                return 0;
            }
            tabu.enter(term, &self.values);
        }
        let (mut best, mut spent) = (Best::new(terms, tabu.least(), &self.values), 0);
        while best.cost < target
            && spent < effort
            && best.is_fresh(self.patience)
            && !self.budget.is_asked_to_stop()
        {
            spent += tabu.step(&mut self.values, self.random);
            best.offer(tabu.least(), &self.values);
        }
        best.restore(&mut self.values)
    }

    fn with_solver(&mut self, terms: &[Term], target: u64, effort: u64) -> Result<u64> {
        let costs = &self.hunt.kernel.costs;
        let mut tabu = Tabu::new(terms, costs, Members::zero(terms.len(), costs.modulus()), &self.values);
        let can_weigh = self.hunt.can_weigh(terms);
        (0..terms.len()).filter(|_| can_weigh).for_each(|term| tabu.enter(term, &self.values));
        let (mut best, mut spent) = (Best::new(terms, 0, &self.values), self.hunt.solving);
        while self.record.stopped.is_none() {
            let board = self.board()?;
            let Some(solution) = self.record.solve(&board, self.budget)? else { break };
            let lightest = values_of(costs, solution.presses());
            let cost = buttons(terms).map(|button| u64::from(costs.cost(button, lightest[button]))).sum();
            best.offer(cost, &self.values);
            spent = spent.saturating_add(self.hunt.solving);
            if best.cost >= target || spent > effort || !best.is_fresh(self.patience) || !can_weigh {
                break;
            }
            // A board that is solved at a glance never hears the budget.
            if self.budget.is_asked_to_stop() {
                self.record.stopped = Some(Stopped::Asked);
            }
            tabu.learn(&self.values, &lightest);
            spent = spent.saturating_add(tabu.step(&mut self.values, self.random));
        }
        Ok(best.restore(&mut self.values))
    }

    fn board(&self) -> Result<Board> {
        let (rules, costs) = (self.record.solver.rules(), &self.hunt.kernel.costs);
        let presses =
            self.values.iter().enumerate().map(|(button, &value)| (button, costs.presses(button, value)));
        random::before(rules, &random::nth_ending(rules, self.record.goal, 0)?, presses)
    }
}

fn buttons(terms: &[Term]) -> impl Iterator<Item = usize> {
    terms.iter().flat_map(|term| term.buttons.iter().copied())
}

/// The best values of some terms so far.
struct Best<'a> {
    terms: &'a [Term],
    cost: u64,
    values: Vec<Residue>,
    /// Offers since then.
    age: u64,
}

impl<'a> Best<'a> {
    fn new(terms: &'a [Term], cost: u64, values: &[Residue]) -> Self {
        Self { terms, cost, values: buttons(terms).map(|button| values[button]).collect(), age: 0 }
    }

    fn offer(&mut self, cost: u64, values: &[Residue]) {
        self.age += 1;
        if cost > self.cost {
            *self = Self::new(self.terms, cost, values);
        }
    }

    fn is_fresh(&self, patience: u64) -> bool {
        self.age / (self.terms.len().max(FEW_TERMS) as u64) < patience
    }

    fn restore(self, values: &mut [Residue]) -> u64 {
        buttons(self.terms).zip(self.values).for_each(|(button, value)| values[button] = value);
        self.cost
    }
}
