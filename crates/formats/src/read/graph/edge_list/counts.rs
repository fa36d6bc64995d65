//! A first line that may hold no edge: a heading, or the numbers of vertices and edges as contests write them.

use super::list::List;
use super::syntax::Syntax;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::matrix_market::miscounted;
use crate::read::table::numbers::{Numeric, number};
use crate::read::table::{Row, fields, head};

/// The one to three whole numbers of a line, if it has nothing else.
pub(super) fn counts(line: &Row) -> Option<Vec<usize>> {
    let cut = fields::cut(&line.text, fields::delimiter_of(&line.text, &Numeric)).ok()?;
    let counts: Option<Vec<usize>> =
        cut[fields::filled(&cut)].iter().map(|count| count.parse().ok()).collect();
    counts.filter(|counts| (1..=3).contains(&counts.len()) && !line.is_listed())
}

/// What the first of `lines` has been taken for, if it may as well be a heading or counts.
pub(super) fn doubt(list: &List, first: &Row, lines: usize, syntax: Syntax) -> Option<&'static str> {
    let entry = syntax
        .entry(&first.text, None, list.margin)
        .ok()
        .filter(|_| lines > 1 && syntax != Syntax::Neighbours)?;
    let Some(to) = entry.to.first() else {
        let has_edges = !list.edges.is_empty() || !list.arcs.is_empty();
        return (has_edges && (list.mentions[0] == 1 || counts(first).is_some())).then_some("a vertex");
    };
    // Its vertices come first, and those that no other line mentions are not counted among the graph's.
    let (own, each) = if *to == entry.from { (1, 2) } else { (list.labels.len().min(2), 1) };
    let others = Vec::from_iter(
        (0..list.labels.len()).filter(|&at| at >= own || list.mentions[at] > each).map(|at| &list.labels[at]),
    );
    let is_apart = others.len() + own == list.labels.len();
    let Some(counts) = counts(first).filter(|counts| counts.len() > 1) else {
        let is_plain = matches!(syntax, Syntax::Fields(_)) && !first.is_listed() && !first.text.contains('{');
        let has_word = number(&entry.from).and(number(to)).is_none();
        return (is_apart && is_plain && has_word && entry.weight.is_none()).then_some("an edge");
    };
    let greatest = others
        .iter()
        .try_fold(0, |most, label| Some(label.parse::<usize>().ok()?.max(most)))
        .unwrap_or(others.len());
    // A file may give each edge from both ends, or have one more line at its end.
    let counts_edges = |count: usize| {
        count > 0 && [count, count.saturating_mul(2), count.saturating_add(1)].contains(&(lines - 1))
    };
    // A line of states may stand among the edges.
    let has_other_lines =
        lines > list.edges.len() && Some(counts[1]) == list.edges.len().checked_sub(1) && counts[0] > 1;
    let are_counts = has_other_lines
        || counts[0] >= greatest && (is_apart || counts[1..].iter().any(|&count| counts_edges(count)))
        || is_apart && counts_edges(counts[0]) && counts[1] >= greatest;
    // pandas heads its columns 0 and 1, which is harmless if that edge comes again.
    let is_repeated = list.edges.iter().skip(1).any(|ends| [(0, 1), (1, 0)].contains(ends));
    let is_saved = first.line == 1 && (syntax != Syntax::Fields(None) || head::is_set_off(first));
    (are_counts || counts.iter().copied().eq(0..counts.len()) && is_saved && !is_repeated)
        .then_some("an edge")
}

/// Where a line that was skipped holds counts, checks them, and adds the vertices that have no edge.
pub(super) fn take(list: &mut List, line: &Row) -> Result<()> {
    let Some(counts) = counts(line) else { return Ok(()) };
    let (vertices, edges) = (counts[0], list.edges.len() + list.arcs.len());
    let is_doubled = |promised: usize| promised.saturating_mul(2) == edges && list.one_sided().is_none();
    if let Some(&promised) = counts.get(1).filter(|&&promised| promised != edges && !is_doubled(promised)) {
        return Err(miscounted(promised, edges, "edges", line.line));
    }
    let (numbers, may_count_edges) = (list.numbers(), counts.len() == 1 && vertices == edges);
    let first = i64::from(numbers.as_ref().is_none_or(|numbers| !numbers.contains(&0)));
    limits::at_most(vertices as u64, limits::WIRED_CELLS, "vertices")?;
    let mut range = first..first + vertices as i64;
    let fits = numbers.is_some_and(|numbers| numbers.iter().all(|number| range.contains(number)));
    let error = match (vertices == list.labels.len(), fits, may_count_edges) {
        (true, ..) | (false, false, true) => return Ok(()),
        (false, true, false) => {
            return range.try_for_each(|vertex| list.vertex(&vertex.to_string()).map(drop));
        }
        (false, true, true) => Error::invalid("cannot tell whether this counts the vertices or the edges"),
        (false, false, false) => {
            Error::invalid(format!("this line says {vertices} vertices, but the edges name others"))
        }
    };
    Err(line.blame(error.with_help("write the numbers of vertices and of edges on this line, or remove it")))
}
