//! A table of steps: a row for each button and a column for each cell, typed or in Matrix Market.

use super::doubt;
use super::lines::Lines;
use super::matrix_market::{self, Header};
use super::reading::Remark;
use super::source::{CHUNK, Source};
use super::table::numbers::{self, Numbers};
use super::table::{fields, head};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::settings::{Settings, Table, Value, Wiring, distinct_names};
use crate::wording::{Setting, phrase};

/// The wiring, with any names that the table has.
pub(super) fn read(mut input: Source, asked: &Settings, remarks: &mut Vec<Remark>) -> Result<Settings> {
    if matrix_market::is_one(&String::from_utf8_lossy(input.peek(CHUNK)?)) {
        return Ok(wired(sparse(&mut Lines::new(input))?));
    }
    let mut sheet = numbers::sheet(input, asked);
    let numbers = Numbers::read(&mut sheet, false)?;
    remarks.append(&mut sheet.remarks);
    admit(&numbers, &sheet.head.corner, asked.header)?;
    let buttons = numbers.rows.iter().zip(&numbers.lines).map(|(row, &line)| {
        row.iter()
            .map(|&(cell, number)| Ok((cell, step(number).map_err(|error| error.at_line(line))?)))
            .collect()
    });
    let table = Table { cells: numbers.columns, buttons: buttons.collect::<Result<_>>()?, is_typed: true };
    Ok(Settings {
        noted_names: sheet.ahead.noted_names(),
        cell_names: numbers.column_names.map(distinct_names).transpose()?,
        button_names: numbers.row_names.map(distinct_names).transpose()?,
        ..wired(table)
    })
}

fn wired(table: Table) -> Settings {
    Settings { wiring: Some((Setting::Steps, Wiring::Table(table).into())), ..Settings::default() }
}

fn step(number: f64) -> Result<i32> {
    let step = Value::whole(number).and_then(|step| step.number()?.try_into().ok());
    step.ok_or_else(|| Error::invalid(format!("{number} is no step, which is a small whole number")))
}

fn sparse(lines: &mut Lines) -> Result<Table> {
    let (header, mut entries) = (Header::read(lines)?, Vec::new());
    header.entries(lines, |button, cell, value| {
        limits::at_most(entries.len() as u64, limits::HELD_WIRES, "numbers other than 0")?;
        entries.push((button, cell, step(value)?));
        if let Some(factor) = header.mirror.filter(|_| button != cell) {
            entries.push((cell, button, step(factor * value)?));
        }
        Ok(())
    })?;
    Table::sparse(header.rows, header.columns, entries)
}

/// Refuses a table of which a part may be no steps: counts, totals, or lists of cells.
fn admit<'t>(table: &'t Numbers, corner: &str, header: Option<bool>) -> Result<()> {
    let (rows, columns) = (table.rows.len(), table.columns);
    let is_plain = table.column_names.is_none() && table.row_names.is_none() && header.is_none();
    let counts = [table.get(0, 0), table.get(0, 1)].map(|count| count as usize);
    if is_plain && columns == 2 && rows > 2 && [[rows - 1, 2], [2, rows - 1]].contains(&counts) {
        return Err(head::unclear(&table.first, "a button"));
    }
    let (cells, buttons) =
        (table.column_names.as_deref().unwrap_or_default(), table.row_names.as_deref().unwrap_or_default());
    let outer = |names: &'t [String]| [names.first(), names.last()].into_iter().flatten();
    let summary = outer(cells).chain(buttons.last()).find(|name| doubt::is_summary(name));
    // pandas calls its margins so, but a button may have that name too.
    let is_sum = |at| table.get(rows - 1, at) == (0..rows - 1).map(|row| table.get(row, at)).sum::<f64>();
    let is_margin =
        |name: &&String| *name == "All" && (cells.last() == Some(name) || (0..columns).all(is_sum));
    if let Some(name) = summary
        .or(buttons.last().filter(is_margin))
        .or(fields::odd_end(cells))
        .or(outer(buttons).find(|name| doubt::is_board(name) || doubt::is_declaration(name)))
    {
        return Err(doubt::odd_name(name, "steps"));
    }
    let is_named =
        |name: &str, words: [&str; 3]| words.iter().any(|word| name.to_lowercase().starts_with(word));
    let are_buttons = |names: &[String]| {
        !names.is_empty() && names.iter().all(|name| is_named(name, ["button", "lever", "switch"]))
    };
    if (is_named(corner, ["cell", "lamp", "light"]) || are_buttons(cells)) && !are_buttons(buttons) {
        let message = "the columns are named as buttons or the rows as cells, but a table of steps has a row for each button";
        return Err(
            Error::invalid(message).with_help("transpose the table; or if it is right, mend its heading")
        );
    }
    let is_typed = table.row_names.is_none() && !table.first.is_listed() && !table.first.text.contains('|');
    if let Some(lines) =
        table.lines.windows(3).find(|lines| is_typed && lines[2] - lines[1] != lines[1] - lines[0])
    {
        let help = "if all are buttons, remove the blank lines and the comments between them";
        return Err(
            doubt::unclear("whether the rows on both sides of this gap are buttons", help).at_line(lines[1])
        );
    }
    let lists_cells = |row: &Vec<(usize, f64)>| row.len() == columns && row.iter().all(|entry| entry.1 > 0.0);
    let has_colons = fields::named(&table.first.text).is_some() && table.column_names.is_none();
    if has_colons
        && table.rows.iter().all(lists_cells)
        && table.rows.iter().flatten().any(|entry| entry.1 > 1.0)
    {
        let help = phrase![
            "if they are cells, give the file with ",
            Setting::Turns,
            "; if not, leave out the colons"
        ];
        return Err(table
            .first
            .unclear("whether these are steps, or the cells that each button turns", help));
    }
    Ok(())
}
