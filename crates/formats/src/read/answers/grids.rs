//! Press grids: typed as boards are or, where presses are negative or above 254, as numbers apart.

use super::answer::{Answer, check_number};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::place_values::PlaceValues;
use crate::puzzle::{BoardExt, Presses, Puzzle, Shape};
use crate::read::doubt::unclear;
use crate::read::lines::is_fence;
use crate::read::reading::Remark;
use crate::read::table::fields::{are_counted, tokens};
use crate::read::typed::{self, Options};
use crate::read::{assemble, solution};
use crate::settings::Scale;
use crate::write::IMPOSSIBLE;

/// With `apart`, `12` is one count and not two.
pub(super) fn read(
    text: &str,
    puzzles: &[Puzzle],
    on: Option<&str>,
    apart: bool,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Answer>> {
    if puzzles.first().is_some_and(|puzzle| are_numbered_moves(text, puzzle)) {
        let help = "if they are moves, write just a row and a column on each line";
        let question = "whether these are presses, or moves with a first column that numbers them";
        return Err(unclear(question, help).at_line(1));
    }
    let shapes = || puzzles.iter().map(|puzzle| puzzle.rules().button_shape());
    let as_typed = |packed_rows| {
        let scale = apart.then_some(Scale { first: 0, states: u8::MAX });
        let names = puzzles.first().and_then(Puzzle::button_names).map(Into::into);
        let options = Options { scale, on: on.map(Into::into), packed_rows, names, ..Options::default() };
        let mut remarks = Vec::new();
        let grids = typed::read_answers(text, options, shapes(), &mut remarks)?;
        check_number(grids.len(), puzzles)?;
        let arranged = grids.into_iter().zip(puzzles).map(|(draft, puzzle)| {
            let cells =
                draft.map(|draft| assemble::cells(draft, Some(puzzle.rules()), puzzle.button_names()));
            Ok(cells.transpose()?.map(|(presses, _)| presses.into_place_values()))
        });
        Ok((arranged.collect::<Result<Vec<_>>>()?, remarks))
    };
    let grids = match as_typed(false).or_else(|error| as_typed(true).map_err(|_: Error| error)) {
        Ok((grids, mut own)) => {
            remarks.append(&mut own);
            grids
        }
        Err(_)
            if is_signed(text) || puzzles.iter().any(|puzzle| puzzle.rules().modulus() > u8::MAX.into()) =>
        {
            numbers(text, shapes())?
        }
        Err(error) => return Err(error),
    };
    check_number(grids.len(), puzzles)?;
    Ok(grids
        .into_iter()
        .map(|grid| grid.map_or(Answer::Impossible(None), |grid| Answer::Presses(Presses::of(grid))))
        .collect())
}

/// Whether each line has three numbers, of which the first counts up so far that a button would go round.
fn are_numbered_moves(text: &str, puzzle: &Puzzle) -> bool {
    let rows = text.lines().filter(|line| !line.trim().is_empty());
    let numbers = rows.map(|row| tokens(row).next().filter(|_| tokens(row).count() == 3));
    let numbers: Vec<&str> = numbers.collect::<Option<_>>().unwrap_or_default();
    let last = numbers.last().and_then(|last| last.trim_end_matches('.').parse::<u64>().ok());
    are_counted(&numbers) && last >= Some(puzzle.rules().modulus().into())
}

fn is_signed(text: &str) -> bool {
    text.match_indices(['-', '−'])
        .any(|(at, sign)| text[at + sign.len()..].starts_with(|c: char| c.is_ascii_digit()))
}

/// Whole numbers, with `_` or `null` where there is no button.
pub(super) fn numbers(text: &str, shapes: impl Iterator<Item = Shape>) -> Result<Vec<Option<PlaceValues>>> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"[(".contains(c);
    let lines = text.lines().zip(1..).filter(|(line, _)| !is_fence(line));
    let rows =
        lines.flat_map(|(line, number)| line.split(['/', ']', ')', '\r']).map(move |row| (row, number)));
    let mut rows = rows.filter(|(row, _)| !row.chars().all(is_separator)).peekable();
    let mut grids = Vec::new();
    for shape in shapes {
        if rows.next_if(|(row, _)| row.trim().eq_ignore_ascii_case(IMPOSSIBLE)).is_some() {
            grids.push(None);
            continue;
        }
        let mut values = Vec::new();
        while values.len() < shape.places()
            && let Some((row, line)) = rows.next()
        {
            let tokens = row.split(is_separator).filter(|token| !token.is_empty());
            let row_values = Vec::from_iter(tokens.map(|token| token.replace('−', "-").into()));
            solution::push_row(&mut values, &row_values, shape)
                .map_err(|error| error.at_line(line).with_excerpt(row))?;
        }
        grids.push(Some(PlaceValues::from_wide_values(shape, values)?));
    }
    let left_over = |(row, line)| {
        Error::invalid("this row is left over after the presses").at_line(line).with_excerpt(row)
    };
    rows.next().map(left_over).map_or(Ok(grids), Err)
}
