//! Plans the joins, in the minimum-degree order, or if that makes large tables, in the best of some minimum-fill orders.
//!
//! A *variable* is what a table's entries differ in: how far a cell has been turned, or else the presses of a wide
//! button. Such a button is cut into a leaf for each of its cells, and the leaves must agree. So a vertex of any
//! degree costs a tree nothing.
//!
//! Each variable has one *field* of an entry's key for as long as it lives, which no variable beside it has.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::Range;

use super::degrees::{Hypergraph, Queue};
use super::fill;
use super::subsystem::Subsystem;
use crate::algebra::Stop;
use crate::algebra::sparse::Sparse;
use crate::limits;

/// A button is wide if its cells can be turned in more ways than this.
const WIDE: f64 = 64.0;
/// A graph of treewidth w has fewer than w edges for each node. No system with more wires is worth ordering.
const WIRES_PER_NODE: usize = 12;
/// Measured, in nanoseconds: ordering and tracing one join, and trying one pair of entries, with two states or more.
const PER_JOIN: f64 = 200.0;
const PER_PAIR: [f64; 2] = [2.0, 5.0];
/// Measured, in nanoseconds: planning in one minimum-fill order, for each wire.
const FILL_PER_WIRE: f64 = if cfg!(test) { 1.0 } else { 300.0 };
/// Such orders are tried until that has taken this share of the best plan's time, or there have been so many.
const SHARE_FOR_FILL: f64 = 0.2;
const MOST_ATTEMPTS: u32 = 16;
/// Measured: the pairs that a join tries for each entry that it makes, if it takes the lightest first.
const PAIRS_BY_WEIGHT: f64 = if cfg!(test) { 2.0 } else { 16.0 };
/// Measured: a pair takes so many times as long once the table that it makes is larger than this.
const OUT_OF_CACHE: f64 = 4.0;
const CACHED_ENTRIES: f64 = 32_768.0;
/// No larger table is made, since a pass over it is the longest that a search goes without asking whether to stop.
const MOST_ENTRIES: f64 = 4_194_304.0;
/// A table with more variables is too large, unless it reaches hardly any of their values.
const MOST_FIELDS: u32 = 32;
/// Of an entry, and of its share of the hash table and the traceback.
const BYTES_PER_ENTRY: f64 = 24.0;
/// Variables that are eliminated between two questions whether to stop.
const RUN: usize = 1 << 10;
/// The table of no buttons, which has one entry.
pub(super) const UNIT: usize = 0;

/// The tables are numbered: the unit, then the leaves, then the joins.
pub(super) struct Forest {
    pub leaves: Vec<Leaf>,
    pub joins: Vec<Join>,
    /// The first bit of each variable's field. The cells come first, and then the buttons.
    pub shifts: Vec<u8>,
    /// The bits of a field: with more than two states, one more than a residue needs, for the carry of a sum.
    pub field_bits: u32,
    pub per_pair: f64,
    pub nanoseconds: f64,
}

pub(super) struct Leaf {
    pub button: u32,
    /// Which entries of the button's row. A wide button's cost is on a leaf that has none.
    pub wires: Range<u32>,
    pub is_wide: bool,
}

impl Leaf {
    /// Just one of a button's leaves has.
    pub fn has_cost(&self) -> bool {
        !self.is_wide || self.wires.is_empty()
    }
}

pub(super) struct Join {
    pub sides: [u32; 2],
    /// The variable that no other table has any more.
    pub closes: Option<u32>,
    /// No more entries than this come of it.
    pub most_entries: u32,
    /// Whether it is large enough to sort its sides by weight. Neither is then a leaf, whose order means something.
    pub is_by_weight: bool,
}

impl Forest {
    pub fn new(system: &Subsystem, allowance: f64, stop: Stop) -> Option<Self> {
        let (matrix, k) = (&system.matrix, system.costs.modulus().get());
        let buttons = matrix.rows() as f64;
        if is_too_dense(matrix) || PER_JOIN * buttons > allowance || !fits(buttons * f64::from(k)) {
            return None;
        }
        let mut best = Self::in_order(system, None, allowance, stop);
        let (per_attempt, graph) = (FILL_PER_WIRE * matrix.entries() as f64, OnceCell::new());
        for attempt in 0..MOST_ATTEMPTS {
            let to_beat = best.as_ref().map_or(allowance, |best| best.nanoseconds);
            let to_gain = to_beat - PER_JOIN * buttons;
            if f64::from(attempt + 1) * per_attempt > SHARE_FOR_FILL * to_gain {
                break;
            }
            let graph = graph.get_or_init(|| fill::Graph::new(&mut leaves(matrix, k).1));
            let Some(order) = graph.clone().and_then(|graph| graph.order(attempt, fields(k), stop)) else {
                break;
            };
            best = Self::in_order(system, Some(&order), to_beat, stop).or(best);
        }
        best
    }

