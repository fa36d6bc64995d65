//! Numbers the solvable boards of a small puzzle from 0, so that a press is an addition.
//!
//! The changes that presses can make form a finite abelian group, which is a product of cyclic ones. A
//! *position* is a member of it, written with one digit for each factor; digits add without carrying.
//!
//! The digits are found for each prime power in the modulus. Each row of the [`System`] is a linear form in
//! the presses. Elimination that always takes a pivot with the fewest factors of the prime leaves forms that
//! are triangular, with pivots that divide their whole row. Divided by its pivot, each is a digit.
//!
//! Where any one state will do as the ending, only differences between cells matter. So the first cell is
//! subtracted from all, and a position stands for one board for each ending.
//!
//! A seed's levels follow from this numbering, so it may never change.

use super::summary::distinct_endings;
use crate::algebra::modulus::{Modulus, Residue, prime_factors};
use crate::algebra::sparse::Sparse;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::{CheckExt, Goal, Presses, Rules, System};

pub(crate) struct Space {
    system: System,
    /// How many columns it has.
    buttons: usize,
    /// The least significant first.
    digits: Vec<Digit>,
    boards_per_position: u64,
    /// What one press may add to each digit, without repeats.
    moves: Vec<Vec<u8>>,
}

struct Digit {
    radix: usize,
    /// What each button adds.
    by_button: Vec<u8>,
    /// Pressing this button `times` times adds 1 to this digit, and nothing to any later one.
    button: usize,
    times: Residue,
}

impl Space {
    /// Refuses a puzzle that is past the limits of a histogram, as soon as that shows.
    pub fn new(rules: &Rules, goal: &Goal) -> Result<Self> {
        let (cells, buttons) = (rules.shape().places(), rules.button_shape().places());
        if (cells as u64).saturating_mul(buttons as u64) > limits::HISTOGRAM_PAIRS {
            let most = limits::HISTOGRAM_PAIRS.ilog2();
            return Err(Error::too_large(format!(
                "this puzzle is too large for a histogram: cells times buttons may be at most 2^{most}"
            )));
        }
        rules.admit_goal(goal)?;
        let ((system, matrix), endings) = (System::compile(rules), distinct_endings(rules, goal));
        let mut space = Self {
            system,
            buttons: matrix.rows(),
            digits: Vec::new(),
            boards_per_position: endings as u64,
            moves: Vec::new(),
        };
        for primes in Vec::from_iter(prime_factors(rules.modulus())).chunk_by(|a, b| a == b) {
            let power = Modulus::new(primes.iter().product());
            space.add_digits(forms(&matrix, endings > 1, power), primes[0], power)?;
        }
        let mut moves = Vec::new();
        for button in 0..matrix.rows() {
            moves.push(space.digits.iter().map(|digit| digit.by_button[button]).collect());
            if rules.is_two_way() {
                let backward =
                    |digit: &Digit| (digit.radix - usize::from(digit.by_button[button])) % digit.radix;
                moves.push(space.digits.iter().map(|digit| backward(digit) as u8).collect());
            }
        }
        moves.sort_unstable();
        moves.dedup();
        Ok(Self { moves, ..space })
    }

    pub fn radices(&self) -> impl Iterator<Item = usize> {
        self.digits.iter().map(|digit| digit.radix)
    }

    pub fn positions(&self) -> u64 {
        self.radices().map(|radix| radix as u64).product()
    }

    pub fn boards_per_position(&self) -> u64 {
        self.boards_per_position
    }

    pub fn moves(&self) -> &[Vec<u8>] {
        &self.moves
    }

    /// What one step of a search over all the positions costs.
    pub fn work(&self) -> u64 {
        self.positions() * self.moves.len() as u64
    }

