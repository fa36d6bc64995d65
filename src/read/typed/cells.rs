//! Splits a row into cells, whatever separates them and however they are spelled.

use std::fmt;

use super::options::Options;
use crate::error::{Error, Result};
use crate::limits;
use crate::read::decimal;
use crate::wording::clipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Number(u32),
    Word(bool),
    Mark(char),
    Hole,
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => write!(f, "{word}"),
            Self::Mark(mark) => write!(f, "{mark:?}"),
            Self::Hole => f.write_str("'_'"),
        }
    }
}

pub(super) const FILL_IT: &str = "write 0 for a cell that is off, or _ for a hole";

/// As programs and spreadsheets write them, the latter in the user's language.
const WORDS: [(&str, &str); 7] = [
    ("false", "true"),
    ("off", "on"),
    ("no", "yes"),
    ("falsch", "wahr"),
    ("faux", "vrai"),
    ("falso", "verdadero"),
    ("falso", "vero"),
];

/// Whether a token is `true` or `false` with a slip: letters swapped, or one wrong, missing or extra.
pub(super) fn is_misspelt_word(token: &str) -> bool {
    let token = token.to_ascii_lowercase();
    ["true", "false"].into_iter().any(|word| {
        let shared = word.chars().filter(|&letter| token.contains(letter)).count();
        shared + 1 >= word.len().max(token.len())
    })
}

/// The one cell that a token spells. Digits `run_together` are several cells, not a number.
pub(super) fn one_cell(token: &str, options: &Options, run_together: bool) -> Option<Symbol> {
    let mut characters = token.chars();
    let first = characters.next()?;
    if characters.next().is_none() {
        return Some(single(first));
    }
    if token.len() > 40 {
        return None;
    }
    if token.bytes().all(|byte| byte.is_ascii_digit()) {
        return token.parse().ok().filter(|_| !run_together && first != '0').map(Symbol::Number);
    }
    if first.is_ascii_digit() || first == '+' || first == '-' {
        // `1.` and `1.1` alone are dots and ones; `1.0` is a number, since a dot is never lit.
        let number = decimal::parse(&token.replace(',', "."))?;
        let is_whole = number.fract() == 0.0 && (0.0..=1e9).contains(&number);
        return (is_whole && (!run_together || token.contains(".0")))
            .then_some(Symbol::Number(number as u32));
    }
    let is = |word: &str| word.eq_ignore_ascii_case(token) && options.on.is_none();
    if is("null") || is("none") {
        return Some(Symbol::Hole);
    }
    WORDS.iter().find(|(off, on)| is(off) || is(on)).map(|(_, on)| Symbol::Word(is(on)))
}

fn single(character: char) -> Symbol {
    match character {
        '_' => Symbol::Hole,
        _ => character.to_digit(10).map_or(Symbol::Mark(character), Symbol::Number),
    }
}

/// The cells of a row.
#[derive(Default)]
pub(super) struct Cells {
    pub symbols: Vec<Symbol>,
    /// Empty fields before the first cell, as when a sheet's first column is not used.
    pub margin: usize,
    /// Whether there are empty fields on either side, beyond a table's frame.
    pub has_empty_columns: bool,
}

impl Cells {
    /// With `groups`, cells may be run together in several tokens, as the faces of a cube are.
    pub fn split(&mut self, text: &str, options: &Options, groups: bool) -> Result<()> {
        self.symbols.clear();
        // Tabs beside several cells may be an indent. Beside just one, they are a sheet's empty cells.
        let is_one_among_tabs = || text.contains('\t') && one_cell(text.trim(), options, true).is_some();
        let separator = ['\t', ';', '|', ',']
            .into_iter()
            .find(|&c| !options.lights(c) && text.trim().contains(c))
            .or_else(|| is_one_among_tabs().then_some('\t'));
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'') && !options.lights(c);
        let is_edge = |c: char| is_padding(c) || Some(c) == separator || c == ',' && !options.lights(c);
        let inner = text.trim_matches(is_edge);
        let before = &text[..text.len() - text.trim_start_matches(is_edge).len()];
        self.margin = separator.map_or(0, |separator| before.matches(separator).count());
        let after = &text[before.len() + inner.len()..];
        self.has_empty_columns = separator.is_some_and(|separator| {
            self.margin.max(after.matches(separator).count()) > usize::from(separator == '|')
        });
        let alone = !inner.contains(|c: char| c.is_whitespace() || Some(c) == separator);
        for field in inner.split(|c| Some(c) == separator) {
            let field = field.trim_matches(is_padding);
            if field.is_empty() {
                return Err(Error::invalid(format!("cell {} of this row is empty", self.symbols.len() + 1))
                    .with_help(FILL_IT));
            }
            if !groups && !matches!(separator, None | Some('\t')) && field.contains(char::is_whitespace) {
                return Err(not_one_cell(field));
            }
            for token in field.split_whitespace() {
                let token = token.trim_matches(is_edge);
                let run_together = (alone || groups) && !options.written_apart();
                match one_cell(token, options, run_together) {
                    Some(symbol) => self.symbols.push(symbol),
                    None if run_together => {
                        self.symbols.extend(token.chars().take(limits::SIDE as usize + 1).map(single))
                    }
                    None if alone => {
                        return Err(not_one_cell(token).with_help("above 10 states, write the cells apart"));
                    }
                    None => return Err(not_one_cell(token)),
                }
                if self.symbols.len() as u64 > limits::SIDE {
                    return Err(Error::too_large(format!(
                        "this row has more cells than the limit of {}",
                        limits::SIDE
                    )));
                }
            }
        }
        Ok(())
    }
}

fn not_one_cell(token: &str) -> Error {
    let help = match token {
        "..." => "NumPy leaves out the middle of a large array: save it with numpy.savetxt",
        _ => "put a separator between all cells or between none, and a line break or / between rows",
    };
    Error::invalid(format!("{:?} is not a cell", clipped(token))).with_help(help)
}
