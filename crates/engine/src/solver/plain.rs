//! Searching a plain rectangle, which keeps its own path: packed rows, and no matrix at all.

use super::members::InOrder;
use crate::algebra::bits;
use crate::algebra::coset::Choice;
use crate::minimize::binary;
use crate::minimize::standing::{Known, Request, Standing};
use crate::puzzle::{Board, Ending, Presses};
use crate::reduce::rectangle::Rectangle;

/// The cells that one press flips, at most.
const PLUS: u64 = 5;

/// What a search of about the `allowance` finds; `None` if the ending cannot be reached.
#[inline]
pub(super) fn search(
    rectangle: &Rectangle,
    board: &Board,
    ending: Ending,
    request: Request,
    allowance: Option<f64>,
) -> Option<Known<InOrder>> {
    let base = rectangle.reach(board, ending)?;
    let weight = base.sum();
    // Any other solution differs by a quiet pattern, so it has at least that many presses less these.
    let is_alone =
        |weight: u64| rectangle.nullity() == 0 || weight == 0 || 2 * weight < rectangle.least_quiet_presses();
    if is_alone(weight) {
        return Some(Known::new(InOrder(Presses(base)), weight, u64::MAX));
    }
    let start = Known::new(Choice::zero(rectangle.nullity()), weight, free_bound(board, ending));
    let (standing, bits) = (Standing::new(start, request), base.bits()?);
    if let Some(allowance) = allowance.filter(|_| !standing.is_settled()) {
        standing.report();
        let weigh = |choice: &Choice| rectangle.member(bits, &choice.0).sum();
        rectangle.with_coset(bits, |coset| binary::search(coset, &weigh, &standing, allowance));
    }
    let mut known = standing.into_known();
    if is_alone(known.weight) {
        known.unseen = u64::MAX;
    }
    // A giant board has no room for a needless copy.
    if known.best == Choice::zero(rectangle.nullity())
        && known.ties.as_ref().is_some_and(|ties| ties.is_empty())
    {
        return Some(Known::new(InOrder(Presses(base)), known.weight, known.unseen));
    }
    Some(known.map(|choice| InOrder(Presses(rectangle.member(bits, &choice.0)))))
}

/// The bound that needs no search: each wrong cell must be flipped.
pub(super) fn free_bound(board: &Board, ending: Ending) -> u64 {
    let wrong = match ending {
        Ending::Filled(0) => board.0.sum(),
        Ending::Filled(_) => board.shape().places() as u64 - board.0.sum(),
        Ending::Board(goal) => {
            let words =
                board.packed_rows().into_iter().flatten().zip(goal.packed_rows().into_iter().flatten());
            words.map(|(actual, wanted)| u64::from((actual ^ wanted).count_ones())).sum()
        }
    };
    wrong.div_ceil(PLUS)
}

/// Every solution, in reading order: the choices, counted up in binary.
pub(super) fn members<'a>(
    rectangle: &'a Rectangle,
    board: &Board,
    ending: Ending,
) -> Option<impl Iterator<Item = Presses> + use<'a>> {
    let (base, dimension) = (rectangle.reach(board, ending)?, rectangle.nullity());
    let next = move |choice: &Choice| {
        let mut next = choice.clone();
        let zero = (0..dimension).find(|&bit| !bits::get(&next.0, bit))?;
        (0..=zero).for_each(|bit| bits::flip(&mut next.0, bit));
        Some(next)
    };
    let choices = std::iter::successors(Some(Choice::zero(dimension)), next);
    Some(choices.filter_map(move |choice| Some(Presses(rectangle.member(base.bits()?, &choice.0)))))
}
