//! Gathers rows where the shape is known beforehand: a hexagon, a cube, a list, or an answer.

use super::scanner::{Scanner, measure};
use crate::error::{Error, ErrorExt, Result};
use crate::puzzle::{Shape, ShapeExt};
use crate::read::store::Store;
use crate::read::table::fields::are_counted;
use crate::read::table::{Form, Next, titles};
use crate::wording::counted;

/// Moves to the next board's first row, and says if there is one.
pub(super) fn start(scanner: &mut Scanner) -> Result<bool> {
    Ok(scanner.sheet.row.line > 0 && scanner.sheet.next()? == Next::Row || scanner.sheet.start(true)?)
}

/// What is no grid may also be typed as one row, and a list as any rows. With the cells comes the length
/// of their rows, if all had the same.
pub(super) fn gather(scanner: &mut Scanner, shape: Shape) -> Result<(Store, Option<usize>)> {
    let (is_grid, is_list) = (matches!(shape, Shape::Grid { .. }), matches!(shape, Shape::List(_)));
    if is_size_line(scanner, shape)?
        && let (line, false) = scanner.take_line(true)?
    {
        return Err(line.blame(Error::invalid("no rows follow this size line")));
    }
    scanner.start_board();
    scanner.options.groups = !is_grid;
    let (mut store, mut all, mut lengths, mut width) =
        (Store::default(), Vec::new(), shape.row_lengths(), None);
    for number in 1.. {
        let wanted = if is_list { shape.places() - all.len() } else { lengths.next().unwrap_or(0) };
        scanner.take()?;
        let found = scanner.codes.len();
        let is_whole = number == 1 && found == shape.places() && !is_grid;
        if !(found == wanted || is_whole || is_list && found < wanted) {
            let found = counted(found, "cell");
            return Err(scanner.sheet.row.blame(Error::invalid(match is_list {
                true => format!("this row has {found}, but {shape} has room for {wanted}"),
                false => format!("this row has {found}, but row {number} of {shape} has {wanted}"),
            })));
        }
        width = (number == 1 || width == Some(found)).then_some(found);
        if is_grid {
            store.push(&scanner.codes)?
        } else {
            all.extend(&scanner.codes)
        }
        if store.rows() == shape.extent().0 || all.len() == shape.places() {
            break;
        }
        if !scanner.goes_on()? {
            let found = if is_grid { counted(number, "row") } else { counted(all.len(), "cell") };
            let error = Error::invalid(format!("the text ends after {found}, too few for {shape}"));
            return Err(scanner.sheet.row.blame(error));
        }
    }
    if !is_grid {
        admit_layout(scanner, shape, width.unwrap_or(1))?;
        store.push(&all)?;
    }
    Ok((store, width))
}

/// Refuses a board that is no grid, and whose rows of this width may have been meant in another way.
fn admit_layout(scanner: &mut Scanner, shape: Shape, width: usize) -> Result<()> {
    const FACES: usize = 6;
    let (row, is_whole) = (scanner.sheet.row.excerpt(), width == shape.places());
    let is_numbering =
        width > 2 && scanner.sheet.head.delimiter.is_some() && scanner.codes.len() == width && {
            let numbers =
                Vec::from_iter(titles::tokens(&row.text).filter(|token| token.parse::<u8>().is_ok()));
            numbers.len() == width && are_counted(&numbers)
        };
    let is_start =
        scanner.sheet.head.label.is_some() && titles::tokens(&row.text).next().is_some_and(titles::is_board);
    let what = match shape {
        Shape::Cube if is_whole && titles::tokens(&row.text).count() == FACES => {
            "these are the cube's faces or its unfolded rows"
        }
        Shape::List(_) if is_whole && (is_numbering || is_start) && scanner.sheet.next()? == Next::Row => {
            "this row is a board of its own"
        }
        Shape::List(_)
            if !is_whole && width > 1 && row.form == Form::Line && scanner.sheet.next()? == Next::Row =>
        {
            "a board ends here, or each row belongs to one cell"
        }
        _ => return Ok(()),
    };
    let help = "write each board as one row or one column, and the cube as the manual shows; a goal has a file of its own";
    Err(row.blame(Error::invalid(format!("cannot tell whether {what}")).with_help(help)))
}

/// Whether the next row gives this very size, and could not be a row of cells instead.
fn is_size_line(scanner: &mut Scanner, shape: Shape) -> Result<bool> {
    let is_labelled = scanner.sheet.head.label.is_some();
    let Some(row) = scanner.sheet.ahead.row(0)?.filter(|_| !is_labelled) else { return Ok(false) };
    let Some((rows, columns)) = row.size() else { return Ok(false) };
    let as_cells = measure(&row.text, &scanner.options).filter(|row| row.are_states && row.are_digits);
    Ok(match shape {
        Shape::Grid { .. } => {
            (rows, columns) == shape.extent() && as_cells.is_none_or(|row| row.width != columns)
        }
        Shape::List(cells) => rows.checked_mul(columns) == Some(cells) && as_cells.is_none(),
        _ => false,
    })
}
