//! The table that players learn: the bottom row seen after a chase, and the top row to press.
//!
//! Pressing a top row and chasing it down changes the bottom row alone, and by a linear function of those
//! presses. The table inverts that function.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::howell::Howell;
use crate::algebra::modulus::{Modulus, Residue};
use crate::error::{Error, ErrorExt, Result};
use crate::explain::{Chase, Edge};
use crate::puzzle::Rules;

/// A complete table has at most this many bottom rows,
const MOST_ENTRIES: u64 = 256;
/// and is made by trying at most this many top rows.
const MOST_TOP_ROWS: u64 = 1 << 20;

/// For a board that is chased down from the top: which top row to press, given what is left in the bottom
/// row, so that a second chase clears the board. That solves it, though seldom in the fewest presses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChaseTable {
    /// Whether it lists every bottom row that can be seen. If not, its entries are a basis, to be added up.
    complete: bool,
    entries: Vec<ChaseEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ChaseEntry {
    /// Each cell's state less its state in the goal.
    bottom: Vec<u8>,
    /// The presses, with a two-way button turned the shorter way.
    top: Vec<i32>,
    #[serde(skip)]
    forward: Vec<u8>,
}

impl ChaseTable {
    /// Each bottom row seen, with the top row to press. A clear bottom row is left out.
    ///
    /// States count from 0, and presses go forward: on a two-way button, one less than the number of
    /// states is one press backward.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&[u8], &[u8])> {
        self.entries.iter().map(|entry| (&entry.bottom[..], &entry.forward[..]))
    }

    /// The same, with a two-way button turned the shorter way: backward, if that is negative.
    pub fn signed_entries(&self) -> impl ExactSizeIterator<Item = (&[u8], &[i32])> {
        self.entries.iter().map(|entry| (&entry.bottom[..], &entry.top[..]))
    }

    /// Whether it lists every bottom row that a solvable board can show, each with a top row of the fewest
    /// presses.
    ///
    /// If that table would be too long, this one is a basis, whose bottom rows each start in a different
    /// column. Take the entry that starts where the row seen starts, subtract it, and repeat until nothing
    /// is left; then press all their top rows.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

/// The chase table for the goal of all 0. For any other, subtract the goal's bottom row from the one seen.
///
/// ```
/// use fliptile::{Rules, analyze};
///
/// let table = analyze::chase_table(&Rules::grid(5, 5).build()?)?;
/// assert_eq!(table.entries().len(), 7);
/// assert!(table.entries().any(|entry| entry == (&[1, 1, 0, 1, 1], &[0, 0, 1, 0, 0])));
/// # Ok::<(), fliptile::Error>(())
/// ```
///
/// # Errors
/// If the board [cannot be chased](crate::explain::can_chase) from the top, or has more than 256 columns or 65,536 cells.
pub fn chase_table(rules: &Rules) -> Result<ChaseTable> {
    if rules.is_ordered() {
        return Err(Error::invalid("these rules have no chase table, since not every press is allowed"));
    }
    let Some(chase) = Chase::new(rules, Edge::Top) else {
        return Err(Error::invalid("these rules have no chase table, since one row does not force the next")
            .with_help("a whole grid with the plus stencil has one, unless its top and bottom join"));
    };
    chase.admit_table()?;
    let (columns, modulus) = (chase.width(), Modulus::new(rules.modulus()));
    // The entry whose top row is one press: that press clears the negative of its effect.
    let single = |column: usize| {
        let bottom = chase.effect(column).into_iter().map(|change| modulus.negative(change.into()));
        Vec::from_iter(bottom.chain((0..columns).map(|at| Residue::from(at == column))))
    };
    let singles = Vec::from_iter((0..columns).map(single));

    let mut form = Howell::new(modulus);
    singles.iter().for_each(|entry| form.insert(Band::new(0, entry.clone())));
    form.reduce_upwards(&|| false);
    // The later rows have a clear bottom row: they are quiet patterns.
    let basis = Vec::from_iter(form.rows().take_while(|row| row.start < columns));
    let bottom_rows = basis.iter().fold(1u64, |rows, row| rows.saturating_mul(form.order(row).into()));
    let top_rows = u64::from(modulus.get()).saturating_pow(columns as u32);

    let costs = Costs::new(modulus, rules.is_two_way(), Vec::new());
    let (entries, complete) = if bottom_rows <= MOST_ENTRIES && top_rows <= MOST_TOP_ROWS {
        (every_entry(&singles, &costs), true)
    } else {
        (basis.iter().map(|row| row.slice(0..2 * columns)).collect(), basis.is_empty())
    };
    let bytes = |row: &[Residue]| row.iter().map(|&value| value as u8).collect();
    let entry = |both: Vec<Residue>| ChaseEntry {
        bottom: bytes(&both[..columns]),
        top: both[columns..].iter().map(|&times| costs.presses(0, times)).collect(),
        forward: bytes(&both[columns..]),
    };
    Ok(ChaseTable { entries: entries.into_iter().map(entry).collect(), complete })
}

/// Tries every top row, and keeps for each bottom row the first in reading order with the fewest presses.
fn every_entry(singles: &[Vec<Residue>], costs: &Costs) -> Vec<Vec<Residue>> {
    let columns = singles.len();
    let is_better = |entry: &[Residue], known: &[Residue]| {
        let (top, known) = (&entry[columns..], &known[columns..]);
        let rank = |&times: &Residue| costs.rank(times);
        let order = costs.sum(0, top).cmp(&costs.sum(0, known));
        order.then_with(|| top.iter().map(rank).cmp(known.iter().map(rank))).is_lt()
    };
    let count_up = |entry: &mut Vec<Residue>| {
        (0..columns).rev().any(|column| {
            costs.modulus().add_multiple(entry, &singles[column], 1);
            entry[columns + column] != 0
        })
    };
    let (mut entry, mut best) = (vec![0; 2 * columns], BTreeMap::<Vec<Residue>, Vec<Residue>>::new());
    while count_up(&mut entry) {
        if best.get(&entry[..columns]).is_none_or(|known| is_better(&entry, known)) {
            best.insert(entry[..columns].into(), entry.clone());
        }
    }
    best.remove(&vec![0; columns]);
    best.into_values().collect()
}
