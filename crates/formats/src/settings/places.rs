//! How people point at a cell or a button: by its name, its number, or its row and column, all from 1.

use std::collections::HashSet;
use std::sync::Arc;

use super::value::Value;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Rules, Shape, ShapeExt, Stencil};
use crate::wording::{Setting, clipped};

/// A name is one line of an answer, so it must read back as itself.
pub(crate) fn admit_name(name: &str) -> Result<()> {
    let cause = if name.is_empty() || name.trim() != name {
        "is empty, or starts or ends with a space"
    } else if name.contains(char::is_control) {
        "has a control character"
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        "is damaged, or in another encoding than the rest"
    } else if name.eq_ignore_ascii_case("impossible") {
        "would read as an answer"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("the name {:?} {cause}", clipped(name))))
}

pub(crate) fn distinct_names(given: Vec<String>) -> Result<Arc<[String]>> {
    names(Setting::CellNames, &given.into())
}

pub(super) fn names(setting: Setting, value: &Value) -> Result<Arc<[String]>> {
    let mut seen = HashSet::new();
    let names = value.list(setting.name())?.iter().enumerate().map(|(at, item)| {
        let name = match item {
            Value::Text(name) if seen.insert(name) => admit_name(name).map(|()| name.clone()),
            Value::Text(_) => Err(Error::invalid(format!("the name {item} is given twice"))),
            _ => Err(Error::invalid(format!("the name {item} is not in quotes"))),
        };
        name.map_err(|error| error.about(setting, &[at]))
    });
    names.collect()
}

/// The button that one number means in a list, or a row and a column in any other shape.
pub(crate) fn place_at(numbers: &[usize], shape: Shape) -> Result<usize> {
    let outside =
        |what: String| Err(Error::invalid(format!("{shape} has no {what}")).with_help("count from 1"));
    match (numbers, shape) {
        (&[button], Shape::List(length)) if (1..=length).contains(&button) => Ok(button - 1),
        (&[button], Shape::List(_)) => outside(format!("button {button}")),
        (_, Shape::List(_)) => {
            Err(Error::invalid(format!("the buttons are {shape}, so each has one number")))
        }
        (&[row, column], _) => {
            let above = row.saturating_sub(1);
            let (start, length) = match shape {
                Shape::Grid { rows, columns } => {
                    (above.saturating_mul(columns), (above < rows).then_some(columns))
                }
                _ => (shape.row_lengths().take(above).sum(), shape.row_lengths().nth(above)),
            };
            match length {
                Some(length) if row > 0 && (1..=length).contains(&column) => Ok(start + column - 1),
                _ => outside(format!("row {row}, column {column}")),
            }
        }
        _ => Err(Error::invalid("a button is given by its row and its column")),
    }
}

/// The button that `row 2` or `column 3` means, where each whole line has one.
pub(crate) fn line_named(text: &str, rules: &Rules) -> Option<Result<usize>> {
    let (word, number) = text.split_once(' ').filter(|_| rules.stencil() == Some(&Stencil::LINES))?;
    let ((rows, columns), number) = (rules.shape().extent(), number.trim().parse::<usize>().ok()?);
    let (first, lines) = match word {
        "row" => (0, rows),
        "column" => (rows, columns),
        _ => return None,
    };
    let outside = || Error::invalid(format!("{} has no {word} {number}", rules.shape()));
    Some((1..=lines).contains(&number).then(|| first + number - 1).ok_or_else(outside))
}

/// The buttons that one value of `broken` points at.
pub(super) fn broken(value: &Value, rules: &Rules, names: Option<&[String]>) -> Result<Vec<usize>> {
    let blame = |path: &[usize], error: Error| error.within(Setting::Broken).about(Setting::Broken, path);
    let one = |value: &Value| {
        let button = button(value, rules, names)?;
        if !rules.has_button(button) {
            return Err(Error::invalid(format!(
                "there is no button at {}",
                rules.button_shape().describe(button)
            )));
        }
        Ok(button)
    };
    let is_list = matches!(rules.button_shape(), Shape::List(_));
    match value {
        Value::List(items) if is_list || !matches!(items[..], [Value::Number(_), Value::Number(_)]) => items
            .iter()
            .enumerate()
            .map(|(at, item)| one(item).map_err(|error| blame(&[at], error)))
            .collect(),
        // A link gives each parameter once, so there it holds them all.
        Value::Text(text) if !names.is_some_and(|names| names.contains(text)) => text
            .split(['/', ';'])
            .map(|part| one(&part.trim().into()).map_err(|error| blame(&[], error)))
            .collect(),
        _ => Ok(vec![one(value).map_err(|error| blame(&[], error))?]),
    }
}

fn button(value: &Value, rules: &Rules, names: Option<&[String]>) -> Result<usize> {
    let text = match value {
        Value::List(numbers) => numbers.iter().map(Value::text).collect::<Result<Vec<_>>>()?.join(","),
        _ => value.text()?,
    };
    let names = names.unwrap_or_default();
    if let Some(button) = names.iter().position(|name| *name == text) {
        return Ok(button);
    }
    if let Some(line) = line_named(&text, rules) {
        return line;
    }
    // Where the names are numbers, as a graph's often are, one number is never a position.
    let numbers_are_names = !names.is_empty() && names.iter().all(|name| name.parse::<i64>().is_ok());
    let numbers = text.split([',', ' ']).filter(|number| !number.is_empty()).map(str::parse);
    match numbers.collect::<Result<Vec<usize>, _>>() {
        Ok(numbers) if !numbers_are_names || numbers.len() == 2 => place_at(&numbers, rules.button_shape()),
        _ => Err(Error::invalid(format!("there is no button {:?}", clipped(&text)))),
    }
}
