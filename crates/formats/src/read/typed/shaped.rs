//! Gathers the rows of a board whose shape is known: from a size, from the rules, or as an answer's.
//!
//! The rows are the shape's own, or else the cells are *flat*: one line, one column, or a list in brackets
//! that is wrapped. A list of cells may have any rows. No line holds cells of two boards.

use super::first_line::Count;
use super::options::Options;
use super::scanner::{Scanner, measure};
use crate::error::{ErrorExt, Result};
use crate::puzzle::{Shape, ShapeExt};
use crate::read::doubt;
use crate::read::store::Store;
use crate::read::table::fields::{are_counted, tokens};
use crate::read::table::{Form, Next, Row, unclear_blanks};
use crate::wording::{Phrase, counted};

/// Boards that all have one shape.
pub(super) struct Shaped {
    pub shape: Shape,
    count: Option<Count>,
    done: usize,
}

impl Shaped {
    pub fn new(shape: Shape) -> Self {
        Self { shape, count: None, done: 0 }
    }

    /// Moves to the next board's first row, past any count of boards and size line. It says if there is one.
    pub fn start(&mut self, scanner: &mut Scanner) -> Result<bool> {
        let mut more = start(scanner)?;
        if more && self.done == 0 && self.is_count(scanner)? {
            more = scanner.skip_line(true)?;
            self.count = Some(Count::new(scanner.sheet.row.excerpt(), scanner));
        }
        self.count.iter().try_for_each(|count| count.check(self.done, more))?;
        self.done += 1;
        if more {
            skip_size_line(scanner, self.shape)?;
        }
        Ok(more)
    }

    /// A number above grids counts them, unless it is their side or is written as their cells are.
    fn is_count(&self, scanner: &mut Scanner) -> Result<bool> {
        let (Shape::Grid { rows, columns }, None) = (self.shape, scanner.options.size_line) else {
            return Ok(false);
        };
        let is_number =
            |row: &&Row| row.lone_number().is_some() && !may_be_cells(row, self.shape, &scanner.options);
        let Some(first) = scanner.sheet.ahead.row(0)?.filter(is_number).cloned() else { return Ok(false) };
        let Some(next) = scanner.sheet.ahead.row(1)? else { return Ok(false) };
        let width = |row: &Row| measure(&row.text, &scanner.options).map(|row| row.width);
        let is_size = |row: &Row| {
            row.size() == Some((rows, columns)) && !may_be_cells(row, self.shape, &scanner.options)
        };
        Ok(is_size(next) || !is_size(&first) && width(next) != width(&first))
    }
}

/// Moves to the next board's first line, and says if there is one.
pub(super) fn start(scanner: &mut Scanner) -> Result<bool> {
    if scanner.sheet.row.line == 0 || scanner.sheet.next()? != Next::Row {
        return scanner.sheet.start(true);
    }
    let is_empty = |row: &&Row| scanner.options.blank.is_some() && tokens(&row.text).next().is_none();
    let Some(row) = scanner.sheet.ahead.row(0)?.filter(is_empty) else { return Ok(true) };
    Err(row.unclear("whether this row parts two boards or starts one", "put a blank line between boards"))
}

fn may_be_cells(row: &Row, shape: Shape, options: &Options) -> bool {
    let fits =
        |width| !matches!(shape, Shape::Grid { columns, .. } if width != columns && width != shape.places());
    measure(&row.text, options).is_some_and(|row| row.is_of_digits() && fits(row.width))
}

/// Passes over a line that gives this very size, and could not be cells instead.
pub(super) fn skip_size_line(scanner: &mut Scanner, shape: Shape) -> Result<()> {
    let (options, is_labelled) = (&scanner.options, scanner.sheet.head.label.is_some());
    let Some(row) = scanner.sheet.ahead.row(0)?.filter(|_| !is_labelled) else { return Ok(()) };
    let is_size = row.size().is_some_and(|(rows, columns)| match shape {
        Shape::List(cells) => rows.checked_mul(columns) == Some(cells),
        _ => (rows, columns) == shape.extent(),
    });
    if is_size
        && options.size_line.unwrap_or_else(|| !may_be_cells(row, shape, options))
        && !scanner.skip_line(true)?
    {
        return Err(scanner.sheet.row.error("no rows follow this size line"));
    }
    Ok(())
}

