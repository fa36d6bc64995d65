//! Reads an edge list, line by line.

use super::doubts::{self, Seen};
use super::heading;
use super::list::List;
use super::names::doubted;
use super::syntax::{Entry, Syntax};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::doubt::{self, unclear};
use crate::read::graph::edges::{Labelled, one_sided};
use crate::read::matrix_market::miscounted;
use crate::read::reading::Remark;
use crate::read::table::numbers::number;
use crate::read::table::{Item, Row, Sheet, head};
use crate::wording::{Setting, SettingExt, phrase};

/// How many lines tell the syntax and the heading.
const WINDOW: usize = 64;

pub(in crate::read::graph) fn read(sheet: &mut Sheet) -> Result<Labelled> {
    let window = Vec::from_iter(sheet.ahead.window(WINDOW)?.into_iter().cloned());
    let syntax = Syntax::of(&window[usize::from(sheet.header == Some(true)).min(window.len())..]);
    let heading = heading::find(&window, syntax, sheet.header)?;
    let (above, body) =
        window.split_at(heading.as_ref().map_or(0, |heading| heading.titles + 1).min(window.len()));
    above.iter().try_for_each(|_| sheet.pop_line().map(drop))?;
    sheet.remarks.extend(above.iter().rev().skip(1).rev().map(|line| Remark::title(line.line, &line.text)));
    let edges = heading.as_ref().map_or(syntax, |heading| heading.syntax);
    let counts = above.last().filter(|_| edges == syntax).and_then(doubts::counts);
    let is_counted = counts.as_ref().is_some_and(|counts| counts.len() > 1);
    let (mut list, seen) = gather(sheet, edges, is_counted)?;
    let may_hold_titles =
        sheet.header != Some(false) && !is_counted && heading.as_ref().is_none_or(|heading| !heading.is_sure);
    match doubts::first_line(&list, &seen, syntax).filter(|_| may_hold_titles) {
        Some(what) if above.is_empty() => return Err(head::unclear(&seen.first, what)),
        Some(_) if edges == syntax || doubts::counts(&seen.first).is_some() => {
            let error = seen.first.error("this may be a second line of counts, or a heading below a title");
            return Err(error
                .with_help("leave at most one line above the edges, or name the columns source and target"));
        }
        _ => doubts::check_labels(&list, &seen, &sheet.row, edges)?,
    }
    if edges == syntax {
        doubts::check_fields(&list, &seen, body, syntax)?;
    }
    if matches!(edges, Syntax::Fields(_)) && may_hold_titles && doubts::has_words_apart(&list, &seen.first) {
        let help = phrase!["remove it; or if every line is an edge, give ", Setting::Header.with("no")];
        return Err(unclear("whether a line of words that no other line has is an edge", help));
    }
    let is_vertex = |name: &String| list.find(name).is_some();
    if heading.is_some_and(|heading| heading.ends.iter().any(is_vertex)) {
        return Err(head::unclear(&above[above.len() - 1], "an edge"));
    } else if let Some(counts) = counts {
        take_counts(&mut list, &counts, &above[0])?;
    }
    list.into_graph()
}

