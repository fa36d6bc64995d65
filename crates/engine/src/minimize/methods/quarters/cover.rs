//! One diagonal as a stage of jobs: for each pair of quarters, the cheapest way to cover its cells.
//!
//! Let a choice of depth D or more have its deepest pair (a, b) in a cell. Its other two depths add up
//! to at least D - a - b, and neither is above b. That gives three ways to find it:
//!
//! - weigh every pair;
//! - join with each of the other quarters, from depth (D - a - b) / 2, which one of them reaches;
//! - join with just one of them, from depth D - a - 2b, which both reach.

use super::cells::{Cell, Diagonal};
use super::direct;
use super::join::{Join, MOST_BUCKET_BITS};
use super::list::{Lists, Slice};
use super::pairing::{Pairing, Weigher};
#[cfg(feature = "cluster")]
use crate::minimize::jobs::messages::{Method, StageSpec};
use crate::minimize::jobs::{Identity, Stage, Worker};

/// Nanoseconds of the shortest job that is worth setting up, and of the longest that should be risked.
const SHORTEST_JOB: f64 = 5e5;
const LONGEST_JOB: f64 = 4e9;
/// A job should be this many times as long as the preparation that it repeats.
const JOB_OVER_PREPARATION: f64 = 24.0;
/// Keys or lifts that a job may hold from its own part of a list, at up to 16 bytes each.
const JOB_ENTRIES: f64 = 8e6;
/// Values that a join may hold from its cells, at 12 bytes each.
const CELL_ENTRIES: f64 = if cfg!(test) { 2e4 } else { 1.6e7 };
/// Nanoseconds to pass over a value that is in another part.
const SKIP_COST: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    Direct,
    TwoJoins,
    OneJoin,
}

/// What tests force, where it is possible, in place of what is cheapest.
#[derive(Clone, Copy, Default)]
pub(super) struct Forced {
    pub way: Option<Way>,
    pub bucket_bits: Option<u32>,
    pub parts: Option<u64>,
}

/// Some cells of one pair of quarters, to be joined or else weighed directly.
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Task {
    cells: Vec<Cell>,
    join: Option<Join>,
    parts: u64,
    nanoseconds: f64,
}

/// The tasks that between them cover a diagonal's cells.
pub(super) struct Cover<'a> {
    pairing: &'a Pairing<'a>,
    lists: &'a Lists<'a>,
    forced: Forced,
    /// Those with the longest jobs first, so that the threads end together.
    tasks: Vec<Task>,
}

impl<'a> Cover<'a> {
    /// Finds each choice of the `needed` depth or more whose deepest pair is in the diagonal.
    pub fn new(
        pairing: &'a Pairing,
        lists: &'a Lists,
        diagonal: &Diagonal,
        needed: i64,
        forced: Forced,
    ) -> Self {
        let mut cover = Self { pairing, lists, forced, tasks: Vec::new() };
        let mut cells = Vec::from_iter(diagonal.cells.iter().filter_map(|cell| cell.trimmed(needed)));
        let entries = |cell: &Cell| cell.sides.iter().map(|&side| lists.count(side)).sum::<u64>();
        cells.sort_by_cached_key(|cell| (cell.pair, entries(cell)));
        for mut cells in cells.chunk_by(|a, b| a.pair == b.pair) {
            // Cells that are too large to hold together are planned apart.
            while !cells.is_empty() {
                let held = cells.iter().scan(0, |held, cell| {
                    *held += entries(cell);
                    Some(*held as f64)
                });
                let (together, rest) =
                    cells.split_at(held.take_while(|&held| held <= CELL_ENTRIES).count().max(1));
                let tasks = cover.cheapest(together, needed);
                cover.tasks.extend(tasks);
                cells = rest;
            }
        }
        let job_time = |task: &Task| task.nanoseconds / task.parts as f64;
        cover.tasks.sort_by(|a, b| job_time(b).total_cmp(&job_time(a)));
        cover
    }

    #[cfg(feature = "cluster")]
    pub fn with_tasks(pairing: &'a Pairing, lists: &'a Lists, tasks: Vec<Task>) -> Self {
        Self { pairing, lists, forced: Forced::default(), tasks }
    }

    fn cheapest(&self, cells: &[Cell], needed: i64) -> Vec<Task> {
        let total = |tasks: &[Task]| tasks.iter().map(|task| task.nanoseconds).sum::<f64>();
        let sizes = cells.iter().map(|cell| {
            cell.short_and_long(self.lists).map(|side| self.lists.count(cell.sides[side]) as f64)
        });
        let sizes = Vec::from_iter(sizes);
        let direct = Vec::from_iter(cells.iter().zip(&sizes).map(|(&cell, &size)| self.direct(cell, size)));

        let join = |quarter: usize, least: i64| {
            self.join(cells, &sizes, Slice { quarter, least, most: i64::MAX, has_images: true })
        };
        let for_either =
            cells.iter().map(|cell| (needed - cell.sum() + 1).div_euclid(2)).fold(i64::MAX, i64::min);
        let for_both = cells.iter().map(|cell| needed - cell.sum() - cell.second()).fold(i64::MAX, i64::min);
        let [third, fourth] = self.pairing.pairs[cells[0].pair].others;
        let joins = [
            (Way::TwoJoins, vec![(third, for_either), (fourth, for_either)]),
            (Way::OneJoin, vec![(third, for_both)]),
            (Way::OneJoin, vec![(fourth, for_both)]),
        ];
        let is_worth_planning = self.forced.way.is_some() || total(&direct) > Join::LEAST_COST;
        let joins = joins.into_iter().filter(|_| is_worth_planning).filter_map(|(way, thirds)| {
            Some((
                way,
                thirds
                    .into_iter()
                    .map(|(quarter, least)| join(quarter, least))
                    .collect::<Option<Vec<_>>>()?,
            ))
        });
        let rank =
            |(way, tasks): &(Way, Vec<Task>)| if Some(*way) == self.forced.way { 0.0 } else { total(tasks) };
        joins.fold((Way::Direct, direct), |best, next| if rank(&next) < rank(&best) { next } else { best }).1
    }

