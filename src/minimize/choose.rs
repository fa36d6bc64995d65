//! Which method searches a part, by their estimated costs.

use super::Depth;
use super::information_sets::{self, Effort};
use super::quarters::{Quarters, Tuning};
use super::standing::Standing;
use super::terms::Terms;
use super::transform;

/// Nanoseconds that a glance may take.
const GLANCE: f64 = 2e7;
/// Nanoseconds past which the transform is no way out for quarters whose lists do not fit: a day.
const HOPELESS: f64 = 1e14;

/// Searches until the part is settled, or it is stopped, or nothing that fits in memory can settle it.
pub(super) fn search(terms: &Terms, standing: &Standing, depth: Depth) {
    let by_transform = transform::nanoseconds(terms).unwrap_or(f64::INFINITY);
    // Testing the ranks costs more than a small transform.
    let quarters = (by_transform > 3e5).then(|| Quarters::new(terms)).flatten();
    let by_quarters = quarters.as_ref().map_or(f64::INFINITY, Quarters::nanoseconds);
    let cheapest = by_transform.min(by_quarters);
    let only_glance = depth == Depth::Glance && cheapest > GLANCE;

    // Information sets go first, since their cost is known only once they have looked for a light
    // solution. Where no other method applies, their effort is infinite.
    let effort = match only_glance {
        true => Effort { looking: GLANCE, proving: GLANCE },
        false => Effort { looking: cheapest / 64.0, proving: cheapest / 2.0 },
    };
    information_sets::search(terms, standing, effort);
    if only_glance || standing.is_over() {
        return;
    }
    if let Some(quarters) = quarters.filter(|_| by_quarters < by_transform) {
        quarters.search(standing, Tuning::default(), by_transform);
        if by_transform > HOPELESS || standing.is_over() {
            return;
        }
    }
    transform::search(terms, standing);
}
