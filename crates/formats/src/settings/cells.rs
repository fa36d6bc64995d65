//! Boards and goals that are given as values.

use std::fmt;
use std::sync::Arc;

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
    Known(Arc<Goal>),
    /// A number or a board, which mean something only under rules.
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
        Self::Known(goal.into())
    }

    /// What it means under these rules. `typed` reads a board that is given as text.
    pub(super) fn pattern(
        &self,
        rules: &Rules,
        typed: impl FnOnce(&str) -> Result<Pattern>,
    ) -> Result<Pattern> {
        let value = match self {
            Self::Known(goal) => return Ok(Pattern { goal: goal.clone(), ignored: Vec::new() }),
            Self::Written(value) => &**value,
        };
        let scale = Scale::of(rules);
        // Digits run together are a board if there is one for each cell.
        let is_row =
            |digits: &str| digits.len() > 1 && digits.len() == rules.shape().places() && scale.states <= 10;
        let state = match value {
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
            let goal = match scale.state(written) {
                Some(0) => Goal::Off,
                Some(1) => Goal::On,
                Some(state) => Goal::State(state),
                None => return Err(scale.refuse(format!("the goal is {written}"), Some(written))),
            };
            return Ok(Pattern { goal: goal.into(), ignored: Vec::new() });
        }
        let Some(text) = as_typed(value) else {
            let (board, ignored) = listed(Setting::Goal, value, scale, Some(rules.shape()))?;
            return Ok(Pattern { goal: Goal::Board(board).into(), ignored });
        };
        let is_word = text.chars().all(char::is_alphabetic);
        typed(&text).and_then(|pattern| rules.admit_goal(&pattern.goal).map(|()| pattern)).map_err(|error| {
            match is_word {
                true => Error::invalid(format!("there is no goal named {value}"))
                    .with_help("the goal is off, on, uniform, a state or a board"),
                false => error,
            }
        })
    }
}

/// The text of a board that is typed, whole or as a list of its rows.
pub(super) fn as_typed(value: &Value) -> Option<String> {
    let is_row = |item: &Value| matches!(item, Value::Text(row) if row.chars().nth(1).is_some());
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
    wanted: Option<Shape>,
) -> Result<(Board, Vec<usize>)> {
    let what = setting.name();
    if let Value::Cells(written) = value {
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
            _ => Some(cell.number().and_then(|written| scale.state(written)).ok_or_else(|| {
                let place = match path {
                    [row, column] => format!("row {}, column {}", row + 1, column + 1),
                    _ => format!("cell {}", path[0] + 1),
                };
                scale.refuse(format!("the {what} has {cell} at {place}"), cell.number()).about(setting, path)
            })?),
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
