//! The presses that a level records.

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Presses, Shape};
use crate::settings::Value;
use crate::wording::counted;

/// A list of signed presses, or a list of rows of them, with `null` or `"_"` where there is no button.
pub(super) fn read(value: &Value, shape: Shape) -> Result<Presses> {
    let mut values = Vec::new();
    for item in value.list("it")? {
        let row = match (item, shape) {
            (Value::List(row), Shape::Grid { columns, .. }) if row.len() != columns => {
                return Err(Error::invalid(format!(
                    "a row has {}, which does not fit {shape}",
                    counted(row.len(), "number")
                )));
            }
            (Value::List(row), _) => &row[..],
            _ => std::slice::from_ref(item),
        };
        for presses in row {
            values.push(match presses.number().filter(|number| number.unsigned_abs() <= u16::MAX.into()) {
                Some(number) => Some(number as i32),
                None if *presses == Value::Null || *presses == "_".into() => None,
                None => return Err(Error::invalid(format!("{presses} is not a number of presses"))),
            });
        }
    }
    Presses::from_signed(shape, values)
}
