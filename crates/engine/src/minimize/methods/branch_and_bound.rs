//! Branch and bound over a coset modulo k, with iterative deepening.
//!
//! The solutions are walked depth first, in mixed-radix Gray order: each step adds one row of the Howell form.
//! Once no later row touches a button its value is final, and a branch whose final buttons already cost more
//! than the *cut* is dropped. Where the whole walk would be long, the cut starts low and rises. That finds
//! light solutions early, and each round proves a bound: the lightest branch that it dropped.

use std::ops::Range;

use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::simd;
use crate::minimize::jobs::Bookmark;
use crate::minimize::modular::Part;
use crate::minimize::positions::{self, Ranks};
use crate::minimize::schedule::Unfinished;
use crate::minimize::standing::Standing;

/// Measured, with AVX2: one step's bookkeeping, and its addition and sum for each button.
const PER_STEP: f64 = 14.0;
const PER_BUTTON: f64 = 0.12;
/// Nanoseconds between two looks at the watch.
const WATCH_EVERY: f64 = 5e4;
/// Nanoseconds between two bookmarks.
const SAVE_EVERY: f64 = if cfg!(test) { 1e5 } else { 3e9 };
/// A round with a cut is worth its while if the whole walk is this many times as long as the last round.
const DEEPEN_ABOVE: f64 = 16.0;
/// A walk of fewer solutions is not worth a local search first.
const DESCEND_ABOVE: f64 = 256.0;

/// If nothing is ever dropped.
pub(in crate::minimize) fn nanoseconds(part: &Part) -> f64 {
    let last = part.rows.last().map_or(0, |row| row.entries.len());
    part.choices(0..part.rows.len()) * (PER_STEP + PER_BUTTON * last as f64)
}

/// Searches for at most `effort` nanoseconds.
pub(in crate::minimize) fn search(
    part: &Part,
    standing: &Standing<Ranks>,
    effort: f64,
) -> Result<(), Unfinished> {
    let setting_up = (part.rows.len() * part.buttons.len()) as f64;
    let left = effort - setting_up;
    if left <= WATCH_EVERY {
        return Err(Unfinished::OutOfTime);
    }
    let walk = Walk::new(part, standing).ok_or(Unfinished::Stopped)?;
    let mut meter = Meter { standing, left, unwatched: 0.0, unsaved: 0.0 };
    let solutions = part.choices(0..part.rows.len());
    let bookmark = Bookmark::new(standing, |identity| part.identify(identity.bytes(b"walk modulo k")));
    let mut resumed =
        bookmark.as_ref().and_then(Bookmark::restore).map(|place| Round::from_words(&place, part));
    if solutions > DESCEND_ABOVE && resumed.is_none() {
        walk.descend(&mut meter)?;
    }
    let (mut steps, mut rise) = (4, 0);
    while !standing.is_settled() {
        let (unseen, weight) = standing.inspect(|known| (known.unseen, known.weight));
        let mut round = resumed.take().unwrap_or_else(|| Round {
            cut: if solutions > DEEPEN_ABOVE * steps as f64 { unseen + rise } else { u64::MAX },
            rise,
            steps_before: steps,
            steps: 0,
            lightest_dropped: u64::MAX,
            values: walk.incumbent().1,
            path: vec![(walk.rows[0].order, 0)],
        });
        while !round.path.is_empty() {
            let went_on = simd::widened(
                #[inline(always)]
                || walk.advance(&mut round, &mut meter),
            );
            bookmark.iter().for_each(|bookmark| bookmark.save(&round.to_words()));
            meter.unsaved = 0.0;
            went_on?;
        }
        standing.seen_below(round.lightest_dropped);
        // Each round should cost at least twice the last, or repeating the early ones would add up.
        rise =
            if round.steps < 2 * round.steps_before { (2 * round.rise + 1).min(weight) } else { round.rise };
        steps = round.steps;
    }
    Ok(())
}

/// Where one round of the deepening stands.
struct Round {
    cut: u64,
    /// How far that is above the bound of the last round, and how many steps that one took.
    rise: u64,
    steps_before: u64,
    steps: u64,
    /// The weight of the lightest branch that was dropped.
    lightest_dropped: u64,
    values: Vec<Residue>,
    /// For each row on the path, the multiples still to try, and the cost of the final buttons before its own.
    path: Vec<(usize, u64)>,
}

impl Round {
    fn to_words(&self) -> Vec<u64> {
        let mut words = vec![self.cut, self.rise, self.steps_before, self.steps, self.lightest_dropped];
        words.extend(self.values.iter().map(|&value| u64::from(value)));
        words.extend(self.path.iter().flat_map(|&(left, before)| [left as u64, before]));
        words
    }

    fn from_words(words: &[u64], part: &Part) -> Self {
        let (&[cut, rise, steps_before, steps, lightest_dropped], rest) =
            words.split_first_chunk().expect("a place is whole");
        let (values, path) = rest.split_at(part.buttons.len());
        let values = values.iter().map(|&value| value as Residue).collect();
        let path = path.as_chunks().0.iter().map(|&[left, before]| (left as usize, before)).collect();
        Self { cut, rise, steps_before, steps, lightest_dropped, values, path }
    }
}