    /// Eliminates the variables in this order, or else by minimum degree.
    fn in_order(system: &Subsystem, order: Option<&[u32]>, allowance: f64, stop: Stop) -> Option<Self> {
        let (matrix, k) = (&system.matrix, system.costs.modulus().get());
        let (variables, field_bits, fields) = (matrix.columns() + matrix.rows(), field_bits(k), fields(k));
        let per_pair = PER_PAIR[usize::from(k > 2)];
        let most_entries = Vec::from_iter((0..=fields).map(|scope| f64::from(k).powi(scope as i32)));
        let (leaves, mut graph) = leaves(matrix, k);
        let mut queue = order.is_none().then(|| Queue::new(&graph, fields));
        let mut order = order.unwrap_or_default().iter().map(|&variable| variable as usize);
        let (mut joins, mut steps) = (Vec::with_capacity(leaves.len()), Vec::new());
        let (mut pairs, mut entries) = (0.0, leaves.len() as f64 * f64::from(k));
        let (mut bucket, mut scope) = (Vec::new(), Vec::new());
        while let Some(variable) = match &mut queue {
            Some(queue) => queue.pop(&mut graph, &mut bucket, &mut scope),
            None => order.next().inspect(|&variable| graph.gather(variable, &mut bucket, &mut scope)),
        } {
            // The largest first, so that a leaf costs two passes over it, and not a pass for each of many entries.
            bucket.sort_unstable_by_key(|&table| Reverse(graph.tables[table].entries));
            bucket.extend((bucket.len() == 1).then_some(UNIT));
            let mut joined = bucket[0];
            for (at, &other) in bucket.iter().enumerate().skip(1) {
                let is_last = at + 1 == bucket.len();
                let product =
                    f64::from(graph.tables[joined].entries) * f64::from(graph.tables[other].entries);
                let size = product.min(most_entries[scope.len() + usize::from(!is_last)]);
                if size > MOST_ENTRIES {
                    return None;
                }
                let is_by_weight = product > PAIRS_BY_WEIGHT * size && joined.min(other) > leaves.len();
                let slowness = if size > CACHED_ENTRIES { OUT_OF_CACHE } else { 1.0 };
                pairs += slowness * if is_by_weight { PAIRS_BY_WEIGHT * size } else { product };
                entries += size;
                joins.push(Join {
                    is_by_weight,
                    sides: [joined as u32, other as u32],
                    closes: is_last.then_some(variable as u32),
                    most_entries: size as u32,
                });
                joined = graph.add(if is_last { &scope } else { &[] }, size);
            }
            bucket.iter().for_each(|&table| graph.tables[table].is_live = false);
            steps.push((variable, joined));
            let is_too_slow = PER_JOIN * leaves.len() as f64 + per_pair * pairs > allowance;
            if is_too_slow || !fits(entries) || steps.len().is_multiple_of(RUN) && stop() {
                return None;
            }
        }
        let nanoseconds = PER_JOIN * leaves.len() as f64 + per_pair * pairs;
        // A vector that doubles takes three times its room for a moment.
        (queue.is_none_or(|queue| queue.is_done())
            && limits::afford((3.0 * BYTES_PER_ENTRY * entries) as u64).is_ok())
        .then(|| {
            // A variable's neighbours are eliminated after it, so going backwards they have their fields already.
            let mut shifts = vec![0u8; variables];
            for &(variable, table) in steps.iter().rev() {
                let scope = graph.scope(table).iter();
                let taken = scope.fold(0u64, |taken, &other| taken | 1 << shifts[other as usize]);
                let mut free = (0..).step_by(field_bits as usize).filter(|shift| taken >> shift & 1 == 0);
                shifts[variable] = free.next().expect("a bucket has no more variables than fields");
            }
            Self { leaves, joins, shifts, field_bits, per_pair, nanoseconds }
        })
    }

    /// The number of the first join's table.
    pub fn first_join(&self) -> usize {
        1 + self.leaves.len()
    }
}

/// Whether a system is too wide for any order. `matrix` has a row for each button.
pub(in crate::minimize) fn is_too_dense(matrix: &Sparse) -> bool {
    matrix.entries() > WIRES_PER_NODE * (matrix.rows() + matrix.columns())
}

fn field_bits(k: u16) -> u32 {
    if k == 2 { 1 } else { 2 + (k - 1).ilog2() }
}

/// How many a key has.
fn fields(k: u16) -> usize {
    (u64::BITS / field_bits(k)).min(MOST_FIELDS) as usize
}

fn fits(entries: f64) -> bool {
    BYTES_PER_ENTRY * entries <= limits::TABLE_BYTES as f64
}

/// The leaves, and a graph that has their tables.
fn leaves(matrix: &Sparse, k: u16) -> (Vec<Leaf>, Hypergraph) {
    let (cells, most_cells) = (matrix.columns(), WIDE.log(k.into()).round().max(2.0) as usize);
    let (mut leaves, mut scope) = (Vec::with_capacity(matrix.rows()), Vec::new());
    let mut graph = Hypergraph::new(cells + matrix.rows(), matrix.entries());
    graph.add(&[], 1.0);
    for button in 0..matrix.rows() {
        scope.clear();
        scope.extend(matrix.support(button).map(|cell| cell as u32));
        let (is_wide, variable) = (scope.len() > most_cells, (cells + button) as u32);
        let mut add = |scope: &[u32], wires: Range<u32>| {
            graph.add(scope, k.into());
            leaves.push(Leaf { button: button as u32, wires, is_wide });
        };
        if is_wide {
            add(&[variable], 0..0);
            scope.iter().zip(0..).for_each(|(&cell, wire)| add(&[cell, variable], wire..wire + 1));
        } else {
            add(&scope, 0..scope.len() as u32);
        }
    }
    (leaves, graph)
}
