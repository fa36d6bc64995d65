//! Sets aside what is no row: titles, comments, footers, and the rules of a drawn table.
//!
//! Skipping a mistyped row would solve the wrong board. So a line is a title only if it has words,
//! and too few cells to be a row as wide as the one next to it. Each one skipped is remarked on.

use super::cells::{self, Symbol};
use super::options::Options;
use super::row::Row;
use crate::algebra::sorting::sort_by_number;
use crate::error::{Error, Result};
use crate::read::lines;
use crate::write::IMPOSSIBLE;

/// Only the start of a line is searched for words.
const SEARCHED: usize = 400;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || ",;|/:=\"'[](){}".contains(c);
    let start = match text.char_indices().nth(SEARCHED) {
        // Half of `False` would look like a word.
        Some((cut, _)) => text[..cut].rsplit_once(is_separator).map_or(&text[..cut], |(whole, _)| whole),
        None => text,
    };
    start.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether it has more different letters than a slip of the finger or a board's alphabet explains.
pub(super) fn has_words(text: &str, options: &Options) -> bool {
    let could_be_word = |byte: &u8| byte.is_ascii_alphabetic() && !b"bwBW".contains(byte) || !byte.is_ascii();
    if !text.as_bytes().iter().take(SEARCHED).any(could_be_word) {
        return false;
    }
    if is_column_letters(text, options) {
        return true;
    }
    let words = tokens(text)
        .filter(|token| token.chars().nth(1).is_none() || cells::one_cell(token, options, false).is_none());
    let letters = words.flat_map(str::chars).filter(|&c| c.is_alphabetic() && !options.lights(c));
    let mut letters: Vec<char> =
        letters.flat_map(char::to_lowercase).filter(|c| !matches!(c, 'b' | 'w')).collect();
    sort_by_number(&mut letters, |&letter| letter.into());
    letters.dedup();
    // Two ideographs are a word, unless they are the board's black and white.
    letters.len() >= 3
        || letters.len() == 2 && letters[0] >= '\u{3040}' && !matches!(letters[0], '白' | '黑' | '黒')
}

/// Whether it is `A,B,C` and so on, as a sheet heads its columns.
fn is_column_letters(text: &str, options: &Options) -> bool {
    let is_in_turn = |(token, letter): (&str, char)| {
        token.len() == 1 && token.chars().all(|own| own.eq_ignore_ascii_case(&letter) && !options.lights(own))
    };
    tokens(text).zip('a'..).all(is_in_turn) && tokens(text).nth(2).is_some()
}

/// How many names follow the first field of a line, if that is empty.
pub(super) fn names_beside_a_corner(text: &str) -> Option<usize> {
    let text = text.strip_prefix("\"\"").unwrap_or(text);
    let separator = text.chars().next().filter(|first| ",;\t".contains(*first))?;
    let names = || text[1..].trim_end().trim_end_matches(separator).split(separator);
    names().all(|name| !name.trim().is_empty()).then(|| names().count())
}

/// Whether a line with words is too like a row of this `neighbour` to be skipped.
fn resembles(title: &str, neighbour: &[Symbol], options: &Options) -> bool {
    let is_cell = |symbol: Symbol| match symbol {
        Symbol::Number(value) => {
            options.admits(value) && neighbour.iter().any(|s| matches!(s, Symbol::Number(_)))
        }
        Symbol::Word(_) => matches!(neighbour.first(), Some(Symbol::Word(_))),
        _ => neighbour.iter().take(SEARCHED).any(|&seen| seen == symbol),
    };
    let cells_in = |token: &str| match cells::one_cell(token, options, !options.written_apart()) {
        Some(symbol) => usize::from(is_cell(symbol)),
        None => {
            let singles = token.char_indices().map(|(at, c)| &token[at..at + c.len_utf8()]);
            let known =
                singles.filter(|single| cells::one_cell(single, options, true).is_some_and(is_cell)).count();
            let is_nearly_a_row = known >= 3 && known + 1 >= neighbour.len();
            if 2 * known >= token.chars().count() || is_nearly_a_row { known } else { 0 }
        }
    };
    let counts: Vec<usize> = tokens(title).map(cells_in).collect();
    let (cells, width) = (counts.iter().sum::<usize>(), neighbour.len().min(SEARCHED / 4));
    let starts_with_cells = counts.first().is_some_and(|&count| count > 0);
    let mostly_cells = 2 * counts.iter().filter(|&&count| count > 0).count() > counts.len();
    let has_booleans = cells > 0 && matches!(neighbour.first(), Some(Symbol::Word(_)));
    let as_wide = title.chars().filter(|c| !c.is_whitespace()).count() == width;
    // Headings differ from each other, and are not a sheet's errors such as `#REF!`.
    let fields: Vec<&str> = tokens(title).collect();
    let is_no_heading = |(at, field): (usize, &&str)| {
        fields[..at].contains(field)
            || field.starts_with('#') && field.ends_with(['!', '?'])
            || matches!(neighbour.first(), Some(Symbol::Word(_))) && cells::is_misspelt_word(field)
    };
    let has_a_rows_fields = fields.len() == neighbour.len();
    cells >= width.max(2)
        || has_a_rows_fields && fields.iter().enumerate().any(is_no_heading)
        || (starts_with_cells || mostly_cells || has_booleans) && 2 * cells >= width
        || options.on.as_ref().is_some_and(|on| as_wide && title.contains(|c| on.contains(c)))
}

/// A line of a table's frame, as in `|---|---|` and `+---+---+`, or a code fence.
pub(super) fn is_frame(text: &str, options: &Options) -> bool {
    let text = text.trim();
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let starts_as_frame = text.starts_with(is_drawn)
        || text.starts_with(['|', '-', ':']) && text.contains("--") && text.contains('|')
        || text.starts_with("+-") && text.ends_with("-+");
    let is_stroke = |c: char| (is_drawn(c) || "+-|=: ".contains(c)) && !options.lights(c);
    starts_as_frame && text.chars().all(is_stroke) || lines::is_fence(text)
}

/// Refuses a title that might be a row, beside one of these cells.
pub(super) fn admit(title: &Row, neighbour: &[Symbol], options: &Options) -> Result<()> {
    let is_comment = title.text.starts_with("# ") && !neighbour.contains(&Symbol::Mark('#'));
    if !is_comment && resembles(&title.text, neighbour, options) {
        let error = Error::invalid("this line has both cells and words, so it is neither a row nor a title");
        return Err(title.blame(error.with_help("mend the row, or remove the line")));
    }
    Ok(())
}

pub(super) fn is_impossible(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case(IMPOSSIBLE)
}

/// The error for a title between two rows of one board.
pub(super) fn misplaced(title: &Row) -> Error {
    title
        .blame(Error::invalid("this line is not a row of cells, but it stands between two rows"))
        .with_help("if a new board starts here, give each board a size line, as in 5 5")
}
