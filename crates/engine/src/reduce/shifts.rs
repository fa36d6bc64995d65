//! One obstruction to a uniform goal, whichever state it ends in.
//!
//! The right-hand sides are b + t 1, for each state t. Obstructions to single values of t are gathered in a Howell
//! form of the rows (w 1, w b | w). A row that starts in the second column has w 1 = 0 and w b != 0, and so serves
//! for all. Until there is one, some t has w b + t w 1 = 0 in every row, and its own obstruction widens the span.

use crate::algebra::band::Band;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue};
use crate::puzzle::{Board, Ending, Rules, by_place};

/// Weights by place that rule out all the endings, which are a single one or else every state in order; `None` if
/// one can be reached. `obstruction` gives those for one ending.
pub(crate) fn obstruction_to_all(
    rules: &Rules,
    board: &Board,
    endings: &[Ending],
    obstruction: impl Fn(Ending) -> Option<Vec<Residue>>,
) -> Option<Vec<Residue>> {
    if let [only] = endings {
        return obstruction(*only);
    }
    let (modulus, need) = (Modulus::new(rules.modulus()), by_place::need(rules, board, *endings.first()?));
    let mut form = Howell::new(modulus);
    loop {
        if let Some(row) = form.rows().find(|row| row.start == 1) {
            return Some(row.slice(2..2 + need.len()));
        }
        let is_open = |&shift: &Residue| {
            form.rows().all(|row| modulus.add(row.get(1), modulus.times(shift, row.get(0))) == 0)
        };
        let weights = obstruction(endings[usize::from((0..modulus.get()).find(is_open)?)])?;
        let total = modulus.reduce(weights.iter().map(|&weight| u64::from(weight)).sum());
        form.insert(Band::new(0, [total, modulus.dot(&weights, &need)].into_iter().chain(weights).collect()));
    }
}
