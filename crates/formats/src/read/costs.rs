//! A sheet of costs, laid out as the presses are.

use std::rc::Rc;

use super::doubt;
use super::reading::Remark;
use super::source::Source;
use super::table::fields::{are_counted, are_distinct, is_shuffled, tokens};
use super::table::numbers::{Numeric, number};
use super::table::{Next, Sheet, Vocabulary};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::settings::{Costs, Settings, Value};

/// Numbers, and marks for the places that have no button.
struct NumbersAndHoles;

fn is_hole(field: &str) -> bool {
    ["", "_", "null", "None"].contains(&field)
}

impl Vocabulary for NumbersAndHoles {
    fn is_value(&self, field: &str) -> bool {
        Numeric.is_value(field) || !field.is_empty() && is_hole(field)
    }

    fn has_words(&self, line: &str) -> bool {
        Numeric.has_words(line) && tokens(line).any(|token| !self.is_value(token))
    }

    fn row_separator(&self, line: &str, _: bool) -> Option<char> {
        (line.contains('/') && !self.has_words(line)).then_some('/')
    }

    fn takes_names(&self) -> bool {
        true
    }
}

/// Whether the rows fit is found once the buttons are known, so a heading that is taken for a row is noticed.
pub(super) fn read(input: Source, asked: &Settings, remarks: &mut Vec<Remark>) -> Result<Costs> {
    let header = asked.header.filter(|_| asked.wiring.is_none());
    let mut sheet = Sheet::new(input, Rc::new(NumbersAndHoles), header, asked.blank.is_some());
    if !sheet.start(true)? {
        return Err(Error::invalid("there are no costs here"));
    }
    let (heading, mut labels) = (sheet.head.names.clone().unwrap_or_default(), Vec::new());
    let (mut rows, mut count) = (Vec::new(), 0);
    while sheet.skip_gaps()? == Next::Row {
        sheet.take()?;
        let row = sheet.row.excerpt();
        let (label, fields) = sheet.values()?;
        let costs = fields.iter().map(|field| cost(field)).collect::<Result<Vec<_>>>();
        rows.push(costs.map_err(|error| row.blame(error))?);
        labels.extend(label);
        count += fields.len().max(1) as u64;
        limits::at_most(count, limits::WIRED_CELLS, "costs")?;
    }
    sheet.admit_end()?;
    remarks.append(&mut sheet.remarks);
    let labels = match (labels.len() as u64 == count, rows.len()) {
        (true, _) => Some(labels),
        (false, 1) => Some(heading).filter(|heading| heading.len() as u64 == count),
        _ if is_shuffled(&labels) || is_shuffled(&heading) => {
            let question = "whether the costs lie as the buttons do, since their labels are out of order";
            return Err(doubt::unclear(question, "put them in the buttons' order"));
        }
        _ => None,
    };
    if labels.as_ref().is_some_and(|labels| !are_distinct(labels)) {
        return Err(Error::invalid("two of these costs have the same label"));
    }
    Ok(Costs { rows, are_labels_counted: labels.as_deref().is_some_and(are_counted), labels })
}

fn cost(field: &str) -> Result<Option<u16>> {
    // `1,000` and `1.000` are a thousand in some sheets, and `0101` is rather four costs.
    let is_grouped = field.rsplit_once([',', '.']).is_some_and(|(_, end)| end == "000");
    let is_padded =
        field.len() > 1 && field.starts_with('0') && field.bytes().all(|byte| byte.is_ascii_digit());
    match number(field).and_then(Value::whole) {
        _ if is_hole(field) => Ok(None),
        _ if is_grouped || is_padded => {
            Err(doubt::unclear(format!("which cost {field:?} is"), "write plain whole numbers, apart"))
        }
        whole => Costs::one(&whole.unwrap_or_else(|| field.into())),
    }
}
