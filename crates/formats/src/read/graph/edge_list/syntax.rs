//! The ways in which a line gives its edges.

use std::borrow::Cow;

use crate::error::{Error, ErrorExt, Result};
use crate::read::table::Row;
use crate::read::table::fields::{self, Fields, filled};
use crate::read::table::numbers::{Numeric, number};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// Parted by this delimiter, or by spaces.
    Fields(Option<char>),
    /// `a-b` and `a->b`.
    Links,
    /// `a: b c`.
    Neighbours,
}

/// What one line says.
#[derive(Default)]
pub(super) struct Entry<'t> {
    pub from: Cow<'t, str>,
    /// None for a vertex alone.
    pub to: Fields<'t>,
    pub is_one_way: bool,
    pub weight: Option<Cow<'t, str>>,
}

impl Entry<'_> {
    pub fn fields(&self) -> impl Iterator<Item = &Cow<'_, str>> {
        [&self.from].into_iter().chain(&self.to).chain(&self.weight)
    }
}

/// The fields of a sheet with a heading that matter.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub from: usize,
    pub to: usize,
    pub weight: Option<usize>,
    pub count: usize,
}

/// Each mark, and whether it points right and left. A longer one comes before any that it holds.
const LINKS: [(&str, bool, bool); 14] = [
    ("---", true, true),
    ("<->", true, true),
    ("<--", false, true),
    ("-->", true, false),
    ("->", true, false),
    ("<-", false, true),
    ("=>", true, false),
    ("--", true, true),
    ("↔", true, true),
    ("→", true, false),
    ("←", false, true),
    (" - ", true, true),
    ("–", true, true),
    ("-", true, true),
];

/// The entry of a line that is two labels with a mark between them.
pub(super) fn link(line: &str) -> Option<Entry<'_>> {
    let line = line.trim().trim_end_matches([';', ',']);
    line.bytes().find(|byte| matches!(byte, b'-' | b'=' | 128..))?;
    let (mark, right, left) = LINKS.into_iter().find(|(mark, ..)| line.contains(mark))?;
    let (a, b) = line.split_once(mark).map(|(a, b)| (a.trim(), b.trim()))?;
    let words = |label: &str| label.split_whitespace().count();
    let is_label = |label: &str| {
        !label.is_empty() && !label.contains([',', ';', '\t', '|', ':', '[', '(', '{', '<', '>'])
    };
    // A hyphen may be part of a name, and what follows a label may be a weight.
    let has_weight = words(b) > words(a) && b.rsplit(' ').next().and_then(number).is_some();
    let is_whole = !b.contains(mark) && !has_weight && (mark != "-" || words(line) == 1);
    let [from, to] = if right { [a, b] } else { [b, a] }.map(|label| Cow::from(label.trim_matches('"')));
    (is_label(a) && is_label(b) && is_whole).then(|| Entry {
        from,
        to: vec![to],
        is_one_way: right != left,
        weight: None,
    })
}

/// The entry of a line that is a label, a colon and its neighbours.
fn neighbours(line: &str) -> Option<Entry<'_>> {
    let (from, rest) = line
        .split_once(':')
        .filter(|(from, rest)| !rest.contains(':') && !from.contains([',', ';', '\t', '{']))?;
    // `host:80 db` is an edge.
    if !rest.starts_with(' ') && rest.contains([' ', '\t', ',']) && number(from).is_none() {
        return None;
    }
    let rest = rest.trim().trim_end_matches(',');
    let rest = rest.strip_prefix(['[', '{']).and_then(|list| list.strip_suffix([']', '}'])).unwrap_or(rest);
    let mut to = fields::cut(rest, fields::delimiter_of(rest, &Numeric)).ok()?;
    to.retain(|label| !label.is_empty());
    Some(Entry { from: from.trim().trim_matches(['"', '\'']).into(), to, ..Entry::default() })
}

