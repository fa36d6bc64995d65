//! Finds where a table's body starts: at the first row of values alone, or else at the first of the
//! rows that have one word each, which is their label.

use super::ahead::Ahead;
use super::fields::{self, Fields, filled};
use super::row::{Item, Row};
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::limits;

/// How the rows of one table are cut.
#[derive(Clone, Copy)]
pub(super) struct Cutter<'v> {
    pub vocabulary: &'v dyn Vocabulary,
    pub delimiter: Option<char>,
    /// Whether empty fields are values.
    pub has_blanks: bool,
}

impl Cutter<'_> {
    /// A row that lacks the table's delimiter has its own. A name before a colon is a field, whatever parts the rest.
    pub fn cut<'t>(&self, row: &'t Row) -> Result<Fields<'t>> {
        let is_named = |(_, rest): &(&str, &str)| !self.vocabulary.has_words(rest);
        let named = row.has_words.then(|| fields::named(&row.text)).flatten().filter(is_named);
        let rest = named.map_or(&*row.text, |(_, rest)| rest);
        let shared = self.delimiter.filter(|&delimiter| rest.contains(delimiter));
        let delimiter = shared.or_else(|| fields::delimiter_of(rest, self.vocabulary));
        let mut fields = fields::cut(rest, delimiter).map_err(|error| row.blame(error))?;
        named.into_iter().for_each(|(name, _)| fields.insert(0, name.into()));
        Ok(fields)
    }

    /// Where the label of a row with words stands: first, last, or after the row's number.
    pub fn label(&self, row: &Row, fields: &Fields) -> Option<usize> {
        let is_parted_alike = self.delimiter.is_none_or(|delimiter| row.text.contains(delimiter));
        if !row.has_words || !is_parted_alike || fields.len() < 2 {
            return None;
        }
        let used = filled(fields);
        let mut words =
            used.clone().filter(|&at| !fields[at].is_empty() && !self.vocabulary.is_value(&fields[at]));
        let at = match (words.next(), words.next()) {
            (None, _) if fields::named(&row.text).is_some() => 0,
            (Some(at), None) => at,
            _ => return None,
        };
        ((used.len() > 1 || self.has_blanks) && (at <= used.start + 1 || at + 1 == used.end)).then_some(at)
    }

    /// How many lines stand above the first row, if there is one. It sets the delimiter.
    pub fn find_body(&mut self, ahead: &mut Ahead) -> Result<Option<usize>> {
        for above in 0..=limits::TITLES {
            let Some(row) = ahead.row(above)? else { break };
            if !row.has_words {
                self.delimiter = fields::delimiter_of(&row.text, self.vocabulary);
                return Ok(Some(above));
            }
        }
        let lines = ahead.window(limits::TITLES + 1)?;
        self.delimiter = fields::common_delimiter(lines.iter().map(|line| &*line.text));
        // A row's fields, and the place of its label. A title that a sheet has padded has no value.
        let shape = |line: &&Row| {
            let fields = self.cut(line).ok().filter(|fields| filled(fields).len() > 1)?;
            Some((fields.len(), self.label(line, &fields)?))
        };
        let shapes = Vec::from_iter(lines.iter().map(shape));
        let count = |shape| shapes.iter().filter(|&&other| other == Some(shape)).count();
        let usual = shapes.iter().flatten().copied().max_by_key(|&shape| (count(shape), shape.0));
        // `Level 1` is a title, unless it is one of several such rows.
        let usual = usual.filter(|&shape| count(shape) > 1 || shape.0 > 2 || self.vocabulary.takes_names());
        let first = usual.and_then(|usual| shapes.iter().position(|&shape| shape == Some(usual)));
        // Labelled rows of another length just above are rows too, and are refused as such.
        Ok(first.map(|first| shapes[..first].iter().rposition(Option::is_none).map_or(0, |title| title + 1)))
    }

    /// One field of each of the first rows from `body` on, up to the first that repeats.
    pub fn column(&self, ahead: &mut Ahead, body: usize, at: usize) -> Result<Vec<String>> {
        const SAMPLE: usize = 64;
        let (mut column, mut width) = (Vec::new(), None);
        for index in ahead.place_of(body)?.unwrap_or(0).. {
            let row = match ahead.item(index)? {
                Some(Item::Row(row)) => self.cut(row).unwrap_or_default(),
                // The rows may have a blank line after each.
                Some(Item::Gap { .. }) if column.len() < 3 => continue,
                _ => break,
            };
            let Some(field) = row.get(at).filter(|_| *width.get_or_insert(row.len()) == row.len()) else {
                break;
            };
            let is_last = column.len() == SAMPLE || column.iter().any(|earlier| earlier == field);
            column.push(field.to_string());
            if is_last {
                break;
            }
        }
        Ok(column)
    }
}
