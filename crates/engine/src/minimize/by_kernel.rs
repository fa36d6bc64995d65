//! The lightest member of a coset that comes without a system, so that only the methods on its kernel apply.

use super::positions::Ranks;
use super::standing::{Known, Request, Standing};
use super::{binary, modular};
use crate::algebra::bits;
use crate::algebra::coset::{Choice, Coset, Kernel};
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;

/// What a search of about the `allowance` finds. The kernel is not trivial, and the costs have no prices.
/// `None` if it was stopped at the start.
pub(crate) fn search(
    base: &[Residue],
    kernel: &Kernel,
    costs: &Costs,
    request: Request,
    allowance: f64,
) -> Option<Known<Ranks>> {
    let patterns = match kernel {
        Kernel::Binary(patterns) => patterns,
        Kernel::Modular(rows) => {
            let mut sum = modular::split(base, rows, costs, &|| request.watch.stopped())?;
            return Some(sum.settle(request, allowance, |chosen| modular::assemble(base, costs, chosen)));
        }
    };
    let mut origin = bits::pack(base.iter().map(|&value| value == 1));
    let at_pivots = bits::pack(patterns.pivots.iter().map(|&pivot| base[pivot] == 1));
    patterns.rows.add_chosen_rows(&at_pivots, &mut origin);
    let member = |choice: &Choice| {
        let mut member = origin.clone();
        patterns.rows.add_chosen_rows(&choice.0, &mut member);
        member
    };
    let start = Known::new(Choice::zero(patterns.pivots.len()), bits::count_ones(&origin), 0);
    let standing = Standing::new(start, request);
    let coset =
        Coset { base: &origin, span: &patterns.rows, prices: &[], groups: &|_| [0; 2], symmetries: &[] };
    binary::search(coset, &|choice| bits::count_ones(&member(choice)), &standing, allowance);
    Some(standing.into_known().map(|choice| bits::unpack(&member(&choice)).take(base.len()).collect()))
}
