//! The button that a move presses: by its name, its number, or its row and column.

use std::collections::HashMap;

use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Move, Puzzle, Rules, RulesExt, Shape, holes};
use crate::settings::{line_named, place_at};
use crate::wording::clipped;

/// The rest of a move that ends in the word for a backward one.
pub(super) fn without_back(line: &str) -> Option<&str> {
    line.trim_end().strip_suffix("back").filter(|rest| rest.ends_with(char::is_whitespace)).map(str::trim_end)
}

/// The one or two numbers of a move.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    if let Some((row, column)) = line.strip_prefix("row ").and_then(|rest| rest.split_once(", column ")) {
        return Some(vec![row.parse().ok()?, column.parse().ok()?]);
    }
    let tokens =
        line.split(|c: char| c.is_whitespace() || ",;()[]".contains(c)).filter(|token| !token.is_empty());
    tokens
        .take(3)
        .map(|token| token.parse().ok().filter(|_| !token.starts_with('0') || token == "0"))
        .collect()
}

pub(super) struct Buttons<'p> {
    rules: &'p Rules,
    by_name: HashMap<&'p str, usize>,
    /// Where the names are numbers, as a graph's often are, a number is never a position.
    numbers_are_names: bool,
}

impl<'p> Buttons<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let names = puzzle.button_names().unwrap_or_default();
        let numbers_are_names = !names.is_empty() && names.iter().all(|name| name.parse::<i64>().is_ok());
        Self {
            rules: puzzle.rules(),
            by_name: names.iter().map(String::as_str).zip(0..).collect(),
            numbers_are_names,
        }
    }

    /// The move that a line tells.
    pub fn find(&self, line: &str) -> Result<Move> {
        let (text, backward) = match without_back(line).filter(|_| !self.by_name.contains_key(line)) {
            Some(text) => (text, true),
            None => (line, false),
        };
        // Pages and word processors put in no-break spaces, though a name may have its own.
        let is_odd_space = |c: char| !c.is_ascii() && c.is_whitespace();
        if text.contains(is_odd_space) && !self.by_name.contains_key(text) {
            return self.find(&line.replace(is_odd_space, " "));
        }
        let shape = self.rules.button_shape();
        let is_list = matches!(shape, Shape::List(_));
        let numbers = numbers(text)
            .filter(|numbers| numbers.len() == if is_list { 1 } else { 2 } && !self.numbers_are_names);
        let button = match (self.by_name.get(text), line_named(text, self.rules), numbers) {
            (Some(&button), ..) => button,
            (None, Some(line), _) => line?,
            (None, None, Some(numbers)) => place_at(&numbers, shape)?,
            _ if is_list => return Err(Error::invalid(format!("there is no button {:?}", clipped(text)))),
            _ => return Err(Error::invalid("a move is a row and a column, as in 2 3")),
        };
        self.admit(Move { button, backward })
    }

    /// Refuses a move at a place of the buttons' shape that no position would allow.
    pub fn admit(&self, one: Move) -> Result<Move> {
        let button = one.button;
        let fault = match self.rules.has_button(button) {
            true if !one.backward || self.rules.is_two_way() => return Ok(one),
            true => "turns a button back, but the buttons turn only one way",
            false if self.rules.is_broken(button) => "presses a broken button",
            false if holes::is_hole(self.rules.holes(), button) => "presses a hole",
            false => "presses a place that has no button",
        };
        Err(Error::invalid(format!("this move {fault}")))
    }
}
