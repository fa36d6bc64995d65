//! Refuses an edge list that reads as another graph too.

use std::collections::HashSet;

use super::list::List;
use super::names::{self, doubted, is_number};
use super::syntax::{Entry, Syntax};
use crate::error::{Error, ErrorExt, Result};
use crate::read::doubt::{self, unclear};
use crate::read::graph::edges::one_sided;
use crate::read::graph::others::are_neighbours;
use crate::read::table::fields::{self, are_counted};
use crate::read::table::numbers::Numeric;
use crate::read::table::{Form, Row, head};
use crate::wording::{Setting, clipped, phrase};

/// What the lines have been like.
#[derive(Default)]
pub(super) struct Seen {
    pub lines: usize,
    pub first: Row,
    /// Each vertex that has a line to itself.
    pub lone: HashSet<usize>,
    /// The first vertex of each line, where its neighbours follow.
    pub heads: HashSet<usize>,
}

/// The one to three whole numbers of a line, if it has nothing else.
pub(super) fn counts(line: &Row) -> Option<Vec<usize>> {
    let cut = fields::cut(&line.text, fields::delimiter_of(&line.text, &Numeric)).ok()?;
    let counts: Option<Vec<usize>> =
        cut[fields::filled(&cut)].iter().map(|count| count.parse().ok()).collect();
    counts.filter(|counts| (1..=3).contains(&counts.len()) && !line.is_listed())
}

/// What the first line has been taken for, if it may as well be a heading, or the numbers of vertices and edges.
pub(super) fn first_line(
    list: &List,
    Seen { first, lines, lone, .. }: &Seen,
    syntax: Syntax,
) -> Option<&'static str> {
    let entry = syntax.entry(&first.text).ok().filter(|_| *lines > 1 && syntax != Syntax::Neighbours)?;
    let [from, to] = &entry.labels[..] else {
        return (list.len() > 0 && (list.mentions[0] == 1 || counts(first).is_some())).then_some("a vertex");
    };
    // Its vertices come first, and those that no other line mentions are not counted among the graph's.
    let (own, each) = if to == from { (1, 2) } else { (list.labels.len().min(2), 1) };
    let others = (0..list.labels.len()).filter(|&at| at >= own || list.mentions[at] > each);
    let is_apart = list.mentions[..own].iter().all(|&mentions| mentions == each);
    let Some(counts) = counts(first).filter(|counts| counts.len() > 1) else {
        let is_plain = syntax != Syntax::Links && !first.is_listed() && !first.text.contains('{');
        // A title such as `Graph A` may end in a vertex.
        let is_only_word = from.len() > 1 && list.labels.iter().skip(1).all(|label| label.len() == 1);
        let is_title = list.mentions[0] == 1
            && (doubt::starts_list(&first.text) || is_only_word && syntax == Syntax::Fields(None));
        return ((is_apart || is_title) && is_plain && first.has_words && entry.weight.is_none())
            .then_some("an edge");
    };
    let greatest =
        others.clone().try_fold(0, |most, at| Some(list.labels[at].parse::<usize>().ok()?.max(most)));
    let greatest = greatest.unwrap_or_else(|| others.count());
    // A file may give each edge from both ends, or have one more line at its end, or a line of states.
    let counts_edges = |count: usize| {
        count > 0 && [count, count.saturating_mul(2), count.saturating_add(1)].contains(&(lines - 1))
    };
    let are_counts = !lone.is_empty() && counts[1] == list.len() - 1 && counts[0] > 1
        || are_counted_lists(list)
        || counts[0] >= greatest && (is_apart || counts[1..].iter().any(|&count| counts_edges(count)))
        || is_apart && counts_edges(counts[0]) && counts[1] >= greatest;
    // pandas heads its columns 0 and 1, which is harmless if that edge comes again.
    let is_saved = first.line == 1 && (syntax != Syntax::Fields(None) || head::is_set_off(first));
    let is_heading = is_saved && counts.iter().copied().eq(0..counts.len());
    (are_counts || is_heading && !list.edges[1..].iter().any(|ends| [(0, 1), (1, 0)].contains(ends)))
        .then_some("an edge")
}

