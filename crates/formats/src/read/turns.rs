//! A line for each button: its name and a colon, if any, and then the cells that it turns.

use std::collections::BTreeMap;

use super::lines::Lines;
use super::names;
use super::source::Source;
use super::table::{Row, fields, head, titles};
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::settings::{Settings, Value, Wiring, distinct_names};
use crate::wording::Setting;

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
        // On a command line, slashes stand for line breaks.
        let (text, has_slashes) =
            (line.split(" # ").next().unwrap_or_default(), line.matches(':').count() != 1);
        let parts =
            text.split(|c| c == '/' && has_slashes).filter(|part| part.contains(char::is_alphanumeric));
        rows.extend(parts.map(|text| Row { text: text.into(), line: lines.number, ..Row::default() }));
    }
    // One list with commas shows that a space is part of a name in all.
    let delimiter = ['\t', ';', '|', ',']
        .into_iter()
        .find(|&mark| rows.iter().any(|row| split(row).1.trim().contains(mark)));
    let mut buttons = rows.iter().map(|row| Button::new(row, delimiter)).collect::<Result<Vec<_>>>()?;
    let heading = (asked.header == Some(true) && !buttons.is_empty()).then(|| buttons.remove(0));
    admit(&buttons, heading.as_ref(), asked.header)?;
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
fn admit(buttons: &[Button], heading: Option<&Button>, header: Option<bool>) -> Result<()> {
    let Some((first, others)) = buttons.split_first() else {
        return Err(Error::invalid("there is no button here"));
    };
    if let Some(unnamed) = buttons
        .iter()
        .find(|button| button.name.is_none())
        .filter(|_| buttons.iter().any(|button| button.name.is_some()))
    {
        return Err(unnamed.row.blame(Error::invalid("this line has no name and colon, though others have")));
    }
    if let Some(board) = buttons.iter().find(|button| button.name.as_deref().is_some_and(titles::is_board)) {
        let error =
            Error::invalid("cannot tell whether this line is a button, or says something of the board");
        return Err(board.row.blame(error.with_help("remove it, or give it another name")));
    }
    let mut mentions = BTreeMap::<&str, usize>::new();
    buttons.iter().flat_map(|button| &button.cells).for_each(|cell| *mentions.entry(cell).or_default() += 1);
    let is_lone_word = |cell: &String| mentions[&**cell] == 1 && cell.parse::<u64>().is_err();
    let is_apart = !others.is_empty()
        && first.cells.iter().all(is_lone_word)
        && first.name.as_deref().is_none_or(head::is_corner);
    // A contest puts the numbers of cells and buttons first, and may count each button's cells.
    let counts_them = first.name.is_none()
        && others.len() > 1
        && first.cells.len() <= 2
        && first.cells.last() == Some(&others.len().to_string());
    if header.is_none() && (is_apart || counts_them) {
        return Err(head::unclear(first.row, "a button"));
    }
    let all_start_with = |test: &dyn Fn(&String, usize) -> bool| {
        !others.is_empty()
            && buttons
                .iter()
                .all(|button| button.cells.split_first().is_some_and(|(first, rest)| test(first, rest.len())))
    };
    let has_names = all_start_with(&|first, rest| rest > 0 && is_lone_word(first))
        || heading.and_then(|heading| heading.cells.first()).is_some_and(|corner| head::is_corner(corner));
    let starts = Vec::from_iter(buttons.iter().filter_map(|button| button.cells.first()));
    let has_numbers =
        fields::are_counted(&starts) && buttons.iter().any(|button| !fields::are_distinct(&button.cells));
    let has_counts = all_start_with(&|first, rest| *first == rest.to_string())
        && buttons.iter().any(|button| button.cells.len() > 2);
    if first.name.is_none() && (has_names || has_numbers || has_counts) {
        let error = Error::invalid("cannot tell whether each line starts with a cell, a name or a count");
        return Err(first.row.blame(error.with_help("write a name, a colon, and then just the cells")));
    }
    let known = std::collections::HashSet::<&str>::from_iter(
        buttons.iter().filter_map(|button| button.name.as_deref()),
    );
    if let Some(run) = mentions.keys().find(|cell| {
        cell.len() > 1
            && cell.parse::<u64>().is_err()
            && cell.split_inclusive(|_| true).all(|letter| known.contains(letter))
    }) {
        return Err(Error::invalid(format!("cannot tell whether {run:?} is one cell or several"))
            .with_help("put spaces between cells"));
    }
    names::admit(
        &Vec::from_iter(mentions.keys().map(|cell| cell.to_string())),
        |cell| mentions.contains_key(cell),
        "cell",
    )
}
