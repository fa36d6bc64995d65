//! Boards and goals that are given as values.

use std::fmt;
use std::sync::Arc;

use super::state_names;
use super::value::Value;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{Board, BoardExt, CheckExt, Goal, Pattern, Rules, Shape, ShapeExt, holes};
use crate::wording::{Setting, SettingExt, counted, phrase};

/// The numbers by which states are written: `states` of them, from `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub first: u8,
    pub states: u8,
}

impl Scale {
    pub fn of(rules: &Rules) -> Self {
        Self { first: rules.first_state(), states: rules.states() }
    }

    /// The state, from 0, that is written as this number.
    pub fn state(self, written: i64) -> Option<u8> {
        u8::try_from(written.checked_sub(self.first.into())?).ok().filter(|&state| state < self.states)
    }

    /// Refuses a number that is no state. `found` says where it stands.
    pub fn refuse(self, found: String, written: Option<i64>) -> Error {
        let error = Error::invalid(format!("{found}, but the states are {self}"));
        let first = i64::from(self.first);
        match written {
            Some(written) if first == 0 && self.states > 2 && written == i64::from(self.states) => error
                .with_help(phrase!["if they are counted from 1, say so with ", Setting::FirstState.with(1)]),
            Some(written) if (0..first).contains(&written) => {
                error.with_help(phrase!["if they are counted from 0, leave out ", Setting::FirstState])
            }
            Some(written) if written > first => {
                error.with_help(phrase!["if the cells have more states, say how many with ", Setting::States])
            }
            _ => error,
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.first, i32::from(self.first) + i32::from(self.states) - 1)
    }
}

/// A goal as it was given.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// A goal by its own name, unless a state has that.
    Word(Arc<Goal>, String),
    /// A state or a board, which mean something only under rules.
    Written(Arc<Value>),
}

impl Target {
    pub(super) fn new(value: Value) -> Self {
        let Value::Text(text) = &value else { return Self::Written(value.into()) };
        let goal = match text.trim().to_ascii_lowercase().as_str() {
            "off" => Goal::Off,
            "on" => Goal::On,
            "uniform" => Goal::Uniform,
            _ => return Self::Written(value.into()),
        };
        Self::Word(goal.into(), text.trim().into())
    }

    /// What it means under these rules. `typed` reads a board that is given as text.
    pub(super) fn pattern(
        &self,
        rules: &Rules,
        typed: impl FnOnce(&str) -> Result<Pattern>,
    ) -> Result<Pattern> {
        let (names, whole) = (rules.state_names(), |goal| Ok(Pattern { goal, ignored: Vec::new() }));
        let named =
            |word: &str| state_names::state_named(rules, word.trim()).map(|state| filled(state).into());
        let value = match self {
            Self::Word(goal, word) => return whole(named(word).unwrap_or_else(|| goal.clone())),
            Self::Written(value) => &**value,
        };
        let scale = Scale::of(rules);
        // Digits run together are a board if there is one for each cell.
        let is_row =
            |digits: &str| digits.len() > 1 && digits.len() == rules.shape().places() && scale.states <= 10;
        let state = match value {
            Value::Text(text) if names.is_some() => match named(text) {
                Some(goal) => return whole(goal),
                None if value.number().is_some() && text.trim().len() < rules.shape().places() => {
                    return Err(state_names::refuse(
                        names.unwrap_or_default(),
                        format!("the goal is {value}"),
                    ));
                }
                None => None,
            },
            Value::Text(text)
                if is_row(text.trim())
                    || text.trim().len() > 3
                    || text.len() > 1 && text.starts_with('0') =>
            {
                None
            }
            _ => value.number(),
        };
        if let Some(written) = state {
            let state = state_of(&written.into(), scale, names, || format!("the goal is {written}"))?;
            return whole(filled(state).into());
        }
        let Some(text) = as_typed(value, names) else {
            let (board, ignored) = listed(Setting::Goal, value, scale, names, Some(rules.shape()))?;
            return Ok(Pattern { goal: Goal::Board(board).into(), ignored });
        };
        let is_word = text.chars().all(char::is_alphabetic) && names.is_none();
        typed(&text).and_then(|pattern| rules.admit_goal(&pattern.goal).map(|()| pattern)).map_err(|error| {
            match is_word {
                true => Error::invalid(format!("there is no goal named {value}"))
                    .with_help("the goal is off, on, uniform, a state or a board"),
                false => error,
            }
        })
    }
}

/// The goal with every cell in one state.
fn filled(state: u8) -> Goal {
    match state {
        0 => Goal::Off,
        1 => Goal::On,
        _ => Goal::State(state),
    }
}

