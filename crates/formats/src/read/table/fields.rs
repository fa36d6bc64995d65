//! Cuts a row into fields.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;

/// A line that has several is parted by the first. One that has none is parted by its spaces.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

pub(in crate::read) type Fields<'t> = Vec<Cow<'t, str>>;

/// Whether a character stands in a line outside quotes and brackets, and not as a tab that indents it.
fn has_delimiter(line: &str, delimiter: char) -> bool {
    let line = line.trim();
    line.contains(delimiter) && outside(line).any(|(_, character)| character == delimiter)
}

pub(in crate::read) fn delimiter_of(line: &str, vocabulary: &dyn Vocabulary) -> Option<char> {
    // Tabs beside several values may be an indent. Beside just one, they are a sheet's empty cells.
    let is_among_tabs =
        || line.contains('\t') && (line.trim().is_empty() || vocabulary.is_value(line.trim()));
    let parts_it = |&delimiter: &char| has_delimiter(line, delimiter) && !vocabulary.claims(delimiter);
    DELIMITERS.into_iter().find(parts_it).or_else(|| is_among_tabs().then_some('\t'))
}

/// The delimiter of most of these lines, whatever else their names hold.
pub(in crate::read) fn common_delimiter<'t>(lines: impl Iterator<Item = &'t str> + Clone) -> Option<char> {
    let count = |delimiter| lines.clone().filter(|line| has_delimiter(line, delimiter)).count();
    let best = DELIMITERS.into_iter().rev().max_by_key(|&delimiter| count(delimiter))?;
    let spaced = lines.clone().filter(|line| !has_delimiter(line, best) && has_delimiter(line, ' ')).count();
    (count(best) >= spaced.max(1)).then_some(best)
}

/// Only so many characters of a line are searched for words or values.
pub(in crate::read) const SEARCHED: usize = 400;

/// The words and values at the start of a line, however they are parted.
pub(in crate::read) fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || c.is_ascii() && b",;|/:=\"'[](){}".contains(&(c as u8));
    let start = match line.char_indices().nth(SEARCHED) {
        // Half of `False` would look like a word.
        Some((cut, _)) => line[..cut].rsplit_once(is_separator).map_or(&line[..cut], |(whole, _)| whole),
        None => line,
    };
    start.split(is_separator).filter(|token| !token.is_empty())
}

/// The characters that are in no quotes and no brackets.
fn outside(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut quoted) = (0usize, false);
    line.char_indices().filter(move |&(_, character)| {
        match character {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !quoted
    })
}

/// The fields, without their quotes and padding. Between spaces, what stands in brackets is one field too.
pub(in crate::read) fn cut(line: &str, delimiter: Option<char>) -> Result<Fields<'_>> {
    let quotes = memchr::memchr_iter(b'"', line.as_bytes()).count();
    if quotes % 2 == 1 {
        return Err(Error::invalid("a quote is not closed on this line"));
    }
    let line = match delimiter {
        // A table in Markdown has a frame.
        Some('|') => {
            line.trim().strip_prefix('|').map_or(line, |rest| rest.strip_suffix('|').unwrap_or(rest))
        }
        _ => line,
    };
    let most = limits::SIDE as usize + 1;
    let fields: Fields = match delimiter {
        Some(delimiter) if quotes > 0 => quoted(line, delimiter, most)?,
        Some(delimiter) => line.split([delimiter]).take(most).map(|field| bare(field).into()).collect(),
        None if quotes == 0
            && line.is_ascii()
            && memchr::memchr3(b'(', b'[', b'{', line.as_bytes()).is_none() =>
        {
            line.split_ascii_whitespace().take(most).map(|field| bare(field).into()).collect()
        }
        None => {
            let spaces = outside(line).filter(|(_, character)| character.is_whitespace());
            let mut start = 0;
            let ends = spaces.map(|(at, _)| at).chain([line.len()]);
            let fields = ends.map(|end| line[std::mem::replace(&mut start, end)..end].trim());
            fields.filter(|field| !field.is_empty()).take(most).map(|field| bare(field).into()).collect()
        }
    };
    limits::at_most(fields.len() as u64, limits::SIDE, "cells in a row").map(|()| fields)
}

fn bare(field: &str) -> &str {
    let field = field.trim_ascii();
    match field.as_bytes() {
        [open @ (b'"' | b'\''), inner @ .., close] if open == close => field[1..=inner.len()].trim(),
        [0x80..=0xff, ..] | [.., 0x80..=0xff] => field.trim(),
        _ => field,
    }
}