/// A part with its buttons sorted by the last row that touches each.
struct Walk<'a> {
    standing: &'a Standing<'a, Ranks>,
    /// The part's number for each button.
    buttons: Vec<usize>,
    costs: Costs,
    rows: Vec<Row>,
}

struct Row {
    order: usize,
    /// The buttons that it is the last to touch.
    last_to_touch: Range<usize>,
    /// Its entries from the first of those on; it touches none before.
    entries: Vec<Residue>,
}

/// Counts work, and now and then asks whether to stop.
struct Meter<'a> {
    standing: &'a Standing<'a, Ranks>,
    left: f64,
    unwatched: f64,
    unsaved: f64,
}

impl Meter<'_> {
    #[inline(always)]
    fn step(&mut self, buttons: usize) -> Result<(), Unfinished> {
        self.unwatched += PER_STEP + PER_BUTTON * buttons as f64;
        if self.unwatched < WATCH_EVERY {
            return Ok(());
        }
        self.unsaved += self.unwatched;
        self.left -= std::mem::take(&mut self.unwatched);
        if self.left <= 0.0 {
            return Err(Unfinished::OutOfTime);
        }
        if self.standing.watch.stopped() { Err(Unfinished::Stopped) } else { Ok(()) }
    }
}

impl<'a> Walk<'a> {
    /// `None` if it was stopped.
    fn new(part: &Part, standing: &'a Standing<'a, Ranks>) -> Option<Self> {
        let mut last_row = vec![0; part.buttons.len()];
        for (at, row) in part.rows.iter().enumerate() {
            row.nonzero().for_each(|(button, _)| last_row[button] = at);
        }
        let mut buttons = Vec::from_iter(0..part.buttons.len());
        buttons.sort_by_key(|&button| last_row[button]);
        let row = |at: usize| {
            let [start, end] =
                [at, at + 1].map(|row| buttons.partition_point(|&button| last_row[button] < row));
            let entries = buttons[start..].iter().map(|&button| part.rows[at].get(button)).collect();
            (!standing.watch.stopped()).then_some(Row {
                order: part.order(at),
                last_to_touch: start..end,
                entries,
            })
        };
        let rows = (0..part.rows.len()).map(row).collect::<Option<_>>()?;
        Some(Self { standing, costs: part.costs.select(buttons.iter().copied()), buttons, rows })
    }

    /// The incumbent's weight and values.
    fn incumbent(&self) -> (u64, Vec<Residue>) {
        let value = |ranks: &Ranks, button: usize| self.costs.value_of_rank(ranks[button]);
        self.standing
            .inspect(|known| (known.weight, self.buttons.iter().map(|&at| value(&known.best, at)).collect()))
    }

    /// Local search: adds multiples of single rows to the incumbent for as long as that helps.
    fn descend(&self, meter: &mut Meter) -> Result<(), Unfinished> {
        let (mut weight, mut best) = self.incumbent();
        loop {
            let before = weight;
            for row in &self.rows {
                let mut values = best.clone();
                for _ in 1..self.costs.modulus().get() {
                    meter.step(4 * values.len())?;
                    self.add(row, &mut values);
                    let tried = self.costs.sum(0, &values);
                    if tried < weight {
                        self.offer(tried, &values);
                        (weight, best) = (tried, values.clone());
                    }
                }
            }
            if weight == before {
                return Ok(());
            }
        }
    }

    /// Offers every solution within both `cut` and the limit, until the round ends or a bookmark is due.
    /// It fails if the meter says to stop. The round can go on from wherever it is left.
    ///
    /// Nothing is ever undone. Wherever the later rows were left, their multiples cover the same
    /// solutions, and so do a row's own after a full turn, by the Howell property.
    #[inline(always)]
    fn advance(&self, round: &mut Round, meter: &mut Meter) -> Result<(), Unfinished> {
        let Round { cut, steps, lightest_dropped, values, path, .. } = round;
        while meter.unsaved < SAVE_EVERY
            && let Some((left, before)) = path.last_mut()
        {
            let (before, Some(fewer)) = (*before, left.checked_sub(1)) else {
                path.pop();
                continue;
            };
            *left = fewer;
            let row = &self.rows[path.len() - 1];
            self.add(row, values);
            *steps += 1;
            let weight = before + self.costs.sum(row.last_to_touch.start, &values[row.last_to_touch.clone()]);
            let is_wanted = weight < self.standing.cutoff();
            match self.rows.get(path.len()) {
                Some(next) if is_wanted && weight <= *cut => path.push((next.order, weight)),
                Some(_) => *lightest_dropped = weight.min(*lightest_dropped),
                None if is_wanted => self.offer(weight, values),
                None => {}
            }
            meter.step(row.entries.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&self, row: &Row, values: &mut [Residue]) {
        let modulus = self.costs.modulus();
        for (value, &entry) in values[row.last_to_touch.start..].iter_mut().zip(&row.entries) {
            *value = modulus.add(*value, entry);
        }
    }

    #[cold]
    fn offer(&self, weight: u64, values: &[Residue]) {
        let mut in_order = vec![0; values.len()];
        self.buttons.iter().zip(values).for_each(|(&button, &value)| in_order[button] = value);
        self.standing.submit(weight, positions::ranks(&self.costs, in_order));
    }
}
