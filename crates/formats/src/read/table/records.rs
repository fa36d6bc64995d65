//! Finds the text of each row: a line, the part of one between slashes, or a list in brackets.

use std::rc::Rc;

use super::lists::{self, Lists};
use super::row::{Form, Item, Row, size_of};
use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::lines::{Lines, is_fence};
use crate::read::source::Source;
use crate::read::{doubt, foreign};

pub(super) struct Records<'a> {
    lines: Lines<'a>,
    vocabulary: Rc<dyn Vocabulary>,
    /// Whether a line of empty fields is a row.
    keeps_blanks: bool,
    line: String,
    /// How much of the line has been used, while it is read as lists.
    in_lists: Option<usize>,
    lists: Lists,
    has_assignment: bool,
    parts: Option<Parts>,
    is_below_row: bool,
    last_row_line: usize,
    /// The last comment or title above the first row.
    pub comment: Option<String>,
    /// The buffer of a row that is no longer needed.
    pub spare: String,
}

/// A line, or a string in a list, that holds a whole table.
struct Parts {
    whole: Row,
    separator: char,
    used: usize,
}

impl<'a> Records<'a> {
    pub fn new(input: Source<'a>, vocabulary: Rc<dyn Vocabulary>, keeps_blanks: bool) -> Self {
        Self {
            lines: Lines::new(input),
            vocabulary,
            keeps_blanks,
            line: String::new(),
            in_lists: None,
            lists: Lists::default(),
            has_assignment: false,
            parts: None,
            is_below_row: false,
            last_row_line: 0,
            comment: None,
            spare: String::new(),
        }
    }

    /// It reads no further than the line that holds the item.
    pub fn next(&mut self) -> Result<Option<Item>> {
        loop {
            if self.parts.is_some() {
                return self.next_part().map(Some);
            }
            if self.in_lists.is_none() && !self.next_line()? {
                return Ok(None);
            }
            let item = match self.in_lists {
                Some(used) => self.next_listed(used)?,
                None => self.begin_line()?,
            };
            match item {
                Some(Item::Row(row)) => return Ok(Some(self.whole_or_parted(row))),
                Some(other) => {
                    self.is_below_row = false;
                    return Ok(Some(other));
                }
                None => {}
            }
        }
    }

    fn next_line(&mut self) -> Result<bool> {
        if !self.lines.next(&mut self.line)? {
            let Some(close) = self.lists.unclosed() else { return Ok(false) };
            let error = Error::invalid(format!("the text ends before the closing {close:?}"));
            return Err(error.at_line(self.lines.number));
        }
        let filler = (self.lines.number - self.last_row_line) as u64;
        limits::at_most(filler, limits::FILLER as u64, "lines without a row")?;
        if !self.line.is_ascii() {
            // Names keep their own characters.
            let plain: String = self.line.chars().filter_map(plain).collect();
            if !self.vocabulary.has_words(&plain) {
                self.line = plain;
                // Under a wrong guess, two symbols of one byte each would be taken for one.
                if self.lines.has_wide_guess() && !self.line.is_ascii() {
                    let error = Error::invalid("cannot tell what these symbols are");
                    return Err(self.lines.blame(&self.line, error));
                }
            }
        }
        Ok(true)
    }

    fn begin_line(&mut self) -> Result<Option<Item>> {
        let vocabulary = &*self.vocabulary;
        if self.lists.unclosed().is_some() {
            self.in_lists = Some(0);
            return Ok(None);
        }
        // R prints a matrix's indices above it and beside it.
        if self.line.trim_start().starts_with("[,1]") {
            return Ok(Some(Item::End));
        } else if let Some(row) = after_index(&self.line) {
            self.line = row.into();
        } else if let Some(row) = vocabulary.rewritten(&self.line) {
            self.line = row;
        }
        let is_delimiter = |c: char| matches!(c, ',' | ';' | '|' | '\t') && !vocabulary.claims(c);
        if self.line.chars().all(|c| c.is_whitespace() || c == '"' || is_delimiter(c)) {
            let has_fields = self.line.contains(is_delimiter);
            if !(has_fields && self.keeps_blanks) {
                return Ok(Some(Item::Gap {
                    has_fields: has_fields || self.line.len() > 1 && !self.keeps_blanks,
                }));
            }
        } else if is_frame(self.line.trim(), vocabulary) {
            let is_comment = self.line.trim_start().starts_with(['#', '%', '/']);
            if is_comment && self.last_row_line == 0 {
                self.comment = Some(self.line.clone());
                return Ok(None);
            }
            // A heading may be a comment, and comes again above a second table.
            let words = self.line.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
            let is_repeated = self.comment.as_ref() == Some(&self.line) && words.count() > 1;
            return Ok((is_comment && (is_repeated || doubt::starts_list(&self.line))).then_some(Item::End));
        }
        self.in_lists = lists::start(&self.line, vocabulary);
        // A second variable may be anything, such as the goal.
        if self.in_lists.is_some_and(|start| self.line[..start].contains('='))
            && std::mem::replace(&mut self.has_assignment, true)
        {
            return Err(self.lines.blame(&self.line, foreign::source_code()));
        }
        // An array's declaration stands for a size line.
        if let Some(indices) =
            memchr::memchr(b'=', self.line.as_bytes()).and_then(|_| lists::indices(&self.line))
        {
            let text = indices.replace("][", "x");
            self.lists.must_nest = size_of(&text).is_none() || vocabulary.takes_names();
            return Ok((!self.lists.must_nest).then(|| Item::Row(Row { text, ..Row::default() })));
        } else if self.in_lists.is_some() {
            return Ok(None);
        }
        let text = std::mem::replace(&mut self.line, std::mem::take(&mut self.spare));
        Ok(Some(Item::Row(Row { has_words: vocabulary.has_words(&text), text, ..Row::default() })))
    }

