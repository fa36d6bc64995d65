//! Refuses an edge list that reads as another graph too.

use std::collections::HashSet;

use super::list::List;
use super::syntax::{self, Entry, Syntax};
use crate::error::{Error, ErrorExt, Result};
use crate::read::graph::others::are_neighbours;
use crate::read::names::{self, is_number};
use crate::read::table::fields::are_counted;
use crate::read::table::numbers::number;
use crate::read::table::{Form, Row, titles};
use crate::wording::{Setting, clipped, phrase};

/// What the lines have been like.
#[derive(Default)]
pub(super) struct Seen {
    pub lines: usize,
    pub first: Row,
    /// Each vertex that has a line to itself, and that line.
    lone: Vec<(usize, usize)>,
    /// The first vertex of each line, where its neighbours follow.
    pub heads: HashSet<usize>,
    /// Whether a blank line stands above the last.
    pub is_last_apart: bool,
    has_whole_weight: bool,
    has_no_weight: bool,
    /// The first line with a weight of 0, and whether any has another than 0 or 1.
    zero: Option<Row>,
    has_other_weight: bool,
}

impl Seen {
    /// `from` is the entry's first vertex.
    pub fn see(&mut self, row: &Row, entry: &Entry, from: usize) -> Result<()> {
        if self.lines == 0 {
            self.first = row.clone();
        }
        self.lone.extend(entry.to.is_empty().then_some((from, row.line)));
        let weight = entry.weight.as_deref();
        self.lines += 1;
        self.has_no_weight |= weight.is_none();
        self.has_whole_weight |=
            weight.is_some_and(|weight| weight.bytes().all(|byte| byte.is_ascii_digit()));
        match weight.and_then(|weight| number(weight).or(weight.eq_ignore_ascii_case("no").then_some(0.0))) {
            // A matrix in long form has a line for every pair, and so has loops.
            Some(0.0) if entry.to.contains(&entry.from) => return Err(zero_weight()),
            Some(0.0) if self.zero.is_none() => self.zero = Some(row.excerpt()),
            weight => self.has_other_weight |= weight.is_some_and(|weight| weight != 0.0 && weight != 1.0),
        }
        Ok(())
    }
}

fn zero_weight() -> Error {
    let error = Error::invalid("cannot tell whether a weight of 0 means that there is no edge");
    error.with_help("remove such lines, or else the weights")
}

/// Refuses lines that are rather no part of the graph, such as a footer. Below counts, or in brackets, a list `has_only_edges`.
pub(super) fn check_lines(
    list: &List,
    seen: &Seen,
    last: &Row,
    syntax: Syntax,
    has_only_edges: bool,
) -> Result<()> {
    if list.edges.iter().chain(&list.arcs).all(|(a, b)| a == b) {
        let error =
            Error::invalid(if seen.lines == 0 { "there is no graph here" } else { "there is no edge here" });
        return Err(error.with_help("an edge is two labels on a line, with a space or a comma between them"));
    }
    if let Some(zero) = seen.zero.as_ref().filter(|_| !seen.has_other_weight) {
        return Err(zero.blame(zero_weight()));
    }
    names::admit(&list.labels, |label| list.find(label).is_some(), "vertex")?;
    let words = Vec::from_iter(list.labels.iter().filter(|label| !is_number(label)));
    let is_among_numbers = |label: &str| !is_number(label) && list.labels.len() > 2 * words.len();
    let unclear = |label: &str| {
        Error::invalid(format!(
            "cannot tell whether {:?} is a vertex, or text of another kind",
            clipped(label)
        ))
    };
    if let Some(numbers) =
        words.iter().find(|word| !word.contains(char::is_alphabetic) && words.len() < list.labels.len())
    {
        return Err(unclear(numbers));
    }
    // A footer, or a contest's closing `0 0`, names a vertex that no other line does.
    let (newest, is_loop) = (list.labels.len() - 1, list.edges.last().is_some_and(|(a, b)| a == b));
    let is_set_off = seen.is_last_apart
        && list.edges.last() == Some(&(newest - 1, newest))
        && list.mentions[newest - 1] == 1
        && !is_number(&list.labels[newest]);
    for vertex in
        (newest.saturating_sub(1)..=newest).filter(|&vertex| last.text.contains(&list.labels[vertex]))
    {
        let (label, mentions) = (&list.labels[vertex], list.mentions[vertex]);
        let is_footer = mentions == 1
            && seen.lines > 1
            && (is_among_numbers(label) && syntax != Syntax::Links || titles::is_total(label) || is_set_off);
        if is_footer
            || is_loop
                && mentions == 2
                && list.edges.last() == Some(&(vertex, vertex))
                && ["0", "-1"].contains(&&**label)
        {
            return Err(last.blame(unclear(label)));
        }
    }
    // A label alone is suspect if it has a space or a mark that no end of an edge has.
    let marks =
        |vertex: usize| list.labels[vertex].chars().filter(|c| !c.is_alphanumeric() && !"_.".contains(*c));
    let ends = list.edges.iter().chain(&list.arcs).flat_map(|&(a, b)| [a, b]);
    let usual = if seen.lone.is_empty() { HashSet::new() } else { ends.flat_map(marks).collect() };
    let is_suspect = |&&(vertex, line): &&(usize, usize)| {
        let label = &list.labels[vertex];
        has_only_edges
            || line != seen.first.line && marks(vertex).any(|mark| !usual.contains(&mark))
            || is_among_numbers(label)
            || ["END", "EOF", "end"].contains(&&**label)
    };
    match seen.lone.iter().find(is_suspect).filter(|_| syntax != Syntax::Neighbours) {
        Some(&(vertex, line)) => Err(unclear(&list.labels[vertex]).at_line(line)),
        None => Ok(()),
    }
}

