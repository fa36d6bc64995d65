//! Tells the rows of a typed board from lines of words.

use super::cells::{self, Symbol};
use super::forms;
use super::options::Options;
use crate::read::doubt;
use crate::read::table::Vocabulary;
use crate::read::table::fields::{self, SEARCHED, tokens};
use crate::write::IMPOSSIBLE;

impl Vocabulary for Options {
    fn is_value(&self, field: &str) -> bool {
        match cells::one_cell(field, self, !self.written_apart()) {
            Some(Symbol::Number(value)) => self.admits(value),
            symbol => symbol.is_some(),
        }
    }

    /// Whether it has more different letters than a slip of the finger or a board's alphabet explains.
    fn has_words(&self, line: &str) -> bool {
        if self.state_names.is_some() && tokens(line).any(|token| is_in_named_states(token, self)) {
            return false;
        }
        let could_be_word =
            |byte: &u8| byte.is_ascii_alphabetic() && !b"bwBW".contains(byte) || !byte.is_ascii();
        // A label may stand last.
        let (start, end) = line.as_bytes().split_at(line.len().min(SEARCHED));
        if !start.iter().chain(end.last()).any(could_be_word) {
            // A title may be underlined.
            return self.on.is_none()
                && line.starts_with("===")
                && line.trim_end().bytes().all(|byte| byte == b'=');
        }
        // MATLAB prints `A =` above a matrix.
        if line.trim_end().ends_with(" =") {
            return true;
        }
        if tokens(line).next().is_some_and(|first| first.len() > 2 && doubt::is_corner(first)) {
            return true;
        }
        let is_cell =
            |token: &str| token.chars().nth(1).is_some() && cells::one_cell(token, self, false).is_some();
        let words = Vec::from_iter(tokens(line).filter(|token| !is_cell(token)));
        let letters =
            words.iter().flat_map(|word| word.chars()).filter(|&c| c.is_alphabetic() && !self.lights(c));
        let mut letters =
            Vec::from_iter(letters.flat_map(char::to_lowercase).filter(|c| !matches!(c, 'b' | 'w')));
        letters.sort_unstable();
        letters.dedup();
        // Two ideographs are a word, unless they are the board's black and white.
        let are_ideographs =
            letters.len() == 2 && letters[0] >= '\u{3040}' && !matches!(letters[0], '白' | '黑' | '黒');
        let are_column_letters =
            words.len() > 2 && fields::are_counted(&words) && !line.contains(|c| self.lights(c));
        // Beside numbers, a name such as `r1` is no mistyped cell.
        let is_name =
            |word: &&str| word.len() > 1 && word.starts_with(|c: char| c.is_alphabetic() && !self.lights(c));
        let has_name = words.len() > 1
            && words.iter().any(|word| is_name(word) && word.ends_with(|c: char| c.is_ascii_digit()));
        (letters.len() >= 3 || are_ideographs || are_column_letters || has_name && !line.contains('/'))
            && !is_impossible(line)
    }

    fn row_separator(&self, line: &str, is_below_row: bool) -> Option<char> {
        if memchr::memchr(b'/', line.as_bytes()).is_some() && !self.lights('/') {
            return Some('/');
        }
        (self.packed_rows && !is_below_row).then(|| forms::row_separator(line, self)).flatten()
    }

    fn takes_names(&self) -> bool {
        false
    }

    fn claims(&self, symbol: char) -> bool {
        self.lights(symbol)
    }

    fn is_name(&self, word: &str) -> bool {
        self.names.iter().flat_map(|names| names.iter()).any(|name| {
            tokens(name).any(|part| part == word || word.len() > 1 && part.eq_ignore_ascii_case(word))
        })
    }

    fn rewritten(&self, line: &str) -> Option<String> {
        forms::unboxed(line, self)
    }
}

/// Whether a token is a state's name, or a run of them with at most half mistyped. Its line is then a row, so that a slip
/// is never passed over as a title or a label.
fn is_in_named_states(token: &str, options: &Options) -> bool {
    let is_mostly_names =
        || 2 * token.chars().filter(|&c| options.lights(c)).count() >= token.chars().count();
    options.state_named(token).is_some() || !options.written_apart() && is_mostly_names()
}

pub(super) fn is_impossible(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case(IMPOSSIBLE)
}
