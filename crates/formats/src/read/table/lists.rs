//! Rows in brackets, as JSON, Python, NumPy, C and MATLAB write them.
//!
//! A row ends with its bracket. In a list that holds no lists it also ends with its line or at a
//! semicolon, and a string of several cells is a row of its own.

use super::fields::tokens;
use super::row::{Form, Item, Row};
use super::titles;
use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::read::{foreign, store};
use crate::wording::clipped;

#[derive(Default)]
pub(super) struct Lists {
    open: Vec<Open>,
    /// The row so far.
    text: String,
    /// The last row ended its table.
    owes_end: bool,
    /// Whether it is declared with two indices but no size, so that only its brackets can tell its rows.
    pub must_nest: bool,
}

struct Open {
    close: u8,
    /// Whether it is that of a call, such as `array(`.
    is_call: bool,
    holds_lists: bool,
    /// Whether a row has ended in it before its bracket.
    holds_rows: bool,
}

/// Where a list starts on this line, after any `board =` or `np.array` of a program.
pub(super) fn start(line: &str, vocabulary: &dyn Vocabulary) -> Option<usize> {
    let first = memchr::memchr3(b'[', b'{', b'(', line.as_bytes())?;
    let value =
        line.split_once('=').filter(|(name, _)| !name.contains('{')).map(|(_, value)| value.trim_start());
    let start =
        value.filter(|value| value.starts_with(['[', '{'])).map_or(first, |value| line.len() - value.len());
    let (before, list) = (line[..start].trim(), &line[start..]);
    let callee = before.rsplit('=').next().unwrap_or(before).trim();
    let is_call =
        !callee.is_empty() && callee.chars().all(|c| c.is_alphabetic() || c == '.') && list.starts_with("([");
    let (inner, after) =
        list.trim_start_matches(['[', '{', '(']).split_once([']', '}', ')']).unwrap_or((list, ""));
    let holds_values = match vocabulary.takes_names() {
        // A name may be in brackets itself, as `(0, 1)` is in networkx's grids.
        true => after.trim_start().chars().next().is_none_or(|next| ",;]})[#".contains(next)),
        false => !vocabulary.has_words(inner),
    };
    let is_list = (before.is_empty() || before.ends_with('=') || is_call) && holds_values;
    (is_list && !list.starts_with(|bracket| vocabulary.claims(bracket))).then_some(start)
}

/// The indices of a declaration such as `int board[3][4] =`, if it has several.
pub(super) fn indices(line: &str) -> Option<&str> {
    let (name, indices) = line.split_once('=')?.0.trim().strip_suffix(']')?.split_once('[')?;
    // With no type, it is an assignment to one item. A string's length counts its terminator, so it is no size.
    (name.trim().contains(' ') && indices.contains('[')).then_some(if name.contains("char") {
        ""
    } else {
        indices
    })
}

impl Lists {
    /// The bracket that is still to be closed, if there is one.
    pub fn unclosed(&self) -> Option<char> {
        self.open.last().map(|open| open.close.into())
    }

