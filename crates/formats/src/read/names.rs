//! Judges the names that a text makes up as it goes, as an edge list does.
//!
//! No heading lists them, so a stray word or a second spelling would silently become one more cell.

use hashbrown::HashMap;

use super::table::numbers::number;
use crate::error::{Error, ErrorExt, Result};
use crate::wording::clipped;

/// What programs write for a missing value, and people between or in place of names.
const PLACEHOLDERS: [&str; 11] =
    ["<NA>", "N/A", "NA", "NULL", "NaN", "None", "all", "and", "itself", "nan", "none"];

/// Longer lists come from programs, whose names may well differ only in case.
const MOST_TYPED: usize = 10_000;

/// In a name, a comma is no decimal point.
pub(super) fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit()) || !name.contains(',') && number(name).is_some()
}

/// `is_known` says whether a word is a name too. `noun` is what a name stands for.
pub(super) fn admit(names: &[String], is_known: impl Fn(&str) -> bool, noun: &str) -> Result<()> {
    let unclear = |name: &str, what: &str| {
        Err(Error::invalid(format!("cannot tell whether {:?} is a {noun} or {what}", clipped(name)))
            .with_help("mend it, or give it another name"))
    };
    let are_codes = names.iter().all(|name| name.len() == 2);
    let has_letters = names.iter().any(|name| name.len() == 1 && !is_number(name));
    for name in names.iter().filter(|name| !is_number(name)) {
        let mut parts = name.split([' ', ',', ';', '-', '[', ']']).filter(|part| !part.is_empty());
        let is_run =
            || name.len() > 1 && name.is_ascii() && (0..name.len()).all(|at| is_known(&name[at..=at]));
        if PLACEHOLDERS.contains(&&**name) && !are_codes
            || name.bytes().all(|byte| byte.is_ascii_punctuation())
        {
            return unclear(name, "only a placeholder");
        } else if name.contains("->")
            || name.contains(" = ")
            || name.contains(" and ") && name.split(" and ").any(&is_known)
            || name.ends_with([',', ';', ':'])
        {
            return unclear(name, "part of a line in another form");
        } else if parts.clone().next() != Some(name) && parts.all(&is_known)
            || has_letters && (is_run() || name.len() > 1 && name.split(' ').all(|part| part.len() == 1))
        {
            return unclear(name, "a list of others");
        }
    }
    let mut spellings = HashMap::new();
    for name in names.iter().take(MOST_TYPED) {
        if let Some(other) = spellings.insert(skeleton(name), name) {
            return unclear(name, &format!("another spelling of {:?}", clipped(other)));
        }
    }
    Ok(())
}

/// A name without what slips in typing change. A short one keeps its case, since `a` and `A` often differ.
fn skeleton(name: &str) -> String {
    const SHORT: usize = 2;
    let name = name.trim_start_matches(['#', '%']).trim_end_matches('.');
    let narrow = name.chars().map(super::table::narrow);
    if name.chars().count() > SHORT {
        narrow.flat_map(char::to_lowercase).collect()
    } else {
        narrow.collect()
    }
}