/// Whether the edges are several lists, each below its numbers of vertices and edges.
fn are_counted_lists(list: &List) -> bool {
    let Some(numbers) = list.numbers() else { return false };
    let (mut rest, mut lists) = (&list.edges[..], 0);
    while let [(vertices, edges), below @ ..] = rest {
        let fits = |&(a, b): &(usize, usize)| numbers[a].max(numbers[b]) <= numbers[*vertices];
        match usize::try_from(numbers[*edges]).ok().and_then(|edges| below.split_at_checked(edges)) {
            Some((own, others)) if own.len() > 1 && own.iter().all(fits) => {
                (rest, lists) = (others, lists + 1)
            }
            _ => return false,
        }
    }
    lists > 1
}

/// Refuses labels that are rather no part of the graph, such as those of a footer on the `last` line.
pub(super) fn check_labels(list: &List, seen: &Seen, last: &Row, syntax: Syntax) -> Result<()> {
    if list.edges.iter().chain(&list.arcs).all(|(a, b)| a == b) {
        let error =
            Error::invalid(if seen.lines == 0 { "there is no graph here" } else { "there is no edge here" });
        return Err(error.with_help("an edge is two labels on a line, with a space or a comma between them"));
    }
    names::admit(list)?;
    let other = |vertex: usize| doubted(&list.labels[vertex], "text of another kind");
    let words = Vec::from_iter((0..list.labels.len()).filter(|&vertex| !is_number(&list.labels[vertex])));
    let is_among_numbers = |vertex: usize| list.labels.len() > 2 * words.len() && words.contains(&vertex);
    let lacks_letters =
        |word: usize| words.len() < list.labels.len() && !list.labels[word].contains(char::is_alphabetic);
    let is_stray = |word: usize| {
        seen.lone.contains(&word) && (list.labels.len() > 2 * words.len() || list.labels[word] == "end")
    };
    if let Some(&word) = words.iter().find(|&&word| lacks_letters(word) || is_stray(word)) {
        return Err(other(word));
    }
    // A footer, or a contest's closing `0 0`, names a vertex that no other line does.
    let is_footer = |&vertex: &usize| match (&*list.labels[vertex], list.mentions[vertex]) {
        (label, _) if seen.lines == 1 || !last.text.contains(label) => false,
        ("0" | "-1", 2) => list.edges.last() == Some(&(vertex, vertex)),
        (label, 1) => is_among_numbers(vertex) && syntax != Syntax::Links || doubt::is_summary(label),
        _ => false,
    };
    (0..list.labels.len())
        .rev()
        .take(2)
        .find(is_footer)
        .map_or(Ok(()), |vertex| Err(last.blame(other(vertex))))
}