    /// Some presses that add up to this position.
    pub fn presses(&self, position: u64) -> Presses {
        let mut rest = position as usize;
        let split = |radix: usize| {
            let digit = rest % radix;
            rest /= radix;
            digit
        };
        let mut wanted: Vec<usize> = self.radices().map(split).collect();
        let (costs, modulus) = (self.system.costs(), self.system.costs().modulus());
        let mut presses = vec![0; self.buttons];
        for (at, digit) in self.digits.iter().enumerate().rev() {
            let times = modulus.times(wanted[at] as Residue, digit.times);
            if times == 0 {
                continue;
            }
            presses[digit.button] = modulus.add(presses[digit.button], times);
            for (wanted, earlier) in wanted.iter_mut().zip(&self.digits[..at]) {
                if let added @ 1.. = usize::from(earlier.by_button[digit.button]) {
                    *wanted = (*wanted + usize::from(modulus.negative(times)) * added) % earlier.radix;
                }
            }
        }
        self.system.presses(presses.into_iter().enumerate().map(|(button, times)| costs.value(button, times)))
    }

    fn add_digits(&mut self, mut forms: Vec<Vec<Residue>>, prime: u16, power: Modulus) -> Result<()> {
        // Chinese remainder theorem: 1 modulo this power, and 0 modulo the rest of the modulus.
        let rest = self.system.costs().modulus().get() / power.get();
        let times = rest * power.inverse(power.reduce(rest.into())).expect("the two are coprime");
        let mut pivots: Vec<(Vec<Residue>, usize, u16)> = Vec::new();
        let mut boards = self.positions() * self.boards_per_position;
        // Every entry of the forms that are left is a multiple of `factor`.
        let factors = std::iter::successors(Some(1), |factor| Some(factor * prime));
        for factor in factors.take_while(|&factor| factor < power.get()) {
            let is_pivot = |&entry: &Residue| entry != 0 && entry % (factor * prime) != 0;
            for at in 0..forms.len() {
                let Some(button) = forms[at].iter().position(is_pivot) else { continue };
                boards *= u64::from(power.get() / factor);
                if boards > limits::HISTOGRAM_POSITIONS {
                    let most = limits::HISTOGRAM_POSITIONS.ilog2();
                    return Err(Error::too_large(format!(
                        "this puzzle has more than 2^{most} solvable boards, which is the limit for a histogram that lists them"
                    )));
                }
                let mut pivot = std::mem::take(&mut forms[at]);
                let inverse = power.inverse(pivot[button] / factor).expect("a unit");
                pivot.iter_mut().for_each(|entry| *entry = power.times(*entry, inverse));
                // Clearing earlier pivots too leaves most buttons with one digit to change, which is faster.
                for form in forms.iter_mut().chain(pivots.iter_mut().map(|(form, ..)| form)) {
                    if let Some(multiple @ 1..) = form.get(button).map(|&entry| entry / factor) {
                        power.add_multiple(form, &pivot, power.negative(multiple));
                    }
                }
                pivots.push((pivot, button, factor));
            }
        }
        // A prime power in the modulus divides some cell's states, so a digit fits a byte.
        self.digits.extend(pivots.into_iter().map(|(form, button, factor)| {
            let by_button = form.into_iter().map(|entry| (entry / factor) as u8).collect();
            Digit { radix: (power.get() / factor).into(), by_button, button, times }
        }));
        Ok(())
    }
}

/// For each cell that matters, what each button adds to it or, if `relative`, to it less the first cell.
fn forms(matrix: &Sparse, relative: bool, modulus: Modulus) -> Vec<Vec<Residue>> {
    let mut forms = vec![vec![0; matrix.rows()]; matrix.columns()];
    let entries = (0..matrix.rows()).flat_map(|button| matrix.row(button).map(move |entry| (button, entry)));
    for (button, (cell, entry)) in entries {
        forms[cell][button] = modulus.reduce(entry.into());
    }
    if relative && let Some((first, others)) = forms.split_first_mut() {
        others.iter_mut().for_each(|form| modulus.add_multiple(form, first, modulus.negative(1)));
        first.fill(0);
    }
    forms
}
