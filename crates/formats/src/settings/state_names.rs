//! States that are written by name. Case does not count.

use std::sync::Arc;

use super::places::admit_name;
use super::value::Value;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::Rules;
use crate::wording::{Setting, clipped};

/// They part or enclose the cells of a typed board.
const SEPARATORS: &str = ",;|/:=\"'[](){}";

/// It asks for the character before it as an emoji, and keyboards differ in whether they add it.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// The characters of a text that tell states apart.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| character != EMOJI_SELECTOR)
}

/// The state, from 0, that has this name.
pub(crate) fn find(names: &[String], word: &str) -> Option<u8> {
    let folded = |text| characters(text).flat_map(char::to_lowercase);
    names.iter().position(|name| folded(name).eq(folded(word))).map(|state| state as u8)
}

/// The state, from 0, that these rules call so, in any case.
pub fn state_named(rules: &Rules, word: &str) -> Option<u8> {
    find(rules.state_names()?, word)
}

/// Whether cells may be run together, as in `NESW`.
pub(crate) fn are_characters(names: &[String]) -> bool {
    names.iter().all(|name| characters(name).count() == 1)
}

/// Refuses what is no state's name. `found` says what it is, and where.
pub(crate) fn refuse(names: &[String], found: String) -> Error {
    Error::invalid(format!("{found}, but the states are {}", clipped(&names.join(", "))))
}

/// From a text such as `N,E,S,W`, or a list.
pub(crate) fn parse(value: &Value) -> Result<Arc<[String]>> {
    let names: Vec<String> = match value {
        Value::List(items) => items.iter().map(Value::text).collect::<Result<_>>()?,
        _ => match value.text()? {
            text if text.contains(',') => text.split(',').map(|name| name.trim().into()).collect(),
            text => text.split_whitespace().map(Into::into).collect(),
        },
    };
    if !(2..=limits::STATES.into()).contains(&names.len()) {
        let error = Error::invalid(format!("a cell has 2 to 255 states, not {}", names.len()));
        return Err(error.with_help("name each, with commas between, as in N,E,S,W"));
    }
    for (at, name) in names.iter().enumerate() {
        admit(name, &names[..at]).map_err(|error| error.about(Setting::StateNames, &[at]))?;
    }
    Ok(names.into())
}

fn admit(name: &str, earlier: &[String]) -> Result<()> {
    admit_name(name)?;
    let cause = if let Some(other) = find(earlier, name) {
        format!("cannot be told from {:?}", clipped(&earlier[usize::from(other)]))
    } else if let Some(separator) = name.chars().find(|&c| c.is_whitespace() || SEPARATORS.contains(c)) {
        format!("has {separator:?}, which parts a board's cells")
    } else if find(&["?", "_", "uniform", ""].map(String::from), name).is_some() {
        "means something else in a board or a goal".into()
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("the name {:?} {cause}", clipped(name))))
}
