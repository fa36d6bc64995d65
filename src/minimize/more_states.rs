//! The lightest solution with more than two states, where a button pressed twice costs two.
//!
//! The quiet patterns are walked in mixed-radix Gray order, depth first: each step adds one row of
//! their Howell form. Once no later row touches a button its presses are final, and a branch whose
//! final presses are already too many is cut. Where the whole walk would be long, the cut starts low
//! and rises, which finds light solutions early and proves a bound on the way.

use super::parts::Sets;
use super::{Depth, Found, Request, Watch};
use crate::algebra::howell::Howell;
use crate::algebra::modulus::Modulus;
use crate::algebra::simd;

/// Steps of a walk, times its buttons, that a glance may take.
const GLANCE: f64 = 1e8;

/// The choice that is returned is the presses themselves.
pub(crate) fn lightest(
    mut presses: Vec<u8>,
    quiet: &Howell,
    request: Request,
    watch: &Watch,
) -> Found<Vec<u8>> {
    let mut parts = split(&presses, quiet, watch);
    let mut weight = sum(&presses);
    let mut lower_bound =
        parts.as_ref().map_or(0, |parts| weight - parts.iter().map(|part| part.weight).sum::<u64>());
    for depth in [Depth::Glance].into_iter().chain((request.depth == Depth::Full).then_some(Depth::Full)) {
        for part in parts.iter_mut().flatten().filter(|part| part.unseen <= part.weight) {
            let Some(ceiling) = request.ceiling.checked_sub(lower_bound - part.lower_bound()) else { break };
            let others = (weight - part.weight, lower_bound - part.lower_bound());
            let effort = if depth == Depth::Glance { GLANCE } else { f64::INFINITY };
            let report = |part: &Part| watch.report(others.0 + part.weight, others.1 + part.lower_bound());
            part.search(ceiling, &mut Meter { watch, left: effort, unwatched: 0 }, &report);
            (weight, lower_bound) = (others.0 + part.weight, others.1 + part.lower_bound());
        }
    }
    for part in parts.iter().flatten() {
        part.buttons.iter().zip(&part.best).for_each(|(&button, &times)| presses[button] = times);
    }
    let settled = parts.is_some_and(|parts| parts.iter().all(|part| part.unseen > part.weight));
    Found { choice: presses, lower_bound, settled }
}

/// Rows that share no button with any other row, and those buttons.
struct Part {
    modulus: Modulus,
    /// In the order of the last row that touches each.
    buttons: Vec<usize>,
    rows: Vec<Row>,
    best: Vec<u8>,
    weight: u64,
    /// Every solution that has not been weighed, or ruled out, weighs at least this.
    unseen: u64,
}

struct Row {
    /// Where its pivot stands among the buttons. Two solutions first differ at a pivot.
    pivot: usize,
    /// How many of its multiples count.
    order: u8,
    /// The buttons that it is the last to touch.
    last_to_touch: std::ops::Range<usize>,
    /// Its entries from the first of those on; it touches none before.
    entries: Vec<u8>,
}

/// `None` if it was stopped.
fn split(presses: &[u8], quiet: &Howell, watch: &Watch) -> Option<Vec<Part>> {
    let rows: Vec<(usize, &[u8])> = quiet.rows_from(0).collect();
    let (mut sets, mut last_row) = (Sets::new(rows.len()), vec![None; presses.len()]);
    for (at, (_, row)) in rows.iter().enumerate() {
        (!watch.stopped()).then_some(())?;
        let touched = last_row.iter_mut().zip(*row).filter(|(_, entry)| **entry != 0);
        sets.join(
            [at].into_iter()
                .chain(touched.filter_map(|(last, _)| last.replace(at as u32)).map(|at| at as usize)),
        );
    }
    let (mut owned, mut members) = (vec![Vec::new(); rows.len()], vec![Vec::new(); rows.len()]);
    (0..presses.len())
        .for_each(|button| last_row[button].into_iter().for_each(|row| owned[row as usize].push(button)));
    (0..rows.len()).for_each(|row| members[sets.find(row)].push(row));
    members.retain(|members| !members.is_empty());
    members.sort_unstable_by_key(Vec::len);

    let part = |members: &Vec<usize>| {
        let buttons: Vec<usize> = members.iter().flat_map(|&row| &owned[row]).copied().collect();
        let mut end = 0;
        let row = |&at: &usize| {
            let ((pivot, row), start) = (rows[at], end);
            end += owned[at].len();
            (!watch.stopped()).then(|| Row {
                pivot: buttons.iter().position(|&button| button == pivot).expect("a row touches its pivot"),
                order: quiet.modulus().get() / row[pivot],
                last_to_touch: start..end,
                entries: buttons[start..].iter().map(|&button| row[button]).collect(),
            })
        };
        let rows = members.iter().map(row).collect::<Option<_>>()?;
        let best: Vec<u8> = buttons.iter().map(|&button| presses[button]).collect();
        Some(Part { modulus: quiet.modulus(), buttons, rows, weight: sum(&best), best, unseen: 0 })
    };
    members.iter().map(part).collect()
}

