//! Any sparse system A x = b over Z/k, by the same chase as on a rectangle: structured Gaussian elimination.
//!
//! The system is first split into its connected components, so that a puzzle costs what its parts do.
//! In each, a few buttons, the *seeds*, force all the others. The cells that force none, the *spare* ones,
//! then give a small dense system in the seeds (the Schur complement): an n x n torus has about 2n unknowns
//! there, not n^2. Where it pays, that system is eliminated in stages as the chase goes. That much is done
//! once, and each right-hand side costs two chases.
//!
//! | file | job |
//! |---|---|
//! | `split`, `component` | the components |
//! | `order`, `wires` | the seeds, and which cell forces which button |
//! | `staging` | the stages, their cost, and the choice among orders |
//! | `chase`, `lanes` | one chase; many at once, to fill a dense system |
//! | `dense`, `binary`, `modular` | one stage's dense system, modulo 2 and modulo more |
//! | `factors` | all the stages: solutions, obstructions and the kernel's generators |
//! | `kernel` | the kernel as a whole |

mod binary;
mod chase;
mod component;
mod dense;
mod factors;
mod kernel;
mod lanes;
mod modular;
mod order;
mod split;
mod staging;
#[cfg(test)]
mod tests;
mod wires;

pub(crate) use binary::Binary;
pub(crate) use component::Component;
pub(crate) use dense::{Dense, Size, Take};
pub(crate) use kernel::rank_by_orders;
pub(crate) use lanes::{Lanes, Residues};
pub(crate) use modular::Modular;
pub(crate) use staging::{Forecast, admit, bytes};

use crate::algebra::costs::Costs;
use crate::algebra::modulus::{Modulus, Residue, prime_factors};
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::Result;
use crate::limits;

/// The share of the reported progress that finding the components has.
const SPLITTING_SHARE: f64 = 0.02;
/// So many pieces, each too small to ask for its memory, are prepared between two checks that some is left.
const PIECES_AT_ONCE: usize = 1 << 10;
/// What solving one board holds: its right-hand side, residuals and presses, whole and by component.
const SOLVING_BYTES_PER_PLACE: u64 = 40;

pub(crate) struct Wired {
    modulus: Modulus,
    cells: usize,
    buttons: usize,
    components: Vec<Component>,
}

impl Wired {
    /// Refuses a system with so many wires, and buttons or cells, if there is not the memory to prepare it.
    pub fn afford(wires: u64, places: u64) -> Result<()> {
        /// The matrix three times over, while it is split and transposed; and the order of the chase.
        const BYTES_PER_WIRE: u64 = 18;
        const BYTES_PER_PLACE: u64 = 80;
        limits::afford(BYTES_PER_WIRE * wires + BYTES_PER_PLACE * places)
    }

    /// `matrix` has a row for each button, and a column for each cell.
    pub fn new(matrix: Sparse, costs: &Costs, preparation: &Preparation) -> Result<Self> {
        let (cells, buttons, mut done) = (matrix.columns(), matrix.rows(), 0);
        let pieces = split::split(matrix, &preparation.part(0.0, SPLITTING_SHARE))?;
        let rest = preparation.part(SPLITTING_SHARE, 1.0);
        let share = |done: usize| done as f64 / buttons.max(1) as f64;
        let mut components = Vec::new();
        limits::reserve(&mut components, pieces.len())?;
        for piece in pieces {
            if (components.len() + 1).is_multiple_of(PIECES_AT_ONCE) {
                limits::afford_trifles()?;
            }
            let before = share(done);
            done += piece.buttons.len();
            components.push(Component::new(piece, costs, &rest.part(before, share(done)))?);
        }
        limits::afford(SOLVING_BYTES_PER_PLACE * cells.max(buttons) as u64)?;
        Ok(Self { modulus: costs.modulus(), cells, buttons, components })
    }

    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// The [value](Costs) of each button in some solution, if there is one.
    pub fn solve(&self, need: &[Residue]) -> Option<Vec<Residue>> {
        let mut values = vec![0; self.buttons];
        for component in &self.components {
            scatter(&component.solve(need).ok()?, &component.buttons, &mut values);
        }
        Some(values)
    }

    /// Weights w with w A = 0 and w b != 0, which exist unless there is a solution.
    pub fn obstruction(&self, need: &[Residue]) -> Option<Vec<Residue>> {
        self.components.iter().find_map(|component| {
            let local = component.solve(need).err()?;
            let mut weights = vec![0; self.cells];
            scatter(&local, &component.cells, &mut weights);
            Some(weights)
        })
    }

    /// For each of the kernel's generators, how many of its multiples count. Their product is its size.
    pub fn orders(&self) -> impl Iterator<Item = u16> {
        self.components.iter().flat_map(Component::orders)
    }

    /// The fewest generators that the kernel G can have: the greatest dimension of G / pG, for p a prime.
    pub fn nullity(&self) -> Result<usize> {
        let mut primes = Vec::from_iter(prime_factors(self.modulus.get()));
        primes.dedup();
        primes.into_iter().try_fold(0, |most: usize, prime| {
            let ranks = self.components.iter().map(|component| component.rank_modulo(prime));
            Ok(most.max(ranks.sum::<Result<usize>>()?))
        })
    }

    /// The kernel's generators, made one at a time, as the value of each button.
    pub fn generators(&self) -> impl ExactSizeIterator<Item = Vec<Residue>> {
        let numbered = self
            .components
            .iter()
            .flat_map(|component| (0..component.generators()).map(move |at| (component, at)));
        Vec::from_iter(numbered).into_iter().map(|(component, at)| {
            let mut values = vec![0; self.buttons];
            scatter(&component.generator(at), &component.buttons, &mut values);
            values
        })
    }
}

fn scatter(local: &[Residue], places: &[u32], whole: &mut [Residue]) {
    places.iter().zip(local).for_each(|(&place, &value)| whole[place as usize] = value);
}
