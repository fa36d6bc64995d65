//! The best presses over all the boards that count as solved, under one budget.
//!
//! With several endings, each gets a glance first. A light solution for one then lets the search of the others
//! end as soon as their bounds pass it, where a proof of their own minima might be out of reach.

use smallvec::SmallVec;

use super::engine::Engine;
use super::members::InOrder;
use crate::minimize::schedule::GLANCE;
use crate::minimize::standing::{Known, Request};
use crate::puzzle::{Board, Ending};

/// An ending, the weight of its best solution so far, and the least weight that is unseen in it.
#[derive(Clone, Copy)]
struct Entry<'a> {
    ending: Ending<'a>,
    weight: u64,
    unseen: u64,
}

/// Either all of the endings can be reached, or none can, and then this is `None`. Unless it `searches`, it
/// takes the first solution of each.
#[inline]
pub(super) fn lightest(
    engine: &Engine,
    board: &Board,
    endings: &[Ending],
    request: Request,
    searches: bool,
) -> Option<Known<InOrder>> {
    if let [only] = endings {
        return engine.search(board, *only, request, searches.then_some(f64::INFINITY));
    }
    // With many states, most are passed over on the free bound, without a chase.
    let has_many = endings.len() > 2;
    let entry = |&ending: &_| Entry {
        ending,
        weight: u64::MAX,
        unseen: if has_many { engine.free_bound(board, ending) } else { 0 },
    };
    let mut entries: SmallVec<[Entry; 2]> = endings.iter().map(entry).collect();
    let mut best: Option<Known<InOrder>> = None;
    let rounds: &[_] = if searches { &[Some(GLANCE), Some(f64::INFINITY)] } else { &[None] };
    for &allowance in rounds {
        // A small puzzle is settled by the glance.
        if best
            .as_ref()
            .is_some_and(|best| entries.iter().all(|entry| entry.unseen >= best.cutoff(request.want)))
        {
            break;
        }
        let promise = |entry: &Entry| (entry.weight, entry.unseen);
        entries.sort_by_key(promise);
        for at in 0..entries.len() {
            let cutoff = best.as_ref().map_or(u64::MAX, |best| best.cutoff(request.want));
            let can_wait = best.is_some() && (has_many || entries[at].weight < u64::MAX);
            if entries[at].unseen >= cutoff || can_wait && request.watch.stopped() {
                continue;
            }
            let others = entries.iter().enumerate().filter(|&(other, _)| other != at);
            let others_bound = others.map(|(_, entry)| entry.unseen.min(entry.weight)).min()?;
            let report = |weight: u64, bound: u64| (request.report)(weight, bound.min(others_bound));
            let known = engine.search(
                board,
                entries[at].ending,
                Request { cutoff, report: &report, ..request },
                allowance,
            )?;
            entries[at].weight = entries[at].weight.min(known.weight);
            entries[at].unseen = entries[at].unseen.max(known.unseen);
            match &mut best {
                Some(best) => best.merge(known, request.want),
                None => best = Some(known),
            }
        }
    }
    Some(Known { unseen: entries.iter().map(|entry| entry.unseen).min()?, ..best? })
}