/// Counts work, and now and then asks whether to stop.
struct Meter<'a> {
    watch: &'a Watch<'a>,
    left: f64,
    unwatched: usize,
}

impl Meter<'_> {
    #[inline(always)]
    fn spend(&mut self, buttons: usize) -> Option<()> {
        self.unwatched += buttons + 64;
        if self.unwatched < 1 << 18 {
            return Some(());
        }
        self.left -= std::mem::take(&mut self.unwatched) as f64;
        (self.left > 0.0 && !self.watch.stopped()).then_some(())
    }
}

impl Part {
    fn lower_bound(&self) -> u64 {
        self.weight.min(self.unseen)
    }

    /// `None` if it was stopped, or the effort ran out.
    fn search(&mut self, ceiling: u64, meter: &mut Meter, report: &dyn Fn(&Self)) -> Option<()> {
        (!meter.watch.stopped()).then_some(())?;
        let solutions: f64 = self.rows.iter().map(|row| f64::from(row.order)).product();
        let (mut steps, mut rise) = (4.0, 0);
        if solutions > 64.0 * steps {
            self.descend(meter)?;
        }
        while self.unseen <= self.weight.min(ceiling) {
            let cut = if solutions > 16.0 * steps { ceiling.min(self.unseen + rise) } else { ceiling };
            let (taken, lightest_cut) = simd::widened(
                #[inline(always)]
                || self.walk(cut, meter, report),
            )?;
            // Each round should cost at least twice the last, or repeating the early ones would add up.
            rise = if taken < 2.0 * steps { (2 * rise + 1).min(self.weight) } else { rise };
            (steps, self.unseen) = (taken, lightest_cut.min(self.weight + 1));
            report(self);
        }
        Some(())
    }

    /// Adds multiples of single rows for as long as that helps.
    fn descend(&mut self, meter: &mut Meter) -> Option<()> {
        loop {
            let before = self.weight;
            for at in 0..self.rows.len() {
                let mut presses = self.best.clone();
                for _ in 1..self.modulus.get() {
                    meter.spend(4 * presses.len())?;
                    self.add(at, &mut presses);
                    self.offer(sum(&presses), &presses);
                }
            }
            if self.weight == before {
                return Some(());
            }
        }
    }

    /// Offers every solution that weighs no more than `cut` and the best. Returns the steps taken, and
    /// a bound on the weight of the branches that were cut.
    ///
    /// Nothing is ever undone. Wherever the later rows were left, their multiples cover the same
    /// solutions, and so do a row's own after a full round, by the Howell property.
    #[inline(always)]
    fn walk(&mut self, cut: u64, meter: &mut Meter, report: &dyn Fn(&Self)) -> Option<(f64, u64)> {
        let mut presses = self.best.clone();
        let (mut steps, mut lightest_cut) = (0u64, u64::MAX);
        // For each row on the path, the multiples still to try, and the final presses before its own.
        let mut path = vec![(self.rows[0].order, 0)];
        while let Some((left, before)) = path.last_mut() {
            let (before, Some(fewer)) = (*before, left.checked_sub(1)) else {
                path.pop();
                continue;
            };
            *left = fewer;
            let at = path.len() - 1;
            self.add(at, &mut presses);
            meter.spend(self.rows[at].entries.len())?;
            steps += 1;
            let weight = before + sum(&presses[self.rows[at].last_to_touch.clone()]);
            match self.rows.get(at + 1).map(|next| next.order) {
                Some(order) if weight <= cut.min(self.weight) => path.push((order, weight)),
                Some(_) => lightest_cut = lightest_cut.min(weight),
                None if self.offer(weight, &presses) => report(self),
                None => {}
            }
        }
        Some((steps as f64, lightest_cut))
    }

    #[inline(always)]
    fn add(&self, row: usize, presses: &mut [u8]) {
        let (row, modulus) = (&self.rows[row], self.modulus);
        let touched = presses[row.last_to_touch.start..].iter_mut().zip(&row.entries);
        touched.for_each(|(times, &entry)| *times = modulus.add(*times, entry));
    }

    /// Keeps the presses if they are the best so far, and says whether they were.
    #[inline(always)]
    fn offer(&mut self, weight: u64, presses: &[u8]) -> bool {
        let pivots = || self.rows.iter().map(|row| row.pivot);
        let order = || pivots().map(|at| presses[at]).cmp(pivots().map(|at| self.best[at]));
        let is_better = weight.cmp(&self.weight).then_with(order).is_lt();
        if is_better {
            self.weight = weight;
            self.best.copy_from_slice(presses);
        }
        is_better
    }
}

#[inline(always)]
fn sum(presses: &[u8]) -> u64 {
    // The limit on buttons keeps this within 32 bits, which vectorise better.
    presses.iter().map(|&times| u32::from(times)).sum::<u32>().into()
}
