//! What stands above the edges: titles, and a heading that tells which columns hold the ends.

use super::syntax::{self, Columns, Syntax};
use crate::error::Result;
use crate::read::table::Row;
use crate::read::table::fields::{self, Fields, are_counted, filled};
use crate::read::table::head::{self, Fit};
use crate::read::table::numbers::{Numeric, number};

/// What spreadsheets and data frames write above the two ends, in lower case and without `_` or spaces.
const ENDS: &str = "source,target source,destination from,to src,dst src,dest start,end parent,child \
                    node1,node2 nodea,nodeb vertex1,vertex2 id1,id2 u,v v1,v2 x1,x2";
const WEIGHTS: &str = "2 capacity cost count dist distance length v3 value w weight x3";

const MOST_TITLES: usize = 5;

pub(super) struct Heading {
    /// How many titles stand above it.
    pub titles: usize,
    /// That of the edges below it.
    pub syntax: Syntax,
    /// Whether it cannot be a title, such as stands above a contest's counts.
    pub is_sure: bool,
    /// What it calls the two ends, if no vertex may be called so.
    pub ends: Vec<String>,
}

fn position(names: &Fields, wanted: &str) -> Option<usize> {
    let letters = |name: &str| name.replace(['_', ' ', '#'], "").to_lowercase();
    names.iter().position(|name| letters(name) == wanted)
}

/// The first row with the usual names of the two ends, and where they stand; unless they are also labels of another edge.
fn usual_ends(rows: &[&Row]) -> Option<(usize, [usize; 2])> {
    rows.iter().take(MOST_TITLES).take_while(|row| row.has_words).zip(0..).find_map(|(line, at)| {
        let delimiter = fields::delimiter_of(&line.text, &Numeric);
        let names = fields::cut(&line.text, delimiter).ok()?;
        let mut pairs = ENDS.split(' ').filter_map(|pair| pair.split_once(','));
        let ends = pairs.find_map(|(from, to)| Some([position(&names, from)?, position(&names, to)?]))?;
        let has_one = |row: &Row| {
            fields::cut(&row.text, delimiter)
                .is_ok_and(|cut| ends.iter().any(|&end| cut.contains(&names[end])))
        };
        let are_labels = rows.iter().any(|row| row.text != line.text && has_one(row));
        // Further down, `u v` is as likely an edge.
        (!are_labels && (at == 0 || names[ends[0]].len() > 2)).then_some((at, ends))
    })
}

/// Names such as `V1` and `V2` do not count, since they head a matrix as well.
pub(in crate::read::graph) fn has_usual_heading(rows: &[&Row]) -> bool {
    usual_ends(rows).is_some_and(|(at, _)| !rows[at].text.contains('2'))
}

/// The heading among the first rows, if it is certain. Where it is not, `doubts` asks.
pub(super) fn find(rows: &[Row], syntax: Syntax, header: Option<bool>) -> Result<Option<Heading>> {
    let skipped =
        (header == Some(true)).then(|| Heading { titles: 0, syntax, is_sure: false, ends: Vec::new() });
    let (Syntax::Fields(delimiter), false) = (syntax, header == Some(false) || rows.is_empty()) else {
        return Ok(skipped);
    };
    let usual = usual_ends(&Vec::from_iter(rows));
    let titles = usual.map_or(0, |(at, _)| at);
    let cut = Vec::from_iter(
        rows[titles..].iter().map(|row| fields::cut(&row.text, delimiter).unwrap_or_default()),
    );
    let is_edge = |row: &&Row| {
        fields::cut(&row.text, delimiter).is_ok_and(|title| filled(&title).len() == filled(&cut[0]).len())
    };
    if let Some(title) = rows[..titles].iter().find(is_edge) {
        return Err(title
            .unclear("whether this line is a title or an edge", "remove it, or put it below the heading"));
    }
    let (line, names, body, named) = (&rows[titles], &cut[0], &cut[1..], filled(&cut[0]));
    let fit = body.first().and_then(|row| head::fit(names, row)).filter(|_| named.len() > 1);
    let numbers = Vec::from_iter(body.iter().filter_map(|row| row.first()));
    let is_index = numbers.iter().all(|label| label.parse::<u64>().is_ok())
        && (head::is_set_off(line) || are_counted(&numbers));
    let is_frame = fit == Some(Fit::Corner) || fit == Some(Fit::Short) && is_index && head::is_set_off(line);
    let is_words = names[named.clone()].iter().all(|name| number(name).is_none());
    let is_said = header == Some(true)
        && (is_words || are_counted(&names[named.clone()]) && names.contains(&"0".into()));
    let are_numbers = |row: &Fields| row[filled(row)].iter().take(2).all(|label| number(label).is_some());
    if !(usual.is_some()
        || is_frame
        || fit.is_some() && (is_said || is_words && body.iter().all(are_numbers)))
    {
        return Ok(skipped);
    }
    let (start, weight) = (
        named.start,
        WEIGHTS.split(' ').find_map(|weight| position(names, weight)).filter(|_| named.len() > 2),
    );
    let is_plain = named.len() == 2 || named.len() == 3 && weight == Some(start + 2);
    let ends = usual.map(|(_, ends)| ends).or(is_plain.then_some([start, start + 1]));
    let Some(ends) = ends.filter(|_| fit != Some(Fit::Short) || is_index) else {
        return Err(line.unclear(
            "which of these columns hold the ends of the edges",
            "name every column, and those source and target",
        ));
    };
    if position(names, "directed").is_some() {
        return Err(line.blame(syntax::directed()));
    }
    // Of three columns, one that follows the ends is like a weight, whatever its name.
    let weight = weight.or((named.len() == 3 && ends == [start, start + 1]).then_some(start + 2));
    let shifted = |at: usize| at + usize::from(fit == Some(Fit::Short));
    let columns = Columns { ends: ends.map(shifted), weight: weight.map(shifted), count: shifted(named.end) };
    let ends = ends
        .iter()
        .filter(|_| header.is_none() && !is_frame)
        .filter_map(|&at| Some(names.get(at)?.to_string()))
        .collect();
    let is_sure = usual.is_some() || is_frame || !is_words;
    Ok(Some(Heading { titles, syntax: Syntax::Columns(delimiter, columns), is_sure, ends }))
}
