//! A line for each button: its name and a colon, if any, and then the cells that it turns.

use super::lines::Lines;
use super::source::Source;
use super::table::Row;
use super::table::fields::{self, Fields};
use super::table::head;
use super::table::numbers::Numeric;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::settings::{Settings, Value, Wiring, distinct_names};
use crate::wording::Setting;

struct Button {
    row: Row,
    name: Option<String>,
    cells: Vec<String>,
}

pub(super) fn read(input: Source, asked: &Settings) -> Result<Settings> {
    let (mut lines, mut line, mut buttons, mut wires) = (Lines::new(input), String::new(), Vec::new(), 0);
    while lines
        .next_filled(&mut line, |line| line.starts_with("# ") || line.starts_with("// ") || line == "#")?
    {
        // On a command line, slashes stand for line breaks.
        let has_slashes = line.matches(':').count() != 1;
        for text in line.split(|c| c == '/' && has_slashes) {
            let button = Button::new(Row { text: text.into(), line: lines.number, ..Row::default() })?;
            wires += button.as_ref().map_or(0, |button| button.cells.len() as u64 + 1);
            limits::at_most(wires, limits::HELD_WIRES, "links from a button to a cell")?;
            buttons.extend(button);
        }
    }
    buttons.drain(..usize::from(asked.header == Some(true)).min(buttons.len()));
    admit(&buttons, asked.header)?;
    let cell = |cell: &String| cell.parse().map_or_else(|_| cell.as_str().into(), Value::Number);
    let lists = buttons.iter().map(|button| Value::List(button.cells.iter().map(cell).collect()));
    let names: Option<Vec<String>> = buttons.iter().map(|button| button.name.clone()).collect();
    Ok(Settings {
        wiring: Some((Setting::Turns, Wiring::Buttons(Value::List(lists.collect())).into())),
        button_names: names.map(distinct_names).transpose()?,
        ..Settings::default()
    })
}

impl Button {
    /// `None` for a sheet's empty row.
    fn new(row: Row) -> Result<Option<Self>> {
        let text = row.text.trim().trim_matches('"');
        let text = if text.contains('"') { &row.text } else { text };
        let (name, rest) = text.split_once(':').map_or((None, text), |(name, rest)| (Some(name), rest));
        let rest = rest.trim().trim_start_matches(['[', '{']).trim_end_matches([',', ']', '}']);
        let cut: Fields =
            fields::cut(rest, fields::delimiter_of(rest, &Numeric)).map_err(|error| row.blame(error))?;
        let cells = Vec::from_iter(cut.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.to_string()));
        if let Some(odd) = cells.iter().find(|cell| is_unclear(cell)) {
            let error = Error::invalid(format!("{odd:?} is neither a cell's number nor its name"));
            return Err(row.blame(error.with_help("list each cell by itself, as in red: 1 2 3")));
        }
        let name = name.map(|name| name.trim_matches([' ', '\t', '"']).to_owned());
        Ok((name.is_some() || !cells.is_empty()).then(|| Self { row: row.excerpt(), name, cells }))
    }
}

/// Whether it is numbers with something between them, such as the range `1-3`, or holds a second colon.
fn is_unclear(cell: &str) -> bool {
    let is_number = cell.bytes().all(|byte| byte.is_ascii_digit());
    cell.contains(':')
        || !is_number && !cell.contains(char::is_alphabetic) && cell.contains(|c: char| c.is_ascii_digit())
}

/// Refuses lines of which a part may be no button, or no cell.
fn admit(buttons: &[Button], header: Option<bool>) -> Result<()> {
    let Some((first, others)) = buttons.split_first() else {
        return Err(Error::invalid("there is no button here"));
    };
    if let Some(odd) = others.iter().find(|button| button.name.is_some() != first.name.is_some()) {
        let unnamed = if odd.name.is_none() { odd } else { first };
        return Err(unnamed.row.blame(Error::invalid("this line has no name and colon, though others have")));
    }
    let mut mentions = std::collections::HashMap::<&str, usize>::new();
    buttons.iter().flat_map(|button| &button.cells).for_each(|cell| *mentions.entry(cell).or_default() += 1);
    let is_lone_word = |cell: &String| mentions[&**cell] == 1 && cell.parse::<u64>().is_err();
    let is_apart = !others.is_empty() && first.cells.iter().all(is_lone_word);
    // A contest puts the numbers of cells and buttons first.
    let counts_them = first.name.is_none()
        && others.len() > 1
        && matches!(&first.cells[..], [.., last] if *last == others.len().to_string())
        && first.cells.len() <= 2;
    if header.is_none() && (is_apart && first.name.as_deref().is_none_or(head::is_corner) || counts_them) {
        return Err(head::unclear(&first.row, "a button"));
    }
    let starts_with_name =
        |button: &Button| button.name.is_none() && button.cells.len() > 1 && is_lone_word(&button.cells[0]);
    if !others.is_empty() && buttons.iter().all(starts_with_name) {
        let error =
            Error::invalid("cannot tell whether each line starts with a cell, or with its button's name");
        return Err(first.row.blame(error.with_help("put a name and a colon before each line's cells")));
    }
    Ok(())
}