/// Takes every line. Below counts, each must be an edge.
fn gather(sheet: &mut Sheet, syntax: Syntax, is_counted: bool) -> Result<(List, Seen)> {
    let (mut list, mut seen, mut layout) = (List::default(), Seen::default(), None);
    // The lines since the last blank one, and whether they follow several that had left the first vertex behind.
    let (mut has_ended, mut block, mut may_restart, mut last_from) = (false, 0, false, 0);
    while let Some(item) = sheet.ahead.pop()? {
        let Item::Row(row) = item else {
            has_ended |= matches!(item, Item::End) && seen.lines > 0;
            may_restart |= std::mem::take(&mut block) > 1 && last_from != 0;
            continue;
        };
        let entry = syntax.entry(&row.text);
        // A comment is dropped only if it cannot be an edge.
        if matches!(row.text.as_bytes(), [b'#' | b'%', ..] | [b'/', b'/', ..]) {
            if entry.as_ref().map_or(true, |entry| entry.labels.len() < 2) {
                continue;
            } else if matches!(syntax, Syntax::Fields(None) | Syntax::Neighbours) {
                let help = "put a space after a comment's mark, or a label in quotes";
                return Err(row.unclear("whether this line is a comment or an edge", help));
            }
        }
        let entry = entry.map_err(|error| row.blame(error))?;
        // A line that starts with a known vertex is no title.
        let may_be_title = row.has_words
            && sheet.header != Some(false)
            && list.find(&entry.labels[0]).is_none()
            && (syntax == Syntax::Fields(None) || entry.labels.len() == 1);
        let restarts = std::mem::take(&mut may_restart) && entry.labels[0] == list.labels[0];
        if seen.lines == 0 {
            seen.first = row.clone();
        } else if has_ended || restarts || may_be_title && doubt::starts_list(&row.text) {
            let help =
                "give each graph a file of its own; or if it is one graph, remove what parts its edges";
            return Err(row.error("a second list of edges starts here").with_help(help));
        } else if row.is_listed() != seen.first.is_listed() {
            return Err(row.error("this is not part of the list of edges above"));
        }
        let added = admit(&entry, syntax, &mut layout).and_then(|()| list.add(&entry));
        let (from, label) = (added.map_err(|error| row.blame(error))?, &entry.labels[0]);
        if syntax == Syntax::Neighbours {
            seen.heads.insert(from);
        } else if entry.labels.len() == 1 {
            let is_word =
                label.chars().all(|c| c.is_alphanumeric() || "_.'".contains(c)) || row.text.contains('"');
            // The first line may be a title, for which there is a better message.
            if is_counted || row.is_listed() || !is_word && seen.lines > 0 {
                let help = "a vertex with no edge is one word, or stands in quotes";
                return Err(row.blame(doubted(label, "text of another kind").with_more_help(help)));
            }
            seen.lone.insert(from);
        }
        (seen.lines, block, last_from) = (seen.lines + 1, block + 1, from);
        sheet.ahead.recycle(std::mem::replace(&mut sheet.row, row));
    }
    Ok((list, seen))
}

/// Refuses a weight of 0, and a line whose `layout`, a margin and whether there is a weight, is not that of the first.
fn admit(entry: &Entry, syntax: Syntax, layout: &mut Option<(usize, Option<bool>)>) -> Result<()> {
    let (margin, has_weight) = layout.get_or_insert((entry.margin, None));
    let (weight, is_edge) =
        (entry.weight.as_deref(), entry.labels.len() > 1 && matches!(syntax, Syntax::Fields(_)));
    if *margin != entry.margin {
        return Err(Error::invalid("this row or the first lacks an end of its edge"));
    } else if is_edge && *has_weight.get_or_insert(weight.is_some()) != weight.is_some() {
        let help = "give every edge a weight, or none; or write neighbours as in 1: 2 3";
        return Err(unclear("whether the third number on a line is a weight or another neighbour", help));
    } else if weight.is_some_and(|weight| number(weight) == Some(0.0) || weight.eq_ignore_ascii_case("no")) {
        let help = "remove such lines, or else the weights";
        return Err(unclear("whether a weight of 0 means that there is no edge", help));
    }
    Ok(())
}

/// Checks a line's counts, and adds the vertices that have no edge.
fn take_counts(list: &mut List, counts: &[usize], line: &Row) -> Result<()> {
    let (vertices, edges) = (counts[0], list.len());
    let is_doubled =
        |promised: usize| promised.saturating_mul(2) == edges && one_sided(&mut list.edges.clone()).is_none();
    if let Some(&promised) = counts.get(1).filter(|&&promised| promised != edges && !is_doubled(promised)) {
        return Err(miscounted(promised, edges, "edges", line.line));
    }
    let (numbers, may_count_edges) = (list.numbers(), counts.len() == 1 && vertices == edges);
    let first = i64::from(numbers.as_ref().is_none_or(|numbers| !numbers.contains(&0)));
    limits::at_most(vertices as u64, limits::WIRED_CELLS, "vertices")?;
    Labelled::afford_labels(vertices)?;
    let mut range = first..first + vertices as i64;
    let fits = numbers.is_some_and(|numbers| numbers.iter().all(|number| range.contains(number)));
    let message = match (vertices == list.labels.len(), fits, may_count_edges) {
        (true, ..) | (false, false, true) => return Ok(()),
        (false, true, false) => {
            return range.try_for_each(|vertex| list.vertex(&vertex.to_string()).map(drop));
        }
        (false, true, true) => "cannot tell whether this counts the vertices or the edges".into(),
        (false, false, false) => format!("this line says {vertices} vertices, but the edges name others"),
    };
    Err(line
        .error(message)
        .with_help("write the numbers of vertices and of edges on this line, or remove it"))
}