    /// Takes from the rest of a line up to the next row or end. `None` once the line is used up.
    pub fn next(&mut self, rest: &mut &str, vocabulary: &dyn Vocabulary) -> Result<Option<Item>> {
        loop {
            if std::mem::take(&mut self.owes_end) {
                return Ok(Some(Item::End));
            }
            let end = rest.bytes().position(|byte| {
                matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')' | b';' | b'"' | b'\'')
            });
            let (text, mark) = (&rest[..end.unwrap_or(rest.len())], end.map(|end| rest.as_bytes()[end]));
            *rest = &rest[text.len() + usize::from(mark.is_some())..];
            let is_in_row = self.open.last().is_some_and(|open| !open.holds_lists);
            let between = text.trim_matches(|c: char| c.is_whitespace() || c == ',');
            if !vocabulary.takes_names() && between.contains(':') && !between.starts_with(['#', '/']) {
                return Err(foreign::source_code());
            } else if between.starts_with("//") || !is_in_row && between.starts_with('#') {
                let comment = [text, std::mem::take(rest)].concat();
                return match tokens(&comment).any(|word| word.len() > 1 && vocabulary.is_name(word)) {
                    true => Err(titles::misplaced_names()),
                    false => Ok(None),
                };
            } else if is_in_row {
                self.append(text)?;
            } else if !between.is_empty() && !between.starts_with("dtype=") {
                return Err(Error::invalid(format!("{:?} stands outside any row", clipped(between))));
            }
            let item = match mark {
                Some(bracket @ (b'[' | b'{' | b'(')) => self.open_list(bracket, rest)?,
                Some(bracket @ (b']' | b'}' | b')')) => self.close_list(bracket, rest)?,
                Some(quote @ (b'"' | b'\'')) if is_in_row => self.string(quote, rest, vocabulary)?,
                Some(b';') => self.break_row(),
                Some(_) => return Err(Error::invalid("a string stands outside any row")),
                None if self.depth() == 1 && !self.must_nest => return Ok(self.break_row()),
                None => return self.append(" ").map(|()| None),
            };
            if self.must_nest && matches!(&item, Some(Item::Row(row)) if row.form == Form::List) {
                return Err(foreign::source_code());
            } else if item.is_some() {
                return Ok(item);
            }
        }
    }

    fn open_list(&mut self, bracket: u8, rest: &str) -> Result<Option<Item>> {
        if self.has_cells() {
            return Err(Error::invalid("a list opens in the middle of a row"));
        }
        limits::at_most(self.open.len() as u64 + 1, limits::NESTING as u64, "nested brackets")?;
        let outer = self.open.last_mut();
        let starts_table =
            outer.is_some_and(|outer| !std::mem::replace(&mut outer.holds_lists, true) && !outer.is_call);
        let is_call = self.open.is_empty() && bracket == b'(' && rest.starts_with("[");
        let close = if bracket == b'(' { b')' } else { bracket + 2 };
        self.open.push(Open { close, is_call, holds_lists: false, holds_rows: false });
        self.text.clear();
        Ok(starts_table.then_some(Item::End))
    }

    fn close_list(&mut self, bracket: u8, rest: &str) -> Result<Option<Item>> {
        let (row, is_outermost) = (self.take_row(), self.depth() == 1);
        let Some(open) = self.open.pop_if(|open| open.close == bracket) else {
            return Err(Error::invalid(format!("this {:?} closes nothing", char::from(bracket))));
        };
        self.owes_end = open.holds_lists && !open.is_call || open.holds_rows;
        match row {
            None if !open.holds_lists && !open.holds_rows && !open.is_call => {
                Err(Error::invalid("this list has no cells"))
            }
            Some(_) if is_outermost && rest.starts_with('[') => {
                Err(Error::invalid("cannot tell whether these brackets hold rows or cells"))
            }
            row => Ok(row.map(Item::Row)),
        }
    }

    fn string(&mut self, quote: u8, rest: &mut &str, vocabulary: &dyn Vocabulary) -> Result<Option<Item>> {
        let (text, after) =
            rest.split_once(char::from(quote)).ok_or_else(|| Error::invalid("a quote is not closed"))?;
        *rest = after;
        if vocabulary.takes_names() {
            self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
            return self.append(&format!("\"{}\"", text.replace('"', "\"\""))).map(|()| None);
        }
        if self.has_cells()
            || text.trim().is_empty()
            || text.chars().nth(1).is_none()
            || vocabulary.is_value(text.trim())
        {
            return self.append(text).map(|()| None);
        }
        self.text = text.into();
        self.open.last_mut().into_iter().for_each(|open| open.holds_rows = true);
        Ok(self.take_row().map(|row| Item::Row(Row { form: Form::Nested, ..row })))
    }

    /// Ends a row before its bracket.
    fn break_row(&mut self) -> Option<Item> {
        let row = self.take_row()?;
        self.open.last_mut()?.holds_rows = true;
        Some(Item::Row(row))
    }

    fn take_row(&mut self) -> Option<Row> {
        let form = if self.depth() > 1 { Form::Nested } else { Form::List };
        // A list may end in a comma.
        self.text.truncate(self.text.trim_end().trim_end_matches(',').len());
        let row = self.has_cells().then(|| Row { text: self.text.clone(), form, ..Row::default() });
        self.text.clear();
        row
    }

    fn has_cells(&self) -> bool {
        self.text.contains(|c: char| !c.is_whitespace() && c != ',')
    }

    fn depth(&self) -> usize {
        self.open.iter().filter(|open| !open.is_call).count()
    }

    fn append(&mut self, text: &str) -> Result<()> {
        limits::at_most((self.text.len() + text.len()) as u64, limits::HELD_BYTES as u64, "bytes in a row")?;
        self.text.try_reserve(text.len()).map_err(|_| store::no_memory())?;
        self.text.push_str(text);
        Ok(())
    }
}
