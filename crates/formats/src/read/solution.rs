//! Signed presses, or moves, as a level records them.

use super::buttons::Buttons;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Move, Presses, Puzzle, Shape};
use crate::settings::{Value, place_at};
use crate::wording::counted;

/// A list of signed presses, or a list of rows of them, with `null` or `"_"` where there is no button.
pub(super) fn read(value: &Value, shape: Shape) -> Result<Presses> {
    let mut values = Vec::new();
    for item in value.list("it")? {
        match item {
            Value::List(row) => push_row(&mut values, row, shape)?,
            _ => values.push(presses(item)?),
        }
    }
    Presses::from_signed(shape, values)
}

/// A list of moves: see [`Answer::from_lists`](super::Answer::from_lists).
pub(super) fn moves(value: &Value, puzzle: &Puzzle) -> Result<Vec<Move>> {
    if let Value::Cells(cells) = value {
        let numbers =
            cells.values().map(|number| number.map_or(Value::Null, |number| i64::from(number).into()));
        let numbers = Vec::from_iter(numbers);
        return match cells.shape() {
            Shape::Grid { columns, .. } => {
                moves(&Value::List(numbers.chunks(columns).map(|row| row.to_vec().into()).collect()), puzzle)
            }
            _ => moves(&numbers.into(), puzzle),
        };
    }
    let (buttons, shape) = (Buttons::new(puzzle), puzzle.rules().button_shape());
    let one = |item: &Value| match (item, item.list("").unwrap_or_default()) {
        (Value::Text(line), _) => buttons.find(line),
        (&(Value::Number(number) | Value::Move(number)), _) => {
            let button = usize::try_from(number.unsigned_abs()).unwrap_or(usize::MAX);
            buttons.admit(Move {
                button: place_at(&[button], Shape::List(shape.places()))?,
                backward: number < 0,
            })
        }
        (_, &[Value::Number(row @ 0..), Value::Number(column @ 0..)]) => {
            let place = [row, column].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
            buttons.admit(Move { button: place_at(&place, shape)?, backward: false })
        }
        _ => Err(Error::invalid(format!("{item} is not a button's number, its name, or its row and column"))
            .with_help("order matters under these rules, so give a list of moves")),
    };
    let items = value.list("it")?.iter().zip(1..);
    items.map(|(item, number)| one(item).map_err(|error| error.within(format!("move {number}")))).collect()
}

pub(super) fn push_row(values: &mut Vec<Option<i32>>, row: &[Value], shape: Shape) -> Result<()> {
    if matches!(shape, Shape::Grid { columns, .. } if row.len() != columns) {
        let found = counted(row.len(), "number");
        return Err(Error::invalid(format!("a row has {found}, which does not fit {shape}")));
    }
    row.iter().try_for_each(|value| presses(value).map(|presses| values.push(presses)))
}

fn presses(value: &Value) -> Result<Option<i32>> {
    match (value, value.number().filter(|number| number.unsigned_abs() <= u16::MAX.into())) {
        (_, Some(number)) => Ok(Some(number as i32)),
        (Value::Null, _) => Ok(None),
        (Value::Text(text), _) if ["_", "null", "None"].contains(&&**text) => Ok(None),
        _ => Err(Error::invalid(format!("{value} is not a number of presses"))),
    }
}
