//! The ways in which a line gives its edges.

use std::borrow::Cow;

use crate::error::{Error, ErrorExt, Result};
use crate::read::doubt::unclear;
use crate::read::table::Row;
use crate::read::table::fields::{self, Fields, filled};
use crate::read::table::numbers::{Numeric, number};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// Parted by this delimiter, or by spaces.
    Fields(Option<char>),
    /// The same, under a heading.
    Columns(Option<char>, Columns),
    /// `a-b` and `a->b`.
    Links,
    /// `a: b c`.
    Neighbours,
}

/// The fields of a sheet with a heading that matter.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Columns {
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    pub count: usize,
}

/// What one line says.
#[derive(Default)]
pub(super) struct Entry<'t> {
    /// A vertex, and those that it is joined to.
    pub labels: Fields<'t>,
    pub is_one_way: bool,
    pub weight: Option<Cow<'t, str>>,
    /// The empty fields that start the line.
    pub margin: usize,
}

/// Each mark, and whether it points right and left. A longer one comes before any that it holds.
const LINKS: [(&str, bool, bool); 10] = [
    ("<->", true, true),
    ("-->", true, false),
    ("->", true, false),
    ("<-", false, true),
    ("--", true, true),
    ("↔", true, true),
    ("→", true, false),
    (" - ", true, true),
    ("–", true, true),
    ("-", true, true),
];

/// The entry of a line that is two labels with a mark between them.
pub(super) fn link(line: &str) -> Option<Entry<'_>> {
    let line = line.trim().trim_end_matches([';', ',']);
    let (mark, right, left) = LINKS.into_iter().find(|(mark, ..)| line.contains(mark))?;
    let [a, b] = <[&str; 2]>::from(line.split_once(mark)?).map(|label| label.trim_matches([' ', '"']));
    let is_label = |label: &str| {
        label.starts_with(char::is_alphanumeric)
            && !label.contains([',', ';', '\t', '|', ':', '[', '(', '{', '<', '>'])
    };
    // A hyphen may be part of a name, and what follows a label may be a weight.
    let words = |label: &str| label.split_whitespace().count();
    let has_weight = words(b) > words(a) && b.rsplit(' ').next().and_then(number).is_some();
    let is_whole = !b.contains(mark) && !has_weight && (mark != "-" || words(line) == 1);
    let labels = Vec::from(if right { [a, b] } else { [b, a] }.map(Cow::from));
    (is_label(a) && is_label(b) && is_whole).then(|| Entry {
        labels,
        is_one_way: right != left,
        ..Entry::default()
    })
}

/// The entry of a line that is a label, a colon and its neighbours.
fn neighbours(line: &str) -> Option<Entry<'_>> {
    let (from, rest) = line.split_once(':')?;
    // `host:80 db` is an edge.
    let is_in_label = !rest.starts_with(' ') && rest.contains([' ', '\t', ',']) && number(from).is_none();
    if is_in_label || rest.contains(':') || from.contains([',', ';', '\t', '{']) {
        return None;
    }
    let rest = rest.trim().trim_end_matches(',');
    let rest = rest.strip_prefix(['[', '{']).and_then(|list| list.strip_suffix([']', '}'])).unwrap_or(rest);
    let mut labels = fields::cut(rest, fields::delimiter_of(rest, &Numeric)).ok()?;
    labels.retain(|label| !label.is_empty());
    labels.insert(0, from.trim().trim_matches(['"', '\'']).into());
    Some(Entry { labels, ..Entry::default() })
}

/// The error for a column that says whether edges are directed, as Gephi's does whatever was meant.
pub(super) fn directed() -> Error {
    unclear(
        "whether a directed edge goes one way in the puzzle",
        "if it does, write a->b; if not, remove this column",
    )
}

impl Syntax {
    /// That of most of these lines.
    pub fn of(rows: &[Row]) -> Self {
        let lines = || rows.iter().map(|row| row.text.trim());
        let has_pair = |line: &&str| line.contains([' ', '\t', ',', ';', '|', ':']) || link(line).is_some();
        let most = |fits: fn(&str) -> Option<Entry>| {
            2 * lines().filter_map(fits).count() >= lines().filter(has_pair).count()
                && lines().filter_map(fits).any(|entry| entry.labels.len() > 1)
        };
        match (most(link), most(neighbours)) {
            (true, _) => Self::Links,
            (_, true) => Self::Neighbours,
            _ => Self::Fields(fields::common_delimiter(rows.iter().map(|row| &*row.text))),
        }
    }

    pub fn entry(self, line: &str) -> Result<Entry<'_>> {
        let entry = match self {
            Self::Links => {
                link(line).or_else(|| bare(line, None).ok().filter(|entry| entry.labels.len() == 1))
            }
            Self::Neighbours => neighbours(line),
            Self::Fields(delimiter) => return bare(line, delimiter),
            Self::Columns(delimiter, columns) => return headed(line, delimiter, columns),
        };
        entry.ok_or_else(|| Error::invalid("this line is not written as the other edges are"))
    }
}

fn lacks_end() -> Error {
    Error::invalid("this row lacks an end of its edge")
}

fn headed(
    line: &str,
    delimiter: Option<char>,
    Columns { ends, weight, count }: Columns,
) -> Result<Entry<'_>> {
    let mut cut = fields::cut(line, delimiter)?;
    // Between spaces, a name with a space would shift the others.
    if filled(&cut).end > count || delimiter.is_none() && cut.len() != count {
        return Err(Error::invalid(format!(
            "this row has {} fields, but the heading is for {count}",
            cut.len()
        )));
    }
    let mut take = |at: usize| cut.get_mut(at).map(std::mem::take).filter(|field| !field.is_empty());
    let (Some(from), Some(to)) = (take(ends[0]), take(ends[1])) else { return Err(lacks_end()) };
    if cut.iter().any(|field| field.eq_ignore_ascii_case("directed")) {
        return Err(directed());
    }
    let weight = weight.and_then(|at| cut.get_mut(at)).map(std::mem::take);
    cut.clear();
    cut.extend([from, to]);
    Ok(Entry { labels: cut, weight, ..Entry::default() })
}

fn bare(line: &str, delimiter: Option<char>) -> Result<Entry<'_>> {
    let mut labels = fields::cut(line, delimiter)?;
    let used = filled(&labels);
    // Attributes in braces, and comments, end a line.
    let is_rest =
        |&at: &usize| labels[at] == "#" || at >= used.start + 2 && labels[at].starts_with(['{', '#']);
    labels.truncate(used.clone().find(is_rest).unwrap_or(used.end));
    labels.drain(..used.start);
    let weight = if labels.len() == 3 { labels.pop_if(|third| number(third).is_some()) } else { None };
    if labels.is_empty() || labels.iter().any(|label| label.is_empty()) {
        return Err(lacks_end());
    } else if labels.len() > 2 {
        let message =
            format!("this line has {} fields, but an edge is two labels and at most a weight", labels.len());
        let help = "if labels have spaces, put a comma or a tab between them; if these are a vertex's neighbours, put a colon after it";
        return Err(Error::invalid(message).with_help(help));
    }
    Ok(Entry { labels, is_one_way: false, weight, margin: used.start })
}