/// Refuses lines with no heading whose fields may be other things than two ends and a weight. `rows` are the first of them.
pub(super) fn check_fields(list: &List, seen: &Seen, rows: &[Row], syntax: Syntax) -> Result<()> {
    let entries = Vec::from_iter(rows.iter().filter_map(|row| syntax.entry(&row.text).ok()));
    let numbers = list.labels.iter().filter(|label| is_number(label)).count();
    // A vertex is mostly named again, and a pair of them is not.
    let is_once = |label: &str| list.find(label).is_some_and(|vertex| list.mentions[vertex] == 1);
    let is_pair = |label: &str| {
        !is_number(label) && label.contains(['-', '>', '–']) || label.starts_with('(') && label.contains(',')
    };
    let pairs = |entry: &Entry| {
        Vec::from_iter(entry.labels.iter().filter(|label| is_pair(label)).map(|label| is_once(label)))
    };
    let has_pairs = entries.iter().map(pairs).all(|once| !once.is_empty() && !once.contains(&false));

    let as_numbers =
        |entry: &Entry| entry.labels.iter().chain(&entry.weight).map(|field| field.parse().ok()).collect();
    let lists: Vec<Vec<usize>> = entries.iter().map(as_numbers).collect::<Option<_>>().unwrap_or_default();
    let is_triple = |list: &Vec<usize>| list.len() == 3 && list[1] != list[2];
    let are_triples = lists.len() > 1 && lists.iter().all(is_triple);
    // A ring's lists, each after its length, look like edges with weights.
    let after_degree = |list: &Vec<usize>| matches!(list[..], [2, _, _]).then(|| list[1..].to_vec());
    let neighbours = lists.iter().map(after_degree).collect::<Option<_>>().unwrap_or_else(|| lists.clone());
    let lines = Vec::from_iter(rows.chunk_by(|a, b| a.line == b.line));
    let texts = Vec::from_iter(rows.iter().map(|row| &row.text));
    let are_places = rows.iter().all(|row| row.form == Form::List)
        && (lines.iter().all(|line| line.len() == 2)
            || (2..rows.len()).contains(&lines.len()) && !fields::are_distinct(&texts));
    let what = if syntax == Syntax::Links {
        return Ok(());
    } else if has_pairs || are_places {
        "these pairs are edges, or the labels of vertices"
    } else if (1..list.labels.len()).contains(&numbers) {
        "both the numbers and the words are vertices"
    } else if syntax == Syntax::Neighbours
        && seen.lines > 1
        && entries.iter().all(|entry| entry.labels.len() == 3)
        && one_sided(&mut list.edges.clone()).is_some()
        && (seen.heads.iter().all(|&head| list.mentions[head] == 1) || list.edges.iter().any(|(a, b)| a == b))
    {
        "each line is a vertex and two neighbours, or the name of an edge and its ends"
    } else if syntax == Syntax::Neighbours {
        return check_neighbours(list, seen, entries.iter().all(|entry| !entry.labels[0].contains(' ')));
    } else if seen.lines == 1 && !seen.first.is_listed() && matches!(&lists[..], [line] if line.len() == 3) {
        "this is one edge and its weight, or three edges"
    } else if seen.lines == 2 && seen.first.form == Form::Nested && entries[0].weight.is_some() {
        "these are two edges with weights, or the starts and the ends of three"
    } else if (are_triples || rows.iter().all(is_numbered))
        && !seen.first.is_listed()
        && are_counted(&Vec::from_iter(entries.iter().map(|entry| &entry.labels[0])))
    {
        "the first column numbers the lines, or the third holds weights"
    } else if seen.lines > 3 && (0..=1).any(|first| are_neighbours(&neighbours, first, seen.lines)) {
        "each row is an edge, or the neighbours of one vertex"
    } else if list.labels.iter().all(|label| label == "0" || label == "1") && seen.lines > 2 {
        "these are edges, or a matrix that is not square"
    } else {
        return Ok(());
    };
    let help = "write one edge on each line, under a heading that names each column, with source and target for the ends; or a vertex's neighbours as in 1: 2 3";
    Err(seen.first.unclear(format!("whether {what}"), help))
}

/// As an item of a typed list is. NumPy would put a point after each number.
fn is_numbered(row: &Row) -> bool {
    matches!(Vec::from_iter(row.text.split_whitespace())[..], [count, end, _] if count.ends_with('.') && !end.contains('.'))
}

/// Whether two words that no other edge has, as a title's would be, stand among the edges.
pub(super) fn has_words_apart(list: &List, first: &Row) -> bool {
    let is_apart = |end: usize| list.mentions[end] == 1 && !is_number(&list.labels[end]);
    !first.is_listed()
        && !first.text.contains('{')
        && list.edges.iter().skip(1).any(|&(a, b)| is_apart(a) && is_apart(b))
}

/// Lists of neighbours name only vertices, and give each edge from one end, or each from both.
fn check_neighbours(list: &List, seen: &Seen, may_give_one_end: bool) -> Result<()> {
    let is_plain = |label: &str| {
        label.len() == 1 || label.parse().is_ok_and(|number: usize| number <= list.labels.len())
    };
    for (vertex, label) in list.labels.iter().enumerate() {
        let is_head = seen.heads.contains(&vertex);
        let is_note =
            || doubt::is_board(label) || doubt::is_declaration(label) || vertex == 0 && label == "V";
        if is_head && list.mentions[vertex] == 1 && is_note() || !is_head && !is_plain(label) {
            let help = "give each vertex a line with its neighbours, and remove any notes";
            return Err(unclear(format!("whether {:?} is a vertex", clipped(label)), help));
        }
    }
    let mut edges = list.edges.clone();
    let Some((a, b)) = one_sided(&mut edges) else { return Ok(()) };
    if may_give_one_end && !edges.iter().any(|&(a, b)| a != b && edges.binary_search(&(b, a)).is_ok()) {
        return Ok(());
    }
    let (a, b) = (clipped(&list.labels[a]), clipped(&list.labels[b]));
    let help = phrase!["if each line lists what one button flips, give the file with ", Setting::Turns];
    Err(Error::invalid(format!("{a} has the neighbour {b}, but {b} lacks {a}")).with_help(help))
}
