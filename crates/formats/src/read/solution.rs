//! Signed presses, as a level records them.

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Presses, Shape};
use crate::settings::Value;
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
