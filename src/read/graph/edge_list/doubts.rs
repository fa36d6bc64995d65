//! Refuses an edge list that reads as another graph too.

use super::list::List;
use super::syntax::{self, Entry, Syntax};
use crate::error::{Error, Result};
use crate::read::graph::others::are_neighbours;
use crate::read::table::fields::{self, are_counted};
use crate::read::table::numbers::{Numeric, number};
use crate::read::table::{Form, Row, head};
use crate::wording::{Setting, clipped, phrase};

const NAME_COLUMNS: &str = "put a heading above that names each column, with source and target for the ends";

/// What the lines have been like.
#[derive(Default)]
pub(super) struct Seen {
    pub rows: usize,
    /// The first, and how many vertices it has.
    first: Option<(Row, usize)>,
    /// Each vertex that has a line to itself, and that line.
    lone: Vec<(usize, usize)>,
    has_whole_weight: bool,
    has_no_weight: bool,
    /// The first line with a weight of 0, and whether any has another than 0 or 1.
    zero: Option<Row>,
    has_other_weight: bool,
}

impl Seen {
    /// `from` is the entry's first vertex. `may_be_comment` says that the line starts as one does.
    pub fn see(&mut self, row: &Row, entry: &Entry, from: usize, may_be_comment: bool) -> Result<()> {
        if may_be_comment {
            let error = Error::invalid("cannot tell whether this line is a comment or an edge");
            return Err(error.with_help("put a space after a comment's mark, or a label in quotes"));
        }
        self.rows += 1;
        self.first.get_or_insert_with(|| {
            (row.clone(), 1 + entry.to.iter().filter(|to| **to != entry.from).count())
        });
        self.lone.extend(entry.to.is_empty().then_some((from, row.line)));
        self.has_no_weight |= entry.weight.is_none();
        self.has_whole_weight |=
            entry.weight.as_ref().is_some_and(|weight| weight.bytes().all(|byte| byte.is_ascii_digit()));
        match entry.weight.as_deref().and_then(number) {
            // A matrix in long form has a line for every pair, and so has loops.
            Some(0.0) if entry.to.contains(&entry.from) => return Err(zero_weight()),
            Some(0.0) => drop(self.zero.get_or_insert_with(|| row.excerpt())),
            weight => self.has_other_weight |= weight.is_some_and(|weight| weight != 1.0),
        }
        Ok(())
    }
}

fn zero_weight() -> Error {
    Error::invalid("cannot tell whether a weight of 0 means that there is no edge")
        .with_help("remove such lines, or else the weights")
}

/// The one to three whole numbers of a line, if it has nothing else.
pub(super) fn counts(line: &Row) -> Option<Vec<usize>> {
    let cut = fields::cut(&line.text, fields::delimiter_of(&line.text, &Numeric)).ok()?;
    let counts: Option<Vec<usize>> =
        cut[fields::filled(&cut)].iter().map(|count| count.parse().ok()).collect();
    counts.filter(|counts| (1..=3).contains(&counts.len()) && !line.is_listed())
}

/// Refuses labels that are rather something else: a gap, a footer, or a line in another syntax.
pub(super) fn check_labels(list: &List, seen: &Seen, last: &Row, syntax: Syntax) -> Result<()> {
    let unclear = |label: &str, what: &str| {
        Error::invalid(format!("cannot tell whether {:?} is a vertex or {what}", clipped(label)))
    };
    if list.edges.iter().chain(&list.arcs).all(|(a, b)| a == b) {
        let error =
            Error::invalid(if seen.rows == 0 { "there is no graph here" } else { "there is no edge here" });
        return Err(error.with_help("an edge is two labels on a line, with a space or a comma between them"));
    }
    if let Some(zero) = seen.zero.as_ref().filter(|_| !seen.has_other_weight) {
        return Err(zero.blame(zero_weight()));
    }
    let words = Vec::from_iter(list.labels.iter().filter(|label| number(label).is_none()));
    let are_numbers = words.len() <= 2 && list.labels.len() > 2 * words.len();
    for label in &words {
        let is_gap = ["..", "...", "NaN", "nan", "<NA>"].contains(&label.as_str())
            || are_numbers && ["NA", "None", "null", "NULL"].contains(&label.as_str());
        let is_cut_wrongly = label.contains("->")
            || ["-", "--"].contains(&label.as_str())
            || syntax == Syntax::Fields(None) && label.ends_with([',', ';', ':']);
        if is_gap || is_cut_wrongly {
            return Err(unclear(
                label,
                if is_gap { "something left out" } else { "part of a line in another form" },
            ));
        } else if label.strip_prefix(['#', '%']).is_some_and(|rest| list.find(rest).is_some()) {
            return Err(unclear(label, "the start of a comment"));
        }
        let is_once = list.find(label).is_some_and(|vertex| list.mentions[vertex] == 1);
        if is_once
            && seen.rows > 1
            && last.text.contains(label.as_str())
            && (are_numbers || label.to_lowercase().starts_with("total"))
        {
            return Err(last.blame(unclear(label, "part of a footer")));
        }
    }
    // A label alone is suspect if it has a space or a mark that no end of an edge has.
    let ends =
        list.edges.iter().chain(&list.arcs).flat_map(|&(a, b)| [a, b]).filter(|_| !seen.lone.is_empty());
    let marks =
        |label: &str| Vec::from_iter(label.chars().filter(|c| !c.is_alphanumeric() && !"_.".contains(*c)));
    let usual =
        std::collections::HashSet::<char>::from_iter(ends.flat_map(|vertex| marks(&list.labels[vertex])));
    let first_line = seen.first.as_ref().map(|(row, _)| row.line);
    for &(vertex, line) in
        seen.lone.iter().filter(|&&(_, line)| Some(line) != first_line && syntax != Syntax::Neighbours)
    {
        let label = &list.labels[vertex];
        let is_pair = label
            .split([' ', '-', ',', ';', '\t'])
            .filter(|part| part != label && list.find(part).is_some())
            .count()
            > 1;
        if is_pair
            || marks(label).iter().any(|mark| !usual.contains(mark))
            || are_numbers && number(label).is_none()
        {
            return Err(unclear(label, "a line of another kind").at_line(line));
        }
    }
    Ok(())
}

