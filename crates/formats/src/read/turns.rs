//! A line for each button: its name and a colon, if any, and then the cells that it turns.
//!
//! It makes up no cell: a word must be a name that the board's heading or the buttons have.

use super::doubt;
use super::lines::Lines;
use super::source::Source;
use super::table::{Row, fields, head};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::settings::{Settings, Value, Wiring, distinct_names};
use crate::wording::{Setting, SettingExt, phrase};

struct Button<'t> {
    row: &'t Row,
    name: Option<String>,
    cells: Vec<String>,
}

pub(super) fn read(input: Source, asked: &Settings) -> Result<Settings> {
    let (mut lines, mut line, mut rows, mut bytes) = (Lines::new(input), String::new(), Vec::new(), 0);
    while lines
        .next_filled(&mut line, |line| line.starts_with("# ") || line.starts_with("// ") || line == "#")?
    {
        bytes += line.len() as u64 + 1;
        limits::at_most(bytes, limits::PUZZLE_BYTES as u64, "bytes of buttons")?;
        // On a command line, slashes stand for line breaks. So do the commas between lists.
        let (text, has_slashes) =
            (line.split(" # ").next().unwrap_or_default(), line.matches(':').count() != 1);
        let text = if text.contains(':') { text.into() } else { text.replace("],", "]/") };
        let is_button = |part: &&str| part.contains(char::is_alphanumeric) || part.contains("[]");
        let parts = text.split(|c| c == '/' && has_slashes).filter(is_button);
        rows.extend(parts.map(|text| Row { text: text.into(), line: lines.number, ..Row::default() }));
    }
    // One list with commas shows that a space is part of a name in all.
    let delimiter = ['\t', ';', '|', ',']
        .into_iter()
        .find(|&mark| rows.iter().any(|row| split(row).1.trim().contains(mark)));
    let mut buttons = rows.iter().map(|row| Button::new(row, delimiter)).collect::<Result<Vec<_>>>()?;
    let heading = (asked.header == Some(true) && !buttons.is_empty()).then(|| buttons.remove(0));
    admit(
        &buttons,
        asked.header,
        heading.is_some_and(|heading| heading.row.text.contains(char::is_alphabetic)),
    )?;
    let cell = |cell: &String| cell.parse().map_or_else(|_| cell.as_str().into(), Value::Number);
    let lists = buttons.iter().map(|button| Value::List(button.cells.iter().map(cell).collect()));
    let names: Option<Vec<String>> = buttons.iter().map(|button| button.name.clone()).collect();
    Ok(Settings {
        wiring: Some((Setting::Turns, Wiring::Buttons(Value::List(lists.collect())).into())),
        button_names: names.map(distinct_names).transpose()?,
        ..Settings::default()
    })
}

/// A line's name, and its list of cells without any brackets.
fn split(row: &Row) -> (Option<&str>, &str) {
    let (name, rest) = row.text.split_once(':').map_or((None, &*row.text), |(name, rest)| (Some(name), rest));
    let list = rest.trim().trim_start_matches(['[', '{']).trim_end_matches([',', ']', '}']);
    (name.map(|name| name.trim_matches([' ', '\t', '"'])), list)
}

impl<'t> Button<'t> {
    fn new(row: &'t Row, delimiter: Option<char>) -> Result<Self> {
        let (name, list) = split(row);
        let cut = fields::cut(list, delimiter).map_err(|error| row.blame(error))?;
        let cells = Vec::from_iter(cut.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.to_string()));
        let is_plain = |cell: &&String| {
            cell.parse::<u64>().is_ok() || cell.contains(char::is_alphabetic) && !cell.contains([':', '/'])
        };
        if let Some(odd) = cells.iter().find(|cell| !is_plain(cell)) {
            let error = Error::invalid(format!("{odd:?} is neither a cell's number nor its name"));
            return Err(row.blame(error.with_help("list each cell by itself, as in red: 1 2 3")));
        }
        Ok(Self { row, name: name.map(Into::into), cells })
    }
}

/// Refuses lines of which a part may be no button, or no cell.
/// Words above them, if the list `is_titled`, may head a column of buttons.
fn admit(buttons: &[Button], header: Option<bool>, is_titled: bool) -> Result<()> {
    let is_note = |name: &str| doubt::is_board(name) || doubt::is_declaration(name);
    let Some((first, others)) = buttons.split_first() else {
        return Err(Error::invalid("there is no button here"));
    };
    if let Some(odd) = others.iter().find(|button| button.name.is_some() != first.name.is_some()) {
        return Err(odd.row.error("either every line has a name and a colon, or none"));
    } else if let Some(board) = buttons.iter().find(|button| button.name.as_deref().is_some_and(is_note)) {
        let question = "whether this line is a button, or says something of the puzzle";
        return Err(board.row.unclear(question, "remove it, or give it another name"));
    } else if first.name.is_some()
        || first.row.text.contains('[')
        || header == Some(false)
        || others.is_empty()
    {
        return Ok(());
    }
    // A contest puts the numbers of cells and buttons first, and may number the buttons or count their cells.
    if header.is_none()
        && others.len() > 1
        && first.cells.len() <= 2
        && first.cells.last() == Some(&others.len().to_string())
    {
        return Err(head::unclear(first.row, "a button"));
    }
    let starts = Vec::from_iter(buttons.iter().filter_map(|button| button.cells.first()));
    let counts = |button: &Button| {
        button.cells.first().is_some_and(|count| count.parse() == Ok(button.cells.len() - 1))
    };
    let is_long = |button: &Button| button.cells.len() > 2 || !fields::are_distinct(&button.cells);
    let may_be_numbered = fields::are_counted(&starts) || buttons.iter().all(counts);
    if may_be_numbered && buttons.iter().any(is_long) || is_titled {
        let help = phrase![
            "write a name, a colon, and then just the cells; or if all are cells, give ",
            Setting::Header.with("no")
        ];
        return Err(first.row.unclear("whether each line starts with a cell, a name or a count", help));
    }
    Ok(())
}
