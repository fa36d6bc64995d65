//! A stencil's system by one chase down the board, as its [`Layout`] has it, and one dense system in the seeds.
//!
//! That is the method of [`wired`](crate::reduce::wired) with a single stage, but with an order that is known
//! beforehand and wires that are computed. Each exception adds a seed or a spare cell, so it suits a board with few.

use super::direct::Direct;
use super::layout::{Layout, Value};
use crate::algebra::modulus::{Modulus, Residue, prime_factors};
use crate::algebra::preparation::Preparation;
use crate::algebra::simd::Line;
use crate::error::Result;
use crate::limits;
use crate::puzzle::{Offset, Rules, ShapeExt};
use crate::reduce::wired::{self, Binary, Dense, Forecast, Lanes, Modular, Residues, Size, Take};

/// A block with more cells is better served by its differences.
const LARGEST_BLOCK: u64 = 256;
/// Measured, in nanoseconds: storing and ordering a wire, which the sweep is spared.
const STORING_PER_WIRE: f64 = 100.0;

pub(super) struct Sweep {
    layout: Layout,
    modulus: Modulus,
    dense: Box<dyn Dense>,
    wires: usize,
}

impl Sweep {
    /// `None` if the stencil is too wide, or leaves so many seeds that stages would do better.
    pub fn new(rules: &Rules, preparation: &Preparation) -> Result<Option<Self>> {
        let Some(offsets) = offsets(rules) else { return Ok(None) };
        let Some(layout) = Layout::new(rules, &offsets)? else { return Ok(None) };
        let (modulus, (rows, columns)) = (Modulus::new(rules.modulus()), rules.shape().extent());
        let wires = (rows * columns).saturating_mul(offsets.len());
        let at_once = Forecast::new(modulus, wires, layout.seeds, layout.spare().count());
        // A stage has about as many inputs as its front has cells: those that a chase remembers, and as many at a seam.
        let front = layout.memory() * if rules.surface().is_some() { 2 } else { 1 };
        let by_stages =
            STORING_PER_WIRE * wires as f64 + Forecast::new(modulus, wires, front, front).nanoseconds();
        if at_once.nanoseconds() > by_stages || wired::admit(at_once.entries, modulus).is_err() {
            return Ok(None);
        }
        let dense = factorise(&layout, wires, modulus, preparation)?;
        Ok(Some(Self { layout, modulus, dense, wires }))
    }
}

/// Those of a drawn stencil or of a small block, in reading order.
fn offsets(rules: &Rules) -> Option<Vec<Offset>> {
    let grid = rules.grid_wiring()?;
    let block = grid.stencil.block_size().filter(|_| grid.widest(rules.shape()) <= LARGEST_BLOCK);
    let Some((height, width)) = block else { return grid.offsets() };
    Some((0..height as isize).flat_map(|down| (0..width as isize).map(move |right| (down, right))).collect())
}

fn factorise(
    layout: &Layout,
    wires: usize,
    modulus: Modulus,
    preparation: &Preparation,
) -> Result<Box<dyn Dense>> {
    let spare = layout.spare().count();
    let (size, forecast) = (
        Size { inputs: layout.seeds, spare, columns: spare },
        Forecast::new(modulus, wires, layout.seeds, spare),
    );
    // Each pass has its ring and its slots, and copies what is left on the spare cells.
    let lines = 2 * layout.memory() + layout.slots() + 3 * spare;
    let passes = preparation.threads().min(layout.seeds.div_ceil(Residues::COUNT));
    limits::afford(
        wired::bytes(forecast.entries, modulus) + (size_of::<Line>() * passes) as u64 * lines as u64,
    )?;
    let share = forecast.chasing / forecast.nanoseconds().max(1.0);
    let parts = [preparation.part(0.0, share), preparation.part(share, 1.0)];
    Ok(if modulus.get() == 2 {
        let fill = &|take: Take<Line>| chase_seeds::<_, Line>(layout, modulus, forecast, &parts[0], take);
        Box::new(Binary::new(size, fill, &parts[1])?)
    } else {
        let fill =
            &|take: Take<Residues>| chase_seeds::<_, Bytes>(layout, modulus, forecast, &parts[0], take);
        Box::new(Modular::new(size, fill, None, modulus, &vec![1; layout.seeds], &parts[1])?)
    })
}