/// Refuses lines with no heading whose first may be one, or whose fields may be other things. `rows` are the first of them.
pub(super) fn check_reading(
    list: &List,
    seen: &Seen,
    rows: &[Row],
    syntax: Syntax,
    header: Option<bool>,
) -> Result<()> {
    let Some((first, vertices)) = &seen.first else { return Ok(()) };
    if let Some(what) = first_line(list, seen, (first, *vertices), syntax).filter(|_| seen.rows > 1) {
        match header {
            None => return Err(head::unclear(first, what)),
            Some(true)
                if counts(first)
                    .is_some_and(|counts| counts.contains(&(seen.rows - 1)) && counts.len() == 1) =>
            {
                let error = Error::invalid("this may be a second line of counts");
                return Err(first.blame(error.with_help("put the numbers of vertices and edges on one line")));
            }
            Some(_) => {}
        }
    }
    let refuse = |what: &str, help: &str| {
        Err(first.blame(Error::invalid(format!("cannot tell whether {what}")).with_help(help)))
    };
    let entries = Vec::from_iter(rows.iter().filter_map(|row| syntax.entry(&row.text, None, 0).ok()));
    let all = |test: &dyn Fn(&Entry) -> bool| !entries.is_empty() && entries.iter().all(test);
    let delimiter = match syntax {
        Syntax::Fields(delimiter) => delimiter,
        Syntax::Links => return Ok(()),
        Syntax::Neighbours => return check_mutual(list, first, all(&|entry| !entry.from.contains(' '))),
    };
    if seen.has_whole_weight && seen.has_no_weight {
        return refuse(
            "the third number on a line is a weight or another neighbour",
            "put a colon after a vertex whose neighbours follow, or give every edge a weight",
        );
    }
    let is_numbered =
        are_counted(&Vec::from_iter(entries.iter().map(|entry| entry.from.clone()))) && seen.rows > 1;
    let is_edge = |entry: &Entry| {
        entry.weight.as_ref().is_some_and(|third| third.parse::<u64>().is_ok() && !entry.to.contains(third))
    };
    if is_numbered && all(&is_edge) {
        return refuse("the first column numbers the lines, or the third holds weights", NAME_COLUMNS);
    }
    let is_pair =
        |label: &str| syntax::link(label).is_some() || label.starts_with('(') && label.contains(',');
    let is_numbers = |label: &str| label.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let are_pairs = |entry: &Entry| {
        entry.to.iter().all(|to| {
            number(to).is_some() || syntax::link(to).is_some() && (is_numbers(to) || seen.rows == 1)
        })
    };
    let by_line = Vec::from_iter(rows.chunk_by(|a, b| a.line == b.line));
    if all(&|entry| is_pair(&entry.from) && are_pairs(entry))
        || by_line.iter().all(|line| line.len() == 2 && line[0].form == Form::List)
    {
        return refuse(
            "these pairs are edges or the labels of vertices",
            "write one edge on each line and nothing else, or put the heading source,target above",
        );
    }
    let has_inner_comma = |entry: &Entry| {
        entry.from.ends_with(|c: char| c.is_ascii_digit())
            && entry.to.iter().any(|to| {
                to.starts_with(|c: char| c.is_ascii_digit()) && (entry.from.contains(' ') || to.contains(' '))
            })
    };
    if delimiter == Some(',') && all(&has_inner_comma) {
        return refuse("commas or spaces part the fields", NAME_COLUMNS);
    }
    let lists: Option<Vec<Vec<usize>>> = entries
        .iter()
        .map(|entry| {
            entry
                .to
                .iter()
                .chain([&entry.from])
                .chain(&entry.weight)
                .map(|label| label.parse().ok())
                .collect()
        })
        .collect();
    if lists
        .is_some_and(|lists| seen.rows > 3 && (0..=1).any(|first| are_neighbours(&lists, first, seen.rows)))
    {
        return refuse(
            "each row is an edge, or the neighbours of one vertex",
            "write neighbours as in 1: 2 3, or put the heading source,target above",
        );
    }
    if list.labels.iter().all(|label| label == "0" || label == "1") && seen.rows > 2 {
        return refuse("these are edges, or a matrix that is not square", NAME_COLUMNS);
    }
    Ok(())
}

