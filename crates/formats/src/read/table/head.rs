//! Finds a table's heading, and its column of labels.
//!
//! A heading has a name for each column: words, or numbers that count up. An empty corner, or a heading
//! one field short, stands above the rows' labels, as pandas and R write them. A line that can be a
//! heading and a row is refused, unless `header` says which it is.

use super::ahead::Ahead;
use super::body::Cutter;
use super::fields::{self, Fields, are_counted, are_distinct, filled};
use super::row::{Form, Item, Row, size_of};
use super::titles;
use crate::error::{Error, ErrorExt, Result};
use crate::read::doubt::{either, is_corner};
use crate::wording::{Setting, SettingExt, phrase};

/// What each field of a table's rows is.
#[derive(Clone, Default)]
pub(in crate::read) struct Head {
    pub delimiter: Option<char>,
    /// The empty fields that start each row.
    pub margin: usize,
    /// The first field that is a value.
    pub first: usize,
    pub label: Option<usize>,
    /// What the heading has above the labels, and above the columns of values.
    pub corner: String,
    pub names: Option<Vec<String>>,
}

/// The lines above a table's first row.
#[derive(Default)]
pub(super) struct Top {
    pub lines: usize,
    /// Which of them is the heading. The others are titles.
    pub heading: Option<usize>,
    pub head: Head,
}

/// How a heading lies over a row.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Fit {
    Full,
    Corner,
    Short,
}

pub(in crate::read) fn fit(heading: &Fields, row: &Fields) -> Option<Fit> {
    let (names, values) = (filled(heading), filled(row));
    if names.is_empty() || heading[names.clone()].iter().any(|name| name.is_empty()) {
        None
    } else if !(values.end..=row.len()).contains(&names.end) {
        let is_short = names == (0..heading.len()) && values.start == 0 && heading.len() + 1 == row.len();
        is_short.then_some(Fit::Short)
    } else if names.start == values.start + 1 && !values.is_empty() {
        Some(Fit::Corner)
    } else {
        (names.start <= values.start || values.is_empty()).then_some(Fit::Full)
    }
}

/// Whether a line is indented or quoted, as a heading one field short is when a program prints it.
pub(in crate::read) fn is_set_off(line: &Row) -> bool {
    line.text.starts_with([' ', '"'])
}

/// Whether two lines end in the same column, as those of a printed frame do.
fn are_aligned(line: &Row, below: &Row) -> bool {
    line.text.trim_end().chars().count() == below.text.trim_end().chars().count()
}

/// The error for a first line that reads as a heading, and as `what`.
pub(in crate::read) fn unclear(line: &Row, what: &str) -> Error {
    line.unclear(format!("whether this line is a heading or {what}"), either(Setting::Header, "yes", "no"))
}

fn unclear_numbering(first: &Row, side: &str) -> Error {
    let help = "if it does, remove it, or put it first under a heading with an empty corner; if not, remove any heading and give ";
    let question = format!("whether the {side} column numbers the rows");
    first.unclear(question, phrase![help, Setting::Header.with("no")])
}

pub(super) struct Finder<'v> {
    pub cutter: Cutter<'v>,
    pub header: Option<bool>,
    /// Whether the body's size is known, so that a heading that is taken for a row would be noticed.
    pub is_sized: bool,
}

/// A line that lies over the columns as a heading would.
struct Candidate {
    line: Row,
    /// The row below it, and how many lines stand above that.
    below: Row,
    body: usize,
    fit: Fit,
    head: Head,
    names: Vec<String>,
}

