//! Any rules at all, by the same chase as on a rectangle.
//!
//! A few buttons, the seeds, force all the others. The spare cells then give a small dense system in
//! the seeds: an n x n torus has about 2n unknowns, not n^2. The order and the elimination are done
//! once, and each board costs two chases.

mod chase;
mod more_states;
mod order;
mod two_states;
mod wiring;

use super::{Target, odd_with_each};
use crate::algebra::Stop;
use crate::algebra::bits::{self, BitMatrix, Words};
use crate::algebra::howell::Howell;
use crate::error::Result;
use crate::limits;
use crate::puzzle::field::{self, Field};
use crate::puzzle::{Rules, Shape};
use chase::Chase;
use more_states::MoreStates;
pub(crate) use two_states::Patterns;
use two_states::TwoStates;

pub(crate) struct Wired {
    rules: Rules,
    chase: Chase,
    system: System,
}

pub(crate) enum System {
    Two(Box<TwoStates>),
    More(MoreStates),
}

/// The quiet patterns, written out for a search.
pub(crate) enum Quiet<'a> {
    Two(&'a Patterns),
    More(&'a Howell),
}

impl Wired {
    pub fn new(rules: &Rules) -> Result<Self> {
        // Two tables of wires while they grow, and the order of the chase.
        let places = rules.shape().places().max(rules.button_shape().places()) as u64;
        limits::afford(15 * rules.wires() + 64 * places)?;
        let chase = Chase::new(rules);
        let limit = if rules.states() == 2 { limits::DENSE_BITS } else { limits::DENSE_BYTES };
        let unforced = (chase.seeds() + chase.spare_cells()) as u64;
        limits::at_most(unforced, limit as u64, "buttons and cells that chasing leaves undecided")?;
        let entries = chase.seeds() as u64 * unforced;
        limits::afford(32 * places + if rules.states() == 2 { entries / 8 } else { entries })?;
        let system = match rules.states() {
            2 => System::Two(Box::new(TwoStates::new(&chase))),
            _ => System::More(MoreStates::new(&chase)),
        };
        Ok(Self { rules: rules.clone(), chase, system })
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    /// Whether the only quiet pattern is the empty one.
    pub fn has_one_solution(&self) -> bool {
        match &self.system {
            System::Two(system) => system.nullity() == 0,
            System::More(system) => system.orders().next().is_none(),
        }
    }

    pub fn reach(&self, board: &Field, target: Target) -> Option<Field> {
        let need = self.need(board, target);
        let left = self.chase.leftover(|cell| need[cell]);
        let seeds = match &self.system {
            System::Two(system) => unpack(&system.seeds_for(&pack(&left)).ok()?).collect(),
            System::More(system) => system.seeds_for(left, self.chase.seeds())?,
        };
        Some(self.presses(self.chase.presses(|cell| need[cell], seeds)))
    }

    pub fn obstruction(&self, board: &Field, targets: &[Target]) -> Option<Field> {
        let left = |&target: &Target| {
            let need = self.need(board, target);
            self.chase.leftover(|cell| need[cell])
        };
        let spare = match &self.system {
            System::Two(system) => {
                let left: Vec<Words> = targets.iter().map(|target| pack(&left(target))).collect();
                unpack(&odd_with_each(&left, |left| system.separate(left))?).collect()
            }
            // A choice among all states is as good as one more button that advances every cell.
            System::More(system) => {
                system.separate(left(&targets[0]), (targets.len() > 1).then(|| self.chase.leftover(|_| 1)))?
            }
        };
        Some(Field::from_bytes(self.rules.shape(), self.chase.weights(spare), self.rules.holes().clone()))
    }

    pub fn quiet_patterns(&self) -> impl ExactSizeIterator<Item = Field> {
        let (count, more) = match &self.system {
            System::Two(system) => (system.nullity(), Vec::new()),
            System::More(system) => (system.orders().count(), system.quiet_seeds()),
        };
        (0..count).map(move |at| {
            self.presses(match &self.system {
                System::Two(system) => self.chase.presses(|_| 0, unpack(system.quiet_seeds(at))),
                System::More(_) => self.chase.presses(|_| 0, more[at].iter().copied()),
            })
        })
    }

    /// `None` if they would take too much memory, or it was stopped.
    pub fn quiet(&self, stop: Stop) -> Option<Quiet<'_>> {
        let (_, columns) = self.rules.button_shape().extent();
        match &self.system {
            System::Two(system) => system.patterns(&self.chase, columns, stop).map(Quiet::Two),
            System::More(system) => system.patterns(&self.chase, stop).map(Quiet::More),
        }
    }

    pub fn presses(&self, times: Vec<u8>) -> Field {
        Field::from_bytes(self.rules.button_shape(), times, self.rules.holes().clone())
    }

    pub fn packed_presses(&self, pressed: BitMatrix) -> Field {
        Field::from_bits(self.rules.button_shape(), pressed, self.rules.holes().clone())
    }

    /// How far each cell must advance. What stands for a hole is never read.
    fn need(&self, board: &Field, target: Target) -> Vec<u8> {
        let modulus = self.chase.modulus;
        let mut need = match target {
            Target::State(state) => vec![state; board.shape().places()],
            Target::Board(goal) => goal.to_bytes(),
        };
        board
            .nonzero()
            .for_each(|(cell, state)| need[cell] = modulus.add(need[cell], modulus.negative(state)));
        need
    }
}

fn pack(bytes: &[u8]) -> Words {
    if bytes.is_empty() {
        return Words::new();
    }
    Words::from_slice(field::pack(Shape::List(bytes.len()), bytes).words())
}

fn unpack(words: &[u64]) -> impl Iterator<Item = u8> {
    (0..64 * words.len()).map(|bit| bits::get(words, bit).into())
}