/// The error for a column that says whether edges are directed, as Gephi's does whatever was meant.
pub(super) fn directed() -> Error {
    let error = Error::invalid("cannot tell whether a directed edge goes one way in the puzzle");
    error.with_help("if it does, write a->b; if not, remove this column")
}

impl Syntax {
    pub fn delimiter(self) -> Option<char> {
        if let Self::Fields(delimiter) = self { delimiter } else { None }
    }

    /// That of most of these lines.
    pub fn of(rows: &[Row]) -> Self {
        let lines = || rows.iter().map(|row| row.text.trim());
        let has_pair = |line: &&str| line.contains([' ', '\t', ',', ';', '|', ':']) || link(line).is_some();
        let most = |fits: fn(&str) -> Option<Entry>| {
            2 * lines().filter(|line| fits(line).is_some()).count() >= lines().filter(has_pair).count().max(1)
        };
        if most(link) {
            Self::Links
        } else if most(neighbours)
            && lines().filter(|line| neighbours(line).is_some_and(|entry| !entry.to.is_empty())).count() > 0
        {
            Self::Neighbours
        } else {
            Self::Fields(fields::common_delimiter(rows.iter().map(|row| &*row.text)))
        }
    }

    /// `margin` is the number of empty fields that start each line.
    pub fn entry(self, line: &str, columns: Option<Columns>, margin: usize) -> Result<Entry<'_>> {
        let alone = || {
            (!line.trim().contains([' ', '\t', ',', ';', ':', '-']))
                .then(|| Entry { from: line.trim().into(), ..Entry::default() })
        };
        let delimiter = match self {
            Self::Links => {
                return link(line)
                    .or_else(alone)
                    .ok_or_else(|| Error::invalid("this line is not one edge, as a-b and a->b are"));
            }
            Self::Neighbours => {
                return neighbours(line).ok_or_else(|| {
                    Error::invalid("this line is not a vertex and its neighbours, as in 1: 2 3")
                });
            }
            Self::Fields(delimiter) => delimiter,
        };
        let mut cut = fields::cut(line, delimiter)?;
        if let Some(Columns { from, to, weight, count }) = columns {
            // Between spaces, a name with a space would shift the others.
            if filled(&cut).end > count || delimiter.is_none() && cut.len() != count {
                return Err(Error::invalid(format!(
                    "this row has {} fields, but the heading is for {count}",
                    cut.len()
                )));
            }
            if cut
                .iter()
                .enumerate()
                .any(|(at, field)| ![from, to].contains(&at) && field.eq_ignore_ascii_case("directed"))
            {
                return Err(directed());
            }
            let mut take = |at: usize| cut.get_mut(at).map(std::mem::take).filter(|field| !field.is_empty());
            let (Some(from), Some(to)) = (take(from), take(to)) else {
                return Err(Error::invalid("this row lacks an end of its edge"));
            };
            return Ok(Entry { from, to: vec![to], is_one_way: false, weight: weight.and_then(take) });
        }
        // Attributes in braces, and comments, end a line.
        let is_rest = |(at, field): (usize, &Cow<str>)| {
            field == "#" || at >= margin + 2 && field.starts_with(['{', '#'])
        };
        cut.truncate(cut.iter().enumerate().position(is_rest).unwrap_or(filled(&cut).end));
        if filled(&cut).start != margin || cut[margin..].iter().any(|field| field.is_empty()) {
            return Err(Error::invalid("this row lacks an end of its edge"));
        }
        let (count, mut cut) = (cut.len() - margin, cut.into_iter().skip(margin));
        match (cut.next(), cut.next(), cut.next()) {
            (Some(from), to, weight) if count <= 3 && weight.as_deref().is_none_or(|weight| number(weight).is_some()) => {
                Ok(Entry { from, to: Vec::from_iter(to), is_one_way: false, weight })
            }
            _ => Err(Error::invalid(format!("this line has {count} fields, but an edge is two labels and at most a weight")).with_help(
                "if labels have spaces, put a comma or a tab between them; if these are a vertex's neighbours, put a colon after it",
            )),
        }
    }
}