/// The cells, with the length of their rows if all had the same. `help` says where the shape is from.
pub(super) fn gather(
    scanner: &mut Scanner,
    shape: Shape,
    help: impl Fn() -> Option<Phrase>,
) -> Result<(Store, Option<usize>)> {
    let (cells, columns) = (shape.places(), shape.extent().1);
    let (is_grid, is_list) = (matches!(shape, Shape::Grid { .. }), matches!(shape, Shape::List(_)));
    let may_be_flat = !is_grid || !scanner.options.are_presses;
    let refuse =
        |row: &Row, message: String| help().into_iter().fold(row.error(message), ErrorExt::with_help);
    scanner.start_board(!is_grid);
    let (mut store, mut loose, mut lengths) = (Store::default(), Vec::new(), shape.row_lengths());
    let (mut taken, mut width, mut is_in_rows) = (0, None, true);
    for number in 1.. {
        scanner.take()?;
        let (row, found, wanted) = (&scanner.sheet.row, scanner.codes.len(), lengths.next().unwrap_or(0));
        (taken, width) = (taken + found, (number == 1 || width == Some(found)).then_some(found));
        is_in_rows &= found == wanted;
        let is_wrapped = row.form == Form::List && (taken < cells || width.is_none());
        let is_flat = may_be_flat && (found == cells || width == Some(1) || is_wrapped);
        if found < wanted && is_grid && !is_flat && scanner.sheet.has_margins && !scanner.alphabet.has_off() {
            return Err(unclear_blanks(row));
        } else if taken > cells || !(is_in_rows || is_flat || is_list) {
            let room = match is_list || wanted == 0 || found == wanted {
                true => format!("{shape} has room for {}", cells + found - taken),
                false => format!("row {number} of {shape} has {wanted}"),
            };
            return Err(refuse(row, format!("this row has {}, but {room}", counted(found, "cell"))));
        } else if is_in_rows && found == columns {
            store.push(&scanner.codes)?;
        } else {
            loose.extend(&scanner.codes);
            loose.chunks_exact(columns).try_for_each(|codes| store.push(codes))?;
            loose.drain(..loose.len() / columns * columns);
        }
        if taken == cells {
            break;
        } else if !scanner.goes_on()? {
            let found = if is_grid && is_in_rows { counted(number, "row") } else { counted(taken, "cell") };
            return Err(refuse(
                &scanner.sheet.row,
                format!("the board ends after {found}, too few for {shape}"),
            ));
        }
    }
    if is_grid {
        scanner.check_grid()?
    } else {
        admit_layout(scanner, shape, width.unwrap_or(1))?
    }
    Ok((store, width))
}

/// Refuses a board that is no grid, and whose rows of this width may have been meant in another way.
fn admit_layout(scanner: &mut Scanner, shape: Shape, width: usize) -> Result<()> {
    const FACES: usize = 6;
    let (row, is_whole) = (scanner.sheet.row.excerpt(), width == shape.places());
    let words = Vec::from_iter(tokens(&row.text));
    let values = &words[words.len().saturating_sub(width)..];
    let is_heading = values.len() > 2 && are_counted(values)
        || scanner.sheet.head.label.is_some() && words.first().is_some_and(|word| doubt::is_board(word));
    let question = match shape {
        Shape::Cube if is_whole && words.len() == FACES => {
            "whether these are the cube's faces or its unfolded rows"
        }
        Shape::List(_) if is_whole && is_heading && scanner.sheet.next()? == Next::Row => {
            "whether this row is a board of its own"
        }
        Shape::List(_)
            if !is_whole && width > 1 && row.form == Form::Line && scanner.sheet.next()? == Next::Row =>
        {
            "whether a board ends here, or each row belongs to one cell"
        }
        _ => return Ok(()),
    };
    let help = "write each board as one row or one column, with a blank line after it, and the cube as the manual shows; a goal has a file of its own";
    Err(row.unclear(question, help))
}