/// The state that one value stands for. Among names, a bare number counts from 0, as in a report.
fn state_of(cell: &Value, scale: Scale, names: Option<&[String]>, found: impl Fn() -> String) -> Result<u8> {
    let numbered = cell.number().and_then(|written| scale.state(written));
    let Some(names) = names else { return numbered.ok_or_else(|| scale.refuse(found(), cell.number())) };
    let named = cell.text().ok().and_then(|word| state_names::find(names, &word));
    match (cell, named) {
        (Value::Number(_), Some(_)) if named != numbered => {
            Err(Error::invalid(format!("{}, which may be a state's name or its number", found()))
                .with_help("put names in quotes"))
        }
        (Value::Number(_), _) => numbered.ok_or_else(|| state_names::refuse(names, found())),
        _ => named.ok_or_else(|| state_names::refuse(names, found())),
    }
}

/// The text of a board that is typed, whole or as a list of its rows. `names` are the states'.
pub(super) fn as_typed(value: &Value, names: Option<&[String]>) -> Option<String> {
    let is_name = |text: &str| names.is_some_and(|names| state_names::find(names, text).is_some());
    let is_row =
        |item: &Value| matches!(item, Value::Text(row) if row.chars().nth(1).is_some() && !is_name(row));
    // `["10", "01"]` has rows, but `["10", "3"]` has cells.
    match value {
        Value::Text(text) => Some(text.clone()),
        Value::List(rows) if !rows.is_empty() && rows.iter().all(is_row) => {
            Some(rows.iter().filter_map(|row| row.text().ok()).collect::<Vec<_>>().join("\n"))
        }
        _ => None,
    }
}

/// A list of states, which takes the shape `wanted` if it fills it, or a list of rows of them. With
/// the board come the cells that are `?`, which only a goal may have.
pub(super) fn listed(
    setting: Setting,
    value: &Value,
    scale: Scale,
    names: Option<&[String]>,
    wanted: Option<Shape>,
) -> Result<(Board, Vec<usize>)> {
    let what = setting.name();
    if let Value::Cells(written) = value {
        // As in a list, a number must not be another state's name.
        for number in names.unwrap_or_default().iter().filter_map(|name| name.parse::<u8>().ok()) {
            if written.values().any(|cell| cell == Some(number)) {
                state_of(&i64::from(number).into(), scale, names, || format!("the {what} has {number}"))?;
            }
        }
        return Ok((counted_from_0(setting, written, scale)?, Vec::new()));
    }
    let (mut states, mut ignored) = (Vec::new(), Vec::new());
    let mut push = |cell: &Value, path: &[usize]| {
        let state = match cell {
            Value::Null => None,
            Value::Text(text) if text == "_" => None,
            Value::Text(text) if text == "?" && setting == Setting::Goal => {
                ignored.push(states.len());
                Some(0)
            }
            _ => {
                let found = || match path {
                    [row, column] => {
                        format!("the {what} has {cell} at row {}, column {}", row + 1, column + 1)
                    }
                    _ => format!("the {what} has {cell} at cell {}", path[0] + 1),
                };
                Some(state_of(cell, scale, names, found).map_err(|error| error.about(setting, path))?)
            }
        };
        states.push(state);
        Ok::<(), Error>(())
    };
    let items = value.list(format_args!("the {what}"))?;
    let shape = if let Some(Value::List(first)) = items.first() {
        for (at, row) in items.iter().enumerate() {
            let row =
                row.list(format_args!("row {}", at + 1)).map_err(|error| error.about(setting, &[at]))?;
            if row.len() != first.len() {
                let found = counted(row.len(), "cell");
                let message = format!("row {} has {found}, but the rows above have {}", at + 1, first.len());
                return Err(Error::invalid(message).about(setting, &[at]));
            }
            row.iter().enumerate().try_for_each(|(column, cell)| push(cell, &[at, column]))?;
        }
        Shape::grid(items.len(), first.len())
    } else {
        items.iter().enumerate().try_for_each(|(at, cell)| push(cell, &[at]))?;
        wanted.filter(|shape| shape.places() == items.len()).unwrap_or(Shape::List(items.len()))
    };
    Ok((Board::new(shape, states)?, ignored))
}

/// The board whose states are written so.
fn counted_from_0(setting: Setting, written: &Board, scale: Scale) -> Result<Board> {
    let (shape, holes) = (written.shape(), written.place_values().holes());
    if scale.first == 0 && written.packed_rows().is_some() {
        return limits::afford(shape.packed_bytes()).map(|()| written.clone());
    }
    limits::afford(shape.places() as u64)?;
    let mut states = written.to_bytes();
    for (cell, state) in states.iter_mut().enumerate().filter(|&(cell, _)| !holes::is_hole(holes, cell)) {
        let number = i64::from(*state);
        *state = scale.state(number).ok_or_else(|| {
            scale.refuse(
                format!("the {} has {number} at {}", setting.name(), shape.describe(cell)),
                Some(number),
            )
        })?;
    }
    Ok(Board::of(PlaceValues::from_bytes(shape, states, holes.clone())))
}
