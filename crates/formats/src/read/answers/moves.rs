//! Lists of moves: a line for each press, with the button's name, its number, or its row and column,
//! and then `back` if it is turned backward.

use std::collections::HashMap;

use super::answer::{Answer, check_number};
use crate::algebra::bits::BitMatrix;
use crate::error::{Error, ErrorExt, Result};
use crate::limits;
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{BoardExt, Presses, Puzzle, RulesExt, Shape, ShapeExt};
use crate::read::buttons::{Buttons, numbers, without_back};
use crate::read::table::fields::are_distinct;
use crate::write::IMPOSSIBLE;

/// With several puzzles, each blank line starts the next one's moves, so that a list may be empty.
pub(super) fn read(text: &str, puzzles: &[Puzzle]) -> Result<Vec<Answer>> {
    // Pairs may share a line, as Python prints them; but a name may hold anything.
    let has_pairs = text.contains("),") && puzzles.iter().all(|puzzle| puzzle.button_names().is_none());
    let parted = has_pairs.then(|| text.replace("), (", ")/(").replace("),(", ")/("));
    let text = parted.as_deref().unwrap_or(text);
    let mut lines = text.lines().zip(1..).flat_map(|(line, number)| {
        let names = puzzles.first().and_then(|puzzle| puzzle.button_names());
        let is_name =
            line.contains('/') && names.is_some_and(|names| names.iter().any(|name| name.contains('/')));
        line.split(move |c| c == '/' && !is_name).map(move |part| (part.trim(), number))
    });
    let mut answers = Vec::new();
    for (puzzle, done) in puzzles.iter().zip(1..) {
        let mut ended = true;
        let own = lines.by_ref().take_while(|(line, _)| {
            ended = !line.is_empty() || done == puzzles.len();
            ended
        });
        answers.push(tally(own.filter(|(line, _)| !line.is_empty()), puzzle)?);
        if ended {
            break;
        }
    }
    check_number(answers.len(), puzzles).map(|()| answers)
}

/// Whether a text that is neither moves nor a grid was meant as moves. `got_further` is whether it failed later so.
pub(super) fn were_meant(text: &str, puzzles: &[Puzzle], got_further: bool) -> bool {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
    match numbers(first).as_deref() {
        Some([_, _]) => puzzles.first().is_some_and(|puzzle| puzzle.rules().button_shape().extent().1 != 2),
        _ => {
            // Names above a row of numbers are rather its heading.
            let last = text.trim_end().lines().last().unwrap_or("");
            let may_be_name = puzzles.iter().any(|puzzle| puzzle.button_names().is_some())
                && [first, last].iter().all(|line| line.contains(char::is_alphabetic));
            got_further || may_be_name || without_back(first).is_some()
        }
    }
}

/// Whether a line ends in the word for a backward move, which in a grid would be a row's label.
pub(super) fn goes_back(text: &str) -> bool {
    text.lines().any(|line| without_back(line).is_some())
}

/// The text as moves, if its first line is their number or the board's size, or if all share a line.
pub(super) fn others(text: &str, puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let shape = puzzle.rules().button_shape();
    let apart = |text: &str| match shape {
        Shape::List(_) => text.replace([' ', ',', '[', ']'], "\n"),
        _ => text.into(),
    };
    let (first, rest) =
        text.split_once('\n').map_or((None, String::new()), |(first, rest)| (numbers(first), apart(rest)));
    let is_count = first == Some(vec![rest.lines().filter(|line| !line.trim().is_empty()).count()]);
    let is_size =
        first.is_some_and(|size| matches!(shape, Shape::Grid { rows, columns } if size == [rows, columns]));
    // Numbers that repeat, or 0, are counts of presses.
    let words = Vec::from_iter(text.split([' ', ',', '[', ']', '\n', '\r']).filter(|word| !word.is_empty()));
    let is_list = matches!(shape, Shape::List(_)) && words.len() > 1 && are_distinct(&words);
    [(is_count || is_size).then_some(rest), is_list.then(|| apart(text))].into_iter().flatten()
}

/// The moves in order if that matters, and else how often each button is pressed.
fn tally<'t>(lines: impl Iterator<Item = (&'t str, usize)>, puzzle: &Puzzle) -> Result<Answer> {
    let mut lines = lines.peekable();
    if lines.next_if(|(line, _)| line.eq_ignore_ascii_case(IMPOSSIBLE)).is_some() {
        return match lines.next() {
            None => Ok(Answer::Impossible(None)),
            Some((_, number)) => Err(Error::invalid(format!("a move follows {IMPOSSIBLE}")).at_line(number)),
        };
    }
    let is_unknown = |(line, _): &&(&str, usize)| *line == "UNKNOWN" && puzzle.rules().is_ordered();
    if let Some(&(_, number)) = lines.peek().filter(is_unknown).filter(|_| puzzle.button_names().is_none()) {
        return Err(Error::invalid("UNKNOWN is no answer: that search ended too soon").at_line(number));
    }
    let (shape, holes) = (puzzle.rules().button_shape(), puzzle.rules().button_holes());
    let buttons = Buttons::new(puzzle);
    if puzzle.rules().is_ordered() {
        let find =
            |(line, number)| buttons.find(line).map_err(|error| error.at_line(number).with_excerpt(line));
        let help = "order matters under these rules, so an answer is a list of moves, one on each line";
        return lines
            .map(find)
            .collect::<Result<_>>()
            .map(Answer::Moves)
            .map_err(|error| error.with_more_help(help));
    }
    // A count takes far more than a bit, so it is kept only for a button that is not just pressed once.
    let (rows, columns) = shape.extent();
    let (mut named, mut counts) = (BitMatrix::zeros(rows, columns), HashMap::<usize, i32>::new());
    for (line, number) in lines {
        let blame = |error: Error| error.at_line(number).with_excerpt(line);
        let (button, step) = buttons.find(line).map(|one| (one.button, one.times())).map_err(blame)?;
        let is_new = !named.get(button / columns, button % columns);
        if is_new {
            named.flip(button / columns, button % columns);
        }
        if !is_new || step < 0 {
            let times = counts.entry(button).or_insert(i32::from(!is_new));
            // They would cancel, and the answer would then count as shorter than it is.
            if times.signum() == -step {
                return Err(blame(Error::invalid("this button is turned both forward and back")));
            }
            *times += step;
            limits::at_most(times.unsigned_abs().into(), limits::MODULUS, "presses of one button")
                .map_err(blame)?;
        }
    }
    let mut presses = PlaceValues::from_bits(shape, named, holes.clone());
    if !counts.is_empty() {
        limits::at_most(shape.places() as u64, limits::WIRED_CELLS, "buttons, with one pressed twice,")?;
        let mut values = Vec::from_iter(presses.to_bytes().into_iter().map(i32::from));
        counts.into_iter().for_each(|(button, times)| values[button] = times);
        presses = PlaceValues::from_wide(shape, values, holes.clone());
    }
    Ok(Answer::Presses(Presses::of(presses)))
}
