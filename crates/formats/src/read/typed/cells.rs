//! The cells of a row, however they are spelled.

use std::fmt;

use super::options::Options;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::settings::{Blank, state_names};
use crate::wording::clipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Number(u32),
    /// A state that was written by its name.
    Named(u8),
    Word(bool),
    Mark(char),
    Hole,
    /// An empty field that stands for a cell that is off.
    Blank,
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Named(state) => write!(f, "state {state}"),
            Self::Word(word) => write!(f, "{word}"),
            Self::Mark(mark) => write!(f, "{mark:?}"),
            Self::Hole => f.write_str("'_'"),
            Self::Blank => f.write_str("an empty field"),
        }
    }
}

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

/// The one cell that a token spells. Digits `run_together` are several cells, not a number.
pub(super) fn one_cell(token: &str, options: &Options, run_together: bool) -> Option<Symbol> {
    if let Some(state) = options.state_named(token) {
        return Some(Symbol::Named(state));
    }
    let mut characters = token.chars();
    let first = characters.next()?;
    if characters.next().is_none() {
        return Some(single(first));
    }
    if token.len() > 40 || run_together && options.state_names.is_some() {
        return None;
    }
    if token.bytes().all(|byte| byte.is_ascii_digit()) {
        return token.parse().ok().filter(|_| !run_together && first != '0').map(Symbol::Number);
    }
    if first.is_ascii_digit() || first == '+' || first == '-' {
        // `1.` and `1.1` alone are dots and ones; `1.0` is a number, since a dot is never lit.
        let number = token.replace(',', ".").parse::<f64>().ok()?;
        let is_whole = number.fract() == 0.0 && (0.0..=1e9).contains(&number);
        return (is_whole && (!run_together || token.contains(".0")))
            .then_some(Symbol::Number(number as u32));
    }
    let is = |word: &str| word.eq_ignore_ascii_case(token) && options.on.is_none();
    if is_null(token) && options.on.is_none() {
        return Some(Symbol::Hole);
    }
    WORDS.iter().find(|(off, on)| is(off) || is(on)).map(|(_, on)| Symbol::Word(is(on)))
}

fn is_null(token: &str) -> bool {
    ["null", "none"].iter().any(|word| word.eq_ignore_ascii_case(token))
}

fn single(character: char) -> Symbol {
    match character {
        '_' => Symbol::Hole,
        _ => character.to_digit(10).map_or(Symbol::Mark(character), Symbol::Number),
    }
}

/// Adds the cells of a row's fields. They may be run together in a field that is alone, or in [`Options::groups`].
/// Spaces part cells beside tabs, but not beside commas, which may then be parting rows.
pub(super) fn spell(
    fields: &[impl AsRef<str>],
    has_tabs: bool,
    options: &Options,
    symbols: &mut Vec<Symbol>,
) -> Result<()> {
    let is_alone = matches!(fields, [only] if !only.as_ref().contains(char::is_whitespace));
    let run_together = (is_alone || options.groups) && !options.written_apart();
    for field in fields.iter().map(AsRef::as_ref) {
        if let (&[only], None) = (field.as_bytes(), &options.state_names) {
            symbols.push(single(only.into()));
            continue;
        } else if let Some(symbol) = one_cell(field, options, run_together) {
            symbols.push(symbol);
            continue;
        } else if field.is_empty() {
            let blank = options.blank.ok_or_else(|| Error::invalid("a cell of this row is empty"))?;
            symbols.push(if blank == Blank::Hole { Symbol::Hole } else { Symbol::Blank });
        } else if fields.len() > 1 && !has_tabs && !options.groups && field.contains(char::is_whitespace) {
            return Err(not_one_cell(field));
        }
        for token in field.split_whitespace() {
            match (one_cell(token, options, run_together), &options.state_names) {
                (Some(symbol), _) => symbols.push(symbol),
                (None, Some(names)) if !run_together => {
                    return Err(state_names::refuse(names, format!("this row has {:?}", clipped(token))));
                }
                (None, Some(_)) => {
                    let cell = |character: char| one_cell(character.encode_utf8(&mut [0; 4]), options, true);
                    symbols.extend(
                        state_names::characters(token).take(limits::SIDE as usize + 1).filter_map(cell),
                    );
                }
                _ if run_together => {
                    symbols.extend(token.chars().take(limits::SIDE as usize + 1).map(single))
                }
                _ if is_alone => {
                    return Err(not_one_cell(token).with_help("above 10 states, write the cells apart"));
                }
                _ => return Err(not_one_cell(token)),
            }
        }
        limits::at_most(symbols.len() as u64, limits::SIDE, "cells in a row")?;
    }
    Ok(())
}

fn not_one_cell(token: &str) -> Error {
    let help = match token {
        "..." | ".." => "the middle of a large array is not printed: save it with numpy.savetxt or to_csv",
        _ => "put a separator between all cells or between none, and a line break or / between rows",
    };
    Error::invalid(format!("{:?} is not a cell", clipped(token))).with_help(help)
}
