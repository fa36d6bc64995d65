//! Reads an edge list, line by line.

use super::doubts::{self, Seen};
use super::heading;
use super::list::List;
use super::syntax::Syntax;
use crate::error::{Error, Result};
use crate::limits;
use crate::read::graph::edges::Labelled;
use crate::read::matrix_market::miscounted;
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
    for line in above {
        sheet.pop_line()?;
        sheet
            .remarks
            .extend((line.line != above[above.len() - 1].line).then(|| Remark::title(line.line, &line.text)));
    }
    let (columns, delimiter) = (
        heading.as_ref().and_then(|heading| heading.columns),
        if let Syntax::Fields(delimiter) = syntax { delimiter } else { None },
    );
    let margin = body
        .iter()
        .filter_map(|row| Some(filled(&fields::cut(&row.text, delimiter).ok()?).start))
        .max()
        .unwrap_or(0);
    let (mut list, mut seen) = (List::default(), Seen::default());
    while let Some(row) = next_row(sheet, seen.rows)? {
        let entry = syntax.entry(&row.text, columns, margin);
        // A comment is dropped only if it cannot be an edge.
        let is_marked = row.text.starts_with(['#', '%']) || row.text.starts_with("//");
        if is_marked && entry.as_ref().map_or(true, |entry| entry.to.is_empty()) {
            continue;
        }
        let added = entry
            .and_then(|entry| seen.see(&row, &entry, list.add(&entry)?, is_marked && delimiter.is_none()));
        added.map_err(|error| row.blame(error))?;
        sheet.ahead.recycle(std::mem::replace(&mut sheet.row, row));
    }
    doubts::check_labels(&list, &seen, &sheet.row, syntax)?;
    match (heading, above.last()) {
        (Some(heading), Some(line)) if heading.ends.iter().any(|name| list.find(name).is_some()) => {
            return Err(head::unclear(line, "an edge"));
        }
        (Some(heading), Some(line)) if heading.columns.is_none() => add_counted(&mut list, &seen, line)?,
        _ => {}
    }
    if columns.is_none() {
        doubts::check_reading(&list, &seen, body, syntax, sheet.header)?;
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

/// Where a first line holds the numbers of vertices and edges, adds the vertices that have no edge.
fn add_counted(list: &mut List, seen: &Seen, line: &Row) -> Result<()> {
    let (Some(counts), Some(numbers)) = (doubts::counts(line), list.numbers()) else { return Ok(()) };
    let edges = list.edges.len() + list.arcs.len();
    if let Some(&promised) =
        counts.get(1).filter(|&&promised| promised != edges && promised.saturating_mul(2) != edges)
    {
        return Err(miscounted(promised, edges, "edges", line.line));
    }
    let (vertices, first) = (counts[0], i64::from(!numbers.contains(&0)));
    limits::at_most(vertices as u64, limits::WIRED_CELLS, "vertices")?;
    let range = first..first + vertices as i64;
    let has_gaps = numbers.len() < vertices;
    match (numbers.iter().find(|number| !range.contains(number)), counts.len() == 1 && vertices == seen.rows)
    {
        (Some(_), true) => Ok(()),
        (Some(outside), false) => Err(line.blame(Error::invalid(format!(
            "this line says {vertices} vertices, but there is a vertex {outside}"
        )))),
        (None, true) if has_gaps => Err(line.blame(
            Error::invalid("cannot tell whether this counts the vertices or the edges")
                .with_help("write both, the vertices first"),
        )),
        (None, _) => range.into_iter().try_for_each(|vertex| list.vertex(&vertex.to_string()).map(drop)),
    }
}