/// What the first line is taken for, if it may as well be a heading or counts.
fn first_line(
    list: &List,
    seen: &Seen,
    (first, vertices): (&Row, usize),
    syntax: Syntax,
) -> Option<&'static str> {
    let is_apart = list.mentions[..vertices].iter().all(|&mentions| mentions == 1);
    let Some(counts) = counts(first) else {
        let is_word = |label: &String| number(label).is_none();
        let is_plain = matches!(syntax, Syntax::Fields(_)) && !first.is_listed() && !first.text.contains('{');
        let has_weight = syntax.entry(&first.text, None, 0).is_ok_and(|entry| entry.weight.is_some());
        let may_be_heading = vertices == 1 && syntax != Syntax::Neighbours
            || is_plain && !has_weight && list.labels[..vertices].iter().any(is_word);
        return (is_apart && may_be_heading).then_some(if vertices == 1 { "a vertex" } else { "an edge" });
    };
    let others = list
        .labels
        .iter()
        .zip(&list.mentions)
        .enumerate()
        .filter(|&(at, (_, &mentions))| at >= vertices || mentions > 1);
    let greatest = others
        .clone()
        .map(|(_, (label, _))| label.parse::<usize>().ok())
        .try_fold(0, |most, label| Some(label?.max(most)));
    let (lines, ends) = (seen.rows - 1, 2 * (seen.rows - 1) - seen.lone.len().min(seen.rows - 1));
    let counts_edges = |count: usize| {
        [lines, lines - 1].contains(&count) || [lines, ends].contains(&count.saturating_mul(2))
    };
    let counts_vertices = |count: usize| count >= greatest.unwrap_or(others.clone().count());
    let are_counts = match counts[..] {
        [only] => {
            return (only > 0 && (is_apart || counts_vertices(only) || only == lines)).then_some("a vertex");
        }
        [a, b, ..] => {
            counts_vertices(a)
                && (is_apart || counts[1..].iter().any(|&count| count > 0 && counts_edges(count)))
                || a == lines && counts_vertices(b) && is_apart
        }
        [] => false,
    };
    // pandas heads its columns 0 and 1. It is harmless if that edge comes again.
    let is_repeated = list.edges[1..].iter().any(|&ends| ends == (0, 1) || ends == (1, 0));
    let is_printed = syntax != Syntax::Fields(None) || head::is_set_off(first);
    let is_default =
        counts.iter().copied().eq(0..counts.len()) && is_printed && first.line == 1 && !is_repeated;
    (are_counts || is_default).then_some("an edge")
}

/// Lists of neighbours give each edge from one end, or each from both.
fn check_mutual(list: &List, first: &Row, may_give_one_end: bool) -> Result<()> {
    let mut edges = Vec::from_iter(list.edges.iter().copied().filter(|(a, b)| a != b));
    edges.sort_unstable();
    let is_mutual = |&(a, b): &(usize, usize)| edges.binary_search(&(b, a)).is_ok();
    let Some(&(a, b)) = edges
        .iter()
        .find(|ends| !is_mutual(ends))
        .filter(|_| !may_give_one_end || edges.iter().any(is_mutual))
    else {
        return Ok(());
    };
    let (a, b) = (clipped(&list.labels[a]), clipped(&list.labels[b]));
    let error = Error::invalid(format!("{a} has the neighbour {b}, but {b} lacks {a}")).at_line(first.line);
    Err(error
        .with_help(phrase!["if each line lists what one button flips, give the file with ", Setting::Turns]))
}