impl Finder<'_> {
    /// `None` if no row follows.
    pub fn find(&mut self, ahead: &mut Ahead) -> Result<Option<Top>> {
        let Some(body) = self.cutter.find_body(ahead)? else { return Ok(None) };
        let (first, delimiter) = (ahead.row(body)?.expect("the body has a row"), self.cutter.delimiter);
        let has_fields = first.form == Form::Line && (delimiter.is_some() || first.text.trim().contains(' '));
        if body == 0 && !first.has_words && !has_fields && self.header != Some(true) {
            return Ok(Some(Top { head: Head { delimiter, ..Head::default() }, ..Top::default() }));
        }
        let first = first.clone();
        let fields = self.cutter.cut(&first)?;
        if delimiter == Some('|') && filled(&fields).is_empty() && body == 0 && self.header.is_none() {
            return Err(unclear(&first, "a row of empty cells"));
        }
        let (head, is_counted) = (self.headless(&first, &fields), are_counted(&fields[filled(&fields)]));
        // A title may happen to have a word for each column, so printed numbers come before it.
        let above = body.checked_sub(1).filter(|_| !(is_counted && is_set_off(&first)));
        // A row is not looked past without cause, since its sender may be waiting for an answer.
        let is_suspect = first.has_words
            || self.cutter.vocabulary.takes_names()
            || filled(&fields).start > 0
            || is_counted && (is_set_off(&first) || first.size().is_none())
            || self.header == Some(true) && body == 0;
        for at in above.into_iter().chain(is_suspect.then_some(body)) {
            if let Some(found) = self.candidate(ahead, at, body.max(at + 1))?
                && self.is_heading(ahead, &found)?
            {
                let head = Head { names: Some(found.names), ..found.head };
                self.admit_columns(ahead, &found.below, found.body, &head)?;
                return Ok(Some(Top { lines: found.body, heading: Some(at), head }));
            }
        }
        if self.header == Some(true) && body == 0 && first.form == Form::Line {
            // It has no name for each column, so it holds counts.
            ahead.pop()?;
            (self.header, self.is_sized) = (None, true);
            return self.find(ahead);
        }
        let values = fields.get(head.first..filled(&fields).end).unwrap_or_default();
        let is_numbering =
            are_counted(values) && values.last().is_some_and(|last| last != "1") && values.len() > 1;
        // A heading may have a name, as the rows do, or stand above the name of their labels.
        if is_numbering && head.label.is_some() && self.header.is_none() && !self.is_sized {
            let error = unclear(&first, "a row");
            let may_list_cells = self.cutter.vocabulary.takes_names() && fields::named(&first.text).is_some();
            let help = phrase!["or if each line lists a button's cells, give the file with ", Setting::Turns];
            return Err(if may_list_cells { error.with_more_help(help) } else { error });
        }
        // Below a size line, the sender may be waiting.
        if has_fields && first.size().is_none_or(|(rows, _)| rows == 1 && delimiter.is_some())
            || first.has_words
        {
            self.admit_columns(ahead, &first, body, &head)?;
        }
        Ok(Some(Top { lines: body, heading: None, head }))
    }

    /// What a row tells by itself.
    fn headless(&self, row: &Row, fields: &Fields) -> Head {
        let margin = if self.cutter.has_blanks { 0 } else { filled(fields).start };
        let label = self.cutter.label(row, fields);
        // A word in the second field is a label after the row's number, unless it is also the last.
        let leading =
            label.filter(|&label| label == margin || label == margin + 1 && label + 1 < fields.len());
        let first = leading.map_or(margin, |label| label + 1);
        Head { delimiter: self.cutter.delimiter, margin, first, label, ..Head::default() }
    }

    fn candidate(&self, ahead: &mut Ahead, at: usize, body: usize) -> Result<Option<Candidate>> {
        let (Some(line), Some(below)) = (ahead.row(at)?.cloned(), ahead.row(body)?.cloned()) else {
            return Ok(None);
        };
        // NumPy writes a heading as a comment.
        let text = line.text.strip_prefix("# ").filter(|_| line.has_words).unwrap_or(&line.text);
        // Above `name: values`, a line of that form is cut in the same way.
        let are_named = [&line, &below].iter().all(|row| fields::named(&row.text).is_some());
        let names = if are_named { self.cutter.cut(&line) } else { fields::cut(text, self.cutter.delimiter) };
        let mut names = names.unwrap_or_default();
        let row = self.cutter.cut(&below).unwrap_or_default();
        let mut head = self.headless(&below, &row);
        // A column of labels that stands last needs no name.
        let last = head.label.filter(|&label| label >= head.first);
        last.and_then(|last| names.get_mut(last)).into_iter().for_each(|name| *name = "label".into());
        let is_packed = matches!(&row[..], [only] if !self.cutter.vocabulary.is_value(only));
        let is_in_form = line.form == below.form && line.form != Form::Part && !is_packed;
        // A title that a sheet has padded names too few of the columns.
        let is_in_form = is_in_form && !(self.cutter.has_blanks && filled(&names).end + 1 < row.len());
        // MATLAB prints a title such as `2×4 logical array`.
        let is_title = names.first().is_some_and(|name| name.contains(['x', '×']) && size_of(name).is_some());
        let Some(fit) = fit(&names, &row).filter(|_| is_in_form && !is_title) else { return Ok(None) };
        if fit == Fit::Short {
            names.insert(0, "".into());
        }
        let corner = if fit == Fit::Full { filled(&names).start } else { filled(&row).start };
        let (column, rest) =
            (self.cutter.column(ahead, body, corner)?, &names[corner + 1..filled(&names).end]);
        let is_index = are_distinct(&column)
            && match fit {
                Fit::Corner => true,
                // A title may be a word short by chance.
                Fit::Short => {
                    let is_printed = is_set_off(&line) || head.delimiter.is_some() && !text.contains(", ");
                    is_printed
                        && (are_counted(&column)
                            || are_counted(rest) && line.has_words
                            || column.iter().all(|label| rest.iter().any(|name| name == label)))
                }
                Fit::Full if rest.is_empty() || !line.has_words => false,
                Fit::Full => {
                    let is_odd = rest.len() > 1 && are_counted(rest) && !are_counted(&names[corner..]);
                    is_corner(&names[corner]) && head.delimiter.is_some()
                        || is_odd && (are_counted(&column) || rest[0].parse::<u8>().is_ok())
                }
            };
        // Two cells count by chance, and a title that is indented is not aligned with them.
        let may_be_title = column.len() < 3
            && are_counted(&column)
            && head.delimiter.is_none()
            && !(are_counted(rest) || are_aligned(&line, &below) || text.starts_with('"'));
        match (head.first > head.margin, is_index, fit) {
            (true, ..) => {}
            (false, true, Fit::Short) if may_be_title && self.header.is_none() => {
                return Err(unclear(&line, "a title"));
            }
            (false, true, _) => (head.first, head.label) = (corner + 1, head.label.or(Some(corner))),
            (false, false, Fit::Full) if !self.cutter.has_blanks => {
                (head.margin, head.first) = (corner, corner)
            }
            (false, false, Fit::Full) => {}
            (false, false, Fit::Corner) if line.has_words => {
                return Err(line.error("an empty corner stands above the rows' labels, but these repeat"));
            }
            (false, false, _) => return Ok(None),
        }
        head.corner =
            head.label.and_then(|label| names.get(label)).map(|name| name.to_lowercase()).unwrap_or_default();
        let named = names.iter().take(last.unwrap_or(filled(&names).end)).skip(head.first);
        let names = named.map(|name| name.to_string()).collect();
        Ok(Some(Candidate { line, below, body, fit, head, names }))
    }

    fn is_heading(&self, ahead: &mut Ahead, found: &Candidate) -> Result<bool> {
        let (Candidate { line, below, body, fit, head, names }, vocabulary) = (found, self.cutter.vocabulary);
        let is_value = |name: &str| match line.has_words || below.text.contains(|c: char| c.is_ascii_digit())
        {
            true => titles::is_like(name, &below.text, vocabulary),
            false => vocabulary.is_value(name),
        };
        let (width, strangers) = (names.len(), names.iter().filter(|name| !is_value(name)).count());
        let is_over_labels = *fit != Fit::Full || head.label.is_some() && !below.has_words;
        let is_numbering = are_counted(names) && width > 1 && fields::named(&line.text).is_none();
        let may_be_heading = are_distinct(names)
            && !names.iter().any(|name| titles::is_slip(name, &below.text))
            && (line.has_words && strangers == width
                || is_numbering
                || is_over_labels && (strangers > 0 || vocabulary.takes_names() || *names == ["0"]));
        // With one number that is no value, it may be a row with a slip.
        let may_be_row = match fit {
            Fit::Full => !is_over_labels && line.has_words == below.has_words && strangers < width.min(2),
            Fit::Corner => self.cutter.has_blanks && strangers == 0 && !below.has_words,
            Fit::Short => false,
        };
        match (self.header, may_be_heading, may_be_row) {
            (Some(header), ..) => return Ok(header && (may_be_heading || !may_be_row || *body == 1)),
            (None, true, true) if *fit == Fit::Corner => {
                return Err(unclear(line, "a row with an empty cell"));
            }
            (None, true, true) if self.is_sized => return Ok(strangers > 0),
            (None, true, true) => {}
            (None, ..) => return Ok(may_be_heading && width > 0),
        }
        // Programs write headings into sheets. People type boards with spaces, and mostly squares.
        let (start, mut rows) = (ahead.place_of(*body)?.unwrap_or(0), 0);
        while rows <= width && ahead.item(start + rows)?.and_then(Item::as_row).is_some() {
            rows += 1;
        }
        // Three of their cells may count by chance.
        let is_square = (width, rows) == (3, 2) && !vocabulary.takes_names() && !line.text.contains("  ");
        let is_typed = head.delimiter.is_none() && (is_square || width == 2) || (width, rows) == (2, 1);
        match strangers {
            1 if rows == width => Ok(true),
            0 if is_typed && !line.has_words => Ok(false),
            _ => Err(unclear(line, "a row")),
        }
    }

    /// Refuses an outer column of values that may number the rows, and labels that may hold a value.
    fn admit_columns(&self, ahead: &mut Ahead, first: &Row, body: usize, head: &Head) -> Result<()> {
        let is_itemized = first.text.trim_start().starts_with("1. ") && first.text.matches('.').count() == 1;
        if is_itemized && head.label.is_none() && self.header != Some(false) {
            return Err(unclear_numbering(first, "first"));
        } else if self.is_sized && !first.has_words {
            return Ok(());
        }
        let column = self.cutter.column(ahead, body, head.margin)?;
        if head.label == Some(head.margin + 1) && head.first == head.margin + 2 && !are_counted(&column) {
            return Err(first.error("these rows have a value before their names"));
        }
        // As in `red 1,1,0`, where the labels need no such value to be told apart.
        let stem = |label: &String| {
            let (stem, end) = label.rsplit_once([' ', '\t', '=', ':'])?;
            self.cutter.vocabulary.is_value(end).then(|| stem.to_owned())
        };
        let is_marked_off =
            first.text.contains('"') || fields::named(&first.text).is_some() || is_corner(&head.corner);
        let stems =
            column.iter().map(stem).collect::<Option<Vec<_>>>().filter(|_| head.label == Some(head.margin));
        if head.delimiter.is_some() && !is_marked_off && stems.is_some_and(|stems| are_distinct(&stems)) {
            return Err(first.unclear(
                "whether each name ends in the row's first value",
                "put a colon and a space after each name",
            ));
        }
        let is_odd = head.names.as_deref().and_then(fields::odd_end).is_some();
        if self.is_sized || self.header == Some(false) || head.label.is_some() && !is_odd {
            return Ok(());
        }
        // Three cells may well count by chance, so they are doubted only where pandas writes them, or beside a square.
        // Fewer are doubted under a heading, or where they alone are quoted, whole or flush left.
        let (fields, is_sheet) = (self.cutter.cut(first)?, head.delimiter.is_some() || body > 0);
        let last = filled(&fields).end.saturating_sub(1);
        // pandas prints the names of a frame's axes above its index, the rows' on a line of its own.
        let mut is_under_axes = false;
        for above in body.saturating_sub(2)..body {
            let names_axis =
                |line: &Row| line.text.find("  ").is_some_and(|at| at != 1) && are_aligned(line, first);
            is_under_axes |= first.text.find("  ") == Some(1) && ahead.row(above)?.is_some_and(names_axis);
        }
        let is_unlike = is_under_axes
            || first.text.starts_with('"') && first.text.matches('"').count() == 2
            || fields.iter().skip(1).all(|field| field.ends_with(".0"))
                && !fields.iter().all(|field| field.contains('.'));
        for (at, side) in [(head.first, "first"), (last, "last")] {
            let column = self.cutter.column(ahead, body, at)?;
            let reversed = Vec::from_iter(column.iter().rev());
            let is_numbering = match column.len() {
                0..3 if at == 0 && last > 0 && is_unlike => are_counted(&column),
                0 | 1 => false,
                2 => head.names.is_some() && at == head.first && column == ["1", "2"],
                3 if last != 3 || column.contains(&"0".into()) => {
                    at == head.first && (is_sheet || last != 2) && are_counted(&column)
                }
                _ => are_counted(&column) || are_counted(&reversed),
            };
            if is_numbering {
                return Err(unclear_numbering(first, side));
            }
        }
        Ok(())
    }
}
