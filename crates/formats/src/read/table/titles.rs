//! Judges whether a line of words may be skipped.
//!
//! Skipping a mistyped row would solve another puzzle. So a line is a title, a comment or a footer only
//! if it cannot be a row of the table beside it: it has other fields, and too few values.

use super::fields::{self, SEARCHED, tokens};
use super::row::Row;
use super::vocabulary::Vocabulary;
use crate::error::{Error, ErrorExt, Result};
use crate::read::foreign;
use crate::wording::{Setting, SettingExt, phrase};

/// Whether a token is a value of the kind that `row` is written in.
pub(super) fn is_like(token: &str, row: &str, vocabulary: &dyn Vocabulary) -> bool {
    let has_letters = |text: &str| text.contains(char::is_alphabetic);
    let is_of_its_kind = match token.parse::<char>() {
        Ok(digit) if digit.is_ascii_digit() => row.contains(|c: char| c.is_ascii_digit() || c == '.'),
        Ok(mark) => {
            vocabulary.claims(mark) || row.contains(mark) || !mark.is_alphabetic() && row.contains('.')
        }
        Err(_) => vocabulary.takes_names() || !has_letters(token) || has_letters(row),
    };
    is_of_its_kind && vocabulary.is_value(token)
}

/// Whether a token is a sheet's error such as `#REF!`, or `true` or `false` with one slip.
pub(super) fn is_slip(token: &str, row: &str) -> bool {
    const BOOLEANS: [&str; 2] = ["true", "false"];
    let token = token.to_ascii_lowercase();
    let is_near = |word: &str| {
        word.chars().filter(|&letter| token.contains(letter)).count() + 1 >= word.len().max(token.len())
    };
    let is_boolean = |token: &str| BOOLEANS.iter().any(|word| word.eq_ignore_ascii_case(token));
    token.starts_with('#') && token.ends_with(['!', '?'])
        || ["nan", "#n/a"].contains(&&*token)
        || BOOLEANS.into_iter().any(is_near) && tokens(row).any(is_boolean)
}

/// Whether a line names several of the puzzle's cells.
pub(super) fn names_cells(line: &str, vocabulary: &dyn Vocabulary) -> bool {
    let is_run = |word: &str| {
        word.len() > 1 && word.split_inclusive(|_| true).all(|letter| vocabulary.is_name(letter))
    };
    let mut names =
        tokens(line).filter(|word| word.contains(char::is_alphabetic) && vocabulary.is_name(word));
    names.nth(1).is_some() || line.contains(char::is_alphabetic) && is_run(line.trim())
}

pub(super) fn misplaced_names() -> Error {
    Error::invalid("this line names cells or buttons, but does not lie over them as a heading")
        .with_help("put each name above its cell, with the same separator between them")
}

/// Refuses a line of words that might be a row like `row`. It stands above the table, unless it `is_below` a row.
pub(super) fn admit(title: &Row, row: &str, is_below: bool, vocabulary: &dyn Vocabulary) -> Result<()> {
    if names_cells(&title.text, vocabulary) {
        return Err(title.blame(misplaced_names()));
    } else if title.text.starts_with("# ") && !row.contains('#') || title.text.starts_with("// ") {
        return Ok(());
    }
    foreign::admit_title(&title.text).map_err(|error| title.blame(error))?;
    // Values may be run together, and are then counted one by one.
    let values_in = |token: &str, width: usize| {
        let is_like = |token: &str| is_like(token, row, vocabulary);
        let alike = token.char_indices().filter(|&(at, c)| is_like(&token[at..at + c.len_utf8()])).count();
        let is_run = 2 * alike >= token.chars().count() || alike >= 3 && alike + 1 >= width;
        if is_like(token) { 1 } else { alike * usize::from(is_run) }
    };
    let width = tokens(row).map(|token| values_in(token, usize::MAX).max(1)).sum::<usize>().min(SEARCHED / 4);
    let counts: Vec<usize> = tokens(&title.text).map(|token| values_in(token, width)).collect();
    let (values, holders) = (counts.iter().sum::<usize>(), counts.iter().filter(|&&count| count > 0).count());
    let leads_with_values = counts.first().is_some_and(|&count| count > 0) || 2 * holders > counts.len();
    let delimiter = fields::delimiter_of(row, vocabulary);
    let count = |line| {
        let cut = fields::cut(line, delimiter).unwrap_or_default();
        (cut.len(), cut.iter().filter(|field| !field.is_empty()).count())
    };
    let ((its_fields, its_filled), (row_fields, row_filled)) = (count(&title.text), count(row));
    // A row with a name has words anyway, so one with a slip differs from a title only in its fields.
    let may_be_named = (vocabulary.takes_names() || vocabulary.has_words(row))
        && (delimiter.is_some() || values > 0 || is_below);
    let has_its_fields = its_filled > 1
        && (delimiter.is_some() && its_filled == row_filled || may_be_named && its_fields == row_fields)
        || counts.len() == tokens(row).count() && tokens(&title.text).any(|token| is_slip(token, row));
    let has_its_width = title.text.chars().filter(|c| !c.is_whitespace()).count() == width;
    if values >= width.max(2)
        || leads_with_values && 2 * values >= width
        || has_its_fields
        || has_its_width && title.text.contains(|c| vocabulary.claims(c))
    {
        let error = title.error("this line has words, but is too like a row to be skipped as a title");
        let heading = Setting::Header.with("yes");
        return Err(
            error.with_help(phrase!["mend the row, or remove the line; if it is a heading, say ", heading])
        );
    }
    Ok(())
}

/// Refuses a last line that has a field for each column of `row`, or for each but a column of labels.
pub(super) fn admit_footer(footer: &Row, row: &str, vocabulary: &dyn Vocabulary) -> Result<()> {
    let text = fields::named(&footer.text).map_or(&*footer.text, |(_, rest)| rest);
    let mut names = fields::cut(text, fields::delimiter_of(text, vocabulary)).unwrap_or_default();
    names.retain(|name| !name.is_empty());
    let width = match tokens(row).count() {
        1 => row.trim().chars().count(),
        count => count,
    };
    let has_corner = footer.text.starts_with([' ', '\t', ',', ';', '|']) || fields::are_counted(&names);
    let is_comment = footer.text.starts_with("# ") || footer.text.starts_with("// ");
    if names.len() > 1 && !is_comment && (names.len() == width || names.len() + 1 == width && has_corner) {
        let help = "if it does, put it above them; if not, remove it";
        return Err(footer.unclear("whether this line names the columns", help));
    }
    Ok(())
}