/// Refuses lines with no heading whose fields may be other things than two ends and a weight. `rows` are the first of them.
pub(super) fn check_fields(list: &List, seen: &Seen, rows: &[Row], syntax: Syntax) -> Result<()> {
    let entries =
        Vec::from_iter(rows.iter().filter_map(|row| syntax.entry(&row.text, None, list.margin).ok()));
    let all = |test: fn(&Entry) -> bool| syntax != Syntax::Neighbours && entries.iter().all(test);
    let numbers = list.labels.iter().filter(|label| is_number(label)).count();
    // A vertex is mostly named again, and an edge is not.
    let is_pair =
        |label: &str| syntax::link(label).is_some() || label.starts_with('(') && label.contains(',');
    let pairs = Vec::from_iter((0..list.labels.len()).filter(|&vertex| is_pair(&list.labels[vertex])));
    let lists: Option<Vec<Vec<usize>>> =
        entries.iter().map(|entry| entry.fields().map(|field| field.parse().ok()).collect()).collect();
    let is_numbered = are_counted(&Vec::from_iter(entries.iter().map(|entry| &entry.from)))
        && seen.lines > 1
        && !seen.first.is_listed();
    let what = if syntax == Syntax::Links {
        return Ok(());
    } else if pairs.len() >= seen.lines && pairs.iter().all(|&vertex| list.mentions[vertex] == 1)
        || rows.chunk_by(|a, b| a.line == b.line).all(|line| line.len() == 2 && line[0].form == Form::List)
    {
        "these pairs are edges, or the labels of vertices"
    } else if syntax == Syntax::Fields(Some(',')) && all(has_inner_comma) {
        "commas or spaces part the fields"
    } else if (1..list.labels.len()).contains(&numbers) {
        "both the numbers and the words are vertices"
    } else if seen.has_whole_weight && seen.has_no_weight {
        "the third number on a line is a weight or another neighbour"
    } else if seen.has_whole_weight && seen.lines == 2 && seen.first.form == Form::Nested {
        "these are two edges with weights, or the starts and the ends of three"
    } else if is_numbered
        && all(|entry| {
            entry
                .weight
                .as_ref()
                .is_some_and(|third| third.parse::<u64>().is_ok() && !entry.to.contains(third))
        })
    {
        "the first column numbers the lines, or the third holds weights"
    } else if lists
        .is_some_and(|lists| seen.lines > 3 && (0..=1).any(|first| are_neighbours(&lists, first, seen.lines)))
    {
        "each row is an edge, or the neighbours of one vertex"
    } else if list.labels.iter().all(|label| label == "0" || label == "1") && seen.lines > 2 {
        "these are edges, or a matrix that is not square"
    } else if syntax == Syntax::Neighbours {
        return check_neighbours(list, seen, entries.iter().all(|entry| !entry.from.contains(' ')));
    } else {
        return Ok(());
    };
    let help = "write one edge on each line, under a heading that names each column, with source and target for the ends; or a vertex's neighbours as in 1: 2 3";
    Err(seen.first.blame(Error::invalid(format!("cannot tell whether {what}")).with_help(help)))
}

/// Whether its comma may be within a field that spaces part, as in `a b 0,5`.
fn has_inner_comma(entry: &Entry) -> bool {
    let has_space = entry.fields().any(|field| field.contains(' '));
    let follows_digit = entry.from.ends_with(|c: char| c.is_ascii_digit());
    has_space && follows_digit && entry.to.iter().any(|to| to.starts_with(|c: char| c.is_ascii_digit()))
}

/// Lists of neighbours name only vertices, and give each edge from one end, or each from both.
fn check_neighbours(list: &List, seen: &Seen, may_give_one_end: bool) -> Result<()> {
    let is_plain = |label: &str| {
        label.len() == 1 || label.parse().is_ok_and(|number: usize| number <= list.labels.len())
    };
    for (vertex, label) in list.labels.iter().enumerate() {
        let is_head = seen.heads.contains(&vertex);
        if if is_head { list.mentions[vertex] == 1 && titles::is_board(label) } else { !is_plain(label) } {
            let error = Error::invalid(format!("cannot tell whether {:?} is a vertex", clipped(label)));
            return Err(error.with_help("give each vertex a line with its neighbours, and remove any notes"));
        }
    }
    let edges = HashSet::<(usize, usize)>::from_iter(list.edges.iter().copied());
    let has_mutual = edges.iter().any(|&(a, b)| a != b && edges.contains(&(b, a)));
    let Some((a, b)) = list.one_sided().filter(|_| has_mutual || !may_give_one_end) else { return Ok(()) };
    let (a, b) = (clipped(&list.labels[a]), clipped(&list.labels[b]));
    let help = phrase!["if each line lists what one button flips, give the file with ", Setting::Turns];
    Err(Error::invalid(format!("{a} has the neighbour {b}, but {b} lacks {a}")).with_help(help))
}
