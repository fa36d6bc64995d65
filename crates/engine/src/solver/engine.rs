//! What is prepared once for a set of rules. A plain rectangle has a path of its own, and all else is a system.

use smallvec::SmallVec;

use super::count::{SolutionCount, SolutionCountExt};
use super::general::General;
use super::members::InOrder;
use super::plain;
use crate::algebra::preparation::Preparation;
use crate::error::Result;
use crate::minimize::standing::{Known, Request};
use crate::puzzle::{Board, Ending, Obstruction, Presses, Rules, RulesExt, ShapeExt};
use crate::reduce::rectangle::Rectangle;

pub(super) enum Engine {
    Plain(Rectangle),
    General(Box<General>, SolutionCount),
}

/// The boards that count as solved: a single one, or else every state.
pub(super) type Endings<'a> = SmallVec<[Ending<'a>; 2]>;

pub(super) type PressesIter<'a> = Box<dyn Iterator<Item = Presses> + Send + 'a>;

impl Engine {
    #[inline]
    pub fn new(rules: &Rules, preparation: &Preparation) -> Result<Self> {
        if rules.is_plain() {
            let (rows, columns) = rules.shape().extent();
            return Ok(Self::Plain(Rectangle::new(rows, columns)));
        }
        let general = General::new(rules, preparation)?;
        let solutions = SolutionCount::product(general.wired.orders());
        Ok(Self::General(Box::new(general), solutions))
    }

    pub fn nullity(&self) -> Result<usize> {
        match self {
            Self::Plain(rectangle) => Ok(rectangle.nullity()),
            Self::General(general, _) => general.wired.nullity(),
        }
    }

    /// The size of the kernel.
    #[inline]
    pub fn solutions(&self) -> SolutionCount {
        match self {
            Self::Plain(rectangle) => SolutionCount::power_of_two(rectangle.nullity() as u64),
            Self::General(_, solutions) => solutions.clone(),
        }
    }

    pub fn quiet_patterns(&self) -> Box<dyn ExactSizeIterator<Item = Presses> + Send + '_> {
        match self {
            Self::Plain(rectangle) => Box::new(rectangle.quiet_patterns().map(Presses)),
            Self::General(general, _) => {
                Box::new(general.wired.generators().map(|values| general.system.presses(values)))
            }
        }
    }

    /// Those of the endings that can be reached, if any can.
    #[inline]
    pub fn narrow<'a>(&self, board: &Board, endings: &Endings<'a>) -> Endings<'a> {
        // On a rectangle all lit can be cleared (Sutner, 1989), so a board reaches both states or neither.
        let (Self::General(general, _), states @ 2..) = (self, endings.len()) else { return endings.clone() };
        // The states in reach are a coset: evenly spaced, by a divisor of their number.
        let reaches = |state: usize| general.reaches(board, endings[state % states]);
        let Some(first) = (0..states).find(|&state| reaches(state)) else { return Endings::new() };
        let step = (first + 1..states).find(|&step| states.is_multiple_of(step) && reaches(first + step));
        endings.iter().copied().skip(first).step_by(step.unwrap_or(states)).collect()
    }

    pub fn free_bound(&self, board: &Board, ending: Ending) -> u64 {
        match self {
            Self::Plain(_) => plain::free_bound(board, ending),
            Self::General(general, _) => general.free_bound(board, ending),
        }
    }

    /// What a search of about the `allowance` finds, or with none, a first solution. `None` if the ending
    /// cannot be reached.
    #[inline]
    pub fn search(
        &self,
        board: &Board,
        ending: Ending,
        request: Request,
        allowance: Option<f64>,
    ) -> Option<Known<InOrder>> {
        match self {
            Self::Plain(rectangle) => plain::search(rectangle, board, ending, request, allowance),
            Self::General(general, _) => general.search(board, ending, request, allowance),
        }
    }

    /// Every solution, in reading order; `None` if the ending cannot be reached.
    pub fn members(&self, board: &Board, ending: Ending) -> Result<Option<PressesIter<'_>>> {
        Ok(match self {
            Self::Plain(rectangle) => {
                plain::members(rectangle, board, ending).map(|members| Box::new(members) as _)
            }
            Self::General(general, _) => {
                general.members(board, ending)?.map(|members| Box::new(members) as _)
            }
        })
    }

    /// One obstruction to all the endings; `None` if one of them can be reached.
    pub fn obstruction(&self, board: &Board, endings: &[Ending]) -> Option<Obstruction> {
        match self {
            Self::Plain(rectangle) => rectangle.obstruction(board, endings).map(Obstruction),
            Self::General(general, _) => general.obstruction(board, endings),
        }
    }
}
