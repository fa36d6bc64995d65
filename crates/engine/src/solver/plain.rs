//! Searching a plain rectangle, which keeps its own path: packed rows, and no matrix at all.

use super::light::{self, PLUS};
use super::members::InOrder;
use crate::algebra::bits;
use crate::algebra::coset::Choice;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Modulus;
use crate::minimize::light_coset::LightCoset;
use crate::minimize::standing::{Known, Request, Standing};
use crate::minimize::{binary, schedule};
use crate::puzzle::{Board, Ending, Presses};
use crate::reduce::rectangle::Rectangle;

/// Up to this nullity, the transform is quicker than any look at the board.
const SMALL_NULLITY: usize = 16;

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
    let (nullity, wrong) = (rectangle.nullity(), wrong_cells(board, ending));
    let start = Known::new(Choice::zero(nullity), weight, wrong.div_ceil(PLUS));
    let (standing, bits) = (Standing::new(start, request), base.bits()?);
    if let Some(allowance) = allowance.filter(|_| !standing.is_settled()) {
        standing.report();
        let weigh = |choice: &Choice| rectangle.member(bits, &choice.0).sum();
        let costs = Costs::new(Modulus::new(2), false, Vec::new());
        rectangle.with_coset(bits, |coset| {
            match (nullity > SMALL_NULLITY).then(|| light::light(board, ending, wrong, &costs)).flatten() {
                Some(light) => {
                    let problem = LightCoset::new(coset, &weigh, (0..nullity).rev().collect(), light);
                    schedule::settle(&problem, &standing, allowance);
                }
                None => binary::search(coset, &weigh, &standing, allowance),
            }
        });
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
    wrong_cells(board, ending).div_ceil(PLUS)
}

fn wrong_cells(board: &Board, ending: Ending) -> u64 {
    match ending {
        Ending::Filled(0) => board.0.sum(),
        Ending::Filled(_) => board.shape().places() as u64 - board.0.sum(),
        Ending::Board(goal) => {
            let words =
                board.packed_rows().into_iter().flatten().zip(goal.packed_rows().into_iter().flatten());
            words.map(|(actual, wanted)| u64::from((actual ^ wanted).count_ones())).sum()
        }
    }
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
