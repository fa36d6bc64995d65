//! Solutions of a linear relaxation, modulo some m, as an estimate of the moves that are left.
//!
//! The net presses of any list of moves are one of them. So if all are known, the least that is left of any is a lower
//! bound. It falls by at most 1 a move (it is *consistent*).

use smallvec::SmallVec;

use crate::puzzle::Move;

pub(crate) struct Guide {
    pub(super) modulus: u8,
    /// The presses that each residue takes.
    distances: Vec<u32>,
    /// Each is a residue for each button. If there is none, the estimate is 0.
    pub(super) solutions: Vec<Vec<u8>>,
    /// Whether they are all. If not, the estimate is only a hint.
    pub(super) is_complete: bool,
}

/// What is left of each solution after some moves.
#[derive(Clone)]
pub(super) struct Remainder {
    /// The net presses of each button so far.
    pressed: SmallVec<[u8; 16]>,
    weights: SmallVec<[u32; 4]>,
}

impl Guide {
    pub fn new(modulus: u8, is_two_way: bool, solutions: Vec<Vec<u8>>, is_complete: bool) -> Self {
        let distance = |residue: u8| if is_two_way { residue.min(modulus - residue) } else { residue };
        Self {
            modulus,
            distances: (0..modulus).map(|residue| distance(residue).into()).collect(),
            solutions,
            is_complete,
        }
    }

    /// Before any move, with so many places for buttons.
    pub(super) fn start(&self, buttons: usize) -> Remainder {
        let weight =
            |solution: &Vec<u8>| solution.iter().map(|&residue| self.distances[usize::from(residue)]).sum();
        Remainder {
            pressed: SmallVec::from_elem(0, buttons),
            weights: self.solutions.iter().map(weight).collect(),
        }
    }

    /// The estimate after one more move.
    #[inline(always)]
    pub(super) fn estimate(&self, remainder: &Remainder, next: Move) -> u32 {
        let pressed = remainder.pressed[next.button];
        let after = self.solutions.iter().zip(&remainder.weights);
        after
            .map(|(solution, &weight)| self.reweigh(weight, solution[next.button], pressed, next))
            .min()
            .unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn press(&self, remainder: &mut Remainder, next: Move) {
        let pressed = remainder.pressed[next.button];
        for (solution, weight) in self.solutions.iter().zip(&mut remainder.weights) {
            *weight = self.reweigh(*weight, solution[next.button], pressed, next);
        }
        remainder.pressed[next.button] = self.turned(pressed, next);
    }

    #[inline(always)]
    fn reweigh(&self, weight: u32, wanted: u8, pressed: u8, next: Move) -> u32 {
        let left =
            |pressed: u8| if wanted >= pressed { wanted - pressed } else { self.modulus - pressed + wanted };
        weight + self.distances[usize::from(left(self.turned(pressed, next)))]
            - self.distances[usize::from(left(pressed))]
    }

    #[inline(always)]
    fn turned(&self, pressed: u8, next: Move) -> u8 {
        match next.backward {
            true => pressed.checked_sub(1).unwrap_or(self.modulus - 1),
            false if pressed + 1 == self.modulus => 0,
            false => pressed + 1,
        }
    }
}

impl Remainder {
    pub fn estimate(&self) -> u32 {
        self.weights.iter().copied().min().unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.pressed.len() + size_of_val(&self.weights[..])
    }
}
