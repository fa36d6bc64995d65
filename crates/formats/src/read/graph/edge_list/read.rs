//! Reads an edge list, line by line.

use super::doubts::{self, Seen};
use super::list::List;
use super::syntax::Syntax;
use super::{counts, heading};
use crate::error::{Error, ErrorExt, Result};
use crate::read::graph::edges::Labelled;
use crate::read::reading::Remark;
use crate::read::table::fields::{self, filled};
use crate::read::table::{Next, Row, Sheet, head};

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
    let columns = heading.as_ref().and_then(|heading| heading.columns);
    let margins =
        body.iter().filter_map(|row| Some(filled(&fields::cut(&row.text, syntax.delimiter()).ok()?).start));
    let (mut list, mut seen) = (List::new(margins.max().unwrap_or(0)), Seen::default());
    while let Some(row) = next_row(sheet, seen.lines)? {
        let mut entry = syntax.entry(&row.text, columns, list.margin);
        // A comment is dropped only if it cannot be an edge.
        if row.text.starts_with(['#', '%']) || row.text.starts_with("//") {
            if entry.as_ref().is_ok_and(|entry| !entry.to.is_empty()) && syntax.delimiter().is_none() {
                let error = Error::invalid("cannot tell whether this line is a comment or an edge");
                entry = Err(error.with_help("put a space after a comment's mark, or a label in quotes"));
            } else if entry.as_ref().map_or(true, |entry| entry.to.is_empty()) {
                continue;
            }
        }
        let entry = entry.map_err(|error| row.blame(error))?;
        let from = list.add(&entry).map_err(|error| row.blame(error))?;
        seen.see(&row, &entry, from).map_err(|error| row.blame(error))?;
        seen.heads.extend((syntax == Syntax::Neighbours).then_some(from));
        seen.is_last_apart = row.line > sheet.row.line + 1;
        sheet.ahead.recycle(std::mem::replace(&mut sheet.row, row));
    }
    let is_counted = above.last().and_then(counts::counts).is_some_and(|counts| counts.len() > 1);
    let may_be_title = heading.as_ref().is_none_or(|heading| heading.may_be_title);
    let doubt = counts::doubt(&list, &seen.first, seen.lines, syntax)
        .filter(|_| may_be_title && sheet.header != Some(false));
    match doubt {
        Some(what) if above.is_empty() => return Err(head::unclear(&seen.first, what)),
        Some(_) if !is_counted && (columns.is_none() || counts::counts(&seen.first).is_some()) => {
            let error = Error::invalid("this may be a second line of counts, or a heading below a title");
            return Err(seen.first.blame(error.with_help(
                "leave at most one line above the edges, or name the columns source and target",
            )));
        }
        _ => doubts::check_lines(&list, &seen, &sheet.row, syntax, is_counted || seen.first.is_listed())?,
    }
    if columns.is_none() {
        doubts::check_fields(&list, &seen, body, syntax)?;
    }
    match heading.zip(above.last()) {
        Some((heading, line)) if heading.ends.iter().any(|name| list.find(name).is_some()) => {
            return Err(head::unclear(line, "an edge"));
        }
        Some((_, line)) if columns.is_none() => counts::take(&mut list, line)?,
        _ => {}
    }
    list.into_graph()
}

fn next_row(sheet: &mut Sheet, rows: usize) -> Result<Option<Row>> {
    let has_ended = sheet.skip_gaps()? == Next::End && rows > 0;
    match sheet.pop_line()? {
        Some(row) if has_ended || rows > 0 && row.is_listed() != sheet.row.is_listed() => {
            Err(row.blame(Error::invalid("this is not part of the list of edges above")))
        }
        row => Ok(row),
    }
}
