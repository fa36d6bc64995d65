//! Judges the vertices' labels.
//!
//! No heading lists them, so a stray word or a second spelling would silently become one more vertex.

use hashbrown::HashMap;

use super::list::List;
use crate::error::{Error, Result};
use crate::read::doubt::unclear;
use crate::read::table::narrow;
use crate::read::table::numbers::number;
use crate::wording::clipped;

/// What programs write for a missing value or at the end, and people between or in place of names.
const PLACEHOLDERS: [&str; 13] =
    ["<NA>", "END", "EOF", "N/A", "NA", "NULL", "NaN", "None", "all", "and", "itself", "nan", "none"];

/// Longer lists come from programs, whose names may well differ only in case.
const MOST_TYPED: usize = 2_000;

/// In a name, a comma is no decimal point.
pub(super) fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
        || !name.starts_with(char::is_alphabetic) && !name.contains(',') && number(name).is_some()
}

pub(super) fn doubted(name: &str, what: &str) -> Error {
    let question = format!("whether {:?} is a vertex or {what}", clipped(name));
    unclear(question, "mend it, remove it, or give it another name")
}

pub(super) fn admit(list: &List) -> Result<()> {
    let (names, is_known) = (&list.labels, |name: &str| list.find(name).is_some());
    let are_codes = names.iter().all(|name| name.len() == 2);
    let has_letters = names.iter().any(|name| name.len() == 1 && !is_number(name));
    for name in names.iter().filter(|name| !is_number(name)) {
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let is_mark = !is_word && name.bytes().all(|byte| byte.is_ascii_punctuation());
        let is_run = has_letters && name.len() > 1 && name.split_inclusive(|_| true).all(is_known);
        if PLACEHOLDERS.contains(&&**name) && !are_codes || is_mark {
            return Err(doubted(name, "only a placeholder"));
        } else if is_run || !is_word && is_list(name, list, has_letters) {
            return Err(doubted(name, "a list of others, or part of a line in another form"));
        }
    }
    let has_marks = names.iter().any(|name| !name.is_ascii() && name.contains(is_combining));
    let mut spellings = HashMap::new();
    for name in names.iter().take(if has_marks { usize::MAX } else { MOST_TYPED }) {
        if let Some(other) = spellings.insert(skeleton(name, has_marks), name) {
            return Err(doubted(name, &format!("another spelling of {:?}", clipped(other))));
        }
    }
    Ok(())
}

fn is_list(name: &str, list: &List, has_letters: bool) -> bool {
    let is_vertex = |part: &str| part != name && list.find(part).is_some();
    ["->", " = ", " # "].iter().any(|mark| name.contains(mark))
        || name.ends_with([',', ';', ':'])
        || has_letters && name.split(' ').all(|part| part.len() == 1)
        || [" and ", " #", " //"].iter().any(|mark| name.split(mark).any(is_vertex))
        || name.split([' ', ',', ';', '-', '[', ']']).filter(|part| !part.is_empty()).all(is_vertex)
        || name
            .split([',', ';'])
            .map(|part| part.trim_matches([' ', '[', ']', '{', '}', '\'', '"']))
            .all(is_vertex)
        || name.starts_with("['")
}

/// An accent, or a mark of kana, that stands after its letter, as in Unicode's form NFD.
fn is_combining(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}')
}

/// A name without what slips in typing change. A short one keeps its case, since `a` and `A` often differ.
/// Where some name `has_marks`, a letter with one is not told from any other beyond ASCII, which it may equal.
fn skeleton(name: &str, has_marks: bool) -> String {
    const SHORT: usize = 2;
    let mut skeleton = String::with_capacity(name.len());
    for character in name.trim_start_matches(['#', '%', '0']).trim_end_matches('.').chars().map(narrow) {
        if is_combining(character) {
            skeleton.pop();
        }
        skeleton.push(if has_marks && !character.is_ascii() { '?' } else { character });
    }
    if skeleton.chars().count() > SHORT { skeleton.to_lowercase() } else { skeleton }
}