/// As RFC 4180 has it.
fn quoted(line: &str, delimiter: char, most: usize) -> Result<Fields<'static>> {
    thread_local! {
        /// Building a reader takes as long as cutting a hundred rows.
        static READER: RefCell<Option<(char, csv_core::Reader)>> = const { RefCell::new(None) };
    }
    let kept = READER.take().filter(|(kept, _)| *kept == delimiter);
    let (_, mut reader) =
        kept.unwrap_or_else(|| (delimiter, ReaderBuilder::new().delimiter(delimiter as u8).build()));
    reader.reset();
    let (record, mut field, mut fields) = (format!("{line}\n"), vec![0; line.len() + 1], Fields::new());
    let mut rest = record.as_bytes();
    while !rest.is_empty() && fields.len() < most {
        let (result, read, written) = reader.read_field(rest, &mut field);
        let text = String::from_utf8_lossy(&field[..written]);
        // A quote opens a field only as its first byte, so this one has been cut within its quotes.
        if !matches!(result, ReadFieldResult::Field { .. }) || rest[0] == b' ' && bare(&text).starts_with('"')
        {
            return Err(Error::invalid("a quote must open its field, with no space before it"));
        }
        fields.push(bare(&text).to_owned().into());
        rest = &rest[read..];
    }
    READER.set(Some((delimiter, reader)));
    Ok(fields)
}

/// From the first field that is not empty to the last.
pub(in crate::read) fn filled(fields: &[Cow<str>]) -> std::ops::Range<usize> {
    let end = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    fields.iter().position(|field| !field.is_empty()).unwrap_or(end)..end
}

/// Splits `name: rest` in two. A colon between digits, as in a time, or one within brackets, is no such colon.
pub(in crate::read) fn named(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(':')?;
    let is_time =
        name.ends_with(|c: char| c.is_ascii_digit()) && rest.starts_with(|c: char| c.is_ascii_digit());
    let is_name = !name.trim().is_empty() && !name.trim().contains(DELIMITERS) && !name.contains('{');
    (is_name && !is_time).then(|| (bare(name), rest.trim_start_matches(DELIMITERS)))
}

/// Whether these count up from 0 or 1, as rows and columns are numbered, or from A.
pub(in crate::read) fn are_counted<S: AsRef<str>>(fields: &[S]) -> bool {
    let count_from = |first: usize| {
        fields
            .iter()
            .zip(first..)
            .all(|(field, count)| field.as_ref().trim_end_matches('.').parse() == Ok(count))
    };
    let are_letters = |first: char| {
        fields.len() <= 26
            && fields.iter().zip(first..).all(|(field, letter)| field.as_ref().chars().eq([letter]))
    };
    let is_padded = |field: &S| field.as_ref().len() > 1 && field.as_ref().starts_with('0');
    let are_counted = count_from(0) || count_from(1) || are_letters('A') || are_letters('a');
    are_counted && !fields.is_empty() && !fields.iter().any(is_padded)
}

/// Whether these would count up in another order.
pub(in crate::read) fn is_shuffled(labels: &[String]) -> bool {
    let mut sorted = Vec::from(labels);
    sorted.sort_by_key(|label| (label.len(), label.clone()));
    sorted != labels && are_counted(&sorted)
}

/// The first or the last of these names, if it alone breaks a series such as `A B C` or `V1 V2 V3`.
pub(in crate::read) fn odd_end(names: &[String]) -> Option<&String> {
    let is_series = |names: &[String]| {
        let stem = names[0].trim_end_matches(|c: char| c.is_ascii_digit());
        are_counted(names)
            || are_counted(&Vec::from_iter(names.iter().map(|name| name.strip_prefix(stem).unwrap_or(""))))
    };
    let [first, _, .., last] = names else { return None };
    let ends = [(first, &names[1..]), (last, &names[..names.len() - 1])];
    ends.into_iter().find(|(_, others)| is_series(others) && !is_series(names)).map(|(odd, _)| odd)
}

pub(in crate::read) fn are_distinct<S: AsRef<str>>(fields: &[S]) -> bool {
    let mut seen = std::collections::HashSet::new();
    fields.iter().all(|field| seen.insert(field.as_ref()))
}
