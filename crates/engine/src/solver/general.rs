//! Searching under any rules: a compiled system, whose components are searched apart.

use super::members::{InOrder, Members};
use crate::algebra::modulus::Residue;
use crate::algebra::preparation::Preparation;
use crate::algebra::sparse::Sparse;
use crate::error::Result;
use crate::limits;
use crate::minimize::component::{self, Component, Ranks};
use crate::minimize::schedule::Sum;
use crate::minimize::standing::{Known, Request};
use crate::puzzle::{Board, Ending, Obstruction, Presses, Rules, RulesExt, System, by_place};
use crate::reduce::regular::{self, Narrow};
use crate::reduce::shifts;
use crate::reduce::wired::{self, Wired};

pub(super) struct General {
    pub system: System,
    pub wired: Wired,
    /// The system's equations, if they are not those of the cells.
    narrow: Option<Box<dyn Narrow>>,
}

impl General {
    /// With an equation for each cell.
    pub fn new(rules: &Rules, preparation: &Preparation) -> Result<Self> {
        rules.admit_wires()?;
        Wired::afford(rules.wires(), rules.shape().places().max(rules.button_shape().places()) as u64)?;
        let (system, matrix) = System::compile(rules);
        Ok(Self { wired: Wired::new(matrix, system.costs(), preparation)?, system, narrow: None })
    }

    /// With equations of fewer wires, if there are any.
    pub fn narrowed(rules: &Rules, preparation: &Preparation) -> Result<Self> {
        let Some(narrow) = regular::narrow(rules)? else { return Self::new(rules, preparation) };
        let (equations, wires) = narrow.size();
        Wired::afford(wires as u64, rules.buttons().max(equations as u64))?;
        let system = System::without_rows(rules);
        Ok(Self {
            wired: Wired::new(narrow.matrix(), system.costs(), preparation)?,
            system,
            narrow: Some(narrow),
        })
    }

    /// The right-hand side; or weights by place, if it shows at once that the ending cannot be reached.
    fn need(&self, board: &Board, ending: Ending) -> Result<Vec<Residue>, Vec<Residue>> {
        match &self.narrow {
            Some(narrow) => narrow.right_hand_side(by_place::need(self.system.rules(), board, ending)),
            None => Ok(self.system.right_hand_side(board, ending)),
        }
    }

    fn solve(&self, board: &Board, ending: Ending) -> Option<Vec<Residue>> {
        self.wired.solve(&self.need(board, ending).ok()?)
    }

    pub fn reaches(&self, board: &Board, ending: Ending) -> bool {
        self.solve(board, ending).is_some()
    }

    /// The bound that needs no search.
    pub fn free_bound(&self, board: &Board, ending: Ending) -> u64 {
        let Ok(need) = self.need(board, ending) else { return 0 };
        self.wired.components().iter().map(|component| free_bound(component, &need)).sum()
    }

    /// What a search of about the `allowance` for each part finds; `None` if the ending cannot be reached.
    pub fn search(
        &self,
        board: &Board,
        ending: Ending,
        request: Request,
        allowance: Option<f64>,
    ) -> Option<Known<InOrder>> {
        let (need, costs) = (self.need(board, ending).ok()?, self.system.costs());
        let values = self.wired.solve(&need)?;
        let mut sum = Sum { parts: Vec::new(), constant: costs.sum(0, &values) };
        let mut members = Vec::new();
        for component in self.wired.components().iter().filter(|component| component.generators() > 0) {
            let base = Vec::from_iter(component.buttons.iter().map(|&button| values[button as usize]));
            let weight = component.costs.sum(0, &base);
            if weight > 0 || component.costs.free_buttons().next().is_some() {
                let known = Known::new(
                    component::ranks(&component.costs, base.iter().copied()),
                    weight,
                    free_bound(component, &need),
                );
                sum.parts.push((self.problem(component, base, &need), known));
                sum.constant -= weight;
                members.push(component);
            }
        }
        let assemble = |chosen: &[(&Component, &Ranks)]| {
            let mut values = values.clone();
            for (component, (_, ranks)) in members.iter().zip(chosen) {
                component
                    .buttons
                    .iter()
                    .zip(*ranks)
                    .for_each(|(&button, &rank)| values[button as usize] = costs.value_of_rank(rank));
            }
            InOrder(self.system.presses(values))
        };
        if let Some(allowance) = allowance.filter(|_| !members.is_empty() && can_afford_search(&members)) {
            (request.report)(sum.weight(), sum.lower_bound());
            return Some(sum.settle(request, allowance, assemble));
        }
        Some(sum.known(request.want, assemble))
    }

    fn problem<'a>(
        &'a self,
        component: &'a wired::Component,
        base: Vec<Residue>,
        need: &[Residue],
    ) -> Component<'a> {
        Component {
            matrix: &component.matrix,
            costs: &component.costs,
            base,
            need: component.cells.iter().map(|&cell| need[cell as usize]).collect(),
            generators: component.generators(),
            kernel: Box::new(|stop| component.kernel(stop)),
            group: Box::new(|button| self.system.parity_class(component.buttons[button] as usize)),
            memo: Default::default(),
        }
    }

    /// One obstruction to all the endings, which are a single one or else every state.
    pub fn obstruction(&self, board: &Board, endings: &[Ending]) -> Option<Obstruction> {
        let to_one = |ending: Ending| match self.need(board, ending) {
            Err(weights) => Some(weights),
            Ok(need) => self.wired.obstruction(&need).map(|weights| match &self.narrow {
                Some(narrow) => narrow.weights(weights),
                None => self.system.weights(&weights),
            }),
        };
        let rules = self.system.rules();
        Some(by_place::obstruction(rules, shifts::obstruction_to_all(rules, board, endings, to_one)?))
    }

    /// Every solution, in reading order.
    pub fn members<'a>(
        &'a self,
        board: &Board,
        ending: Ending,
    ) -> Result<Option<impl Iterator<Item = Presses> + use<'a>>> {
        let Some(values) = self.solve(board, ending) else {
            return Ok(None);
        };
        Ok(Some(Members::new(&self.wired, &values)?.map(|values| self.system.presses(values))))
    }
}

/// Whether there is the memory that the methods take for these components. Their tables ask for their own.
fn can_afford_search(components: &[&wired::Component]) -> bool {
    /// Measured on trees, which take the most, with a margin for vectors that double.
    const BYTES_PER_WIRE: u64 = 60;
    const BYTES_PER_BUTTON: u64 = 400;
    let bytes =
        |matrix: &Sparse| BYTES_PER_WIRE * matrix.entries() as u64 + BYTES_PER_BUTTON * matrix.rows() as u64;
    limits::afford(components.iter().map(|component| bytes(&component.matrix)).sum()).is_ok()
}

/// The cells must be moved so far in all, and no press moves them further than the widest one, or costs less than the
/// cheapest.
fn free_bound(component: &wired::Component, need: &[Residue]) -> u64 {
    let distance = |residue: Residue| u64::from(component.costs.distance(residue));
    let reach = |button: usize| component.matrix.row(button).map(|(_, step)| distance(step)).sum();
    let widest = (0..component.matrix.rows()).map(reach).fold(1, u64::max);
    let cheapest = component.costs.prices().iter().min().map_or(1, |&price| u64::from(price));
    component.cells.iter().map(|&cell| distance(need[cell as usize])).sum::<u64>().div_ceil(widest) * cheapest
}
