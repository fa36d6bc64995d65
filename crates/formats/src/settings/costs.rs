//! The costs of the presses as they were given, and which button each belongs to.

use std::collections::HashMap;

use super::value::Value;
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Rules, RulesExt, Shape, ShapeExt};
use crate::wording::{Setting, clipped, counted};

/// Costs, before the buttons are known.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Costs {
    /// A flat list is one row. `None` says that there is no button.
    pub rows: Vec<Vec<Option<u16>>>,
    /// What a sheet of one row or one column calls the buttons.
    pub labels: Option<Vec<String>>,
    /// Whether those count up, as a sheet's own numbers and letters do.
    pub are_labels_counted: bool,
}

impl Costs {
    /// From a list, or a list of rows.
    pub(super) fn new(value: &Value) -> Result<Self> {
        let row = |items: &[Value], path: &[usize]| -> Result<Vec<_>> {
            let blame = |at, error: Error| error.about(Setting::Costs, &[path, &[at]].concat());
            items.iter().enumerate().map(|(at, item)| Self::one(item).map_err(|e| blame(at, e))).collect()
        };
        let rows = match value {
            Value::Cells(cells) => {
                let mut values = cells.values().map(|cost| cost.map(u16::from));
                cells.shape().row_lengths().map(|length| values.by_ref().take(length).collect()).collect()
            }
            _ => match value.list("the costs")? {
                rows @ [Value::List(_), ..] => (rows.iter().enumerate())
                    .map(|(at, items)| row(items.list(format_args!("row {} of the costs", at + 1))?, &[at]))
                    .collect::<Result<_>>()?,
                items => vec![row(items, &[])?],
            },
        };
        Ok(Self { rows, ..Self::default() })
    }

    /// One cost, or none for a place with no button.
    pub fn one(value: &Value) -> Result<Option<u16>> {
        match (value, value.number().and_then(|cost| cost.try_into().ok())) {
            (_, Some(cost)) => Ok(Some(cost)),
            (Value::Null, _) => Ok(None),
            (Value::Text(text), _) if text == "_" => Ok(None),
            _ => Err(Error::invalid(format!("a cost is a whole number from 0 to {}, not {value}", u16::MAX))),
        }
    }

    /// A cost for each place of the buttons' shape. `names` are the buttons'.
    pub(super) fn by_place(&self, rules: &Rules, names: Option<&[String]>) -> Result<Vec<u16>> {
        let shape = rules.button_shape();
        let given = self.laid_out(rules)?;
        let places =
            (0..shape.places()).filter(|&place| given.len() == shape.places() || rules.has_button(place));
        let places = Vec::from_iter(places);
        let mut costs = vec![0; shape.places()];
        for (&place, at) in places.iter().zip(self.order(&places, names)?) {
            let missing = || Error::invalid(format!("the button at {} has no cost", shape.describe(place)));
            costs[place] = given[at].or((!rules.has_button(place)).then_some(0)).ok_or_else(missing)?;
        }
        Ok(costs)
    }

    /// The costs in reading order: one for each place or, in one row or one column, for each button.
    fn laid_out(&self, rules: &Rules) -> Result<Vec<Option<u16>>> {
        let shape = rules.button_shape();
        let fits = |rows: &[Vec<Option<u16>>]| {
            let count: usize = rows.iter().map(Vec::len).sum();
            let is_flat = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
            is_flat && (count == shape.places() || count as u64 == rules.buttons())
                || rows.iter().map(Vec::len).eq(shape.row_lengths())
        };
        if fits(&self.rows) {
            return Ok(self.rows.concat());
        }
        let (count, width) = (self.rows.iter().map(Vec::len).sum::<usize>(), self.rows.first().map(Vec::len));
        let found = match width.filter(|&width| self.rows.len() > 1 && width > 1) {
            Some(width) if count == width * self.rows.len() => {
                Shape::grid(self.rows.len(), width).to_string()
            }
            _ => counted(count, "number"),
        };
        let wanted = match shape {
            Shape::List(buttons) => format!("there are {}", counted(buttons, "button")),
            _ => format!("the buttons are {shape}"),
        };
        let help = "lay them out as the presses are, with the numbers apart and no heading of numbers";
        Err(Error::invalid(format!("the costs are {found}, but {wanted}")).with_help(help))
    }

    /// Where the cost of each of these places stands. Buttons with no names go by their numbers from 1.
    fn order(&self, places: &[usize], names: Option<&[String]>) -> Result<Vec<usize>> {
        let in_order = || Ok((0..places.len()).collect());
        let Some(labels) = &self.labels else { return in_order() };
        let labelled: HashMap<&str, usize> = labels.iter().map(String::as_str).zip(0..).collect();
        let name =
            |&place: &usize| names.map_or_else(|| (place + 1).to_string(), |names| names[place].clone());
        let wanted = Vec::from_iter(places.iter().map(name));
        let Some(missing) = wanted.iter().find(|name| !labelled.contains_key(name.as_str())) else {
            return Ok(wanted.iter().map(|name| labelled[name.as_str()]).collect());
        };
        // A sheet's own letters and numbers name nothing, and neither do words where the buttons have none.
        let is_number = |name: &String| name.parse::<i64>().is_ok();
        let is_positional = match names {
            Some(names) => {
                self.are_labels_counted && names.iter().all(|name| !labelled.contains_key(name.as_str()))
            }
            None => self.are_labels_counted || !labels.iter().any(is_number),
        };
        if is_positional {
            return in_order();
        }
        let message =
            format!("the puzzle has a button {:?}, but the labels of the costs lack it", clipped(missing));
        Err(Error::invalid(message)
            .with_help("label the buttons as the puzzle does, in any order; or leave out the labels"))
    }
}
