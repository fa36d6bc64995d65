//! What is prepared once for a set of rules. A plain rectangle has a path of its own, a large grid may do
//! without stored wiring, and all else is a system.

use smallvec::SmallVec;

use super::count::{SolutionCount, SolutionCountExt};
use super::general::General;
use super::members::InOrder;
use super::plain;
use super::regular::Regular;
use crate::algebra::preparation::Preparation;
use crate::error::Result;
use crate::minimize::standing::{Known, Request};
use crate::puzzle::{Board, BoardExt, Ending, Obstruction, Presses, Rules, RulesExt, ShapeExt};
use crate::reduce::rectangle::Rectangle;
use crate::reduce::regular;

/// Up to so many wires are stored as they are, which takes a few milliseconds.
pub(super) const FEW_WIRES: u64 = 1 << 16;

pub(super) enum Engine {
    Plain(Rectangle),
    Regular(Box<Regular>, SolutionCount),
    General(Box<General>, SolutionCount),
}

/// The boards that count as solved: a single one, or else every state.
pub(super) type Endings<'a> = SmallVec<[Ending<'a>; 2]>;

pub(super) type PressesIter<'a> = Box<dyn Iterator<Item = Presses> + Send + 'a>;

impl Engine {
    #[inline]
    pub fn new(rules: &Rules, few_wires: u64, preparation: &Preparation) -> Result<Self> {
        if rules.is_plain() {
            let (rows, columns) = rules.shape().extent();
            return Ok(Self::Plain(Rectangle::new(rows, columns)));
        }
        let general = if rules.stencil().is_none() || rules.wires() <= few_wires {
            General::new(rules, preparation)?
        } else if let Some(direct) = regular::direct(rules, preparation)? {
            let solutions = SolutionCount::product(direct.orders().into_iter());
            return Ok(Self::Regular(Box::new(Regular::new(rules, direct)), solutions));
        } else {
            General::narrowed(rules, preparation)?
        };
        let solutions = SolutionCount::product(general.wired.orders());
        Ok(Self::General(Box::new(general), solutions))
    }

    pub fn nullity(&self) -> Result<usize> {
        match self {
            Self::Plain(rectangle) => Ok(rectangle.nullity()),
            Self::Regular(regular, _) => regular.direct.nullity(),
            Self::General(general, _) => general.wired.nullity(),
        }
    }

    /// The size of the kernel.
    #[inline]
    pub fn solutions(&self) -> SolutionCount {
        match self {
            Self::Plain(rectangle) => SolutionCount::power_of_two(rectangle.nullity() as u64),
            Self::Regular(_, solutions) | Self::General(_, solutions) => solutions.clone(),
        }
    }

    pub fn quiet_patterns(&self) -> Box<dyn ExactSizeIterator<Item = Presses> + Send + '_> {
        match self {
            Self::Plain(rectangle) => Box::new(rectangle.quiet_patterns().map(Presses)),
            Self::Regular(regular, _) => Box::new(regular.quiet_patterns()),
            Self::General(general, _) => {
                Box::new(general.wired.generators().map(|values| general.system.presses(values)))
            }
        }
    }

    pub fn reaches(&self, board: &Board, ending: Ending) -> bool {
        match self {
            Self::Plain(rectangle) => rectangle.reach(board, ending).is_some(),
            Self::Regular(regular, _) => regular.reaches(board, ending),
            Self::General(general, _) => general.reaches(board, ending),
        }
    }

    /// Those of the endings that can be reached, if any can.
    #[inline]
    pub fn narrow<'a>(&self, board: &Board, endings: &Endings<'a>) -> Endings<'a> {
        let states @ 2.. = endings.len() else { return endings.clone() };
        // On a rectangle all lit can be cleared (Sutner, 1989), so a board reaches both states or neither.
        let reaches =
            |state: usize| matches!(self, Self::Plain(_)) || self.reaches(board, endings[state % states]);
        // The states in reach are a coset: evenly spaced, by a divisor of their number.
        let Some(first) = (0..states).find(|&state| reaches(state)) else { return Endings::new() };
        let step = (first + 1..states).find(|&step| states.is_multiple_of(step) && reaches(first + step));
        endings.iter().copied().skip(first).step_by(step.unwrap_or(states)).collect()
    }

    pub fn free_bound(&self, board: &Board, ending: Ending) -> u64 {
        match self {
            Self::Plain(_) => plain::free_bound(board, ending),
            Self::Regular(regular, _) => regular.free_bound(board, ending),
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
            Self::Regular(regular, _) => regular.search(board, ending, request, allowance),
            Self::General(general, _) => general.search(board, ending, request, allowance),
        }
    }

    /// Every solution, in reading order; `None` if the ending cannot be reached.
    pub fn members(&self, board: &Board, ending: Ending) -> Result<Option<PressesIter<'_>>> {
        Ok(match self {
            Self::Plain(rectangle) => {
                plain::members(rectangle, board, ending).map(|members| Box::new(members) as _)
            }
            Self::Regular(regular, _) => regular.members(board, ending)?,
            Self::General(general, _) => {
                general.members(board, ending)?.map(|members| Box::new(members) as _)
            }
        })
    }

    /// One obstruction to all the endings; `None` if one of them can be reached.
    pub fn obstruction(&self, board: &Board, endings: &[Ending]) -> Option<Obstruction> {
        match self {
            Self::Plain(rectangle) => rectangle.obstruction(board, endings).map(Obstruction::of),
            Self::Regular(regular, _) => regular.obstruction(board, endings),
            Self::General(general, _) => general.obstruction(board, endings),
        }
    }
}