/// Chases each seed alone on the empty board, one in each lane, on all threads.
fn chase_seeds<L: Lanes, V: Value + From<L> + Into<L>>(
    layout: &Layout,
    modulus: Modulus,
    forecast: Forecast,
    preparation: &Preparation,
    take: Take<L>,
) -> Result<()> {
    preparation.share((0..layout.seeds).step_by(L::COUNT), forecast.chasing, |first, preparation| {
        let batch = first..layout.seeds.min(first + L::COUNT);
        let seed =
            |seed: usize| if batch.contains(&seed) { L::unit(seed - first).into() } else { V::NOTHING };
        let left = layout.chase(modulus, |_| V::NOTHING, seed, |_, _| (), preparation)?;
        take(batch, left.into_iter().map(V::into).collect());
        Ok(())
    })
}

impl Direct for Sweep {
    fn solve(&self, need: &[Residue]) -> Result<Vec<Residue>, Vec<Residue>> {
        let Self { layout, modulus, dense, .. } = self;
        let (need, silent) = (layout.arranged(need), Preparation::silent(&|| false));
        let left =
            layout.chase(*modulus, |at| need[at], |_| 0, |_, _| (), &silent).expect("nothing stops it");
        match dense.satisfy(&mut Vec::from_iter(left.into_iter().map(Residue::from))) {
            Ok(seeds) => Ok(layout.presses(need, &seeds, *modulus)),
            Err(weights) => Err(layout.weights(&weights, *modulus)),
        }
    }

    fn orders(&self) -> Vec<u16> {
        (0..self.dense.generators()).map(|generator| self.dense.order(generator)).collect()
    }

    fn nullity(&self) -> Result<usize> {
        let orders = self.orders();
        prime_factors(self.modulus.get()).try_fold(0, |most: usize, prime| {
            let rank = match wired::rank_by_orders(orders.iter().copied(), self.modulus, prime) {
                Some(rank) => rank,
                None => {
                    let silent = Preparation::silent(&|| false);
                    factorise(&self.layout, self.wires, Modulus::new(prime), &silent)?.generators()
                }
            };
            Ok(most.max(rank))
        })
    }

    fn generators(&self) -> Box<dyn ExactSizeIterator<Item = Vec<Residue>> + Send + '_> {
        let Self { layout, modulus, dense, .. } = self;
        let generator = |number| layout.presses(vec![0; layout.length()], &dense.generator(number), *modulus);
        Box::new((0..dense.generators()).map(generator))
    }
}

/// For two states.
impl Value for Line {
    const NOTHING: Self = Self::ZERO;

    #[inline(always)]
    fn minus(self, other: &Self, _: Modulus) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

/// For more: the lanes of [`Residues`], in half the room.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bytes([u8; Residues::COUNT]);

impl Value for Bytes {
    const NOTHING: Self = Self([0; _]);

    #[inline(always)]
    fn minus(mut self, other: &Self, modulus: Modulus) -> Self {
        let (pairs, states) = (self.0.iter_mut().zip(&other.0), modulus.get() as u8);
        if states <= 128 {
            // A negative difference then wraps round to more than any residue, which spares a comparison.
            for (lane, &other) in pairs {
                let difference = lane.wrapping_sub(other);
                *lane = difference.min(difference.wrapping_add(states));
            }
        } else {
            pairs.for_each(|(lane, other)| *lane = lane.minus(other, modulus));
        }
        self
    }
}

impl From<Residues> for Bytes {
    fn from(residues: Residues) -> Self {
        Self(residues.0.map(|residue| residue as u8))
    }
}

impl From<Bytes> for Residues {
    fn from(bytes: Bytes) -> Self {
        Self(bytes.0.map(Residue::from))
    }
}