    fn direct(&self, cell: Cell, [short, long]: [f64; 2]) -> Task {
        let pair = &self.pairing.pairs[cell.pair];
        let nanoseconds = direct::cost(self.pairing, pair, [short, long]);
        let preparing = direct::cost(self.pairing, pair, [short, 0.0]) + long * SKIP_COST;
        let parts = self.parts(preparing, nanoseconds, long);
        Task { cells: vec![cell], join: None, parts, nanoseconds: nanoseconds + parts as f64 * preparing }
    }

    /// `None` if the list does not reach so low, or the cells are too large to hold.
    fn join(&self, cells: &[Cell], sizes: &[[f64; 2]], third: Slice) -> Option<Task> {
        if third.least < self.lists.cut || sizes.as_flattened().iter().sum::<f64>() > CELL_ENTRIES {
            return None;
        }
        let third = Slice { most: cells.iter().map(|cell| cell.second()).max()?, ..third };
        let (pair, thirds) = (&self.pairing.pairs[cells[0].pair], self.lists.count(third) as f64);
        let options = (0..=MOST_BUCKET_BITS)
            .filter(|&bits| self.forced.bucket_bits.is_none_or(|forced| forced == bits));
        let options = options.map(|bucket_bits| {
            let join = Join { third, bucket_bits };
            let cost = join.cost(self.pairing, pair, sizes, thirds);
            let parts = self.parts(cost.preparing, cost.probing, thirds).min(1 << bucket_bits);
            (cost.probing + parts as f64 * cost.preparing, join, parts)
        });
        let (nanoseconds, join, parts) = options.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Task { cells: cells.into(), join: Some(join), parts, nanoseconds })
    }

    /// A job's task, and which part of it the job is.
    fn task_of(&self, mut job: u64) -> (&Task, u64) {
        for task in &self.tasks {
            match job.checked_sub(task.parts) {
                Some(later) => job = later,
                None => return (task, job),
            }
        }
        unreachable!("each number has a job")
    }

    /// Into how many jobs to cut some work, which shares out so many entries.
    fn parts(&self, preparing: f64, nanoseconds: f64, entries: f64) -> u64 {
        let job = (JOB_OVER_PREPARATION * preparing).clamp(SHORTEST_JOB, LONGEST_JOB);
        self.forced
            .parts
            .unwrap_or((nanoseconds / job).max(entries / JOB_ENTRIES).ceil() as u64)
            .clamp(1, u32::MAX.into())
    }
}

impl Stage for Cover<'_> {
    fn identify(&self, identity: &mut Identity) {
        self.lists.split.identify(identity.bytes(b"pairs of quarters"));
        for Task { cells, join, parts, .. } in &self.tasks {
            identity.numbers([*parts, cells.len() as u64]).numbers(join.map(|join| join.bucket_bits));
            for slice in cells.iter().flat_map(|cell| cell.sides).chain(join.map(|join| join.third)) {
                identity.numbers([slice.quarter as i64, slice.least, slice.most, slice.has_images.into()]);
            }
        }
    }

    fn jobs(&self) -> u64 {
        self.tasks.iter().map(|task| task.parts).sum()
    }

    fn nanoseconds(&self) -> f64 {
        self.tasks.iter().map(|task| task.nanoseconds).sum()
    }

    fn nanoseconds_of(&self, job: u64) -> f64 {
        let (task, _) = self.task_of(job);
        task.nanoseconds / task.parts as f64
    }

    fn run(&self, job: u64, worker: Worker) -> Vec<u8> {
        let (task, part) = self.task_of(job);
        let (mut weigher, part) = (Weigher::new(self.pairing, worker), [part, task.parts]);
        match task.join {
            Some(join) => join.run(self.pairing, self.lists, &task.cells, part, worker, &mut weigher),
            None => direct::weigh(self.pairing, self.lists, task.cells[0], part, worker, &mut weigher),
        };
        weigher.into_bytes()
    }

    #[cfg(feature = "cluster")]
    fn spec(&self) -> StageSpec<'_> {
        StageSpec::new(Method::PairsOfQuarters, &(self.lists.split.whole, self.lists.cut), &self.tasks)
            .with_findings(|bytes| self.lists.write(bytes))
    }
}
