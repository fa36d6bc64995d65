//! What stands above the edges: titles, and a heading that tells which columns hold the ends.

use super::syntax::{self, Columns, Syntax};
use crate::error::{Error, ErrorExt, Result};
use crate::read::table::Row;
use crate::read::table::fields::{self, Fields, are_counted, filled};
use crate::read::table::head::{self, Fit};
use crate::read::table::numbers::{Numeric, number};

/// What spreadsheets and data frames write above the two ends, in lower case and without `_` or spaces.
const ENDS: [(&str, &str); 14] = [
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("start", "end"),
    ("parent", "child"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("id1", "id2"),
    ("u", "v"),
    ("v1", "v2"),
    ("x1", "x2"),
];

const WEIGHTS: [&str; 12] =
    ["2", "capacity", "cost", "count", "dist", "distance", "length", "v3", "value", "w", "weight", "x3"];

const MOST_TITLES: usize = 5;

pub(super) struct Heading {
    /// How many titles stand above it.
    pub titles: usize,
    /// `None` for a line that is only skipped, or that holds counts.
    pub columns: Option<Columns>,
    /// Whether it is only words above numbers, as a title above a contest's counts is too.
    pub may_be_title: bool,
    /// What it calls the two ends.
    pub ends: Vec<String>,
}

fn position(names: &Fields, wanted: &str) -> Option<usize> {
    let letters = |name: &str| {
        String::from_iter(name.chars().filter(|c| !matches!(c, '_' | ' ' | '#')).flat_map(char::to_lowercase))
    };
    names.iter().position(|name| letters(name) == wanted)
}

/// Where the usual names of the two ends stand, unless they are also the labels of a later edge.
fn usual_ends(rows: &[&Row], at: usize) -> Option<(usize, usize)> {
    let delimiter = fields::delimiter_of(&rows[at].text, &Numeric);
    let names = fields::cut(&rows[at].text, delimiter).ok()?;
    let (from, to) =
        ENDS.iter().find_map(|(from, to)| Some((position(&names, from)?, position(&names, to)?)))?;
    let has_one = |row: &Row| {
        fields::cut(&row.text, delimiter)
            .is_ok_and(|cut| cut.contains(&names[from]) || cut.contains(&names[to]))
    };
    // Further down, `u v` is as likely an edge, and so is any line below one of numbers.
    let is_below_titles = at == 0 || names[from].len() > 2 && rows[..at].iter().all(|row| row.has_words);
    let are_labels = rows.iter().any(|row| row.text != rows[at].text && has_one(row));
    (!are_labels && is_below_titles).then_some((from, to))
}

/// Names such as `V1` and `V2` do not count, since they head a matrix as well.
pub(in crate::read::graph) fn has_usual_heading(rows: &[&Row]) -> bool {
    (0..rows.len().min(MOST_TITLES)).any(|at| usual_ends(rows, at).is_some() && !rows[at].text.contains('2'))
}

/// The heading among the first rows, if it is certain. Where it is not, `doubts` asks.
pub(super) fn find(rows: &[Row], syntax: Syntax, header: Option<bool>) -> Result<Option<Heading>> {
    let skipped = (header == Some(true)).then(|| Heading {
        titles: 0,
        columns: None,
        may_be_title: true,
        ends: Vec::new(),
    });
    let (Syntax::Fields(delimiter), false) = (syntax, header == Some(false)) else { return Ok(skipped) };
    let cut = Vec::from_iter(rows.iter().map(|row| fields::cut(&row.text, delimiter).unwrap_or_default()));
    let all = Vec::from_iter(rows);
    let usual = (0..rows.len().min(MOST_TITLES)).find_map(|at| Some((at, usual_ends(&all, at)?)));
    let is_count = |line: &Fields| line.iter().any(|field| number(field).is_some());
    let titles = usual.map_or_else(
        || cut.iter().take(MOST_TITLES).take_while(|line| filled(line).len() < 2 && !is_count(line)).count(),
        |(at, _)| at,
    );
    let Some((names, body)) = cut[titles..].split_first() else { return Ok(skipped) };
    let (line, row) = (&rows[titles], body.first().unwrap_or(names));
    let first_column = Vec::from_iter(body.iter().filter_map(|row| row.get(filled(row).start).cloned()));
    let is_index = first_column.iter().all(|label| label.parse::<u64>().is_ok())
        && (head::is_set_off(line) || are_counted(&first_column));
    let fit = head::fit(names, row);
    let is_frame = filled(names).len() > 1
        && (fit == Some(Fit::Corner) || fit == Some(Fit::Short) && is_index && head::is_set_off(line));
    let are_numbers = |row: &Fields| row[filled(row)].iter().take(2).all(|label| number(label).is_some());
    let is_words = names[filled(names)].iter().all(|name| number(name).is_none());
    let is_above_numbers = is_words
        && !body.is_empty()
        && fit.is_some()
        && filled(names).len() > 1
        && body.iter().all(are_numbers);
    let is_said = header == Some(true)
        && titles == 0
        && fit.is_some()
        && filled(names).len() > 1
        && (is_words || are_counted(&names[filled(names)]) && names.contains(&"0".into()));
    if !(usual.is_some() || is_frame || is_above_numbers || is_said) {
        return Ok(skipped);
    }
    if position(names, "directed").is_some() {
        return Err(line.blame(syntax::directed()));
    }
    if fit == Some(Fit::Short) && !is_index {
        let error =
            Error::invalid("this heading has a field fewer than the rows, and their first is no row number");
        return Err(line.blame(error.with_help("name every column")));
    }
    let (shift, start) = (usize::from(fit == Some(Fit::Short)), filled(names).start);
    let weight =
        WEIGHTS.iter().find_map(|weight| position(names, weight)).filter(|_| filled(names).len() > 2);
    let (from, to) = match usual {
        Some((_, ends)) => ends,
        None if filled(names).len() == 2 || filled(names).len() == 3 && weight == Some(start + 2) => {
            (start, start + 1)
        }
        None => {
            let error = Error::invalid("cannot tell which of these columns hold the ends of the edges");
            return Err(line.blame(error.with_help("name them source and target")));
        }
    };
    // Of three columns, the one that is no end is like a weight, whatever its name.
    let weight = weight.or(filled(names)
        .find(|at| ![from, to].contains(at))
        .filter(|_| filled(names).len() == 3 && from < to && from == start));
    let columns = Columns {
        from: from + shift,
        to: to + shift,
        weight: weight.map(|at| at + shift),
        count: filled(names).end + shift,
    };
    let ends = if header.is_none() && !is_frame {
        Vec::from_iter([from, to].iter().filter_map(|&at| Some(names.get(at)?.to_string())))
    } else {
        Vec::new()
    };
    Ok(Some(Heading {
        titles,
        columns: Some(columns),
        may_be_title: usual.is_none() && !is_frame && is_words,
        ends,
    }))
}
