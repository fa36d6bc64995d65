//! The direct summands of a coset modulo k: groups of generators that share no button with the others.

use crate::algebra::Stop;
use crate::algebra::band::Band;
use crate::algebra::costs::Costs;
use crate::algebra::modulus::Residue;
use crate::algebra::sets::Sets;
use crate::minimize::jobs::Identity;

/// The solutions base + sum c_i row_i, with 0 <= c_i < order_i, over some of the buttons.
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::minimize) struct Part {
    /// Its buttons' numbers in the whole coset, ascending.
    pub buttons: Vec<usize>,
    pub costs: Costs,
    pub base: Vec<Residue>,
    /// In Howell form.
    pub rows: Vec<Band>,
}

impl Part {
    /// How many multiples of a row count.
    pub fn order(&self, row: usize) -> usize {
        usize::from(self.costs.modulus().get() / self.rows[row].entries[0])
    }

    pub fn identify(&self, identity: &mut Identity) {
        identity.solution(&self.base, &self.costs);
        for row in &self.rows {
            identity.band(row);
        }
    }

    /// How many choices the rows in this range offer.
    pub fn choices(&self, rows: std::ops::Range<usize>) -> f64 {
        rows.map(|row| self.order(row) as f64).product()
    }
}

/// The parts, smallest first. `None` if it was stopped.
pub(super) fn split(base: &[Residue], rows: &[Band], costs: &Costs, stop: Stop) -> Option<Vec<Part>> {
    let (mut sets, mut owner) = (Sets::new(rows.len()), vec![None; base.len()]);
    for (at, row) in rows.iter().enumerate() {
        if stop() {
            return None;
        }
        let earlier = row.nonzero().filter_map(|(button, _)| owner[button].replace(at as u32));
        sets.join(earlier.map(|row| row as usize).chain([at]));
    }
    // The rows and the buttons of each set, under its least row.
    let mut members = vec![(Vec::new(), Vec::new()); rows.len()];
    rows.iter().enumerate().for_each(|(at, row)| members[sets.find(at)].0.push(row));
    for (button, row) in owner.iter().enumerate().filter_map(|(button, row)| Some((button, (*row)?))) {
        members[sets.find(row as usize)].1.push(button);
    }
    members.retain(|(rows, _)| !rows.is_empty());
    members.sort_by_key(|(rows, _)| rows.len());

    let part = |(rows, buttons): (Vec<&Band>, Vec<usize>)| {
        let restrict = |row: &Band| {
            let [first, end] =
                [row.start, row.end()].map(|edge| buttons.partition_point(|&button| button < edge));
            (!stop()).then(|| {
                Band::new(first, buttons[first..end].iter().map(|&button| row.get(button)).collect())
            })
        };
        Some(Part {
            rows: rows.into_iter().map(restrict).collect::<Option<_>>()?,
            costs: costs.select(buttons.iter().copied()),
            base: buttons.iter().map(|&button| base[button]).collect(),
            buttons,
        })
    };
    members.into_iter().map(part).collect()
}