    fn next_listed(&mut self, used: usize) -> Result<Option<Item>> {
        let mut rest = &self.line[used..];
        let mut item = self
            .lists
            .next(&mut rest, &*self.vocabulary)
            .map_err(|error| self.lines.blame(&self.line, error))?;
        self.in_lists = item.is_some().then_some(self.line.len() - rest.len());
        if let Some(Item::Row(row)) = &mut item {
            row.has_words = self.vocabulary.takes_names() && self.vocabulary.has_words(&row.text);
        }
        Ok(item)
    }

    fn whole_or_parted(&mut self, mut row: Row) -> Item {
        (row.line, self.last_row_line) = (self.lines.number, self.lines.number);
        let separator =
            (!row.has_words).then(|| self.vocabulary.row_separator(&row.text, self.is_below_row)).flatten();
        let Some(separator) = separator else {
            self.is_below_row = !row.has_words && (self.is_below_row || row.size().is_none());
            return Item::Row(row);
        };
        row.text.truncate(row.text.trim_end().trim_end_matches(separator).len());
        if !row.text.contains(separator) {
            return Item::Row(Row { form: Form::Part, ..row });
        }
        // Spaces that set off every slash are no part of the rows.
        if separator == '/'
            && !row.text.starts_with(' ')
            && row.text.split('/').skip(1).all(|part| part.starts_with(' '))
        {
            row.text = row.text.replace("/ ", "/");
        }
        (self.parts, self.is_below_row) = (Some(Parts { whole: row, separator, used: 0 }), false);
        Item::End
    }

    fn next_part(&mut self) -> Result<Item> {
        let Some(Parts { whole, separator, used }) =
            self.parts.as_mut().filter(|parts| parts.used <= parts.whole.text.len())
        else {
            self.parts = None;
            return Ok(Item::End);
        };
        let part = whole.text[*used..].split(*separator).next().unwrap_or_default();
        *used += part.len() + 1;
        if part.trim().is_empty() {
            return Err(whole.error(format!("there is no row before a {separator:?}")));
        }
        let mut text = std::mem::take(&mut self.spare);
        part.clone_into(&mut text);
        Ok(Item::Row(Row { text, line: whole.line, form: Form::Part, ..Row::default() }))
    }
}

/// What follows a row's index, as in R's `[2,] 0 1`.
fn after_index(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(",] ").map(str::trim).filter(|row| !row.is_empty() && !row.contains(['[', ']']))
}

/// The ASCII character for one of full width.
pub(in crate::read) fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// Undoes what word processors and East Asian keyboards do to plain text.
fn plain(character: char) -> Option<char> {
    Some(match character {
        '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        '、' => ',',
        '│' | '┃' | '║' => '|',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '\t' => '\t',
        space if space.is_whitespace() => ' ',
        other => narrow(other),
    })
}

/// A line that holds no data: a table's rule, as in `|---|---|`, a code fence, Excel's `sep=;`, or among names a comment.
fn is_frame(line: &str, vocabulary: &dyn Vocabulary) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let is_stroke = |c: char| (is_drawn(c) || "+-|=: ".contains(c)) && !vocabulary.claims(c);
    let starts_as_rule = line.starts_with(is_drawn)
        || line.starts_with(['|', '-', ':'])
            && line.contains("--")
            && line.trim_matches('|').contains(['|', '+'])
        || line.starts_with("+-") && line.ends_with("-+")
        || vocabulary.takes_names();
    let is_comment = || {
        let rest = line.trim_start_matches(['#', '%', '/']);
        rest.len() < line.len() && (rest.is_empty() || rest.starts_with(' ')) && !line.starts_with("/ ")
    };
    starts_as_rule && line.chars().all(is_stroke)
        || is_fence(line)
        || line.starts_with("sep=") && line.len() <= "sep=;".len()
        || vocabulary.takes_names() && is_comment()
}
