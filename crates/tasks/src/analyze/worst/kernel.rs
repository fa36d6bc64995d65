//! The kernel: all that can be added to a solution to give another.
//!
//! That is the quiet patterns and, where any one state will do as the ending, the presses that advance all cells alike.
//! Presses are held as [values](Costs), by place. The kernel is a sum of *parts* that share no button, and the worst
//! case is the sum of theirs.

use hashbrown::HashMap;

use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue, gcd};
use crate::algebra::sets::Sets;
use crate::analyze::summary::{distinct_endings, least_shift};
use crate::error::Result;
use crate::puzzle::{Goal, Presses, Rules};
use crate::solver::Solver;

/// Generators are read up to this many entries in all,
const MOST_ENTRIES: u64 = 1 << 26;
/// and up to this many steps of elimination.
const MOST_STEPS: u64 = 1 << 33;

pub(super) struct Kernel {
    /// A place with no button has only the value 0.
    pub costs: Costs,
    pub places: usize,
    /// The largest is last.
    pub parts: Vec<Part>,
    /// What the buttons in no part cost, at their dearest.
    pub outside: u64,
    /// If generators were left out, the parts still give a ceiling, though a higher one.
    pub is_whole: bool,
}

#[derive(Default)]
pub(super) struct Part {
    /// Its generators, in Howell form.
    pub rows: Vec<Band>,
    pub terms: Vec<Term>,
}

/// Buttons to which each member of the kernel adds the same.
pub(super) struct Term {
    /// Those of one unit and one price are together.
    pub buttons: Vec<usize>,
    /// What is added runs evenly through the multiples of this, which divides the modulus.
    pub spacing: u16,
}

impl Kernel {
    pub fn new(solver: &Solver, goal: &Goal) -> Result<Self> {
        let rules = solver.rules();
        let (costs, places) = (costs_by_place(rules), rules.button_shape().places());
        let room =
            (MOST_ENTRIES / places.max(1) as u64).min((MOST_STEPS / places.max(1) as u64).isqrt()) as usize;
        let shift = if distinct_endings(rules, goal) > 1 { least_shift(solver)? } else { None };
        let (patterns, mut form) = (solver.quiet_patterns()?, Howell::new(costs.modulus()));
        let is_whole = patterns.len() <= room;
        for presses in patterns.take(room).chain(shift.map(|(_, presses)| presses)) {
            form.insert(Band::new(0, values_of(&costs, &presses)));
        }
        // This makes the form unique, and parts as small as can be.
        form.reduce_upwards(&|| false);
        let (parts, labels) = parts(form.into_rows(), &costs, places);
        let outside = (0..places).filter(|&place| labels[place] == 0);
        let outside = outside.map(|place| u64::from(costs.cost(place, dearest(&costs, place)))).sum();
        Ok(Self { costs, places, parts, outside, is_whole })
    }
}

impl Term {
    /// The buttons that are alike in their costs too.
    pub fn groups<'a>(&'a self, costs: &'a Costs) -> impl Iterator<Item = &'a [usize]> {
        self.buttons.chunk_by(|&a, &b| kind(costs, a) == kind(costs, b))
    }

    /// The values through which the kernel takes one of its buttons, from its dearest. No others cost more together.
    pub fn dearest_class(
        &self,
        costs: &Costs,
        button: usize,
    ) -> impl ExactSizeIterator<Item = Residue> + Clone {
        (dearest(costs, button) % self.spacing..costs.modulus().get()).step_by(self.spacing.into())
    }
}

/// The value at which a button costs most.
pub(super) fn dearest(costs: &Costs, button: usize) -> Residue {
    dearest_below(costs, button, costs.modulus().get())
}

/// The same, if multiples of `spacing` can be added at will to make it cheaper.
pub(super) fn dearest_below(costs: &Costs, button: usize, spacing: u16) -> Residue {
    let (unit, is_two_way) = (costs.unit(button), costs.distance(costs.modulus().negative(1)) == 1);
    if is_two_way { spacing / unit / 2 * unit } else { spacing - unit }
}

pub(super) fn values_of(costs: &Costs, presses: &Presses) -> Vec<Residue> {
    let mut values = vec![0; presses.shape().places()];
    for (button, times) in presses.signed_buttons() {
        values[button] = costs.value(button, costs.modulus().of_signed(times));
    }
    values
}

fn costs_by_place(rules: &Rules) -> Costs {
    let places = 0..rules.button_shape().places();
    let unit = |place| rules.modulus() / if rules.has_button(place) { rules.period(place) } else { 1 };
    let prices = places.clone().filter(|_| rules.has_costs()).map(|place| rules.cost_of(place));
    Costs::new(Modulus::new(rules.modulus()), rules.is_two_way(), places.map(unit).collect())
        .priced(prices.collect())
}

fn kind(costs: &Costs, button: usize) -> (u16, u16) {
    (costs.unit(button), costs.price(button))
}

/// With a label for each place, which tells its column in the rows, and is 0 for the zero column.
fn parts(rows: Vec<Band>, costs: &Costs, places: usize) -> (Vec<Part>, Vec<usize>) {
    let (mut sets, mut labels, mut used) = (Sets::new(places), vec![0; places], 1);
    for row in &rows {
        sets.join(row.nonzero().map(|(button, _)| button));
        let mut refined = HashMap::new();
        for (button, value) in row.nonzero() {
            let next = used + refined.len();
            labels[button] = *refined.entry((labels[button], value)).or_insert(next);
        }
        used += refined.len();
    }
    let (mut parts, mut numbers) = (Vec::<Part>::new(), HashMap::new());
    for row in rows {
        let number = *numbers.entry(sets.find(row.start)).or_insert(parts.len());
        parts.resize_with(numbers.len(), Part::default);
        parts[number].rows.push(row);
    }
    let mut buttons = Vec::from_iter((0..places).filter(|&place| labels[place] != 0));
    buttons.sort_unstable_by_key(|&button| (labels[button], kind(costs, button), button));
    for buttons in buttons.chunk_by(|&a, &b| labels[a] == labels[b]) {
        let part = &mut parts[numbers[&sets.find(buttons[0])]];
        let column = part.rows.iter().map(|row| u64::from(row.get(buttons[0])));
        let spacing = column.fold(costs.modulus().get().into(), gcd) as u16;
        part.terms.push(Term { buttons: buttons.into(), spacing });
    }
    if let Some(largest) = (0..parts.len()).max_by_key(|&at| parts[at].terms.len()) {
        let part = parts.swap_remove(largest);
        parts.push(part);
    }
    (parts, labels)
}
