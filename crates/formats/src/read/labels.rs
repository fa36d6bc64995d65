//! Matches the cells of a board to a puzzle's by their names, where both have names.

use std::collections::{HashMap, HashSet};

use super::doubt::unclear;
use super::draft::Draft;
use super::table::fields::{are_counted, are_distinct};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::Board;
use crate::wording::clipped;

/// Puts a draft's cells in the order of `names`. Cells with no names go by their numbers from 1.
pub(super) fn arrange(draft: &mut Draft, names: Option<&[String]>) -> Result<()> {
    let (Some(labels), Some(board)) = (draft.labels.take(), &draft.board) else { return Ok(()) };
    // Numbers may have letters before them, as in R's `X3`.
    let prefix = labels[0].trim_end_matches(|c: char| c.is_ascii_digit());
    let own = names.map_or_else(|| (1..=labels.len()).map(|number| number.to_string()).collect(), Vec::from);
    let are_numbers = own.iter().all(|name| name.parse::<u64>().is_ok());
    let prefixed = Vec::from_iter(own.iter().map(|number| format!("{prefix}{number}")));
    let is_among_labels = || prefixed.iter().collect::<HashSet<_>>() == labels.iter().collect();
    let wanted = if are_numbers && is_among_labels() { &prefixed } else { &own };
    if !are_distinct(&labels) {
        return Err(Error::invalid("two of these cells have the same name"));
    }
    let places: HashMap<&str, usize> = labels.iter().map(String::as_str).zip(0..).collect();
    let order: Option<Vec<usize>> = wanted.iter().map(|name| places.get(&**name).copied()).collect();
    let Some(order) = order.filter(|order| order.len() == labels.len()) else {
        // A sheet's own letters and numbers name nothing, and neither do words where the puzzle has none.
        let is_number = |name: &String| name.parse::<i64>().is_ok();
        let are_unrelated = |these: &[String], those: &[String]| {
            are_counted(these)
                && is_number(&these[0]) != those.iter().all(is_number)
                && these.iter().all(|name| !those.contains(name))
        };
        let is_positional = match names {
            Some(names) => {
                are_unrelated(&labels, names) || are_unrelated(names, &labels) || names.len() != labels.len()
            }
            None => are_counted(&labels) || !labels.iter().all(is_number),
        };
        let missing = wanted.iter().find(|name| !places.contains_key(name.as_str()));
        return match missing.filter(|_| !is_positional) {
            None => Ok(()),
            Some(name) => Err(Error::invalid(format!(
                "the puzzle has a cell {:?}, but the labels here lack it",
                clipped(name)
            ))
            .with_help("label the cells as the puzzle does, in any order; or leave out the labels")),
        };
    };
    draft.ignored =
        (0..order.len()).filter(|&place| draft.ignored.binary_search(&order[place]).is_ok()).collect();
    draft.board = Some(Board::new(board.shape(), order.iter().map(|&place| board.get(place)))?);
    Ok(())
}

/// Refuses names that are numbers, beside buttons that mention cells by their numbers from 1. Labels that
/// are just those numbers put the cells in order, unless they are `fixed` in another.
pub(super) fn admit_numbers(names: &[String], fixed: bool) -> Result<()> {
    let Ok(mut numbers) = names.iter().map(|name| name.parse()).collect::<Result<Vec<usize>, _>>() else {
        return Ok(());
    };
    if !fixed {
        numbers.sort_unstable();
    }
    match numbers.into_iter().eq(1..=names.len()) {
        true => Ok(()),
        false => Err(unclear(
            "whether a button's numbers are the cells' labels or their places",
            "label the cells from 1, or with words",
        )),
    }
}
