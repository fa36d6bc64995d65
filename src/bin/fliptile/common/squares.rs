//! A range of sizes, as in `--size 1..20`, which stands for each of its squares in turn.

use std::ops::RangeInclusive;

use fliptile::{Setting, format};

use super::exit::Failure;

/// The sides, unless the text is no range.
pub fn parse(text: &str) -> Result<Option<RangeInclusive<usize>>, String> {
    let Some((first, last)) = text.split_once("..=").or_else(|| text.split_once("..")) else {
        return Ok(None);
    };
    let side = |text: &str| match text.trim().parse() {
        Ok(side) => format::parse_size(text).map(|_| side).map_err(|error| error.to_string()),
        Err(_) => Err("a range is of the sides of squares, as in 1..20".into()),
    };
    match (side(first)?, side(last)?) {
        (first, last) if first <= last => Ok(Some(first..=last)),
        _ => Err("the smaller side comes first".into()),
    }
}

/// Refuses a range where one size is wanted.
pub fn admit_one(setting: Setting, text: &str) -> Result<(), Failure> {
    if setting == Setting::Size && parse(text).is_ok_and(|sides| sides.is_some()) {
        return Err(Failure::new(format!("{text} is a range of sizes, but one size is wanted here"))
            .with_help("a range is for analyze --size and solve --lit, with no board"));
    }
    Ok(())
}
