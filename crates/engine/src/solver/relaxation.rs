//! Linear relaxations of ordered rules: the same wiring with every press allowed, and cells that go round after some
//! number of states. They refute a board, or guide the search.

use super::engine::{Engine, FEW_WIRES};
use crate::algebra::preparation::Preparation;
use crate::error::Result;
use crate::minimize::schedule::GLANCE;
use crate::minimize::standing::Request;
use crate::ordered::guide::Guide;
use crate::puzzle::{Board, Ending, Presses, Rules, RulesExt, Shape};

/// With stops no cell goes round, so the net presses solve the equations in whole numbers, and so modulo anything. These
/// have the primes up to 17, and refute most boards whose solution has a fraction.
const REFUTING_MODULI: [u8; 3] = [240, 231, 221];
/// The first of these with few enough solutions is the guide. The larger, the closer its bound.
const GUIDING_MODULI: [u8; 5] = [251, 19, 7, 3, 2];
/// Each is weighed at each move.
const MOST_GUIDING_SOLUTIONS: u64 = 512;

/// `None` if some relaxation has no solution. It fails if it is stopped.
pub(super) fn guide(
    rules: &Rules,
    board: &Board,
    endings: &[Ending],
    request: Request,
) -> Result<Option<Guide>> {
    let (refuting, guiding) =
        if rules.has_stops() { (&REFUTING_MODULI[..], &GUIDING_MODULI[..]) } else { (&[][..], &[2][..]) };
    let (mut hint, mut endings, stop) = (None, endings.to_vec(), &|| request.watch.stopped());
    for (at, &modulus) in refuting.iter().chain(guiding).enumerate() {
        let relaxation = Relaxation::new(rules, modulus, board, &mut endings, &Preparation::silent(stop))?;
        let count =
            relaxation.engine.solutions().to_u64().and_then(|each| each.checked_mul(endings.len() as u64));
        if endings.is_empty() {
            return Ok(None);
        } else if at >= refuting.len() && count.is_some_and(|count| count <= MOST_GUIDING_SOLUTIONS) {
            return Ok(Some(Guide::new(modulus, rules.is_two_way(), relaxation.every_solution()?, true)));
        } else if at == refuting.len() {
            hint = Some(Guide::new(modulus, rules.is_two_way(), relaxation.light_solutions(request), false));
        }
    }
    Ok(hint)
}

struct Relaxation {
    modulus: u8,
    engine: Engine,
    start: Board,
    ends: Vec<Board>,
}

impl Relaxation {
    /// Keeps those of the `endings` that it can reach.
    fn new(
        rules: &Rules,
        modulus: u8,
        board: &Board,
        endings: &mut Vec<Ending>,
        preparation: &Preparation,
    ) -> Result<Self> {
        let (cells, buttons) = (rules.shape().places(), 0..rules.button_shape().places());
        let linear =
            Rules::with_steps(Shape::List(cells), buttons.clone().map(|button| rules.steps_of(button)))
                .states(modulus)
                .ignored((0..cells).filter(|&cell| !rules.matters(cell)))
                .broken(buttons.filter(|&button| !rules.has_button(button)));
        let linear = if rules.is_two_way() { linear.two_way() } else { linear }.build()?;
        let reduced = |ending: Ending| {
            Board::from_bytes(
                Shape::List(cells),
                (0..cells).map(|cell| ending.state(cell) % modulus).collect(),
            )
        };
        let (engine, start, mut ends) =
            (Engine::new(&linear, FEW_WIRES, preparation)?, reduced(Ending::Board(board))?, Vec::new());
        for ending in std::mem::take(endings) {
            preparation.listen()?;
            let end = reduced(ending)?;
            if engine.reaches(&start, Ending::Board(&end)) {
                endings.push(ending);
                ends.push(end);
            }
        }
        Ok(Self { modulus, engine, start, ends })
    }

    fn every_solution(&self) -> Result<Vec<Vec<u8>>> {
        let mut solutions = Vec::new();
        for end in &self.ends {
            let members = self.engine.members(&self.start, Ending::Board(end))?.into_iter().flatten();
            solutions.extend(members.map(|presses| self.residues(&presses)));
        }
        Ok(solutions)
    }

    /// One for each ending.
    fn light_solutions(&self, request: Request) -> Vec<Vec<u8>> {
        let search = |end: &Board| self.engine.search(&self.start, Ending::Board(end), request, Some(GLANCE));
        self.ends.iter().filter_map(search).map(|known| self.residues(&known.best.0)).collect()
    }

    fn residues(&self, presses: &Presses) -> Vec<u8> {
        presses
            .signed_values()
            .map(|times| times.unwrap_or(0).rem_euclid(self.modulus.into()) as u8)
            .collect()
    }
}
